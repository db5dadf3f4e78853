//! The games' rules, as values.
//!
//! Nothing here touches a clock, the store or Discord, and dice come in as an argument. [`common`]
//! has what every game is built from, and [`fate`] is the system under four of the games. Each
//! other module is one game.
//!
//! This file is where a game is registered: its module, its page of the sheet, and whatever it lets
//! a character spend.

pub mod arcane;
pub mod common;
pub mod conflict;
pub mod dice_roll;
pub mod fate;
pub mod incantation;
pub mod invention;
pub mod saved_rolls;
pub mod song;
pub mod trial;
pub mod weave;

common::pages! {
    fate: fate::FatePage,
    chants: incantation::Repertoire,
    weave: weave::WeavePage,
    arcane: arcane::ArcanePage,
    satchel: song::Satchel,
    kit: invention::Kit,
    trials: trial::TrialRecord,
            standing_rolls: fate::StandingRolls,
    saved_rolls: saved_rolls::SavedRolls,
}

common::resources! {
    Fate(fate::FateResource),
    Song(song::SongResource),
    Arcane(arcane::ArcaneResource),
}
