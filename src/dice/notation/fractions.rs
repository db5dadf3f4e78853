//! The exact distribution of what is inside a function, where values can be fractions.

use itertools::Itertools;

use super::arithmetic::{Fraction, fraction};
use super::distribution::{Distribution, both};
use super::expression::decimal;
use super::odds::Work;
use super::{Expression, Function, Operator};
use crate::refusal::Refusal;

/// What it costs to work out one fraction and sort it among the rest.
const A_FRACTION: usize = 1500;

/// Each possible value with its probability, lowest first.
struct Fractions(Vec<(Fraction, f64)>);

impl Fractions {
    fn gather(mut values: Vec<(Fraction, f64)>) -> Self {
        values.sort_by_key(|(value, _)| *value);
        let merge = |one: (Fraction, f64), next: (Fraction, f64)| match one.0 == next.0 {
            true => Ok((one.0, one.1 + next.1)),
            false => Err((one, next)),
        };
        Self(values.into_iter().coalesce(merge).collect())
    }

    /// The greater of two, or for `min` the lesser. Going from the other end, a value is the result
    /// if the other side has already come up.
    fn extreme(self, other: Self, function: Function) -> Self {
        let sided = |side, values: Self| {
            values
                .0
                .into_iter()
                .map(move |(value, chance)| (value, side, chance))
        };
        let mut all = sided(0, self)
            .merge_by(sided(1, other), |one, next| one.0 <= next.0)
            .collect_vec();
        if function == Function::Min {
            all.reverse();
        }
        let mut passed = [0.0; 2];
        let mut results = Vec::new();
        for (value, side, chance) in all {
            passed[side] += chance;
            if passed[1 - side] > 0.0 {
                results.push((value, both(chance, passed[1 - side])));
            }
        }
        Self::gather(results)
    }
}

impl Work {
    /// A function's result, as the rest of the roll sees it.
    pub(super) fn rounded_down(&mut self, call: &Expression) -> Result<Distribution, Refusal> {
        let values = self.fractions(call)?.0.into_iter();
        Ok(Distribution::gather(values.map(|(value, chance)| {
            (value.floor().to_integer(), chance)
        })))
    }

    fn fractions(&mut self, expression: &Expression) -> Result<Fractions, Refusal> {
        let (left, operator, right) = match expression {
            Expression::Call(function, arguments) => return self.call(*function, arguments),
            Expression::Decimal(digits, places) => {
                return Ok(Fractions(vec![(decimal(*digits, *places), 1.0)]));
            }
            _ if !expression.can_be_a_fraction() => return self.as_fractions(expression),
            Expression::Bracketed(inner) | Expression::Labelled(inner, _) => {
                return self.fractions(inner);
            }
            Expression::Negated(inner) => {
                (Fractions(vec![(0.into(), 1.0)]), Operator::Subtract, inner)
            }
            Expression::Binary(left, operator, right) => (self.fractions(left)?, *operator, right),
            _ => return self.as_fractions(expression),
        };
        let right = self.holding(left.0.len(), |work| work.fractions(right))?;
        let pairs = left.0.len().saturating_mul(right.0.len());
        self.budget.require_room(pairs)?;
        self.budget.spend(pairs * A_FRACTION)?;
        let mut values = Vec::with_capacity(pairs);
        for (&(left, one), &(right, other)) in itertools::iproduct!(&left.0, &right.0) {
            values.push((operator.apply_exactly(left, right)?, both(one, other)));
        }
        Ok(Fractions::gather(values))
    }

    fn as_fractions(&mut self, whole: &Expression) -> Result<Fractions, Refusal> {
        let totals = self.expression(whole)?.0;
        self.budget.spend(totals.len() * A_FRACTION)?;
        let values = totals
            .into_iter()
            .map(|(total, chance)| Ok((fraction(total)?, chance)));
        Ok(Fractions(values.collect::<Result<_, Refusal>>()?))
    }

    fn call(&mut self, function: Function, arguments: &[Expression]) -> Result<Fractions, Refusal> {
        let first = self.fractions(&arguments[0])?.0;
        self.budget.spend(first.len() * A_FRACTION)?;
        let results = first
            .into_iter()
            .map(|(value, chance)| (function.of(value), chance));
        let mut so_far = Fractions::gather(results.collect());
        for argument in &arguments[1..] {
            let next = self.holding(so_far.0.len(), |work| work.fractions(argument))?;
            self.budget
                .spend((so_far.0.len() + next.0.len()) * A_FRACTION)?;
            so_far = so_far.extreme(next, function);
        }
        Ok(so_far)
    }
}
