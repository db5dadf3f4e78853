//! Converting one table.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use itertools::Itertools;
use serde_json::Value;

use super::card::{self, OldCard};
use super::journal::{self, OldEntry};
use super::json::{read, role_to_actor};
use super::{character, games};

use crate::ids::{ChannelId, CharacterId, PersonId, TableId};
use crate::rules::common::{Actor, Character, CharacterKind};
use crate::store::journal::Entry;
use crate::store::{MEMBER, Record, Store, kind_of};
use crate::table::card::StoredCard;
use crate::table::{Action, Appointment, Catalog, LogEntry, Member, Person, Seats, Table};
use crate::text::Name;

/// The kinds that format 1 kept as indexes. They are built afresh.
const INDEXES: [&str; 7] = [
    "named",
    "owned",
    "present",
    "extra",
    "loose",
    "part",
    "unsettled",
];
const UPLOAD: &str = "~~upload";
const DEVICE: &str = "device";

/// What converting one record needs to know of the rest of its table.
#[derive(Default)]
pub struct OldTable {
    /// Its cards, oldest first.
    pub cards: Vec<OldCard>,
    /// The latest copy of every character, deleted ones included, in format 1.
    sheets: BTreeMap<CharacterId, Value>,
    /// The characters that a public action or a card has named.
    met: BTreeSet<CharacterId>,
    names: BTreeMap<PersonId, Name>,
    /// Everyone of whom it holds anything, and every channel in its log.
    people: BTreeSet<PersonId>,
    channels: BTreeSet<ChannelId>,
    /// Its devices, which their owners' sheets now list.
    devices: Vec<Value>,
}

/// Converts a table.
pub fn upgrade(store: &Store, catalog: &Catalog, id: TableId) -> Result<()> {
    let mut table = Table::for_upkeep(store, catalog, id)?;
    let records = table.tx.records()?;
    let mut old = OldTable::default();
    // The journal comes first, so that a character's present sheet replaces the earlier ones.
    let (entries, others): (Vec<_>, Vec<_>) = records
        .iter()
        .partition(|(path, _)| kind_of(path) == LogEntry::KIND);
    for (path, json) in entries.into_iter().chain(others) {
        old.survey(path, json)?;
    }
    for (path, json) in &records {
        let new = if old.is_dropped(path) {
            None
        } else {
            Some(old.convert(path, json)?.to_string())
        };
        table.tx.put_json(path, new)?;
    }
    table.build_indexes()?;
    for entry in table.rehearse(relisted_entries)? {
        table.tx.put_unjournaled(&entry)?;
    }
    for &person in &old.people {
        table.enrol(person)?;
    }
    if let Some(person) = old.owner_of_dm(id) {
        let member = table.tx.get::<Member>(person)?.unwrap_or_default();
        table.tx.put_unjournaled(&Member {
            is_own_dm: true,
            ..member
        })?;
    }
    drop(table.tx.commit()?);
    Ok(())
}

impl OldTable {
    fn survey(&mut self, path: &str, json: &str) -> Result<()> {
        match kind_of(path) {
            Character::KIND => {
                let sheet: Value = serde_json::from_str(json)?;
                self.people
                    .extend(read::<PersonId>(&sheet["player"]["person"]).ok());
                self.sheets.insert(read(&sheet["id"])?, sheet);
            }
            StoredCard::KIND => {
                let card: Value = serde_json::from_str(json)?;
                if card["state"]["veil"]["visibility"] != "Private" {
                    self.met.extend(read::<Vec<CharacterId>>(&card["cast"])?);
                }
                self.cards.push(read(&card)?);
            }
            LogEntry::KIND => {
                let OldEntry { event, changes, .. } = serde_json::from_str(json)?;
                if !event.private {
                    self.met.extend(event.characters);
                }
                self.channels.insert(event.channel);
                self.names.insert(event.person, event.name);
                for (path, earlier) in changes {
                    if let (Character::KIND, Some(earlier)) = (kind_of(&path), earlier) {
                        self.survey(&path, earlier.get())?;
                    }
                }
            }
            DEVICE => self.devices.push(serde_json::from_str(json)?),
            MEMBER | Seats::KIND | Appointment::KIND => {
                let record: Value = serde_json::from_str(json)?;
                self.people.insert(read(&record["person"])?);
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether a record is an index, which is built afresh, or a file that was never confirmed.
    pub fn is_dropped(&self, path: &str) -> bool {
        INDEXES.contains(&kind_of(path)) || kind_of(path) == UPLOAD
    }

    /// Format 1 did not say which tables were DMs. One has its channel's id, and only one person.
    fn owner_of_dm(&self, id: TableId) -> Option<PersonId> {
        let is_a_channel = self.channels.iter().eq([&ChannelId(id.0)]);
        let only = self.people.iter().exactly_one().ok();
        only.copied().filter(|_| is_a_channel)
    }

    /// Converts a record of any kind.
    pub fn convert(&self, path: &str, json: &str) -> Result<Value> {
        let kind = kind_of(path);
        if kind == LogEntry::KIND {
            return journal::convert(serde_json::from_str(json)?, self);
        }
        let mut record: Value = serde_json::from_str(json)?;
        match kind {
            StoredCard::KIND => return card::convert(&read(&record)?, self),
            Character::KIND => {
                if self.met.contains(&read(&record["id"])?) {
                    character::convert(&mut record);
                } else {
                    character::unmet(&mut record);
                }
                games::list_devices(&mut record, &self.devices)?;
            }

            _ => {
                if let Some(stored) = games::record_stored_as(kind) {
                    (stored.convert)(&mut record);
                }
            }
        }
        Ok(record)
    }

    /// A character's sheet, in format 1.
    pub fn sheet(&self, id: CharacterId) -> Option<&Value> {
        self.sheets.get(&id)
    }

    /// Who a character is, if the table has any copy of them.
    pub fn actor(&self, id: CharacterId) -> Option<Actor> {
        let mut sheet = self.sheet(id)?.clone();
        role_to_actor(&mut sheet);
        if sheet.get("player").is_none() {
            sheet["player"] = "gm".into();
        }
        let mut actor: Actor = read(&sheet).ok()?;
        actor.is_hidden = actor.kind == CharacterKind::Npc && !self.met.contains(&id);
        Some(actor)
    }

    /// A person, under the last name that the log has for them.
    pub fn person(&self, id: PersonId) -> Person {
        let name = self.names.get(&id).cloned();
        Person {
            id,
            name: name.unwrap_or_else(|| Name::fitted("Someone")),
        }
    }
}

/// The entries that keep an earlier card, with what the indexes should say of each such card. That
/// depends on the sheets of its time, so this winds the table back, and the caller must not keep
/// what it writes.
fn relisted_entries(table: &mut Table) -> crate::table::Result<Vec<LogEntry>> {
    let entries = table.tx.entries::<Action>(u64::MAX);
    let entries: Vec<Entry<Action>> = entries.collect::<Result<_>>()?;
    let mut relisted = Vec::new();
    for mut entry in entries.into_iter().filter(|entry| !entry.undone) {
        table.tx.put_back(&entry)?;
        let cards = entry.earlier::<StoredCard>()?;
        if cards.is_empty() {
            continue;
        }
        for card in cards {
            entry.replace_earlier(&table.relisted(card)?)?;
        }
        relisted.push(entry);
    }
    Ok(relisted)
}
