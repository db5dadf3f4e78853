//! The Songs of Thra, from War of the Dark Crystal. They need no roll, and the Fate points that are
//! spent on one are its Power.
//!
//! A [`Request`] says what is to be sung, and [`Singing`] sings it, alone or with a [`Chorus`].
//! [`Enchanting`] begins a [`Project`], which daily [`work`] turns into an [`Item`] in the
//! enchanter's [`Satchel`]. An [`ItemUse`] spends its charges.

mod chorus;
mod enchanting;
pub mod enchanting_work;
mod healing;
mod item;
mod project;
mod request;
mod satchel;
mod shape;
mod singing;
mod songs;
mod using;

pub use chorus::{Chorus, Voice};
pub use enchanting::{Attempt, Enchanting, EnchantingEvent, EnchantingMove, Outlook, Prospect};
pub use healing::{Cure, price_to_heal};
pub use item::{Design, HomeItem, Item, Standard};
pub use project::{Project, WHOLE_ENCHANTING};
pub use request::{Options, Request, SongChoice, Working};
pub use satchel::{Satchel, SongResource, give};
pub use shape::{Barrier, Light, Trade, Wind};
pub use singing::{Singing, SingingEvent, SingingMove};
pub use songs::{HomeSong, Song, all_songs, is_reserved, song_called, vocabulary};
pub use using::{ItemEffect, ItemUse, ItemUsed};
