//! Some dice of one kind, and what their modifiers mean. Rolling and odds both ask these questions.

use std::fmt;
use std::ops::RangeInclusive;

use super::selection::{Comparison, Selection, Test};

/// Faces that set something off, once or for as long as they keep coming.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub tests: Vec<Test>,
    pub is_once: bool,
}

impl Trigger {
    fn has(&self, face: i64) -> bool {
        self.tests.iter().any(|test| test.is_met_by(face))
    }
}

/// What becomes of the dice that an explosion adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blast {
    /// They are added to the die that exploded, and are not dice of their own.
    pub compounds: bool,
    /// Each is worth 1 less than it shows.
    pub penetrates: bool,
}

/// A face that is worth remarking on. It changes no total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A critical success.
    Critical,
    /// A critical failure.
    Fumble,
}

/// Some dice of one kind, such as `4d6kh3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    pub(super) count: usize,
    /// `None` for Fate dice.
    pub(super) sides: Option<u32>,
    pub(super) reroll: Option<Trigger>,
    pub(super) explode: Option<Trigger>,
    pub(super) blast: Blast,
    /// The least and the most that a die is worth.
    pub(super) floor: Option<i64>,
    pub(super) ceiling: Option<i64>,
    pub(super) critical: Option<Test>,
    pub(super) fumble: Option<Test>,
    pub(super) selection: Selection,
}

impl Pool {
    /// Plain dice. With no sides given, they are Fate dice.
    pub fn new(count: usize, sides: Option<u32>) -> Self {
        Self {
            count,
            sides,
            reroll: None,
            explode: None,
            blast: Blast::default(),
            floor: None,
            ceiling: None,
            critical: None,
            fumble: None,
            selection: Selection::default(),
        }
    }

    /// Whether they are Fate dice.
    pub fn is_fate(&self) -> bool {
        self.sides.is_none()
    }

    /// Whether it counts successes, and does not add up its faces.
    pub fn counts(&self) -> bool {
        self.selection.counts()
    }

    pub(super) fn faces(&self) -> RangeInclusive<i64> {
        self.sides.map_or(-1..=1, |sides| 1..=sides.into())
    }

    /// From the least that one die can be worth, to the most.
    pub(super) fn values(&self) -> RangeInclusive<i64> {
        let least = self.faces().start() - i64::from(self.blast.penetrates);
        let most = if self.blast.compounds {
            i64::MAX
        } else {
            *self.faces().end()
        };
        self.limited(least)..=self.limited(most)
    }

    /// A die's value, within its floor and its ceiling.
    pub(super) fn limited(&self, value: i64) -> i64 {
        let raised = value.max(self.floor.unwrap_or(i64::MIN));
        raised.min(self.ceiling.unwrap_or(i64::MAX))
    }

    /// What a die that an explosion added is worth.
    pub(super) fn added(&self, face: i64) -> i64 {
        face - i64::from(self.blast.penetrates)
    }

    pub(super) fn highest_face(&self) -> Test {
        Test::equal_to(*self.faces().end())
    }

    pub(super) fn lowest_face(&self) -> Test {
        Test::equal_to(*self.faces().start())
    }

    pub(super) fn rerolls(&self, face: i64) -> bool {
        self.reroll.as_ref().is_some_and(|reroll| reroll.has(face))
    }

    pub(super) fn explodes(&self, face: i64) -> bool {
        self.explode
            .as_ref()
            .is_some_and(|explode| explode.has(face))
    }

    pub(super) fn rerolls_once(&self) -> bool {
        self.reroll.as_ref().is_some_and(|reroll| reroll.is_once)
    }

    pub(super) fn explodes_once(&self) -> bool {
        self.explode.as_ref().is_some_and(|explode| explode.is_once)
    }

    /// The tests of its rerolls and its explosions.
    pub(super) fn triggers(&self) -> impl Iterator<Item = &Test> {
        let triggers = self.reroll.iter().chain(&self.explode);
        triggers.flat_map(|trigger| &trigger.tests)
    }

    /// A d20's natural 20 and natural 1 have their marks unasked.
    fn marks(&self) -> [(Option<Test>, Mark); 2] {
        let is_d20 = self.sides == Some(20) && !self.counts();
        [
            (
                self.critical.or(is_d20.then(|| self.highest_face())),
                Mark::Critical,
            ),
            (
                self.fumble.or(is_d20.then(|| self.lowest_face())),
                Mark::Fumble,
            ),
        ]
    }

    /// Whether any of its faces has a mark.
    pub fn has_marks(&self) -> bool {
        self.marks().iter().any(|(test, _)| test.is_some())
    }

    /// The mark on a face.
    pub fn mark_on(&self, face: i64) -> Option<Mark> {
        let mut marks = self.marks().into_iter();
        let found = marks.find(|(test, _)| test.is_some_and(|test| test.is_met_by(face)));
        found.map(|(_, mark)| mark)
    }

    /// Writes all that follows the number of dice.
    pub(super) fn write_kind(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sides {
            Some(sides) => write!(f, "d{sides}")?,
            None => f.write_str("dF")?,
        }
        if let Some(reroll) = &self.reroll {
            let word = if reroll.is_once { "ro" } else { "rr" };
            for test in &reroll.tests {
                write!(f, "{word}{}", test.without(Comparison::Equal))?;
            }
        }
        if let Some(explode) = &self.explode {
            self.write_explosion(explode, f)?;
        }
        for (word, limit) in [("mi", self.floor), ("ma", self.ceiling)] {
            if let Some(limit) = limit {
                write!(f, "{word}{limit}")?;
            }
        }
        for (word, test) in [("cs", self.critical), ("cf", self.fumble)] {
            if let Some(test) = test {
                write!(f, "{word}{}", test.without(Comparison::Equal))?;
            }
        }
        fmt::Display::fmt(&self.selection, f)
    }

    fn write_explosion(&self, explode: &Trigger, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let marks = [
            ("!", true),
            ("!", self.blast.compounds),
            ("p", self.blast.penetrates),
            ("o", explode.is_once),
        ];
        let mark: String = marks
            .iter()
            .filter(|(_, has)| *has)
            .map(|(it, _)| *it)
            .collect();
        // A count straight after a bare `!` would be read as the faces that explode.
        let count_is_next = self.selection.cuts.is_empty() && self.counts();
        if explode.tests == [self.highest_face()] && !count_is_next {
            return f.write_str(&mark);
        }
        for test in &explode.tests {
            write!(f, "{mark}{}", test.without(Comparison::Equal))?;
        }
        Ok(())
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.count)?;
        self.write_kind(f)
    }
}
