//! The card of `/weave cast`.

use thrum::rules::weave::{Attempt, Trait, Weaving, WeavingEvent, WeavingMove, WeavingStage};
use thrum::table::card::Visibility;

use super::{attempt, check, draft};
use crate::shared::prelude::*;
use crate::weave::cast::again;
use crate::weave::check::RollBurn;

/// Only the latest are listed, so that the card fits a phone.
const INTERRUPTIONS_SHOWN: usize = 5;

pub struct WeavingCard;

impl Card for WeavingCard {
    const KIND: &'static str = "weave";
    const NOUN: &'static str = "weave";
    const IS_ACTION: bool = true;
    const IS_COVERT: bool = true;
    type Rules = Weaving;

    fn show(weaving: &Weaving, view: &CardView) -> Reply {
        let reply = words(weaving, view);
        match weaving.stage {
            WeavingStage::Held { .. } if weaving.owes_check => {
                reply.line("A hit has interrupted it, which calls for a vigor check.")
            }
            WeavingStage::Held { .. } if weaving.is_long() => {
                let rounds = weaving.potency.rounds();
                reply.line(format!("It is released, and rolled, in round {rounds}."))
            }
            WeavingStage::Held { .. } => {
                reply.line("Release it on your turn. An interruption before then ends it.")
            }
            _ if weaving.is_over() => with_links(reply, weaving, view),
            _ => reply,
        }
    }

    fn offer(weaving: &Weaving, chosen: &WeavingMove, _: Seat, view: &CardView) -> Offer {
        match *chosen {
            WeavingMove::NextRound => Offer::new("Next round").main(),
            WeavingMove::Release => Offer::new("Release").main(),
            WeavingMove::Interrupted if weaving.needs_vigor(view.sheets) => {
                let form = Form::new("Keep your concentration").field("Your Vigor, such as 11", 2);
                Offer::new("Interrupted").asks(form)
            }
            WeavingMove::Interrupted => Offer::new("Interrupted"),
            WeavingMove::Choose(choice) => draft::offer(&weaving.draft, choice, view),
            WeavingMove::Effect(chosen) => draft::effect_offer(chosen),
        }
    }

    fn tell(event: &WeavingEvent, view: &View) -> Reply {
        match event {
            WeavingEvent::WentOn(weaving) | WeavingEvent::Ended(weaving) => words(weaving, view),
            WeavingEvent::EffectChanged(weaving) => draft::effect_changed(&weaving.draft, view),
        }
    }

    fn recap(event: &WeavingEvent, view: &View) -> Recap {
        match event {
            WeavingEvent::EffectChanged(weaving) => draft::effect_recap(&weaving.draft),
            _ => Recap::of_card(&Self::tell(event, view)),
        }
    }

    fn result(weaving: &Weaving) -> Vec<WeavingEvent> {
        vec![WeavingEvent::Ended(weaving.clone())]
    }

    fn again(
        table: &mut Table,
        event: WeavingEvent,
        visibility: Visibility,
    ) -> Result<Option<Reply>> {
        let (WeavingEvent::WentOn(earlier)
        | WeavingEvent::Ended(earlier)
        | WeavingEvent::EffectChanged(earlier)) = event;
        again(table, &earlier, visibility).map(Some)
    }
}

fn with_links(mut reply: Reply, weaving: &Weaving, view: &CardView) -> Reply {
    let weaver = weaving.draft.weaver;
    let has_sheet = view.sheets[weaver].kind != CharacterKind::WalkOn;
    if weaving.risks_burn() && weaving.draft.spell.is_some() {
        reply = reply.line("That was potent, so the GM may call for a burn check.");
        if has_sheet {
            reply = reply.button(RollBurn(weaver).button("Burn check"));
        }
    }
    reply.button(view.again())
}

fn words(weaving: &Weaving, view: &View) -> Reply {
    match weaving.stage {
        WeavingStage::Held { round } => {
            let title = format!("Weaving, round {round} of {}", weaving.potency.rounds());
            headed(title, weaving, view)
        }
        WeavingStage::Fizzled => headed("The weave fizzles out", weaving, view).tone(Tone::Bad),
        WeavingStage::Rolled(attempt) => rolled(attempt, weaving, view),
    }
}

/// What the card starts with at every stage: what was declared, and any interruptions.
fn headed(title: impl std::fmt::Display, weaving: &Weaving, view: &View) -> Reply {
    let weaver = weaving.draft.weaver;
    let declared = format!(
        "Weave · {}",
        draft::declared(weaving.duration, weaving.potency)
    );
    let mut reply = Reply::new(title).by(view.name(weaver), declared);
    for &check in weaving.interruptions.iter().tail(INTERRUPTIONS_SHOWN) {
        let result = if check.passes() { "kept it" } else { "lost it" };
        let working = check::working(weaver, Trait::Vigor, check, view);
        reply = reply.line(format!("Interrupted, and {result}. {working}").trim_end());
    }
    reply
}

fn rolled(attempt: Attempt, weaving: &Weaving, view: &View) -> Reply {
    let die = attempt::die(attempt);
    let count = attempt::since_resting(weaving.draft.weaver, weaving.weaves_since_rest, view);
    if !attempt.succeeds() {
        let reply = headed("The weave fails", weaving, view);
        return reply.line(die).line(count).tone(Tone::Bad);
    }
    let Some(spell) = &weaving.draft.spell else {
        return headed("The weave takes hold", weaving, view).line(die);
    };
    let dice = match draft::working(&weaving.draft, view) {
        Some(columns) => format!("{die} {columns}."),
        None => die,
    };
    headed(spell, weaving, view)
        .lines(draft::aftermath(&weaving.draft))
        .line(dice)
        .line(count)
        .footer("Say what happens. The GM has the last word.")
        .tone(Tone::Good)
}
