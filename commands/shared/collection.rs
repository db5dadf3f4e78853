//! The records that go into exports. Registering one also lets `/forget-me` clear it.

use thrum::table::{Error, LogEntry};

use super::file::{Layout, Part};
use super::prelude::*;

/// A kind of record that belongs in a server's export.
pub trait Collected: Record {
    /// How many a table can hold.
    const MOST: usize;

    /// The people whose record it is. It is deleted when one of them asks to be forgotten.
    fn people(&self) -> Vec<PersonId> {
        Vec::new()
    }

    /// Stores one from a file, with whatever checks typing would have met.
    fn restore(&self, table: &mut Table) -> Result<()> {
        Ok(table.tx.put(self)?)
    }

    fn remove(&self, table: &mut Table) -> Result<()> {
        Ok(table.tx.delete::<Self>(self.id())?)
    }
}

/// A [`Collected`] with its type erased.
#[derive(Clone, Copy)]
pub struct Collection {
    /// Its key in the file.
    pub name: &'static str,
    pub count: fn(&Table) -> usize,
    /// All of its records, as a JSON array.
    pub export: fn(&Table, Layout) -> Result<String>,
    pub import: fn(&mut Table, &Part) -> Result<()>,
    /// Deletes a person's records, or with nobody given, all of them.
    pub purge: fn(&mut Table, Option<PersonId>) -> Result<()>,
    /// Whether an entry of the journal keeps a copy of one of a person's records.
    pub is_kept_in: fn(&LogEntry, PersonId) -> anyhow::Result<bool>,
}

impl Collection {
    pub fn of<R: Collected>(name: &'static str) -> Self {
        Self {
            name,
            count: |table| table.tx.count::<R>(),
            export: |table, layout| layout.json(&table.tx.all::<R>()?),
            import: import::<R>,

            purge: purge::<R>,
            is_kept_in: |entry, person| {
                let copies = entry.earlier::<R>()?;
                Ok(copies
                    .iter()
                    .any(|record| record.people().contains(&person)))
            },
        }
    }
}

fn import<R: Collected>(table: &mut Table, part: &Part) -> Result<()> {
    let name = &part.name;
    for (record, number) in part.records::<R>(R::MOST)?.zip(1..) {
        let record = record?;
        let restored = match table.tx.get::<R>(record.id())? {
            Some(_) => Err(refusal!("It is there twice.").into()),
            None => record.restore(table),
        };
        if let Err(Error::Refused(why, _)) = restored {
            refuse!("That file cannot be imported. Entry {number} of {name}: {why}");
        }
        restored?;
        table.require_within_quota()?;
        for person in record.people() {
            table.enrol(person)?;
        }
    }
    Ok(())
}

fn purge<R: Collected>(table: &mut Table, person: Option<PersonId>) -> Result<()> {
    for record in table.tx.all::<R>()? {
        if person.is_none_or(|person| record.people().contains(&person)) {
            record.remove(table)?;
        }
    }
    Ok(())
}

/// A kind of record that is not on a sheet, and still goes with its owner into their export.
#[derive(Clone, Copy)]
pub struct Belongings {
    /// Its key in the file.
    pub name: &'static str,
    /// One character's, as a JSON array.
    pub export: fn(&Table, CharacterId, Layout) -> Result<String>,
    /// Deletes a character's, before a file replaces their sheet.
    pub clear: fn(&mut Table, CharacterId) -> Result<()>,
    /// Gives a character those from a file.
    pub import: fn(&mut Table, &Character, &Part) -> Result<Vec<Renamed>>,
}

/// Something from a file whose name was taken at this table.
#[derive(Serialize, Deserialize)]
pub struct Renamed {
    pub from: Name,
    pub to: Name,
}
