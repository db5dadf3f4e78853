//! A share of the tables, under one lock: where each one's root is, and what has changed since.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::archive::{Archive, Span};
use super::blocks::Blocks;
use super::characters::Characters;
use super::damage::Unreadable;
use super::index::Roots;
use super::record::path_of;
use super::{Stored, TableId, Value};
use crate::ids::PersonId;

/// Part of the stored format. A command holds a lock only briefly, so sharing one costs less than
/// tracking one for each table.
pub const PARTITIONS: usize = 509;

/// The kind of record that makes a person a member of a table. Its id is the person's.
pub const MEMBER: &str = "~member";
/// Not a real table. It has a record for each member of each table in the partition, under the
/// member's own path and then the table's id, so that one person's tables are found at once.
const MEMBERSHIPS: TableId = TableId(u64::MAX);

/// What has been committed to a table since its root was written.
#[derive(Clone, Default)]
pub struct Changes {
    /// Whether all that it had before these is gone.
    pub is_afresh: bool,
    /// The table's running totals, which every commit gives afresh.
    pub head: Option<String>,
    pub records: BTreeMap<String, Value>,
}

impl Changes {
    /// Those whose paths start with `prefix`.
    pub fn under(&self, prefix: &str) -> impl Iterator<Item = (&String, &Value)> {
        let from = self
            .records
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from.take_while(move |(path, _)| path.starts_with(prefix))
    }
}

pub struct Partition {
    archive: Arc<Archive>,
    roots: Roots,
    changes: BTreeMap<TableId, Changes>,
    /// The last commit here that replies must wait for.
    pub awaited: u64,
}

impl Partition {
    pub fn new(archive: Arc<Archive>, roots: Roots) -> Self {
        Self {
            archive,
            roots,
            changes: BTreeMap::new(),
            awaited: 0,
        }
    }

    /// Each table's root, for the index.
    pub fn roots(&self) -> Roots {
        self.roots.clone()
    }

    pub fn tables(&self) -> Vec<TableId> {
        let changed = self.changes.keys().copied();
        let all = self.roots.tables().merge(changed).dedup();
        all.filter(|&table| table != MEMBERSHIPS).collect()
    }

    pub fn changes(&self, table: TableId) -> Option<&Changes> {
        self.changes.get(&table)
    }

    /// What a table's changes are on top of.
    pub fn blocks<'c>(
        &self,
        table: TableId,
        characters: &'c Characters,
    ) -> Result<Blocks<'c>, Unreadable> {
        let is_afresh = self.changes(table).is_some_and(|changes| changes.is_afresh);
        let root = self.roots.get(table).filter(|_| !is_afresh);
        Blocks::open(table, root, self.archive.clone(), characters)
    }

    /// Takes in a commit, and says whether it is the table's first since its root was written.
    pub fn apply(&mut self, table: TableId, commit: Changes) -> bool {
        match self.changes.get_mut(&table) {
            Some(changes) if !commit.is_afresh => {
                changes.head = commit.head;
                changes.records.extend(commit.records);
                false
            }
            _ => self.changes.insert(table, commit).is_none(),
        }
    }

    /// Every table here that may have a person as a member.
    pub fn tables_of(&self, person: PersonId, characters: &Characters) -> Vec<TableId> {
        let member = path_of(MEMBER, &person);
        let listed = self.blocks(MEMBERSHIPS, characters);
        let listed = listed.and_then(|blocks| blocks.scan(&member).collect::<Result<Vec<_>, _>>());
        let Ok(listed) = listed else {
            return self.tables();
        };
        let table_in = |(path, _): &Stored| path[member.len()..].parse().ok().map(TableId);
        let lately = self.changes.iter();
        let lately = lately.filter(|(_, changes)| changes.records.contains_key(&member));
        let lately = lately.map(|(&table, _)| table);
        listed
            .iter()
            .filter_map(table_in)
            .chain(lately)
            .unique()
            .collect()
    }

    /// Moves every change into the archive and sled.
    pub fn settle(&mut self, characters: &Characters) -> Result<()> {
        let mut out = self.archive.batch();
        let mut roots = Vec::new();
        let mut memberships = Changes::default();
        for (&table, changes) in &self.changes {
            for (path, record) in changes.under(MEMBER) {
                memberships
                    .records
                    .insert(format!("{path}{table}"), record.as_ref().map(|_| "".into()));
            }
            if let Ok(blocks) = self.blocks(table, characters) {
                roots.push((table, blocks.changed(changes, &mut out)?));
            }
        }
        if !memberships.records.is_empty()
            && let Ok(blocks) = self.blocks(MEMBERSHIPS, characters)
        {
            roots.push((MEMBERSHIPS, blocks.changed(&memberships, &mut out)?));
        }
        out.flush()?;

        self.changes.clear();
        for (table, root) in roots {
            self.roots.set(table, root);
        }
        Ok(())
    }

    /// Copies all that is live to a new archive, once it has been settled.
    pub fn move_to(&mut self, archive: &Arc<Archive>, characters: &Characters) -> Result<()> {
        let mut out = archive.batch();
        let mut roots = Roots::default();
        let mut memberships = Changes::default();
        for table in self.tables() {
            let Ok(blocks) = self.blocks(table, characters) else {
                roots.set(table, Some(Span::LOST));
                continue;
            };
            roots.set(table, blocks.copied(&mut out)?);
            for (path, _) in blocks.scan(MEMBER).flatten() {
                memberships
                    .records
                    .insert(format!("{path}{table}"), Some("".into()));
            }
        }
        // Listing the members afresh drops those of erased tables, and mends any damage to the
        // list.
        let unlisted = Blocks::open(MEMBERSHIPS, None, archive.clone(), characters)?;
        roots.set(MEMBERSHIPS, unlisted.changed(&memberships, &mut out)?);
        out.flush()?;

        self.roots = roots;
        self.archive = archive.clone();
        Ok(())
    }

    /// The characters that sled has for those tables whose blocks cannot vouch for them.
    pub fn stranded_characters(&self, characters: &Characters) -> Vec<(TableId, Vec<Stored>)> {
        let is_stranded = |&table: &TableId| {
            let blocks = self.blocks(table, characters);
            !blocks.is_ok_and(|blocks| blocks.spares().all(|spare| spare.is_ok()))
        };
        let stranded = self.tables().into_iter().filter(is_stranded);
        stranded
            .map(|table| (table, characters.unchecked(table)))
            .collect()
    }

    /// Puts the spare copy of each of a table's characters into sled.
    pub fn refill(&self, table: TableId, characters: &Characters) {
        if let Ok(blocks) = self.blocks(table, characters) {
            for (path, json) in blocks.spares().flatten() {
                characters.put(table, &path, Some(&json));
            }
        }
    }
}
