//! The tasks that work on a stopped bot's store: `backup`, `restore`, `check` and `forget`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use thrum::ids::{PersonId, TableId};
use thrum::migrate;
use thrum::store::erasures::Erased;
use thrum::store::folder::{self, Folder};
use thrum::store::restore::Staged;
use thrum::store::{Loss, Store, backup};
use thrum::table::{Catalog, forget_everywhere, salvage};
use thrum::text::counted;

use crate::shared::feature;

/// Reports once a second, so a small store reports nothing.
fn progress() -> impl FnMut(usize, usize) {
    let mut last = Instant::now();
    move |done, servers| {
        if last.elapsed().as_secs() > 0 {
            eprintln!("{done} of {servers} servers");
            last = Instant::now();
        }
    }
}

/// Runs `task` on a store that is there already, and closes it.
fn with_store<T>(
    data: &Path,
    loss: Loss,
    task: impl FnOnce(&Store, &Catalog) -> Result<T>,
) -> Result<T> {
    ensure!(
        folder::has_store(data),
        "there is no store in {} (the terminal's needs --play)",
        data.display()
    );
    let catalog = feature::catalog();
    let store = migrate::open(Folder::lock(data)?, &catalog, loss)?;
    let done = task(&store, &catalog);
    let closed = store.close();
    done.and_then(|done| closed.map(|()| done))
}

fn servers(tables: impl IntoIterator<Item = TableId>) -> String {
    let ids = tables.into_iter().collect_vec();
    let noun = if ids.len() == 1 { "server" } else { "servers" };
    format!("{noun} {}", ids.iter().join(", "))
}

pub fn back_up(data: &Path, file: Option<&Path>) -> Result<()> {
    let written = with_store(data, Loss::Refuse, |store, _| {
        store.back_up(file, &mut progress())
    })?;
    println!(
        "Backed up {} records to {}",
        written.records,
        written.path.display()
    );
    if !written.damaged.is_empty() {
        bail!(
            "the backup leaves out the damaged {}; run `thrum check`",
            servers(written.damaged)
        );
    }
    Ok(())
}

/// Loads a backup beside the store, brings it up to date, and erases from it all that has been
/// erased since. A server that the host asks for by its id is theirs to bring back.
fn stage(folder: &Folder, catalog: &Catalog, file: &Path, only: Option<TableId>) -> Result<Staged> {
    let prepared = || -> Result<Staged> {
        let staged = Staged::load(folder, file, only, &mut progress())?;
        migrate::convert(&staged, catalog)?;
        for &erased in &staged.erased {
            match erased {
                Erased::Person(person) => forget_everywhere(&staged.store, catalog, person)?,
                Erased::Table(table) if only.is_none() => {
                    staged.store.replace(table, Vec::new())?
                }
                Erased::Table(_) | Erased::Member(..) => {}
            }
        }
        Ok(staged)
    };
    prepared().with_context(|| {
        format!(
            "{} cannot be restored, and nothing was changed",
            file.display()
        )
    })
}

pub fn restore(data: &Path, file: Option<PathBuf>, server: Option<TableId>) -> Result<()> {
    let newest_first = match file {
        Some(file) => vec![file],
        None => backup::list(data).into_iter().rev().collect(),
    };
    let Some(newest) = newest_first.first() else {
        bail!(
            "there is no backup in {}; name a file",
            backup::folder_in(data).display()
        )
    };
    let folder = Folder::lock(data)?;
    if let Some(server) = server {
        return restore_one(folder, &newest_first, server);
    }
    let staged = stage(&folder, &feature::catalog(), newest, None)?;
    let records = staged.records;
    let damaged = staged.damaged.clone();
    let replaced = staged.adopt(&folder)?;
    println!("Restored {records} records from {}", newest.display());
    if !damaged.is_empty() {
        println!(
            "It leaves out the damaged {}; `thrum restore --server ID` finds an older copy",
            servers(damaged)
        );
    }
    if let Some(replaced) = replaced {
        println!(
            "The store that it replaced is in {}; delete that when you are sure",
            replaced.display()
        );
    }
    Ok(())
}

/// Restores one server from the first of `backups` that has it.
fn restore_one(folder: Arc<Folder>, backups: &[PathBuf], server: TableId) -> Result<()> {
    let catalog = feature::catalog();
    for file in backups {
        let staged = stage(&folder, &catalog, file, Some(server))?;
        let records = staged.store.begin(server)?.records()?;
        drop(staged);
        if !records.is_empty() {
            let store = migrate::open(folder, &catalog, Loss::Refuse)?;
            store.replace(server, records)?;
            store.close()?;
            println!("Restored server {server} from {}", file.display());
            return Ok(());
        }
    }
    bail!(
        "{} has no server {server}, and nothing was changed",
        backups.iter().map(|file| file.display()).join(" or ")
    )
}

pub fn check(data: &Path, loss: Loss) -> Result<()> {
    with_store(data, loss, |store, catalog| {
        if store.check(&mut progress())? {
            println!("Some characters were mended from their second copies.");
        }
        let findings = store.findings();
        if findings.lost_recent_changes {
            println!("The redo log was damaged. All that came before the damage is kept.");
        }
        if !findings.damaged.is_empty() && loss == Loss::Refuse {
            bail!(
                "some records of {} are damaged; `thrum restore --server ID` takes a server back \
                 to \
                 its newest backup, and `thrum check --accept-loss` keeps all of it that can be \
                 read",
                servers(findings.damaged)
            );
        }
        for &server in &findings.damaged {
            let characters = salvage(store, catalog, server)?;
            println!(
                "Server {server} keeps {} and all else that could be read, without its log or its \
                 open cards.",
                counted(characters, "character")
            );
        }
        println!(
            "The store is sound, with {}.",
            counted(store.tables().len(), "server")
        );
        Ok(())
    })
}

pub fn forget(data: &Path, person: Option<PersonId>, server: Option<TableId>) -> Result<()> {
    with_store(data, Loss::Refuse, |store, catalog| {
        if let Some(person) = person {
            forget_everywhere(store, catalog, person)?;
        }
        if let Some(server) = server {
            store.note_erased(Erased::Table(server))?;
            store.replace(server, Vec::new())?;
        }
        store.purge()
    })?;
    println!("Erased. Backups keep a copy until they are replaced, and a restore leaves it out.");
    Ok(())
}
