//! `/scene` and `/conflict`, and the `/fate` commands for Fate's actions and contests.

mod action;
mod articles;
mod board;
mod contest;
mod odds;
mod saved;
mod scene;
mod turns;
mod view;

use thrum::rules::common::{Scene, Turns};

use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog: || {
        Catalog::default()
            .card::<view::action::ActionCard>()
            .card::<view::contest::ContestCard>()
            .event::<view::events::SceneEvent>()
            .link::<board::BoardPress>()
            .link::<board::SetOff>()
            .board(view::board::for_the_table)
    },
    topic: Some(Topic {
        name: "Conflicts",
        summary: "scenes, aspects, attacks and turns",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    collections: || {
        vec![
            Collection::of::<Scene>("scenes"),
            Collection::of::<Turns>("conflicts"),
            Collection::of::<saved::SavedScene>("saved_scenes"),
        ]
    },
    ..Feature::NONE
};

fn commands() -> Vec<Command> {
    let scene = vec![
        scene::show(),
        scene::aspect(),
        scene::add(),
        scene::zones(),
        scene::remove(),
        scene::reveal(),
        saved::save(),
        saved::load(),
        saved::discard(),
    ];
    let conflict = vec![
        turns::start(),
        turns::next(),
        turns::move_(),
        turns::defend(),
        turns::concede(),
        turns::end(),
    ];
    let actions = vec![
        action::attack(),
        action::advantage(),
        action::overcome(),
        action::treat(),
        contest::contest(),
    ];
    vec![
        group("scene", "The board: zones, aspects and who is here", scene),
        group("conflict", "Rounds and turns", conflict),
        under("fate", actions),
        under("odds", vec![odds::attack()]),
    ]
}

impl Collected for Scene {
    const MOST: usize = usize::MAX;

    fn restore(&self, table: &mut Table) -> Result<()> {
        self.check()?;
        Ok(table.tx.put(self)?)
    }
}

impl Collected for Turns {
    const MOST: usize = usize::MAX;
}
