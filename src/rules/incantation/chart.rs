//! The Time Chart.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::bounded::Within;
use crate::rules::common::time::{DAY, HOUR, MINUTE};

const WEEK: u64 = 7 * DAY;
const MONTH: u64 = 30 * DAY;
const YEAR: u64 = 365 * DAY;

/// On the clock, "a few" is three.
const CHART: [(&str, u64); 22] = [
    ("instant", 0),
    ("a few moments", 10),
    ("half a minute", 30),
    ("a minute", MINUTE),
    ("a few minutes", 3 * MINUTE),
    ("15 minutes", 15 * MINUTE),
    ("half an hour", 30 * MINUTE),
    ("an hour", HOUR),
    ("a few hours", 3 * HOUR),
    ("an afternoon", 6 * HOUR),
    ("a day", DAY),
    ("a few days", 3 * DAY),
    ("a week", WEEK),
    ("a few weeks", 3 * WEEK),
    ("a month", MONTH),
    ("a few months", 3 * MONTH),
    ("a season", 4 * MONTH),
    ("half a year", YEAR / 2),
    ("a year", YEAR),
    ("a few years", 3 * YEAR),
    ("a decade", 10 * YEAR),
    ("a lifetime", 100 * YEAR),
];
const LAST: i32 = CHART.len() as i32 - 1;

/// One step of the Time Chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Step {
    position: Within<0, LAST>,
}

impl Step {
    /// The first step.
    pub fn instant() -> Self {
        Self::at(0)
    }

    /// Where the duration of most songs starts.
    pub fn a_few_minutes() -> Self {
        Self::at(4)
    }

    /// The shortest casting time that is worth moving the clock for.
    pub fn fifteen_minutes() -> Self {
        Self::at(5)
    }

    /// Every step, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=LAST).map(Self::at)
    }

    /// The last step.
    pub fn a_lifetime() -> Self {
        Self::at(LAST)
    }

    fn at(position: i32) -> Self {
        let position = Within::clamped(position);
        Self { position }
    }

    /// Moves along the chart, stopping at either end.
    pub fn plus(self, steps: i32) -> Self {
        Self::at(self.position.get() + steps)
    }

    /// How long it is on the clock.
    pub fn seconds(self) -> u64 {
        let (_, seconds) = CHART[self.position.get() as usize];
        seconds
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, _) = CHART[self.position.get() as usize];
        f.write_str(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_is_three_and_the_chart_stops_at_both_ends() {
        assert_eq!(Step::a_few_minutes().to_string(), "a few minutes");
        assert_eq!(Step::a_few_minutes().seconds(), 3 * MINUTE);
        assert_eq!(Step::a_few_minutes().plus(-9), Step::instant());
        assert_eq!(Step::a_few_minutes().plus(99).to_string(), "a lifetime");
    }
}
