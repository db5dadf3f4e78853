//! The notation of `/roll`. Reading, rolling and working out the odds are separate stages over one
//! tree.

mod arithmetic;
mod cursor;
mod dialects;
mod distribution;
mod expression;
mod fractions;
mod keep;
mod label;
mod modifiers;
mod names;
mod odds;
mod parse;
mod pool;
mod pool_odds;
mod roll;
mod selection;
mod source_text;
mod terms;
mod throw;

use std::fmt;

use itertools::Itertools;

pub use arithmetic::{Function, Operator};
pub use distribution::Distribution;
pub use expression::{Expression, Group};
pub use names::{Names, NoNames, require_alias_name};
pub use odds::Forecast;
pub use pool::{Mark, Pool};
pub use roll::{Die, DieOutcome, Piece, Rolled};
pub use selection::{Comparison, Test};
pub use throw::Throw;

/// The longest roll that can be typed, with any saved rolls in it written out.
pub const MOST_CHARACTERS: usize = 500;
const MOST_REPEATS: usize = 20;
const MOST_BRACKETS: usize = 20;
const MOST_SIDES: i64 = 1_000_000;
const MOST_DICE: usize = 1000;

/// All that was typed into `/roll`: one request, or several between semicolons. `Display` gives the
/// reading without its labels, in a form that reads back the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Rolls(pub Vec<Request>);

/// One roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// How many times it is rolled.
    pub repeats: usize,
    /// The dice and the arithmetic.
    pub expression: Expression,
    /// What the total must be to succeed.
    pub versus: Option<Test>,
    /// Bare text.
    pub label: Option<String>,
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.repeats > 1 {
            write!(f, "{}x ", self.repeats)?;
        }
        write!(f, "{}", self.expression)?;
        match self.versus {
            Some(target) => write!(f, " vs {}", target.as_a_target()),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Rolls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().format("; "))
    }
}

#[cfg(test)]
mod tests;
