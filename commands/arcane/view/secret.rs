//! What each Secret does and costs.

use thrum::rules::arcane::{
    CONTAGION, Group, HIGHEST_RAISED, Known, PERSISTENCE, SENSES, Secret, Skill, Yield,
};

use crate::shared::article::first_sentence;
use crate::shared::prelude::*;

pub fn list(secrets: &[Known]) -> Reply {
    let line = |secret: &Known| format!("**{}** {}", secret.name(), in_brief(secret, None));
    Reply::new("Secrets")
        .lines(secrets.iter().map(line))
        .footer("/help has more on each")
}

pub fn entry(secret: &Known) -> Reply {
    Reply::new(secret.name()).line(summary(secret))
}

/// What it does and what it costs, in whole sentences.
pub fn summary(secret: &Known) -> String {
    format!("{} It costs {}.", does(secret), price(secret))
}

/// `1+ Vigor: Multiplies the damage`. An open Secret draws on the pool of the skill that was
/// `picked`.
pub fn in_brief(secret: &Known, picked: Option<Skill>) -> String {
    let pool = secret
        .skill()
        .or(picked)
        .map(|skill| format!(" {}", skill.pool()));
    let does = does(secret);
    format!(
        "{}{}: {}",
        secret.price(),
        pool.unwrap_or_default(),
        first_sentence(&does)
    )
}

/// To follow "It costs".
pub fn price(secret: &Known) -> String {
    let pool = match secret.skill() {
        Some(skill) => skill.pool().to_string(),
        None => "from the pool of the skill that is cast".into(),
    };
    match secret {
        Known::Standard(Secret::MagicalContagion) => listed(CONTAGION.map(group), "or"),
        Known::Standard(Secret::MagicalPersistence) => {
            let tier = |(points, milestone)| format!("{points} until {milestone}");
            listed(PERSISTENCE.map(tier), "or")
        }
        Known::Standard(Secret::SympatheticMagic) => "nothing".into(),
        _ => format!("{} {pool}", secret.price()),
    }
}

fn group(group: Group) -> String {
    let size = if group.is_horde() {
        "all in sight".into()
    } else {
        format!("up to {}", group.most)
    };
    format!("{} for a {} ({size})", group.points, group.name)
}

/// What it does. The first sentence can stand alone.
pub fn does(secret: &Known) -> String {
    let home = match secret {
        Known::Standard(standard) => return standard_does(*standard),
        Known::HomeMade(home) => home,
    };
    let does = home.does.as_str().trim_end_matches('.');
    match &home.yields {
        Some(Yield { unit, offset }) => {
            format!("{does}. Its {unit}: the points spent + SL {offset:+}.")
        }
        None => format!("{does}."),
    }
}

fn standard_does(secret: Secret) -> String {
    let words = match secret {
        Secret::InvisibleHand => "Reaches anything in sight, with no touch.",
        Secret::MagicalContagion => {
            "Reaches a group. More than a small one takes Invisible Hand too."
        }
        Secret::MagicalPersistence => "Lasts longer than an hour. It does nothing for Destruction.",
        Secret::MagicalEffect => &format!(
            "Raises a success by one level, up to {HIGHEST_RAISED}. It is a button after the roll."
        ),
        Secret::SympatheticMagic => "Gives a bonus die, if you hold something of the target's.",
        Secret::CreateAnything => "Makes any one pure material, such as steel or oak.",
        Secret::CreateMass => {
            "Makes a body's mass. Each further point doubles it. Dropped on someone, it deals SL × \
             points, and they dodge with React."
        }
        Secret::InnerDamage => "Takes the damage out of the target's pools.",
        Secret::MassiveDamage => "Deals SL × (1 + points) damage.",
        Secret::Speed => {
            "Moves a thing at running speed × points. Hurled at someone, it deals SL × points, and \
             they dodge with React."
        }
        Secret::Strength => "Moves a body's mass × points. That multiplies Speed's damage too.",
        Secret::KnowTruth => "Has the GM answer a question. A higher level gets a clearer answer.",
        Secret::KnowCapabilities => "Learns one number from the target's sheet for each point.",
        Secret::GentleTouch => {
            "Keeps the target from noticing. Cast it with `visibility:GM` to keep it from their \
             player too."
        }
        Secret::AlterSenses => &format!(
            "Alters one sense for each point. You may name them: {}.",
            listed(SENSES, "or")
        ),
        Secret::Craft => {
            "Works a craft or an art in an instant. It is rolled first, and its SL gives bonus \
             dice."
        }
        Secret::LivingMorph => {
            "Gives the target another living form. Most changes cost 1 more each."
        }
    };
    words.into()
}
