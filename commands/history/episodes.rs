//! The journal regrouped for reading, so that all that happened on one card is together.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use thrum::ids::CardId;
use thrum::table::{Action, LogEntry, Recorded};

use crate::shared::prelude::*;

/// One event, with the action that it was part of.
pub struct Moment {
    pub action: Rc<Action>,
    pub is_undone: bool,
    position: usize,
}

impl Moment {
    pub fn event(&self) -> &Recorded {
        &self.action.events[self.position]
    }
}

/// A card from its opening to its last press, or what one command did apart from any card.
pub struct Episode {
    /// The number of the newest action that it is part of.
    pub number: u64,
    /// Oldest first.
    pub moments: Vec<Moment>,
    /// Whether its beginning has been reached.
    is_whole: bool,
}

/// A table's episodes, newest first. It reads only as far back as it is asked to.
struct Episodes<I> {
    entries: I,
    /// Those that have been met, and not yet given out. The first has the place `given`.
    met: VecDeque<Episode>,
    given: usize,
    /// The place of each card's episode.
    places: HashMap<CardId, usize>,
}

pub fn newest_first(table: &Table) -> impl Iterator<Item = Result<Episode>> {
    Episodes {
        entries: table.tx.entries::<Action>(u64::MAX),
        met: VecDeque::new(),
        given: 0,
        places: HashMap::new(),
    }
}

impl<I> Episodes<I> {
    fn take_in(&mut self, entry: LogEntry) {
        let action = Rc::new(entry.action);
        let mut place_of_the_rest = None;
        for (position, event) in action.events.iter().enumerate().rev() {
            let next_place = self.given + self.met.len();
            let place = match event.card {
                Some(card) => *self.places.entry(card).or_insert(next_place),
                None => *place_of_the_rest.get_or_insert(next_place),
            };
            if place == next_place {
                self.met.push_back(Episode {
                    number: entry.number,
                    moments: Vec::new(),
                    is_whole: false,
                });
            }
            let episode = &mut self.met[place - self.given];
            episode.is_whole = event.card.is_none() || event.opens_card;
            episode.moments.push(Moment {
                action: action.clone(),
                is_undone: entry.undone,
                position,
            });
            if let Some(card) = event.card.filter(|_| event.opens_card) {
                self.places.remove(&card);
            }
        }
    }
}

impl<I: Iterator<Item = anyhow::Result<LogEntry>>> Iterator for Episodes<I> {
    type Item = Result<Episode>;

    fn next(&mut self) -> Option<Result<Episode>> {
        while !self.met.front().is_some_and(|episode| episode.is_whole) {
            match self.entries.next() {
                Some(Ok(entry)) => self.take_in(entry),
                Some(Err(error)) => return Some(Err(error.into())),
                None => break,
            }
        }
        let mut episode = self.met.pop_front()?;
        self.given += 1;
        episode.moments.reverse();
        Some(Ok(episode))
    }
}
