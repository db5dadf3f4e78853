//! The articles of `/help` on Incantation.

use thrum::rules::common::Category;
use thrum::rules::fate::Severity;
use thrum::rules::incantation::{Chant, Reach, Repertoire, Step};

use super::chanting;
use super::view::{landing, repertoire};
use crate::shared::article::{Article, THE_TABLES_OWN, all_by};
use crate::shared::prelude::*;

const WHOSE: &str = "From the blog post “Fantasy: Incantation Magic”";

pub fn all() -> Vec<Article> {
    let mode = |name: &str, does: &str| {
        Article::new("kind of song", name, does).needs("Art, and a song that you have composed")
    };
    let rule = |name: &str, does: &str| Article::new("Incantation rule", name, does);
    let grades = [Severity::Mild, Severity::Moderate, Severity::Severe].map(|severity| {
        format!(
            "Up to {} over is {}.",
            severity.absorbs(),
            landing::grade(severity)
        )
    });
    let category = |&category: &Category| match category.skills() {
        [] => format!("**{category}:** any other"),
        skills => format!("**{category}:** {}", skills.join(", ")),
    };
    let singing = ["song compose", "song chant"];
    let articles = [
        mode(
            "Harm",
            "Deals a consequence, by how far its Power is over the target's Endurance or \
            Resolve.",
        )
        .line(format!("{} More takes them out.", grades.join(" ")))
        .line(
            "Against Endurance it is a wound, which stays. Against Resolve it is a passing \
                state, unless you compose it as a `wound`.",
        )
        .commands(&singing),
        mode(
            "Help",
            "Adds its Power to a skill. A whole category gets half.",
        )
        .commands(&singing),
        mode(
            "Hinder",
            "Takes from a skill as much as its Power is over the target's defence. A \
            whole category loses half.",
        )
        .commands(&singing),
        rule(
            "Shifts",
            "What an Art roll gives a chanter to spend. Below +0 the song fails.",
        )
        .also_called(["Art", "Power", "Targets", "Duration"])
        .costs(format!(
            "a shift for each +1 of Power, each step of Duration and each target after the \
                 first. A zone is {}",
            Reach::Zone.cost()
        ))
        .commands(&["song chant"]),
        rule(
            "Casting time",
            "Each shift of Power or Duration makes a song a step slower on the \
            Time Chart. Each unspent shift makes it a step quicker.",
        )
        .costs(format!(
            "a turn for each half minute in a conflict, where a hit breaks it. Outside one, a \
                 GM can move the clock for {} or more",
            Step::fifteen_minutes()
        ))
        .commands(&["song chant"]),
        rule(
            "Time Chart",
            "The steps of a song's duration and of its casting time.",
        )
        .line(Step::all().join(", "))
        .line(format!(
            "A wound starts at {}, and any other song at \
                {}.",
            Step::instant(),
            Step::a_few_minutes()
        ))
        .commands(&["song chant"])
        .by("Our ruling"),
        rule(
            "Categories",
            "The three families of skill that one song can work on.",
        )
        .also_called(
            Category::VARIANTS
                .iter()
                .map(|category| format!("{category} skills")),
        )
        .lines(Category::VARIANTS.iter().map(category))
        .commands(&["song compose"])
        .by("Our ruling"),
        rule(
            "Fragile aspect",
            "An aspect with one free invoke for the chanter's side. It goes \
            with that invoke.",
        )
        .needs(
            "Art against the target's Resolve, with ties to the chanter, and no composed \
                song",
        )
        .commands(&["song aspect"]),
    ];
    all_by(WHOSE, articles)
}

/// The songs that the person's character has composed.
pub fn own_songs(table: &Table) -> Result<Vec<Article>> {
    let chanter = table.active()?;
    let songs = chanter
        .iter()
        .flat_map(|chanter| &chanter.page::<Repertoire>().songs);
    Ok(all_by(THE_TABLES_OWN, songs.map(of_song)))
}

fn of_song(song: &Chant) -> Article {
    let name = song.name.clone();
    Article::new(
        "composed song",
        &name,
        format!("{}.", repertoire::described(song)),
    )
    .line(format!("With no Duration, it lasts: {}.", song.lasts(0)))
    .costs("the shifts of an Art roll, and its casting time")
    .button("Chant it", move |table| chanting::plainly(table, &name))
}
