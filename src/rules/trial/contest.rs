//! The arithmetic of a Trial. Play takes one step for each roll, and the odds take all of them.

use serde::{Deserialize, Serialize};

use super::kind::{FIGHT, PHYSIQUE, STEALTH, WILL};
use super::{Decided, Kind, Side, Verdict};

/// In a Trial by Stone.
pub const STRIKES_EACH: usize = 3;
/// The lowest strike that wins at once.
pub const BREAKS_THE_STONE: i32 = 8;
/// The highest strike that loses at once.
pub const MISSES_THE_STONE: i32 = -2;
/// In a Trial by Fire.
pub const FIRST_STONE_WITH_WILL: i32 = 3;
/// What each stone adds, in a Trial by Fire.
pub const DIFFICULTY_OF_EACH_STONE: i32 = 2;
pub(super) const ROLLS_IN_A_LAP: u8 = 2;

const NEW_SWINGS: Contest = Contest::Swings { mark: None };
const NEW_LAP: Contest = Contest::Race {
    rolled: [0; 2],
    lead: 0,
};
const NEW_HIDING: Contest = Contest::Shadow { totals: [None; 2] };

/// All that bears on the rest of a Trial, and no more, so that equal positions compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    /// The six strikes of a Trial by Stone. The challenged strikes first.
    Stone {
        /// How many strikes the two have made.
        struck: u8,
        /// Each side's best strike.
        best: [i32; 2],
        /// The challenger's sum less the other's.
        lead: i32,
    },
    /// Stone's tie-break.
    Swings {
        /// The swing of the challenged, once it is taken.
        mark: Option<i32>,
    },
    /// One test of a Trial by Fire.
    Fire {
        /// How many stones each side holds.
        stone: i32,
        /// Whether both have passed Physique for this stone, and now roll Will.
        is_will: bool,
        /// Whether each side passed, once they have rolled.
        held: [Option<bool>; 2],
    },
    /// A lap of Air or Water.
    Race {
        /// How many of the lap's two rolls each side has made.
        rolled: [u8; 2],
        /// The challenger's sum less the other's.
        lead: i32,
    },
    /// One hiding of a Trial by Shadow.
    Shadow {
        /// Each side's Stealth, once they have rolled.
        totals: [Option<i32>; 2],
    },
    /// The rolls have decided it.
    Over(Verdict),
}

/// A roll that is called for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    /// The skill to roll.
    pub skill: &'static str,
    /// What it must equal, where it is not compared with the rival's roll.
    pub difficulty: Option<i32>,
}

impl Test {
    fn opposed(skill: &'static str) -> Self {
        Self {
            skill,
            difficulty: None,
        }
    }

    /// The roll for one stone of a Trial by Fire.
    pub fn of_fire(stone: i32, is_will: bool) -> Self {
        Self {
            skill: if is_will { WILL } else { PHYSIQUE },
            difficulty: Some(DIFFICULTY_OF_EACH_STONE * stone),
        }
    }

    /// Whether `total` passes, if there is a difficulty. Equalling it is enough.
    pub fn is_passed_by(self, total: i32) -> Option<bool> {
        self.difficulty.map(|difficulty| total >= difficulty)
    }
}

impl Contest {
    /// The position before any roll.
    pub fn new(kind: Kind) -> Self {
        match kind {
            Kind::Stone => Self::Stone {
                struck: 0,
                best: [MISSES_THE_STONE; 2],
                lead: 0,
            },
            Kind::Fire => Self::new_test_of_fire(1, false),
            Kind::Air | Kind::Water => NEW_LAP,
            Kind::Shadow => NEW_HIDING,
        }
    }

    fn new_test_of_fire(stone: i32, is_will: bool) -> Self {
        Self::Fire {
            stone,
            is_will,
            held: [None; 2],
        }
    }

    /// What `side` may roll now, if anything.
    pub fn due(self, side: Side) -> Option<Test> {
        match self {
            Self::Stone { .. } | Self::Swings { .. } => {
                let striker = if self.starts_round() {
                    Side::Challenged
                } else {
                    Side::Challenger
                };
                (side == striker).then_some(Test::opposed(FIGHT))
            }
            Self::Fire {
                stone,
                is_will,
                held,
            } => held[side].is_none().then(|| Test::of_fire(stone, is_will)),
            Self::Race { rolled, .. } => {
                let skill = Kind::Air.skills().get(usize::from(rolled[side]))?;
                Some(Test::opposed(skill))
            }
            Self::Shadow { totals } => totals[side].is_none().then_some(Test::opposed(STEALTH)),
            Self::Over(_) => None,
        }
    }

    /// Each side that may roll now, with its roll.
    pub fn all_due(self) -> impl Iterator<Item = (Side, Test)> {
        let sides = Side::BOTH.into_iter();
        sides.filter_map(move |side| Some((side, self.due(side)?)))
    }

    /// The roll that comes next when nobody is choosing the order.
    pub fn next(self) -> Option<(Side, Test)> {
        self.all_due().next()
    }

    /// The position after `side`, who is due, rolls `total`.
    pub fn step(self, side: Side, total: i32) -> Self {
        match self {
            Self::Stone { .. } | Self::Swings { .. } if total >= BREAKS_THE_STONE => {
                won(side, Decided::StoneBroken)
            }
            Self::Stone { .. } | Self::Swings { .. } if total <= MISSES_THE_STONE => {
                won(side.other(), Decided::StoneMissed)
            }
            Self::Stone {
                struck,
                mut best,
                lead,
            } => {
                best[side] = best[side].max(total);
                after_strike(struck + 1, best, lead + side.towards_lead(total))
            }
            Self::Swings { mark: None } => Self::Swings { mark: Some(total) },
            Self::Swings { mark: Some(mark) } => match Side::ahead_by(total - mark) {
                Some(winner) => won(winner, Decided::TieBreakSwing),
                None => NEW_SWINGS,
            },
            Self::Fire {
                stone,
                is_will,
                mut held,
            } => {
                held[side] = Test::of_fire(stone, is_will).is_passed_by(total);
                after_holding(stone, is_will, held)
            }
            Self::Race { mut rolled, lead } => {
                rolled[side] += 1;
                after_racing(rolled, lead + side.towards_lead(total))
            }
            Self::Shadow { mut totals } => {
                totals[side] = Some(total);
                after_hiding(totals)
            }
            Self::Over(_) => self,
        }
    }

    /// The verdict, once the rolls give one.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Over(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// Whether this is where a tie starts again.
    pub(super) fn follows_a_tie(self) -> bool {
        [NEW_SWINGS, NEW_LAP, NEW_HIDING].contains(&self)
    }

    /// Whether the next roll opens a pair of strikes, a test of a stone, a lap or a hiding.
    pub(super) fn starts_round(self) -> bool {
        match self {
            Self::Stone { struck, .. } => struck.is_multiple_of(2),
            Self::Fire { held, .. } => held == [None; 2],
            _ => self.follows_a_tie(),
        }
    }
}

fn won(side: Side, by: Decided) -> Contest {
    Contest::Over(Verdict {
        winner: Some(side),
        by,
    })
}

fn after_strike(struck: u8, best: [i32; 2], lead: i32) -> Contest {
    if usize::from(struck) < 2 * STRIKES_EACH {
        Contest::Stone { struck, best, lead }
    } else if let Some(winner) = Side::with_higher(best) {
        won(winner, Decided::BestStrike)
    } else if let Some(winner) = Side::ahead_by(lead) {
        won(winner, Decided::StrikeSums)
    } else {
        NEW_SWINGS
    }
}

fn after_holding(stone: i32, is_will: bool, held: [Option<bool>; 2]) -> Contest {
    let by = if is_will {
        Decided::WillBroken
    } else {
        Decided::StoneDropped
    };
    let is_will_next = !is_will && stone >= FIRST_STONE_WITH_WILL;
    match held {
        [Some(true), Some(true)] if is_will_next => Contest::new_test_of_fire(stone, true),
        [Some(true), Some(true)] => Contest::new_test_of_fire(stone + 1, false),
        [Some(true), Some(false)] => won(Side::Challenger, by),
        [Some(false), Some(true)] => won(Side::Challenged, by),
        [Some(false), Some(false)] => Contest::Over(Verdict { winner: None, by }),
        [None, _] | [_, None] => Contest::Fire {
            stone,
            is_will,
            held,
        },
    }
}

fn after_racing(rolled: [u8; 2], lead: i32) -> Contest {
    if rolled != [ROLLS_IN_A_LAP; 2] {
        return Contest::Race { rolled, lead };
    }
    match Side::ahead_by(lead) {
        Some(winner) => won(winner, Decided::Race),
        None => NEW_LAP,
    }
}

fn after_hiding(totals: [Option<i32>; 2]) -> Contest {
    let [Some(challenger), Some(challenged)] = totals else {
        return Contest::Shadow { totals };
    };
    match Side::with_higher([challenger, challenged]) {
        Some(winner) => won(winner, Decided::Found),
        None => NEW_HIDING,
    }
}

#[cfg(test)]
mod tests {
    use super::Decided::*;
    use super::Side::*;
    use super::*;

    /// Plays the totals in order. The last of them, and no earlier one, must end the Trial.
    fn play(kind: Kind, totals: &[i32]) -> (Option<Side>, Decided) {
        let mut contest = Contest::new(kind);
        for &total in totals {
            let (side, _) = contest.next().unwrap();
            contest = contest.step(side, total);
        }
        let verdict = contest.verdict().unwrap();
        (verdict.winner, verdict.by)
    }

    #[test]
    fn stone_is_broken_or_missed_or_goes_to_the_best_strike_and_then_the_sums() {
        assert_eq!(play(Kind::Stone, &[8]), (Some(Challenged), StoneBroken));
        assert_eq!(play(Kind::Stone, &[7, 9]), (Some(Challenger), StoneBroken));
        assert_eq!(
            play(Kind::Stone, &[-1, -2]),
            (Some(Challenged), StoneMissed)
        );
        assert_eq!(
            play(Kind::Stone, &[4, 5, 4, 0, 4, 0]),
            (Some(Challenger), BestStrike)
        );
        assert_eq!(
            play(Kind::Stone, &[4, 4, 2, 1, 2, 2]),
            (Some(Challenged), StrikeSums)
        );
    }

    #[test]
    fn stone_tie_breaks_compare_only_their_own_pair() {
        let after_tie = |swings: &[i32]| play(Kind::Stone, &[&[5, 5, 2, 1, 1, 2], swings].concat());
        assert_eq!(after_tie(&[0, 1]), (Some(Challenger), TieBreakSwing));
        assert_eq!(after_tie(&[3, 3, 1, 0]), (Some(Challenged), TieBreakSwing));
        assert_eq!(after_tie(&[8]), (Some(Challenged), StoneBroken));
        assert_eq!(after_tie(&[-2]), (Some(Challenger), StoneMissed));
    }

    #[test]
    fn fire_goes_on_until_a_failure_and_tests_will_from_the_third_stone() {
        assert_eq!(play(Kind::Fire, &[2, 1]), (Some(Challenger), StoneDropped));
        assert_eq!(play(Kind::Fire, &[2, 2, 3, 3]), (None, StoneDropped));
        assert_eq!(
            play(Kind::Fire, &[2, 2, 4, 4, 5, 6]),
            (Some(Challenged), StoneDropped)
        );
        assert_eq!(
            play(Kind::Fire, &[2, 2, 4, 4, 6, 6, 6, 5]),
            (Some(Challenger), WillBroken)
        );
        assert_eq!(
            play(Kind::Fire, &[2, 2, 4, 4, 6, 6, 6, 6, 8, 8, 7, 7]),
            (None, WillBroken)
        );
    }

    #[test]
    fn races_and_hiding_replay_their_ties() {
        for kind in [Kind::Air, Kind::Water] {
            assert_eq!(play(kind, &[1, 4, 3, 1]), (Some(Challenger), Race));
            assert_eq!(
                play(kind, &[1, 4, 3, 2, 0, 0, 0, 1]),
                (Some(Challenged), Race)
            );
        }
        assert_eq!(play(Kind::Shadow, &[2, 2, 2, 3]), (Some(Challenged), Found));
    }
}
