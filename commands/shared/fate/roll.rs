//! The words and buttons for a Fate roll, on any card.

use thrum::rules::fate::{
    Benefit, Invocation, Ladder, OpenRoll, Outcome, Rating, Spend, aspects_in_reach,
};

use crate::shared::prelude::*;

/// A roller with more stunts on offer than this gets them in their menu.
const MOST_STUNT_BUTTONS: usize = 2;

pub fn tone(outcome: Outcome) -> Tone {
    match outcome {
        Outcome::Fail => Tone::Bad,
        Outcome::Tie => Tone::Open,
        Outcome::Succeed | Outcome::Style => Tone::Good,
    }
}

/// `Will +2 (for Resolve), Courage +1`.
pub fn rating(rating: &Rating) -> String {
    let mut parts = Vec::new();
    if let Some(skill) = &rating.skill {
        let used = format!("{} {:+}", skill.name, skill.amount);
        parts.push(match &rating.stands_in_for {
            Some(missing) => format!("{used} (for {missing})"),
            None => used,
        });
    }
    for bonus in &rating.bonuses {
        parts.push(format!("{} {:+}", bonus.name, bonus.amount));
    }
    parts.join(", ")
}

/// The dice and all that was added to them, on one line. Of an NPC's roll the table sees only that
/// it was invoked on.
pub fn working(open: &OpenRoll, view: &View) -> String {
    let is_shown = view.shows_numbers(open.roller);
    let mut parts = Vec::new();
    if open.was_standing {
        parts.push("The earlier roll stands".to_owned());
    }
    if is_shown {
        let rolled = format!("`{}` {}", open.roll.dice, rating(&open.roll.rating));
        parts.push(rolled.trim_end().into());
    }
    for invocation in &open.roll.invocations {
        parts.push(invoked(invocation, is_shown));
    }
    parts.join(", ")
}

fn invoked(invocation: &Invocation, is_shown: bool) -> String {
    let what = match invocation.replaced {
        None => "invoked +2".into(),
        Some(old) if is_shown => format!("rerolled `{old}`"),
        Some(_) => "rerolled".into(),
    };
    match &invocation.source {
        Some(source) if is_shown => format!("{what} ({source})"),
        _ => what,
    }
}

/// `**Good (+3)**` and then the working.
pub fn result(open: &OpenRoll, view: &View) -> String {
    let line = format!("**{}** {}", Ladder(open.total()), working(open, view));
    line.trim_end().into()
}

/// The roller's name, and then the result. This is how most cards tell a roll in the log.
pub fn told(open: &OpenRoll, view: &View) -> String {
    format!("{} {}", view.name(open.roller), result(open, view))
}

/// What the roller has left, if they have paid for an invoke.
pub fn purse(open: &OpenRoll, view: &CardView) -> String {
    if !open.roll.was_paid_for() {
        return String::new();
    }
    super::purse_in_play(open.roller, view)
}

/// As [`purse`], on a card where several may have paid.
pub fn named_purse(open: &OpenRoll, view: &CardView) -> String {
    match purse(open, view) {
        left if left.is_empty() || view.sheets.is_run_by_gm(open.roller) => left,
        left => format!("{}: {left}", view.name(open.roller)),
    }
}

/// The button or the option for one way to spend on a roll.
pub fn offer(open: &OpenRoll, spend: &Spend, view: &CardView) -> Offer {
    let menu = format!("{}: name the aspect", view.name(open.roller));
    let with = |benefit, aspect: &dyn std::fmt::Display| match benefit {
        Benefit::PlusTwo => format!("+2 with {aspect}"),
        Benefit::Reroll => format!("Roll again with {aspect}"),
    };
    let offer = match spend {
        Spend::Unnamed(Benefit::PlusTwo) => Offer::new("Invoke +2"),
        Spend::Unnamed(Benefit::Reroll) => Offer::new("Reroll"),
        Spend::Aid(name) => Offer::new(format!("{name} +2")),
        Spend::Stunt(name, bonus) if has_many_stunts(open, view) => {
            Offer::new(format!("{name} {bonus:+}")).in_menu(menu)
        }
        Spend::Stunt(name, bonus) => Offer::new(format!("{name} {bonus:+}")),
        Spend::Named(aspect) => {
            let label = with(Benefit::PlusTwo, aspect) + &free_invokes(open, aspect, view);
            Offer::new(label).in_menu(menu)
        }
        Spend::Typed(benefit) => Offer::new(with(*benefit, &"an aspect that you type…"))
            .in_menu(menu)
            .asks(Form::new("Invoke an aspect").field("The aspect", 100)),
    };
    offer.depending_on_sheet()
}

/// ` (2 free invokes)`, or nothing for an aspect that takes a Fate point.
fn free_invokes(open: &OpenRoll, name: &Phrase, view: &CardView) -> String {
    let in_reach = aspects_in_reach(open.roller, view.sheets);
    match in_reach
        .iter()
        .find(|aspect| aspect.name == *name && aspect.free_invokes > 0)
    {
        Some(aspect) if aspect.is_boost => format!(" ({})", counted(aspect.free_invokes, "boost")),
        Some(aspect) => format!(" ({})", counted(aspect.free_invokes, "free invoke")),
        None => String::new(),
    }
}

fn has_many_stunts(open: &OpenRoll, view: &CardView) -> bool {
    let spends = open.spends(view.sheets);
    let stunts = spends
        .iter()
        .filter(|spend| matches!(spend, Spend::Stunt(..)));
    stunts.count() > MOST_STUNT_BUTTONS
}
