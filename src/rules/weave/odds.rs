//! The exact chances of a weave, a check, burn and a duel, found by running their rules.

use strum::VariantArray;

use super::page::Score;
use super::{
    Attempt, Burn, BurnCheck, Check, ColumnChoice, DuelPart, Duration, Potency, Release,
    SpellDraft, Trait, Weaving,
};
use crate::dice::exact::{Chance, Odds};
use crate::refusal::Refusal;
use crate::rules::common::{Character, Futures, HouseRules, Sheets};

/// The chance of passing a check on one trait.
#[derive(Clone, Copy, Debug)]
pub struct CheckOdds {
    /// The trait.
    pub tested: Trait,
    /// Its score.
    pub score: i32,
    /// The chance of rolling under that.
    pub passes: Chance,
}

/// All of one weaver's chances, outside a duel.
#[derive(Clone, Debug)]
pub struct WeaverOdds {
    /// Of getting any spell.
    pub any_spell: Chance,
    /// Of getting one particular spell from the first table, choosing where they may.
    pub one_spell: Chance,
    /// For each trait that has a score.
    pub checks: Vec<CheckOdds>,
    /// Of each result of a burn check, if they have Vigor.
    pub burn: Option<Odds<Burn>>,
}

impl WeaverOdds {
    /// The odds for a weaver once they have rested. `score` stands in for both of their traits.
    pub fn of(
        weaver: &Character,
        score: Option<i32>,
        house_rules: HouseRules,
    ) -> Result<Self, Refusal> {
        let id = weaver.id;
        let mut sheets = Sheets::of([rested(weaver, score)]);
        sheets.house_rules = house_rules;

        let spells = spells(&sheets, &sheets[id])?;
        let is_any = |weaving: &Weaving| weaving.draft.spell.is_some();
        let is_wanted = |weaving: &Weaving| match &weaving.draft.spell {
            Some(spell) => spell.faces.iter().flatten().all(|&face| face == 1),
            None => false,
        };
        let mut odds = Self {
            any_spell: spells.odds(is_any).chance(|&got| got),
            one_spell: spells.odds(is_wanted).chance(|&got| got),
            checks: Vec::new(),
            burn: None,
        };

        let page = sheets[id].weave();
        for &tested in Trait::VARIANTS {
            if let Some(score) = page.score(tested) {
                let falls =
                    Odds::of(|dice| Check::under(score, &sheets.house_rules, dice).passes());
                let passes = falls.chance(|&passes| passes);
                odds.checks.push(CheckOdds {
                    tested,
                    score,
                    passes,
                });
            }
        }
        if page.score(Trait::Vigor).is_some() {
            let checks = Futures::start(&sheets, |play| BurnCheck::start(id, 0, play))?;
            odds.burn = Some(checks.odds(BurnCheck::burn));
        }
        Ok(odds)
    }
}

/// Only what bears on the odds, since the sheet is copied for every fall of the dice.
fn rested(weaver: &Character, score: Option<i32>) -> Character {
    let mut rested = Character::blank(weaver.actor());
    let page = rested.weave_mut();
    page.mastered = weaver.weave().mastered.clone();
    for &each in Trait::VARIANTS {
        *page.score_mut(each) = score.or(weaver.weave().score(each)).map(Score::clamped);
    }
    rested
}

/// Every way that a weave can go, for a weaver who wants the top row of each column.
fn spells(sheets: &Sheets, weaver: &Character) -> Result<Futures<Weaving>, Refusal> {
    let mut draft = SpellDraft::new(weaver, None)?;
    for &column in &weaver.weave().mastered {
        draft.choose(ColumnChoice { column, row: 0 });
    }
    Futures::start(sheets, |play| {
        let draft = draft.clone();
        Weaving::start(
            draft,
            Duration::Instant,
            Potency::Normal,
            Release::AtOnce,
            play,
        )
    })
}

/// How a duel goes for the one who calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DuelResult {
    /// They alone succeed.
    Unopposed,
    /// They weave, and so does someone on the same number.
    Draw,
    /// They weave, and someone counters.
    Countered,
    /// They counter.
    Counters,
    /// They are neither lowest nor highest.
    Watches,
    /// They fail.
    Fails,
}

/// The chance of each result against some number of opponents.
///
/// Eight d6 fall in too many ways to play each as a whole duel. So the dice are rolled one at a
/// time, and falls that differ only in the order of the opponents are merged.
pub fn duel(opponents: usize) -> Odds<DuelResult> {
    let mut falls = Odds::of(|dice| vec![Attempt::roll(dice)]);
    for _ in 0..opponents {
        falls = falls.then(|so_far, dice| {
            let mut attempts = so_far.clone();
            attempts.push(Attempt::roll(dice));
            attempts[1..].sort();
            attempts
        });
    }
    falls.then(|attempts, _| {
        let parts = DuelPart::of_each(attempts);
        let others = &parts[1..];
        match parts[0] {
            DuelPart::Weaves if others.contains(&DuelPart::Counters) => DuelResult::Countered,
            DuelPart::Weaves if others.contains(&DuelPart::Weaves) => DuelResult::Draw,
            DuelPart::Weaves => DuelResult::Unopposed,
            DuelPart::Counters => DuelResult::Counters,
            DuelPart::Watches => DuelResult::Watches,
            DuelPart::Fails => DuelResult::Fails,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;
    use crate::rules::weave::Column;

    #[test]
    fn a_weavers_odds_are_what_the_dice_say_even_while_they_are_burned() {
        let mut krisga = pc("Krisga").with_weave("Vigor 11");
        krisga.weave_mut().master(Column::Thread).unwrap();
        krisga.weave_mut().burned = true;
        let odds = WeaverOdds::of(&krisga, None, HouseRules::default()).unwrap();
        assert_eq!(odds.any_spell.to_string(), "50.00%");
        assert_eq!(odds.one_spell.to_string(), "1.39%");
        assert_eq!(odds.checks[0].passes.to_string(), "50.00%");
        let rot = odds.burn.unwrap().chance(|&burn| burn == Burn::Rotted);
        assert_eq!(rot.to_string(), "4.63%");
    }

    #[test]
    fn a_duel_of_two_has_no_onlooker() {
        let chances: Vec<_> = duel(1)
            .iter()
            .map(|(_, chance)| chance.to_string())
            .collect();
        assert_eq!(chances, ["25.00%", "8.33%", "8.33%", "8.33%", "50.00%"]);
    }
}
