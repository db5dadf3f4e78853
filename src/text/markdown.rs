//! Getting text into and out of Discord's Markdown.

use std::fmt;

use super::clean;

const JOINER: char = '\u{200b}';

/// `text` as Markdown that shows exactly `text`: no emphasis, link, mention, heading or list.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    write_escaped(text, &mut escaped).expect("a string takes anything");
    escaped
}

pub(super) fn write_escaped(text: &str, out: &mut impl fmt::Write) -> fmt::Result {
    let mut written = 0;
    for (at, c) in text.char_indices() {
        let special = match c {
            '\\' | '*' | '_' | '~' | '`' | '|' | '[' | ']' | '<' => true,
            '#' | '>' | '-' | '+' => at == 0,
            '.' => at > 0 && text[..at].bytes().all(|byte| byte.is_ascii_digit()),
            ':' => text[at..].starts_with("://"),
            _ => false,
        };
        if special {
            write!(out, "{}\\", &text[written..at])?;
            written = at;
        } else if c == '@' {
            write!(out, "{}{JOINER}", &text[written..=at])?;
            written = at + 1;
        }
    }
    out.write_str(&text[written..])
}

/// Markdown as the bare text that it shows, for labels, files and the terminal.
pub fn plain(markdown: &str) -> String {
    let mut text = String::with_capacity(markdown.len());
    let mut chars = markdown.chars().peekable();
    let mut in_code = false;
    while let Some(c) = chars.next() {
        match c {
            '`' => in_code = !in_code,
            JOINER => {}
            _ if in_code => text.push(c),
            '\\' => text.push(chars.next_if(char::is_ascii_punctuation).unwrap_or(c)),
            '*' if chars.next_if_eq(&'*').is_some() => {}
            _ => text.push(c),
        }
    }
    text
}

/// Something that was typed, quoted back short and harmless.
pub fn quoted(typed: &str) -> String {
    format!("“{}”", escape(&clip(&clean(typed), 60)))
}

/// Length in UTF-16 units, the strictest way that Discord's limits can be read.
pub fn width(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// `text`, or as much of it as fits in `limit` with an ellipsis.
pub fn clip(text: &str, limit: usize) -> String {
    if width(text) <= limit {
        return text.into();
    }
    let mut used = 1;
    let kept: String = (text.chars())
        .take_while(|c| {
            used += c.len_utf16();
            used <= limit
        })
        .collect();
    format!("{}…", kept.trim_end_matches('\\'))
}
