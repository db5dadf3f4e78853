//! The words of creating an advantage, and of any aspect.

use thrum::rules::common::{Aspect, AspectKind, Side};
use thrum::rules::conflict::{Advantage, Upshot};

use crate::shared::prelude::*;

pub fn form() -> Form {
    Form::new("Create an advantage")
        .field("The aspect, such as Slick floor", 100)
        .optional("The skill", 60, "")
        .optional("Who or where it is on, or the difficulty", 60, "")
}

pub fn title(advantage: &Advantage, upshot: &Upshot, is_failure: bool) -> String {
    let name = &advantage.aspect.name;
    match upshot.invokes {
        Some(_) if is_failure => format!("{name}: the other side gets a free invoke"),
        Some((_, invokes)) => format!("{name}: {}", counted(invokes, "free invoke")),
        None if is_failure => format!("{name}: no advantage"),
        None => format!("{name} is only a boost"),
    }
}

/// `2 free invokes, and 1 for the foes`, or nothing for an aspect with none.
pub fn invokes(aspect: &Aspect) -> String {
    let noun = if aspect.kind == AspectKind::Boost {
        "boost"
    } else {
        "free invoke"
    };
    match [Side::Players, Side::Foes].map(|side| aspect.invokes(side)) {
        [0, 0] => String::new(),
        [players, 0] => counted(players, noun),
        [0, foes] => format!("{} for foes", counted(foes, noun)),
        [players, foes] => format!("{}, and {foes} for foes", counted(players, noun)),
    }
}
