//! What can be stored, and the keys that it is stored under.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::ids::{CardId, ChannelId, CharacterId, PersonId, RecordId};
use crate::text::{Text, fold};

/// Something kept as JSON under `KIND/id/` in its table.
pub trait Record: Serialize + DeserializeOwned + 'static {
    /// Part of the stored format: never change it. A leading `~` marks bookkeeping, which is
    /// outside the quota, and `~~` marks bookkeeping that is bulky and seldom read.
    const KIND: &'static str;
    /// What tells one record of the kind from another.
    type Id: KeyPart;

    /// Its id.
    fn id(&self) -> Self::Id;

    /// A copy, for a kind that one command reads so often that parsing it each time would show.
    fn copy(&self) -> Option<Self> {
        None
    }
}

/// An id, or the leading parts of one. Records list in the order of their ids.
pub trait KeyPart {
    /// Appends it to a key.
    fn write(&self, key: &mut String);
}

pub(super) fn path<R: Record>(id: &impl KeyPart) -> String {
    path_of(R::KIND, id)
}

pub(super) fn path_of(kind: &str, id: &impl KeyPart) -> String {
    let mut path = String::with_capacity(64);
    path.push_str(kind);
    path.push('/');
    id.write(&mut path);
    path
}

/// The kind of the record at a path.
pub(crate) fn kind_of(path: &str) -> &str {
    path.split_once('/').map_or(path, |(kind, _)| kind)
}

pub(super) fn to_json(record: &impl Record) -> anyhow::Result<Arc<str>> {
    let mut json = Vec::with_capacity(1024);
    serde_json::to_writer(&mut json, record)?;
    Ok(str::from_utf8(&json)?.into())
}

/// The error leaves out serde's own message, which may quote what somebody wrote.
pub(super) fn parse<R: Record>(json: &str) -> anyhow::Result<R> {
    serde_json::from_str(json).map_err(|error| {
        anyhow::anyhow!(
            "a stored {} is unreadable at column {}",
            R::KIND,
            error.column()
        )
    })
}

impl KeyPart for () {
    fn write(&self, _: &mut String) {}
}

impl KeyPart for u64 {
    fn write(&self, key: &mut String) {
        let digit = |place: u32| char::from_digit((self >> (4 * place)) as u32 & 15, 16);
        key.extend((0..16).rev().filter_map(digit));
        key.push('/');
    }
}

/// A name, folded so that any spelling finds it. It must be an id's last part, and lists by any
/// beginning of it.
impl KeyPart for &str {
    fn write(&self, key: &mut String) {
        key.push_str(&fold(self));
    }
}

impl<const MAX: usize> KeyPart for Text<MAX> {
    fn write(&self, key: &mut String) {
        self.as_str().write(key);
    }
}

impl<A: KeyPart, B: KeyPart> KeyPart for (A, B) {
    fn write(&self, key: &mut String) {
        let (first, second) = self;
        first.write(key);
        second.write(key);
    }
}

macro_rules! keyed_by_number {
    ($($id:ty),*) => {$(
        impl KeyPart for $id {
            fn write(&self, key: &mut String) {
                self.0.write(key);
            }
        }
    )*};
}
keyed_by_number!(CardId, ChannelId, CharacterId, PersonId, RecordId);
