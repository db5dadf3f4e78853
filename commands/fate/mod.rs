//! `/fate`: rolls, points and harm, and the commands that write aspects and stunts.

mod articles;
mod hit;
mod milestone;
mod odds;
mod points;
mod roll;
mod sheet;
mod view;

use crate::shared::fate::PAGE;
use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Fate",
        summary: "rolls, invoking, points and harm",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    page: Some(&PAGE),
    sheet: view::sheet::sheet,
    condition: view::sheet::condition,
    on_board: view::sheet::on_board,
    running: view::sheet::running,
    ..Feature::NONE
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        roll::roll(),
        points::points(),
        points::compel(),
        hit::hit(),
        hit::recover(),
        milestone::milestone(),
    ];
    vec![
        group(
            "fate",
            "Fate rolls, points, stress and consequences",
            subcommands,
        ),
        under("character", vec![sheet::aspect(), sheet::stunt()]),
        under("odds", vec![odds::fate()]),
    ]
}

fn catalog() -> Catalog {
    Catalog::default()
        .card::<view::skill_roll::SkillRollCard>()
        .card::<view::compel::CompelCard>()
        .card::<view::hit::HitCard>()
        .card::<milestone::MilestoneCard>()
        .event::<view::events::FateEvent>()
}
