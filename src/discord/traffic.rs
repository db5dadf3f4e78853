//! Which interactions have been seen, how many each person has under way, and whose turn it is.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::ids::{PersonId, TableId};
use crate::table::Call;

/// One person's unanswered interactions at one table. No human gets near it, and it bounds what a
/// script can queue.
const MOST_IN_FLIGHT: usize = 64;
const REMEMBERED: usize = 4096;

type Sender = (TableId, PersonId);

#[derive(Default)]
pub struct Traffic {
    seen: Mutex<Seen>,
    in_flight: Mutex<HashMap<Sender, usize>>,
}

#[derive(Default)]
struct Seen {
    ids: HashSet<u64>,
    oldest_first: VecDeque<u64>,
    /// Every id up to this one has been seen, or came before a restart.
    floor: u64,
}

/// A queue for each of many things, which is there only while somebody is in it.
pub struct Queues<K>(Mutex<HashMap<K, Weak<tokio::sync::Mutex<()>>>>);

impl<K> Default for Queues<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq> Queues<K> {
    pub fn of(&self, key: K) -> Arc<tokio::sync::Mutex<()>> {
        let mut queues = self.0.lock();
        queues.retain(|_, queue| queue.strong_count() > 0);
        let place = queues.entry(key).or_default();
        let queue = place.upgrade().unwrap_or_default();
        *place = Arc::downgrade(&queue);
        queue
    }
}

/// One of a person's interactions, which counts as under way until this is dropped.
pub struct Slot<'a> {
    traffic: &'a Traffic,
    sender: Sender,
}

impl Traffic {
    /// Takes no interaction up to `newest`, which was served before a restart.
    pub fn after(newest: u64) -> Self {
        let traffic = Self::default();
        traffic.seen.lock().floor = newest;
        traffic
    }

    /// Whether this is the first delivery of an interaction. A resumed gateway may repeat one.
    pub fn is_new(&self, interaction: u64) -> bool {
        let mut seen = self.seen.lock();
        if interaction <= seen.floor || !seen.ids.insert(interaction) {
            return false;
        }
        seen.oldest_first.push_back(interaction);
        if seen.ids.len() > REMEMBERED
            && let Some(oldest) = seen.oldest_first.pop_front()
        {
            seen.ids.remove(&oldest);
            seen.floor = seen.floor.max(oldest);
        }
        true
    }

    /// A slot for an interaction, unless its sender has too many already.
    pub fn admit(&self, call: &Call) -> Option<Slot<'_>> {
        let sender = (call.table, call.person.id);
        let mut in_flight = self.in_flight.lock();
        let count = in_flight.entry(sender).or_default();
        if *count >= MOST_IN_FLIGHT {
            return None;
        }
        *count += 1;
        Some(Slot {
            traffic: self,
            sender,
        })
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        let mut in_flight = self.traffic.in_flight.lock();
        if let Some(count @ 2..) = in_flight.remove(&self.sender) {
            in_flight.insert(self.sender, count - 1);
        }
    }
}
