//! The rolls of a Trial. Its position is always replayed from them, so an invocation can change what followed.

use thrum::dice::FateDice;
use thrum::rules::trial::{Contest, Kind, Side};

use crate::fate::OpenRoll;
use crate::prelude::*;

#[derive(Serialize, Deserialize)]
pub struct Throw {
    pub side: Side,
    pub open: OpenRoll,
    /// A GM's hidden modifier.
    pub cheat: i32,
}

impl Throw {
    pub fn total(&self) -> i32 {
        self.open.total() + self.cheat
    }

    /// The dice as the table sees them: turned to account for a cheat, so that the sum gives nothing away.
    pub fn shown_dice(&self) -> FateDice {
        let mut left = self.cheat;
        FateDice(self.open.roll.dice.0.map(|face| {
            let turned = (face + left).clamp(-1, 1);
            left -= turned - face;
            turned
        }))
    }
}

/// The position before each throw that counts, and then the position now.
pub fn replay(kind: Kind, throws: &[Throw]) -> (Vec<Contest>, Contest) {
    let (mut before, mut now) = (Vec::new(), Contest::new(kind));
    for throw in throws {
        if now.due(throw.side).is_none() {
            break;
        }
        before.push(now);
        now = now.step(throw.side, throw.total());
    }
    (before, now)
}
