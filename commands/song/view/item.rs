//! An item's name, its charges and what it does.

use thrum::rules::song::{Design, Item, Standard};

use crate::shared::article::first_sentence;
use crate::shared::prelude::*;

/// `2 charges`, in the item's own unit.
pub fn charges(item: &Item) -> String {
    let unit = match item.design {
        Design::Standard(Standard::SoothingTonic) => "use",
        Design::Standard(Standard::UnbreakableLock) => "hour",
        _ => "charge",
    };
    counted(item.charges.get(), unit)
}

/// A number after the name would show that an NPC holds another.
pub fn name(item: &Item, holder: CharacterId, view: &View) -> Name {
    if view.shows_numbers(holder) {
        item.name.clone()
    } else {
        item.design.name()
    }
}

/// What one charge does. The first sentence can stand alone.
pub fn does(design: &Design) -> String {
    let standard = match design {
        Design::Standard(standard) => standard,
        Design::HomeMade(home) => return home.does.to_string(),
    };
    let words = match standard {
        Standard::CharmOfWarning => "Warns of danger or discovery. It gives no details.",
        Standard::LuckyCharm => {
            "Adds +2 to a roll, or turns a small detail your way. The +2 is a button on your rolls."
        }
        Standard::SoothingTonic => "Purges a sickness or a poison up to its Strength.",
        Standard::BloodRibbon => {
            "Heals physical harm. Each charge is a point of the Song of Healing."
        }
        Standard::Evertorch => "Glows dimly, 20 ft across, for a scene.",
        Standard::CloakOfConcealment => {
            "Makes its wearer all but invisible for a scene. Sunlight still casts their shadow."
        }
        Standard::StoneskinRibbon => "Hardens the skin. The GM says what that stops.",
        Standard::UnbreakableLock => {
            "Seals a passage, for an hour a charge. It reaches 10 ft each way, and can be turned \
             off."
        }
        Standard::UpdraftBracelet => "Keeps a glider aloft for a scene.",
        Standard::Farsail => {
            "Raises a wind for a boat. Each charge is a point of the Song of Wind."
        }
        Standard::BreathingTube => "Gives air for a scene, under water or in fumes.",
    };
    words.into()
}

pub fn in_brief(design: &Design) -> String {
    first_sentence(&does(design)).into()
}
