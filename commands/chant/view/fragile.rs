//! The card of `/song aspect`.

use thrum::rules::fate::OpenRoll;
use thrum::rules::incantation::{Fragile, FragileEvent, FragileMove};

use crate::shared::fate::roll;
use crate::shared::prelude::*;

pub struct FragileCard;

impl Card for FragileCard {
    const KIND: &'static str = "fragile";
    const NOUN: &'static str = "fragile aspect";
    const IS_ACTION: bool = true;
    type Rules = Fragile;

    fn show(attempt: &Fragile, view: &CardView) -> Reply {
        let mut reply = headline(attempt, view);
        for open in rolls(attempt) {
            reply = reply
                .line(roll::told(open, view))
                .line(roll::purse(open, view));
        }
        let prize = format!(
            "{}'s side has one free invoke of it. It goes with that, or with the scene.",
            view.name(attempt.chanter())
        );
        reply.line_if(attempt.is_settled && attempt.takes_hold(), prize)
    }

    fn offer(attempt: &Fragile, chosen: &FragileMove, _: Seat, view: &CardView) -> Offer {
        match chosen {
            FragileMove::Resist => Offer::new("Resist").main(),
            FragileMove::Allow => Offer::new("Allow"),
            FragileMove::Spend(spend) => roll::offer(attempt.behind(), spend, view),
            FragileMove::Done => Offer::new("Done").main(),
        }
    }

    fn tell(event: &FragileEvent, view: &View) -> Reply {
        let (FragileEvent::Sung(attempt)
        | FragileEvent::Contested(attempt)
        | FragileEvent::Settled(attempt)) = event;
        headline(attempt, view).lines(rolls(attempt).map(|open| roll::told(open, view)))
    }
}

fn rolls(attempt: &Fragile) -> impl Iterator<Item = &OpenRoll> {
    std::iter::once(&attempt.art).chain(&attempt.resolve)
}

fn headline(attempt: &Fragile, view: &View) -> Reply {
    let chanter = view.name(attempt.chanter());
    let target = view.name(attempt.target);
    let aspect = &attempt.aspect;
    let reply = if attempt.is_settled && attempt.takes_hold() {
        Reply::new(format!("{target} has the aspect {aspect}")).tone(Tone::Good)
    } else if attempt.is_settled {
        Reply::new(format!("{target} shrugs it off")).tone(Tone::Bad)
    } else if attempt.resolve.is_some() {
        Reply::new(format!("{} is behind", view.name(attempt.behind().roller)))
    } else {
        Reply::new(format!("{chanter} sings {aspect} at {target}"))
    };
    reply.by(chanter, "Fragile aspect")
}
