//! Incantation in format 1. A card that was over had no buttons, and so was not stored.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::Game;
use crate::ids::CharacterId;
use crate::migrate::card::{NewCard, OldCard, consent};
use crate::migrate::json::{items, read};
use crate::rules::common::Answer;
use crate::rules::incantation::Fragile;

pub const GAME: Game = Game {
    cards: &[
        ("chant", chanting),
        ("fragile", fragile),
        ("warn-chant", chant_warning),
        ("warn-aspect", aspect_warning),
    ],
    ..Game::UNCHANGED
};

fn cast_all(roles: &Value, new: &mut NewCard) -> Result<Vec<CharacterId>> {
    items(roles).iter().map(|role| new.cast(role)).collect()
}

fn chanting(old: &OldCard, new: &mut NewCard) -> Result<Value> {
    let state = &old.state;
    let plan = &state["plan"];
    let art = new.open_roll(&state["art"], 0)?;
    let targets = cast_all(&plan["targets"], new)?;

    let mut stage = json!("allocating");
    if let Some(landed) = read::<Option<Vec<String>>>(&state["landed"])? {
        if !landed.is_empty() {
            new.make_payments_final();
        }
        new.remarks.extend(landed);
        let pending = cast_all(&state["pending"], new)?;
        stage = json!({ "sung": consent(pending.into_iter().map(|id| (id, None))) });
    }
    Ok(json!({
        "plan": {
            "chant": plan["chant"],
            "targets": targets,
            "allocation": plan["allocation"],
            "consequence": plan["consequence"],
        },
        "art": art,
        "stage": stage,
    }))
}

fn fragile(old: &OldCard, new: &mut NewCard) -> Result<Value> {
    let state = &old.state;
    let art = new.open_roll(&state["art"], 0)?;
    let target = new.cast(&state["attempt"]["target"])?;
    let resolve = match &state["resolve"] {
        Value::Null => None,
        roll => Some(new.open_roll(roll, Fragile::RESOLVE_ROLL)?),
    };
    let answer = resolve.is_some().then_some(Answer::No);
    Ok(json!({
        "target": target,
        "aspect": state["attempt"]["aspect"],
        "art": art,
        "consent": consent([(target, answer)]),
        "resolve": resolve,
        "is_settled": state["is_settled"],
    }))
}

/// Format 1 had looked the targets up, and stored any extras, so their names will find them again.
fn chant_warning(old: &OldCard, new: &mut NewCard) -> Result<Value> {
    let plan = &old.state["magic"];
    let allocation = &plan["allocation"];
    new.cast(&old.state["role"])?;
    cast_all(&plan["targets"], new)?;
    let roles = items(&plan["targets"]).iter();
    let names = roles.filter_map(|role| role["name"].as_str()).join(", ");

    let power = (plan["is_power_given"] == true).then_some(&allocation["power"][0]);
    let consequence = (plan["chant"]["mode"] == "harm").then_some(&plan["consequence"]);
    let deed = json!({
        "intent": {
            "chant": plan["chant"],
            "power": power,
            "duration": allocation["duration"],
            "fills_zone": allocation["reach"] == "zone",
            "consequence": consequence,
        },
        "targets": (!names.is_empty()).then_some(names),
    });
    new.warning(old, deed)
}

fn aspect_warning(old: &OldCard, new: &mut NewCard) -> Result<Value> {
    let attempt = &old.state["magic"];
    new.cast(&old.state["role"])?;
    new.cast(&attempt["target"])?;
    let deed = json!({ "target": attempt["target"]["name"], "aspect": attempt["aspect"] });
    new.warning(old, deed)
}
