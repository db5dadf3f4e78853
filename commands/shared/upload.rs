//! A file, or the answers to a refused form, waiting for its sender's next press.
//!
//! It waits in memory, so it never reaches the disk unless it is used.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use thrum::ids::{RecordId, TableId};

use super::prelude::*;

const SECONDS_KEPT: i64 = 3600;
/// For all of them together. Past this, the oldest is dropped.
const MOST_BYTES: usize = 24_000_000;

/// One for each person, oldest first.
static HELD: Mutex<VecDeque<Arc<Upload>>> = Mutex::new(VecDeque::new());

pub struct Upload {
    person: PersonId,
    table: TableId,
    ticket: RecordId,
    at: i64,
    /// The text of the file.
    pub text: String,
    pub wishes: Wishes,
}

/// What a file's sender asked for the character in it.
#[derive(Default)]
pub struct Wishes {
    pub name: Option<Name>,
    pub is_npc: Option<bool>,
}

impl Upload {
    /// Keeps a file under the ticket that its buttons carry.
    pub fn hold(table: &Table, ticket: RecordId, text: String, wishes: Wishes) {
        let mut held = HELD.lock();
        held.retain(|old| old.person != table.person.id && !old.has_expired(table));
        held.push_back(Arc::new(Self {
            person: table.person.id,
            table: table.id,
            ticket,
            at: table.now,
            text,
            wishes,
        }));
        while held.iter().map(|one| one.text.len()).sum::<usize>() > MOST_BYTES {
            held.pop_front();
        }
    }

    fn has_expired(&self, table: &Table) -> bool {
        table.now - self.at > SECONDS_KEPT
    }

    /// Drops a person's file.
    pub fn release(person: PersonId) {
        HELD.lock().retain(|upload| upload.person != person);
    }

    /// The person's file.
    pub fn held(table: &Table, ticket: RecordId) -> Result<Arc<Self>> {
        let is_wanted = |upload: &&Arc<Self>| {
            let is_theirs = upload.person == table.person.id && upload.table == table.id;
            is_theirs && upload.ticket == ticket && !upload.has_expired(table)
        };
        match HELD.lock().iter().find(is_wanted) {
            Some(upload) => Ok(upload.clone()),
            None => refuse!("That is no longer held. Run the command again."),
        }
    }
}
