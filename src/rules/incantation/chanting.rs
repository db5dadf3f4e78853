//! Singing a song: the roll, moving its shifts about, and waiting for those whom it reaches.

use serde::{Deserialize, Serialize};

use super::landing::{land, prolong};
use super::{Adjustment, Impact, Intent, Landing, Mode, Plan, Step, art};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{
    Answer, Canceller, Choice, Consent, Expiry, Opening, Play, Procedure, Refund, Seat, Sheets,
    Window,
};
use crate::rules::fate::{OpenRoll, Spend, note_consequences};

const SECONDS_A_TURN: u64 = 30;

/// One singing of a song.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chanting {
    /// The song, its targets and its shifts.
    pub plan: Plan,
    /// The chanter's roll.
    pub art: OpenRoll,
    /// How far it has got.
    pub stage: Stage,
    /// What it has done to each target so far.
    #[serde(default, skip_serializing_if = "is_default")]
    pub landings: Vec<Landing>,
    /// What came back to the chanter, because the song reached nobody.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refunds: Vec<Refund>,
    /// A long casting time outside a conflict, until a GM has moved the clock by it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub time_owed: Option<Step>,
}

/// How far a song has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The chanter may still move shifts, and spend on the roll.
    Allocating,
    /// In a conflict, a slow song is taking its chanter's turns.
    Underway {
        /// How many it has taken.
        turns_taken: u64,
        /// How many it takes in all.
        turns: u64,
    },
    /// A hit on the chanter ended it before it was sung.
    Broken,

    /// It is sung, and lands on each target once their player has accepted it.
    Sung(Consent),
    /// The roll stayed below +0.
    Failed,
}

/// What can be done to a song.
#[derive(Clone, Debug, PartialEq)]
pub enum ChantingMove {
    /// The chanter sings it as it stands, or lets it fail.
    Done,
    /// Give another turn to a slow song.
    SingOn,

    /// The chanter changes the roll.
    Spend(Spend),
    /// The chanter moves a shift.
    Adjust(Adjustment),
    /// A target's player accepts it. Only Help can be declined.
    Answer(Answer),
    /// A target's player accepts Help, and will whenever this chanter gives it.
    AlwaysAccept,
    /// A GM lets the casting time pass.
    MoveClock,
}

/// What happens to a song.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChantingEvent {
    /// The dice fell, and here is how it then stood.
    Rolled(Chanting),
    /// The chanter changed the roll or the allocation.
    Changed(Chanting),
    /// The chanter let it fail.
    Failed(Chanting),
    /// It was sung, and landed on those who did not have to be asked.
    Sung {
        /// How it then stood.
        chanting: Chanting,
        /// How long it took.
        casting_time: Step,
    },
    /// A target's player answered.
    Answered(Landing),
    /// It reached nobody, so the chanter got this back.
    Refunded(Refund),
    /// This much game time is to pass.
    Took(Step),
}

impl Chanting {
    /// Rolls Art for a song at `targets`. More can be named after the roll.
    pub fn start(
        chanter: CharacterId,
        intent: Intent,
        targets: Vec<CharacterId>,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        intent.check()?;
        let art = art::roll(chanter, &art::for_a_song(), play);
        let plan = Plan::new(intent, chanter, targets, art.total(), play.sheets);
        plan.require_may_aid(&plan.targets, play.sheets)?;
        let mut procedure = Self {
            plan,
            art,
            stage: Stage::Allocating,
            landings: Vec::new(),
            refunds: Vec::new(),
            time_owed: None,
        };
        procedure.fail_if_hopeless(play.sheets);
        let events = vec![ChantingEvent::Rolled(procedure.clone())];
        Ok(Opening { procedure, events })
    }

    /// Who sings it.
    pub fn chanter(&self) -> CharacterId {
        self.art.roller
    }

    /// Whether the roll is below +0, where a song fails.
    pub fn is_failing(&self) -> bool {
        self.art.total() < 0
    }

    /// The shifts that are unspent. It is negative while the plan costs more than the roll gave.
    pub fn shifts_left(&self) -> i32 {
        self.art.total() - self.plan.allocation.cost()
    }

    /// How long it takes to sing, under the table's house rules.
    pub fn casting_time(&self, sheets: &Sheets) -> Step {
        let allocation = &self.plan.allocation;
        allocation.casting_time(self.art.total(), &sheets.house_rules)
    }

    fn can_be_finished(&self) -> bool {
        self.is_failing() || (self.shifts_left() >= 0 && !self.plan.targets.is_empty())
    }

    fn fail_if_hopeless(&mut self, sheets: &Sheets) {
        if self.is_failing() && !self.art.is_open_in(&Window::default(), sheets) {
            self.stage = Stage::Failed;
        }
    }

    fn chanters_moves(&self, sheets: &Sheets) -> Vec<ChantingMove> {
        let mut moves = Vec::new();
        if self.can_be_finished() {
            moves.push(ChantingMove::Done);
        }
        moves.extend(self.art.spends(sheets).into_iter().map(ChantingMove::Spend));
        if !self.is_failing() {
            let adjustments = self
                .plan
                .adjustments(self.chanter(), self.art.total(), sheets);
            moves.extend(adjustments.into_iter().map(ChantingMove::Adjust));
        }
        moves
    }

    /// Sings it, or lets it fail. It lands at once on each target whom the mover may act for.
    fn finish(&mut self, play: &mut Play) -> Result<Vec<ChantingEvent>, Refusal> {
        play.sheets.require_free_to_use_magic(self.chanter())?;
        if self.is_failing() {
            self.stage = Stage::Failed;
            return Ok(vec![ChantingEvent::Failed(self.clone())]);
        }
        let turns = self.turns_needed(play.sheets);
        if turns > 1 {
            self.stage = Stage::Underway {
                turns_taken: 1,
                turns,
            };
            return Ok(vec![ChantingEvent::Changed(self.clone())]);
        }
        self.sing(play)
    }

    /// How many of the chanter's turns it takes: in a conflict, one for each half minute.
    pub fn turns_needed(&self, sheets: &Sheets) -> u64 {
        if !sheets.is_in_conflict(self.chanter()) {
            return 1;
        }
        self.casting_time(sheets)
            .seconds()
            .div_ceil(SECONDS_A_TURN)
            .max(1)
    }

    /// Once the conflict is over, nothing is left to break the song.
    fn sing_on(&mut self, play: &mut Play) -> Result<Vec<ChantingEvent>, Refusal> {
        play.sheets.require_turn(self.chanter())?;
        let is_in_conflict = play.sheets.is_in_conflict(self.chanter());
        if let Stage::Underway { turns_taken, turns } = &mut self.stage {
            *turns_taken += 1;
            if is_in_conflict && turns_taken < turns {
                return Ok(vec![ChantingEvent::Changed(self.clone())]);
            }
        }
        self.sing(play)
    }

    fn sing(&mut self, play: &mut Play) -> Result<Vec<ChantingEvent>, Refusal> {
        play.sheets.require_free_to_use_magic(self.chanter())?;
        let reached = self.plan.reached().iter().copied();
        let is_help = self.plan.chant.mode == Mode::Help;
        let is_welcome = |id| is_help && play.sheets[id].always_allows(self.chanter());
        let agreed = |id| (play.may_play(id) || is_welcome(id)).then_some(Answer::Yes);
        let consent = Consent::ask(reached, agreed);
        let casting_time = self.casting_time(play.sheets);
        let has_taken_turns = play.sheets.is_in_conflict(self.chanter());
        if casting_time >= Step::fifteen_minutes() && !has_taken_turns {
            self.time_owed = Some(casting_time);
        }
        for target in consent.who_said(Answer::Yes) {
            self.land_on(target, play)?;
        }
        self.stage = Stage::Sung(consent);
        let mut events = vec![ChantingEvent::Sung {
            chanting: self.clone(),
            casting_time,
        }];
        events.extend(self.refund_if_wasted(play));
        Ok(events)
    }

    fn land_on(&mut self, target: CharacterId, play: &mut Play) -> Result<Landing, Refusal> {
        self.plan.require_may_aid(&[target], play.sheets)?;
        let landing = land(&self.plan, &mut play.sheets[target])?;
        if landing.has_reached() {
            play.ledger.make_final();
        }
        if let Impact::Harmed { blow, name } = &landing.impact
            && landing.has_reached()
        {
            play.sheets.just_hit.push(target);
            let side = play.sheets.scene.side_of(&play.sheets[self.chanter()]);
            let count = i32::from(blow.consequence.is_some() && !blow.takes_out);
            note_consequences(target, name, count, Some(side), play.sheets);
        }
        self.landings.push(landing.clone());
        Ok(landing)
    }

    fn answer(
        &mut self,
        target: CharacterId,
        answer: Answer,
        play: &mut Play,
    ) -> Result<Vec<ChantingEvent>, Refusal> {
        if let Stage::Sung(consent) = &mut self.stage {
            consent.record(target, answer);
        }
        let landing = match answer {
            Answer::Yes => self.land_on(target, play)?,
            Answer::No => {
                let declined = Landing::missed(target, Impact::Declined);
                self.landings.push(declined.clone());
                declined
            }
        };
        let mut events = vec![ChantingEvent::Answered(landing)];
        events.extend(self.refund_if_wasted(play));
        Ok(events)
    }

    /// The song took effect when that time was over, so none of it comes off what the song left.
    fn move_clock(&mut self, sheets: &mut Sheets) -> Vec<ChantingEvent> {
        let Some(took) = self.time_owed.take() else {
            return Vec::new();
        };
        for landing in &self.landings {
            prolong(&self.plan, &mut sheets[landing.target], took.seconds());
        }
        vec![ChantingEvent::Took(took)]
    }

    /// A song that ends without reaching anybody has thrown its roll away, so what was paid on the
    /// roll comes back.
    fn refund_if_wasted(&mut self, play: &mut Play) -> Vec<ChantingEvent> {
        let is_over = self.waiting_for(play.sheets).is_empty();
        let was_aimed = !self.landings.is_empty();
        if is_over && was_aimed && !self.landings.iter().any(Landing::has_reached) {
            self.refunds = play.refund(|_| true);
        }
        let refunds = self.refunds.iter().cloned();
        refunds.map(ChantingEvent::Refunded).collect()
    }

    /// Whether the chanter's own `Done` would end it, with nobody left to ask. The mover here is
    /// the GM who lets time pass, and that is nobody's consent to a player's song.
    fn needs_only_done(&self, play: &Play) -> bool {
        let chanter = self.chanter();
        let player = play.sheets[chanter].player;
        let needs_no_asking = |&target: &CharacterId| {
            play.sheets[target].player == player || (play.plays(chanter) && play.may_play(target))
        };
        let asks_nobody = self.is_failing() || self.plan.reached().iter().all(needs_no_asking);
        let is_quick = self.turns_needed(play.sheets) == 1;
        self.stage == Stage::Allocating && self.can_be_finished() && asks_nobody && is_quick
    }
}

impl Procedure for Chanting {
    type Move = ChantingMove;
    type Event = ChantingEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, ChantingMove)> {
        let accept = ChantingMove::Answer(Answer::Yes);
        let decline = ChantingMove::Answer(Answer::No);
        match &self.stage {
            Stage::Allocating => {
                let seat = Seat::from(self.chanter());
                let moves = self.chanters_moves(sheets).into_iter();
                moves.map(|chosen| (seat, chosen)).collect()
            }
            Stage::Sung(consent) if consent.is_complete() => {
                Vec::from_iter(self.time_owed.map(|_| (Seat::Gm, ChantingMove::MoveClock)))
            }
            Stage::Sung(consent) if self.plan.chant.mode == Mode::Help => {
                consent.moves(&[accept, ChantingMove::AlwaysAccept, decline])
            }
            Stage::Sung(consent) => consent.moves(&[accept]),
            Stage::Underway { .. } => vec![(self.chanter().into(), ChantingMove::SingOn)],
            Stage::Failed | Stage::Broken => Vec::new(),
        }
    }

    fn play(
        &mut self,
        choice: Choice<ChantingMove>,
        play: &mut Play,
    ) -> Result<Vec<ChantingEvent>, Refusal> {
        match &choice.chosen {
            ChantingMove::Done => self.finish(play),
            ChantingMove::SingOn => self.sing_on(play),
            ChantingMove::Spend(spend) => {
                self.art.spend(spend, &choice.words, play)?;
                self.plan.suggest_power(self.art.total(), play.sheets);
                self.fail_if_hopeless(play.sheets);
                Ok(vec![ChantingEvent::Changed(self.clone())])
            }
            ChantingMove::Adjust(adjustment) => {
                self.plan.require_may_aid(&choice.named, play.sheets)?;
                self.plan
                    .adjust(*adjustment, &choice.words, &choice.named)?;
                self.plan.suggest_power(self.art.total(), play.sheets);
                Ok(vec![ChantingEvent::Changed(self.clone())])
            }
            ChantingMove::Answer(answer) => self.answer(choice.character(), *answer, play),
            ChantingMove::AlwaysAccept => {
                play.befriend(choice.character(), self.chanter())?;
                self.answer(choice.character(), Answer::Yes, play)
            }
            ChantingMove::MoveClock => Ok(self.move_clock(play.sheets)),
        }
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        match &self.stage {
            Stage::Allocating | Stage::Underway { .. } => vec![self.chanter().into()],
            Stage::Sung(consent) => consent.waiting_for(),
            Stage::Failed | Stage::Broken => Vec::new(),
        }
    }

    fn canceller(&self) -> Canceller {
        match self.stage {
            Stage::Allocating | Stage::Underway { .. } => Canceller::Character(self.chanter()),
            Stage::Sung(_) | Stage::Failed | Stage::Broken => Canceller::Gm,
        }
    }

    fn needs(&self, character: CharacterId) -> bool {
        match &self.stage {
            Stage::Sung(consent) if character != self.chanter() => {
                consent.pending().contains(&character)
            }
            _ => character == self.chanter() || self.plan.targets.contains(&character),
        }
    }

    fn occupies(&self) -> Option<CharacterId> {
        let is_open = match &self.stage {
            Stage::Allocating | Stage::Underway { .. } => true,
            Stage::Sung(consent) => !consent.is_complete(),
            Stage::Failed | Stage::Broken => false,
        };
        is_open.then_some(self.chanter())
    }

    fn expire(&mut self, play: &mut Play) -> Result<Expiry<ChantingEvent>, Refusal> {
        if self.needs_only_done(play) {
            return self.finish(play).map(Expiry::Lands);
        }
        Ok(Expiry::Lapses)
    }

    fn step(&self) -> usize {
        match self.stage {
            Stage::Underway { turns_taken, .. } => turns_taken as usize,
            _ => 0,
        }
    }

    fn wants_bystanders(&self) -> bool {
        self.stage == Stage::Allocating
    }

    fn is_kept_up(&self) -> bool {
        matches!(self.stage, Stage::Underway { .. })
    }

    fn interrupt(&mut self, _: &mut Play) -> Result<Vec<ChantingEvent>, Refusal> {
        self.stage = Stage::Broken;
        Ok(vec![ChantingEvent::Failed(self.clone())])
    }

    fn keep_rolls(&self, sheets: &mut Sheets) {
        self.art.leave_standing(&art::for_a_song(), sheets);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Mover;
    use crate::rules::common::testing::{Tabletop, extra, npc, pc};
    use crate::rules::common::time::{DAY, Lapse};
    use crate::rules::fate::Benefit;
    use crate::text::Name;

    const INVOKE: ChantingMove = ChantingMove::Spend(Spend::Unnamed(Benefit::PlusTwo));
    const ACCEPT: ChantingMove = ChantingMove::Answer(Answer::Yes);
    const ALWAYS_ACCEPT: ChantingMove = ChantingMove::AlwaysAccept;
    const DECLINE: ChantingMove = ChantingMove::Answer(Answer::No);

    /// Rain, who is the mover, Rain's own wolf, and another player's Rian.
    fn tabletop() -> Tabletop {
        let rain = pc("Rain").with_fate("Art 3");
        let wolf = extra("Wolf", &rain).with_fate("Endurance 1");
        Tabletop::new([rain, wolf, pc("Rian").with_fate("Endurance 1")])
    }

    fn chant(top: &mut Tabletop, mode: Mode, targets: &[CharacterId], faces: &str) -> Chanting {
        let chanter = top.sheets.iter().next().unwrap().id;
        let intent = Intent::of(mode, "Fight");
        top.dice(faces)
            .start(|play| Chanting::start(chanter, intent, targets.to_vec(), play))
    }

    fn lands_on_expiry(top: &mut Tabletop, chanting: &mut Chanting) -> bool {
        top.mover = Mover {
            is_gm: true,
            ..Mover::default()
        };
        let expiry = top.run(|play| chanting.expire(play)).unwrap();
        assert_ne!(expiry, Expiry::Waits);
        expiry != Expiry::Lapses
    }

    #[test]
    fn it_lands_on_the_movers_own_and_waits_for_anyone_else() {
        let mut top = tabletop();
        let [rain, wolf, rian] = top.ids();
        let mut song = chant(&mut top, Mode::Harm, &[wolf, rian], "0 0 0 0");
        top.play(&mut song, rain, ChantingMove::Done);
        assert!(top.sheets[wolf].is_out_of_play());
        assert!(top.sheets[rian].fate().harm.consequences.is_empty());
        assert_eq!(top.moves_of(&song, rian), [ACCEPT]);
        assert_eq!(song.occupies(), Some(rain));

        top.play(&mut song, rian, ACCEPT);
        assert_eq!(top.sheets[rian].fate().harm.consequences.len(), 1);
        assert_eq!(song.moves(&top.sheets), []);
        assert_eq!(song.occupies(), None);
    }

    #[test]
    fn help_waits_for_consent_and_gives_back_its_invokes_if_nobody_takes_it() {
        let mut top = tabletop();
        let [rain, _, rian] = top.ids();
        let mut song = chant(&mut top, Mode::Help, &[rian], "0 0 0 0");
        top.play(&mut song, rain, INVOKE);
        top.play(&mut song, rain, ChantingMove::Done);
        assert_eq!(top.moves_of(&song, rian), [ACCEPT, ALWAYS_ACCEPT, DECLINE]);

        top.play(&mut song, rian, DECLINE);
        assert!(top.sheets[rian].effects.is_empty());
        assert_eq!(top.sheets[rain].fate().points.get(), 3);
    }

    #[test]
    fn an_invoke_stays_paid_once_the_song_has_reached_anyone() {
        let mut top = tabletop();
        let [rain, wolf, rian] = top.ids();
        let mut song = chant(&mut top, Mode::Hinder, &[wolf, rian], "0 0 0 0");
        top.play(&mut song, rain, INVOKE);
        top.play(&mut song, rain, ChantingMove::Done);
        assert_eq!(top.ledger.refund(&mut top.sheets, |_| true), []);
    }

    #[test]
    fn a_song_that_costs_more_than_its_roll_cannot_be_sung() {
        let mut top = tabletop();
        let [rain, wolf, rian] = top.ids();
        let mut song = chant(&mut top, Mode::Harm, &[wolf, rian], "- - - 0");
        assert!(!top.moves_of(&song, rain).contains(&ChantingMove::Done));
        assert!(!lands_on_expiry(&mut top, &mut song));

        let fewer = ChantingMove::Adjust(Adjustment::Spare(rian));
        top.play(&mut song, rain, fewer);
        assert!(top.moves_of(&song, rain).contains(&ChantingMove::Done));
    }

    #[test]
    fn a_hopeless_song_fails_at_once_unless_that_would_show_an_npcs_purse() {
        let stage = |chanter| {
            let mut top = Tabletop::new([chanter]);
            chant(&mut top, Mode::Help, &[], "- - - -").stage
        };
        let penniless = "Art 1, Fate points 0";
        assert_eq!(stage(pc("Rain").with_fate(penniless)), Stage::Failed);
        assert_eq!(stage(npc("Duke").with_fate(penniless)), Stage::Allocating);
    }

    #[test]
    fn time_lands_a_song_only_if_nobody_had_to_be_asked() {
        let mut top = tabletop();
        let [_, wolf, rian] = top.ids();
        let mut at_rian = chant(&mut top, Mode::Harm, &[rian], "+ + + +");
        assert!(!lands_on_expiry(&mut top, &mut at_rian));
        assert!(top.sheets[rian].fate().harm.consequences.is_empty());

        let mut at_the_wolf = chant(&mut top, Mode::Harm, &[wolf], "+ + + +");
        assert!(lands_on_expiry(&mut top, &mut at_the_wolf));
        assert!(top.sheets[wolf].is_out_of_play());
    }

    #[test]
    fn a_cancelled_roll_stands_for_any_song_until_time_passes() {
        let mut top = tabletop();
        let [rain, wolf, _] = top.ids();
        chant(&mut top, Mode::Harm, &[wolf], "+ + + +").keep_rolls(&mut top.sheets);
        let again = chant(&mut top, Mode::Help, &[], "0 0 0 0");
        assert_eq!(again.art.total(), 7);

        again.keep_rolls(&mut top.sheets);
        top.sheets[rain].pass(&Lapse {
            seconds: DAY,
            ..Lapse::default()
        });
        assert_eq!(chant(&mut top, Mode::Help, &[], "0 0 0 0").art.total(), 3);
    }

    #[test]
    fn nobody_who_competes_unaided_can_finish_a_song_or_accept_help() {
        let mut top = tabletop();
        let [rain, _, rian] = top.ids();
        let mut sung = chant(&mut top, Mode::Help, &[rian], "0 0 0 0");
        let mut unsung = sung.clone();
        top.play(&mut sung, rain, ChantingMove::Done);
        for id in [rain, rian] {
            top.sheets.set_unaided(id, Name::fitted("Duel"));
        }
        assert!(top.attempt(&mut sung, rian, ACCEPT, &[]).is_err());
        let finished = top.attempt(&mut unsung, rain, ChantingMove::Done, &[]);
        assert!(finished.is_err());
    }
}
