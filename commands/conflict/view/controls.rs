//! The board's buttons and menus, for whoever is up.

use thrum::rules::common::time::Term;
use thrum::rules::common::{Sheets, Turns, Up};
use thrum::rules::conflict::{attack_skills, is_in_range};
use thrum::table::{Control, Menu};

use crate::conflict::board::{BoardPress, Command, SetOff};
use crate::shared::prelude::*;

const MOST_OPTIONS: usize = 25;

pub fn of(table: &Table, board: &Sheets) -> Result<Vec<Control>> {
    let turn = board.turns.as_ref().map_or(0, |turns| turns.turn);
    let up = board.turns.as_ref().and_then(|turns| turns.up.character());
    let press = |command| BoardPress(command, turn, up.unwrap_or_default());
    let button = |command, label| Control::Button(press(command).button(label));
    let menu = |command, placeholder: &str, mut options: Vec<(String, String)>| {
        options.truncate(MOST_OPTIONS);
        let menu = Menu {
            id: press(command).custom_id(),
            placeholder: placeholder.into(),
            options,
        };
        (!menu.options.is_empty()).then_some(Control::Menu(menu))
    };

    let mut controls = Vec::new();
    let Some(turns) = &board.turns else {
        return Ok(vec![button(Command::GmView, "GM's view")]);
    };
    match turns.up {
        Up::Acts(actor) => {
            controls.extend(menu(
                Command::Attack,
                "Attack",
                attacks(actor, turns, board),
            ));
            controls.extend(menu(Command::Move, "Move", moves(actor, board)));
            let cards = table.public_cards_here()?;
            if let Some(own) = cards
                .iter()
                .find(|card| card.first_character() == Some(actor))
            {
                controls.push(Control::Button(
                    own.repost_button("Carry on").style(Style::Main),
                ));
            }
            controls.push(button(Command::Advantage, "Advantage"));
            controls.push(button(Command::FullDefence, "Full defence"));
            controls.push(button(Command::Pass, "Pass"));
            controls.push(button(Command::Concede, "Concede"));
        }
        Up::Picks(_) => {
            let candidates = turns.candidates(&board.able()).into_iter();
            let options =
                candidates.map(|id| (id.to_string(), format!("{} is next", board[id].name)));
            controls.extend(menu(Command::Pick, "Who is next", options.collect()));
        }
        Up::Nobody => {}
    }
    let sides = board
        .able()
        .into_iter()
        .map(|id| board.scene.side_of(&board[id]));
    if sides.dedup().count() < 2 {
        controls.push(button(Command::End, "End the conflict"));
    }
    controls.push(button(Command::GmView, "GM's view"));
    Ok(controls)
}

/// The select that sets off delayed magic, if any is waiting.
pub fn delayed_magic(board: &Sheets) -> Option<Control> {
    let aspects = board.scene.visible_aspects();
    let delayed = aspects.filter(|aspect| aspect.lasts() == Some(Term::Delayed));
    let options = delayed
        .map(|aspect| (SetOff::option(aspect), format!("Set off {}", aspect.name)))
        .unique()
        .take(MOST_OPTIONS)
        .collect_vec();
    let menu = Menu {
        id: SetOff.custom_id(),
        placeholder: "Set off".into(),
        options,
    };
    (!menu.options.is_empty()).then_some(Control::Menu(menu))
}

/// Each enemy in range of each of the attacker's skills, the best skill first. With no enemies left
/// it is everyone else. An NPC's skills are private, so theirs lists every enemy and no skill.
fn attacks(attacker: CharacterId, turns: &Turns, board: &Sheets) -> Vec<(String, String)> {
    let side = board.scene.side_of(&board[attacker]);
    let mut targets = board.able();
    targets.retain(|&id| id != attacker);
    let is_enemy = |id: &CharacterId| board.scene.side_of(&board[*id]) != side;
    if board.scene.present().iter().any(is_enemy) {
        targets.retain(is_enemy);
    }
    if board[attacker].is_npc() {
        return targets
            .iter()
            .map(|id| (id.to_string(), format!("Attack {}", board[*id].name)))
            .collect();
    }
    let mut options = Vec::new();
    for (skill, &id) in itertools::iproduct!(attack_skills(&board[attacker], turns.kind), &targets)
    {
        if is_in_range(attacker, id, skill, &board.scene) {
            options.push((
                format!("{id} {skill}"),
                format!("{skill} {}", board[id].name),
            ));
        }
    }
    options
}

fn moves(mover: CharacterId, board: &Sheets) -> Vec<(String, String)> {
    let zones = board.scene.zones.iter().enumerate();
    let others = zones.filter(|(at, _)| *at != board.scene.zone_of(mover));
    others
        .map(|(at, zone)| (at.to_string(), format!("Move to {}", zone.name)))
        .collect()
}
