//! `/fate points` and `/fate compel`.

use thrum::rules::fate::{Compel, change_gm_points, gm_purse};

use super::view::compel::CompelCard;
use super::view::events::FateEvent;
use crate::shared::fate::PAGE;
use crate::shared::prelude::*;
use crate::shared::sheet;

/// Show Fate points, or give or spend some
#[poise::command(slash_command)]
pub async fn points(
    ctx: Context<'_>,
    #[description = "How many to give, or with a minus to spend"]
    #[min = -999]
    #[max = 999]
    change: Option<i32>,
    #[description = "What for"] reason: Option<String>,
    #[description = "Whose points, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
    #[description = "As a GM, the pool that NPCs and extras share in this scene"] pool: Option<
        bool,
    >,
) -> Answered {
    act(ctx, |table| {
        let reason = Phrase::optional(reason.as_deref(), "The reason")?;
        let change = change.unwrap_or(0);
        if pool == Some(true) {
            if character.is_some() {
                refuse!("Give a `character` or `pool`, and not both.");
            }
            return change_pool(table, change, reason);
        }
        if change == 0 {
            let mut character = table.chosen(character.as_deref())?;
            // A character with no Fate page is shown the one that they would start with.
            character.fate_mut();
            return Ok(super::view::sheet::points(&character).private());
        }
        sheet::edit(table, character.as_deref(), |_, character| {
            character.change_points(change)?;
            Ok(FateEvent::PointsChanged {
                character: character.id,
                change,
                reason,
                balance: character.fate().purse(),
            })
        })
    })
    .await
}

fn change_pool(table: &mut Table, change: i32, reason: Option<Phrase>) -> Result<Reply> {
    if change == 0 {
        return Ok(Reply::new(gm_purse(&table.board()?)).private());
    }
    table.require_gm("change the GM's pool")?;
    let balance = table.change_board(|_, board| {
        change_gm_points(change, board)?;
        Ok(gm_purse(board))
    })?;
    table.announce(
        FateEvent::PoolChanged {
            change,
            reason,
            balance,
        },
        &[],
    )
}

/// Offer a Fate point for a complication; a GM approves one that a player proposes
#[poise::command(slash_command)]
pub async fn compel(
    ctx: Context<'_>,
    #[description = "Who is compelled"]
    #[autocomplete = "complete::target"]
    target: String,
    #[description = "The aspect or flaw"]
    #[autocomplete = "aspects"]
    aspect: Option<String>,
    #[description = "What goes wrong"] complication: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let target = table.recipient(&target, &PAGE)?;
        let aspect = Phrase::optional(aspect.as_deref(), "The aspect")?;
        let complication = Passage::optional(complication.as_deref(), "The complication")?;
        let opening = Compel::start(target.id, aspect, complication);
        if table.is_gm {
            return table.open_card::<CompelCard>(vec![target], |_| Ok(opening));
        }
        let proposer = table.chosen(None)?;
        let id = proposer.id;
        table.open_card::<CompelCard>(vec![target, proposer], |play| {
            opening.procedure.proposed_by(id, play)
        })
    })
    .await
}

async fn aspects(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let target = table.readable(typed(ctx, "target"))?;
        let page = target.fate();
        let consequences = page.harm.consequences.iter().map(|held| &held.name);
        Ok(matching(partial, page.aspects.iter().chain(consequences)))
    })
}
