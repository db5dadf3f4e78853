//! Telling people that they are up, so that a game can be played by post.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Appointment, Member, Reply, Result, Table, Venue};
use crate::ids::{ChannelId, PersonId};
use crate::rules::common::Player;
use crate::store::Record;

/// Someone who acted in a channel this recently is still looking at it.
const SECONDS_PRESENT: i64 = 240;
/// When a person last acted is stored only to within this, which saves most of the writes.
const SECONDS_BETWEEN_NOTES: i64 = 60;
const MOST_GMS_PINGED: usize = 5;

/// Where and when a person last acted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    channel: ChannelId,
    at: i64,
}

/// The GM who last acted in a channel. Discord does not tell a bot who has Manage Server.
#[derive(Serialize, Deserialize)]
struct RunBy {
    channel: ChannelId,
    person: PersonId,
}

impl Record for RunBy {
    const KIND: &'static str = "~run";
    type Id = ChannelId;

    fn id(&self) -> ChannelId {
        self.channel
    }
}

/// A card that has begun to wait for some people.
#[derive(Clone)]
pub(super) struct Summons {
    pub people: Vec<PersonId>,
    pub card: String,
}

impl Table<'_> {
    /// Notes that the person has just acted here.
    pub(super) fn note_presence(&mut self) -> Result<()> {
        let person = self.person.id;
        let channel = self.place.channel;
        let mut member = self.tx.get::<Member>(person)?.unwrap_or_default();
        if !self.was_seen_here(&member, SECONDS_BETWEEN_NOTES) {
            member.person = person;
            member.name = Some(self.person.name.clone());
            member.is_own_dm = self.venue == Venue::OwnDm;
            member.last_seen = Some(Sighting {
                channel,
                at: self.now,
            });
            self.tx.put_unjournaled(&member)?;
            if self.is_gm {
                let channel = self.place.home();
                self.tx.put_unjournaled(&RunBy { channel, person })?;
            }
        }
        Ok(())
    }

    fn was_seen_here(&self, member: &Member, within: i64) -> bool {
        let is_recent =
            |seen: Sighting| seen.channel == self.place.channel && self.now - seen.at < within;
        member.last_seen.is_some_and(is_recent)
    }

    pub(super) fn last_gm(&self) -> Result<Option<PersonId>> {
        let run_by = self.tx.get::<RunBy>(self.place.home())?;
        Ok(run_by.map(|run_by| run_by.person))
    }

    /// Forgets which channels a person has run.
    pub(super) fn forget_channels_run_by(&mut self, person: PersonId) -> Result<()> {
        for run_by in self.tx.all::<RunBy>()? {
            if run_by.person == person {
                self.tx.delete_unjournaled::<RunBy>(run_by.channel)?;
            }
        }
        Ok(())
    }

    /// The people who play these parts, other than the one who is acting now. A GM's part is the
    /// last GM's to act in this channel, or else the appointed ones'.
    pub(super) fn people_playing(&self, players: &[Player]) -> Result<Vec<PersonId>> {
        let mut people = players
            .iter()
            .filter_map(|player| player.person())
            .collect_vec();
        if players.contains(&Player::Gm) && !self.is_gm {
            match self.last_gm()? {
                Some(person) => people.push(person),
                None => {
                    let appointed = self.tx.first::<Appointment>((), MOST_GMS_PINGED)?;
                    people.extend(appointed.iter().map(|gm| gm.person));
                }
            }
        }
        people.retain(|&person| person != self.person.id);
        Ok(people.into_iter().unique().collect())
    }

    /// As [`Table::people_playing`], less those who acted here in the last few minutes.
    pub(super) fn people_to_ping(&self, players: &[Player]) -> Result<Vec<PersonId>> {
        let mut away = Vec::new();
        for person in self.people_playing(players)? {
            let member = self.tx.get::<Member>(person)?.unwrap_or_default();
            if !self.was_seen_here(&member, SECONDS_PRESENT) {
                away.push(person);
            }
        }
        Ok(away)
    }

    /// Adds the pings that are due, and the board if a new turn has begun. Discord notifies nobody
    /// of an edit or a private reply, so those are followed by a message of their own.
    pub(super) fn with_summons(&mut self, mut reply: Reply) -> Result<Reply> {
        let summons = std::mem::take(&mut self.pending.summons);
        let people = summons
            .iter()
            .flat_map(|one| one.people.clone())
            .unique()
            .collect_vec();
        if let Some(latest) = summons.last() {
            if reply.is_in_place || reply.is_private {
                let note = Reply::note(format!("You are up. {}", latest.card));
                reply.follow_ups.push(note.pinging(people));
            } else {
                reply = reply.pinging(people);
            }
        }
        if self.pending.is_board_due {
            reply.follow_ups.push(self.post_board()?);
        }
        Ok(reply)
    }
}
