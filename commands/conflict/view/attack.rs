//! What an attack has done, or is about to do, to one target.

use thrum::rules::common::Sheets;
use thrum::rules::conflict::{Action, Defence, Goal, Opposition};
use thrum::rules::fate::Hit;

use crate::shared::fate::hit;
use crate::shared::prelude::*;

/// `pending` is the hit that would land now. The log does not know it.
pub fn on_one(action: &Action, against: &Opposition, pending: Option<Hit>, view: &View) -> String {
    let target = view.names(against.who);
    let landed = against
        .upshot
        .as_ref()
        .and_then(|upshot| upshot.hit.as_ref());
    match (landed, pending, action.shifts(against)) {
        (Some(landed), ..) => hit::landed_on(landed, view),
        _ if against.share == Some(0) => format!("{target} is left alone"),
        _ if matches!(against.defence, Defence::Awaited(_)) => match against.share {
            Some(share) => format!("{target} must defend against {share:+}"),
            None => format!("{target} must defend"),
        },
        (_, Some(pending), _) if against.upshot.is_none() => {
            format!("{} hit on {target}", hit::size(&pending))
        }
        (.., Some(..0)) => format!("It misses {target}"),
        (.., Some(shifts)) if against.upshot.is_none() && shifts > 0 => {
            format!("It beats {target} by {shifts}")
        }
        (.., Some(0)) => format!("A tie with {target}"),
        _ => format!("It does {target} no harm"),
    }
}

/// The weapon and the armour that change the size of a hit. The log does not know the armour.
pub fn arms(action: &Action, sheets: Option<&Sheets>, view: &View) -> String {
    let Goal::Attack(attack) = &action.goal else {
        return String::new();
    };
    let mut parts = Vec::new();
    if attack.weapon > 0 && view.shows_numbers(action.actor()) {
        parts.push(format!("Weapon {}", attack.weapon));
    }
    if let (Some(sheets), [Opposition { who: Some(who), .. }]) = (sheets, &action.against[..]) {
        let armour = attack.armour_of(&sheets[*who]);
        if armour > 0 && view.shows_numbers(*who) {
            parts.push(format!("Armor {armour}"));
        }
    }
    parts.join(" against ")
}
