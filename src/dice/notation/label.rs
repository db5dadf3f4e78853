//! A roll's label.
//!
//! Whatever follows `#` is a label and nothing else. Any other words after the roll are a label
//! only if nothing in them could have been meant to count, since a wrong total is worse than a
//! refusal.

use unicode_normalization::char::is_combining_mark;

use super::cursor::Cursor;
use super::selection::Cut;
use super::{Expression, dialects, modifiers};
use crate::dice::ladder_value;
use crate::refusal::Refusal;

/// The keep that a word for advantage or disadvantage stands for.
pub fn advantage_meant_by(word: &str) -> Option<Cut> {
    let is = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is(&["adv", "advantage"]) {
        return Some(Cut::KeepHighest);
    }
    is(&["dis", "disad", "disadv", "disadvantage"]).then_some(Cut::KeepLowest)
}

/// Words that ask for something to be done to the dice or the total.
const DICE_WORDS: &[&str] = &[
    "add",
    "best",
    "dh",
    "divide",
    "divided",
    "dl",
    "double",
    "doubled",
    "drop",
    "dropping",
    "explode",
    "explodes",
    "exploding",
    "half",
    "halve",
    "halved",
    "highest",
    "keep",
    "keeping",
    "kh",
    "kl",
    "lowest",
    "minus",
    "plus",
    "re-roll",
    "reroll",
    "rerolling",
    "ro",
    "rr",
    "subtract",
    "times",
    "twice",
    "worst",
];
/// Modifiers that are also words, in one language or another, and so may begin a label.
const WORDS_TOO: [&str; 6] = ["min", "max", "mi", "ma", "s", "sa"];
const WORDS_FOR_VERSUS: [&str; 3] = ["vs", "versus", "against"];
/// The punctuation of ordinary sentences, none of which is a sign in a roll.
const PUNCTUATION: &str = "'\",.:?![]()…¿¡。";

pub const MISPLACED_MODIFIER: &str = "A modifier goes straight after its dice, or after a group in \
    braces, as in `{2d6 + 1d8}kh2`.";
const WOULD_NOT_COUNT: &str = "This would be part of the label, and not count. Write it before the \
    label, as in `+5`, `kh3` or `vs 15`, or start the label with `#`.";

/// Reads what is left once the roll, and any `#` label, have been taken.
pub fn unmarked(at: Cursor, roll: &Expression) -> Result<Option<String>, Refusal> {
    let mut start = at.spaced();
    let starts_a_word = start.is_after_space() || start.before().is_empty();
    if starts_a_word && start.eat("!") {
        require_no_dice(start)?;
    } else if !start.rest.is_empty() {
        require_label_start(start)?;
        require_nothing_that_counts(start, roll)?;
    }
    let label = start.rest.trim();
    let inside = label
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let label = inside
        .filter(|words| !words.contains(']'))
        .map_or(label, str::trim);
    Ok((!label.is_empty()).then(|| label.into()))
}

fn require_no_dice(label: Cursor) -> Result<(), Refusal> {
    match label.word_starts().find(|word| word.is_at_dice()) {
        Some(dice) => Err(dice.refuse(
            "These dice would be part of the label, and not be rolled. Write them first, or start \
             the label with `#`.",
        )),
        None => Ok(()),
    }
}

/// Refuses what is more likely a slip in the roll than the start of a label.
fn require_label_start(start: Cursor) -> Result<(), Refusal> {
    let word = start.word();
    let is_last_or_numbered = start.rest[word.len()..]
        .trim_start()
        .chars()
        .next()
        .is_none_or(|c| c.is_ascii_digit());
    let other_tools = dialects::modifier(word).filter(|_| word.len() == 1 && is_last_or_numbered);
    let why = if let Some(why) = dialects::sign(start).or(other_tools) {
        why
    } else if modifiers::is_modifier(word) && !start.is_after_space() {
        MISPLACED_MODIFIER
    } else if start.is_at(char::is_numeric)
        || (start.is_at_dice() && start.is_at(|c| c == 'd' || c == 'D'))
    {
        "A sign such as `+` is missing here. A label that starts with a number needs `#`."
    } else if !start.is_after_space() && !start.is_at(|c| c == '[') {
        "Thrum cannot read this. A label needs a space or `#` before it."
    } else if modifiers::is_modifier(word) && !WORDS_TOO.contains(&&*word.to_lowercase()) {
        WOULD_NOT_COUNT
    } else {
        return Ok(());
    };
    Err(start.refuse(why))
}

fn require_nothing_that_counts(label: Cursor, roll: &Expression) -> Result<(), Refusal> {
    let mut previous_word = String::new();
    for at in label.places() {
        if is_number_or_symbol(at) {
            return Err(at.refuse(WOULD_NOT_COUNT));
        }
        if !at.starts_word() {
            continue;
        }
        let word = at.word().to_lowercase();
        if advantage_meant_by(&word).is_some() {
            return Err(at.refuse(format!(
                "To count, `{word}` goes straight after the roll, once. To keep it as a label, \
                 put `#` before it."
            )));
        }
        let could_be_a_rung = roll.is_fate() || WORDS_FOR_VERSUS.contains(&&*previous_word);
        let is_a_rung = could_be_a_rung && ladder_value(&word).is_some();
        if is_a_rung || at.is_at_dice() || DICE_WORDS.contains(&&*word) {
            return Err(at.refuse(WOULD_NOT_COUNT));
        }
        previous_word = word;
    }
    Ok(())
}

fn is_number_or_symbol(at: Cursor) -> bool {
    let is_prose = |c: char| {
        let is_letter = (c.is_alphabetic() && !c.is_numeric()) || is_combining_mark(c);
        is_letter || c == ' ' || PUNCTUATION.contains(c)
    };
    !at.is_at(is_prose) && !joins_words(at)
}

/// Whether this is the sign in `half-elf`, `str/dex` or `D&D`.
fn joins_words(at: Cursor) -> bool {
    let Some(after) = at.rest.strip_prefix(['-', '/', '&']) else {
        return false;
    };
    at.before().ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic)
}
