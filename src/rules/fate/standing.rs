//! A roll stands: whoever calls off something that they have rolled for, and starts it again, gets
//! the same roll.

use serde::{Deserialize, Serialize};

use super::{Invocation, Rating, Roll};
use crate::bounded::{List, is_default};
use crate::dice::FateDice;
use crate::ids::ChannelId;
use crate::refusal::Refusal;
use crate::rules::common::time::{Lapse, News};
use crate::rules::common::{Character, Entry, Figure, Page};
use crate::text::Phrase;
use crate::{refusal, refuse};

/// How long a roll stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StandsFor {
    /// Until the scene ends or any game time passes, for a roll that must not be saved up.
    TheMoment,
    /// Until the scene ends, or a new day begins.
    TheScene,
    /// Until the next game day begins.
    TheDay,
}

/// What a roll was for. Starting anything with the same purpose takes the roll up again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Purpose {
    name: Phrase,
    stands_for: StandsFor,
}

impl Purpose {
    /// `name` is bare text that follows "Roll for", and is how stored rolls are matched.
    pub fn new(name: &str, stands_for: StandsFor) -> Self {
        let name = Phrase::fitted(name);
        Self { name, stands_for }
    }
}

/// The dice, with what was paid to change them. The skill is read again when it is taken up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StandingRoll {
    purpose: Purpose,
    dice: FateDice,
    #[serde(default, skip_serializing_if = "is_default")]
    invocations: Vec<Invocation>,
    /// The channel in whose scene it was rolled.
    channel: ChannelId,
    /// Whether it has run out in the roller's other parties, and so stands only in that channel.
    #[serde(default, skip_serializing_if = "is_default")]
    is_local: bool,
}

impl StandingRoll {
    fn stands_for(&self, purpose: &Purpose, channel: ChannelId) -> bool {
        self.purpose == *purpose && (!self.is_local || self.channel == channel)
    }

    /// Lets time pass, and says whether the roll still stands. A day is the roller's own, wherever
    /// it passes, but a scene that ends elsewhere is not the scene that they rolled in.
    fn outlasts(&mut self, lapse: &Lapse) -> bool {
        let runs_out = match self.purpose.stands_for {
            StandsFor::TheMoment => lapse.moves_on(),
            StandsFor::TheScene => lapse.ends_scene || lapse.dawns > 0,
            StandsFor::TheDay => return lapse.dawns == 0,
        };
        self.is_local |= runs_out;
        !runs_out || lapse.channel != self.channel
    }
}

/// A character's standing rolls. They are a page of their own, which no export holds, no import
/// replaces and only a GM edits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StandingRolls {
    rolls: List<StandingRoll, 80>,
}

impl StandingRolls {
    pub(super) fn keep(roller: &mut Character, purpose: &Purpose, roll: &Roll, channel: ChannelId) {
        let rolls = &mut roller.page_mut::<Self>().rolls;
        rolls.retain(|standing| !standing.stands_for(purpose, channel));
        rolls.push_out(StandingRoll {
            purpose: purpose.clone(),
            dice: roll.dice,
            invocations: roll.invocations.clone(),
            channel,
            is_local: false,
        });
    }

    /// The roll that stands `here`, with the channel that it was rolled in.
    pub(super) fn take(
        roller: &mut Character,
        purpose: &Purpose,
        rating: &Rating,
        here: ChannelId,
    ) -> Option<(Roll, ChannelId)> {
        let rolls = &roller.page::<Self>().rolls;
        let at = rolls
            .iter()
            .position(|standing| standing.stands_for(purpose, here))?;
        let standing = roller.page_mut::<Self>().rolls.remove(at);
        let roll = Roll {
            dice: standing.dice,
            rating: rating.clone(),
            invocations: standing.invocations,
        };
        Some((roll, standing.channel))
    }

    /// Each of them, as the sheet lists it.
    pub fn names(&self) -> Vec<Figure> {
        let name = |standing: &StandingRoll| format!("Roll for {}", standing.purpose.name.as_str());
        self.rolls.iter().map(name).map(Figure::present).collect()
    }
}

impl Page for StandingRolls {
    fn entries(&self) -> Vec<Entry> {
        let mut entries = Entry::list(
            "standing roll",
            self.names(),
            |name| name,
            |roller, at| {
                drop(roller.page_mut::<Self>().rolls.remove(at));
            },
        );
        for entry in &mut entries {
            entry.needs_gm = true;
        }
        entries
    }

    fn is_unused(&self) -> bool {
        self.rolls.is_empty()
    }

    fn pass(&mut self, lapse: &Lapse) -> Vec<News> {
        self.rolls.take_where(|standing| !standing.outlasts(lapse));
        Vec::new()
    }

    fn check(&self) -> Result<(), Refusal> {
        let mut faces = self.rolls.iter().flat_map(|standing| standing.dice.0);
        if faces.any(|face| !(-1..=1).contains(&face)) {
            refuse!("A standing roll has a face that no Fate die has.");
        }
        Ok(())
    }

    fn detach(&mut self) {
        self.rolls.clear();
    }

    fn carry_over(&mut self, replaced: &Self) {
        self.clone_from(replaced);
    }

    fn objection_to_deleting(&self) -> Option<Refusal> {
        let standing = self.rolls.first()?;
        Some(refusal!(
            "Their roll for {} still stands. A GM can delete them now, and you can once game time \
             has ended it.",
            standing.purpose.name
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};
    use crate::rules::fate::{Benefit, OpenRoll, Spend};

    /// Leaves a roll of -2, invoked up to 0, lets `lapse` pass, and starts again with +4 loaded.
    fn total_on_starting_again(stands_for: StandsFor, lapse: Lapse) -> i32 {
        let purpose = Purpose::new("climbing", stands_for);
        let mut top = Tabletop::new([pc("Rian").with_fate("")]);
        let [rian] = top.ids();
        let start = |top: &mut Tabletop| {
            top.run(|play| OpenRoll::new_or_standing(rian, Rating::default(), &purpose, play))
        };
        let mut first = start(top.dice("- - 0 0"));
        let invoke = Spend::Unnamed(Benefit::PlusTwo);
        top.run(|play| first.spend(&invoke, &[], play)).unwrap();
        first.leave_standing(&purpose, &mut top.sheets);
        top.sheets[rian].pass(&lapse);
        start(top.dice("+ + + +")).total()
    }

    #[test]
    fn a_roll_stands_with_its_invokes_for_its_scene_or_its_day() {
        let scene = Lapse {
            ends_scene: true,
            ..Lapse::default()
        };
        let day = Lapse {
            dawns: 1,
            ..Lapse::default()
        };
        let moment = Lapse::default();
        assert_eq!(total_on_starting_again(StandsFor::TheScene, moment), 0);
        assert_eq!(total_on_starting_again(StandsFor::TheScene, day), 4);
        assert_eq!(total_on_starting_again(StandsFor::TheScene, scene), 4);
        assert_eq!(total_on_starting_again(StandsFor::TheDay, scene), 0);
        assert_eq!(total_on_starting_again(StandsFor::TheDay, day), 4);
    }

    #[test]
    fn a_scene_that_ends_in_another_channel_does_not_free_it() {
        let elsewhere = Lapse {
            ends_scene: true,
            channel: ChannelId(7),
            ..Lapse::default()
        };
        assert_eq!(total_on_starting_again(StandsFor::TheScene, elsewhere), 0);
        assert_eq!(total_on_starting_again(StandsFor::TheMoment, elsewhere), 0);
    }
}
