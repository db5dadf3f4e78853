//! Game time for a channel's party, and looking that party over.

use thrum::rules::common::time::{DAY, HOUR, Lapse, MINUTE, Milestone};
use thrum::table::Clock;

use super::view;
use crate::shared::prelude::*;
use crate::shared::time::pass;

impl Collected for Clock {
    const MOST: usize = usize::MAX;
}

/// Let game time pass in this channel
#[poise::command(slash_command)]
pub async fn time(
    ctx: Context<'_>,
    #[description = "Days that pass"]
    #[min = 0]
    #[max = 40000]
    days: Option<u32>,
    #[description = "Hours that pass"]
    #[min = 0]
    #[max = 10000]
    hours: Option<u32>,
    #[description = "Minutes that pass"]
    #[min = 0]
    #[max = 10000]
    minutes: Option<u32>,
    #[description = "Say that this has come, ending the magic that waits for it"] until: Option<
        Pick<Milestone>,
    >,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("move game time")?;
        let count = |given: Option<u32>| u64::from(given.unwrap_or(0));
        let lapse = Lapse {
            seconds: count(days) * DAY + count(hours) * HOUR + count(minutes) * MINUTE,
            until: until.map(Pick::value),
            ..Lapse::default()
        };
        if !lapse.moves_on() {
            refuse!("Say how much time passes, with `days`, `hours`, `minutes` or `until`.");
        }
        pass(table, lapse)
    })
    .await
}

/// End the scene: stress clears, scene-long effects end, and extras leave
#[poise::command(slash_command)]
pub async fn scene(ctx: Context<'_>) -> Answered {
    act(ctx, |table| {
        table.require_gm("end a scene")?;
        let lapse = Lapse {
            ends_scene: true,
            ..Lapse::default()
        };
        pass(table, lapse)
    })
    .await
}

/// Start a game session: a new scene, with Fate points topped up to refresh
#[poise::command(slash_command)]
pub async fn session(
    ctx: Context<'_>,
    #[description = "Carry on the scene that the last session stopped in"] same_scene: Option<bool>,
    #[description = "Begin a new scenario, which sets points to exactly refresh"] scenario: Option<
        bool,
    >,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("start a session")?;
        let lapse = Lapse {
            starts_session: true,
            starts_scenario: scenario == Some(true),
            ends_scene: same_scene != Some(true),
            ..Lapse::default()
        };
        pass(table, lapse)
    })
    .await
}

/// Show who is playing in this channel, with their points and wounds
#[poise::command(slash_command)]
pub async fn party(ctx: Context<'_>) -> Answered {
    act(ctx, |table| {
        table.require_gm("look over the party")?;
        Ok(view::party(&table.party()?).private())
    })
    .await
}

/// Show every effect that is running in this channel
#[poise::command(slash_command)]
pub async fn effects(ctx: Context<'_>) -> Answered {
    act(ctx, |table| {
        table.require_gm("list the effects")?;
        let scene = table.sheets_of(Vec::new())?.scene;
        Ok(view::effects(&table.party()?, &scene).private())
    })
    .await
}
