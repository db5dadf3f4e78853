//! The words that a roll may use for a number or for another roll.

use strum::VariantArray;

use super::cursor::Cursor;
use super::{Function, label};
use crate::refusal::Refusal;
use crate::refuse;
use crate::text::{Name, fold, plain_forms};

/// The words of the grammar, and `help`.
const TAKEN: [&str; 5] = ["help", "vs", "under", "with", "x"];
const MOST_WORDS: usize = 8;

/// What names mean to whoever is rolling.
pub trait Names {
    /// A saved roll: its name as it was saved, and its text.
    fn saved_roll(&self, name: &str) -> Option<(Name, String)>;

    /// A number on their sheet, with its name as the sheet has it.
    fn skill(&self, name: &str) -> Result<Option<(Name, i64)>, Refusal>;
}

/// For a roll that has only dice and numbers.
pub struct NoNames;

impl Names for NoNames {
    fn saved_roll(&self, _: &str) -> Option<(Name, String)> {
        None
    }

    fn skill(&self, _: &str) -> Result<Option<(Name, i64)>, Refusal> {
        Ok(None)
    }
}

/// Each run of words from here that could be a name, longest first, with the place after it.
pub(super) fn candidates(start: Cursor<'_>) -> Vec<(&str, Cursor<'_>)> {
    let mut found = Vec::new();
    if !start.is_at(char::is_alphabetic) {
        return found;
    }
    let mut ahead = start;
    while ahead.is_at(char::is_alphanumeric) && found.len() < MOST_WORDS {
        ahead.rest = ahead.rest.trim_start_matches(char::is_alphanumeric);
        found.push((start.up_to(ahead), ahead));
        // A dash before a number is a minus sign.
        let joined = ahead.rest.strip_prefix(['-', '\'', '_']);
        let joined = joined.filter(|rest| rest.starts_with(char::is_alphabetic));
        ahead.rest = joined.or(ahead.rest.strip_prefix(' ')).unwrap_or_default();
    }
    found.reverse();
    found
}

/// Refuses a name that a roll could not tell from its own grammar.
pub fn require_alias_name(name: &Name) -> Result<(), Refusal> {
    let text = plain_forms(name.as_str());
    let start = Cursor::new(&text);
    if start.word_starts().any(Cursor::is_at_dice) {
        refuse!("{name} reads as dice, so it cannot be the name of a saved roll.");
    }
    if candidates(start)
        .first()
        .is_none_or(|(whole, _)| *whole != text)
    {
        refuse!(
            "A saved roll's name is up to {MOST_WORDS} words of letters and digits, and starts \
             with a letter."
        );
    }
    let word = fold(&text);
    let is_a_function = Function::VARIANTS
        .iter()
        .any(|function| function.to_string() == word);
    if is_a_function || TAKEN.contains(&&*word) || label::advantage_meant_by(&word).is_some() {
        refuse!("{name} already means something in a roll. Pick another name.");
    }
    Ok(())
}
