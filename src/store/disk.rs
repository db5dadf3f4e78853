//! The only code that touches sled.
//!
//! sled keeps a large page in a file of its own that it never syncs, so a record is stored in small pieces. Its keys
//! are the table, the record's path, a zero byte and the piece's number. The first piece starts with the format, and
//! a full piece means that another follows.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

use super::folder::Folder;
use super::{FORMAT, Key, TableId, Value};

const PIECE: usize = 4096;
const SUFFIX: usize = 5;
const CACHE_BYTES: u64 = 2 << 20;
/// Shorter than any table's key, and sorted before them all.
const CHECKPOINT: &[u8] = &[0];

pub struct Disk {
    db: sled::Db,
    file: File,
    checkpoint: Mutex<u64>,
    pub folder: Folder,
}

pub fn key(table: TableId, path: &str) -> Key {
    [&table.0.to_be_bytes(), path.as_bytes()].concat()
}

pub fn split_key(key: &[u8]) -> Result<(TableId, &str)> {
    let (table, path) = key.split_first_chunk().context("a key has no table")?;
    Ok((TableId(u64::from_be_bytes(*table)), str::from_utf8(path)?))
}

fn piece_key(key: &[u8], piece: usize) -> Key {
    [key, &[0], &(piece as u32).to_be_bytes()].concat()
}

pub fn decode(bytes: &[u8]) -> Result<Arc<str>> {
    match bytes.split_first() {
        Some((&FORMAT, json)) => Ok(str::from_utf8(json)?.into()),
        other => bail!("a record has format {:?}, not {FORMAT}", other.map(|(format, _)| format)),
    }
}

impl Disk {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Folder::lock(path)?;
        let expected = folder.checkpoint()?;
        let config = sled::Config::new().path(folder.database()).cache_capacity(CACHE_BYTES).flush_every_ms(None);
        let db = config.open().map_err(|error| folder.damaged(error))?;
        let reached = db.get(CHECKPOINT).map_err(|error| folder.damaged(error))?;
        let reached = reached.and_then(|bytes| Some(u64::from_be_bytes(*bytes.first_chunk()?))).unwrap_or(0);
        if reached < expected {
            return Err(folder.damaged("it has lost changes that were saved"));
        }
        let file = File::options().write(true).open(folder.database().join("db"))?;
        let disk = Self { db, file, checkpoint: Mutex::new(reached), folder };
        disk.checkpoint()?;
        Ok(disk)
    }

    pub fn get(&self, key: &[u8]) -> Result<Value> {
        let Some(first) = self.db.get(piece_key(key, 0))? else { return Ok(None) };
        if first.len() < PIECE {
            return decode(&first).map(Some);
        }
        let mut bytes = first.to_vec();
        for piece in 1.. {
            bytes.extend_from_slice(&self.db.get(piece_key(key, piece))?.context("a record is cut short")?);
            if bytes.len() < (piece + 1) * PIECE {
                break;
            }
        }
        decode(&bytes).map(Some)
    }

    /// The records whose keys start with `prefix`, in order and still encoded.
    pub fn scan(&self, prefix: &[u8]) -> impl Iterator<Item = Result<(Key, Vec<u8>)>> + use<> {
        let mut whole: (Key, Vec<u8>) = Default::default();
        self.db.scan_prefix(prefix).filter_map(move |found| {
            let (key, piece) = match found {
                Ok(found) => found,
                Err(error) => return Some(Err(error.into())),
            };
            let key = &key[..key.len().checked_sub(SUFFIX)?];
            if whole.0 != key {
                whole = (key.into(), Vec::new());
            }
            whole.1.extend_from_slice(&piece);
            (piece.len() < PIECE).then(|| Ok(std::mem::take(&mut whole)))
        })
    }

    pub fn tables(&self) -> Result<Vec<TableId>> {
        let mut tables = Vec::new();
        let mut next = Some(0_u64);
        while let Some(from) = next {
            let Some((key, _)) = self.db.get_gt(from.to_be_bytes())? else { break };
            let table = u64::from_be_bytes(*key.first_chunk().context("a key has no table")?);
            tables.push(TableId(table));
            next = table.checked_add(1);
        }
        Ok(tables)
    }

    /// Applies all of `writes` or none of them, and returns once they would outlive a power cut.
    pub fn write(&self, writes: &BTreeMap<Key, Value>) -> Result<()> {
        let mut batch = sled::Batch::default();
        for (key, value) in writes {
            let mut pieces = 0;
            if let Some(json) = value {
                let bytes = [&[FORMAT], json.as_bytes()].concat();
                pieces = bytes.len() / PIECE + 1;
                for piece in 0..pieces {
                    batch.insert(piece_key(key, piece), &bytes[piece * PIECE..bytes.len().min((piece + 1) * PIECE)]);
                }
            }
            while self.db.contains_key(piece_key(key, pieces))? {
                batch.remove(piece_key(key, pieces));
                pieces += 1;
            }
        }
        self.db.apply_batch(batch)?;
        self.sync()
    }

    /// On Linux sled's flush is not an fsync.
    fn sync(&self) -> Result<()> {
        self.db.flush()?;
        Ok(self.file.sync_data()?)
    }

    pub fn checkpoint(&self) -> Result<()> {
        let mut checkpoint = self.checkpoint.lock();
        *checkpoint += 1;
        self.db.insert(CHECKPOINT, &checkpoint.to_be_bytes())?;
        self.sync()?;
        self.folder.mark(*checkpoint)
    }
}
