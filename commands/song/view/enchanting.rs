//! The card of `/song enchant`.

use thrum::rules::fate::Ladder;
use thrum::rules::song::{
    Attempt, Design, Enchanting, EnchantingEvent, EnchantingMove, Outlook, Project, Prospect,
};

use crate::shared::fate::roll;
use crate::shared::prelude::*;

pub struct EnchantingCard;

impl Card for EnchantingCard {
    const KIND: &'static str = "enchant";
    const NOUN: &'static str = "Enchanting roll";
    type Rules = Enchanting;

    fn show(enchanting: &Enchanting, view: &CardView) -> Reply {
        let open = &enchanting.open;
        let reply = words(&enchanting.attempt(view.sheets), view).line(roll::purse(open, view));
        match enchanting.result {
            None => reply,
            Some(Prospect::Fails) => reply.tone(Tone::Bad),
            Some(Prospect::TooWeak(_)) => reply.tone(Tone::Good),
            Some(Prospect::Workable(_)) => reply
                .line(view.numbers(open.roller, "`/song work` puts in today's point."))
                .tone(Tone::Good),
        }
    }

    fn offer(enchanting: &Enchanting, chosen: &EnchantingMove, _: Seat, view: &CardView) -> Offer {
        match chosen {
            EnchantingMove::Spend(spend) => roll::offer(&enchanting.open, spend, view),
            EnchantingMove::Done => Offer::new("Done").main(),
        }
    }

    fn tell(event: &EnchantingEvent, view: &View) -> Reply {
        let (EnchantingEvent::Rolled(attempt) | EnchantingEvent::Settled(attempt)) = event;
        words(attempt, view)
    }
}

fn words(attempt: &Attempt, view: &View) -> Reply {
    let enchanter = attempt.open.roller;
    let total = Ladder(attempt.open.total());
    let reply = match &attempt.prospect {
        Prospect::Fails => Reply::new(format!("{total}: the Song will not take"))
            .line("The attempt costs nothing."),
        // The days and the Strength would show whether an NPC has Infuse.
        _ if !view.shows_numbers(enchanter) => Reply::new(total),
        Prospect::TooWeak(project) => {
            Reply::new(format!("{total}: too weak to work on")).line(format!(
                "Strength {} is too little for even one charge.",
                project.strength()
            ))
        }
        Prospect::Workable(project) => allowed(total, project),
    };
    let what = format!("Enchanting the {}", attempt.design.name());
    reply
        .by(view.name(enchanter), what)
        .line(roll::working(&attempt.open, view))
}

fn allowed(total: Ladder, project: &Project) -> Reply {
    let days = counted(project.days_left(), "day");
    let infuse = if project.infused { ", with Infuse" } else { "" };
    Reply::new(format!("{total}: {days} of work")).line(format!(
        "Each day's Fate point adds {}{infuse}, up to a Strength of {}.",
        project.strength_a_point(),
        project.most_strength()
    ))
}

/// What the roll would need, before it is made.
pub fn outlook(enchanter: &Character, design: &Design, outlook: &Outlook) -> Reply {
    Reply::new(format!("One charge needs {}", Ladder(outlook.needs)))
        .by(&enchanter.name, format!("Enchanting the {}", design.name()))
        .line(format!(
            "At {:+}, that is **{}** before invoking.",
            outlook.rating.total(),
            outlook.chance()
        ))
        .line("The roll stands for the day.")
        .tone(Tone::Open)
}
