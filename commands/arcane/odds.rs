//! `/odds arcane`.

use thrum::rules::arcane::{Attempt, Score, odds, resisting_skill};
use thrum::rules::common::Sheets;

use super::{PAGE, suggestions, view};
use crate::shared::odds::answer;
use crate::shared::prelude::*;

/// The chances of an arcane check, by Success Level, plain or resisted
#[poise::command(slash_command)]
pub async fn arcane(
    ctx: Context<'_>,
    #[description = "The skill, or its score as a number"]
    #[autocomplete = "suggestions::skills"]
    skill: String,
    #[description = "Bonus dice, or with a minus penalty dice"]
    #[min = -9]
    #[max = 9]
    bonus: Option<i32>,
    #[description = "Who resists: a character, or an extra such as: Ogre (Resist 1)"]
    #[autocomplete = "complete::target"]
    target: Option<String>,
    #[description = "The skill that they resist with, if not Resist"] against: Option<String>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
    #[description = "Show it to the whole channel"] public: Option<bool>,
) -> Answered {
    answer(ctx, public, |reader| {
        let roller = reader.actor(character.as_deref(), &PAGE)?;
        let (skill, score) = skill_and_score(&roller, &skill)?;
        let mut attempt = Attempt {
            extra_dice: bonus.unwrap_or(0),
            resisted_with: resisting_skill(against.as_deref(), target.is_some())?,
            ..Attempt::plain(roller.id, skill)
        };
        let mut sheets = Sheets::of([roller]);
        if let Some(typed) = target {
            let opponent = reader.opponent(&typed, &PAGE)?;
            if opponent.id == attempt.roller {
                refuse!("Nobody resists their own check. Name another `target`.");
            }
            attempt.targets.push(opponent.id);
            sheets.add(opponent);
        }
        Ok(move || {
            let levels = odds::levels(&attempt, score, &sheets)?;
            Ok(view::odds::of_each_level(&levels, &attempt, score, &sheets))
        })
    })
    .await
}

/// A skill from the sheet, or a bare number that stands for one.
fn skill_and_score(roller: &Character, typed: &str) -> Result<(Name, i32)> {
    if let Ok(score) = typed.trim().parse() {
        return Ok((Name::fitted("Skill"), Score::new(score, "A skill")?.get()));
    }
    let skill = roller.skill_to_check(typed)?;
    let score = roller.arcane_score(&skill);
    Ok((skill, score))
}
