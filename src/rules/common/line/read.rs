//! Reading a line as people type it.

use itertools::Itertools;

use super::{Heading, Item, capitalised, require_consistent};
use crate::refusal::Refusal;
use crate::text::{Name, clean, fold, plain_forms, quoted, split_list};
use crate::{refusal, refuse};

const MOST_ITEMS: usize = 150;

/// Gives the number that a word stands for, as `Good` does for 3.
pub type NumberWord = fn(&str) -> Option<i32>;

#[derive(Clone, Copy, Debug)]
struct Number {
    value: i32,
    out_of: Option<i32>,
    is_signed: bool,
}

#[derive(Debug)]
enum Token {
    Words(String),
    Number(Number),
}

/// The items of a line. With `number_word`, some words count as numbers.
pub fn read(line: &str, number_word: Option<NumberWord>) -> Result<Vec<Item>, Refusal> {
    let line = plain_forms(line);
    if line.matches('(').count() != line.matches(')').count() {
        refuse!("{} has a bracket that is not closed.", quoted(&line));
    }
    if split_list(&line).len() > MOST_ITEMS {
        refuse!("A line holds {MOST_ITEMS} entries at most.");
    }
    let mut items = Vec::new();
    let mut heading = None;
    for group in line.split([';', '\n']) {
        let parts = split_list(group);
        // A heading that is alone on its line is for the next line.
        if let [only] = parts[..]
            && let Some(alone) = bare_heading(only, number_word)
        {
            heading = Some(alone);
            continue;
        }
        for part in parts {
            for mut item in read_part(part, number_word)? {
                match item.number {
                    None => item.under = heading,
                    Some(number) if item.is_number_first => {
                        let is_for_all = part.contains(':');
                        heading = Some(Heading { number, is_for_all });
                    }
                    Some(_) => heading = None,
                }
                items.push(item);
            }
        }
        heading = None;
    }
    require_consistent(&items)?;
    let distinct = items.into_iter().unique_by(|item| {
        (
            fold(item.name.as_str()),
            item.number,
            item.under.map(|it| it.number),
        )
    });
    Ok(distinct.collect())
}

/// Reads `Good (+3):` with no name after it.
fn bare_heading(part: &str, number_word: Option<NumberWord>) -> Option<Heading> {
    let with_a_name = format!("{}: Name", part.strip_suffix(':')?);
    match &read_part(&with_a_name, number_word).ok()?[..] {
        [item] if item.name.is("Name") => Some(Heading {
            number: item.number?,
            is_for_all: true,
        }),
        _ => None,
    }
}

/// Reads what stands between two commas. Pairs that all face one way need none between them.
fn read_part(part: &str, number_word: Option<NumberWord>) -> Result<Vec<Item>, Refusal> {
    let unclear = || {
        refusal!(
            "{} is unclear. Write each name with its number, split by commas: `Fight 3, Will 2`.",
            quoted(part)
        )
    };
    let mut tokens = tokens(part)?;
    if let Some(number_word) = number_word {
        use_number_word(&mut tokens, part, number_word)?;
    }
    let is_number_first = match &tokens[..] {
        [] => return Err(unclear()),
        [Token::Words(name)] => return Ok(vec![item(name, None, false)?]),
        [first, ..] => matches!(first, Token::Number(_)),
    };
    let read_pair = |pair: &[Token]| match (pair, is_number_first) {
        ([Token::Words(name), Token::Number(number)], false)
        | ([Token::Number(number), Token::Words(name)], true) => {
            item(name, Some(*number), is_number_first)
        }
        _ => Err(unclear()),
    };
    tokens.chunks(2).map(read_pair).collect()
}

fn item(name: &str, number: Option<Number>, is_number_first: bool) -> Result<Item, Refusal> {
    Ok(Item {
        name: Name::new(&capitalised(name), "A name in that line")?,
        number: number.map(|number| number.value),
        out_of: number.and_then(|number| number.out_of),
        is_signed: number.is_some_and(|number| number.is_signed),
        is_number_first,
        under: None,
    })
}

/// The part without its bullets and punctuation, and with each sign beside its number.
fn tidied(part: &str) -> String {
    let bare = part.trim_start_matches(['•', '*']).trim_end_matches('.');
    let spaced = clean(&bare.replace([':', '=', '(', ')'], " "));
    spaced
        .trim_start_matches("- ")
        .replace("+ ", "+")
        .replace(" /", "/")
        .replace("/ ", "/")
}

fn tokens(part: &str) -> Result<Vec<Token>, Refusal> {
    let tidied = tidied(part);
    let words = tidied.split_whitespace().collect_vec();
    let has_own_number = words.iter().any(|word| number(word).is_some());
    let mut tokens = Vec::new();
    for word in words {
        if word == "-" {
            refuse!(
                "The dash in {} could be a minus sign. Write `Fight 3` or `Fight -1`.",
                quoted(part)
            );
        }
        let (name, digits) = split_off_digits(word, has_own_number);
        match tokens.last_mut() {
            _ if name.is_empty() => {}
            Some(Token::Words(words)) => *words = format!("{words} {name}"),
            _ => tokens.push(Token::Words(name.into())),
        }
        if digits.is_empty() {
            continue;
        }
        let Some(number) = number(digits) else {
            refuse!(
                "{} is not a whole number that a sheet can hold.",
                quoted(digits)
            );
        };
        tokens.push(Token::Number(number));
    }
    Ok(tokens)
}

/// Splits `Fight+3` and `Fight3`, but not the first word of `R2 Repair 3`.
fn split_off_digits(word: &str, has_own_number: bool) -> (&str, &str) {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit() || "+-/.".contains(c));
    let ending = &word[stem.len()..];
    let ends_in_number = ending.contains(|c: char| c.is_ascii_digit());
    if ends_in_number && (stem.is_empty() || !has_own_number) {
        (stem, ending)
    } else {
        (word, "")
    }
}

fn number(word: &str) -> Option<Number> {
    let (value, out_of) = match word.split_once('/') {
        Some((value, out_of)) => (value, Some(out_of.parse().ok()?)),
        None => (word, None),
    };
    Some(Number {
        value: value.parse().ok()?,
        out_of,
        is_signed: word.starts_with(['+', '-']),
    })
}

/// A name, and the number that the word beside it stands for.
struct Worded {
    name: String,
    value: i32,
    is_word_first: bool,
}

/// Reads the number word in `Good Fight`, `Fight Good`, `Good (+3) Fight` and `Fight: Good (+3)`.
fn use_number_word(
    tokens: &mut Vec<Token>,
    part: &str,
    number_word: NumberWord,
) -> Result<(), Refusal> {
    let worded = |word: &str, name: &str, is_word_first| {
        Some(Worded {
            name: name.into(),
            value: number_word(word)?,
            is_word_first,
        })
    };
    let leading = |words: &str| {
        let (word, name) = words.split_once(' ')?;
        worded(word, name, true)
    };
    let trailing = |words: &str| {
        let (name, word) = words.rsplit_once(' ')?;
        worded(word, name, false)
    };
    let digits = tokens.iter().find_map(|token| match token {
        Token::Number(number) => Some(*number),
        Token::Words(_) => None,
    });
    let found = match &tokens[..] {
        _ if digits.is_some_and(|digits| digits.out_of.is_some()) => None,
        [Token::Words(words)] => leading(words).or_else(|| trailing(words)),
        [Token::Words(word), Token::Number(_), Token::Words(name)] => worded(word, name, true),
        // `Great Weapons 2` is a skill of that name, but `Good Fight 3` says one thing twice.
        [Token::Words(words), Token::Number(number)] => {
            trailing(words).or(leading(words).filter(|found| found.value == number.value))
        }
        _ => None,
    };
    let Some(found) = found else { return Ok(()) };
    if digits.is_some_and(|digits| digits.value != found.value) {
        refuse!(
            "{} disagrees with itself: that word is {:+}.",
            quoted(part),
            found.value
        );
    }
    let number = Number {
        value: found.value,
        out_of: None,
        is_signed: false,
    };
    *tokens = vec![Token::Words(found.name), Token::Number(number)];
    if found.is_word_first {
        tokens.reverse();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn good_is_three(word: &str) -> Option<i32> {
        word.eq_ignore_ascii_case("good").then_some(3)
    }

    fn shown(line: &str) -> Result<String, Refusal> {
        let items = read(line, Some(good_is_three))?;
        let show = |item: &Item| {
            let numbers = [item.number, item.out_of].into_iter().flatten();
            let numbers: String = numbers.map(|number| format!("={number}")).collect();
            format!("{}{numbers}", item.name)
        };
        Ok(items.iter().map(show).join("|"))
    }

    #[test]
    fn every_way_to_write_a_skill_means_the_same() {
        for line in [
            "Fight 3",
            "Fight +3",
            "fight: 3",
            "Fight=3",
            "+3 Fight",
            "Good Fight",
            "Good (+3) Fight",
            "FIGHT + 3.",
            "Fight+3",
            "Fight3",
            "Fight (3)",
            "Fight: Good (+3)",
            "Ｆｉｇｈｔ　３",
            "• good fight",
            "Fight\u{a0}3, fight 3",
        ] {
            assert_eq!(shown(line).as_deref(), Ok("Fight=3"), "{line}");
        }
    }

    #[test]
    fn separators_signs_and_pools() {
        assert_eq!(
            shown("Fight −1; Flight\nVigor 3 / 5,,Good Weapons 2").unwrap(),
            "Fight=-1|Flight|Vigor=3=5|Good Weapons=2"
        );
        assert_eq!(shown("Fight 3 Will 2").unwrap(), "Fight=3|Will=2");
    }

    #[test]
    fn doubt_is_refused() {
        for line in [
            "Fight - 3",
            "Fight 2.5",
            "Good (+2) Fight",
            "Fight 3, Fight 2",
            "3",
            "Fight 3 Flight",
            "Fight 99999999999",
            "Fight (3, Will 2",
        ] {
            assert!(shown(line).is_err(), "{line}");
        }
    }
}
