//! Checkpoints, which move commits from the redo log to their homes, and compaction, which gives
//! back the space of all that is dead.
//!
//! Both take one partition at a time, so play goes on meanwhile.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::{Condvar, Mutex};

use super::archive::Archive;
use super::commits::last_redo;
use super::index::Index;
use super::redo::{self, Redo};
use super::{Store, folder};

/// A checkpoint costs the same for a table with one change as for one with several, so it waits for
/// this many bytes of records for each table that has changed, between the two bounds. The upper
/// one is what bounds memory.
const BYTES_FOR_EACH_TABLE: usize = 8 << 10;
const LEAST_BYTES: usize = 1 << 20;
const MOST_BYTES: usize = 6 << 20;
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(600);
/// Erasures are gathered for this long, since purging them rewrites everything.
pub(super) const BETWEEN_PURGES: Duration = Duration::from_secs(3600);
/// Dead space that is never worth a compaction.
const SLACK: u64 = 2 << 20;

pub(super) struct Upkeep {
    /// Whoever holds this is the only one who writes to the archive and sled.
    pub state: Mutex<State>,
    /// The bytes that have been committed, and the tables that they went to, since the last
    /// checkpoint began.
    bytes: AtomicUsize,
    tables: AtomicUsize,
    is_stopped: Mutex<bool>,
    wanted: Condvar,
}

pub(super) struct State {
    archive: Arc<Archive>,
    /// The number of the redo file that the index names, or of one that is newer.
    redo: u64,
    compacted_bytes: u64,
    remade_bytes: u64,
    checkpointed_at: Instant,
    purged_at: Instant,
}

/// How much a checkpoint does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Ordinary,
    /// It also copies what is live to a new archive.
    Compacting,
    /// As compacting, and sled is then made again, so that no dead byte is left anywhere.
    Purging,
    /// An ordinary one that is the store's last.
    Closing,
}

impl Upkeep {
    pub fn new(archive: Arc<Archive>, index: &Index) -> Self {
        let state = State {
            archive,
            redo: index.first_redo,
            compacted_bytes: index.compacted_bytes,
            remade_bytes: index.remade_bytes,
            checkpointed_at: Instant::now(),
            purged_at: Instant::now(),
        };
        Self {
            state: Mutex::new(state),
            bytes: AtomicUsize::new(0),
            tables: AtomicUsize::new(0),
            is_stopped: Mutex::new(false),
            wanted: Condvar::new(),
        }
    }

    /// Counts a commit towards the next checkpoint.
    pub fn note(&self, bytes: usize, is_tables_first: bool) {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        self.tables
            .fetch_add(is_tables_first.into(), Ordering::Relaxed);
        if self.is_full() {
            self.wanted.notify_one();
        }
    }

    fn is_full(&self) -> bool {
        let room = self.tables.load(Ordering::Relaxed) * BYTES_FOR_EACH_TABLE;
        self.bytes.load(Ordering::Relaxed) > room.clamp(LEAST_BYTES, MOST_BYTES)
    }

    pub fn stop(&self) {
        *self.is_stopped.lock() = true;
        self.wanted.notify_one();
    }
}

impl Store {
    /// The checkpoint that every start makes. It also purges whatever has been erased.
    pub(super) fn start_upkeep(&self) -> Result<()> {
        let mut state = self.upkeep.state.lock();
        state.redo = last_redo(&self.folder, state.redo);
        let depth = if self.owes_purge() || self.characters.has_failed() {
            Depth::Purging
        } else {
            Depth::Ordinary
        };
        self.checkpoint(&mut state, depth)?;
        self.folder.mark()
    }

    pub(super) fn keep_up_until_closed(&self) -> Result<()> {
        loop {
            let mut is_stopped = self.upkeep.is_stopped.lock();
            if !*is_stopped && !self.upkeep.is_full() {
                self.upkeep
                    .wanted
                    .wait_for(&mut is_stopped, Duration::from_secs(1));
            }
            if *is_stopped {
                return Ok(());
            }
            drop(is_stopped);
            self.keep_up(Instant::now())?;
        }
    }

    /// Does whatever is due at `now`. A caller that writes faster than play ever does calls this
    /// itself, so as to wait for it.
    pub(super) fn keep_up(&self, now: Instant) -> Result<()> {
        let mut state = self.upkeep.state.lock();
        if *self.upkeep.is_stopped.lock() {
            return Ok(());
        }
        let may_purge = now > state.purged_at + BETWEEN_PURGES;
        let has_waited = now > state.checkpointed_at + BETWEEN_CHECKPOINTS;
        let has_commits = self.upkeep.bytes.load(Ordering::Relaxed) > 0;
        if may_purge && (self.owes_purge() || self.characters.has_failed()) {
            return self.checkpoint(&mut state, Depth::Purging);
        }
        if !(self.upkeep.is_full() || has_waited && has_commits) {
            return Ok(());
        }
        let depth = if self.characters.bytes() > 3 * state.remade_bytes + 8 * SLACK {
            Depth::Purging
        } else if state.archive.length() > 2 * state.compacted_bytes + SLACK {
            Depth::Compacting
        } else {
            Depth::Ordinary
        };
        self.checkpoint(&mut state, depth)
    }

    /// Writes everything afresh now, which also mends whatever can be mended.
    pub fn purge(&self) -> Result<()> {
        self.checkpoint(&mut self.upkeep.state.lock(), Depth::Purging)
    }

    pub(super) fn last_checkpoint(&self) -> Result<()> {
        self.checkpoint(&mut self.upkeep.state.lock(), Depth::Closing)
    }

    fn owes_purge(&self) -> bool {
        self.commits.owes_purge.load(Ordering::SeqCst)
    }

    fn checkpoint(&self, state: &mut State, depth: Depth) -> Result<()> {
        // After a failure some partitions may be in one archive and some in another.
        self.try_checkpoint(state, depth)
            .inspect_err(|error| self.commits.fail(format!("{error:#}")))
    }

    fn try_checkpoint(&self, state: &mut State, mut depth: Depth) -> Result<()> {
        self.commits.flush()?;
        if depth == Depth::Purging {
            state.purged_at = Instant::now();
        }
        if matches!(depth, Depth::Compacting | Depth::Purging)
            && !self.has_room_to_compact(state)?
        {
            depth = Depth::Ordinary;
        }
        // An erasure from here on may come too late for this purge, and so owes another.
        let is_purging_erasures =
            depth == Depth::Purging && self.commits.owes_purge.swap(false, Ordering::SeqCst);

        state.redo += 1;
        self.commits
            .switch_to(Redo::create(&self.folder, state.redo)?)?;
        self.settle_partitions()?;
        if matches!(depth, Depth::Compacting | Depth::Purging) {
            self.compact(state)?;
        }
        let mut index = self.synced_index(state, depth)?;
        index.owes_purge |= is_purging_erasures;
        index.write(&self.folder)?;
        drop(index);
        self.remove_dead_files(state)?;
        state.checkpointed_at = Instant::now();

        if depth == Depth::Purging {
            self.remake_sled(state)?;
            state.remade_bytes = self.characters.bytes();
        }
        Ok(())
    }

    /// Puts every change so far in its home, which frees its memory.
    fn settle_partitions(&self) -> Result<()> {
        self.upkeep.bytes.store(0, Ordering::Relaxed);
        self.upkeep.tables.store(0, Ordering::Relaxed);
        for partition in &self.partitions {
            partition.lock().settle(&self.characters)?;
        }
        Ok(())
    }

    /// Copies all that is live to a new archive. In a large store that takes long enough for
    /// changes to pile up, so they are settled along the way.
    fn compact(&self, state: &mut State) -> Result<()> {
        state.archive = Archive::open(&self.folder, state.archive.number + 1, 0)?.into();
        for partition in &self.partitions {
            if self.upkeep.is_full() {
                self.settle_partitions()?;
            }
            let mut partition = partition.lock();
            partition.settle(&self.characters)?;
            partition.move_to(&state.archive, &self.characters)?;
        }
        state.compacted_bytes = state.archive.length();
        Ok(())
    }

    /// Syncs all that has been settled, and gives the index that would make it count.
    fn synced_index(&self, state: &State, depth: Depth) -> Result<Index> {
        let partitions = self.partitions.iter();
        let roots = partitions.map(|one| one.lock().roots()).collect();
        // The roots may have commits that are still waiting. If those were lost, replaying earlier
        // ones from the new redo file would leave a mixture.
        self.commits.flush()?;
        if depth == Depth::Closing {
            self.commits.fail("the store is closed".into());
        }
        self.characters.flush();
        state.archive.sync()?;
        Ok(Index {
            first_redo: state.redo,
            was_closed: depth == Depth::Closing && self.commits.logged_bytes() == 0,
            archive: state.archive.number,
            archive_bytes: state.archive.length(),
            compacted_bytes: state.compacted_bytes,
            remade_bytes: state.remade_bytes,
            owes_purge: self.owes_purge(),
            newest_interaction: self.newest_interaction(),
            roots,
        })
    }

    /// A compaction that filled the disk would stop the bot, where waiting only wastes space.
    fn has_room_to_compact(&self, state: &State) -> Result<bool> {
        let needed = state.archive.length() + 4 * MOST_BYTES as u64;
        let has_room = fs4::available_space(self.path())? > needed;
        if !has_room {
            tracing::warn!(
                "the store cannot be compacted until {} MiB of disk are free",
                needed >> 20
            );
        }
        Ok(has_room)
    }

    fn remove_dead_files(&self, state: &State) -> Result<()> {
        let mut live = Index::paths(&self.folder).to_vec();
        live.extend([
            state.archive.path.clone(),
            redo::path(&self.folder, state.redo),
        ]);
        for file in fs::read_dir(self.folder.tables())? {
            let path = file?.path();
            if !live.contains(&path) {
                fs::remove_file(path)?;
            }
        }
        folder::sync(&self.folder.tables())
    }

    /// Fills a new sled from the spare copies. As in a compaction, changes do not wait for the end.
    fn remake_sled(&self, state: &mut State) -> Result<()> {
        let mut stranded = Vec::new();
        for partition in &self.partitions {
            stranded.extend(partition.lock().stranded_characters(&self.characters));
        }
        self.characters.remake(|| {
            for (table, characters) in stranded {
                for (path, json) in characters {
                    self.characters.put(table, &path, Some(&json));
                }
            }
            for table in self.tables() {
                if self.upkeep.is_full() {
                    self.try_checkpoint(state, Depth::Ordinary)?;
                }
                self.partition_of(table).refill(table, &self.characters);
            }
            Ok(())
        })
    }
}
