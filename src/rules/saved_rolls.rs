//! Rolls that are kept under a name, for a character, a person or a whole server.

use serde::{Deserialize, Serialize};

use crate::bounded::List;
use crate::dice::notation::{MOST_CHARACTERS, require_alias_name};
use crate::refusal::Refusal;
use crate::rules::common::{Entry, Figure, Page, require_distinct};
use crate::text::{Name, Text};

/// A roll and its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRoll {
    /// What is typed to roll it.
    pub name: Name,
    /// The roll as it was typed. It is read afresh each time, so its skills are the present ones.
    pub dice: Text<MOST_CHARACTERS>,
}

/// One owner's saved rolls. A character's are a page of their sheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedRolls(pub List<SavedRoll, 50>);

impl SavedRolls {
    /// The one that has this whole name.
    pub fn called(&self, name: &str) -> Option<&SavedRoll> {
        self.0.iter().find(|saved| saved.name.is(name))
    }

    /// Adds one, in place of any of that name.
    pub fn save(&mut self, roll: SavedRoll) -> Result<(), Refusal> {
        require_alias_name(&roll.name)?;
        self.0.put(roll, |a, b| a.name.is(&b.name), "saved rolls")
    }
}

impl Page for SavedRolls {
    fn entries(&self) -> Vec<Entry> {
        let entries = Entry::list(
            "saved roll",
            &self.0,
            |saved| Figure::present(&saved.name),
            |character, at| drop(character.page_mut::<Self>().0.remove(at)),
        );
        Entry::worded(
            entries,
            self.0.iter().map(|saved| saved.dice.as_str().into()),
        )
    }

    fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    fn check(&self) -> Result<(), Refusal> {
        let names = || self.0.iter().map(|saved| &saved.name);
        names().try_for_each(require_alias_name)?;
        require_distinct("saved roll", names())
    }
}
