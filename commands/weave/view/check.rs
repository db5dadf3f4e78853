//! Traits checks.

use std::fmt::Display;

use thrum::rules::weave::Check;

use crate::shared::prelude::*;

/// `5 5 5 = 15, needing under Smarts 13.`, if the audience may see it.
pub fn working(weaver: CharacterId, tested: impl Display, check: Check, view: &View) -> String {
    let dice = check.dice.iter().join(" ");
    let total = check.total();
    let needing = if check.equal_passes {
        "at most"
    } else {
        "under"
    };
    let score = check.score;
    let target = match check.modifier {
        0 => format!("{tested} {score}"),
        modifier => format!("{} ({tested} {score} {modifier:+})", score + modifier),
    };
    let line = format!("`{dice}` = {total}, needing {needing} {target}.");
    view.numbers(weaver, line)
}

/// A check that was rolled by itself, with `/weave check`.
#[derive(Serialize, Deserialize)]
pub struct Checked {
    pub weaver: CharacterId,
    pub tested: Name,
    pub check: Check,
}

impl Event for Checked {
    const KIND: &'static str = "weave-check";

    fn tell(&self, view: &View) -> Reply {
        let passes = self.check.passes();
        Reply::new(if passes { "Success" } else { "Failure" })
            .by(view.name(self.weaver), format!("{} check", self.tested))
            .line(working(self.weaver, &self.tested, self.check, view))
            .tone(Tone::of(passes))
    }
}
