//! A spell's three columns, on the card of a weave or a duel.

use thrum::rules::weave::{Column, ColumnChoice, Duration, EffectMove, Potency, SpellDraft};

use crate::shared::prelude::*;

/// An option in the select for its column. Which columns have one shows what has been mastered.
pub fn offer(draft: &SpellDraft, choice: ColumnChoice, view: &View) -> Offer {
    let ColumnChoice { column, row } = choice;
    Offer::new(&draft.table.entries(column)[row])
        .in_menu(format!("{}: choose the {column}", view.name(draft.weaver)))
        .depending_on_sheet()
}

/// `Weave 6, Thread chosen, Target 4`, if there is a spell and the audience may see how it came.
pub fn working(draft: &SpellDraft, view: &View) -> Option<String> {
    let spell = draft.spell.as_ref()?;
    let mut parts = Vec::new();
    for (column, face) in Column::VARIANTS.iter().zip(spell.faces) {
        parts.push(match face {
            Some(face) => format!("{column} `{face}`"),
            None => format!("{column} chosen"),
        });
    }
    if !draft.table.is_first() {
        parts.push(format!("on {}", draft.table.name));
    }
    view.shows_numbers(draft.weaver).then(|| parts.join(", "))
}

/// `An hour, doubled`.
pub fn declared(duration: Duration, potency: Potency) -> String {
    match potency.adjective() {
        Some(adjective) => format!("{duration}, {adjective}"),
        None => duration.to_string(),
    }
}

/// Whom a spell fell on, and what has become of it.
pub fn aftermath(draft: &SpellDraft) -> Vec<String> {
    let aftermath = &draft.aftermath;
    let mut lines = Vec::new();
    lines.extend(aftermath.words.iter().map(|words| format!("**{words}**")));
    lines.extend(
        aftermath
            .falls_on
            .iter()
            .map(|name| format!("It falls on **{name}**.")),
    );
    if aftermath.has_gone_off {
        lines.push("It has gone off.".into());
    }
    lines
}

pub fn effect_offer(chosen: EffectMove) -> Offer {
    match chosen {
        EffectMove::Describe => {
            let form = Form::new("Describe your weave").field("What is it, in a few words?", 100);
            Offer::new("Describe it").main().asks(form)
        }
        EffectMove::SetOff => Offer::new("Set it off"),
    }
}

/// For the log, when an effect has been described or set off.
pub fn effect_changed(draft: &SpellDraft, view: &View) -> Reply {
    let title = draft.spell.as_ref().map(ToString::to_string);
    Reply::new(title.unwrap_or_default())
        .by(view.name(draft.weaver), "Weave")
        .lines(aftermath(draft))
}

/// What that adds to the weave's line in a recap.
pub fn effect_recap(draft: &SpellDraft) -> Recap {
    let aftermath = &draft.aftermath;
    match &aftermath.words {
        _ if aftermath.has_gone_off => Recap::Also("It went off".into()),
        Some(words) => Recap::Also(format!("**{words}**")),
        None => Recap::Nothing,
    }
}
