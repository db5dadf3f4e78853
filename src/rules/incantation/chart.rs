//! The Time Chart.

use std::fmt;

use crate::rules::time::{DAY, HOUR, MINUTE};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(usize);

impl Step {
    pub const INSTANT: Self = Self(0);
    pub const A_FEW_MINUTES: Self = Self(4);
    pub const A_LIFETIME: Self = Self(CHART.len() - 1);

    /// Moves along the chart, stopping at either end.
    pub fn plus(self, steps: i32) -> Self {
        Self(self.0.saturating_add_signed(steps as isize)).min(Self::A_LIFETIME)
    }

    pub fn seconds(self) -> u64 {
        CHART[self.0].1
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(CHART[self.0].0)
    }
}
