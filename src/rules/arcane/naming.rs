//! Reading a list of Secrets, with their amounts as numbers or in the text's own words.

use itertools::Itertools;

use super::secret::{CONTAGION, PERSISTENCE};
use super::{Known, Sample, Secret};
use crate::refusal::Refusal;
use crate::rules::common::line;
use crate::rules::common::time::Milestone;
use crate::text::{Name, fold, plain_forms, quoted, split_list};
use crate::{refusal, refuse};

/// What Alter Senses can be told to alter.
pub const SENSES: [&str; 5] = ["sight", "hearing", "smell", "taste", "touch"];
/// Words around an amount that add nothing to it.
const FILLERS: [&str; 14] = [
    "a", "an", "and", "end", "for", "next", "of", "one", "or", "targets", "the", "till", "to",
    "until",
];
const MILESTONE_WORDS: [(&[&str], Milestone); 4] = [
    (
        &["sundown", "sunrise", "sunset", "sundownsunrise"],
        Milestone::Sundown,
    ),
    (&["week", "weeks", "moonphase"], Milestone::Week),
    (&["eclipse", "month"], Milestone::Eclipse),
    (&["solstice", "suncycle"], Milestone::Solstice),
];

/// The Secrets that a caster has listed.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Named {
    /// Each with its amount, if it was given one.
    pub secrets: Vec<(Known, Option<i32>)>,
    /// The senses that were named after Alter Senses.
    pub senses: Vec<Name>,
}

impl Named {
    /// Reads `Invisible Hand and Persistence until the eclipse`, at a table that has `all`.
    pub fn read(typed: &str, all: &[Known]) -> Result<Self, Refusal> {
        let mut named = Self::default();
        for entry in entries(typed, all) {
            named.read_entry(&entry, all)?;
        }
        Ok(named)
    }

    fn read_entry(&mut self, entry: &str, all: &[Known]) -> Result<(), Refusal> {
        let spaced = plain_forms(entry).replace(['(', ')', ':', ','], " ");
        let words = spaced.split_whitespace().collect_vec();
        if let Some((Known::Standard(secret), rest)) = secret_at_start(&words, all)
            && rest.iter().any(|word| word.contains(char::is_alphabetic))
            && let Some(amount) = self.amount_in_words(*secret, rest)?
        {
            self.secrets.push((Known::Standard(*secret), Some(amount)));
            return Ok(());
        }
        for item in line::read(entry, None)? {
            if let Some(spell) = Sample::called(&item.name) {
                refuse!("{spell} is a spell, and not a Secret. `/arcane spell` casts it.");
            }
            let secret = Known::find(item.name.as_str(), all)?.clone();
            let amount = item.number.map(|_| item.plain_number()).transpose()?;
            self.secrets.push((secret, amount));
        }
        Ok(())
    }

    /// The amount that some words stand for, if this Secret has any such words.
    fn amount_in_words(&mut self, secret: Secret, words: &[&str]) -> Result<Option<i32>, Refusal> {
        let mut folded = words.iter().map(|word| fold(word)).collect_vec();
        folded.retain(|word| !FILLERS.contains(&word.as_str()));
        let (amount, expected) = match secret {
            Secret::MagicalPersistence => (
                persistence(&folded.concat()),
                "sundown, the week's end, the eclipse or the solstice",
            ),
            Secret::MagicalContagion => (
                contagion(&folded.concat()),
                "a number of targets, or small group, large group, crowd or horde",
            ),
            Secret::AlterSenses => {
                let are_senses = folded.iter().all(|word| SENSES.contains(&word.as_str()));
                self.senses = folded
                    .iter()
                    .unique()
                    .map(|one| Name::fitted(one))
                    .collect();
                (
                    are_senses.then_some(self.senses.len() as i32),
                    "a number, or any of sight, hearing, smell, taste and touch",
                )
            }
            _ => return Ok(None),
        };
        let typed = quoted(&words.join(" "));
        let amount = amount.ok_or_else(|| refusal!("{secret} takes {expected}, and not {typed}."));
        amount.map(Some)
    }
}

fn persistence(words: &str) -> Option<i32> {
    let (_, milestone) = MILESTONE_WORDS
        .iter()
        .find(|(known, _)| known.contains(&words))?;
    let (points, _) = PERSISTENCE.iter().find(|(_, tier)| tier == milestone)?;
    Some(*points)
}

fn contagion(words: &str) -> Option<i32> {
    let words = if words == "all" { "horde" } else { words };
    let group = CONTAGION.iter().find(|group| fold(group.name) == words);
    group.map(|group| group.most).or(words.parse().ok())
}

/// The Secret whose name the words start with, and the words after it.
fn secret_at_start<'a, 'w>(
    words: &'w [&'w str],
    all: &'a [Known],
) -> Option<(&'a Known, &'w [&'w str])> {
    (1..=words.len().min(12)).rev().find_map(|length| {
        let name = words[..length].join(" ");
        let secret = Known::called(&name, all)?;
        Some((secret, &words[length..]))
    })
}

/// The entries of a list, which `and` also splits wherever a Secret follows it. A sense that stands
/// alone belongs to the entry before it.
pub(super) fn entries(typed: &str, all: &[Known]) -> Vec<String> {
    let mut entries: Vec<String> = Vec::new();
    for part in split_list(typed) {
        let words = part.split_whitespace().collect_vec();
        let is_a_join = |at: usize| {
            matches!(&*fold(words[at]), "and" | "+")
                && secret_at_start(&words[at + 1..], all).is_some()
        };
        let is_one_name = Known::called(part, all).is_some();
        let joins = (0..words.len()).filter(|&at| !is_one_name && is_a_join(at));
        let mut start = 0;
        for end in joins.chain([words.len()]).collect_vec() {
            let entry = words[start..end].join(" ");
            match entries.last_mut() {
                _ if entry.is_empty() => {}
                Some(last)
                    if SENSES.contains(&&*fold(words[start]))
                        && fold(last).contains("altersenses") =>
                {
                    *last = format!("{last} {entry}");
                }
                _ => entries.push(entry),
            }
            start = end + 1;
        }
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Result<Named, Refusal> {
        Named::read(typed, &Known::all(Vec::new()))
    }

    #[test]
    fn the_texts_own_words_mean_the_same_as_their_numbers() {
        for (words, numbers) in [
            ("Persistence until the eclipse", "Persistence 6"),
            (
                "Secret of Magical Persistence: end of the week",
                "Persistence 3",
            ),
            ("persistence until the week’s end", "Persistence 3"),
            ("Persistence until sundown or sunrise", "Persistence 1"),
            ("Contagion horde", "Contagion 999"),
            ("Magical Contagion (large group)", "Contagion 25"),
            ("Contagion 12 targets", "Contagion 12"),
            (
                "Invisible Hand and Massive Damage 2",
                "Invisible Hand, Massive Damage 2",
            ),
            (
                "Invisible Hand, Speed 2, and Strength",
                "Invisible Hand, Speed 2, Strength",
            ),
            (
                "Alter Senses sight and hearing & Gentle Touch",
                "Alter Senses 2, Gentle Touch",
            ),
            ("Alter Senses sight, smell", "Alter Senses 2"),
        ] {
            assert_eq!(
                read(words).unwrap().secrets,
                read(numbers).unwrap().secrets,
                "{words}"
            );
        }
        assert_eq!(
            read("Alter Senses (sight)").unwrap().senses,
            [Name::fitted("sight")]
        );
    }

    #[test]
    fn words_that_are_no_amount_are_refused_with_those_that_are() {
        let why = read("Persistence until Tuesday").unwrap_err().to_string();
        assert!(
            why.contains("the eclipse") && why.contains("Tuesday"),
            "{why}"
        );
        assert!(
            read("Werewolf")
                .unwrap_err()
                .to_string()
                .contains("is a spell")
        );
    }
}
