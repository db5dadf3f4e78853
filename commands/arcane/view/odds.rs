//! The reply to `/odds arcane`.

use thrum::dice::exact::Odds;
use thrum::rules::arcane::{Attempt, Level};
use thrum::rules::common::Sheets;

use crate::shared::prelude::*;

pub fn of_each_level(
    levels: &Odds<Level>,
    attempt: &Attempt,
    score: i32,
    sheets: &Sheets,
) -> Reply {
    let mut parts = vec![format!("{} {score}", attempt.skill)];
    match attempt.extra_dice {
        0 => {}
        1 => parts.push("1 bonus die".into()),
        -1 => parts.push("1 penalty die".into()),
        dice @ 2.. => parts.push(format!("{dice} bonus dice")),
        dice => parts.push(format!("{} penalty dice", -dice)),
    }
    for &target in &attempt.targets {
        let target = &sheets[target];
        let defence = target.arcane_score(&attempt.resisted_with);
        parts.push(format!("against {}'s {defence}", target.name));
    }
    let success = levels.chance(|level| level.is_success());
    let best_first = levels.iter().rev();
    Reply::new(format!("{success} to succeed"))
        .by(&sheets[attempt.roller].name, parts.join(", "))
        .lines(best_first.map(|(level, chance)| format!("**{chance}** {level}")))
}
