//! What a table stores about people, as against their characters.

use serde::{Deserialize, Serialize};

use super::{Person, Reply, Result, Table};
use crate::bounded::{List, is_default};
use crate::ids::{ChannelId, CharacterId, PersonId};
use crate::rules::common::{Actor, Character, Player};
use crate::store::{MEMBER, Record, Tx};
use crate::text::{Name, Phrase};

/// A GM who was named with `/gm appoint`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Appointment {
    /// The GM.
    pub person: PersonId,
}

impl Record for Appointment {
    const KIND: &'static str = "gm";
    type Id = PersonId;

    fn id(&self) -> PersonId {
        self.person
    }
}

/// Whoever first used Thrum in a shared DM that has no owner.
#[derive(Serialize, Deserialize)]
pub(super) struct Founder {
    person: PersonId,
}

impl Record for Founder {
    const KIND: &'static str = "~founder";
    type Id = ();

    fn id(&self) {}
}

impl Founder {
    pub fn is_or_becomes(person: PersonId, tx: &mut Tx) -> Result<bool> {
        if let Some(founder) = tx.get::<Self>(())? {
            return Ok(founder.person == person);
        }
        tx.put_unjournaled(&Self { person })?;
        if tx.get::<Member>(person)?.is_none() {
            tx.put_unjournaled(&Member {
                person,
                ..Member::default()
            })?;
        }
        Ok(true)
    }
}

/// Marks that a table holds something of a person's, so that `/forget-me` can find it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Member {
    /// The person.
    pub person: PersonId,
    /// What they were last called here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    /// What they have typed into `/roll`, oldest first, for it to offer again.
    #[serde(default, skip_serializing_if = "List::is_empty")]
    pub rolls: List<Phrase, 10>,
    /// Where and when they last acted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_seen: Option<super::Sighting>,
    /// Whether the table is their own DM with Thrum, and so goes when they are forgotten.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_own_dm: bool,
}

impl Record for Member {
    const KIND: &'static str = MEMBER;
    type Id = PersonId;

    fn id(&self) -> PersonId {
        self.person
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}

/// The characters that a person has made active.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seats {
    /// The person.
    pub person: PersonId,
    /// By channel, with the latest choice last.
    active: List<(ChannelId, CharacterId), 50>,
}

impl Record for Seats {
    const KIND: &'static str = "seats";
    type Id = PersonId;

    fn id(&self) -> PersonId {
        self.person
    }
}

impl Table<'_> {
    /// Notes that this interaction names somebody else, and what they are called.
    pub fn meet(&mut self, other: Person) -> Result<()> {
        self.mention(other.id)?;
        let mut member = self.tx.get::<Member>(other.id)?.unwrap_or_default();
        member.name.get_or_insert(other.name);
        Ok(self.tx.put_unjournaled(&member)?)
    }

    /// Takes away all that makes a person a member.
    pub fn disenrol(&mut self, person: PersonId) -> Result<()> {
        if self
            .tx
            .get::<Founder>(())?
            .is_some_and(|founder| founder.person == person)
        {
            self.tx.delete_unjournaled::<Founder>(())?;
        }
        Ok(self.tx.delete_unjournaled::<Member>(person)?)
    }

    /// Puts a name before each mention in an embed that has none, since a phone may show one there
    /// as a bare number.
    pub(super) fn name_mentions(&self, reply: &mut Reply) -> Result<()> {
        let fields = reply.fields.iter_mut().map(|(_, lines)| lines);
        for text in reply
            .lines
            .iter_mut()
            .chain(fields)
            .filter(|text| text.contains("<@"))
        {
            *text = self.with_names(text)?;
        }
        reply
            .follow_ups
            .iter_mut()
            .try_for_each(|next| self.name_mentions(next))
    }

    fn with_names(&self, mut rest: &str) -> Result<String> {
        let mut named = String::new();
        while let Some((before, mention)) = rest.split_once("<@") {
            let digits = mention.split('>').next().unwrap_or_default();
            let person = digits
                .parse()
                .ok()
                .filter(|_| !before.ends_with(['(', '\\']));
            let member = person
                .map(|id| self.tx.get::<Member>(PersonId(id)))
                .transpose()?;
            named += before;
            match member.flatten().and_then(|member| member.name) {
                Some(name) => {
                    named += &format!("{name} (<@{digits}>)");
                    rest = mention.get(digits.len() + 1..).unwrap_or_default();
                }
                None => {
                    named += "<@";
                    rest = mention;
                }
            }
        }
        Ok(named + rest)
    }

    fn seats(&self, person: PersonId) -> Result<Seats> {
        let none = Seats {
            person,
            active: List::default(),
        };
        Ok(self.tx.get(person)?.unwrap_or(none))
    }

    /// The person's active character here, or else the one that they chose last anywhere at the
    /// table, or else their only one.
    pub fn active(&self) -> Result<Option<Character>> {
        self.first_active(self.person.id, |id| self.if_playable(id))
    }

    /// Who [`Table::active`] is, which seldom takes reading their sheet.
    pub fn active_actor(&self) -> Result<Option<Actor>> {
        let person = self.person.id;
        self.first_active(person, |id| match self.owned_by(person, id)? {
            Some(actor) => Ok(Some(actor)),
            None => Ok(self.if_playable(id)?.map(|character| character.actor())),
        })
    }

    /// As [`Table::active`], for anybody. It is always one of their own, and so never an NPC.
    pub fn active_of(&self, person: PersonId) -> Result<Option<Character>> {
        self.first_active(person, |id| {
            let character = self.tx.get::<Character>(id)?;
            Ok(character.filter(|character| character.player == Player::Person(person)))
        })
    }

    fn if_playable(&self, id: CharacterId) -> Result<Option<Character>> {
        let character = self.tx.get::<Character>(id)?;
        Ok(character.filter(|character| self.may_play(character.player)))
    }

    /// The first that `find` gives, of the characters who could be a person's active one.
    fn first_active<T>(
        &self,
        person: PersonId,
        find: impl Fn(CharacterId) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let seats = self.seats(person)?.active;
        let chosen_in = |here| seats.iter().filter(move |(channel, _)| *channel == here);
        let nearest_first = self.place.channels().flat_map(chosen_in);
        for &(_, id) in nearest_first.chain(seats.iter().rev()) {
            if let Some(found) = find(id)? {
                return Ok(Some(found));
            }
        }
        match &self.characters_of(person)?[..] {
            [only] => find(only.id),
            _ => Ok(None),
        }
    }

    /// Makes a character the person's active one here.
    pub fn activate(&mut self, character: &Character) -> Result<()> {
        let here = self.place.channel;
        let mut seats = self.seats(self.person.id)?;
        seats.active.retain(|(channel, _)| *channel != here);
        seats.active.push_out((here, character.id));
        Ok(self.tx.put(&seats)?)
    }
}
