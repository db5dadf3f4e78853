//! Secrets, and what each use of one costs.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Skill;
use crate::bounded::{Within, is_default};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::time::Milestone;
use crate::text::{Name, Passage, fold, pick};

/// The points that Magical Persistence takes for each tier.
pub const PERSISTENCE: [(i32, Milestone); 4] = [
    (1, Milestone::Sundown),
    (3, Milestone::Week),
    (6, Milestone::Eclipse),
    (10, Milestone::Solstice),
];
/// The most targets that Magical Contagion reaches for no points, which is as many as a caster can
/// touch.
pub(super) const SMALL_GROUP: i32 = 5;

/// One of the sizes of group that Magical Contagion reaches.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    /// What the text calls it.
    pub name: &'static str,
    /// The most targets in it. For a horde, that is more than can be named.
    pub most: i32,
    /// What it costs.
    pub points: i32,
}

impl Group {
    const fn new(name: &'static str, most: i32, points: i32) -> Self {
        Self { name, most, points }
    }

    /// Whether it is everyone in sight.
    pub fn is_horde(self) -> bool {
        self.most == HORDE
    }
}

const HORDE: i32 = 999;
/// The groups, smallest first.
pub const CONTAGION: [Group; 4] = [
    Group::new("small group", SMALL_GROUP, 0),
    Group::new("large group", 25, 2),
    Group::new("crowd", 100, 5),
    Group::new("horde", HORDE, 9),
];

/// One of the seventeen Secrets of the text.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum Secret {
    /// Reaches anything in sight, with no touch.
    InvisibleHand,
    /// Reaches a group.
    MagicalContagion,
    /// Lasts longer than an hour.
    MagicalPersistence,
    /// Raises a success by one level.
    MagicalEffect,
    /// Gives a bonus die, with something of the target's.
    SympatheticMagic,
    /// Makes any one pure material.
    CreateAnything,
    /// Makes a body's mass or more.
    CreateMass,
    /// Takes the damage out of pools.
    InnerDamage,
    /// Multiplies the damage.
    MassiveDamage,
    /// Moves things fast enough to hurt.
    Speed,
    /// Moves a body's mass or more.
    Strength,
    /// Has the GM answer a question.
    KnowTruth,
    /// Learns numbers from the target's sheet.
    KnowCapabilities,
    /// Goes unnoticed by the target.
    GentleTouch,
    /// Changes what the target senses.
    AlterSenses,
    /// Rolls a craft first, for bonus dice.
    Craft,
    /// Gives the target another living form.
    LivingMorph,
}

impl Secret {
    fn skill(self) -> Option<Skill> {
        match self {
            Self::InvisibleHand
            | Self::MagicalContagion
            | Self::MagicalPersistence
            | Self::MagicalEffect
            | Self::SympatheticMagic => None,
            Self::CreateAnything | Self::CreateMass => Some(Skill::Creation),
            Self::InnerDamage | Self::MassiveDamage => Some(Skill::Destruction),
            Self::Speed | Self::Strength => Some(Skill::Apportation),
            Self::KnowTruth | Self::KnowCapabilities => Some(Skill::Divination),
            Self::GentleTouch | Self::AlterSenses => Some(Skill::Enchantment),
            Self::Craft | Self::LivingMorph => Some(Skill::Transformation),
        }
    }

    fn price(self) -> Price {
        match self {
            Self::SympatheticMagic => Price::Fixed(Within::clamped(0)),
            Self::MagicalContagion => Price::AtLeast(Within::clamped(0)),
            Self::InvisibleHand
            | Self::MagicalEffect
            | Self::CreateAnything
            | Self::InnerDamage
            | Self::KnowTruth
            | Self::GentleTouch
            | Self::Craft => Price::Fixed(Within::clamped(1)),
            Self::MagicalPersistence
            | Self::CreateMass
            | Self::MassiveDamage
            | Self::Speed
            | Self::Strength
            | Self::KnowCapabilities
            | Self::AlterSenses
            | Self::LivingMorph => Price::AtLeast(Within::clamped(1)),
        }
    }
}

/// The pool points that a Secret takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Price {
    /// Always this many.
    Fixed(Within<0, 99>),
    /// This many, or more for a greater effect.
    AtLeast(Within<0, 99>),
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(points) => points.fmt(f),
            Self::AtLeast(points) => write!(f, "{points}+"),
        }
    }
}

/// A number that a home-made Secret works out from the points spent plus the Success Level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Yield {
    /// What it counts, such as `Advances`.
    pub unit: Name,
    /// What is added to the sum.
    pub offset: Within<-99, 99>,
}

/// A Secret that a table wrote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HomeSecret {
    /// What it is called.
    pub name: Name,
    /// The skill that it goes with. An open Secret has none.
    pub skill: Option<Skill>,
    /// What it costs.
    pub price: Price,
    /// What it does, in its author's words.
    pub does: Passage,
    /// The number that it works out, if there is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yields: Option<Yield>,
}

impl HomeSecret {
    /// The text's own example, which every table has.
    pub fn create_life() -> Self {
        Self {
            name: Name::fitted("Create Life"),
            skill: Some(Skill::Creation),
            price: Price::AtLeast(Within::clamped(2)),
            does: Passage::fitted("Makes a living being out of nothing."),
            yields: Some(Yield {
                unit: Name::fitted("Advances"),
                offset: Within::clamped(-2),
            }),
        }
    }
}

/// Any Secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Known {
    /// One of the text's.
    Standard(Secret),
    /// A table's own. It is carried whole, so that a spell that uses it works at any table.
    HomeMade(HomeSecret),
}

fn short_name(name: &str) -> String {
    fold(name)
        .trim_start_matches("secretof")
        .trim_start_matches("the")
        .trim_start_matches("magical")
        .to_owned()
}

impl Known {
    /// The seventeen Secrets of the text, its example, and a table's own.
    pub fn all(home_made: Vec<HomeSecret>) -> Vec<Self> {
        let standard = Secret::VARIANTS.iter().copied().map(Self::Standard);
        let mut all: Vec<Self> = standard.collect();
        all.push(Self::HomeMade(HomeSecret::create_life()));
        all.extend(home_made.into_iter().map(Self::HomeMade));
        all
    }

    /// The one of `all` that has this name, or a part of it.
    pub fn find<'a>(typed: &str, all: &'a [Self]) -> Result<&'a Self, Refusal> {
        if let Some(exact) = Self::called(typed, all) {
            return Ok(exact);
        }
        let named = all.iter().map(|secret| (secret.name(), secret));
        pick("Secret", typed, named)
    }

    /// What a sheet calls it.
    pub fn name(&self) -> Name {
        match self {
            Self::Standard(secret) => Name::fitted(&secret.to_string()),
            Self::HomeMade(home) => home.name.clone(),
        }
    }

    /// The one of `all` that has this name, with or without "Secret of the" and "Magical".
    pub fn called<'a>(typed: &str, all: &'a [Self]) -> Option<&'a Self> {
        static STANDARD: LazyLock<Vec<String>> = LazyLock::new(|| {
            let names = Secret::VARIANTS.iter().map(Secret::to_string);
            names.map(|name| short_name(&name)).collect()
        });
        let wanted = short_name(typed);
        all.iter().find(|known| match known {
            Self::Standard(secret) => STANDARD[*secret as usize] == wanted,
            Self::HomeMade(home) => short_name(home.name.as_str()) == wanted,
        })
    }

    /// The skill that it goes with. An open Secret has none, and goes with any.
    pub fn skill(&self) -> Option<Skill> {
        match self {
            Self::Standard(secret) => secret.skill(),
            Self::HomeMade(home) => home.skill,
        }
    }

    /// What it costs.
    pub fn price(&self) -> Price {
        match self {
            Self::Standard(secret) => secret.price(),
            Self::HomeMade(home) => home.price,
        }
    }
}

/// One Secret in a casting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Use {
    /// The Secret.
    pub secret: Known,
    /// The points spent on it, or for Contagion the targets.
    pub amount: Within<0, 999>,
}

impl Use {
    /// `needed` is the least that the rest of the casting calls for, which is the amount if none
    /// is `given`.
    pub fn new(secret: Known, given: Option<i32>, needed: i32) -> Result<Self, Refusal> {
        let name = secret.name();
        let is_contagion = secret == Known::Standard(Secret::MagicalContagion);
        let amount = match (secret.price(), given) {
            (Price::Fixed(points), Some(given)) if given != points.get() => {
                refuse!("{name} always costs {points}, so it takes no number.")
            }
            (Price::Fixed(points), _) => points.get(),
            (Price::AtLeast(_), None) if is_contagion => needed.max(SMALL_GROUP),
            (Price::AtLeast(least), given) => {
                let least = least.get().max(needed);
                let given = given.unwrap_or(least);
                if given < least {
                    refuse!("{name} needs at least {least} for this, not {given}.");
                }
                given
            }
        };
        let is_a_tier = PERSISTENCE.iter().any(|(points, _)| *points == amount);
        if secret == Known::Standard(Secret::MagicalPersistence) && !is_a_tier {
            refuse!(
                "{name} takes 1 (sundown or sunrise), 3 (the week's end), 6 (the eclipse) or 10 \
                 (the solstice)."
            );
        }
        if amount > 99 && !is_contagion {
            refuse!("No pool holds more than 99 points, so {name} cannot take {amount}.");
        }
        let amount = Within::new(amount, name)?;
        Ok(Self { secret, amount })
    }

    /// Whether it is a use of this Secret.
    pub fn is(&self, secret: Secret) -> bool {
        self.secret == Known::Standard(secret)
    }

    /// What it costs.
    pub fn points(&self) -> i32 {
        self.group().map_or(self.amount.get(), |group| group.points)
    }

    /// The size of group that it reaches, if it is a use of Contagion.
    pub fn group(&self) -> Option<Group> {
        let mut groups = CONTAGION.into_iter();
        groups.find(|group| self.is(Secret::MagicalContagion) && self.amount.get() <= group.most)
    }

    /// What it lasts until, if it is a use of Persistence.
    pub fn milestone(&self) -> Option<Milestone> {
        let mut tiers = PERSISTENCE.into_iter();
        let (_, milestone) = tiers.find(|(points, _)| *points == self.amount.get())?;
        self.is(Secret::MagicalPersistence).then_some(milestone)
    }
}

impl fmt::Display for Use {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.secret.name();
        match (self.secret.price(), self.milestone(), self.group()) {
            (Price::Fixed(_), ..) => name.fmt(f),
            (_, Some(milestone), _) => write!(f, "{name} until {milestone}"),
            (.., Some(group)) if group.is_horde() => write!(f, "{name} horde"),
            _ => write!(f, "{name} {}", self.amount),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(secret: Secret, given: i32) -> Option<i32> {
        let used = Use::new(Known::Standard(secret), Some(given), 0).ok()?;
        Some(used.points())
    }

    #[test]
    fn contagion_is_priced_by_the_size_of_the_group() {
        let price = |targets| points(Secret::MagicalContagion, targets).unwrap();
        assert_eq!([5, 6, 25, 100, 101].map(price), [0, 2, 2, 5, 9]);
    }

    #[test]
    fn persistence_takes_only_its_tiers_and_a_fixed_price_no_other_number() {
        assert_eq!(points(Secret::MagicalPersistence, 6), Some(6));
        assert_eq!(points(Secret::MagicalPersistence, 2), None);
        assert_eq!(points(Secret::InvisibleHand, 2), None);
    }
}
