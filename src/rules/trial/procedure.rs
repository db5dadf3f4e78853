//! A Trial between two characters: the rolls, the spending and the ending.

use serde::{Deserialize, Serialize};

use super::rolls::{Rolls, TrialRoll};
use super::{
    Contest, Decided, Decision, Forfeit, Kind, Scoreboard, Side, Status, Terms, ThrownAway,
    TrialRecord, Verdict,
};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{
    Answer, Canceller, Choice, Consent, Play, Procedure, Seat, Sheets, Unaided, Window,
};
use crate::rules::fate::{OpenRoll, Spend};
use crate::text::Phrase;

/// A Trial, from its challenge to the offer of a rematch. It waits through any passage of time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Who faces whom, at what, and for what.
    pub terms: Terms,
    pub(super) stage: Stage,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rolls: Rolls,
    /// Who has let a losing roll stand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) window: Window,
    /// What a GM has secretly added to each side's coming rolls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) cheats: [i32; 2],
    /// The rolls that the latest step threw away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) thrown_away: Option<ThrownAway>,
}

/// How far a Trial has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    Asking(Consent),
    Declined(CharacterId),
    Running,
    Decided {
        decision: Decision,
        is_rematched: bool,
    },
}

/// What a contestant can do.
#[derive(Clone, Debug, PartialEq)]
pub enum TrialMove {
    /// Accept or decline the challenge.
    Answer(Answer),
    /// Make the roll that is called for.
    Roll,
    /// Change their own last roll.
    Spend(Spend),
    /// Let a losing roll stand.
    Done,
    /// Give up.
    Concede,
    /// Challenge the rival again, on the same terms.
    Rematch,
}

/// What happens in a Trial. A scoreboard here has only the rolls that the step made or changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrialEvent {
    /// One contestant accepted, and the other has yet to answer.
    Accepted(CharacterId),
    /// It was proposed, declined or begun, or a roll was made or changed.
    Moved(Scoreboard),
    /// One contestant let a losing roll stand, and the other has yet to.
    LetStand(CharacterId),
    /// It ended with a verdict.
    Decided(Scoreboard),
    /// A contestant called for a rematch, which is a new Trial.
    RematchAsked(CharacterId),
}

impl Trial {
    /// Whether it has begun and not ended. A challenge that is not yet accepted binds nobody.
    pub fn is_running(&self) -> bool {
        self.stage == Stage::Running
    }

    /// A contestant's last roll, which is the one that they can spend on.
    pub fn last_roll(&self, contestant: CharacterId) -> Option<&OpenRoll> {
        let mut latest = self.rolls.latest().map(|roll| &roll.open);
        latest.find(|open| open.roller == contestant)
    }

    /// Adds a hidden modifier to a contestant's coming rolls, in place of any earlier one.
    pub fn rig(&mut self, contestant: CharacterId, modifier: i32) {
        self.cheats[self.terms.side_of(contestant)] = modifier;
    }

    /// Ends a running Trial against `loser`, on the word of their player or a GM. A player cannot
    /// get out of their own character's bad rolls by giving up for an extra whom they brought in.
    pub fn declare_forfeit(
        &mut self,
        loser: CharacterId,
        reason: Option<Phrase>,
        play: &mut Play,
    ) -> Result<Vec<TrialEvent>, Refusal> {
        let winner = self.terms.rival_of(loser);
        let is_own_gain = play.plays(winner) && !play.sheets[winner].is_extra();
        if play.sheets[loser].is_extra() && is_own_gain && !play.mover.is_gm {
            let name = &play.sheets[loser].name;
            refuse!("Only a GM can say that {name} forfeits to your own character.");
        }
        Ok(self.forfeit(loser, Forfeit::Declared(reason), play))
    }

    fn forfeit(&mut self, loser: CharacterId, why: Forfeit, play: &mut Play) -> Vec<TrialEvent> {
        let verdict = Verdict {
            winner: Some(self.terms.side_of(loser).other()),
            by: Decided::Forfeit,
        };
        self.thrown_away = None;
        self.decide(verdict, Some(why), play);
        vec![TrialEvent::Decided(self.scoreboard())]
    }

    pub(super) fn position(&self) -> Contest {
        self.rolls.position(self.terms.kind)
    }

    pub(super) fn roll(&mut self, side: Side, play: &mut Play) {
        let test = self.position().due(side);
        let skill = test.expect("only a side that is due rolls").skill;
        let roller = self.terms.contestants[side];
        let rating = self.terms.kind.rating(&play.sheets[roller], skill);
        self.rolls
            .roll(side, roller, rating, self.cheats[side], play);
    }

    fn spend(
        &mut self,
        side: Side,
        spend: &Spend,
        words: &[String],
        play: &mut Play,
    ) -> Result<(), Refusal> {
        let last = self.rolls.latest_mut(side);
        let roll = last.expect("only a side that has rolled spends");
        roll.open.spend(spend, words, play)?;
        self.thrown_away = self.rolls.throw_away_surplus(self.terms.kind, play);
        self.window.reopen();
        Ok(())
    }

    /// The rolls that can be spent on now, the newer first. Once the rolls give a verdict, those
    /// are only the ones that it goes against.
    fn spendable(&self, sheets: &Sheets) -> Vec<&TrialRoll> {
        if self.terms.is_quick {
            return Vec::new();
        }
        let verdict = self.position().verdict();
        let latest = self.rolls.latest();
        latest
            .filter(|roll| verdict.is_none_or(|verdict| verdict.can_be_answered_by(roll.side)))
            .filter(|roll| roll.open.is_open_in(&self.window, sheets))
            .collect()
    }

    /// Makes the rolls' verdict final, unless somebody may still answer it.
    fn settle(&mut self, play: &mut Play) {
        if let Some(verdict) = self.position().verdict()
            && self.spendable(play.sheets).is_empty()
        {
            self.decide(verdict, None, play);
        }
    }

    /// Settles the Trial if it can be, and says how it stands.
    pub(super) fn conclude_step(&mut self, play: &mut Play) -> TrialEvent {
        self.settle(play);
        let board = self.scoreboard();
        match board.status {
            Status::Decided { .. } => TrialEvent::Decided(board),
            _ => TrialEvent::Moved(board),
        }
    }

    fn let_stand(&mut self, contestant: CharacterId, play: &mut Play) -> TrialEvent {
        self.window.pass(contestant);
        self.settle(play);
        if self.is_running() {
            return TrialEvent::LetStand(contestant);
        }
        TrialEvent::Decided(self.scoreboard())
    }

    fn decide(&mut self, verdict: Verdict, forfeit: Option<Forfeit>, play: &mut Play) {
        for side in Side::BOTH {
            let contestant = &mut play.sheets[self.terms.contestants[side]];
            contestant.page_mut::<TrialRecord>().add(verdict, side);
        }
        self.stage = Stage::Decided {
            decision: Decision { verdict, forfeit },
            is_rematched: false,
        };
    }

    /// Those who must roll, or else let a losing roll stand.
    fn awaited(&self, sheets: &Sheets) -> Vec<Side> {
        let position = self.position();
        let Some(verdict) = position.verdict() else {
            return position.all_due().map(|(side, _)| side).collect();
        };
        let spendable = self.spendable(sheets);
        if spendable.is_empty() {
            // Their points have gone elsewhere since, and somebody must still be able to end it.
            return verdict.losers();
        }
        spendable.iter().map(|roll| roll.side).collect()
    }

    fn seat(&self, side: Side) -> Seat {
        self.terms.contestants[side].into()
    }

    fn for_both(&self, chosen: TrialMove) -> Vec<(Seat, TrialMove)> {
        let moves = Side::BOTH.map(|side| (self.seat(side), chosen.clone()));
        moves.into()
    }

    fn moves_while_running(&self, sheets: &Sheets) -> Vec<(Seat, TrialMove)> {
        let next = match self.position().verdict() {
            Some(_) => TrialMove::Done,
            None => TrialMove::Roll,
        };
        let mut moves = Vec::new();
        for side in self.awaited(sheets) {
            moves.push((self.seat(side), next.clone()));
        }
        for roll in self.spendable(sheets) {
            for spend in roll.open.spends(sheets) {
                moves.push((self.seat(roll.side), TrialMove::Spend(spend)));
            }
        }
        moves.extend(self.for_both(TrialMove::Concede));
        moves
    }
}

impl Procedure for Trial {
    type Move = TrialMove;
    type Event = TrialEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, TrialMove)> {
        match &self.stage {
            Stage::Asking(consent) => {
                consent.moves(&[Answer::Yes, Answer::No].map(TrialMove::Answer))
            }
            Stage::Running => self.moves_while_running(sheets),
            Stage::Decided { is_rematched, .. } if !is_rematched => {
                self.for_both(TrialMove::Rematch)
            }
            Stage::Decided { .. } | Stage::Declined(_) => Vec::new(),
        }
    }

    fn play(
        &mut self,
        choice: Choice<TrialMove>,
        play: &mut Play,
    ) -> Result<Vec<TrialEvent>, Refusal> {
        let contestant = choice.character();
        let side = self.terms.side_of(contestant);
        self.thrown_away = None;
        let event = match &choice.chosen {
            TrialMove::Answer(answer) => self.answer(contestant, *answer, play)?,
            TrialMove::Roll => {
                self.roll(side, play);
                self.conclude_step(play)
            }
            TrialMove::Spend(spend) => {
                self.spend(side, spend, &choice.words, play)?;
                self.conclude_step(play)
            }
            TrialMove::Done => self.let_stand(contestant, play),
            TrialMove::Concede => return Ok(self.forfeit(contestant, Forfeit::Conceded, play)),
            TrialMove::Rematch => {
                if let Stage::Decided { is_rematched, .. } = &mut self.stage {
                    *is_rematched = true;
                }
                TrialEvent::RematchAsked(contestant)
            }
        };
        Ok(vec![event])
    }

    fn waiting_for(&self, sheets: &Sheets) -> Vec<Seat> {
        match &self.stage {
            Stage::Asking(consent) => consent.waiting_for(),
            Stage::Running => {
                let awaited = self.awaited(sheets).into_iter();
                awaited.map(|side| self.seat(side)).collect()
            }
            Stage::Declined(_) | Stage::Decided { .. } => Vec::new(),
        }
    }

    /// Both sides may roll at once within a round, so the step changes only between rounds, or
    /// between strikes.
    fn step(&self) -> usize {
        if !self.is_running() {
            return 0;
        }
        let kind = self.terms.kind;
        let steps = self.rolls.steps(kind).into_iter();
        let later = steps.filter(|step| kind == Kind::Stone || step.after.starts_round());
        1 + later.count()
    }

    /// Once dice can have fallen only a GM may call it off, so that no player gets new ones by
    /// starting again. A player's way out is to concede, which counts as a loss.
    fn canceller(&self) -> Canceller {
        match self.stage {
            Stage::Asking(_) => Canceller::Character(self.terms.contestants[Side::Challenger]),
            Stage::Running => Canceller::Gm,
            Stage::Declined(_) | Stage::Decided { .. } => Canceller::Nobody,
        }
    }

    fn unaided(&self) -> Option<Unaided> {
        self.is_running().then(|| Unaided {
            characters: self.terms.contestants.into(),
            contest: self.terms.kind.name(),
        })
    }

    fn used_magic(
        &mut self,
        character: CharacterId,
        play: &mut Play,
    ) -> Result<Vec<TrialEvent>, Refusal> {
        Ok(self.forfeit(character, Forfeit::UsedMagic, play))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Expiry;
    use crate::rules::common::testing::{Tabletop, extra, npc, pc};
    use crate::rules::fate::Points;
    use crate::rules::trial::testing::{ACCEPT, Arena, INVOKE, terms};
    use crate::text::Name;

    const PENNILESS: &str = "Fate points 0";

    #[test]
    fn a_stunt_adds_nothing_until_it_is_asked_for_and_a_losing_roll_waits_for_it() {
        let deet = pc("Deet").with_fate(PENNILESS);
        let deet = deet.with_stunt("Backstab", "Fight");
        let mut arena = Arena::asking(Kind::Stone, pc("Rian"), deet);
        arena.play(arena.deet, ACCEPT);
        arena.roll(arena.deet, "- - 0 0");
        assert_eq!(arena.awaited(), [Seat::from(arena.deet)]);

        let backstab = Spend::Stunt(Name::fitted("Backstab"), 2);
        arena.play(arena.deet, TrialMove::Spend(backstab));
        assert_eq!(arena.trial.last_roll(arena.deet).unwrap().total(), 0);
        assert_eq!(arena.awaited(), [Seat::from(arena.rian)]);
    }

    #[test]
    fn a_quick_trial_leaves_out_offered_stunts_and_waits_for_no_invoke() {
        let rian = pc("Rian").with_fate("Stealth 1");
        let rian = rian.with_stunt("Shadows", "Stealth");
        let sark = extra("Sark", &rian).with_fate("Stealth 2");
        let mut top = Tabletop::new([rian, sark]);
        let [rian, sark] = top.ids();
        let quick = Terms {
            is_quick: true,
            ..terms(Kind::Shadow, [rian, sark])
        };
        top.dice("0 0 0 0  0 0 0 0");
        let trial = top.start(|play| Trial::start(quick, play));
        assert_eq!(top.moves_of(&trial, rian), [TrialMove::Rematch]);
        assert_eq!(top.sheets[sark].page::<TrialRecord>().won, 1);
        assert_eq!(top.sheets[rian].page::<TrialRecord>().lost, 1);
    }

    #[test]
    fn each_side_may_answer_the_others_invoke_until_one_lets_it_stand() {
        let mut arena = Arena::begun(Kind::Shadow, "", "");
        arena.roll(arena.deet, "+ 0 0 0");
        arena.roll(arena.rian, "0 0 0 0");
        assert_eq!(arena.moves_of(arena.deet), [TrialMove::Concede]);

        arena.play(arena.rian, INVOKE);
        assert_eq!(arena.awaited(), [Seat::from(arena.deet)]);
        arena.play(arena.deet, TrialMove::Done);
        assert_eq!(arena.winner(), Some(arena.rian));
    }

    #[test]
    fn whoever_let_a_draw_stand_may_answer_when_the_other_spends() {
        let mut arena = Arena::begun(Kind::Fire, "", "");
        arena.roll(arena.rian, "0 0 0 0");
        arena.roll(arena.deet, "0 0 0 0");
        let events = arena.play(arena.rian, TrialMove::Done);
        assert_eq!(events, [TrialEvent::LetStand(arena.rian)]);
        assert_eq!(arena.awaited(), [Seat::from(arena.deet)]);

        arena.play(arena.deet, INVOKE);
        assert!(arena.moves_of(arena.rian).contains(&INVOKE));
    }

    #[test]
    fn a_loser_with_nothing_to_spend_loses_at_once_unless_they_are_an_npc() {
        let mut arena = Arena::begun(Kind::Stone, "", PENNILESS);
        arena.roll(arena.deet, "- - 0 0");
        assert_eq!(arena.winner(), Some(arena.rian));

        let mut arena = Arena::asking(Kind::Stone, pc("Rian"), npc("Duke"));
        arena.play(arena.deet, ACCEPT);
        arena.roll(arena.deet, "- - 0 0");
        assert_eq!(
            arena.moves_of(arena.deet),
            [TrialMove::Done, TrialMove::Concede]
        );
    }

    #[test]
    fn a_loser_whose_points_have_gone_elsewhere_can_still_end_it() {
        let mut arena = Arena::begun(Kind::Stone, "", "");
        arena.roll(arena.deet, "- - 0 0");
        arena.top.sheets[arena.deet].fate_mut().points = Points::clamped(0);
        arena.play(arena.deet, TrialMove::Done);
        assert_eq!(arena.winner(), Some(arena.rian));
    }

    #[test]
    fn magic_forfeits_and_frees_both_sides() {
        let mut arena = Arena::begun(Kind::Water, "", "");
        let events = arena
            .top
            .run(|play| arena.trial.used_magic(arena.deet, play));
        let [TrialEvent::Decided(board)] = &events.unwrap()[..] else {
            panic!("a forfeit decides the Trial");
        };
        let Status::Decided { decision, .. } = &board.status else {
            panic!("its scoreboard says so");
        };
        assert_eq!(decision.forfeit, Some(Forfeit::UsedMagic));
        assert_eq!(arena.winner(), Some(arena.rian));
        assert_eq!(arena.trial.unaided(), None);
    }

    #[test]
    fn only_a_gm_gives_up_for_an_extra_who_faces_their_own_players_character() {
        let rian = pc("Rian");
        let sark = extra("Sark", &rian);
        let Arena {
            mut top,
            mut trial,
            deet: sark,
            ..
        } = Arena::asking(Kind::Stone, rian, sark);
        let declared = top.run(|play| trial.declare_forfeit(sark, None, play));
        assert!(declared.is_err());

        top.mover.is_gm = true;
        let declared = top.run(|play| trial.declare_forfeit(sark, None, play));
        assert!(declared.is_ok());
        assert!(!trial.is_running());
    }

    #[test]
    fn it_waits_when_time_passes() {
        let mut arena = Arena::begun(Kind::Water, "", "");
        let expiry = arena.top.run(|play| arena.trial.expire(play));
        assert_eq!(expiry, Ok(Expiry::Waits));
    }

    #[test]
    fn the_step_changes_with_each_strike_but_only_with_each_round_of_the_others() {
        let steps = |kind| {
            let mut arena = Arena::begun(kind, "", "");
            let mut steps = vec![arena.trial.step()];
            for roller in [arena.deet, arena.rian] {
                arena.roll(roller, "0 0 0 0");
                steps.push(arena.trial.step());
            }
            steps
        };
        assert_eq!(steps(Kind::Stone), [1, 2, 3]);
        assert_eq!(steps(Kind::Shadow), [1, 1, 2]);
    }

    #[test]
    fn there_is_one_rematch_and_whoever_asks_is_its_challenger() {
        let mut arena = Arena::begun(Kind::Water, "", "");
        arena.play(arena.deet, TrialMove::Concede);
        arena.play(arena.deet, TrialMove::Rematch);
        assert_eq!(arena.trial.moves(&arena.top.sheets), []);

        let rematch = arena.trial.terms.for_rematch(arena.deet);
        assert_eq!(rematch.contestants, [arena.deet, arena.rian]);
    }
}
