//! `/trial start`, `show`, `forfeit` and `cheat`, and the rematch.

use thrum::rules::trial::{Kind, Terms, Trial};
use thrum::table::card::OpenCard;

use super::CHAMPION;
use super::view::procedure::{TrialCard, rigged};
use crate::shared::fate::PAGE;
use crate::shared::prelude::*;

/// Challenge someone to a Trial
#[poise::command(slash_command)]
pub async fn start(
    ctx: Context<'_>,
    #[description = "Stone: Fight. Fire: Physique, Will. Air, Water: Physique, Athletics. Shadow: \
                     Stealth"]
    kind: Pick<Kind>,
    #[description = "A character, or an extra such as: Sark (Fight 2)"]
    #[autocomplete = "complete::target"]
    opponent: String,
    #[description = "What the winner gets"] stakes: Option<String>,
    #[description = "Play it all out at once, with no invoking"] quick: Option<bool>,
    #[description = "The challenger, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let is_quick = quick.unwrap_or(false);
        challenge(
            table,
            character.as_deref(),
            kind.value(),
            &opponent,
            stakes.as_deref(),
            is_quick,
        )
    })
    .await
}

pub fn challenge(
    table: &mut Table,
    named: Option<&str>,
    kind: Kind,
    opponent: &str,
    stakes: Option<&str>,
    is_quick: bool,
) -> Result<Reply> {
    let challenger = table.begin_step(named, Needs::AnySheet(&CHAMPION))?;
    let challenged = table.target(opponent, &PAGE)?;
    let terms = Terms {
        kind,
        contestants: [challenger.id, challenged.id],
        stakes: Phrase::optional(stakes, "The stakes")?,
        is_quick,
    };
    let cast = vec![challenger, challenged];
    table.open_card::<TrialCard>(cast, |play| Trial::start(terms, play))
}

/// Opens a new Trial on the terms of one that is over.
pub fn rematch(table: &mut Table, terms: Terms) -> Result<Reply> {
    let [challenger, challenged] = terms.contestants;
    let challenger = table.take_step(still_here(table, challenger)?)?;
    let cast = vec![challenger, still_here(table, challenged)?];
    table.open_card::<TrialCard>(cast, |play| Trial::start(terms, play))
}

/// A contestant as they are now.
pub fn still_here(table: &Table, contestant: CharacterId) -> Result<Character> {
    match table.tx.get(contestant)? {
        Some(character) => Ok(character),
        None => refuse!("One of them is no longer at this table. Use `/trial start`."),
    }
}

/// The Trial that a character is competing in.
pub fn running(table: &Table, character: CharacterId) -> Result<Option<OpenCard<TrialCard>>> {
    let found = running_or_proposed(table, character)?;
    Ok(found.filter(|card| card.rules().is_running()))
}

/// As [`running`], or else the newest challenge that they have a part in.
fn running_or_proposed(
    table: &Table,
    character: CharacterId,
) -> Result<Option<OpenCard<TrialCard>>> {
    let cards = table.cards_of::<TrialCard>(character)?.into_iter();
    Ok(cards.max_by_key(|card| card.rules().is_running()))
}

/// Post a Trial's scoreboard again
#[poise::command(slash_command)]
pub async fn show(
    ctx: Context<'_>,
    #[description = "Either contestant; leave it out for your own Trial, or this channel's newest"]
    #[autocomplete = "complete::target"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let found = match character {
            Some(named) => running_or_proposed(table, table.find(&named)?.id)?,
            None => own_or_newest(table)?,
        };
        match found {
            Some(card) => Ok(card.draw(table)),
            None => refuse!("There is no such Trial under way. `/trial record` shows past ones."),
        }
    })
    .await
}

fn own_or_newest(table: &Table) -> Result<Option<OpenCard<TrialCard>>> {
    if let Some(active) = table.active()?
        && let Some(own) = running_or_proposed(table, active.id)?
    {
        return Ok(Some(own));
    }
    table.newest_card::<TrialCard>(|_| true)
}

/// Concede a Trial, or as a GM declare a contestant's forfeit
#[poise::command(slash_command)]
pub async fn forfeit(
    ctx: Context<'_>,
    #[description = "Who forfeits, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
    #[description = "Such as: caught cheating"] reason: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let loser = table.chosen(character.as_deref())?;
        let Some(mut card) = running(table, loser.id)? else {
            refuse!("{} is not in a Trial.", loser.name);
        };
        let reason = Phrase::optional(reason.as_deref(), "The reason")?;
        card.advance(table, |trial, play| {
            trial.declare_forfeit(loser.id, reason, play)
        })
    })
    .await
}

/// As a GM, give a contestant a hidden modifier on their coming rolls
#[poise::command(slash_command)]
pub async fn cheat(
    ctx: Context<'_>,
    #[description = "The contestant"]
    #[autocomplete = "complete::target"]
    character: String,
    #[description = "What to add to each roll; 0 ends it"]
    #[min = -4]
    #[max = 4]
    modifier: i32,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("rig a Trial")?;
        let cheat = table.chosen(Some(&character))?;
        let Some(mut card) = running_or_proposed(table, cheat.id)? else {
            refuse!("{} is not in a Trial.", cheat.name);
        };
        card.change_secretly(table, |trial| trial.rig(cheat.id, modifier))?;
        Ok(rigged(&cheat.name, modifier))
    })
    .await
}
