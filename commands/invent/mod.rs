//! `/invent`: building devices, and working on them.

mod articles;
mod device;
mod job;
mod odds;
mod record;
mod view;

use thrum::rules::invention;

use crate::shared::fate::PAGE;
use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Inventions",
        summary: "devices, with their catches and flaws",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    table_articles: articles::devices,
    collections: || vec![Collection::of::<record::OwnedDevice>("devices")],
    belongings: Some(record::BELONGINGS),
    sheet: view::device::on_sheet,
    fate_words: |_| Ok(invention::vocabulary()),
    ..Feature::NONE
};

static TINKERER: Preset = Preset {
    name: "Tinkerer",
    page: &PAGE,
    line: "Mechanics 4, Lore 2, Notice 2, Will 1",
    finish: Some(|tinkerer| {
        let aspect = Phrase::fitted("Pockets full of springs");
        Ok(tinkerer.fate_mut().add_aspect(aspect)?)
    }),
    first_step: "/invent build name:Wings function:Flying benefits:Glide",
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        job::build(),
        job::assist(),
        job::repair(),
        job::understand(),
        job::dismantle(),
        job::alter(),
        device::add(),
        device::flaw(),
        device::show(),
        device::list(),
        device::discard(),
    ];
    vec![
        group(
            "invent",
            "Build and mend devices with Mechanics",
            subcommands,
        ),
        under("odds", vec![odds::invent()]),
    ]
}

fn catalog() -> Catalog {
    Catalog::default()
        .card::<job::JobCard>()
        .event::<view::device::DeviceEvent>()
        .preset(&TINKERER)
}
