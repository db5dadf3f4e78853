//! Changing a sheet: by a line, in a form, or one entry at a time.

use thrum::discord::Choices;
use thrum::rules::common::line::Edit;
use thrum::rules::common::{Entry, Portrait};
use thrum::text::{fold, pick_exactly};

use super::form::Editing;
use super::view::CharacterEvent;
use crate::shared::prelude::*;
use crate::shared::{fate, feature, sheet};

/// The longest value that a suggestion can have.
const LONGEST_LABEL: usize = 100;

/// Gives a command a text option for each game's page, before its last two options. poise passes a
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
            .insert(command.parameters.len() - 2, option);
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
pub fn save_changes(table: &mut Table, before: &Character, after: &Character) -> Result<Reply> {
    if before == after {
        return Ok(Reply::new("Nothing changed")
            .by(&after.name, "Sheet")
            .private());
    }
    table.save(after)?;
    let event = CharacterEvent::Edited {
        character: after.id,
        changes: after.changes_since(before),
        flaws: fate::page::flaws_since(before, after),
    };
    table.announce(event, &[after.actor()])
}

/// Change what you name on a sheet, and nothing else
#[poise::command(slash_command)]
pub async fn set(
    ctx: Context<'_>,
    #[description = "A link to their picture"] portrait: Option<String>,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let before = table.chosen(character.as_deref())?;
        let mut after = before.clone();
        if let Some(link) = &portrait {
            after.portrait = Some(Portrait::new(link)?);
        }
        if !write_given_lines(ctx, table, &mut after)? && portrait.is_none() {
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

/// One page of the sheet, as an option.
pub struct AnyPage(&'static PageLine);

impl Choices for AnyPage {
    fn all() -> Vec<Self> {
        feature::pages().into_iter().map(Self).collect()
    }

    fn label(&self) -> String {
        self.0.title.into()
    }
}

/// Edit a whole sheet in a form
#[poise::command(slash_command)]
pub async fn edit(
    ctx: Context<'_>,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
    #[description = "Only this page, which they need not have yet"] page: Option<Pick<AnyPage>>,
) -> Answered {
    act(ctx, |table| {
        let character = table.chosen(character.as_deref())?;
        let page = page.map(|Pick(AnyPage(page))| page);
        Editing::of(character.id, page).open(&character)
    })
    .await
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
            if entry.kind == "consequence" {
                table.require_may_clear_harm(character)?;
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

/// Each entry that can be removed, by name. Where another has that name, its kind goes in front,
/// or if they share that too, its value goes behind.
fn labelled(character: &Character) -> Vec<(String, Entry)> {
    let mut entries = character.entries();
    entries.retain(Entry::is_removable);
    let folded = |entry: &Entry| fold(entry.figure.name.as_str());
    let namesakes = entries.iter().counts_by(folded);
    let twins = entries
        .iter()
        .counts_by(|entry| (entry.kind, folded(entry)));
    let label = |entry: &Entry| {
        let name = entry.figure.name.as_str();
        if namesakes[&folded(entry)] == 1 {
            return name.to_owned();
        }
        let label = match twins[&(entry.kind, folded(entry))] {
            1 => format!("{}: {name}", entry.kind),
            _ => format!("{name} {}", entry.figure.value),
        };
        label.chars().take(LONGEST_LABEL).collect()
    };
    let labelled = entries.into_iter().map(|entry| (label(&entry), entry));
    labelled.collect()
}

async fn entries(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |character| {
        let noted = |(label, entry): (String, Entry)| Suggestion::noted(label, entry.kind);
        labelled(character).into_iter().map(noted).collect()
    })
}
