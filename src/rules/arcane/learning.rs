//! Learning Secrets, and writing, taking and teaching spells.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::page::DAMAGE;
use super::{ArcanePage, Bill, Known, Pool, Recipe, Sample, Secret, Skill, Spell};
use crate::bounded::Within;
use crate::refusal::Refusal;
use crate::rules::common::{Character, Mover};
use crate::text::{Name, pick};
use crate::{refusal, refuse};

/// Something that a character can learn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lesson {
    /// A spell, for the first time or again.
    Spell(Box<Spell>),
    /// A Secret.
    Secret(Known),
}

impl Lesson {
    /// What it is called.
    pub fn name(&self) -> Name {
        match self {
            Self::Spell(spell) => spell.name.clone(),
            Self::Secret(secret) => secret.name(),
        }
    }
}

/// Whether a name already means something on every arcane page.
pub fn is_reserved(name: &Name) -> bool {
    let secrets = Known::all(Vec::new());
    Known::called(name.as_str(), &secrets).is_some()
        || name.variant::<Sample>().is_some()
        || name.variant::<Pool>().is_some()
        || name.variant::<Skill>().is_some()
        || name.is(DAMAGE)
}

impl ArcanePage {
    /// The page's own spells, and then the samples that are not on it.
    fn spells_in_reach(&self) -> impl Iterator<Item = Spell> {
        let all = self.spells.iter().cloned().chain(Spell::samples());
        all.unique_by(|spell| spell.name.clone())
    }

    /// One of the page's own spells, or else a sample, by its name or a part of it.
    pub fn spell_in_reach(&self, typed: &str) -> Result<Spell, Refusal> {
        let spells = self.spells_in_reach();
        let named = spells.map(|spell| (spell.name.clone(), spell));
        pick("spell", typed, named)
    }

    /// All that `/arcane learn` can name, at a table that has these Secrets.
    pub fn lessons(&self, secrets: Vec<Known>) -> Vec<Lesson> {
        let spells = self.spells_in_reach().map(Box::new).map(Lesson::Spell);
        let secrets = secrets.into_iter().map(Lesson::Secret);
        spells.chain(secrets).collect()
    }
}

impl Character {
    /// One of the spells that they have taken, by its name or a part of it.
    pub fn taken_spell(&self, typed: &str) -> Result<&Spell, Refusal> {
        let named = self
            .arcane()
            .spells
            .iter()
            .map(|spell| (&spell.name, spell));
        pick("spell", typed, named).map_err(|why| {
            let why = match self.arcane().spells_in_reach().find(|it| it.name.is(typed)) {
                Some(untaken) => format!("{} has not taken {}.", self.name, untaken.name),
                None => why.to_string(),
            };
            refusal!("{why} A spell must be taken first, with `/arcane learn` or `/arcane write`.")
        })
    }

    /// Refuses unless they have a point in each of the recipe's skills.
    pub(super) fn require_skills_for(&self, recipe: &Recipe) -> Result<(), Refusal> {
        for skill in recipe.skills() {
            if self.arcane().body.skill(skill.name()) < 1 {
                refuse!(
                    "{} has {skill} 0, and an Arcane Skill needs at least 1. `/character set` \
                     raises it.",
                    self.name
                );
            }
        }
        Ok(())
    }

    /// Refuses unless they know each of the recipe's Secrets.
    pub(super) fn require_secrets_for(&self, recipe: &Recipe) -> Result<(), Refusal> {
        for used in &recipe.uses {
            if !self.arcane().knows(&used.secret) {
                refuse!(
                    "{} does not know the Secret {}. `/arcane learn` adds it.",
                    self.name,
                    used.secret.name()
                );
            }
        }
        Ok(())
    }

    /// Writes a new spell, from skills and Secrets that they have, at a table that has `secrets`.
    pub fn write_spell(&mut self, spell: Spell, secrets: &[Known]) -> Result<(), Refusal> {
        self.require_skills_for(&spell.recipe)?;
        self.require_secrets_for(&spell.recipe)?;
        if spell.recipe.has(Secret::MagicalEffect) {
            refuse!(
                "Magical Effect is bought after the roll, with its button, so it is no part of a \
                 spell."
            );
        }
        let name = &spell.name;
        let page = self.arcane_mut();
        let is_taken = is_reserved(name)
            || page.spell(name).is_some()
            || page.body.skills.iter().any(|(skill, _)| name.is(skill))
            || secrets.iter().any(|secret| name.is(secret.name()));
        if is_taken {
            refuse!(
                "{name} is the name of a spell, Secret, skill or pool already. `/arcane learn` \
                 takes a spell again."
            );
        }
        page.put_spell(spell)
    }

    /// Takes a Secret, a sample spell, or one of their spells again. Returns it as they now have
    /// it.
    pub fn learn_arcane(&mut self, lesson: Lesson, mover: Mover) -> Result<Lesson, Refusal> {
        match lesson {
            Lesson::Secret(secret) => {
                if self.arcane().knows(&secret) {
                    refuse!("{} knows {} already.", self.name, secret.name());
                }
                self.arcane_mut().put_secret(secret.name())?;
                Ok(Lesson::Secret(secret))
            }
            Lesson::Spell(spell) => {
                let spell = self.taken_once_more(*spell, mover)?;
                self.arcane_mut().put_spell(spell.clone())?;
                Ok(Lesson::Spell(Box::new(spell)))
            }
        }
    }

    fn taken_once_more(&self, mut spell: Spell, mover: Mover) -> Result<Spell, Refusal> {
        let name = &spell.name;
        if self.arcane().spell(name).is_some() {
            if spell.bills().iter().all(Bill::is_free) {
                refuse!("{name} costs nothing already.");
            }
            spell.taken = Within::new(spell.taken.get() + 1, "The times that a spell is taken")?;
        } else if let Err(why) = self.require_secrets_for(&spell.recipe)
            && !mover.is_gm
        {
            refuse!("{why} Without its Secrets, {name} must be taught, or given by a GM.");
        }
        Ok(spell)
    }
}

/// Refuses a pupil who has the spell already, or lacks its skills. They need none of its Secrets.
pub fn require_teachable(spell: &Spell, pupil: &Character) -> Result<(), Refusal> {
    if pupil.arcane().spell(&spell.name).is_some() {
        refuse!(
            "{} has {} already. They can take it again with `/arcane learn`.",
            pupil.name,
            spell.name
        );
    }
    pupil.require_skills_for(&spell.recipe)
}

/// Gives a pupil a spell, taken once however often its teacher has taken it, and returns it.
pub fn teach(spell: &Spell, pupil: &mut Character) -> Result<Spell, Refusal> {
    require_teachable(spell, pupil)?;
    let taught = Spell {
        taken: Within::clamped(1),
        ..spell.clone()
    };
    pupil.arcane_mut().put_spell(taught.clone())?;
    Ok(taught)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;

    #[test]
    fn a_spell_is_taken_again_until_it_is_free() {
        let mut vex = pc("Vex").with_arcane("Hurl");
        let mut take_again = || {
            let spell = vex.arcane().spell_in_reach("Hurl")?;
            vex.learn_arcane(Lesson::Spell(spell.into()), Mover::default())
        };
        assert!(take_again().is_ok());
        assert!(take_again().is_ok());
        assert!(take_again().is_err());
    }

    #[test]
    fn a_pupil_needs_the_skill_but_not_the_secrets_and_takes_it_once() {
        let vex = pc("Vex").with_arcane("Wrack 3");
        let wrack = vex.taken_spell("Wrack").unwrap();
        assert!(teach(wrack, &mut pc("Rian")).is_err());

        let mut rian = pc("Rian").with_arcane("Destruction 1");
        let alone = Lesson::Spell(Sample::Wrack.spell().into());
        assert!(rian.learn_arcane(alone, Mover::default()).is_err());
        assert_eq!(teach(wrack, &mut rian).unwrap().taken.get(), 1);
    }
}
