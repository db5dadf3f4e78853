//! Adding things of a table's own to a game, and taking them away.

use thrum::rules::common::line;
use thrum::rules::fate::Ladder;
use thrum::text::split_list;

use super::prelude::*;

/// Of each kind, at one table.
const MOST_HOME_MADE: usize = 50;

/// Something that a GM adds to a game. It is stored as a [`Stored`].
pub trait HomeMade: Clone + Serialize + serde::de::DeserializeOwned + 'static {
    /// What it is stored as. Never change it.
    const KIND: &'static str;
    /// What it is called in a sentence.
    const NOUN: &'static str;

    fn name(&self) -> &Name;

    /// Whether the game has something of that name already.
    fn is_reserved(name: &Name) -> bool;
}

/// Something home-made as a record. Register `Collection::of::<Stored<_>>` for each kind.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stored<H>(H);

impl<H: HomeMade> Record for Stored<H> {
    const KIND: &'static str = H::KIND;
    type Id = Name;

    fn id(&self) -> Name {
        self.0.name().clone()
    }
}

impl<H: HomeMade> Collected for Stored<H> {
    const MOST: usize = MOST_HOME_MADE;

    fn restore(&self, table: &mut Table) -> Result<()> {
        define(table, &self.0)
    }
}

/// All that the table has added of one kind, by name.
pub fn all<H: HomeMade>(table: &Table) -> Result<Vec<H>> {
    let stored = table.tx.all::<Stored<H>>()?;
    Ok(stored.into_iter().map(|Stored(made)| made).collect())
}

/// The one of exactly this name.
pub fn called<H: HomeMade>(table: &Table, name: &Name) -> Result<Option<H>> {
    let stored = table.tx.get::<Stored<H>>(name.clone())?;
    Ok(stored.map(|Stored(made)| made))
}

/// Stores something home-made, in place of any of that name.
pub fn define<H: HomeMade>(table: &mut Table, made: &H) -> Result<()> {
    table.require_gm(&format!("add a home-made {}", H::NOUN))?;
    let name = made.name();
    if H::is_reserved(name) {
        refuse!("{name} is a name that the game already uses.");
    }
    require_writable(name)?;
    let is_new = called::<H>(table, name)?.is_none();
    if is_new && table.tx.count::<Stored<H>>() >= MOST_HOME_MADE {
        refuse!("The limit is {MOST_HOME_MADE} home-made {}s.", H::NOUN);
    }
    Ok(table.tx.put(&Stored(made.clone()))?)
}

/// Refuses a name that a sheet's line would read as something else.
pub fn require_writable(name: &Name) -> Result<()> {
    let items = line::read(name.as_str(), Some(Ladder::value_of)).unwrap_or_default();
    let reads_back = matches!(&items[..], [only] if only.number.is_none() && only.name.is(name));
    if !reads_back || split_list(name.as_str()).len() != 1 {
        refuse!(
            "{name} could not be written on a sheet. Leave out numbers, ladder words, brackets and \
             commas."
        );
    }
    Ok(())
}

/// Deletes the one of exactly this name, and says whether there was one.
pub fn remove<H: HomeMade>(table: &mut Table, name: &Name) -> Result<bool> {
    table.require_gm("remove what the table has added")?;
    let was_there = called::<H>(table, name)?.is_some();
    table.tx.delete::<Stored<H>>(name.clone())?;
    Ok(was_there)
}
