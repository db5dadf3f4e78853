//! `/character create`.

use std::sync::LazyLock;

use thrum::discord::Choices;
use thrum::rules::common::Portrait;

use super::edit::write_given_lines;
use super::form::{Editing, Making};
use super::view::CharacterEvent;
use crate::shared::feature;
use crate::shared::prelude::*;

static PRESETS: LazyLock<Vec<&'static Preset>> =
    LazyLock::new(|| feature::catalog().presets().to_vec());

/// One of the games' presets.
pub struct AnyPreset(pub &'static Preset);

impl Choices for AnyPreset {
    fn all() -> Vec<Self> {
        PRESETS.iter().copied().map(Self).collect()
    }

    fn label(&self) -> String {
        self.0.name.into()
    }
}

/// Make a character: in a form if you give nothing, or from a preset or a line for each game
#[poise::command(slash_command)]
pub async fn create(
    ctx: Context<'_>,
    #[description = "The character's name"] name: Option<String>,
    #[description = "Start from a ready-to-play character"] preset: Option<Pick<AnyPreset>>,
    #[description = "A link to their picture"] portrait: Option<String>,
    #[description = "A GM's character, unknown to players until you bring them out"] npc: Option<
        bool,
    >,
) -> Answered {
    act(ctx, |table| {
        let is_npc = npc == Some(true);
        if is_npc {
            table.require_gm("make an NPC")?;
        }
        let Some(name) = name else {
            let has_a_line = feature::pages()
                .iter()
                .any(|page| typed(ctx, page.key).is_some());
            if has_a_line || preset.is_some() || portrait.is_some() {
                refuse!("Give the character's `name` too.");
            }
            return Ok(Making(is_npc).open());
        };
        let mut character = blank(table, &name, is_npc)?;
        let preset = preset.map(|Pick(AnyPreset(preset))| preset);
        if let Some(preset) = preset {
            preset.apply(table, &mut character)?;
        }
        write_given_lines(ctx, table, &mut character)?;
        character.portrait = portrait.as_deref().map(Portrait::new).transpose()?;
        admit(table, character, preset)
    })
    .await
}

/// A character who has a name that is free, and is not saved yet.
pub fn blank(table: &Table, name: &str, is_npc: bool) -> Result<Character> {
    let kind = if is_npc {
        table.require_gm("make an NPC")?;
        CharacterKind::Npc
    } else {
        CharacterKind::Pc
    };
    let character = table.new_character(Name::new(name, "The name")?, kind)?;
    table.require_name_free(&character)?;
    Ok(character)
}

/// Saves a new character, and introduces them.
pub fn admit(table: &mut Table, character: Character, preset: Option<&Preset>) -> Result<Reply> {
    table.save(&character)?;
    if character.kind == CharacterKind::Pc {
        table.activate(&character)?;
    }
    let about = [character.actor()];
    let is_blank = character.pages.each().is_empty();
    let fill_in = Editing::of(character.id, None).button("Fill in the sheet");
    let event = CharacterEvent::Created {
        character: Box::new(character),
        preset: preset.map(|preset| preset.name.into()),
    };
    let reply = table.announce(event, &about)?;
    Ok(if is_blank {
        reply.button(fill_in.style(Style::Main))
    } else {
        reply
    })
}
