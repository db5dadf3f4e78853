//! Reading a format 1 store, which kept every record in sled behind a redo log.
//!
//! A key is the table, the record's path, a zero byte and the number of a piece. The first piece
//! starts with one byte that is not the record's, and a full piece means that another follows.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::ids::TableId;
use crate::store::folder::{self, Folder};
use crate::store::{Damaged, FORMAT, Stored, open_sled, unpanicked};

const PIECE: usize = 1024;
const PIECE_SUFFIX: usize = 5;
const CHECKPOINT: &[u8] = &[0];
const REDO: &str = "redo";
const REDO_BYTES: usize = 256 << 10;
const LOST: &str = "it has lost changes that were saved";

/// Each table's paths, with their JSON or with `None` for a deletion.
type Writes = BTreeMap<TableId, BTreeMap<String, Option<String>>>;

#[derive(Default, Deserialize)]
struct Marker {
    checkpoint: u64,
}

pub struct OldStore {
    db: sled::Db,
    /// The journals.
    bulky: sled::Tree,
    /// What the redo log has and sled may not.
    logged: Writes,
}

impl OldStore {
    pub fn is_in(folder: &Folder) -> bool {
        match folder::format_in(folder.path()) {
            Some(FORMAT) => false,
            Some(1) => true,
            _ => folder.characters().join(REDO).exists(),
        }
    }

    /// Opens a copy of it in `scratch`, because sled writes to whatever it opens.
    pub fn open(folder: &Folder, scratch: &Path) -> Result<Self> {
        if !folder.characters().join("db").exists() {
            return Err(folder.damaged("its database is missing"));
        }
        copy(&folder.characters(), scratch).context("cannot copy the store to upgrade it")?;
        let marker = fs::read(folder.marker()).unwrap_or_default();
        let marker: Marker = serde_json::from_slice(&marker).unwrap_or_default();
        Self::read(scratch, marker.checkpoint).map_err(|error| match error.downcast_ref() {
            Some(sled::Error::Io(io)) if io.raw_os_error().is_some() => error,
            _ => folder.damaged(error),
        })
    }

    fn read(path: &Path, expected: u64) -> Result<Self> {
        let db = open_sled(path)?;
        let reached = unpanicked(|| db.get(CHECKPOINT))?;
        let reached = reached.and_then(|bytes| Some(u64::from_be_bytes(*bytes.first_chunk()?)));
        let reached = reached.unwrap_or(0);
        ensure!(reached >= expected, LOST);
        Ok(Self {
            logged: replay(&fs::read(path.join(REDO)).unwrap_or_default(), reached)?,
            bulky: unpanicked(|| db.open_tree("bulky"))?,
            db,
        })
    }

    pub fn tables(&self) -> Result<Vec<TableId>> {
        let mut tables: BTreeSet<_> = self.logged.keys().copied().collect();
        let mut next = Some(0_u64);
        while let Some(from) = next
            && let Some((key, _)) = unpanicked(|| self.db.get_gt(from.to_be_bytes()))?
        {
            let (table, _) = split_key(&key)?;
            tables.insert(table);
            next = table.0.checked_add(1);
        }
        Ok(tables.into_iter().collect())
    }

    pub fn records(&self, table: TableId) -> Result<Vec<Stored>> {
        self.try_records(table).or(Err(Damaged(table).into()))
    }

    fn try_records(&self, table: TableId) -> Result<Vec<Stored>> {
        let mut pieces = BTreeMap::<String, Vec<u8>>::new();
        let mut whole = BTreeSet::new();
        for tree in [&*self.db, &self.bulky] {
            let scan = || tree.scan_prefix(table.0.to_be_bytes()).collect();
            for (key, piece) in unpanicked::<Vec<_>>(scan)? {
                let (_, path) = split_key(&key[..key.len().saturating_sub(PIECE_SUFFIX)])?;
                let path = str::from_utf8(path)?;
                if !whole.contains(path) {
                    pieces.entry(path.into()).or_default().extend(&*piece);
                }
                if piece.len() < PIECE {
                    whole.insert(path.to_owned());
                }
            }
        }
        let mut records = self.logged.get(&table).cloned().unwrap_or_default();
        for (path, bytes) in pieces {
            if let Entry::Vacant(unlogged) = records.entry(path) {
                ensure!(whole.contains(unlogged.key()), "a record is cut short");
                let json = str::from_utf8(bytes.get(1..).unwrap_or_default())?;
                unlogged.insert(Some(json.into()));
            }
        }
        let present = records.into_iter();
        Ok(present
            .filter_map(|(path, json)| Some((path, json?.into())))
            .collect())
    }
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

fn split_key(key: &[u8]) -> Result<(TableId, &[u8])> {
    let (table, rest) = key.split_first_chunk().context("a key has no table")?;
    Ok((TableId(u64::from_be_bytes(*table)), rest))
}

/// The writes that follow a checkpoint. The log was written over from its start after each one, in
/// frames of a length, a checksum, the checkpoint, and then each key and its value.
fn replay(mut rest: &[u8], checkpoint: u64) -> Result<Writes> {
    const MALFORMED: &str = "its redo log is malformed";
    ensure!(
        checkpoint == 0 || rest.len() >= REDO_BYTES,
        "its redo log is missing or cut short"
    );
    let mut writes = Writes::new();
    while let Some((follows, mut fields)) =
        take_frame(&mut rest).filter(|&(follows, _)| follows >= checkpoint)
    {
        ensure!(follows == checkpoint, LOST);
        while !fields.is_empty() {
            let (table, path) = split_key(take_field(&mut fields).context(MALFORMED)?)?;
            let json = str::from_utf8(take_field(&mut fields).context(MALFORMED)?)?;
            let json = (!json.is_empty()).then(|| json.into());
            writes
                .entry(table)
                .or_default()
                .insert(str::from_utf8(path)?.into(), json);
        }
    }
    let is_later_frame = |at: usize| {
        rest[at + 8..].starts_with(&checkpoint.to_le_bytes())
            && take_frame(&mut &rest[at..]).is_some()
    };
    ensure!(
        !(0..rest.len().saturating_sub(8)).any(is_later_frame),
        "its redo log has a gap"
    );
    Ok(writes)
}

/// Takes a length and then that many bytes.
fn take_field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    rest.split_off(..length as usize)
}

/// Takes a frame if it is whole, and gives its checkpoint and its fields.
fn take_frame<'a>(rest: &mut &'a [u8]) -> Option<(u64, &'a [u8])> {
    let mut after = *rest;
    let (checksum, checked) = take_field(&mut after)?.split_first_chunk()?;
    let (checkpoint, fields) = checked.split_first_chunk()?;
    if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
        return None;
    }
    *rest = after;
    Some((u64::from_le_bytes(*checkpoint), fields))
}
