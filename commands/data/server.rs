//! A whole server as a file.

use serenity::all::Attachment;
use thrum::discord::act_on_file;
use thrum::ids::RecordId;
use thrum::table::card::StoredCard;

use super::view::{self, Contents, ImportEvent};
use crate::shared::feature;
use crate::shared::file::{self, Export, Holds, Layout, MOST_BYTES};
use crate::shared::prelude::*;
use crate::shared::upload::{Upload, Wishes};

/// Save every character, device and setting in this server as a file
#[poise::command(slash_command)]
pub async fn export(ctx: Context<'_>) -> Answered {
    act(ctx, |table| {
        table.require_gm("export the server")?;
        let cards = table.waiting_cards()?;
        let left_out = view::cards_left_out(cards.len());
        let text = heavily(|| {
            table.as_if_cancelled(cards, |table| {
                let indented = written(table, Layout::Indented)?;
                if indented.len() > MOST_BYTES {
                    return written(table, Layout::Compact);
                }
                Ok(indented)
            })
        })?;
        Ok(Reply::new("The server is exported")
            .line(contents(table))
            .line("It has the NPCs' numbers, so keep it to yourself. It does not have the log.")
            .line(left_out)
            .attach("server.json", text.into())
            .private())
    })
    .await
}

fn written(table: &Table, layout: Layout) -> Result<String> {
    let mut parts = Vec::new();
    for collection in feature::collections() {
        parts.push((collection.name, (collection.export)(table, layout)?));
    }
    Ok(file::write(Holds::Server, &parts))
}

fn contents(table: &Table) -> Contents {
    let count = |collection: Collection| (collection.name.into(), (collection.count)(table));
    let counts = feature::collections().into_iter().map(count);
    Contents(counts.filter(|(_, count)| *count > 0).collect())
}

/// Replace everything in this server with an exported file
#[poise::command(slash_command)]
pub async fn import(
    ctx: Context<'_>,
    #[description = "A file from /gm export"] file: Attachment,
) -> Answered {
    ctx.data()
        .peek(ctx, |table| table.require_manager("import a server"))?;
    act_on_file(ctx, &file, MOST_BYTES, |table, bytes| {
        table.require_manager("import a server")?;
        let text = file::decode(bytes)?;
        let Contents(held) = contents(table);
        if held.is_empty() && table.tx.count::<StoredCard>() == 0 {
            return replace(table, &text);
        }
        ask_first(table, text)
    })
    .await
}

/// A bad file is refused before anyone is asked.
fn ask_first(table: &mut Table, text: String) -> Result<Reply> {
    let incoming = table.rehearse(|table| {
        replace(table, &text)?;
        Ok(contents(table))
    })?;

    let ticket = table.tx.fresh_id();
    Upload::hold(table, ticket, text, Wishes::default());
    Ok(Reply::new("Replace everything here?")
        .line(format!("**Here now:** {}", contents(table)))
        .line(format!("**In the file:** {incoming}"))
        .line("Open cards are closed too.")
        .button(Overwrite(ticket).button("Replace").style(Style::Danger))
        .tone(Tone::Bad)
        .private())
}

fn replace(table: &mut Table, text: &str) -> Result<Reply> {
    let mut file = Export::open(text, Holds::Server)?;
    for card in table.tx.all::<StoredCard>()? {
        table.discard_card(card.id)?;
    }
    for collection in feature::collections() {
        (collection.purge)(table, None)?;
        if let Some(part) = file.take(collection.name) {
            (collection.import)(table, &part)?;
        }
    }
    file.finish()?;
    table.require_within_quota()?;
    table.announce_privately(ImportEvent::Server(contents(table)), &[])
}

#[derive(Serialize, Deserialize)]
pub struct Overwrite(RecordId);

impl Link for Overwrite {
    const KIND: &'static str = "import-server";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(ticket) = self;
        table.require_manager("import a server")?;
        let upload = Upload::held(table, ticket)?;
        let reply = heavily(|| replace(table, &upload.text))?;
        Upload::release(table.person.id);
        Ok(reply.in_place())
    }
}
