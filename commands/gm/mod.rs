//! `/gm`: running the table.

mod cards;
mod settings;
mod time;
mod view;

use thrum::table::{Appointment, Clock, Settings};

use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog: || {
        Catalog::default()
            .link::<cards::Handling>()
            .event::<view::GmEvent>()
            .event::<crate::shared::time::TimeEvent>()
    },
    topic: Some(Topic {
        name: "GM",
        summary: "game time, house rules and open cards",
        page: include_str!("help.md"),
    }),
    collections,
    ..Feature::NONE
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        settings::appoint(),
        settings::rules(),
        time::time(),
        time::scene(),
        time::session(),
        time::party(),
        time::effects(),
        cards::cards(),
    ];
    vec![group("gm", "Run the table", subcommands)]
}

fn collections() -> Vec<Collection> {
    vec![
        Collection::of::<Appointment>("gms"),
        Collection::of::<Settings>("settings"),
        Collection::of::<Clock>("clocks"),
    ]
}
