//! The table's devices as records: finding them, storing them, and carrying them in exports.
//!
//! A device that belongs to an NPC whom no player has met is found only for a GM, as the NPC is.

use std::collections::HashSet;

use thrum::rules::invention::{Device, Kit, MOST_DEVICES, samples};
use thrum::text::{fold, pick_exactly};

use crate::shared::collection::{Belongings, Renamed};
use crate::shared::file::{Layout, Part};
use crate::shared::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnedDevice {
    pub device: Device,
    /// Who built or found it. The device outlives them, and so keeps their name.
    pub owner: Option<Actor>,
}

impl Record for OwnedDevice {
    const KIND: &'static str = "device";
    type Id = Name;

    fn id(&self) -> Name {
        self.device.name.clone()
    }
}

impl Collected for OwnedDevice {
    const MOST: usize = MOST_DEVICES;

    fn people(&self) -> Vec<PersonId> {
        let player = self.owner.as_ref().map(|owner| owner.player);
        Vec::from_iter(player.and_then(Player::person))
    }

    fn restore(&self, table: &mut Table) -> Result<()> {
        self.store(table)
    }

    fn remove(&self, table: &mut Table) -> Result<()> {
        table.tx.delete::<Self>(self.id())?;
        self.change_kit(table, |kit| kit.lose(&self.device.name))
    }
}

impl OwnedDevice {
    /// Whether players may not know of it.
    pub fn is_hidden(&self) -> bool {
        self.owner.as_ref().is_some_and(|owner| owner.is_hidden)
    }

    pub fn owner_id(&self) -> Option<CharacterId> {
        self.owner.as_ref().map(|owner| owner.id)
    }

    /// Stores the device, and lists it on its owner's sheet.
    pub fn store(&self, table: &mut Table) -> Result<()> {
        table.tx.put(self)?;
        self.change_kit(table, |kit| kit.note(&self.device))
    }

    fn change_kit(&self, table: &mut Table, change: impl FnOnce(&mut Kit)) -> Result<()> {
        if let Some(owner) = &self.owner
            && let Some(mut owner) = table.sheet_if_any(owner)?
        {
            change(owner.page_mut());
            table.save(&owner)?;
        }
        Ok(())
    }

    /// With the owner as they are now, since they may have been renamed or brought out.
    fn up_to_date(mut self, table: &Table) -> Result<Self> {
        if let Some(owner) = &mut self.owner {
            *owner = table.current(owner)?;
        }
        Ok(self)
    }
}

fn unowned_samples() -> [OwnedDevice; 4] {
    samples().map(|device| OwnedDevice {
        device,
        owner: None,
    })
}

/// Those of `stored` that the person knows of, and then the samples that are not among them.
pub fn known_among(table: &Table, stored: Vec<OwnedDevice>) -> Result<Vec<OwnedDevice>> {
    let all = stored.into_iter().chain(unowned_samples());
    let mut known = Vec::new();
    for record in all.unique_by(|record| fold(record.device.name.as_str())) {
        let record = record.up_to_date(table)?;
        if table.is_gm || !record.is_hidden() {
            known.push(record);
        }
    }
    Ok(known)
}

/// Every device that the person knows of.
pub fn known(table: &Table) -> Result<Vec<OwnedDevice>> {
    known_among(table, table.tx.all()?)
}

fn by_name(table: &Table) -> Result<impl Iterator<Item = (Name, OwnedDevice)>> {
    Ok(known(table)?
        .into_iter()
        .map(|record| (record.id(), record)))
}

/// The device of exactly this name, whether or not the person knows of it.
pub fn called(table: &Table, name: &Name) -> Result<Option<OwnedDevice>> {
    match table.tx.get::<OwnedDevice>(name.clone())? {
        Some(record) => {
            let record = record.up_to_date(table)?;
            Ok((table.is_gm || !record.is_hidden()).then_some(record))
        }
        None => Ok(unowned_samples()
            .into_iter()
            .find(|sample| sample.device.name.is(name))),
    }
}

/// A device that the person knows of, by its name or a part of it.
pub fn find(table: &Table, typed: &str) -> Result<OwnedDevice> {
    match called(table, &Name::new(typed, "The device")?)? {
        Some(record) => Ok(record),
        None => Ok(pick("device", typed, by_name(table)?)?),
    }
}

/// As [`find`], by the whole name and nothing less.
pub fn find_exactly(table: &Table, typed: &str) -> Result<OwnedDevice> {
    Ok(pick_exactly("device", typed, by_name(table)?)?)
}

fn require_room(table: &Table) -> Result<()> {
    if table.tx.count::<OwnedDevice>() >= MOST_DEVICES {
        refuse!("The limit is {MOST_DEVICES} devices a server. `/invent discard` removes one.");
    }
    Ok(())
}

/// Refuses a new device whose name is taken, or for which there is no room.
pub fn require_new(table: &Table, name: &Name) -> Result<()> {
    if called(table, name)?.is_some() {
        refuse!("There is already a device called {name}. Choose another name.");
    }
    require_room(table)
}

/// `name`, with a number after it if a device has it.
pub fn free_name(table: &Table, name: &Name) -> Result<Name> {
    let mut free = name.clone();
    let mut number = 1;
    while called(table, &free)?.is_some() {
        number += 1;
        free = name.with_number(number);
    }
    Ok(free)
}

/// Stores a device under a name that is free.
pub fn add(table: &mut Table, record: &OwnedDevice) -> Result<()> {
    require_room(table)?;
    // Refusing a player this name would tell them of a hidden device, so that one gives way.
    if let Some(mut hidden) = table.tx.get::<OwnedDevice>(record.id())? {
        let taken = table.tx.all::<OwnedDevice>()?;
        let is_taken = |name: &Name| taken.iter().any(|other| other.device.name.is(name));
        hidden.remove(table)?;
        hidden.device.name = hidden.id().numbered(is_taken);
        hidden.store(table)?;
    }
    record.store(table)
}

pub const BELONGINGS: Belongings = Belongings {
    name: "devices",
    export,
    clear,
    import,
};

fn devices_of(table: &Table, owner: CharacterId) -> Result<Vec<Device>> {
    let records = table.tx.all::<OwnedDevice>()?.into_iter();
    let owned = records.filter(|record| record.owner_id() == Some(owner));
    Ok(owned.map(|record| record.device).collect())
}

fn export(table: &Table, owner: CharacterId, layout: Layout) -> Result<String> {
    layout.json(&devices_of(table, owner)?)
}

fn clear(table: &mut Table, owner: CharacterId) -> Result<()> {
    for device in devices_of(table, owner)? {
        table.tx.delete::<OwnedDevice>(device.name)?;
    }
    Ok(())
}

fn import(table: &mut Table, owner: &Character, part: &Part) -> Result<Vec<Renamed>> {
    let mut renamed = Vec::new();
    let mut taken: HashSet<_> = known(table)?
        .iter()
        .map(|one| fold(one.device.name.as_str()))
        .collect();
    for device in part.records::<Device>(MOST_DEVICES)? {
        let device = &device?;
        let mut record = OwnedDevice {
            device: device.clone(),
            owner: Some(owner.actor()),
        };
        if is_left_behind(table, device)? {
            record.store(table)?;
            continue;
        }
        record.device.name = device
            .name
            .clone()
            .numbered(|name| !taken.insert(fold(name.as_str())));
        add(table, &record)?;
        if record.device.name != device.name {
            renamed.push(Renamed {
                from: device.name.clone(),
                to: record.device.name,
            });
        }
    }
    Ok(renamed)
}

/// Whether this very device is still at the table, from an owner who has been deleted.
fn is_left_behind(table: &Table, device: &Device) -> Result<bool> {
    match called(table, &device.name)? {
        Some(OwnedDevice {
            device: left,
            owner: Some(owner),
        }) if left == *device => Ok(table.sheet_if_any(&owner)?.is_none()),
        _ => Ok(false),
    }
}
