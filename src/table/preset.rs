//! How a game's page is written as a line, and the ready-made characters that start from one.

use serde::{Deserialize, Serialize};

use super::{Event, Link, Recap, Reply, Result, Table, Tone, View};
use crate::ids::CharacterId;
use crate::refuse;
use crate::rules::common::line::Edit;
use crate::rules::common::{Character, CharacterKind};
use crate::text::escape;

/// A page of the sheet that people write as one line. A game declares one as a `static`.
pub struct PageLine {
    /// The page's key, which is also its option on `/character create` and `/character set`.
    pub key: &'static str,
    /// What replies call the page.
    pub title: &'static str,
    /// Describes its option on `/character create`.
    pub create_hint: &'static str,
    /// Describes its option on `/character set`.
    pub set_hint: &'static str,
    /// Labels its field on `/character edit`.
    pub form_label: &'static str,
    /// An extra whose numbers go on this page.
    pub extra_example: &'static str,
    /// The line that would make a character's page, if they have one.
    pub line: fn(&Character) -> Option<String>,
    /// Writes a line on a character's page, which is made if they have none.
    pub write: fn(&Table, &mut Character, &str, Edit) -> Result<()>,
    /// What else is on the page that people write, and a line cannot hold.
    pub parts: &'static [PagePart],
}

/// A list on a page that has a field of its own in a form.
pub struct PagePart {
    /// What replies call it.
    pub title: &'static str,
    /// Labels its field.
    pub form_label: &'static str,
    /// What its field shows while it is empty.
    pub example: &'static str,
    /// A character's list, as bare text with one thing to a line.
    pub text: fn(&Character) -> String,
    /// Writes it on a sheet. The last argument is the sheet as the form showed it.
    pub write: fn(&Table, &mut Character, &str, &Character) -> Result<()>,
}

impl PageLine {
    /// Whether a character has this page.
    pub fn is_on(&self, character: &Character) -> bool {
        character.pages.has(self.key)
    }
}

/// A character who is ready to play one game. A game declares each as a `static`.
pub struct Preset {
    /// What it is called. Buttons on old messages keep this, so never change it.
    pub name: &'static str,
    /// The page that it writes.
    pub page: &'static PageLine,
    /// What it writes there.
    pub line: &'static str,
    /// Adds whatever a line cannot hold.
    pub finish: Option<fn(&mut Character) -> Result<()>>,
    /// A first command that works for this character.
    pub first_step: &'static str,
}

impl Preset {
    /// Writes it on a sheet, over whatever is there.
    pub fn apply(&self, table: &Table, character: &mut Character) -> Result<()> {
        (self.page.write)(table, character, self.line, Edit::Amend)?;
        self.finish.map_or(Ok(()), |finish| finish(character))
    }
}

/// The button that gives a preset to a character who lacks its page, or else makes a new one.
#[derive(Serialize, Deserialize)]
pub(super) struct TakePreset(String, Option<CharacterId>);

impl TakePreset {
    pub fn new(preset: &Preset, character: Option<CharacterId>) -> Self {
        Self(preset.name.into(), character)
    }
}

impl Link for TakePreset {
    const KIND: &'static str = "ready";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(name, id) = self;
        let Some(preset) = table
            .catalog
            .presets
            .iter()
            .find(|preset| preset.name == name)
        else {
            refuse!("Thrum no longer has that preset. Run the command again.");
        };
        table.take_preset(preset, id)
    }
}

impl Table<'_> {
    /// Gives a preset to a character who lacks its page: this one, or the person's active one, or
    /// else a new one.
    pub fn take_preset(&mut self, preset: &Preset, id: Option<CharacterId>) -> Result<Reply> {
        let found = match id {
            Some(id) => Some(self.chosen_by_id(id)?),
            None => self.active()?,
        };
        let mut character = match found {
            Some(found) if preset.page.is_on(&found) => {
                refuse!("{} is ready to play already.", found.name)
            }
            Some(found) => found,
            None => {
                let name = self.free_name(self.person.name.clone())?;
                let made = self.new_character(name, CharacterKind::Pc)?;
                self.activate(&made)?;
                made
            }
        };
        preset.apply(self, &mut character)?;
        self.join_party(&mut character);
        self.save(&character)?;

        let about = [character.actor()];
        let event = PresetTaken {
            preset: preset.name.into(),
            character,
        };
        Ok(self.announce_privately(event, &about)?.in_place())
    }
}

/// A character has been given a preset, and here they are with it.
#[derive(Serialize, Deserialize)]
pub(super) struct PresetTaken {
    preset: String,
    character: Character,
}

impl Event for PresetTaken {
    const KIND: &'static str = "preset";

    fn tell(&self, view: &View) -> Reply {
        let id = self.character.id;
        let reply = Reply::new(format!("{} is a {}", view.name(id), self.preset)).tone(Tone::Good);
        let presets = view.catalog().presets();
        let Some(preset) = presets.iter().find(|preset| preset.name == self.preset) else {
            return reply;
        };
        let line = (preset.page.line)(&self.character).unwrap_or_default();
        reply
            .line(view.numbers(id, escape(&line)))
            .line(format!(
                "Run your command again, or try `{}`.",
                preset.first_step
            ))
            .footer("/character edit changes any of it")
    }

    fn recap(&self, _: &View) -> Recap {
        Recap::Nothing
    }
}
