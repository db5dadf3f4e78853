//! Whose turn it is in a conflict. This knows no game, so any of them can have rounds.

use serde::{Deserialize, Serialize};

use super::{Actor, Mover};
use crate::bounded::is_default;
use crate::ids::{ChannelId, CharacterId};
use crate::refusal::Refusal;
use crate::refuse;

/// What a conflict is fought with.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum ConflictKind {
    /// Blows.
    #[default]
    Physical,
    /// Words.
    Mental,
}

/// What the conflict is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Up {
    /// This character's action.
    Acts(CharacterId),
    /// This character's choice of who goes next.
    Picks(CharacterId),
    /// Nothing, since nobody is left who can act.
    Nobody,
}

impl Up {
    /// The character that it waits for.
    pub fn character(self) -> Option<CharacterId> {
        match self {
            Self::Acts(id) | Self::Picks(id) => Some(id),
            Self::Nobody => None,
        }
    }
}

/// The rounds and turns of a channel's conflict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turns {
    /// The channel, whose threads share it.
    pub channel: ChannelId,
    /// What it is fought with.
    pub kind: ConflictKind,
    /// Whether whoever has acted picks who is next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_elective: bool,
    /// The round, from 1.
    pub round: u32,
    /// Counts every change of who is up, which tells this turn from the same character's last.
    pub turn: u32,
    /// Everyone in it, in order.
    pub line: Vec<CharacterId>,
    /// Who has had their turn this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub acted: Vec<CharacterId>,
    /// Who is up.
    pub up: Up,
    /// Whether they have had this turn's free move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_moved: bool,
    /// Who is in full defence, until their next turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defending: Vec<CharacterId>,
}

impl Turns {
    /// The first round, with the first in line up.
    pub fn new(
        channel: ChannelId,
        kind: ConflictKind,
        is_elective: bool,
        line: Vec<CharacterId>,
    ) -> Self {
        Self {
            channel,
            kind,
            is_elective,
            round: 1,
            turn: 1,
            up: line.first().map_or(Up::Nobody, |&first| Up::Acts(first)),
            line,
            acted: Vec::new(),
            has_moved: false,
            defending: Vec::new(),
        }
    }

    /// Whether it is this character's turn to act.
    pub fn is_up(&self, id: CharacterId) -> bool {
        self.up == Up::Acts(id)
    }

    /// Who could go next: those of `able` who have not acted, or all of them in a new round.
    pub fn candidates(&self, able: &[CharacterId]) -> Vec<CharacterId> {
        let in_line = self.line.iter().copied().filter(|id| able.contains(id));
        let (done, waiting): (Vec<_>, Vec<_>) = in_line.partition(|id| self.acted.contains(id));
        if waiting.is_empty() { done } else { waiting }
    }

    /// Ends the turn. `able` are those who can still act.
    pub fn advance(&mut self, able: &[CharacterId]) {
        if let Up::Acts(actor) = self.up {
            self.acted.push(actor);
        }
        let is_choice_due = self.is_elective && matches!(self.up, Up::Acts(_));
        match (&self.candidates(able)[..], self.up.character()) {
            ([], _) => self.up = Up::Nobody,
            ([_, _, ..], Some(picker)) if is_choice_due && self.line.contains(&picker) => {
                self.up = Up::Picks(picker);
                self.turn = self.turn.wrapping_add(1);
            }
            ([first, ..], _) => self.give_turn_to(*first),
        }
    }

    /// Ends the turn, and gives the next to `chosen`, or else to whoever it falls to. Only a GM
    /// gives anyone a second turn in a round.
    pub fn pass_to(
        &mut self,
        chosen: Option<&Actor>,
        mover: Mover,
        able: &[CharacterId],
    ) -> Result<(), Refusal> {
        let Some(chosen) = chosen else {
            self.advance(able);
            return Ok(());
        };
        if let Up::Acts(actor) = self.up {
            self.acted.push(actor);
        }
        if !able.contains(&chosen.id) {
            refuse!("{} is not in the fight.", chosen.name);
        }
        if !self.candidates(able).contains(&chosen.id) {
            if !mover.is_gm {
                refuse!("{} has had their turn this round.", chosen.name);
            }
            self.acted.retain(|&id| id != chosen.id);
        }
        self.give_turn_to(chosen.id);
        Ok(())
    }

    /// Begins a character's turn. If they have acted in this round, that begins the next.
    pub fn give_turn_to(&mut self, id: CharacterId) {
        if self.acted.contains(&id) {
            self.round = self.round.saturating_add(1);
            self.acted.clear();
        }
        self.up = Up::Acts(id);
        self.turn = self.turn.wrapping_add(1);
        self.has_moved = false;
        self.defending.retain(|&defender| defender != id);
    }

    /// Follows the board: newcomers go to the end of the line, and the turn passes from anyone who
    /// can no longer take it.
    pub fn follow(&mut self, present: &[CharacterId], able: &[CharacterId]) {
        self.line.retain(|id| present.contains(id));
        for id in present {
            if !self.line.contains(id) {
                self.line.push(*id);
            }
        }
        let is_stuck = match self.up {
            Up::Acts(id) => !able.contains(&id),
            Up::Picks(id) => !present.contains(&id) || self.candidates(able).len() < 2,
            Up::Nobody => !able.is_empty(),
        };
        if is_stuck {
            self.advance(able);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: [CharacterId; 3] = [CharacterId(1), CharacterId(2), CharacterId(3)];

    fn turns(is_elective: bool) -> Turns {
        Turns::new(
            ChannelId(1),
            ConflictKind::Physical,
            is_elective,
            ALL.into(),
        )
    }

    #[test]
    fn turns_go_down_the_line_and_pass_over_those_who_cannot_act() {
        let [first, _, third] = ALL;
        let mut turns = turns(false);
        turns.advance(&[first, third]);
        assert_eq!((turns.up, turns.round), (Up::Acts(third), 1));
        turns.advance(&[first, third]);
        assert_eq!((turns.up, turns.round), (Up::Acts(first), 2));
        turns.advance(&[]);
        assert_eq!(turns.up, Up::Nobody);
    }

    #[test]
    fn in_elective_order_the_last_to_act_picks_who_opens_the_next_round() {
        let [first, second, third] = ALL;
        let mut turns = turns(true);
        turns.advance(&ALL);
        assert_eq!(turns.up, Up::Picks(first));
        assert_eq!(turns.candidates(&ALL), [second, third]);

        turns.give_turn_to(third);
        turns.advance(&ALL);
        assert_eq!(turns.up, Up::Acts(second), "one candidate needs no choice");

        turns.advance(&ALL);
        assert_eq!(turns.up, Up::Picks(second));
        turns.give_turn_to(second);
        assert_eq!(turns.round, 2);
    }

    #[test]
    fn a_newcomer_goes_last_and_the_turn_passes_from_someone_who_has_gone() {
        let [_, second, third] = ALL;
        let present = [CharacterId(0), second, third];
        let mut turns = turns(false);
        turns.follow(&present, &present);
        assert_eq!(turns.line, [second, third, CharacterId(0)]);
        assert!(turns.is_up(second));
    }
}
