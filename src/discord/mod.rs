//! The Discord client: it turns interactions into transactions at a table, and replies into
//! messages. It knows no game.

mod answer;
mod bot;
mod client;
mod download;
mod framework;
mod gate;
mod gateway;
mod handler;
mod health;
mod interaction;
mod options;
pub mod portal;
mod registration;
mod render;
mod rest;
mod suggest;
mod tappable;
mod traffic;
mod workers;

pub use answer::Placement;
pub use bot::Bot;
pub use client::{Connection, run};
pub use handler::{Answered, Command, Context, act, act_after, act_on_file, asker};
pub use options::{Choices, Pick, person_of, picked, typed};
pub use rest::Rest;
pub use suggest::{Suggestion, Suggestions, matching, suggest};
pub use workers::{heavily, off_thread, runtime};
