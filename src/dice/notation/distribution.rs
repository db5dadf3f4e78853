//! The chance of each total, and arithmetic on such chances under a budget.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Operator;
use crate::dice::exact::Chance;
use crate::refusal;
use crate::refusal::Refusal;

/// In multiply-adds over a dense row, the cheapest step there is. It keeps any answer to a fraction
/// of a second.
const BUDGET: usize = 1_000_000_000;
/// What one step costs in a sparse row, and in a map.
const SPARSE: usize = 16;
const MAPPED: usize = 600;
/// A possible total keeps at least this chance, so that products never reach the slow subnormal
/// numbers.
pub(super) const FLOOR: f64 = 1e-150;

/// The totals that may be in memory at once. It is enough for the largest die.
const MOST_HELD: usize = 1_100_000;

/// The time and the memory that are left. Each is asked for before the work, so that too much is
/// refused and not begun.
pub(super) struct Budget {
    steps: usize,
    /// The totals that wait, while the other side of a sign is worked out.
    pub held: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            steps: BUDGET,
            held: 0,
        }
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Refusal> {
        self.steps = self.steps.checked_sub(steps).ok_or_else(too_much)?;
        Ok(())
    }

    pub fn require_room(&self, totals: usize) -> Result<(), Refusal> {
        if self.held.saturating_add(totals) > MOST_HELD {
            return Err(too_much());
        }
        Ok(())
    }
}

pub(super) fn too_much() -> Refusal {
    refusal!("Those odds are too much to work out exactly. Try fewer dice, or fewer sides.")
}

/// The chance that two things both happen.
pub(super) fn both(one: f64, other: f64) -> f64 {
    (one * other).max(FLOOR)
}

/// Each possible total with its probability, lowest first.
#[derive(Clone, Debug, Default)]
pub struct Distribution(pub Vec<(i64, f64)>);

impl Distribution {
    pub(super) fn certain(total: i64) -> Self {
        Self(vec![(total, 1.0)])
    }

    /// Merges equal totals, given in any order.
    pub(super) fn gather(totals: impl IntoIterator<Item = (i64, f64)>) -> Self {
        let mut merged: Vec<_> = totals
            .into_iter()
            .filter(|(_, chance)| *chance > 0.0)
            .collect();
        merged.sort_by_key(|(total, _)| *total);
        merged.dedup_by(|(total, chance), (kept_total, kept_chance)| {
            let is_same = total == kept_total;
            if is_same {
                *kept_chance += *chance;
            }
            is_same
        });
        Self(merged)
    }

    pub(super) fn from_row(least: i64, row: impl IntoIterator<Item = f64>) -> Self {
        let possible = row
            .into_iter()
            .enumerate()
            .filter(|(_, chance)| *chance > 0.0);
        Self(
            possible
                .map(|(offset, chance)| (least + offset as i64, chance.max(FLOOR)))
                .collect(),
        )
    }

    /// The lowest possible total.
    pub fn least(&self) -> i64 {
        self.0.first().map_or(0, |(total, _)| *total)
    }

    /// The highest possible total.
    pub fn most(&self) -> i64 {
        self.0.last().map_or(0, |(total, _)| *total)
    }

    /// The average total.
    pub fn mean(&self) -> f64 {
        self.0
            .iter()
            .map(|&(total, chance)| total as f64 * chance)
            .sum()
    }

    /// The chance of any total that `wanted` picks out.
    pub fn chance(&self, wanted: impl Fn(i64) -> bool) -> Chance {
        let matching = self.0.iter().filter(|(total, _)| wanted(*total));
        Chance(matching.fold(0.0, |sum, (_, chance)| sum + chance))
    }

    /// The chance that this comes out higher than `other`.
    pub fn beats(&self, other: &Self) -> Chance {
        let mut others = other.0.iter().peekable();
        let mut below = 0.0;
        let mut wins = 0.0;
        for (total, chance) in &self.0 {
            while let Some((_, lower)) = others.next_if(|(other, _)| other < total) {
                below += lower;
            }
            wins += chance * below;
        }
        Chance(wins)
    }

    /// The distribution of something that depends only on the total.
    pub(super) fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        Self::gather(
            self.0
                .iter()
                .map(|&(total, chance)| (change(total), chance)),
        )
    }

    /// These chances, and `weight` times those of `other`.
    pub(super) fn with(
        &self,
        other: &Self,
        weight: f64,
        budget: &mut Budget,
    ) -> Result<Self, Refusal> {
        budget.spend((self.0.len() + other.0.len()) * SPARSE)?;
        let weighed = other
            .0
            .iter()
            .map(|&(total, chance)| (total, both(chance, weight)));
        let merged = Self::gather(
            self.0
                .iter()
                .copied()
                .merge_by(weighed, |one, next| one.0 <= next.0),
        );
        budget.require_room(merged.0.len())?;
        Ok(merged)
    }

    /// The lowest total by which `share` of the chance has come.
    pub fn quantile(&self, share: f64) -> i64 {
        let mut so_far = 0.0;
        let reached = self.0.iter().find(|(_, chance)| {
            so_far += chance;
            so_far >= share - 1e-12
        });
        reached.map_or(self.most(), |(total, _)| *total)
    }

    fn width(&self) -> usize {
        usize::try_from(self.most().abs_diff(self.least()))
            .unwrap_or(usize::MAX)
            .saturating_add(1)
    }

    pub(super) fn combine(
        &self,
        operator: Operator,
        other: &Self,
        budget: &mut Budget,
    ) -> Result<Self, Refusal> {
        if operator == Operator::Subtract && other.least() > i64::MIN {
            let negated = Self(
                other
                    .0
                    .iter()
                    .rev()
                    .map(|&(total, chance)| (-total, chance))
                    .collect(),
            );
            return self.combine(Operator::Add, &negated, budget);
        }
        let as_row = self
            .0
            .len()
            .saturating_add(SPARSE)
            .saturating_mul(other.width())
            .saturating_add(self.width().saturating_mul(SPARSE));
        let as_map = (self.0.len() * other.0.len()).saturating_mul(MAPPED);
        let has_room_for_row = budget
            .require_room(self.width().saturating_add(other.width()))
            .is_ok();
        if operator == Operator::Add && as_row < as_map && has_room_for_row {
            budget.spend(as_row)?;
            return self.convolve(other);
        }
        budget.spend(as_map)?;
        let mut totals = BTreeMap::new();
        for (&(left, left_chance), &(right, right_chance)) in
            itertools::iproduct!(&self.0, &other.0)
        {
            let total = operator.apply(left, right)?;
            *totals.entry(total).or_insert(FLOOR) += left_chance * right_chance;
            budget.require_room(totals.len())?;
        }
        Ok(Self(totals.into_iter().collect()))
    }

    fn convolve(&self, other: &Self) -> Result<Self, Refusal> {
        let least = Operator::Add.apply(self.least(), other.least())?;
        Operator::Add.apply(self.most(), other.most())?;
        let mut dense = vec![0.0; other.width()];
        for &(total, chance) in &other.0 {
            dense[(total - other.least()) as usize] = chance;
        }
        let mut row = vec![0.0; self.width() + other.width() - 1];
        for &(total, chance) in &self.0 {
            let sums = &mut row[(total - self.least()) as usize..];
            for (sum, other) in sums.iter_mut().zip(&dense) {
                *sum += chance * other;
            }
        }
        Ok(Self::from_row(least, row))
    }

    /// The sum of `count` of these, by doubling.
    pub(super) fn times(&self, count: usize, budget: &mut Budget) -> Result<Self, Refusal> {
        if count == 1 {
            return Ok(self.clone());
        }
        let half = self.times(count / 2, budget)?;
        let even = half.combine(Operator::Add, &half, budget)?;
        if count.is_multiple_of(2) {
            Ok(even)
        } else {
            self.combine(Operator::Add, &even, budget)
        }
    }
}
