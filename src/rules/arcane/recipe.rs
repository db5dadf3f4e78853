//! What goes into a casting, whether the laws of magic allow it, and its bill.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::secret::SMALL_GROUP;
use super::{Bill, Known, Morph, Pool, Secret, Shift, Skill, Use};
use crate::bounded::{List, is_default};
use crate::refusal::Refusal;
use crate::refuse;
use crate::text::{Name, Passage, listed};

/// The choices that particular skills and Secrets leave to the caster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Details {
    /// What is made, moved, asked or commanded. No rule reads these words: the GM judges them.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<Passage>,
    /// The skills that Transformation moves points between.
    #[serde(skip_serializing_if = "is_default")]
    pub shift: Option<Shift>,
    /// The skill that Craft rolls first.
    #[serde(skip_serializing_if = "is_default")]
    pub craft: Option<Name>,
    /// What Living Morph changes.
    #[serde(skip_serializing_if = "is_default")]
    pub morph: List<Morph, 12>,
    /// What Know Capabilities asks about.
    #[serde(skip_serializing_if = "is_default")]
    pub facts: List<Name, 20>,
    /// What Alter Senses alters, if the caster said.
    #[serde(skip_serializing_if = "is_default")]
    pub senses: List<Name, 5>,
}

impl Details {
    /// The Grit that a Living Morph with these changes takes.
    pub(super) fn morph_cost(&self) -> i32 {
        1 + self.morph.iter().map(Morph::cost).sum::<i32>()
    }
}

/// One or two Arcane Skills, and the Secrets that are used with them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The skill whose pool pays for open Secrets.
    pub skill: Skill,
    /// Another skill that it spans.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second: Option<Skill>,
    /// Its Secrets.
    #[serde(default)]
    pub uses: List<Use, 16>,
    /// What the caster chose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub details: Details,
}

impl Recipe {
    /// A Secret with no number takes the least that `details` and the number of `targets` call for.
    pub fn new(
        skill: Skill,
        second: Option<Skill>,
        secrets: Vec<(Known, Option<i32>)>,
        details: Details,
        targets: usize,
    ) -> Result<Self, Refusal> {
        let mut uses = Vec::new();
        for (secret, given) in secrets {
            let needed = match secret {
                Known::Standard(Secret::MagicalContagion) => targets.max(1) as i32,
                Known::Standard(Secret::KnowCapabilities) => details.facts.len() as i32,
                Known::Standard(Secret::LivingMorph) => details.morph_cost(),
                _ => 0,
            };
            uses.push(Use::new(secret, given, needed)?);
        }
        let recipe = Self {
            skill,
            second: second.filter(|second| *second != skill),
            uses: List::new(uses, "Secrets in a casting")?,
            details,
        };
        recipe.check(targets)?;
        Ok(recipe)
    }

    /// Refuses whatever breaks a law of magic, or would have no effect.
    pub fn check(&self, targets: usize) -> Result<(), Refusal> {
        self.check_secrets()?;
        self.check_reach(targets as i32)?;
        self.check_details()
    }

    fn check_secrets(&self) -> Result<(), Refusal> {
        let names = self.uses.iter().map(|used| used.secret.name());
        if let Some(twice) = names.duplicates().next() {
            refuse!("{twice} is listed twice.");
        }
        for Use { secret, .. } in &self.uses {
            if let Some(own) = secret.skill().filter(|own| !self.draws_on(*own)) {
                let skills = listed(self.skills(), "or");
                refuse!("{} is a Secret of {own}, not of {skills}.", secret.name());
            }
        }
        if self.has(Secret::MagicalPersistence) && self.skills() == [Skill::Destruction] {
            refuse!("Destruction is instant, so Magical Persistence does not apply to it.");
        }
        Ok(())
    }

    fn check_reach(&self, targets: i32) -> Result<(), Refusal> {
        match self.amount(Secret::MagicalContagion) {
            None if targets > 1 => refuse!(
                "Magic reaches one target, and you named {targets}. That takes Magical Contagion."
            ),
            Some(reach) if targets > reach => {
                refuse!("This reaches {reach} targets, and you named {targets}.")
            }
            _ if targets > SMALL_GROUP && !self.has(Secret::InvisibleHand) => refuse!(
                "A caster can touch {SMALL_GROUP} targets at most. More than that takes Invisible \
                 Hand."
            ),
            _ => Ok(()),
        }
    }

    fn check_details(&self) -> Result<(), Refusal> {
        let details = &self.details;
        for (is_given, option, secret) in [
            (details.craft.is_some(), "craft", Secret::Craft),
            (!details.morph.is_empty(), "morph", Secret::LivingMorph),
            (!details.facts.is_empty(), "facts", Secret::KnowCapabilities),
        ] {
            if is_given && !self.has(secret) {
                refuse!("`{option}` goes with the Secret {secret}, so add that to `secrets`.");
            }
        }
        let asked = details.facts.len() as i32;
        if let Some(paid) = self.amount(Secret::KnowCapabilities)
            && asked > paid
        {
            refuse!("This learns {paid} of the target's numbers, and you asked for {asked}.");
        }
        if details.shift.is_some() && !self.draws_on(Skill::Transformation) {
            refuse!("Only Transformation moves skill points.");
        }
        Ok(())
    }

    /// Its skill, and then its second if it has one.
    pub fn skills(&self) -> Vec<Skill> {
        match self.second {
            Some(second) => vec![self.skill, second],
            None => vec![self.skill],
        }
    }

    /// The pools of its skills.
    pub fn pools(&self) -> Vec<Pool> {
        self.skills().into_iter().map(Skill::pool).collect()
    }

    /// Whether this is one of its skills.
    pub fn draws_on(&self, skill: Skill) -> bool {
        self.skill == skill || self.second == Some(skill)
    }

    /// Whether it uses this Secret.
    pub fn has(&self, secret: Secret) -> bool {
        self.amount(secret).is_some()
    }

    /// The number that it gives this Secret, if it uses it.
    pub fn amount(&self, secret: Secret) -> Option<i32> {
        let used = self.uses.iter().find(|used| used.is(secret))?;
        Some(used.amount.get())
    }

    /// The pool that pays for one of its Secrets.
    pub fn pool_for(&self, secret: &Known) -> Pool {
        secret.skill().unwrap_or(self.skill).pool()
    }

    /// What is paid before the roll. Magical Effect is paid after it, and only for a success.
    pub fn bill(&self) -> Bill {
        let mut bill = Bill::default();
        for used in &self.uses {
            if !used.is(Secret::MagicalEffect) {
                bill = bill.plus(self.pool_for(&used.secret), used.points());
            }
        }
        bill
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::testing::recipe;

    #[test]
    fn creation_is_not_judged_by_its_words() {
        let mut rock = recipe(Skill::Creation, "").unwrap();
        rock.details.effect = Some(Passage::fitted("a big chunk of rock"));
        assert_eq!(rock.check(1), Ok(()));
    }

    #[test]
    fn a_group_takes_contagion_and_a_large_one_the_invisible_hand() {
        let reaches = |secrets, targets| {
            let recipe = recipe(Skill::Destruction, secrets).unwrap();
            recipe.check(targets).is_ok()
        };
        assert!(!reaches("", 2));
        assert!(reaches("Contagion", 5));
        assert!(!reaches("Contagion 25", 6));
        assert!(reaches("Contagion 25, Invisible Hand", 25));
    }

    #[test]
    fn magical_effect_is_not_on_the_bill() {
        let blast = recipe(Skill::Destruction, "Massive Damage 2, Magical Effect").unwrap();
        assert_eq!(blast.bill().to_string(), "2 Vigor");
    }
}
