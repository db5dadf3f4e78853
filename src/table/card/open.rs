//! A card in memory: loading its sheets, playing a step on it, and storing what that did.

use itertools::Itertools;
use serde_json::value::{RawValue, to_raw_value};

use super::index::{Listing, Tie};
use super::{Card, EventOf, Repost, StoredCard, Visibility};
use crate::ids::{CardId, ChannelId, CharacterId};

use crate::refusal;
use crate::refusal::Refusal;
use crate::rules::common::{
    Character, CharacterKind, Ledger, Opening, Play, Player, Procedure, Seat, Sheets,
};
use crate::table::{Error, Link, Readers, Reply, Result, Table};

/// What a step of a card's procedure returns.
pub(super) type Played<C> = Result<Vec<EventOf<C>>, Refusal>;

/// A card with its procedure and its characters' sheets.
pub struct OpenCard<C: Card> {
    pub(super) stored: StoredCard,
    pub(super) rules: C::Rules,
    pub(super) sheets: Sheets,
    /// The sheets as the store has them. A character who has been deleted is not among these.
    saved: Sheets,
}

impl Table<'_> {
    /// Working copies of some characters, with all else that a rule may know of them.
    pub fn sheets_of(&self, characters: Vec<Character>) -> Result<Sheets> {
        self.sheets_in(self.place.home(), characters)
    }

    /// As [`Table::sheets_of`], in the scene of any channel.
    pub(in crate::table) fn sheets_in(
        &self,
        channel: ChannelId,
        characters: Vec<Character>,
    ) -> Result<Sheets> {
        let mut sheets = Sheets::default();
        sheets.house_rules = self.house_rules()?;
        for character in characters {
            self.add_sheet(&mut sheets, character)?;
        }
        self.set_scene(&mut sheets, channel)?;

        Ok(sheets)
    }

    fn add_sheet(&self, sheets: &mut Sheets, character: Character) -> Result<()> {
        if let Some(competing) = self.competing(character.id)? {
            sheets.set_unaided(character.id, competing.contest);
        }
        sheets.add(character);

        Ok(())
    }

    /// Begins a procedure among `cast`, stores it if it is not over at once, and draws it. Anyone
    /// else whom it waits for is pinged. Extras among the cast are saved, and NPCs are brought out.
    pub fn open_card<C: Card>(
        &mut self,
        cast: Vec<Character>,
        start: impl FnOnce(&mut Play) -> Result<Opening<C::Rules>, Refusal>,
    ) -> Result<Reply> {
        self.open_card_seen_by::<C>(Visibility::Public, cast, start)
    }

    /// As [`Table::open_card`], for a card that may be hidden. A hidden card brings nobody out.
    pub fn open_card_seen_by<C: Card>(
        &mut self,
        visibility: Visibility,
        cast: Vec<Character>,
        start: impl FnOnce(&mut Play) -> Result<Opening<C::Rules>, Refusal>,
    ) -> Result<Reply> {
        let mut cast = cast.into_iter().unique_by(|one| one.id).collect_vec();
        if C::IS_COVERT
            && let Some(other) = cast.iter().find(|one| !self.may_play(one.player))
        {
            self.require_gm_can_see(visibility, &format!("A GM must answer for {}", other.name))?;
        }
        for character in &mut cast {
            self.ready_for_card(character, visibility)?;
        }
        let mut stored = self.new_card::<C>(visibility, &cast)?;
        if (C::IS_ACTION || (C::IS_ACTION_IF_AIMED && cast.len() > 1))
            && let Some(actor) = cast.first()
        {
            stored.turn = self.turn_for_action(actor)?;
        }
        let mut sheets = self.sheets_of(cast)?;
        let saved = sheets.clone();
        sheets.is_unseen = visibility != Visibility::Public;
        let opening = start(&mut Play {
            sheets: &mut sheets,
            ledger: &mut stored.ledger,
            mover: self.mover(),
            dice: &mut self.dice,
        })?;
        let mut card = OpenCard::<C> {
            stored,
            rules: opening.procedure,
            sheets,
            saved,
        };
        card.require_first_of_its_kind(self)?;
        let reply = card.commit(self, opening.events)?;
        let mut events = self.pending.events.iter_mut();
        if let Some(first) = events.find(|event| event.card == Some(card.stored.id)) {
            first.opens_card = true;
        }
        Ok(reply.unwrap_or_else(|| card.draw(self)))
    }

    fn ready_for_card(&mut self, character: &mut Character, visibility: Visibility) -> Result<()> {
        let comes_out = character.is_hidden && visibility == Visibility::Public;
        if comes_out {
            self.bring_out(character)?;
        }
        if comes_out || character.is_extra() {
            self.save(character)?;
        }
        Ok(())
    }

    fn new_card<C: Card>(
        &mut self,
        visibility: Visibility,
        cast: &[Character],
    ) -> Result<StoredCard> {
        let private_rolls_before = match visibility {
            Visibility::Private if C::IS_PLAY => self.count_private_roll()?,
            _ => 0,
        };
        self.enrol(self.person.id)?;
        Ok(StoredCard {
            id: self.tx.fresh_id(),
            kind: C::KIND.into(),
            place: self.place,
            opener: self.person.clone(),
            visibility,
            private_rolls_before,
            cast: cast.iter().map(Character::actor).collect(),
            listing: Listing::default(),
            ledger: Ledger::default(),
            turn: None,
            last_actor: self.person.id,
            was_last_pressed_by_gm: self.is_gm,
            revision: 0,
            pressed: Vec::new(),
            not_redrawn_after: None,
            stand_ins: Vec::new(),
            asked_at: 0,
            nudged_at: 0,
            remarks: Vec::new(),
            state: RawValue::NULL.to_owned(),
        })
    }

    /// One card of this kind, if it is still there.
    pub fn card<C: Card>(&self, id: CardId) -> Result<Option<OpenCard<C>>> {
        let stored = self.tx.get::<StoredCard>(id)?;
        Ok(self.of_kind(Vec::from_iter(stored))?.pop())
    }

    /// The newest card of one kind that is waiting in this channel and that `wanted` picks out.
    pub fn newest_card<C: Card>(
        &self,
        wanted: impl Fn(&C::Rules) -> bool,
    ) -> Result<Option<OpenCard<C>>> {
        for stored in self.cards_waiting_here()?.into_iter().rev() {
            if stored.kind == C::KIND && stored.place.channel == self.place.channel {
                let card = OpenCard::load(self, stored)?;
                if wanted(&card.rules) {
                    return Ok(Some(card));
                }
            }
        }
        Ok(None)
    }

    /// The waiting cards of one kind that need a character, oldest first.
    pub fn cards_of<C: Card>(&self, character: CharacterId) -> Result<Vec<OpenCard<C>>> {
        self.of_kind(self.cards_needing(character)?)
    }

    fn of_kind<C: Card>(&self, cards: Vec<StoredCard>) -> Result<Vec<OpenCard<C>>> {
        let of_kind = cards.into_iter().filter(|stored| stored.kind == C::KIND);
        of_kind.map(|stored| OpenCard::load(self, stored)).collect()
    }
}

impl<C: Card> OpenCard<C> {
    pub(super) fn load(table: &Table, mut stored: StoredCard) -> Result<Self> {
        let mut present = Vec::new();
        let mut gone = Vec::new();
        for actor in &mut stored.cast {
            match table.sheet_if_any(actor)? {
                Some(character) => {
                    *actor = character.actor();
                    present.push(character);
                }
                None => gone.push(Character::blank(actor.clone())),
            }
        }
        let saved = table.sheets_in(stored.place.home(), present)?;
        let mut sheets = saved.clone();
        for blank in gone {
            sheets.add(blank);
        }
        sheets.is_unseen = stored.visibility != Visibility::Public;
        let mut rules = serde_json::from_str(stored.state.get())?;
        C::update(table, &mut rules)?;
        if rules.wants_bystanders() {
            sheets.bystanders = table.bystanders_in(stored.place.home())?;
        }
        Ok(Self {
            stored,
            rules,
            sheets,
            saved,
        })
    }

    /// The card as a record.
    pub fn stored(&self) -> &StoredCard {
        &self.stored
    }

    /// Its procedure.
    pub fn rules(&self) -> &C::Rules {
        &self.rules
    }

    /// Its characters.
    pub fn sheets(&self) -> &Sheets {
        &self.sheets
    }

    /// Gives another character a part in it, ready for [`OpenCard::advance`].
    pub fn admit(&mut self, table: &mut Table, mut character: Character) -> Result<()> {
        table.ready_for_card(&mut character, self.stored.visibility)?;
        // Someone who has a part already keeps their place, since a card is named after its first.
        let cast = &mut self.stored.cast;
        match cast.iter_mut().find(|actor| actor.id == character.id) {
            Some(earlier) => *earlier = character.actor(),
            None => cast.push(character.actor()),
        }
        table.add_sheet(&mut self.saved, character.clone())?;
        table.add_sheet(&mut self.sheets, character)
    }

    /// Plays a step that a command asked for, and draws the card as a new message.
    pub fn advance(
        &mut self,
        table: &mut Table,
        step: impl FnOnce(&mut C::Rules, &mut Play) -> Played<C>,
    ) -> Result<Reply> {
        let events = self.run(table, step)?;
        self.stored.last_actor = table.person.id;
        self.stored.was_last_pressed_by_gm = table.is_gm;

        let instead = self.commit(table, events)?;
        Ok(instead.unwrap_or_else(|| self.draw(table)))
    }

    /// Changes the procedure in a way that nothing on the card or in the log hints at.
    pub fn change_secretly(
        &mut self,
        table: &mut Table,
        change: impl FnOnce(&mut C::Rules),
    ) -> Result<()> {
        change(&mut self.rules);
        self.commit(table, Vec::new())?;
        Ok(())
    }

    /// Runs a rule on the working copies. Nothing is stored until [`OpenCard::commit`].
    pub(super) fn run<T>(
        &mut self,
        table: &mut Table,
        rule: impl FnOnce(&mut C::Rules, &mut Play) -> Result<T, Refusal>,
    ) -> Result<T> {
        let mut play = Play {
            sheets: &mut self.sheets,
            ledger: &mut self.stored.ledger,
            mover: table.mover(),
            dice: &mut table.dice,
        };
        Ok(rule(&mut self.rules, &mut play)?)
    }

    /// Stores the sheets, the events and the card, or deletes the card if it has nothing left to
    /// press. Returns any reply that following the events up gave.
    pub(super) fn commit(
        &mut self,
        table: &mut Table,
        mut events: Vec<EventOf<C>>,
    ) -> Result<Option<Reply>> {
        if self.rules.wants_bystanders() {
            self.sheets.bystanders = table.bystanders_in(self.stored.place.home())?;
            events.extend(self.run(table, |rules, play| Ok(rules.look_around(play)))?);
        }

        self.save_sheets(table)?;
        self.record(table, &events, self.stored.readers())?;
        let waited_for = self.stored.awaited();
        self.stored.listing = self.listing();
        let spent_turn = self.spent_turn();
        self.summon(table, &waited_for)?;
        if self.has_controls() {
            self.stored.state = to_raw_value(&self.rules)?;
            table.store_card(&self.stored)?;
        } else {
            table.discard_card(self.stored.id)?;
        }

        self.move_conflict_on(table, spent_turn)?;

        let mut reply = None;
        for event in &events {
            reply = C::follow_up(table, &self.rules, event)?.or(reply);
        }
        Ok(reply)
    }

    pub(super) fn record(
        &self,
        table: &mut Table,
        events: &[EventOf<C>],
        readers: Readers,
    ) -> Result<()> {
        for event in events.iter().filter(|_| C::IS_PLAY) {
            table.record(C::KIND, event, readers, Some(&self.stored))?;
        }
        Ok(())
    }

    /// Saves whoever has changed. Being changed by play here puts a character in the party.
    pub(super) fn save_sheets(&mut self, table: &mut Table) -> Result<()> {
        let is_here = self.stored.place.home() == table.place.home();
        let ids = self
            .saved
            .iter()
            .map(|character| character.id)
            .collect_vec();
        for id in ids {
            let character = &mut self.sheets[id];
            if *character == self.saved[id] {
                continue;
            }
            if is_here && self.stored.cast.iter().any(|actor| actor.id == id) {
                table.join_party(character);
            }
            table.save(character)?;
            self.saved.add(character.clone());
        }
        table.save_scene(&self.sheets, &self.saved)?;
        self.saved.scene.clone_from(&self.sheets.scene);
        self.saved.turns.clone_from(&self.sheets.turns);
        for actor in &mut self.stored.cast {
            *actor = self.sheets[actor.id].actor();
            table.involve(actor);
        }
        Ok(())
    }

    /// A character whom it cannot go on without, and who has been deleted.
    pub(super) fn missing(&self) -> Option<&Character> {
        let needed = self.stored.listing.ties.iter().filter(|(_, tie)| tie.needs);
        let mut gone = needed.filter(|(id, _)| self.saved.get(*id).is_none());
        gone.next().map(|(id, _)| &self.sheets[*id])
    }

    /// Whether the channel sees only its cover, with its buttons behind `View`.
    pub(super) fn is_covert(&self) -> bool {
        C::IS_COVERT && matches!(self.stored.visibility, Visibility::Gm | Visibility::Blind)
    }

    fn is_kept_from(&self, player: Player) -> bool {
        let may_read = |person| self.stored.readers().include(person, false);
        let is_hidden = C::IS_COVERT && self.stored.visibility != Visibility::Public;
        is_hidden && !player.person().is_some_and(may_read)
    }

    /// Who makes a seat's moves. Anyone's seat has no one player.
    pub(super) fn player_at(&self, seat: Seat) -> Option<Player> {
        match seat {
            Seat::Character(id) if self.is_kept_from(self.sheets[id].player) => Some(Player::Gm),
            Seat::Character(id) => Some(self.sheets[id].player),
            Seat::Gm => Some(Player::Gm),
            Seat::Anyone => None,
        }
    }

    pub(super) fn listing(&self) -> Listing {
        let seats = self.rules.waiting_for(&self.sheets).into_iter();
        let waiting = seats
            .filter_map(|seat| self.player_at(seat))
            .unique()
            .collect_vec();
        let open_rolls = self.rules.open_rolls();
        let threatened = self.rules.threatens();
        let mut ties = Vec::new();
        for actor in &self.stored.cast {
            let tie = Tie {
                needs: !waiting.is_empty() && self.rules.needs(actor.id),
                occupies: self.rules.occupies() == Some(actor.id),
                must_choose: self.rules.must_choose() == Some(actor.id),
                open_roll: open_rolls.contains(&actor.id),
                is_kept_up: self.rules.is_kept_up()
                    && self.stored.first_character() == Some(actor.id),
                is_threatened: threatened.contains(&actor.id),
            };
            if tie != Tie::default() && actor.kind != CharacterKind::WalkOn {
                ties.push((actor.id, tie));
            }
        }
        let mut unaided = Vec::new();
        if let Some(rule) = self.rules.unaided() {
            unaided.extend(rule.characters.iter().map(|&id| (id, rule.contest.clone())));
        }
        Listing {
            waiting,
            ties,
            unaided,
        }
    }

    /// Refuses a new card while another of its kind occupies the character who would start it. The
    /// first of the cast is taken to be that character.
    fn require_first_of_its_kind(&self, table: &Table) -> Result<()> {
        let Some(starter) = self
            .stored
            .cast
            .first()
            .filter(|_| !self.rules.is_work_apart())
        else {
            return Ok(());
        };
        let occupying = table.cards_tied_to(starter.id, |tie| tie.occupies)?;
        let Some(earlier) = occupying.iter().find(|card| card.kind == C::KIND) else {
            return Ok(());
        };
        let why = refusal!(
            "{}'s last {} is still open. Finish that one first.",
            starter.name,
            C::NOUN
        );
        Err(Error::with_way_out(
            why,
            Repost(earlier.id).button("Show it"),
        ))
    }
}
