//! Traits checks.

use serde::{Deserialize, Serialize};

use crate::bounded::is_default;
use crate::dice::Dice;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Character, HouseRule, HouseRules};
use crate::text::Name;

/// Lets a check pass on a roll that equals the trait.
pub const EQUAL_PASSES: HouseRule = HouseRule {
    key: "equal_passes",
    name: "Weave: a check equal to the trait passes",
};

/// A score that the rules have a weaver roll under. A sheet may have others too.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Trait {
    /// It keeps concentration, and keeps off burn.
    Vigor,
    /// It works a mundane weave.
    Smarts,
}

impl From<Trait> for Name {
    fn from(known: Trait) -> Self {
        Self::fitted(&known.to_string())
    }
}

/// 3d6 under a trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    /// The faces.
    pub dice: [i32; 3],
    /// The trait's score.
    pub score: i32,
    /// What is added to the score for this check.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifier: i32,
    /// Whether [`EQUAL_PASSES`] was on.
    pub equal_passes: bool,
}

impl Check {
    /// Rolls under one of a weaver's traits, which must be on their sheet.
    pub fn roll(
        weaver: &Character,
        tested: impl Into<Name>,
        house_rules: &HouseRules,
        dice: &mut dyn Dice,
    ) -> Result<Self, Refusal> {
        let name = &weaver.name;
        let tested = tested.into();
        let score = match weaver.weave().score_of(&tested) {
            Some(score) => score,

            None if weaver.is_extra() => {
                refuse!("{name} has no {tested} yet. Name them as “{name} ({tested} 11)”.")
            }
            None => refuse!(
                "{name} has no {tested} yet. Give them one with `/character set weave:{tested} 11`."
            ),
        };
        Ok(Self::under(score, house_rules, dice))
    }

    pub(super) fn under(score: i32, house_rules: &HouseRules, dice: &mut dyn Dice) -> Self {
        Self {
            dice: std::array::from_fn(|_| dice.d6()),
            score,
            modifier: 0,
            equal_passes: house_rules.is_on(EQUAL_PASSES),
        }
    }

    /// The same dice against a score that is higher, and so easier, or with a minus lower.
    pub fn modified(self, modifier: i32) -> Self {
        Self { modifier, ..self }
    }

    /// The sum of the dice.
    pub fn total(self) -> i32 {
        self.dice.iter().sum()
    }

    /// Whether the total is low enough.
    pub fn passes(self) -> bool {
        if self.equal_passes {
            return self.total() <= self.score + self.modifier;
        }
        self.total() < self.score + self.modifier
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Source;
    use crate::rules::common::testing::pc;

    fn check(tested: Trait, faces: &str, house_rules: &HouseRules) -> Result<Check, Refusal> {
        let krisga = pc("Krisga").with_weave("Vigor 11");
        let mut dice: Source = faces.parse().unwrap();
        Check::roll(&krisga, tested, house_rules, &mut dice)
    }

    #[test]
    fn a_check_is_strictly_under_unless_the_house_says_otherwise() {
        let mut house = HouseRules::default();
        assert!(check(Trait::Vigor, "4 3 3", &house).unwrap().passes());
        assert!(!check(Trait::Vigor, "4 4 3", &house).unwrap().passes());

        house.set(EQUAL_PASSES, true);
        assert!(check(Trait::Vigor, "4 4 3", &house).unwrap().passes());
        assert!(!check(Trait::Vigor, "4 4 4", &house).unwrap().passes());
    }

    #[test]
    fn a_trait_that_is_not_on_the_sheet_is_refused() {
        assert!(check(Trait::Smarts, "1 1 1", &HouseRules::default()).is_err());
    }
}
