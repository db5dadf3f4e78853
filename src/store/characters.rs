//! The characters, in sled. This is the only code that touches it.
//!
//! sled can lose or roll back a page without a word, after damage or a power cut, and can panic on
//! reading one. So each character is checked as it is read, and the archive keeps a spare copy.
//! When sled fails, the spare answers, and the next upkeep makes sled again.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use parking_lot::RwLock;

use super::archive::{Archive, Span};
use super::damage::Unreadable;
use super::{Stored, TableId, folder};

/// The kind of record that is kept here.
pub const KIND: &str = "character";
const CACHE_BYTES: u64 = 1 << 20;
/// sled evicts pages only once a part of its cache has been used 64 times, so it could hold 16,000
/// of them, whatever its limit. Once its file is this large, each use is repeated, which brings the
/// evictions that much sooner.
const LARGE_BYTES: u64 = 32 << 20;
const REPEATS: usize = 7;
/// Part of the stored format.
pub const SEGMENT_BYTES: usize = 256 << 10;

pub struct Characters {
    path: PathBuf,
    /// `None` if it could not be opened.
    db: RwLock<Option<sled::Db>>,
    has_failed: AtomicBool,
    is_large: AtomicBool,
}

fn key(table: TableId, path: &str) -> Vec<u8> {
    [&table.0.to_be_bytes(), path.as_bytes()].concat()
}

/// Opens a sled folder, or gives the reason why it cannot be.
pub fn open_sled(path: &Path) -> Result<sled::Db> {
    // sled would read a snapshot that it was killed while writing as its newest.
    for file in fs::read_dir(path).into_iter().flatten() {
        let file = file?.path();
        if file
            .extension()
            .is_some_and(|ending| ending == "generating")
        {
            fs::remove_file(file)?;
        }
    }
    let config = sled::Config::new()
        .path(path)
        .cache_capacity(CACHE_BYTES)
        .segment_size(SEGMENT_BYTES)
        .flush_every_ms(None);
    unpanicked(|| config.open())
}

/// Runs a call to sled, which may panic on a damaged page.
pub fn unpanicked<T>(call: impl FnOnce() -> sled::Result<T>) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(returned) => Ok(returned?),
        Err(_) => anyhow::bail!("sled could not read a page"),
    }
}

impl Characters {
    pub fn open(path: PathBuf) -> Self {
        let db = open_sled(&path).ok();
        let characters = Self {
            has_failed: db.is_none().into(),
            is_large: false.into(),
            db: RwLock::new(db),
            path,
        };
        characters.note_size();
        characters
    }

    /// Calls sled, unless it is not there. If the call fails, sled is made again.
    fn with<T>(&self, call: impl FnOnce(&sled::Db) -> sled::Result<T>) -> Option<T> {
        let db = self.db.read();
        let result = unpanicked(|| db.as_ref().map(call).transpose());
        if result.is_err() {
            self.has_failed.store(true, Ordering::Relaxed);
        }
        result.ok()?
    }

    /// As [`Characters::with`], for a call about one character.
    fn with_key<T>(
        &self,
        table: TableId,
        path: &str,
        call: impl FnOnce(&sled::Db, &[u8]) -> sled::Result<T>,
    ) -> Option<T> {
        let key = key(table, path);
        self.with(|db| {
            if self.is_large.load(Ordering::Relaxed) {
                for _ in 0..REPEATS {
                    db.get(&key)?;
                }
            }
            call(db, &key)
        })
    }

    fn note_size(&self) {
        let is_large = self.bytes() > LARGE_BYTES;
        self.is_large.store(is_large, Ordering::Relaxed);
    }

    pub fn get(
        &self,
        table: TableId,
        path: &str,
        spare: Span,
        archive: &Archive,
    ) -> Result<Arc<str>, Unreadable> {
        if let Some(Some(json)) = self.with_key(table, path, |db, key| db.get(key))
            && spare.matches(&json)
            && let Ok(json) = str::from_utf8(&json)
        {
            return Ok(json.into());
        }
        let json = archive.read_text(spare)?;
        self.has_failed.store(true, Ordering::Relaxed);
        Ok(json)
    }

    pub fn put(&self, table: TableId, path: &str, json: Option<&str>) {
        self.with_key(table, path, |db, key| match json {
            Some(json) => db.insert(key, json),
            None => db.remove(key),
        });
    }

    /// All that sled has for a table, unchecked, for when its blocks cannot be read.
    pub fn unchecked(&self, table: TableId) -> Vec<Stored> {
        let prefix = key(table, "");
        let found = self.with(|db| db.scan_prefix(&prefix).collect::<sled::Result<Vec<_>>>());
        let as_text = |(key, json): (sled::IVec, sled::IVec)| {
            let path = str::from_utf8(&key[prefix.len()..]).ok()?;
            Some((path.to_owned(), str::from_utf8(&json).ok()?.into()))
        };
        found.into_iter().flatten().filter_map(as_text).collect()
    }

    /// Hands sled's writes to the system. The spare copies are what outlive a power cut.
    pub fn flush(&self) {
        self.with(|db| db.flush());
        self.note_size();
    }

    /// Whether sled has been found to lack something.
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// The size of sled's main file.
    pub fn bytes(&self) -> u64 {
        fs::metadata(self.path.join("db")).map_or(0, |file| file.len())
    }

    /// Starts sled again from nothing, which is the only way to get bytes out of its files, and
    /// lets `fill` put the characters back.
    pub fn remake(&self, fill: impl FnOnce() -> Result<()>) -> Result<()> {
        self.close();
        folder::remove(&self.path)?;
        folder::sync(self.path.parent().unwrap_or(&self.path))?;
        *self.db.write() = Some(open_sled(&self.path)?);
        fill()?;
        self.flush();
        self.has_failed.store(false, Ordering::Relaxed);
        Ok(())
    }

    pub fn close(&self) {
        let db = self.db.write().take();
        catch_unwind(AssertUnwindSafe(|| drop(db))).ok();
    }
}
