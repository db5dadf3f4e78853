//! `/conflict`: beginning and ending one, and what a character does with a turn besides acting.

use thrum::rules::common::ConflictKind;
use thrum::rules::conflict::{self, Action, Goal, Movement, Opposition, Order};
use thrum::rules::fate::{self, ActionKind};

use super::action::open;
use super::view::events::SceneEvent;
use crate::shared::prelude::*;

pub const NO_CONFLICT: &str = "There is no conflict here. A GM begins one with `/conflict start`.";

/// Begin a conflict among the party and everyone in the scene
#[poise::command(slash_command)]
pub async fn start(
    ctx: Context<'_>,
    #[description = "Physical, unless you say mental"] kind: Option<Pick<ConflictKind>>,
    #[description = "How turns go, if not by skill"] order: Option<Pick<Order>>,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("start a conflict")?;
        let kind = kind.unwrap_or_default().value();
        let order = order.unwrap_or_default().value();
        table.change_board(|table, board| {
            Ok(conflict::begin(kind, order, board, &mut table.dice)?)
        })?;
        table.release_turns()?;
        table.announce(SceneEvent::Began(kind), &[])?;
        table.post_board()
    })
    .await
}

/// Pass the turn with no action, or in elective order say who is next
#[poise::command(slash_command)]
pub async fn next(
    ctx: Context<'_>,
    #[description = "Who goes next, in elective order; a GM can name anyone in any order"]
    #[autocomplete = "complete::target"]
    who: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let chosen = who.map(|typed| table.find(&typed)).transpose()?;
        pass(table, chosen.map(|actor| actor.id))
    })
    .await
}

/// Ends the present turn, and gives the next to `chosen` if the person may choose.
pub fn pass(table: &mut Table, chosen: Option<CharacterId>) -> Result<Reply> {
    let passer = table.change_board(|table, board| {
        let able = board.able();
        let Some(mut turns) = board.turns.clone() else {
            refuse!("{NO_CONFLICT}")
        };
        let Some(up) = turns.up.character() else {
            refuse!("Nobody is left to act. `/conflict end` ends it.")
        };
        let passer = table.chosen_by_id(up)?;
        if chosen.is_some() && !turns.is_elective {
            table.require_gm("choose who is next, outside elective order")?;
        }
        let chosen = match chosen.map(|id| board.get(id)) {
            Some(None) => refuse!("That character is not on the board."),
            found => found.flatten().map(Character::actor),
        };
        turns.pass_to(chosen.as_ref(), table.mover(), &able)?;
        board.turns = Some(turns);
        Ok(passer.actor())
    })?;
    table.announce(SceneEvent::Passed(passer.id), &[passer])?;
    table.post_board()
}

/// The character `named`, or else whoever is up if the person plays them, or else their active one.
pub fn fighter(table: &Table, named: Option<&str>, needs: Needs) -> Result<Character> {
    if named.is_none()
        && let Some(character) = table.own_character_who_is_up()?
    {
        return Ok(character);
    }
    table.actor(named, needs)
}

fn someone_on_the_board(table: &mut Table, named: Option<&str>) -> Result<Character> {
    let character = fighter(table, named, Needs::Nothing(&crate::shared::fate::PAGE))?;
    if character.kind == CharacterKind::WalkOn {
        refuse!("You have no character here. Name one with `character`.");
    }
    if !table.board()?.scene.has(character.id) {
        refuse!(
            "{} is not in the scene. A GM brings them in with `/scene add`.",
            character.name
        );
    }
    Ok(character)
}

/// Move to another zone; one a turn is free, and more takes an Athletics roll
#[poise::command(slash_command, rename = "move")]
pub async fn move_(
    ctx: Context<'_>,
    #[description = "Where to"]
    #[autocomplete = "super::scene::zone_names"]
    zone: String,
    #[description = "Who moves, if not you"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let mover = someone_on_the_board(table, character.as_deref())?;
        move_to(table, mover, &zone)
    })
    .await
}

/// A free move is announced, and any other opens a card.
pub fn move_to(table: &mut Table, mover: Character, typed: &str) -> Result<Reply> {
    let id = mover.id;
    let (zone, movement) = table.change_board(|_, board| {
        let to = board.scene.zone_called(typed)?;
        Ok((
            board.scene.zones[to].name.clone(),
            conflict::move_to(id, to, board)?,
        ))
    })?;
    let Movement::NeedsRoll(difficulty) = movement else {
        table.announce(SceneEvent::Moved { mover: id, zone }, &[mover.actor()])?;
        return Ok(table.post_board()?.in_place());
    };
    let mover = table.take_step(mover)?;
    let rating = mover.rating_to(ActionKind::Overcome, "Athletics");
    open(table, vec![mover], |play| {
        Action::start(
            id,
            rating,
            Goal::Reach(zone),
            vec![Opposition::of(difficulty)],
            play,
        )
    })
}

/// Give up your action for +2 on every defence until your next turn
#[poise::command(slash_command)]
pub async fn defend(
    ctx: Context<'_>,
    #[description = "Who defends, if not you"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let defender = someone_on_the_board(table, character.as_deref())?;
        take_full_defence(table, &defender)
    })
    .await
}

pub fn take_full_defence(table: &mut Table, defender: &Character) -> Result<Reply> {
    table.require_free_to_act(defender)?;
    table.change_board(|_, board| Ok(conflict::take_full_defence(defender.id, board)?))?;
    table.announce(SceneEvent::FullDefence(defender.id), &[defender.actor()])
}

/// Leave the conflict on your own terms, for Fate points when it ends
#[poise::command(slash_command)]
pub async fn concede(
    ctx: Context<'_>,
    #[description = "Who concedes, if not you"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let conceder = someone_on_the_board(table, character.as_deref())?;
        give_in(table, &conceder)
    })
    .await
}

pub fn give_in(table: &mut Table, conceder: &Character) -> Result<Reply> {
    let is_threatened = table.is_threatened(conceder.id)?;
    let points =
        table.change_board(|_, board| Ok(conflict::concede(conceder.id, is_threatened, board)?))?;
    table.lapse_what_is_kept_up(conceder.id)?;
    table.announce(
        SceneEvent::Conceded {
            conceder: conceder.id,
            points,
        },
        &[conceder.actor()],
    )
}

/// End the conflict: stress clears, and concessions are paid
#[poise::command(slash_command)]
pub async fn end(ctx: Context<'_>) -> Answered {
    act(ctx, finish).await
}

pub fn finish(table: &mut Table) -> Result<Reply> {
    table.require_gm("end a conflict")?;
    let (payouts, earners) = table.change_board(|table, board| {
        if board.turns.is_none() {
            refuse!("{NO_CONFLICT}");
        }
        table.require_no_harm_pending()?;
        let payouts = fate::end_conflict(board);
        let earners = payouts
            .iter()
            .map(|payout| board[payout.earner].actor())
            .collect_vec();
        Ok((payouts, earners))
    })?;
    table.announce(SceneEvent::Ended(payouts), &earners)
}
