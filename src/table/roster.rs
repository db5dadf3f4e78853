//! Storing characters, and the indexes that find one without reading the rest.
//!
//! An index is worked out from the characters, so it stays out of the journal and out of exports.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Result, Table};
use crate::ids::{ChannelId, CharacterId, PersonId};
use crate::rules::common::{Actor, Character, CharacterKind, Player};
use crate::store::Record;
use crate::text::Name;
use crate::{refusal, refuse};

/// The characters with sheets that one table can hold.
pub const MOST_CHARACTERS: usize = 500;
/// The characters that one player can have at a table.
pub const MOST_EACH: usize = 25;
/// The extras at one table. Past this the oldest that no card needs makes room, so that channels
/// which nobody returns to cannot use them up.
pub const MOST_EXTRAS: usize = 1000;

impl Record for Character {
    const KIND: &'static str = "character";
    type Id = CharacterId;

    fn id(&self) -> CharacterId {
        self.id
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}

/// A character with a sheet whom everyone may know of, by name.
#[derive(Serialize, Deserialize)]
struct Known {
    actor: Actor,
}

impl Record for Known {
    const KIND: &'static str = "~known";
    type Id = Name;

    fn id(&self) -> Name {
        self.actor.name.clone()
    }
}

/// An NPC whom no player has met, by name. These names are kept apart from the rest, so that a
/// player cannot discover one by finding it taken.
#[derive(Serialize, Deserialize)]
struct Unmet {
    actor: Actor,
}

impl Record for Unmet {
    const KIND: &'static str = "~unmet";
    type Id = Name;

    fn id(&self) -> Name {
        self.actor.name.clone()
    }
}

/// A player's own character, by player.
#[derive(Serialize, Deserialize)]
struct Owned {
    person: PersonId,
    actor: Actor,
}

impl Record for Owned {
    const KIND: &'static str = "~owned";
    type Id = (PersonId, CharacterId);

    fn id(&self) -> Self::Id {
        (self.person, self.actor.id)
    }
}

/// A character with a sheet, by each channel whose party they are in.
#[derive(Serialize, Deserialize)]
struct InParty {
    channel: ChannelId,
    character: CharacterId,
    is_pc: bool,
}

impl Record for InParty {
    const KIND: &'static str = "~party";
    type Id = (ChannelId, CharacterId);

    fn id(&self) -> Self::Id {
        (self.channel, self.character)
    }
}

/// An extra, by channel and name.
#[derive(Serialize, Deserialize)]
struct Extra {
    channel: ChannelId,
    actor: Actor,
}

impl Record for Extra {
    const KIND: &'static str = "~extra";
    type Id = (ChannelId, Name);

    fn id(&self) -> Self::Id {
        (self.channel, self.actor.name.clone())
    }
}

impl Table<'_> {
    /// The character behind an actor, as they are now.
    pub fn sheet(&self, actor: &Actor) -> Result<Character> {
        let gone = || refusal!("{} is no longer at this table.", actor.name).into();
        self.sheet_if_any(actor)?.ok_or_else(gone)
    }

    /// As [`Table::sheet`], for one who may have been deleted.
    pub fn sheet_if_any(&self, actor: &Actor) -> Result<Option<Character>> {
        if actor.kind == CharacterKind::WalkOn {
            return Ok(Some(Character::blank(actor.clone())));
        }
        Ok(self.tx.get(actor.id)?)
    }

    /// An actor under their present name, or as given if they are gone.
    pub fn current(&self, actor: &Actor) -> Result<Actor> {
        let now = self.sheet_if_any(actor)?;
        Ok(now.map_or_else(|| actor.clone(), |character| character.actor()))
    }

    /// A character who is not yet saved, in this channel's party, with an id of their own.
    pub fn new_character(&self, name: Name, kind: CharacterKind) -> Result<Character> {
        let mut id = self.tx.fresh_id();
        // An import may have brought ids from anywhere.
        while self.tx.get::<Character>(id)?.is_some() {
            id = self.tx.fresh_id();
        }
        let is_npc = kind == CharacterKind::Npc;
        let mut character = Character::blank(Actor {
            id,
            name,
            player: if is_npc { Player::Gm } else { self.me() },
            kind,
            is_hidden: is_npc,
        });
        character.channels.push_out(self.place.home());
        Ok(character)
    }

    /// Saves a new or changed character. A name that is taken, or a limit that is passed, is
    /// refused.
    pub fn save(&mut self, character: &Character) -> Result<()> {
        let actor = character.actor();
        self.involve(&actor);
        if character.kind == CharacterKind::WalkOn {
            return Ok(());
        }
        let old = self.tx.get::<Character>(character.id)?;
        if old.as_ref() == Some(character) {
            return Ok(());
        }
        let is_listed_already = old
            .as_ref()
            .is_some_and(|old| old.actor() == actor && old.channels == character.channels);
        if !is_listed_already {
            if let Some(old) = &old {
                self.unlist(old)?;
            }
            if old.is_none() && character.is_extra() && self.extras_are_full() {
                self.dismiss_an_extra()?;
            }
            self.list(character)?;
        }
        Ok(self.tx.put(character)?)
    }

    /// Deletes a character. Their open rolls are closed, and any card that needs them is cancelled
    /// as a GM would cancel it. Returns how many cards that was. One that is hidden from the
    /// person is left, so that neither this nor its undoing gives it away, and its next press
    /// cancels it.
    pub fn delete(&mut self, character: &Character) -> Result<usize> {
        let cards = self.cards_seen_to_need(character.id)?;
        for card in &cards {
            self.cancel_as_gm(card.clone())?;
        }
        self.close_rolls_of(character.id)?;
        self.involve(&character.actor());
        if let Some(stored) = self.tx.get::<Character>(character.id)? {
            self.unlist(&stored)?;
        }
        self.tx.delete::<Character>(character.id)?;
        Ok(cards.len())
    }

    /// Lets the players know of an NPC, under a numbered name if theirs has been taken meanwhile.
    /// The caller saves them.
    pub fn bring_out(&self, character: &mut Character) -> Result<()> {
        if character.is_hidden {
            character.is_hidden = false;
            let taken = self.known_characters("", usize::MAX)?;
            let is_taken = |name: &Name| taken.iter().any(|other| other.name.is(name));
            character.name = character.name.clone().numbered(is_taken);
        }
        Ok(())
    }

    /// Adds a character to the indexes.
    pub(crate) fn list(&mut self, character: &Character) -> Result<()> {
        let actor = character.actor();
        if character.is_extra() {
            return self.list_extra(character);
        }
        let namesake = if character.is_hidden {
            self.unmet_called(&actor.name)?
        } else {
            self.known_called(&actor.name)?
        };
        if let Some(other) = namesake {
            return Err(name_taken(&other.name));
        }
        if let Player::Person(person) = character.player {
            let actor = actor.clone();
            self.tx.put_unjournaled(&Owned { person, actor })?;
        }
        let is_pc = character.kind == CharacterKind::Pc;
        for &channel in &character.channels {
            let character = character.id;
            self.tx.put_unjournaled(&InParty {
                channel,
                character,
                is_pc,
            })?;
        }
        if character.is_hidden {
            self.tx.put_unjournaled(&Unmet { actor })?;
        } else {
            self.tx.put_unjournaled(&Known { actor })?;
        }
        self.require_within_limits(character)
    }

    fn list_extra(&mut self, character: &Character) -> Result<()> {
        let [channel] = character.channels[..] else {
            refuse!(
                "{} is an extra, and so must be in exactly one channel.",
                character.name
            );
        };
        let actor = character.actor();
        if self
            .tx
            .get::<Extra>((channel, actor.name.clone()))?
            .is_some()
        {
            refuse!(
                "There is already an extra called {} in that channel.",
                actor.name
            );
        }
        Ok(self.tx.put_unjournaled(&Extra { channel, actor })?)
    }

    /// Takes a character out of the indexes.
    pub(super) fn unlist(&mut self, character: &Character) -> Result<()> {
        let name = &character.name;
        for &channel in &character.channels {
            if character.is_extra() {
                self.tx
                    .delete_unjournaled::<Extra>((channel, name.clone()))?;
            } else {
                self.tx
                    .delete_unjournaled::<InParty>((channel, character.id))?;
            }
        }
        if character.is_extra() {
            return Ok(());
        }
        if let Player::Person(person) = character.player {
            self.tx
                .delete_unjournaled::<Owned>((person, character.id))?;
        }
        if character.is_hidden {
            self.tx.delete_unjournaled::<Unmet>(name.clone())?;
        } else {
            self.tx.delete_unjournaled::<Known>(name.clone())?;
        }
        Ok(())
    }

    fn require_within_limits(&self, character: &Character) -> Result<()> {
        if self.tx.count::<Known>() + self.tx.count::<Unmet>() > MOST_CHARACTERS {
            refuse!("The limit is {MOST_CHARACTERS} characters a server. Delete one first.");
        }
        if let Player::Person(person) = character.player
            && self.characters_of(person)?.len() > MOST_EACH
        {
            refuse!("The limit is {MOST_EACH} characters a player. Delete one first.");
        }
        Ok(())
    }

    /// Refuses a name that the person knows some other character to have.
    pub fn require_name_free(&self, character: &Character) -> Result<()> {
        let extra = self.extra_called(&character.name)?;
        match self.called(&character.name)?.or(extra) {
            Some(other) if other.id != character.id => Err(name_taken(&other.name)),
            _ => Ok(()),
        }
    }

    /// `name`, with a number after it if the person knows a character who has it.
    pub fn free_name(&self, name: Name) -> Result<Name> {
        let taken = self.everyone()?;
        Ok(name.numbered(|name| taken.iter().any(|other| other.name.is(name))))
    }

    /// Whether another extra would push out the oldest.
    pub fn extras_are_full(&self) -> bool {
        self.tx.count::<Extra>() >= MOST_EXTRAS
    }

    fn dismiss_an_extra(&mut self) -> Result<()> {
        let extras = self.tx.all::<Extra>()?.into_iter().map(|extra| extra.actor);
        for actor in extras.sorted_by_key(|actor| actor.id) {
            if self.cards_needing(actor.id)?.is_empty() {
                self.delete(&self.sheet(&actor)?)?;
                return Ok(());
            }
        }
        refuse!(
            "The limit is {MOST_EXTRAS} extras, and all of them are in open cards. A GM can clear \
             those with `/gm cards`."
        )
    }

    pub(super) fn known_called(&self, name: &Name) -> Result<Option<Actor>> {
        Ok(self.tx.get::<Known>(name.clone())?.map(|known| known.actor))
    }

    pub(super) fn unmet_called(&self, name: &Name) -> Result<Option<Actor>> {
        Ok(self.tx.get::<Unmet>(name.clone())?.map(|unmet| unmet.actor))
    }

    /// The character with a sheet who has exactly this name, among those that the person knows of.
    pub fn called(&self, name: &Name) -> Result<Option<Actor>> {
        match self.known_called(name)? {
            None if self.is_gm => self.unmet_called(name),
            found => Ok(found),
        }
    }

    /// This channel's extra of exactly this name.
    pub(super) fn extra_called(&self, name: &Name) -> Result<Option<Actor>> {
        for channel in self.place.channels() {
            if let Some(extra) = self.tx.get::<Extra>((channel, name.clone()))? {
                return Ok(Some(extra.actor));
            }
        }
        Ok(None)
    }

    fn known_characters(&self, start: &str, most: usize) -> Result<Vec<Actor>> {
        let known = self.tx.first::<Known>(start, most)?;
        Ok(known.into_iter().map(|known| known.actor).collect())
    }

    /// The characters with sheets that the person knows of and whose names start with `start`. It
    /// reads about `most` of them. An unmet NPC whose name another has is given as `Name NPC`.
    pub fn roster(&self, start: &str, most: usize) -> Result<Vec<Actor>> {
        let mut actors = self.known_characters(start, most)?;
        if !self.is_gm {
            return Ok(actors);
        }
        for Unmet { mut actor } in self.tx.first(start, most)? {
            let name = &actor.name;
            if self.known_called(name)?.is_some() || self.extra_called(name)?.is_some() {
                actor.name = name.with_ending(" NPC");
            }
            actors.push(actor);
        }
        Ok(actors)
    }

    /// A person's own characters, extras aside.
    pub fn characters_of(&self, person: PersonId) -> Result<Vec<Actor>> {
        let owned = self.tx.under::<Owned>(person)?;
        Ok(owned.into_iter().map(|owned| owned.actor).collect())
    }

    /// A character, if they are one of [`Table::characters_of`] a person.
    pub(super) fn owned_by(&self, person: PersonId, id: CharacterId) -> Result<Option<Actor>> {
        let owned = self.tx.get::<Owned>((person, id))?;
        Ok(owned.map(|owned| owned.actor))
    }

    /// This channel's extras, whom its threads share.
    pub fn extras(&self) -> Result<Vec<Actor>> {
        let mut extras = Vec::new();
        for channel in self.place.channels() {
            extras.extend(self.tx.under::<Extra>(channel)?);
        }

        Ok(extras.into_iter().map(|extra| extra.actor).collect())
    }

    pub(super) fn player_characters_in(&self, channel: ChannelId) -> Result<Vec<CharacterId>> {
        let mut members = self.tx.under::<InParty>(channel)?;
        members.retain(|member| member.is_pc);
        Ok(members.into_iter().map(|member| member.character).collect())
    }

    /// Oldest first.
    pub(super) fn extras_in_channel(&self, channel: ChannelId) -> Result<Vec<CharacterId>> {
        let extras = self.tx.under::<Extra>(channel)?.into_iter();
        Ok(extras.map(|extra| extra.actor.id).sorted().collect())
    }

    pub(super) fn party_of(&self, channel: ChannelId) -> Result<Vec<CharacterId>> {
        let members = self.tx.under::<InParty>(channel)?;
        Ok(members.into_iter().map(|member| member.character).collect())
    }
}

fn name_taken(name: &Name) -> super::Error {
    refusal!("There is already a character called {name} here. Choose another name.").into()
}
