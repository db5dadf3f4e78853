//! The Fate page as people write it: a line of skills, and lists of aspects and stunts.

use thrum::rules::common::Registered;
use thrum::rules::fate::{FatePage, Flaw};
use thrum::table::PagePart;

use super::vocabulary;
use crate::shared::prelude::*;

pub static PAGE: PageLine = PageLine {
    key: FatePage::KEY,
    title: "Fate",
    create_hint: "Skills and powers: Fight 3, Will 2, Flight",
    set_hint: "Such as: Fight 4, Flight, Fate points 5",
    form_label: "Skills and powers: Fight 3, Will 2, Flight",
    extra_example: "Sark (Fight 2)",
    line: |character| {
        character
            .has_page::<FatePage>()
            .then(|| character.fate().line())
    },
    write: |table, character, line, edit| {
        Ok(character.write_fate(line, edit, &vocabulary(table)?)?)
    },
    parts: &[ASPECTS, STUNTS],
};

const ASPECTS: PagePart = PagePart {
    title: "Aspects",
    form_label: "High concept, trouble and other aspects",
    example: "One to a line, with the high concept first and the trouble second",
    text: |character| character.fate().aspect_lines(),
    write: |_, character, typed, _| Ok(character.fate_mut().write_aspects(typed)?),
};

const STUNTS: PagePart = PagePart {
    title: "Stunts",
    form_label: "Stunts, one to a line",
    example: "Strong Swimmer: +2 to Athletics in water",
    text: |character| character.fate().stunt_lines(),
    write: |table, character, typed, shown| {
        let page = character.fate_mut();
        Ok(page.write_stunts(typed, &shown.fate().stunts, &vocabulary(table)?)?)
    },
};

/// How a player's new character breaks the rules for making one.
pub fn flaws_when_new(character: &Character) -> Vec<Flaw> {
    match character.kind {
        CharacterKind::Pc => character.fate().flaws_when_new(),
        _ => Vec::new(),
    }
}

/// The rules that an edit has just made a player's character break.
pub fn flaws_since(before: &Character, after: &Character) -> Vec<Flaw> {
    match after.kind {
        CharacterKind::Pc if before.fate().skills.is_empty() => flaws_when_new(after)
            .into_iter()
            .filter(|flaw| !before.fate().flaws().contains(flaw))
            .collect(),
        CharacterKind::Pc => after.fate().flaws_since(before.fate()),
        _ => Vec::new(),
    }
}

pub fn flaw(flaw: &Flaw) -> String {
    let words = match *flaw {
        Flaw::Column {
            rank,
            skills,
            below,
        } => format!(
            "The pyramid has {} at {rank:+}, over {} at {:+}.",
            counted(skills, "skill"),
            if below == 0 {
                "none".into()
            } else {
                below.to_string()
            },
            rank - 1
        ),
        Flaw::BeyondThePyramid { points, allowed } => {
            format!("The skills add up to {points}, and a new character's pyramid to {allowed}.")
        }
        Flaw::PastTheCap { rank, cap } => {
            format!("A skill of {rank:+} is past the cap of {cap:+}.")
        }
        Flaw::Refresh { stunts, left: ..1 } => {
            format!("{stunts} stunts and powers cost more refresh than there is.")
        }
        Flaw::Refresh { stunts, left } => {
            format!("{stunts} stunts and powers leave a refresh of {left}.")
        }
    };
    format!("⚠️ {words}")
}
