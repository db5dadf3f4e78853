//! Getting a waiting card to the people whom it waits for: nudging, reposting and handing over.

use serde::{Deserialize, Serialize};

use super::ending::CancelledBy;
use super::{Card, OpenCard, StoredCard, Visibility};
use crate::ids::{CardId, PersonId};
use crate::refuse;
use crate::table::{Button, Link, Person, Reply, Result, Table};

const SECONDS_BETWEEN_NUDGES: i64 = 300;

impl<C: Card> OpenCard<C> {
    pub(super) fn nudge(&mut self, table: &mut Table) -> Result<Reply> {
        let awaited = table.people_playing(&self.stored.awaited())?;
        if awaited.is_empty() {
            refuse!("It is you that this card is waiting for.");
        }
        if table.now - self.stored.nudged_at < SECONDS_BETWEEN_NUDGES {
            refuse!("They were nudged a moment ago. Give them five minutes.");
        }
        self.stored.nudged_at = table.now;
        table.tx.put_unjournaled(&self.stored)?;
        Ok(Reply::note(format!("You are up. {}", self.summary(table))).pinging(awaited))
    }
}

/// A button that posts a waiting card again, for anyone who has a part in it.
#[derive(Serialize, Deserialize)]
pub(in crate::table) struct Repost(pub CardId);

impl Link for Repost {
    const KIND: &'static str = "repost";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(id) = self;
        let card = table.waiting_card(id)?;
        if !table.is_gm && !card.has_character_of(table.person.id) {
            refuse!("Only someone who has a part in that card, or a GM, can post it again.");
        }
        table.draw_card(card)
    }
}

impl Table<'_> {
    /// The cards that are waiting in the open in this channel, oldest first.
    pub fn public_cards_here(&self) -> Result<Vec<StoredCard>> {
        let mut cards = self.cards_known_of_here()?;
        cards.retain(|card| card.visibility == Visibility::Public);
        Ok(cards)
    }

    /// The same, with those that the channel sees only the cover of.
    pub fn cards_known_of_here(&self) -> Result<Vec<StoredCard>> {
        let mut cards = self.cards_waiting_here()?;
        cards.retain(|card| card.is_known_of() && card.place.channel == self.place.channel);
        Ok(cards)
    }

    /// A card that is still waiting.
    pub fn waiting_card(&self, id: CardId) -> Result<StoredCard> {
        match self.tx.get::<StoredCard>(id)? {
            Some(card) if card.is_waiting() => Ok(card),
            _ => refuse!("That card is no longer waiting."),
        }
    }

    /// Lets `stand_in` press for everyone whom a card now waits for, and draws it for them.
    pub fn hand_over(&mut self, mut card: StoredCard, stand_in: Person) -> Result<Reply> {
        let person = stand_in.id;
        self.meet(stand_in)?;
        let waiting = &card.listing.waiting;
        card.stand_ins
            .retain(|(player, _)| !waiting.contains(player));
        card.stand_ins
            .extend(waiting.iter().map(|&player| (player, person)));
        self.store_card(&card)?;
        let reply = self.draw_card(card)?;
        Ok(reply
            .headed_by("This is handed to you.")
            .pinging(vec![person]))
    }

    /// Ends every card that a person has a part in, and wipes out that they pressed any other.
    pub fn forget_cards_of(&mut self, person: PersonId) -> Result<()> {
        for mut card in self.tx.all::<StoredCard>()? {
            let is_own_secret = card.opener.id == person && card.visibility != Visibility::Public;
            if card.has_character_of(person) || is_own_secret {
                self.end_card(card)?;
            } else if card.refers_to(person) {
                card.anonymise(person);
                self.store_card(&card)?;
            }
        }
        self.forget_channels_run_by(person)?;
        self.forget_news_for(person)?;
        self.forget_private_rolls_of(person)
    }

    fn end_card(&mut self, card: StoredCard) -> Result<()> {
        if !card.is_waiting() {
            return self.discard_card(card.id);
        }
        self.load_any(card)?.cancel(self, CancelledBy::Erasure)?;
        Ok(())
    }
}

impl StoredCard {
    /// A button that posts it again.
    pub fn repost_button(&self, label: &str) -> Button {
        Repost(self.id).button(label)
    }

    fn anonymise(&mut self, person: PersonId) {
        self.pressed.retain(|(presser, _)| *presser != person);
        self.stand_ins.retain(|(_, stand_in)| *stand_in != person);
        if self.last_actor == person {
            self.last_actor = PersonId::default();
        }
        if self.opener.id == person {
            self.opener = Person::anonymous();
        }
    }
}
