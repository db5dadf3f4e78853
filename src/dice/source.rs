//! The dice that play uses: random, or loaded for the terminal and for tests.

use std::collections::VecDeque;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Dice, Tally, fate_face};
use crate::refusal::Refusal;
use crate::text::{plain_forms, quoted};
use crate::{refusal, refuse};

#[derive(Clone, Copy, Debug)]
enum Face {
    Number(i32),
    Fate(i32),
}

/// Faces that the next dice will show, and perhaps a seed for those after them.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    faces: VecDeque<Face>,
    seeded: Option<Xoshiro256PlusPlus>,
}

impl Loaded {
    /// No faces, and repeatable dice if there is a seed.
    pub fn seeded(seed: Option<u64>) -> Self {
        Self {
            faces: VecDeque::new(),
            seeded: seed.map(Xoshiro256PlusPlus::seed_from_u64),
        }
    }

    /// Replaces the faces with those in `5 6 2` or `+ + 0 -`, and says how many there are.
    pub fn load(&mut self, typed: &str) -> Result<usize, Refusal> {
        let mut faces = VecDeque::new();
        let typed = plain_forms(typed);
        for word in typed
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
        {
            let signs: Option<Vec<_>> = word
                .chars()
                .map(|c| "-0+".find(c).map(|at| Face::Fate(at as i32 - 1)))
                .collect();
            match (signs, word.parse()) {
                (Some(signs), _) => faces.extend(signs),
                (_, Ok(number @ 1..)) => faces.push_back(Face::Number(number)),
                _ => refuse!(
                    "{} is not a face. Give numbers, or + 0 - for Fate dice.",
                    quoted(word)
                ),
            }
        }
        self.faces = faces;
        Ok(self.faces.len())
    }
}

/// Draws from the thread's ChaCha generator, which the system seeds, unless it is loaded.
#[derive(Debug, Default)]
pub struct Source {
    loaded: Loaded,
    drawn: bool,
    tallies: Vec<Tally>,
    misfit: Option<Refusal>,
}

impl Source {
    /// Dice that show the loaded faces first.
    pub fn new(loaded: Loaded) -> Self {
        Self {
            loaded,
            drawn: false,
            tallies: Vec::new(),
            misfit: None,
        }
    }

    /// Whether any die has been rolled.
    pub fn was_drawn(&self) -> bool {
        self.drawn
    }

    /// The dice of the usual kinds that have been rolled.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// How many loaded faces have not been drawn.
    pub fn left(&self) -> usize {
        self.loaded.faces.len()
    }

    /// What is left for the next action, unless a loaded face did not fit the die that drew it.
    pub fn finish(self) -> Result<Loaded, Refusal> {
        self.misfit.map_or(Ok(self.loaded), Err)
    }

    fn tallied(&mut self, sides: Option<u32>, face: i32) -> i32 {
        Tally {
            sides,
            count: 1,
            sum: face.into(),
        }
        .add_to(&mut self.tallies);
        face
    }

    fn draw(&mut self, faces: std::ops::RangeInclusive<i32>, is_fate: bool) -> i32 {
        self.drawn = true;
        let misfit = match self.loaded.faces.pop_front() {
            Some(Face::Fate(face)) if is_fate => return face,
            Some(Face::Number(face)) if !is_fate && faces.contains(&face) => return face,
            Some(Face::Fate(face)) => Some(fate_face(face).to_string()),
            Some(Face::Number(face)) => Some(face.to_string()),
            None => None,
        };
        if let Some(face) = misfit {
            let die = if is_fate {
                "Fate die".into()
            } else {
                format!("d{}", faces.end())
            };
            self.misfit.get_or_insert(refusal!(
                "A {die} cannot show the loaded {face}. Load others with `:dice`."
            ));
        }
        match &mut self.loaded.seeded {
            Some(seeded) => seeded.random_range(faces),
            None => rand::rng().random_range(faces),
        }
    }
}

/// Scripted dice, as `:dice` reads them.
impl FromStr for Source {
    type Err = Refusal;

    fn from_str(faces: &str) -> Result<Self, Refusal> {
        let mut loaded = Loaded::seeded(Some(0));
        loaded.load(faces)?;
        Ok(Self::new(loaded))
    }
}

impl Dice for Source {
    fn die(&mut self, sides: u32) -> i32 {
        let face = self.draw(1..=sides as i32, false);
        self.tallied(Some(sides), face)
    }

    fn fate_die(&mut self) -> i32 {
        let face = self.draw(-1..=1, true);
        self.tallied(None, face)
    }
}
