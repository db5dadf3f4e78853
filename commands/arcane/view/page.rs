//! The arcane page, for whoever may see the whole sheet.

use thrum::rules::arcane::{ArcanePage, Form, Known, Spell};

use super::{secret, spell};
use crate::shared::article::first_sentence;
use crate::shared::prelude::*;

pub fn sheet(character: &Character, sheet: Reply) -> Reply {
    let page = character.arcane();
    let skills = page.body.ranked().into_iter();
    let mut lines = vec![
        page.body.figures().iter().join(", "),
        skills
            .map(|(name, score)| format!("{name} {score}"))
            .join(", "),
    ];
    lines.extend(damage(page));
    let spell_line = |one: &Spell| match one.taken.get() {
        1 => format!("**{}**: {}", one.name, spell::in_brief(one)),
        times => format!("**{}** ×{times}: {}", one.name, spell::in_brief(one)),
    };
    let usual = Known::all(Vec::new());
    let secret_line = |name: &Name| match usual.iter().find(|known| known.name() == *name) {
        Some(known) => format!("**{name}**: {}", first_sentence(&secret::does(known))),
        None => format!("**{name}**"),
    };
    sheet
        .field("Arcane", lines)
        .field("Secrets", page.secrets.iter().map(secret_line))
        .field("Spells", page.spells.iter().map(spell_line))
}

fn damage(page: &ArcanePage) -> Option<String> {
    (page.damage.get() > 0).then(|| format!("{} damage", page.damage))
}

pub fn on_board(character: &Character) -> Vec<String> {
    let forms = character.arcane().body.forms.iter();
    let forms = forms.map(|form| format!("{}, {}", form.name, form.lasts));
    condition(character).into_iter().chain(forms).collect()
}

pub fn condition(character: &Character) -> Vec<String> {
    let page = character.arcane();
    let pools = page.body.own_pools().into_iter();
    let pools = pools.map(|pool| page.body.figure(pool).to_string());
    pools.chain(damage(page)).collect()
}

/// The transformations that have not worn off.
pub fn running(character: &Character) -> Vec<String> {
    let line = |form: &Form| {
        let mut parts = vec![form.name.to_string()];
        parts.extend(form.features.iter().map(ToString::to_string));
        parts.extend(
            form.gains()
                .iter()
                .map(|(skill, gain)| format!("{skill} {gain:+}")),
        );
        parts.extend(
            form.room_gains()
                .iter()
                .map(|(pool, gain)| format!("{pool} {gain:+}")),
        );
        parts.push(form.lasts.to_string());
        parts.join(", ")
    };
    character.arcane().body.forms.iter().map(line).collect()
}
