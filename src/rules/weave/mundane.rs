//! The small weaves that are worked in peace, and the mishap when one fails.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::attempt::count_weave;
use super::{Check, Counter, Trait};
use crate::dice::Dice;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{Choice, Expiry, Opening, Play, Procedure, Seat, Sheets};

/// The mundane effects, in the order of their 2d6 totals.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Mundane {
    /// On a total of 2.
    #[strum(to_string = "Bring Warmth or cold")]
    Warmth,
    /// On a total of 3.
    #[strum(to_string = "Cleanse small item or area")]
    Cleanse,
    /// On a total of 4.
    #[strum(to_string = "Create small bonfire")]
    Bonfire,
    /// On a total of 5.
    #[strum(to_string = "Float object or one person")]
    Float,
    /// On a total of 6.
    #[strum(to_string = "Forge dancing lights")]
    Lights,
    /// On a total of 7.
    #[strum(to_string = "Make grease or glue")]
    Grease,
    /// On a total of 8.
    #[strum(to_string = "Mend small object")]
    Mend,
    /// On a total of 9.
    #[strum(to_string = "Perform minor magic trick")]
    Trick,
    /// On a total of 10.
    #[strum(to_string = "Pour some water")]
    Water,
    /// On a total of 11.
    #[strum(to_string = "Ring sound of a bell")]
    Bell,
    /// On a total of 12.
    #[strum(to_string = "Whisper in the mind")]
    Whisper,
}

/// The 2d6 that say what a failed mundane weave does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Mishap {
    /// The faces.
    pub dice: [i32; 2],
}

impl Mishap {
    fn roll(dice: &mut dyn Dice) -> Self {
        let dice = [dice.d6(), dice.d6()];
        Self { dice }
    }

    /// The sum of the dice.
    pub fn total(self) -> i32 {
        self.dice.iter().sum()
    }

    /// The effect that comes out reversed or corrupted.
    pub fn effect(self) -> Mundane {
        Mundane::VARIANTS[self.total() as usize - 2]
    }
}

/// The stress that a mishap cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StressTaken {
    /// The d6.
    pub die: i32,
    /// The weaver's stress, with that added.
    pub total: i32,
}

/// A mundane weave. It takes a smarts check, and no d6.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MundaneWeave {
    /// Who weaves.
    pub weaver: CharacterId,
    /// Their smarts check.
    pub check: Check,
    /// What they mean to do, once they have said.
    pub intended: Option<Mundane>,
    /// What happens instead, if the check failed.
    pub mishap: Option<Mishap>,
    /// The stress for the mishap, if they have taken it.
    pub stress: Option<StressTaken>,
    /// The weaver's count, with this one in it.
    pub weaves_since_rest: Option<u16>,
}

/// What the weaver can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MundaneMove {
    /// Say what a weave that worked does.
    Choose(Mundane),
    /// Take 1d6 stress for a mishap. Whether that is due is for the GM to say, so nothing waits.
    TakeStress,
}

/// What happens to a mundane weave, each with the weave as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MundaneEvent {
    /// The dice fell.
    Rolled(MundaneWeave),
    /// The weaver chose the effect.
    Chosen(MundaneWeave),
    /// The weaver took stress.
    Stressed(MundaneWeave),
}

impl MundaneWeave {
    /// Rolls the check, and on a failure the mishap.
    pub fn start(
        weaver: CharacterId,
        intended: Option<Mundane>,
        modifier: i32,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        let weaves_since_rest = count_weave(weaver, play.sheets)?;
        let house_rules = &play.sheets.house_rules;
        let check = Check::roll(&play.sheets[weaver], Trait::Smarts, house_rules, play.dice)?
            .modified(modifier);
        let procedure = Self {
            weaver,
            check,
            intended,
            mishap: (!check.passes()).then(|| Mishap::roll(play.dice)),
            stress: None,
            weaves_since_rest,
        };
        let events = vec![MundaneEvent::Rolled(procedure.clone())];
        Ok(Opening { procedure, events })
    }

    fn needs_a_choice(&self) -> bool {
        self.mishap.is_none() && self.intended.is_none()
    }
}

impl Procedure for MundaneWeave {
    type Move = MundaneMove;
    type Event = MundaneEvent;

    fn moves(&self, _: &Sheets) -> Vec<(Seat, MundaneMove)> {
        let seat = Seat::from(self.weaver);
        if self.needs_a_choice() {
            let effects = Mundane::VARIANTS.iter();
            return effects
                .map(|&effect| (seat, MundaneMove::Choose(effect)))
                .collect();
        }
        if self.mishap.is_some() && self.stress.is_none() {
            return vec![(seat, MundaneMove::TakeStress)];
        }
        Vec::new()
    }

    fn play(
        &mut self,
        choice: Choice<MundaneMove>,
        play: &mut Play,
    ) -> Result<Vec<MundaneEvent>, Refusal> {
        match choice.chosen {
            MundaneMove::Choose(effect) => {
                self.intended = Some(effect);
                Ok(vec![MundaneEvent::Chosen(self.clone())])
            }
            MundaneMove::TakeStress => {
                let die = play.dice.d6();
                let page = play.sheets[self.weaver].weave_mut();
                let total = page.mark(Counter::Stress, die).now;
                self.stress = Some(StressTaken { die, total });
                Ok(vec![MundaneEvent::Stressed(self.clone())])
            }
        }
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        if self.needs_a_choice() {
            return vec![self.weaver.into()];
        }
        Vec::new()
    }

    fn expire(&mut self, _: &mut Play) -> Result<Expiry<MundaneEvent>, Refusal> {
        Ok(Expiry::Lapses)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};

    fn woven(intended: Option<Mundane>, faces: &str) -> (Tabletop, MundaneWeave) {
        let mut top = Tabletop::new([pc("Krisga").with_weave("Smarts 13, Stress 1")]);
        let [krisga] = top.ids();
        top.dice(faces);
        let weave = top.start(|play| MundaneWeave::start(krisga, intended, 0, play));
        (top, weave)
    }

    #[test]
    fn the_clasp_example() {
        let (mut top, mut weave) = woven(Some(Mundane::Mend), "5 5 5  4 5  3");
        let krisga = weave.weaver;
        assert_eq!(weave.mishap.map(Mishap::effect), Some(Mundane::Trick));

        top.play(&mut weave, krisga, MundaneMove::TakeStress);
        assert_eq!(top.sheets[krisga].weave().count(Counter::Stress), 4);
        assert_eq!(weave.moves(&top.sheets), []);
    }

    #[test]
    fn a_success_waits_for_its_effect_but_not_past_the_moment() {
        let (mut top, mut weave) = woven(None, "4 4 4");
        let krisga = weave.weaver;
        assert_eq!(weave.waiting_for(&top.sheets), [krisga.into()]);
        assert_eq!(top.run(|play| weave.expire(play)), Ok(Expiry::Lapses));

        top.play(&mut weave, krisga, MundaneMove::Choose(Mundane::Water));
        assert_eq!(weave.moves(&top.sheets), []);
    }
}
