//! `/fate roll`.

use thrum::rules::fate::SkillRoll;
use thrum::table::card::Visibility;

use super::view::skill_roll::SkillRollCard;
use crate::shared::fate::PAGE;
use crate::shared::fate::rating::{self, Asked, skills};
use crate::shared::prelude::*;

/// Roll 4dF plus a skill, and invoke if you need to
#[poise::command(slash_command)]
pub async fn roll(
    ctx: Context<'_>,
    #[description = "The skill; one that is not on the sheet is +0"]
    #[autocomplete = "skills"]
    skill: Option<String>,
    #[description = "Anything more to add"]
    #[min = -20]
    #[max = 20]
    bonus: Option<i32>,
    #[description = "The difficulty"]
    #[min = -20]
    #[max = 40]
    vs: Option<i32>,
    #[description = "Private: you see it. GM: you and the GMs. Blind: only the GMs"]
    visibility: Option<Pick<Visibility>>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
    #[description = "Those who help, at +1 each"]
    #[autocomplete = "complete::targets"]
    helpers: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let asked = Asked {
            skill: skill.as_deref(),
            bonus,
            helpers: helpers.as_deref(),
        };
        open(
            table,
            character.as_deref(),
            asked,
            vs,
            visibility.unwrap_or_default().value(),
        )
    })
    .await
}

pub fn open(
    table: &mut Table,
    named: Option<&str>,
    asked: Asked,
    vs: Option<i32>,
    visibility: Visibility,
) -> Result<Reply> {
    let roller = table.begin_step(named, Needs::Nothing(&PAGE))?;
    let id = roller.id;
    let rating = rating::read(table, &roller, None, asked)?;
    table.open_card_seen_by::<SkillRollCard>(visibility, vec![roller], |play| {
        let mut opening = SkillRoll::start(id, rating, vs, play);
        if visibility == Visibility::Blind {
            opening.procedure.forbid_spending();
        }
        Ok(opening)
    })
}
