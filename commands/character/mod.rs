//! `/character`: making, showing, editing and deleting characters.

mod articles;
mod correcting;
mod create;
mod edit;
mod form;
mod manage;
mod show;
mod view;

use thrum::table::{MOST_CHARACTERS, MOST_EXTRAS, Seats};

use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Characters",
        summary: "sheets, NPCs and extras",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    collections: || {
        vec![
            Collection::of::<Character>("characters"),
            Collection::of::<Seats>("seats"),
        ]
    },
    ..Feature::NONE
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        edit::with_page_options(create::create(), |page| page.create_hint),
        edit::with_page_options(edit::set(), |page| page.set_hint),
        show::show(),
        show::list(),
        manage::use_(),
        manage::leave(),
        manage::allow(),
        edit::edit(),
        edit::remove(),
        manage::rename(),
        manage::delete(),
    ];
    vec![
        group("character", "Make and keep character sheets", subcommands),
        show::sheet(),
    ]
}

fn catalog() -> Catalog {
    Catalog::default()
        .link::<form::Editing>()
        .link::<form::Making>()
        .link::<correcting::Correcting>()
        .link::<manage::Deletion>()
        .event::<view::CharacterEvent>()
}

impl Collected for Character {
    const MOST: usize = MOST_CHARACTERS + MOST_EXTRAS;

    fn people(&self) -> Vec<PersonId> {
        Vec::from_iter(self.player.person())
    }

    fn restore(&self, table: &mut Table) -> Result<()> {
        self.check()?;
        let name = &self.name;
        if self.id == CharacterId::default() {
            refuse!("{name} has no id.");
        }
        if self.is_extra() && table.extras_are_full() {
            refuse!("The limit is {MOST_EXTRAS} extras.");
        }
        if self.is_hidden && !self.is_npc() {
            refuse!("{name} is hidden, which only an NPC can be.");
        }
        match (self.kind, self.player) {
            (CharacterKind::Pc | CharacterKind::Extra, Player::Person(_))
            | (CharacterKind::Npc, Player::Gm) => table.save(self),
            _ => refuse!("{name} must either have a player or be an NPC."),
        }
    }

    fn remove(&self, table: &mut Table) -> Result<()> {
        table.delete(self)?;
        Ok(())
    }
}

impl Collected for Seats {
    const MOST: usize = 100_000;

    fn people(&self) -> Vec<PersonId> {
        vec![self.person]
    }
}
