//! A card's part in a conflict: taking a turn, being interrupted, and calling whoever it waits for.

use super::ending::CancelledBy;
use super::{Card, MoveOf, OpenCard, StoredCard, Visibility};
use crate::ids::CharacterId;
use crate::refusal;
use crate::rules::common::{Character, Player, Procedure, Turns};
use crate::table::pings::Summons;
use crate::table::{Error, Result, Table};

impl<C: Card> OpenCard<C> {
    /// Makes a step that moves on something that is kept up take its actor's present turn. A hit
    /// that is on its way must land first, since it would interrupt.
    pub(super) fn take_turn_if_kept_up(&mut self, table: &Table, chosen: &MoveOf<C>) -> Result<()> {
        if self.rules.is_kept_up() && self.rules.takes_a_turn(chosen) {
            let actor = self.stored.first_character();
            if let Some(id) = actor.filter(|_| !table.is_gm) {
                let mut hits = table
                    .cards_tied_to(id, |tie| tie.is_threatened)?
                    .into_iter();
                if let Some(hit) = hits.find(|hit| hit.place.home() == self.stored.place.home()) {
                    let why = refusal!("{} has a hit to deal with first.", self.sheets[id].name);
                    return Err(Error::with_way_out(why, hit.repost_button("Show it")));
                }
            }
            let turns = self.sheets.turns.as_ref();
            let own = turns.filter(|turns| actor.is_some_and(|id| turns.is_up(id)));
            self.stored.turn = own.map(|turns| turns.turn);
        }
        Ok(())
    }

    /// The turn that the card has now used up, because it has settled or waits for the next one.
    pub(super) fn spent_turn(&mut self) -> Option<u32> {
        let is_spent = !self.stored.is_waiting() || self.rules.is_kept_up();
        self.stored.turn.take_if(|_| is_spent)
    }

    /// Does what the card's last step means for the conflict around it.
    pub(super) fn move_conflict_on(
        &mut self,
        table: &mut Table,
        spent_turn: Option<u32>,
    ) -> Result<()> {
        let channel = self.stored.place.home();
        let victims = std::mem::take(&mut self.sheets.just_hit);
        for &victim in &victims {
            table.interrupt(victim)?;
        }
        match spent_turn {
            Some(turn) => table.end_turn(channel, turn),
            None if !victims.is_empty() => table.keep_turns_moving(channel),
            None => Ok(()),
        }
    }

    /// Has whoever the card now waits for, and did not before, pinged.
    pub(super) fn summon(&mut self, table: &mut Table, waited_for: &[Player]) -> Result<()> {
        let mut newly_up = self.stored.awaited();
        newly_up.retain(|player| !waited_for.contains(player));
        if newly_up.is_empty() {
            return Ok(());
        }
        self.stored.asked_at = table.now;
        let stored = &self.stored;
        let is_seen_here = stored.visibility == Visibility::Public || self.is_covert();
        if !is_seen_here || stored.place.channel != table.place.channel {
            return Ok(());
        }
        table.pending.waits_for_others |= newly_up.iter().any(|&player| !table.plays(player));
        let people = table.people_to_ping(&newly_up)?;
        if !people.is_empty() {
            let card = self.summary(table);
            table.pending.summons.push(Summons { people, card });
        }
        Ok(())
    }

    pub(super) fn interrupt(&mut self, table: &mut Table) -> Result<()> {
        let events = self.run(table, |rules, play| rules.interrupt(play))?;
        let is_undecided = events.is_empty();
        self.commit(table, events)?;
        let heading = if self.is_covert() {
            "The hit may have broken this, as its View says: "
        } else if is_undecided {
            "Press Interrupted on "
        } else if self.rules.is_kept_up() {
            "Kept up through the hit: "
        } else {
            "Interrupted: "
        };
        self.give_notice(heading, table);
        if !self.stored.is_known_of() {
            table.leave_news(&self.stored, heading)?;
        }
        Ok(())
    }
}

impl Table<'_> {
    /// Tells whatever a character is keeping up that they have been hit.
    fn interrupt(&mut self, victim: CharacterId) -> Result<()> {
        for stored in self.cards_tied_to(victim, |tie| tie.is_kept_up)? {
            self.load_any(stored)?.interrupt(self)?;
        }
        Ok(())
    }

    /// Ends whatever a character is keeping up, because they have left the fight. Its rolls stand.
    pub fn lapse_what_is_kept_up(&mut self, character: CharacterId) -> Result<()> {
        for stored in self.cards_tied_to(character, |tie| tie.is_kept_up)? {
            self.load_any(stored)?.lapse(self, CancelledBy::Player)?;
        }
        Ok(())
    }

    /// Refuses a new action by a character who is out of the fight, is in the middle of one that
    /// takes several turns, or has used this turn on one that has yet to settle.
    pub fn require_free_to_act(&self, actor: &Character) -> Result<()> {
        self.require_in_the_fight(actor)?;
        let kept_up = self.cards_tied_to(actor.id, |tie| tie.is_kept_up)?.pop();
        let (card, state) = match (kept_up, self.action_of_this_turn(actor.id)?) {
            (Some(card), _) => (card, "is in the middle of a"),
            (_, Some(card)) => (card, "has used this turn on their"),
            (None, None) => return Ok(()),
        };
        let cure = if card.visibility == Visibility::Blind && !self.is_gm {
            "It is blind, so a GM must finish it first."
        } else {
            "Finish or cancel that first."
        };
        let why = refusal!(
            "{} {state} {}. {cure}",
            actor.name,
            self.kind_of(&card)?.noun
        );
        Err(Error::with_way_out(why, card.repost_button("Show it")))
    }

    fn action_of_this_turn(&self, actor: CharacterId) -> Result<Option<StoredCard>> {
        let turns = self.tx.get::<Turns>(self.place.home())?;
        let Some(turns) = turns.filter(|turns| turns.is_up(actor)) else {
            return Ok(None);
        };
        let takes_it =
            |card: &StoredCard| card.place.home() == turns.channel && card.turn == Some(turns.turn);
        Ok(self.cards_needing(actor)?.into_iter().find(takes_it))
    }

    /// Makes the cards that are left from an earlier conflict take no turn of a new one.
    pub fn release_turns(&mut self) -> Result<()> {
        for mut card in self.cards_waiting_here()? {
            if card.turn.take().is_some() {
                self.store_card(&card)?;
            }
        }
        Ok(())
    }

    /// Refuses while harm is on its way to anybody here, on a card that is not private.
    pub fn require_no_harm_pending(&self) -> Result<()> {
        let mut cards = self.cards_waiting_here()?;
        cards.retain(StoredCard::is_known_of);
        let threatens =
            |card: &&StoredCard| card.listing.ties.iter().any(|(_, tie)| tie.is_threatened);
        let Some(card) = cards.iter().find(threatens) else {
            return Ok(());
        };
        let why = refusal!("A hit has yet to land. Finish or cancel its card first.");
        Err(Error::with_way_out(why, card.repost_button("Show it")))
    }

    /// Whether harm is on its way to a character on some card.
    pub fn is_threatened(&self, character: CharacterId) -> Result<bool> {
        let cards = self.cards_tied_to(character, |tie| tie.is_threatened)?;
        Ok(!cards.is_empty())
    }
}
