//! `/gm erase` and `/forget-me`.

use thrum::rules::common::Scene;
use thrum::table::card::StoredCard;
use thrum::table::{Action, LogEntry, Member, Recorded};

use crate::shared::feature;
use crate::shared::prelude::*;
use crate::shared::time::TimeEvent;
use crate::shared::upload::Upload;

const BACKUPS: &str =
    "The host's backups keep a copy until they are replaced, by default for seven days.";

/// Delete everything that Thrum holds for this server
#[poise::command(slash_command)]
pub async fn erase(ctx: Context<'_>) -> Answered {
    act(ctx, |table| {
        table.require_manager("erase the server's data")?;
        Ok(Reply::new("Erase everything here?")
            .line(
                "Every character, card, device and setting goes, and so does the log. It cannot be \
                 undone.",
            )
            .line("`/gm export` saves a copy first.")
            .button(
                Erasure::Table
                    .button("Erase everything")
                    .style(Style::Danger),
            )
            .tone(Tone::Bad)
            .private())
    })
    .await
}

/// Delete everything that Thrum holds about you, in every server
#[poise::command(slash_command, rename = "forget-me")]
pub async fn forget_me(ctx: Context<'_>) -> Answered {
    act(ctx, |table| {
        let button = Erasure::Person(table.person.id).button("Forget me");
        Ok(Reply::new("Forget you, in every server?")
            .line(
                "Your characters go, with their devices, cards and Trials, and so does your part \
                 of each log and your own DM with Thrum. It cannot be undone.",
            )
            .line("`/character export` saves a character first.")
            .button(button.style(Style::Danger))
            .tone(Tone::Bad)
            .private())
    })
    .await
}

#[derive(Serialize, Deserialize)]
pub enum Erasure {
    Table,
    Person(PersonId),
}

impl Link for Erasure {
    const KIND: &'static str = "erase";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let reply = |title| Reply::new(title).line(BACKUPS).private().in_place();
        match self {
            Self::Table => {
                table.require_manager("erase the server's data")?;
                table.tx.erase()?;
                Ok(reply("Everything here is erased"))
            }
            Self::Person(person) if person != table.person.id => {
                refuse!("That button is someone else's. Run `/forget-me` for yourself.")
            }
            Self::Person(person) => {
                Upload::release(person);
                Ok(Reply {
                    forgets: Some(person),
                    ..reply("You are forgotten")
                })
            }
        }
    }
}

/// Removes the person from one table.
pub fn forget(table: &mut Table, person: PersonId) -> Result<()> {
    match table.tx.get::<Member>(person)? {
        None => return Ok(()),
        Some(member) if member.is_own_dm => return Ok(table.tx.erase()?),
        Some(_) => {}
    }
    let collections = feature::collections();
    let characters = table.characters_of(person)?;
    let characters = characters.iter().map(|actor| actor.id).collect_vec();
    table.forget_cards_of(person)?;
    table.forget_magic_of(&characters)?;
    for collection in &collections {
        (collection.purge)(table, Some(person))?;
    }
    table.disenrol(person)?;
    let is_doomed = |entry: &LogEntry| {
        Ok(refers_to(entry, person, &collections)? || keeps_magic_of(entry, &characters)?)
    };
    Ok(table
        .tx
        .expunge(is_doomed, |action| Ok(time_alone(action)?))?)
}

/// Everyone else still needs to know where a session or a scene began.
fn time_alone(action: &Action) -> Result<Option<Action>> {
    for event in &action.events {
        if let Some(time) = event.read::<TimeEvent>()? {
            let bare = Recorded::of(&time.without_anyone(), event.readers)?;
            return Ok(Some(action.reduced_to(bare)));
        }
    }
    Ok(None)
}

/// Whether an entry keeps a copy of a scene that has magic by any of these characters.
fn keeps_magic_of(entry: &LogEntry, makers: &[CharacterId]) -> anyhow::Result<bool> {
    let scenes = entry.earlier::<Scene>()?;
    let mut aspects = scenes.iter().flat_map(|scene| &scene.aspects);
    Ok(aspects.any(|aspect| aspect.is_made_by_any_of(makers)))
}

/// Whether an entry names a person, or keeps a copy of anything of theirs.
fn refers_to(
    entry: &LogEntry,
    person: PersonId,
    collections: &[Collection],
) -> anyhow::Result<bool> {
    if entry.action.refers_to(person) {
        return Ok(true);
    }
    for collection in collections {
        if (collection.is_kept_in)(entry, person)? {
            return Ok(true);
        }
    }
    let cards = entry.earlier::<StoredCard>()?;
    Ok(cards.iter().any(|card| card.refers_to(person)))
}
