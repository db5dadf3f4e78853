//! Casting: a weave from its first round to its roll.

use serde::{Deserialize, Serialize};

use super::attempt::{count_weave, require_unburned};
use super::{Attempt, Check, ColumnChoice, Duration, EffectMove, Potency, SpellDraft, Trait};
use crate::bounded::is_default;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::line::Edit;
use crate::rules::common::{Canceller, Choice, Expiry, Opening, Play, Procedure, Seat, Sheets};

/// When a weave is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    /// Now, with no chance to interrupt it.
    AtOnce,
    /// In its last round, when the weaver says.
    Held,
    /// At once if it takes one round, and else held.
    AsUsual,
}

/// One weave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weaving {
    /// The weaver and their spell.
    pub draft: SpellDraft,
    /// How long it lasts.
    pub duration: Duration,
    /// How strong it is.
    pub potency: Potency,
    /// Where it has got to.
    pub stage: WeavingStage,
    /// The vigor check for each interruption.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interruptions: Vec<Check>,
    /// How many of those came from a hit. The card is not redrawn then, so its buttons must hold.
    #[serde(default, skip_serializing_if = "is_default")]
    hits: usize,
    /// Whether a hit has called for a vigor check that the sheet has no score for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owes_check: bool,
    /// The weaver's count, with this one in it, once it is rolled in the open.
    pub weaves_since_rest: Option<u16>,
}

/// Where a weave has got to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeavingStage {
    /// It is being woven, and can be interrupted.
    Held {
        /// The round that it is in, counted from 1.
        round: usize,
    },
    /// An interruption ended it.
    Fizzled,
    /// The d6 has been rolled. After a success there may still be columns to choose.
    Rolled(Attempt),
}

/// What the weaver can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WeavingMove {
    /// Go on to a round that is not the last.
    NextRound,
    /// Go on to the last round, and roll.
    Release,
    /// Be interrupted. Where [`Weaving::needs_vigor`], the player types their score.
    Interrupted,
    /// Choose from a mastered column.
    Choose(ColumnChoice),
    /// Do something about a spell that lasts.
    Effect(EffectMove),
}

/// What happens to a weave, each with the weave as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeavingEvent {
    /// It was begun or carried on, and waits for the weaver.
    WentOn(Weaving),
    /// It gave a spell, failed or fizzled.
    Ended(Weaving),
    /// Its effect was described or set off.
    EffectChanged(Weaving),
}

impl Weaving {
    /// Begins a weave, and rolls it unless it is held.
    pub fn start(
        draft: SpellDraft,
        duration: Duration,
        potency: Potency,
        release: Release,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        require_unburned(&play.sheets[draft.weaver])?;
        duration.require_room(play.sheets)?;
        let mut procedure = Self {
            draft,
            duration,
            potency,
            stage: WeavingStage::Held { round: 1 },
            interruptions: Vec::new(),
            hits: 0,
            owes_check: false,
            weaves_since_rest: None,
        };
        let is_in_conflict = play.sheets.is_in_conflict(procedure.draft.weaver);
        let is_held = match release {
            Release::AtOnce if procedure.is_long() && is_in_conflict && !play.mover.is_gm => {
                refuse!("In a conflict each round of a weave takes a turn, so leave out `wait`.")
            }
            Release::AtOnce => false,
            Release::Held => true,
            Release::AsUsual => procedure.is_long(),
        };
        if !is_held {
            procedure.release(play)?;
        }
        let events = procedure.events();
        Ok(Opening { procedure, events })
    }

    /// Whether it takes more than one round.
    pub fn is_long(&self) -> bool {
        self.potency.rounds() > 1
    }

    /// Whether it is potent enough that a GM may well ask for a burn check.
    pub fn risks_burn(&self) -> bool {
        self.duration == Duration::Permanent || self.potency == Potency::Triple
    }

    /// Whether an interruption calls for a vigor check that the weaver's sheet has no score for.
    pub fn needs_vigor(&self, sheets: &Sheets) -> bool {
        let vigor = sheets[self.draft.weaver].weave().score(Trait::Vigor);
        self.is_long() && vigor.is_none()
    }

    /// Whether it has given a spell, failed or fizzled.
    pub fn is_over(&self) -> bool {
        match self.stage {
            WeavingStage::Held { .. } => false,
            WeavingStage::Fizzled => true,
            WeavingStage::Rolled(attempt) => !attempt.succeeds() || self.draft.spell.is_some(),
        }
    }

    /// A spell is not told until it has its random target.
    fn events(&self) -> Vec<WeavingEvent> {
        if self.wants_bystanders() {
            Vec::new()
        } else if self.is_over() {
            vec![WeavingEvent::Ended(self.clone())]
        } else {
            vec![WeavingEvent::WentOn(self.clone())]
        }
    }

    fn next_round(&mut self) {
        if let WeavingStage::Held { round } = &mut self.stage {
            *round += 1;
        }
    }

    fn release(&mut self, play: &mut Play) -> Result<(), Refusal> {
        self.weaves_since_rest = count_weave(self.draft.weaver, play.sheets)?;
        let attempt = Attempt::roll(play.dice);
        self.stage = WeavingStage::Rolled(attempt);
        if attempt.succeeds() {
            self.finish_if_chosen(play);
        }
        Ok(())
    }

    fn finish_if_chosen(&mut self, play: &mut Play) {
        if !self.draft.needs_a_choice() {
            self.draft.finish(self.duration, self.potency, play);
        }
    }

    /// A weave of one round simply fizzles. A longer one is kept with a vigor check, unless
    /// its weaver is taken out.
    fn check_concentration(&mut self, words: &[String], play: &mut Play) -> Result<(), Refusal> {
        let weaver = self.draft.weaver;
        self.owes_check = false;
        if !self.is_long() || play.sheets[weaver].is_out_of_play() {
            self.stage = WeavingStage::Fizzled;
            return Ok(());
        }
        if self.needs_vigor(play.sheets)
            && let [vigor] = words
        {
            let page = play.sheets[weaver].weave_mut();
            page.write(&format!("Vigor {vigor}"), Edit::Amend)?;
        }
        let house_rules = &play.sheets.house_rules;
        let check = Check::roll(&play.sheets[weaver], Trait::Vigor, house_rules, play.dice)?;
        self.interruptions.push(check);
        if !check.passes() {
            self.stage = WeavingStage::Fizzled;
        }
        Ok(())
    }
}

impl Procedure for Weaving {
    type Move = WeavingMove;
    type Event = WeavingEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, WeavingMove)> {
        let moves = match self.stage {
            _ if self.is_over() => {
                let on_effect = self.draft.aftermath.moves(sheets).into_iter();
                on_effect.map(WeavingMove::Effect).collect()
            }
            WeavingStage::Held { .. } if self.owes_check => vec![WeavingMove::Interrupted],
            WeavingStage::Held { round } if round + 1 < self.potency.rounds() => {
                vec![WeavingMove::NextRound, WeavingMove::Interrupted]
            }
            WeavingStage::Held { .. } => vec![WeavingMove::Release, WeavingMove::Interrupted],
            _ => self
                .draft
                .choices()
                .into_iter()
                .map(WeavingMove::Choose)
                .collect(),
        };
        let seat = Seat::from(self.draft.weaver);
        moves.into_iter().map(|chosen| (seat, chosen)).collect()
    }

    fn play(
        &mut self,
        choice: Choice<WeavingMove>,
        play: &mut Play,
    ) -> Result<Vec<WeavingEvent>, Refusal> {
        if self.takes_a_turn(&choice.chosen) {
            play.sheets.require_turn(self.draft.weaver)?;
        }
        match choice.chosen {
            WeavingMove::NextRound => self.next_round(),
            WeavingMove::Release => self.release(play)?,
            WeavingMove::Interrupted => self.check_concentration(&choice.words, play)?,
            WeavingMove::Choose(chosen) => {
                self.draft.choose(chosen);
                self.finish_if_chosen(play);
            }
            WeavingMove::Effect(chosen) => {
                let declared = (self.duration, self.potency);
                self.draft
                    .play_on_effect(chosen, &choice.words, declared, play.sheets)?;
                return Ok(vec![WeavingEvent::EffectChanged(self.clone())]);
            }
        }
        Ok(self.events())
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        if self.is_over() {
            return Vec::new();
        }
        vec![self.draft.weaver.into()]
    }

    fn step(&self) -> usize {
        match self.stage {
            WeavingStage::Held { round } => round + self.interruptions.len() - self.hits,
            _ => 0,
        }
    }

    /// The weaver may call it off only until a die has been rolled for it.
    fn canceller(&self) -> Canceller {
        match self.stage {
            WeavingStage::Held { .. } if self.interruptions.is_empty() => {
                Canceller::Character(self.draft.weaver)
            }
            WeavingStage::Held { .. } => Canceller::Gm,
            _ => Canceller::Nobody,
        }
    }

    fn wants_bystanders(&self) -> bool {
        self.draft.aftermath.awaits_target
    }

    fn look_around(&mut self, play: &mut Play) -> Vec<WeavingEvent> {
        self.draft.land(self.duration, self.potency, play);
        self.events()
    }

    fn reveal(&self, sheets: &mut Sheets) {
        self.draft.aftermath.reveal(sheets);
    }

    fn is_kept_up(&self) -> bool {
        matches!(self.stage, WeavingStage::Held { .. })
    }

    fn takes_a_turn(&self, chosen: &WeavingMove) -> bool {
        matches!(chosen, WeavingMove::NextRound | WeavingMove::Release)
    }

    /// A weaver whose Vigor is not known must press `Interrupted`, which asks for it.
    fn interrupt(&mut self, play: &mut Play) -> Result<Vec<WeavingEvent>, Refusal> {
        if self.needs_vigor(play.sheets) && !play.sheets[self.draft.weaver].is_out_of_play() {
            self.owes_check = true;
            return Ok(Vec::new());
        }
        let checks_before = self.interruptions.len();
        self.check_concentration(&[], play)?;
        self.hits += self.interruptions.len() - checks_before;
        Ok(self.events())
    }

    fn expire(&mut self, _: &mut Play) -> Result<Expiry<WeavingEvent>, Refusal> {
        Ok(Expiry::Lapses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::CharacterId;
    use crate::rules::common::testing::{Tabletop, pc};
    use crate::rules::weave::Column;

    fn krisga(line: &str) -> (Tabletop, CharacterId) {
        let top = Tabletop::new([pc("Krisga").with_weave(line)]);
        let [krisga] = top.ids();
        (top, krisga)
    }

    fn cast(top: &mut Tabletop, potency: Potency, release: Release) -> Weaving {
        let [weaver] = top.ids();
        let draft = SpellDraft::new(&top.sheets[weaver], None).unwrap();
        top.start(|play| Weaving::start(draft, Duration::Instant, potency, release, play))
    }

    fn spell(weaving: &Weaving) -> String {
        weaving.draft.spell.as_ref().unwrap().to_string()
    }

    #[test]
    fn the_gruntlebugs_example() {
        let (mut top, _) = krisga("");
        let woven = cast(top.dice("5 6 2 4"), Potency::Normal, Release::AsUsual);
        assert_eq!(spell(&woven), "Vanish & Banish / Elements / Random Area");

        let failed = cast(top.dice("3"), Potency::Normal, Release::AsUsual);
        assert_eq!(failed.draft.spell, None);
        assert_eq!(failed.moves(&top.sheets), []);
        assert_eq!(failed.weaves_since_rest, Some(2));
    }

    #[test]
    fn a_long_weave_is_rolled_in_its_last_round_and_each_interruption_is_a_check() {
        let (mut top, krisga) = krisga("Vigor 11");
        top.dice("3 3 4  1 1 1  6 1 1 1");
        let mut weaving = cast(&mut top, Potency::Triple, Release::AsUsual);
        assert_eq!(weaving.canceller(), Canceller::Character(krisga));

        top.play(&mut weaving, krisga, WeavingMove::Interrupted);
        assert_eq!(weaving.canceller(), Canceller::Gm);
        top.play(&mut weaving, krisga, WeavingMove::NextRound);
        top.play(&mut weaving, krisga, WeavingMove::Interrupted);
        top.play(&mut weaving, krisga, WeavingMove::Release);
        assert_eq!(
            spell(&weaving),
            "Conjure & Summon / Dimensions / Chosen Area"
        );
        assert!(weaving.risks_burn());
    }

    #[test]
    fn an_interruption_ends_a_short_weave_with_no_check_and_a_long_one_on_a_failure() {
        for (potency, checks) in [(Potency::Normal, 0), (Potency::Double, 1)] {
            let (mut top, krisga) = krisga("Vigor 11");
            let mut weaving = cast(top.dice("3 4 4"), potency, Release::Held);
            top.play(&mut weaving, krisga, WeavingMove::Interrupted);
            assert_eq!(weaving.stage, WeavingStage::Fizzled);
            assert_eq!(weaving.interruptions.len(), checks);
        }
    }

    #[test]
    fn a_typed_vigor_is_taken_only_where_the_sheet_has_none() {
        for (line, score) in [("", 13), ("Vigor 5", 5)] {
            let (mut top, krisga) = krisga(line);
            let mut weaving = cast(&mut top, Potency::Double, Release::AsUsual);
            top.attempt(&mut weaving, krisga, WeavingMove::Interrupted, &["13"])
                .unwrap();
            assert_eq!(weaving.interruptions[0].score, score);
        }
    }

    #[test]
    fn a_mastered_column_is_chosen_after_the_d6_and_before_the_other_dice() {
        let (mut top, krisga) = krisga("");
        top.sheets[krisga]
            .weave_mut()
            .master(Column::Thread)
            .unwrap();
        let mut weaving = cast(top.dice("4 1 6"), Potency::Normal, Release::AsUsual);
        assert_eq!(weaving.draft.spell, None);
        assert_eq!(weaving.canceller(), Canceller::Nobody);

        let column = Column::Thread;
        let illusion = WeavingMove::Choose(ColumnChoice { column, row: 2 });
        top.play(&mut weaving, krisga, illusion);
        assert_eq!(spell(&weaving), "Conjure & Summon / Illusion & Form / Self");
    }

    #[test]
    fn a_held_weave_lapses_with_time_and_cannot_be_released_after_a_burn() {
        let (mut top, krisga) = krisga("");
        let mut weaving = cast(&mut top, Potency::Double, Release::AsUsual);
        assert_eq!(top.run(|play| weaving.expire(play)), Ok(Expiry::Lapses));

        top.sheets[krisga].weave_mut().burned = true;
        let released = top.attempt(&mut weaving, krisga, WeavingMove::Release, &[]);
        assert!(released.is_err());
    }
}
