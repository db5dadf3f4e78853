//! Any work with Mechanics: the roll and its assistants, then the catches, then the flaw.

use serde::{Deserialize, Serialize};

use super::{CATCHES, Device, FLAWS, MECHANICS, Task, Work};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Canceller, Choice, Expiry, Opening, Play, Procedure, Seat, Sheets};
use crate::rules::fate::{OpenRoll, Outcome, Purpose, Spend, StandsFor};
use crate::text::Phrase;

const MOST_ASSISTANTS: usize = 10;

/// One task on one device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// What is being done.
    pub task: Task,
    /// The device, with as much of the work as has been done on it.
    pub device: Device,
    /// Whose it was when work on an existing device began.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<CharacterId>,
    /// What the roll is up against.
    pub difficulty: i32,
    /// The roll of the mechanic who leads.
    pub lead: OpenRoll,
    /// The rolls of those who help, which cannot be spent on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assistants: Vec<OpenRoll>,
    /// Where it has got to.
    pub stage: JobStage,
    /// The device as the table now has it, which may have changed or gone since the roll. Whoever
    /// loads a job sets this.
    #[serde(skip)]
    pub current: Option<Device>,
}

/// Where a job has got to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobStage {
    /// The lead may spend on the roll, and others may assist.
    Rolling,
    /// The catches are being picked.
    Catches {
        /// How many are to be picked in all.
        owed: usize,
        /// How many have been.
        picked: usize,
    },
    /// A GM names a new device's flaw.
    Flaw,
    /// The work is done.
    Finished,
    /// The roll fell short, on work that can fail.
    Failed,
    /// The lead gave it up after the roll.
    Abandoned,
    /// The device was discarded while the work was under way.
    TooLate,
}

/// Who picks a catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picker {
    /// A GM.
    Gm,
    /// The lead.
    Builder,
}

/// What can be done in a job.
#[derive(Clone, Debug, PartialEq)]
pub enum JobMove {
    /// Change the lead's roll.
    Spend(Spend),
    /// Roll to help.
    Assist,
    /// Let the roll stand.
    Done,
    /// Take a catch from the text's list.
    PickCatch(&'static str),
    /// Give a catch in one's own words.
    WriteCatch,
    /// Take a flaw from the text's list.
    PickFlaw(&'static str),
    /// Give a flaw in one's own words.
    WriteFlaw,
    /// Name the flaw later, and pay the builder a Fate point now.
    DeferFlaw,
    /// Give the work up. Its rolls stand.
    Abandon,
}

/// What happens in a job, each with the job as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobEvent {
    /// The lead rolled.
    Began(Job),
    /// Somebody made a move, and there is more to do.
    WentOn(Job),
    /// It is over, one way or another.
    Ended(Job),
}

impl Job {
    /// Rolls Mechanics for some work, or takes up the roll that stands for it.
    pub fn start(lead: CharacterId, work: Work, play: &mut Play) -> Result<Opening<Self>, Refusal> {
        work.require_allowed(play.mover)?;
        play.sheets[lead].require_skill(MECHANICS, "work on a device")?;
        Self::start_unchecked(lead, work, play)
    }

    /// As [`Job::start`], for odds, which may be asked of someone who has no Mechanics yet.
    pub(super) fn start_unchecked(
        lead: CharacterId,
        work: Work,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        let difficulty = work.difficulty()?;
        let rating = play.sheets[lead].rating(MECHANICS);
        let lead = match work.task.purpose() {
            Some(purpose) => OpenRoll::new_or_standing(lead, rating, &purpose, play),
            None => OpenRoll::new(lead, rating, play),
        };
        let procedure = Self {
            current: (work.task != Task::Build).then(|| work.device.clone()),
            task: work.task,
            device: work.device,
            owner: work.owner.map(|owner| owner.id),
            difficulty,
            lead,
            assistants: Vec::new(),
            stage: JobStage::Rolling,
        };
        let events = vec![JobEvent::Began(procedure.clone())];
        Ok(Opening { procedure, events })
    }

    /// Whether an assistant's roll adds its +1, as a tie does.
    pub fn is_helped_by(&self, assistant: &OpenRoll) -> bool {
        assistant.total() >= self.difficulty
    }

    /// The lead's total, with the assistants' help.
    pub fn total(&self) -> i32 {
        let helpful = self
            .assistants
            .iter()
            .filter(|roll| self.is_helped_by(roll));
        self.lead.total() + helpful.count() as i32
    }

    /// How the total fares against the difficulty.
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.total() - self.difficulty)
    }

    /// Who picks the next catch, when `picked` have been picked since the roll.
    pub fn picker(&self, picked: usize) -> Picker {
        match self.outcome() {
            Outcome::Fail => Picker::Gm,
            Outcome::Tie if picked.is_multiple_of(2) => Picker::Gm,
            Outcome::Tie | Outcome::Succeed | Outcome::Style => Picker::Builder,
        }
    }

    /// Whether nothing more can be done in it.
    pub fn is_over(&self) -> bool {
        self.seat_to_move().is_none()
    }

    /// Whether it is finished, with a device for the table to keep as it now is.
    pub fn has_changed_the_device(&self) -> bool {
        self.stage == JobStage::Finished && self.task != Task::Understand
    }

    /// Whether it succeeds only at a minor cost, as work that can fail does on a tie.
    pub fn has_a_minor_cost(&self) -> bool {
        self.task != Task::Build && self.outcome() == Outcome::Tie
    }

    /// Whether it is a build that is finished with a flaw still to be named.
    pub fn has_deferred_the_flaw(&self) -> bool {
        self.stage == JobStage::Finished && self.needs_a_flaw()
    }

    fn needs_a_flaw(&self) -> bool {
        self.task == Task::Build && self.device.owes_a_flaw()
    }

    fn seat_to_move(&self) -> Option<Seat> {
        let lead = Seat::from(self.lead.roller);
        match self.stage {
            JobStage::Rolling => Some(lead),
            JobStage::Catches { picked, .. } if self.picker(picked) == Picker::Builder => {
                Some(lead)
            }
            JobStage::Catches { .. } | JobStage::Flaw => Some(Seat::Gm),
            JobStage::Finished | JobStage::Failed | JobStage::Abandoned | JobStage::TooLate => None,
        }
    }

    fn events(&self) -> Vec<JobEvent> {
        if self.is_over() {
            return vec![JobEvent::Ended(self.clone())];
        }
        vec![JobEvent::WentOn(self.clone())]
    }

    fn assist(&mut self, assistant: CharacterId, play: &mut Play) -> Result<(), Refusal> {
        let sheet = &play.sheets[assistant];
        let has_assisted = self.assistants.iter().any(|roll| roll.roller == assistant);
        if has_assisted || assistant == self.lead.roller {
            refuse!(
                "{} has rolled for this already. `/invent assist` can bring in another of your \
                 characters.",
                sheet.name
            );
        }
        sheet.require_skill(MECHANICS, "assist")?;
        if self.assistants.len() == MOST_ASSISTANTS {
            refuse!("There is room for {MOST_ASSISTANTS} assistants.");
        }
        let rating = sheet.rating(MECHANICS);
        let roll = OpenRoll::new_or_standing(assistant, rating, &assisting(), play);
        self.assistants.push(roll);
        Ok(())
    }

    /// Closes the roll. A build cannot fail, and other work can.
    fn settle(&mut self) {
        if self.task != Task::Build && self.outcome() == Outcome::Fail {
            self.stage = JobStage::Failed;
            return;
        }
        let owed = match &self.task {
            Task::Build => self.device.catches_owed(),
            Task::Alter(altered) => {
                let added = altered
                    .benefits
                    .len()
                    .saturating_sub(self.device.benefits.len());
                self.device = Device::clone(altered);
                added.min(altered.catches_owed())
            }
            Task::Repair | Task::Understand | Task::Dismantle => 0,
        };
        self.stage = JobStage::Catches { owed, picked: 0 };
        self.advance();
    }

    fn take_catch(&mut self, catch: Phrase) -> Result<(), Refusal> {
        self.device.catches.push(catch, "catches")?;
        if let JobStage::Catches { picked, .. } = &mut self.stage {
            *picked += 1;
        }
        self.advance();
        Ok(())
    }

    fn take_flaw(&mut self, flaw: Phrase) -> Result<(), Refusal> {
        self.device.flaws.push(flaw, "flaws")?;
        self.advance();
        Ok(())
    }

    /// Goes on to whatever the device still owes, or finishes.
    fn advance(&mut self) {
        match self.stage {
            JobStage::Catches { owed, picked } if picked < owed => {}
            _ if self.needs_a_flaw() => self.stage = JobStage::Flaw,
            _ => self.finish(),
        }
    }

    fn finish(&mut self) {
        self.stage = JobStage::Finished;
        if matches!(self.task, Task::Build | Task::Understand) {
            return;
        }
        match self.current.take() {
            Some(current) => self.device = self.task.applied_to(current, &self.device),
            None => self.stage = JobStage::TooLate,
        }
    }

    /// The moves of whoever is to pick a catch or a flaw.
    fn naming_moves(&self) -> Vec<JobMove> {
        let mut moves = Vec::new();
        if self.stage == JobStage::Flaw {
            moves.extend(unused(&FLAWS, &self.device.flaws).map(JobMove::PickFlaw));
            moves.extend([JobMove::WriteFlaw, JobMove::DeferFlaw]);
        } else {
            moves.extend(unused(&CATCHES, &self.device.catches).map(JobMove::PickCatch));
            moves.push(JobMove::WriteCatch);
        }
        moves
    }
}

fn assisting() -> Purpose {
    Purpose::new("assisting with a device", StandsFor::TheScene)
}

/// Those of the text's suggestions that the device does not have.
fn unused(suggested: &[&'static str], taken: &[Phrase]) -> impl Iterator<Item = &'static str> {
    let suggested = suggested.iter().copied();
    suggested.filter(move |one| !taken.iter().any(|held| held.is(one)))
}

impl Procedure for Job {
    type Move = JobMove;
    type Event = JobEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, JobMove)> {
        let Some(seat) = self.seat_to_move() else {
            return Vec::new();
        };
        let mut moves = Vec::new();
        if self.stage == JobStage::Rolling {
            let spends = self.lead.spends(sheets).into_iter();
            moves.extend(spends.map(|spend| (seat, JobMove::Spend(spend))));
            moves.push((Seat::Anyone, JobMove::Assist));
            moves.push((seat, JobMove::Done));
        } else {
            moves.extend(self.naming_moves().into_iter().map(|chosen| (seat, chosen)));
            moves.push((self.lead.roller.into(), JobMove::Abandon));
        }
        moves
    }

    fn play(&mut self, choice: Choice<JobMove>, play: &mut Play) -> Result<Vec<JobEvent>, Refusal> {
        match &choice.chosen {
            JobMove::Spend(spend) => self.lead.spend(spend, &choice.words, play)?,
            JobMove::Assist => self.assist(choice.character(), play)?,
            JobMove::Done => self.settle(),
            JobMove::PickCatch(catch) => self.take_catch(Phrase::fitted(catch))?,
            JobMove::WriteCatch => self.take_catch(choice.text("The catch")?)?,
            JobMove::PickFlaw(flaw) => self.take_flaw(Phrase::fitted(flaw))?,
            JobMove::WriteFlaw => self.take_flaw(choice.text("The flaw")?)?,
            JobMove::DeferFlaw => {
                play.sheets[self.lead.roller].fate_mut().gain(1);
                self.finish();
            }
            JobMove::Abandon => {
                self.keep_rolls(play.sheets);
                self.stage = JobStage::Abandoned;
            }
        }
        Ok(self.events())
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        Vec::from_iter(self.seat_to_move())
    }

    fn step(&self) -> usize {
        match self.stage {
            JobStage::Catches { picked, .. } => picked + 1,
            JobStage::Flaw => self.device.flaws.len(),
            _ => 0,
        }
    }

    fn canceller(&self) -> Canceller {
        if self.task == Task::Build && self.stage == JobStage::Rolling {
            return Canceller::Character(self.lead.roller);
        }
        Canceller::Nobody
    }

    fn needs(&self, character: CharacterId) -> bool {
        character == self.lead.roller
    }

    /// The lead could otherwise roll again beside a poor roll, and give up the worse of the two. A
    /// success that has been settled cannot be bettered, so it holds nothing up.
    fn occupies(&self) -> Option<CharacterId> {
        let could_be_bettered =
            self.stage == JobStage::Rolling || self.outcome() < Outcome::Succeed;
        let is_occupied = self.task.may_bring_catches() && !self.is_over() && could_be_bettered;
        is_occupied.then_some(self.lead.roller)
    }

    fn is_work_apart(&self) -> bool {
        !self.task.may_bring_catches()
    }

    fn open_rolls(&self) -> Vec<CharacterId> {
        if self.stage == JobStage::Rolling && !self.task.may_bring_catches() {
            return vec![self.lead.roller];
        }
        Vec::new()
    }

    fn close_roll(&mut self, _: CharacterId, _: &mut Play) -> Result<Vec<JobEvent>, Refusal> {
        self.settle();
        Ok(self.events())
    }

    /// Building takes game time, so it waits. Work that has only `Done` left lands.
    fn expire(&mut self, play: &mut Play) -> Result<Expiry<JobEvent>, Refusal> {
        if self.task.may_bring_catches() {
            return Ok(Expiry::Waits);
        }
        self.close_roll(self.lead.roller, play).map(Expiry::Lands)
    }

    fn keep_rolls(&self, sheets: &mut Sheets) {
        if let Some(purpose) = self.task.purpose() {
            self.lead.leave_standing(&purpose, sheets);
        }
        for roll in &self.assistants {
            roll.leave_standing(&assisting(), sheets);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};
    use crate::rules::fate::Benefit;
    use crate::rules::invention::Condition;

    const CATCH: JobMove = JobMove::PickCatch("Needs special materials");
    const OTHER_CATCH: JobMove = JobMove::PickCatch("Attracts unwanted attention");

    /// Hup has Mechanics +3 and Rian +2, and the Eye's difficulty is 4.
    fn workshop() -> (Tabletop, CharacterId, CharacterId) {
        let hup = pc("Hup").with_fate("Mechanics 3");
        let top = Tabletop::new([hup, pc("Rian").with_fate("Mechanics 2")]);
        let [hup, rian] = top.ids();
        (top, hup, rian)
    }

    fn eye() -> Device {
        Device::design("Eye", "Special Vision", "Far sight, Dark-vision").unwrap()
    }

    fn start(top: &mut Tabletop, task: Task, device: Device) -> Job {
        let [hup, _] = top.ids();
        let work = Work {
            task,
            ..Work::build(device)
        };
        top.start(|play| Job::start(hup, work, play))
    }

    fn alteration() -> Task {
        Task::Alter(eye().altered("Sees heat", "", None).unwrap().into())
    }

    #[test]
    fn the_builder_picks_on_a_success_a_gm_on_a_failure_and_they_take_turns_on_a_tie() {
        let (mut top, hup, _) = workshop();
        let builder = Seat::from(hup);
        for (faces, first, second) in [
            ("+ + 0 0", builder, builder),
            ("+ 0 0 0", Seat::Gm, builder),
            ("0 0 0 0", Seat::Gm, Seat::Gm),
        ] {
            let mut job = start(top.dice(faces), Task::Build, eye());
            top.play(&mut job, hup, JobMove::Done);
            top.play(&mut job, first, CATCH);
            top.play(&mut job, second, OTHER_CATCH);
            top.play(&mut job, Seat::Gm, JobMove::PickFlaw("Fragile"));
            assert!(job.has_changed_the_device());
            assert!(!job.has_deferred_the_flaw());
        }
    }

    #[test]
    fn a_deferred_flaw_pays_the_builder_a_point() {
        let (mut top, hup, _) = workshop();
        let mut job = start(top.dice("+ + + +"), Task::Build, eye());
        for chosen in [JobMove::Done, CATCH, OTHER_CATCH] {
            top.play(&mut job, hup, chosen);
        }
        top.play(&mut job, Seat::Gm, JobMove::DeferFlaw);
        assert!(job.has_deferred_the_flaw());
        assert_eq!(top.sheets[hup].fate().points.get(), 4);
    }

    #[test]
    fn an_assistant_rolls_once_and_adds_one_on_a_tie() {
        let (mut top, hup, rian) = workshop();
        let mut job = start(top.dice("0 0 0 0  + + 0 0"), Task::Build, eye());
        top.play(&mut job, rian, JobMove::Assist);
        assert_eq!(job.total(), 4);
        assert!(top.attempt(&mut job, rian, JobMove::Assist, &[]).is_err());
        assert!(top.attempt(&mut job, hup, JobMove::Assist, &[]).is_err());
    }

    #[test]
    fn an_abandoned_build_leaves_its_rolls_standing_under_any_name_with_what_was_paid() {
        let (mut top, hup, rian) = workshop();
        let mut job = start(top.dice("- - - -  - 0 0 0"), Task::Build, eye());
        top.play(
            &mut job,
            hup,
            JobMove::Spend(Spend::Unnamed(Benefit::PlusTwo)),
        );
        top.play(&mut job, rian, JobMove::Assist);
        top.play(&mut job, hup, JobMove::Done);
        top.play(&mut job, hup, JobMove::Abandon);

        let renamed = Device::design("Lens", "Seeing", "Far sight").unwrap();
        let mut again = start(top.dice("+ + + +  + + + +"), Task::Build, renamed);
        top.play(&mut again, rian, JobMove::Assist);
        assert_eq!(again.lead.total(), 1);
        assert_eq!(again.assistants[0].total(), 1);
        assert_eq!(top.sheets[hup].fate().points.get(), 2);
    }

    #[test]
    fn an_abandoned_alteration_leaves_its_roll_standing() {
        let (mut top, hup, _) = workshop();
        let mut job = start(top.dice("+ + + 0"), alteration(), eye());
        top.play(&mut job, hup, JobMove::Done);
        assert_eq!(job.stage, JobStage::Catches { owed: 1, picked: 0 });
        top.play(&mut job, hup, JobMove::Abandon);

        let again = start(top.dice("+ + + +"), alteration(), eye());
        assert_eq!(again.outcome(), Outcome::Tie);
    }

    #[test]
    fn a_build_occupies_its_builder_until_it_is_a_settled_success_and_waits_out_time() {
        for (faces, is_still_occupied) in [("+ + 0 0", false), ("+ 0 0 0", true)] {
            let (mut top, hup, _) = workshop();
            let mut job = start(top.dice(faces), Task::Build, eye());
            assert_eq!(job.occupies(), Some(hup));
            assert_eq!(top.run(|play| job.expire(play)), Ok(Expiry::Waits));

            top.play(&mut job, hup, JobMove::Done);
            assert_eq!(job.occupies().is_some(), is_still_occupied);
        }
    }

    #[test]
    fn other_work_can_fail_and_is_settled_by_the_leads_next_step() {
        for (faces, condition) in [
            ("0 0 0 0", Condition::Working),
            ("+ 0 0 0", Condition::Dismantled),
        ] {
            let (mut top, hup, _) = workshop();
            let mut job = start(top.dice(faces), Task::Dismantle, eye());
            assert_eq!(job.open_rolls(), [hup]);

            top.run(|play| job.close_roll(hup, play)).unwrap();
            assert!(job.is_over());
            assert_eq!(job.device.condition, condition);
        }
    }

    #[test]
    fn work_changes_only_its_own_part_of_a_device_and_none_of_one_that_has_gone() {
        let (mut top, hup, _) = workshop();
        let mut job = start(top.dice("+ + + +"), Task::Dismantle, eye());
        let mut too_late = job.clone();
        job.current = eye().with_drawbacks("Loud", "").ok();
        top.play(&mut job, hup, JobMove::Done);
        assert_eq!(job.device.flaws.len(), 1);

        too_late.current = None;
        top.play(&mut too_late, hup, JobMove::Done);
        assert_eq!(too_late.stage, JobStage::TooLate);
    }
}
