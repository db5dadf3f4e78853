//! A character's items and projects, and an item that comes to them.

use thrum::rules::song::{Item, Project, Satchel, Song};

use super::{item, songs};
use crate::shared::article::first_sentence;
use crate::shared::prelude::*;

/// The game's part of a sheet, for whoever may see all of it.
pub fn sheet(character: &Character, sheet: Reply) -> Reply {
    let satchel = character.satchel();
    let known = Song::VARIANTS
        .iter()
        .filter(|song| character.fate().has_power(song.name()));
    let song_line = |&song: &Song| format!("**{song}**: {}", first_sentence(songs::does(song)));
    holdings(satchel, sheet.field("Songs", known.map(song_line)))
}

fn holdings(satchel: &Satchel, reply: Reply) -> Reply {
    reply
        .field("Enchanted items", satchel.items.iter().map(item_line))
        .field("Enchanting", satchel.projects.iter().map(project_line))
}

/// The reply to `/song items`.
pub fn list(holder: &Character) -> Reply {
    let title = counted(holder.satchel().items.len(), "enchanted item");
    holdings(
        holder.satchel(),
        Reply::new(title).by(&holder.name, "Items"),
    )
}

fn item_line(held: &Item) -> String {
    let charges = item::charges(held);
    let on = if held.is_on() { ", on" } else { "" };
    let does = item::in_brief(&held.design);
    format!(
        "**{}**: Strength {}, {charges}{on}. {does}.",
        held.name, held.strength
    )
}

fn project_line(project: &Project) -> String {
    let standing = if project.standing {
        ", standing work"
    } else {
        ""
    };
    format!(
        "{}: Strength {} so far, {} to go{standing}",
        project.design.name(),
        project.strength(),
        counted(project.days_left(), "day")
    )
}

/// The Locks that are on.
pub fn running(holder: &Character) -> Vec<String> {
    let locks = holder.satchel().items.iter().filter(|held| held.is_on());
    locks.map(|lock| format!("{} is on", lock.name)).collect()
}

/// An item that was given by another character, or handed out by a GM.
#[derive(Serialize, Deserialize)]
pub struct ItemReceived {
    pub item: Item,
    pub giver: Option<CharacterId>,
    pub receiver: CharacterId,
}

impl Event for ItemReceived {
    const KIND: &'static str = "song-item-received";

    fn tell(&self, view: &View) -> Reply {
        let receiver = view.name(self.receiver);
        let name = item::name(&self.item, self.receiver, view);
        let charges = item::charges(&self.item);
        let numbers = format!("Strength {}, {charges}.", self.item.strength);
        let reply = Reply::new(format!("{receiver} now has the {name}"))
            .line(view.numbers(self.receiver, numbers))
            .tone(Tone::Good);
        match self.giver {
            Some(giver) => reply.by(view.name(giver), "A gift"),
            None => reply,
        }
    }

    fn is_all_on_the_sheet(&self) -> bool {
        self.giver.is_none()
    }
}
