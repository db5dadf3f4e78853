//! What each game stored in format 1. A game that came later has nothing here.

mod arcane;
mod dice;
mod fate;
mod incantation;
mod invention;
mod song;
mod trial;
mod weave;

use anyhow::Result;
use serde_json::Value;

use super::card::{NewCard, OldCard};
pub use invention::list_devices;

/// Gives the state of a card's procedure, and fills in the rest of the card.
pub type ConvertCard = fn(&OldCard, &mut NewCard) -> Result<Value>;

/// All that changed in one game. Declare it with `..Game::UNCHANGED` for what did not.
struct Game {
    /// Each kind of card.
    cards: &'static [(&'static str, ConvertCard)],
    records: &'static [ChangedRecord],
    /// Converts its part of a character's `pages`. Those may come from a file that was edited, so
    /// this leaves alone whatever it does not expect.
    pages: fn(&mut Value),
}

impl Game {
    const UNCHANGED: Self = Self {
        cards: &[],
        records: &[],
        pages: |_| {},
    };
}

/// A kind of record whose JSON changed.
pub struct ChangedRecord {
    kind: &'static str,
    /// The part of an export, of a server or of a character, that lists these.
    part: &'static str,
    /// This too may be given anything that a file can hold.
    pub convert: fn(&mut Value),
}

const GAMES: [&Game; 8] = [
    &arcane::GAME,
    &dice::GAME,
    &fate::GAME,
    &incantation::GAME,
    &invention::GAME,
    &song::GAME,
    &trial::GAME,
    &weave::GAME,
];

pub fn card(kind: &str) -> Option<ConvertCard> {
    let mut cards = GAMES.iter().flat_map(|game| game.cards);
    let (_, convert) = cards.find(|(name, _)| *name == kind)?;
    Some(*convert)
}

pub fn convert_pages(pages: &mut Value) {
    for game in GAMES {
        (game.pages)(pages);
    }
}

fn records() -> impl Iterator<Item = &'static ChangedRecord> {
    GAMES.iter().flat_map(|game| game.records)
}

pub fn record_stored_as(kind: &str) -> Option<&'static ChangedRecord> {
    records().find(|record| record.kind == kind)
}

pub fn record_exported_as(part: &str) -> Option<&'static ChangedRecord> {
    records().find(|record| record.part == part)
}
