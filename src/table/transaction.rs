//! One interaction's hold on a table: who is asking, their transaction and their dice.

use std::time::SystemTime;

use super::people::Founder;
use super::pings::Summons;
use super::{
    Action, Appointment, Audience, Authority, Call, Catalog, Member, Person, Place, Readers,
    Recorded, Reply, Result, Venue, View,
};
use crate::dice::{Loaded, Source};
use crate::ids::{PersonId, TableId};
use crate::refuse;

use crate::rules::common::{Actor, CharacterKind, Mover, Player};
use crate::store::{QUOTA, Store, Tx};

/// A server or a DM, locked for one interaction. All that a handler does through it is saved
/// together, or not at all.
pub struct Table<'a> {
    /// Its records.
    pub tx: Tx<'a>,
    /// The dice for this interaction.
    pub dice: Source,
    /// Which table it is.
    pub id: TableId,
    /// Who is asking.
    pub person: Person,
    /// Where they are asking.
    pub place: Place,
    /// Whether they are a GM here.
    pub is_gm: bool,
    /// Seconds since 1970. It dates the log, and never decides a result.
    pub now: i64,
    pub(super) catalog: &'a Catalog,
    pub(super) label: String,
    pub(super) pending: Pending,
    pub(super) venue: Venue,
    is_manager: bool,
    needs_manager: bool,
}

/// What the interaction has done so far, besides its writes.
#[derive(Clone, Default)]
pub(super) struct Pending {
    pub events: Vec<Recorded>,
    pub cast: Vec<Actor>,
    pub people: Vec<PersonId>,
    /// Lines about other cards, to be said above the reply.
    pub notices: Vec<String>,
    pub passes_time: bool,
    pub tells_story: bool,
    pub summons: Vec<Summons>,
    /// Whether a card has begun to wait for somebody else.
    pub waits_for_others: bool,
    /// Whether the action that follows took its turn earlier, when it was offered.
    pub has_had_its_turn: bool,
    /// Whether a new turn has begun here, and no board has been posted for it.
    pub is_board_due: bool,
}

impl<'a> Table<'a> {
    /// Waits for the table's lock.
    pub fn begin(store: &'a Store, catalog: &'a Catalog, call: Call, dice: Loaded) -> Result<Self> {
        Self::with(store.begin(call.table)?, catalog, call, dice)
    }

    pub(super) fn with(
        mut tx: Tx<'a>,
        catalog: &'a Catalog,
        call: Call,
        dice: Loaded,
    ) -> Result<Self> {
        tx.serve(call.interaction);
        let is_manager = match call.authority {
            Authority::IfFirstHere => Founder::is_or_becomes(call.person.id, &mut tx)?,
            authority => authority == Authority::Manager,
        };
        let is_gm = is_manager || tx.get::<Appointment>(call.person.id)?.is_some();
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Ok(Self {
            tx,
            dice: Source::new(dice),
            id: call.table,
            person: call.person,
            place: call.place,
            is_gm,
            now: since_1970.as_secs() as i64,
            catalog,
            label: call.label,
            pending: Pending::default(),
            venue: call.venue,
            is_manager,
            needs_manager: false,
        })
    }

    /// Runs a handler and journals what it did. The caller commits, or on an error discards.
    pub fn handle(&mut self, handler: impl FnOnce(&mut Self) -> Result<Reply>) -> Result<Reply> {
        let mut reply = handler(self)?;
        for notice in self.pending.notices.drain(..).rev() {
            reply = reply.headed_by(notice);
        }
        reply = self.with_summons(reply)?;
        if self.venue == Venue::Muted {
            reply = self.muted(reply)?;
        }
        reply = self.with_news(reply)?;
        self.name_mentions(&mut reply)?;
        self.require_within_quota()?;
        let has_news = !self.pending.events.is_empty() || self.dice.was_drawn();
        if self.tx.has_changes()? || has_news {
            self.journal(reply.is_private)?;
        }
        Ok(reply)
    }

    /// Says why a reply that was meant for everyone is private, unless others would need to see it.
    fn muted(&self, mut reply: Reply) -> Result<Reply> {
        const CURE: &str = "Someone with Manage Server can add Thrum, or allow Use External Apps.";
        if self.pending.waits_for_others {
            refuse!(
                "That would wait for people who cannot see it, because this server keeps Thrum's \
                 replies private. {CURE}"
            );
        }
        reply.follow_ups.clear();
        if reply.is_private || reply.is_in_place || reply.form.is_some() {
            return Ok(reply);
        }
        let why =
            format!("Only you see this, because this server keeps Thrum's replies private. {CURE}");
        Ok(reply.headed_by(why).private())
    }

    fn journal(&mut self, is_private: bool) -> Result<()> {
        self.note_presence()?;
        // A roll that changed nothing is the one thing that is not worth waiting for.
        if !self.dice.was_drawn() {
            self.tx.require_sync();
        }

        let pending = std::mem::take(&mut self.pending);
        // An NPC's dice, beside the total that the table saw, would give their skill away.
        let is_open = !is_private
            && pending
                .events
                .iter()
                .all(|event| event.readers == Readers::Everyone)
            && pending
                .cast
                .iter()
                .all(|actor| actor.kind != CharacterKind::Npc);
        Ok(self.tx.record(Action {
            at: self.now,
            person: self.person.clone(),
            channel: self.place.channel,
            label: std::mem::take(&mut self.label),
            events: pending.events,
            cast: pending.cast,
            people: pending.people,
            is_private,
            rolled: self.dice.was_drawn(),
            open_dice: if is_open {
                self.dice.tallies().into()
            } else {
                Vec::new()
            },
            passes_time: pending.passes_time,
            tells_story: pending.tells_story,
            by_gm: self.is_gm,
            needs_manager: self.needs_manager,
        })?)
    }

    /// Makes a person a member, so that forgetting them finds this table.
    pub fn enrol(&mut self, person: PersonId) -> Result<()> {
        if self.tx.get::<Member>(person)?.is_none() {
            self.tx.put_unjournaled(&Member {
                person,
                ..Member::default()
            })?;
        }
        Ok(())
    }

    /// Runs `work`, and takes back all that it did unless `keep` is true of its result.
    fn tentatively<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
        keep: impl FnOnce(&Result<T>) -> bool,
    ) -> Result<T> {
        let savepoint = self.tx.savepoint();
        let pending = self.pending.clone();
        let result = work(self);
        if !keep(&result) {
            self.tx.roll_back(savepoint);
            self.pending = pending;
        }
        result
    }

    /// Runs `work` to see what it comes to, and takes all of it back.
    pub fn rehearse<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.tentatively(work, |_| false)
    }

    /// Runs `work`, and takes it back if it fails, so that the interaction can go on without it.
    pub(super) fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.tentatively(work, Result::is_ok)
    }

    /// Refuses if this interaction has taken the table's records past their limit.
    pub fn require_within_quota(&self) -> Result<()> {
        if self.tx.overflows() {
            refuse!(
                "That would take this table's records past their limit of {} MB. Delete some \
                 characters first.",
                QUOTA / 1_000_000
            );
        }
        Ok(())
    }

    /// Notes that this interaction names somebody else, so that forgetting them erases it.
    pub fn mention(&mut self, person: PersonId) -> Result<()> {
        self.pending.people.push(person);
        self.enrol(person)
    }

    /// Notes that this interaction adds to the story, so that it can be undone.
    pub fn tell_story(&mut self) {
        self.pending.tells_story = true;
    }

    /// Files this interaction under a character, and lets its events name them.
    pub fn involve(&mut self, actor: &Actor) {
        let cast = &mut self.pending.cast;
        match cast.iter_mut().find(|known| known.id == actor.id) {
            Some(known) => known.clone_from(actor),
            None => cast.push(actor.clone()),
        }
    }

    /// The audience of a private reply to the person.
    pub fn own_audience(&self) -> Audience {
        if self.is_gm {
            Audience::Gm
        } else {
            Audience::Player(self.person.id)
        }
    }

    /// A view of the characters that this interaction has involved.
    pub(super) fn view(&self, audience: Audience) -> View<'_> {
        self.view_of(&self.pending.cast, audience)
    }

    /// A view of some characters, for a reply that only reads.
    pub fn view_of<'v>(&'v self, cast: &'v [Actor], audience: Audience) -> View<'v> {
        View::new(audience, cast, self.catalog)
    }

    /// The person, as the rules know them.
    pub fn mover(&self) -> Mover {
        Mover {
            person: self.person.id,
            is_gm: self.is_gm,
        }
    }

    /// The person, as the player of a character.
    pub fn me(&self) -> Player {
        Player::Person(self.person.id)
    }

    /// Whether this is the person's own part.
    pub fn plays(&self, player: Player) -> bool {
        self.mover().plays(player)
    }

    /// Whether the person may act for `player`, as any GM may.
    pub fn may_play(&self, player: Player) -> bool {
        self.mover().may_play(player)
    }

    /// Whether the table is a DM, which has its channel's id.
    pub fn is_a_dm(&self) -> bool {
        self.id.0 == self.place.channel.0
    }

    /// `deed` finishes the sentence "Only a GM can".
    pub fn require_gm(&self, deed: &str) -> Result<()> {
        if !self.is_gm {
            refuse!(
                "Only a GM can {deed}. {} can name one with `/gm appoint`.",
                if self.is_a_dm() {
                    "Whoever runs this DM"
                } else {
                    "Someone with Manage Server"
                }
            );
        }
        Ok(())
    }

    /// For deeds that change who the GMs are, where being one is not enough. Undoing them needs
    /// the same.
    pub fn require_manager(&mut self, deed: &str) -> Result<()> {
        if !self.is_manager {
            let manager = if self.is_a_dm() {
                "whoever runs this DM"
            } else {
                "someone with Manage Server"
            };
            refuse!("Only {manager} can {deed}.");
        }
        self.needs_manager = true;
        Ok(())
    }
}
