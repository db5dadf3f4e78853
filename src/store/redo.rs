//! The redo log, which makes a commit durable with one write and one sync.
//!
//! A sled flush costs several syncs and wakes its whole thread pool, so sled gets the commits later, many at a time.
//! The file is written over from its start after each checkpoint. It holds frames: a length, a CRC, the checkpoint
//! that they follow, and the writes. Reading stops at the first frame that is torn or follows an older checkpoint.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::{Key, Value};

/// The file is kept this long, because syncing a write that lengthens a file costs twice as much.
pub const SIZE: u64 = 256 << 10;

pub struct Redo {
    file: File,
    used: u64,
}

impl Redo {
    /// Opens the log, and reads each frame that follows the same checkpoint as the first.
    pub fn open(path: &Path) -> Result<(Self, Option<u64>, Vec<(Key, Value)>)> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        file.write_all(&vec![0; (SIZE as usize).saturating_sub(bytes.len())])?;
        let (mut rest, mut follows, mut writes) = (&bytes[..], None, Vec::new());
        while let Some((checkpoint, mut frame)) =
            frame(&mut rest).filter(|(checkpoint, _)| follows.is_none_or(|first| first == *checkpoint))
        {
            follows = Some(checkpoint);
            while !frame.is_empty() {
                let (key, json) = field(&mut frame).zip(field(&mut frame)).context("the redo log is malformed")?;
                writes.push((key.into(), Some(str::from_utf8(json)?).filter(|json| !json.is_empty()).map(Into::into)));
            }
        }
        Ok((Self { file, used: 0 }, follows, writes))
    }

    /// Returns once all of `writes` would outlive a power cut.
    pub fn append<'a>(&mut self, checkpoint: u64, writes: impl Iterator<Item = &'a (Key, Value)>) -> Result<()> {
        let mut frame = [[0; 8], checkpoint.to_le_bytes()].concat();
        for field in writes.flat_map(|(key, value)| [&key[..], value.as_deref().unwrap_or_default().as_bytes()]) {
            frame.extend(u32::try_from(field.len())?.to_le_bytes());
            frame.extend(field);
        }
        let header = [u32::try_from(frame.len() - 4)?, crc32fast::hash(&frame[8..])];
        frame[..8].copy_from_slice(header.map(u32::to_le_bytes).as_flattened());
        self.file.write_all(&frame)?;
        self.used += frame.len() as u64;
        Ok(self.file.sync_data()?)
    }

    pub fn is_full(&self) -> bool {
        self.used > SIZE * 9 / 10
    }

    /// Starts again, now that sled has all that is in it.
    pub fn rewind(&mut self) -> Result<()> {
        self.used = 0;
        self.file.set_len(SIZE)?;
        Ok(self.file.rewind()?)
    }
}

/// Takes a length and then that many bytes.
fn field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    rest.split_off(..length as usize)
}

fn frame<'a>(rest: &mut &'a [u8]) -> Option<(u64, &'a [u8])> {
    let (crc, checked) = field(rest)?.split_first_chunk()?;
    let (checkpoint, writes) = checked.split_first_chunk()?;
    (crc32fast::hash(checked) == u32::from_le_bytes(*crc)).then_some((u64::from_le_bytes(*checkpoint), writes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torn_frame_and_those_of_an_older_checkpoint_are_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("redo");
        let writes: Vec<(Key, Value)> = vec![(b"a".into(), Some("1".into())), (b"b".into(), None)];
        let mut redo = Redo::open(&path).unwrap().0;
        for (checkpoint, frames) in [(1, 5), (2, 2)] {
            redo.rewind().unwrap();
            (0..frames).for_each(|_| redo.append(checkpoint, writes.iter()).unwrap());
        }
        let (_, follows, read) = Redo::open(&path).unwrap();
        assert_eq!((follows, read), (Some(2), [&writes[..], &writes].concat()));

        let mut bytes = std::fs::read(&path).unwrap();
        bytes[redo.used as usize - 5] ^= 1;
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(Redo::open(&path).unwrap().2, writes);
    }
}
