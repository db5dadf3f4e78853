//! The words of `/character`.

use thrum::discord::Choices;
use thrum::rules::common::Change;
use thrum::rules::fate::Flaw;
use thrum::text::escape;

use super::create::AnyPreset;
use crate::shared::fate::page;
use crate::shared::feature;
use crate::shared::prelude::*;
use crate::shared::sheet::{self, about};

const BLANK: &str = "The sheet is blank. `/character edit` fills it in.";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CharacterEvent {
    Created {
        character: Box<Character>,
        preset: Option<String>,
    },
    Edited {
        character: CharacterId,
        changes: Vec<Change>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        flaws: Vec<Flaw>,
    },
    EntryRemoved {
        character: CharacterId,
        kind: Name,
        name: Phrase,
    },
    Chosen {
        character: CharacterId,
        by: Name,
    },
    Left(CharacterId),
    Befriended {
        character: CharacterId,
        friend: Name,
    },
    Renamed {
        character: CharacterId,
        from: Name,
    },
    Deleted {
        character: CharacterId,
        cards_cancelled: usize,
    },
}

impl Event for CharacterEvent {
    const KIND: &'static str = "character";

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::Created { character, preset } => created(character, preset.as_deref(), view),
            Self::Edited {
                character,
                changes,
                flaws,
            } => about(*character, "Sheet changed", view)
                .lines(sheet::change_lines(changes))
                .line_if(changes.is_empty(), "Only the order of its lines changed.")
                .lines(flaws.iter().map(page::flaw)),
            Self::EntryRemoved {
                character,
                kind,
                name,
            } => about(*character, format!("Removed the {kind} {name}"), view),
            Self::Chosen { character, by } => {
                let title = format!("{by} now plays {} here", view.name(*character));
                about(*character, title, view)
            }
            Self::Left(character) => {
                let title = format!("{} leaves this channel's party", view.name(*character));
                about(*character, title, view).line("Playing here again brings them back.")
            }
            Self::Befriended { character, friend } => about(
                *character,
                format!("{friend}'s help is always allowed"),
                view,
            )
            .line("`/character remove` takes that back."),
            Self::Renamed { character, from } => about(
                *character,
                format!("{from} is now {}", view.name(*character)),
                view,
            ),
            Self::Deleted {
                character,
                cards_cancelled,
            } => {
                let title = format!("{} is deleted", view.name(*character));
                about(*character, title, view).line(sheet::cancelled_line(*cards_cancelled))
            }
        }
    }

    fn is_all_on_the_sheet(&self) -> bool {
        true
    }
}

fn created(character: &Character, preset: Option<&str>, view: &View) -> Reply {
    let title = format!("{} joins the table", character.name);
    let mut reply = about(character.id, title, view).tone(Tone::Good);
    for page in feature::pages() {
        if let Some(line) = (page.line)(character) {
            reply = reply.field(page.title, [escape(&line)]);
        }
        for part in page.parts {
            reply = reply.field(part.title, (part.text)(character).lines().map(escape));
        }
    }
    reply.thumbnail = portrait(character);
    let mut presets = AnyPreset::all().into_iter().map(|AnyPreset(preset)| preset);
    match presets.find(|known| Some(known.name) == preset) {
        _ if character.is_npc() => reply.line(
            "Play them by giving `character:` to any command. Players learn of them when you first \
             do that in public.",
        ),
        Some(preset) => reply.line(format!("Try `{}`.", preset.first_step)),
        None => reply.lines(page::flaws_when_new(character).iter().map(page::flaw)),
    }
}

fn portrait(character: &Character) -> Option<String> {
    character.portrait.as_ref().map(|link| link.as_str().into())
}

/// A sheet, for someone who may see all of it. Each game draws its own part.
pub fn whole_sheet(character: &Character) -> Reply {
    let mut reply = Reply::new(&character.name).line(match character.kind {
        CharacterKind::Npc if character.is_hidden => "NPC, whom the players have not met",
        CharacterKind::Npc => "NPC",
        CharacterKind::Extra if character.is_conjured() => "Extra, until its magic ends",
        CharacterKind::Extra => "Extra, until the scene ends",
        CharacterKind::Pc | CharacterKind::WalkOn => "",
    });
    for feature in feature::all() {
        reply = (feature.sheet)(character, reply);
    }
    reply = reply.field("In effect", sheet::running(character));
    let friends = character.friends.iter().map(|friend| &friend.name);
    reply = reply.field("Always allows", [listed(friends, "and")]);
    reply.thumbnail = portrait(character);
    let is_blank = reply.fields.is_empty();
    reply.line_if(is_blank, BLANK)
}

pub fn list(actors: &[Actor], active: Option<CharacterId>, reader: Player) -> Reply {
    let line = |actor: &Actor| {
        let name = &actor.name;
        match actor.player {
            _ if Some(actor.id) == active => format!("**{name}** (active)"),
            Player::Gm if actor.is_hidden => format!("{name} (NPC, not yet met)"),
            Player::Gm => format!("{name} (NPC)"),
            player if player == reader => name.to_string(),
            player => format!("{name} ({player})"),
        }
    };
    Reply::new(counted(actors.len(), "character"))
        .lines(actors.iter().map(line))
        .line_if(actors.is_empty(), "`/character create` makes one.")
}
