//! A table of three columns, and rolling or choosing a spell from it.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::bounded::is_default;
use crate::dice::Dice;
use crate::refusal::Refusal;
use crate::refuse;
use crate::text::{Name, fold, pick, split_list};

/// One row for each face of a d6.
pub(super) const ROWS: usize = 6;

const FIRST_NAME: &str = "The weave";
const FIRST: [[&str; ROWS]; 3] = [
    [
        "Conjure & Summon",
        "Harm & Destroy",
        "Manipulate & Enchant",
        "Perceive & Learn",
        "Protect & Negate",
        "Vanish & Banish",
    ],
    [
        "Dimensions",
        "Elements",
        "Illusion & Form",
        "Life & Death",
        "Light & Dark",
        "Space & Time",
    ],
    [
        "Chosen Area",
        "Chosen Target",
        "Everyone Here",
        "Random Area",
        "Random Target",
        "Self",
    ],
];

/// One of a spell's three parts. The text calls these elements, but Elements is also a thread.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Column {
    /// What the spell does.
    Weave,
    /// What it does that to.
    Thread,
    /// Whom or where it affects.
    Target,
}

/// For each column, the row that the weaver chose, if they did.
pub type Picks = [Option<usize>; 3];

type Columns = [[Name; ROWS]; 3];

/// A table as one weaver knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellTable {
    /// No other table of the weaver's has it.
    pub name: Name,
    /// Nearly every weave is on the first table, whose entries are too long to store each time.
    #[serde(default = "first_columns", skip_serializing_if = "are_first_columns")]
    columns: Columns,
    /// The columns that the weaver chooses from, and does not roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mastered: BTreeSet<Column>,
}

fn first_columns() -> Columns {
    FIRST.map(|column| column.map(Name::fitted))
}

fn are_first_columns(columns: &Columns) -> bool {
    let entries = columns.as_flattened().iter().map(Name::as_str);
    entries.eq(FIRST.as_flattened().iter().copied())
}

impl SpellTable {
    /// The table that every weaver starts with.
    pub fn first(mastered: BTreeSet<Column>) -> Self {
        Self {
            name: Name::fitted(FIRST_NAME),
            columns: first_columns(),
            mastered,
        }
    }

    /// A weaver's own table, from a typed list of six for each column.
    pub fn home_made(name: &str, [weaves, threads, targets]: [&str; 3]) -> Result<Self, Refusal> {
        Ok(Self {
            name: Name::new(name, "The table's name")?,
            columns: [
                read_column(Column::Weave, weaves)?,
                read_column(Column::Thread, threads)?,
                read_column(Column::Target, targets)?,
            ],
            mastered: BTreeSet::new(),
        })
    }

    /// Whether it is the table that every weaver starts with.
    pub fn is_first(&self) -> bool {
        self.name.is(FIRST_NAME)
    }

    /// One column, from the top.
    pub fn entries(&self, column: Column) -> &[Name; ROWS] {
        &self.columns[column as usize]
    }

    /// The columns that are still rolled.
    pub fn unmastered(&self) -> Vec<Column> {
        let all = Column::VARIANTS.iter().copied();
        all.filter(|column| !self.mastered.contains(column))
            .collect()
    }

    /// The row that `typed` names or numbers, in a column that the weaver has mastered.
    pub(super) fn row_for(&self, column: Column, typed: &str) -> Result<usize, Refusal> {
        if !self.mastered.contains(&column) {
            refuse!("The {column} column is rolled until it is mastered, with `/weave master`.");
        }
        let entries = self.entries(column);
        let is_an_entry = entries.iter().any(|entry| entry.is(typed));
        if !is_an_entry && let Ok(face @ 1..=ROWS) = typed.trim().parse() {
            return Ok(face - 1);
        }
        let what = column.to_string().to_lowercase();
        pick(&what, typed, entries.iter().zip(0..))
    }

    /// Rolls, in order, each column that was not chosen.
    pub(super) fn weave(&self, picks: &Picks, dice: &mut dyn Dice) -> Spell {
        let mut faces = [None; 3];
        let words = std::array::from_fn(|column| {
            let row = picks[column].unwrap_or_else(|| {
                let face = dice.d6();
                faces[column] = Some(face);
                face as usize - 1
            });
            self.columns[column][row].clone()
        });
        Spell { words, faces }
    }
}

fn read_column(column: Column, typed: &str) -> Result<[Name; ROWS], Refusal> {
    let mut entries = Vec::new();
    for entry in split_list(typed) {
        entries.push(Name::new(entry, "An entry")?);
    }
    let count = entries.len();
    let Ok(entries) = <[Name; ROWS]>::try_from(entries) else {
        refuse!("The {column} column needs six entries, split by commas, and it has {count}.");
    };
    let repeated = entries
        .iter()
        .duplicates_by(|entry| fold(entry.as_str()))
        .next();
    if let Some(twice) = repeated {
        refuse!("The {column} column has {twice} twice.");
    }
    Ok(entries)
}

/// One entry from each column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spell {
    /// The weave, the thread and the target.
    pub words: [Name; 3],
    /// The die for each, which is `None` where the column was chosen.
    pub faces: [Option<i32>; 3],
}

impl Spell {
    /// Its three entries, as bare text.
    pub(super) fn bare(&self) -> String {
        self.words.iter().map(Name::as_str).join(" / ")
    }

    /// Whether it falls on somebody at random.
    pub fn has_random_target(&self) -> bool {
        self.words[Column::Target as usize].is("Random Target")
    }
}

impl fmt::Display for Spell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.words.iter().format(" / "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Source;

    #[test]
    fn the_columns_that_were_not_chosen_are_rolled_in_order() {
        let first = SpellTable::first(BTreeSet::new());
        let mut dice: Source = "6 4".parse().unwrap();
        let spell = first.weave(&[None, Some(1), None], &mut dice);
        assert_eq!(
            spell.to_string(),
            "Vanish & Banish / Elements / Random Area"
        );
        assert_eq!(spell.faces, [Some(6), None, Some(4)]);
    }

    #[test]
    fn a_row_is_named_or_numbered_and_only_in_a_mastered_column() {
        let first = SpellTable::first([Column::Thread].into());
        assert_eq!(first.row_for(Column::Thread, "life and death"), Ok(3));
        assert_eq!(first.row_for(Column::Thread, "6"), Ok(5));
        assert!(first.row_for(Column::Target, "Self").is_err());
    }

    #[test]
    fn a_home_made_column_has_six_different_entries() {
        let six = "a, b, c, d, e, f";
        let with_targets = |targets| SpellTable::home_made("Frost", [six, six, targets]);
        assert!(with_targets(six).is_ok());
        assert!(with_targets("a, b").is_err());
        assert!(with_targets("a, b, c, d, e, A").is_err());
    }

    #[test]
    fn the_first_table_is_stored_without_its_entries() {
        let first = SpellTable::first(BTreeSet::new());
        let json = serde_json::to_string(&first).unwrap();
        assert_eq!(json, r#"{"name":"The weave"}"#);
        assert_eq!(serde_json::from_str::<SpellTable>(&json).unwrap(), first);
    }
}
