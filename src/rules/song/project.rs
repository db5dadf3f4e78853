//! An enchantment in the making, and how far an Enchanting roll lets it go.

use serde::{Deserialize, Serialize};

use super::Design;
use crate::bounded::{Within, is_default};
use crate::rules::common::{HouseRule, HouseRules};

/// The text's formula halves the Enchanting roll, and one of its asides does not. This follows the
/// aside.
pub const WHOLE_ENCHANTING: HouseRule = HouseRule {
    key: "whole_enchanting",
    name: "Enchanting: do not halve the roll",
};

/// An item that is being enchanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    /// What it will be.
    pub design: Design,
    /// The most Fate points that can go in, at one a day.
    pub limit: Within<1, 400>,
    /// The Fate points that have gone in.
    pub points: Within<0, 400>,
    /// Whether it was begun with Infuse, which doubles the limit and what each point adds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub infused: bool,
    /// Whether the enchanter means to work on it through any days that a GM skips.
    #[serde(default, skip_serializing_if = "is_default")]
    pub standing: bool,
}

impl Project {
    /// What an Enchanting total allows. A total of 0 or less allows nothing.
    pub(super) fn allowed_by(
        total: i32,
        design: Design,
        infused: bool,
        house_rules: &HouseRules,
    ) -> Option<Self> {
        if total <= 0 {
            return None;
        }
        let essence = if house_rules.is_on(WHOLE_ENCHANTING) {
            total
        } else {
            (total + 1) / 2
        };
        Some(Self {
            design,
            limit: Within::clamped(if infused { 2 * essence } else { essence }),
            points: Within::default(),
            infused,
            standing: false,
        })
    }

    /// The lowest Enchanting total that would give a design a charge.
    pub fn least_total(design: &Design, infused: bool, house_rules: &HouseRules) -> i32 {
        let is_enough = |&total: &i32| {
            let project = Self::allowed_by(total, design.clone(), infused, house_rules);
            project.is_some_and(|project| design.charges(project.most_strength()) > 0)
        };
        (1..)
            .find(is_enough)
            .expect("a charge takes a bounded Strength")
    }

    /// The Strength that each Fate point adds.
    pub fn strength_a_point(&self) -> i32 {
        if self.infused { 2 } else { 1 }
    }

    /// The Strength that it has so far.
    pub fn strength(&self) -> i32 {
        self.points.get() * self.strength_a_point()
    }

    /// The Strength that all of the work would give it.
    pub fn most_strength(&self) -> i32 {
        self.limit.get() * self.strength_a_point()
    }

    /// The days of work that it can still take.
    pub fn days_left(&self) -> i32 {
        (self.limit.get() - self.points.get()).max(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::song::Standard;

    fn days_and_strength(total: i32, infused: bool, rules: &HouseRules) -> Option<(i32, i32)> {
        let design = Design::Standard(Standard::Evertorch);
        let project = Project::allowed_by(total, design, infused, rules)?;
        Some((project.days_left(), project.most_strength()))
    }

    #[test]
    fn the_limit_is_half_the_roll_rounded_up() {
        let allowed = |total| days_and_strength(total, false, &HouseRules::default());
        assert_eq!(
            [0, 1, 2, 3, 4].map(allowed),
            [None, Some((1, 1)), Some((1, 1)), Some((2, 2)), Some((2, 2))]
        );
    }

    #[test]
    fn fair_with_infuse_is_strength_four_in_two_days() {
        let rules = HouseRules::default();
        assert_eq!(days_and_strength(2, true, &rules), Some((2, 4)));
    }

    #[test]
    fn unhalved_great_is_strength_four_in_four_days() {
        let mut rules = HouseRules::default();
        rules.set(WHOLE_ENCHANTING, true);
        assert_eq!(days_and_strength(4, false, &rules), Some((4, 4)));
    }
}
