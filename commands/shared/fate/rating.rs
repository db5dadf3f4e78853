//! Reading the options that say what is added to a Fate roll.

use thrum::rules::fate::{ActionKind, Rating};

use super::{PAGE, vocabulary};
use crate::shared::prelude::*;

/// The `skill`, `bonus` and `helpers` options.
#[derive(Clone, Copy, Default)]
pub struct Asked<'a> {
    pub skill: Option<&'a str>,
    pub bonus: Option<i32>,
    pub helpers: Option<&'a str>,
}

/// A skill that somebody typed, as its sheet would write it.
pub fn skill_name(table: &Table, roller: &Character, typed: &str) -> Result<Name> {
    match roller.fate().listed(typed) {
        Some((listed, _)) => Ok(listed.clone()),
        None => Ok(roller.typed_skill(typed, &vocabulary(table)?.all_skills())?),
    }
}

/// What a character adds to a roll.
pub fn read(
    table: &Table,
    roller: &Character,
    action: Option<ActionKind>,
    asked: Asked,
) -> Result<Rating> {
    let skill = asked
        .skill
        .map(|typed| skill_name(table, roller, typed))
        .transpose()?;
    let rating = match (skill, action) {
        (Some(skill), Some(action)) => roller.rating_to(action, skill.as_str()),
        (Some(skill), None) => roller.rating(skill.as_str()),
        (None, _) => Rating::default(),
    };
    let helpers = match asked.helpers {
        Some(typed) => helpers(table, roller, typed)?,
        None => Vec::new(),
    };
    Ok(rating
        .plus("Bonus", asked.bonus.unwrap_or(0))
        .helped_by(&helpers)?)
}

fn helpers(table: &Table, roller: &Character, typed: &str) -> Result<Vec<Character>> {
    table
        .sheets_of(vec![roller.clone()])?
        .require_open_to_aid(roller.id)?;
    let helpers = table.targets(typed, &PAGE)?;
    for helper in &helpers {
        if helper.id == roller.id {
            refuse!("{} cannot be their own helper.", roller.name);
        }
        table.require_in_the_fight(helper)?;
        if helper.is_hidden {
            refuse!(
                "The players have not met {}. `/scene add` brings them out.",
                helper.name
            );
        }
        if helper.kind != CharacterKind::Pc {
            table.require_gm("say that an NPC or an extra helps")?;
        }
    }
    Ok(helpers)
}

/// The character's skills, best first, and then the usual ones.
pub async fn skills(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let mut suggestions = Vec::new();
        if let Some(character) = table.chosen_if_any(typed(ctx, "character"))? {
            let own = character.fate().true_skills();
            for (name, rank) in own.sorted_by_key(|(_, rank)| -rank.get()) {
                suggestions.push(Suggestion::noted(name, format!("{rank:+}")));
            }
        }
        let usual = vocabulary(table)?.all_skills();
        suggestions.extend(usual.into_iter().map(Suggestion::from));
        Ok(matching(partial, suggestions))
    })
}
