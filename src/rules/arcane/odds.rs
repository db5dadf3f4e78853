//! The exact chances of a check, found by playing it.

use super::{Attempt, Check, CheckMove, Level, MELEE, OpposedMove, Plan, Secret, SkillCheck};
use crate::dice::exact::Odds;
use crate::refusal::Refusal;
use crate::rules::common::{Character, Choice, Futures, Play, Procedure, Sheets};

/// The chance of each Success Level for a roller with this `score`, when every target resists and
/// nobody buys a die. A success that is resisted counts as a failure.
pub fn levels(attempt: &Attempt, score: i32, sheets: &Sheets) -> Result<Odds<Level>, Refusal> {
    let resist = |check: &mut SkillCheck, play: &mut Play| {
        for target in check.opposed.undecided() {
            check.play(
                Choice::new(target, CheckMove::Opposed(OpposedMove::Resist)),
                play,
            )?;
        }
        Ok(())
    };
    let level = |check: &SkillCheck| {
        if check.opposed.prevails() {
            check.opposed.level()
        } else {
            Level::FAILURE
        }
    };

    // Eleven dice fall in too many ways to play each, so play starts from the pair that counts.
    let mut results = Vec::new();
    for (kept, so_far) in Check::odds(score, attempt.extra_dice).iter() {
        let start = |play: &mut Play| SkillCheck::start_with(attempt.clone(), kept.clone(), play);
        let odds = Futures::start(sheets, start)?.then(resist)?.odds(level);
        let weighted = odds.iter().map(|(level, then)| (*level, so_far.0 * then.0));
        results.extend(weighted);
    }
    Ok(Odds::gather(results))
}

/// The same for a casting, with its touch and its lead-in. An unwilling target resists with the
/// score of `defence`, if that is known.
pub fn of_plan(
    plan: &Plan,
    caster: &Character,
    is_aimed_at_another: bool,
    defence: Option<i32>,
) -> Odds<Level> {
    let body = &caster.arcane().body;
    let recipe = &plan.recipe;
    let level_of = |skill: &str| {
        let checks = Check::odds(body.skill(skill), 0);
        Odds::gather(
            checks
                .iter()
                .map(|(check, chance)| (check.level(), chance.0)),
        )
    };
    let touches = if is_aimed_at_another && recipe.needs_touch() {
        level_of(MELEE).chance(|level| level.is_success()).0
    } else {
        1.0
    };
    let lead_ins = match plan.craft(body) {
        Ok(craft) if recipe.has(Secret::Craft) => level_of(craft.as_str()),
        _ => Odds::of(|_| Level::FAILURE),
    };
    let defences = match defence {
        Some(score) => Odds::of(|dice| Some(Check::roll(score, 0, dice))),
        None => Odds::of(|_| None),
    };

    let score = body.skill(plan.rolled_skill(body).name());
    let mut results = vec![(Level::FAILURE, 1.0 - touches)];
    for (lead_in, so_far) in lead_ins.iter() {
        for (check, then) in Check::odds(score, recipe.bonus_dice() + lead_in.get()).iter() {
            let wins = defences.chance(|defence| check.beats(defence.as_ref())).0;
            let chance = touches * so_far.0 * then.0;
            results.push((check.level(), chance * wins));
            results.push((Level::FAILURE, chance * (1.0 - wins).max(0.0)));
        }
    }
    results.retain(|(_, chance)| *chance > 1e-12);
    Odds::gather(results)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::Skill;
    use crate::rules::common::testing::pc;

    #[test]
    fn a_resisted_check_needs_9_and_the_higher_total() {
        let vex = pc("Vex");
        let ogre = pc("Ogre").with_arcane("Resist 3");
        let attempt = Attempt {
            targets: vec![ogre.id],
            ..Attempt::plain(vex.id, Skill::Destruction.name())
        };
        let odds = levels(&attempt, 3, &Sheets::of([vex, ogre])).unwrap();
        // 540 of the 1,296 ways for four dice to fall.
        let success = odds.chance(|level| level.is_success());
        assert_eq!(success.to_string(), "41.67%");
    }
}
