//! Storing cards, and the indexes that find them without reading them all.
//!
//! An index is worked out from the cards, so it stays out of the journal.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::StoredCard;
use crate::bounded::is_default;
use crate::ids::{CardId, ChannelId, CharacterId};
use crate::refuse;
use crate::rules::common::Player;
use crate::store::Record;
use crate::table::{Result, Table};
use crate::text::Name;

/// A table's cards that wait on somebody. Past this, a new one is refused.
const MOST_WAITING: usize = 1000;
/// A table's loose cards. Past this, the oldest loses its buttons.
const MOST_LOOSE: usize = 500;

/// All that the indexes say of one card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Listing {
    #[serde(skip_serializing_if = "is_default")]
    pub waiting: Vec<Player>,
    #[serde(skip_serializing_if = "is_default")]
    pub ties: Vec<(CharacterId, Tie)>,
    /// Who is competing unaided, and in what.
    #[serde(skip_serializing_if = "is_default")]
    pub unaided: Vec<(CharacterId, Name)>,
}

/// How a card binds one of its characters. See the methods of `Procedure` with these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tie {
    #[serde(skip_serializing_if = "is_default")]
    pub needs: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub occupies: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub must_choose: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub open_roll: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub is_kept_up: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub is_threatened: bool,
}

/// A waiting card, by the channel whose game time it is under.
#[derive(Serialize, Deserialize)]
struct Waiting {
    channel: ChannelId,
    card: CardId,
}

impl Record for Waiting {
    const KIND: &'static str = "~waiting";
    type Id = (ChannelId, CardId);

    fn id(&self) -> Self::Id {
        (self.channel, self.card)
    }
}

/// A loose card, oldest first.
#[derive(Serialize, Deserialize)]
struct Loose {
    card: CardId,
}

impl Record for Loose {
    const KIND: &'static str = "~loose";
    type Id = CardId;

    fn id(&self) -> CardId {
        self.card
    }
}

/// A card, by each character that it binds.
#[derive(Serialize, Deserialize)]
struct Tied {
    character: CharacterId,
    card: CardId,
    tie: Tie,
}

impl Record for Tied {
    const KIND: &'static str = "~tied";
    type Id = (CharacterId, CardId);

    fn id(&self) -> Self::Id {
        (self.character, self.card)
    }
}

/// A card, by each character who is competing unaided in it. Every card asks about these, and it is
/// a kind of its own so that at most tables, which have none, asking costs nothing.
#[derive(Serialize, Deserialize)]
pub(super) struct Competing {
    character: CharacterId,
    pub card: CardId,
    pub contest: Name,
}

impl Record for Competing {
    const KIND: &'static str = "~competing";
    type Id = (CharacterId, CardId);

    fn id(&self) -> Self::Id {
        (self.character, self.card)
    }
}

impl Table<'_> {
    /// All of the table's waiting cards, newest first.
    pub fn waiting_cards(&self) -> Result<Vec<StoredCard>> {
        let ids = self
            .tx
            .all::<Waiting>()?
            .into_iter()
            .map(|listed| listed.card);
        self.cards_numbered(ids.sorted().rev())
    }

    /// The cards that are waiting under this channel's game time, oldest first.
    pub(super) fn cards_waiting_here(&self) -> Result<Vec<StoredCard>> {
        let mut ids = Vec::new();
        for channel in self.place.channels() {
            let listed = self.tx.under::<Waiting>(channel)?;
            ids.extend(listed.iter().map(|listed| listed.card));
        }
        self.cards_numbered(ids.into_iter().sorted())
    }

    /// The waiting cards that cannot go on without a character, oldest first.
    pub fn cards_needing(&self, character: CharacterId) -> Result<Vec<StoredCard>> {
        self.cards_tied_to(character, |tie| tie.needs)
    }

    /// As [`Table::cards_needing`], less anybody else's hidden cards that the person may not read.
    pub fn cards_seen_to_need(&self, character: CharacterId) -> Result<Vec<StoredCard>> {
        let mut cards = self.cards_needing(character)?;
        cards.retain(|card| {
            card.first_character() == Some(character)
                || card.readers().include(self.person.id, self.is_gm)
        });
        Ok(cards)
    }

    pub(super) fn cards_tied_to(
        &self,
        character: CharacterId,
        wanted: impl Fn(Tie) -> bool,
    ) -> Result<Vec<StoredCard>> {
        let ties = self.tx.under::<Tied>(character)?.into_iter();
        self.cards_numbered(ties.filter(|tied| wanted(tied.tie)).map(|tied| tied.card))
    }

    pub(super) fn competing(&self, character: CharacterId) -> Result<Option<Competing>> {
        Ok(self.tx.first::<Competing>(character, 1)?.pop())
    }

    /// Whether a character is competing in something that forbids magic and help.
    pub fn is_unaided(&self, character: CharacterId) -> Result<bool> {
        Ok(self.competing(character)?.is_some())
    }

    fn cards_numbered(&self, ids: impl Iterator<Item = CardId>) -> Result<Vec<StoredCard>> {
        let mut cards = Vec::new();
        for id in ids {
            cards.extend(self.tx.get::<StoredCard>(id)?);
        }
        Ok(cards)
    }

    /// Stores a new or changed card.
    pub(super) fn store_card(&mut self, card: &StoredCard) -> Result<()> {
        let old = self.tx.get::<StoredCard>(card.id)?;
        if old.is_none() && card.is_waiting() && self.tx.count::<Waiting>() >= MOST_WAITING {
            refuse!(
                "{MOST_WAITING} cards are waiting here already. A GM can clear some with \
                 `/gm cards`."
            );
        }
        if old.as_ref().is_none_or(|old| old.listing != card.listing) {
            if let Some(old) = &old {
                self.unlist_card(old)?;
            }
            if !card.is_waiting() {
                self.sweep_loose_cards()?;
            }
            self.list_card(card)?;
        }
        if self.kind_of(card)?.is_play {
            return Ok(self.tx.put(card)?);
        }
        self.tx.require_sync();
        Ok(self.tx.put_unjournaled(card)?)
    }

    /// Deletes a card as it stands, with no refunds and no word to anyone.
    pub fn discard_card(&mut self, id: CardId) -> Result<()> {
        let Some(card) = self.tx.get::<StoredCard>(id)? else {
            return Ok(());
        };
        self.unlist_card(&card)?;
        if self.kind_of(&card)?.is_play {
            return Ok(self.tx.delete::<StoredCard>(id)?);
        }
        Ok(self.tx.delete_unjournaled::<StoredCard>(id)?)
    }

    /// Makes room for one more loose card. This stays out of the journal, where it would tie
    /// strangers' actions together.
    fn sweep_loose_cards(&mut self) -> Result<()> {
        let surplus = (self.tx.count::<Loose>() + 1).saturating_sub(MOST_LOOSE);
        let oldest = self.tx.first::<Loose>((), surplus)?;
        for card in self.cards_numbered(oldest.iter().map(|loose| loose.card))? {
            self.unlist_card(&card)?;
            self.tx.delete_unjournaled::<StoredCard>(card.id)?;
        }
        Ok(())
    }

    /// Adds a card to the indexes.
    pub(crate) fn list_card(&mut self, stored: &StoredCard) -> Result<()> {
        let card = stored.id;
        if stored.is_waiting() {
            let channel = stored.place.home();
            self.tx.put_unjournaled(&Waiting { channel, card })?;
        } else {
            self.tx.put_unjournaled(&Loose { card })?;
        }
        for &(character, tie) in &stored.listing.ties {
            self.tx.put_unjournaled(&Tied {
                character,
                card,
                tie,
            })?;
        }
        for (character, contest) in stored.listing.unaided.iter().cloned() {
            self.tx.put_unjournaled(&Competing {
                character,
                card,
                contest,
            })?;
        }
        Ok(())
    }

    /// Takes a card out of the indexes.
    pub(in crate::table) fn unlist_card(&mut self, stored: &StoredCard) -> Result<()> {
        let card = stored.id;
        if stored.is_waiting() {
            self.tx
                .delete_unjournaled::<Waiting>((stored.place.home(), card))?;
        } else {
            self.tx.delete_unjournaled::<Loose>(card)?;
        }
        for (character, _) in &stored.listing.ties {
            self.tx.delete_unjournaled::<Tied>((*character, card))?;
        }
        for (character, _) in &stored.listing.unaided {
            self.tx
                .delete_unjournaled::<Competing>((*character, card))?;
        }
        Ok(())
    }
}
