//! The signs and functions of a roll, on whole numbers and on fractions.

use num_rational::Rational64;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Signed, Zero};

use crate::refusal::Refusal;
use crate::refuse;

/// A value inside a function, where division is exact.
pub(super) type Fraction = Rational64;

/// Fractions stay within this, so that rounding or comparing them cannot overflow.
const LARGEST_PART: u64 = 1 << 61;

/// A sign between two expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Operator {
    /// `+`
    #[strum(to_string = " + ")]
    Add,
    /// `-`
    #[strum(to_string = " - ")]
    Subtract,
    /// `*`
    #[strum(to_string = " × ")]
    Multiply,
    /// `/`
    #[strum(to_string = " ÷ ")]
    Divide,
    /// `%`, which is what dividing and rounding down leaves over.
    #[strum(to_string = " % ")]
    Remainder,
}

fn too_large() -> Refusal {
    Refusal("That total is too large to count.".into())
}

/// A whole number as a fraction.
pub(super) fn fraction(whole: i64) -> Result<Fraction, Refusal> {
    bounded(Some(whole.into()))
}

fn bounded(value: Option<Fraction>) -> Result<Fraction, Refusal> {
    let fits = |part: &i64| part.unsigned_abs() < LARGEST_PART;
    let value = value.filter(|value| fits(value.numer()) && fits(value.denom()));
    value.ok_or_else(too_large)
}

impl Operator {
    /// Division rounds down, below zero too.
    pub(super) fn apply(self, left: i64, right: i64) -> Result<i64, Refusal> {
        let is_rounded_down = || left % right != 0 && (left < 0) != (right < 0);
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide | Self::Remainder if right == 0 => refuse!("That divides by zero."),
            Self::Divide => left
                .checked_div(right)
                .map(|it| it - i64::from(is_rounded_down())),
            Self::Remainder => left
                .checked_rem(right)
                .map(|it| it + right * i64::from(is_rounded_down())),
        };
        result.ok_or_else(too_large)
    }

    pub(super) fn apply_exactly(
        self,
        left: Fraction,
        right: Fraction,
    ) -> Result<Fraction, Refusal> {
        bounded(match self {
            Self::Add => left.checked_add(&right),
            Self::Subtract => left.checked_sub(&right),
            Self::Multiply => left.checked_mul(&right),
            Self::Divide | Self::Remainder if right.is_zero() => refuse!("That divides by zero."),
            Self::Divide => left.checked_div(&right),
            Self::Remainder => {
                let times = Self::Divide.apply_exactly(left, right)?.floor();
                left.checked_sub(&Self::Multiply.apply_exactly(times, right)?)
            }
        })
    }
}

/// A function, inside which division is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Function {
    /// Rounds down.
    Floor,
    /// Rounds up.
    Ceil,
    /// Rounds to the nearest, and a half away from zero.
    Round,
    /// Drops the sign.
    Abs,
    /// The least of several.
    Min,
    /// The greatest of several.
    Max,
}

impl Function {
    pub(super) fn takes_several(self) -> bool {
        matches!(self, Self::Min | Self::Max)
    }

    /// Whether its result is a whole number, whatever goes in.
    pub(super) fn rounds(self) -> bool {
        matches!(self, Self::Floor | Self::Ceil | Self::Round)
    }

    /// Its result for one value.
    pub(super) fn of(self, value: Fraction) -> Fraction {
        match self {
            Self::Floor => value.floor(),
            Self::Ceil => value.ceil(),
            Self::Round => value.round(),
            Self::Abs => value.abs(),
            Self::Min | Self::Max => value,
        }
    }

    /// Which of two values it picks.
    pub(super) fn pick(self, one: Fraction, other: Fraction) -> Fraction {
        match self {
            Self::Min => one.min(other),
            _ => one.max(other),
        }
    }
}
