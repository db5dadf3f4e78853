//! The Songs, items and Secrets that a table has added, which sheets can then name.

use strum::VariantArray;

use crate::rules::arcane::HomeSecret;
use crate::rules::song::{HomeItem, HomeSong, Song};
use crate::store::{Record, Tx};
use crate::table::Result;
use crate::text::Name;

macro_rules! kept_by_name {
    ($($record:ty = $kind:literal),*) => {$(
        impl Record for $record {
            const KIND: &'static str = $kind;
            type Id = Name;

            fn id(&self) -> Name {
                self.name.clone()
            }
        }
    )*};
}
kept_by_name!(HomeSong = "song", HomeItem = "item", HomeSecret = "secret");

/// The five Songs of Thra, and the table's own.
pub fn songs(tx: &Tx) -> Result<Vec<Name>> {
    let own = tx.all::<HomeSong>()?;
    Ok(Song::VARIANTS
        .iter()
        .map(|song| Name::fitted(&song.to_string()))
        .chain(own.into_iter().map(|song| song.name))
        .collect())
}
