//! The board's buttons and menus, for whoever is up.

use thrum::rules::common::time::Term;
use thrum::rules::common::{Sheets, Turns, Up};
use thrum::rules::conflict::{attack_skills, is_in_range};
use thrum::table::{Control, Menu};

use crate::conflict::board::{BoardPress, Command, SetOff};
use crate::shared::prelude::*;

const MOST_OPTIONS: usize = 25;
const BUTTONS_IN_A_ROW: usize = 5;

/// One row of buttons, and one select unless there are too many choices for it.
pub fn of(table: &Table, board: &Sheets) -> Result<Vec<Control>> {
    let turn = board.turns.as_ref().map_or(0, |turns| turns.turn);
    let up = board.turns.as_ref().and_then(|turns| turns.up.character());
    let press = |command| BoardPress(command, turn, up.unwrap_or_default());

    let mut controls = Vec::new();
    let mut buttons = Vec::new();
    let mut choices = Vec::new();
    let mut placeholder = "Who is next";
    match board.turns.as_ref().map(|turns| (turns, turns.up)) {
        Some((turns, Up::Acts(actor))) => {
            choices.extend(attacks(actor, turns, board).into_iter().take(MOST_OPTIONS));
            choices.extend(moves(actor, board));
            placeholder = if board.scene.zones.len() > 1 {
                "Attack or move"
            } else {
                "Attack"
            };
            let cards = table.public_cards_here()?;
            let own = cards
                .iter()
                .find(|card| card.first_character() == Some(actor));
            let carry_on = own.map(|card| card.repost_button("Carry on").style(Style::Main));
            controls.extend(carry_on.map(Control::Button));
            buttons.extend([
                (Command::Advantage, "Advantage"),
                (Command::FullDefence, "Full defence"),
                (Command::Pass, "Pass"),
                (Command::Concede, "Concede"),
            ]);
        }
        Some((turns, Up::Picks(_))) => {
            let candidates = turns.candidates(&board.able()).into_iter();
            choices.extend(candidates.map(|id| {
                (
                    Command::Pick.with(id),
                    format!("{} is next", board[id].name),
                )
            }));
        }
        Some((_, Up::Nobody)) | None => {}
    }
    let sides = board
        .able()
        .into_iter()
        .map(|id| board.scene.side_of(&board[id]));
    if board.turns.is_some() && sides.dedup().count() < 2 {
        buttons.push((Command::End, "End the conflict"));
    }
    buttons.push((Command::GmView, "GM's view"));
    // With no enemies left there is nobody to concede to.
    let is_won = buttons.iter().any(|(command, _)| *command == Command::End);
    buttons.retain(|(command, _)| !is_won || *command != Command::Concede);
    let mut placeholders = Vec::from_iter((!choices.is_empty()).then_some(placeholder));
    let seldom = if is_won {
        Command::FullDefence
    } else {
        Command::Concede
    };
    if controls.len() + buttons.len() > BUTTONS_IN_A_ROW {
        for (command, label) in buttons.extract_if(.., |(command, _)| *command == seldom) {
            choices.push((command.with(""), label.into()));
            placeholders.push(label);
        }
    }

    let selects = choices
        .chunks(MOST_OPTIONS)
        .enumerate()
        .map(|(number, options)| {
            Control::Menu(Menu {
                id: press(Command::Select(number)).custom_id(),
                placeholder: if number == 0 {
                    placeholders.join(", or ")
                } else {
                    "More".into()
                },
                options: options.to_vec(),
            })
        });
    let buttons = buttons
        .into_iter()
        .map(|(command, label)| Control::Button(press(command).button(label)));
    Ok(selects.chain(controls).chain(buttons).collect())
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
            .map(|id| {
                (
                    Command::Attack.with(id),
                    format!("Attack {}", board[*id].name),
                )
            })
            .collect();
    }
    let mut options = Vec::new();
    for (skill, &id) in itertools::iproduct!(attack_skills(&board[attacker], turns.kind), &targets)
    {
        if is_in_range(attacker, id, skill, &board.scene) {
            options.push((
                Command::Attack.with(format!("{id} {skill}")),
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
        .map(|(at, zone)| (Command::Move.with(at), format!("Move to {}", zone.name)))
        .collect()
}
