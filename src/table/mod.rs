//! What a command works with: one table's characters, cards and log, and the replies that it gives.
//!
//! This layer joins the rules to the store. It loads sheets for a procedure, keeps the procedure on
//! a card, records its events, and has them worded for whoever is reading. It knows no game, and
//! nothing of Discord's protocol.

mod action;
mod call;
pub mod card;
mod catalog;
mod event;
mod extras;
mod favour;
mod link;
mod lookup;
mod magic;
mod party;
mod people;
mod pings;
mod preset;
mod reply;
mod roster;
mod scene;
mod settings;
mod time;
mod transaction;
mod undo;
mod upkeep;
mod view;

pub use action::{Action, LogEntry};
pub use call::{Authority, Call, Person, Place, Venue};
pub use catalog::Catalog;
pub use event::{Event, Readers, Recap, Recorded};
pub(crate) use event::{Hidden, Written};
pub use extras::Newcomer;
pub use favour::{Favour, Proposal};
pub use link::{Link, Pressed};
pub use lookup::Needs;
pub use magic::{Magic, Warning};
pub use people::{Appointment, Member, Seats};
pub use pings::Sighting;
pub use preset::{PageLine, PagePart, Preset};
pub use reply::{Button, Control, File, Form, FormField, Menu, Reply, Style, Tone};
pub use roster::{MOST_CHARACTERS, MOST_EACH, MOST_EXTRAS};
pub use settings::Settings;
pub use time::{Clock, Departure, TimePassed};
pub use transaction::Table;
pub use undo::{Restored, Undone};
pub use upkeep::{forget_everywhere, salvage};
pub use view::{Audience, View};

use crate::refusal::Refusal;

/// Why an interaction changed nothing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request was turned down, perhaps with a button that removes the cause.
    #[error("{0}")]
    Refused(Refusal, Option<Box<Button>>),
    /// Thrum is at fault. The cause is logged, and the person gets an apology.
    #[error("{0:#}")]
    Fault(#[from] anyhow::Error),
}

impl Error {
    /// Whether it is that some of the table's records cannot be read.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Fault(cause) if cause.is::<crate::store::Damaged>())
    }

    /// A refusal with a button that removes its cause.
    pub fn with_way_out(refusal: Refusal, button: Button) -> Self {
        Self::Refused(refusal, Some(Box::new(button.style(Style::Main))))
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal, None)
    }
}

impl From<serde_json::Error> for Error {
    /// serde's own message is left out, because it may quote what somebody wrote.
    fn from(error: serde_json::Error) -> Self {
        let column = error.column();
        Self::Fault(anyhow::anyhow!(
            "stored JSON is unreadable at column {column}"
        ))
    }
}

/// What anything at a table returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;
