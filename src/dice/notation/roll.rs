//! Rolling a request. Each die remembers what became of it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use itertools::Itertools;

use super::arithmetic::{Fraction, fraction};
use super::expression::decimal;
use super::selection::Selection;
use super::{Expression, Group, MOST_DICE, Operator, Pool, Request, Rolls};
use crate::dice::{Dice, Source};
use crate::refusal::Refusal;
use crate::refuse;

/// What became of a die, or of a member of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DieOutcome {
    /// With what it adds to the total.
    Kept(i64),
    /// A keep or a drop left it out.
    Dropped,
    /// Another die took its place.
    Rerolled,
}

impl DieOutcome {
    fn score(self) -> i64 {
        match self {
            Self::Kept(score) => score,
            Self::Dropped | Self::Rerolled => 0,
        }
    }
}

/// One die that was rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Die {
    /// What it shows.
    pub face: i64,
    /// The faces of the dice that compounded into it.
    pub compounded: Vec<i64>,
    /// What it is worth, after compounding, penetrating and any limits.
    pub value: i64,
    /// Whether it counts.
    pub outcome: DieOutcome,
    /// Whether it added another die.
    pub exploded: bool,
}

/// The expression from left to right, with its dice rolled.
#[derive(Debug)]
pub enum Piece<'a> {
    /// A number, a sign or a bracket.
    Text(String),
    /// Some dice, and how they fell.
    Dice(&'a Pool, Vec<Die>),
    /// The bare text that labels the term before it.
    Label(&'a str),
    /// One member of a group.
    Member {
        /// Its working.
        pieces: Vec<Self>,
        /// What it came to.
        total: i64,
        /// Whether it counts.
        outcome: DieOutcome,
        /// Whether its group counts successes.
        is_counted: bool,
    },
}

/// One roll of an expression.
#[derive(Debug)]
pub struct Rolled<'a> {
    /// The result.
    pub total: i64,
    /// The working.
    pub pieces: Vec<Piece<'a>>,
    /// What the terms with each label add to the result. It is empty where that cannot be said, as
    /// when one of them is divided.
    pub subtotals: Vec<(&'a str, i64)>,
}

impl Rolls {
    /// For each request, one result for each of its repeats.
    pub fn roll(&self, dice: &mut dyn Dice) -> Result<Vec<Vec<Rolled<'_>>>, Refusal> {
        let mut hand = Hand::new(dice);
        self.0.iter().map(|request| hand.request(request)).collect()
    }
}

impl Expression {
    /// Its value, if it has no dice.
    pub(super) fn constant(&self) -> Result<Option<i64>, Refusal> {
        if !self.pools().is_empty() {
            return Ok(None);
        }
        Hand::new(&mut Source::default()).whole(self).map(Some)
    }
}

struct Hand<'a, 'd> {
    dice: &'d mut dyn Dice,
    left: usize,
    pieces: Vec<Piece<'a>>,
    /// Dice that a group has rolled ahead, to choose among them.
    rolled_ahead: VecDeque<Vec<Die>>,
    /// The value of each labelled term, from left to right.
    labelled: Vec<i64>,
}

impl<'a, 'd> Hand<'a, 'd> {
    fn new(dice: &'d mut dyn Dice) -> Self {
        Self {
            dice,
            left: MOST_DICE,
            pieces: Vec::new(),
            rolled_ahead: VecDeque::new(),
            labelled: Vec::new(),
        }
    }

    fn request(&mut self, request: &'a Request) -> Result<Vec<Rolled<'a>>, Refusal> {
        let once = |_| {
            let total = self.whole(&request.expression)?;
            let values = std::mem::take(&mut self.labelled);
            Ok(Rolled {
                total,
                pieces: std::mem::take(&mut self.pieces),
                subtotals: request.expression.subtotals(&values),
            })
        };
        (0..request.repeats).map(once).collect()
    }

    fn write(&mut self, text: impl ToString) {
        self.pieces.push(Piece::Text(text.to_string()));
    }

    /// Outside a function every value is whole, and each division rounds down.
    fn whole(&mut self, expression: &'a Expression) -> Result<i64, Refusal> {
        match expression {
            Expression::Number(number) => {
                self.write(number);
                Ok(*number)
            }
            Expression::Decimal(..) | Expression::Call(..) => {
                Ok(self.exact(expression)?.floor().to_integer())
            }
            Expression::Dice(pool) => self.dice(pool, pool.count),
            Expression::RolledCount(count, pool) => {
                let count = self.whole(count)?.clamp(0, MOST_DICE as i64 + 1);
                self.write(" → ");
                self.dice(pool, count as usize)
            }
            Expression::Group(group) => self.group(group),
            Expression::Labelled(inner, label) => {
                let earlier = self.labelled.len();
                let value = self.whole(inner)?;
                self.labelled.truncate(earlier);
                self.labelled.push(value);
                self.pieces.push(Piece::Label(label));
                Ok(value)
            }
            Expression::Negated(inner) => {
                self.write("-");
                Operator::Subtract.apply(0, self.whole(inner)?)
            }
            Expression::Bracketed(inner) => self.in_brackets(|hand| hand.whole(inner)),
            Expression::Binary(left, operator, right) => {
                let left = self.whole(left)?;
                self.write(operator);
                operator.apply(left, self.whole(right)?)
            }
        }
    }

    /// Inside a function, division is exact.
    fn exact(&mut self, expression: &'a Expression) -> Result<Fraction, Refusal> {
        match expression {
            Expression::Call(function, arguments) => {
                self.write(function);
                self.in_brackets(|hand| {
                    let mut result = function.of(hand.exact(&arguments[0])?);
                    for argument in &arguments[1..] {
                        hand.write(", ");
                        result = function.pick(result, hand.exact(argument)?);
                    }
                    Ok(result)
                })
            }
            Expression::Decimal(digits, places) => {
                self.write(expression);
                Ok(decimal(*digits, *places))
            }
            Expression::Labelled(inner, label) => {
                let value = self.exact(inner)?;
                self.pieces.push(Piece::Label(label));
                Ok(value)
            }
            Expression::Negated(inner) => {
                self.write("-");
                Ok(-self.exact(inner)?)
            }
            Expression::Bracketed(inner) => self.in_brackets(|hand| hand.exact(inner)),
            Expression::Binary(left, operator, right) => {
                let left = self.exact(left)?;
                self.write(operator);
                operator.apply_exactly(left, self.exact(right)?)
            }
            _ => fraction(self.whole(expression)?),
        }
    }

    fn in_brackets<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.write("(");
        let value = work(self)?;
        self.write(")");
        Ok(value)
    }

    fn group(&mut self, group: &'a Group) -> Result<i64, Refusal> {
        let Group { members, selection } = group;
        if let [only] = &members[..]
            && !selection.cuts.is_empty()
        {
            let pools = only.pools().into_iter();
            self.rolled_ahead = pools
                .map(|pool| self.pool(pool, pool.count))
                .try_collect()?;
            // Of equal dice the later counts as the higher, as it does in rpg-dice-roller.
            let dice = self.rolled_ahead.iter_mut().flatten().rev();
            cut(selection, dice.map(|die| (die.value, &mut die.outcome)));
        }

        let before = std::mem::take(&mut self.pieces);
        let mut rolled = Vec::new();
        for member in members {
            let total = self.whole(member)?;
            let outcome = DieOutcome::Kept(selection.score(total));
            rolled.push((std::mem::take(&mut self.pieces), total, outcome));
        }
        if let [(pieces, ..)] = &mut rolled[..] {
            for piece in pieces {
                if let Piece::Dice(_, dice) = piece {
                    selection.sort(dice, |die| die.value);
                }
            }
        } else {
            cut(
                selection,
                rolled
                    .iter_mut()
                    .map(|(_, total, outcome)| (*total, outcome)),
            );
            selection.sort(&mut rolled, |(_, total, _)| *total);
        }

        self.pieces = before;
        let mut sum = 0;
        for (place, (pieces, total, outcome)) in rolled.into_iter().enumerate() {
            sum = Operator::Add.apply(sum, outcome.score())?;
            self.write(if place == 0 { "{" } else { ", " });
            let is_counted = selection.counts();
            self.pieces.push(Piece::Member {
                pieces,
                total,
                outcome,
                is_counted,
            });
        }
        self.write("}");
        Ok(sum)
    }

    fn dice(&mut self, pool: &'a Pool, count: usize) -> Result<i64, Refusal> {
        let dice = match self.rolled_ahead.pop_front() {
            Some(dice) => dice,
            None => self.pool(pool, count)?,
        };
        let total = dice.iter().map(|die| die.outcome.score()).sum();
        self.pieces.push(Piece::Dice(pool, dice));
        Ok(total)
    }

    /// Throws them all, then the rerolls, then the explosions, as a player would.
    fn pool(&mut self, pool: &Pool, count: usize) -> Result<Vec<Die>, Refusal> {
        let first: Vec<_> = (0..count).map(|_| self.draw(pool)).try_collect()?;
        let mut dice = Vec::new();
        for face in first {
            let face = self.settle(pool, face, &mut dice)?;
            dice.push(Die::showing(face, DieOutcome::Kept(0)));
        }
        self.explode(pool, &mut dice)?;
        for die in dice
            .iter_mut()
            .filter(|die| die.outcome != DieOutcome::Rerolled)
        {
            die.value = pool.limited(die.value);
            die.outcome = DieOutcome::Kept(pool.selection.score(die.value));
        }
        cut(
            &pool.selection,
            dice.iter_mut().map(|die| (die.value, &mut die.outcome)),
        );
        pool.selection.sort(&mut dice, |die| die.value);
        Ok(dice)
    }

    /// Rolls another die for each that explodes.
    fn explode(&mut self, pool: &Pool, dice: &mut Vec<Die>) -> Result<(), Refusal> {
        let is_exploding =
            |die: &Die| die.outcome != DieOutcome::Rerolled && pool.explodes(die.face);
        let mut waiting: VecDeque<_> = dice.iter().positions(is_exploding).collect();
        while let Some(mut place) = waiting.pop_front() {
            dice[place].exploded = true;
            let face = self.draw(pool)?;
            let face = self.settle(pool, face, dice)?;
            if pool.blast.compounds {
                dice[place].compounded.push(face);
                dice[place].value += pool.added(face);
            } else {
                place = dice.len();
                dice.push(Die {
                    value: pool.added(face),
                    ..Die::showing(face, DieOutcome::Kept(0))
                });
            }
            if pool.explodes(face) && !pool.explodes_once() {
                waiting.push_back(place);
            }
        }
        Ok(())
    }

    /// The face that stands once any rerolls are over. Those that did not are added to `dice`.
    fn settle(&mut self, pool: &Pool, mut face: i64, dice: &mut Vec<Die>) -> Result<i64, Refusal> {
        while pool.rerolls(face) {
            dice.push(Die::showing(face, DieOutcome::Rerolled));
            face = self.draw(pool)?;
            if pool.rerolls_once() {
                break;
            }
        }
        Ok(face)
    }

    fn draw(&mut self, pool: &Pool) -> Result<i64, Refusal> {
        if self.left == 0 {
            refuse!(
                "That ran past the limit of {MOST_DICE} dice, rerolls and explosions included."
            );
        }
        self.left -= 1;
        let face = match pool.sides {
            Some(sides) => self.dice.die(sides),
            None => self.dice.fate_die(),
        };
        Ok(face.into())
    }
}

impl Die {
    fn showing(face: i64, outcome: DieOutcome) -> Self {
        Self {
            face,
            compounded: Vec::new(),
            value: face,
            outcome,
            exploded: false,
        }
    }
}

/// Drops what the keeps and drops leave out, of the things that still count.
fn cut<'t>(selection: &Selection, things: impl Iterator<Item = (i64, &'t mut DieOutcome)>) {
    if selection.cuts.is_empty() {
        return;
    }
    let standing = things.filter(|(_, outcome)| matches!(outcome, DieOutcome::Kept(_)));
    let highest_first = standing.sorted_by_key(|(value, _)| Reverse(*value));
    let kept = selection.kept(highest_first.len());
    for (place, (_, outcome)) in highest_first.enumerate() {
        if !kept.contains(&place) {
            *outcome = DieOutcome::Dropped;
        }
    }
}
