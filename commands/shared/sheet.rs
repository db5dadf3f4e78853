//! Editing a sheet, and the words for what is on one.

use thrum::rules::common::{Aspect, Change, Effect, Value};

use super::feature;
use super::prelude::*;

/// Changes the chosen character's sheet, saves it, and announces the event that `edit` returns. An
/// edit is not a step in play, so it closes no roll.
pub fn edit<E: Event>(
    table: &mut Table,
    named: Option<&str>,
    edit: impl FnOnce(&mut Table, &mut Character) -> Result<E>,
) -> Result<Reply> {
    let mut character = table.chosen(named)?;
    let event = edit(table, &mut character)?;
    table.save(&character)?;
    table.announce(event, &[character.actor()])
}

/// The start of a reply about a change to a sheet.
pub fn about(character: CharacterId, title: impl std::fmt::Display, view: &View) -> Reply {
    Reply::new(title).by(view.name(character), "Sheet")
}

/// A line for each number that changed, one for what was added and one for what was removed.
pub fn change_lines(changes: &[Change]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut added = Vec::new();
    let mut removed = Vec::new();
    for change in changes {
        match change {
            Change::Altered { was, now } if now.value == Value::Present => {
                lines.push(format!("{} is no longer marked {was}", now.name))
            }
            Change::Altered {
                was: Value::Present,
                now,
            } => lines.push(format!("Now: {now}")),
            Change::Altered { was, now } => {
                lines.push(format!("{} {was} → {}", now.name, now.value))
            }
            Change::Reworded(name) => lines.push(format!("Changed: {name}")),
            Change::Added(figure) => added.push(figure),
            Change::Removed(figure) => removed.push(figure),
        }
    }
    for (heading, figures) in [("Added", added), ("Removed", removed)] {
        if !figures.is_empty() {
            lines.push(format!("{heading}: {}", figures.iter().join(", ")));
        }
    }
    lines
}

/// Says that a character's cards went with their sheet, if they had any.
pub fn cancelled_line(cards: usize) -> String {
    match cards {
        0 => String::new(),
        _ => format!(
            "That cancelled {} of theirs, with refunds.",
            counted(cards, "open card")
        ),
    }
}

/// Everything on a sheet that game time will end, a line each.
pub fn running(character: &Character) -> Vec<String> {
    let effects = character.effects.iter().map(Effect::to_string);
    let on_pages = feature::all().flat_map(|feature| (feature.running)(character));
    effects.chain(on_pages).collect()
}

/// Whether an aspect in the scene stands for an effect on this character's sheet.
pub fn has_as_an_effect(character: &Character, aspect: &Aspect) -> bool {
    let mut effects = character.effects.iter();
    aspect.maker() == Some(character.id) && effects.any(|effect| effect.name == aspect.name)
}
