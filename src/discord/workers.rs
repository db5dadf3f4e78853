//! The threads, and sharing them out so that nobody's heavy work holds up anybody else.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::anyhow;
use tokio::runtime::Runtime;
use tokio::sync::{OwnedMutexGuard, Semaphore, SemaphorePermit};

use super::traffic::Queues;
use crate::ids::PersonId;
use crate::refuse;
use crate::table::Result;

/// One person's heavy jobs, running or queued, over all tables.
const MOST_QUEUED: usize = 64;
const MOST_WAIT: Duration = Duration::from_secs(20);

static CORES: LazyLock<usize> = LazyLock::new(|| {
    std::thread::available_parallelism()
        .map_or(2, usize::from)
        .clamp(2, 8)
});
/// One core is left for answering, and no more than two computations take memory at once.
static COMPUTATIONS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new((*CORES - 1).min(2)));
/// Each takes some times its file's size in memory.
pub(super) static FILES: Semaphore = Semaphore::const_new(2);
/// Each person's heavy jobs run one at a time, so nobody waits behind more than one of anyone
/// else's.
static PEOPLE: LazyLock<Queues<PersonId>> = LazyLock::new(Queues::default);
/// How many handlers are keeping a worker to themselves.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// A runtime with one more worker than handlers may ever keep busy.
pub fn runtime() -> std::io::Result<Runtime> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.worker_threads(*CORES + 1).enable_all().build()
}

/// Runs `work`, which may block, unless that would take the last free worker. That one reads the
/// gateway, and acknowledges whatever is late.
pub(super) fn on_a_spare_worker<T, W: FnOnce() -> T>(work: W) -> Result<T, W> {
    let take_one = |busy| (busy < *CORES).then_some(busy + 1);
    if BUSY
        .fetch_update(Ordering::Relaxed, Ordering::Relaxed, take_one)
        .is_err()
    {
        return Err(work);
    }
    let result = work();
    BUSY.fetch_sub(1, Ordering::Relaxed);
    Ok(result)
}

/// Runs a handler, which may wait for a lock or the disk. That is nearly always brief, and far
/// cheaper on this thread than on another.
pub(super) fn leaving_a_worker_free<T>(handler: impl FnOnce() -> T) -> T {
    on_a_spare_worker(handler).unwrap_or_else(heavily)
}

/// Runs work under a table's lock that may take a good part of a second, while this thread's other
/// tasks go to another thread.
pub fn heavily<T>(work: impl FnOnce() -> T) -> T {
    tokio::task::block_in_place(work)
}

/// Waits for a person's earlier heavy jobs, and then for one of `room`.
pub(super) async fn turn(
    person: PersonId,
    room: &Semaphore,
) -> Result<(OwnedMutexGuard<()>, SemaphorePermit<'_>)> {
    let queue = PEOPLE.of(person);
    if Arc::strong_count(&queue) > MOST_QUEUED {
        refuse!("You have too many commands under way. Wait for them to finish.");
    }
    let turn = async { (queue.lock_owned().await, room.acquire().await) };
    let Ok((own, Ok(shared))) = tokio::time::timeout(MOST_WAIT, turn).await else {
        refuse!("Thrum is too busy for that. Try again in a moment.");
    };
    Ok((own, shared))
}

/// Runs a long computation for a person, once it is their turn and a core is free.
pub async fn off_thread<T: Send + 'static>(
    person: PersonId,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let _turn = turn(person, &COMPUTATIONS).await?;
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|_| anyhow!("the computation panicked"))?
}
