//! What an action is up against, and what came of it.

use serde::{Deserialize, Serialize};

use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::rules::common::Side;
use crate::rules::fate::{Hit, OpenRoll};
use crate::text::Name;

/// What the actor's roll is set against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Defence {
    /// A fixed number.
    Difficulty(i32),
    /// A roll of the best of these skills, which has yet to be made.
    Awaited(Vec<Name>),
    /// The defender chose not to roll, which is +0.
    Declined,
    /// The defender's roll.
    Rolled(OpenRoll),
}

/// One difficulty, or one defender.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opposition {
    /// The character whom the action is aimed at, if any.
    pub who: Option<CharacterId>,
    /// What stands in the way.
    pub defence: Defence,
    /// Their part of a total that has been split.
    #[serde(default, skip_serializing_if = "is_default")]
    pub share: Option<i32>,
    /// Whether they get no roll, and so are asked before anything is done to them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_asked: bool,
    /// What came of it, once that is settled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upshot: Option<Upshot>,
}

impl Opposition {
    /// A fixed number.
    pub fn of(difficulty: i32) -> Self {
        Self {
            who: None,
            defence: Defence::Difficulty(difficulty),
            share: None,
            is_asked: false,
            upshot: None,
        }
    }

    /// A character who defends with one of `skills`.
    pub fn by(defender: CharacterId, skills: Vec<Name>) -> Self {
        Self {
            who: Some(defender),
            defence: Defence::Awaited(skills),
            share: None,
            is_asked: false,
            upshot: None,
        }
    }

    /// The defender's roll, if they have made one.
    pub fn roll(&self) -> Option<&OpenRoll> {
        match &self.defence {
            Defence::Rolled(open) => Some(open),
            _ => None,
        }
    }

    pub(super) fn total(&self) -> Option<i32> {
        match &self.defence {
            Defence::Difficulty(difficulty) => Some(*difficulty),
            Defence::Awaited(_) => None,
            Defence::Declined => Some(0),
            Defence::Rolled(open) => Some(open.total()),
        }
    }
}

/// What an action did, against one opposition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Upshot {
    /// Whether the one who was asked said no.
    #[serde(skip_serializing_if = "is_default")]
    pub was_refused: bool,
    /// The hit that it dealt.
    #[serde(skip_serializing_if = "is_default")]
    pub hit: Option<Hit>,
    /// Who got a boost.
    #[serde(skip_serializing_if = "is_default")]
    pub boost: Option<CharacterId>,
    /// The side that got free invokes on its aspect, and how many.
    #[serde(skip_serializing_if = "is_default")]
    pub invokes: Option<(Side, i32)>,
}
