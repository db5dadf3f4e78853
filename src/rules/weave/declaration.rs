//! What a weaver declares before the roll: a duration and a potency.

use serde::{Deserialize, Serialize};

/// How long a spell lasts, which is declared before it is rolled.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Duration {
    /// It happens, and is over.
    #[default]
    Instant,
    /// It happens later.
    Delayed,
    /// It lasts about an hour.
    #[strum(to_string = "An hour")]
    Hour,
    /// It never ends.
    Permanent,
}

/// How strong a spell is, which is declared before it is rolled.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Potency {
    /// The usual effect.
    #[default]
    #[strum(to_string = "Normal (1 round)")]
    Normal,
    /// Twice the effect.
    #[strum(to_string = "Double (2 rounds)")]
    Double,
    /// Three times the effect.
    #[strum(to_string = "Triple (3 rounds)")]
    Triple,
}

impl Potency {
    /// How many rounds the weave takes.
    pub fn rounds(self) -> usize {
        match self {
            Self::Normal => 1,
            Self::Double => 2,
            Self::Triple => 3,
        }
    }

    /// `doubled` or `tripled`.
    pub fn adjective(self) -> Option<&'static str> {
        match self {
            Self::Normal => None,
            Self::Double => Some("doubled"),
            Self::Triple => Some("tripled"),
        }
    }
}
