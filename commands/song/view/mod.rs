//! The game's words. Each file has the name of the rule that it words.

pub mod chorus;
pub mod enchanting;
pub mod enchanting_work;
pub mod healing;
pub mod item;
pub mod request;
pub mod satchel;
pub mod shape;
pub mod singing;
pub mod songs;
pub mod using;
