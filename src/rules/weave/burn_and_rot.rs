//! A burn check, and the rot that may follow it.

use serde::{Deserialize, Serialize};

use super::{Check, Rot, RotKind, Trait};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Choice, Opening, Play, Procedure, Seat, Sheets};
use crate::text::Phrase;

/// The lowest total on which a failed check brings rot.
pub const ROT_FROM: i32 = 16;

/// What a burn check does to a weaver, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Burn {
    /// Nothing, for now.
    Spared,
    /// They cannot weave until they rest.
    Burned,
    /// They are burned, and the rot seeps in too.
    Rotted,
}

/// A vigor check against burn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BurnCheck {
    /// Who rolls.
    pub weaver: CharacterId,
    /// The check.
    pub check: Check,
    /// Each roll of the rot die. The last is the one that stands.
    pub rot_rolls: Vec<RotKind>,
    /// Where it has got to.
    pub stage: BurnStage,
}

/// Where a burn check has got to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BurnStage {
    /// The check brought no rot.
    NoRot,
    /// The die gave a rot that the weaver has, so they must reroll or combine.
    Repeated(RotKind),
    /// The rot is on the sheet, and someone may say what it looks like.
    Taken(Rot),
    /// Someone has said what it looks like.
    Described(Rot),
}

/// What can be done about a rot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BurnMove {
    /// Roll the rot die again.
    Reroll,
    /// Make worse the rot that was repeated.
    Combine,
    /// Say, in the player's own words, what the rot looks like.
    Describe(RotKind),
}

/// What happens in a burn check, each with the check as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BurnEvent {
    /// The dice fell.
    Rolled(BurnCheck),
    /// A repeated rot was rerolled or combined, or the rot was described.
    RotChanged(BurnCheck),
}

impl BurnCheck {
    /// Rolls the check, burns a weaver who fails it, and on a bad failure rolls for rot.
    pub fn start(
        weaver: CharacterId,
        modifier: i32,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        let house_rules = &play.sheets.house_rules;
        let check = Check::roll(&play.sheets[weaver], Trait::Vigor, house_rules, play.dice)?
            .modified(modifier);
        let mut procedure = Self {
            weaver,
            check,
            rot_rolls: Vec::new(),
            stage: BurnStage::NoRot,
        };
        if procedure.burn() != Burn::Spared {
            play.sheets[weaver].weave_mut().burned = true;
        }
        if procedure.burn() == Burn::Rotted {
            procedure.roll_rot(play);
        }
        let events = vec![BurnEvent::Rolled(procedure.clone())];
        Ok(Opening { procedure, events })
    }

    /// What the check comes to.
    pub fn burn(&self) -> Burn {
        if self.check.passes() {
            Burn::Spared
        } else if self.check.total() >= ROT_FROM {
            Burn::Rotted
        } else {
            Burn::Burned
        }
    }

    /// A rot that the weaver does not have is taken at once.
    fn roll_rot(&mut self, play: &mut Play) {
        let kind = RotKind::roll(play.dice);
        self.rot_rolls.push(kind);
        let page = play.sheets[self.weaver].weave_mut();
        self.stage = match page.rot(kind) {
            Some(_) => BurnStage::Repeated(kind),
            None => BurnStage::Taken(page.take_rot(kind)),
        };
    }

    fn combine(&mut self, sheets: &mut Sheets) {
        if let BurnStage::Repeated(kind) = self.stage {
            self.stage = BurnStage::Taken(sheets[self.weaver].weave_mut().take_rot(kind));
        }
    }

    fn describe(
        &mut self,
        kind: RotKind,
        detail: Phrase,
        sheets: &mut Sheets,
    ) -> Result<(), Refusal> {
        let Some(rot) = sheets[self.weaver].weave_mut().rot_mut(kind) else {
            refuse!("That rot is no longer on the sheet.");
        };
        rot.detail = Some(detail);
        self.stage = BurnStage::Described(rot.clone());
        Ok(())
    }
}

impl Procedure for BurnCheck {
    type Move = BurnMove;
    type Event = BurnEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, BurnMove)> {
        let weaver = Seat::from(self.weaver);
        match &self.stage {
            BurnStage::NoRot | BurnStage::Described(_) => Vec::new(),
            BurnStage::Repeated(_) if sheets[self.weaver].weave().has_every_rot() => {
                vec![(weaver, BurnMove::Combine)]
            }
            BurnStage::Repeated(_) => vec![(weaver, BurnMove::Reroll), (weaver, BurnMove::Combine)],
            BurnStage::Taken(rot) if rot.kind == RotKind::Eyes => {
                vec![(Seat::Gm, BurnMove::Describe(rot.kind))]
            }
            BurnStage::Taken(rot) => vec![(weaver, BurnMove::Describe(rot.kind))],
        }
    }

    fn play(
        &mut self,
        choice: Choice<BurnMove>,
        play: &mut Play,
    ) -> Result<Vec<BurnEvent>, Refusal> {
        match choice.chosen {
            BurnMove::Reroll => self.roll_rot(play),
            BurnMove::Combine => self.combine(play.sheets),
            BurnMove::Describe(kind) => {
                self.describe(kind, choice.text("The description")?, play.sheets)?;
            }
        }
        Ok(vec![BurnEvent::RotChanged(self.clone())])
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        Vec::from_iter(self.must_choose().map(Seat::from))
    }

    fn step(&self) -> usize {
        match self.stage {
            BurnStage::Repeated(_) => self.rot_rolls.len(),
            _ => 0,
        }
    }

    fn must_choose(&self) -> Option<CharacterId> {
        matches!(self.stage, BurnStage::Repeated(_)).then_some(self.weaver)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};
    use crate::rules::common::{Canceller, Expiry};

    fn krisga(line: &str) -> (Tabletop, CharacterId) {
        let top = Tabletop::new([pc("Krisga").with_weave(line)]);
        let [krisga] = top.ids();
        (top, krisga)
    }

    fn burn_check(top: &mut Tabletop, faces: &str) -> BurnCheck {
        let [weaver] = top.ids();
        top.dice(faces)
            .start(|play| BurnCheck::start(weaver, 0, play))
    }

    #[test]
    fn a_failure_burns_and_rot_needs_a_failure_of_sixteen() {
        for (line, faces, burn, rots) in [
            ("Vigor 11", "5 5 5", Burn::Burned, 0),
            ("Vigor 11", "6 5 5 1", Burn::Rotted, 1),
            ("Vigor 17", "6 5 5", Burn::Spared, 0),
        ] {
            let (mut top, krisga) = krisga(line);
            assert_eq!(burn_check(&mut top, faces).burn(), burn);
            let page = top.sheets[krisga].weave();
            assert_eq!(page.burned, burn != Burn::Spared);
            assert_eq!(page.rots.len(), rots);
        }
    }

    #[test]
    fn a_repeated_rot_must_be_chosen_and_neither_lapses_nor_can_be_called_off() {
        let (mut top, krisga) = krisga("Vigor 11");
        burn_check(&mut top, "6 6 6 3");
        let mut again = burn_check(&mut top, "6 6 6 3  3");
        top.play(&mut again, krisga, BurnMove::Reroll);
        assert_eq!(again.must_choose(), Some(krisga));
        assert_eq!(again.canceller(), Canceller::Nobody);
        assert_eq!(top.run(|play| again.expire(play)), Ok(Expiry::Waits));

        top.play(&mut again, krisga, BurnMove::Combine);
        assert_eq!(again.must_choose(), None);
        assert_eq!(top.sheets[krisga].weave().rots[0].times.get(), 2);
    }

    #[test]
    fn with_all_six_rots_there_is_only_combining() {
        let (mut top, krisga) = krisga("Vigor 11");
        for face in 1..=6 {
            burn_check(&mut top, &format!("6 6 6 {face}"));
        }
        let again = burn_check(&mut top, "6 6 6 1");
        assert_eq!(top.moves_of(&again, krisga), [BurnMove::Combine]);
    }

    #[test]
    fn the_gm_chooses_the_colour_of_the_eyes() {
        let (mut top, krisga) = krisga("Vigor 11");
        let mut rotting = burn_check(&mut top, "6 6 6 2");
        assert_eq!(top.moves_of(&rotting, krisga), []);

        let describe = BurnMove::Describe(RotKind::Eyes);
        top.attempt(&mut rotting, Seat::Gm, describe, &["green"])
            .unwrap();
        let rot = &top.sheets[krisga].weave().rots[0];
        assert_eq!(rot.to_string(), "glowing eyes (green)");
    }
}
