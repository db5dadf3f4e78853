//! A device: designing one, what it still owes, and how hard it is to work on.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ANOTHER_FLAW;
use super::kit::{MOST_BONUS, bonus_in};
use crate::bounded::{List, is_default};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Actor, Mover};
use crate::text::{Name, Phrase, fold, pick, split_list};

const MOST_BENEFITS: usize = 10;
/// Every catch may be an additional flaw.
const MOST_FLAWS: usize = MOST_BENEFITS + 1;

/// What state a device is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Condition {
    /// It can be used.
    #[default]
    Working,
    /// It needs repair.
    Broken,
    /// It has been taken apart, and a repair puts it together again.
    Dismantled,
}

/// Something that Mechanics can build.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Device {
    /// No other device at the table has it.
    pub name: Name,
    /// What it is for.
    pub function: Phrase,
    /// Its stunts and powers.
    pub benefits: List<Phrase, MOST_BENEFITS>,
    /// Empty while a GM has put off naming the flaw.
    #[serde(default)]
    pub flaws: List<Phrase, MOST_FLAWS>,
    /// What each benefit cost.
    #[serde(default)]
    pub catches: List<Phrase, MOST_BENEFITS>,
    /// What state it is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Condition,
}

/// The difficulty of building or working on a device with this many benefits.
pub fn difficulty(benefits: usize) -> i32 {
    2 * benefits as i32
}

impl Device {
    /// A device with no flaw or catch yet. `benefits` is a typed list.
    pub fn design(name: &str, function: &str, benefits: &str) -> Result<Self, Refusal> {
        let device = Self {
            name: Name::new(name, "The name")?,
            function: Phrase::new(function, "The function")?,
            benefits: read_list(benefits, "benefits")?,
            flaws: List::default(),
            catches: List::default(),
            condition: Condition::Working,
        };
        device.check_benefits()?;
        Ok(device)
    }

    /// With typed lists of flaws and catches, for a device that was found and not built.
    pub fn with_drawbacks(self, flaws: &str, catches: &str) -> Result<Self, Refusal> {
        Ok(Self {
            flaws: read_list(flaws, "flaws")?,
            catches: read_list(catches, "catches")?,
            ..self
        })
    }

    /// The device as it would be with typed lists of benefits added and removed, and perhaps a new
    /// function.
    pub fn altered(
        &self,
        add: &str,
        remove: &str,
        function: Option<&str>,
    ) -> Result<Self, Refusal> {
        let mut altered = self.clone();
        for typed in split_list(remove) {
            let position = pick("benefit", typed, altered.benefits.iter().zip(0..))?;
            altered.benefits.remove(position);
        }
        for benefit in &read_list::<MOST_BENEFITS>(add, "benefits")? {
            altered
                .benefits
                .put(benefit.clone(), |old, new| old.is(new), "benefits")?;
        }
        if let Some(function) = function {
            altered.function = Phrase::new(function, "The function")?;
        }
        altered.check_benefits()?;
        Ok(altered)
    }

    /// Adds a flaw, unless the device has it already.
    pub fn add_flaw(&mut self, flaw: Phrase) -> Result<(), Refusal> {
        self.flaws.put(flaw, |old, new| old.is(new), "flaws")
    }

    fn check_benefits(&self) -> Result<(), Refusal> {
        if self.benefits.is_empty() {
            refuse!("A device has at least one benefit.");
        }
        if self
            .benefits
            .iter()
            .any(|benefit| bonus_in(benefit) > Some(MOST_BONUS))
        {
            refuse!("A benefit's bonus is at most +{MOST_BONUS}.");
        }
        Ok(())
    }

    /// Refuses to let a player change or harm a device whose `owner` is not theirs.
    pub fn require_own(&self, owner: Option<&Actor>, mover: Mover) -> Result<(), Refusal> {
        if let Some(owner) = owner
            && !mover.may_play(owner.player)
        {
            refuse!(
                "{} is {}'s, so only their player or a GM can do that.",
                self.name,
                owner.name
            );
        }
        Ok(())
    }

    /// The difficulty of working on it, where `eased` of its flaws and catches are pertinent.
    pub(super) fn eased_difficulty(&self, eased: usize) -> Result<i32, Refusal> {
        let drawbacks = self.flaws.len() + self.catches.len();
        if eased > drawbacks {
            refuse!(
                "{} has {drawbacks} flaws and catches in all, so {eased} cannot ease the roll.",
                self.name
            );
        }
        Ok((difficulty(self.benefits.len()) - eased as i32).max(0))
    }

    /// Whether a GM has yet to name a flaw. A device has one, and another for each catch that says
    /// so.
    pub fn owes_a_flaw(&self) -> bool {
        let additional = self.catches.iter().filter(|catch| catch.is(ANOTHER_FLAW));
        self.flaws.len() < 1 + additional.count()
    }

    /// There is one catch for each benefit.
    pub(super) fn catches_owed(&self) -> usize {
        self.benefits.len().saturating_sub(self.catches.len())
    }
}

/// A typed list of benefits, flaws or catches, with none of them twice.
fn read_list<const MAX: usize>(typed: &str, what: &str) -> Result<List<Phrase, MAX>, Refusal> {
    let mut phrases = Vec::new();
    for entry in split_list(typed) {
        phrases.push(Phrase::new(entry, "Each entry")?);
    }
    let repeated = phrases
        .iter()
        .duplicates_by(|one| fold(one.as_str()))
        .next();
    if let Some(twice) = repeated {
        refuse!("{twice} is listed twice.");
    }
    List::new(phrases, what)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};

    fn kite(flaws: &str, catches: &str) -> Device {
        let kite = Device::design("Kite", "Flying", "Glide").unwrap();
        kite.with_drawbacks(flaws, catches).unwrap()
    }

    #[test]
    fn a_device_has_at_least_one_benefit_and_none_twice() {
        assert!(Device::design("Kite", "Flying", " , ").is_err());
        assert!(Device::design("Kite", "Flying", "Glide, glide").is_err());
        assert!(kite("", "").altered("", "Glide", None).is_err());
    }

    #[test]
    fn each_pertinent_drawback_eases_the_roll_by_one_down_to_nothing() {
        let kite = kite("Fragile, Loud", "Needs wind");
        assert_eq!(kite.eased_difficulty(1), Ok(1));
        assert_eq!(kite.eased_difficulty(3), Ok(0));
        assert!(kite.eased_difficulty(4).is_err());
    }

    #[test]
    fn the_catch_of_an_additional_flaw_brings_one() {
        assert!(kite("", "Needs wind").owes_a_flaw());
        assert!(!kite("Fragile", "Needs wind").owes_a_flaw());
        assert!(kite("Fragile", ANOTHER_FLAW).owes_a_flaw());
    }

    #[test]
    fn a_player_may_change_their_own_device_or_nobodys() {
        let hup = pc("Hup");
        let mover = Tabletop::new([hup.clone()]).mover;
        let kite = kite("", "");
        assert!(kite.require_own(Some(&hup.actor()), mover).is_ok());
        assert!(kite.require_own(None, mover).is_ok());
        assert!(kite.require_own(Some(&pc("Rian").actor()), mover).is_err());
    }
}
