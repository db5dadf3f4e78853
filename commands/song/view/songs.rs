//! What each Song does, and what is said when a GM adds a Song or an item or takes one away.

use thrum::rules::song::{HomeItem, HomeSong, Song};

use crate::shared::prelude::*;

/// The first sentence can stand alone.
pub fn does(song: Song) -> &'static str {
    match song {
        Song::Divination => {
            "Puts a question to the GM. It may be of the past, the present or what could come."
        }
        Song::Healing => "Mends stress and consequences. It takes only the points that it uses.",
        Song::Light => "Makes a light or an illusion.",
        Song::Barrier => "Raises an unseen bubble that nothing passes, in or out.",
        Song::Wind => "Raises a wind, in any direction.",
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HomebrewEvent {
    SongAdded(HomeSong),
    ItemAdded(HomeItem),
    Removed(Name),
}

impl Event for HomebrewEvent {
    const KIND: &'static str = "song-homebrew";

    fn tell(&self, _: &View) -> Reply {
        match self {
            Self::SongAdded(song) => Reply::new(format!("A new Song: {}", song.name))
                .line(&song.does)
                .line("A mystic learns it with `/character set`.")
                .tone(Tone::Good),
            Self::ItemAdded(item) => Reply::new(format!("A new item: {}", item.name))
                .line(&item.does)
                .line(format!(
                    "It takes {}, and has a charge for each {} Strength.",
                    item.song, item.strength_a_charge
                ))
                .tone(Tone::Good),
            Self::Removed(name) => Reply::new(format!("{name} is off the list"))
                .line("Characters who have it keep it."),
        }
    }

    fn recap(&self, _: &View) -> Recap {
        Recap::Nothing
    }
}
