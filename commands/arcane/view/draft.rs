//! The card of `/arcane build`.

use thrum::rules::arcane::{Basis, Detail, Draft, DraftMove, Known, Level, Plan, Use, odds};

use super::{casting, secret, skill, spell};
use crate::shared::article::first_sentence;
use crate::shared::prelude::*;

pub fn card(draft: &Draft, view: &CardView) -> Reply {
    let caster = &view.sheets[draft.caster];
    let basis = match &draft.basis {
        Basis::Skill(skill) => skill.name(),
        Basis::Spell(name) => name.clone(),
    };
    let reply = match draft.plan(caster) {
        Ok(plan) => planned(draft, &plan, view),
        Err(_) => Reply::new("This cannot be cast as it is"),
    };
    let trouble = draft.ready(caster).err();
    reply
        .by(&caster.name, format!("Building {basis}"))
        .line_if(draft.is_hidden, "Only you and the GMs will see it.")
        .lines(trouble.map(|why| format!("⚠ {why}")))
}

fn planned(draft: &Draft, plan: &Plan, view: &CardView) -> Reply {
    let caster = &view.sheets[draft.caster];
    let recipe = &plan.recipe;
    let opponent = draft.targets.iter().copied().find(|&id| id != draft.caster);
    let known = opponent.filter(|&id| view.shows_numbers(id));
    let defence = known.map(|id| view.sheets[id].arcane_score(recipe.resisted_with()));
    let levels = odds::of_plan(plan, caster, opponent.is_some(), defence);
    let success = levels.chance(|level| level.is_success());

    let against = match (opponent, defence) {
        (Some(id), Some(score)) => format!(
            "Against {}'s {} {score}",
            view.name(id),
            recipe.resisted_with()
        ),
        (Some(_), None) => "If nobody resists".into(),
        (None, _) => "Odds".into(),
    };
    let touch = if opponent.is_some() && recipe.needs_touch() {
        ", with the touch"
    } else {
        ""
    };
    let of_level = |(level, chance): (&Level, _)| {
        format!(
            "**{chance}** {}",
            casting::with_harm(level.to_string(), plan, *level)
        )
    };
    let successes = levels.iter().filter(|(level, _)| level.is_success());
    let pools = recipe
        .pools()
        .into_iter()
        .map(|pool| caster.arcane().body.figure(pool));
    let aim = match &draft.targets[..] {
        [] => "No target yet.".into(),
        targets => format!("At {}.", view.names(targets.iter().copied())),
    };
    let morph = &recipe.details.morph;
    Reply::new(format!("{success} to work, for {}", plan.bill))
        .line(aim)
        .lines(&recipe.details.effect)
        .line_if(recipe.uses.is_empty(), skill::does(recipe.skill))
        .line_if(
            !recipe.uses.is_empty(),
            format!("With {}.", listed(&recipe.uses, "and")),
        )
        .line_if(
            !morph.is_empty(),
            format!("Changes: {}.", morph.iter().join(", ")),
        )
        .lines(recipe.term().map(|term| format!("It lasts {term}.")))
        .line(listed(pools, "and"))
        .field(format!("{against}{touch}"), successes.map(of_level))
}

pub fn offer(draft: &Draft, chosen: &DraftMove, view: &CardView) -> Offer {
    let caster = &view.sheets[draft.caster];
    let name = |id| &view.sheets.in_sight(id).name;
    match chosen {
        DraftMove::Cast => Offer::new("Cast").main(),
        DraftMove::Save => {
            Offer::new("Save as a spell").asks(Form::new("Save as a spell").field("Its name", 60))
        }
        DraftMove::Describe => Offer::new("Describe").asks(form(draft)),
        DraftMove::Hide if draft.is_hidden => Offer::new("Unhide"),
        DraftMove::Hide => Offer::new("Hide"),
        DraftMove::Base(basis) => Offer::new(basis_label(basis, caster)).in_menu("Skill or spell"),
        DraftMove::Add(known, amount) => {
            Offer::new(secret_label(known, *amount)).in_menu("Secrets")
        }
        DraftMove::Drop(known) => {
            Offer::new(format!("Without {}", known.name())).in_menu("Secrets")
        }
        DraftMove::Morph(change) if draft.has_morph(change) => {
            Offer::new(format!("Without {change}")).in_menu("Changes")
        }
        DraftMove::Morph(change) => Offer::new(change).in_menu("Changes"),
        DraftMove::Aim(id) => Offer::new(format!("At {}", name(*id))).in_menu("Targets"),
        DraftMove::Spare(id) => Offer::new(format!("Not at {}", name(*id))).in_menu("Targets"),
        DraftMove::AimAtTyped => {
            let form = Form::new("Targets").field("Who, such as Ogre (Resist 1)", 500);
            Offer::new("Someone else…").asks(form).in_menu("Targets")
        }
    }
}

fn basis_label(basis: &Basis, caster: &Character) -> String {
    match basis {
        Basis::Skill(own) => {
            let score = caster.arcane().body.skill(own.name());
            format!("{own} {score}: {}", first_sentence(skill::does(*own)))
        }
        Basis::Spell(name) => {
            let written = caster.arcane().spell(name);
            format!(
                "{name}: {}",
                written.map(spell::in_brief).unwrap_or_default()
            )
        }
    }
}

/// `Massive Damage 2 (costs 2): …`
fn secret_label(known: &Known, amount: Option<i32>) -> String {
    match Use::new(known.clone(), amount, 0) {
        Ok(used) => format!(
            "{used} (costs {}): {}",
            used.points(),
            first_sentence(&secret::does(known))
        ),
        Err(_) => known.name().to_string(),
    }
}

fn form(draft: &Draft) -> Form {
    let mut form = Form::new("Describe the casting");
    for (detail, typed) in draft.details() {
        let (label, most) = match detail {
            Detail::Effect => ("What you make, move, ask or command", 500),
            Detail::Shift => ("Points move, as in Melee to Stealth", 100),
            Detail::Morph => ("Changes, such as 2 Charm to Vigor", 500),
            Detail::Craft => ("The craft or art to roll first", 60),
            Detail::Facts => ("What to learn, such as Vigor, best skill", 500),
        };
        form = form.optional(label, most, typed);
    }
    form
}
