//! A character's pools and skills, under whatever transformations overlay them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Bill, Form, Pool};
use crate::bounded::{List, Within, is_default};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Figure, Refresh, Value};
use crate::text::{Name, fold};

/// How good a character is at a skill.
pub type Score = Within<0, 10>;

/// One of a character's pools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reserve {
    /// What it now holds.
    pub points: Within<0, 999>,
    /// What it holds when it is full, without any transformation.
    pub size: Within<0, 99>,
}

/// The numbers that a transformation can change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    /// Any pool that is not listed is empty.
    pub pools: BTreeMap<Pool, Reserve>,
    /// The character's own scores, without any transformation.
    pub skills: List<(Name, Score), 40>,
    /// The transformations that have not worn off, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub forms: List<Form, 10>,
}

impl Body {
    /// A skill's score as it now stands.
    pub fn skill(&self, skill: impl AsRef<str>) -> i32 {
        let own = self.skills.iter().find(|(name, _)| name.is(&skill));
        let own = own.map_or(0, |(_, score)| score.get());
        let gains = self.forms.iter().map(|form| form.gain_in(skill.as_ref()));
        Score::clamped(own + gains.sum::<i32>()).get()
    }

    /// Every skill above 0 as it now stands, in the order of the sheet.
    pub fn scores(&self) -> Vec<(Name, i32)> {
        let own = self.skills.iter().map(|(name, _)| name);
        let changed = self.forms.iter().flat_map(Form::skills);
        let names = own.chain(changed).unique_by(|name| fold(name.as_str()));
        let scores = names.map(|name| (name.clone(), self.skill(name)));
        scores.filter(|(_, score)| *score > 0).collect()
    }

    /// Every skill above 0 as it now stands, best first.
    pub fn ranked(&self) -> Vec<(Name, i32)> {
        let mut scores = self.scores();
        scores.sort_by_key(|(_, score)| -score);
        scores
    }

    /// Makes `score` the character's own, so that no transformation overlays that skill any more.
    pub fn set_skill(&mut self, skill: Name, score: Score) -> Result<(), Refusal> {
        if score.get() == 0 {
            self.remove_skill(&skill);
            return Ok(());
        }
        self.drop_overlays_of(&skill);
        let is_same = |(one, _): &(Name, Score), (other, _): &(Name, Score)| one.is(other);
        self.skills.put((skill, score), is_same, "skills")
    }

    /// Takes a skill off the sheet, with whatever a transformation did to it.
    pub fn remove_skill(&mut self, skill: &Name) {
        self.drop_overlays_of(skill);
        self.skills.retain(|(own, _)| !own.is(skill));
    }

    fn drop_overlays_of(&mut self, skill: &Name) {
        for form in self.forms.iter_mut() {
            form.release(skill);
        }
    }

    /// What a pool now holds.
    pub fn points(&self, pool: Pool) -> i32 {
        let reserve = self.pools.get(&pool);
        reserve.map_or(0, |reserve| reserve.points.get())
    }

    /// The most that a pool now holds.
    pub fn room(&self, pool: Pool) -> i32 {
        let reserve = self.pools.get(&pool);
        let size = reserve.map_or(0, |reserve| reserve.size.get());
        let gains = self.forms.iter().map(|form| form.room_gained_in(pool));
        (size + gains.sum::<i32>()).max(0)
    }

    /// The pools that the character has, or would have but for a transformation.
    pub fn own_pools(&self) -> Vec<Pool> {
        let is_own = |pool: &Pool| self.pools.contains_key(pool) || self.room(*pool) > 0;
        Pool::VARIANTS.iter().copied().filter(is_own).collect()
    }

    /// The pools that have a point in them.
    pub fn pools_with_points(&self) -> Vec<Pool> {
        let pools = Pool::VARIANTS.iter().copied();
        pools.filter(|&pool| self.points(pool) > 0).collect()
    }

    /// `Vigor 3/5`.
    pub fn figure(&self, pool: Pool) -> Figure {
        let value = Value::OutOf {
            points: self.points(pool),
            room: self.room(pool),
        };
        Figure::new(pool.to_string(), value)
    }

    /// The figure of each pool that has any room.
    pub fn figures(&self) -> Vec<Figure> {
        let pools = Pool::VARIANTS.iter().filter(|&&pool| self.room(pool) > 0);
        pools.map(|&pool| self.figure(pool)).collect()
    }

    /// Sets a pool's points, as far as it has room.
    pub fn fill(&mut self, pool: Pool, points: i32) {
        let points = Within::clamped(points.min(self.room(pool)));
        self.pools.entry(pool).or_default().points = points;
        self.pools.retain(|_, reserve| !is_default(reserve));
    }

    /// Fills one pool, or with none given all of them, and says what each gained.
    pub fn refresh(&mut self, only: Option<Pool>) -> Vec<Refresh> {
        let mut refreshes = Vec::new();
        for &pool in Pool::VARIANTS {
            let restored = self.room(pool) - self.points(pool);
            if restored > 0 && only.is_none_or(|only| only == pool) {
                self.fill(pool, self.room(pool));
                refreshes.push(Refresh {
                    resource: pool.into(),
                    restored,
                    balance: self.figure(pool),
                });
            }
        }
        refreshes
    }

    /// Refuses a bill that some pool cannot meet its part of.
    pub fn require_points(&self, bill: &Bill) -> Result<(), Refusal> {
        match bill
            .pools()
            .find(|&pool| bill.owed(pool) > self.points(pool))
        {
            Some(short) if bill.owed(short) > self.room(short) => refuse!(
                "That costs {bill}, which is more than the pool can hold: {}. A spell costs 1 \
                 less each time that it is taken again with `/arcane learn`.",
                self.figure(short)
            ),
            Some(short) => refuse!(
                "That costs {bill}, and the pool is short: {}. `/arcane refresh` fills it.",
                self.figure(short)
            ),
            None => Ok(()),
        }
    }

    /// Whether every pool can meet its part of the bill.
    pub fn can_pay(&self, bill: &Bill) -> bool {
        self.require_points(bill).is_ok()
    }

    /// Takes up to `most` points from a pool, and says how many there were to take.
    pub fn drain(&mut self, pool: Pool, most: i32) -> i32 {
        let taken = most.min(self.points(pool));
        self.fill(pool, self.points(pool) - taken);
        taken
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;

    #[test]
    fn a_refresh_fills_the_pool_that_is_named_and_no_other() {
        let mut vex = pc("Vex").with_arcane("Vigor 1/5, Wits 0/2");
        let body = &mut vex.arcane_mut().body;
        let refreshes = body.refresh(Some(Pool::Vigor));
        assert_eq!(refreshes.iter().map(|one| one.restored).collect_vec(), [4]);
        assert_eq!(body.figures().iter().join(", "), "Vigor 5/5, Wits 0/2");
    }
}
