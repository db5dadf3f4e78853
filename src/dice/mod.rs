//! Where dice come from. A rule takes `&mut dyn Dice` and cannot tell chance from a script or an
//! enumeration.

pub mod exact;
pub mod notation;
mod source;
mod tally;

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub use source::{Loaded, Source};
pub use tally::Tally;

/// The words of Fate's ladder, from [`LOWEST_RUNG`] up.
pub const LADDER: [&str; 11] = [
    "Terrible",
    "Poor",
    "Mediocre",
    "Average",
    "Fair",
    "Good",
    "Great",
    "Superb",
    "Fantastic",
    "Epic",
    "Legendary",
];
/// The number of the ladder's first word.
pub const LOWEST_RUNG: i32 = -2;

/// The number that a word of the ladder stands for, in any case.
pub fn ladder_value(word: &str) -> Option<i32> {
    let rung = LADDER
        .iter()
        .position(|known| known.eq_ignore_ascii_case(word))?;
    Some(rung as i32 + LOWEST_RUNG)
}

/// A source of dice.
pub trait Dice {
    /// One die, from 1 to `sides`.
    fn die(&mut self, sides: u32) -> i32;

    /// One Fate die: -1, 0 or 1.
    fn fate_die(&mut self) -> i32;

    /// 4dF. Rules may use only its total, because an enumeration visits each total once.
    fn fate(&mut self) -> FateDice {
        FateDice(std::array::from_fn(|_| self.fate_die()))
    }

    /// One six-sided die.
    fn d6(&mut self) -> i32 {
        self.die(6)
    }
}

/// The faces of 4dF, each -1, 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FateDice(pub [i32; 4]);

impl FateDice {
    /// Their sum.
    pub fn total(self) -> i32 {
        self.0.iter().sum()
    }
}

impl fmt::Display for FateDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}",
            self.0.iter().map(|&face| fate_face(face)).format(" ")
        )
    }
}

/// The sign on a Fate die.
pub fn fate_face(face: i32) -> char {
    match face {
        ..0 => '−',
        0 => '0',
        1.. => '+',
    }
}
