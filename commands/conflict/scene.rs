//! `/scene`: showing the board, and what a GM puts on it.

use thrum::bounded::Within;
use thrum::rules::common::{Aspect, AspectKind, Bearer, Entrance, Entrant, Sheets, Side};
use thrum::rules::conflict::lay_out;
use thrum::rules::fate::MobSize;
use thrum::table::Newcomer;
use thrum::text::pick_exactly;

use super::view;
use super::view::events::SceneEvent;
use crate::shared::fate::PAGE;
use crate::shared::feature;
use crate::shared::prelude::*;

/// Show the board: who is where, their harm and points, the aspects, and who is up
#[poise::command(slash_command)]
pub async fn show(
    ctx: Context<'_>,
    #[description = "Show it only to you"] private: Option<bool>,
) -> Answered {
    act(ctx, |table| {
        Ok(table.post_board()?.private_if(private == Some(true)))
    })
    .await
}

/// Put an aspect on the scene, a zone or a character
#[poise::command(slash_command)]
pub async fn aspect(
    ctx: Context<'_>,
    #[description = "Such as: Thick smoke"] name: String,
    #[description = "Free invokes to add, or with a minus to take away"]
    #[min = -99]
    #[max = 99]
    invokes: Option<i32>,
    #[description = "A zone or a character, if not the whole scene"]
    #[autocomplete = "places"]
    on: Option<String>,
    #[description = "Keep it from the players until you reveal it"] hidden: Option<bool>,
    #[description = "Whose free invokes, if not the players'"] side: Option<Pick<Side>>,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("put an aspect on the scene")?;
        let name = Phrase::new(&name, "An aspect")?;
        let (aspect, about) = table.change_board(|table, board| {
            let (on, about) = bearer(table, on.as_deref(), board)?;
            let mut aspect = Aspect::new(name, on, AspectKind::Situation);
            let is_out_of_sight =
                |bearer: &Actor| bearer.is_hidden || board.scene.is_in_the_wings(bearer.id);
            aspect.is_hidden = hidden == Some(true) || about.iter().any(is_out_of_sight);
            board.scene.require_room_for(&aspect)?;
            board.scene.grant(
                aspect.clone(),
                side.unwrap_or_default().value(),
                invokes.unwrap_or(0),
            );
            let stored = board.scene.aspects.iter().find(|known| known.is(&aspect));
            Ok((stored.cloned().unwrap_or(aspect), about))
        })?;
        if aspect.is_hidden {
            return table.announce_privately(SceneEvent::AspectPlaced(aspect), &about);
        }
        table.announce(SceneEvent::AspectPlaced(aspect), &about)
    })
    .await
}

/// The zone of exactly this name, or else the character, or else the zone with it in its name.
pub fn bearer(table: &Table, typed: Option<&str>, board: &Sheets) -> Result<(Bearer, Vec<Actor>)> {
    let Some(typed) = typed else {
        return Ok((Bearer::Scene, Vec::new()));
    };
    let zone = board
        .scene
        .zone_called(typed)
        .ok()
        .map(|at| &board.scene.zones[at].name);
    match (zone, table.find(typed)) {
        (Some(zone), found) if zone.is(typed) || found.is_err() => {
            Ok((Bearer::Zone(zone.clone()), Vec::new()))
        }
        (_, found) => found.map(|actor| (Bearer::Character(actor.id), vec![actor])),
    }
}

/// Bring NPCs or extras into the scene, or put someone in a zone
#[poise::command(slash_command)]
pub async fn add(
    ctx: Context<'_>,
    #[description = "Names, or extras such as: 3x Thug (Fight 1)"]
    #[autocomplete = "complete::targets"]
    who: String,
    #[description = "Where they stand"]
    #[autocomplete = "zone_names"]
    zone: Option<String>,
    #[description = "Make each group one mob, which rolls once"] mob: Option<bool>,
    #[description = "Keep them in the wings until you reveal them"] hidden: Option<bool>,
    #[description = "Their side, if not the usual one"] side: Option<Pick<Side>>,
    #[description = "The page that extras' numbers go on, if not Fate's"] page: Option<
        Pick<AnyPage>,
    >,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("add to the scene")?;
        let scene = table.board()?.scene;
        let zone = zone.map(|typed| scene.zone_called(&typed)).transpose()?;
        let page = page.map_or(&PAGE, |Pick(AnyPage(page))| page);
        let mut entrances = Vec::new();
        for newcomer in table.newcomers(&who, page)? {
            entrances.push(Entrance {
                who: entrant(newcomer, mob == Some(true))?,
                zone: zone.map(|at| scene.zones[at].name.clone()),
                side: side.map(Pick::value),
            });
        }
        if hidden == Some(true) {
            return keep_in_wings(table, entrances);
        }
        let entered = table.change_board(|table, board| bring_on(table, &entrances, board))?;
        table.announce(SceneEvent::entered(&entered, Vec::new()), &entered)
    })
    .await
}

/// One of the games' pages.
pub struct AnyPage(&'static PageLine);

impl thrum::discord::Choices for AnyPage {
    fn all() -> Vec<Self> {
        feature::pages().into_iter().map(Self).collect()
    }

    fn label(&self) -> String {
        self.0.title.into()
    }
}

fn entrant(newcomer: Newcomer, is_mob: bool) -> Result<Entrant> {
    let (mut model, count) = match newcomer {
        Newcomer::Existing(one) if is_mob => {
            refuse!(
                "{} exists already. A mob is new extras, such as `3x Thug (Fight 1)`.",
                one.name
            )
        }
        Newcomer::Existing(one) => return Ok(Entrant::Character(one.id)),
        Newcomer::Extras { model, count } => (model, MobSize::new(count as i32, "A group's size")?),
    };
    if is_mob {
        model.fate_mut().mob = Some(count);
    }
    Ok(Entrant::Extras {
        name: model.name,
        count: if is_mob { Within::clamped(1) } else { count },
        pages: model.pages.into(),
    })
}

pub fn keep_in_wings(table: &mut Table, entrances: Vec<Entrance>) -> Result<Reply> {
    let waiting = table.change_board(|_, board| {
        for entrance in entrances {
            board.scene.wings.push(entrance, "entrances in the wings")?;
        }
        Ok(board.scene.wings.len())
    })?;
    table.announce_privately(SceneEvent::InTheWings(waiting), &[])
}

/// Puts everyone in some entrances on the board. One whose character has been deleted is passed
/// over.
pub fn bring_on(
    table: &mut Table,
    entrances: &[Entrance],
    board: &mut Sheets,
) -> Result<Vec<Actor>> {
    let mut entered = Vec::new();
    for entrance in entrances {
        for character in characters_of(table, &entrance.who)? {
            let id = character.id;
            entered.push(character.actor());
            table.put_on_board(character, board)?;
            board.scene.place(id, entrance);
        }
    }
    Ok(entered)
}

fn characters_of(table: &mut Table, entrant: &Entrant) -> Result<Vec<Character>> {
    match entrant {
        Entrant::Character(id) => {
            let mut character = table.tx.get::<Character>(*id)?;
            if let Some(character) = &mut character {
                table.bring_out(character)?;
                table.join_party(character);
                table.save(character)?;
            }
            Ok(Vec::from_iter(character))
        }
        Entrant::Extras { name, count, pages } => {
            let is_in_a_group = count.get() > 1;
            (0..count.get())
                .map(|_| table.add_extra(name, pages, is_in_a_group))
                .collect()
        }
    }
}

/// Lay out the scene's zones, each beside the next
#[poise::command(slash_command)]
pub async fn zones(
    ctx: Context<'_>,
    #[description = "Such as: Hall, Stairs, Roof (2), where 2 is an obstacle. Omit it for none"]
    names: Option<String>,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("lay out zones")?;
        let zones = table.change_board(|_, board| {
            lay_out(&names.unwrap_or_default(), &mut board.scene)?;
            Ok(board.scene.zones.to_vec())
        })?;
        table.announce(SceneEvent::ZonesLaidOut(zones), &[])
    })
    .await
}

/// Something that can be taken out of a scene.
#[derive(Clone, Copy)]
enum Piece {
    Member(CharacterId),
    Aspect(usize),
    Entrance(usize),
}

fn pieces(table: &Table, board: &Sheets) -> Result<Vec<(String, Piece)>> {
    let mut pieces = Vec::new();
    for id in board.scene.present() {
        pieces.push((board[id].name.as_str().into(), Piece::Member(id)));
    }
    for (at, aspect) in board.scene.aspects.iter().enumerate() {
        pieces.push((aspect.name.as_str().into(), Piece::Aspect(at)));
    }
    for (at, entrance) in board.scene.wings.iter().enumerate() {
        pieces.push((
            view::board::entrant_name(table, &entrance.who)?
                .as_str()
                .into(),
            Piece::Entrance(at),
        ));
    }
    Ok(pieces)
}

fn is_hidden(piece: Piece, board: &Sheets) -> bool {
    match piece {
        Piece::Member(_) => false,
        Piece::Aspect(at) => board.scene.aspects[at].is_hidden,
        Piece::Entrance(_) => true,
    }
}

/// Take a character or an aspect out of the scene
#[poise::command(slash_command)]
pub async fn remove(
    ctx: Context<'_>,
    #[description = "Its whole name"]
    #[autocomplete = "piece_names"]
    name: String,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("take something out of the scene")?;
        let board = table.board()?;
        let named = pieces(table, &board)?
            .into_iter()
            .map(|(name, piece)| (name.clone(), (name, piece)));
        let (name, piece) = pick_exactly("character or aspect here", &name, named)?;
        if let Piece::Member(id) = piece
            && board[id].is_extra()
        {
            table.delete(&board[id])?;
            table.change_board(|_, _| Ok(()))?;
        } else {
            table.change_board(|_, board| {
                take_out(piece, board);
                Ok(())
            })?;
        }
        let event = SceneEvent::Removed(Phrase::fitted(&name));
        if is_hidden(piece, &board) {
            return table.announce_privately(event, &[]);
        }
        table.announce(event, &[])
    })
    .await
}

fn take_out(piece: Piece, board: &mut Sheets) {
    match piece {
        Piece::Member(id) => board.scene.members.entry(id).or_default().is_absent = true,
        Piece::Aspect(at) => drop(board.scene.aspects.remove(at)),
        Piece::Entrance(at) => drop(board.scene.wings.remove(at)),
    }
}

/// Bring out what you have hidden in this scene
#[poise::command(slash_command)]
pub async fn reveal(
    ctx: Context<'_>,
    #[description = "One aspect or entrance; leave it out for all of them"]
    #[autocomplete = "piece_names"]
    name: Option<String>,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("reveal")?;
        let (entered, aspects) = table.change_board(|table, board| {
            let mut hidden = pieces(table, board)?;
            hidden.retain(|(_, piece)| is_hidden(*piece, board));
            let chosen = match &name {
                _ if hidden.is_empty() => refuse!("Nothing in this scene is hidden."),
                Some(name) => vec![pick("hidden aspect or entrance", name, hidden)?],
                None => hidden.into_iter().map(|(_, piece)| piece).collect(),
            };
            let mut entrances = Vec::new();
            let mut aspects = Vec::new();
            // From the end, so that taking one entrance out leaves the others where they were.
            for piece in chosen.into_iter().rev() {
                if let Piece::Entrance(at) = piece {
                    entrances.insert(0, board.scene.wings.remove(at));
                } else if let Piece::Aspect(at) = piece {
                    board.scene.aspects[at].is_hidden = false;
                    aspects.insert(0, board.scene.aspects[at].name.clone());
                }
            }
            Ok((bring_on(table, &entrances, board)?, aspects))
        })?;
        table.announce(SceneEvent::entered(&entered, aspects), &entered)
    })
    .await
}

async fn piece_names(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        table.require_gm("change the scene")?;
        let pieces = pieces(table, &table.board()?)?;
        Ok(matching(partial, pieces.into_iter().map(|(name, _)| name)))
    })
}

pub async fn zone_names(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let scene = table.sheets_of(Vec::new())?.scene;
        Ok(matching(partial, scene.zones.iter().map(|zone| &zone.name)))
    })
}

pub async fn places(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let board = table.board()?;
        let members = board.scene.present().into_iter().map(|id| &board[id].name);
        Ok(matching(
            partial,
            members.chain(board.scene.zones.iter().map(|zone| &zone.name)),
        ))
    })
}
