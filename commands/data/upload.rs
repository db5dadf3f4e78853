//! A file that is waiting for its sender to confirm that it may overwrite something.
//!
//! It waits in memory, so it never reaches the disk unless it is imported.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use thrum::ids::{RecordId, TableId};

use crate::shared::prelude::*;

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
    /// The name that its sender gave to the character in it.
    pub name: Option<Name>,
}

impl Upload {
    /// Keeps a file, and gives the ticket that the confirming button carries.
    pub fn hold(table: &Table, text: String, name: Option<Name>) -> RecordId {
        let ticket = table.tx.fresh_id();
        let mut held = HELD.lock();
        held.retain(|old| old.person != table.person.id && !old.has_expired(table));
        held.push_back(Arc::new(Self {
            person: table.person.id,
            table: table.id,
            ticket,
            at: table.now,
            text,
            name,
        }));
        while held.iter().map(|one| one.text.len()).sum::<usize>() > MOST_BYTES {
            held.pop_front();
        }
        ticket
    }

    fn has_expired(&self, table: &Table) -> bool {
        table.now - self.at > SECONDS_KEPT
    }

    /// Drops a person's file.
    pub fn release(person: PersonId) {
        HELD.lock().retain(|upload| upload.person != person);
    }

    /// Imports the person's file with `import`. Unless that is refused, it is then no longer held.
    pub fn confirm(
        table: &mut Table,
        ticket: RecordId,
        import: impl FnOnce(&mut Table, &Self) -> Result<Reply>,
    ) -> Result<Reply> {
        let is_wanted = |upload: &&Arc<Self>| {
            let is_theirs = upload.person == table.person.id && upload.table == table.id;
            is_theirs && upload.ticket == ticket && !upload.has_expired(table)
        };
        let Some(upload) = HELD.lock().iter().find(is_wanted).cloned() else {
            refuse!("That file is no longer held. Import it again.")
        };
        let reply = heavily(|| import(table, &upload))?;
        Self::release(upload.person);
        Ok(reply)
    }
}
