//! The six Arcane Skills, and the ordinary skills that magic calls for.

use serde::{Deserialize, Serialize};

use super::Pool;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::Character;
use crate::rules::common::line::capitalised;
use crate::text::{Name, slip_for};

/// Touches an unwilling target.
pub const MELEE: &str = "Melee";
/// Fights with the body alone.
pub const BASH_AND_HOLD: &str = "Bash and Hold";
/// Opposes magic.
pub const RESIST: &str = "Resist";
/// Dodges a dropped or hurled mass, in place of Resist.
pub const REACT: &str = "React";
/// The ordinary skills that the rules name.
pub const USUAL_SKILLS: [&str; 3] = [MELEE, RESIST, REACT];

/// An Arcane Skill, which cannot be used without a point in it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// Makes an element from nothing.
    Creation,
    /// Does damage.
    Destruction,
    /// Moves things.
    Apportation,
    /// Senses and learns.
    Divination,
    /// Forces the caster's will on someone.
    Enchantment,
    /// Changes someone.
    Transformation,
}

impl Skill {
    /// The pool that pays for its Secrets and its bonus dice.
    pub fn pool(self) -> Pool {
        match self {
            Self::Creation => Pool::Force,
            Self::Destruction => Pool::Vigor,
            Self::Apportation => Pool::Grace,
            Self::Divination => Pool::Wits,
            Self::Enchantment => Pool::Charm,
            Self::Transformation => Pool::Grit,
        }
    }

    /// Its name, as a sheet has it.
    pub fn name(self) -> Name {
        Name::fitted(&self.to_string())
    }
}

impl Character {
    /// The skill that was typed for a check. A slip of the thumb is refused, since it would roll
    /// at 0.
    pub fn skill_to_check(&self, typed: &str) -> Result<Name, Refusal> {
        let skill = Name::new(&capitalised(typed), "The skill")?;
        let body = &self.arcane().body;
        if body.skill(&skill) > 0 || USUAL_SKILLS.iter().any(|usual| skill.is(usual)) {
            return Ok(skill);
        }
        if skill.variant::<Skill>().is_some() {
            refuse!(
                "{} has {skill} 0, and an Arcane Skill needs at least 1.",
                self.name
            );
        }
        let own = body.ranked().into_iter().map(|(name, _)| name);
        match slip_for(typed, own) {
            Some(meant) => refuse!("{} has no {skill}. Did you mean **{meant}**?", self.name),
            None => Ok(skill),
        }
    }
}

/// The skill that the targets of a check resist with, from its `against` option.
pub fn resisting_skill(typed: Option<&str>, has_target: bool) -> Result<Name, Refusal> {
    let Some(typed) = typed else {
        return Ok(Name::fitted(RESIST));
    };
    if !has_target {
        refuse!("`against` is the target's skill, so give a `target` too.");
    }
    if let Some(meant) = slip_for(typed, [RESIST, REACT, MELEE]) {
        refuse!("`against` looks like a slip for **{meant}**.");
    }
    Name::new(&capitalised(typed), "The skill")
}

#[cfg(test)]
mod tests {
    use crate::rules::common::testing::pc;

    #[test]
    fn an_ordinary_skill_may_be_at_0_but_not_an_arcane_one_or_a_slip() {
        let vex = pc("Vex").with_arcane("Stealth 2");
        let is_allowed = |typed| vex.skill_to_check(typed).is_ok();
        let typed = ["stealth", "Resist", "Swim", "Creation", "Stelth"];
        assert_eq!(typed.map(is_allowed), [true, true, true, false, false]);
    }
}
