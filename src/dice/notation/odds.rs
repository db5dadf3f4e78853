//! The exact distribution of an expression, from the same modifiers and operators that roll it.

use super::distribution::{Budget, Distribution};
use super::keep::{binomial, kept_total};
use super::{Expression, Operator, Pool};
use crate::refusal::Refusal;

/// Explosions are followed until less than this chance is left.
const TAIL: f64 = 1e-12;
/// What it costs to weigh one face.
const A_FACE: usize = 100;

/// The odds of an expression.
#[derive(Debug)]
pub struct Forecast {
    /// The chance of each total.
    pub totals: Distribution,
    /// How many explosions deep the longest chain was followed, where dice can explode without end.
    pub cut_off: Option<usize>,
}

impl Expression {
    /// Works out the odds, or refuses if that would take too long.
    pub fn forecast(&self) -> Result<Forecast, Refusal> {
        let mut work = Work {
            budget: Budget::new(),
            cut_off: None,
        };
        Ok(Forecast {
            totals: work.expression(self)?,
            cut_off: work.cut_off,
        })
    }
}

struct Work {
    budget: Budget,
    cut_off: Option<usize>,
}

impl Work {
    fn expression(&mut self, expression: &Expression) -> Result<Distribution, Refusal> {
        let (left, operator, right) = match expression {
            Expression::Number(number) => return Ok(Distribution::certain(*number)),
            Expression::Dice(pool) => return self.pool(pool),
            Expression::Bracketed(inner) => return self.expression(inner),
            Expression::Negated(inner) => (Distribution::certain(0), Operator::Subtract, inner),
            Expression::Binary(left, operator, right) => (self.expression(left)?, *operator, right),
        };
        self.budget.held += left.0.len();
        let right = self.expression(right)?;
        self.budget.held -= left.0.len();
        left.combine(operator, &right, &mut self.budget)
    }

    fn pool(&mut self, pool: &Pool) -> Result<Distribution, Refusal> {
        let triggers: usize = pool
            .reroll
            .iter()
            .chain(&pool.explode)
            .map(|trigger| trigger.faces.len())
            .sum();
        let sides = pool.faces().count();
        self.budget.require_room(sides)?;
        self.budget.spend(sides * (A_FACE + 10 * triggers))?;
        let faces = settled_faces(pool);
        if pool.cuts.is_empty() {
            return self
                .chain(pool, &faces)?
                .times(pool.count, &mut self.budget);
        }
        let mut totals = Vec::new();
        for (dice, weight) in self.mixes(pool, &faces)? {
            let kept = kept_total(pool, &faces, dice, &mut self.budget)?;
            totals.extend(
                kept.0
                    .iter()
                    .map(|&(total, chance)| (total, chance * weight)),
            );
            if self.budget.require_room(totals.len()).is_err() {
                totals = Distribution::gather(totals).0;
                self.budget.require_room(totals.len())?;
            }
        }
        Ok(Distribution::gather(totals))
    }

    /// The score of one die with all that explode from it.
    fn chain(&mut self, pool: &Pool, faces: &[(i64, f64)]) -> Result<Distribution, Refusal> {
        let scores = |wanted: &dyn Fn(i64) -> bool| {
            Distribution::gather(
                faces
                    .iter()
                    .filter(|(face, _)| wanted(*face))
                    .map(|&(face, chance)| (pool.score(face), chance)),
            )
        };
        let ending = scores(&|face| !pool.explodes(face));
        let exploding = scores(&|face| pool.explodes(face));
        let again = exploding.at_least(i64::MIN).0;
        if again == 0.0 {
            return Ok(ending);
        }
        let mut chain = scores(&|_| true);
        let mut left = 1.0;
        let mut depth = 0;
        while depth == 0 || !pool.explodes_once() && left > TAIL {
            let longer = exploding.combine(Operator::Add, &chain, &mut self.budget)?;
            self.budget.spend(longer.0.len() * A_FACE)?;
            chain = Distribution::gather([&ending.0[..], &longer.0].concat());
            left *= again;
            depth += 1;
        }
        self.cut_off = self.cut_off.max((!pool.explodes_once()).then_some(depth));
        Ok(chain)
    }

    /// The chance of ending with each number of dice that show [plain, exploding] faces.
    fn mixes(
        &mut self,
        pool: &Pool,
        faces: &[(i64, f64)],
    ) -> Result<Vec<([usize; 2], f64)>, Refusal> {
        let again = faces
            .iter()
            .filter(|(face, _)| pool.explodes(*face))
            .fold(0.0, |sum, (_, chance)| sum + chance);
        let count = pool.count;
        let mut mixes = Vec::new();
        if pool.explodes_once() {
            self.budget.spend(count * count * A_FACE)?;
            for (first, chance) in binomial(count, again).into_iter().enumerate() {
                let added = binomial(first, again).into_iter().enumerate();
                mixes.extend(
                    added.map(|(second, then)| ([count - second, first + second], chance * then)),
                );
            }
            return Ok(mixes
                .into_iter()
                .filter(|(_, chance)| *chance > 0.0)
                .collect());
        }
        // Every chain ends in one plain die, so the explosions follow the negative binomial.
        let mut log_chance = count as f64 * (1.0 - again).ln();
        let mut left = 1.0;
        while left > TAIL {
            self.budget.spend(1000 * A_FACE)?;
            let explosions = mixes.len();
            mixes.push(([count, explosions], log_chance.exp()));
            left -= log_chance.exp();
            log_chance += (again * (count + explosions) as f64 / (explosions + 1) as f64).ln();
        }
        self.cut_off = self.cut_off.max((again > 0.0).then_some(mixes.len() - 1));
        Ok(mixes)
    }
}

/// The chance that one die shows each face once its rerolls are over.
fn settled_faces(pool: &Pool) -> Vec<(i64, f64)> {
    let each = 1.0 / pool.faces().count() as f64;
    let rerolled = pool.faces().filter(|&face| pool.rerolls(face)).count() as f64 * each;
    let chance = |face| {
        let stands = if pool.rerolls(face) { 0.0 } else { each };
        if pool.rerolls_once() {
            stands + rerolled * each
        } else {
            stands / (1.0 - rerolled)
        }
    };
    pool.faces()
        .map(|face| (face, chance(face)))
        .filter(|(_, chance)| *chance > 0.0)
        .collect()
}
