//! Choosing among some dice, or among the members of a group: keeping, counting and sorting.

use std::fmt;
use std::ops::{Range, RangeInclusive};

/// How a number is compared with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Comparison {
    /// `<`
    #[strum(to_string = "<")]
    Below,
    /// `<=`
    #[strum(to_string = "<=")]
    AtMost,
    /// `=`
    #[strum(to_string = "=")]
    Equal,
    /// `<>`
    #[strum(to_string = "<>")]
    Unequal,
    /// `>=`
    #[strum(to_string = ">=")]
    AtLeast,
    /// `>`
    #[strum(to_string = ">")]
    Above,
}

/// What a die or a total must be, such as `>=8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    /// How it is compared.
    pub comparison: Comparison,
    /// What it is compared with.
    pub number: i64,
}

impl Test {
    pub(super) fn equal_to(number: i64) -> Self {
        let comparison = Comparison::Equal;
        Self { comparison, number }
    }

    /// Whether a value passes.
    pub fn is_met_by(self, value: i64) -> bool {
        match self.comparison {
            Comparison::Below => value < self.number,
            Comparison::AtMost => value <= self.number,
            Comparison::Equal => value == self.number,
            Comparison::Unequal => value != self.number,
            Comparison::AtLeast => value >= self.number,
            Comparison::Above => value > self.number,
        }
    }

    /// The values in a range at which the answer can change. They stand for all the rest.
    pub(super) fn edges(self, range: &RangeInclusive<i64>) -> impl Iterator<Item = i64> {
        let near = [-1, 0, 1].map(|step| self.number.saturating_add(step));
        let edges = near.into_iter().chain([*range.start(), *range.end()]);
        edges.filter(|value| range.contains(value))
    }

    /// As it follows `vs`, where a bare number is the least that passes.
    pub fn as_a_target(self) -> String {
        self.without(Comparison::AtLeast)
    }

    /// Without its sign, where the sign is one that goes without saying.
    pub(super) fn without(self, usual: Comparison) -> String {
        if self.comparison == usual {
            return self.number.to_string();
        }
        self.to_string()
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.comparison, self.number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Cut {
    #[strum(to_string = "kh")]
    KeepHighest,
    #[strum(to_string = "kl")]
    KeepLowest,
    #[strum(to_string = "dh")]
    DropHighest,
    #[strum(to_string = "dl")]
    DropLowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Order {
    #[strum(to_string = "s")]
    Ascending,
    #[strum(to_string = "sd")]
    Descending,
}

/// The modifiers that dice and groups have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub cuts: Vec<(Cut, usize)>,
    pub success: Option<Test>,
    pub failure: Option<Test>,
    pub order: Option<Order>,
}

impl Selection {
    /// Whether it counts successes, and does not add up values.
    pub fn counts(&self) -> bool {
        self.success.is_some()
    }

    /// Which of `count` things are kept, as places from the highest down.
    pub fn kept(&self, count: usize) -> Range<usize> {
        self.cuts.iter().fold(0..count, |kept, &(cut, count)| {
            let count = count.min(kept.len());
            match cut {
                Cut::KeepHighest => kept.start..kept.start + count,
                Cut::KeepLowest => kept.end - count..kept.end,
                Cut::DropHighest => kept.start + count..kept.end,
                Cut::DropLowest => kept.start..kept.end - count,
            }
        })
    }

    /// What a kept value adds to the total.
    pub fn score(&self, value: i64) -> i64 {
        let met = |test: Option<Test>| i64::from(test.is_some_and(|test| test.is_met_by(value)));
        if self.counts() {
            met(self.success) - met(self.failure)
        } else {
            value
        }
    }

    /// Puts some things in the order that was asked for, if any was.
    pub fn sort<T>(&self, things: &mut [T], value: impl Fn(&T) -> i64) {
        match self.order {
            Some(Order::Ascending) => things.sort_by_key(value),
            Some(Order::Descending) => things.sort_by_key(|one| std::cmp::Reverse(value(one))),
            None => {}
        }
    }
}

/// The alternate form marks a count with `t`, which cannot be taken for a comparison.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cut, count) in &self.cuts {
            write!(f, "{cut}{count}")?;
        }
        if let Some(success) = self.success {
            let mark = if f.alternate() { "t" } else { "" };
            write!(f, "{mark}{success}")?;
        }
        match self.failure {
            Some(failure) if failure == Test::equal_to(1) => f.write_str("f1")?,
            Some(failure) => write!(f, "f{failure}")?,
            None => {}
        }
        self.order.map_or(Ok(()), |order| write!(f, "{order}"))
    }
}
