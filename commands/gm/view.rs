//! The words of `/gm`.

use thrum::rules::common::{HouseRules, Scene};

use crate::shared::prelude::*;
use crate::shared::{feature, sheet};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GmEvent {
    Appointed(Name),
    Dismissed(Name),
    RulesChanged(HouseRules),
}

impl Event for GmEvent {
    const KIND: &'static str = "gm";

    fn tell(&self, _: &View) -> Reply {
        match self {
            Self::Appointed(name) => Reply::new(format!("{name} is a GM")),
            Self::Dismissed(name) => Reply::new(format!("{name} is no longer an appointed GM")),
            Self::RulesChanged(rules) => house_rules(rules),
        }
    }

    fn recap(&self, _: &View) -> Recap {
        Recap::Nothing
    }
}

pub fn house_rules(rules: &HouseRules) -> Reply {
    let line = |rule| {
        let state = if rules.is_on(rule) { "**On**" } else { "Off" };
        format!("{state} {}", rule.name)
    };
    Reply::new("House rules").lines(super::settings::house_rules().map(line))
}

/// For a GM alone.
pub fn party(party: &[Character]) -> Reply {
    let line = |character: &Character| {
        let whose = match character.kind {
            CharacterKind::Extra => "extra".into(),
            CharacterKind::Npc if character.is_hidden => "NPC, not yet met".into(),
            _ => character.player.to_string(),
        };
        let mut condition = feature::all().flat_map(|feature| (feature.condition)(character));
        format!("**{}** ({whose}) {}", character.name, condition.join(", "))
    };
    Reply::new(format!("{} here", counted(party.len(), "character"))).lines(party.iter().map(line))
}

/// For a GM alone.
pub fn effects(party: &[Character], scene: &Scene) -> Reply {
    let mut lines = Vec::new();
    for character in party {
        for effect in sheet::running(character) {
            lines.push(format!("**{}**: {effect}", character.name));
        }
    }
    for aspect in &scene.aspects {
        if let Some(lasts) = aspect.lasts()
            && !party.iter().any(|one| sheet::has_as_an_effect(one, aspect))
        {
            let hidden = if aspect.is_hidden { ", hidden" } else { "" };
            lines.push(format!("**The scene**: {}, {lasts}{hidden}", aspect.name));
        }
    }
    Reply::new(format!("{} running", counted(lines.len(), "effect")))
        .lines(lines)
        .footer("/character remove or /scene remove ends one early")
}
