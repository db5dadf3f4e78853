//! The articles of `/help` on the sorts of character, and on each preset.

use thrum::discord::Choices;
use thrum::text::escape;

use super::create::AnyPreset;
use crate::shared::article::{Article, all_by};
use crate::shared::prelude::*;

pub fn all() -> Vec<Article> {
    let term = |name: &str, does: &str| Article::new("term", name, does);
    let mut articles = vec![
        term(
            "Extra",
            "An opponent with no sheet, named on the spot as `Sark (Fight 3)` or `3x \
            Wolf (Resolve 1)`. It leaves with the scene.",
        )
        .line("Whoever brought it in plays it. It takes as many consequences as its `Grit`.")
        .commands(&["scene add"]),
        term(
            "NPC",
            "A GM's character, whose numbers only GMs see. Players do not know of it \
            until a GM uses it in public.",
        )
        .commands(&["character create"]),
        term(
            "Party",
            "Everyone who has played in a channel. Its game time reaches all that they \
            have running.",
        )
        .commands(&["gm party", "character leave"]),
    ];
    articles.extend(
        AnyPreset::all()
            .into_iter()
            .map(|AnyPreset(preset)| of_preset(preset)),
    );
    all_by("Thrum's own", articles)
}

fn of_preset(preset: &'static Preset) -> Article {
    Article::new(
        "preset",
        preset.name,
        format!("A character who is ready to play. {}.", escape(preset.line)),
    )
    .line(format!("Start with `{}`.", preset.first_step))
    .button("Play one", |table| table.take_preset(preset, None))
}
