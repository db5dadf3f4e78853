//! Something done for another person's character, which waits until they accept it.

use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::card::{Card, CardView, Offer};
use super::{Reply, Result, Table, Tone, View};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Answer, Character, Permission, PermissionEvent, Seat, Sheets};

/// Help or a gift, in a form that can wait for consent. Nothing is paid until it is accepted.
pub trait Favour: Clone + Serialize + DeserializeOwned + 'static {
    /// What its card is stored as. Never change it.
    const KIND: &'static str;

    /// Whether it is the giver's action in a conflict, where that is not left to a card that
    /// [`Favour::grant`] opens.
    const IS_ACTION: bool = false;

    /// Whether [`Favour::grant`] opens a card that is the giver's action.
    const OPENS_AN_ACTION: bool = false;

    /// Whether it does only good, so that a friend who is always allowed need not ask.
    const IS_HELP: bool = false;

    /// What is offered, to follow "Deet offers Rian".
    fn describe(&self) -> String;

    /// Refuses a favour that could not be granted, before anyone is asked. It must give nothing
    /// away about a receiver who is an NPC.
    fn check(
        &self,
        giver: CharacterId,
        receiver: CharacterId,
        sheets: &Sheets,
    ) -> Result<(), Refusal>;

    /// Does it. The giver and the receiver may be the same character, and the receiver may be an
    /// extra who has yet to be saved.
    fn grant(&self, table: &mut Table, giver: Character, receiver: Character) -> Result<Reply>;
}

impl Table<'_> {
    fn grant<F: Favour>(
        &mut self,
        favour: &F,
        giver: Character,
        receiver: Character,
    ) -> Result<Reply> {
        let actor = giver.clone();
        let reply = favour.grant(self, giver, receiver)?;
        if F::IS_ACTION {
            self.took_action(&actor)?;
        }
        Ok(reply)
    }

    /// Grants `favour` at once if the person may act for the receiver or is always allowed, and
    /// else asks their player.
    pub fn offer_favour<F: Favour>(
        &mut self,
        giver: Character,
        receiver: Character,
        favour: F,
    ) -> Result<Reply> {
        if self.may_play(receiver.player) || (F::IS_HELP && receiver.always_allows(giver.id)) {
            return self.grant(&favour, giver, receiver);
        }
        let doer = giver.id;
        let asked = receiver.id;
        self.open_card::<Proposal<F>>(vec![giver, receiver], |play| {
            favour.check(doer, asked, play.sheets)?;
            Ok(Permission::start(favour, doer, asked))
        })
    }
}

/// The card that holds a favour until it is accepted. Register one for each [`Favour`].
pub struct Proposal<F>(PhantomData<F>);

impl<F: Favour> Card for Proposal<F> {
    const KIND: &'static str = F::KIND;
    const NOUN: &'static str = "offer";
    const IS_ACTION: bool = F::IS_ACTION || F::OPENS_AN_ACTION;
    type Rules = Permission<F>;

    fn show(held: &Permission<F>, view: &CardView) -> Reply {
        let giver = view.name(held.doer);
        let receiver = view.name(held.asked);
        let what = held.deed.describe();
        let reply = match held.answer() {
            None => Reply::new(format!("{giver} offers {receiver} {what}")),
            Some(Answer::Yes) => Reply::new(format!("{receiver} accepts {what}")).tone(Tone::Good),
            Some(Answer::No) => Reply::new(format!("{receiver} declines {what}")),
        };
        reply.by(giver, "An offer")
    }

    fn offer(_: &Permission<F>, answer: &Answer, _: Seat, _: &CardView) -> Offer {
        match answer {
            Answer::Yes => Offer::new("Accept").main(),
            Answer::No => Offer::new("Decline"),
        }
    }

    fn tell(event: &PermissionEvent, view: &View) -> Reply {
        Reply::note(match *event {
            PermissionEvent::Asked { doer, asked } => {
                format!("{} makes {} an offer.", view.name(doer), view.name(asked))
            }
            PermissionEvent::Answered(id, Answer::Yes) => format!("{} accepts.", view.name(id)),
            PermissionEvent::Answered(id, Answer::No) => format!("{} declines.", view.name(id)),
        })
    }

    fn follow_up(
        table: &mut Table,
        held: &Permission<F>,
        event: &PermissionEvent,
    ) -> Result<Option<Reply>> {
        let PermissionEvent::Answered(_, Answer::Yes) = event else {
            return Ok(None);
        };
        let giver = table.tx.get::<Character>(held.doer)?;
        let receiver = table.tx.get::<Character>(held.asked)?;
        let Some((giver, receiver)) = giver.zip(receiver) else {
            refuse!("One of them is no longer at this table.");
        };
        table.pending.has_had_its_turn = Self::IS_ACTION;
        Ok(Some(table.grant(&held.deed, giver, receiver)?.in_place()))
    }
}
