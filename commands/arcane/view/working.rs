//! What each skill and Secret of a casting comes to.

use thrum::rules::arcane::{Level, Plan, Recipe, Sample, Secret, Shift, Skill};

use crate::shared::prelude::*;

pub fn lines(plan: &Plan, level: Level) -> Vec<String> {
    let recipe = &plan.recipe;
    let mut lines = Vec::new();
    for skill in recipe.skills() {
        lines.push(match skill {
            Skill::Creation if plan.sample().is_some() => String::new(),
            Skill::Creation => creation(recipe),
            Skill::Destruction => String::new(),
            Skill::Apportation => apportation(recipe),
            Skill::Divination => divination(recipe),
            Skill::Enchantment => enchantment(recipe),
            Skill::Transformation => transformation(recipe, level),
        });
    }
    lines.extend(recipe.home_made().iter().map(|home| home.does.to_string()));
    for (number, unit) in recipe.yields(level) {
        let plural = unit.to_string();
        let singular = plural.strip_suffix('s').filter(|_| number == 1);
        lines.push(format!("**{number} {}**", singular.unwrap_or(&plural)));
    }
    match recipe.amount(Secret::MagicalContagion) {
        _ if plan.sample() == Some(Sample::BeUnseen) => {}
        Some(101..) => lines.push("Reaches all in sight.".into()),
        Some(most) => lines.push(format!("Reaches up to {}.", counted(most, "target"))),
        None => {}
    }
    lines.extend(recipe.term().map(|term| format!("It lasts {term}.")));
    lines
}

/// Names the limit, for the GM to judge the caster's words by.
fn creation(recipe: &Recipe) -> String {
    let size = match recipe.body_masses() {
        None if !recipe.home_made().is_empty() => return String::new(),
        None => "two handfuls".into(),
        Some(1) => "1 body mass".into(),
        Some(masses) => format!("{masses} body masses"),
    };
    let limit = if recipe.has(Secret::CreateAnything) {
        "one pure material"
    } else {
        "an element: fire, air, earth or water"
    };
    match recipe.details.effect {
        Some(_) => format!("Makes {size} of {limit}. The GM judges what fits."),
        None => format!("Makes {size} of {limit}."),
    }
}

fn apportation(recipe: &Recipe) -> String {
    let speed = recipe.amount(Secret::Speed);
    let speed = speed.map(|times| format!("at {times}× running speed"));
    let mass = match recipe.amount(Secret::Strength) {
        Some(times) => format!("{times}× the caster's mass"),
        // The caster's own words say what is moved.
        None if recipe.details.effect.is_some() => {
            return speed.map_or(String::new(), |speed| format!("It moves {speed}."));
        }
        None => "what one hand could lift".into(),
    };
    format!("Moves {mass}, {}.", speed.as_deref().unwrap_or("slowly"))
}

fn divination(recipe: &Recipe) -> String {
    if recipe.has(Secret::KnowTruth) {
        return "The GM answers, as clearly as the Success Level allows.".into();
    }
    match recipe.amount(Secret::KnowCapabilities) {
        Some(count) => format!("Learns {}.", counted(count, "fact")),
        None => "Senses any magic aura.".into(),
    }
}

fn enchantment(recipe: &Recipe) -> String {
    let what = match recipe.amount(Secret::AlterSenses) {
        Some(_) if !recipe.details.senses.is_empty() => {
            format!("Alters {}", listed(&recipe.details.senses, "and"))
        }
        Some(senses) => format!("Alters {}", counted(senses, "sense")),
        None => "Forces the caster's will".into(),
    };
    if recipe.has(Secret::GentleTouch) {
        format!("{what}, and those affected do not notice.")
    } else {
        format!("{what}, and those affected know it.")
    }
}

fn transformation(recipe: &Recipe, level: Level) -> String {
    if recipe.moves_skill_points() {
        let points = counted(level.get(), "point");
        return match &recipe.details.shift {
            Some(Shift { from, to }) => format!("Moves up to {points} from {from} to {to}."),
            None => format!("Moves up to {points} between two skills."),
        };
    }
    if !recipe.has(Secret::LivingMorph) {
        return String::new();
    }
    let listed = recipe.details.morph.iter();
    let mut changes = listed.map(ToString::to_string).collect_vec();
    if recipe.unlisted_morphs() > 0 {
        let extras = counted(recipe.unlisted_morphs(), "extra");
        changes.push(format!("{extras} for the table to settle"));
    }
    if changes.is_empty() {
        return "A living form of the same size.".into();
    }
    format!("A living form: {}.", changes.join(", "))
}
