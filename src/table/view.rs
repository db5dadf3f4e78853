//! The one place that decides what is secret.
//!
//! Rules and stored events hold the whole truth. Wording asks a [`View`] for each name and before
//! each number, so the same event reads differently to the table, to one player and to a GM.

use std::fmt::Display;

use super::event::EventKind;
use super::{Catalog, Recap, Recorded, Reply, Result};
use crate::ids::{CharacterId, PersonId};
use crate::rules::common::{Actor, CharacterKind, Player};
use crate::text::{Name, listed};

/// Who will read something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Everyone in the channel.
    Table,
    /// One person who is not a GM, in private.
    Player(PersonId),
    /// A GM, in private.
    Gm,
}

/// An audience, and the characters that something is about.
#[derive(Clone, Copy)]
pub struct View<'a> {
    audience: Audience,
    cast: &'a [Actor],
    catalog: &'a Catalog,
}

impl<'a> View<'a> {
    pub(super) fn new(audience: Audience, cast: &'a [Actor], catalog: &'a Catalog) -> Self {
        Self {
            audience,
            cast,
            catalog,
        }
    }

    /// Whether a GM is reading, in private.
    pub fn is_for_gm(&self) -> bool {
        self.audience == Audience::Gm
    }

    /// Whether a GM, or this person, is reading in private.
    pub(super) fn is_for_gm_or(&self, person: Option<PersonId>) -> bool {
        self.is_for_gm() || person.map(Audience::Player) == Some(self.audience)
    }

    /// A character whom the audience may know of.
    pub fn actor(&self, id: CharacterId) -> Option<&'a Actor> {
        let actor = self.cast.iter().find(|actor| actor.id == id)?;
        (self.is_for_gm() || !actor.is_hidden).then_some(actor)
    }

    /// Whether the audience may know that this character exists.
    pub fn knows(&self, id: CharacterId) -> bool {
        self.actor(id).is_some()
    }

    /// A character's name, unless they are an NPC whom the audience has not met.
    pub fn name(&self, id: CharacterId) -> Name {
        match self.actor(id) {
            Some(actor) => actor.name.clone(),
            None => Name::fitted("someone"),
        }
    }

    /// `Rian, Deet and Hup`.
    pub fn names(&self, ids: impl IntoIterator<Item = CharacterId>) -> String {
        listed(ids.into_iter().map(|id| self.name(id)), "and")
    }

    /// Whether the audience may see this character's skills, dice, points and wounds. An NPC's are
    /// for GMs alone.
    pub fn shows_numbers(&self, id: CharacterId) -> bool {
        self.actor(id)
            .is_some_and(|actor| self.is_for_gm() || actor.kind != CharacterKind::Npc)
    }

    /// `text` if the audience may see this character's numbers, and else nothing. [`Reply::line`]
    /// skips an empty line.
    pub fn numbers(&self, id: CharacterId, text: impl Display) -> String {
        if self.shows_numbers(id) {
            text.to_string()
        } else {
            String::new()
        }
    }

    /// Whether the audience may read what was told to this character alone.
    pub fn is_confidant_of(&self, id: CharacterId) -> bool {
        match self.audience {
            Audience::Table => false,
            Audience::Gm => true,
            Audience::Player(person) => self
                .actor(id)
                .is_some_and(|actor| actor.player == Player::Person(person)),
        }
    }

    /// Words a stored event of any kind.
    pub fn tell(&self, event: &Recorded) -> Result<Reply> {
        (self.kind_of(event)?.tell)(event.data.get(), self)
    }

    /// What a stored event adds to the story of the session.
    pub fn recap(&self, event: &Recorded) -> Result<Recap> {
        (self.kind_of(event)?.recap)(event.data.get(), self)
    }

    fn kind_of(&self, event: &Recorded) -> Result<&'a EventKind> {
        let mut kinds = self.catalog.events.iter();
        let found = kinds.find(|kind| kind.name == event.kind);
        found.ok_or_else(|| anyhow::anyhow!("no event is of the kind {}", event.kind).into())
    }

    /// What a kind of card is called, such as `Fate roll`.
    pub(super) fn noun(&self, card_kind: &str) -> &'static str {
        let found = self
            .catalog
            .cards
            .iter()
            .find(|kind| kind.name == card_kind);
        found.map_or("card", |kind| kind.noun)
    }

    pub(super) fn catalog(&self) -> &'a Catalog {
        self.catalog
    }
}
