//! What happened at a table, and what each action overwrote. That is all that undo needs.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::revert::revert;
use super::{Record, Tx, record};
use crate::bounded::is_default;

pub(super) const KIND: &str = "~~entry";
/// A table keeps this many entries, and the oldest make room.
pub const MOST_ENTRIES: usize = 1000;
const MOST_BYTES: usize = 24_000_000;

/// An account of one action. The store keeps it, and never looks inside.
pub trait Account: Serialize + DeserializeOwned + 'static {}

impl<A: Serialize + DeserializeOwned + 'static> Account for A {}

/// One action, with all that is needed to take it back.
#[derive(Debug, Serialize, Deserialize)]
pub struct Entry<A> {
    /// Its place in the table's journal.
    pub number: u64,
    /// What was done.
    pub action: A,
    /// Each path that changed, in order, with its earlier value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<(String, Option<Box<RawValue>>)>,
    /// Whether it has been taken back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub undone: bool,
    /// Whether it can never be undone, because a later change to the same records has been erased
    /// from the journal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_sealed: bool,
}

/// How a change to one kind of record is undone once a later action has changed that record too.
#[derive(Clone, Copy)]
pub enum Undoing {
    /// It is not.
    Blocked,
    /// It is left as it is, unless it is all that the action changed.
    Skipped,
    /// Its own fields go back, if nothing later touched those.
    ByField {
        /// What a record like this one is before anything has been put in it, if there is such a
        /// thing.
        blank: fn(&Value) -> Option<Value>,
        /// The result as a record would be stored, if it is a sound one.
        checked: fn(Value) -> Option<Box<RawValue>>,
    },
}

impl<A: Account> Record for Entry<A> {
    const KIND: &'static str = KIND;
    type Id = u64;

    fn id(&self) -> u64 {
        self.number
    }
}

impl<A> Entry<A> {
    /// Whether the action changed any record.
    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// The place for what a path held before the action, if it changed that path.
    fn earlier_at(&mut self, path: &str) -> Option<&mut Option<Box<RawValue>>> {
        let (_, earlier) = self.changes.iter_mut().find(|(own, _)| own == path)?;
        Some(earlier)
    }

    /// The records of one kind that the action changed, as they were before it.
    pub fn earlier<R: Record>(&self) -> Result<Vec<R>> {
        let mut records = Vec::new();
        for (_, json) in self.changes_to::<R>() {
            if let Some(json) = json {
                records.push(record::parse(json.get())?);
            }
        }
        Ok(records)
    }

    /// Replaces the earlier copy that it keeps of a record.
    pub(crate) fn replace_earlier<R: Record>(&mut self, earlier: &R) -> Result<()> {
        let wanted = record::path::<R>(&earlier.id());
        for (path, json) in &mut self.changes {
            if *path == wanted {
                *json = Some(serde_json::value::to_raw_value(earlier)?);
            }
        }
        Ok(())
    }

    fn changes_to<R: Record>(&self) -> impl Iterator<Item = &(String, Option<Box<RawValue>>)> {
        let changes = self.changes.iter();
        changes.filter(|(path, _)| record::kind_of(path) == R::KIND)
    }
}

impl Tx<'_> {
    /// Whether any journalled record differs from when the transaction began.
    pub fn has_changes(&mut self) -> Result<bool> {
        for (path, before) in std::mem::take(&mut self.before) {
            if self.read(&path)? != before {
                self.before.insert(path, before);
            }
        }
        Ok(!self.before.is_empty())
    }

    /// Adds an entry for all the journalled changes so far.
    pub fn record<A: Account>(&mut self, action: A) -> Result<()> {
        self.awaited |= self.has_changes()?;
        let mut changes = Vec::new();
        for (path, before) in std::mem::take(&mut self.before) {
            let before = before.map(|json| RawValue::from_string(json.to_string()));
            changes.push((path, before.transpose()?));
        }
        let entry = Entry {
            number: self.head.journal.end,
            action,
            changes,
            undone: false,
            is_sealed: false,
        };
        let path = record::path::<Entry<A>>(&entry.number);
        self.overwrite(path, None, Some(record::to_json(&entry)?));
        self.head.journal.end += 1;

        while self.is_journal_overfull::<A>() && !self.head.journal.is_empty() {
            self.delete_unjournaled::<Entry<A>>(self.head.journal.start)?;
            self.head.journal.start += 1;
        }
        Ok(())
    }

    fn is_journal_overfull<A: Account>(&self) -> bool {
        let (count, bytes) = self.tally::<Entry<A>>();
        count > MOST_ENTRIES || (count > 1 && bytes > MOST_BYTES)
    }

    /// The entries numbered below `before`, newest first.
    pub fn entries<A: Account>(&self, before: u64) -> impl Iterator<Item = Result<Entry<A>>> {
        let numbers = self.head.journal.start..self.head.journal.end.min(before);
        numbers
            .rev()
            .filter_map(|number| self.get(number).transpose())
    }

    /// The records of one kind that an action changed, as they are now.
    pub fn now_changed_by<R: Record>(&self, entry: &Entry<impl Account>) -> Result<Vec<R>> {
        let mut records = Vec::new();
        for (path, _) in entry.changes_to::<R>() {
            if let Some(json) = self.read(path)? {
                records.push(record::parse(&json)?);
            }
        }
        Ok(records)
    }

    /// Rewrites `entry` as though it had come after all of `later`, which are newest first, and
    /// them as though it had never been. It can then be undone. If one of them depends on it, this
    /// gives its position, and the caller must discard the transaction.
    pub fn move_past<A: Account>(
        &mut self,
        entry: &mut Entry<A>,
        later: &mut [Entry<A>],
        undoing: impl Fn(&str) -> Undoing,
    ) -> Result<Option<usize>> {
        let is_its_only_change = entry.changes.len() == 1;
        for (path, before) in std::mem::take(&mut entry.changes) {
            let Some(newest) = later
                .iter_mut()
                .position(|one| one.earlier_at(&path).is_some())
            else {
                entry.changes.push((path, before));
                continue;
            };
            match undoing(record::kind_of(&path)) {
                Undoing::Skipped if before.is_some() && !is_its_only_change => {}
                Undoing::Blocked | Undoing::Skipped => return Ok(Some(newest)),
                Undoing::ByField { blank, checked } => {
                    match self.move_change_past(&path, before, later, blank, checked)? {
                        Ok(reverted) => entry.changes.push((path, Some(reverted))),
                        Err(obstacle) => return Ok(Some(obstacle)),
                    }
                }
            }
        }
        Ok(None)
    }

    /// The present record without one change, or else the position of the entry that depends on it.
    fn move_change_past<A: Account>(
        &mut self,
        path: &str,
        before: Option<Box<RawValue>>,
        later: &mut [Entry<A>],
        blank: fn(&Value) -> Option<Value>,
        checked: fn(Value) -> Option<Box<RawValue>>,
    ) -> Result<Result<Box<RawValue>, usize>> {
        let parsed = |json: Option<&str>| serde_json::from_str::<Value>(json?).ok();
        let before = parsed(before.as_deref().map(RawValue::get));
        let mut first_state = None;
        let mut without_it = |state: Option<Value>| {
            let after = first_state.get_or_insert(state.clone()).clone()?;
            let before = before.clone().or_else(|| blank(&after))?;
            checked(revert(&before, &after, &state?)?)
        };
        let mut last_to_change_it = None;
        for (at, entry) in later.iter_mut().enumerate().rev() {
            let Some(earlier) = entry.earlier_at(path) else {
                continue;
            };
            match without_it(parsed(earlier.as_deref().map(RawValue::get))) {
                Some(reverted) => *earlier = Some(reverted),
                None => return Ok(Err(last_to_change_it.unwrap_or(at))),
            }
            self.put_unjournaled(entry)?;
            last_to_change_it = Some(at);
        }
        let now = parsed(self.read(path)?.as_deref());
        Ok(without_it(now).ok_or(last_to_change_it.unwrap_or_default()))
    }

    /// Puts back what `entry` overwrote. The caller has moved it past every later entry.
    pub fn undo(&mut self, entry: &mut Entry<impl Account>) -> Result<()> {
        self.put_back(entry)?;
        entry.undone = true;
        self.require_sync();
        self.put_unjournaled(entry)
    }

    /// As [`Tx::undo`], and leaves the entry as it is.
    pub(crate) fn put_back(&mut self, entry: &Entry<impl Account>) -> Result<()> {
        for (path, before) in &entry.changes {
            self.write(path.clone(), before.as_ref().map(|json| json.get().into()))?;
        }
        Ok(())
    }

    /// Deletes the entries that `is_doomed` picks out, and keeps this transaction's own changes out
    /// of the journal. An entry that either of those would have stood in the way of is sealed, so
    /// that no undo can bring them back. Where `remnant` gives another account of a doomed action,
    /// that stays in its place, with nothing to undo.
    pub fn expunge<A: Account>(
        &mut self,
        is_doomed: impl Fn(&Entry<A>) -> Result<bool>,
        remnant: impl Fn(&A) -> Result<Option<A>>,
    ) -> Result<()> {
        self.has_changes()?;
        let mut unrecorded: BTreeSet<_> = std::mem::take(&mut self.before).into_keys().collect();
        for number in self.head.journal.clone().rev() {
            let Some(mut entry) = self.get::<Entry<A>>(number)? else {
                continue;
            };
            if is_doomed(&entry)? {
                let changes = std::mem::take(&mut entry.changes);
                if !entry.undone {
                    unrecorded.extend(changes.into_iter().map(|(path, _)| path));
                }
                match remnant(&entry.action)? {
                    Some(action) => self.put_unjournaled(&Entry { action, ..entry })?,
                    None => self.delete_unjournaled::<Entry<A>>(number)?,
                }
            } else if entry
                .changes
                .iter()
                .any(|(path, _)| unrecorded.contains(path))
            {
                entry.is_sealed = true;
                self.put_unjournaled(&entry)?;
            }
        }
        self.require_sync();
        self.needs_purge = true;
        Ok(())
    }
}
