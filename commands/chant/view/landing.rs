//! What a song did to one target. The size of a consequence or a penalty would give an NPC's
//! defence away, so of an NPC the table learns only what kind of thing happened.

use thrum::rules::common::Modifier;
use thrum::rules::fate::{Rating, Severity};
use thrum::rules::incantation::{Blow, Impact, Landing};

use crate::shared::prelude::*;

/// `Wolf (Resolve +1): Minor consequence, Terrified; taken out.`
pub fn line(landing: &Landing, view: &View) -> String {
    let target = landing.target;
    let result = result(landing, view.shows_numbers(target));
    let defence = landing.defence.as_ref().map(defence).unwrap_or_default();
    let defence = view.numbers(target, defence);
    format!("{}{defence}: {result}.", view.name(target))
}

/// What it does, as short as it can be put, for someone who may see the target's numbers.
pub fn in_brief(landing: &Landing) -> String {
    match &landing.impact {
        Impact::Harmed { blow, .. } if blow.takes_out => taken_out(landing),
        Impact::Harmed { blow, .. } => blow.consequence.map_or("unharmed", grade).into(),
        _ => result(landing, true),
    }
}

fn taken_out(landing: &Landing) -> String {
    match landing.mob {
        Some(members) => format!("1 of {members} taken out"),
        None => "taken out".into(),
    }
}

fn result(landing: &Landing, shows_numbers: bool) -> String {
    match &landing.impact {
        Impact::Harmed { blow, .. } if blow.takes_out && landing.mob.is_some() => {
            format!("**{}**", taken_out(landing))
        }
        Impact::Harmed { blow, name } => harmed(*blow, name, shows_numbers),
        Impact::Helped(changes) | Impact::Hindered(changes) if changes.is_empty() => {
            "no effect".into()
        }
        Impact::Hindered(penalties) if !shows_numbers => {
            let hindered = |penalty: &Modifier| format!("hindered in {}", penalty.on);
            listed(penalties.iter().map(hindered), "and")
        }
        Impact::Helped(changes) | Impact::Hindered(changes) => listed(changes, "and"),
        Impact::Declined => "declines it".into(),
        Impact::AlreadyOut => "already out of the scene".into(),
    }
}

/// ` (Resolve +1)`, or ` (Will +2, for Resolve)` where another skill stands in.
fn defence(rating: &Rating) -> String {
    let Some(skill) = &rating.skill else {
        return String::new();
    };
    let used = format!("{} {:+}", skill.name, rating.total());
    match &rating.stands_in_for {
        Some(missing) => format!(" ({used}, for {missing})"),
        None => format!(" ({used})"),
    }
}

fn harmed(blow: Blow, name: &Phrase, shows_numbers: bool) -> String {
    let mut parts = Vec::new();
    if let Some(severity) = blow.consequence {
        let grade = if shows_numbers { grade(severity) } else { "a" };
        parts.push(format!("{grade} consequence, {name}"));
    }
    if blow.takes_out {
        parts.push("**taken out**".into());
    }
    if parts.is_empty() {
        return "unharmed".into();
    }
    parts.join("; ")
}

/// Incantation's own word for a slot.
pub fn grade(severity: Severity) -> &'static str {
    match severity {
        Severity::Mild => "Minor",
        Severity::Moderate => "Moderate",
        Severity::Severe | Severity::Extreme => "Severe",
    }
}
