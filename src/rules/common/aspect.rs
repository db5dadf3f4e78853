//! An aspect in a scene, which may be something that magic has left there.

use serde::{Deserialize, Serialize};

use super::time::Term;
use super::{Character, CharacterKind, Side};
use crate::bounded::{Within, is_default};
use crate::ids::CharacterId;
use crate::text::{Name, Passage, Phrase};

/// A number of free invokes.
pub type Invokes = Within<0, 99>;

/// What makes an aspect magic. It runs on game time, and so may outlast its scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lasting {
    /// How much longer it runs.
    pub lasts: Term,
    /// Whose magic it is, if they have a sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maker: Option<CharacterId>,
    /// What else the board says of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Option<Passage>,
}

/// What an aspect lies on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bearer {
    /// The whole scene.
    #[default]
    Scene,
    /// One zone.
    Zone(Name),
    /// One character.
    Character(CharacterId),
}

/// How an aspect came to be in the scene, which says when it leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AspectKind {
    /// It stays until the scene ends.
    #[default]
    Situation,
    /// It goes with its last free invoke.
    Boost,
    /// It is on its bearer's sheet. The scene only keeps its free invokes.
    Consequence,
}

/// An aspect in the scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aspect {
    /// Its words.
    pub name: Phrase,
    /// What it lies on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Bearer,
    /// What sort it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: AspectKind,
    /// The players' free invokes on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: Invokes,
    /// The foes' free invokes on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub foes: Invokes,
    /// Whether only the GMs know of it. Nobody can invoke it until it is revealed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_hidden: bool,
    /// How long it lasts and whose it is, if magic made it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Option<Lasting>,
}

impl Aspect {
    /// One that everyone can see, with no free invokes.
    pub fn new(name: Phrase, on: Bearer, kind: AspectKind) -> Self {
        Self {
            name,
            on,
            kind,
            players: Invokes::default(),
            foes: Invokes::default(),
            is_hidden: false,
            magic: None,
        }
    }

    /// Something that a character's magic leaves in the scene. `name` is bare text.
    pub fn made_by(maker: &Character, name: &str, lasts: Term) -> Self {
        let magic = Lasting {
            lasts,
            maker: (maker.kind != CharacterKind::WalkOn).then_some(maker.id),
            note: None,
        };
        Self {
            magic: Some(magic),
            ..Self::new(Phrase::fitted(name), Bearer::Scene, AspectKind::Situation)
        }
    }

    /// Whose magic made it.
    pub fn maker(&self) -> Option<CharacterId> {
        self.magic.as_ref()?.maker
    }

    /// Whether it is the magic of one of these characters.
    pub fn is_made_by_any_of(&self, makers: &[CharacterId]) -> bool {
        self.maker().is_some_and(|maker| makers.contains(&maker))
    }

    /// How much longer it runs, if it is magic.
    pub fn lasts(&self) -> Option<Term> {
        Some(self.magic.as_ref()?.lasts)
    }

    /// One side's free invokes on it.
    pub fn invokes(&self, side: Side) -> i32 {
        match side {
            Side::Players => self.players.get(),
            Side::Foes => self.foes.get(),
        }
    }

    /// Gives a side more free invokes, or with a minus fewer.
    pub fn add_invokes(&mut self, side: Side, more: i32) {
        let held = match side {
            Side::Players => &mut self.players,
            Side::Foes => &mut self.foes,
        };
        *held = Invokes::clamped(held.get() + more);
    }

    /// Whether it is the same aspect, whatever its invokes.
    pub fn is(&self, other: &Self) -> bool {
        self.name.is(&other.name) && self.on == other.on && self.kind == other.kind
    }
}
