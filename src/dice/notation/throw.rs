//! A roll as data that can be stored: how it was read, and the faces that came up.

use serde::{Deserialize, Serialize};

use super::{Rolled, Rolls};
use crate::bounded::is_default;
use crate::dice::Dice;
use crate::refusal::Refusal;

/// Some requests, rolled. Everything else about them can be worked out again from this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    /// The requests as Thrum prints them, which reads back the same.
    reading: String,
    /// The label of each, unless none has one.
    #[serde(default, skip_serializing_if = "is_default")]
    labels: Vec<Option<String>>,
    /// Every die, in the order that they were drawn.
    faces: Vec<i32>,
}

impl Throw {
    /// Rolls some requests.
    pub fn new(rolls: &Rolls, dice: &mut dyn Dice) -> Result<Self, Refusal> {
        let mut recorder = Recorder {
            dice,
            faces: Vec::new(),
        };
        rolls.roll(&mut recorder)?;
        let mut labels: Vec<_> = rolls.0.iter().map(|one| one.label.clone()).collect();
        if labels.iter().all(Option::is_none) {
            labels.clear();
        }
        Ok(Self {
            reading: rolls.to_string(),
            labels,
            faces: recorder.faces,
        })
    }

    /// Gives `read` the requests, and the results of each.
    pub fn replay<T>(&self, read: impl FnOnce(&Rolls, &[Vec<Rolled>]) -> T) -> Result<T, Refusal> {
        let mut rolls = Rolls::from_reading(&self.reading)?;
        for (request, label) in rolls.0.iter_mut().zip(&self.labels) {
            request.label.clone_from(label);
        }
        let results = rolls.roll(&mut Replay(self.faces.iter()))?;
        Ok(read(&rolls, &results))
    }
}

struct Recorder<'a> {
    dice: &'a mut dyn Dice,
    faces: Vec<i32>,
}

impl Dice for Recorder<'_> {
    fn die(&mut self, sides: u32) -> i32 {
        let face = self.dice.die(sides);
        self.faces.push(face);
        face
    }

    fn fate_die(&mut self) -> i32 {
        let face = self.dice.fate_die();
        self.faces.push(face);
        face
    }
}

struct Replay<'a>(std::slice::Iter<'a, i32>);

impl Dice for Replay<'_> {
    fn die(&mut self, _: u32) -> i32 {
        self.0.next().copied().unwrap_or(1)
    }

    fn fate_die(&mut self) -> i32 {
        self.0.next().copied().unwrap_or(0)
    }
}
