//! `/arcane damage` and `/arcane heal`.

use thrum::rules::arcane::Wounding;

use super::targets;
use super::view::wounding::WoundingCard;
use crate::shared::prelude::*;

/// Add to someone's damage; another player is asked first
#[poise::command(slash_command)]
pub async fn damage(
    ctx: Context<'_>,
    #[description = "How much"]
    #[min = 1]
    #[max = 9999]
    amount: i32,
    #[description = "Who takes it, if not your active character"]
    #[autocomplete = "complete::targets"]
    target: Option<String>,
) -> Answered {
    act(ctx, |table| change(table, amount, target.as_deref())).await
}

/// Take away some of someone's damage; another player is asked first
#[poise::command(slash_command)]
pub async fn heal(
    ctx: Context<'_>,
    #[description = "How much"]
    #[min = 1]
    #[max = 9999]
    amount: i32,
    #[description = "Who is healed, if not your active character"]
    #[autocomplete = "complete::targets"]
    target: Option<String>,
) -> Answered {
    act(ctx, |table| change(table, -amount, target.as_deref())).await
}

fn change(table: &mut Table, change: i32, typed: Option<&str>) -> Result<Reply> {
    let dealer = table.active()?.unwrap_or_else(|| table.walk_on());
    let targets = match typed {
        Some(_) => targets(table, typed)?,
        None => vec![table.chosen(None)?],
    };
    open(table, dealer, change, targets)
}

pub fn open(
    table: &mut Table,
    dealer: Character,
    change: i32,
    targets: Vec<Character>,
) -> Result<Reply> {
    let dealer_id = dealer.id;
    let target_ids = targets.iter().map(|target| target.id).collect_vec();
    table.open_card::<WoundingCard>([vec![dealer], targets].concat(), |play| {
        Wounding::start(dealer_id, change, &target_ids, play)
    })
}
