//! Friends, whose help a character's player has agreed to once and for all.

use serde::{Deserialize, Serialize};

use super::{Character, Entry, Figure};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::text::Name;

/// A character whose harmless magic needs no asking.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Friend {
    id: CharacterId,
    /// What they were called when they were allowed.
    pub name: Name,
}

impl Character {
    /// Whether their player has said always to allow this character's help.
    pub fn always_allows(&self, helper: CharacterId) -> bool {
        self.friends.iter().any(|friend| friend.id == helper)
    }

    /// Allows a character's help from now on.
    pub fn always_allow(&mut self, id: CharacterId, name: Name) -> Result<(), Refusal> {
        let is_same = |one: &Friend, other: &Friend| one.id == other.id;
        self.friends.put(
            Friend { id, name },
            is_same,
            "friends who are always allowed",
        )
    }

    pub(super) fn friend_entries(&self) -> Vec<Entry> {
        Entry::list(
            "friend",
            &self.friends,
            |friend| Figure::present(&friend.name),
            |character, at| drop(character.friends.remove(at)),
        )
    }
}
