//! Adding a table's own Songs, items and Secrets, and taking them away.

use thrum::rules::arcane::HomeSecret;
use thrum::rules::song::{HomeItem, HomeSong};
use thrum::text::split_list;

use crate::prelude::*;

/// Of each kind, at one table.
const MOST_HOME_MADE: usize = 50;

impl Collected for HomeSong {
    const MOST: usize = MOST_HOME_MADE;
}

impl Collected for HomeItem {
    const MOST: usize = MOST_HOME_MADE;
}

impl Collected for HomeSecret {
    const MOST: usize = MOST_HOME_MADE;
}

/// Stores `record`, in place of any of that name. `reserved` are the names that the game has already.
pub fn define<R: Record<Id = Name>>(
    turn: &mut Turn,
    record: &R,
    what: &str,
    reserved: impl IntoIterator<Item = String>,
) -> Result<()> {
    turn.require_gm(&format!("add a {what}"))?;
    let name = record.id();
    if reserved.into_iter().any(|taken| name.is(taken)) {
        refuse!("{name} is a name that the game already uses.");
    }
    require_writable(&name)?;
    if turn.tx.get::<R>(name)?.is_none() && turn.tx.count::<R>() >= MOST_HOME_MADE {
        refuse!("The limit is {MOST_HOME_MADE} home-made {what}s.");
    }
    Ok(turn.tx.put(record)?)
}

/// Refuses a name that a sheet's line would read as something else.
pub fn require_writable(name: &Name) -> Result<()> {
    let read = thrum::character::line::read(name.as_str(), true).unwrap_or_default();
    if split_list(name.as_str()).len() != 1
        || !matches!(&read[..], [only] if only.number.is_none() && only.name.is(name))
    {
        refuse!("{name} could not be written on a sheet. Leave out numbers, ladder words, brackets and commas.");
    }
    Ok(())
}

/// Deletes the record of exactly that name, and says whether there was one.
pub fn remove<R: Record<Id = Name>>(turn: &mut Turn, name: &Name) -> Result<bool> {
    turn.require_gm("remove what the table has added")?;
    let was_there = turn.tx.get::<R>(name.clone())?.is_some();
    turn.tx.delete::<R>(name.clone())?;
    Ok(was_there)
}
