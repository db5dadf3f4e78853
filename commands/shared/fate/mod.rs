//! What the games that are built on Fate share: its page of the sheet, and how its rolls look.

pub mod hit;
pub mod page;
pub mod rating;
pub mod roll;

pub use page::PAGE;
use thrum::rules::fate::{Earned, Payout, Vocabulary, gm_purse};

use super::feature;
use super::prelude::*;

/// Whose rules these are, for an article of `/help`.
pub const WHOSE: &str = "From Fate Core, by Evil Hat Productions (CC BY 3.0)";

/// The skills, powers and stunts that the games, and the table itself, add to the page.
pub fn vocabulary(table: &Table) -> Result<Vocabulary> {
    let mut vocabulary = Vocabulary::default();
    for feature in feature::all() {
        vocabulary.extend((feature.fate_words)(table)?);
    }
    Ok(vocabulary)
}

/// What a character's invokes and compels draw on. For one whom a GM runs that is the GM's pool,
/// and then any points of their own.
pub fn purse_in_play(id: CharacterId, view: &CardView) -> String {
    if !view.sheets.is_run_by_gm(id) {
        return purse(id, view);
    }
    let pool = gm_purse(view.sheets);
    if view.shows_numbers(id) && view.sheets[id].fate().points.get() > 0 {
        return format!("{pool}, {}", purse(id, view));
    }
    pool.to_string()
}

/// `Fate points 2`, if the audience may see it.
pub fn purse(id: CharacterId, view: &CardView) -> String {
    view.numbers(id, view.sheets[id].fate().purse())
}

/// `Rian gets 2 Fate points for conceding.`
pub fn payout(payout: &Payout, view: &View) -> String {
    let name = view.name(payout.earner);
    let points = counted(payout.points, "Fate point");
    match (payout.by, payout.is_for_gm) {
        (Earned::Conceding, false) => format!("{name} gets {points} for conceding."),
        (Earned::BeingInvoked, false) => format!("{name} gets {points} for invokes against them."),
        (_, true) => format!("{name} earns the GM {points} for the next scene."),
    }
}
