//! A duel: who agrees to it, who weaves and who counters.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::attempt::{count_weave, require_unburned};
use super::{Attempt, ColumnChoice, Duration, EffectMove, Potency, SpellDraft};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{
    Answer, Canceller, Choice, Consent, Expiry, Opening, Play, Procedure, Seat, Sheets,
};
use crate::text::Passage;

/// In one duel.
pub const MOST_WEAVERS: usize = 8;

/// What one weaver's d6 lets them do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelPart {
    /// They drop out.
    Fails,
    /// They get a spell.
    Weaves,
    /// They may twist the effect.
    Counters,
    /// They succeeded, but are neither lowest nor highest.
    Watches,
}

impl DuelPart {
    /// Of those who succeed, the lowest weave and the highest counter. If they are level, or alone,
    /// they all weave.
    pub(super) fn of_each(attempts: &[Attempt]) -> Vec<Self> {
        let successes = attempts.iter().filter(|attempt| attempt.succeeds());
        let lowest = successes.clone().min();
        let highest = successes.max();
        let part = |attempt: &Attempt| {
            if !attempt.succeeds() {
                Self::Fails
            } else if Some(attempt) == lowest {
                Self::Weaves
            } else if Some(attempt) == highest {
                Self::Counters
            } else {
                Self::Watches
            }
        };
        attempts.iter().map(part).collect()
    }
}

/// How one weaver counters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Twist {
    /// Who counters.
    pub weaver: CharacterId,
    /// Their player's own words.
    pub words: Passage,
}

/// Two or more weavers who weave at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duel {
    /// Each weaver who has not declined, with their spell. The challenger is first.
    pub drafts: Vec<SpellDraft>,
    /// How long every spell in it lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub duration: Duration,
    /// How strong every spell in it is. All of them take the same rounds, so none waits on a card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub potency: Potency,
    consent: Consent,

    /// One for each draft, once everyone has answered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attempts: Vec<Attempt>,
    /// The counters that have been told.
    #[serde(default, skip_serializing_if = "is_default")]
    pub twists: Vec<Twist>,
}

/// What a weaver can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DuelMove {
    /// Accept the duel, or decline it.
    Answer(Answer),
    /// Choose from a mastered column.
    Choose(ColumnChoice),
    /// Say, in the player's own words, how they twist the effect.
    Counter,
    /// Do something about their own spell, if it lasts.
    Effect(EffectMove),
}

/// What happens in a duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DuelEvent {
    /// It was called for, and waits for answers.
    Called(Duel),
    /// This weaver answered.
    Answered(CharacterId, Answer),
    /// The d6s fell, or the last choice was made and the spells were rolled.
    Rolled(Duel),
    /// A weaver told their counter.
    Countered(Twist),
    /// A weaver described their effect, or set it off.
    EffectChanged(Box<SpellDraft>),
}

impl Duel {
    /// Calls for a duel, and rolls it if the mover plays everyone in it. Opponents weave on the
    /// first table.
    pub fn start(
        challenger: SpellDraft,
        opponents: &[CharacterId],
        duration: Duration,
        potency: Potency,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        duration.require_room(play.sheets)?;
        if opponents.contains(&challenger.weaver) {
            let name = &play.sheets[challenger.weaver].name;
            refuse!("{name} cannot duel themselves.");
        }
        if opponents.len() >= MOST_WEAVERS {
            refuse!("A duel holds {MOST_WEAVERS} weavers at most.");
        }
        let mut drafts = vec![challenger];
        for &opponent in opponents {
            drafts.push(SpellDraft::new(&play.sheets[opponent], None)?);
        }
        for draft in &drafts {
            // A player may not probe an NPC's sheet, so its burn is found when a GM accepts.
            let weaver = &play.sheets[draft.weaver];
            if play.mover.is_gm || !weaver.is_npc() {
                require_unburned(weaver)?;
            }
        }

        let weavers = drafts.iter().map(|draft| draft.weaver);
        let consent = Consent::ask(weavers, |id| play.plays(id).then_some(Answer::Yes));
        let mut procedure = Self {
            drafts,
            duration,
            potency,
            consent,
            attempts: Vec::new(),
            twists: Vec::new(),
        };
        let events = if procedure.is_asking() {
            vec![DuelEvent::Called(procedure.clone())]
        } else {
            procedure.roll(play)?
        };

        Ok(Opening { procedure, events })
    }

    /// Whether so many have declined that nobody is left to duel.
    pub fn is_off(&self) -> bool {
        self.drafts.len() < 2
    }

    /// Whether it waits for somebody to accept or decline.
    pub fn is_asking(&self) -> bool {
        !self.is_off() && !self.consent.is_complete()
    }

    /// Those who have declined.
    pub fn declined(&self) -> Vec<CharacterId> {
        self.consent.who_said(Answer::No)
    }

    /// Each weaver's part, in the order of the drafts. It is empty until the d6s are rolled.
    pub fn parts(&self) -> Vec<DuelPart> {
        DuelPart::of_each(&self.attempts)
    }

    /// The weavers who have one part.
    pub fn those_who(&self, wanted: DuelPart) -> Vec<CharacterId> {
        let parts = self.drafts.iter().zip(self.parts());
        let matching = parts.filter(|(_, part)| *part == wanted);
        matching.map(|(draft, _)| draft.weaver).collect()
    }

    /// The spell of the first weaver who has a mastered column to choose from.
    pub fn draft_to_choose(&self) -> Option<&SpellDraft> {
        self.position_to_choose().map(|at| &self.drafts[at])
    }

    fn position_to_choose(&self) -> Option<usize> {
        let mut weaving = self
            .parts()
            .into_iter()
            .positions(|part| part == DuelPart::Weaves);
        weaving.find(|&at| self.drafts[at].needs_a_choice())
    }

    fn answer(
        &mut self,
        weaver: CharacterId,
        answer: Answer,
        play: &mut Play,
    ) -> Result<Vec<DuelEvent>, Refusal> {
        match answer {
            Answer::Yes => require_unburned(&play.sheets[weaver])?,
            Answer::No => self.drafts.retain(|draft| draft.weaver != weaver),
        }
        self.consent.record(weaver, answer);
        let mut events = vec![DuelEvent::Answered(weaver, answer)];
        if !self.is_off() && !self.is_asking() {
            events.extend(self.roll(play)?);
        }
        Ok(events)
    }

    fn roll(&mut self, play: &mut Play) -> Result<Vec<DuelEvent>, Refusal> {
        for draft in &self.drafts {
            count_weave(draft.weaver, play.sheets)?;
            self.attempts.push(Attempt::roll(play.dice));
        }
        if self.position_to_choose().is_none() {
            self.roll_spells(play);
        }
        Ok(self.rolled())
    }

    /// The spells are not told until they have their random targets.
    fn rolled(&self) -> Vec<DuelEvent> {
        Vec::from_iter((!self.wants_bystanders()).then(|| DuelEvent::Rolled(self.clone())))
    }

    /// No spell is rolled until everyone has chosen, so that nobody chooses knowing another's dice.
    fn choose(&mut self, choice: ColumnChoice, play: &mut Play) -> Vec<DuelEvent> {
        if let Some(at) = self.position_to_choose() {
            self.drafts[at].choose(choice);
        }
        if self.position_to_choose().is_some() {
            return Vec::new();
        }
        self.roll_spells(play);
        self.rolled()
    }

    fn roll_spells(&mut self, play: &mut Play) {
        let parts = self.parts();
        for (draft, part) in self.drafts.iter_mut().zip(parts) {
            if part == DuelPart::Weaves {
                draft.finish(self.duration, self.potency, play);
            }
        }
    }
}

impl Procedure for Duel {
    type Move = DuelMove;
    type Event = DuelEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, DuelMove)> {
        if self.is_asking() {
            let answers = [Answer::Yes, Answer::No].map(DuelMove::Answer);
            return self.consent.moves(&answers);
        }
        if let Some(draft) = self.draft_to_choose() {
            let seat = Seat::from(draft.weaver);
            let choices = draft.choices().into_iter();
            return choices
                .map(|choice| (seat, DuelMove::Choose(choice)))
                .collect();
        }
        let mut countering = self.those_who(DuelPart::Counters);
        countering.retain(|&id| self.twists.iter().all(|twist| twist.weaver != id));
        let seats = countering.into_iter().map(Seat::from);
        let mut moves = seats.map(|seat| (seat, DuelMove::Counter)).collect_vec();
        for draft in &self.drafts {
            let on_effect = draft.aftermath.moves(sheets).into_iter();
            moves.extend(on_effect.map(|chosen| (draft.weaver.into(), DuelMove::Effect(chosen))));
        }
        moves
    }

    fn play(
        &mut self,
        choice: Choice<DuelMove>,
        play: &mut Play,
    ) -> Result<Vec<DuelEvent>, Refusal> {
        let weaver = choice.character();
        match choice.chosen {
            DuelMove::Answer(answer) => self.answer(weaver, answer, play),
            DuelMove::Choose(chosen) => Ok(self.choose(chosen, play)),
            DuelMove::Counter => {
                let words = choice.text("The counter")?;
                let twist = Twist { weaver, words };
                self.twists.push(twist.clone());
                Ok(vec![DuelEvent::Countered(twist)])
            }
            DuelMove::Effect(chosen) => {
                let declared = (self.duration, self.potency);
                let own = self.drafts.iter_mut().find(|draft| draft.weaver == weaver);
                let own = own.expect("an effect's moves are its weaver's");
                own.play_on_effect(chosen, &choice.words, declared, play.sheets)?;
                Ok(vec![DuelEvent::EffectChanged(own.clone().into())])
            }
        }
    }

    /// A counter is only narration, so nothing waits for one.
    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        if self.is_asking() {
            return self.consent.waiting_for();
        }
        Vec::from_iter(self.draft_to_choose().map(|draft| draft.weaver.into()))
    }

    fn canceller(&self) -> Canceller {
        if self.is_asking() {
            return Canceller::Character(self.drafts[0].weaver);
        }
        Canceller::Nobody
    }

    fn wants_bystanders(&self) -> bool {
        self.drafts
            .iter()
            .any(|draft| draft.aftermath.awaits_target)
    }

    fn look_around(&mut self, play: &mut Play) -> Vec<DuelEvent> {
        for draft in &mut self.drafts {
            if draft.aftermath.awaits_target {
                draft.land(self.duration, self.potency, play);
            }
        }
        self.rolled()
    }

    fn needs(&self, character: CharacterId) -> bool {
        self.drafts.iter().any(|draft| draft.weaver == character)
    }

    fn expire(&mut self, _: &mut Play) -> Result<Expiry<DuelEvent>, Refusal> {
        Ok(Expiry::Lapses)
    }
}

#[cfg(test)]
mod tests {
    use super::DuelPart::{Counters, Fails, Watches, Weaves};
    use super::*;
    use crate::rules::common::testing::{Tabletop, extra, npc, pc};
    use crate::rules::weave::Column;

    const ACCEPT: DuelMove = DuelMove::Answer(Answer::Yes);
    const DECLINE: DuelMove = DuelMove::Answer(Answer::No);

    /// The first character challenges all the others.
    fn call(top: &mut Tabletop) -> Duel {
        let ids = top.sheets.iter().map(|weaver| weaver.id).collect_vec();
        let challenger = SpellDraft::new(&top.sheets[ids[0]], None).unwrap();
        top.start(|play| {
            Duel::start(
                challenger,
                &ids[1..],
                Duration::Instant,
                Potency::Normal,
                play,
            )
        })
    }

    fn spells(duel: &Duel) -> Vec<String> {
        let spells = duel.drafts.iter().filter_map(|draft| draft.spell.as_ref());
        spells.map(ToString::to_string).collect()
    }

    #[test]
    fn each_way_a_duel_falls() {
        let parts = |faces: &[i32]| {
            DuelPart::of_each(&faces.iter().map(|&face| Attempt { face }).collect_vec())
        };
        assert_eq!(parts(&[3, 1]), [Fails, Fails]);
        assert_eq!(parts(&[6, 3]), [Weaves, Fails]);
        assert_eq!(parts(&[5, 5, 2]), [Weaves, Weaves, Fails]);
        assert_eq!(
            parts(&[6, 4, 5, 4, 6]),
            [Counters, Weaves, Watches, Weaves, Counters]
        );
    }

    #[test]
    fn the_necroweaver_example() {
        let krisga = pc("Krisga");
        let necroweaver = extra("Necroweaver", &krisga);
        let mut top = Tabletop::new([krisga, necroweaver]);
        let duel = call(top.dice("4 4  5 6 6  2 4 2"));
        assert_eq!(
            spells(&duel),
            [
                "Protect & Negate / Space & Time / Self",
                "Harm & Destroy / Life & Death / Chosen Target"
            ]
        );
    }

    #[test]
    fn nothing_is_rolled_or_counted_until_all_have_answered_and_the_highest_counters_once() {
        let mut top = Tabletop::new([pc("Krisga"), pc("Jin"), pc("Aldric")]);
        let [_, jin, aldric] = top.ids();
        let mut duel = call(top.dice("4 6  1 1 1"));
        top.play(&mut duel, jin, ACCEPT);
        assert_eq!(top.sheets[jin].weave().weaves_since_rest, 0);

        top.play(&mut duel, aldric, DECLINE);
        assert_eq!(duel.parts(), [Weaves, Counters]);
        assert_eq!(top.sheets[jin].weave().weaves_since_rest, 1);
        assert_eq!(top.sheets[aldric].weave().weaves_since_rest, 0);
        assert!(!duel.needs(aldric));

        top.attempt(&mut duel, jin, DuelMove::Counter, &["It turns back"])
            .unwrap();
        assert_eq!(duel.moves(&top.sheets), []);
    }

    #[test]
    fn a_player_cannot_find_out_that_an_npc_is_burned_by_calling_for_a_duel() {
        let mut top = Tabletop::new([pc("Krisga"), npc("Duke")]);
        let [_, duke] = top.ids();
        top.sheets[duke].weave_mut().burned = true;
        let mut duel = call(&mut top);
        assert!(top.attempt(&mut duel, duke, ACCEPT, &[]).is_err());

        top.play(&mut duel, duke, DECLINE);
        assert!(duel.is_off());
        assert_eq!(duel.moves(&top.sheets), []);
    }

    #[test]
    fn no_spell_is_rolled_while_a_choice_is_open_and_the_choice_lapses_with_time() {
        let imp = pc("Imp");
        let mut master = extra("Master", &imp);
        master.weave_mut().master(Column::Target).unwrap();
        let mut top = Tabletop::new([imp, master]);
        let [_, master] = top.ids();
        let mut duel = call(top.dice("5 5"));
        assert!(spells(&duel).is_empty());
        assert_eq!(duel.canceller(), Canceller::Nobody);
        assert_eq!(top.run(|play| duel.expire(play)), Ok(Expiry::Lapses));

        let column = Column::Target;
        top.play(
            &mut duel,
            master,
            DuelMove::Choose(ColumnChoice { column, row: 5 }),
        );
        assert_eq!(spells(&duel).len(), 2);
    }
}
