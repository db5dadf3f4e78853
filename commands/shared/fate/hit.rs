//! The words and buttons for a hit, on any card.

use thrum::rules::common::line::capitalised;
use thrum::rules::fate::{Absorption, Hit, HitMove, HitResult};

use crate::shared::prelude::*;

pub fn offer(chosen: &HitMove) -> Offer {
    match chosen {
        HitMove::Absorb(
            way @ Absorption {
                gives_up: Some(aspect),
                ..
            },
        ) => {
            let label = format!("{}, in place of {aspect}", capitalised(&way.to_string()));
            Offer::new(label)
                .in_menu("An extreme consequence")
                .depending_on_sheet()
        }
        HitMove::Absorb(way) => Offer::new(capitalised(&way.to_string())).depending_on_sheet(),
        HitMove::AbsorbLightly => Offer::new("Absorb it"),
        HitMove::BeTakenOut => Offer::new("Taken out").danger(),
        HitMove::Land => Offer::new("Done").main(),
        HitMove::Rename => {
            let form = Form::new("Name the consequence").field("Such as: Twisted ankle", 100);
            Offer::new("Name it").asks(form)
        }
    }
}

/// What became of a hit, once it has landed.
pub fn result(hit: &Hit, result: &HitResult, view: &View) -> String {
    let victim = view.name(hit.victim);
    match result {
        HitResult::TakenOut => format!("{victim} is taken out"),
        HitResult::Thinned { lost, left } => format!("{victim} loses {lost}, and has {left} left"),
        HitResult::Absorbed(way) => {
            let how = view.numbers(hit.victim, format!(" by {way}"));
            match way
                .gives_up
                .as_ref()
                .filter(|_| view.shows_numbers(hit.victim))
            {
                _ if way.slots.is_empty() => format!("Absorbed{how}"),
                Some(lost) => format!("Absorbed{how}: {}, in place of {lost}", hit.consequence),
                None => format!("Absorbed{how}: {}", hit.consequence),
            }
        }
    }
}

/// `A 5-shift`, `An 8-shift`.
pub fn size(hit: &Hit) -> String {
    let article = match hit.shifts {
        8 | 11 | 18 | 80..=89 => "An",
        _ => "A",
    };
    format!("{article} {}-shift", hit.shifts)
}

/// Its size, and then what became of it.
pub fn landed_on(hit: &Hit, view: &View) -> String {
    let size = format!("{} hit", size(hit));
    match &hit.result {
        Some(absorbed @ HitResult::Absorbed(_)) => {
            format!(
                "{size} on {}. {}",
                view.name(hit.victim),
                result(hit, absorbed, view)
            )
        }
        Some(other) => format!("{size}: {}", result(hit, other, view)),
        None => size,
    }
}
