//! One table's transaction: typed reads and buffered writes that commit together or not at all.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use compact_str::CompactString;
use itertools::Itertools;
use parking_lot::MutexGuard;
use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::commits::Commit;
use super::erasures::Erased;
use super::partition::{Changes, Partition};
use super::record::{kind_of, parse, path, to_json};
use super::{KeyPart, Receipt, Record, Store, Stored, TableId, Value, journal};

/// The bytes of records that one table may hold, its journal aside. An export of them fits
/// Discord's upload limit.
pub const QUOTA: usize = 8_000_000;

/// Enough for a full board, and a bound on what an import keeps.
const MOST_PARSED: usize = 100;
/// The path of the head in a backup.
const HEAD: &str = "head";

/// A table's running totals. They are outside the journal, so an undo never winds them back.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Head {
    last_id: Cell<u64>,
    pub journal: Range<u64>,
    /// For each kind of record, how many there are and their bytes.
    kinds: BTreeMap<CompactString, (usize, usize)>,
}

impl Head {
    /// A table with no records has no head.
    fn json(&self) -> Result<Option<String>> {
        let json = (!self.kinds.is_empty()).then(|| serde_json::to_string(self));
        Ok(json.transpose()?)
    }

    /// The bytes that count against the quota.
    fn held(&self) -> usize {
        self.kinds
            .iter()
            .filter(|(kind, _)| !kind.starts_with('~'))
            .map(|(_, (_, bytes))| bytes)
            .sum()
    }
}

/// Some JSON, and the record that it holds.
type Parsed = (Arc<str>, Box<dyn Any>);

/// A transaction as it stood, to go back to.
pub struct Savepoint {
    head: Head,
    writes: Changes,
    before: BTreeMap<String, Value>,
}

/// A transaction. It holds its table's lock until it is committed or dropped.
pub struct Tx<'a> {
    store: &'a Store,
    table: TableId,
    partition: MutexGuard<'a, Partition>,
    /// `None` if the table's root cannot be read.
    blocks: Option<Blocks<'a>>,
    interaction: u64,
    pub(super) head: Head,
    held_before: usize,
    writes: Changes,
    /// What has been read, since one command reads the same sheet several times.
    seen: RefCell<BTreeMap<String, Value>>,
    /// Some of that as records.
    parsed: RefCell<Vec<Parsed>>,
    /// What each journalled path held when the transaction began.
    pub(super) before: BTreeMap<String, Value>,
    /// Whether the reply must wait for this transaction to be on disk.
    pub(super) awaited: bool,
    /// Whether it erases something whose bytes must then leave the files.
    pub(super) needs_purge: bool,
}

impl<'a> Tx<'a> {
    fn new(store: &'a Store, table: TableId) -> Self {
        let partition = store.partition_of(table);
        Self {
            store,
            table,
            blocks: partition.blocks(table, &store.characters).ok(),
            partition,
            interaction: 0,
            head: Head::default(),
            held_before: 0,
            writes: Changes::default(),
            seen: RefCell::default(),
            parsed: RefCell::default(),
            before: BTreeMap::new(),
            awaited: false,
            needs_purge: false,
        }
    }

    pub(super) fn begin(store: &'a Store, table: TableId) -> Result<Self> {
        let mut tx = Self::new(store, table);
        let head = match tx.partition.changes(table) {
            Some(changes) => &changes.head,
            None => &tx.blocks()?.head,
        };
        if let Some(head) = head {
            tx.head = serde_json::from_str(head)?;
            tx.held_before = tx.head.held();
        }
        Ok(tx)
    }

    pub(super) fn afresh(store: &'a Store, table: TableId) -> Self {
        let mut tx = Self::new(store, table);
        tx.clear();
        tx
    }

    /// Notes the writes so far, for [`Tx::roll_back`].
    pub fn savepoint(&self) -> Savepoint {
        Savepoint {
            head: self.head.clone(),
            writes: self.writes.clone(),
            before: self.before.clone(),
        }
    }

    /// Takes back every write since the savepoint.
    pub fn roll_back(&mut self, savepoint: Savepoint) {
        self.head = savepoint.head;
        self.writes = savepoint.writes;
        self.before = savepoint.before;
    }

    /// The record with this id.
    pub fn get<R: Record>(&self, id: R::Id) -> Result<Option<R>> {
        let Some(json) = self.read(&path::<R>(&id))? else {
            return Ok(None);
        };
        let parsed = self.parsed.borrow();
        let known = parsed.iter().find(|(source, _)| Arc::ptr_eq(source, &json));
        if let Some(copy) = known.and_then(|(_, record)| record.downcast_ref::<R>()?.copy()) {
            return Ok(Some(copy));
        }
        drop(parsed);
        let record = parse(&json)?;
        self.keep_parsed(json, &record);
        Ok(Some(record))
    }

    fn keep_parsed<R: Record>(&self, json: Arc<str>, record: &R) {
        let mut parsed = self.parsed.borrow_mut();
        if parsed.len() < MOST_PARSED {
            parsed.extend(record.copy().map(|copy| (json, Box::new(copy) as _)));
        }
    }

    /// Every record of a kind, in the order of their ids.
    pub fn all<R: Record>(&self) -> Result<Vec<R>> {
        self.under(())
    }

    /// The records whose ids start with `prefix`.
    pub fn under<R: Record>(&self, prefix: impl KeyPart) -> Result<Vec<R>> {
        self.first(prefix, usize::MAX)
    }

    /// As [`Tx::under`], stopping at `most`.
    pub fn first<R: Record>(&self, prefix: impl KeyPart, most: usize) -> Result<Vec<R>> {
        self.scan(&path::<R>(&prefix), most.min(self.count::<R>()))?
            .iter()
            .map(|(_, json)| parse(json))
            .collect()
    }

    /// How many records of a kind the table has, without reading them.
    pub fn count<R: Record>(&self) -> usize {
        let (count, _) = self.tally::<R>();
        count
    }

    pub(super) fn tally<R: Record>(&self) -> (usize, usize) {
        self.head.kinds.get(R::KIND).copied().unwrap_or_default()
    }

    /// Writes a record, in a way that can be undone.
    pub fn put<R: Record>(&mut self, record: &R) -> Result<()> {
        let json = to_json(record)?;
        self.keep_parsed(json.clone(), record);
        self.change(path::<R>(&record.id()), Some(json))
    }

    /// Deletes a record, in a way that can be undone.
    pub fn delete<R: Record>(&mut self, id: R::Id) -> Result<()> {
        self.change(path::<R>(&id), None)
    }

    /// Writes a record that is bookkeeping, not play: the journal leaves it out, and no reply waits
    /// for it.
    pub fn put_unjournaled<R: Record>(&mut self, record: &R) -> Result<()> {
        let json = to_json(record)?;
        self.keep_parsed(json.clone(), record);
        self.write(path::<R>(&record.id()), Some(json))?;
        Ok(())
    }

    /// Deletes a record as [`Tx::put_unjournaled`] writes one.
    pub fn delete_unjournaled<R: Record>(&mut self, id: R::Id) -> Result<()> {
        self.write(path::<R>(&id), None)?;
        Ok(())
    }

    /// Makes the reply wait for the disk even if nothing journalled has changed.
    pub fn require_sync(&mut self) {
        self.awaited = true;
    }

    /// Deletes all that the table has, its journal included. This cannot be undone.
    pub fn erase(&mut self) -> Result<()> {
        self.store.note_erased(Erased::Table(self.table))?;
        self.clear();
        Ok(())
    }

    fn clear(&mut self) {
        self.writes = Changes {
            is_afresh: true,
            ..Changes::default()
        };
        self.head = Head::default();
        self.before.clear();
        self.awaited = true;
        self.needs_purge = true;
    }

    /// An id that the table has never used. Ids follow Discord's, so they stay fresh after an
    /// erasure or an import.
    pub fn fresh_id<I: From<u64>>(&self) -> I {
        self.head.last_id.update(|last| last + 1);
        self.head.last_id.get().into()
    }

    /// Notes the interaction that this transaction serves.
    pub fn serve(&mut self, interaction: u64) {
        self.interaction = interaction;
        self.head.last_id.update(|last| last.max(interaction));
    }

    /// Whether this transaction has grown the table, and past its quota.
    pub fn overflows(&self) -> bool {
        self.head.held() > QUOTA.max(self.held_before)
    }

    /// Makes every write visible. The receipt resolves once a reply may rely on them.
    pub fn commit(mut self) -> Result<Receipt> {
        let mut changes = std::mem::take(&mut self.writes);
        if changes.records.is_empty() && !changes.is_afresh {
            return Ok(self.discard());
        }
        self.head.kinds.retain(|_, (count, _)| *count > 0);
        changes.head = self.head.json()?;

        let records = changes.records.iter();
        let commit = Commit {
            table: self.table.0,
            interaction: self.interaction,
            is_afresh: changes.is_afresh,
            needs_purge: self.needs_purge,
            head: changes.head.as_deref(),
            records: records
                .map(|(path, json)| (&**path, json.as_deref()))
                .collect(),
        };
        let number = self.store.commits.push(&commit)?;
        let bytes = commit.bytes();
        if self.awaited {
            self.partition.awaited = number;
        }
        let is_tables_first = self.partition.apply(self.table, changes);
        self.store.upkeep.note(bytes, is_tables_first);
        Ok(self.discard())
    }

    /// Drops the writes. The receipt still waits for earlier commits that this transaction may have
    /// read.
    pub fn discard(self) -> Receipt {
        self.store.commits.receipt(self.partition.awaited)
    }

    pub(super) fn read(&self, path: &str) -> Result<Value> {
        if let Some(written) = self.writes.records.get(path) {
            return Ok(written.clone());
        }
        if self.writes.is_afresh || !self.head.kinds.contains_key(kind_of(path)) {
            return Ok(None);
        }
        if let Some(seen) = self.seen.borrow().get(path) {
            return Ok(seen.clone());
        }
        let value = self.read_committed(path)?;
        self.seen.borrow_mut().insert(path.into(), value.clone());
        Ok(value)
    }

    fn read_committed(&self, path: &str) -> Result<Value> {
        let changes = self.partition.changes(self.table);
        match changes.and_then(|changes| changes.records.get(path)) {
            Some(value) => Ok(value.clone()),
            None => self.blocks()?.get(path).map_err(|_| self.damaged()),
        }
    }

    fn blocks(&self) -> Result<&Blocks<'a>> {
        self.blocks.as_ref().ok_or_else(|| self.damaged())
    }

    fn damaged(&self) -> anyhow::Error {
        self.store.damaged(self.table)
    }

    fn scan(&self, prefix: &str, most: usize) -> Result<Vec<Stored>> {
        if most == 0 {
            return Ok(Vec::new());
        }
        let mut found = BTreeMap::new();
        let committed = self
            .partition
            .changes(self.table)
            .filter(|_| !self.writes.is_afresh);
        for changes in committed.into_iter().chain([&self.writes]) {
            found.extend(
                changes
                    .under(prefix)
                    .map(|(path, value)| (path.clone(), value.clone())),
            );
        }
        if !self.writes.is_afresh {
            let is_unchanged = |(path, _): &Stored| !found.contains_key(path);
            let stored = self
                .blocks()?
                .scan(prefix)
                .filter_ok(is_unchanged)
                .take(most);
            let stored: Vec<_> = stored.try_collect().map_err(|_| self.damaged())?;
            found.extend(stored.into_iter().map(|(path, json)| (path, Some(json))));
        }
        let present = found
            .into_iter()
            .filter_map(|(path, value)| Some((path, value?)));
        Ok(present.take(most).collect())
    }

    /// A journalled write.
    pub(super) fn change(&mut self, path: String, value: Value) -> Result<()> {
        let old = self.write(path.clone(), value)?;
        self.before.entry(path).or_insert(old);
        Ok(())
    }

    /// Returns what the path held.
    pub(super) fn write(&mut self, path: String, value: Value) -> Result<Value> {
        let old = self.read(&path)?;
        if old != value {
            self.overwrite(path, old.as_deref(), value);
        }
        Ok(old)
    }

    /// Writes to a path whose present value the caller knows.
    pub(super) fn overwrite(&mut self, path: String, old: Option<&str>, value: Value) {
        let (count, bytes) = self.head.kinds.entry(kind_of(&path).into()).or_default();
        if let Some(new) = &value {
            *count += 1;
            *bytes += new.len();
        }
        if let Some(old) = old {
            *count -= 1;
            *bytes -= old.len();
        }
        self.writes.records.insert(path, value);
    }
}

/// What backups and migrations need, since they handle records without knowing their types.
impl Tx<'_> {
    /// Every record, with its path, and the head.
    pub fn records(&self) -> Result<Vec<Stored>> {
        let mut records = self.scan("", usize::MAX)?;
        records.extend(self.head.json()?.map(|json| (HEAD.into(), json.into())));
        Ok(records)
    }

    /// Adds records from outside. Their head's totals are not trusted, but worked out again.
    pub(crate) fn load(&mut self, records: Vec<Stored>) -> Result<()> {
        for (path, json) in records {
            if path == HEAD {
                let head: serde_json::Value = serde_json::from_str(&json)?;
                let last_id = head["last_id"].as_u64().unwrap_or(0);
                self.head.last_id.update(|last| last.max(last_id));
                continue;
            }
            if kind_of(&path) == journal::KIND {
                self.take_into_journal(&path)?;
            }
            self.write(path, Some(json))?;
        }
        Ok(())
    }

    fn take_into_journal(&mut self, path: &str) -> Result<()> {
        let digits = path[journal::KIND.len()..].trim_matches('/');
        let number = u32::from_str_radix(digits, 16).ok().map(u64::from);
        let number = number.with_context(|| format!("{path} is no entry of the log"))?;
        let Range { start, end } = self.head.journal;
        self.head.journal = if start == end {
            number..number + 1
        } else {
            start.min(number)..end.max(number + 1)
        };
        let Range { start, end } = self.head.journal;
        ensure!(
            end - start < 1 << 20,
            "{path} is far from the rest of its log"
        );
        Ok(())
    }

    /// Writes or deletes the record at a path, outside the journal.
    pub(crate) fn put_json(&mut self, path: &str, json: Option<String>) -> Result<()> {
        if path != HEAD {
            self.write(path.into(), json.map(Into::into))?;
        }
        Ok(())
    }
}
