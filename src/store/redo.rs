//! The redo log, which makes commits durable with one write and one sync.
//!
//! A file holds frames and then filler, which is written ahead of them. Each frame is synced before
//! the next, so only the last can be torn by a crash, and then some sector of it is still filler.
//! Anything else that is not a whole frame is damage. Each checkpoint begins a new file.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use positioned_io::WriteAt;

use super::folder::{self, Folder};

/// No text has this byte in it, and no damage is likely to make it.
const FILLER: u8 = 0xFE;
/// A file grows by this much at a time, because syncing a write that lengthens one costs double.
const GROWTH: usize = 256 << 10;
/// A disk writes this much whole or not at all.
const SECTOR: usize = 512;
/// The length of the body, its checksum, a spare word, and the checksum of those three. Every frame
/// is a multiple of this, so a header is never split between sectors.
const HEADER: usize = 16;

pub struct Redo {
    file: File,
    used: usize,
    filled: usize,
}

/// All that could be read from one file.
pub struct Frames {
    pub bodies: Vec<Vec<u8>>,
    /// Whether it ends as a stop or a crash would leave it.
    pub is_sound: bool,
}

pub fn path(folder: &Folder, number: u64) -> PathBuf {
    folder.tables().join(format!("redo-{number}"))
}

impl Redo {
    pub fn create(folder: &Folder, number: u64) -> Result<Self> {
        let path = path(folder, number);
        folder::replace(&path, |file| Ok(file.write_all(&[FILLER; SECTOR])?))?;
        Ok(Self {
            file: File::options().write(true).open(path)?,
            used: 0,
            filled: SECTOR,
        })
    }

    pub fn bytes(&self) -> usize {
        self.used
    }

    /// Returns once `body` would outlive a power cut.
    pub fn append(&mut self, body: &[u8]) -> Result<()> {
        let frame = frame(body)?;
        let needed = self.used + frame.len() + HEADER;
        if needed > self.filled {
            let more = needed.next_multiple_of(GROWTH) - self.filled;
            self.write(self.filled, &vec![FILLER; more])?;
            self.filled += more;
        }
        self.write(self.used, &frame)?;
        self.used += frame.len();
        Ok(())
    }

    fn write(&mut self, at: usize, bytes: &[u8]) -> Result<()> {
        let written = self.file.write_all_at(at as u64, bytes);
        let synced = written.and_then(|()| self.file.sync_data());
        synced.context("cannot write the redo log")
    }
}

fn frame(body: &[u8]) -> Result<Vec<u8>> {
    let words = [body.len().try_into()?, crc32fast::hash(body), 0];
    let mut frame = Vec::with_capacity(body.len() + 2 * HEADER);
    frame.extend(words.map(u32::to_le_bytes).as_flattened());
    frame.extend(crc32fast::hash(&frame).to_le_bytes());
    frame.extend(body);
    frame.resize(frame.len().next_multiple_of(HEADER), 0);
    Ok(frame)
}

/// A file that cannot be read at all has no frames, and is not sound.
pub fn read(path: &Path) -> Frames {
    frames_in(&std::fs::read(path).unwrap_or_default())
}

fn frames_in(file: &[u8]) -> Frames {
    let mut bodies = Vec::new();
    let mut at = 0;
    let is_sound = loop {
        let Some(header) = file[at..].first_chunk::<HEADER>() else {
            break false;
        };
        let word = |place: usize| u32::from_le_bytes(header.as_chunks().0[place]);
        if crc32fast::hash(&header[..12]) != word(3) {
            break is_filler(header);
        }
        let length = word(0) as usize;
        let Some(padded) = file[at + HEADER..].get(..length.next_multiple_of(HEADER)) else {
            break false;
        };
        if crc32fast::hash(&padded[..length]) != word(1) {
            break is_torn(padded, at + HEADER);
        }
        bodies.push(padded[..length].to_vec());
        at += HEADER + padded.len();
    };
    Frames { bodies, is_sound }
}

fn is_filler(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().all(|&byte| byte == FILLER)
}

/// Whether a body that starts at `offset` has a sector that was never written.
fn is_torn(body: &[u8], offset: usize) -> bool {
    let in_first_sector = offset.next_multiple_of(SECTOR) - offset;
    let (first, rest) = body.split_at(in_first_sector.min(body.len()));
    is_filler(first) || rest.chunks(SECTOR).any(is_filler)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three frames of 1,024 bytes each, and then filler.
    fn log() -> Vec<u8> {
        let frames = b"abc".map(|letter| frame(&[letter; 1024 - HEADER]).unwrap());
        [frames.concat(), vec![FILLER; SECTOR]].concat()
    }

    fn outcome(file: &[u8]) -> (usize, bool) {
        let Frames { bodies, is_sound } = frames_in(file);
        (bodies.len(), is_sound)
    }

    #[test]
    fn a_last_frame_with_either_sector_unwritten_is_left_out() {
        assert_eq!(outcome(&log()), (3, true));
        for sector in [4, 5] {
            let mut file = log();
            file[sector * SECTOR..][..SECTOR].fill(FILLER);
            assert_eq!(outcome(&file), (2, true));
        }
    }

    #[test]
    fn a_flipped_bit_a_zeroed_sector_and_a_cut_are_damage_even_in_the_last_frame() {
        for at in 0..3 * 1024 {
            let mut flipped = log();
            flipped[at] ^= 1;
            assert_eq!(outcome(&flipped), (at / 1024, false), "byte {at}");
            assert_eq!(outcome(&log()[..at]), (at / 1024, false), "byte {at}");
        }
        for sector in 0..6 {
            let mut zeroed = log();
            zeroed[sector * SECTOR..][..SECTOR].fill(0);
            assert_eq!(outcome(&zeroed), (sector / 2, false));
        }
    }
}
