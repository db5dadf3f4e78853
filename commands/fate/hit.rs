//! `/fate hit` and `/fate recover`.

use thrum::rules::fate::{self, Consequence, Hit, Track};

use super::view::events::FateEvent;
use super::view::hit::HitCard;
use crate::shared::fate::PAGE;
use crate::shared::prelude::*;

/// Take a hit, or deal one, and choose how it is absorbed
#[poise::command(slash_command)]
pub async fn hit(
    ctx: Context<'_>,
    #[description = "The size of the hit"]
    #[min = 1]
    #[max = 99]
    shifts: i32,
    #[description = "Physical, unless you say mental"] track: Option<Pick<Track>>,
    #[description = "Who is hit, if not your active character"]
    #[autocomplete = "complete::target"]
    target: Option<String>,
    #[description = "The name for any consequence, such as: Twisted ankle"] consequence: Option<
        String,
    >,
) -> Answered {
    act(ctx, |table| {
        let victim = match target {
            Some(target) => table.target(&target, &PAGE)?,
            None => table.take_step(table.chosen(None)?)?,
        };
        let id = victim.id;
        let track = track.unwrap_or_default().value();
        let consequence = Phrase::optional(consequence.as_deref(), "The consequence")?;
        table.open_card::<HitCard>(vec![victim], |play| {
            Ok(Hit::start(id, shifts, track, consequence, play))
        })
    })
    .await
}

/// Clear stress, or recover from one consequence
#[poise::command(slash_command)]
pub async fn recover(
    ctx: Context<'_>,
    #[description = "The consequence that has healed; leave it out to clear stress"]
    #[autocomplete = "consequences"]
    consequence: Option<String>,
    #[description = "Who recovers, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let mut patient = table.take_step(table.chosen(character.as_deref())?)?;
        table.require_may_clear_harm(&patient)?;
        let is_threatened = table.is_threatened(patient.id)?;
        let held = patient
            .fate()
            .harm
            .consequences
            .iter()
            .map(Consequence::label);
        let position = match consequence {
            Some(typed) => Some(pick("consequence", &typed, held.zip(0..))?),
            None => None,
        };
        let from = fate::recover(&mut patient, position, is_threatened, table.mover())?;
        table.save(&patient)?;
        let event = FateEvent::Recovered {
            character: patient.id,
            from,
        };
        table.announce(event, &[patient.actor()])
    })
    .await
}

async fn consequences(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |patient| {
        patient
            .fate()
            .harm
            .consequences
            .iter()
            .map(Consequence::label)
            .collect()
    })
}
