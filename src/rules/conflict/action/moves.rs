//! The moves that an action offers to each side.

use super::{Action, ActionMove};
use crate::ids::CharacterId;
use crate::rules::common::{Answer, CharacterKind, Procedure, Seat, Sheets};
use crate::rules::fate::OpenRoll;

/// As many as one menu can list.
const MOST_DEFENCES_LISTED: usize = 25;

impl Action {
    pub(super) fn defenders_moves(&self, sheets: &Sheets) -> Vec<(Seat, ActionMove)> {
        let skills_of = |id| sheets[id].fate().true_skills().map(|(skill, _)| skill);
        // Those who have defended still count, so that a form which is open stays good.
        let targets = self.against.iter().filter_map(|one| one.who);
        let players = targets.filter(|&id| sheets[id].kind == CharacterKind::Pc);
        let defences = players.map(|id| skills_of(id).count() + 1);
        let can_be_listed = defences.sum::<usize>() <= MOST_DEFENCES_LISTED;
        let mut moves = Vec::new();
        for (defender, _) in self.awaited() {
            let others = if can_be_listed {
                Vec::from_iter(skills_of(defender).cloned().map(ActionMove::DefendWith))
            } else {
                vec![ActionMove::DefendWithTyped]
            };
            let own = [ActionMove::Defend, ActionMove::Decline]
                .into_iter()
                .chain(others);
            moves.extend(own.map(|chosen| (defender.into(), chosen)));
        }
        moves
    }

    pub(super) fn opponents_moves(&self, at: usize, sheets: &Sheets) -> Vec<(Seat, ActionMove)> {
        let against = &self.against[at];
        let who = against.who.unwrap_or(self.actor());
        let mut moves = Vec::new();
        match self.pending_hit(against, sheets) {
            Some(hit) if !sheets[who].is_extra() => {
                let ways = hit.moves(sheets).into_iter();
                moves.extend(ways.map(|(seat, way)| (seat, ActionMove::Take(way))));
            }
            None if against.is_asked => {
                let answers = [Answer::Yes, Answer::No];
                moves.extend(answers.map(|answer| (who.into(), ActionMove::Answer(answer))));
            }
            _ => {
                // One press lands it on all of somebody's extras.
                let unsettled = self.against[at + 1..]
                    .iter()
                    .filter(|one| one.upshot.is_none());
                let extras = unsettled
                    .filter_map(|one| one.who)
                    .filter(|&id| sheets[id].is_extra());
                let seats = [who]
                    .into_iter()
                    .chain(extras.filter(|_| sheets[who].is_extra()));
                moves.extend(seats.map(|id| (id.into(), ActionMove::Done)));
            }
        }
        if self.may_answer(against, sheets) {
            moves.extend(spends(self.roll_of(who), sheets));
        }
        let kept_waiting = self.kept_waiting_by(who, sheets);
        moves.extend(kept_waiting.map(|id| (id.into(), ActionMove::GoFirst)));
        moves
    }

    /// The other players' characters who have a hit to take.
    fn kept_waiting_by(
        &self,
        first: CharacterId,
        sheets: &Sheets,
    ) -> impl Iterator<Item = CharacterId> {
        let unsettled = self.against.iter().filter(|one| one.upshot.is_none());
        let victims = unsettled.filter_map(|one| Some(self.pending_hit(one, sheets)?.victim));
        victims.filter(move |&id| {
            sheets[id].kind == CharacterKind::Pc && sheets[id].player != sheets[first].player
        })
    }

    pub(super) fn renames(&self, sheets: &Sheets) -> Vec<(Seat, ActionMove)> {
        let hits = self
            .against
            .iter()
            .filter_map(|one| one.upshot.as_ref()?.hit.as_ref());
        let moves = hits.flat_map(|hit| hit.moves(sheets));
        moves
            .map(|(seat, chosen)| (seat, ActionMove::Take(chosen)))
            .collect()
    }
}

pub(super) fn spends(open: &OpenRoll, sheets: &Sheets) -> Vec<(Seat, ActionMove)> {
    let spends = open.spends(sheets).into_iter();
    spends
        .map(|spend| (open.roller.into(), ActionMove::Spend(spend)))
        .collect()
}
