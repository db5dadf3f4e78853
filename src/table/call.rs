//! Who is asking, and where.

use serde::{Deserialize, Serialize};

use crate::bounded::is_default;
use crate::ids::{ChannelId, PersonId, TableId};
use crate::text::Name;

/// Somebody on Discord.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// Their user id.
    pub id: PersonId,
    /// What they are called at this table.
    pub name: Name,
}

/// A channel, or a thread of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Where the message is.
    pub channel: ChannelId,
    /// For a thread, the channel that it hangs from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parent: Option<ChannelId>,
}

impl Place {
    /// The channel whose party and clock this place shares.
    pub fn home(self) -> ChannelId {
        self.parent.unwrap_or(self.channel)
    }

    /// The place itself, and then the channel that it hangs from.
    pub fn channels(self) -> impl Iterator<Item = ChannelId> + Clone {
        std::iter::once(self.channel).chain(self.parent)
    }
}

/// Whether a person runs a table: they are then a GM, and can appoint others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Authority {
    /// They have Manage Server, or own the group DM, or it is their own DM.
    Manager,
    /// They do not.
    Player,
    /// The table is a shared DM with no owner, and so belongs to whoever used Thrum there first.
    IfFirstHere,
}

/// Who else sees what Thrum says to a person.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Venue {
    /// Everyone in the channel, unless it is private.
    Shared,
    /// Nobody, since it is their own DM with Thrum.
    OwnDm,
    /// Nobody, since the server has not added Thrum and lets no guest speak in public.
    Muted,
}

/// One interaction, as far as a table needs to know it.
#[derive(Clone, Debug)]
pub struct Call {
    /// Discord's id for it.
    pub interaction: u64,
    /// The server or the DM.
    pub table: TableId,
    /// Where in it.
    pub place: Place,
    /// Who sent it.
    pub person: Person,
    /// Whether they run the table.
    pub authority: Authority,
    /// Who else sees what is said there.
    pub venue: Venue,
    /// The command's name, or the button's label.
    pub label: String,
}

impl Person {
    /// Whoever has been forgotten, or nobody at all.
    pub(super) fn anonymous() -> Self {
        Self {
            id: PersonId::default(),
            name: Name::fitted("someone"),
        }
    }
}
