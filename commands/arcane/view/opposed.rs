//! The words and buttons for a check and those who resist it, on either card.

use thrum::rules::arcane::{
    Bill, Check, MagicalEffect, OpposedCheck, OpposedEvent, OpposedMove, Pool,
};

use crate::shared::prelude::*;

/// A crowd's dice would fill a phone, so past this many targets they are only counted.
const TARGETS_SHOWN: usize = 6;

/// `5 4 (1) + Destruction 3 = 12`, with the dice that do not count in brackets. Of an NPC's roll
/// the table sees only the total.
pub fn working(roller: CharacterId, skill: &Name, check: &Check, view: &View) -> String {
    let kept = check.kept();
    let face = |(at, die): (usize, &i32)| {
        if kept.contains(&at) {
            die.to_string()
        } else {
            format!("({die})")
        }
    };
    let dice = check.dice.iter().enumerate().map(face).join(" ");
    let sum = view.numbers(roller, format!("`{dice}` + {skill} {} = ", check.skill));
    format!("{sum}{}", check.total())
}

pub fn title(opposed: &OpposedCheck) -> String {
    let level = opposed.level();
    if level.is_success() && !opposed.prevails() {
        return format!("{level}, but resisted");
    }
    level.to_string()
}

/// The roller's dice, and then what each target did.
pub fn lines(opposed: &OpposedCheck, view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(check) = &opposed.check {
        let working = working(opposed.roller, &opposed.skill, check, view);
        let mut line = format!("{} rolls {working}", view.name(opposed.roller));
        if opposed.magical_effect == MagicalEffect::Bought {
            line.push_str(", and a level more with Magical Effect");
        }
        lines.push(line);
        // Resisting a failure changes nothing.
        if !opposed.level().is_success() {
            return lines;
        }
    }

    let targets = opposed.consent.asked();
    let (shown, rest) = targets.split_at(targets.len().min(TARGETS_SHOWN));
    lines.extend(shown.iter().map(|&id| target_line(opposed, id, view)));
    if !rest.is_empty() && opposed.check.is_some() {
        let resisting = rest.iter().filter(|&&id| !opposed.overcomes(id)).count();
        lines.push(format!("Of {} more, {resisting} resist.", rest.len()));
    }
    lines
}

fn target_line(opposed: &OpposedCheck, target: CharacterId, view: &View) -> String {
    let name = view.name(target);
    let is_willing = opposed.consent.answer_of(target) == Some(Answer::Yes);
    let Some(check) = opposed.resistance_of(target) else {
        if is_willing && target != opposed.roller {
            return format!("{name} allows it");
        }
        return String::new();
    };
    let working = working(target, &opposed.resisted_with, check, view);
    if opposed.overcomes(target) {
        format!("{name} fails to resist: {working}")
    } else {
        format!("{name} resists: {working}")
    }
}

/// `Paid 3 Vigor. Vigor 3/6`, if anything was paid and the audience may see it.
pub fn receipt(payer: CharacterId, view: &CardView) -> String {
    let paid = Bill::paid_by(payer, view.ledger);
    if paid.is_free() {
        return String::new();
    }
    let body = &view.sheets[payer].arcane().body;
    let balances = paid.pools().map(|pool| body.figure(pool)).join(", ");
    view.numbers(payer, format!("Paid {paid}. {balances}"))
}

pub fn offer(opposed: &OpposedCheck, chosen: OpposedMove, seat: Seat, view: &View) -> Offer {
    let character = seat.character().unwrap_or(opposed.roller);
    match chosen {
        OpposedMove::Resist => Offer::new("Resist").main().for_every_seat(),
        OpposedMove::Allow => Offer::new("Allow").main().for_every_seat(),
        OpposedMove::AlwaysAllow => Offer::new("Always allow").for_every_seat(),
        OpposedMove::Done => Offer::new("Done").main().for_every_seat(),
        OpposedMove::BuyDie(_) if character == opposed.roller && opposed.pool.is_some() => {
            Offer::new("Bonus die").depending_on_sheet()
        }
        OpposedMove::BuyDie(pool) => die_from_any_pool(view.name(character), pool),
        OpposedMove::Raise => Offer::new("Magical Effect").depending_on_sheet(),
        OpposedMove::HarmTheWilling => Offer::new("Harm them too").danger(),
    }
}

/// One option in the select for a roll that any pool can buy a die for.
pub fn die_from_any_pool(what: impl std::fmt::Display, pool: Pool) -> Offer {
    Offer::new(format!("Bonus die for {what}, from {pool}"))
        .in_menu("Buy a bonus die")
        .depending_on_sheet()
}

pub fn tell(event: &OpposedEvent, view: &View) -> Reply {
    Reply::note(match event {
        OpposedEvent::Allowed(target) => format!("{} allows it.", view.name(*target)),
        OpposedEvent::Refused(target) => format!("{} is unwilling.", view.name(*target)),
        OpposedEvent::Resisted { skill, resistance } => {
            let working = working(resistance.target, skill, &resistance.check, view);
            format!(
                "{} rolls to resist: {working}",
                view.name(resistance.target)
            )
        }
        OpposedEvent::BoughtDie {
            buyer,
            skill,
            check,
        } => {
            let working = working(*buyer, skill, check, view);
            format!("{} buys a bonus die: {working}", view.name(*buyer))
        }
        OpposedEvent::Raised { roller, level } => {
            format!("{} uses Magical Effect: **{level}**", view.name(*roller))
        }
        OpposedEvent::MeantHarm(roller) => {
            format!("{} means harm to the willing too.", view.name(*roller))
        }
    })
}
