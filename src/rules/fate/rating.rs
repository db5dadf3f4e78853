//! What a character adds to the dice.

use serde::{Deserialize, Serialize};

use super::{ActionKind, Stunt};
use crate::bounded::is_default;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::Character;
use crate::rules::common::line::capitalised;
use crate::text::{Name, slip_for};

/// One named number in a rating.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bonus {
    /// The skill, stunt or effect.
    pub name: Name,
    /// What it adds.
    pub amount: i32,
}

/// All that is added to the dice: a skill, and the stunts and effects that count on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// The skill that is used, if there is one.
    pub skill: Option<Bonus>,
    /// The skill that was called for, where the character lacks it and its twin stands in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stands_in_for: Option<Name>,
    /// Everything else.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonuses: Vec<Bonus>,
    /// The action that it is for, where that is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub action: Option<ActionKind>,
}

impl Rating {
    /// The sum.
    pub fn total(&self) -> i32 {
        let parts = self.skill.iter().chain(&self.bonuses);
        parts.map(|bonus| bonus.amount).sum()
    }

    /// With one more bonus, unless it is 0.
    pub fn plus(mut self, name: &str, amount: i32) -> Self {
        if amount != 0 {
            let name = Name::fitted(name);
            self.bonuses.push(Bonus { name, amount });
        }
        self
    }

    /// With +1 for each helper, who must have the skill.
    pub fn helped_by(mut self, helpers: &[Character]) -> Result<Self, Refusal> {
        for helper in helpers {
            let Some(skill) = self.stands_in_for.as_ref().or(self.skill_names().next()) else {
                refuse!("Name the `skill` that they are helping with.");
            };
            helper.require_skill(skill.as_str(), "help")?;
            self = self.plus(&format!("{}'s help", helper.name.as_str()), 1);
        }
        Ok(self)
    }

    /// The skill's name, and the name of the one that it stands in for.
    pub(super) fn skill_names(&self) -> impl Iterator<Item = &Name> {
        let used = self.skill.iter().map(|skill| &skill.name);
        used.chain(&self.stands_in_for)
    }

    /// Whether `stunt` is for this rating's skill.
    pub(super) fn suits(&self, stunt: &Stunt) -> bool {
        let is_its_skill = |skill: &Name| self.skill_names().any(|name| name.is(skill));
        let is_another_action = self
            .action
            .zip(stunt.action)
            .is_some_and(|(own, its)| own != its);
        stunt.skill.as_ref().is_some_and(is_its_skill) && !is_another_action
    }
}

impl Character {
    /// A skill under the best bonus and the worst penalty that effects put on it, with no stunts.
    /// This is what a defence that is not rolled comes to.
    pub fn bare_rating(&self, skill: &str) -> Rating {
        let called_for = Name::fitted(skill);
        let (name, amount) = self
            .fate()
            .listed_or_twin(skill)
            .unwrap_or((&called_for, 0));
        let mut rating = Rating {
            stands_in_for: (!name.is(skill)).then(|| called_for.clone()),
            skill: Some(Bonus {
                name: name.clone(),
                amount,
            }),
            bonuses: Vec::new(),
            action: None,
        };

        let mut modifiers = Vec::new();
        for effect in &self.effects {
            if let Some(modifier) = &effect.modifier
                && rating
                    .skill_names()
                    .any(|name| modifier.on.covers(name.as_str()))
            {
                modifiers.push(Bonus {
                    name: Name::fitted(effect.name.as_str()),
                    amount: modifier.amount.get(),
                });
            }
        }
        let best = modifiers.iter().max_by_key(|bonus| bonus.amount);
        let worst = modifiers.iter().min_by_key(|bonus| bonus.amount);
        rating
            .bonuses
            .extend(best.filter(|bonus| bonus.amount > 0).cloned());
        rating
            .bonuses
            .extend(worst.filter(|bonus| bonus.amount < 0).cloned());
        rating.plus("Mob", self.fate().members() - 1)
    }

    /// All that counts by itself on an ordinary roll of a skill.
    pub fn rating(&self, skill: &str) -> Rating {
        self.rating_on(skill, None)
    }

    /// All that counts by itself on a roll of a skill, on an occasion that a stunt may be made for.
    pub fn rating_on(&self, skill: &str, occasion: Option<&Name>) -> Rating {
        self.with_stunts(self.bare_rating(skill), occasion)
    }

    /// All that counts by itself when a skill is rolled for one of the four actions.
    pub fn rating_to(&self, action: ActionKind, skill: &str) -> Rating {
        let action = Some(action);
        self.with_stunts(
            Rating {
                action,
                ..self.bare_rating(skill)
            },
            None,
        )
    }

    fn with_stunts(&self, mut rating: Rating, occasion: Option<&Name>) -> Rating {
        for stunt in &self.fate().stunts {
            if rating.suits(stunt) && stunt.adds_itself(occasion, rating.action) {
                rating = rating.plus(stunt.name.as_str(), stunt.bonus.get());
            }
        }
        rating
    }

    /// A skill that somebody typed. A slip of the thumb is refused, since it would
    /// roll at +0. No name among `usual` counts as one.
    pub fn typed_skill(&self, typed: &str, usual: &[Name]) -> Result<Name, Refusal> {
        let skill = Name::new(&capitalised(typed), "The skill")?;
        let page = self.fate();
        let is_usual = usual.iter().any(|name| skill.is(name));
        if page.rank(typed) == 0 && !is_usual {
            if let Some(own) = slip_for(typed, page.skills.iter().map(|(name, _)| name)) {
                refuse!(
                    "{} has no {skill}. Did you mean **{own}**? To roll at +0, leave out \
                 the skill.",
                    self.name
                );
            }
            if typed.trim().ends_with(|c: char| c.is_ascii_digit()) {
                refuse!("`skill` takes a name alone. Give a number as `bonus`.");
            }
        }
        Ok(skill)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bounded::Within;
    use crate::rules::common::testing::pc;
    use crate::rules::common::time::Term;
    use crate::rules::common::{Effect, Modifier, Scope};

    #[test]
    fn will_and_resolve_stand_in_for_each_other_only_when_one_is_missing() {
        let rian = pc("Rian").with_fate("Will 3, Endurance 2, Physique 1");
        let resolve = rian.rating("Resolve");
        assert_eq!(resolve.total(), 3);
        assert_eq!(resolve.stands_in_for, Some(Name::fitted("Resolve")));
        assert_eq!(rian.rating("Physique").total(), 1);
        assert_eq!(rian.rating("Physique").stands_in_for, None);
    }

    #[test]
    fn a_stunt_adds_itself_only_if_it_always_does_or_this_is_its_occasion() {
        let duel = Name::fitted("Duel");
        let mut rian = pc("Rian")
            .with_fate("Fight 4")
            .with_stunt("Backstab", "Fight");
        assert_eq!(rian.rating_on("Fight", Some(&duel)).total(), 4);

        rian.fate_mut().stunts[0].occasion = Some(duel.clone());
        assert_eq!(rian.rating_on("Fight", Some(&duel)).total(), 6);
        assert_eq!(rian.rating("Fight").total(), 4);

        rian.fate_mut().stunts[0].always = true;
        assert_eq!(rian.rating("Fight").total(), 6);
        assert_eq!(rian.rating("Will").total(), 0);
    }

    #[test]
    fn only_the_best_bonus_and_the_worst_penalty_count() {
        let mut rian = pc("Rian").with_fate("Fight 1");
        for amount in [1, 4, -1, -2] {
            let modifier = Some(Modifier {
                on: Scope::Skill(Name::fitted("Fight")),
                amount: Within::clamped(amount),
            });
            let effect = Effect::new("Magic", Term::Scene);
            rian.affect(Effect { modifier, ..effect }).unwrap();
        }
        assert_eq!(rian.rating("Fight").total(), 3);
    }
}
