//! Incantation: the part of `/song` where a chanter composes songs and spends shifts on them.

mod articles;
mod chanting;
mod fragile;
mod preset;
mod repertoire;
mod view;

use thrum::rules::fate::Vocabulary;
use thrum::rules::incantation::{ART, SONG_LIMIT, TARGETS_SLOW};
use thrum::table::Warning;

use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Incantation",
        summary: "songs that Harm, Help and Hinder",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    table_articles: articles::own_songs,
    house_rules: &[TARGETS_SLOW, SONG_LIMIT],
    fate_words,
    sheet: view::repertoire::sheet,
    ..Feature::NONE
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        repertoire::compose(),
        chanting::chant(),
        fragile::aspect(),
        repertoire::repertoire(),
        repertoire::forget(),
    ];
    vec![under("song", subcommands)]
}

fn catalog() -> Catalog {
    Catalog::default()
        .card::<view::chanting::ChantingCard>()
        .card::<view::fragile::FragileCard>()
        .card::<Warning<chanting::StartChant>>()
        .card::<Warning<fragile::StartAspect>>()
        .event::<view::repertoire::RepertoireEvent>()
        .preset(&preset::CHANTER)
}

fn fate_words(_: &Table) -> Result<Vocabulary> {
    Ok(Vocabulary {
        skills: vec![Name::fitted(ART)],
        ..Vocabulary::default()
    })
}
