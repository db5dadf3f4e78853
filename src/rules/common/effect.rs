//! Something that runs on a character for a while.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::time::Term;
use super::{Character, Entry, Figure, Modifier, Value};
use crate::bounded::is_default;
use crate::refusal::Refusal;
use crate::text::Phrase;

/// Something that game time will end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    /// What the sheet calls it.
    pub name: Phrase,
    /// How much longer it runs.
    pub lasts: Term,
    /// What it does to skills while it runs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifier: Option<Modifier>,
    /// Whether its bearer was made by it, and goes when it ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conjures: bool,
}

impl Effect {
    /// An effect that changes no number. `name` is bare text.
    pub fn new(name: impl AsRef<str>, lasts: Term) -> Self {
        Self {
            name: Phrase::fitted(name.as_ref()),
            lasts,
            modifier: None,
            conjures: false,
        }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.modifier == other.modifier
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)?;
        if let Some(modifier) = &self.modifier {
            write!(f, " ({modifier})")?;
        }
        write!(f, ", {}", self.lasts)
    }
}

impl Character {
    /// Starts an effect. The same effect again takes the old one's place, unless the old one has
    /// longer to run.
    pub fn affect(&mut self, mut effect: Effect) -> Result<(), Refusal> {
        if let Some(old) = self.effects.iter().find(|old| old.is_same_as(&effect)) {
            effect.lasts = effect.lasts.or_longer(old.lasts);
        }
        self.effects
            .put(effect, Effect::is_same_as, "effects on a character")
    }

    /// Whether they are an extra whom magic has made, and keeps in being.
    pub fn is_conjured(&self) -> bool {
        self.is_extra() && self.effects.iter().any(|effect| effect.conjures)
    }

    pub(super) fn effect_entries(&self) -> Vec<Entry> {
        Entry::list(
            "effect",
            &self.effects,
            |effect| Figure::new(&effect.name, Value::Lasts(effect.lasts)),
            |character, at| {
                character.effects.remove(at);
            },
        )
    }
}
