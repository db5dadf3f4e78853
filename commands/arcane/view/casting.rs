//! The card of `/arcane cast` and `/arcane spell`.

use thrum::rules::arcane::{
    Bill, Casting, CastingEvent, CastingMove, Impact, Level, MELEE, Plan, Stage, Stop,
};
use thrum::rules::common::Procedure;
use thrum::table::card::Visibility;

use super::{aftermath, opposed, working};
use crate::arcane::cast;
use crate::shared::prelude::*;
use crate::shared::question;

pub struct CastingCard;

impl Card for CastingCard {
    const KIND: &'static str = "casting";
    const NOUN: &'static str = "casting";
    const IS_ACTION: bool = true;
    const IS_COVERT: bool = true;
    type Rules = Casting;

    fn show(casting: &Casting, view: &CardView) -> Reply {
        let caster = casting.caster();
        let is_certain = casting.opposed.is_past_resisting(view.sheets);
        let mut reply = words(casting, is_certain, view).line(opposed::receipt(caster, view));
        if casting.waiting_for(view.sheets).is_empty() {
            reply = reply.button(view.again());
        }
        match &casting.stage {
            Stage::Asking | Stage::Rolled => reply.line(what_allowing_means(casting)),
            Stage::TouchMissed => reply,
            Stage::Stopped(_) if Bill::paid_by(caster, view.ledger).is_free() => {
                reply.line(view.numbers(caster, "Nothing was paid."))
            }
            Stage::Stopped(_) => reply,
            Stage::Applied(left) => aftermath::with_what_is_left(reply, left, caster, view),
        }
    }

    fn offer(casting: &Casting, chosen: &CastingMove, seat: Seat, view: &CardView) -> Offer {
        match *chosen {
            CastingMove::Opposed(chosen) => opposed::offer(&casting.opposed, chosen, seat, view),
            CastingMove::BuyTouchDie(pool) => opposed::die_from_any_pool("the touch", pool),
            CastingMove::AcceptMiss => Offer::new("Done").main(),
            CastingMove::Aftermath(chosen) => aftermath::offer(casting, chosen, view),
        }
    }

    fn recap(event: &CastingEvent, view: &View) -> Recap {
        let CastingEvent::Reached(casting) = event else {
            return Recap::Nothing;
        };
        let headline = words(casting, false, view).headline();
        Recap::Outcome(match view.names(casting.opposed.consent.asked()) {
            nobody if nobody.is_empty() => headline,
            targets => format!("{headline}, at {targets}"),
        })
    }

    fn tell(event: &CastingEvent, view: &View) -> Reply {
        match event {
            CastingEvent::Reached(casting) => words(casting, false, view),
            CastingEvent::Conjured(creature) => {
                Reply::note(format!("{} comes to life.", creature.name))
            }
            CastingEvent::Opposed(event) => opposed::tell(event, view),
            CastingEvent::Resolved(outcomes) => {
                Reply::new("The casting takes effect").lines(aftermath::lines(outcomes, view))
            }
            CastingEvent::Answered { asker, question } => {
                Reply::note(question::line(question, *asker, view))
            }
        }
    }

    fn stands_if_cancelled(casting: &Casting) -> bool {
        casting
            .aftermath()
            .is_some_and(|left| left.has_taken_effect())
    }

    fn result(casting: &Casting) -> Vec<CastingEvent> {
        casting.revealed()
    }

    fn again(
        table: &mut Table,
        event: CastingEvent,
        visibility: Visibility,
    ) -> Result<Option<Reply>> {
        match event {
            CastingEvent::Reached(earlier) => cast::again(table, *earlier, visibility).map(Some),
            _ => Ok(None),
        }
    }

    fn follow_up(table: &mut Table, _: &Casting, event: &CastingEvent) -> Result<Option<Reply>> {
        let CastingEvent::Conjured(creature) = event else {
            return Ok(None);
        };
        let effect = table.change_board(|_, board| Ok(creature.bring_out(&mut board.scene)))?;
        if let Some(effect) = effect {
            table.conjure(&creature.name, effect, creature.maker)?;
        }
        Ok(None)
    }

    fn confidant(casting: &Casting) -> Option<CharacterId> {
        let has_secrets = casting.aftermath()?.has_secrets();
        has_secrets.then_some(casting.caster())
    }
}

/// The outcome, then the dice, then the Secrets. Damage is in the headline only once it has landed
/// or `is_certain` to.
fn words(casting: &Casting, is_certain: bool, view: &View) -> Reply {
    let caster = casting.caster();
    let recipe = &casting.plan.recipe;
    let prevails = casting.opposed.prevails();
    let mut reply = Reply::new(title(casting, is_certain, view))
        .by(view.name(caster), &casting.plan.name)
        .lines(&recipe.details.effect);
    match &casting.stage {
        Stage::Applied(applied) if prevails => {
            reply = reply
                .lines(working::lines(&casting.plan, casting.opposed.level()))
                .lines(aftermath::lines(&applied.outcomes, view))
                .tone(Tone::Good);
            if casting.damage() > 0 && casting.opposed.consent.asked().is_empty() {
                reply = reply.line(
                    "It was aimed at nobody, so no sheet is marked. `/arcane damage` does that.",
                );
            }
        }
        Stage::Applied(_) | Stage::Stopped(_) => reply = reply.tone(Tone::Bad),
        Stage::Rolled if prevails && !is_certain => {
            reply =
                reply.lines(harm_of(casting).map(|harm| format!("Unless it is resisted: {harm}.")));
        }
        Stage::Asking | Stage::TouchMissed | Stage::Rolled => {}
    }

    if let Some(touch) = &casting.touch {
        let dice = opposed::working(caster, &Name::fitted(MELEE), touch, view);
        reply = reply.line(format!("Touch: {dice}, {}", touch.level()));
    }
    if let (Some(craft), Some(lead_in)) = (&recipe.details.craft, &casting.lead_in) {
        let dice = opposed::working(caster, craft, lead_in, view);
        let level = lead_in.level();
        reply = reply.line(format!("Lead-in, for bonus dice: {dice}, {level}"));
    }
    let secrets = format!("With {}.", listed(&recipe.uses, "and"));
    reply
        .lines(opposed::lines(&casting.opposed, view))
        .line_if(!recipe.uses.is_empty(), view.numbers(caster, secrets))
}

fn title(casting: &Casting, is_certain: bool, view: &View) -> String {
    let caster = view.name(casting.caster());
    match casting.stage {
        Stage::Asking => format!("{caster} reaches out to cast"),
        Stage::TouchMissed | Stage::Stopped(Stop::TouchMissed) => "The touch misses".into(),
        Stage::Stopped(Stop::OutOfPoints) if view.shows_numbers(casting.caster()) => {
            format!("{caster} no longer has the points")
        }
        Stage::Stopped(Stop::OutOfPoints) => format!("{caster} does not cast after all"),
        Stage::Rolled if !is_certain => opposed::title(&casting.opposed),
        Stage::Rolled | Stage::Applied(_) => result(casting),
    }
}

/// The level, and the damage that it does.
fn result(casting: &Casting) -> String {
    let level = opposed::title(&casting.opposed);
    match harm_of(casting).filter(|_| casting.opposed.prevails()) {
        Some(harm) => format!("{level}: {harm}"),
        None => level,
    }
}

fn harm_of(casting: &Casting) -> Option<String> {
    let inner_damage = casting.plan.recipe.inner_damage(casting.opposed.level());
    harm(casting.damage(), inner_damage)
}

/// `start`, and then what a plan would do at this level to a target who fails to resist.
pub fn with_harm(start: String, plan: &Plan, level: Level) -> String {
    let recipe = &plan.recipe;
    let damage = recipe.outer_damage(level) + recipe.impact_damage(level);
    match harm(damage, recipe.inner_damage(level)) {
        Some(harm) => format!("{start}: {harm}"),
        None => start,
    }
}

fn harm(damage: i32, inner_damage: i32) -> Option<String> {
    let mut harms = Vec::new();
    if damage > 0 {
        harms.push(format!("{damage} damage"));
    }
    if inner_damage > 0 {
        harms.push(format!("{inner_damage} damage to pools"));
    }
    (!harms.is_empty()).then(|| listed(harms, "and"))
}

/// Tells those who have yet to choose whether a dropped or hurled mass would hurt them.
fn what_allowing_means(casting: &Casting) -> &'static str {
    match casting.opposed.impact {
        _ if casting.opposed.undecided().is_empty() => "",
        Impact::Absent => "",
        Impact::SparesTheWilling => "The impact does no harm to whoever allows it.",
        Impact::HarmsTheWilling => "The impact harms whoever allows it too.",
    }
}
