//! What a recipe does when it works.

use super::{HomeSecret, Known, Level, REACT, RESIST, Recipe, Secret, Skill, Use};
use crate::rules::common::time::{HOUR, Term};
use crate::text::Name;

impl Recipe {
    /// Whether the caster must lay a hand on the target. What is hurled starts in the hand, and
    /// needs no touch.
    pub fn needs_touch(&self) -> bool {
        !self.has(Secret::InvisibleHand) && !self.has(Secret::Speed)
    }

    /// The skill that a target resists it with.
    pub fn resisted_with(&self) -> &'static str {
        if self.has_impact() { REACT } else { RESIST }
    }

    /// The bonus dice that its Secrets give.
    pub fn bonus_dice(&self) -> i32 {
        i32::from(self.has(Secret::SympatheticMagic))
    }

    /// Whether it drops or hurls a mass, which can hurt.
    pub fn has_impact(&self) -> bool {
        self.has(Secret::Speed) || self.has(Secret::CreateMass)
    }

    /// The damage from a mass that is dropped or hurled.
    pub fn impact_damage(&self, level: Level) -> i32 {
        let speed = self.amount(Secret::Speed).unwrap_or(0);
        let strength = self.amount(Secret::Strength).unwrap_or(1);
        let mass = self.amount(Secret::CreateMass).unwrap_or(0);
        level.get() * (speed * strength + mass)
    }

    fn destruction(&self, level: Level) -> i32 {
        if !self.draws_on(Skill::Destruction) {
            return 0;
        }
        level.get() * (1 + self.amount(Secret::MassiveDamage).unwrap_or(0))
    }

    /// The damage that Destruction does to each target's body.
    pub fn outer_damage(&self, level: Level) -> i32 {
        self.destruction(level) - self.inner_damage(level)
    }

    /// The points that Destruction takes from each target's pools.
    pub fn inner_damage(&self, level: Level) -> i32 {
        if self.has(Secret::InnerDamage) {
            self.destruction(level)
        } else {
            0
        }
    }

    /// How many times the caster's own mass Create Mass makes.
    pub fn body_masses(&self) -> Option<u128> {
        let points = self.amount(Secret::CreateMass)?;
        Some(1 << (points - 1).clamp(0, 98))
    }

    /// The Grit spent on Living Morph beyond what its listed changes take.
    pub fn unlisted_morphs(&self) -> i32 {
        let spent = self.amount(Secret::LivingMorph).unwrap_or(0);
        (spent - self.details.morph_cost()).max(0)
    }

    /// Whether it is plain Transformation, which moves skill points.
    pub fn moves_skill_points(&self) -> bool {
        let mut secrets = self.uses.iter().map(|used| &used.secret);
        let does_more = secrets.any(|secret| secret.skill() == Some(Skill::Transformation));
        self.details.shift.is_some() || (self.skill == Skill::Transformation && !does_more)
    }

    /// How long it lasts, unless it is instant.
    pub fn term(&self) -> Option<Term> {
        if let Some(milestone) = self.uses.iter().find_map(Use::milestone) {
            return Some(Term::Until(milestone));
        }
        let lingers = |skill| match skill {
            Skill::Destruction | Skill::Divination => false,
            Skill::Apportation => !self.has(Secret::Speed),
            Skill::Creation | Skill::Enchantment | Skill::Transformation => true,
        };
        let is_lingering = self.skills().into_iter().any(lingers);
        is_lingering.then_some(Term::Seconds(HOUR))
    }

    /// The Advances of the being that it makes, if it uses Create Life.
    pub fn advances(&self, level: Level) -> Option<i32> {
        let create_life = HomeSecret::create_life();
        let unit = &create_life.yields.as_ref()?.unit;
        let (advances, _) = self.yields(level).into_iter().find(|(_, of)| *of == unit)?;
        self.home_made().contains(&&create_life).then_some(advances)
    }

    /// The home-made Secrets that it uses.
    pub fn home_made(&self) -> Vec<&HomeSecret> {
        let secrets = self.uses.iter().filter_map(|used| match &used.secret {
            Known::HomeMade(home) => Some(home),
            Known::Standard(_) => None,
        });
        secrets.collect()
    }

    /// The number that each home-made Secret works out, with its unit.
    pub fn yields(&self, level: Level) -> Vec<(i32, &Name)> {
        let mut numbers = Vec::new();
        for used in &self.uses {
            if let Known::HomeMade(home) = &used.secret
                && let Some(yields) = &home.yields
            {
                let number = used.points() + level.get() + yields.offset.get();
                numbers.push((number.max(0), &yields.unit));
            }
        }
        numbers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::testing::recipe;

    #[test]
    fn damage_at_success_level_2() {
        let damage = |skill, secrets| {
            let recipe = recipe(skill, secrets).unwrap();
            let level = Level::of(12);
            recipe.outer_damage(level) + recipe.impact_damage(level)
        };
        assert_eq!(damage(Skill::Destruction, ""), 2);
        assert_eq!(damage(Skill::Destruction, "Massive Damage 3"), 8);
        assert_eq!(damage(Skill::Destruction, "Inner Damage"), 0);
        assert_eq!(damage(Skill::Apportation, "Speed 3, Strength 2"), 12);
        assert_eq!(damage(Skill::Apportation, "Strength 2"), 0);
        assert_eq!(damage(Skill::Creation, "Create Mass 4"), 8);
    }
}
