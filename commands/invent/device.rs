//! The commands that record, show and discard devices, with no roll.

use thrum::rules::invention::{Condition, Device, FLAWS};
use thrum::table::Audience;

use super::record::{self, OwnedDevice};
use super::view::device::{self as view, DeviceEvent};
use crate::shared::prelude::*;

/// As many as Discord shows.
const OFFERED: usize = 25;

/// Record a device that was found, not built
#[poise::command(slash_command)]
pub async fn add(
    ctx: Context<'_>,
    #[description = "Its name"] name: String,
    #[description = "What it is for"] function: String,
    #[description = "Its stunts and powers, split by commas"] benefits: String,
    #[description = "Its flaws, split by commas; a found device usually has one more for each \
                     benefit"]
    flaws: Option<String>,
    #[description = "Its catches, split by commas"] catches: Option<String>,
    #[description = "It needs repair"] broken: Option<bool>,
    #[description = "Who has it, if anyone"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let mut device = Device::design(&name, &function, &benefits)?
            .with_drawbacks(&flaws.unwrap_or_default(), &catches.unwrap_or_default())?;
        if broken == Some(true) {
            device.condition = Condition::Broken;
        }
        record::require_new(table, &device.name)?;
        // What a GM adds is nobody's, unless they say whose.
        let owner = if table.is_gm && character.is_none() {
            None
        } else {
            table.chosen_if_any(character.as_deref())?
        };
        let owner = owner.map(|owner| owner.actor());
        let found = OwnedDevice { device, owner };
        record::add(table, &found)?;
        announce(table, &found, DeviceEvent::Found)
    })
    .await
}

/// As a GM, name a device's flaw, or give it another
#[poise::command(slash_command)]
pub async fn flaw(
    ctx: Context<'_>,
    #[description = "The device"]
    #[autocomplete = "names"]
    device: String,
    #[description = "The flaw"]
    #[autocomplete = "flaws"]
    flaw: String,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("name a flaw")?;
        let mut flawed = record::find(table, &device)?;
        flawed.device.add_flaw(Phrase::new(&flaw, "The flaw")?)?;
        flawed.store(table)?;
        announce(table, &flawed, DeviceEvent::FlawNamed)
    })
    .await
}

/// Show a device
#[poise::command(slash_command)]
pub async fn show(
    ctx: Context<'_>,
    #[description = "The device"]
    #[autocomplete = "names"]
    device: String,
) -> Answered {
    act(ctx, |table| {
        let found = record::find(table, &device)?;
        let audience = if found.is_hidden() {
            table.own_audience()
        } else {
            Audience::Table
        };
        let view = table.view_of(found.owner.as_slice(), audience);
        let reply = view::whole(&found.device, found.owner_id(), &view);
        Ok(reply.private_if(found.is_hidden()))
    })
    .await
}

/// List the devices in this server
#[poise::command(slash_command)]
pub async fn list(ctx: Context<'_>) -> Answered {
    act(ctx, |table| {
        let known = record::known(table)?;
        let line = |one: &OwnedDevice| {
            let view = table.view_of(one.owner.as_slice(), table.own_audience());
            view::line(&one.device, one.owner_id(), &view)
        };
        let reply = Reply::new(counted(known.len(), "device"));
        Ok(reply.lines(known.iter().map(line)).private())
    })
    .await
}

/// Remove a device from the list; a sample goes back to how it began
#[poise::command(slash_command)]
pub async fn discard(
    ctx: Context<'_>,
    #[description = "Its whole name"]
    #[autocomplete = "names"]
    device: String,
) -> Answered {
    act(ctx, |table| {
        let found = record::find_exactly(table, &device)?;
        if found.owner.is_none() {
            table.require_gm("discard a device that is nobody's")?;
        }
        found
            .device
            .require_own(found.owner.as_ref(), table.mover())?;
        found.remove(table)?;
        match record::called(table, &found.id())? {
            Some(_) => announce(table, &found, |sample, _| DeviceEvent::Reset(sample.name)),
            None => announce(table, &found, |gone, _| DeviceEvent::Discarded(gone.name)),
        }
    })
    .await
}

/// Announces an event about a device and its owner, in private if players do not know of them.
fn announce(
    table: &mut Table,
    record: &OwnedDevice,
    event: impl FnOnce(Device, Option<CharacterId>) -> DeviceEvent,
) -> Result<Reply> {
    let event = event(record.device.clone(), record.owner_id());
    if record.is_hidden() {
        return table.announce_privately(event, record.owner.as_slice());
    }
    table.announce(event, record.owner.as_slice())
}

/// Devices whose names start with `partial`, or if there are none, those that contain it.
pub async fn names(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let starting = record::known_among(table, table.tx.first(partial, OFFERED)?)?;
        let likely = matching(partial, starting.iter().map(noted));
        if !likely.is_empty() {
            return Ok(likely);
        }
        Ok(matching(partial, record::known(table)?.iter().map(noted)))
    })
}

fn noted(record: &OwnedDevice) -> Suggestion {
    Suggestion::noted(&record.device.name, &record.device.function)
}

async fn flaws(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |_| Ok(matching(partial, FLAWS)))
}
