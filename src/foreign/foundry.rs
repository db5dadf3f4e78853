//! The actors of Foundry's Fate Core Official. Their names are translated, so a track is known by
//! its fields.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use strum::VariantArray;

use super::builder::{Boxes, Builder, StatedBonus};
use super::{number_in, parse, text_in};
use crate::bounded::List;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::fate::{ActionKind, Severity};

/// The parts of an actor that Thrum reads, as JSON.
pub(super) struct Actor<'a> {
    /// Old files call this `data`.
    pub system: &'a str,
    pub items: &'a str,
    pub picture: Option<String>,
}

/// The keys of these mean nothing, and their order is that of the sheet.
#[derive(Deserialize)]
struct System {
    aspects: IndexMap<String, Value>,
    skills: IndexMap<String, Value>,
    tracks: IndexMap<String, Value>,
    #[serde(default)]
    stunts: IndexMap<String, Value>,
    #[serde(default)]
    details: Value,
}

#[derive(Deserialize)]
struct Item {
    name: String,
}

impl Actor<'_> {
    pub fn read(&self, sheet: &mut Builder) -> Result<(), Refusal> {
        let parts: Value = parse(self.system)?;
        if !["aspects", "skills", "tracks"]
            .iter()
            .all(|part| parts[part].is_object())
        {
            refuse!(
                "That is a Foundry actor of another game. Thrum imports only those of Fate Core \
                 Official."
            );
        }
        drop(parts);
        let system: System = parse(self.system)?;

        let points = &system.details["fatePoints"];
        sheet.points(&points["current"], &points["refresh"]);
        for aspect in system.aspects.values() {
            sheet.aspect(&text_in(&aspect["value"]));
        }
        for skill in system.skills.values() {
            sheet.skill(&text_in(&skill["name"]), &skill["rank"]);
        }
        for stunt in system.stunts.values() {
            let words = text_in(&stunt["description"]);
            sheet.stunt(&text_in(&stunt["name"]), &words, bonus_of(stunt));
        }
        for track in system
            .tracks
            .values()
            .filter(|track| track["enabled"] != false)
        {
            read_track(track, sheet);
        }

        // Any other picture is a file on the Foundry server.
        if let Some(link) = self
            .picture
            .as_ref()
            .filter(|link| link.starts_with("http"))
        {
            sheet.portrait(link);
        }
        for part in ["description", "biography", "notes"] {
            if !text_in(&system.details[part]["value"]).is_empty() {
                sheet.leave_out(&format!("the {part}"));
            }
        }
        // What an extra gives has been copied to the actor, so only its own words are lost.
        for item in &parse::<List<Item, 1000>>(self.items)? {
            sheet.leave_out(&format!("the description of {}", item.name));
        }
        Ok(())
    }
}

fn bonus_of(stunt: &Value) -> Option<StatedBonus> {
    let skill = text_in(&stunt["linked_skill"]);
    if ["", "None", "Special"].contains(&skill.as_str()) {
        return None;
    }
    let bonus = number_in(&stunt["bonus"]).filter(|&bonus| bonus != 0)?;
    let flags = ["overcome", "caa", "attack", "defend"]
        .into_iter()
        .zip(ActionKind::VARIANTS);
    let actions: Vec<_> = flags.filter(|(flag, _)| stunt[flag] == true).collect();
    let action = match actions[..] {
        [(_, &only)] => Some(only),
        _ => None,
    };
    Some(StatedBonus {
        skill,
        bonus,
        action,
    })
}

fn read_track(track: &Value, sheet: &mut Builder) {
    let name = text_in(&track["name"]);
    let boxes = track["box_values"].as_array().into_iter().flatten();
    let marks: Vec<_> = boxes.map(|is_marked| *is_marked == true).collect();
    if track["aspect"]["when_marked"] != true {
        return sheet.boxes(Boxes {
            name,
            marks,
            are_single_points: track["label"] != "escalating",
            are_stress: track["recovery_type"] == "Fleeting",
        });
    }
    let absorbs = number_in(&track["harm_can_absorb"]).unwrap_or_default();
    let mut severities = Severity::VARIANTS.iter().copied();
    let severity = severities
        .find(|severity| severity.absorbs() >= absorbs)
        .unwrap_or(Severity::Extreme);
    match text_in(&track["aspect"]["name"]) {
        words if !words.is_empty() => sheet.consequence(&words, severity),
        _ if marks.contains(&true) => sheet.consequence(&name, severity),
        _ => {}
    }
}
