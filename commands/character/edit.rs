//! Changing a sheet: by a line, in a form, or one entry at a time.

use thrum::rules::common::Entry;
use thrum::rules::common::line::Edit;
use thrum::text::{fold, pick_exactly};

use super::view::CharacterEvent;
use crate::shared::prelude::*;
use crate::shared::{feature, sheet};

const FORM_FIELD: usize = 4000;
/// The longest value that a suggestion can have.
const LONGEST_LABEL: usize = 100;

/// Gives a command a text option for each game's page, before its last option. poise passes a
/// handler only the options that it declares, so [`write_given_lines`] reads these by name.
pub fn with_page_options(mut command: Command, hint: fn(&PageLine) -> &'static str) -> Command {
    #[poise::command(slash_command)]
    async fn template(_: Context<'_>, _line: Option<String>) -> Answered {
        Ok(())
    }
    for page in feature::pages() {
        let mut option = template().parameters.remove(0);
        option.name = page.key.into();
        option.description = Some(hint(page).into());
        command
            .parameters
            .insert(command.parameters.len() - 1, option);
    }
    command
}

/// Writes each page whose option was given, and says whether any was.
pub fn write_given_lines(
    ctx: Context<'_>,
    table: &Table,
    character: &mut Character,
) -> Result<bool> {
    let mut was_any_given = false;
    for page in feature::pages() {
        if let Some(line) = typed(ctx, page.key) {
            (page.write)(table, character, line, Edit::Amend)?;
            was_any_given = true;
        }
    }
    Ok(was_any_given)
}

/// Saves an edited sheet, and says what changed.
fn save_changes(table: &mut Table, before: &Character, after: &Character) -> Result<Reply> {
    if before == after {
        return Ok(Reply::new("Nothing changed")
            .by(&after.name, "Sheet")
            .private());
    }
    table.save(after)?;
    let event = CharacterEvent::Edited {
        character: after.id,
        changes: after.changes_since(before),
    };
    table.announce(event, &[after.actor()])
}

/// Change what you name on a sheet, and nothing else
#[poise::command(slash_command)]
pub async fn set(
    ctx: Context<'_>,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let before = table.chosen(character.as_deref())?;
        let mut after = before.clone();
        if !write_given_lines(ctx, table, &mut after)? {
            let options = feature::pages()
                .into_iter()
                .map(|page| format!("`{}`", page.key));
            refuse!(
                "Give a {} line, such as `fate:Fight 3`.",
                listed(options, "or")
            );
        }
        save_changes(table, &before, &after)
    })
    .await
}

/// Edit a whole sheet in a form
#[poise::command(slash_command)]
pub async fn edit(
    ctx: Context<'_>,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let character = table.chosen(character.as_deref())?;
        let lines = lines(&character);
        if lines.iter().any(|line| line.chars().count() > FORM_FIELD) {
            refuse!(
                "This sheet is too long for a form. Use `/character set` and `/character remove`."
            );
        }
        let mut form = Form::new(&character.name);
        for (page, line) in feature::pages().into_iter().zip(&lines) {
            form = form.optional(page.form_label, FORM_FIELD, line);
        }
        Ok(Editing(character.id, checksum(&lines)).ask(form))
    })
    .await
}

/// Each page as its line, which is empty for one that the character lacks.
fn lines(character: &Character) -> Vec<String> {
    let line = |page: &PageLine| (page.line)(character).unwrap_or_default();
    feature::pages().into_iter().map(line).collect()
}

fn checksum(lines: &[String]) -> u32 {
    crc32fast::hash(lines.join("\n").as_bytes())
}

/// The form, with a checksum of the sheet as it was shown.
#[derive(Serialize, Deserialize)]
pub struct Editing(CharacterId, u32);

impl Link for Editing {
    const KIND: &'static str = "edit";

    fn follow(self, table: &mut Table, input: &[String]) -> Result<Reply> {
        let Self(id, checksum_shown) = self;
        let before = table.chosen_by_id(id)?;
        let shown = lines(&before);
        if checksum(&shown) != checksum_shown {
            refuse!(
                "{}'s sheet changed while the form was open. Run `/character edit` again.",
                before.name
            );
        }
        if input.len() != shown.len() {
            refuse!("That form is out of date. Run `/character edit` again.");
        }
        let mut after = before.clone();
        for (page, shown, typed) in itertools::izip!(feature::pages(), shown, input) {
            if typed.trim() != shown {
                (page.write)(table, &mut after, typed, Edit::Replace)?;
            }
        }
        save_changes(table, &before, &after)
    }
}

/// Take one thing off a sheet: a skill, aspect, item, effect, spell and so on
#[poise::command(slash_command)]
pub async fn remove(
    ctx: Context<'_>,
    #[description = "Its whole name"]
    #[autocomplete = "entries"]
    entry: String,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        sheet::edit(table, character.as_deref(), |table, character| {
            let entry = pick_exactly("entry", &entry, labelled(character))?;
            if entry.kind == "effect" {
                table.end_magic(character, &entry.figure.name)?;
            }
            if entry.needs_gm {
                table.require_gm(&format!("remove a {}", entry.kind))?;
            }
            entry.remove_from(character);
            Ok(CharacterEvent::EntryRemoved {
                character: character.id,
                kind: Name::fitted(entry.kind),
                name: entry.figure.name,
            })
        })
    })
    .await
}

/// Each entry that can be removed, by name, with its kind in front where another has that name.
fn labelled(character: &Character) -> Vec<(String, Entry)> {
    let mut entries = character.entries();
    entries.retain(Entry::is_removable);
    let namesakes = entries
        .iter()
        .counts_by(|entry| fold(entry.figure.name.as_str()));
    let label = |entry: &Entry| {
        let name = entry.figure.name.as_str();
        if namesakes[&fold(name)] == 1 {
            return name.to_owned();
        }
        format!("{}: {name}", entry.kind)
            .chars()
            .take(LONGEST_LABEL)
            .collect()
    };
    entries
        .into_iter()
        .map(|entry| (label(&entry), entry))
        .collect()
}

async fn entries(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |character| {
        let noted = |(label, entry): (String, Entry)| Suggestion::noted(label, entry.kind);
        labelled(character).into_iter().map(noted).collect()
    })
}
