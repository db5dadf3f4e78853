//! The games' rules. They are pure: dice come in as an argument, and there is no clock, storage or Discord.

pub mod arcane;
pub mod fate;
pub mod incantation;
pub mod invention;
pub mod song;
pub mod time;
pub mod trial;
pub mod weave;
