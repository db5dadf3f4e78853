//! The data folder: its lock, the names of what is in it, and changes to it that outlive a power
//! cut.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::FORMAT;

/// The ending of a file that is still being written.
pub const PARTIAL: &str = "partial";
const MARKER: &str = "store.json";
const CHARACTERS: &str = "store";
const TABLES: &str = "tables";
/// Holds a store that is ready to take this one's place.
const INCOMING: &str = "incoming";

/// Says which format the folder is in, so that an older Thrum leaves it alone.
#[derive(Serialize, Deserialize)]
struct Marker {
    format: u32,
}

/// A data folder that this process alone is using.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Takes the folder, which is made if need be, and finishes any restore that was cut off.
    pub fn lock(path: &Path) -> Result<Arc<Self>> {
        let unusable = || format!("cannot use the data folder {}", path.display());
        create(path).with_context(unusable)?;
        let mut options = File::options();
        let lock = options.create(true).append(true).open(path.join("lock"));
        let lock = lock.with_context(unusable)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!(
                "the data folder {} is locked by another Thrum; stop that one first",
                path.display()
            ),
            Err(TryLockError::Error(error)) => return Err(error).with_context(unusable),
        }
        let folder = Self {
            path: path.into(),
            _lock: lock,
        };
        require_known_format(path)?;
        folder.move_incoming_in()?;
        Ok(Arc::new(folder))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// sled's own folder.
    pub fn characters(&self) -> PathBuf {
        self.path.join(CHARACTERS)
    }

    /// The folder of the index, the archive and the redo log.
    pub fn tables(&self) -> PathBuf {
        self.path.join(TABLES)
    }

    /// The file that names the format.
    pub fn marker(&self) -> PathBuf {
        self.path.join(MARKER)
    }

    /// Notes that the folder holds a store in the present format.
    pub(super) fn mark(&self) -> Result<()> {
        if format_in(&self.path) == Some(FORMAT) {
            return Ok(());
        }
        let json = serde_json::to_vec(&Marker { format: FORMAT })?;
        replace(&self.marker(), |file| Ok(file.write_all(&json)?))
    }

    /// The error for a store that cannot be opened.
    pub fn damaged(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow!(
            "the store in {0} is damaged ({cause}); `thrum restore` goes back to the newest backup \
             in {0}/backups",
            self.path.display()
        )
    }

    /// An empty folder inside this one, in place of any that an earlier try left.
    pub fn scratch(&self, name: &str) -> Result<PathBuf> {
        let path = self.path.join(name);
        remove(&path)?;
        create(&path)?;
        Ok(path)
    }

    /// Makes the closed store in `scratch` this folder's own, and says where the old one went. One
    /// rename decides it, and [`Folder::lock`] finishes whatever a crash leaves undone after that.
    pub(super) fn adopt(&self, scratch: &Path) -> Result<Option<PathBuf>> {
        rename(scratch, &self.path.join(INCOMING))?;
        self.move_incoming_in()
    }

    fn move_incoming_in(&self) -> Result<Option<PathBuf>> {
        let incoming = self.path.join(INCOMING);
        if !incoming.exists() {
            return Ok(None);
        }
        let outgoing = incoming.join("outgoing");
        // The marker goes first, so that an older Thrum never opens a mixture.
        self.mark()?;
        for name in [CHARACTERS, TABLES] {
            let new = incoming.join(name);
            let old = self.path.join(name);
            if new.exists() && old.exists() {
                create(&outgoing)?;
                rename(&old, &outgoing.join(name))?;
            }
            if new.exists() {
                rename(&new, &old)?;
            }
        }
        let mut aside = None;
        if outgoing.exists() {
            let path = self.path.join(format!("replaced-{}", stamp()));
            rename(&outgoing, &path)?;
            aside = Some(path);
        }
        remove(&incoming)?;
        sync(&self.path)?;
        Ok(aside)
    }
}

/// The format that a data folder says it has. This changes nothing, and takes no lock.
pub fn format_in(data: &Path) -> Option<u32> {
    let marker: Marker = serde_json::from_slice(&fs::read(data.join(MARKER)).ok()?).ok()?;
    Some(marker.format)
}

/// Whether there is a store in a data folder, sound or not.
pub fn has_store(data: &Path) -> bool {
    [MARKER, TABLES, INCOMING]
        .iter()
        .any(|name| data.join(name).exists())
}

/// Refuses a store from a newer Thrum.
pub fn require_known_format(data: &Path) -> Result<()> {
    if let Some(format) = format_in(data).filter(|&format| format > FORMAT) {
        bail!(
            "{} says that the store has format {format}, and this Thrum reads up to {FORMAT}; \
             upgrade Thrum",
            data.join(MARKER).display()
        );
    }
    Ok(())
}

/// The time now, in a form that sorts and that any file system takes in a name.
pub(super) fn stamp() -> String {
    let now = time::UtcDateTime::now();
    let (hour, minute, second, milli) = now.as_hms_milli();
    format!("{}T{hour:02}{minute:02}{second:02}.{milli:03}Z", now.date())
}

/// Makes a folder that only its owner can read, unless it is there already.
pub(super) fn create(folder: &Path) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let Some(parent) = folder.parent().filter(|_| !folder.is_dir()) else {
        return Ok(());
    };
    create(parent)?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    sync(parent)
}

/// Deletes a folder and all that is in it, if it is there.
pub fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}

/// Writes a file beside `path` and renames it into place, so that a crash leaves the old one or the
/// new one.
pub(super) fn replace(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let partial = path.with_added_extension(PARTIAL);
    let unwritable = || format!("cannot write {}", path.display());
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let opened = options
        .write(true)
        .create(true)
        .truncate(true)
        .open(&partial);
    let mut file = opened.with_context(unwritable)?;
    if let Err(error) = write(&mut file).and_then(|()| Ok(file.sync_all()?)) {
        fs::remove_file(&partial)?;
        return Err(error).with_context(unwritable);
    }
    rename(&partial, path)
}

/// A rename that outlives a power cut.
fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to)?;
    sync(std::path::absolute(to)?.parent().unwrap_or(to))
}

/// Makes a folder's list of files outlive a power cut.
pub(super) fn sync(folder: &Path) -> Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
