//! Choosing, renaming and deleting characters, and taking one out of a party.

use super::view::CharacterEvent;
use crate::shared::prelude::*;
use crate::shared::sheet;

/// Choose who you play in this channel
#[poise::command(slash_command, rename = "use")]
pub async fn use_(
    ctx: Context<'_>,
    #[description = "One of your characters"]
    #[autocomplete = "complete::own"]
    name: String,
) -> Answered {
    act(ctx, |table| {
        let mut character = table.chosen(Some(&name))?;
        table.activate(&character)?;
        table.join_party(&mut character);
        table.save(&character)?;
        let event = CharacterEvent::Chosen {
            character: character.id,
            by: table.person.name.clone(),
        };
        table.announce(event, &[character.actor()])
    })
    .await
}

/// Leave this channel's party, so that its game time no longer reaches you
#[poise::command(slash_command)]
pub async fn leave(
    ctx: Context<'_>,
    #[description = "Who leaves, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        sheet::edit(table, character.as_deref(), |table, character| {
            if character.is_extra() {
                refuse!("An extra leaves with the scene, or with `/character delete`.");
            }
            // Game time no longer reaches someone who has left, so nothing of theirs would end.
            let is_in_a_card = !table.cards_seen_to_need(character.id)?.is_empty();
            if !table.is_gm && (is_in_a_card || character.has_anything_running()) {
                refuse!(
                    "{} has an open card, or something that game time will end. Leave once that is \
                     over, or ask a GM to take them out.",
                    character.name
                );
            }
            if !table.is_gm && table.board()?.is_in_conflict(character.id) {
                refuse!(
                    "{} is in a conflict. `/conflict concede` is the way out of one.",
                    character.name
                );
            }
            if !table.leave_party(character) {
                refuse!("{} is not in this channel's party.", character.name);
            }
            Ok(CharacterEvent::Left(character.id))
        })
    })
    .await
}

/// Always allow a friend's healing and harmless magic, with no button to press
#[poise::command(slash_command)]
pub async fn allow(
    ctx: Context<'_>,
    #[description = "Whose help you allow"]
    #[autocomplete = "complete::target"]
    friend: String,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        sheet::edit(table, character.as_deref(), |table, character| {
            let friend = table.find(&friend)?;
            if friend.id == character.id || friend.is_hidden {
                refuse!("Name another character, whom the players know of.");
            }
            character.always_allow(friend.id, friend.name.clone())?;
            Ok(CharacterEvent::Befriended {
                character: character.id,
                friend: friend.name,
            })
        })
    })
    .await
}

/// Give a character a new name
#[poise::command(slash_command)]
pub async fn rename(
    ctx: Context<'_>,
    #[description = "The new name"] name: String,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        sheet::edit(table, character.as_deref(), |table, character| {
            if character.is_extra() {
                refuse!("An extra is known only by its name. Name a new one instead.");
            }
            let from = std::mem::replace(&mut character.name, Name::new(&name, "The name")?);
            table.require_name_free(character)?;
            let character = character.id;
            Ok(CharacterEvent::Renamed { character, from })
        })
    })
    .await
}

/// Delete a character, after asking you to confirm
#[poise::command(slash_command)]
pub async fn delete(
    ctx: Context<'_>,
    #[description = "The whole name"]
    #[autocomplete = "complete::own"]
    name: String,
) -> Answered {
    act(ctx, |table| {
        let character = table.chosen_exactly(&name)?;
        let cards = table.rehearse(|table| delete_now(table, &character))?;
        let warning = format!(
            "That cancels the {} that they are in.",
            counted(cards, "card")
        );
        Ok(Reply::new(format!("Delete {}?", character.name))
            .line_if(cards > 0, warning)
            .line("`/undo` can bring them back for a while.")
            .button(Deletion(character.id).button("Delete").style(Style::Danger))
            .tone(Tone::Bad)
            .private())
    })
    .await
}

/// Returns how many cards that cancelled. A player cannot delete their way out of a roll or a card.
fn delete_now(table: &mut Table, character: &Character) -> Result<usize> {
    let cards = table.clear_cards_of(character)?;
    let character = table.sheet(&character.actor())?;
    let pages = character.pages.each();
    let objection = pages.iter().find_map(|page| page.objection_to_deleting());
    if let Some(objection) = objection.filter(|_| !table.is_gm) {
        return Err(objection.into());
    }
    table.delete(&character)?;
    Ok(cards)
}

#[derive(Serialize, Deserialize)]
pub struct Deletion(CharacterId);

impl Link for Deletion {
    const KIND: &'static str = "delete";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(id) = self;
        let character = table.chosen_by_id(id)?;
        let event = CharacterEvent::Deleted {
            character: id,
            cards_cancelled: delete_now(table, &character)?,
        };
        table.announce(event, &[character.actor()])
    }
}
