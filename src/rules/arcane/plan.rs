//! A casting before any dice fall: what is cast, how the caster goes about it, and whether they
//! can.

use serde::{Deserialize, Serialize};

use super::{Bill, Body, Impact, Order, Pool, Recipe, Sample, Secret, Skill, Spell};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Character, Play, Sheets};
use crate::text::{Name, fold};

/// What is cast, and at what price.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The spell, or else the skill.
    pub name: Name,
    /// What goes into it.
    pub recipe: Recipe,
    /// What is paid before the roll.
    pub bill: Bill,
}

/// How a caster goes about a casting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Approach {
    /// Bonus dice less penalty dice.
    pub extra_dice: i32,
    /// Whether the targets that the caster's player also plays are willing.
    pub is_willing: bool,
    /// Whether a dropped or hurled mass harms the willing, if the caster says.
    pub harms_the_willing: Option<bool>,
    /// Whether the casting's bonus die is bought before the roll, as it must be under penalty dice.
    pub buys_die: bool,
    /// The pool that buys a bonus die for the touch, if one is rolled.
    pub touch_die: Option<Pool>,
    /// The pool that buys a bonus die for the lead-in.
    pub craft_die: Option<Pool>,
    /// The pool that Inner Damage comes from first, if the caster says beforehand.
    pub drains: Option<Pool>,
}

impl Plan {
    /// A casting that is no spell, so that the caster must know each of its Secrets.
    pub fn improvised(caster: &Character, recipe: Recipe) -> Result<Self, Refusal> {
        caster.require_skills_for(&recipe)?;
        caster.require_secrets_for(&recipe)?;
        Ok(Self {
            name: recipe.skill.name(),
            bill: recipe.bill(),
            recipe,
        })
    }

    /// The casting of a spell that the caster has taken, with any details that `order` gives.
    pub fn of_spell(
        caster: &Character,
        typed: &str,
        order: &Order,
        discount: Option<Pool>,
    ) -> Result<Self, Refusal> {
        let mut spell = caster.taken_spell(typed)?.clone();
        spell.recipe.details = order.details_over(spell.recipe.details)?;
        Self::of_written(caster, spell, discount)
    }

    /// The casting of a spell as it is written. The caster needs none of its Secrets.
    pub fn of_written(
        caster: &Character,
        spell: Spell,
        discount: Option<Pool>,
    ) -> Result<Self, Refusal> {
        caster.require_skills_for(&spell.recipe)?;
        Ok(Self {
            bill: spell.bill_for(&caster.arcane().body, discount)?,
            name: spell.name,
            recipe: spell.recipe,
        })
    }

    /// The sample spell that it is, if any.
    pub fn sample(&self) -> Option<Sample> {
        Sample::of(&self.name, &self.recipe)
    }

    /// The skill that is rolled: the lower of two, unless a sample spell says otherwise.
    pub(super) fn rolled_skill(&self, caster: &Body) -> Skill {
        let first = self.recipe.skill;
        let is_lower = |second: &Skill| caster.skill(second.name()) < caster.skill(first.name());
        match self.recipe.second {
            Some(second) if is_lower(&second) && self.sample().is_none() => second,
            _ => first,
        }
    }

    /// Whom a dropped or hurled mass harms. Only Hurl harms the willing unless the caster says so.
    pub(super) fn impact(&self, approach: &Approach) -> Impact {
        let by_default = self.sample() == Some(Sample::Hurl);
        if !self.recipe.has_impact() {
            Impact::Absent
        } else if approach.harms_the_willing.unwrap_or(by_default) {
            Impact::HarmsTheWilling
        } else {
            Impact::SparesTheWilling
        }
    }

    /// Whether it does not hurt a target, hurl them or force their will.
    pub(super) fn is_harmless(&self, approach: &Approach) -> bool {
        let is_a_cloak = self.sample() == Some(Sample::BeUnseen);
        !self.recipe.draws_on(Skill::Destruction)
            && (is_a_cloak || !self.recipe.draws_on(Skill::Enchantment))
            && self.impact(approach) == Impact::Absent
    }

    /// The same casting again, at the price that it has now.
    pub fn again(self, caster: &Character) -> Result<Self, Refusal> {
        if self.name == self.recipe.skill.name() {
            return Self::improvised(caster, self.recipe);
        }
        let mut spell = caster.taken_spell(self.name.as_str())?.clone();
        if spell.recipe.uses == self.recipe.uses {
            spell.recipe.details = self.recipe.details;
        }
        Self::of_written(caster, spell, None)
    }

    /// Refuses a casting that could come to nothing, before anything is paid, and fills in the
    /// craft that leads in if the caster named none.
    pub(super) fn prepare(
        &mut self,
        caster: CharacterId,
        approach: &Approach,
        targets: &[CharacterId],
        play: &Play,
    ) -> Result<(), Refusal> {
        self.check_targets(targets.len())?;
        self.check_approach(approach)?;
        if self.recipe.has(Secret::Craft) {
            self.recipe.details.craft = Some(self.craft(&play.sheets[caster].arcane().body)?);
        }
        if let Some(shift) = &self.recipe.details.shift {
            let bearers = if targets.is_empty() {
                &[caster]
            } else {
                targets
            };
            for &bearer in bearers {
                shift.check(&play.sheets[bearer], play.mover)?;
            }
        }
        Ok(())
    }

    pub(super) fn check_targets(&self, targets: usize) -> Result<(), Refusal> {
        if self.sample() == Some(Sample::BeUnseen) && targets > 1 {
            refuse!(
                "Be Unseen hides one target, and you named {targets}. Its Contagion covers those \
                 who look for them."
            );
        }
        self.recipe.check(targets)?;
        for secret in [Secret::InnerDamage, Secret::KnowCapabilities] {
            if self.recipe.has(secret) && targets == 0 {
                refuse!("{secret} needs a `target`.");
            }
        }
        Ok(())
    }

    fn check_approach(&self, approach: &Approach) -> Result<(), Refusal> {
        if approach.harms_the_willing.is_some() && !self.recipe.has_impact() {
            refuse!("`harm` goes with Speed or Create Mass, which this does not use.");
        }
        if approach.touch_die.is_some() && !self.recipe.needs_touch() {
            refuse!("This needs no touch, so leave out `touch_die`.");
        }
        if approach.drains.is_some() && !self.recipe.has(Secret::InnerDamage) {
            refuse!("`drain` goes with Inner Damage, which this does not use.");
        }
        if approach.craft_die.is_some() && !self.recipe.has(Secret::Craft) {
            refuse!("`craft_die` goes with the Secret Craft, which this does not use.");
        }
        Ok(())
    }

    /// Refuses to hide a transformation of anyone whom the table knows, since the board and their
    /// sheet would give it away.
    pub(super) fn require_may_be_hidden(
        &self,
        caster: CharacterId,
        targets: &[CharacterId],
        sheets: &Sheets,
    ) -> Result<(), Refusal> {
        let transforms = self.recipe.moves_skill_points() || self.recipe.has(Secret::LivingMorph);
        let bearers = if targets.is_empty() {
            &[caster]
        } else {
            targets
        };
        let known = bearers.iter().find(|&&id| !sheets[id].is_hidden);
        if let Some(&known) = known.filter(|_| transforms && sheets.is_unseen) {
            refuse!(
                "Everyone would see that {} is transformed, so leave out `visibility`.",
                sheets[known].name
            );
        }
        Ok(())
    }

    /// The craft that was named, or else the caster's best skill that sounds like a craft or art.
    pub(super) fn craft(&self, caster: &Body) -> Result<Name, Refusal> {
        let is_craft = |name: &Name| {
            let mut words = name.as_str().split(' ').map(fold);
            words.any(|word| word.contains("craft") || word.starts_with("art"))
        };
        let mut own = caster.ranked().into_iter().map(|(name, _)| name);
        let named = self.recipe.details.craft.clone();
        let Some(craft) = named.or_else(|| own.find(is_craft)) else {
            refuse!("Craft rolls a craft or an art first. Name it with `craft`.");
        };
        if craft.variant::<Skill>().is_some() {
            refuse!("Craft rolls a craft or an art, and {craft} is an Arcane Skill.");
        }
        Ok(craft)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::testing::{recipe, vex};
    use crate::rules::common::testing::{Tabletop, pc};

    #[test]
    fn two_skills_roll_the_lower_except_in_a_sample_spell() {
        let caster = vex().with_arcane("Transformation 9, Creation 1");
        let body = &caster.arcane().body;
        let sword = Plan::of_spell(&caster, "Instant Sword", &Order::default(), None).unwrap();
        assert_eq!(sword.rolled_skill(body), Skill::Transformation);

        let mut spanning = recipe(Skill::Transformation, "").unwrap();
        spanning.second = Some(Skill::Creation);
        let plan = Plan::improvised(&caster, spanning).unwrap();
        assert_eq!(plan.rolled_skill(body), Skill::Creation);
    }

    #[test]
    fn wrack_with_no_target_is_refused_before_it_is_paid_for() {
        let mut top = Tabletop::new([vex()]);
        assert!(top.cast_spell("Wrack").is_err());
        assert_eq!(top.ledger.payments().count(), 0);
    }

    #[test]
    fn be_unseen_hides_one_target() {
        let mut one = Tabletop::new([vex(), pc("Rian")]);
        let mut two = Tabletop::new([vex(), pc("Rian"), pc("Deet")]);
        assert!(one.cast_spell("Be Unseen").is_ok());
        assert!(two.cast_spell("Be Unseen").is_err());
    }
}
