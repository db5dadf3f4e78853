//! The rolls of a Trial. Its position is always worked out from them, so spending on one can change
//! what followed it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::contest::{ROLLS_IN_A_LAP, STRIKES_EACH};
use super::{Contest, Decided, Kind, Side};
use crate::bounded::is_default;
use crate::dice::FateDice;
use crate::ids::CharacterId;
use crate::rules::common::{PaidFor, Play, Refund};
use crate::rules::fate::{OpenRoll, Rating, Roll};

/// One side's roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TrialRoll {
    pub side: Side,
    pub open: OpenRoll,
    /// A GM's hidden modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cheat: i32,
}

impl TrialRoll {
    pub fn total(&self) -> i32 {
        self.open.total() + self.cheat
    }

    /// The roll as the table sees it. Its dice, and any that a reroll replaced, are turned to
    /// account for a cheat, so that adding them up gives nothing away.
    pub fn as_shown(&self) -> OpenRoll {
        let mut shown = self.open.clone();
        shown.roll.dice = turned(shown.roll.dice, self.cheat);
        for invocation in &mut shown.roll.invocations {
            invocation.replaced = invocation.replaced.map(|dice| turned(dice, self.cheat));
        }
        shown
    }

    /// The dice as they fell before any reroll.
    fn first_dice(&self) -> FateDice {
        let roll = &self.open.roll;
        let mut invocations = roll.invocations.iter();
        let replaced = invocations.find_map(|invocation| invocation.replaced);
        replaced.unwrap_or(roll.dice)
    }
}

/// The dice with `amount` added to their faces, as far as four dice can show it.
fn turned(FateDice(mut faces): FateDice, amount: i32) -> FateDice {
    let mut left = amount;
    for face in &mut faces {
        let new_face = (*face + left).clamp(-1, 1);
        left -= new_face - *face;
        *face = new_face;
    }
    FateDice(faces)
}

/// Rolls that stopped counting, because spending on an earlier one ended the contest before them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThrownAway {
    /// Whose they were.
    pub roller: CharacterId,
    /// How many there were.
    pub count: usize,
    /// What had been paid on them.
    pub refunds: Vec<Refund>,
}

/// A roll that counts, with the positions on either side of it.
pub(super) struct Step<'a> {
    pub before: Contest,
    pub roll: &'a TrialRoll,
    pub after: Contest,
}

/// All that the two sides have rolled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Rolls {
    /// Oldest first. Each is numbered by its place here.
    made: Vec<TrialRoll>,
    /// The dice of each side's rolls that were thrown away, oldest first. If the contest goes on
    /// after all, they are taken up again, so that nobody gains or loses a roll by it.
    #[serde(skip_serializing_if = "is_default")]
    set_aside: [Vec<FateDice>; 2],
}

impl Rolls {
    pub fn count(&self) -> usize {
        self.made.len()
    }

    /// The rolls in order, as far as the contest calls for them.
    pub fn steps(&self, kind: Kind) -> Vec<Step<'_>> {
        let mut steps = Vec::new();
        let mut before = Contest::new(kind);
        for roll in &self.made {
            if before.due(roll.side).is_none() {
                break;
            }
            let after = before.step(roll.side, roll.total());
            steps.push(Step {
                before,
                roll,
                after,
            });
            before = after;
        }
        steps
    }

    /// Where the rolls have brought the contest.
    pub fn position(&self, kind: Kind) -> Contest {
        match self.steps(kind).last() {
            Some(step) => step.after,
            None => Contest::new(kind),
        }
    }

    /// The dice that `side` will take up before it rolls any new ones.
    pub fn set_aside(&self, side: Side) -> &[FateDice] {
        &self.set_aside[side]
    }

    /// Rolls for one side.
    pub fn roll(
        &mut self,
        side: Side,
        roller: CharacterId,
        rating: Rating,
        cheat: i32,
        play: &mut Play,
    ) {
        let number = self.made.len();
        let open = if self.set_aside[side].is_empty() {
            OpenRoll::new(roller, rating, play).numbered(number)
        } else {
            let roll = Roll {
                dice: self.set_aside[side].remove(0),
                rating,
                invocations: Vec::new(),
            };
            OpenRoll {
                roller,
                roll,
                number,
                was_standing: true,
                stood_in: None,
            }
        };
        self.made.push(TrialRoll { side, open, cheat });
    }

    /// Each side's last roll, the newer first. These are the only ones that can be spent on.
    pub fn latest(&self) -> impl Iterator<Item = &TrialRoll> {
        self.made.iter().rev().unique_by(|roll| roll.side)
    }

    /// One side's last roll, to spend on.
    pub fn latest_mut(&mut self, side: Side) -> Option<&mut TrialRoll> {
        self.made.iter_mut().rfind(|roll| roll.side == side)
    }

    /// Throws away the rolls that the contest no longer calls for, and gives back what was paid on
    /// them. They are all one side's, since they came after the other's last.
    pub fn throw_away_surplus(&mut self, kind: Kind, play: &mut Play) -> Option<ThrownAway> {
        let counting = self.steps(kind).len();
        let surplus = self.made.split_off(counting);
        let first = surplus.first()?;
        let dice = surplus.iter().map(TrialRoll::first_dice);
        self.set_aside[first.side].splice(..0, dice);
        let refunds = play.refund(
            |payment| matches!(payment.paid_for, PaidFor::Roll(number) if number >= counting),
        );
        Some(ThrownAway {
            roller: first.open.roller,
            count: surplus.len(),
            refunds,
        })
    }

    /// Each side's score under the rule that decided the Trial, if that rule compares scores.
    pub fn scores(&self, by: Decided) -> Option<[i32; 2]> {
        let score = |side: Side| {
            let own = self.made.iter().rev().filter(|roll| roll.side == side);
            let newest_first = own.map(TrialRoll::total);
            match by {
                Decided::BestStrike => newest_first.max(),
                Decided::StrikeSums => Some(newest_first.take(STRIKES_EACH).sum()),
                Decided::Race => Some(newest_first.take(ROLLS_IN_A_LAP.into()).sum()),
                Decided::TieBreakSwing | Decided::Found => Some(newest_first.take(1).sum()),
                Decided::StoneBroken
                | Decided::StoneMissed
                | Decided::StoneDropped
                | Decided::WillBroken
                | Decided::Forfeit => None,
            }
        };
        Some([score(Side::Challenger)?, score(Side::Challenged)?])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::trial::testing::{Arena, INVOKE, REROLL};
    use crate::rules::trial::{Status, TrialMove};

    #[test]
    fn a_cheat_turns_the_dice_as_far_as_they_go() {
        assert_eq!(turned(FateDice([0, -1, 1, 0]), 2), FateDice([1, 0, 1, 0]));
        assert_eq!(
            turned(FateDice([0, -1, 1, 0]), -3),
            FateDice([-1, -1, -1, 0])
        );
        assert_eq!(turned(FateDice([1, 1, 1, 0]), 4), FateDice([1, 1, 1, 1]));
    }

    #[test]
    fn a_reroll_does_not_show_a_cheats_true_dice() {
        let mut arena = Arena::begun(Kind::Shadow, "", "");
        arena.trial.rig(arena.deet, 2);
        arena.roll(arena.deet, "0 0 0 0");
        arena.top.dice("- 0 0 0");
        arena.play(arena.deet, REROLL);

        let scored = &arena.trial.scoreboard().rounds[0].rolls[0];
        let roll = &scored.shown.roll;
        assert_eq!(scored.total, 1);
        assert_eq!(roll.dice.total(), 1);
        assert_eq!(roll.invocations[0].replaced, Some(FateDice([1, 1, 0, 0])));
    }

    #[test]
    fn a_roll_that_is_thrown_away_gives_back_what_was_paid_on_it_and_no_more() {
        let mut arena = Arena::begun(Kind::Stone, "Fight 3", "Fight 3");
        arena.roll(arena.deet, "0 0 0 0");
        arena.play(arena.deet, INVOKE);
        arena.roll(arena.rian, "+ + + 0");
        arena.roll(arena.deet, "0 0 0 0");
        arena.play(arena.deet, INVOKE);
        assert_eq!(arena.points(arena.deet), 1);

        arena.play(arena.rian, INVOKE);
        assert_eq!(arena.winner(), Some(arena.rian));
        assert_eq!(arena.points(arena.deet), 2);
        assert_eq!(arena.points(arena.rian), 2);
        assert_eq!(arena.trial.scoreboard().thrown_away.unwrap().count, 1);
    }

    #[test]
    fn the_dice_of_a_roll_that_was_thrown_away_stand_if_it_is_called_for_again() {
        let mut arena = Arena::begun(Kind::Shadow, "", "");
        arena.roll(arena.rian, "0 0 0 0");
        arena.roll(arena.deet, "0 0 0 0");
        arena.roll(arena.deet, "- - - 0");
        arena.top.dice("+ 0 0 0");
        arena.play(arena.deet, REROLL);
        arena.play(arena.rian, INVOKE);
        assert_eq!(arena.points(arena.deet), 3);

        arena.play(arena.deet, INVOKE);
        arena.top.dice("+ + + +");
        arena.play(arena.deet, TrialMove::Roll);
        let totals = [None, Some(-3)];
        assert_eq!(
            arena.trial.scoreboard().status,
            Status::Running(Contest::Shadow { totals })
        );
    }
}
