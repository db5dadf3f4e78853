//! Doing again what a finished card did. The log has all that is needed, so the card is not kept.

use serde::{Deserialize, Serialize};

use super::Visibility;
use crate::ids::CardId;
use crate::refuse;
use crate::table::{Action, Link, Readers, Recorded, Reply, Result, Table};

#[derive(Serialize, Deserialize)]
pub(in crate::table) struct Again(pub CardId);

impl Link for Again {
    const KIND: &'static str = "again";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(card) = self;
        let mut before = u64::MAX;
        while let Some((number, events)) = table.events_of(card, before)? {
            for event in events.iter().rev() {
                if let Some(reply) = table.begin_again(event)? {
                    return Ok(reply);
                }
            }
            before = number;
        }
        refuse!("That is too long ago to do again. Use its command.")
    }
}

impl Table<'_> {
    /// A card's events in the newest entry below `before` that has any, with that entry's number.
    fn events_of(&self, card: CardId, before: u64) -> Result<Option<(u64, Vec<Recorded>)>> {
        for entry in self.tx.entries::<Action>(before) {
            let entry = entry?;
            let mut events = entry.action.events;
            events.retain(|event| event.card == Some(card));
            if !events.is_empty() {
                return Ok(Some((entry.number, events)));
            }
        }
        Ok(None)
    }

    fn begin_again(&mut self, event: &Recorded) -> Result<Option<Reply>> {
        let mut kinds = self.catalog.cards.iter();
        let Some(kind) = kinds.find(|kind| kind.name == event.kind) else {
            return Ok(None);
        };
        if !event.readers.include(self.person.id, self.is_gm) {
            refuse!("Only whoever did that, or a GM, can do it again.");
        }
        let visibility = match event.readers {
            Readers::Everyone => Visibility::Public,
            Readers::Only(_) => Visibility::Private,
            Readers::Gms { also: Some(_) } => Visibility::Gm,
            Readers::Gms { also: None } => Visibility::Blind,
        };
        (kind.again)(self, event.data.get(), visibility)
    }
}
