//! Restoring a backup. It is loaded into a store of its own first, so a bad file changes nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::backup::{self, Progress, Reader};
use super::erasures::{self, Erased};
use super::folder::{self, Folder};
use super::{FORMAT, Loss, Store, Stored, TableId};

/// A backup's records, in a store that is not yet the folder's own.
pub struct Staged {
    /// Whoever staged it brings this up to date, and takes out the people in `forgotten`.
    pub store: Arc<Store>,
    /// The format that the records are in.
    pub format: u32,
    /// All that has been erased since the backup was made.
    pub erased: Vec<Erased>,
    /// How many records were loaded.
    pub records: usize,
    /// The tables that the backup leaves out, because they were damaged.
    pub damaged: Vec<TableId>,
}

impl Staged {
    /// Loads a backup, or only one table of it, beside the store in `folder`.
    pub fn load(
        folder: &Folder,
        path: &Path,
        only: Option<TableId>,
        progress: Progress,
    ) -> Result<Self> {
        let mut reader = Reader::open(path)?;
        let format = reader.header.format;
        ensure!(
            (1..=FORMAT).contains(&format),
            "it has format {format}, and this Thrum reads up to {FORMAT}"
        );
        // The backup may have been brought from another machine, with its list beside it.
        let made_at = reader.header.at.unwrap_or(0);
        let mut erased = erasures::since(&backup::folder_in(folder.path()), made_at)?;
        erased.extend(erasures::since(path.parent().unwrap_or(path), made_at)?);

        let scratch = Folder::lock(&folder.scratch("restoring")?)?;
        let mut staged = Self {
            store: Store::open(scratch, Loss::Refuse)?,
            format,
            erased,
            records: 0,
            damaged: Vec::new(),
        };
        let mut done = 0;
        let mut next = reader.record()?;
        while let Some((table, _)) = next {
            let mut records = Vec::new();
            while let Some((_, record)) = next.take_if(|(its, _)| *its == table) {
                records.push(record);
                next = reader.record()?;
            }
            if only.is_none_or(|only| only == table) {
                staged.records += records.len();
                let mut tx = staged.store.begin(table)?;
                tx.load(records)?;
                drop(tx.commit()?);
                staged.store.catch_up()?;
            }
            done += 1;
            progress(done, reader.header.tables);
        }
        staged.damaged = reader.damaged;
        Ok(staged)
    }

    /// Makes it the folder's store, and says where the one that was there went.
    pub fn adopt(self, folder: &Folder) -> Result<Option<PathBuf>> {
        self.store.purge()?;
        self.store.close()?;
        folder.adopt(self.store.path())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if self.store.path().exists() {
            self.store.close().ok();
            folder::remove(self.store.path()).ok();
        }
    }
}

impl Store {
    /// Waits for the upkeep that is due, for a caller that writes faster than play ever does.
    pub fn catch_up(&self) -> Result<()> {
        self.keep_up(Instant::now())
    }

    /// Replaces all that a table has, in one commit.
    pub fn replace(&self, table: TableId, records: Vec<Stored>) -> Result<()> {
        let mut tx = self.begin_afresh(table);
        tx.load(records)?;
        drop(tx.commit()?);
        Ok(())
    }
}
