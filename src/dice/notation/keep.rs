//! The distribution of the dice, or the members of a group, that a keep or a drop leaves.
//!
//! It goes along the values from one end, deciding how many of the dice still unplaced show each
//! one. That fills the places in order, so the only state is the dice left and the total so far.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Operator;
use super::distribution::{Budget, Distribution, FLOOR, too_much};
use super::selection::Selection;
use crate::refusal::Refusal;

/// What one move between states costs, besides its row of totals.
const A_MOVE: usize = 200;
/// The memory that a state takes besides its row, as a number of totals.
const A_STATE: usize = 4;

/// The chance of each number of successes in `tries`.
pub(super) fn binomial(tries: usize, chance: f64) -> Vec<f64> {
    if chance <= 0.0 || chance >= 1.0 - 1e-15 {
        let certain = if chance <= 0.0 { 0 } else { tries };
        return (0..=tries)
            .map(|successes| f64::from(successes == certain))
            .collect();
    }
    let mut log = tries as f64 * (-chance).ln_1p();
    let odds = chance / (1.0 - chance);
    let next = |successes| {
        let this = log.exp();
        log += (odds * (tries - successes) as f64 / (successes + 1) as f64).ln();
        this
    };
    (0..=tries).map(next).collect()
}

/// Some dice that are alike.
pub(super) struct Alike {
    pub count: usize,
    /// What each can be worth. The chances need only be in proportion.
    pub values: Distribution,
}

/// One value of one kind of die.
struct Step {
    value: i64,
    kind: usize,
    /// Its share of the chance that its kind has from there on.
    share: f64,
}

/// The total score of what a selection keeps.
pub(super) fn kept_total(
    kinds: &[Alike],
    selection: &Selection,
    budget: &mut Budget,
) -> Result<Distribution, Refusal> {
    let kinds = kinds.iter().filter(|alike| alike.count > 0).collect_vec();
    if selection.cuts.is_empty() {
        return sum_of_all(&kinds, selection, budget);
    }
    let count = kinds.iter().map(|alike| alike.count).sum();
    let from_the_top = selection.kept(count);
    if from_the_top.is_empty() {
        return Ok(Distribution::certain(0));
    }
    // It can stop after the last kept place, so it starts from the end that is nearer to that.
    let starts_high = from_the_top.end <= count - from_the_top.start;
    let kept = if starts_high {
        from_the_top
    } else {
        count - from_the_top.end..count - from_the_top.start
    };
    let steps = steps(&kinds, starts_high, budget)?;

    // Scores are counted from the lowest, so that a total is an index.
    let scores = steps.iter().map(|step| selection.score(step.value));
    let (lowest, highest) = scores.minmax().into_option().unwrap_or_default();
    let spread = usize::try_from(highest.abs_diff(lowest)).unwrap_or(usize::MAX);
    let width = spread.saturating_mul(kept.len()).saturating_add(1);
    budget.require_room(width)?;
    budget.spend(width * 16)?;
    let least = Operator::Multiply.apply(lowest, kept.len() as i64)?;
    Operator::Multiply.apply(highest, kept.len() as i64)?;

    // A state is how many of each kind have been placed, as the digits of one number.
    let mut units = vec![1_u128];
    for alike in &kinds {
        let next = units[units.len() - 1].checked_mul(alike.count as u128 + 1);
        units.push(next.ok_or_else(too_much)?);
    }
    let mut finished = vec![0.0; width];
    let mut states = BTreeMap::from([((0, 0), vec![1.0])]);
    for Step { value, kind, share } in steps {
        let score = (selection.score(value) - lowest) as usize;
        let mut next: BTreeMap<(u128, usize), Vec<f64>> = BTreeMap::new();
        let mut held = 0;
        for ((state, placed), totals) in states {
            let left = kinds[kind].count - (state % units[kind + 1] / units[kind]) as usize;
            budget.spend((left + 1) * (A_MOVE + 2 * totals.len()))?;
            let chances = binomial(left, share).into_iter().enumerate();
            for (showing, chance) in chances.filter(|(_, chance)| *chance > 0.0) {
                let now_placed = placed + showing;
                let added = score
                    * now_placed
                        .min(kept.end)
                        .saturating_sub(placed.max(kept.start));
                let row = if now_placed >= kept.end {
                    &mut finished
                } else {
                    next.entry((state + showing as u128 * units[kind], now_placed))
                        .or_default()
                };
                if let Some(growth) = (added + totals.len()).checked_sub(row.len()) {
                    held += growth + A_STATE;
                    budget.require_room(held)?;
                    budget.spend(growth * 16)?;
                    row.resize(added + totals.len(), 0.0);
                }
                let chance = chance.max(FLOOR);
                for (sum, so_far) in row[added..].iter_mut().zip(&totals) {
                    *sum += chance * so_far;
                }
            }
        }
        for chance in next.values_mut().flatten().filter(|chance| **chance > 0.0) {
            *chance = chance.max(FLOOR);
        }
        states = next;
    }
    Ok(Distribution::from_row(least, finished))
}

fn sum_of_all(
    kinds: &[&Alike],
    selection: &Selection,
    budget: &mut Budget,
) -> Result<Distribution, Refusal> {
    let mut sum: Option<Distribution> = None;
    for alike in kinds {
        let scores = alike.values.map(|value| selection.score(value));
        let all = scores.times(alike.count, budget)?;
        sum = Some(match sum {
            Some(sum) => sum.combine(Operator::Add, &all, budget)?,
            None => all,
        });
    }
    Ok(sum.unwrap_or(Distribution::certain(0)))
}

/// Every value of every kind, in the order that they are gone through.
fn steps(kinds: &[&Alike], starts_high: bool, budget: &mut Budget) -> Result<Vec<Step>, Refusal> {
    let mut steps = Vec::new();
    for (kind, alike) in kinds.iter().enumerate() {
        budget.require_room(steps.len() + alike.values.0.len())?;
        budget.spend(alike.values.0.len() * A_MOVE)?;
        let values = alike.values.0.iter();
        steps.extend(values.map(|&(value, share)| Step { value, kind, share }));
    }
    steps.sort_by_key(|step| step.value);
    if starts_high {
        steps.reverse();
    }
    let mut from_there_on = vec![0.0; kinds.len()];
    for step in steps.iter_mut().rev() {
        from_there_on[step.kind] += step.share;
        step.share /= from_there_on[step.kind];
    }
    Ok(steps)
}
