//! One table's records as the last checkpoint left them.
//!
//! They lie in the archive in order of their paths, in compressed blocks, and the table's *root*
//! lists the blocks. A change rewrites only its own block and the root. The root also holds the
//! table's head, which every transaction reads and every commit changes.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use compact_str::CompactString;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Batch, Span};
use super::characters::{self, Characters};
use super::damage::Unreadable;
use super::partition::Changes;
use super::{Stored, TableId, Value, kind_of};

/// About how many bytes of records go in a block. More would compress better, and cost more to
/// read.
const BLOCK_BYTES: usize = 8 << 10;
/// Past this, a block ends with its kind of record, so that the small records that every command
/// reads are not packed with large ones that it does not.
const SMALL_BYTES: usize = 1 << 10;
/// Starts the paths of bulky records that are seldom read, which get blocks of their own.
const BULKY: &str = "~~";

#[derive(Default, Serialize, Deserialize)]
struct Root {
    head: Option<String>,
    blocks: Vec<Block>,
}

/// A block, as a root lists it. It holds every path from its first to the next block's.
#[derive(Clone, Serialize, Deserialize)]
struct Block {
    first: CompactString,
    span: Span,
    has_characters: bool,
}

/// A record, as a block holds it.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Held<Json> {
    Json(Json),
    /// A character is in sled. This is its spare copy, whose checksum sled's must match.
    Character(Span),
}

type Records<'a> = Vec<(&'a str, Held<&'a str>)>;
/// A record that has not been checked for being text, which most that a search passes need not be.
type Unchecked<'a> = (&'a [u8], Held<&'a [u8]>);

pub struct Blocks<'a> {
    table: TableId,
    archive: Arc<Archive>,
    characters: &'a Characters,
    pub head: Option<String>,
    /// Each with its records, once they have been needed.
    blocks: Vec<(Block, OnceCell<Vec<u8>>)>,
}

impl<'a> Blocks<'a> {
    /// A table with no root has no records.
    pub fn open(
        table: TableId,
        root: Option<Span>,
        archive: Arc<Archive>,
        characters: &'a Characters,
    ) -> Result<Self, Unreadable> {
        let mut listed = Root::default();
        if let Some(root) = root {
            listed = postcard::from_bytes(&archive.read(root)?).or(Err(Unreadable))?;
        }
        let blocks = listed
            .blocks
            .into_iter()
            .map(|block| (block, OnceCell::new()));
        Ok(Self {
            table,
            archive,
            characters,
            head: listed.head,
            blocks: blocks.collect(),
        })
    }

    /// The place of the block that a path belongs in.
    fn place_of(&self, path: &str) -> usize {
        let is_not_after = |(block, _): &(Block, _)| *block.first <= *path;
        self.blocks.partition_point(is_not_after).saturating_sub(1)
    }

    fn unpacked(&self, place: usize) -> Result<Option<&[u8]>, Unreadable> {
        let Some((block, unpacked)) = self.blocks.get(place) else {
            return Ok(None);
        };
        if let Some(bytes) = unpacked.get() {
            return Ok(Some(bytes));
        }
        let packed = self.archive.read(block.span)?;
        let bytes = lz4_flex::block::decompress_size_prepended(&packed).or(Err(Unreadable))?;
        Ok(Some(unpacked.get_or_init(|| bytes)))
    }

    fn records_in(&self, place: usize) -> Result<Records<'_>, Unreadable> {
        match self.unpacked(place)? {
            Some(bytes) => postcard::from_bytes(bytes).or(Err(Unreadable)),
            None => Ok(Vec::new()),
        }
    }

    /// The records of one block whose paths start with `prefix`. It reads no further than those.
    fn matching(&self, place: usize, prefix: &str) -> Result<Records<'_>, Unreadable> {
        let mut found = Vec::new();
        let Some(bytes) = self.unpacked(place)? else {
            return Ok(found);
        };
        let (count, mut rest) = postcard::take_from_bytes::<usize>(bytes).or(Err(Unreadable))?;
        for _ in 0..count {
            let ((path, _), later) =
                postcard::take_from_bytes::<Unchecked>(rest).or(Err(Unreadable))?;
            if path.starts_with(prefix.as_bytes()) {
                found.push(postcard::from_bytes(rest).or(Err(Unreadable))?);
            } else if path > prefix.as_bytes() {
                break;
            }
            rest = later;
        }
        Ok(found)
    }

    fn json(&self, path: &str, held: Held<&str>) -> Result<Arc<str>, Unreadable> {
        match held {
            Held::Json(json) => Ok(json.into()),
            Held::Character(spare) => self.characters.get(self.table, path, spare, &self.archive),
        }
    }

    pub fn get(&self, path: &str) -> Result<Value, Unreadable> {
        let records = self.matching(self.place_of(path), path)?;
        let found = records.first().filter(|(own, _)| *own == path);
        found.map(|&(_, held)| self.json(path, held)).transpose()
    }

    /// The records whose paths start with `prefix`, in order. A block that cannot be read gives one
    /// error, and the rest follow it.
    pub fn scan(&self, prefix: &str) -> impl Iterator<Item = Result<Stored, Unreadable>> {
        let first = self.place_of(prefix);
        let may_have_more = move |&place: &usize| {
            let (block, _) = &self.blocks[place];
            place == first || block.first.starts_with(prefix)
        };
        let places = (first..self.blocks.len()).take_while(may_have_more);

        places
            .map(move |place| self.matching(place, prefix))
            .flatten_ok()
            .map(|record| {
                let (path, held) = record?;
                Ok((path.to_owned(), self.json(path, held)?))
            })
    }

    /// The spare copy of each character.
    pub fn spares(&self) -> impl Iterator<Item = Result<Stored, Unreadable>> {
        let places = self
            .blocks
            .iter()
            .positions(|(block, _)| block.has_characters);
        let records = places.map(|place| self.records_in(place)).flatten_ok();
        let spares = records.filter_map_ok(|(path, held)| match held {
            Held::Character(spare) => Some((path, spare)),
            Held::Json(_) => None,
        });
        spares.map(|found| {
            let (path, spare) = found?;
            Ok((path.to_owned(), self.archive.read_text(spare)?))
        })
    }

    /// Writes the table again with some changes, and gives its new root, unless nothing is left.
    /// A block that cannot be read stays as it is, so the table goes on being seen as damaged.
    pub fn changed(&self, changes: &Changes, out: &mut Batch) -> Result<Option<Span>> {
        let mut by_block = changes
            .records
            .iter()
            .into_group_map_by(|(path, _)| self.place_of(path));
        let mut written = Vec::new();
        for place in 0..self.blocks.len().max(1) {
            let old = self.blocks.get(place).map(|(block, _)| block.clone());
            let Some((changes, Ok(records))) = by_block
                .remove(&place)
                .map(|changes| (changes, self.records_in(place)))
            else {
                written.extend(old);
                continue;
            };
            let mut records = BTreeMap::from_iter(records);
            for (path, value) in changes {
                match self.hold(path, value.as_deref(), out)? {
                    Some(held) => records.insert(path, held),
                    None => records.remove(path.as_str()),
                };
            }
            written.extend(pack(&Vec::from_iter(records), out)?);
        }
        root_of(changes.head.as_deref(), &written, out)
    }

    /// Sends a character to sled, and gives what the block is to hold for any record.
    fn hold<'j>(
        &self,
        path: &str,
        json: Option<&'j str>,
        out: &mut Batch,
    ) -> Result<Option<Held<&'j str>>> {
        if kind_of(path) != characters::KIND {
            return Ok(json.map(Held::Json));
        }
        self.characters.put(self.table, path, json);
        let spare = json.map(|json| out.add(json.as_bytes())).transpose()?;
        Ok(spare.map(Held::Character))
    }

    /// Writes the table to another archive, and gives its root there.
    pub fn copied(&self, out: &mut Batch) -> Result<Option<Span>> {
        let mut written = Vec::new();
        for (place, (block, _)) in self.blocks.iter().enumerate() {
            let lost = || Block {
                span: Span::LOST,
                ..block.clone()
            };
            if block.has_characters {
                match self.records_in(place) {
                    Ok(records) => written.extend(self.copy_with_spares(records, out)?),
                    Err(Unreadable) => written.push(lost()),
                }
            } else {
                written.push(match self.archive.read(block.span) {
                    Ok(packed) => Block {
                        span: out.add(&packed)?,
                        ..block.clone()
                    },
                    Err(Unreadable) => lost(),
                });
            }
        }
        root_of(self.head.as_deref(), &written, out)
    }

    /// A spare copy that has been damaged is made again from sled.
    fn copy_with_spares(&self, mut records: Records, out: &mut Batch) -> Result<Vec<Block>> {
        for (path, held) in &mut records {
            if let Held::Character(spare) = *held {
                let from_sled = |_| self.json(path, *held);
                *held = Held::Character(match self.archive.read_text(spare).or_else(from_sled) {
                    Ok(json) => out.add(json.as_bytes())?,
                    Err(Unreadable) => Span::LOST,
                });
            }
        }
        pack(&records, out)
    }
}

/// Writes records as one block or several.
fn pack(records: &[(&str, Held<&str>)], out: &mut Batch) -> Result<Vec<Block>> {
    let (others, bulky) = records.split_at(records.partition_point(|(path, _)| *path < BULKY));
    // Bulky records are added at the end, so their blocks are filled. Others may be added anywhere.
    let total: usize = others.iter().map(size).sum();
    let evenly = total / total.div_ceil(BLOCK_BYTES).max(1);
    let mut blocks = Vec::new();
    for (mut rest, wanted) in [(others, evenly), (bulky, BLOCK_BYTES)] {
        while !rest.is_empty() {
            let mut bytes = 0;
            let last = rest.iter().tuple_windows().position(|(record, next)| {
                bytes += size(record);
                let ends_its_kind = || kind_of(record.0) != kind_of(next.0);
                bytes > wanted || (bytes > SMALL_BYTES && ends_its_kind())
            });
            let (taken, left) = rest.split_at(last.map_or(rest.len(), |last| last + 1));
            blocks.push(block_of(taken, out)?);
            rest = left;
        }
    }
    Ok(blocks)
}

fn size((path, held): &(&str, Held<&str>)) -> usize {
    match held {
        Held::Json(json) => path.len() + json.len(),
        Held::Character(_) => path.len() + size_of::<Span>(),
    }
}

fn block_of(records: &[(&str, Held<&str>)], out: &mut Batch) -> Result<Block> {
    let (first, _) = records[0];
    let is_character = |(_, held): &(&str, Held<&str>)| matches!(held, Held::Character(_));
    let packed = lz4_flex::block::compress_prepend_size(&postcard::to_stdvec(records)?);
    Ok(Block {
        first: first.into(),
        span: out.add(&packed)?,
        has_characters: records.iter().any(is_character),
    })
}

/// Writes a [`Root`].
fn root_of(head: Option<&str>, blocks: &[Block], out: &mut Batch) -> Result<Option<Span>> {
    if blocks.is_empty() {
        return Ok(None);
    }
    out.add(&postcard::to_stdvec(&(head, blocks))?).map(Some)
}
