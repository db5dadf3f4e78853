//! Work on tables that no command at them asks for: forgetting a person, and salvaging a damaged one.

use super::card::StoredCard;
use super::{Authority, Call, Catalog, LogEntry, Person, Place, Result, Table, Venue};
use crate::dice::Loaded;
use crate::ids::{PersonId, TableId};
use crate::rules::common::Character;
use crate::store::erasures::Erased;
use crate::store::{Record, Store, kind_of};

/// The kinds of record that are worked out from the characters and the cards.
const INDEXES: [&str; 9] = [
    "~known",
    "~unmet",
    "~owned",
    "~party",
    "~extra",
    "~waiting",
    "~loose",
    "~tied",
    "~competing",
];

fn upkeep_call(table: TableId) -> Call {
    Call {
        interaction: 0,
        table,
        place: Place::default(),
        person: Person::anonymous(),
        authority: Authority::Manager,
        venue: Venue::Shared,
        label: String::new(),
    }
}

impl<'a> Table<'a> {
    /// Waits for a table's lock, for work that is Thrum's own and has every right.
    pub fn for_upkeep(store: &'a Store, catalog: &'a Catalog, table: TableId) -> Result<Self> {
        Self::with(
            store.begin(table)?,
            catalog,
            upkeep_call(table),
            Loaded::default(),
        )
    }

    /// Lists every character and card, at a table that has no indexes.
    pub fn build_indexes(&mut self) -> Result<()> {
        for character in self.tx.all::<Character>()? {
            self.list(&character)?;
            // Storing a record again gives it the form that saving it unchanged would, so that
            // doing so is not mistaken for a change.
            self.tx.put_unjournaled(&character)?;
        }
        for card in self.tx.all::<StoredCard>()? {
            let card = self.relisted(card)?;
            self.list_card(&card)?;
            self.tx.put_unjournaled(&card)?;
        }
        Ok(())
    }
}

/// Takes a person out of every table that has them, and notes that they asked. At a table that is
/// damaged, that waits until it is mended.
pub fn forget_everywhere(store: &Store, catalog: &Catalog, person: PersonId) -> Result<()> {
    for id in store.tables_of(person) {
        match forget_at(store, catalog, id, person) {
            Err(error) if error.is_damage() => store.note_erased(Erased::Member(person, id))?,
            done => done?,
        }
    }
    Ok(store.note_erased(Erased::Person(person))?)
}

/// Takes a person out of one table.
fn forget_at(store: &Store, catalog: &Catalog, id: TableId, person: PersonId) -> Result<()> {
    let mut table = Table::for_upkeep(store, catalog, id)?;
    if let Some(forget) = catalog.forget {
        forget(&mut table, person)?;
    }
    drop(table.tx.commit()?);
    Ok(())
}

/// Makes a damaged table of all that can still be read, less its log and its cards, which may
/// depend on what cannot. Returns how many characters it has.
pub fn salvage(store: &Store, catalog: &Catalog, id: TableId) -> Result<usize> {
    let mut records = store.salvage(id);
    records.retain(|(path, _)| {
        let kind = kind_of(path);
        !INDEXES.contains(&kind) && kind != LogEntry::KIND && kind != StoredCard::KIND
    });
    let mut table = Table::with(
        store.begin_afresh(id),
        catalog,
        upkeep_call(id),
        Loaded::default(),
    )?;
    table.tx.load(records)?;
    table.build_indexes()?;
    // Anyone who asked to be forgotten while it was damaged is still in it.
    for erased in store.erased()? {
        if let (Erased::Member(person, at), Some(forget)) = (erased, catalog.forget)
            && at == id
        {
            forget(&mut table, person)?;
        }
    }
    let characters = table.tx.count::<Character>();
    drop(table.tx.commit()?);
    Ok(characters)
}
