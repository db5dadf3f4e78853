//! A compel: a Fate point for a complication.

use serde::{Deserialize, Serialize};

use super::FateResource;
use super::invoking::next_point;
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{
    Answer, Canceller, Choice, Consent, Opening, PaidFor, Play, Procedure, Seat, Sheets, Spendable,
};
use crate::text::{Passage, Phrase};

/// A complication that is offered to a character. Accepting pays 1, and refusing costs 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compel {
    /// Who is compelled.
    pub target: CharacterId,
    /// The aspect that it comes from.
    pub aspect: Option<Phrase>,
    /// What goes wrong.
    pub complication: Option<Passage>,
    /// The character whose player proposed it, if a GM did not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub proposer: Option<CharacterId>,
    /// What a GM has said of a player's proposal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub approval: Option<Answer>,
    consent: Consent,
}

/// What happens to a compel, each with the compel as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CompelEvent {
    /// It was offered or proposed.
    Offered(Compel),
    /// The player accepted or refused it.
    Answered(Compel),
    /// A GM approved the proposal, or turned it down.
    Ruled(Compel),
}

impl Compel {
    /// Puts it to the target's player.
    pub fn start(
        target: CharacterId,
        aspect: Option<Phrase>,
        complication: Option<Passage>,
    ) -> Opening<Self> {
        let procedure = Self {
            target,
            aspect,
            complication,
            proposer: None,
            approval: None,
            consent: Consent::ask([target], |_| None),
        };
        let events = vec![CompelEvent::Offered(procedure.clone())];
        Opening { procedure, events }
    }

    /// Makes it a player's proposal, which a GM must approve. It is free on their own character,
    /// and costs 1 point on another.
    pub fn proposed_by(
        mut self,
        proposer: CharacterId,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        self.proposer = Some(proposer);
        if !self.is_on_oneself(play.sheets) {
            play.pay(proposer, FateResource::Point, 1, PaidFor::Cost)?;
        }
        let events = vec![CompelEvent::Offered(self.clone())];
        Ok(Opening {
            procedure: self,
            events,
        })
    }

    fn is_on_oneself(&self, sheets: &Sheets) -> bool {
        self.proposer
            .is_some_and(|id| sheets[id].player == sheets[self.target].player)
    }

    /// Whether a GM has yet to rule on it.
    pub fn awaits_approval(&self) -> bool {
        self.proposer.is_some() && self.approval.is_none()
    }

    fn rule(&mut self, approval: Answer, play: &mut Play) -> Result<Vec<CompelEvent>, Refusal> {
        self.approval = Some(approval);
        match approval {
            Answer::No => drop(play.refund(|_| true)),
            Answer::Yes if self.is_on_oneself(play.sheets) => {
                return self.play(Choice::new(self.target, Answer::Yes), play);
            }
            Answer::Yes => {}
        }
        Ok(vec![CompelEvent::Ruled(self.clone())])
    }

    /// The player's answer, once it is given.
    pub fn answer(&self) -> Option<Answer> {
        self.consent.answer_of(self.target)
    }
}

impl Procedure for Compel {
    type Move = Answer;
    type Event = CompelEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, Answer)> {
        itertools::iproduct!(self.waiting_for(sheets), [Answer::Yes, Answer::No]).collect()
    }

    fn play(
        &mut self,
        choice: Choice<Answer>,
        play: &mut Play,
    ) -> Result<Vec<CompelEvent>, Refusal> {
        if self.awaits_approval() {
            return self.rule(choice.chosen, play);
        }
        let purse = match choice.chosen {
            Answer::Yes if play.sheets.is_run_by_gm(self.target) => FateResource::GmPoint,
            Answer::Yes => FateResource::Point,
            Answer::No => next_point(self.target, play.sheets).unwrap_or(FateResource::Point),
        };
        match choice.chosen {
            Answer::Yes => purse.give_back(self.target, 1, play.sheets),
            Answer::No => purse.take(self.target, 1, play.sheets)?,
        }
        self.consent.record(self.target, choice.chosen);
        Ok(vec![CompelEvent::Answered(self.clone())])
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        match self.approval {
            None if self.awaits_approval() => vec![Seat::Gm],
            Some(Answer::No) => Vec::new(),
            _ => self.consent.waiting_for(),
        }
    }

    fn step(&self) -> usize {
        self.approval.is_some().into()
    }

    fn canceller(&self) -> Canceller {
        if self.awaits_approval() {
            Canceller::Opener
        } else {
            Canceller::Gm
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};

    fn points_after(start: i32, answer: Answer) -> Result<i32, Refusal> {
        let mut top = Tabletop::new([pc("Rian").with_fate(&format!("Fate points {start}"))]);
        let [rian] = top.ids();
        let mut compel = Compel::start(rian, None, None).procedure;
        top.attempt(&mut compel, rian, answer, &[])?;
        Ok(top.sheets[rian].fate().points.get())
    }

    #[test]
    fn accepting_pays_one_and_refusing_needs_one() {
        assert_eq!(points_after(1, Answer::Yes), Ok(2));
        assert_eq!(points_after(1, Answer::No), Ok(0));
        assert!(points_after(0, Answer::No).is_err());
    }

    #[test]
    fn a_proposal_is_free_on_oneself_costs_one_on_another_and_is_refunded_if_turned_down() {
        let with_points = |name| pc(name).with_fate("Fate points 3");
        let mut top = Tabletop::new([with_points("Rian"), with_points("Deet")]);
        let [rian, deet] = top.ids();
        let mut propose = |target, approval| {
            let mut compel = top.start(|play| {
                Compel::start(target, None, None)
                    .procedure
                    .proposed_by(rian, play)
            });
            top.play(&mut compel, Seat::Gm, approval);
            (
                top.sheets[rian].fate().points.get(),
                compel.waiting_for(&top.sheets),
            )
        };
        assert_eq!(propose(rian, Answer::Yes), (4, vec![]));
        assert_eq!(propose(deet, Answer::No), (4, vec![]));
        assert_eq!(propose(deet, Answer::Yes), (3, vec![Seat::from(deet)]));
    }
}
