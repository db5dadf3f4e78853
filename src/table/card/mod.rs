//! Cards: messages that wait on people, each holding one procedure.
//!
//! A game implements [`Card`] to say how its procedure looks. All the rest is done here, once: a
//! press is honoured only if the procedure offers that move to that person, so a rule never sees a
//! move that is out of turn, stale, doubled or somebody else's.

mod again;
mod ending;
mod face;
mod handing;
mod index;
mod kind;
mod layout;
mod news;
mod offer;
mod open;
mod press;
mod stored;
mod turn;
mod visibility;

use std::ops::Deref;

pub(super) use again::Again;
pub(super) use ending::CardEvent;
pub(super) use handing::Repost;
pub(super) use kind::CardKind;
pub use offer::Offer;
pub use open::OpenCard;
pub(super) use press::{ID_KIND, Press};
pub use stored::StoredCard;
pub use visibility::Visibility;

use super::{Button, Link, Recap, Reply, Result, Table, View};
use crate::ids::{CardId, CharacterId};
use crate::rules::common::{Character, Ledger, Procedure, Seat, Sheets};

/// A move of a card's procedure.
pub type MoveOf<C> = <<C as Card>::Rules as Procedure>::Move;
/// An event of a card's procedure.
pub type EventOf<C> = <<C as Card>::Rules as Procedure>::Event;

/// How one procedure is shown, offered and told. Implement it on a type with no fields.
///
/// Only the first three functions have to be written.
pub trait Card: Sized + 'static {
    /// What it and its events are stored as. Never change it.
    const KIND: &'static str;
    /// What it is called in a sentence, such as `Fate roll`.
    const NOUN: &'static str;
    /// Whether it is part of the game. One that is not stays out of the journal.
    const IS_PLAY: bool = true;
    /// Whether it is its first character's action in a conflict, so that settling it passes the
    /// turn.
    const IS_ACTION: bool = false;
    /// Whether it is an action when, and only when, anybody else has a part in it.
    const IS_ACTION_IF_AIMED: bool = false;
    /// Whether hiding it also hides its buttons and whom it is aimed at. A GM then answers for
    /// anybody else who has a part in it.
    const IS_COVERT: bool = false;
    /// Whether each of its menus keeps a select to itself, as suits a card for building something.
    /// Otherwise they share one, so that the card is short.
    const HAS_SEPARATE_MENUS: bool = false;
    /// The procedure that it holds.
    type Rules: Procedure;

    /// The procedure as it stands, without its moves. Any buttons are links, which follow the moves
    /// and outlast the card.
    fn show(rules: &Self::Rules, view: &CardView) -> Reply;

    /// How a legal move is offered. Equal buttons for several seats become one.
    fn offer(rules: &Self::Rules, chosen: &MoveOf<Self>, seat: Seat, view: &CardView) -> Offer;

    /// One event, for the log.
    fn tell(event: &EventOf<Self>, view: &View) -> Reply;

    /// What one event adds to the card's line in a recap.
    fn recap(event: &EventOf<Self>, view: &View) -> Recap {
        Recap::of_card(&Self::tell(event, view))
    }

    /// Whether it has already done things that a cancel leaves as they are.
    fn stands_if_cancelled(_rules: &Self::Rules) -> bool {
        false
    }

    /// The character for whom [`Card::show`] has something that the table may not read. Their
    /// player gets a `View` button.
    fn confidant(_rules: &Self::Rules) -> Option<CharacterId> {
        None
    }

    /// The events that tell the table its result, when a hidden card is revealed.
    fn result(_rules: &Self::Rules) -> Vec<EventOf<Self>> {
        Vec::new()
    }

    /// Brings the procedure up to date with any records, other than sheets, that it depends on.
    fn update(_table: &Table, _rules: &mut Self::Rules) -> Result<()> {
        Ok(())
    }

    /// Which of several seats a press is for, where the offer is not for every seat. `seats` are
    /// the presser's own, or for a GM with none, all that have the move. A move that has a form may
    /// give `None`, and the form then asks.
    fn choose_seat(
        _table: &Table,
        _card: &OpenCard<Self>,
        _chosen: &MoveOf<Self>,
        seats: &[Seat],
    ) -> Result<Option<Seat>> {
        Ok(Some(seats[0]))
    }

    /// Deals with a press on a move that anyone may make.
    fn admit(
        _table: &mut Table,
        _card: &OpenCard<Self>,
        _chosen: &MoveOf<Self>,
    ) -> Result<Admission> {
        Err(anyhow::anyhow!("a {} admits nobody", Self::NOUN).into())
    }

    /// The characters whom a move brings into the card, such as targets that were typed.
    fn named(_table: &Table, _chosen: &MoveOf<Self>, _words: &[String]) -> Result<Vec<Character>> {
        Ok(Vec::new())
    }

    /// Begins the same thing anew, if the event holds enough to. See [`CardView::again`].
    fn again(
        _table: &mut Table,
        _event: EventOf<Self>,
        _visibility: Visibility,
    ) -> Result<Option<Reply>> {
        Ok(None)
    }

    /// Does what an event calls for beyond the sheets, such as storing a record or opening another
    /// card. A reply is sent in place of redrawing this one.
    fn follow_up(
        _table: &mut Table,
        _rules: &Self::Rules,
        _event: &EventOf<Self>,
    ) -> Result<Option<Reply>> {
        Ok(None)
    }
}

/// What comes of a press on a move that anyone may make.
pub enum Admission {
    /// This character joins the card, and makes the move.
    As(Box<Character>),
    /// The card is left as it is, and this is the answer.
    Instead(Box<Reply>),
}

/// A [`View`] of a card's characters, with their sheets and what they have paid.
pub struct CardView<'a> {
    view: View<'a>,
    card: CardId,

    /// The characters as they are now. One who has been deleted is blank.
    pub sheets: &'a Sheets,
    /// What has been paid into the card.
    pub ledger: &'a Ledger,
}

impl CardView<'_> {
    /// The button that begins the same thing anew, with [`Card::again`].
    pub fn again(&self) -> Button {
        Again(self.card).button("Again")
    }
}

impl<'a> Deref for CardView<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &View<'a> {
        &self.view
    }
}
