//! Each table's records on disk: transactions, the journal, backups. It knows no game.
//!
//! A commit goes three places in turn:
//!
//! 1. Its [partition](partition) holds it in memory, where later transactions read it.
//! 2. The [redo log](redo) makes it durable, which is when its reply may be sent.
//! 3. A [checkpoint](upkeep) moves it to its home: a character to [sled](characters), and any other
//!    record to a [block](blocks) in the [archive](archive). Writing the [index](index) is what
//!    makes a checkpoint count.

mod archive;
pub mod backup;
mod blocks;
mod characters;
mod commits;
mod damage;
pub mod erasures;
pub mod folder;
mod index;
pub mod journal;
mod partition;
mod record;
mod redo;
pub mod restore;
mod revert;
#[cfg(test)]
mod tests;
mod tx;
mod upkeep;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::{Mutex, MutexGuard};

use crate::ids::{PersonId, TableId};
use archive::Archive;
use characters::Characters;
pub(crate) use characters::{open_sled, unpanicked};
use commits::Commits;
pub use commits::{Receipt, Unsaved};
pub use damage::{Damaged, Findings};
use folder::Folder;
use index::Index;
pub(crate) use partition::MEMBER;
use partition::{PARTITIONS, Partition};
pub(crate) use record::kind_of;
pub use record::{KeyPart, Record};
pub use tx::{QUOTA, Savepoint, Tx};
use upkeep::Upkeep;

/// The version of the folder's layout, of every record in it, and of exports and backups.
pub const FORMAT: u32 = 2;

/// A record as JSON, or `None` where there is no record.
type Value = Option<Arc<str>>;
/// A record's path and its JSON.
pub type Stored = (String, Arc<str>);

/// What to do with a redo log that has lost changes which were saved.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    /// Do not open the store.
    Refuse,
    /// Carry on from as much of it as can be read.
    Accept,
}

/// Every table's records.
pub struct Store {
    folder: Arc<Folder>,
    partitions: Box<[Mutex<Partition>]>,
    characters: Characters,
    commits: Arc<Commits>,
    upkeep: Upkeep,
    findings: Mutex<Findings>,
    threads: Mutex<Vec<std::thread::JoinHandle<()>>>,
}

impl Store {
    /// Opens the store in `folder`, making an empty one only if there has never been one there. It
    /// must be in the present format: `migrate::open` takes any.
    pub fn open(folder: Arc<Folder>, loss: Loss) -> Result<Arc<Self>> {
        let mut index = Index::read_or_create(&folder)?;
        let archive = Arc::new(Archive::open(&folder, index.archive, index.archive_bytes)?);
        let partitions = std::mem::take(&mut index.roots).into_iter();
        let store = Arc::new(Self {
            partitions: partitions
                .map(|roots| Mutex::new(Partition::new(archive.clone(), roots)))
                .collect(),
            characters: Characters::open(folder.characters()),
            commits: Commits::after(&index).into(),
            upkeep: Upkeep::new(archive, &index),
            findings: Mutex::default(),
            threads: Mutex::default(),
            folder,
        });
        if !index.was_closed {
            store.replay(index.first_redo, loss)?;
        }
        store.start_upkeep()?;
        store.spawn("writer", |store| store.commits.write_until_closed())?;
        store.spawn("upkeep", Self::keep_up_until_closed)?;
        Ok(store)
    }

    /// Runs `work` on a thread of its own. If it fails, so does the store.
    fn spawn(self: &Arc<Self>, name: &str, work: fn(&Self) -> Result<()>) -> Result<()> {
        let store = self.clone();
        let watched = move || {
            let work = std::panic::AssertUnwindSafe(|| work(&store));
            match std::panic::catch_unwind(work) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => store.commits.fail(format!("{error:#}")),
                Err(_) => store.commits.fail("one of its threads panicked".into()),
            }
        };
        let thread = std::thread::Builder::new().name(name.into());
        self.threads.lock().push(thread.spawn(watched)?);
        Ok(())
    }

    /// The data folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    fn partition_of(&self, table: TableId) -> MutexGuard<'_, Partition> {
        self.partitions[(table.0 % PARTITIONS as u64) as usize].lock()
    }

    /// Waits for the table's turn. Dropping the transaction discards it.
    pub fn begin(&self, table: TableId) -> Result<Tx<'_>> {
        Tx::begin(self, table)
    }

    /// Begins a transaction that replaces all that a table has, even if that cannot be read.
    pub fn begin_afresh(&self, table: TableId) -> Tx<'_> {
        Tx::afresh(self, table)
    }

    /// Every table that may have records, in order.
    pub fn tables(&self) -> Vec<TableId> {
        let mut tables = Vec::new();
        for partition in &self.partitions {
            tables.extend(partition.lock().tables());
        }
        tables.sort();
        tables
    }

    /// Every table that may have a person as a member.
    pub fn tables_of(&self, person: PersonId) -> Vec<TableId> {
        let in_each = self.partitions.iter();
        in_each
            .flat_map(|partition| partition.lock().tables_of(person, &self.characters))
            .collect()
    }

    /// The latest interaction that has ever been committed. Discord's ids only rise.
    pub fn newest_interaction(&self) -> u64 {
        self.commits.newest_interaction()
    }

    /// Resolves once all that has been committed is on disk.
    pub async fn sync(&self) -> Result<(), Unsaved> {
        self.commits.barrier().await
    }

    /// Resolves, with the cause, if a write ever fails. Nothing is saved after that, so the process
    /// must end.
    pub async fn failed(&self) -> String {
        self.commits.failed().await
    }

    /// Moves everything to its home, and ends the store's threads. Nothing is saved after this.
    pub fn close(&self) -> Result<()> {
        self.upkeep.stop();
        let closed = self.last_checkpoint();

        for thread in self.threads.lock().drain(..) {
            thread.join().ok();
        }
        self.characters.close();
        closed
    }
}
