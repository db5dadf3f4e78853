//! The exact distribution of an expression, from the same modifiers and operators that roll it.

use itertools::Itertools;

use super::distribution::{Budget, Distribution};
use super::keep::{Alike, kept_total};
use super::selection::Selection;
use super::{Expression, Group, MOST_DICE, Operator, Pool};
use crate::refusal::Refusal;
use crate::refuse;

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

pub(super) struct Work {
    pub budget: Budget,
    pub cut_off: Option<usize>,
}

impl Work {
    /// Does some more work while `totals` results wait in memory.
    pub(super) fn holding<T>(
        &mut self,
        totals: usize,
        work: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.budget.held += totals;
        let result = work(self)?;
        self.budget.held -= totals;
        Ok(result)
    }

    pub(super) fn expression(&mut self, expression: &Expression) -> Result<Distribution, Refusal> {
        let (left, operator, right) = match expression {
            Expression::Number(number) => return Ok(Distribution::certain(*number)),
            Expression::Decimal(..) | Expression::Call(..) => return self.rounded_down(expression),
            Expression::Dice(pool) => return self.pool(pool),
            Expression::RolledCount(count, pool) => return self.rolled_count(count, pool),
            Expression::Group(group) => return self.group(group),
            Expression::Bracketed(inner) | Expression::Labelled(inner, _) => {
                return self.expression(inner);
            }
            Expression::Negated(inner) => (Distribution::certain(0), Operator::Subtract, inner),
            Expression::Binary(left, operator, right) => (self.expression(left)?, *operator, right),
        };
        let right = self.holding(left.0.len(), |work| work.expression(right))?;
        left.combine(operator, &right, &mut self.budget)
    }

    /// The distribution of something that is one of several cases, each with its chance.
    pub(super) fn mixture<C>(
        &mut self,
        cases: impl IntoIterator<Item = (C, f64)>,
        mut totals_in: impl FnMut(&mut Self, C) -> Result<Distribution, Refusal>,
    ) -> Result<Distribution, Refusal> {
        let mut mixed = Distribution::default();
        for (case, weight) in cases {
            let totals = self.holding(mixed.0.len(), |work| totals_in(work, case))?;
            mixed = mixed.with(&totals, weight, &mut self.budget)?;
        }
        Ok(mixed)
    }

    fn rolled_count(&mut self, count: &Expression, pool: &Pool) -> Result<Distribution, Refusal> {
        let counts = self.expression(count)?;
        if counts.most() > MOST_DICE as i64 {
            refuse!("That can come to more than {MOST_DICE} dice, which is past the limit.");
        }
        self.mixture(counts.0, |work, count| match count {
            ..1 => Ok(Distribution::certain(0)),
            _ => work.pool(&Pool {
                count: count as usize,
                ..pool.clone()
            }),
        })
    }

    fn group(&mut self, Group { members, selection }: &Group) -> Result<Distribution, Refusal> {
        if let [only] = &members[..]
            && !selection.cuts.is_empty()
        {
            let totals = self.kept_across(only, selection)?;
            return Ok(totals.map(|total| selection.score(total)));
        }
        let mut kinds: Vec<(&Expression, Alike)> = Vec::new();
        for member in members {
            if let Some((_, alike)) = kinds.iter_mut().find(|(known, _)| *known == member) {
                alike.count += 1;
                continue;
            }
            let held = kinds.iter().map(|(_, alike)| alike.values.0.len()).sum();
            let values = self.holding(held, |work| work.expression(member))?;
            kinds.push((member, Alike { count: 1, values }));
        }
        let kinds = kinds.into_iter().map(|(_, alike)| alike).collect_vec();
        kept_total(&kinds, selection, &mut self.budget)
    }

    /// `{4d6 + 2d8 + 1}kh3`, which keeps among all of the dice.
    fn kept_across(
        &mut self,
        sum: &Expression,
        selection: &Selection,
    ) -> Result<Distribution, Refusal> {
        let mut pools = Vec::new();
        let Some(added) = plain_sum(sum, &mut pools)? else {
            refuse!(
                "Thrum can work out the odds of a keep across dice only if they are simply added, \
                 with no keep of their own and no `!` but `!!`."
            );
        };
        let mut kinds: Vec<Alike> = Vec::new();
        for pool in pools {
            let held = kinds.iter().map(|alike| alike.values.0.len()).sum();
            let values = self.holding(held, |work| work.one_die(pool))?;
            kinds.push(Alike {
                count: pool.count,
                values,
            });
        }
        let cuts = Selection {
            cuts: selection.cuts.clone(),
            ..Selection::default()
        };
        let kept = kept_total(&kinds, &cuts, &mut self.budget)?;
        kept.combine(
            Operator::Add,
            &Distribution::certain(added),
            &mut self.budget,
        )
    }
}

/// Lists the dice of a sum whose number is fixed, and gives what else it adds.
fn plain_sum<'a>(sum: &'a Expression, pools: &mut Vec<&'a Pool>) -> Result<Option<i64>, Refusal> {
    match sum {
        Expression::Dice(pool) if pool.selection.cuts.is_empty() && pool.has_a_fixed_count() => {
            pools.push(pool);
            Ok(Some(0))
        }
        Expression::Bracketed(inner) | Expression::Labelled(inner, _) => plain_sum(inner, pools),
        Expression::Binary(left, sign @ (Operator::Add | Operator::Subtract), right) => {
            let left = plain_sum(left, pools)?;
            let right = match sign {
                Operator::Add => plain_sum(right, pools)?,
                _ => right.constant()?,
            };
            left.zip(right)
                .map(|(left, right)| sign.apply(left, right))
                .transpose()
        }
        _ => sum.constant(),
    }
}
