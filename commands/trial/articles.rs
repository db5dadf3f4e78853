//! The articles of `/help` on the Trials.

use thrum::rules::fate::Stunt;
use thrum::rules::trial::{
    BREAKS_THE_STONE, DIFFICULTY_OF_EACH_STONE, FIRST_STONE_WITH_WILL, Kind, MISSES_THE_STONE,
    STRIKES_EACH, vocabulary,
};

use super::play;
use crate::shared::article::{Article, all_by, given};
use crate::shared::prelude::*;

const WHOSE: &str = "From War of the Dark Crystal";

pub fn all() -> Vec<Article> {
    let mut articles = Kind::VARIANTS.iter().copied().map(of_kind).collect_vec();
    articles.extend(vocabulary().stunts.iter().map(of_stunt));
    articles.extend([
        Article::new(
            "power",
            "Flight",
            "True flight, which a Trial by Air \
            needs.",
        )
        .commands(&["character set"]),
        Article::new(
            "power",
            "Glide",
            "Wings that only glide. They are not enough for a Trial by \
            Air.",
        )
        .commands(&["character set"]),
        Article::new(
            "Trial rule",
            "Forfeit",
            "Singing or using an enchanted item loses a Trial. \
            Thrum warns you first, and nobody else may aid you.",
        )
        .commands(&["trial forfeit"]),
    ]);
    all_by(WHOSE, articles)
}

fn of_kind(kind: Kind) -> Article {
    let does = match kind {
        Kind::Stone => format!(
            "Each side strikes a standing stone {STRIKES_EACH} times. {BREAKS_THE_STONE:+} breaks \
             it and wins at once, and {MISSES_THE_STONE:+} misses and loses. Otherwise the best \
             strike wins, and then the higher sum."
        ),
        Kind::Fire => format!(
            "Each side holds more and more stones on a hot slab. Each stone adds \
             {DIFFICULTY_OF_EACH_STONE} to the difficulty, Will joins in from stone \
             {FIRST_STONE_WITH_WILL}, and the first to fail loses."
        ),
        Kind::Air => {
            "A race on the wing. The higher sum of two rolls wins, and a tie means another lap."
                .into()
        }
        Kind::Water => {
            "A race through water. The higher sum of two rolls wins, and a tie means another lap."
                .into()
        }
        Kind::Shadow => {
            "Each side hides from hungry beasts. The higher roll wins, and a tie is rolled again."
                .into()
        }
    };
    let entry = if kind == Kind::Air {
        "Flight, and "
    } else {
        ""
    };
    let form = Form::new(kind.name())
        .field("Your opponent, such as Sark (Fight 2)", 100)
        .optional("What the winner gets", 100, "");
    Article::new("Trial", kind.name(), does)
        .also_called([kind.to_string()])
        .line(format!("**Rolls** {}.", listed(kind.skills(), "and")))
        .needs(format!(
            "{entry}an opponent who accepts. It costs only what you invoke"
        ))
        .button_asking("Challenge", form, move |table, answers| {
            play::challenge(table, None, kind, &answers[0], given(&answers[1]), false)
        })
}

fn of_stunt(stunt: &Stunt) -> Article {
    Article::new(
        "stunt",
        &stunt.name,
        format!("{stunt}. On any other roll of that skill it is a button."),
    )
    .commands(&["character set"])
}
