//! Commits on their way to the redo log. All that are waiting are synced together, and no table's
//! lock is held meanwhile.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use std::time::Duration;

use anyhow::{Result, bail};
use parking_lot::{Condvar, Mutex};
use serde::{Deserialize, Serialize};
use tokio::sync::{oneshot, watch};

use super::folder::Folder;
use super::index::Index;
use super::partition::Changes;
use super::redo::{self, Redo};
use super::{Loss, Store, TableId};

/// How long a commit that nobody waits for may stay in memory, and how many bytes of them may.
const LINGER: Duration = Duration::from_secs(1);
const MOST_LINGERING: usize = 128 << 10;

/// The memory that a record takes beside its own bytes.
const OVERHEAD: usize = 128;

/// One transaction's writes, as the redo log holds them.
#[derive(Serialize, Deserialize)]
pub(super) struct Commit<'a> {
    pub table: u64,
    pub interaction: u64,
    pub is_afresh: bool,
    /// Whether it erases something whose bytes must then leave the files.
    pub needs_purge: bool,
    pub head: Option<&'a str>,
    #[serde(borrow)]
    pub records: Vec<(&'a str, Option<&'a str>)>,
}

impl Commit<'_> {
    /// About how much memory its records take, until a checkpoint.
    pub fn bytes(&self) -> usize {
        let records = self.records.iter();
        records
            .map(|(path, json)| OVERHEAD + path.len() + json.map_or(0, str::len))
            .sum()
    }
}

#[derive(Default)]
struct Waiting {
    /// The commits, encoded one after another.
    bytes: Vec<u8>,
    /// The number of the last of them.
    last: u64,
    receipts: Vec<oneshot::Sender<()>>,
}

#[derive(Default)]
pub(super) struct Commits {
    waiting: Mutex<Waiting>,
    wanted: Condvar,
    /// `None` until the store's first checkpoint.
    redo: Mutex<Option<Redo>>,
    /// The number of the last commit that is in the redo log.
    synced: AtomicU64,
    newest_interaction: AtomicU64,
    pub owes_purge: AtomicBool,
    failure: watch::Sender<Option<String>>,
}

/// A commit is not known to be on disk.
#[derive(Debug, thiserror::Error)]
#[error("the store could not be written")]
pub struct Unsaved;

/// Says when what a transaction wrote, and what it read, is on disk.
#[must_use]
pub struct Receipt {
    /// The commit that it waits for, by its number.
    awaited: Option<(Arc<Commits>, u64)>,
}

impl Receipt {
    /// For work that has nothing to wait for.
    pub const READY: Self = Self { awaited: None };

    /// Syncs on this thread, unless a sync is under way. That saves waking the writer and being
    /// woken by it, which cost as much as the sync.
    pub fn hasten(&self) {
        if let Some((commits, _)) = &self.awaited
            && let Some(mut redo) = commits.redo.try_lock()
        {
            // A failure is remembered, and waiting gives it.
            commits.flush_to(&mut redo).ok();
        }
    }

    /// Waits for the disk.
    pub async fn saved(self) -> Result<(), Unsaved> {
        match self.awaited {
            Some((commits, number)) if !commits.has_synced(number) => commits.barrier().await,
            _ => Ok(()),
        }
    }
}

impl Commits {
    pub fn after(index: &Index) -> Self {
        Self {
            newest_interaction: index.newest_interaction.into(),
            owes_purge: index.owes_purge.into(),
            ..Self::default()
        }
    }

    pub fn newest_interaction(&self) -> u64 {
        self.newest_interaction.load(Ordering::Relaxed)
    }

    fn note(&self, commit: &Commit) {
        self.newest_interaction
            .fetch_max(commit.interaction, Ordering::Relaxed);
        self.owes_purge
            .fetch_or(commit.needs_purge, Ordering::SeqCst);
    }

    /// Queues a commit, and gives its number.
    pub fn push(&self, commit: &Commit) -> Result<u64> {
        let mut waiting = self.waiting.lock();
        postcard::to_io(commit, &mut waiting.bytes)?;
        self.note(commit);
        waiting.last += 1;
        if waiting.bytes.len() > MOST_LINGERING {
            self.wanted.notify_one();
        }
        Ok(waiting.last)
    }

    fn has_synced(&self, number: u64) -> bool {
        number <= self.synced.load(Ordering::Acquire)
    }

    /// The receipt for the commit with this number.
    pub fn receipt(self: &Arc<Self>, number: u64) -> Receipt {
        Receipt {
            awaited: (!self.has_synced(number)).then(|| (self.clone(), number)),
        }
    }

    /// Resolves once every commit so far is in the redo log.
    pub fn barrier(&self) -> impl Future<Output = Result<(), Unsaved>> + use<> {
        let (sender, receiver) = oneshot::channel();
        let mut waiting = self.waiting.lock();
        // Dropping the sender tells its holder that the commit is not known to be saved.
        if self.failure.borrow().is_none() {
            waiting.receipts.push(sender);
        }
        drop(waiting);
        self.wanted.notify_one();
        async { receiver.await.or(Err(Unsaved)) }
    }

    /// Writes and acknowledges all that is waiting.
    pub fn flush(&self) -> Result<()> {
        self.flush_to(&mut self.redo.lock())
    }

    fn flush_to(&self, redo: &mut Option<Redo>) -> Result<()> {
        if let Some(cause) = &*self.failure.borrow() {
            bail!("{cause}");
        }
        let mut waiting = self.waiting.lock();
        let bytes = std::mem::take(&mut waiting.bytes);
        let receipts = std::mem::take(&mut waiting.receipts);
        let last = waiting.last;
        drop(waiting);
        if let Some(redo) = redo.as_mut().filter(|_| !bytes.is_empty()) {
            redo.append(&bytes)
                .inspect_err(|error| self.fail(format!("{error:#}")))?;
        }
        self.synced.store(last, Ordering::Release);
        for receipt in receipts {
            receipt.send(()).ok();
        }
        Ok(())
    }

    /// Ends the present redo file with all that is waiting, and goes on in `next`.
    pub fn switch_to(&self, next: Redo) -> Result<()> {
        let mut redo = self.redo.lock();
        self.flush_to(&mut redo)?;
        *redo = Some(next);
        Ok(())
    }

    /// How much the present redo file holds.
    pub fn logged_bytes(&self) -> usize {
        self.redo.lock().as_ref().map_or(0, Redo::bytes)
    }

    pub fn write_until_closed(&self) -> Result<()> {
        loop {
            let mut waiting = self.waiting.lock();
            if waiting.receipts.is_empty() && self.failure.borrow().is_none() {
                self.wanted.wait_for(&mut waiting, LINGER);
            }
            drop(waiting);
            self.flush()?;
        }
    }

    /// Ends all saving. Only the first cause is kept.
    pub fn fail(&self, cause: String) {
        let mut waiting = self.waiting.lock();
        self.failure
            .send_modify(|first| *first = first.take().or(Some(cause)));
        waiting.receipts.clear();
        self.wanted.notify_one();
    }

    pub async fn failed(&self) -> String {
        let mut failure = self.failure.subscribe();
        let cause = failure.wait_for(Option::is_some).await;
        cause
            .expect("this holds the sender")
            .clone()
            .unwrap_or_default()
    }
}

impl Store {
    /// Brings the partitions up to date from the redo files.
    pub(super) fn replay(&self, first: u64, loss: Loss) -> Result<()> {
        for number in first..=last_redo(&self.folder, first) {
            let path = redo::path(&self.folder, number);
            let frames = redo::read(&path);
            if !frames.is_sound && loss == Loss::Refuse {
                bail!(
                    "{} is damaged, so some of the changes from the last ten minutes before the \
                     bot \
                     stopped are lost; `thrum check --accept-loss` keeps everything else",
                    path.display()
                );
            }
            for body in &frames.bodies {
                self.replay_frame(body)?;
            }
            if !frames.is_sound {
                self.findings.lock().lost_recent_changes = true;
                break;
            }
        }
        Ok(())
    }

    fn replay_frame(&self, mut rest: &[u8]) -> Result<()> {
        while !rest.is_empty() {
            let commit: Commit;
            (commit, rest) = postcard::take_from_bytes(rest)?;
            self.commits.note(&commit);
            let records = commit.records.iter();
            let changes = Changes {
                is_afresh: commit.is_afresh,
                head: commit.head.map(Into::into),
                records: records
                    .map(|&(path, json)| (path.into(), json.map(Into::into)))
                    .collect(),
            };
            let table = TableId(commit.table);
            self.partition_of(table).apply(table, changes);
        }
        Ok(())
    }
}

/// The number of the newest redo file. Each checkpoint that was cut off has left one more.
pub(super) fn last_redo(folder: &Folder, first: u64) -> u64 {
    let later = (first + 1..).take_while(|&number| redo::path(folder, number).exists());
    later.last().unwrap_or(first)
}
