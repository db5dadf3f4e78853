//! Inventions in format 1.

use anyhow::Result;
use serde_json::{Value, json};

use super::{ChangedRecord, Game};
use crate::migrate::card::{NewCard, OldCard};
use crate::migrate::json::{items, read, role_to_actor};
use crate::rules::invention::Kit;

pub const GAME: Game = Game {
    cards: &[("job", job)],
    records: &[ChangedRecord {
        kind: "device",
        part: "devices",
        convert: owned_device,
    }],
    ..Game::UNCHANGED
};

/// Gives a converted character the page that lists those of a table's devices that are theirs.
pub fn list_devices(character: &mut Value, devices: &[Value]) -> Result<()> {
    let mut kit = Kit::default();
    for record in devices {
        if record["owner"]["id"] == character["id"] {
            kit.note(&read(&record["device"])?);
        }
    }
    if !kit.devices.is_empty() {
        character["pages"]["kit"] = json!(kit);
    }
    Ok(())
}

/// A character's export lists bare devices, which have no owner to convert.
fn owned_device(record: &mut Value) {
    let Some(owner) = record.get_mut("owner") else {
        return;
    };
    role_to_actor(owner);
    // While the NPC has a sheet, that says whether they have been met. This is for when they go.
    if owner["kind"] == "npc" {
        owner["is_hidden"] = true.into();
    }
}

fn job(old: &OldCard, new: &mut NewCard) -> Result<Value> {
    let state = &old.state;
    let lead = new.open_roll(&state["lead"], 0)?;
    let mut assistants = Vec::new();
    for roll in items(&state["assistants"]) {
        assistants.push(new.open_roll(roll, 0)?);
    }
    let owner = if state["task"] == "Build" {
        &Value::Null
    } else {
        &state["kept"]["owner"]["id"]
    };
    Ok(json!({
        "task": in_lower_case(&state["task"]),
        "device": state["kept"]["device"],
        "owner": owner,
        "difficulty": state["difficulty"],
        "lead": lead,
        "assistants": assistants,
        "stage": in_lower_case(&state["stage"]),
    }))
}

/// A variant of an enum, with or without fields, under its name in lower case.
fn in_lower_case(variant: &Value) -> Value {
    match variant {
        Value::String(name) => name.to_lowercase().into(),
        Value::Object(named) => {
            let renamed = named
                .iter()
                .map(|(name, fields)| (name.to_lowercase(), fields.clone()));
            Value::Object(renamed.collect())
        }
        other => other.clone(),
    }
}
