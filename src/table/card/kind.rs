//! Working with a stored card whose kind is known only by its name.

use super::ending::CancelledBy;
use super::{Card, OpenCard, Press, StoredCard, Visibility};
use crate::ids::CharacterId;
use crate::refuse;
use crate::table::{Reply, Result, Table};

/// A kind of card, with its type erased.
#[derive(Clone, Copy)]
pub(in crate::table) struct CardKind {
    pub name: &'static str,
    pub noun: &'static str,
    pub(super) is_play: bool,

    open: fn(&Table, StoredCard) -> Result<Box<dyn AnyCard>>,
    pub(super) again: fn(&mut Table, &str, Visibility) -> Result<Option<Reply>>,
}

impl CardKind {
    pub fn of<C: Card>() -> Self {
        Self {
            name: C::KIND,
            noun: C::NOUN,
            is_play: C::IS_PLAY,
            open: |table, stored| Ok(Box::new(OpenCard::<C>::load(table, stored)?)),
            again: |table, json, visibility| {
                C::again(table, serde_json::from_str(json)?, visibility)
            },
        }
    }
}

/// What can be done to an [`OpenCard`] of any kind. Each method calls its namesake there.
pub(super) trait AnyCard {
    fn draw(&self, table: &Table) -> Reply;
    fn summary(&self, table: &Table) -> String;
    fn may_be_cancelled_by(&self, table: &Table) -> bool;
    fn relisted(&mut self) -> StoredCard;
    fn press(&mut self, table: &mut Table, press: &Press) -> Result<Reply>;
    fn cancel(&mut self, table: &mut Table, by: CancelledBy) -> Result<Reply>;
    fn close_roll(&mut self, table: &mut Table, roller: CharacterId) -> Result<()>;
    fn expire(&mut self, table: &mut Table) -> Result<()>;
    fn lapse(&mut self, table: &mut Table, by: CancelledBy) -> Result<()>;
    fn interrupt(&mut self, table: &mut Table) -> Result<()>;
    fn used_magic(&mut self, table: &mut Table, character: CharacterId) -> Result<Reply>;
}

impl<C: Card> AnyCard for OpenCard<C> {
    fn draw(&self, table: &Table) -> Reply {
        self.draw(table)
    }

    fn summary(&self, table: &Table) -> String {
        self.summary(table)
    }

    fn may_be_cancelled_by(&self, table: &Table) -> bool {
        self.require_may_cancel(table).is_ok()
    }

    fn relisted(&mut self) -> StoredCard {
        self.stored.listing = self.listing();
        self.stored.clone()
    }

    fn press(&mut self, table: &mut Table, press: &Press) -> Result<Reply> {
        self.press(table, press)
    }

    fn cancel(&mut self, table: &mut Table, by: CancelledBy) -> Result<Reply> {
        self.cancel(table, by)
    }

    fn close_roll(&mut self, table: &mut Table, roller: CharacterId) -> Result<()> {
        self.close_roll(table, roller)
    }

    fn expire(&mut self, table: &mut Table) -> Result<()> {
        self.expire(table)
    }

    fn interrupt(&mut self, table: &mut Table) -> Result<()> {
        self.interrupt(table)
    }

    fn lapse(&mut self, table: &mut Table, by: CancelledBy) -> Result<()> {
        self.lapse(table, by)
    }

    fn used_magic(&mut self, table: &mut Table, character: CharacterId) -> Result<Reply> {
        self.used_magic(table, character)
    }
}

impl Table<'_> {
    pub(super) fn kind_of(&self, card: &StoredCard) -> Result<CardKind> {
        match self
            .catalog
            .cards
            .iter()
            .find(|kind| kind.name == card.kind)
        {
            Some(kind) => Ok(*kind),
            None => Err(anyhow::anyhow!("no card is of the kind {}", card.kind).into()),
        }
    }

    pub(super) fn load_any(&self, card: StoredCard) -> Result<Box<dyn AnyCard>> {
        (self.kind_of(&card)?.open)(self, card)
    }

    /// A card as it stands, to be sent as a new message.
    pub fn draw_card(&self, card: StoredCard) -> Result<Reply> {
        if !card.is_known_of() && card.opener.id != self.person.id {
            refuse!(
                "Only {} can see that card. A GM can still cancel it.",
                card.opener.name
            );
        }
        Ok(self.load_any(card)?.draw(self))
    }

    /// A card's heading and title, as the table may read them.
    pub fn summary_of(&self, card: StoredCard) -> Result<String> {
        Ok(self.load_any(card)?.summary(self))
    }

    /// A card with what the indexes should say of it worked out afresh. Nothing is stored.
    pub(crate) fn relisted(&self, card: StoredCard) -> Result<StoredCard> {
        Ok(self.load_any(card)?.relisted())
    }
}
