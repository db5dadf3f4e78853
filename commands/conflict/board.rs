//! What the board's buttons do.

use thrum::rules::common::Aspect;
use thrum::rules::conflict::Attack;
use thrum::rules::fate::ActionKind;

use super::view::events::SceneEvent;
use super::{action, turns, view};
use crate::shared::fate::rating::Asked;
use crate::shared::prelude::*;

/// A control on the board. It holds the turn and the character that it was drawn for.
#[derive(Serialize, Deserialize)]
pub struct BoardPress(pub Command, pub u32, pub CharacterId);

/// What a control does.
#[derive(
    Clone, Copy, PartialEq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
pub enum Command {
    /// A select, with its number. Each of its options is another command, made by [`Command::with`].
    Select(usize),
    /// Its option is a target's id, and perhaps a skill after a space.
    Attack,
    /// Its option is a zone's position.
    Move,
    /// Its option is a character's id.
    Pick,
    Advantage,
    FullDefence,
    Pass,
    Concede,
    End,
    GmView,
}

impl Command {
    /// The value of an option that gives this command, with what it is aimed at.
    pub fn with(self, aim: impl std::fmt::Display) -> String {
        format!("{}:{aim}", <&str>::from(self))
    }
}

impl Link for BoardPress {
    const KIND: &'static str = "board";

    fn follow(self, table: &mut Table, input: &[String]) -> Result<Reply> {
        let Self(mut command, turn, up) = self;
        let mut picked = "";
        if let (Command::Select(_), [option]) = (command, input)
            && let Some((name, aim)) = option.split_once(':')
        {
            (command, picked) = (name.parse().unwrap_or(command), aim);
        }
        let board = table.board()?;
        if command == Command::GmView {
            table.require_gm("look behind the board")?;
            return view::board::for_a_gm(table, &board);
        }
        let now = board
            .turns
            .as_ref()
            .map(|turns| (turns.turn, turns.up.character().unwrap_or_default()));
        if now != Some((turn, up)) {
            return Ok(table.post_board()?.in_place());
        }
        if command == Command::End {
            return turns::finish(table);
        }

        let character = table.chosen_by_id(up)?;

        let (number, skill) = picked.split_once(' ').unwrap_or((picked, ""));
        let number = number.parse::<u64>().unwrap_or_default();
        match command {
            Command::Attack => attack(table, character, number.into(), skill),
            Command::Move => match board.scene.zones.get(number as usize) {
                Some(zone) => turns::move_to(table, character, zone.name.as_str()),
                None => Ok(table.post_board()?.in_place()),
            },
            Command::Pick => turns::pass(table, Some(number.into())),
            Command::Advantage if input.is_empty() => Ok(self.ask(view::advantage::form())),
            Command::Advantage => advantage(table, character, input),
            Command::FullDefence => turns::take_full_defence(table, &character),
            Command::Concede => turns::give_in(table, &character),
            Command::Pass => turns::pass(table, None),
            Command::Select(_) | Command::End | Command::GmView => {
                Ok(table.post_board()?.in_place())
            }
        }
    }
}

fn attack(
    table: &mut Table,
    attacker: Character,
    target: CharacterId,
    skill: &str,
) -> Result<Reply> {
    let attacker = table.take_step(attacker)?;
    let board = table.board()?;
    if !board.scene.has(target) {
        refuse!("They are no longer in the scene.");
    }
    let skill = Name::fitted(match skill {
        "" => action::best_skill(&attacker, target, &board),
        chosen => chosen,
    });
    let rating = attacker.rating_to(ActionKind::Attack, skill.as_str());
    let attack = Attack::with(&skill, &attacker, None, None);
    let id = attacker.id;
    action::open(table, vec![attacker, board[target].clone()], |play| {
        attack.launch(id, rating, &[target], play)
    })
}

/// The form's last field is a difficulty, or else the character or the zone.
pub fn advantage(table: &mut Table, actor: Character, fields: &[String]) -> Result<Reply> {
    let [name, skill, against] = fields else {
        refuse!("That form is out of date.");
    };
    let actor = table.take_step(actor)?;
    let against = Some(against.trim()).filter(|typed| !typed.is_empty());
    let difficulty = against.and_then(|typed| thrum::text::plain_forms(typed).parse::<i8>().ok());
    let asked = Asked {
        skill: Some(skill.trim()).filter(|typed| !typed.is_empty()),
        ..Asked::default()
    };
    let target = against.filter(|_| difficulty.is_none());
    action::create_advantage(table, actor, name, asked, difficulty.map(i32::from), target)
}

/// The board's select for delayed magic.
#[derive(Serialize, Deserialize)]
pub struct SetOff;

impl SetOff {
    /// What the select calls an aspect.
    pub fn option(aspect: &Aspect) -> String {
        crc32fast::hash(aspect.name.as_str().as_bytes()).to_string()
    }
}

impl Link for SetOff {
    const KIND: &'static str = "set-off";

    fn follow(self, table: &mut Table, input: &[String]) -> Result<Reply> {
        let is_picked = |aspect: &Aspect| !aspect.is_hidden && input == [Self::option(aspect)];
        let aspect = table.change_board(|_, board| {
            let position = board.scene.aspects.iter().rposition(is_picked);
            Ok(board.scene.set_off(position)?)
        })?;
        let maker = aspect.maker().map(|id| table.tx.get::<Character>(id));
        let player = maker.transpose()?.flatten().map(|maker| maker.player);
        if !table.may_play(player.unwrap_or(Player::Gm)) {
            refuse!("Only whoever wove that, or a GM, can set it off.");
        }
        table.announce(SceneEvent::SetOff(aspect), &[])
    }
}
