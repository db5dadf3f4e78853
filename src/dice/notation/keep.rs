//! The distribution of the dice that a keep or a drop leaves.
//!
//! It goes down the faces from the highest, deciding how many of the dice still unplaced show each
//! one. That fills the places in order, so the only state is the dice left and the total so far.

use std::collections::BTreeMap;

use super::Pool;
use super::distribution::{Budget, Distribution, FLOOR};
use crate::refusal::Refusal;

/// What one move between states costs, besides its row of totals.
const A_MOVE: usize = 200;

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

/// `dice` is how many show a plain face, and how many an exploding one.
pub(super) fn kept_total(
    pool: &Pool,
    faces: &[(i64, f64)],
    dice: [usize; 2],
    budget: &mut Budget,
) -> Result<Distribution, Refusal> {
    let count = dice[0] + dice[1];
    let kept = pool.kept(count);
    let scores = || faces.iter().map(|(face, _)| pool.score(*face));
    // Scores are counted from the lowest, so that a total is an index.
    let lowest = scores().min().unwrap_or(0);
    let width = (scores().max().unwrap_or(0) - lowest) as usize * kept.len() + 1;
    budget.require_room(width)?;
    budget.spend(width * 16 + faces.len() * A_MOVE)?;

    // For each face, its share of the chance that its group has from there down.
    let mut below = [0.0; 2];
    let mut weigh = |&(face, chance): &(i64, f64)| {
        let group = usize::from(pool.explodes(face));
        below[group] += chance;
        (
            group,
            chance / below[group],
            (pool.score(face) - lowest) as usize,
        )
    };
    let weighed: Vec<_> = faces.iter().map(&mut weigh).collect();

    let mut finished = vec![0.0; width];
    let mut states = BTreeMap::from([(dice, vec![1.0])]);
    for &(group, share, score) in weighed.iter().rev() {
        let mut next: BTreeMap<[usize; 2], Vec<f64>> = BTreeMap::new();
        let mut held = 0;
        for (left, totals) in states {
            budget.spend((left[group] + 1) * (A_MOVE + 2 * totals.len()))?;
            let placed = count - left[0] - left[1];
            for (showing, chance) in binomial(left[group], share)
                .into_iter()
                .enumerate()
                .filter(|(_, chance)| *chance > 0.0)
            {
                let added = score
                    * (placed + showing)
                        .min(kept.end)
                        .saturating_sub(placed.max(kept.start));
                let mut after = left;
                after[group] -= showing;
                let row = if placed + showing >= kept.end {
                    &mut finished
                } else {
                    next.entry(after).or_default()
                };
                if let Some(growth) = (added + totals.len()).checked_sub(row.len()) {
                    held += growth;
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
    Ok(Distribution::from_row(lowest * kept.len() as i64, finished))
}
