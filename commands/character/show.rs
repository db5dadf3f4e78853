//! `/character show` and `/character list`.

use serenity::all::User;

use super::view;
use crate::shared::prelude::*;

/// Show a sheet
#[poise::command(slash_command)]
pub async fn show(
    ctx: Context<'_>,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::target"]
    character: Option<String>,
    #[description = "Show it to the whole channel"] public: Option<bool>,
) -> Answered {
    act(ctx, |table| {
        let character = table.readable(character.as_deref())?;
        let is_public = public.unwrap_or(false);
        if character.is_npc() && is_public {
            refuse!("An NPC's numbers stay private. Leave out `public`.");
        }
        Ok(shown(table, character, is_public))
    })
    .await
}

/// Show the sheet that somebody plays here
#[poise::command(context_menu_command = "Sheet")]
pub async fn sheet(ctx: Context<'_>, user: User) -> Answered {
    act(ctx, |table| {
        let person = person_of(&user);
        match table.active_of(person.id)? {
            Some(character) => Ok(shown(table, character, false)),
            None => refuse!("{} has no active character here.", person.name),
        }
    })
    .await
}

fn shown(table: &Table, mut character: Character, is_public: bool) -> Reply {
    if is_public || !table.may_play(character.player) {
        character = character.without_secrets();
    }
    view::whole_sheet(&character).private_if(!is_public)
}

/// List your characters, someone else's, or everyone's
#[poise::command(slash_command)]
pub async fn list(
    ctx: Context<'_>,
    #[description = "Whose characters, if not yours"] person: Option<User>,
    #[description = "Every character in the server"] all: Option<bool>,
) -> Answered {
    act(ctx, |table| {
        let mut actors = match person {
            Some(person) => table.characters_of(person.id.get().into())?,
            None if all == Some(true) => table.roster("", usize::MAX)?,
            None if table.is_gm => {
                let mut everyone = table.roster("", usize::MAX)?;
                everyone.retain(|actor| table.plays(actor.player));
                everyone
            }
            None => table.characters_of(table.person.id)?,
        };
        actors.sort_by_key(|actor| actor.is_hidden);
        let active = table.active()?.map(|character| character.id);
        Ok(view::list(&actors, active, table.me()).private())
    })
    .await
}
