//! A device, whole or in a list, and what the commands with no roll say.

use thrum::rules::fate::Ladder;
use thrum::rules::invention::{Condition, Device, Kit, difficulty};

use crate::shared::prelude::*;

/// Those that hold a device have it as it then was, with its owner.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeviceEvent {
    Found(Device, Option<CharacterId>),
    FlawNamed(Device, Option<CharacterId>),
    Discarded(Name),
    /// A sample was discarded, which only undoes what had been done to it.
    Reset(Name),
}

impl Event for DeviceEvent {
    const KIND: &'static str = "device";

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::Found(device, owner) => whole(device, *owner, view).tone(Tone::Good),
            Self::FlawNamed(device, owner) => whole(device, *owner, view),
            Self::Discarded(name) => Reply::new(format!("{name} is discarded")),
            Self::Reset(name) => Reply::new(format!("{name} is a sample, and is as it began")),
        }
    }
}

/// Its function, benefits, flaws and catches, a line each.
pub fn description(device: &Device) -> Vec<String> {
    let mut lines = vec![format!("**Function:** {}", device.function)];
    let lists: [(&str, &[Phrase]); 3] = [
        ("Benefits", &device.benefits),
        ("Flaw", &device.flaws),
        ("Catches", &device.catches),
    ];
    for (heading, phrases) in lists {
        if !phrases.is_empty() {
            lines.push(format!("**{heading}:** {}", phrases.iter().join("; ")));
        }
    }
    lines
}

pub fn whole(device: &Device, owner: Option<CharacterId>, view: &View) -> Reply {
    let whose = match owner {
        Some(owner) => format!("{}'s device", view.name(owner)),
        None => "A device".into(),
    };
    let difficulty = Ladder(difficulty(device.benefits.len()));
    Reply::new(&device.name)
        .by(whose, device.condition)
        .lines(description(device))
        .line_if(
            device.owes_a_flaw(),
            "A GM has yet to name a flaw, with `/invent flaw`.",
        )
        .line(format!("**Difficulty:** {difficulty}"))
}

/// Its line in `/invent list`.
pub fn line(device: &Device, owner: Option<CharacterId>, view: &View) -> String {
    let mut parts = vec![device.function.to_string()];
    if let Some(owner) = owner {
        parts.push(format!("{}'s", view.name(owner)));
    }
    if device.condition != Condition::Working {
        parts.push(device.condition.to_string());
    }
    if device.owes_a_flaw() {
        parts.push("flaw not named".into());
    }
    format!("**{}**: {}", device.name, parts.join(", "))
}

/// Adds a character's devices to their sheet.
pub fn on_sheet(character: &Character, sheet: Reply) -> Reply {
    let mut lines = Vec::new();
    for device in &character.page::<Kit>().devices {
        let mut notes = device.bonuses.iter().map(Phrase::to_string).collect_vec();
        if device.condition != Condition::Working {
            notes.insert(0, device.condition.to_string());
        }
        lines.push(match notes.as_slice() {
            [] => device.name.to_string(),
            notes => format!("{} ({})", device.name, notes.join("; ")),
        });
    }
    sheet.field("Devices", lines)
}
