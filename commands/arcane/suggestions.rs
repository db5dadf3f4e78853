//! Autocomplete for skills, Secrets and spells.

use thrum::discord::picked;
use thrum::rules::arcane::{Known, Lesson, Skill, Spell, USUAL_SKILLS};
use thrum::rules::common::line;
use thrum::text::split_list;

use super::secrets::all as all_secrets;
use super::view;
use crate::shared::prelude::*;

/// The character's skills, best first, and then those that the rules name.
pub async fn skills(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let mut suggestions = Vec::new();
        if let Some(character) = table.chosen_if_any(typed(ctx, "character"))? {
            for (name, score) in character.arcane().body.ranked() {
                suggestions.push(Suggestion::noted(name, score));
            }
        }
        suggestions.extend(USUAL_SKILLS.map(Suggestion::from));
        Ok(matching(partial, suggestions))
    })
}

/// The spells that the character has taken.
pub async fn spells(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |caster| {
        let noted = |spell: &Spell| Suggestion::noted(&spell.name, view::spell::in_brief(spell));
        caster.arcane().spells.iter().map(noted).collect()
    })
}

/// The spells and Secrets that the character could take.
pub async fn lessons(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let caster = table.chosen(typed(ctx, "character"))?;
        let page = caster.arcane();
        let mut suggestions = Vec::new();
        for lesson in page.lessons(all_secrets(table)?) {
            let note = match &lesson {
                Lesson::Spell(spell) if page.spell(&spell.name).is_some() => {
                    "take it again, to cost 1 less".into()
                }
                Lesson::Spell(spell) => view::spell::in_brief(spell),
                Lesson::Secret(secret) if page.knows(secret) => continue,
                Lesson::Secret(secret) => view::secret::in_brief(secret, None),
            };
            suggestions.push(Suggestion::noted(lesson.name(), note));
        }
        Ok(matching(partial, suggestions))
    })
}

/// Every Secret at the table.
pub async fn any_secret(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let secrets = all_secrets(table)?;
        let noted = |one: &Known| Suggestion::noted(one.name(), view::secret::in_brief(one, None));
        Ok(matching(partial, secrets.iter().map(noted)))
    })
}

/// The Secrets that the character knows and that fit the skill, each as the next in the list, with
/// its price and what it does.
pub async fn secrets(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let options = ["skill", "second"].into_iter();
        let skills: Vec<Skill> = options.filter_map(|option| picked(ctx, option)).collect();
        let mut usable = all_secrets(table)?;
        if !skills.is_empty() {
            usable.retain(|secret| secret.skill().is_none_or(|own| skills.contains(&own)));
        }
        if let Some(caster) = table.chosen_if_any(typed(ctx, "character"))? {
            usable.retain(|secret| caster.arcane().knows(secret));
        }

        // A finished entry stands, and what could follow it is offered.
        let entries = split_list(partial);
        let mut suggestions = Vec::new();
        let mut so_far = partial.to_owned();
        if let Some(last) = entries.last()
            && usable.iter().any(|secret| names(last, secret))
        {
            suggestions.push(entries.join(", ").into());
            so_far.push(',');
        }
        suggestions.extend(complete::continuing(&so_far, |last, earlier| {
            usable.retain(|secret| !earlier.iter().any(|entry| names(entry, secret)));
            let priced = |secret: &Known| {
                let note = view::secret::in_brief(secret, skills.first().copied());
                Suggestion::noted(secret.name(), note)
            };
            Ok(matching(last, usable.iter().map(priced)))
        })?);
        Ok(suggestions)
    })
}

/// Whether one entry of a list names this Secret, with or without a number.
fn names(entry: &str, secret: &Known) -> bool {
    let items = line::read(entry, None).unwrap_or_default();
    items
        .iter()
        .any(|item| Known::called(item.name.as_str(), std::slice::from_ref(secret)).is_some())
}
