//! Inventions, from War of the Dark Crystal: building devices, and working on those that exist.
//!
//! A [`Device`] is a record of its own, since it can be found, lent and left behind, and its
//! owner's [`Kit`] lists it. A [`Job`] is one [`Task`] on one device, from its Mechanics roll to
//! its flaw.

mod device;
mod job;
mod kit;
pub mod odds;
mod samples;
mod task;

pub use device::{Condition, Device, difficulty};
pub use job::{Job, JobEvent, JobMove, JobStage, Picker};
pub use kit::{Kit, MOST_DEVICES, Owned};
pub use samples::samples;
pub use task::{Task, Work};

use super::fate::Vocabulary;
use crate::text::Name;

/// The skill for all work on devices.
pub const MECHANICS: &str = "Mechanics";

/// The flaws that the text suggests.
pub const FLAWS: [&str; 4] = ["Weighs a Ton", "Fragile", "Obvious Weakness", "Oversized"];

/// The catches that the text suggests.
pub const CATCHES: [&str; 5] = [
    "Requires a great deal of time to construct",
    "Needs special materials",
    ANOTHER_FLAW,
    "Needs the assistance of an NPC",
    "Attracts unwanted attention",
];

const ANOTHER_FLAW: &str = "An additional Flaw";

/// What the game adds to the Fate page: its one skill.
pub fn vocabulary() -> Vocabulary {
    Vocabulary {
        skills: vec![Name::fitted(MECHANICS)],
        ..Vocabulary::default()
    }
}
