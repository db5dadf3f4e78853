//! Where the shifts of an Art roll go, and how long that takes to sing.

use serde::{Deserialize, Serialize};

use super::Step;
use crate::ids::CharacterId;
use crate::rules::common::{HouseRule, HouseRules};

/// The house rule that counts the shifts spent on targets in the casting time, as the source's
/// example does.
pub const TARGETS_SLOW: HouseRule = HouseRule {
    key: "targets_slow",
    name: "Incantation: targets slow the song",
};

const ZONE_COST: i32 = 3;

/// Whom a song reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    /// This many targets. The first is free.
    Targets(usize),
    /// Everyone in a zone.
    Zone,
}

impl Reach {
    /// The shifts that it takes.
    pub fn cost(self) -> i32 {
        match self {
            Self::Targets(count) => count as i32 - 1,
            Self::Zone => ZONE_COST,
        }
    }
}

/// How a song's shifts are spent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allocation {
    /// One for each skill or category of the song.
    pub power: Vec<i32>,
    /// Steps along the Time Chart.
    pub duration: i32,
    /// Whom it reaches.
    pub reach: Reach,
}

/// One change to how a song's shifts are spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// This much Power for every skill of the song.
    Power(i32),
    /// This many steps of Duration.
    Duration(i32),
    /// The Power and the Duration that the player types.
    Typed,
    /// Aim at someone in the scene too.
    Aim(CharacterId),
    /// Aim at those whom the player types too, who may be new extras.
    AimAtTyped,
    /// Leave a target out.
    Spare(CharacterId),
    /// A zone, in place of a number of targets.
    Zone,
    /// A number of targets, in place of a zone.
    NoZone,
}

impl Allocation {
    /// The shifts that all of it takes.
    pub fn cost(&self) -> i32 {
        self.power.iter().sum::<i32>() + self.duration + self.reach.cost()
    }

    /// Each shift of Power or Duration makes the song a step slower, and each of the roll's
    /// `shifts` that is unspent makes it a step quicker.
    pub fn casting_time(&self, shifts: i32, rules: &HouseRules) -> Step {
        let mut slowing = self.cost();
        if !rules.is_on(TARGETS_SLOW) {
            slowing -= self.reach.cost();
        }
        let unspent = (shifts - self.cost()).max(0);
        Step::instant().plus(slowing - unspent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wolves_by_the_rule_and_by_the_example() {
        let wolves = Allocation {
            power: vec![2],
            duration: 2,
            reach: Reach::Targets(3),
        };
        let times = |targets_slow| {
            let mut rules = HouseRules::default();
            rules.set(TARGETS_SLOW, targets_slow);
            [6, 8, 10].map(|shifts| wolves.casting_time(shifts, &rules).to_string())
        };
        assert_eq!(times(false), ["a few minutes", "half a minute", "instant"]);
        assert_eq!(
            times(true),
            ["half an hour", "a few minutes", "half a minute"]
        );
    }
}
