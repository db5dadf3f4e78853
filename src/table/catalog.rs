//! Everything that the features have registered, so that a stored name can be turned back into
//! code.

use super::card::{Again, Card, CardEvent, CardKind, Repost};
use super::event::EventKind;
use super::link::LinkKind;
use super::preset::{PresetTaken, TakePreset};
use super::{Event, Link, Preset, Reply, Result, Table, Written};
use crate::ids::PersonId;
use crate::rules::common::Sheets;

type DrawBoard = fn(&Table, &Sheets) -> Result<Reply>;
type Forget = fn(&mut Table, PersonId) -> Result<()>;

/// Every kind of card, link and event, and every preset.
#[derive(Default)]
pub struct Catalog {
    pub(super) cards: Vec<CardKind>,
    pub(super) links: Vec<LinkKind>,
    pub(super) events: Vec<EventKind>,
    pub(super) presets: Vec<&'static Preset>,
    pub(super) first_preset: Option<&'static Preset>,
    pub(super) board: Option<DrawBoard>,
    pub(super) forget: Option<Forget>,
}

impl Catalog {
    /// What the table itself needs, to which each feature's catalog is added.
    pub fn built_in() -> Self {
        Self::default()
            .link::<Again>()
            .link::<Repost>()
            .link::<TakePreset>()
            .event::<CardEvent>()
            .event::<PresetTaken>()
            .event::<Written>()
    }

    /// With a kind of card, and its events.
    pub fn card<C: Card>(mut self) -> Self {
        self.cards.push(CardKind::of::<C>());
        self.events.push(EventKind::of_card::<C>());
        self
    }

    /// With a kind of link.
    pub fn link<L: Link>(mut self) -> Self {
        self.links.push(LinkKind::of::<L>());
        self
    }

    /// With a kind of event that no card gives.
    pub fn event<E: Event>(mut self) -> Self {
        self.events.push(EventKind::of::<E>());
        self
    }

    /// With a ready-made character.
    pub fn preset(mut self, preset: &'static Preset) -> Self {
        self.presets.push(preset);
        self
    }

    /// With the drawing of the board, which is posted at each new turn.
    pub fn board(mut self, draw: DrawBoard) -> Self {
        self.board = Some(draw);
        self
    }

    /// With the way to take a person out of one table.
    pub fn forgetting(mut self, forget: Forget) -> Self {
        self.forget = Some(forget);
        self
    }

    /// As [`Catalog::preset`], for the one that is offered to someone who needs just any character.
    pub fn preset_for_newcomers(mut self, preset: &'static Preset) -> Self {
        self.first_preset = Some(preset);
        self.preset(preset)
    }

    /// With everything in another catalog.
    ///
    /// # Panics
    ///
    /// If both have a kind of the same name, since one would then read the other's records.
    pub fn merged(mut self, other: Self) -> Self {
        for event in &other.events {
            let is_taken = self.events.iter().any(|own| own.name == event.name);
            assert!(!is_taken, "two kinds are called {}", event.name);
        }
        self.cards.extend(other.cards);
        self.links.extend(other.links);
        self.events.extend(other.events);
        self.presets.extend(other.presets);
        self.first_preset = self.first_preset.or(other.first_preset);
        self.board = self.board.or(other.board);
        self.forget = self.forget.or(other.forget);
        self
    }

    /// The ready-made characters, in the order that they were added.
    pub fn presets(&self) -> &[&'static Preset] {
        &self.presets
    }
}
