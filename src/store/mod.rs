//! Each table's records in sled: transactions, group commits and the journal. It knows no game.
//!
//! A transaction runs in memory under its table's lock. Its writes then wait on a shelf, where later transactions
//! read them, until the writer thread has synced them. So a slow disk delays replies but never holds a lock.

pub mod backup;
mod disk;
mod folder;
mod ids;
pub mod journal;
mod record;
mod tx;
mod writer;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use parking_lot::Mutex;

use disk::Disk;
pub use ids::{CardId, ChannelId, CharacterId, PersonId, RecordId, TableId};
pub use record::{KeyPart, Record};
pub use tx::{QUOTA, Savepoint, Tx};
pub use writer::{Receipt, Unsaved};

/// The version of the folder's layout, of every record in it, and of exports and backups.
pub const FORMAT: u8 = 1;

/// Tables share this many locks. A lock is held for microseconds, so sharing costs less than tracking one each.
const SHELVES: u64 = 1021;

type Key = Vec<u8>;
/// A record as JSON, or `None` where there is no record.
type Value = Option<Arc<str>>;

pub struct Store {
    disk: Disk,
    shelves: Box<[Shelf]>,
    queue: writer::Queue,
}

#[derive(Default)]
struct Shelf {
    unsynced: Mutex<Unsynced>,
    /// The last of this shelf's commits that is on disk.
    synced: AtomicU64,
}

#[derive(Default)]
struct Unsynced {
    /// Each value with the number of the commit that wrote it.
    values: BTreeMap<Key, (u64, Value)>,
    commits: u64,
    /// The last commit that replies must wait for.
    awaited: u64,
}

impl Shelf {
    fn forget_synced(&self, unsynced: &mut Unsynced) {
        let synced = self.synced.load(Ordering::Acquire);
        unsynced.values.retain(|_, (commit, _)| *commit > synced);
    }
}

impl Store {
    /// Opens the store in `folder`, making an empty one only if there has never been one there.
    pub fn open(folder: &Path) -> Result<Arc<Self>> {
        let shelves = (0..SHELVES).map(|_| Shelf::default()).collect();
        let store = Arc::new(Self { disk: Disk::open(folder)?, shelves, queue: writer::Queue::default() });
        writer::spawn(store.clone())?;
        Ok(store)
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(folder::MARKER).exists()
    }

    /// Waits for the table's turn. Dropping the transaction discards it.
    pub fn begin(&self, table: TableId) -> Result<Tx<'_>> {
        Tx::begin(self, table, (table.0 % SHELVES) as usize)
    }

    /// Every table that has records on disk.
    pub fn tables(&self) -> Result<Vec<TableId>> {
        self.disk.tables()
    }

    /// Resolves once all that has been committed is on disk.
    pub fn sync(&self) -> Receipt {
        self.queue.barrier()
    }

    /// Resolves, with the cause, if a write ever fails. Nothing is saved after that, so the process must end.
    pub async fn failed(&self) -> String {
        self.queue.failed().await
    }

    /// Syncs, and notes how far the store got, so that a later loss of data is noticed.
    pub async fn close(&self) -> Result<()> {
        self.sync().await?;
        self.disk.checkpoint()
    }
}
