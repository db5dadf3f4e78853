//! A format 1 character.

use serde_json::{Map, Value, json};

use super::games;
use super::json::{remove, rename};

/// The fields that are now under `pages`.
const PAGES: [&str; 5] = ["fate", "weave", "arcane", "satchel", "trials"];

/// Converts a character whom the players know of.
pub fn convert(character: &mut Value) {
    if !character.is_object() {
        return;
    }
    rename(character, "standing", "kind");
    if let Some(channel) = remove(character, "channel") {
        character["channels"] = json!([channel]);
    }

    let mut pages = Map::new();
    for key in PAGES {
        if let Some(page) = remove(character, key) {
            pages.insert(key.into(), page);
        }
    }
    let chants = pages
        .get_mut("fate")
        .and_then(|page| remove(page, "chants"));
    if let Some(chants) = chants {
        pages.insert("chants".into(), chants);
    }
    let mut pages = Value::Object(pages);
    // A fragile aspect stays on its bearer until the scene ends, and its invoke on the chanter.
    if let Some(Value::Array(invokes)) = pages.pointer_mut("/fate/free_invokes") {
        for invoke in invokes {
            remove(invoke, "fragile_on");
        }
    }
    games::convert_pages(&mut pages);
    character["pages"] = pages;
}

/// Converts a character who, if an NPC, is not known to have been met.
pub fn unmet(character: &mut Value) {
    convert(character);
    if character["kind"] == "npc" {
        character["is_hidden"] = true.into();
    }
}
