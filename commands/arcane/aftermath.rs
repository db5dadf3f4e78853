//! What a casting that worked does to sheets, and the choices that it leaves: dividing Inner Damage, moving skill
//! points, and a GM's answer.

use thrum::bounded::Within;
use thrum::character::Effect;
use thrum::rules::arcane::{Body, Change, Known, Level, Pool, Recipe, Secret, Skill, SkillChoice};
use thrum::rules::time::Term;

use super::casting::Setup;
use super::struggle::Struggle;
use crate::prelude::*;
use crate::question::{Question, Response};

#[derive(Default, Serialize, Deserialize)]
pub struct Aftermath {
    pub lines: Vec<String>,
    /// Targets with Inner Damage still to be divided.
    dividing: Vec<(Role, i32)>,
    /// Targets whose skill points the caster has yet to move.
    shifting: Vec<Role>,
    question: Option<Question>,
    /// What Know Capabilities learned.
    facts: Vec<String>,
    steps: usize,
}

#[derive(Debug)]
pub enum Step {
    /// Up to this many points from a pool.
    Drain(Pool, i32),
    Shift,
    LeaveSkills,
    Respond(Response),
    ViewFacts,
}

impl Aftermath {
    pub fn of(turn: &mut Turn, setup: &Setup, struggle: &Struggle) -> Result<Self> {
        let (recipe, level) = (&setup.recipe, struggle.level());
        if !struggle.prevails() {
            return Ok(Self::default());
        }
        let mut this = Self {
            lines: describe(recipe, level),
            question: recipe.has(Secret::KnowTruth).then(Question::default),
            ..Self::default()
        };
        let targets = struggle.overcome();
        for target in &targets {
            this.harm(turn, target, recipe, level)?;
        }
        for bearer in if targets.is_empty() { std::slice::from_ref(&struggle.roller) } else { &targets } {
            match recipe.term() {
                _ if recipe.moves_skill_points() && recipe.details.shift.is_none() => {
                    this.shifting.push(bearer.clone())
                }
                _ if recipe.moves_skill_points() || recipe.has(Secret::LivingMorph) => {
                    this.transform(turn, bearer, setup, recipe.details.shift.as_ref(), level)?
                }
                Some(term) => turn.change(bearer, |bearer| {
                    Ok(bearer.affect(Effect::new(format!("{} (SL {})", setup.name, level.0), term))?)
                })?,
                None => {}
            }
        }
        this.divide_where_forced(turn)?;
        Ok(this)
    }

    fn harm(&mut self, turn: &mut Turn, target: &Role, recipe: &Recipe, level: Level) -> Result<()> {
        let (damage, inner) = (recipe.damage(level), recipe.inner_damage(level));
        if damage > 0 {
            let total = turn.change(target, |target| {
                let page = target.arcane_mut();
                page.damage = Within::clamped(page.damage.get() + damage);
                Ok(page.damage.get())
            })?;
            let in_all = if total > damage { target.if_public(format!(", {total} in all")) } else { String::new() };
            self.lines.push(format!("{target} takes {damage}{in_all}."));
        }
        self.dividing.extend((inner > 0).then(|| (target.clone(), inner)));
        if let Some(count) = recipe.amount(Secret::KnowCapabilities) {
            self.facts.push(format!(
                "**{target}**: {}",
                facts(&turn.sheet(target)?.arcane().body, &recipe.details.facts, count as usize)
            ));
        }
        Ok(())
    }

    fn transform(
        &mut self,
        turn: &mut Turn,
        bearer: &Role,
        setup: &Setup,
        shift: Option<&(Name, Name)>,
        level: Level,
    ) -> Result<()> {
        let (recipe, shift) = (&setup.recipe, shift.map(|(from, to)| (from, to, level.0)));
        let (name, term) = (Phrase::fitted(setup.name.as_str()), recipe.term().unwrap_or(Term::Scene));
        let changes = turn.change(bearer, |bearer| {
            Ok(bearer.arcane_mut().body.transform(name, term, &recipe.details.morph, shift)?)
        })?;
        let changes =
            if changes.is_empty() { String::new() } else { bearer.if_public(format!(": {}", changes.join(", "))) };
        self.lines.push(format!("{bearer} is transformed{changes}."));
        Ok(())
    }

    /// Takes up to `most` of the first target's Inner Damage from each of `pools`.
    fn drain(&mut self, turn: &mut Turn, pools: &[Pool], most: i32) -> Result<()> {
        let (target, left) = &mut self.dividing[0];
        for &pool in pools {
            let (taken, now) = turn.change(target, |target| {
                let body = &mut target.arcane_mut().body;
                Ok((body.drain(pool, most.min(*left)), body.shown(pool)))
            })?;
            *left -= taken;
            self.lines.push(target.if_public(format!("{target} loses {taken}: {now}.")));
        }
        Ok(())
    }

    /// Settles each target whose damage can fall only one way, up to the first that leaves the caster a choice.
    fn divide_where_forced(&mut self, turn: &mut Turn) -> Result<()> {
        while let Some((target, left)) = self.dividing.first() {
            let (body, left) = (turn.sheet(target)?.arcane().body.clone(), *left);
            let pools = Pool::VARIANTS.iter().copied().filter(|&pool| left > 0 && body.points(pool) > 0).collect_vec();
            if pools.len() > 1 && pools.iter().map(|&pool| body.points(pool)).sum::<i32>() > left {
                break;
            }
            self.drain(turn, &pools, left)?;
            self.dividing.remove(0);
        }
        Ok(())
    }

    pub fn draw<A: std::fmt::Debug>(
        &self,
        turn: &Turn,
        reply: Reply,
        caster: &Role,
        action: fn(Step) -> A,
    ) -> Result<Face<A>> {
        let face = match (self.dividing.first(), self.shifting.first(), &self.question) {
            (Some((target, left)), ..) => {
                let all = Pool::VARIANTS.iter().map(|&pool| Offer::new(pool, Step::Drain(pool, i32::MAX), caster));
                let one = Pool::VARIANTS.iter().map(|&pool| {
                    Offer::new(format!("1 from {pool}"), Step::Drain(pool, 1), caster).in_menu("Take one point")
                });
                let (held, left) = (
                    target.if_public(super::pools(&turn.sheet(target)?.arcane().body)),
                    target.if_public(format!("{left} ")),
                );
                let reply = reply
                    .line(format!("Divide the {left}points among {target}'s pools. {held}"))
                    .footer("A button takes all that the pool can give.");
                Face::new(reply).offers(all.chain(one)).waiting_for([caster])
            }
            (_, Some(target), _) => {
                let form =
                    Form::new(format!("Move {target}'s points")).field("From the skill", 60).field("To the skill", 60);
                Face::new(reply)
                    .offer(Offer::new("Move points", Step::Shift, caster).main().asks(form))
                    .offer(Offer::new("Done", Step::LeaveSkills, caster))
                    .waiting_for([caster])
            }
            (.., Some(question)) => question.draw(reply, caster, Step::Respond),
            _ => Face::new(reply),
        };
        let label = if self.question.is_some() { "View capabilities" } else { "View" };
        Ok(face
            .offers((!self.facts.is_empty()).then(|| Offer::new(label, Step::ViewFacts, caster).main()))
            .step(self.steps)
            .map(action))
    }

    pub fn press(
        &mut self,
        turn: &mut Turn,
        step: Step,
        input: &[String],
        setup: &Setup,
        level: Level,
    ) -> Result<Option<Reply>> {
        match step {
            Step::ViewFacts => return Ok(Some(Reply::new("Know Capabilities").lines(&self.facts).private())),
            Step::Respond(response) => return self.question.get_or_insert_default().respond(response, input),
            Step::Drain(pool, most) => self.drain(turn, &[pool], most).and_then(|()| self.divide_where_forced(turn))?,
            Step::LeaveSkills => drop(self.shifting.remove(0)),
            Step::Shift => {
                let bearer = self.shifting.remove(0);
                self.transform(turn, &bearer, setup, Some(&Change::shift(&input[0], &input[1])?), level)?;
            }
        }
        self.steps += 1;
        Ok(None)
    }
}

/// What each skill and Secret in the recipe comes to.
fn describe(recipe: &Recipe, level: Level) -> Vec<String> {
    let (amount, has) = (|secret| recipe.amount(secret), |secret| recipe.has(secret));
    let of_skill = |skill| match skill {
        Skill::Creation
            if recipe.uses.iter().any(|used| matches!(used.secret, Known::HomeMade(_))) && !has(Secret::CreateMass) =>
        {
            None
        }
        Skill::Creation => {
            let size = recipe.body_masses().map_or("two handfuls".into(), |masses| {
                format!("{masses} body mass{}", if masses == 1 { "" } else { "es" })
            });
            Some(format!(
                "Makes {size} of {}.",
                if has(Secret::CreateAnything) { "one pure material" } else { "an element" }
            ))
        }
        Skill::Apportation if recipe.details.effect.is_some() && !has(Secret::Strength) => {
            amount(Secret::Speed).map(|times| format!("It moves at {times}× running speed."))
        }
        Skill::Apportation => {
            let mass = amount(Secret::Strength)
                .map_or("what one hand could lift".into(), |times| format!("{times}× the caster's mass"));
            Some(format!(
                "Moves {mass}, {}.",
                amount(Secret::Speed).map_or("slowly".into(), |times| format!("at {times}× running speed"))
            ))
        }
        Skill::Divination if has(Secret::KnowTruth) => {
            Some("The GM answers, as clearly as the Success Level allows.".into())
        }
        Skill::Divination => Some(
            amount(Secret::KnowCapabilities)
                .map_or("Senses any magic aura.".into(), |count| format!("Learns {}.", counted(count, "fact"))),
        ),
        Skill::Enchantment => {
            let what = amount(Secret::AlterSenses)
                .map_or("Forces the caster's will".into(), |senses| format!("Alters {}", counted(senses, "sense")));
            Some(format!(
                "{what}, and those affected {}.",
                if has(Secret::GentleTouch) { "do not notice" } else { "know it" }
            ))
        }
        Skill::Transformation if recipe.moves_skill_points() => {
            Some(format!("Moves up to {} between two skills.", counted(level.0, "point")))
        }
        Skill::Transformation => amount(Secret::LivingMorph).map(|points| {
            let spare = points - 1 - recipe.details.morph.iter().map(Change::cost).sum::<i32>();
            let spare = (spare > 0).then(|| format!("{} for the table to settle", counted(spare, "extra")));
            let changes = recipe.details.morph.iter().map(Change::to_string).chain(spare).join(", ");
            format!(
                "A living form{}.",
                if changes.is_empty() { " of the same size".into() } else { format!(": {changes}") }
            )
        }),
        Skill::Destruction => None,
    };
    let home_made = recipe
        .uses
        .iter()
        .filter_map(|used| if let Known::HomeMade(home) = &used.secret { Some(home.does.to_string()) } else { None });
    let yields = recipe.yields(level).map(|(number, unit)| format!("**{number} {unit}**"));
    let reach = amount(Secret::MagicalContagion).map(|most| {
        format!(
            "Reaches {}.",
            if most > 100 { "all in sight".into() } else { format!("up to {}", counted(most, "target")) }
        )
    });
    recipe
        .skills()
        .filter_map(of_skill)
        .chain(home_made)
        .chain(yields)
        .chain(reach)
        .chain(recipe.term().map(|term| format!("It lasts {term}.")))
        .collect()
}

/// What was asked, and then for any points left over the best skill and the largest pools.
fn facts(body: &Body, asked: &[Name], count: usize) -> String {
    let ranked = body.ranked();
    let placed = |place: usize, title| {
        ranked.get(place).map_or(format!("no {title} skill"), |(name, score)| format!("{title} skill {name} {score}"))
    };
    let answer = |fact: &Name| match (
        Pool::VARIANTS.iter().find(|pool| fact.is(pool.to_string())),
        SkillChoice::read(fact.as_str()),
    ) {
        (Some(&pool), _) => body.shown(pool),
        (_, Ok(SkillChoice::Best)) => placed(0, "best"),
        (_, Ok(SkillChoice::SecondBest)) => placed(1, "second best"),
        _ => format!("{fact} {}", body.skill(fact.as_str())),
    };
    let pools = Pool::VARIANTS.iter().sorted_by_key(|&&pool| -body.room(pool)).map(|&pool| body.shown(pool));
    let others = ranked.iter().skip(1).map(|(name, score)| format!("{name} {score}"));
    asked.iter().map(answer).chain([placed(0, "best")]).chain(pools).chain(others).unique().take(count).join(", ")
}
