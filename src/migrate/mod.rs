//! Bringing what an earlier Thrum stored up to the present format.
//!
//! This is the only module that knows format 1. It works on JSON, so that no old type need be kept.
//! An upgrade is a backup of the old store and then a restore of that, so the old store is whole
//! until one rename replaces it.

mod card;
mod character;
mod games;
mod journal;
mod json;
mod store;
mod table;

use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::Value;

use crate::store::backup::{self, Written};
use crate::store::folder::{self, Folder};
use crate::store::restore::Staged;
use crate::store::{FORMAT, Loss, Store};
use crate::table::Catalog;
use store::OldStore;

/// Opens the store in a folder, after upgrading it if it is in an earlier format.
pub fn open(folder: Arc<Folder>, catalog: &Catalog, loss: Loss) -> Result<Arc<Store>> {
    if OldStore::is_in(&folder) {
        upgrade(&folder, catalog)?;
    }
    Store::open(folder, loss)
}

fn upgrade(folder: &Folder, catalog: &Catalog) -> Result<()> {
    let Written { path, damaged, .. } = back_up_old_store(folder)?;
    tracing::info!(
        "upgrading the store to format {FORMAT}, from its backup in {}",
        path.display()
    );
    let staged = Staged::load(folder, &path, None, &mut |_, _| {});
    let staged = staged.and_then(|staged| convert(&staged, catalog).map(|()| staged));
    if staged.is_err() {
        std::fs::remove_file(&path)?;
    }
    let staged = staged.context("the store cannot be upgraded, and is as it was")?;
    match staged.adopt(folder)? {
        Some(old) if damaged.is_empty() => folder::remove(&old)?,
        Some(old) => tracing::error!(
            "the old store, which is kept in {}, was damaged, so these servers start empty: {}; \
             `thrum restore --server ID` brings one back",
            old.display(),
            damaged.iter().join(", ")
        ),
        None => {}
    }
    Ok(())
}

/// This backup is never rotated away, since it is the only way back to an older Thrum.
fn back_up_old_store(folder: &Folder) -> Result<Written> {
    let scratch = folder.scratch("upgrading")?;
    let written = OldStore::open(folder, &scratch).and_then(|old| {
        let tables = old.tables().map_err(|error| folder.damaged(error))?;
        let path = backup::next_path(folder.path(), &format!("before-format-{FORMAT}"))?;
        backup::write(&path, 1, &tables, |table| old.records(table))
    });
    folder::remove(&scratch)?;
    written
}

/// Converts every table of a backup that is in an earlier format.
pub fn convert(staged: &Staged, catalog: &Catalog) -> Result<()> {
    if staged.format == FORMAT {
        return Ok(());
    }
    for id in staged.store.tables() {
        table::upgrade(&staged.store, catalog, id).with_context(|| format!("in server {id}"))?;
        staged.store.catch_up()?;
    }
    Ok(())
}

/// How to bring each record in one top-level part of an exported file up to the present format, or
/// `None` if they need no change. Whatever is malformed is passed on, for the importer to name.
pub fn exported_records(part: &str, format: u32) -> Option<fn(&mut Value)> {
    match part {
        _ if format == FORMAT => None,
        "character" | "characters" => Some(character::unmet),
        _ => Some(games::record_exported_as(part)?.convert),
    }
}
