//! `/odds luck`: the dice that have been rolled in the open, beside what fair dice would give.

use serenity::all::User;
use thrum::dice::Tally;
use thrum::table::{Action, LogEntry};

use crate::shared::odds::answer;
use crate::shared::prelude::*;

/// Whether this channel's dice, or one person's, have been running high or low
#[poise::command(slash_command)]
pub async fn luck(
    ctx: Context<'_>,
    #[description = "Whose rolls, if not everyone's"] person: Option<User>,
    #[description = "Show it to the whole channel"] public: Option<bool>,
) -> Answered {
    let person = person.as_ref().map(person_of);
    answer(ctx, public, |reader| {
        let table = reader.table;
        let mut tallies = Vec::new();
        for entry in table.tx.entries::<Action>(u64::MAX) {
            let LogEntry { action, .. } = entry?;
            let is_theirs = person
                .as_ref()
                .is_none_or(|person| person.id == action.person.id);
            if is_theirs && action.channel == table.place.channel {
                action
                    .open_dice
                    .iter()
                    .for_each(|dice| dice.add_to(&mut tallies));
            }
        }
        let whose = person.map_or("This channel".into(), |person| person.name.to_string());
        Ok(move || report(&whose, tallies))
    })
    .await
}

fn report(whose: &str, mut tallies: Vec<Tally>) -> Result<Reply> {
    if tallies.is_empty() {
        return Ok(Reply::new("No dice have been rolled in the open here").by(whose, "Luck"));
    }
    tallies.sort_by_key(|tally| std::cmp::Reverse(tally.count));
    let dice: u32 = tallies.iter().map(|tally| tally.count).sum();
    let noun = if dice == 1 { "die" } else { "dice" };
    let mut reply = Reply::new(format!("{dice} {noun}, beside fair ones")).by(whose, "Luck");
    for tally in tallies {
        let kind = tally.sides.map_or("dF".into(), |sides| format!("d{sides}"));
        let side = if tally.mean() < tally.fair_mean() {
            "low"
        } else {
            "high"
        };
        let lines = [
            format!(
                "They average **{:.2}**, and fair dice {:.2}.",
                tally.mean(),
                tally.fair_mean()
            ),
            format!(
                "Fair dice run at least this {side} {} of the time.",
                tally.chance_of_as_extreme()?
            ),
        ];
        reply = reply.field(format!("{}{kind}", tally.count), lines);
    }
    Ok(reply.footer("The newest open rolls in the log, without any that an NPC had a part in."))
}
