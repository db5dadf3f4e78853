//! What happened at a table: reading it, and taking it back.

mod episodes;
mod log;
mod recap;
mod undo;

use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands: || {
        vec![
            undo::undo(),
            log::log(),
            recap::recap(),
            under("gm", vec![recap::note()]),
        ]
    },
    catalog: || {
        Catalog::default()
            .link::<log::LogPage>()
            .event::<recap::Note>()
            .event::<undo::UndoEvent>()
    },
    topic: Some(Topic {
        name: "History",
        summary: "the recap, the log, and undoing mistakes",
        page: include_str!("help.md"),
    }),
    ..Feature::NONE
};
