//! The songs that a chanter knows, and what composing or forgetting one says.

use thrum::rules::incantation::{Chant, Repertoire};

use crate::shared::prelude::*;
use crate::shared::sheet::about;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RepertoireEvent {
    Composed { chanter: CharacterId, song: Chant },
    Forgot { chanter: CharacterId, song: Name },
}

impl Event for RepertoireEvent {
    const KIND: &'static str = "repertoire";

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::Composed { chanter, song } => Reply::new(format!("A new song: {}", song.name))
                .by(view.name(*chanter), "Incantation")
                .line(format!("{}.", described(song)))
                .line("`/song chant` sings it.")
                .tone(Tone::Good),
            Self::Forgot { chanter, song } => about(*chanter, format!("{song} is forgotten"), view),
        }
    }

    fn is_all_on_the_sheet(&self) -> bool {
        true
    }
}

/// `Harm, Intimidation, against Resolve`.
pub fn described(song: &Chant) -> String {
    let what = format!("{}, {}", song.mode, listed(&song.on, "and"));
    match song.defence {
        Some(defence) if song.wounds() => format!("{what}, against {defence}, as a wound"),
        Some(defence) => format!("{what}, against {defence}"),
        None => what,
    }
}

pub fn sheet(character: &Character, sheet: Reply) -> Reply {
    let songs = character.page::<Repertoire>().songs.iter();
    let lines = songs.map(|song| format!("{}: {}", song.name, described(song)));
    sheet.field("Incantation", lines)
}

pub fn list(chanter: &Character) -> Reply {
    let count = chanter.page::<Repertoire>().songs.len();
    let reply = Reply::new(counted(count, "song")).by(&chanter.name, "Repertoire");
    sheet(chanter, reply)
}
