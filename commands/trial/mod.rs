//! `/trial`: the five Trials, live in a channel.

mod articles;
mod odds;
mod play;
mod record;
mod seats;
mod view;

use thrum::rules::trial::{Kind, vocabulary};

use crate::shared::fate::PAGE;
use crate::shared::feature::Occasion;
use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Trials",
        summary: "contests of Stone, Fire, Air, Water and Shadow",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    collections: || vec![Collection::of::<record::PastTrial>("trials")],
    fate_words: |_| Ok(vocabulary()),
    occasions,
    sheet: view::record::sheet,
    ..Feature::NONE
};

static CHAMPION: Preset = Preset {
    name: "Champion",
    page: &PAGE,
    line: "Fight 3, Physique 3, Athletics 2, Will 2, Stealth 1, Flight",
    finish: Some(|champion| {
        let aspect = Phrase::fitted("Never backs down");
        Ok(champion.fate_mut().add_aspect(aspect)?)
    }),
    first_step: "/trial start kind:Stone opponent:Sark (Fight 2)",
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        play::start(),
        play::show(),
        play::forfeit(),
        play::cheat(),
        record::record(),
    ];
    vec![
        group(
            "trial",
            "Settle a dispute by Stone, Fire, Air, Water or Shadow",
            subcommands,
        ),
        under("odds", vec![odds::trial()]),
    ]
}

fn catalog() -> Catalog {
    Catalog::default()
        .card::<view::procedure::TrialCard>()
        .preset(&CHAMPION)
}

fn occasions() -> Vec<Occasion> {
    let occasion = |kind: &Kind| Occasion {
        choice: kind.to_string(),
        name: kind.name(),
    };
    Kind::VARIANTS.iter().map(occasion).collect()
}
