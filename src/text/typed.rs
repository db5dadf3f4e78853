//! Undoing what keyboards and phones do to text.

use unicode_normalization::UnicodeNormalization;

/// One line, without the characters that drive a terminal or reorder the text around them.
pub fn clean(typed: &str) -> String {
    if is_plain(typed) {
        return typed.into();
    }
    let unseen = |c: &char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(
                c,
                '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
            )
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
    };
    let seen: String = typed.chars().filter(|c| !unseen(c)).collect();
    let mut line = String::with_capacity(seen.len());
    for word in seen.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    if line.is_ascii() {
        line
    } else {
        line.nfc().collect()
    }
}

/// Whether it is ASCII that needs no cleaning, as nearly all text is.
pub fn is_plain(typed: &str) -> bool {
    let bytes = typed.as_bytes();
    bytes.iter().all(|byte| (b' '..=b'~').contains(byte))
        && typed.trim_ascii().len() == typed.len()
        && !bytes.windows(2).any(|pair| pair == b"  ")
}

/// The same text with typographic dashes, quotes, signs and full-width forms as their ASCII twins.
pub fn plain_forms(typed: &str) -> String {
    let mut text = String::with_capacity(typed.len());
    for c in typed.chars() {
        match c {
            '\u{2010}'..='\u{2015}' | '−' => text.push('-'),
            '‘' | '’' | 'ʼ' | '´' => text.push('\''),
            '“' | '”' | '„' | '«' | '»' => text.push('"'),
            '、' => text.push(','),
            '×' => text.push('*'),
            '÷' => text.push('/'),
            '≥' => text.push_str(">="),
            '≤' => text.push_str("<="),
            // Only the full-width block: the rest of NFKC would turn 2² into 22.
            '\u{ff01}'..='\u{ff5e}' => text.extend(c.nfkc()),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => text.push(' '),
            _ => text.push(c),
        }
    }
    text
}

/// What is left of a name once case, spacing, accents, hyphens and quotes are gone. Equal folds are
/// the same name.
pub fn fold(name: &str) -> String {
    let counts = |c: &char| {
        !c.is_whitespace() && !matches!(c, '\'' | '`' | '"' | '-' | '_' | '\u{300}'..='\u{36f}')
    };
    let folded: String = if name.is_ascii() {
        let mut folded = name.to_ascii_lowercase();
        folded.retain(|c| counts(&c) && !c.is_control());
        folded
    } else {
        plain_forms(&clean(name))
            .nfkd()
            .filter(counts)
            .flat_map(char::to_lowercase)
            .collect()
    };
    if folded.is_empty() {
        clean(name)
    } else if folded.contains('&') {
        folded.replace('&', "and")
    } else {
        folded
    }
}

/// Whether two names fold to the same. Most that do not can be told apart without folding them.
pub fn are_same(one: &str, other: &str) -> bool {
    let initial = |name: &str| {
        name.bytes()
            .next()
            .filter(u8::is_ascii_alphanumeric)
            .map(|byte| byte.to_ascii_lowercase())
    };
    if let (Some(one), Some(other)) = (initial(one), initial(other))
        && one != other
    {
        return false;
    }
    one == other || fold(one) == fold(other)
}

/// The parts between commas, semicolons and new lines. Separators inside brackets do not count.
pub fn split_list(typed: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let separates = |c: char| {
        match c {
            '(' | '（' => depth += 1,
            ')' | '）' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(c, ',' | ';' | '\n' | '\r' | '，' | '；' | '、')
    };
    typed
        .split(separates)
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_however_they_are_typed() {
        assert_eq!(fold("Aughra’s  Orrery"), fold("aughra's orrery"));
        assert_eq!(fold("ZOË"), fold("zoe"));
        assert_eq!(fold("Life and death"), fold("Life & Death"));
        assert_ne!(fold("--"), fold("_"));
    }

    #[test]
    fn cleaning_removes_terminal_and_direction_controls() {
        assert_eq!(clean(" a\u{1b}[31m\u{202e}\n b\u{a0}c "), "a[31m b c");
    }

    #[test]
    fn lists_keep_brackets_whole() {
        assert_eq!(
            split_list("Sark (Fight 2, Will 1);Mira,,\nHup"),
            ["Sark (Fight 2, Will 1)", "Mira", "Hup"]
        );
    }
}
