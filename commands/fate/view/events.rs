//! What Fate's one-step commands say.

use thrum::rules::common::Figure;
use thrum::rules::fate::{Flaw, Recovery, Stunt};

use crate::shared::fate::page;
use crate::shared::prelude::*;
use crate::shared::sheet;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FateEvent {
    PointsChanged {
        character: CharacterId,
        change: i32,
        reason: Option<Phrase>,
        balance: Figure,
    },
    PoolChanged {
        change: i32,
        reason: Option<Phrase>,
        balance: Figure,
    },
    Recovered {
        character: CharacterId,
        from: Recovery,
    },
    AspectAdded {
        character: CharacterId,
        aspect: Phrase,
    },
    StuntAdded {
        character: CharacterId,
        stunt: Stunt,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        flaws: Vec<Flaw>,
    },
    AspectRenamed {
        character: CharacterId,
        from: Phrase,
        to: Phrase,
    },
}

impl Event for FateEvent {
    const KIND: &'static str = "fate-sheet";

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::PointsChanged {
                character,
                change,
                reason,
                balance,
            } => points(*change, reason.as_ref(), balance).by(view.name(*character), "Fate"),
            Self::PoolChanged {
                change,
                reason,
                balance,
            } => points(*change, reason.as_ref(), balance),
            Self::Recovered { character, from } => {
                let title = match from {
                    Recovery::Stress => "Stress cleared".into(),
                    Recovery::Consequence(consequence) => format!("Recovered from {consequence}"),
                };
                Reply::new(title)
                    .by(view.name(*character), "Fate")
                    .tone(Tone::Good)
            }
            Self::AspectAdded { character, aspect } => {
                sheet::about(*character, format!("Aspect: {aspect}"), view)
            }
            Self::AspectRenamed {
                character,
                from,
                to,
            } => sheet::about(*character, format!("Aspect: {to}"), view)
                .line(format!("It was {from}.")),
            Self::StuntAdded {
                character,
                stunt,
                flaws,
            } => {
                let title = Stunt {
                    text: None,
                    ..stunt.clone()
                };
                sheet::about(*character, format!("Stunt: {title}"), view)
                    .lines(&stunt.text)
                    .lines(flaws.iter().map(page::flaw))
            }
        }
    }

    fn is_all_on_the_sheet(&self) -> bool {
        true
    }
}

fn points(change: i32, reason: Option<&Phrase>, balance: &Figure) -> Reply {
    let verb = if change < 0 { "Spent" } else { "Gained" };
    Reply::new(balance).line(match reason {
        Some(reason) => format!("{verb} {}: {reason}", change.abs()),
        None => format!("{verb} {}.", change.abs()),
    })
}
