//! `/song`: the Songs of Thra, enchanting, and enchanted items.

mod articles;
mod enchant;
mod homebrew;
mod items;
mod sing;
mod view;

use thrum::rules::song::{self, HomeItem, HomeSong, WHOLE_ENCHANTING};
use thrum::table::{Proposal, Warning};

use crate::shared::fate::PAGE;
use crate::shared::homebrew::Stored;
use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Songs",
        summary: "the Songs of Thra and enchanted items",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    table_articles: articles::home_made,
    collections,
    house_rules: &[WHOLE_ENCHANTING],
    fate_words: |table| Ok(song::vocabulary(homebrew::songs(table)?)),
    sheet: view::satchel::sheet,
    running: view::satchel::running,
    after_time: enchant::offer_standing_work,
    ..Feature::NONE
};

static MYSTIC: Preset = Preset {
    name: "Mystic",
    page: &PAGE,
    line: "Music 3, Enchanting 2, Will 2, Empathy 1, Mysticism, Divination, Healing, Light, \
           Barrier, Wind",
    finish: Some(|mystic| {
        let aspect = Phrase::fitted("Hears the Song in everything");
        Ok(mystic.fate_mut().add_aspect(aspect)?)
    }),
    first_step: "/song sing song:Light points:1",
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        sing::sing(),
        sing::join(),
        enchant::enchant(),
        enchant::work(),
        enchant::finish(),
        items::use_(),
        items::give(),
        items::items(),
        items::grant(),
        homebrew::define(),
        homebrew::undefine(),
    ];
    let description = "Sing the Songs of Thra, enchant, or chant an Incantation";
    vec![group("song", description, subcommands)]
}

fn catalog() -> Catalog {
    Catalog::default()
        .card::<view::singing::SongCard>()
        .card::<view::enchanting::EnchantingCard>()
        .card::<Warning<sing::Sing>>()
        .card::<Warning<sing::Join>>()
        .card::<Warning<items::Use>>()
        .card::<Proposal<sing::Sing>>()
        .card::<Proposal<items::Use>>()
        .card::<Proposal<items::Gift>>()
        .link::<enchant::RollAnyway>()
        .link::<enchant::StandingWork>()
        .event::<view::enchanting_work::WorkEvent>()
        .event::<view::using::UseEvent>()
        .event::<view::satchel::ItemReceived>()
        .event::<view::songs::HomebrewEvent>()
        .preset_for_newcomers(&MYSTIC)
}

fn collections() -> Vec<Collection> {
    vec![
        Collection::of::<Stored<HomeSong>>("songs"),
        Collection::of::<Stored<HomeItem>>("items"),
    ]
}
