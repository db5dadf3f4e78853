//! People's data: exporting it, importing it and erasing it.

mod erase;
mod import;
mod server;
mod sheet;

mod view;

use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Data",
        summary: "export, import and erasure",
        page: include_str!("help.md"),
    }),
    ..Feature::NONE
};

fn commands() -> Vec<Command> {
    vec![
        under("character", vec![sheet::export(), import::import()]),
        under(
            "gm",
            vec![server::export(), server::import(), erase::erase()],
        ),
        erase::forget_me(),
    ]
}

fn catalog() -> Catalog {
    Catalog::default()
        .forgetting(erase::forget)
        .link::<import::Importing>()
        .link::<server::Overwrite>()
        .link::<erase::Erasure>()
        .event::<view::ImportEvent>()
}
