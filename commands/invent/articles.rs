//! The articles of `/help` on inventions, and on each device.

use thrum::rules::fate::Ladder;
use thrum::rules::invention::{CATCHES, Device, FLAWS, Task, difficulty, samples};

use super::view::device::description;
use super::{job, record};
use crate::shared::article::{Article, THE_TABLES_OWN, all_by};
use crate::shared::prelude::*;

const WHOSE: &str = "From War of the Dark Crystal, after Atomic Robo";

pub fn all() -> Vec<Article> {
    let rule = |name: &str, does: &str| Article::new("invention rule", name, does);
    let form = Form::new("Build a device")
        .field("Its name", 60)
        .field("What it is for", 100)
        .field("Its benefits, split by commas", 500);
    let mut articles = samples().iter().map(of_device).collect_vec();
    articles.extend([
        rule(
            "Mechanics",
            "The skill that builds devices and works on them. A build cannot fail, \
            and the roll says who picks its catches.",
        )
        .also_called(["Building", "Function", "Device"])
        .needs("Mechanics at +1 or better")
        .button_asking("Build one", form, |table, answers| {
            job::begin_build(table, None, [&answers[0], &answers[1], &answers[2]])
        }),
        rule(
            "Benefit",
            "A stunt or a power that a device gives. One such as `+2 Athletics` is a \
            free button on its owner's rolls.",
        )
        .costs(format!("{} more difficulty, and a catch", difficulty(1)))
        .commands(&["invent build", "invent alter"]),
        rule(
            "Catch",
            "What a benefit costs in the story. The builder picks them on a success, \
            the GM on a failure, and they take turns on a tie.",
        )
        .lines(CATCHES)
        .commands(&["invent build"]),
        rule(
            "Flaw",
            "An aspect of a device that the GM names, and can compel. A GM who puts that \
            off pays the builder a Fate point.",
        )
        .line(format!("Such as {}.", listed(FLAWS, "or")))
        .commands(&["invent flaw"]),
        rule(
            "Repair",
            "Mending, understanding, dismantling and altering a device can all fail. \
            Each flaw or catch that helps takes 1 off the difficulty.",
        )
        .also_called(["Understand", "Dismantle", "Alter"])
        .commands(&["invent repair", "invent understand", "invent dismantle"]),
        rule(
            "Assisting",
            "Each assistant rolls Mechanics once, and adds +1 on a tie or better.",
        )
        .also_called(["Collaboration"])
        .commands(&["invent assist"]),
    ]);
    all_by(WHOSE, articles)
}

/// The devices that the table has built or found, and that the person knows of.
pub fn devices(table: &Table) -> Result<Vec<Article>> {
    let stored = table.tx.all()?;
    if stored.is_empty() {
        return Ok(Vec::new());
    }
    let samples = samples();
    let mut known = record::known_among(table, stored)?;
    known.retain(|one| !samples.contains(&one.device));
    Ok(all_by(
        THE_TABLES_OWN,
        known.iter().map(|one| of_device(&one.device)),
    ))
}

fn of_device(device: &Device) -> Article {
    let name = device.name.clone();
    Article::new("device", &name, format!("{}.", device.function))
        .lines(description(device).into_iter().skip(1))
        .needs(format!(
            "Mechanics against {} to work on",
            Ladder(difficulty(device.benefits.len()))
        ))
        .button("Study it", move |table| {
            job::work_on(table, None, name.as_str(), None, |_| Ok(Task::Understand))
        })
}
