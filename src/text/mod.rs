//! Text that people typed: cleaned on the way in, matched loosely, and escaped on the way out.

mod lookup;
mod markdown;
mod typed;

use std::fmt;

use compact_str::{CompactString, format_compact};
use serde::{Deserialize, Deserializer, Serialize, de};

pub use lookup::{is_one_slip_from, pick, pick_exactly, pick_variant, slip_for, suggestion};
pub use markdown::{clip, escape, plain, quoted, width};
pub use typed::{clean, fold, plain_forms, split_list};

use crate::refusal::Refusal;
use crate::refuse;

/// Stand around the note in an autocomplete label, so that it can be cut out if Discord sends the
/// label back.
pub const NOTE_MARKS: [&str; 2] = [" ‹", "›"];

/// One clean line of 1 to `MAX` characters. `Display` escapes it, so it is safe wherever it is
/// formatted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Text<const MAX: usize>(CompactString);

/// The name of a character, a skill or a thing.
pub type Name = Text<60>;
/// An aspect, a consequence, the stakes of a Trial.
pub type Phrase = Text<100>;
/// A question or a description.
pub type Passage = Text<500>;

impl<const MAX: usize> Text<MAX> {
    /// `what` names the text in the refusal, and starts its sentence.
    pub fn new(typed: &str, what: &str) -> Result<Self, Refusal> {
        let text: CompactString = if typed::is_plain(typed) {
            typed.into()
        } else {
            clean(typed).replace(NOTE_MARKS[0], " <").into()
        };
        match text.chars().count() {
            0 => refuse!("{what} cannot be blank."),
            length if length > MAX => {
                refuse!("{what} can be {MAX} characters long, and this is {length}.")
            }
            _ => Ok(Self(text)),
        }
    }

    /// As [`Text::new`], for an option that may be left out.
    pub fn optional(typed: Option<&str>, what: &str) -> Result<Option<Self>, Refusal> {
        typed.map(|typed| Self::new(typed, what)).transpose()
    }

    /// For text that Thrum wrote or Discord supplied, where there is nobody to refuse: cut to fit.
    pub fn fitted(text: &str) -> Self {
        Self::new(text, "")
            .or_else(|_| Self::new(&clip(&clean(text), MAX), ""))
            .unwrap_or_else(|_| Self("?".into()))
    }

    /// This name, or if that is taken the first of `name 2`, `name 3` and so on that is not.
    pub fn numbered(self, mut is_taken: impl FnMut(&Self) -> bool) -> Self {
        let mut name = self.clone();
        let mut number = 1;
        while is_taken(&name) {
            number += 1;
            name = self.with_number(number);
        }
        name
    }

    /// `Wolf 2`, with the name cut if the number would not fit.
    pub fn with_number(&self, number: usize) -> Self {
        self.with_ending(&format!(" {number}"))
    }

    /// With a few ASCII characters after it, and cut if they would not fit.
    pub fn with_ending(&self, ending: &str) -> Self {
        let start: String = self.0.chars().take(MAX - ending.len()).collect();
        Self(format_compact!("{}{ending}", start.trim_end()))
    }

    /// The text as it was typed, unescaped.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The variant of `T` that has this whole name, if any.
    pub fn variant<T: strum::VariantArray + fmt::Display + Copy>(&self) -> Option<T> {
        T::VARIANTS
            .iter()
            .copied()
            .find(|variant| self.is(variant.to_string()))
    }

    /// Whether this is `other`, whatever the case, spacing, accents or apostrophes.
    pub fn is(&self, other: impl AsRef<str>) -> bool {
        typed::are_same(&self.0, other.as_ref())
    }
}

impl<const MAX: usize> AsRef<str> for Text<MAX> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize> fmt::Display for Text<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        markdown::write_escaped(&self.0, f)
    }
}

impl<'de, const MAX: usize> Deserialize<'de> for Text<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Self(CompactString::default()))
    }
}

impl<const MAX: usize> de::Visitor<'_> for Text<MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        Self::new(text, "This text").map_err(E::custom)
    }
}

/// `1 point`, `2 points`.
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// `a`, `a and b`, `a, b and c`, with `word` for the last join.
pub fn listed(items: impl IntoIterator<Item = impl fmt::Display>, word: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Seconds since 1970 as `2027-01-02 19:30 UTC`.
pub fn utc(seconds: i64) -> String {
    let at = time::UtcDateTime::from_unix_timestamp(seconds);
    let at = at.unwrap_or(time::UtcDateTime::UNIX_EPOCH);
    format!("{} {:02}:{:02} UTC", at.date(), at.hour(), at.minute())
}
