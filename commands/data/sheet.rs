//! One character as a file.

use thrum::foreign::{Imported, Remarks};

use super::view::{self, FromAnotherTool, ImportEvent, Replaced};
use crate::shared::collection::Belongings;
use crate::shared::feature;
use crate::shared::file::{self, Export, Holds, Layout, Part};
use crate::shared::prelude::*;

const CHARACTER: &str = "character";

fn belongings() -> impl Iterator<Item = Belongings> {
    feature::all().filter_map(|feature| feature.belongings)
}

/// Save a character, with all that they know and carry, as a file
#[poise::command(slash_command)]
pub async fn export(
    ctx: Context<'_>,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let actor = table.chosen(character.as_deref())?.actor();
        if actor.kind == CharacterKind::Extra {
            refuse!("An extra has no sheet to export.");
        }
        let cards = table.cards_seen_to_need(actor.id)?;
        let left_out = view::cards_left_out(cards.len());
        let text = table.as_if_cancelled(cards, |table| written(table, &actor))?;
        Ok(Reply::new(format!("{} is exported", actor.name))
            .line("`/character import` reads it, in any server.")
            .line(left_out)
            .attach(file_name(&actor.name), text.into())
            .private())
    })
    .await
}

fn written(table: &Table, actor: &Actor) -> Result<String> {
    let layout = Layout::Indented;
    let mut parts = vec![(CHARACTER, layout.json(&table.sheet(actor)?.detached())?)];
    for kind in belongings() {
        parts.push((kind.name, (kind.export)(table, actor.id, layout)?));
    }
    Ok(file::write(Holds::Character, &parts))
}

fn file_name(name: &Name) -> String {
    let is_unsafe = |c: char| !c.is_ascii_alphanumeric();
    let stem = name.as_str().replace(is_unsafe, "-").to_ascii_lowercase();
    match stem.trim_matches('-') {
        "" => "character.json".into(),
        stem => format!("{stem}.json"),
    }
}

/// A character file that has been read and checked.
pub struct SheetFile<'a> {
    pub character: Character,
    /// Their name in the file, whatever they are imported as.
    exported_as: Name,
    belongings: Vec<(Belongings, Part<'a>)>,
    /// How it differs from the file, if another tool wrote that.
    remarks: Option<Remarks>,
}

impl<'a> SheetFile<'a> {
    pub fn from_another_tool(imported: Imported, name: Name) -> Self {
        Self {
            character: Character {
                name: name.clone(),
                ..imported.character
            },
            exported_as: name,
            belongings: Vec::new(),
            remarks: Some(imported.remarks),
        }
    }

    /// `name` is another name for the character in it.
    pub fn read(text: &'a str, name: Option<&Name>) -> Result<Self> {
        let mut file = Export::open(text, Holds::Character)?;
        let Some(part) = file.take(CHARACTER) else {
            refuse!("That file cannot be imported: it has no `{CHARACTER}`.");
        };
        let mut character = part.parse::<Character>()?.detached();
        character
            .check()
            .map_err(|why| refusal!("That file cannot be imported. {why}"))?;
        let exported_as = character.name.clone();
        if let Some(name) = name {
            character.name = name.clone();
        }
        let belongings = belongings()
            .filter_map(|kind| Some((kind, file.take(kind.name)?)))
            .collect();
        file.finish()?;
        Ok(Self {
            character,
            exported_as,
            belongings,
            remarks: None,
        })
    }
}

/// Stores the character as a new one.
pub fn add(table: &mut Table, file: SheetFile) -> Result<Reply> {
    let kind = if file.character.is_npc() && table.is_gm {
        CharacterKind::Npc
    } else {
        CharacterKind::Pc
    };
    let name = &file.character.name;
    let namesake = table
        .called(&file.exported_as)?
        .filter(|other| other.player == table.me());
    let namesake = namesake
        .map(|actor| table.sheet_with_rolls_standing(&actor))
        .transpose()?;
    let new = table.new_character(table.free_name(name.clone())?, kind)?;
    let character = filled_from(table, new, &file, namesake.as_ref());
    admit(table, &character, file, None)
}

/// Stores the character in the place of one who is here.
pub fn replace(table: &mut Table, file: SheetFile, old: &Character) -> Result<Reply> {
    let cards_cancelled = table.clear_cards_of(old)?;
    for kind in belongings().filter(|_| file.remarks.is_none()) {
        (kind.clear)(table, old.id)?;
    }
    let old = table.sheet(&old.actor())?;
    let character = filled_from(table, old.clone(), &file, Some(&old));
    let replaced = Replaced {
        changes: character.changes_since(&old),
        cards_cancelled,
    };
    admit(table, &character, file, Some(replaced))
}

/// `character` with the file's sheet. A player keeps whatever binds the one that it came from, such
/// as a roll that stands.
fn filled_from(
    table: &Table,
    mut character: Character,
    file: &SheetFile,
    earlier: Option<&Character>,
) -> Character {
    if file.remarks.is_some() {
        // Another tool knows nothing of Thrum's other pages, so those stay.
        *character.fate_mut() = file.character.fate().clone();
        character.portrait = file.character.portrait.clone().or(character.portrait);
    } else {
        character.pages = file.character.pages.clone();
        character.effects = file.character.effects.clone();
        character.portrait = file.character.portrait.clone();
    }
    if let Some(earlier) = earlier.filter(|_| !table.is_gm) {
        character.pages.carry_over(&earlier.pages);
    }
    character
}

fn admit(
    table: &mut Table,
    character: &Character,
    file: SheetFile,
    replaced: Option<Replaced>,
) -> Result<Reply> {
    table.save(character)?;
    if character.player == table.me() {
        table.activate(character)?;
    }
    let mut renamed = Vec::new();
    for (kind, part) in &file.belongings {
        renamed.extend((kind.import)(table, character, part)?);
    }
    let event = ImportEvent::Character {
        character: character.id,
        replaced,
        renamed,
        foreign: file
            .remarks
            .map(|remarks| FromAnotherTool::new(character, remarks)),
    };
    table.announce(event, &[character.actor()])
}
