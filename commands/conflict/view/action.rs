//! The card of an attack, an advantage or an overcome.

use thrum::rules::common::Sheets;
use thrum::rules::conflict::{
    Action, ActionEvent, ActionMove, Defence, Goal, Opposition, Treatment,
};
use thrum::rules::fate::{Ladder, Outcome};
use thrum::table::card::OpenCard;

use super::{advantage, attack};
use crate::shared::fate::{hit, roll};
use crate::shared::prelude::*;

pub struct ActionCard;

impl Card for ActionCard {
    const KIND: &'static str = "action";
    const NOUN: &'static str = "action";
    const IS_ACTION: bool = true;
    type Rules = Action;

    fn show(action: &Action, view: &CardView) -> Reply {
        let rolls = [&action.roll]
            .into_iter()
            .chain(action.against.iter().filter_map(Opposition::roll));
        let purses = rolls.map(|open| roll::named_purse(open, view)).unique();
        words(action, Some(view.sheets), view).lines(purses)
    }

    fn offer(action: &Action, chosen: &ActionMove, seat: Seat, view: &CardView) -> Offer {
        let who = seat.character().unwrap_or(action.actor());
        match chosen {
            ActionMove::Defend => Offer::new("Defend").main().for_every_seat(),
            ActionMove::Decline => other_defence("no defence, at +0", who, view),
            ActionMove::DefendWith(skill) => {
                let rank = view.sheets[who].fate().rank(skill.as_str());
                other_defence(&format!("{skill} {rank:+}"), who, view)
            }
            ActionMove::DefendWithTyped => {
                let form = Form::new("Defend with another skill").field("The skill", 60);
                Offer::new("Another skill…").asks(form)
            }
            ActionMove::GoFirst => {
                Offer::new(format!("{}: take the hit now", view.name(who))).in_menu("Go first")
            }
            ActionMove::Spend(spend) => roll::offer(action.roll_of(who), spend, view),
            ActionMove::Done => Offer::new("Done").main().for_every_seat(),
            ActionMove::Answer(Answer::Yes) => Offer::new("Accept").main(),
            ActionMove::Answer(Answer::No) => Offer::new("Refuse"),
            ActionMove::SplitEvenly => Offer::new("Split evenly").main(),
            ActionMove::Split => {
                let targets = action.against.iter().filter_map(|one| one.who);
                let form = Form::new(format!("Split your {}", action.roll.total().max(0)))
                    .field("A share for each target, such as 5, 1, 1", 100)
                    .such_as(&format!("For {}, in that order", view.names(targets)));
                Offer::new("Split…").asks(form)
            }
            ActionMove::TradeForBoost => {
                Offer::new(format!("{}: 1 less, for a boost", view.name(who)))
            }
            ActionMove::Take(way) => hit::offer(way),
        }
    }

    fn tell(event: &ActionEvent, view: &View) -> Reply {
        let (ActionEvent::WentOn(action) | ActionEvent::Settled(action)) = event;
        words(action, None, view)
    }

    fn recap(event: &ActionEvent, view: &View) -> Recap {
        let (ActionEvent::WentOn(action) | ActionEvent::Settled(action)) = event;
        let mut told = words(action, None, view);
        if let Goal::Attack(_) = action.goal
            && !action.awaits_split()
        {
            let on_one = |against| attack::on_one(action, against, None, view);
            // What has yet to land may still be cancelled.
            let is_told = |one: &&Opposition| one.upshot.is_some() || !action.has_done_anything();
            told.title = action.against.iter().filter(is_told).map(on_one).join("; ");
        }
        Recap::of_card(&told)
    }

    fn stands_if_cancelled(action: &Action) -> bool {
        action.has_done_anything()
    }

    fn choose_seat(
        _: &Table,
        _: &OpenCard<Self>,
        chosen: &ActionMove,
        seats: &[Seat],
    ) -> Result<Option<Seat>> {
        let must_ask = *chosen == ActionMove::DefendWithTyped && seats.len() > 1;
        Ok((!must_ask).then_some(seats[0]))
    }
}

fn other_defence(label: &str, defender: CharacterId, view: &View) -> Offer {
    Offer::new(format!("{}: {label}", view.name(defender))).in_menu("Another way")
}

fn words(action: &Action, sheets: Option<&Sheets>, view: &View) -> Reply {
    let on_one = |against: &Opposition| {
        let pending = sheets.and_then(|sheets| action.pending_hit(against, sheets));
        attack::on_one(action, against, pending, view)
    };
    let mut reply = match (&action.goal, &action.against[..]) {
        _ if action.awaits_split() => {
            let targets = view.names(action.against.iter().filter_map(|one| one.who));
            Reply::new(format!("{} to split", Ladder(action.roll.total())))
                .line(format!("Among {targets}."))
        }
        (Goal::Attack(_), [only]) => Reply::new(on_one(only)),
        (Goal::Attack(_), several) => {
            Reply::new(counted(several.len(), "target")).lines(several.iter().map(on_one))
        }
        (_, against) => Reply::new(title(action, &against[0], view)),
    };
    let upshots = action.against.iter().filter_map(|one| one.upshot.as_ref());
    if !matches!(action.goal, Goal::Advantage(_)) {
        let earners = upshots.filter_map(|upshot| upshot.boost).counts();
        for (earner, boosts) in earners.into_iter().sorted() {
            let boosts = if boosts == 1 {
                "a boost".into()
            } else {
                counted(boosts, "boost")
            };
            reply = reply.line(format!("{} gets {boosts}.", view.name(earner)));
        }
    }
    if let ([only], true) = (&action.against[..], action.is_settled()) {
        reply = reply.tone(roll::tone(Outcome::of(
            action.shifts(only).unwrap_or_default(),
        )));
    }
    let defences = action
        .against
        .iter()
        .map(|against| defence(against, action.against.len(), view));
    reply
        .by(view.name(action.actor()), heading(&action.goal))
        .line(roll::told(&action.roll, view))
        .lines(defences)
        .line(attack::arms(action, sheets, view))
}

fn heading(goal: &Goal) -> String {
    match goal {
        Goal::Overcome => "Overcome".into(),
        Goal::Reach(zone) => format!("Moving to {zone}"),
        Goal::Treat(treatment) => format!("Treating {}", treatment.consequence.name),
        Goal::Advantage(_) => "Advantage".into(),
        Goal::Attack(attack) => format!("Attack, {}", attack.track),
    }
}

/// The title of anything but an attack.
fn title(action: &Action, against: &Opposition, view: &View) -> String {
    let Some(outcome) = action.shifts(against).map(Outcome::of) else {
        return format!("{} must defend", view.names(against.who));
    };
    let is_failure = outcome == Outcome::Fail;
    let cost = if outcome == Outcome::Tie {
        ", at a minor cost"
    } else {
        ""
    };
    match (&action.goal, &against.upshot) {
        (_, Some(upshot)) if upshot.was_refused => format!("{} refuses", view.names(against.who)),
        (
            Goal::Treat(Treatment {
                new_name: Some(name),
                ..
            }),
            None,
        ) => format!("It {outcome} so far, and would become {name}"),
        (Goal::Advantage(its), Some(upshot)) => advantage::title(its, upshot, is_failure),
        (Goal::Advantage(its), None) => format!("{}: it {outcome}, so far", its.aspect.name),
        (_, None) => format!("It {outcome}, so far"),
        (Goal::Overcome, _) if is_failure => "It fails, or has a serious cost".into(),
        _ if is_failure => "It fails".into(),
        (Goal::Reach(zone), _) => format!("{} reaches {zone}{cost}", view.name(action.actor())),
        (Goal::Treat(treatment), _) => {
            let name = treatment
                .new_name
                .as_ref()
                .unwrap_or(&treatment.consequence.name);
            format!("{name} is mending{cost}")
        }
        _ if outcome == Outcome::Tie => format!("It succeeds{cost}"),
        _ => format!("It {outcome}"),
    }
}

/// A card with many targets gives only each one's total, so that it fits.
fn defence(against: &Opposition, targets: usize, view: &View) -> String {
    let share = against
        .share
        .map_or(String::new(), |share| format!(", against {share:+}"));
    match &against.defence {
        Defence::Difficulty(difficulty) => format!("Against {}.", Ladder(*difficulty)),
        Defence::Awaited(_) => String::new(),
        Defence::Declined => format!("{} does not defend{share}.", view.names(against.who)),
        Defence::Rolled(open) if targets > 6 => {
            format!("{} {:+}{share}", view.name(open.roller), open.total())
        }
        Defence::Rolled(open) => format!("{}{share}", roll::told(open, view)),
    }
}
