//! A spell in a few words.

use thrum::rules::arcane::Spell;

use crate::shared::article::first_sentence;
use crate::shared::prelude::*;

/// `Destruction, costs 3 Vigor`.
pub fn summary(spell: &Spell) -> String {
    let skills = listed(spell.recipe.skills(), "and");
    let summary = format!("{skills}, costs {}", spell.bills().iter().join(", or "));
    match spell.taken.get() {
        1 => summary,
        times => format!("{summary}, taken {times} times"),
    }
}

/// What it does: its writer's words, or else its Secrets, or else what its skill does.
pub fn does(spell: &Spell) -> String {
    let recipe = &spell.recipe;
    match &recipe.details.effect {
        Some(effect) => effect.to_string(),
        None if recipe.uses.is_empty() => super::skill::does(recipe.skill).into(),
        None => format!("{}, with {}.", recipe.skill, listed(&recipe.uses, "and")),
    }
}

/// `3 Vigor. Tears at the pools of anyone in sight`.
pub fn in_brief(spell: &Spell) -> String {
    let price = spell.bills().iter().join(", or ");
    let price = if price == "nothing" { "Free" } else { &price };
    format!("{price}. {}", first_sentence(&does(spell)))
}

/// To follow "Vex offers Rian".
pub fn as_a_favour(spell: &Spell) -> String {
    format!("the spell {}", spell.name)
}
