//! The tree of a roll, and its reading.

use std::fmt;

use itertools::Itertools;

use super::arithmetic::Fraction;
use super::selection::Selection;
use super::{Function, Operator, Pool};
use crate::text::fold;

/// Dice and numbers, with arithmetic on them.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    /// A whole number.
    Number(i64),
    /// A number with a point, as its digits and how many of them follow the point. Only a function
    /// can hold one.
    Decimal(i64, u32),
    /// Some dice.
    Dice(Box<Pool>),
    /// Dice whose number is rolled first, as in `(1d4)d6`.
    RolledCount(Box<Self>, Box<Pool>),
    /// Something in braces.
    Group(Group),
    /// A function, and what it is of.
    Call(Function, Vec<Self>),
    /// A term, and the bare text in square brackets after it.
    Labelled(Box<Self>, String),
    /// Something after a minus sign.
    Negated(Box<Self>),
    /// Something in brackets, which the reading keeps.
    Bracketed(Box<Self>),
    /// Two expressions, and the sign between them.
    Binary(Box<Self>, Operator, Box<Self>),
}

/// Expressions that are kept, dropped or counted as dice are. With only one member, a keep or a
/// drop is among all of its dice, and a count tests its total.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub(super) members: Vec<Expression>,
    pub(super) selection: Selection,
}

pub(super) fn decimal(digits: i64, places: u32) -> Fraction {
    Fraction::new(digits, 10_i64.pow(places))
}

impl Expression {
    /// The expressions that it is made of.
    pub(super) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Decimal(..) | Self::Dice(_) => Vec::new(),
            Self::Group(Group { members, .. }) | Self::Call(_, members) => members.iter().collect(),
            Self::RolledCount(inner, _)
            | Self::Labelled(inner, _)
            | Self::Negated(inner)
            | Self::Bracketed(inner) => vec![inner],
            Self::Binary(left, _, right) => vec![left, right],
        }
    }

    /// Whether it, or anything inside it, is one that `wanted` picks out.
    pub(super) fn has(&self, wanted: &impl Fn(&Self) -> bool) -> bool {
        wanted(self) || self.parts().iter().any(|part| part.has(wanted))
    }

    /// All of its dice, from left to right.
    pub fn pools(&self) -> Vec<&Pool> {
        let mut pools = self.parts().into_iter().flat_map(Self::pools).collect_vec();
        if let Self::Dice(pool) | Self::RolledCount(_, pool) = self {
            pools.push(pool);
        }
        pools
    }

    /// Its first d20, to change.
    pub(super) fn first_d20(&mut self) -> Option<&mut Pool> {
        match self {
            Self::Dice(pool) if pool.sides == Some(20) => Some(pool),
            Self::Number(_) | Self::Decimal(..) | Self::Dice(_) | Self::RolledCount(..) => None,
            Self::Group(Group { members, .. }) | Self::Call(_, members) => {
                members.iter_mut().find_map(Self::first_d20)
            }
            Self::Labelled(inner, _) | Self::Negated(inner) | Self::Bracketed(inner) => {
                inner.first_d20()
            }
            Self::Binary(left, _, right) => left.first_d20().or_else(|| right.first_d20()),
        }
    }

    /// Whether, inside a function, it can be a fraction.
    pub(super) fn can_be_a_fraction(&self) -> bool {
        match self {
            Self::Decimal(..) | Self::Binary(_, Operator::Divide, _) => true,
            Self::Group(_) | Self::RolledCount(..) => false,
            Self::Call(function, _) if function.rounds() => false,
            _ => self.parts().into_iter().any(Self::can_be_a_fraction),
        }
    }

    fn counts(&self) -> bool {
        match self {
            Self::Dice(pool) | Self::RolledCount(_, pool) => pool.counts(),
            Self::Group(group) => group.selection.counts(),
            _ => false,
        }
    }

    /// Whether, with `next` added, this would look like a sum being compared, as `1d20 + 1d4>=3`
    /// does.
    pub(super) fn could_be_compared_by(&self, next: &Self) -> bool {
        match next {
            Self::Labelled(inner, _) => self.could_be_compared_by(inner),
            Self::Group(_) => false,
            _ => next.counts() && !self.has(&Self::counts),
        }
    }

    /// Whether its total belongs on the Fate ladder.
    pub fn is_fate(&self) -> bool {
        let pools = self.pools();
        !pools.is_empty() && pools.iter().all(|pool| pool.is_fate()) && !self.has(&Self::counts)
    }
}

/// The alternate form marks a count of successes with `t`.
impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Decimal(digits, places) => {
                let (unit, width) = (10_i64.pow(*places), *places as usize);
                write!(f, "{}.{:0width$}", digits / unit, digits % unit)
            }
            Self::Dice(pool) => pool.fmt(f),
            Self::RolledCount(count, pool) => {
                write!(f, "{count}")?;
                pool.write_kind(f)
            }
            Self::Group(Group { members, selection }) => {
                write!(f, "{{{}}}{selection}", members.iter().join(", "))
            }
            Self::Call(function, arguments) => {
                write!(f, "{function}({})", arguments.iter().join(", "))
            }
            Self::Labelled(inner, label) => {
                inner.fmt(f)?;
                write!(f, "[{label}]")
            }
            Self::Negated(inner) => write!(f, "-{inner}"),
            Self::Bracketed(inner) => write!(f, "({inner})"),
            Self::Binary(left, operator, right) if left.could_be_compared_by(right) => {
                write!(f, "{left}{operator}{right:#}")
            }
            Self::Binary(left, operator, right) => write!(f, "{left}{operator}{right}"),
        }
    }
}

impl Expression {
    /// What each label adds to the total, given the value of each outermost labelled term.
    pub(super) fn subtotals(&self, values: &[i64]) -> Vec<(&str, i64)> {
        let mut weights = Vec::new();
        if values.is_empty() || self.weigh_labels(1, &mut weights).is_none() {
            return Vec::new();
        }
        let mut subtotals: Vec<(&str, i64)> = Vec::new();
        for ((label, weight), value) in weights.into_iter().zip(values) {
            let share = value.saturating_mul(weight);
            match subtotals
                .iter_mut()
                .find(|(known, _)| fold(known) == fold(label))
            {
                Some((_, sum)) => *sum = sum.saturating_add(share),
                None => subtotals.push((label, share)),
            }
        }
        subtotals
    }

    /// Lists how many times each labelled term counts, unless one has no fixed share of the total.
    fn weigh_labels<'a>(&'a self, weight: i64, weights: &mut Vec<(&'a str, i64)>) -> Option<()> {
        match self {
            Self::Labelled(_, label) => weights.push((label, weight)),
            Self::Bracketed(inner) => inner.weigh_labels(weight, weights)?,
            Self::Negated(inner) => inner.weigh_labels(weight.checked_neg()?, weights)?,
            Self::Binary(left, sign @ (Operator::Add | Operator::Subtract), right) => {
                left.weigh_labels(weight, weights)?;
                right.weigh_labels(sign.apply(0, weight).ok()?, weights)?;
            }
            _ if !self.has(&|part| matches!(part, Self::Labelled(..))) => {}
            Self::Binary(left, Operator::Multiply, right) => match (&**left, &**right) {
                (Self::Number(times), term) | (term, Self::Number(times)) => {
                    term.weigh_labels(weight.checked_mul(*times)?, weights)?
                }
                _ => return None,
            },
            _ => return None,
        }
        Some(())
    }

    /// Whether some of its dice have a label, and it has other terms besides.
    pub fn has_labelled_dice(&self) -> bool {
        let is_it =
            |part: &Self| matches!(part, Self::Labelled(inner, _) if !inner.pools().is_empty());
        !matches!(self, Self::Labelled(..)) && self.has(&is_it)
    }
}
