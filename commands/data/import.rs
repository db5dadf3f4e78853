//! `/character import`: what a file holds, and what its sender must be asked first.

use serenity::all::Attachment;
use thrum::discord::act_on_file;
use thrum::foreign::{self, Foreign};
use thrum::ids::RecordId;
use thrum::table::{Control, Menu};

use super::sheet::{self, SheetFile};
use crate::shared::fate;
use crate::shared::file::{self, MOST_BYTES};
use crate::shared::prelude::*;
use crate::shared::upload::{Upload, Wishes};

const MOST_OFFERED: usize = 25;

/// Bring in a character from a file of Thrum's, Fari's or Foundry's
#[poise::command(slash_command)]
pub async fn import(
    ctx: Context<'_>,
    #[description = "A file from /character export, from Fari, or from Foundry's Fate Core Official"]
    file: Attachment,
    #[description = "Another name for them, or whom to take from a whole backup"] name: Option<
        String,
    >,
    #[description = "Bring them in as a GM's character"] npc: Option<bool>,
) -> Answered {
    act_on_file(ctx, &file, MOST_BYTES, |table, bytes| {
        if npc == Some(true) {
            table.require_gm("import an NPC")?;
        }
        let wishes = Wishes {
            name: Name::optional(name.as_deref(), "The name")?,
            is_npc: npc,
        };
        let text = file::decode(bytes)?;
        let ticket = table.tx.fresh_id();
        let step = Importing(ticket, None, Step::Begin);
        let reply = step.take(table, &text, &wishes, None)?;
        if !reply.controls.is_empty() {
            Upload::hold(table, ticket, text, wishes);
        }
        Ok(reply)
    })
    .await
}

/// The held file, the place in it of the character, and what to do next.
#[derive(Serialize, Deserialize)]
pub struct Importing(RecordId, Option<usize>, Step);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Step {
    Begin,
    /// Give a name to a sheet that has none.
    Name,
    Replace(CharacterId),
    KeepBoth,
}

impl Link for Importing {
    const KIND: &'static str = "import";

    fn follow(mut self, table: &mut Table, input: &[String]) -> Result<Reply> {
        let upload = Upload::held(table, self.0)?;
        let mut given_name = None;
        match (self.2, input) {
            (Step::Name, []) => return Ok(self.ask(Form::new("Name them").field("Their name", 60))),
            (Step::Name, [name]) => given_name = Some(Name::new(name, "The name")?),
            (Step::Begin, [picked]) => self.1 = picked.parse().ok(),
            _ => {}
        }
        let reply = heavily(|| self.take(table, &upload.text, &upload.wishes, given_name))?;
        // A backup stays, so that more of its characters can be picked.
        if self.1.is_none() {
            Upload::release(table.person.id);
        }
        Ok(reply)
    }
}

impl Importing {
    /// Imports the character, or else asks the one thing that stands in the way.
    fn take(
        &self,
        table: &mut Table,
        text: &str,
        wishes: &Wishes,
        given_name: Option<Name>,
    ) -> Result<Reply> {
        let &Self(ticket, mut place, step) = self;
        let mut file = match foreign::characters_in(text)? {
            None => SheetFile::read(text, wishes.name.as_ref())?,
            Some(all) => {
                let mut new_name = given_name;
                if let [_] = all[..] {
                    new_name = new_name.or(wishes.name.clone());
                } else if let Some(name) = &wishes.name {
                    place = Some(place_of(name, &all)?);
                } else if place.is_none() {
                    return Ok(self.ask_which(&all));
                }
                let Some(found) = all.get(place.unwrap_or(0)) else {
                    refuse!("That file has no such character. Import it again.");
                };
                let imported = found.read(&fate::vocabulary(table)?)?;
                let Some(name) = new_name.or(found.name.clone()) else {
                    return Ok(ask_for_a_name(Self(ticket, self.1, Step::Name)));
                };
                SheetFile::from_another_tool(imported, name)
            }
        };
        if let Some(is_npc) = wishes.is_npc {
            file.character.kind = if is_npc {
                CharacterKind::Npc
            } else {
                CharacterKind::Pc
            };
        }

        match (step, table.called(&file.character.name)?) {
            (Step::Replace(id), _) => {
                let old = table.chosen_by_id(id)?;
                sheet::replace(table, file, &old)
            }
            (Step::Begin, Some(namesake)) => self.ask_to_replace(table, &namesake),
            (Step::Name, Some(namesake)) => refuse!(
                "There is a {} here already. Pick another name.",
                namesake.name
            ),
            _ => sheet::add(table, file),
        }
    }

    fn ask_which(&self, all: &[Foreign]) -> Reply {
        let option = |(place, one): (usize, &Foreign)| (place.to_string(), label(one));
        let menu = Menu {
            id: self.custom_id(),
            placeholder: "Whom to import".into(),
            options: all
                .iter()
                .enumerate()
                .take(MOST_OFFERED)
                .map(option)
                .collect(),
        };
        let mut reply = Reply::new(format!(
            "That backup has {}",
            counted(all.len(), "character")
        ))
        .line("Pick each one that you want.")
        .line_if(
            all.len() > MOST_OFFERED,
            "For one who is not listed, import it again with their `name`.",
        )
        .tone(Tone::Open);
        reply.controls.push(Control::Menu(menu));
        reply.private()
    }

    fn ask_to_replace(&self, table: &Table, old: &Actor) -> Result<Reply> {
        if !table.may_play(old.player) {
            refuse!(
                "{} is someone else's character here. Import it with another `name`.",
                old.name
            );
        }
        let &Self(ticket, place, _) = self;
        let replace = Self(ticket, place, Step::Replace(old.id)).button("Replace");
        Ok(Reply::new(format!("Replace {}?", old.name))
            .line(
                "There is a character of that name here already. Replacing them cancels those of \
                 their cards that you could cancel yourself.",
            )
            .button(replace.style(Style::Danger))
            .button(Self(ticket, place, Step::KeepBoth).button("Keep both"))
            .tone(Tone::Open)
            .private())
    }
}

fn ask_for_a_name(next: Importing) -> Reply {
    Reply::new("What is their name?")
        .line("The sheet leaves it blank.")
        .button(next.button("Name them").style(Style::Main))
        .tone(Tone::Open)
        .private()
}

fn label(character: &Foreign) -> String {
    character
        .name
        .as_ref()
        .map_or("(no name)".into(), Name::to_string)
}

fn place_of(name: &Name, all: &[Foreign]) -> Result<usize> {
    let numbered = all.iter().enumerate();
    let named = numbered.filter_map(|(place, one)| Some((one.name.as_ref()?, place)));
    Ok(pick("character in that backup", name.as_str(), named)?)
}
