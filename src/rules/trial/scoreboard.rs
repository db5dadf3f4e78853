//! A Trial as onlookers see it: how it stands, and its rolls round by round. No cheat shows here.

use serde::{Deserialize, Serialize};

use super::contest::STRIKES_EACH;
use super::moment::Crowd;
use super::procedure::Stage;
use super::rolls::Step;
use super::{Contest, Decision, Kind, Moment, Terms, ThrownAway, Trial};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::rules::fate::OpenRoll;

/// All that a Trial's card, or its entry in the log, has to tell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    /// Who faces whom, at what, and for what.
    pub terms: Terms,
    /// How it stands.
    pub status: Status,
    /// Its rounds, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds: Vec<Round>,
    /// The rolls that the latest step threw away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thrown_away: Option<ThrownAway>,
}

/// How a Trial stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The challenge waits for an answer.
    Asking,
    /// This contestant would not compete.
    Declined(CharacterId),
    /// Both have accepted, and nobody has rolled.
    Begun,
    /// The rolls have reached this position. If it has a verdict, that can still be answered.
    Running(Contest),
    /// It is over.
    Decided {
        /// The verdict.
        decision: Decision,
        /// Each side's score, where the rule that decided it compares scores.
        scores: Option<[i32; 2]>,
    },
}

/// A pair of strikes, one test of a stone, a lap or a hiding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Which one it is.
    pub name: RoundName,
    /// Its rolls so far, in the order that they were made.
    pub rolls: Vec<ScoredRoll>,
}

/// What a round is called. Each sort is numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoundName {
    /// One of Stone's three pairs of strikes.
    Strike(usize),
    /// A pair of swings after them.
    TieBreak(usize),
    /// One test of Fire.
    Stone {
        /// How many stones each side holds.
        stone: i32,
        /// Whether it tests Will, and not Physique.
        is_will: bool,
    },
    /// A lap of Air or Water.
    Lap(usize),
    /// One hiding of Shadow.
    Hiding(usize),
}

impl RoundName {
    /// The name of the Trial's round `number`, which opens at `start`.
    fn of(kind: Kind, start: Contest, number: usize) -> Self {
        match (kind, start) {
            (_, Contest::Swings { .. }) => Self::TieBreak(number - STRIKES_EACH),
            (_, Contest::Fire { stone, is_will, .. }) => Self::Stone { stone, is_will },
            (Kind::Stone, _) => Self::Strike(number),
            (Kind::Shadow, _) => Self::Hiding(number),
            _ => Self::Lap(number),
        }
    }
}

/// One roll, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredRoll {
    /// The roll, with a cheat's dice turned to match its total.
    pub shown: OpenRoll,
    /// What it counts for.
    pub total: i32,
    /// Whether it met its difficulty, if it had one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_passed: Option<bool>,
    /// How it changed the Trial, if it did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moment: Option<Moment>,
}

impl ScoredRoll {
    fn of(step: &Step, moment: Option<Moment>) -> Self {
        let total = step.roll.total();
        let test = step.before.due(step.roll.side);
        Self {
            shown: step.roll.as_shown(),
            total,
            has_passed: test.and_then(|test| test.is_passed_by(total)),
            moment,
        }
    }
}

impl Scoreboard {
    /// Whether a contestant has spent a Fate point on any of these rolls.
    pub fn has_paid(&self, contestant: CharacterId) -> bool {
        let rolls = self.rounds.iter().flat_map(|round| &round.rolls);
        let mut own = rolls.filter(|scored| scored.shown.roller == contestant);
        own.any(|scored| scored.shown.roll.was_paid_for())
    }
}

impl Trial {
    /// The whole Trial so far.
    pub fn scoreboard(&self) -> Scoreboard {
        Scoreboard {
            terms: self.terms.clone(),
            status: self.status(),
            rounds: self.rounds(),
            thrown_away: self.thrown_away.clone(),
        }
    }

    fn status(&self) -> Status {
        match &self.stage {
            Stage::Asking(_) => Status::Asking,
            Stage::Declined(contestant) => Status::Declined(*contestant),
            Stage::Running if self.rolls.count() == 0 => Status::Begun,
            Stage::Running => Status::Running(self.position()),
            Stage::Decided { decision, .. } => Status::Decided {
                decision: decision.clone(),
                scores: self.rolls.scores(decision.verdict.by),
            },
        }
    }

    fn rounds(&self) -> Vec<Round> {
        let kind = self.terms.kind;
        let steps = self.rolls.steps(kind);
        let mut crowd = Crowd::default();
        let mut rounds = Vec::new();
        for steps in steps.chunk_by(|_, next| !next.before.starts_round()) {
            let number = rounds.len() + 1;
            let scored = |step| ScoredRoll::of(step, crowd.watch(step, number));
            rounds.push(Round {
                name: RoundName::of(kind, steps[0].before, number),
                rolls: steps.iter().map(scored).collect(),
            });
        }
        rounds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::trial::TrialEvent;
    use crate::rules::trial::testing::{Arena, INVOKE};

    #[test]
    fn tie_breaks_are_numbered_from_one_and_only_the_last_is_scored() {
        let mut arena = Arena::begun(Kind::Stone, "", "Fate points 0");
        for _ in 0..4 {
            arena.roll(arena.deet, "+ + 0 0");
            arena.roll(arena.rian, "+ + 0 0");
        }
        arena.roll(arena.deet, "0 0 0 0");
        arena.roll(arena.rian, "+ 0 0 0");

        let board = arena.trial.scoreboard();
        let names: Vec<_> = board.rounds.iter().map(|round| round.name).collect();
        let last_three = [
            RoundName::Strike(3),
            RoundName::TieBreak(1),
            RoundName::TieBreak(2),
        ];
        assert_eq!(names[2..], last_three);
        let Status::Decided { scores, .. } = board.status else {
            panic!("the second tie-break decides it");
        };
        assert_eq!(scores, Some([1, 0]));
    }

    #[test]
    fn an_event_holds_every_roll_so_far() {
        let mut arena = Arena::begun(Kind::Water, "", "");
        arena.roll(arena.rian, "0 0 0 0");
        arena.roll(arena.rian, "+ 0 0 0");
        arena.roll(arena.deet, "0 0 0 0");
        let [TrialEvent::Moved(board)] = &arena.play(arena.rian, INVOKE)[..] else {
            panic!("the lap goes on");
        };
        let rolls = board.rounds.iter().flat_map(|round| &round.rolls);
        let totals: Vec<_> = rolls.map(|scored| scored.total).collect();
        assert_eq!(totals, [0, 3, 0]);
    }
}
