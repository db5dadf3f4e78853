//! A format 1 entry of the journal.

use anyhow::Result;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::table::OldTable;
use crate::ids::{ChannelId, CharacterId, PersonId};
use crate::table::{Action, Hidden, Person, Readers, Recorded, Written};
use crate::text::Name;

/// An entry as format 1 stored it.
#[derive(Deserialize)]
pub struct OldEntry {
    number: u64,
    pub event: OldEvent,
    /// Each path that changed, with its earlier value.
    #[serde(default)]
    pub changes: Vec<(String, Option<Box<RawValue>>)>,
    #[serde(default)]
    undone: bool,
    #[serde(default)]
    is_sealed: bool,
}

/// What was done, with its result as finished sentences.
#[derive(Deserialize)]
pub struct OldEvent {
    at: i64,
    pub person: PersonId,
    pub name: Name,
    pub channel: ChannelId,
    action: String,
    #[serde(default)]
    text: String,
    #[serde(default)]
    veiled: Option<Hidden>,
    #[serde(default)]
    pub characters: Vec<CharacterId>,
    #[serde(default)]
    pub private: bool,
    #[serde(default)]
    rolled: bool,
    #[serde(default)]
    by_gm: bool,
    #[serde(default)]
    needs_manager: bool,
    #[serde(default)]
    people: Vec<PersonId>,
}

/// Converts an entry, and each earlier record that it keeps for an undo.
pub fn convert(old: OldEntry, table: &OldTable) -> Result<Value> {
    let mut changes = Vec::new();
    for (path, earlier) in old.changes {
        if table.is_dropped(&path) {
            continue;
        }
        let earlier = earlier.map(|json| table.convert(&path, json.get()));
        changes.push(json!([path, earlier.transpose()?]));
    }
    Ok(json!({
        "number": old.number,
        "action": action(old.event, table)?,
        "changes": changes,
        "undone": old.undone,
        "is_sealed": old.is_sealed,
    }))
}

fn action(old: OldEvent, table: &OldTable) -> Result<Action> {
    let readers = if old.private {
        Readers::Only(old.person)
    } else {
        Readers::Everyone
    };
    let passes_time = ["/gm time", "/gm scene", "/gm session"].contains(&old.action.as_str());
    let words = Written {
        text: old.text,
        hidden: old.veiled,
    };
    let cast = old.characters.iter().filter_map(|&id| table.actor(id));
    Ok(Action {
        at: old.at,
        person: Person {
            id: old.person,
            name: old.name,
        },
        channel: old.channel,
        passes_time,
        tells_story: false,
        label: old.action,
        events: vec![Recorded::of(&words, readers)?],
        cast: cast.collect(),
        people: old.people,
        is_private: old.private,
        rolled: old.rolled,
        open_dice: Vec::new(),
        by_gm: old.by_gm,
        needs_manager: old.needs_manager,
    })
}
