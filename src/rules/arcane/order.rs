//! Reading what a caster asks for: Secrets, and the details that go with them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::naming::Named;
use super::{Details, Known, Morph, Recipe, Sample, Shift, Skill};
use crate::bounded::List;
use crate::refusal::Refusal;

use crate::text::{Name, Passage, split_list};

/// The options that describe a casting, as they were typed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Order {
    /// Such as `Invisible Hand, Massive Damage 2`.
    pub secrets: Option<String>,
    /// Another skill that it spans.
    pub second: Option<Skill>,
    /// What is made, moved, asked or commanded.
    pub effect: Option<String>,
    /// Such as `Melee to Stealth`.
    pub shift: Option<String>,
    /// The skill that Craft rolls first.
    pub craft: Option<String>,
    /// Such as `double size, flip best/Melee`.
    pub morph: Option<String>,
    /// Such as `Vigor, best skill`.
    pub facts: Option<String>,
}

impl Order {
    /// The recipe that it describes, for so many targets, at a table that has these Secrets.
    pub fn recipe(&self, skill: Skill, targets: usize, all: &[Known]) -> Result<Recipe, Refusal> {
        let named = Named::read(self.secrets.as_deref().unwrap_or_default(), all)?;
        let mut details = self.details_over(Details::default())?;
        details.senses = List::new(named.senses, "senses")?;
        Recipe::new(skill, self.second, named.secrets, details, targets)
    }

    /// Whatever was given, over what a spell has written down.
    pub(super) fn details_over(&self, mut details: Details) -> Result<Details, Refusal> {
        if let Some(effect) = &self.effect {
            details.effect = Some(Passage::new(effect, "The effect")?);
        }
        if let Some(shift) = &self.shift {
            details.shift = Some(Shift::read(shift)?);
        }
        if let Some(craft) = &self.craft {
            details.craft = Some(Name::new(craft, "The craft")?);
        }
        if let Some(morph) = &self.morph {
            let mut changes = Vec::new();
            for entry in split_list(morph) {
                match Sample::called(&Name::fitted(entry)) {
                    Some(sample @ Sample::Werewolf) => {
                        changes.extend_from_slice(&sample.spell().recipe.details.morph);
                    }
                    _ => changes.push(Morph::read(entry)?),
                }
            }
            details.morph = List::new(changes, "changes")?;
        }
        if let Some(facts) = &self.facts {
            let facts = split_list(facts).into_iter();
            let facts = facts.map(|fact| Name::new(fact, "A fact"));
            details.facts = List::new(facts.try_collect()?, "facts")?;
        }
        Ok(details)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::testing::recipe;

    #[test]
    fn a_secret_takes_its_long_name_its_short_name_or_a_word_for_its_number() {
        let typed = "Secret of the Invisible Hand, persistence eclipse, Contagion all";
        assert_eq!(
            recipe(Skill::Creation, typed)
                .unwrap()
                .uses
                .iter()
                .join(", "),
            "Invisible Hand, Magical Persistence until the eclipse, Magical Contagion horde"
        );
    }
}
