//! Damage that the store has found, and looking for more.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::backup::Progress;
use super::{Store, Stored, TableId};

/// Some bytes did not come back as they were written.
#[derive(Debug, thiserror::Error)]
#[error("the archive is damaged")]
pub(super) struct Unreadable;

/// The error for a transaction that needs a record which has been damaged.
#[derive(Debug, thiserror::Error)]
#[error("some records of server {0} are damaged")]
pub struct Damaged(pub TableId);

/// What has gone wrong since the store was opened.
#[derive(Clone, Default)]
pub struct Findings {
    /// The tables that have records which cannot be read.
    pub damaged: BTreeSet<TableId>,
    /// Whether the redo log was damaged, and its loss accepted.
    pub lost_recent_changes: bool,
    /// Whether the last automatic backup failed.
    pub backup_failed: bool,
}

impl Store {
    /// What has gone wrong since the store was opened.
    pub fn findings(&self) -> Findings {
        self.findings.lock().clone()
    }

    /// Notes that a table is damaged, which the host is told once.
    pub(super) fn damaged(&self, table: TableId) -> anyhow::Error {
        if self.findings.lock().damaged.insert(table) {
            tracing::error!(
                "{}; stop the bot and run `thrum check`, which says how to mend them",
                Damaged(table)
            );
        }
        Damaged(table).into()
    }

    /// Reads every record, and mends all that has a second copy. Returns whether anything needed
    /// mending. What is beyond that is in [`Store::findings`].
    pub fn check(&self, progress: Progress) -> Result<bool> {
        let tables = self.tables();
        let mut has_every_spare = true;
        for (done, &table) in tables.iter().enumerate() {
            self.begin(table).and_then(|tx| tx.records()).ok();
            if let Ok(blocks) = self.partition_of(table).blocks(table, &self.characters) {
                has_every_spare &= blocks.spares().all(|spare| spare.is_ok());
            }
            progress(done + 1, tables.len());
        }
        let needs_mending = self.characters.has_failed() || !has_every_spare;
        if needs_mending {
            self.purge()?;
        }
        Ok(needs_mending)
    }

    /// All of a damaged table's records that can still be read. Where its blocks are gone, its
    /// characters are as sled has them.
    pub fn salvage(&self, table: TableId) -> Vec<Stored> {
        let partition = self.partition_of(table);
        let mut records = BTreeMap::from_iter(self.characters.unchecked(table));
        if let Ok(blocks) = partition.blocks(table, &self.characters) {
            records.extend(blocks.scan("").flatten());
        }
        records.into_iter().collect()
    }
}
