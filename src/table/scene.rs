//! A channel's scene and its turns as records, and the board that shows them.

use super::{Appointment, Reply, Result, Table};
use crate::ids::{ChannelId, CharacterId};
use crate::refuse;
use crate::rules::Resource;
use crate::rules::common::{
    AspectKind, Bearer, Character, CharacterKind, MOST_MEMBERS, Player, Scene, Sheets, Turns, Up,
};
use crate::rules::fate::{self, Payout};
use crate::store::Record;

impl Record for Scene {
    const KIND: &'static str = "scene";
    type Id = ChannelId;

    fn id(&self) -> ChannelId {
        self.channel
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}

impl Record for Turns {
    const KIND: &'static str = "turns";
    type Id = ChannelId;

    fn id(&self) -> ChannelId {
        self.channel
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}

impl Table<'_> {
    /// Gives some sheets the scene of a channel.
    pub(super) fn set_scene(&self, sheets: &mut Sheets, channel: ChannelId) -> Result<()> {
        sheets.scene = self.tx.get(channel)?.unwrap_or(Scene::empty(channel));
        self.drop_cleared_consequences(&mut sheets.scene)?;
        sheets.turns = self.tx.get(channel)?;
        if sheets.iter().any(|one| sheets.is_run_by_gm(one.id)) {
            sheets.player_characters = self.player_characters_in(channel)?.len() as i32;
        }
        Ok(())
    }

    /// A consequence can leave a sheet in many ways, and its free invokes go with it.
    fn drop_cleared_consequences(&self, scene: &mut Scene) -> Result<()> {
        let mut cleared = Vec::new();
        for aspect in &scene.aspects {
            if let (AspectKind::Consequence, Bearer::Character(id)) = (aspect.kind, &aspect.on)
                && let Some(bearer) = self.tx.get::<Character>(*id)?
                && !fate::written_on(&bearer).any(|name| name.is(&aspect.name))
            {
                cleared.push(aspect.clone());
            }
        }
        scene.aspects.retain(|aspect| !cleared.contains(aspect));
        Ok(())
    }

    fn store_scene(&mut self, scene: &Scene) -> Result<()> {
        if *scene == Scene::empty(scene.channel) {
            return Ok(self.tx.delete::<Scene>(scene.channel)?);
        }
        Ok(self.tx.put(scene)?)
    }

    /// Lets `change` work on a channel's scene alone, with nobody's sheet loaded.
    pub(super) fn change_scene<T>(
        &mut self,
        channel: ChannelId,
        change: impl FnOnce(&mut Scene) -> T,
    ) -> Result<T> {
        let before = self.tx.get(channel)?.unwrap_or(Scene::empty(channel));
        let mut scene = before.clone();
        let result = change(&mut scene);
        if scene != before {
            self.store_scene(&scene)?;
        }
        Ok(result)
    }

    /// Everyone on a channel's board who is still in play.
    pub(super) fn bystanders_in(&self, channel: ChannelId) -> Result<Vec<Character>> {
        let board = self.board_in(channel)?;
        Ok(board
            .able()
            .into_iter()
            .map(|id| board[id].clone())
            .collect())
    }

    /// Stores what has changed of a scene and its turns.
    pub(super) fn save_scene(&mut self, sheets: &Sheets, before: &Sheets) -> Result<()> {
        let channel = sheets.scene.channel;
        if sheets.scene != before.scene {
            self.store_scene(&sheets.scene)?;
        }
        if sheets.turns != before.turns {
            match &sheets.turns {
                Some(turns) => self.tx.put(turns)?,
                None => self.tx.delete::<Turns>(channel)?,
            }
        }
        let turn = |sheets: &Sheets| sheets.turns.as_ref().map(|turns| turns.turn);
        if turn(sheets) != turn(before) && channel == self.place.home() {
            self.pending.is_board_due = sheets.turns.is_some();
        }
        Ok(())
    }

    /// This channel's scene, with the sheet of everyone in it. Those who have gone are dropped, and
    /// the party's players' characters and the extras are taken in as far as there is room.
    pub fn board(&self) -> Result<Sheets> {
        self.board_in(self.place.home())
    }

    fn board_in(&self, channel: ChannelId) -> Result<Sheets> {
        let mut sheets = self.sheets_in(channel, Vec::new())?;
        let members = sheets.scene.members.keys();
        let known: Vec<_> = members.chain(sheets.scene.owed.keys()).copied().collect();
        for id in known {
            match self.tx.get::<Character>(id)? {
                Some(character) => sheets.add(character),
                None => sheets.scene.dismiss(id),
            }
        }

        let party = self.player_characters_in(channel)?;
        sheets.player_characters = party.len() as i32;
        let is_a_player = |id| sheets[id].kind == CharacterKind::Pc;
        let mut departed: Vec<_> = sheets.scene.members.keys().copied().collect();
        // Someone who has conceded stays until they have been paid for it.
        departed.retain(|&id| {
            is_a_player(id) && !party.contains(&id) && !sheets.scene.has_conceded(id)
        });
        for id in departed {
            sheets.scene.dismiss(id);
        }
        for id in party.into_iter().chain(self.extras_in_channel(channel)?) {
            let has_room = sheets.scene.present().len() < MOST_MEMBERS;
            if has_room
                && !sheets.scene.members.contains_key(&id)
                && let Some(character) = self.tx.get::<Character>(id)?
            {
                self.put_on_board(character, &mut sheets)?;
            }
        }
        follow_the_board(&mut sheets);
        Ok(sheets)
    }

    /// Refuses to let a player clear harm from a character who is in a conflict, in any channel.
    pub fn require_may_clear_harm(&self, character: &Character) -> Result<()> {
        if !self.is_gm
            && !self
                .conflicts_among(&character.channels, character.id)?
                .is_empty()
        {
            refuse!(
                "{} is in a conflict. Stress clears when it ends, and only a GM can clear anything \
                 sooner.",
                character.name
            );
        }
        Ok(())
    }

    /// Those of some channels that have a conflict with this character in it.
    fn conflicts_among<'c>(
        &self,
        candidates: impl IntoIterator<Item = &'c ChannelId>,
        character: CharacterId,
    ) -> Result<Vec<ChannelId>> {
        let mut channels = Vec::new();
        for &channel in candidates {
            let has_conflict = self.tx.get::<Turns>(channel)?.is_some();
            if has_conflict && self.board_in(channel)?.is_in_conflict(character) {
                channels.push(channel);
            }
        }
        Ok(channels)
    }

    /// Refuses a character who has been taken out, or has conceded here.
    pub fn require_in_the_fight(&self, character: &Character) -> Result<()> {
        let scene: Scene = self.tx.get(self.place.home())?.unwrap_or_default();
        Ok(scene.require_in_the_fight(character)?)
    }

    /// Puts a character who has been saved on a board, unless it is full.
    pub fn put_on_board(&self, character: Character, board: &mut Sheets) -> Result<()> {
        let is_run_by_gm = match character.player {
            Player::Gm => true,
            Player::Person(_) if !character.is_extra() => false,
            Player::Person(person) => {
                (self.is_gm && person == self.person.id)
                    || self.tx.get::<Appointment>(person)?.is_some()
                    || self.last_gm()? == Some(person)
            }
        };
        board.scene.admit(&character, is_run_by_gm)?;
        board.add(character);
        Ok(())
    }

    /// Lets `change` work on this channel's board, and stores all that it changed.
    pub fn change_board<T>(
        &mut self,
        change: impl FnOnce(&mut Self, &mut Sheets) -> Result<T>,
    ) -> Result<T> {
        self.change_board_in(self.place.home(), change)
    }

    fn change_board_in<T>(
        &mut self,
        channel: ChannelId,
        change: impl FnOnce(&mut Self, &mut Sheets) -> Result<T>,
    ) -> Result<T> {
        let stored = self.sheets_in(channel, Vec::new())?;
        let mut board = self.board_in(channel)?;
        let before = board.clone();
        let result = change(self, &mut board)?;
        follow_the_board(&mut board);
        for character in board.iter() {
            if before.get(character.id).is_some_and(|old| old != character) {
                self.save(character)?;
            }
        }
        self.save_scene(&board, &stored)?;
        Ok(result)
    }

    /// Ends a turn of a channel's conflict, unless it has moved on from that one already.
    pub(super) fn end_turn(&mut self, channel: ChannelId, turn: u32) -> Result<()> {
        self.change_board_in(channel, |_, board| {
            let able = board.able();
            if let Some(turns) = board.turns.as_mut().filter(|turns| turns.turn == turn) {
                turns.advance(&able);
            }
            Ok(())
        })
    }

    /// Stores a change of turn that a character's going, or being taken out, has brought about.
    pub(super) fn keep_turns_moving(&mut self, channel: ChannelId) -> Result<()> {
        if self.tx.get::<Turns>(channel)?.is_some() {
            self.change_board_in(channel, |_, _| Ok(()))?;
        }
        Ok(())
    }

    /// The turn that an action by `actor` takes, if there is a conflict and they are up. If
    /// somebody else is, the reply says so. Acting ends their full defence.
    pub(super) fn turn_for_action(&mut self, actor: &Character) -> Result<Option<u32>> {
        self.require_free_to_act(actor)?;
        let home = self.place.home();
        let elsewhere = actor.channels.iter().filter(|&&channel| channel != home);
        for channel in self.conflicts_among(elsewhere, actor.id)? {
            self.end_full_defence(actor, channel)?;
            if !actor.is_npc() {
                self.notify(format!("This is outside their conflict in <#{channel}>."));
            }
        }
        if self.tx.get::<Turns>(home)?.is_none() {
            return Ok(None);
        }
        let turns = self.end_full_defence(actor, home)?;
        if std::mem::take(&mut self.pending.has_had_its_turn) {
            return Ok(None);
        }
        let turn = turns
            .filter(|turns| turns.is_up(actor.id))
            .map(|turns| turns.turn);
        if turn.is_none() {
            self.notify("This is out of turn, so it passes nothing.".into());
        }
        Ok(turn)
    }

    /// Gives the turns as they then stand.
    fn end_full_defence(&mut self, actor: &Character, channel: ChannelId) -> Result<Option<Turns>> {
        self.change_board_in(channel, |_, board| {
            if let Some(turns) = &mut board.turns {
                turns.defending.retain(|&defender| defender != actor.id);
            }
            Ok(board.turns.clone())
        })
    }

    /// Whoever's turn it is here, if the person plays them.
    pub fn own_character_who_is_up(&self) -> Result<Option<Character>> {
        let turns = self.tx.get::<Turns>(self.place.home())?;
        let Some(Up::Acts(id)) = turns.map(|turns| turns.up) else {
            return Ok(None);
        };
        let character = self.tx.get::<Character>(id)?;
        Ok(character.filter(|character| self.plays(character.player)))
    }

    /// Passes the turn for an action that was over in one step.
    pub fn took_action(&mut self, actor: &Character) -> Result<()> {
        if let Some(turn) = self.turn_for_action(actor)? {
            self.end_turn(self.place.home(), turn)?;
        }
        Ok(())
    }

    /// Ends this channel's scene, and pays what it owes.
    pub(super) fn end_scene(&mut self) -> Result<Vec<Payout>> {
        if self.tx.get::<Scene>(self.place.home())?.is_none() {
            return Ok(Vec::new());
        }
        self.write_off_here(
            |resource| matches!(resource, Resource::Fate(its) if its.is_the_scenes()),
        )?;
        self.change_board(|table, board| {
            let payouts = fate::end_scene(board);
            for payout in &payouts {
                table.involve(&board[payout.earner].actor());
            }
            Ok(payouts)
        })
    }

    /// The board as a new message, with a ping for whoever is newly up.
    pub fn post_board(&mut self) -> Result<Reply> {
        let board = self.board()?;
        let Some(draw) = self.catalog.board else {
            return Err(anyhow::anyhow!("nothing draws the board").into());
        };
        let reply = draw(self, &board)?;
        let is_new_turn = std::mem::take(&mut self.pending.is_board_due);
        let up = board.turns.as_ref().and_then(|turns| turns.up.character());
        match up.filter(|_| is_new_turn) {
            Some(id) => Ok(reply.pinging(self.people_to_ping(&[board[id].player])?)),
            None => Ok(reply),
        }
    }
}

fn follow_the_board(board: &mut Sheets) {
    let able = board.able();
    if let Some(turns) = &mut board.turns {
        turns.follow(&board.scene.present(), &able);
    }
}
