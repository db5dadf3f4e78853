//! A file that is only ever added to. Whatever is in it is found by a [`Span`], which also proves
//! that it came back unchanged.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use positioned_io::ReadAt;
use serde::{Deserialize, Serialize};

use super::damage::Unreadable;
use super::folder::{self, Folder};

/// How much a [`Batch`] gathers before it writes.
const BATCH_BYTES: usize = 256 << 10;

/// Where some bytes are in an archive, and their checksum.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    offset: u64,
    length: u32,
    checksum: u32,
}

impl Span {
    /// Stands for bytes that could not be read, so that reading them goes on failing.
    pub const LOST: Self = Self {
        offset: 0,
        length: 0,
        checksum: 1,
    };

    /// Whether these are the bytes that it stands for.
    pub fn matches(self, bytes: &[u8]) -> bool {
        bytes.len() == self.length as usize && crc32fast::hash(bytes) == self.checksum
    }
}

pub struct Archive {
    /// A compaction copies what is live to the archive with the next number.
    pub number: u64,
    pub path: PathBuf,
    /// Reading may move a file's position on some systems, so writing has a handle of its own.
    reader: File,
    writer: File,
    length: AtomicU64,
}

impl Archive {
    /// Opens an archive, without whatever an unfinished checkpoint added past `length`. One of no
    /// length is made if need be.
    pub fn open(folder: &Folder, number: u64, length: u64) -> Result<Self> {
        let path = folder.tables().join(format!("archive-{number}"));
        if length > 0 && !path.exists() {
            return Err(folder.damaged(format!("{} is missing", path.display())));
        }
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        let opened = options.open(&path);
        let mut file = opened.with_context(|| format!("cannot open {}", path.display()))?;
        file.set_len(length)?;
        file.seek(SeekFrom::End(0))?;

        folder::sync(&folder.tables())?;
        Ok(Self {
            number,
            reader: File::open(&path)?,
            path,
            writer: file,
            length: length.into(),
        })
    }

    pub fn length(&self) -> u64 {
        self.length.load(Ordering::Relaxed)
    }

    /// A sector that the disk cannot read is damage, as much as one that has changed.
    pub fn read(&self, span: Span) -> Result<Vec<u8>, Unreadable> {
        let mut bytes = vec![0; span.length as usize];
        match self.reader.read_exact_at(span.offset, &mut bytes) {
            Ok(()) if span.matches(&bytes) => Ok(bytes),
            _ => Err(Unreadable),
        }
    }

    pub fn read_text(&self, span: Span) -> Result<Arc<str>, Unreadable> {
        let text = String::from_utf8(self.read(span)?).or(Err(Unreadable))?;
        Ok(text.into())
    }

    /// Begins adding to it. There must be only one batch at a time.
    pub fn batch(&self) -> Batch<'_> {
        Batch {
            archive: self,
            bytes: Vec::new(),
        }
    }

    pub fn sync(&self) -> Result<()> {
        Ok(self.writer.sync_data()?)
    }
}

/// Additions to an archive, which can be read once they have been flushed.
pub struct Batch<'a> {
    archive: &'a Archive,
    bytes: Vec<u8>,
}

impl Batch<'_> {
    pub fn add(&mut self, bytes: &[u8]) -> Result<Span> {
        if self.bytes.len() + bytes.len() > BATCH_BYTES {
            self.flush()?;
        }
        let span = Span {
            offset: self.archive.length() + self.bytes.len() as u64,
            length: bytes.len().try_into()?,
            checksum: crc32fast::hash(bytes),
        };
        self.bytes.extend_from_slice(bytes);
        Ok(span)
    }

    pub fn flush(&mut self) -> Result<()> {
        let Archive { path, length, .. } = self.archive;
        let written = (&self.archive.writer).write_all(&self.bytes);
        written.with_context(|| format!("cannot write {}", path.display()))?;
        length.fetch_add(self.bytes.len() as u64, Ordering::Relaxed);
        self.bytes.clear();
        Ok(())
    }
}
