//! The card of `/weave duel`.

use thrum::rules::weave::{
    Duel, DuelEvent, DuelMove, DuelPart, Duration, Potency, SpellDraft, Twist,
};

use super::draft;
use crate::shared::prelude::*;

pub struct DuelCard;

impl Card for DuelCard {
    const KIND: &'static str = "duel";
    const NOUN: &'static str = "duel";
    const IS_ACTION: bool = true;
    type Rules = Duel;

    fn show(duel: &Duel, view: &CardView) -> Reply {
        words(duel, view)
    }

    fn offer(duel: &Duel, chosen: &DuelMove, _: Seat, view: &CardView) -> Offer {
        match *chosen {
            DuelMove::Answer(Answer::Yes) => Offer::new("Accept").main().for_every_seat(),
            DuelMove::Answer(Answer::No) => Offer::new("Decline").for_every_seat(),
            DuelMove::Choose(choice) => {
                let open = duel
                    .draft_to_choose()
                    .expect("a choice is offered only for a draft");
                draft::offer(open, choice, view)
            }
            DuelMove::Counter => Offer::new("Counter")
                .asks(Form::new("Counter the weave").field("How do you twist the effect?", 500)),
            DuelMove::Effect(chosen) => draft::effect_offer(chosen),
        }
    }

    fn tell(event: &DuelEvent, view: &View) -> Reply {
        match event {
            DuelEvent::Called(duel) | DuelEvent::Rolled(duel) => words(duel, view),
            DuelEvent::Answered(weaver, answer) => Reply::note(answered(*weaver, *answer, view)),
            DuelEvent::Countered(twist) => Reply::note(countered(twist, view)),
            DuelEvent::EffectChanged(own) => draft::effect_changed(own, view),
        }
    }

    fn follow_up(table: &mut Table, _: &Duel, event: &DuelEvent) -> Result<Option<Reply>> {
        if let DuelEvent::Answered(weaver, Answer::Yes) = *event
            && let Some(weaver) = table.tx.get::<Character>(weaver)?
        {
            table.require_free_to_act(&weaver)?;
        }
        Ok(None)
    }

    fn recap(event: &DuelEvent, view: &View) -> Recap {
        match event {
            DuelEvent::EffectChanged(own) => draft::effect_recap(own),
            _ => Recap::of_card(&Self::tell(event, view)),
        }
    }
}

fn words(duel: &Duel, view: &View) -> Reply {
    let mut names = duel.drafts.iter().map(|draft| view.name(draft.weaver));
    let activity = match (duel.duration, duel.potency) {
        (Duration::Instant, Potency::Normal) => "Duel".into(),
        (duration, potency) => format!("Duel · {}", draft::declared(duration, potency)),
    };
    let declined = duel.declined().into_iter();
    let mut reply = Reply::new(title(duel, view))
        .by(names.join(" vs "), activity)
        .lines(declined.map(|weaver| answered(weaver, Answer::No, view)));
    if duel.attempts.is_empty() {
        return reply;
    }
    for (draft, attempt, part) in itertools::izip!(&duel.drafts, &duel.attempts, duel.parts()) {
        let name = view.name(draft.weaver);
        reply = reply
            .line(format!(
                "{name} `{}`: {}",
                attempt.face,
                deed(draft, part, view)
            ))
            .lines(draft::aftermath(draft));
    }
    reply
        .lines(duel.twists.iter().map(|twist| countered(twist, view)))
        .footer("The GM has the last word.")
}

fn title(duel: &Duel, view: &View) -> String {
    if duel.is_off() {
        return "The duel is off".into();
    }
    if duel.is_asking() {
        return format!("{} calls for a duel", view.name(duel.drafts[0].weaver));
    }
    let clause = |weavers: &[CharacterId], verb: &str| {
        let ending = if weavers.len() == 1 { "s" } else { "" };
        format!("{} {verb}{ending}", view.names(weavers.iter().copied()))
    };
    let weaving = duel.those_who(DuelPart::Weaves);
    let countering = duel.those_who(DuelPart::Counters);
    let weave = clause(&weaving, "weave");
    match (weaving.len(), countering.len()) {
        (0, _) => "Every weave fails".into(),
        (1, 0) => format!("{weave} unopposed"),
        (_, 0) => format!("A draw: {weave} at once"),
        _ => format!("{weave}, and {}", clause(&countering, "counter")),
    }
}

fn deed(draft: &SpellDraft, part: DuelPart, view: &View) -> String {
    if let Some(spell) = &draft.spell {
        return match draft::working(draft, view) {
            Some(columns) => format!("**{spell}** ({columns})"),
            None => format!("**{spell}**"),
        };
    }
    let deed = match part {
        DuelPart::Weaves => "weaves",
        DuelPart::Counters => "counters, and may twist the effect",
        DuelPart::Watches => "is neither lowest nor highest",
        DuelPart::Fails => "fails",
    };
    deed.into()
}

fn answered(weaver: CharacterId, answer: Answer, view: &View) -> String {
    match answer {
        Answer::Yes => format!("{} accepts.", view.name(weaver)),
        Answer::No => format!("{} declines.", view.name(weaver)),
    }
}

fn countered(twist: &Twist, view: &View) -> String {
    format!("{}'s counter: {}", view.name(twist.weaver), twist.words)
}
