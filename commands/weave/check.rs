//! `/weave check` and `/weave burn`, and `/weave rest` and `/weave mark` for what they leave.

use thrum::rules::weave::{BurnCheck, Check, Counter};

use super::view::burn_and_rot::BurnCard;
use super::view::check::Checked;
use super::view::page::PageEvent;
use super::{WEAVER, change_page};
use crate::shared::prelude::*;

/// Roll a traits check: 3d6 under the trait
#[poise::command(slash_command)]
pub async fn check(
    ctx: Context<'_>,
    #[description = "The trait"]
    #[rename = "trait"]
    #[autocomplete = "traits"]
    tested: String,
    #[description = "What to add to the trait for this check; a minus makes it harder"]
    #[min = -20]
    #[max = 20]
    modifier: Option<i32>,

    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let weaver = table.begin_step(character.as_deref(), Needs::PageOf(&WEAVER))?;
        let tested = weaver.weave().trait_to_check(&tested)?;
        let check = Check::roll(
            &weaver,
            tested.clone(),
            &table.house_rules()?,
            &mut table.dice,
        )?
        .modified(modifier.unwrap_or(0));
        let event = Checked {
            weaver: weaver.id,
            tested,
            check,
        };
        table.announce(event, &[weaver.actor()])
    })
    .await
}

async fn traits(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |weaver| {
        let traits = weaver.weave().traits().into_iter();
        traits
            .map(|(name, score)| Suggestion::noted(name, score))
            .collect()
    })
}

/// Roll a vigor check against burn, and on a bad failure for rot
#[poise::command(slash_command)]
pub async fn burn(
    ctx: Context<'_>,
    #[description = "What to add to the trait for this check; a minus makes it harder"]
    #[min = -20]
    #[max = 20]
    modifier: Option<i32>,

    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let weaver = table.actor(character.as_deref(), Needs::PageOf(&WEAVER))?;
        roll_burn(table, weaver, modifier.unwrap_or(0))
    })
    .await
}

pub fn roll_burn(table: &mut Table, weaver: Character, modifier: i32) -> Result<Reply> {
    let weaver = table.take_step(weaver)?;
    let id = weaver.id;
    table.open_card::<BurnCard>(vec![weaver], |play| BurnCheck::start(id, modifier, play))
}

/// The button under a potent weave.
#[derive(Serialize, Deserialize)]
pub struct RollBurn(pub CharacterId);

impl Link for RollBurn {
    const KIND: &'static str = "burn";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(weaver) = self;
        roll_burn(table, table.chosen_by_id(weaver)?, 0)
    }
}

/// Rest, which ends burn but not rot
#[poise::command(slash_command)]
pub async fn rest(
    ctx: Context<'_>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        change_page(table, character.as_deref(), |weaver, page| {
            Ok(PageEvent::Rested(weaver, page.rest()))
        })
    })
    .await
}

/// Add to or take from a weaver's stress, drain or grit
#[poise::command(slash_command)]
pub async fn mark(
    ctx: Context<'_>,
    #[description = "Which counter"] counter: Pick<Counter>,
    #[description = "How much to add, or with a minus to take"]
    #[min = -999]
    #[max = 999]
    change: i32,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        change_page(table, character.as_deref(), |weaver, page| {
            Ok(PageEvent::Marked(
                weaver,
                page.mark(counter.value(), change),
            ))
        })
    })
    .await
}
