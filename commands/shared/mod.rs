//! What several features need. Nothing here knows any one game, or imports a feature.

pub mod article;
pub mod collection;
pub mod complete;
pub mod dice;
pub mod fate;
pub mod feature;
pub mod file;
pub mod homebrew;
pub mod odds;
pub mod prelude;
pub mod question;
pub mod sheet;
pub mod time;
pub mod upload;
