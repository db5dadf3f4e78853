//! The list of who and what has been erased, so that a restore does not bring them back.
//!
//! It lies among the backups, to be copied with them, and holds only ids and times.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Store, backup, folder};
use crate::ids::{PersonId, TableId};

/// Something whose records have been erased.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Erased {
    /// A person, at every table.
    Person(PersonId),
    /// A person, at a table that was too damaged to take them out of.
    Member(PersonId, TableId),
    /// A server or a DM.
    Table(TableId),
}

#[derive(Serialize, Deserialize)]
struct Line {
    erased: Erased,
    at: u64,
}

/// Milliseconds since 1970.
pub(super) fn milliseconds(time: SystemTime) -> u64 {
    let since = time.duration_since(SystemTime::UNIX_EPOCH);
    since.unwrap_or_default().as_millis() as u64
}

fn path_in(backups: &Path) -> PathBuf {
    backups.join("erased.jsonl")
}

impl Store {
    /// Adds to the list, and returns once that is on disk.
    pub fn note_erased(&self, erased: Erased) -> Result<()> {
        let backups = backup::folder_in(self.path());
        folder::create(&backups)?;
        let at = milliseconds(SystemTime::now());
        // Each entry begins its own line, in case a crash cut the last one short.
        let line = format!("\n{}", serde_json::to_string(&Line { erased, at })?);
        let mut file = File::options()
            .create(true)
            .append(true)
            .open(path_in(&backups))?;
        file.write_all(line.as_bytes())?;
        file.sync_data()?;
        folder::sync(&backups)
    }

    /// The whole list.
    pub fn erased(&self) -> Result<Vec<Erased>> {
        since(&backup::folder_in(self.path()), 0)
    }
}

/// All that the list in a folder of backups says has been erased since a moment.
pub(super) fn since(backups: &Path, moment: u64) -> Result<Vec<Erased>> {
    let path = path_in(backups);
    let bytes = match std::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let mut erased = Vec::new();
    for (line, number) in String::from_utf8_lossy(&bytes).lines().zip(1..) {
        match serde_json::from_str::<Line>(line) {
            Ok(line) => erased.extend((line.at >= moment).then_some(line.erased)),
            Err(_) if line.trim().is_empty() => {}
            Err(_) => tracing::warn!("line {number} of {} cannot be read", path.display()),
        }
    }
    Ok(erased)
}
