//! A place in the text of a roll, and refusals that point at one.

use std::fmt::Display;

use super::modifiers::is_modifier;
use crate::refusal::Refusal;

/// The letter of a die in German and Dutch, Polish and Czech, Swedish, and Russian.
const OTHER_DIE_LETTERS: &str = "wWkKtTкКдД";

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    whole: &'a str,
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(whole: &'a str) -> Self {
        Self { whole, rest: whole }
    }

    /// The same place, past any spaces.
    pub fn spaced(self) -> Self {
        Self {
            rest: self.rest.trim_start(),
            ..self
        }
    }

    pub fn is_after_space(self) -> bool {
        self.before().ends_with(' ')
    }

    pub fn before(self) -> &'a str {
        &self.whole[..self.whole.len() - self.rest.len()]
    }

    pub fn is_at(self, wanted: impl Fn(char) -> bool) -> bool {
        self.rest.starts_with(wanted)
    }

    pub fn is_at_digit(self) -> bool {
        self.is_at(|c| c.is_ascii_digit())
    }

    /// Whether dice start here, as `2d6`, `dF` and `2w6` do but `damage` does not.
    pub fn is_at_dice(mut self) -> bool {
        self.rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        // The other letters are also modifiers and the ends of words, so they take no spaces.
        let other_letter = self.rest.strip_prefix(|c| OTHER_DIE_LETTERS.contains(c));
        if other_letter
            .is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit() || c == '%'))
        {
            return true;
        }
        if !self.eat("d") {
            return false;
        }
        if self.is_at(|c| c == '(') || self.spaced().is_at(|c| c.is_ascii_digit() || c == '%') {
            return true;
        }
        // Letters after `dF` may be a modifier, and otherwise make it a word.
        self.eat("f") && (self.letters().len() <= 2 || is_modifier(self.letters()))
    }

    /// Steps over the letter of some dice that start here, and gives it in lower case.
    pub fn eat_die_letter(&mut self) -> char {
        let mut rest = self.rest.trim_start().chars();
        let letter = rest.next().and_then(|letter| letter.to_lowercase().next());
        self.rest = rest.as_str();
        letter.unwrap_or_default()
    }

    /// The run of letters that starts here.
    pub fn letters(self) -> &'a str {
        self.rest
            .split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default()
    }

    /// The word that starts here, with any hyphens and apostrophes in it.
    pub fn word(self) -> &'a str {
        let mut words = self.rest.split(|c| !is_in_a_word(c));
        words
            .next()
            .unwrap_or_default()
            .trim_end_matches(['-', '\''])
    }

    /// Whether a word or a number starts here.
    pub fn starts_word(self) -> bool {
        let earlier = self.before().trim_end_matches(['-', '\'']);
        self.is_at(char::is_alphanumeric) && !earlier.ends_with(char::is_alphanumeric)
    }

    /// The place of each character from here on.
    pub fn places(self) -> impl Iterator<Item = Self> {
        self.rest.char_indices().map(move |(offset, _)| Self {
            rest: &self.rest[offset..],
            ..self
        })
    }

    /// The place of each word from here on.
    pub fn word_starts(self) -> impl Iterator<Item = Self> {
        self.places().filter(|at| at.starts_word())
    }

    /// The text from here up to `later`.
    pub fn up_to(self, later: Self) -> &'a str {
        &self.rest[..self.rest.len() - later.rest.len()]
    }

    /// Steps over any spaces and then `word`, in any case, if it is there.
    pub fn eat(&mut self, word: &str) -> bool {
        match self.rest.trim_start().split_at_checked(word.len()) {
            Some((start, rest)) if start.eq_ignore_ascii_case(word) => {
                self.rest = rest;
                true
            }
            _ => false,
        }
    }

    /// Steps over any spaces and then a whole number, if there is one.
    pub fn number(&mut self) -> Result<Option<i64>, Refusal> {
        let start = self.spaced();
        let rest = start.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &start.rest[..start.rest.len() - rest.len()];
        if digits.is_empty() {
            return Ok(None);
        }
        if rest
            .strip_prefix('.')
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
        {
            return Err(start.refuse(
                "Use whole numbers. To halve, write `/2`, or put a decimal inside \
                    `floor( )`, `ceil( )` or `round( )`.",
            ));
        }
        self.rest = rest;
        digits
            .parse()
            .map(Some)
            .map_err(|_| start.refuse("That number is too large."))
    }

    /// A refusal that marks this place in the text.
    pub fn refuse(self, why: impl Display) -> Refusal {
        let here = self.spaced();
        let before: String = here.before().chars().rev().take(30).collect();
        let shown: String = before
            .chars()
            .rev()
            .chain(['▸'])
            .chain(here.rest.chars().take(20))
            .collect();
        Refusal(format!("`{}` {why}", shown.replace('`', "'")))
    }
}

fn is_in_a_word(c: char) -> bool {
    c.is_alphabetic() || c == '-' || c == '\''
}
