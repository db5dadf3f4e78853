//! A Trial's card.

use thrum::rules::fate::{FatePage, Spend};
use thrum::rules::trial::{Scoreboard, Status, Trial, TrialEvent, TrialMove};
use thrum::table::card::OpenCard;

use super::scoreboard;
use crate::shared::fate::{purse, roll};
use crate::shared::prelude::*;
use crate::trial::{play, record, seats};

pub struct TrialCard;

impl Card for TrialCard {
    const KIND: &'static str = "trial";
    const NOUN: &'static str = "Trial";
    type Rules = Trial;

    fn show(trial: &Trial, view: &CardView) -> Reply {
        let board = trial.scoreboard();
        scoreboard::words(&board, view).footer(purses(&board, view))
    }

    fn offer(trial: &Trial, chosen: &TrialMove, seat: Seat, view: &CardView) -> Offer {
        match chosen {
            TrialMove::Answer(Answer::Yes) => Offer::new("Accept").main().for_every_seat(),
            TrialMove::Answer(Answer::No) => Offer::new("Decline"),
            TrialMove::Roll => Offer::new("Roll").main(),
            TrialMove::Spend(spend) => {
                let last = seat.character().and_then(|id| trial.last_roll(id));
                let open = last.expect("only a contestant who has rolled can spend");
                roll::offer(open, spend, view)
            }
            TrialMove::Done => Offer::new("Done").main().for_every_seat(),
            TrialMove::Concede => Offer::new("Concede").danger(),
            TrialMove::Rematch => Offer::new("Rematch"),
        }
    }

    fn tell(event: &TrialEvent, view: &View) -> Reply {
        match event {
            TrialEvent::Moved(board) | TrialEvent::Decided(board) => scoreboard::words(board, view),
            TrialEvent::Accepted(id) => Reply::note(format!("{} accepts.", view.name(*id))),
            TrialEvent::LetStand(id) => {
                Reply::note(format!("{} lets their roll stand.", view.name(*id)))
            }
            TrialEvent::RematchAsked(id) => {
                Reply::note(format!("{} calls for a rematch.", view.name(*id)))
            }
        }
    }

    fn recap(event: &TrialEvent, view: &View) -> Recap {
        let mut told = Self::tell(event, view);
        if let TrialEvent::Decided(board) = event
            && let Some(stakes) = &board.terms.stakes
        {
            told.title += &format!(" (stakes: {stakes})");
        }
        Recap::of_card(&told)
    }

    fn choose_seat(
        table: &Table,
        card: &OpenCard<Self>,
        chosen: &TrialMove,
        offered_to: &[Seat],
    ) -> Result<Option<Seat>> {
        Ok(Some(match chosen {
            TrialMove::Concede => seats::conceding(table, card)?,
            TrialMove::Spend(Spend::Unnamed(_)) => seats::invoking(table, card, offered_to[0])?,
            _ => offered_to[0],
        }))
    }

    fn follow_up(table: &mut Table, trial: &Trial, event: &TrialEvent) -> Result<Option<Reply>> {
        if let TrialEvent::RematchAsked(asker) = event {
            return play::rematch(table, trial.terms.for_rematch(*asker)).map(Some);
        }
        if let TrialEvent::Decided(board) = event
            && let Status::Decided { decision, .. } = &board.status
        {
            record::add(table, &trial.terms, decision.verdict)?;
        }
        Ok(None)
    }
}

/// What is left to each contestant who has paid for an invoke, unless they have been deleted.
fn purses(board: &Scoreboard, view: &CardView) -> String {
    let contestants = board.terms.contestants.into_iter();
    contestants
        .filter(|&id| board.has_paid(id) && view.shows_numbers(id))
        .filter(|&id| view.sheets[id].has_page::<FatePage>())
        .map(|id| format!("{}: {}", view.name(id), purse(id, view)))
        .join(" · ")
}

/// The reply to `/trial cheat`.
pub fn rigged(cheat: &Name, modifier: i32) -> Reply {
    Reply::new(format!("{cheat} has a hidden {modifier:+}"))
        .line("The card will show their dice doctored to match, as far as four dice can be.")
        .line("If they are caught, use `/trial forfeit`.")
        .private()
}
