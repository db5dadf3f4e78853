//! What a casting that worked does to sheets, and the choices that it leaves: dividing Inner
//! Damage, moving skill points, and a GM's answer.

use serde::{Deserialize, Serialize};

use super::{
    CastingEvent, Creature, Division, Finding, Form, Level, OpposedCheck, Plan, Pool, Recipe,
    Secret, Shift, Transformation,
};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::time::Term;
use crate::rules::common::{
    Aspect, Character, Effect, Expiry, Figure, Play, Question, Seat, Sheets,
};
use crate::text::{Passage, Phrase};

/// What a casting has done, and what it has left to choose. A failure has an empty one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aftermath {
    /// What it has done to sheets, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub outcomes: Vec<Outcome>,
    /// The Inner Damage that the caster has yet to divide.
    #[serde(skip_serializing_if = "is_default")]
    pub dividing: Vec<Division>,
    /// Those whose skill points the caster has yet to move.
    #[serde(skip_serializing_if = "is_default")]
    pub shifting: Vec<CharacterId>,
    /// What Know Truth asks.
    #[serde(skip_serializing_if = "is_default")]
    pub question: Option<Question>,
    /// What Know Capabilities learned, which is for the caster alone.
    #[serde(skip_serializing_if = "is_default")]
    pub findings: Vec<Finding>,
    /// What Create Life made.
    #[serde(skip_serializing_if = "is_default")]
    pub creature: Option<Creature>,
    /// What a hidden casting has left in the scene, where an effect on a sheet would be seen.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) unseen: Vec<Phrase>,
    /// How many of its choices have been made.
    #[serde(skip_serializing_if = "is_default")]
    steps: usize,
}

/// One thing that a casting did to one character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Their running total of damage went up.
    Damaged {
        /// Who was hurt.
        target: CharacterId,
        /// By how much.
        damage: i32,
        /// Their damage in all.
        total: i32,
    },
    /// They were willing, so a dropped or hurled mass did them no harm.
    Spared(CharacterId),
    /// Inner Damage took points from a pool.
    Drained {
        /// Whose pool it is.
        target: CharacterId,
        /// How many it took.
        points: i32,
        /// How the pool then stood.
        balance: Figure,
    },
    /// Inner Damage found no pools on their sheet.
    HasNoPools {
        /// Whose sheet it is.
        target: CharacterId,
        /// The damage that is left for the GM to place.
        points: i32,
    },
    /// They took on a form.
    Transformed {
        /// Who did.
        bearer: CharacterId,
        /// What it did to their numbers.
        changes: Transformation,
    },
    /// An effect began to run on them.
    Affected(CharacterId),
}

/// A choice that a casting leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AftermathMove {
    /// Take as much of the Inner Damage as this pool can give.
    DrainAll(Pool),
    /// Take one point of it from this pool.
    DrainOne(Pool),
    /// Take the rest of it from whichever pools are fullest.
    Spread,
    /// Move points between the two skills that are typed.
    Shift,
    /// Move none.
    LeaveSkills,
    /// A GM answers for all to read.
    Answer,
    /// A GM answers the caster alone.
    AnswerPrivately,
}

impl Aftermath {
    /// Applies a casting whose check is settled.
    pub(super) fn of(
        plan: &Plan,
        opposed: &OpposedCheck,
        drains: Option<Pool>,
        play: &mut Play,
    ) -> Result<Self, Refusal> {
        let mut aftermath = Self::default();
        if !opposed.prevails() {
            return Ok(aftermath);
        }
        let mut bearers = opposed.overcome();
        for &target in &bearers {
            aftermath.strike(&mut play.sheets[target], &plan.recipe, opposed);
            if Self::damage_to(target, &plan.recipe, opposed) > 0 {
                play.sheets.just_hit.push(target);
            }
        }
        if bearers.is_empty() {
            bearers.push(opposed.roller);
        }
        for bearer in bearers {
            aftermath.linger(bearer, plan, opposed, play.sheets)?;
        }
        let caster = &play.sheets[opposed.roller];
        aftermath.creature = Creature::made_by(caster, &plan.recipe, opposed.level());
        if let Some(creature) = &mut aftermath.creature
            && play.sheets.is_unseen
        {
            creature.hide(play.sheets);
        }
        if let Some(first) = drains {
            for mut division in std::mem::take(&mut aftermath.dividing) {
                aftermath
                    .outcomes
                    .extend(division.take(first, i32::MAX, play.sheets));
                aftermath.outcomes.extend(division.finish(play.sheets));
            }
        }
        if plan.recipe.has(Secret::KnowTruth) {
            aftermath.question = Some(Question::Open);
        }
        aftermath.divide_where_forced(play.sheets);
        if aftermath.has_taken_effect() {
            play.ledger.make_final();
        }
        Ok(aftermath)
    }

    /// The damage to one target's body.
    pub(super) fn damage_to(target: CharacterId, recipe: &Recipe, opposed: &OpposedCheck) -> i32 {
        let level = opposed.level();
        if opposed.spares(target) {
            return recipe.outer_damage(level);
        }
        recipe.outer_damage(level) + recipe.impact_damage(level)
    }

    /// Does what is instant to one target.
    fn strike(&mut self, target: &mut Character, recipe: &Recipe, opposed: &OpposedCheck) {
        let id = target.id;
        let damage = Self::damage_to(id, recipe, opposed);
        if damage > 0 {
            self.outcomes.push(Outcome::Damaged {
                target: id,
                damage,
                total: target.arcane_mut().add_damage(damage),
            });
        } else if opposed.spares(id) {
            self.outcomes.push(Outcome::Spared(id));
        }
        let inner_damage = recipe.inner_damage(opposed.level());
        if inner_damage > 0 {
            self.dividing.push(Division {
                target: id,
                left: inner_damage,
            });
        }
        if let Some(count) = recipe.amount(Secret::KnowCapabilities) {
            let finding = Finding::about(target, &recipe.details.facts, count as usize);
            self.findings.push(finding);
        }
    }

    /// Leaves whatever lasts on one target, or on a caster who had none.
    fn linger(
        &mut self,
        id: CharacterId,
        plan: &Plan,
        opposed: &OpposedCheck,
        sheets: &mut Sheets,
    ) -> Result<(), Refusal> {
        let level = opposed.level();
        let recipe = &plan.recipe;
        let shift = recipe.details.shift.as_ref();
        if recipe.moves_skill_points() && shift.is_none() {
            self.shifting.push(id);
        } else if shift.is_some() || recipe.has(Secret::LivingMorph) {
            self.outcomes
                .push(transform(&mut sheets[id], plan, shift, level)?);
        } else if let Some(term) = recipe.term() {
            let name = effect_name(plan, level);
            if sheets.is_unseen {
                let name = format!("On {}: {name}", sheets[id].name.as_str());
                let mut aspect = Aspect::made_by(&sheets[opposed.roller], &name, term);
                aspect.is_hidden = true;
                self.unseen.push(sheets.scene.add_magic(aspect));
            } else {
                sheets[id].affect(Effect::new(name, term))?;
            }
            self.outcomes.push(Outcome::Affected(id));
        }
        Ok(())
    }

    /// Settles each target whose Inner Damage leaves no choice, up to the first whose does.
    fn divide_where_forced(&mut self, sheets: &mut Sheets) {
        while let Some(division) = self.dividing.first()
            && !division.has_choice(sheets)
        {
            let outcomes = self.dividing.remove(0).finish(sheets);
            self.outcomes.extend(outcomes);
        }
    }

    /// Whether the caster has had anything for their points. Until then, a cancel gives them back.
    pub fn has_taken_effect(&self) -> bool {
        let is_answered = !matches!(self.question, None | Some(Question::Open));
        !self.outcomes.is_empty() || !self.findings.is_empty() || is_answered
    }

    /// Whether any of it is for the caster alone.
    pub fn has_secrets(&self) -> bool {
        !self.findings.is_empty() || matches!(self.question, Some(Question::AnsweredPrivately(_)))
    }

    pub(super) fn step(&self) -> usize {
        self.steps
    }

    /// Whether a choice about this character is still to be made.
    pub(super) fn needs(&self, character: CharacterId) -> bool {
        self.shifting.contains(&character)
            || self.dividing.iter().any(|one| one.target == character)
    }

    pub(super) fn waiting_for(&self, caster: CharacterId) -> Option<Seat> {
        if !self.dividing.is_empty() || !self.shifting.is_empty() {
            return Some(caster.into());
        }
        (self.question == Some(Question::Open)).then_some(Seat::Gm)
    }

    pub(super) fn moves(&self, caster: CharacterId, sheets: &Sheets) -> Vec<(Seat, AftermathMove)> {
        let Some(seat) = self.waiting_for(caster) else {
            return Vec::new();
        };
        let moves = if let Some(division) = self.dividing.first() {
            let pools = division.pools(sheets);
            let all = pools.iter().copied().map(AftermathMove::DrainAll);
            let one = pools.iter().copied().map(AftermathMove::DrainOne);
            all.chain([AftermathMove::Spread]).chain(one).collect()
        } else if self.shifting.is_empty() {
            vec![AftermathMove::Answer, AftermathMove::AnswerPrivately]
        } else {
            vec![AftermathMove::Shift, AftermathMove::LeaveSkills]
        };
        moves.into_iter().map(|chosen| (seat, chosen)).collect()
    }

    /// Plays one of [`Aftermath::moves`], with any words that it asked for.
    pub(super) fn play(
        &mut self,
        chosen: AftermathMove,
        words: &[String],
        plan: &Plan,
        opposed: &OpposedCheck,
        play: &mut Play,
    ) -> Result<Vec<CastingEvent>, Refusal> {
        let word = |at: usize| words.get(at).map_or("", String::as_str);
        let answer = || Passage::new(word(0), "The answer");
        let earlier_outcomes = self.outcomes.len();
        let mut events = Vec::new();
        match chosen {
            AftermathMove::DrainAll(pool) => self.drain(pool, i32::MAX, play.sheets),
            AftermathMove::DrainOne(pool) => self.drain(pool, 1, play.sheets),
            AftermathMove::Spread => {
                self.outcomes
                    .extend(self.dividing.remove(0).finish(play.sheets));
                self.divide_where_forced(play.sheets);
            }
            AftermathMove::Shift => {
                let shift = Shift::new(word(0), word(1))?;
                let bearer = &mut play.sheets[self.shifting[0]];
                shift.check(bearer, play.mover)?;
                let outcome = transform(bearer, plan, Some(&shift), opposed.level())?;
                self.outcomes.push(outcome);
                self.shifting.remove(0);
            }
            AftermathMove::LeaveSkills => {
                self.shifting.remove(0);
            }
            AftermathMove::Answer => {
                events.push(self.answer(Question::Answered(answer()?), opposed.roller));
            }
            AftermathMove::AnswerPrivately => {
                events.push(self.answer(Question::AnsweredPrivately(answer()?), opposed.roller));
            }
        }
        self.steps += 1;
        if self.has_taken_effect() {
            play.ledger.make_final();
        }
        let new_outcomes = &self.outcomes[earlier_outcomes..];
        if !new_outcomes.is_empty() {
            events.push(CastingEvent::Resolved(new_outcomes.to_vec()));
        }
        Ok(events)
    }

    fn drain(&mut self, pool: Pool, most: i32, sheets: &mut Sheets) {
        let outcomes = self.dividing[0].take(pool, most, sheets);
        self.outcomes.extend(outcomes);
        self.divide_where_forced(sheets);
    }

    fn answer(&mut self, question: Question, asker: CharacterId) -> CastingEvent {
        self.question = Some(question.clone());
        CastingEvent::Answered { asker, question }
    }

    /// Ends the caster's choices, because time has passed. Inner Damage is spread, and
    /// skill points stay where they are. A question goes on waiting for a GM.
    pub(super) fn expire(&mut self, sheets: &mut Sheets) -> Expiry<Outcome> {
        if self.dividing.is_empty() && self.shifting.is_empty() {
            return Expiry::Waits;
        }
        if self.dividing.is_empty() && self.question.is_none() && !self.has_taken_effect() {
            return Expiry::Lapses;
        }
        let mut outcomes = Vec::new();
        for division in self.dividing.drain(..) {
            outcomes.extend(division.finish(sheets));
        }
        self.outcomes.extend(outcomes.clone());
        self.shifting.clear();
        self.steps += 1;
        Expiry::Lands(outcomes)
    }
}

fn transform(
    bearer: &mut Character,
    plan: &Plan,
    shift: Option<&Shift>,
    level: Level,
) -> Result<Outcome, Refusal> {
    let recipe = &plan.recipe;
    let name = Phrase::fitted(plan.name.as_str());
    let form = Form::new(name, recipe.term().unwrap_or(Term::Scene));
    let shift = shift.map(|shift| (shift, level.get()));
    let body = &mut bearer.arcane_mut().body;
    let changes = body.transform(form, &recipe.details.morph, shift)?;
    let bearer = bearer.id;
    Ok(Outcome::Transformed { bearer, changes })
}

/// What a sheet calls the effect. A spell's name tells it from others, and for a plain casting what
/// it was for does.
fn effect_name(plan: &Plan, level: Level) -> String {
    let name = format!("{} (SL {})", plan.name.as_str(), level.get());
    match &plan.recipe.details.effect {
        Some(effect) if plan.name == plan.recipe.skill.name() => {
            format!("{name}: {}", effect.as_str())
        }
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::testing::vex;
    use crate::rules::arcane::{Approach, Casting, CastingMove, OpposedMove, Skill};
    use crate::rules::common::Procedure;
    use crate::rules::common::testing::Tabletop;

    /// Vex casts at Success Level 2, with no target.
    fn applied(skill: Skill, secrets: &str) -> (Tabletop, Casting) {
        let mut top = Tabletop::new([vex()]);
        let [vex] = top.ids();
        let mut casting = top.dice("5 4").cast(skill, secrets, Approach::default());
        top.play(&mut casting, vex, CastingMove::Opposed(OpposedMove::Done));
        (top, casting)
    }

    #[test]
    fn the_caster_moves_as_many_points_as_the_level() {
        let (mut top, mut casting) = applied(Skill::Transformation, "");
        let [vex] = top.ids();
        let shift = CastingMove::Aftermath(AftermathMove::Shift);
        let skills = ["Rough Crafts", "Melee"];
        top.attempt(&mut casting, vex, shift, &skills).unwrap();
        let body = &top.sheets[vex].arcane().body;
        assert_eq!(skills.map(|skill| body.skill(skill)), [2, 4]);
    }

    #[test]
    fn points_that_were_never_moved_cannot_be_banked() {
        let (mut top, mut casting) = applied(Skill::Transformation, "Invisible Hand");
        assert_eq!(top.run(|play| casting.expire(play)), Ok(Expiry::Lapses));
        assert_eq!(top.ledger.refund(&mut top.sheets, |_| true).len(), 1);
    }

    #[test]
    fn a_question_outlives_the_scene_and_is_paid_for_once_it_is_answered() {
        let (mut top, mut casting) = applied(Skill::Divination, "Know Truth");
        assert_eq!(top.run(|play| casting.expire(play)), Ok(Expiry::Waits));
        let refunds = top.ledger.clone().refund(&mut top.sheets.clone(), |_| true);
        assert_eq!(refunds.len(), 1);

        let answer = CastingMove::Aftermath(AftermathMove::AnswerPrivately);
        let answered = top.attempt(&mut casting, Seat::Gm, answer, &["The mayor"]);
        assert!(answered.is_ok());
        assert_eq!(top.ledger.refund(&mut top.sheets, |_| true), []);
    }
}
