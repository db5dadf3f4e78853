//! A roll of any dice. It has no rules beyond its notation, and is a procedure only so that it can
//! be hidden, revealed and rolled again.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::dice::notation::{Rolls, Throw};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{Choice, Play, Procedure, Seat, Sheets};

/// Some dice that have been rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiceRoll {
    /// The character, or the person, who rolled.
    pub roller: CharacterId,
    /// What they typed.
    pub typed: String,
    /// How it fell. A roll that was stored only as words has none.
    pub throw: Option<Throw>,
}

/// The one thing that can be done with a roll. It makes a new roll, and leaves this one as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct RollAgain;

impl DiceRoll {
    /// Rolls what `typed` was read as.
    pub fn new(
        roller: CharacterId,
        typed: &str,
        rolls: &Rolls,
        dice: &mut dyn Dice,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            roller,
            typed: typed.into(),
            throw: Some(Throw::new(rolls, dice)?),
        })
    }
}

impl Procedure for DiceRoll {
    type Move = RollAgain;
    /// The roll itself is all that ever happens.
    type Event = Self;

    fn moves(&self, _: &Sheets) -> Vec<(Seat, RollAgain)> {
        vec![(Seat::Anyone, RollAgain)]
    }

    fn play(&mut self, choice: Choice<RollAgain>, play: &mut Play) -> Result<Vec<Self>, Refusal> {
        let rolls = self.typed.parse()?;
        Ok(vec![Self::new(
            choice.character(),
            &self.typed,
            &rolls,
            play.dice,
        )?])
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        Vec::new()
    }
}
