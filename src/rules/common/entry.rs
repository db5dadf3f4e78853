//! A sheet as a flat list, which is how shared code compares sheets and removes things from them.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Character;
use super::time::Term;
use crate::refusal::Refusal;
use crate::refuse;
use crate::text::{Name, Phrase, escape, fold};

/// What stands beside a name on a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// Nothing: the character simply has it.
    Present,
    /// A number that is shown with its sign.
    Rank(i32),
    /// A plain number.
    Count(i32),
    /// How full something is.
    OutOf {
        /// What it holds.
        points: i32,
        /// What it could hold.
        room: i32,
    },
    /// How much longer it runs.
    Lasts(Term),
    /// A word that says what sort it is.
    Sort(Name),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Present => Ok(()),
            Self::Rank(rank) => write!(f, "{rank:+}"),
            Self::Count(count) => count.fmt(f),
            Self::OutOf { points, room } => write!(f, "{points}/{room}"),
            Self::Lasts(term) => write!(f, "({term})"),
            Self::Sort(sort) => write!(f, "({sort})"),
        }
    }
}

/// A name with its value: `Fight +3`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// The name.
    pub name: Phrase,
    /// What stands beside it.
    pub value: Value,
}

impl Figure {
    /// `name` is bare text.
    pub fn new(name: impl AsRef<str>, value: Value) -> Self {
        let name = Phrase::fitted(name.as_ref());
        Self { name, value }
    }

    /// A name that has no value.
    pub fn present(name: impl AsRef<str>) -> Self {
        Self::new(name, Value::Present)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Value::Present => self.name.fmt(f),
            _ => write!(f, "{} {}", self.name, self.value),
        }
    }
}

/// One thing on a sheet.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What sort of thing it is, such as `skill`.
    pub kind: &'static str,
    /// Its name and value.
    pub figure: Figure,
    /// Whether only a GM may remove it.
    pub needs_gm: bool,
    /// Words that go with it, and are too long to show beside it.
    words: String,
    removal: Option<Removal>,
}

#[derive(Clone, Debug)]
struct Removal {
    position: usize,
    remove: fn(&mut Character, usize),
}

impl Entry {
    /// Something that can change but cannot be removed, such as a counter.
    pub fn fixed(kind: &'static str, figure: Figure) -> Self {
        Self {
            kind,
            figure,
            needs_gm: false,
            words: String::new(),
            removal: None,
        }
    }

    /// An entry for each item of a list. `remove` is given the position of the one to take out.
    pub fn list<T>(
        kind: &'static str,
        items: impl IntoIterator<Item = T>,
        figure: impl Fn(T) -> Figure,
        remove: fn(&mut Character, usize),
    ) -> Vec<Self> {
        let entry = |(position, item)| Self {
            removal: Some(Removal { position, remove }),
            ..Self::fixed(kind, figure(item))
        };
        items.into_iter().enumerate().map(entry).collect()
    }

    /// Gives each of some entries its longer words, so that a change to those is noticed.
    pub fn worded(entries: Vec<Self>, words: impl IntoIterator<Item = String>) -> Vec<Self> {
        let pairs = entries.into_iter().zip(words);
        pairs
            .map(|(entry, words)| Self { words, ..entry })
            .collect()
    }

    /// Whether it can be taken off the sheet.
    pub fn is_removable(&self) -> bool {
        self.removal.is_some()
    }

    /// Takes it off the sheet that it was listed from.
    pub fn remove_from(&self, character: &mut Character) {
        if let Some(Removal { position, remove }) = self.removal {
            remove(character, position);
        }
    }
}

/// One difference between two copies of a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Only the later copy has it.
    Added(Figure),
    /// Only the earlier copy has it.
    Removed(Figure),
    /// Both have it, with different values.
    Altered {
        /// Its value in the earlier copy.
        was: Value,
        /// How it stands in the later one.
        now: Figure,
    },
    /// Both have it, with different words.
    Reworded(Phrase),
}

impl Change {
    /// Adds later changes to a list, so that each thing is in it once, from where it began.
    pub fn merge(changes: &mut Vec<Self>, later: Vec<Self>) {
        for change in later {
            let at = changes.iter().position(|old| old.name() == change.name());
            let earlier = at.map(|at| changes.remove(at));
            changes.extend(match (earlier, change) {
                (Some(Self::Added(_)), Self::Removed(_)) => None,
                (Some(Self::Added(_)), Self::Altered { now, .. }) => Some(Self::Added(now)),
                (Some(Self::Altered { was, .. }), Self::Altered { now, .. }) => {
                    (was != now.value).then_some(Self::Altered { was, now })
                }
                (_, change) => Some(change),
            });
        }
    }

    /// What it is a change to.
    pub fn name(&self) -> &Phrase {
        match self {
            Self::Added(figure) | Self::Removed(figure) | Self::Altered { now: figure, .. } => {
                &figure.name
            }
            Self::Reworded(name) => name,
        }
    }

    pub(super) fn between(mut earlier: Vec<Entry>, mut later: Vec<Entry>) -> Vec<Self> {
        later.retain(|new| {
            let twin = earlier.iter().position(|old| {
                (old.kind, &old.figure, &old.words) == (new.kind, &new.figure, &new.words)
            });
            twin.map(|at| earlier.remove(at)).is_none()
        });
        let mut changes = Vec::new();
        for new in later {
            let namesake = earlier
                .iter()
                .position(|old| old.kind == new.kind && old.figure.name.is(&new.figure.name));
            changes.push(match namesake.map(|at| earlier.remove(at).figure.value) {
                Some(was) if was == new.figure.value => Self::Reworded(new.figure.name),
                Some(was) => Self::Altered {
                    was,
                    now: new.figure,
                },
                None => Self::Added(new.figure),
            });
        }
        changes.extend(earlier.into_iter().map(|old| Self::Removed(old.figure)));
        changes
    }
}

/// Refuses a list from a file that has some name twice. `what` is a noun, such as `skill`.
pub fn require_distinct(
    what: &str,
    names: impl IntoIterator<Item = impl AsRef<str> + Clone>,
) -> Result<(), Refusal> {
    let mut repeated = names.into_iter().duplicates_by(|name| fold(name.as_ref()));
    match repeated.next() {
        Some(twice) => refuse!("It has the {what} {} twice.", escape(twice.as_ref())),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;

    #[test]
    fn a_comparison_names_what_changed_and_nothing_else() {
        let before = pc("Rian").with_fate("Fight 4, Will 1, Lore 2");
        let after = before.clone().with_fate("Fight 5, Will 0, Stealth 1");
        let rank = |name, rank| Figure::new(name, Value::Rank(rank));
        let altered = Change::Altered {
            was: Value::Rank(4),
            now: rank("Fight", 5),
        };
        assert_eq!(
            after.changes_since(&before),
            [
                altered,
                Change::Added(rank("Stealth", 1)),
                Change::Removed(rank("Will", 1))
            ]
        );
    }
}
