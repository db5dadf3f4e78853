//! The card of `/fate compel`.

use thrum::rules::fate::{Compel, CompelEvent};

use crate::shared::fate;
use crate::shared::prelude::*;

pub struct CompelCard;

impl Card for CompelCard {
    const KIND: &'static str = "compel";
    const NOUN: &'static str = "compel";
    type Rules = Compel;

    fn show(compel: &Compel, view: &CardView) -> Reply {
        let reply = words(compel, view).line(fate::purse_in_play(compel.target, view));
        match compel.answer() {
            None if compel.approval == Some(Answer::No) => reply,
            None => reply.footer("Accepting pays 1 Fate point. Refusing costs 1."),
            Some(_) => reply,
        }
    }

    fn offer(compel: &Compel, answer: &Answer, _: Seat, _: &CardView) -> Offer {
        match answer {
            Answer::Yes if compel.awaits_approval() => Offer::new("Approve").main(),
            Answer::No if compel.awaits_approval() => Offer::new("Turn down"),
            Answer::Yes => Offer::new("Accept").main(),
            Answer::No => Offer::new("Refuse"),
        }
    }

    fn tell(event: &CompelEvent, view: &View) -> Reply {
        let (CompelEvent::Offered(compel)
        | CompelEvent::Answered(compel)
        | CompelEvent::Ruled(compel)) = event;
        words(compel, view)
    }

    fn recap(event: &CompelEvent, view: &View) -> Recap {
        let headline = Self::tell(event, view).headline();
        Recap::Outcome(match event {
            CompelEvent::Answered(compel) if compel.answer() == Some(Answer::Yes) => {
                let complication = compel.complication.iter().map(ToString::to_string);
                [headline].into_iter().chain(complication).join(". ")
            }
            _ => headline,
        })
    }
}

fn words(compel: &Compel, view: &View) -> Reply {
    let state = match compel.answer() {
        None if compel.awaits_approval() => "Compel proposed",
        None if compel.approval == Some(Answer::No) => "Compel turned down",
        None => "Compelled",
        Some(Answer::Yes) => "Compel accepted",
        Some(Answer::No) => "Compel refused",
    };
    let title = match &compel.aspect {
        Some(aspect) => format!("{state}: {aspect}"),
        None => state.into(),
    };
    Reply::new(title)
        .by(view.name(compel.target), "Fate")
        .lines(&compel.complication)
        .lines(
            compel
                .proposer
                .map(|id| format!("Proposed by {}.", view.name(id))),
        )
}
