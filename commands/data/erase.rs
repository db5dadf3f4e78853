//! `/gm erase` and `/forget-me`.

use thrum::table::card::StoredCard;
use thrum::table::{LogEntry, Member};

use crate::shared::feature;
use crate::shared::prelude::*;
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
    table.forget_cards_of(person)?;
    for collection in &collections {
        (collection.purge)(table, Some(person))?;
    }
    table.disenrol(person)?;
    Ok(table
        .tx
        .expunge(|entry| refers_to(entry, person, &collections))?)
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
