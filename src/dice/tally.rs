//! Counting up dice as they are drawn, so that a run of luck can be set against fair dice.

use serde::{Deserialize, Serialize};

use super::exact::Chance;
use super::notation::{Expression, Pool};
use crate::refusal::Refusal;

/// The dice that people own. Rules also draw others, such as to pick one of five targets.
const USUAL_SIDES: [u32; 7] = [4, 6, 8, 10, 12, 20, 100];
/// The dice of one kind are set against fair ones until they have this many faces in all, which
/// keeps the exact answer quick.
const MOST_FACES: u32 = 12_000;

/// Some dice of one kind that have been rolled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// `None` for Fate dice.
    pub sides: Option<u32>,
    /// How many there were.
    pub count: u32,
    /// The sum of their faces.
    pub sum: i64,
}

impl Tally {
    /// Adds these dice to the tally of their kind, unless it is full or they are of no usual kind.
    pub fn add_to(self, tallies: &mut Vec<Self>) {
        if self
            .sides
            .is_some_and(|sides| !USUAL_SIDES.contains(&sides))
        {
            return;
        }
        match tallies.iter_mut().find(|tally| tally.sides == self.sides) {
            Some(tally) if (tally.count + self.count) * self.sides.unwrap_or(3) > MOST_FACES => {}
            Some(tally) => {
                tally.count += self.count;
                tally.sum += self.sum;
            }
            None => tallies.push(self),
        }
    }

    /// The average face.
    pub fn mean(self) -> f64 {
        self.sum as f64 / f64::from(self.count)
    }

    /// The average face of a fair die of this kind.
    pub fn fair_mean(self) -> f64 {
        self.sides.map_or(0.0, |sides| f64::from(sides + 1) / 2.0)
    }

    /// The chance that as many fair dice would fall at least this far from their average, on the
    /// same side of it.
    pub fn chance_of_as_extreme(self) -> Result<Chance, Refusal> {
        let dice = Expression::Dice(Pool::new(self.count as usize, self.sides).into());
        let totals = dice.forecast()?.totals;
        Ok(if self.mean() < self.fair_mean() {
            totals.chance(|total| total <= self.sum)
        } else {
            totals.chance(|total| total >= self.sum)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_sixes_are_one_chance_in_thirty_six_and_a_d5_is_not_counted() {
        let mut tallies = Vec::new();
        for (sides, sum) in [(6, 6), (5, 1), (6, 6)] {
            Tally {
                sides: Some(sides),
                count: 1,
                sum,
            }
            .add_to(&mut tallies);
        }
        let [sixes] = tallies[..] else {
            panic!("{tallies:?}")
        };
        assert_eq!(sixes.chance_of_as_extreme().unwrap().to_string(), "2.78%");
    }
}
