//! Transformations, which overlay a sheet until they wear off.
//!
//! Points move between pools with the room that holds them, so taking a form or losing one never
//! adds a point.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Body, Morph, Pool, Score, Shift, SkillChoice};
use crate::bounded::{List, Within, is_default};
use crate::refusal::Refusal;
use crate::rules::common::Figure;
use crate::rules::common::time::{Lapse, Term};
use crate::text::{Name, Phrase, fold};

/// Room that a form moved between two pools, and the points that went with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Moved {
    from: Pool,
    to: Pool,
    room: Within<0, 999>,
    points: Within<0, 999>,
}

/// A transformation that has not yet worn off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    /// The spell or the skill that made it.
    pub name: Phrase,
    /// How much longer it runs.
    pub lasts: Term,
    /// What changes no number: size, weapons and Expertise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: List<Morph, 12>,
    #[serde(default, skip_serializing_if = "is_default")]
    skills: List<(Name, Within<-10, 10>), 26>,
    #[serde(default, skip_serializing_if = "is_default")]
    pools: List<Moved, 60>,
}

/// What taking a form did to a character's numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transformation {
    /// The skills that changed.
    pub skills: Vec<ScoreChange>,
    /// The pools whose room changed, as they then stood.
    pub pools: Vec<Figure>,
}

/// One skill, before and after a transformation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreChange {
    /// The skill.
    pub skill: Name,
    /// Its score before.
    pub was: i32,
    /// Its score after.
    pub now: i32,
}

impl Form {
    /// A form that changes nothing yet.
    pub fn new(name: Phrase, lasts: Term) -> Self {
        Self {
            name,
            lasts,
            features: List::default(),
            skills: List::default(),
            pools: List::default(),
        }
    }

    /// Each skill that it raises or lowers, with how much.
    pub fn gains(&self) -> Vec<(&Name, i32)> {
        let names = self.skills().unique_by(|name| fold(name.as_str()));
        let gains = names.map(|name| (name, self.gain_in(name.as_str())));
        gains.filter(|(_, gain)| *gain != 0).collect()
    }

    /// Each pool that it makes larger or smaller, with how much.
    pub fn room_gains(&self) -> Vec<(Pool, i32)> {
        let gains = Pool::VARIANTS
            .iter()
            .map(|&pool| (pool, self.room_gained_in(pool)));
        gains.filter(|(_, gain)| *gain != 0).collect()
    }

    pub(super) fn skills(&self) -> impl Iterator<Item = &Name> {
        self.skills.iter().map(|(name, _)| name)
    }

    pub(super) fn gain_in(&self, skill: &str) -> i32 {
        let changes = self.skills.iter().filter(|(name, _)| name.is(skill));
        changes.map(|(_, gain)| gain.get()).sum()
    }

    pub(super) fn room_gained_in(&self, pool: Pool) -> i32 {
        let room = |moved: &Moved| moved.room.get();
        let arrived = self.pools.iter().filter(|moved| moved.to == pool);
        let left = self.pools.iter().filter(|moved| moved.from == pool);
        arrived.map(room).sum::<i32>() - left.map(room).sum::<i32>()
    }

    /// Whether it moved any room into or out of a pool.
    pub(super) fn moves_room_of(&self, pool: Pool) -> bool {
        let mut moves = self.pools.iter().filter(|moved| moved.room.get() > 0);
        moves.any(|moved| moved.from == pool || moved.to == pool)
    }

    /// Stops overlaying one skill.
    pub(super) fn release(&mut self, skill: &Name) {
        self.skills.retain(|(name, _)| !name.is(skill));
    }
}

/// The skills that hold a character's best two scores. They are judged before a morph, and
/// followed through its flips.
struct Leaders {
    best: Option<Name>,
    second_best: Option<Name>,
}

impl Leaders {
    fn of(body: &Body) -> Self {
        let mut names = body.ranked().into_iter().map(|(name, _)| name);
        Self {
            best: names.next(),
            second_best: names.next(),
        }
    }

    fn skill(&self, choice: &SkillChoice) -> Option<Name> {
        match choice {
            SkillChoice::Best => self.best.clone(),
            SkillChoice::SecondBest => self.second_best.clone(),
            SkillChoice::Named(name) => Some(name.clone()),
        }
    }

    fn follow_flip(&mut self, one: &Name, other: &Name) {
        for leader in [&mut self.best, &mut self.second_best] {
            match leader {
                Some(name) if name.is(one) => *name = other.clone(),
                Some(name) if name.is(other) => *name = one.clone(),
                _ => {}
            }
        }
    }
}

impl Body {
    /// Takes on a form with these changes. `shift` then moves up to that many points between two
    /// skills.
    pub fn transform(
        &mut self,
        form: Form,
        changes: &[Morph],
        shift: Option<(&Shift, i32)>,
    ) -> Result<Transformation, Refusal> {
        let before = self.clone();
        let mut leaders = Leaders::of(self);
        self.forms.push(form, "transformations at once")?;
        for change in changes {
            match change {
                Morph::Pools { from, points, to } => {
                    self.move_room(*from, points.map(Within::get), to);
                }
                Morph::Flip(one, other) => {
                    if let Some((one, other)) = leaders.skill(one).zip(leaders.skill(other)) {
                        self.move_score(&one, &other, self.skill(&one) - self.skill(&other));
                        leaders.follow_flip(&one, &other);
                    }
                }
                feature => self.newest_form().features.push_out(feature.clone()),
            }
        }
        if let Some((Shift { from, to }, most)) = shift {
            let points = most.min(self.skill(from)).min(Score::MAX - self.skill(to));
            self.move_score(from, to, points);
        }
        Ok(self.transformation_since(&before))
    }

    /// What the best weapon that any of its forms has grown adds to damage.
    pub fn weapon(&self) -> i32 {
        let features = self.forms.iter().flat_map(|form| &form.features);
        let bonus = |feature: &Morph| match feature {
            Morph::Weapon { damage, .. } => damage.get(),
            _ => 0,
        };
        features.map(bonus).max().unwrap_or(0)
    }

    fn newest_form(&mut self) -> &mut Form {
        self.forms.last_mut().expect("a form was just added")
    }

    fn move_score(&mut self, from: &Name, to: &Name, points: i32) {
        let skills = &mut self.newest_form().skills;
        skills.push_out((from.clone(), Within::clamped(-points)));
        skills.push_out((to.clone(), Within::clamped(points)));
    }

    /// Deals `wanted` room, or else all but one, out among `to` in turn.
    fn move_room(&mut self, from: Pool, wanted: Option<i32>, to: &[Pool]) {
        let available = self.room(from);
        let total = wanted.unwrap_or(available - 1).clamp(0, available);
        let shares = to.len() as i32;
        for (&to, turn) in to.iter().zip(0..) {
            let room = total / shares + i32::from(turn < total % shares);
            let points = self.drain(from, room);
            self.newest_form().pools.push_out(Moved {
                from,
                to,
                room: Within::clamped(room),
                points: Within::clamped(points),
            });
            self.fill(to, self.points(to) + points);
        }
    }

    fn transformation_since(&self, before: &Self) -> Transformation {
        let newest = self.forms.last().expect("a form was just added");
        let names = newest.skills().unique_by(|name| fold(name.as_str()));
        let skills = names.map(|skill| ScoreChange {
            skill: skill.clone(),
            was: before.skill(skill),
            now: self.skill(skill),
        });
        let pools = Pool::VARIANTS.iter().copied();
        let resized = pools.filter(|&pool| self.room(pool) != before.room(pool));
        Transformation {
            skills: skills.filter(|change| change.was != change.now).collect(),
            pools: resized.map(|pool| self.figure(pool)).collect(),
        }
    }

    /// Ends the form at a position. The points that it moved go back, as far as they are unspent.
    pub fn revert(&mut self, position: usize) -> Form {
        let mut points = BTreeMap::new();
        for &pool in Pool::VARIANTS {
            points.insert(pool, self.points(pool));
        }
        let form = self.forms.remove(position);
        for moved in form.pools.iter().rev() {
            let held = points[&moved.to];
            let unspent = held.min(moved.points.get());
            let without_room = held - self.room(moved.to);
            let going_back = unspent.max(without_room).min(moved.room.get());
            *points.entry(moved.to).or_default() -= going_back;
            *points.entry(moved.from).or_default() += going_back;
        }
        for (pool, points) in points {
            self.fill(pool, points);
        }
        form
    }

    /// Lets time pass, and gives the forms that wore off.
    pub fn pass(&mut self, lapse: &Lapse) -> Vec<Form> {
        let mut ended = Vec::new();
        for position in (0..self.forms.len()).rev() {
            if self.forms[position].lasts.pass(lapse) {
                ended.push(self.revert(position));
            }
        }
        ended
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::rules::arcane::Sample;
    use crate::rules::common::testing::pc;

    fn body(skills: &str) -> Body {
        let pools = "Force 4, Vigor 4, Grace 4, Wits 4, Charm 4, Grit 4";
        let character = pc("Jen").with_arcane(pools).with_arcane(skills);
        character.arcane().body.clone()
    }

    fn form() -> Form {
        Form::new(Phrase::fitted("Wolf"), Term::Scene)
    }

    fn all_points(body: &Body) -> i32 {
        Pool::VARIANTS.iter().map(|&pool| body.points(pool)).sum()
    }

    #[test]
    fn a_werewolf_gets_its_best_two_scores_in_melee_and_bash() {
        let wolf = Sample::Werewolf.spell().recipe.details.morph;
        for skills in [
            "Stealth 7, Lore 5, Melee 1",
            "Stealth 7, Melee 5, Lore 1",
            "Melee 7, Lore 5, Stealth 1",
        ] {
            let mut body = body(skills);
            let changed = body.transform(form(), &wolf, None).unwrap();
            assert_eq!(body.skill("Melee"), 7, "{skills}");
            assert_eq!(body.skill("Bash and Hold"), 5, "{skills}");
            let pools = changed.pools.iter().join(", ");
            assert_eq!(pools, "Vigor 6/6, Charm 1/1, Grit 5/5");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_sequence_overdraws_a_pool_or_refills_one_for_free(
            steps in prop::collection::vec((0..4_u8, 0..6_usize, 0..6_usize, 1..7_i32), 0..40),
        ) {
            let mut body = body("");
            for (action, one, other, amount) in steps {
                let from = Pool::VARIANTS[one];
                let mut most = all_points(&body);
                match action {
                    0 => most -= body.drain(from, amount),
                    1 if body.forms.len() < 10 => {
                        let to = List::new(vec![Pool::VARIANTS[other]], "pools").unwrap();
                        let points = Some(Within::clamped(amount));
                        body.transform(form(), &[Morph::Pools { from, points, to }], None).unwrap();
                    }
                    2 if one < body.forms.len() => drop(body.revert(one)),
                    _ => {
                        let refreshes = body.refresh(Some(from));
                        most += refreshes.iter().map(|refresh| refresh.restored).sum::<i32>();
                    }
                }
                prop_assert!(all_points(&body) <= most);
                for &pool in Pool::VARIANTS {
                    prop_assert!(body.points(pool) <= body.room(pool));
                }
            }
        }
    }
}
