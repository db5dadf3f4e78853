//! The Fate points that are paid when a conflict or a scene ends.

use serde::{Deserialize, Serialize};

use crate::bounded::Within;
use crate::ids::CharacterId;
use crate::rules::common::{Invokes, Scene, Sheets};

/// What a payment is for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Earned {
    /// Conceding a conflict.
    Conceding,
    /// Having one's aspects invoked by others.
    BeingInvoked,
}

/// Fate points that a character has earned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payout {
    /// Who earned them.
    pub earner: CharacterId,
    /// How many.
    pub points: i32,
    /// How.
    pub by: Earned,
    /// Whether they go to the GM's pool for the next scene, and not to a sheet.
    pub is_for_gm: bool,
}

/// Ends the conflict, if there is one. Each who conceded gets 1 point, and 1 for each consequence
/// that they took in it. Stress clears, but whoever was taken out stays out. `sheets` has everyone
/// in the scene.
pub fn end_conflict(sheets: &mut Sheets) -> Vec<Payout> {
    let mut payouts = Vec::new();
    if sheets.turns.take().is_none() {
        return payouts;
    }
    for (id, member) in sheets.scene.members.clone() {
        let Some(character) = sheets.get_mut(id) else {
            continue;
        };
        if !character.fate().harm.wounds().is_empty() {
            character.fate_mut().harm.clear_stress();
        }
        if member.has_conceded {
            let points = 1 + member.consequences_taken.get();
            payouts.push(pay(id, points, Earned::Conceding, sheets));
        }
    }
    for member in sheets.scene.members.values_mut() {
        member.has_conceded = false;
        member.consequences_taken = Within::default();
    }
    payouts
}

/// Ends the conflict and the scene, and pays what is owed. Magic that is still running stays,
/// without its free invokes. `sheets` has everyone who is owed.
pub fn end_scene(sheets: &mut Sheets) -> Vec<Payout> {
    let mut payouts = end_conflict(sheets);
    for (id, points) in sheets.scene.owed.clone() {
        if sheets.get(id).is_some() {
            payouts.push(pay(id, points.get(), Earned::BeingInvoked, sheets));
        }
    }
    let mut magic = std::mem::take(&mut sheets.scene.aspects);
    magic.retain(|aspect| aspect.magic.is_some());
    for aspect in magic.iter_mut() {
        aspect.players = Invokes::default();
        aspect.foes = Invokes::default();
    }
    sheets.scene = Scene {
        aspects: magic,
        gm_points_spent: Within::clamped(-sheets.scene.owed_to_gm.get()),
        ..Scene::empty(sheets.scene.channel)
    };
    payouts
}

fn pay(earner: CharacterId, points: i32, by: Earned, sheets: &mut Sheets) -> Payout {
    let is_for_gm = sheets.is_run_by_gm(earner);
    if is_for_gm {
        sheets.scene.owe_gm(points);
    } else {
        sheets[earner].fate_mut().gain(points);
    }
    Payout {
        earner,
        points,
        by,
        is_for_gm,
    }
}
