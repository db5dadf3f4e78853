//! The card of `/song chant`.

use thrum::rules::common::Procedure;
use thrum::rules::common::time::Lapse;
use thrum::rules::incantation::{Adjustment, Chanting, ChantingEvent, ChantingMove, Stage, Step};
use thrum::table::card::Visibility;

use super::{landing, plan};
use crate::chant::chanting::again;
use crate::shared::fate::{PAGE, roll};
use crate::shared::prelude::*;
use crate::shared::time::pass;

pub struct ChantingCard;

impl Card for ChantingCard {
    const KIND: &'static str = "chant";
    const NOUN: &'static str = "chant";
    const IS_ACTION: bool = true;
    type Rules = Chanting;

    fn show(chanting: &Chanting, view: &CardView) -> Reply {
        let is_failing = chanting.is_failing();
        let refunds = chanting.refunds.iter().map(|refund| view.refund(refund));
        let purse = roll::purse(&chanting.art, view);
        let is_allocating = chanting.stage == Stage::Allocating && !is_failing;
        let preview = is_allocating.then(|| plan::preview(&chanting.plan, view));
        let mut reply = words(chanting, view);
        reply.lines.splice(..0, preview.into_iter().flatten());
        let reply = reply
            .line_if(!is_failing, time(chanting.casting_time(view.sheets)))
            .line_if(chanting.refunds.is_empty(), purse)
            .lines(refunds);
        if is_allocating {
            let turns = chanting.turns_needed(view.sheets);
            let reply = reply.line_if(
                turns > 1,
                format!("That is {turns} turns, and a hit breaks it."),
            );

            return reply.footer("Unspent shifts make it quicker.");
        }
        if chanting.waiting_for(view.sheets).is_empty() {
            return reply.button(view.again());
        }
        reply
    }

    fn offer(chanting: &Chanting, chosen: &ChantingMove, _: Seat, view: &CardView) -> Offer {
        match chosen {
            ChantingMove::Done => Offer::new("Done").main(),
            ChantingMove::SingOn => Offer::new("Sing on").main(),
            ChantingMove::Spend(spend) => roll::offer(&chanting.art, spend, view),
            ChantingMove::Adjust(adjustment) => plan::offer(chanting, *adjustment, view),
            ChantingMove::Answer(Answer::Yes) => Offer::new("Accept").main().for_every_seat(),
            ChantingMove::Answer(Answer::No) => Offer::new("Decline").for_every_seat(),
            ChantingMove::AlwaysAccept => Offer::new("Always accept").for_every_seat(),
            ChantingMove::MoveClock => Offer::new(format!(
                "Let {} pass",
                chanting.time_owed.unwrap_or(Step::instant())
            )),
        }
    }

    fn recap(event: &ChantingEvent, view: &View) -> Recap {
        let told = Self::tell(event, view);
        match event {
            ChantingEvent::Sung { chanting, .. } => {
                let landed = chanting.landings.iter().map(|one| landing::line(one, view));
                Recap::Outcome([told.heading].into_iter().chain(landed).join(" · "))
            }
            ChantingEvent::Answered(_) => Recap::Also(told.headline()),
            _ => Recap::of_card(&told),
        }
    }

    fn tell(event: &ChantingEvent, view: &View) -> Reply {
        match event {
            ChantingEvent::Rolled(chanting)
            | ChantingEvent::Changed(chanting)
            | ChantingEvent::Failed(chanting) => words(chanting, view),
            ChantingEvent::Sung {
                chanting,
                casting_time,
            } => {
                // Any answers are told after this, so it does not say that they are awaited.
                let mut reply = words(chanting, view).line(time(*casting_time));
                reply.title = format!("{} is sung", chanting.plan.chant.name);
                reply
            }
            ChantingEvent::Answered(landing) => Reply::note(landing::line(landing, view)),
            ChantingEvent::Refunded(refund) => Reply::note(view.refund(refund)),
            ChantingEvent::Took(took) => Reply::note(format!("The song took {took}.")),
        }
    }

    fn named(table: &Table, chosen: &ChantingMove, words: &[String]) -> Result<Vec<Character>> {
        match chosen {
            ChantingMove::Adjust(Adjustment::Aim(id)) => table.targets_by_id(&[*id]),
            ChantingMove::Adjust(Adjustment::AimAtTyped) => table.targets(&words.concat(), &PAGE),
            _ => Ok(Vec::new()),
        }
    }

    fn again(table: &mut Table, event: ChantingEvent, _: Visibility) -> Result<Option<Reply>> {
        match event {
            ChantingEvent::Rolled(chanting)
            | ChantingEvent::Failed(chanting)
            | ChantingEvent::Sung { chanting, .. } => again(table, &chanting).map(Some),
            _ => Ok(None),
        }
    }

    fn follow_up(table: &mut Table, _: &Chanting, event: &ChantingEvent) -> Result<Option<Reply>> {
        let ChantingEvent::Took(took) = event else {
            return Ok(None);
        };
        let lapse = Lapse {
            seconds: took.seconds(),
            ..Lapse::default()
        };
        pass(table, lapse).map(Some)
    }
}

fn words(chanting: &Chanting, view: &View) -> Reply {
    let activity = format!("Chanting {}", chanting.plan.chant.name);
    let landings = chanting.landings.iter();
    let reply = headline(chanting)
        .by(view.name(chanting.chanter()), activity)
        .lines(landings.map(|landing| landing::line(landing, view)))
        .line(roll::result(&chanting.art, view));
    if chanting.is_failing() {
        return reply;
    }
    reply.lines(plan::lines(&chanting.plan, view))
}

fn headline(chanting: &Chanting) -> Reply {
    if chanting.is_failing() {
        return Reply::new("The song fails").tone(Tone::Bad);
    }
    let song = &chanting.plan.chant.name;
    match (&chanting.stage, chanting.shifts_left()) {
        (Stage::Sung(consent), _) if consent.is_complete() => {
            Reply::new(format!("{song} is sung")).tone(Tone::Good)
        }
        (Stage::Sung(_), _) => Reply::new(format!("{song} is sung, and has yet to land")),
        (Stage::Underway { turns_taken, turns }, _) => {
            Reply::new(format!("Singing {song}, turn {turns_taken} of {turns}"))
        }
        (Stage::Broken, _) => Reply::new(format!("A hit breaks {song}")).tone(Tone::Bad),
        (_, 0..) if chanting.plan.targets.is_empty() => Reply::new("Pick its targets"),
        (_, left @ 0..) => Reply::new(format!("{} left", counted(left, "shift"))),
        (_, left) => {
            let missing = counted(-left, "shift");
            Reply::new(format!("{missing} short: cut back, or invoke"))
        }
    }
}

fn time(casting_time: Step) -> String {
    format!("Casting time: **{casting_time}**")
}
