//! `/odds`, and the odds of any dice. Each game adds its own subcommand.

mod chart;
mod luck;
mod view;

use self::view::Weighed;
use crate::shared::dice::{self, preview};
use crate::shared::odds::answer;
use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands: || {
        vec![group(
            "odds",
            "Work out exact chances",
            vec![dice(), luck::luck()],
        )]
    },
    topic: Some(Topic {
        name: "Odds",
        summary: "exact chances for any roll or Trial",
        page: include_str!("help.md"),
    }),
    ..Feature::NONE
};

/// The mean, the chance of meeting `vs N`, and a chart
#[poise::command(slash_command)]
async fn dice(
    ctx: Context<'_>,
    #[description = "Any roll, such as: 4d6kh3 vs 15"]
    #[autocomplete = "preview"]
    #[max_length = 500]
    dice: String,
    #[description = "Another roll, to compare it with on one chart"]
    #[autocomplete = "preview"]
    #[max_length = 500]
    beside: Option<String>,
    #[description = "Show it to the whole channel"] public: Option<bool>,
) -> Answered {
    answer(ctx, public, |reader| {
        let mut requests = Vec::new();
        for typed in std::iter::once(&dice).chain(&beside) {
            requests.extend(dice::read(typed, reader.is_for_gm(), reader.table)?.0);
        }
        if requests.len() > 2 {
            refuse!(
                "A chart holds two rolls, and that is {}. Ask for them in turn.",
                requests.len()
            );
        }
        Ok(move || {
            let rolls: Vec<_> = requests.into_iter().map(Weighed::new).try_collect()?;
            match &rolls[..] {
                [first, second] => view::side_by_side(first, second),
                rolls => view::one(&rolls[0]),
            }
        })
    })
    .await
}
