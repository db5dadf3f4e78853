//! What a finished song does to one target.

use serde::{Deserialize, Serialize};

use super::harm::strike;
use super::{Blow, Mode, Plan};
use crate::bounded::{Within, is_default};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::time::Term;
use crate::rules::common::{Character, Effect, Modifier};
use crate::rules::fate::{Consequence, Rating};
use crate::text::Phrase;

/// What came of a song for one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landing {
    /// The target.
    pub target: CharacterId,
    /// What the song's Power was set against, if anything.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defence: Option<Rating>,
    /// What it did.
    pub impact: Impact,
    /// How many of them it met, if they were a mob.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mob: Option<i32>,
}

/// What a song did to a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Impact {
    /// A song of Harm struck them.
    Harmed {
        /// What it did.
        blow: Blow,
        /// What any consequence is called.
        name: Phrase,
    },
    /// A song of Help gave them these bonuses, which may be none.
    Helped(Vec<Modifier>),
    /// A song of Hinder gave them these penalties, which may be none.
    Hindered(Vec<Modifier>),
    /// Their player turned a song of Help down.
    Declined,
    /// They had been taken out since they were named.
    AlreadyOut,
}

impl Landing {
    /// A song that never met the target's defence.
    pub(super) fn missed(target: CharacterId, impact: Impact) -> Self {
        Self {
            target,
            defence: None,
            impact,
            mob: None,
        }
    }

    /// Whether the song got as far as the target, whatever it then did.
    pub(super) fn has_reached(&self) -> bool {
        !matches!(self.impact, Impact::Declined | Impact::AlreadyOut)
    }
}

/// Changes the target's sheet, and says how.
pub(super) fn land(plan: &Plan, target: &mut Character) -> Result<Landing, Refusal> {
    if target.is_out_of_play() {
        return Ok(Landing::missed(target.id, Impact::AlreadyOut));
    }
    let chant = &plan.chant;
    let term = Term::Seconds(plan.lasts().seconds());
    let defence = chant
        .defence
        .map(|skill| target.bare_rating(&skill.to_string()));
    let resistance = defence.as_ref().map_or(0, Rating::total);
    let mob = Some(target.fate().members()).filter(|&members| members > 1);

    let impact = match (chant.mode, chant.defence) {
        (Mode::Harm, Some(skill)) => {
            let margin = plan.allocation.power[0] - resistance;
            let lasts = (!chant.wounds()).then_some(term);
            let name = plan.consequence.clone();
            let blow = strike(target, margin, skill.track(), &name, lasts);
            Impact::Harmed { blow, name }
        }
        (Mode::Help, _) => Impact::Helped(modify(plan, target, resistance, term)?),
        _ => Impact::Hindered(modify(plan, target, resistance, term)?),
    };
    Ok(Landing {
        target: target.id,
        defence,
        impact,
        mob,
    })
}

/// Adds to what a song has just left on a target, because the clock is about to be moved by the
/// time that it took to sing.
pub(super) fn prolong(plan: &Plan, target: &mut Character, seconds: u64) {
    let term = Term::Seconds(plan.lasts().seconds());
    for effect in target.effects.iter_mut() {
        if effect.name.is(&plan.chant.name) && effect.lasts == term {
            effect.lasts.prolong(seconds);
        }
    }
    let is_its = |held: &Consequence| held.name == plan.consequence && held.lasts == Some(term);
    if let Some(at) = target.fate().harm.consequences.iter().rposition(is_its)
        && let Some(lasts) = &mut target.fate_mut().harm.consequences[at].lasts
    {
        lasts.prolong(seconds);
    }
}

/// Starts an effect for each of the song's skills whose Power comes to anything.
fn modify(
    plan: &Plan,
    target: &mut Character,
    resistance: i32,
    term: Term,
) -> Result<Vec<Modifier>, Refusal> {
    let chant = &plan.chant;
    let mut modifiers = Vec::new();
    for (scope, power) in chant.on.iter().zip(&plan.allocation.power) {
        let amount = chant.modifier(scope, power - resistance);
        if amount == 0 {
            continue;
        }
        let modifier = Modifier {
            on: scope.clone(),
            amount: Within::clamped(amount),
        };
        target.affect(Effect {
            modifier: Some(modifier.clone()),
            ..Effect::new(&chant.name, term)
        })?;
        modifiers.push(modifier);
    }
    Ok(modifiers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Sheets;
    use crate::rules::common::testing::pc;
    use crate::rules::common::time::{Lapse, MINUTE};
    use crate::rules::incantation::Intent;

    fn plan_at(target: &Character, mode: Mode, skill: &str) -> Plan {
        let sheets = Sheets::of([target.clone()]);
        Plan::new(
            Intent::of(mode, skill),
            target.id,
            vec![target.id],
            4,
            &sheets,
        )
        .at_power(4)
    }

    /// Lands a song of Power 4 on someone with these skills.
    fn sung_at(line: &str, mode: Mode, skill: &str) -> Character {
        let mut rian = pc("Rian").with_fate(line);
        let plan = plan_at(&rian, mode, skill);
        land(&plan, &mut rian).unwrap();
        rian
    }

    fn three_minutes() -> Lapse {
        Lapse {
            seconds: 3 * MINUTE,
            ..Lapse::default()
        }
    }

    #[test]
    fn help_adds_its_power_and_hinder_takes_its_margin_until_time_runs_out() {
        let helped = sung_at("Endurance 1", Mode::Help, "Fight");
        assert_eq!(helped.rating("Fight").total(), 4);

        let mut hindered = sung_at("Endurance 1", Mode::Hinder, "Fight");
        assert_eq!(hindered.rating("Fight").total(), -3);
        hindered.pass(&three_minutes());
        assert_eq!(hindered.rating("Fight").total(), 0);
    }

    #[test]
    fn will_defends_for_a_missing_resolve() {
        let rian = sung_at("Will 4", Mode::Harm, "Intimidation");
        assert!(rian.fate().harm.consequences.is_empty());
    }

    #[test]
    fn a_wound_outlasts_the_song_and_fear_does_not() {
        let consequences_later = |skill| {
            let mut rian = sung_at("", Mode::Harm, skill);
            rian.pass(&three_minutes());
            rian.fate().harm.consequences.len()
        };
        assert_eq!(["Missile", "Intimidation"].map(consequences_later), [1, 0]);
    }

    #[test]
    fn it_passes_over_someone_who_has_been_taken_out() {
        let mut rian = pc("Rian");
        rian.fate_mut().harm.taken_out = true;
        let plan = plan_at(&rian, Mode::Harm, "Missile");
        assert_eq!(land(&plan, &mut rian).unwrap().impact, Impact::AlreadyOut);
        assert!(rian.fate().harm.consequences.is_empty());
    }
}
