//! The board: the table at a glance.

use thrum::rules::common::{Aspect, AspectKind, Bearer, Effect, Entrant, Sheets, Side, Up};
use thrum::rules::fate::gm_purse;
use thrum::table::Audience;
use thrum::text::{clip, width};

use super::advantage::invokes;
use super::{controls, events};
use crate::shared::feature;
use crate::shared::prelude::*;

/// Discord's 6,000 for an embed, less what its title and the names of extra fields may take.
const ROOM: usize = 5600;
/// The longest that a line may be. The board uses the first of these under which it all fits.
const LINE_LENGTHS: [usize; 6] = [400, 160, 100, 70, 55, 40];
const MOST_CARDS_LISTED: usize = 5;

pub fn for_the_table(table: &Table, board: &Sheets) -> Result<Reply> {
    let mut reply = words(table, board, Audience::Table)?;
    reply.controls = controls::of(table, board)?;
    reply.controls.extend(controls::delayed_magic(board));
    Ok(reply)
}

/// With the NPCs' numbers, and all that is hidden.
pub fn for_a_gm(table: &Table, board: &Sheets) -> Result<Reply> {
    let mut waiting = Vec::new();
    for entrance in &board.scene.wings {
        let name = entrant_name(table, &entrance.who)?;
        waiting.push(match &entrance.who {
            Entrant::Extras { count, .. } if count.get() > 1 => format!("{count}x {name}"),
            _ => name.to_string(),
        });
    }
    Ok(words(table, board, Audience::Gm)?
        .field("In the wings", waiting)
        .private())
}

pub fn entrant_name(table: &Table, entrant: &Entrant) -> Result<Name> {
    Ok(match entrant {
        Entrant::Extras { name, .. } => name.clone(),
        Entrant::Character(id) => match table.tx.get::<Character>(*id)? {
            Some(character) => character.name,
            None => Name::fitted("a deleted character"),
        },
    })
}

fn words(table: &Table, board: &Sheets, audience: Audience) -> Result<Reply> {
    let cast = board.iter().map(Character::actor).collect_vec();
    let view = table.view_of(&cast, audience);
    let mut sections = members_by_zone(board, &view);
    let shown = board
        .scene
        .aspects
        .iter()
        .filter(|aspect| is_shown(aspect, board, &view));
    sections.push((
        "Aspects".into(),
        shown.map(|one| aspect(one, &view)).collect(),
    ));
    sections.push(("Waiting".into(), waiting(table, &view)?));

    let mut reply = heading(board, &view).footer(gm_purse(board));
    let size = |longest| {
        let lines = sections.iter().flat_map(|(_, lines)| lines);
        let names: usize = sections.iter().map(|(name, _)| width(name)).sum();
        names
            + lines
                .map(|line| width(&line.fitted(longest)) + 1)
                .sum::<usize>()
    };
    let longest = LINE_LENGTHS
        .into_iter()
        .find(|&longest| size(longest) <= ROOM);
    for (name, lines) in &sections {
        reply = reply.field(
            name,
            lines.iter().map(|line| line.fitted(longest.unwrap_or(30))),
        );
    }
    Ok(reply)
}

/// A name, which gives way first when there is little room, and what is said of it.
struct Line {
    name: String,
    rest: String,
}

impl Line {
    fn fitted(&self, longest: usize) -> String {
        let name = clip(
            &self.name,
            longest.saturating_sub(width(&self.rest)).max(longest / 3),
        );
        match self.rest.as_str() {
            "" => name,
            rest => format!("**{name}** {}", clip(rest, longest - width(&name))),
        }
    }
}

fn heading(board: &Sheets, view: &View) -> Reply {
    let Some(turns) = &board.turns else {
        return Reply::new("The scene")
            .line_if(board.scene.present().is_empty(), "Nobody is here yet.");
    };
    let title = match turns.up {
        Up::Acts(id) => format!("{} is up", view.name(id)),
        Up::Picks(id) => format!("{} picks who is next", view.name(id)),
        Up::Nobody => "Nobody is left to act".into(),
    };
    let able = board.able();
    let mut later = turns.line.clone();
    later.retain(|id| able.contains(id) && !turns.acted.contains(id) && !turns.is_up(*id));
    let mut next = later.iter().take(3).map(|&id| view.name(id)).join(", ");
    if turns.is_elective && later.len() > 3 {
        next += &format!(" and {} more", later.len() - 3);
    }
    let lead_in = if turns.is_elective {
        "Yet to act:"
    } else {
        "Then"
    };
    Reply::new(title)
        .by(
            format!("{} conflict", turns.kind),
            format!("Round {}", turns.round),
        )
        .line_if(!next.is_empty(), format!("{lead_in} {next}"))
        .tone(Tone::Open)
}

/// In a conflict, each zone lists its characters in turn order.
fn members_by_zone(board: &Sheets, view: &View) -> Vec<(String, Vec<Line>)> {
    let scene = &board.scene;
    let members = board
        .turns
        .as_ref()
        .map_or(scene.present(), |turns| turns.line.clone());
    let lines_in = |zone| {
        let there = members.iter().filter(|&&id| scene.zone_of(id) == zone);
        there.map(|&id| member(id, board, view)).collect_vec()
    };
    if scene.zones.is_empty() {
        return vec![("Here".into(), lines_in(0))];
    }
    let mut sections = Vec::new();
    for (at, zone) in scene.zones.iter().enumerate() {
        let mut lines = lines_in(at);
        if lines.is_empty() {
            lines.push(Line {
                name: "Nobody".into(),
                rest: String::new(),
            });
        }
        sections.push((events::zone(zone), lines));
    }
    sections
}

fn member(id: CharacterId, board: &Sheets, view: &View) -> Line {
    let character = &board[id];
    let mut parts = Vec::new();
    if character.is_out_of_play() {
        parts.push("taken out".into());
    } else if board.scene.has_conceded(id) {
        parts.push("conceded".into());
    }
    if board
        .turns
        .as_ref()
        .is_some_and(|turns| turns.defending.contains(&id))
    {
        parts.push("full defence".into());
    }
    match (character.kind, board.scene.side_of(character)) {
        (CharacterKind::Pc, Side::Foes) => parts.push("foe".into()),
        (CharacterKind::Npc | CharacterKind::Extra, Side::Players) => parts.push("ally".into()),
        _ => {}
    }
    if view.shows_numbers(id) && !character.is_out_of_play() {
        parts.extend(feature::all().flat_map(|feature| (feature.on_board)(character)));
        let is_an_aspect_too = |effect: &&Effect| {
            let mut aspects = board.scene.visible_aspects();
            aspects.any(|aspect| aspect.maker() == Some(id) && aspect.name == effect.name)
        };
        let effects = character
            .effects
            .iter()
            .filter(|one| !is_an_aspect_too(one));
        parts.extend(effects.map(ToString::to_string));
    }
    let rest = if parts.is_empty() && character.is_npc() {
        "NPC".into()
    } else {
        parts.join(" · ")
    };
    Line {
        name: view.name(id).to_string(),
        rest,
    }
}

/// A consequence is beside its bearer's name already, unless they are an NPC.
fn is_shown(aspect: &Aspect, board: &Sheets, view: &View) -> bool {
    let bearer = match aspect.on {
        Bearer::Character(id) => board.get(id),
        Bearer::Scene | Bearer::Zone(_) => None,
    };
    let is_listed_already = aspect.kind == AspectKind::Consequence
        && invokes(aspect).is_empty()
        && bearer.is_none_or(|bearer| view.shows_numbers(bearer.id));
    (!aspect.is_hidden || view.is_for_gm()) && !is_listed_already
}

fn aspect(aspect: &Aspect, view: &View) -> Line {
    let on = match &aspect.on {
        Bearer::Scene => String::new(),
        Bearer::Zone(zone) => format!("in {zone}"),
        Bearer::Character(id) => format!("on {}", view.name(*id)),
    };
    let hidden = if aspect.is_hidden {
        "hidden".into()
    } else {
        String::new()
    };
    let mut parts = vec![invokes(aspect), hidden, on];
    if let Some(magic) = &aspect.magic {
        let maker = magic.maker.filter(|&id| view.knows(id));
        parts.extend(maker.map(|id| format!("by {}", view.name(id))));
        parts.extend(magic.note.iter().map(ToString::to_string));
        parts.push(magic.lasts.to_string());
    }
    Line {
        name: aspect.name.to_string(),
        rest: parts.iter().filter(|part| !part.is_empty()).join(", "),
    }
}

fn waiting(table: &Table, view: &View) -> Result<Vec<Line>> {
    let cards = if view.is_for_gm() {
        table.cards_known_of_here()?
    } else {
        table.public_cards_here()?
    };
    let mut lines = Vec::new();
    for card in cards.into_iter().rev().take(MOST_CARDS_LISTED) {
        let rest = format!("→ {}", listed(card.awaited(), "and"));
        lines.push(Line {
            name: table.summary_of(card)?.replace("**", ""),
            rest,
        });
    }
    Ok(lines)
}
