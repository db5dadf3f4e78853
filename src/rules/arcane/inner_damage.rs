//! Dividing Inner Damage among a target's pools.
//!
//! To offer an NPC's pools would give them away, so theirs is spread, after any pool that the
//! caster named beforehand.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Bill, Outcome, Pool};
use crate::ids::CharacterId;
use crate::rules::common::Sheets;

/// One target's Inner Damage, part way through being divided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Division {
    /// Whose pools it comes from.
    pub target: CharacterId,
    /// The points that have yet to be placed.
    pub left: i32,
}

impl Division {
    /// Whether it could fall more than one way, so that the caster is asked.
    pub(super) fn has_choice(&self, sheets: &Sheets) -> bool {
        let body = &sheets[self.target].arcane().body;
        let pools = self.pools(sheets);
        let held: i32 = pools.iter().map(|&pool| body.points(pool)).sum();
        self.left > 0 && pools.len() > 1 && held > self.left
    }

    /// The pools that the caster is offered.
    pub(super) fn pools(&self, sheets: &Sheets) -> Vec<Pool> {
        let target = &sheets[self.target];
        if target.is_npc() {
            return Vec::new();
        }
        target.arcane().body.pools_with_points()
    }

    /// Takes up to `most` of what is left from one pool.
    pub(super) fn take(&mut self, pool: Pool, most: i32, sheets: &mut Sheets) -> Option<Outcome> {
        let held = sheets[self.target].arcane().body.points(pool);
        let taken = most.min(self.left).min(held);
        self.left -= taken;
        (taken > 0).then(|| self.drain(pool, taken, sheets))
    }

    /// Spreads the rest: a point at a time, from whichever pool then has the most.
    pub(super) fn finish(self, sheets: &mut Sheets) -> Vec<Outcome> {
        let target = self.target;
        let points = self.left;
        let body = &sheets[target].arcane().body;
        if body.pools.is_empty() {
            return vec![Outcome::HasNoPools { target, points }];
        }
        let mut shares = Bill::default();
        for _ in 0..points {
            let remaining = |pool: Pool| body.points(pool) - shares.owed(pool);
            let pools = Pool::VARIANTS.iter().copied();
            match pools.min_by_key(|&pool| Reverse(remaining(pool))) {
                Some(fullest) if remaining(fullest) > 0 => shares = shares.plus(fullest, 1),
                _ => break,
            }
        }
        let drain = |pool| self.drain(pool, shares.owed(pool), sheets);
        shares.pools().map(drain).collect()
    }

    fn drain(&self, pool: Pool, points: i32, sheets: &mut Sheets) -> Outcome {
        let body = &mut sheets[self.target].arcane_mut().body;
        body.drain(pool, points);
        Outcome::Drained {
            target: self.target,
            points,
            balance: body.figure(pool),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::testing::vex;
    use crate::rules::arcane::{AftermathMove, Casting, CastingMove, OpposedMove};
    use crate::rules::common::testing::{Tabletop, npc, pc};
    use crate::rules::common::{Character, Procedure};

    /// Vex has cast Wrack for 4 points, and the target has allowed it.
    fn wracked(target: Character) -> (Tabletop, Casting) {
        let mut top = Tabletop::new([vex(), target]);
        let [vex, target] = top.ids();
        let mut casting = top.dice("5 4").cast_spell("Wrack").unwrap();
        top.play(
            &mut casting,
            target,
            CastingMove::Opposed(OpposedMove::Allow),
        );
        top.play(&mut casting, vex, CastingMove::Opposed(OpposedMove::Done));
        (top, casting)
    }

    fn targets_line(top: &Tabletop) -> String {
        let [_, target] = top.ids();
        top.sheets[target].arcane().line()
    }

    #[test]
    fn damage_that_can_fall_only_one_way_lands_at_once() {
        let (top, casting) = wracked(pc("Rian").with_arcane("Vigor 1, Wits 2"));
        assert_eq!(casting.moves(&top.sheets), []);
        assert_eq!(targets_line(&top), "Vigor 0/1, Wits 0/2");
    }

    #[test]
    fn an_npcs_is_spread_with_no_question_whatever_its_pools_hold() {
        for (pools, left) in [("", ""), ("Wits 9, Grit 7", "Wits 6/9, Grit 6/7")] {
            let (top, casting) = wracked(npc("Duke").with_arcane(pools));
            assert_eq!(casting.moves(&top.sheets), []);
            assert_eq!(targets_line(&top), left);
        }
    }

    #[test]
    fn what_the_chosen_pool_cannot_give_is_spread_over_the_others() {
        let (mut top, mut casting) = wracked(pc("Rian").with_arcane("Wits 1, Grit 5"));
        let [vex, _] = top.ids();
        let all = CastingMove::Aftermath(AftermathMove::DrainAll(Pool::Wits));
        top.play(&mut casting, vex, all);
        assert_eq!(targets_line(&top), "Wits 0/1, Grit 2/5");
    }

    #[test]
    fn time_divides_it_from_the_fullest_pools() {
        let (mut top, mut casting) = wracked(pc("Rian").with_arcane("Vigor 5, Wits 3"));
        top.run(|play| casting.expire(play)).unwrap();
        assert_eq!(targets_line(&top), "Vigor 2/5, Wits 2/3");
    }
}
