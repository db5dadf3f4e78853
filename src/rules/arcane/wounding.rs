//! Dealing damage, or healing it, with the consent of whoever plays each target.

use serde::{Deserialize, Serialize};

use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{
    Answer, Canceller, Choice, Consent, Opening, Play, Procedure, Seat, Sheets,
};

/// One amount of damage or healing, on its way to some targets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wounding {
    /// Who deals it.
    pub dealer: CharacterId,
    /// The damage, or with a minus the healing.
    pub change: i32,
    /// The targets.
    pub consent: Consent,
    /// Each target whom it has reached, with their damage in all.
    pub totals: Vec<(CharacterId, i32)>,
}

/// What happens to a wounding, each with how it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WoundingEvent {
    /// It reached those who did not have to be asked.
    Dealt(Wounding),
    /// A target's player answered.
    Answered(Wounding),
}

impl Wounding {
    /// Changes the total of each target whom the mover may act for, and asks the others.
    pub fn start(
        dealer: CharacterId,
        change: i32,
        targets: &[CharacterId],
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        let is_welcome = |id| change < 0 && play.sheets[id].always_allows(dealer);
        let agreed = |id| (play.may_play(id) || is_welcome(id)).then_some(Answer::Yes);
        let mut procedure = Self {
            dealer,
            change,
            consent: Consent::ask(targets.iter().copied(), agreed),
            totals: Vec::new(),
        };
        for target in procedure.consent.who_said(Answer::Yes) {
            procedure.land_on(target, play.sheets)?;
        }
        let events = vec![WoundingEvent::Dealt(procedure.clone())];
        Ok(Opening { procedure, events })
    }

    /// Whether it takes damage away.
    pub fn is_healing(&self) -> bool {
        self.change < 0
    }

    fn land_on(&mut self, target: CharacterId, sheets: &mut Sheets) -> Result<(), Refusal> {
        if self.is_healing() {
            sheets.require_open_to_aid(target)?;
        } else {
            sheets.just_hit.push(target);
        }
        let is_unhurt = sheets[target].arcane().damage.get() == 0;
        let total = if self.is_healing() && is_unhurt {
            0
        } else {
            sheets[target].arcane_mut().add_damage(self.change)
        };
        self.totals.push((target, total));
        Ok(())
    }
}

impl Procedure for Wounding {
    type Move = Answer;
    type Event = WoundingEvent;

    fn moves(&self, _: &Sheets) -> Vec<(Seat, Answer)> {
        self.consent.moves(&[Answer::Yes, Answer::No])
    }

    fn play(
        &mut self,
        choice: Choice<Answer>,
        play: &mut Play,
    ) -> Result<Vec<WoundingEvent>, Refusal> {
        self.consent.record(choice.character(), choice.chosen);
        if choice.chosen == Answer::Yes {
            self.land_on(choice.character(), play.sheets)?;
        }
        Ok(vec![WoundingEvent::Answered(self.clone())])
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        self.consent.waiting_for()
    }

    fn canceller(&self) -> Canceller {
        Canceller::Opener
    }

    fn needs(&self, character: CharacterId) -> bool {
        self.consent.pending().contains(&character)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::testing::vex;
    use crate::rules::common::testing::{Tabletop, pc};

    #[test]
    fn damage_waits_for_its_target_and_healing_stops_at_none() {
        let mut top = Tabletop::new([vex(), pc("Tor")]);
        let [vex, tor] = top.ids();
        let mut wounding = top.start(|play| Wounding::start(vex, 5, &[tor], play));
        assert_eq!(top.sheets[tor].arcane().damage.get(), 0);
        top.play(&mut wounding, tor, Answer::Yes);
        assert_eq!(wounding.totals, [(tor, 5)]);

        top.run(|play| play.befriend(tor, vex)).unwrap();
        let healing = top.start(|play| Wounding::start(vex, -9, &[tor], play));
        assert_eq!(healing.totals, [(tor, 0)]);
        let from_a_friend = top.start(|play| Wounding::start(vex, 1, &[tor], play));
        assert_eq!(from_a_friend.consent.pending(), [tor]);
    }
}
