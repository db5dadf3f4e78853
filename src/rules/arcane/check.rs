//! One roll of the dice, and its Success Level.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Pool;
use crate::dice::Dice;
use crate::dice::exact::Odds;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{Character, PaidFor, Play};

/// The least total for each Success Level from 1, with its name.
pub const CHART: [(i32, &str); 7] = [
    (9, "Mediocre"),
    (12, "Good"),
    (14, "Great"),
    (16, "Amazing"),
    (18, "Legendary"),
    (20, "Ultimate"),
    (22, "Transcendent"),
];
/// Magical Effect raises no level past this.
pub const HIGHEST_RAISED: i32 = 6;

/// A Success Level, from 1 to 7, or a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Level {
    number: i32,
}

impl Level {
    /// A total of 8 or less.
    pub const FAILURE: Self = Self { number: 0 };

    /// The level that the chart gives a total.
    pub fn of(total: i32) -> Self {
        let reached = CHART.iter().filter(|(least, _)| total >= *least);
        let number = reached.count() as i32;
        Self { number }
    }

    /// What it counts as in sums. A failure is 0.
    pub fn get(self) -> i32 {
        self.number
    }

    /// Whether it is 1 or more.
    pub fn is_success(self) -> bool {
        self.number > 0
    }

    /// One higher, if Magical Effect can raise it.
    pub fn raised(self) -> Option<Self> {
        let number = self.number + 1;
        (self.is_success() && number <= HIGHEST_RAISED).then_some(Self { number })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = usize::try_from(self.number - 1).ok();
        match position.and_then(|at| CHART.get(at)) {
            Some((_, name)) => write!(f, "SL {} ({name})", self.number),
            None => f.write_str("Failure"),
        }
    }
}

/// 2d6 plus a skill, with bonus or penalty dice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Check {
    /// Every die, in the order that they fell.
    pub dice: Vec<i32>,
    /// The roller's score.
    pub skill: i32,
    /// Whether the worst two dice count, and not the best.
    pub is_penalised: bool,
    /// Whether a pool point has bought its one bonus die.
    pub has_bought: bool,
}

impl Check {
    fn unrolled(skill: i32, extra: i32) -> Self {
        Self {
            dice: Vec::new(),
            skill,
            is_penalised: extra < 0,
            has_bought: false,
        }
    }

    /// `extra` is bonus dice less penalty dice.
    pub fn roll(skill: i32, extra: i32, dice: &mut dyn Dice) -> Self {
        Self {
            dice: (0..2 + extra.abs()).map(|_| dice.d6()).collect(),
            ..Self::unrolled(skill, extra)
        }
    }

    /// Rolls a character's skill. A die that is bought first, from `die_from`, cancels a penalty
    /// die as any bonus die does.
    pub(super) fn roll_for(
        roller: CharacterId,
        skill: impl AsRef<str>,
        extra: i32,
        die_from: Option<Pool>,
        paid_for: PaidFor,
        play: &mut Play,
    ) -> Result<Self, Refusal> {
        let score = play.sheets[roller].arcane_score(skill);
        let Some(pool) = die_from else {
            return Ok(Self::roll(score, extra, play.dice));
        };
        play.pay(roller, pool, 1, paid_for)?;
        Ok(Self {
            has_bought: true,
            ..Self::roll(score, extra + 1, play.dice)
        })
    }

    /// The chance of each pair of dice that counts. The others are forgotten as they come, which
    /// keeps the states few.
    pub fn odds(skill: i32, extra: i32) -> Odds<Self> {
        let with_one_more = |check: &Self, dice: &mut dyn Dice| {
            let mut check = check.clone();
            check.dice.push(dice.d6());
            check.dice = check.kept().into_iter().map(|at| check.dice[at]).collect();
            check
        };
        let mut odds = Odds::of(|_| Self::unrolled(skill, extra));
        for _ in 0..2 + extra.abs() {
            odds = odds.then(with_one_more);
        }
        odds
    }

    /// The positions of the two dice that count.
    pub fn kept(&self) -> Vec<usize> {
        let order = if self.is_penalised { 1 } else { -1 };
        let positions = 0..self.dice.len();
        let ranked = positions.sorted_by_key(|&at| order * self.dice[at]);
        ranked.take(2).collect()
    }

    /// The two dice that count, plus the skill.
    pub fn total(&self) -> i32 {
        let kept = self.kept().into_iter().map(|at| self.dice[at]);
        kept.sum::<i32>() + self.skill
    }

    /// Its Success Level.
    pub fn level(&self) -> Level {
        Level::of(self.total())
    }

    /// Whether it succeeds, with a higher total than any `defence`.
    pub fn beats(&self, defence: Option<&Self>) -> bool {
        self.level().is_success() && defence.is_none_or(|defence| self.total() > defence.total())
    }

    /// The highest total that a bought die could bring it to. For an NPC that goes by the total
    /// alone, since the table does not see their dice.
    pub(super) fn reach(&self, roller: &Character) -> i32 {
        let lower = self.kept().into_iter().map(|at| self.dice[at]).min();
        match lower {
            Some(_) if self.can_buy_die() && roller.is_npc() => self.total() + 5,
            Some(lower) if self.can_buy_die() => self.total() + 6 - lower,
            _ => self.total(),
        }
    }

    /// Whether a bonus die can still be bought, now that the dice have fallen.
    pub fn can_buy_die(&self) -> bool {
        !self.is_penalised && !self.has_bought
    }

    /// Adds the bonus die that a pool point has just bought.
    pub(super) fn add_bought_die(&mut self, dice: &mut dyn Dice) {
        self.dice.push(dice.d6());
        self.has_bought = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Source;

    #[test]
    fn the_odds_equal_brute_force() {
        for extra in -2..=2 {
            let fast = Check::odds(3, extra).then(|check, _| check.total());
            let brute = Odds::of(|dice| Check::roll(3, extra, dice).total());
            for (total, chance) in brute.iter() {
                let difference = fast.chance(|other| other == total).0 - chance.0;
                assert!(difference.abs() < 1e-12);
            }
        }
    }

    #[test]
    fn the_chart() {
        let levels = (8..=22).map(|total| Level::of(total).get()).collect_vec();
        assert_eq!(levels, [0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]);
    }

    #[test]
    fn only_a_success_below_6_can_be_raised() {
        let raised = |total| Level::of(total).raised().map(Level::get);
        assert_eq!([8, 18, 20, 22].map(raised), [None, Some(6), None, None]);
    }

    #[test]
    fn bonus_dice_keep_the_best_two_and_penalty_dice_the_worst() {
        let total = |extra| {
            let mut dice: Source = "2 6 1 5".parse().unwrap();
            Check::roll(3, extra, &mut dice).total()
        };
        assert_eq!([0, 2, -2].map(total), [11, 14, 6]);
    }
}
