//! The card of `/fate contest`.

use thrum::rules::conflict::{Contest, ContestEvent, ContestMove, Contestant, Exchange, VICTORIES};

use crate::shared::fate::roll;
use crate::shared::prelude::*;

pub struct ContestCard;

impl Card for ContestCard {
    const KIND: &'static str = "contest";
    const NOUN: &'static str = "contest";
    type Rules = Contest;

    fn show(contest: &Contest, view: &CardView) -> Reply {
        let purses = contest
            .rolls()
            .map(|open| roll::named_purse(open, view))
            .unique();
        words(contest, view).lines(purses)
    }

    fn offer(contest: &Contest, chosen: &ContestMove, seat: Seat, view: &CardView) -> Offer {
        let own_roll = contest.rolls().find(|open| seat == open.roller.into());
        match (chosen, own_roll) {
            (ContestMove::Spend(spend), Some(open)) => roll::offer(open, spend, view),
            (ContestMove::Roll, _) => Offer::new("Roll").main().for_every_seat(),
            _ => Offer::new("Done").main(),
        }
    }

    fn tell(event: &ContestEvent, view: &View) -> Reply {
        let (ContestEvent::WentOn(contest) | ContestEvent::Scored(contest)) = event;
        words(contest, view)
    }
}

fn words(contest: &Contest, view: &View) -> Reply {
    let reply = match contest.winner() {
        Some(winner) => Reply::new(format!("{} wins", view.name(winner))).tone(Tone::Good),
        None => Reply::new(format!("Exchange {}", contest.exchange)),
    };
    let score = |one: &Contestant| {
        let marked = one.victories.min(VICTORIES) as usize;
        let marks = "●".repeat(marked) + &"○".repeat(VICTORIES as usize - marked);
        format!("{marks} {}, with {}", view.name(one.id), one.skill)
    };
    let sides = contest
        .contestants
        .iter()
        .map(|one| view.name(one.id))
        .join(" vs ");
    let reply = reply
        .by(sides, "Contest")
        .lines(contest.contestants.iter().map(score))
        .lines(contest.rolls().map(|open| roll::told(open, view)));
    match &contest.last {
        Some(last) => reply.field(
            format!("Last exchange: {}", scored(last, view)),
            last.rolls.iter().map(|open| roll::told(open, view)),
        ),
        None => reply,
    }
}

fn scored(exchange: &Exchange, view: &View) -> String {
    match exchange.won {
        None => "a tie, so there is a twist".into(),
        Some((leader, 1)) => format!("{} marks a victory", view.name(leader)),
        Some((leader, _)) => format!("{} marks two, with style", view.name(leader)),
    }
}
