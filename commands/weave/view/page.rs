//! The weave's page, and the commands that change it in one step.

use thrum::rules::weave::{Counter, Marked, Rested, WeavePage};

use thrum::text::escape;

use crate::shared::prelude::*;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PageEvent {
    Rested(CharacterId, Rested),
    Marked(CharacterId, Marked),
}

impl Event for PageEvent {
    const KIND: &'static str = "weave-sheet";

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::Rested(weaver, Rested { was_burned, rots }) => {
                let title = if *was_burned {
                    "Rested, and able to weave again"
                } else {
                    "Rested"
                };
                let stays = format!("The rot stays: {}.", listed(rots, "and"));
                Reply::new(title)
                    .by(view.name(*weaver), "Weave")
                    .line_if(!rots.is_empty(), stays)
                    .tone(Tone::Good)
            }
            Self::Marked(weaver, marked) => {
                let floor = if marked.stopped_at_zero {
                    ", and stops at 0"
                } else {
                    ""
                };
                Reply::new(format!("{} {}", marked.counter, marked.now))
                    .by(view.name(*weaver), "Weave")
                    .line(format!("It was {}{floor}.", marked.was))
            }
        }
    }

    fn is_all_on_the_sheet(&self) -> bool {
        true
    }
}

pub fn sheet(character: &Character, sheet: Reply) -> Reply {
    let page = character.weave();
    // A blank page would give away the hidden weave that made it.
    if *page == WeavePage::default() {
        return sheet;
    }
    let burned = if page.burned { "**Burned**, " } else { "" };
    let weaves = counted(page.weaves_since_rest, "weave");
    let mut lines = vec![
        escape(&page.line()),
        format!("{burned}{weaves} since resting"),
    ];
    for own in page.all_tables() {
        if !own.mastered.is_empty() {
            lines.push(format!(
                "{}: {} mastered",
                own.name,
                listed(&own.mastered, "and")
            ));
        } else if !page.tables.is_empty() {
            lines.push(format!("{}: no column mastered", own.name));
        }
    }
    lines.extend(page.rots.iter().map(|rot| format!("Rot: {rot}")));
    sheet.field("Weave", lines)
}

pub fn condition(character: &Character) -> Vec<String> {
    let page = character.weave();
    let mut parts = Vec::new();
    for &counter in Counter::VARIANTS {
        if page.count(counter) > 0 {
            parts.push(format!("{counter} {}", page.count(counter)));
        }
    }
    if page.burned {
        parts.push("burned".into());
    }
    parts
}
