//! The card of `/arcane damage` and `/arcane heal`, and of the damage from a check.

use thrum::rules::arcane::{Wounding, WoundingEvent};

use crate::shared::prelude::*;

pub struct WoundingCard;

impl Card for WoundingCard {
    const KIND: &'static str = "wounding";
    const NOUN: &'static str = "damage or healing";
    type Rules = Wounding;

    fn show(wounding: &Wounding, view: &CardView) -> Reply {
        words(wounding, view)
    }

    fn offer(_: &Wounding, answer: &Answer, _: Seat, _: &CardView) -> Offer {
        match answer {
            Answer::Yes => Offer::new("Accept").main().for_every_seat(),
            Answer::No => Offer::new("Decline").for_every_seat(),
        }
    }

    fn tell(event: &WoundingEvent, view: &View) -> Reply {
        let (WoundingEvent::Dealt(wounding) | WoundingEvent::Answered(wounding)) = event;
        words(wounding, view)
    }
}

fn words(wounding: &Wounding, view: &View) -> Reply {
    let amount = wounding.change.abs();
    let (what, activity) = if wounding.is_healing() {
        (format!("healing of {amount}"), "Healing")
    } else {
        (format!("{amount} damage"), "Damage")
    };
    let reached = wounding.totals.iter().map(|(id, _)| *id);
    let title = if !wounding.totals.is_empty() {
        format!("{}: {what}", view.names(reached))
    } else if wounding.consent.is_complete() {
        "Declined".into()
    } else {
        format!(
            "{activity} of {amount} is offered to {}",
            view.names(wounding.consent.pending())
        )
    };
    let total = |&(id, total): &(CharacterId, i32)| {
        view.numbers(id, format!("{} has {total} damage in all.", view.name(id)))
    };
    let declined = wounding.consent.who_said(Answer::No).into_iter();
    Reply::new(title)
        .by(view.name(wounding.dealer), activity)
        .lines(wounding.totals.iter().map(total))
        .lines(declined.map(|id| format!("{} declines it.", view.name(id))))
}
