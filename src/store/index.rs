//! The index: where every table's root is. A checkpoint counts from the moment that it is written.
//!
//! Nothing else can be found without it, so it is kept twice.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::archive::Span;
use super::folder::{self, Folder};
use super::partition::PARTITIONS;
use crate::ids::TableId;

const COPIES: [&str; 2] = ["index", "index-copy"];

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    /// The number of the first redo file that may have commits which the roots lack.
    pub first_redo: u64,
    /// Whether the store was closed, so that there are no such commits.
    pub was_closed: bool,
    /// The number of the archive.
    pub archive: u64,
    pub archive_bytes: u64,
    /// What the archive and sled took when each was last written afresh.
    pub compacted_bytes: u64,
    pub remade_bytes: u64,
    /// Whether something has been erased whose bytes may still be in the files.
    pub owes_purge: bool,
    pub newest_interaction: u64,
    /// Those of each partition.
    pub roots: Vec<Roots>,
}

/// Some tables' roots, in order of their ids. With very many tables these are most of what is in
/// memory, so they are a plain list, and a partition and the index share it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Roots(Arc<Vec<(u64, Span)>>);

impl Roots {
    fn place_of(&self, table: TableId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&table.0, |&(id, _)| id)
    }

    pub fn get(&self, table: TableId) -> Option<Span> {
        let (_, root) = self.0[self.place_of(table).ok()?];
        Some(root)
    }

    pub fn set(&mut self, table: TableId, root: Option<Span>) {
        let place = self.place_of(table);
        let roots = Arc::make_mut(&mut self.0);
        match (place, root) {
            (Ok(at), Some(root)) => roots[at] = (table.0, root),
            (Ok(at), None) => drop(roots.remove(at)),
            (Err(at), Some(root)) => roots.insert(at, (table.0, root)),
            (Err(_), None) => {}
        }
    }

    pub fn tables(&self) -> impl Iterator<Item = TableId> {
        self.0.iter().map(|&(id, _)| TableId(id))
    }
}

impl Index {
    pub fn paths(folder: &Folder) -> [PathBuf; 2] {
        COPIES.map(|name| folder.tables().join(name))
    }

    /// The first copy that is sound, which is the newer if a crash came between them.
    pub fn read_or_create(folder: &Folder) -> Result<Self> {
        let sled_bytes = fs::metadata(folder.characters().join("db")).map_or(0, |file| file.len());
        let mut has_been_written = folder.marker().exists() || sled_bytes > 0;
        for path in Self::paths(folder) {
            let bytes = match fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    return Err(error).with_context(|| format!("cannot read {}", path.display()));
                }
                read => read.unwrap_or_default(),
            };
            has_been_written = true;
            if let Some(index) = Self::decode(&bytes) {
                return Ok(index);
            }
        }
        if has_been_written {
            return Err(folder.damaged("neither copy of its index can be read"));
        }
        folder::create(&folder.tables())?;
        let index = Self {
            was_closed: true,
            roots: vec![Roots::default(); PARTITIONS],
            ..Self::default()
        };
        index.write(folder)?;
        Ok(index)
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (checksum, encoded) = bytes.split_first_chunk()?;
        if crc32fast::hash(encoded) != u32::from_le_bytes(*checksum) {
            return None;
        }
        postcard::from_bytes(encoded).ok()
    }

    pub fn write(&self, folder: &Folder) -> Result<()> {
        let encoded = postcard::to_stdvec(self)?;
        for path in Self::paths(folder) {
            folder::replace(&path, |file| {
                file.write_all(&crc32fast::hash(&encoded).to_le_bytes())?;
                Ok(file.write_all(&encoded)?)
            })?;
        }
        Ok(())
    }
}
