//! The five Trials of War of the Dark Crystal.
//!
//! A [`Contest`] is the arithmetic: what is rolled next, and who has won. A [`Trial`] plays one
//! between two characters, from the challenge to the rematch, and gives a [`Scoreboard`] of how it
//! stands. An [`Outlook`] plays the same contest over every fall of the dice.

mod challenge;
mod contest;
mod kind;
mod moment;
mod odds;
mod procedure;
mod record;
mod rolls;
mod scoreboard;
mod side;
mod standing;
mod terms;
#[cfg(test)]
mod testing;
mod verdict;

pub use contest::{
    BREAKS_THE_STONE, Contest, DIFFICULTY_OF_EACH_STONE, FIRST_STONE_WITH_WILL, MISSES_THE_STONE,
    STRIKES_EACH, Test,
};
pub use kind::{Kind, vocabulary};
pub use moment::Moment;
pub use odds::{Outlook, Prospects};
pub use procedure::{Trial, TrialEvent, TrialMove};
pub use record::TrialRecord;
pub use rolls::ThrownAway;
pub use scoreboard::{Round, RoundName, Scoreboard, ScoredRoll, Status};
pub use side::Side;
pub use standing::Standing;
pub use terms::Terms;
pub use verdict::{Decided, Decision, Forfeit, Verdict};
