//! An action as a card plays it: whose move it is, and what each move does.

use super::moves::spends;
use super::{Action, ActionEvent, ActionMove, Floor, Goal};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{Answer, Canceller, Choice, Expiry, Play, Procedure, Seat, Sheets};
use crate::rules::conflict::{Defence, Opposition};
use crate::text::pick;

impl Procedure for Action {
    type Move = ActionMove;
    type Event = ActionEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, ActionMove)> {
        let actor = Seat::from(self.actor());
        let mut moves = match self.floor(sheets) {
            Floor::Splitter => {
                let mut moves = vec![(actor, ActionMove::SplitEvenly), (actor, ActionMove::Split)];
                if !self.window.is_closed_to(self.actor()) {
                    moves.extend(spends(&self.roll, sheets));
                }
                moves
            }
            Floor::Defenders => self.defenders_moves(sheets),
            Floor::Actor => [vec![(actor, ActionMove::Done)], spends(&self.roll, sheets)].concat(),
            Floor::Opponent(at) => self.opponents_moves(at, sheets),
            Floor::Nobody => self.renames(sheets),
        };
        if self.may_trade(sheets) {
            moves.push((actor, ActionMove::TradeForBoost));
        }
        moves
    }

    fn play(
        &mut self,
        choice: Choice<ActionMove>,
        play: &mut Play,
    ) -> Result<Vec<ActionEvent>, Refusal> {
        let character = choice.character();
        let Choice {
            seat,
            chosen,
            words,
            ..
        } = choice;
        match chosen {
            ActionMove::Defend => self.defend(character, None, play),
            ActionMove::DefendWith(skill) => self.defend(character, Some(&skill), play),
            ActionMove::DefendWithTyped => {
                let skills = play.sheets[character].fate().true_skills();
                let named = skills.map(|(skill, _)| (skill, skill.clone()));
                let skill = pick("skill", &words.concat(), named)?;
                self.defend(character, Some(&skill), play);
            }
            ActionMove::GoFirst => self.goes_first = self.position_of(character),
            ActionMove::Decline => {
                if let Some(at) = self.position_of(character) {
                    self.against[at].defence = Defence::Declined;
                }
            }
            ActionMove::Spend(spend) => self.spend(character, &spend, &words, play)?,
            ActionMove::Done => self.done(character, play)?,
            ActionMove::Answer(Answer::Yes) => self.done(character, play)?,
            ActionMove::Answer(Answer::No) => self.refuse(character),
            ActionMove::SplitEvenly => self.split_evenly(),
            ActionMove::Split => self.split(&words.concat())?,
            ActionMove::TradeForBoost => self.trade_for_boost(),
            ActionMove::Take(chosen) => self.take(
                Choice {
                    words,
                    ..Choice::new(seat, chosen)
                },
                play,
            )?,
        }
        self.go_on(play)
    }

    fn waiting_for(&self, sheets: &Sheets) -> Vec<Seat> {
        match self.floor(sheets) {
            Floor::Splitter | Floor::Actor => vec![self.actor().into()],
            Floor::Defenders => self.awaited().map(|(id, _)| id.into()).collect(),
            Floor::Opponent(at) => vec![self.against[at].who.unwrap_or(self.actor()).into()],
            Floor::Nobody => Vec::new(),
        }
    }

    fn step(&self) -> usize {
        let settled = self.against.iter().filter(|one| one.upshot.is_some());
        let out_of_order = self.goes_first.map_or(0, |at| at + 1);
        settled.count() + out_of_order * self.against.len()
    }

    /// The dice have fallen, so a player's cancel would be a reroll.
    fn canceller(&self) -> Canceller {
        Canceller::Gm
    }

    fn occupies(&self) -> Option<CharacterId> {
        (!self.is_settled()).then_some(self.actor())
    }

    fn open_rolls(&self) -> Vec<CharacterId> {
        let is_open = !self.is_settled() && !self.window.is_closed_to(self.actor());
        Vec::from_iter(is_open.then_some(self.actor()))
    }

    fn close_roll(
        &mut self,
        roller: CharacterId,
        play: &mut Play,
    ) -> Result<Vec<ActionEvent>, Refusal> {
        self.window.close(roller);
        self.go_on(play)
    }

    /// A hit that has been dealt is not escaped by waiting.
    fn expire(&mut self, play: &mut Play) -> Result<Expiry<ActionEvent>, Refusal> {
        let mut unsettled = self.against.iter().filter(|one| one.upshot.is_none());
        let has_hit = unsettled.any(|one| self.pending_hit(one, play.sheets).is_some());
        if has_hit && matches!(self.floor(play.sheets), Floor::Opponent(_)) {
            return Ok(Expiry::Waits);
        }
        Ok(Expiry::Lapses)
    }

    fn threatens(&self) -> Vec<CharacterId> {
        let unsettled = self.against.iter().filter(|one| one.upshot.is_none());
        // A total that has been split can no longer rise.
        let is_safe = |one: &Opposition| {
            one.share
                .is_some_and(|share| share == 0 || self.shifts(one).is_some_and(|by| by < 0))
        };
        let targets = unsettled
            .filter(|one| !is_safe(one))
            .filter_map(|one| one.who);
        targets
            .filter(|_| matches!(self.goal, Goal::Attack(_)))
            .collect()
    }
}
