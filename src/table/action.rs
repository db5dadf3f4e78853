//! One interaction, as the journal keeps it.

use serde::{Deserialize, Serialize};

use super::{Person, Recorded};
use crate::bounded::is_default;
use crate::dice::Tally;
use crate::ids::{ChannelId, CharacterId, PersonId};
use crate::rules::common::Actor;
use crate::store::journal::Entry;

/// An action, with what it overwrote.
pub type LogEntry = Entry<Action>;

/// Who did what, and the events that followed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    /// When, in seconds since 1970.
    pub at: i64,
    /// Who did it.
    pub person: Person,
    /// Where they did it.
    pub channel: ChannelId,
    /// The command's name, or the button's label.
    pub label: String,
    /// What came of it, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Recorded>,
    /// The characters that it touched, as they were then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cast: Vec<Actor>,
    /// Any other people whom it names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub people: Vec<PersonId>,
    /// Whether its reply was private, so that nobody else knows that it was done.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_private: bool,
    /// Whether it drew any dice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolled: bool,
    /// The dice that it drew, if everyone could see all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open_dice: Vec<Tally>,
    /// Whether it moved game time on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passes_time: bool,
    /// Whether it added to the story, which an undo takes back although no record changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tells_story: bool,
    /// Whether the person was a GM at the time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_gm: bool,
    /// Whether it took Manage Server.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_manager: bool,
}

impl Action {
    /// Whether it touched a character.
    pub fn concerns(&self, character: CharacterId) -> bool {
        self.cast.iter().any(|actor| actor.id == character)
    }

    /// An action at the same time and place that has only this event. It names nobody, and there is
    /// nothing in it to undo.
    pub fn reduced_to(&self, event: Recorded) -> Self {
        Self {
            person: Person::anonymous(),
            events: vec![event],
            cast: Vec::new(),
            people: Vec::new(),
            rolled: false,
            open_dice: Vec::new(),
            passes_time: false,
            ..self.clone()
        }
    }

    /// Whether it holds anything of a person's.
    pub fn refers_to(&self, person: PersonId) -> bool {
        let mut players = self.cast.iter().filter_map(|actor| actor.player.person());
        self.person.id == person
            || self.people.contains(&person)
            || players.any(|player| player == person)
    }
}
