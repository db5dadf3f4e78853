//! The parts of Fate Core that Songs, inventions, Trials and Incantation stand on.

mod harm;
mod ladder;
mod roll;
mod skills;

pub use harm::{Absorption, Consequence, Harm, Severity, Track, Wound};
pub use ladder::{Ladder, Outcome};
pub use roll::{Bonus, Boost, Invocation, Rating, Roll};
pub use skills::{Category, Modifier, Scope};

use crate::bounded::Within;

/// A skill's place on the ladder.
pub type Rank = Within<-4, 20>;
pub type Points = Within<0, 999>;
pub const REFRESH: i32 = 3;
