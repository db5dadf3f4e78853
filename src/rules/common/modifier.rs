//! Kinds of skill, and what an effect does to them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::bounded::Within;
use crate::text::{Name, fold, is_one_slip_from};

/// Any skill that is in neither list is mental.
const PHYSICAL: &[&str] = &[
    "Athletics",
    "Burglary",
    "Endurance",
    "Fight",
    "Melee",
    "Might",
    "Missile",
    "Physique",
    "Ride",
    "Seamanship",
    "Shoot",
    "Sleight of Hand",
    "Stealth",
    "Survival",
];
const SOCIAL: &[&str] = &[
    "Contacting",
    "Contacts",
    "Deceit",
    "Deceive",
    "Empathy",
    "Gambling",
    "Intimidation",
    "Leadership",
    "Provoke",
    "Rapport",
    "Resources",
    "Status",
];

/// A family of skills.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Category {
    /// Skills of the body.
    Physical,
    /// Any skill that is in neither of the others.
    Mental,
    /// Skills that work on other people.
    Social,
}

impl Category {
    /// The category, or the skill that one of them lists, that `typed` is one slip away from.
    pub fn slip_for(typed: &str) -> Option<&'static str> {
        let typed = fold(typed);
        let known = [
            PHYSICAL,
            SOCIAL,
            &["physical", "mental", "social", "Resolve"],
        ]
        .concat();
        if known.iter().any(|word| fold(word) == typed) {
            return None;
        }
        // A first letter is seldom the slip, and Light, Sight and Right are not Might.
        let is_slip =
            |word: &&str| fold(word).get(..1) == typed.get(..1) && is_one_slip_from(&typed, word);
        known.into_iter().find(is_slip)
    }

    /// The skills that it lists. Mental lists none, and has all the others.
    pub fn skills(self) -> &'static [&'static str] {
        match self {
            Self::Physical => PHYSICAL,
            Self::Mental => &[],
            Self::Social => SOCIAL,
        }
    }

    /// The category that a skill is in.
    pub fn of(skill: &str) -> Self {
        let skill = Name::fitted(skill);
        let lists_it = |category: &Self| category.skills().iter().any(|own| skill.is(own));
        [Self::Physical, Self::Social]
            .into_iter()
            .find(lists_it)
            .unwrap_or(Self::Mental)
    }
}

/// The skills that a modifier applies to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// One skill.
    Skill(Name),
    /// Every skill of a family.
    Category(Category),
}

impl Scope {
    /// Whether `skill` is among them.
    pub fn covers(&self, skill: &str) -> bool {
        match self {
            Self::Skill(name) => name.is(skill),
            Self::Category(category) => Category::of(skill) == *category,
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skill(name) => name.fmt(f),
            Self::Category(category) => write!(f, "all {category} skills"),
        }
    }
}

/// A bonus or a penalty on some skills.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    /// The skills.
    pub on: Scope,
    /// What it adds to each.
    pub amount: Within<-99, 99>,
}

impl fmt::Display for Modifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+} to {}", self.amount, self.on)
    }
}
