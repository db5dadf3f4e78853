//! What a sheet knows of its owner's devices, and the bonuses that those offer on a roll.

use serde::{Deserialize, Serialize};

use super::{Condition, Device};
use crate::bounded::{List, is_default};
use crate::rules::common::{Entry, Page};
use crate::rules::fate::Bonus;
use crate::text::{Name, Phrase, fold};

/// How many devices a table can hold.
pub const MOST_DEVICES: usize = 500;
/// The largest bonus that a benefit may carry, which is a stunt's largest too.
pub(super) const MOST_BONUS: u32 = 10;

/// A character's devices. The devices themselves are records of the table, and whoever stores one
/// keeps this page in step, so that a roll need not read them all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Kit {
    /// In the order of their names.
    pub devices: List<Owned, MOST_DEVICES>,
}

/// As much of one device as a sheet needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Owned {
    /// Its name.
    pub name: Name,
    /// What state it is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Condition,
    /// Those of its benefits that carry a bonus.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonuses: Vec<Phrase>,
}

impl Kit {
    /// Notes a device as it now is.
    pub fn note(&mut self, device: &Device) {
        let benefits = device.benefits.iter().cloned();
        let owned = Owned {
            name: device.name.clone(),
            condition: device.condition,
            bonuses: benefits.filter(|one| bonus_in(one).is_some()).collect(),
        };
        self.lose(&device.name);
        self.devices.push_out(owned);
        self.devices
            .sort_by_key(|device| fold(device.name.as_str()));
    }

    /// Notes that a device has gone.
    pub fn lose(&mut self, name: &Name) {
        self.devices.retain(|device| !device.name.is(name));
    }
}

/// The number after a benefit's plus sign, as in "+2 to Athletics when gliding".
pub(super) fn bonus_in(benefit: &Phrase) -> Option<u32> {
    let (_, after) = benefit.as_str().split_once('+')?;
    let mut numbers = after.trim_start().split(|c: char| !c.is_ascii_digit());
    numbers.next()?.parse().ok()
}

/// Whether some run of a benefit's words is the skill's name.
fn mentions(benefit: &Phrase, skill: &Name) -> bool {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphabetic());
        words.filter(|word| !word.is_empty()).map(fold).collect()
    };
    let wanted = words(skill.as_str());
    let said = words(benefit.as_str());
    !wanted.is_empty() && said.windows(wanted.len()).any(|run| run == wanted)
}

impl Page for Kit {
    /// A device changes by `/invent`, and never by an edit of the sheet.
    fn entries(&self) -> Vec<Entry> {
        Vec::new()
    }

    fn is_unused(&self) -> bool {
        self.devices.is_empty()
    }

    fn detach(&mut self) {
        self.devices.clear();
    }

    fn bonuses_on(&self, skill: &Name) -> Vec<Bonus> {
        let mut bonuses = Vec::new();
        for device in &self.devices {
            let on_this_skill = device.bonuses.iter().filter(|one| mentions(one, skill));
            let best = on_this_skill.filter_map(bonus_in).max();
            if let (Condition::Working, Some(amount @ 1..=MOST_BONUS)) = (device.condition, best) {
                bonuses.push(Bonus {
                    name: device.name.clone(),
                    amount: amount as i32,
                });
            }
        }
        bonuses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bonus_on(skill: &str, benefits: &str, condition: Condition) -> Vec<i32> {
        let mut kit = Kit::default();
        let device = Device::design("Wings", "Flying", benefits).unwrap();
        kit.note(&Device {
            condition,
            ..device
        });
        let bonuses = kit.bonuses_on(&Name::fitted(skill));
        bonuses.iter().map(|bonus| bonus.amount).collect()
    }

    #[test]
    fn a_benefit_with_a_plus_offers_that_on_the_skill_that_it_names() {
        for benefit in ["+2 to Athletics when gliding", "Glide (athletics+2)"] {
            assert_eq!(bonus_on("Athletics", benefit, Condition::Working), [2]);
            assert!(bonus_on("Fight", benefit, Condition::Working).is_empty());
        }
        assert!(bonus_on("Art", "+2 to Artillery", Condition::Working).is_empty());
        assert!(bonus_on("Athletics", "Athletics aloft", Condition::Working).is_empty());
    }

    #[test]
    fn a_device_offers_only_its_best_bonus_and_none_while_it_is_broken() {
        let benefits = "+1 Notice, +3 Notice at night";
        assert_eq!(bonus_on("Notice", benefits, Condition::Working), [3]);
        assert!(bonus_on("Notice", benefits, Condition::Broken).is_empty());
    }
}
