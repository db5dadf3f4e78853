//! `/roll` and `/alias`: any dice, and rolls that are saved by name.

mod alias;
mod view;
mod working;

use thrum::rules::common::Opening;
use thrum::rules::dice_roll::DiceRoll;
use thrum::table::Member;
use thrum::table::card::Visibility;
use thrum::text::{fold, width};

use crate::shared::dice::{self, Shelf, preview};
use crate::shared::prelude::*;

/// The longest `custom_id` that Discord takes.
const LONGEST_ID: usize = 100;

const TOPIC: Topic = Topic {
    name: "Dice",
    summary: "any roll, in the open or hidden",
    page: include_str!("help.md"),
};

pub static FEATURE: Feature = Feature {
    commands: || {
        let subcommands = vec![alias::set(), alias::list(), alias::remove()];
        vec![
            roll(),
            group("alias", "Save rolls under names", subcommands),
        ]
    },
    catalog: || {
        Catalog::default()
            .card::<view::DiceRollCard>()
            .event::<view::Rolled>()
            .event::<alias::AliasChange>()
            .link::<Again>()
    },
    topic: Some(TOPIC),
    collections: || vec![Collection::of::<Shelf>("aliases")],
    sheet: alias::on_the_sheet,
    ..Feature::NONE
};

/// Roll any dice: 2d6+3, 4d6kh3, 6d10>=8, 1d20+5 vs 15
#[poise::command(slash_command)]
async fn roll(
    ctx: Context<'_>,
    #[description = "The dice, a saved roll, or help; leave it out for 4dF"]
    #[autocomplete = "preview"]
    #[max_length = 500]
    dice: Option<String>,
    #[description = "Private: you see it. GM: you and the GMs. Blind: only the GMs"]
    visibility: Option<Pick<Visibility>>,
) -> Answered {
    act(ctx, |table| {
        let typed = dice.unwrap_or_default();
        if ["help", "?"].contains(&&*fold(&typed)) {
            return Ok(TOPIC.reply().private());
        }
        let reply = throw(table, &typed, visibility.unwrap_or_default().value())?;
        remember(table, &typed)?;
        Ok(reply)
    })
    .await
}

fn throw(table: &mut Table, typed: &str, visibility: Visibility) -> Result<Reply> {
    let rolls = dice::read(typed, visibility != Visibility::Public, table)?;
    // A GM's active NPC is not brought out by a roll that does not name them.
    let active = table.active_actor()?.filter(|actor| !actor.is_hidden);
    let roller = active.unwrap_or_else(|| table.walk_on().actor());
    let rolled = DiceRoll::new(roller.id, typed, &rolls, &mut table.dice)?;

    // An open roll needs no card if its button can carry it.
    let again = Again(typed.into()).button(view::AGAIN);
    if visibility == Visibility::Public && width(&again.id) <= LONGEST_ID {
        let reply = table.announce(view::Rolled(rolled), &[roller])?;
        return Ok(reply.button(again));
    }
    let cast = vec![table.sheet(&roller)?];
    table.open_card_seen_by::<view::DiceRollCard>(visibility, cast, |_| {
        Ok(Opening {
            events: vec![rolled.clone()],
            procedure: rolled,
        })
    })
}

/// Keeps what was typed for autocomplete, unless it is blank or too long to offer.
fn remember(table: &mut Table, typed: &str) -> Result<()> {
    let Ok(typed) = Phrase::new(typed, "The roll") else {
        return Ok(());
    };
    let mut member = table.tx.get::<Member>(table.person.id)?.unwrap_or_default();
    if member.rolls.last() == Some(&typed) {
        return Ok(());
    }
    member.person = table.person.id;
    member.rolls.retain(|earlier| *earlier != typed);
    member.rolls.push_out(typed);
    Ok(table.tx.put_unjournaled(&member)?)
}

#[derive(Serialize, Deserialize)]
struct Again(String);

impl Link for Again {
    const KIND: &'static str = "roll";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(typed) = self;
        throw(table, &typed, Visibility::Public)
    }
}
