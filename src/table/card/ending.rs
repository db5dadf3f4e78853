//! The ways that a card moves on with no press of its own: a cancel, its roller's next step, the
//! passing of time, and a forfeit.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Card, OpenCard, Repost, StoredCard};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::rules::Resource;
use crate::rules::common::{
    Actor, Canceller, Character, CharacterKind, Expiry, PaidFor, Procedure, Refresh, Refund, Seat,
};
use crate::table::{Audience, Error, Event, Link, Recap, Reply, Result, Table, Tone, View};
use crate::text::counted;
use crate::{refusal, refuse};

const STILL_WAITS: &str = "The roll stands, and its card still waits: ";
const STANDS: &str = "It was closed early, and what it had done stands.";

/// Who calls a card off, which decides what comes back.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CancelledBy {
    /// Everything comes back, and its rolls are free.
    Gm,
    /// Its cost comes back. Its rolls stand, and so does what was paid to change them.
    Player,
    /// Somebody with a part in it is being forgotten. That frees no roll that could stand, and
    /// otherwise everything comes back.
    Erasure,
}

impl CancelledBy {
    pub fn presser(table: &Table) -> Self {
        if table.is_gm { Self::Gm } else { Self::Player }
    }

    /// How time passing here ends a card. One from elsewhere was rolled in a scene that may be going
    /// on still, and then its rolls stand there.
    fn time(card: &StoredCard, table: &Table) -> Self {
        if card.place.home() == table.place.home() {
            Self::Gm
        } else {
            Self::Player
        }
    }
}

/// What can happen to a card of any kind.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::table) enum CardEvent {
    Cancelled(Ended),
    Lapsed(Ended),
    Revealed {
        /// For a private roll, how many others its roller had made.
        other_private_rolls: Option<u32>,
    },
}

/// A card that was ended before it was over.
#[derive(Serialize, Deserialize)]
pub(in crate::table) struct Ended {
    kind: String,
    /// The first of its characters.
    whose: Option<CharacterId>,
    refunds: Vec<Refund>,
    /// Whether what it had done stands, so that it was only closed.
    #[serde(default, skip_serializing_if = "is_default")]
    stands: bool,
}

impl Ended {
    fn name(&self, view: &View) -> String {
        let noun = view.noun(&self.kind);
        match self.whose {
            Some(id) => format!("{}'s {noun}", view.name(id)),
            None => format!("The {noun}"),
        }
    }

    fn refunds(&self, view: &View) -> Vec<String> {
        self.refunds
            .iter()
            .map(|refund| view.refund(refund))
            .collect()
    }
}

impl View<'_> {
    /// `Deet gets 2 points back. Fate points 3`. Of an NPC the table learns only that they did.
    pub fn refund(&self, refund: &Refund) -> String {
        let name = self.name(refund.payer);
        if !self.shows_numbers(refund.payer) {
            return format!("{name} gets back what they paid.");
        }
        let amount = refund.resource.counted(refund.amount);
        match &refund.balance {
            Some(balance) => format!("{name} gets {amount} back. {balance}"),
            None => format!("{name} gets {amount} back."),
        }
    }
}

impl Event for CardEvent {
    const KIND: &'static str = "card";

    fn recap(&self, _: &View) -> Recap {
        match self {
            Self::Cancelled(ended) if ended.stands => Recap::Nothing,
            Self::Cancelled(_) | Self::Lapsed(_) => Recap::Void,
            Self::Revealed { .. } => Recap::Nothing,
        }
    }

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::Cancelled(ended) if ended.stands => Reply::note(STANDS),
            Self::Cancelled(ended) => {
                Reply::new(format!("{} is cancelled", ended.name(view))).lines(ended.refunds(view))
            }
            Self::Lapsed(ended) => {
                Reply::new(format!("{} lapses", ended.name(view))).lines(ended.refunds(view))
            }
            Self::Revealed {
                other_private_rolls,
            } => Reply::note(match other_private_rolls {
                None => "Revealed".into(),
                Some(0) => "Rolled in private, and now revealed. It was their only private roll \
                            this scene."
                    .into(),
                Some(others) => format!(
                    "Rolled in private, and now revealed. They made {} this scene.",
                    counted(*others, "other private roll")
                ),
            }),
        }
    }
}

impl<C: Card> OpenCard<C> {
    pub(super) fn require_may_cancel(&self, table: &Table) -> Result<()> {
        let opener = &self.stored.opener;
        match self.rules.canceller() {
            _ if table.is_gm => Ok(()),
            Canceller::Opener | Canceller::OpenerOr(_) if opener.id == table.person.id => Ok(()),
            Canceller::Character(id) | Canceller::OpenerOr(id) if self.is_own(table, id.into()) => {
                Ok(())
            }
            Canceller::Opener => refuse!("Only {} or a GM can press that.", opener.name),
            Canceller::Character(id) | Canceller::OpenerOr(id) => {
                Err(self.only_for(table, &[Seat::from(id)]))
            }
            Canceller::Gm | Canceller::Nobody => Err(self.only_for(table, &[Seat::Gm])),
        }
    }

    /// Gives back what can be given back, and deletes the card.
    fn end(&mut self, table: &mut Table, by: CancelledBy) -> Result<Ended> {
        let refunds = self.stored.ledger.refund(&mut self.sheets, |payment| {
            by == CancelledBy::Gm || payment.paid_for == PaidFor::Cost
        });
        if by == CancelledBy::Player {
            self.rules.keep_rolls(&mut self.sheets);
        }
        self.save_sheets(table)?;
        table.discard_card(self.stored.id)?;
        Ok(Ended {
            kind: C::KIND.into(),
            whose: self.stored.first_character(),
            refunds,
            stands: C::stands_if_cancelled(&self.rules),
        })
    }

    fn has_rolls_that_can_stand(&self) -> bool {
        let mut kept = self.sheets.clone();
        self.rules.keep_rolls(&mut kept);
        !kept.iter().eq(self.sheets.iter())
    }

    fn record_ending(&self, table: &mut Table, event: &CardEvent) -> Result<()> {
        let stored = &self.stored;
        table.record(CardEvent::KIND, event, stored.readers(), Some(stored))
    }

    pub(super) fn cancel(&mut self, table: &mut Table, by: CancelledBy) -> Result<Reply> {
        let summary = self.summary(table);
        let rolls_can_stand = self.has_rolls_that_can_stand();
        let is_own_choice = by == CancelledBy::Player;
        let by = match by {
            CancelledBy::Erasure if rolls_can_stand => CancelledBy::Player,
            CancelledBy::Erasure => CancelledBy::Gm,
            by => by,
        };
        let ended = self.end(table, by)?;
        let mut reply = if ended.stands {
            Reply::new("Closed").line(summary).line(STANDS)
        } else {
            Reply::new("Cancelled").line(summary).tone(Tone::Bad)
        };
        if !self.is_covert() {
            reply = reply.lines(ended.refunds(&self.view(table, Audience::Table)));
        }
        if by == CancelledBy::Player && rolls_can_stand {
            reply = reply.line("The roll stands, and starting again takes it up.");
        }
        // Dice that have been seen have used the turn.
        if is_own_choice && rolls_can_stand {
            self.move_conflict_on(table, self.stored.turn)?;
        }
        self.record_ending(table, &CardEvent::Cancelled(ended))?;
        Ok(reply)
    }

    /// The card, for a notice on some other message. One in another channel is only pointed to.
    fn mention(&self, table: &Table) -> String {
        let channel = self.stored.place.channel;
        if channel == table.place.channel {
            self.summary(table)
        } else {
            format!("one {} in <#{channel}>", C::NOUN)
        }
    }

    /// Says what has become of the card, on some other message.
    pub(super) fn give_notice(&self, heading: &str, table: &mut Table) {
        if self.stored.is_known_of() {
            table.notify(format!("{heading}{}", self.mention(table)));
        }
    }

    pub(super) fn close_roll(&mut self, table: &mut Table, roller: CharacterId) -> Result<()> {
        let was_waiting = self.stored.is_waiting();
        let events = self.run(table, |rules, play| rules.close_roll(roller, play))?;
        self.commit(table, events)?;
        // A notice would tell a target that a covert card is about them.
        if self.is_covert() && self.stored.first_character() != Some(roller) {
            return Ok(());
        }
        if self.stored.is_waiting() {
            self.give_notice(STILL_WAITS, table);
        } else if was_waiting {
            self.give_notice("Settled first: ", table);
        }
        Ok(())
    }

    pub(super) fn expire(&mut self, table: &mut Table) -> Result<()> {
        let still_waits = format!("{STILL_WAITS}{}", self.mention(table));
        let expiry = self.run(table, |rules, play| rules.expire(play))?;
        if !matches!(expiry, Expiry::Waits) {
            table
                .pending
                .notices
                .retain(|notice| *notice != still_waits);
        }
        match expiry {
            Expiry::Waits => Ok(()),
            Expiry::Lapses => self.lapse(table, CancelledBy::time(&self.stored, table)),
            Expiry::Lands(events) => {
                self.commit(table, events)?;
                self.give_notice("Landed first: ", table);
                Ok(())
            }
        }
    }

    pub(super) fn lapse(&mut self, table: &mut Table, by: CancelledBy) -> Result<()> {
        self.give_notice("Lapsed: ", table);
        let ended = self.end(table, by)?;
        let is_here = self.stored.place.channel == table.place.channel;
        if is_here && self.stored.is_known_of() && !self.is_covert() {
            for line in ended.refunds(&self.view(table, Audience::Table)) {
                table.notify(line);
            }
        }
        self.record_ending(table, &CardEvent::Lapsed(ended))
    }

    pub(super) fn used_magic(
        &mut self,
        table: &mut Table,
        character: CharacterId,
    ) -> Result<Reply> {
        self.advance(table, |rules, play| rules.used_magic(character, play))
    }
}

impl Table<'_> {
    pub(in crate::table) fn notify(&mut self, notice: String) {
        self.pending.notices.push(notice);
    }

    /// Ends a card. Everyone gets back what they paid, as far as refreshes have left room.
    pub fn cancel_as_gm(&mut self, card: StoredCard) -> Result<Reply> {
        self.load_any(card)?.cancel(self, CancelledBy::Gm)
    }

    /// Frees a character of their cards before their sheet is deleted or replaced, and returns how
    /// many were cancelled. A player cannot get out of a card this way that they could not cancel.
    /// One that is hidden from them is left as it is.
    pub fn clear_cards_of(&mut self, character: &Character) -> Result<usize> {
        if !self.is_gm {
            self.close_rolls_of(character.id)?;
        }
        let cards = self.cards_seen_to_need(character.id)?;
        for stored in &cards {
            let mut card = self.load_any(stored.clone())?;
            if !card.may_be_cancelled_by(self) {
                let why = refusal!(
                    "{} is in an open {}. Finish that first, or ask a GM to cancel it.",
                    character.name,
                    self.kind_of(stored)?.noun
                );
                return Err(Error::with_way_out(
                    why,
                    Repost(stored.id).button("Show it"),
                ));
            }
            card.cancel(self, CancelledBy::presser(self))?;
        }
        Ok(cards.len())
    }

    /// Runs `read` as though `cards` had been cancelled, so that what was paid into them is on the
    /// sheets. Nothing changes.
    pub fn as_if_cancelled<T>(
        &mut self,
        cards: Vec<StoredCard>,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        self.rehearse(|table| {
            for card in cards {
                table.cancel_as_gm(card)?;
            }
            read(table)
        })
    }

    /// A character's sheet as it would be if they called off all their cards, with the rolls that
    /// would then stand. Nothing changes.
    pub fn sheet_with_rolls_standing(&mut self, actor: &Actor) -> Result<Character> {
        self.rehearse(|table| {
            for card in table.cards_needing(actor.id)? {
                table.load_any(card)?.cancel(table, CancelledBy::Player)?;
            }
            table.sheet(actor)
        })
    }

    /// Closes the rolls that were open until this character's next step. Returns whether there were
    /// any.
    pub(in crate::table) fn close_rolls_of(&mut self, roller: CharacterId) -> Result<bool> {
        let cards = self.cards_tied_to(roller, |tie| tie.open_roll)?;
        let had_any = !cards.is_empty();
        for stored in cards {
            match self.attempt(|table| table.load_any(stored)?.close_roll(table, roller)) {
                // A card that cannot settle yet stays open, and must not hold up the next step.
                Ok(()) | Err(Error::Refused(..)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(had_any)
    }

    pub(in crate::table) fn require_no_forced_choice(&self, character: &Character) -> Result<()> {
        let cards = self.cards_tied_to(character.id, |tie| tie.must_choose)?;
        let Some(card) = cards.first() else {
            return Ok(());
        };
        let why = refusal!(
            "{} has a choice to make first, on their {}.",
            character.name,
            self.kind_of(card)?.noun
        );
        Err(Error::with_way_out(why, Repost(card.id).button("Show it")))
    }

    /// Lands or lapses each card that cannot outlive the moment: those that are here, and those
    /// that the party's players began anywhere else, where they could otherwise keep a result for
    /// ever.
    pub(in crate::table) fn expire_cards(&mut self, party: &[Character]) -> Result<()> {
        let mut cards = self.cards_waiting_here()?;
        for character in party.iter().filter(|one| one.kind == CharacterKind::Pc) {
            let own = self.cards_needing(character.id)?.into_iter();
            cards.extend(own.filter(|card| card.first_character() == Some(character.id)));
        }
        for id in cards.iter().map(|card| card.id).unique() {
            // An earlier card's ending may have ended this one.
            let Some(stored) = self.tx.get::<StoredCard>(id)? else {
                continue;
            };
            match self.attempt(|table| table.load_any(stored.clone())?.expire(table)) {
                Ok(()) => {}
                Err(Error::Refused(..)) => {
                    let by = CancelledBy::time(&stored, self);
                    self.load_any(stored)?.lapse(self, by)?;
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    /// Makes final whatever the cards here have been paid in the resources that `wanted` picks out.
    pub(in crate::table) fn write_off_here(&mut self, wanted: fn(&Resource) -> bool) -> Result<()> {
        for mut card in self.cards_waiting_here()? {
            if card.ledger.write_off(|payment| wanted(&payment.resource)) {
                self.store_card(&card)?;
            }
        }
        Ok(())
    }

    /// Tells a character's open cards of a refresh, so that no refund gives the same points again.
    pub fn note_refresh(&mut self, character: CharacterId, refresh: &Refresh) -> Result<()> {
        let mut left = refresh.clone();
        for mut card in self.cards_needing(character)? {
            let unused = card.ledger.note_refresh(character, &left);
            if unused != left.restored {
                self.store_card(&card)?;
            }
            left.restored = unused;
        }
        Ok(())
    }

    /// Ends the contest in which a character is competing unaided, if there is one, and says so.
    pub(in crate::table) fn forfeit_for_magic(&mut self, character: CharacterId) -> Result<()> {
        let Some(competing) = self.competing(character)? else {
            return Ok(());
        };
        let card = self.waiting_card(competing.card)?;
        let result = self.load_any(card)?.used_magic(self, character)?;
        let name = self.view(Audience::Table).name(character);
        self.notify(format!(
            "{name} forfeits the {}. **{}**.",
            competing.contest, result.title
        ));
        Ok(())
    }
}
