//! The one-line syntax of sheets and extras: `Fight 3, Good Will, Flight, Vigor 3/5`.
//!
//! [`read`] turns a line into [`Item`]s. Each page then says what the items mean.

mod read;

use itertools::Itertools;

pub use read::{NumberWord, read};

use crate::refusal::Refusal;
use crate::refuse;
use crate::text::{Name, fold, listed};

/// The last words of things that a sheet keeps track of by itself, which no skill is called.
const BOOKKEEPING: &[&str] = &[
    "stress",
    "stressboxes",
    "stresstrack",
    "invoke",
    "invokes",
    "boosts",
    "consequence",
    "mild",
    "moderate",
    "severe",
    "extreme",
    "consequences",
    "fatepoints",
    "fatepoint",
];

/// What a line does to the rest of its page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// It changes what it names, and nothing else.
    Amend,
    /// It is the whole page, so whatever a line can hold and this one leaves out is removed.
    Replace,
}

/// One name in a line, with the number beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// The name.
    pub name: Name,
    /// The number, if one was given.
    pub number: Option<i32>,
    /// The 5 in `Vigor 3/5`.
    pub out_of: Option<i32>,
    /// Whether the number was written with `+` or `-`.
    pub is_signed: bool,
    /// Whether the number came before the name, as in `+3 Fight`.
    is_number_first: bool,
    /// For a name with no number, the number that leads its list.
    pub under: Option<Heading>,
}

/// A number that stands before several names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    /// The number.
    pub number: i32,
    /// Whether a colon made it plain, as in `Good (+3): Music, Will`. In `+3 Music, Flight` it may
    /// be for the first name alone.
    pub is_for_all: bool,
}

impl Item {
    /// The same name, with its heading's number.
    pub fn with_heading(self) -> Self {
        Self {
            number: self.number.or(self.under.map(|heading| heading.number)),
            is_number_first: true,
            ..self
        }
    }

    /// Its number, where it must have one and no `/`.
    pub fn plain_number(&self) -> Result<i32, Refusal> {
        match (self.number, self.out_of) {
            (Some(number), None) => Ok(number),
            (None, _) => refuse!("{0} needs a number, as in “{0} 3”.", self.name),
            (_, Some(_)) => refuse!("{} is not a pool, so it takes one number.", self.name),
        }
    }

    /// The new value of a counter that stands at `now`. A signed number adds, and a bare one sets.
    pub fn counter_from(&self, now: i32) -> Result<i32, Refusal> {
        let number = self.plain_number()?;
        if self.is_signed {
            return Ok(now.saturating_add(number));
        }
        Ok(number)
    }

    /// Splits `+3 Athletics Physique` into its skills. A name that is not made of names that
    /// `is_known` accepts, such as `Animal Lore`, stays one item.
    pub fn split_skills(self, is_known: impl Fn(&str) -> bool) -> Result<Vec<Self>, Refusal> {
        let Some(number) = self.number else {
            return Ok(vec![self]);
        };
        if !self.name.as_str().contains([' ', '/', '&']) || is_known(self.name.as_str()) {
            return Ok(vec![self]);
        }
        let spaced = self.name.as_str().replace(['/', '&'], " ");
        let words = spaced
            .split_whitespace()
            .filter(|word| !word.eq_ignore_ascii_case("and"))
            .collect_vec();
        let skills = known_names_in(&words, is_known);
        if skills.len() < 2 {
            return Ok(vec![self]);
        }

        let is_all_known = skills.join(" ") == words.join(" ");
        if !is_all_known || !self.is_number_first {
            let example = skills.iter().map(|skill| format!("{skill} {number}"));
            refuse!(
                "{} looks like several entries: {}. Split them with commas, as in “{}”.",
                self.name,
                listed(&skills, "and"),
                example.format(", ")
            );
        }
        let item = |skill: &String| Self {
            name: Name::fitted(&capitalised(skill)),
            ..self.clone()
        };
        Ok(skills.iter().map(item).collect())
    }
}

/// Refuses to make a skill of something that a sheet keeps track of by itself.
pub fn require_skill_name(name: &Name) -> Result<(), Refusal> {
    let words = name.as_str().split(' ').collect_vec();
    let mut endings = (0..words.len()).map(|from| fold(&words[from..].concat()));
    if endings.any(|ending| BOOKKEEPING.contains(&ending.as_str())) {
        refuse!(
            "{} is not a skill, and this line cannot set it. Play changes it.",
            name
        );
    }
    Ok(())
}

/// The runs of `words` that are known names, taking the longest at each place.
fn known_names_in(words: &[&str], is_known: impl Fn(&str) -> bool) -> Vec<String> {
    let mut names = Vec::new();
    let mut rest = words;
    while !rest.is_empty() {
        let longest = (1..=rest.len())
            .rev()
            .find(|&length| is_known(&rest[..length].join(" ")));
        if let Some(length) = longest {
            names.push(rest[..length].join(" "));
        }
        rest = &rest[longest.unwrap_or(1)..];
    }
    names
}

/// Refuses a line that gives one name two different numbers.
pub fn require_consistent(items: &[Item]) -> Result<(), Refusal> {
    let numbered = items.iter().filter(|item| item.number.is_some());
    let mut repeated = numbered
        .unique_by(|item| (fold(item.name.as_str()), item.number, item.out_of))
        .duplicates_by(|item| fold(item.name.as_str()));
    match repeated.next() {
        Some(twice) => refuse!("{} is given twice, with different numbers.", twice.name),
        None => Ok(()),
    }
}

/// `fight` and `FIGHT` as `Fight`. Mixed case is kept as it was typed.
pub fn capitalised(name: &str) -> String {
    let name = name.trim();
    let lower = name.to_lowercase();
    if name != lower && name != name.to_uppercase() {
        return name.into();
    }
    let mut letters = lower.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
