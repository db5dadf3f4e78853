//! A channel's party, and a character taking their next step in it.

use itertools::Itertools;

use super::{Needs, Result, Table};
use crate::rules::common::{Character, CharacterKind};

impl Table<'_> {
    /// Everyone who has played in this channel or its threads and has not been taken out, and then
    /// the extras here. It includes NPCs whom the players have not met.
    pub fn party(&self) -> Result<Vec<Character>> {
        let mut ids = Vec::new();
        for channel in self.place.channels() {
            ids.extend(self.party_of(channel)?);
        }
        ids.extend(self.extras()?.iter().map(|extra| extra.id));

        let mut party = Vec::new();
        for id in ids.into_iter().unique() {
            party.extend(self.tx.get::<Character>(id)?);
        }
        Ok(party)
    }

    /// Puts a character with a sheet in this channel's party. Returns whether they were not in it,
    /// and so need saving.
    pub fn join_party(&self, character: &mut Character) -> bool {
        let home = self.place.home();
        let has_sheet = matches!(character.kind, CharacterKind::Pc | CharacterKind::Npc);
        let is_new = has_sheet && !character.channels.contains(&home);
        if is_new {
            character.channels.push_out(home);
        }
        is_new
    }

    /// Takes a character out of this channel's party. Returns whether they were in it.
    pub fn leave_party(&self, character: &mut Character) -> bool {
        let is_here = |channel: &mut _| self.place.channels().contains(channel);
        !character.channels.take_where(is_here).is_empty()
    }

    /// Finds who a command plays, as [`Table::actor`] does, and takes their next step.
    pub fn begin_step(&mut self, named: Option<&str>, needs: Needs) -> Result<Character> {
        let character = self.actor(named, needs)?;
        self.take_step(character)
    }

    /// Readies a character for something new: their open rolls close, and they join this channel's
    /// party. It is refused while the rules are waiting on a choice of theirs.
    ///
    /// Closing a roll may change other sheets, so look up any targets after this.
    pub fn take_step(&mut self, mut character: Character) -> Result<Character> {
        self.involve(&character.actor());
        if character.kind == CharacterKind::WalkOn {
            return Ok(character);
        }
        self.require_no_forced_choice(&character)?;
        // An extra may have been made, or given new numbers, by the look-up that found it.
        if self.join_party(&mut character) || character.is_extra() {
            self.save(&character)?;
        }
        if self.close_rolls_of(character.id)? {
            return self.sheet(&character.actor());
        }
        Ok(character)
    }
}
