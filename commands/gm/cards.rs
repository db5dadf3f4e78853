//! `/gm cards`: what is waiting on whom.

use serenity::all::User;
use thrum::ids::CardId;
use thrum::table::card::StoredCard;
use thrum::text::{clip, plain};

use crate::shared::prelude::*;

/// Each has two buttons, and a message has room for few.
const SHOWN: usize = 4;

/// List the cards that are waiting, and repost, hand over or cancel one
#[poise::command(slash_command)]
pub async fn cards(
    ctx: Context<'_>,
    #[description = "A card to repost here, hand over or cancel"]
    #[autocomplete = "waiting"]
    card: Option<String>,
    #[description = "Who takes over from whoever it is waiting for"] hand_to: Option<User>,
    #[description = "Cancel it, with refunds"] cancel: Option<bool>,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("manage the cards")?;
        let Some(card) = card else {
            if hand_to.is_some() || cancel.is_some() {
                refuse!("Give the `card` too.");
            }
            return list(table, 0);
        };
        let card = named(table, &card)?;
        match (hand_to, cancel.unwrap_or(false)) {
            (Some(_), true) => refuse!("Hand it over or cancel it, not both."),
            (Some(user), false) => table.hand_over(card, person_of(&user)),
            (None, true) => table.cancel_as_gm(card),
            (None, false) => table.draw_card(card),
        }
    })
    .await
}

/// The card with that number in the list, or else that summary.
fn named(table: &Table, typed: &str) -> Result<StoredCard> {
    let mut cards = labelled(table)?;
    match typed.trim().parse::<usize>() {
        Ok(number) if (1..=cards.len()).contains(&number) => {
            let (_, card) = cards.swap_remove(number - 1);
            Ok(card)
        }
        _ => Ok(pick("waiting card", typed, cards)?),
    }
}

/// Each waiting card under its summary, with a tag that tells it from any other like it.
fn labelled(table: &Table) -> Result<Vec<(String, StoredCard)>> {
    let mut labelled = Vec::new();
    for card in table.waiting_cards()? {
        let summary = plain(&table.summary_of(card.clone())?);
        let tag = crc32fast::hash(card.id.to_string().as_bytes()) as u16;
        labelled.push((format!("{} #{tag:04x}", clip(&summary, 90)), card));
    }
    Ok(labelled)
}

async fn waiting(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        table.require_gm("manage the cards")?;
        let labels = labelled(table)?.into_iter().map(|(label, _)| label);
        Ok(matching(partial, labels))
    })
}

#[derive(Serialize, Deserialize)]
pub enum Handling {
    /// From this position.
    List(usize),
    Repost(CardId),
    Cancel(CardId),
}

impl Link for Handling {
    const KIND: &'static str = "cards";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        table.require_gm("manage the cards")?;
        match self {
            Self::List(from) => list(table, from),
            Self::Repost(id) => table.draw_card(table.waiting_card(id)?),
            Self::Cancel(id) => table.cancel_as_gm(table.waiting_card(id)?),
        }
    }
}

fn list(table: &Table, from: usize) -> Result<Reply> {
    let cards = table.waiting_cards()?;
    let mut reply = Reply::new(format!("{} waiting", counted(cards.len(), "card")));
    for (card, number) in cards.iter().zip(1..).skip(from).take(SHOWN) {
        let mut awaited = listed(card.awaited(), "and");
        if card.place.channel != table.place.channel {
            awaited += &format!(", in <#{}>", card.place.channel);
        }
        let cancel = Handling::Cancel(card.id).button(format!("Cancel {number}"));
        reply = reply
            .line(format!("`{number}` {}", table.summary_of(card.clone())?))
            .line(format!("Waiting for {awaited}."))
            .button(Handling::Repost(card.id).button(format!("Repost {number}")))
            .button(cancel.style(Style::Danger))
            .footer("To hand one over, give card and hand_to");
    }
    if cards.len() > from + SHOWN {
        reply = reply.button(Handling::List(from + SHOWN).button("Older"));
    }
    Ok(reply.private().in_place())
}
