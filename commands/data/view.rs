//! The words of exports and imports.

use thrum::foreign::Remarks;
use thrum::rules::common::Change;
use thrum::rules::fate::Flaw;

use crate::shared::collection::Renamed;
use crate::shared::fate::page;
use crate::shared::prelude::*;
use crate::shared::sheet;

/// How many records a table has in each collection that is not empty.
#[derive(Serialize, Deserialize)]
pub struct Contents(pub Vec<(String, usize)>);

impl std::fmt::Display for Contents {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self(counts) = self;
        let parts = counts.iter().map(|(name, count)| format!("{name} {count}"));
        parts.format(", ").fmt(f)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportEvent {
    Character {
        character: CharacterId,
        replaced: Option<Replaced>,
        renamed: Vec<Renamed>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        foreign: Option<FromAnotherTool>,
    },
    Server(Contents),
}

/// What importing over a character did.
#[derive(Serialize, Deserialize)]
pub struct Replaced {
    pub changes: Vec<Change>,
    pub cards_cancelled: usize,
}

/// What came of a sheet that another tool wrote.
#[derive(Serialize, Deserialize)]
pub struct FromAnotherTool {
    aspects: usize,
    skills: usize,
    stunts: usize,
    remarks: Remarks,
    flaws: Vec<Flaw>,
}

impl FromAnotherTool {
    pub fn new(character: &Character, remarks: Remarks) -> Self {
        let page = character.fate();
        Self {
            aspects: page.aspects.len(),
            skills: page.skills.len(),
            stunts: page.stunts.len(),
            remarks,
            flaws: if character.is_npc() {
                Vec::new()
            } else {
                page.flaws()
            },
        }
    }

    fn lines(&self) -> Vec<String> {
        let remarks = &self.remarks;
        let mut lines = vec![format!(
            "{}, {} and {}. `/character show` has the sheet.",
            counted(self.aspects, "aspect"),
            counted(self.skills, "skill"),
            counted(self.stunts, "stunt")
        )];
        for (heading, names) in [
            ("Shortened", &remarks.shortened),
            ("Left out", &remarks.left_out),
        ] {
            if !names.is_empty() {
                lines.push(format!("**{heading}:** {}", names.iter().join("; ")));
            }
        }
        if remarks.unlisted > 0 {
            lines.push(format!(
                "{} more were shortened or left out.",
                remarks.unlisted
            ));
        }
        if remarks.has_no_known_skill {
            lines.push(
                "No skill has one of Fate Core's English names. They all roll, but a rule \
                that looks for Physique or Will finds +0. `/character edit` renames them."
                    .into(),
            );
        }
        lines.extend(self.flaws.iter().map(page::flaw));
        lines
    }
}

impl Event for ImportEvent {
    const KIND: &'static str = "import";

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::Character {
                character,
                replaced,
                renamed,
                foreign,
            } => {
                let renamed = renamed.iter().map(|Renamed { from, to }| {
                    format!("{from} is called {to} here, where its name was taken.")
                });
                imported(*character, replaced.as_ref(), view)
                    .lines(renamed)
                    .lines(foreign.iter().flat_map(FromAnotherTool::lines))
            }
            Self::Server(contents) => Reply::new("The server is imported").line(contents),
        }
        .tone(Tone::Good)
    }

    fn is_all_on_the_sheet(&self) -> bool {
        true
    }
}

fn imported(character: CharacterId, replaced: Option<&Replaced>, view: &View) -> Reply {
    let name = view.name(character);
    let Some(replaced) = replaced else {
        return sheet::about(character, format!("{name} is imported"), view);
    };
    sheet::about(character, format!("{name} is replaced from a file"), view)
        .lines(sheet::change_lines(&replaced.changes))
        .line(sheet::cancelled_line(replaced.cards_cancelled))
}

/// Says that an export has no cards, if there were any.
pub fn cards_left_out(cards: usize) -> String {
    match cards {
        0 => String::new(),
        _ => format!(
            "It leaves out {}, and has their points back on the sheets.",
            counted(cards, "open card")
        ),
    }
}
