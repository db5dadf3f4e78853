//! The start of a Trial: the challenge, and each side's answer.

use super::procedure::Stage;
use super::rolls::Rolls;
use super::{Terms, Trial, TrialEvent};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{Answer, Consent, Opening, Play, Window};

impl Trial {
    /// Makes the challenge. It begins at once if the mover plays both sides. Even a GM must wait
    /// for another person's answer.
    pub fn start(terms: Terms, play: &mut Play) -> Result<Opening<Self>, Refusal> {
        let consent = Consent::ask(terms.contestants, |id| {
            play.plays(id).then_some(Answer::Yes)
        });
        let mut procedure = Self {
            terms,
            stage: Stage::Asking(consent),
            rolls: Rolls::default(),
            window: Window::default(),
            cheats: [0; 2],
            thrown_away: None,
        };
        procedure.begin_if_agreed(play)?;
        let events = vec![procedure.conclude_step(play)];
        Ok(Opening { procedure, events })
    }

    pub(super) fn answer(
        &mut self,
        contestant: CharacterId,
        answer: Answer,
        play: &mut Play,
    ) -> Result<TrialEvent, Refusal> {
        if answer == Answer::No {
            self.stage = Stage::Declined(contestant);
            return Ok(TrialEvent::Moved(self.scoreboard()));
        }
        if let Stage::Asking(consent) = &mut self.stage {
            consent.record(contestant, answer);
        }
        self.begin_if_agreed(play)?;
        if self.is_running() {
            return Ok(self.conclude_step(play));
        }
        Ok(TrialEvent::Accepted(contestant))
    }

    /// Checks the contestants, whose sheets may have changed since the challenge, and begins if
    /// both have accepted.
    fn begin_if_agreed(&mut self, play: &mut Play) -> Result<(), Refusal> {
        let is_agreed = matches!(&self.stage, Stage::Asking(consent) if consent.is_complete());
        self.terms.require_available(play.sheets)?;
        // A player must not learn an NPC's powers by challenging them, so that waits for a GM.
        self.terms.require_fit(play.sheets, |contestant| {
            is_agreed || play.mover.is_gm || !contestant.is_npc()
        })?;
        if !is_agreed {
            return Ok(());
        }

        self.stage = Stage::Running;
        for id in self.terms.contestants {
            play.sheets.set_unaided(id, self.terms.kind.name());
        }
        if self.terms.is_quick {
            while let Some((side, _)) = self.position().next() {
                self.roll(side, play);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, npc, pc};
    use crate::rules::common::{Canceller, Procedure, Seat};
    use crate::rules::trial::testing::{ACCEPT, Arena, terms};
    use crate::rules::trial::{Kind, TrialMove, TrialRecord};

    #[test]
    fn a_challenge_binds_nobody_until_it_is_accepted_and_then_only_a_gm_cancels() {
        let mut arena = Arena::asking(Kind::Fire, pc("Rian"), pc("Deet"));
        assert_eq!(arena.awaited(), [Seat::from(arena.deet)]);
        assert_eq!(arena.trial.unaided(), None);
        assert_eq!(arena.trial.canceller(), Canceller::Character(arena.rian));

        arena.play(arena.deet, ACCEPT);
        let unaided = arena.trial.unaided().unwrap();
        assert_eq!(unaided.characters, [arena.rian, arena.deet]);
        assert_eq!(unaided.contest.as_str(), "Trial by Fire");
        assert_eq!(arena.trial.canceller(), Canceller::Gm);
    }

    #[test]
    fn a_declined_challenge_is_over_and_counts_for_nobody() {
        let mut arena = Arena::asking(Kind::Fire, pc("Rian"), pc("Deet"));
        arena.play(arena.deet, TrialMove::Answer(Answer::No));
        assert_eq!(arena.trial.moves(&arena.top.sheets), []);
        assert!(!arena.top.sheets[arena.deet].has_page::<TrialRecord>());
    }

    #[test]
    fn a_challenge_cannot_be_accepted_while_either_side_is_in_another_trial() {
        let mut arena = Arena::asking(Kind::Fire, pc("Rian"), pc("Deet"));
        arena.top.sheets.set_unaided(arena.rian, Kind::Air.name());
        let accepted = arena.top.attempt(&mut arena.trial, arena.deet, ACCEPT, &[]);
        let why = accepted.unwrap_err().to_string();
        assert!(why.starts_with("Rian is in a Trial by Air already."));
    }

    #[test]
    fn nobody_faces_themselves_or_competes_while_taken_out() {
        let mut top = Tabletop::new([pc("Rian"), pc("Deet")]);
        let [rian, deet] = top.ids();
        let alone = top.run(|play| Trial::start(terms(Kind::Fire, [rian, rian]), play));
        assert!(alone.is_err());

        top.sheets[rian].fate_mut().harm.taken_out = true;
        let out = top.run(|play| Trial::start(terms(Kind::Fire, [rian, deet]), play));
        assert!(out.is_err());
    }

    #[test]
    fn only_a_gm_learns_that_an_npc_cannot_fly() {
        let mut arena = Arena::asking(Kind::Air, pc("Rian").with_fate("Flight"), npc("Duke"));
        arena.top.mover.is_gm = true;
        let accepted = arena.top.attempt(&mut arena.trial, arena.deet, ACCEPT, &[]);
        assert!(accepted.unwrap_err().to_string().contains("Flight"));
    }
}
