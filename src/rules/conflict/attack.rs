//! Attacks: what may defend, weapons and armour, splitting a total, and the size of the hit.

use serde::{Deserialize, Serialize};

use super::action::give_boost;
use super::{Action, Goal, Opposition, Upshot, zones};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Character, Choice, ConflictKind, Opening, Play, Procedure, Sheets};
use crate::rules::fate::{ARMOUR, Hit, HitMove, Outcome, Rating, Track, WEAPON};
use crate::text::{Name, Phrase, plain_forms};

const FIGHT: &str = "Fight";
const SHOOT: &str = "Shoot";
const PROVOKE: &str = "Provoke";

/// What an attack is made with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attack {
    /// The kind of harm.
    pub track: Track,
    /// What it adds to a hit, and what a tie hits for.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: i32,
    /// What any consequence is called.
    #[serde(skip_serializing_if = "is_default")]
    pub consequence: Option<Phrase>,
    /// Whether its total is shared among its targets, where a zone attack sets all of it against
    /// each.
    #[serde(skip_serializing_if = "is_default")]
    pub is_split: bool,
    /// Whether the attacker has chosen a boost in place of one shift.
    #[serde(skip_serializing_if = "is_default")]
    pub is_traded: bool,
}

/// The skills that a character would attack with, best first, with the conflict's own kind of harm
/// ahead of the other.
pub fn attack_skills(attacker: &Character, kind: ConflictKind) -> Vec<&'static str> {
    let page = attacker.fate();
    let usual = if kind == ConflictKind::Mental {
        PROVOKE
    } else {
        FIGHT
    };
    let mut skills = vec![FIGHT, SHOOT, PROVOKE];
    skills.retain(|&skill| skill == usual || page.has_skill(skill));
    skills.sort_by_key(|&skill| ((skill == PROVOKE) != (usual == PROVOKE), -page.rank(skill)));
    skills
}

impl Attack {
    /// An attack with a skill. Provoke does mental harm, and the attacker's `Weapon` counts only on
    /// physical harm.
    pub fn with(
        skill: &Name,
        attacker: &Character,
        track: Option<Track>,
        weapon: Option<i32>,
    ) -> Self {
        let usual = if skill.is(PROVOKE) {
            Track::Mental
        } else {
            Track::Physical
        };
        let track = track.unwrap_or(usual);
        let carried = match track {
            Track::Physical => attacker.fate().rank(WEAPON).max(0),
            Track::Mental => 0,
        };
        Self {
            track,
            weapon: weapon.unwrap_or(carried),
            ..Self::default()
        }
    }

    /// What a target's armour takes off a hit of this kind.
    pub fn armour_of(&self, target: &Character) -> i32 {
        match self.track {
            Track::Physical => target.fate().rank(ARMOUR).max(0),
            Track::Mental => 0,
        }
    }

    /// Rolls it against some targets, who must be in range.
    pub fn launch(
        self,
        attacker: CharacterId,
        rating: Rating,
        targets: &[CharacterId],
        play: &mut Play,
    ) -> Result<Opening<Action>, Refusal> {
        let skill = rating
            .skill
            .as_ref()
            .map(|skill| skill.name.as_str())
            .unwrap_or_default();
        let defences: &[&str] = match self.track {
            Track::Mental => &["Will"],
            Track::Physical if skill.eq_ignore_ascii_case(FIGHT) => &[FIGHT, "Athletics"],
            Track::Physical => &["Athletics"],
        };
        let mut against = Vec::new();
        for &target in targets {
            if target == attacker {
                refuse!("Nobody attacks themselves. `/fate hit` deals harm with no roll.");
            }
            zones::require_in_range(attacker, target, skill, play.sheets)?;
            let skills = defences.iter().map(|skill| Name::fitted(skill));
            against.push(Opposition::by(target, skills.collect()));
        }
        Action::start(attacker, rating, Goal::Attack(self), against, play)
    }
}

/// How many zones away an attack with this skill reaches, if it has a limit.
pub(super) fn range_of(skill: &str) -> Option<usize> {
    let ranges = [(FIGHT, 0), (SHOOT, 2)];
    let (_, range) = ranges
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(skill))?;
    Some(*range)
}

impl Action {
    fn attack(&self) -> Option<&Attack> {
        match &self.goal {
            Goal::Attack(attack) => Some(attack),
            _ => None,
        }
    }

    /// The shifts of an attack on one target. Someone who was given no share is not attacked.
    fn shifts_of_attack(&self, against: &Opposition) -> Option<i32> {
        self.shifts(against).filter(|_| against.share != Some(0))
    }

    fn has_style(&self, against: &Opposition) -> bool {
        self.shifts_of_attack(against).map(Outcome::of) == Some(Outcome::Style)
    }

    /// The hit that an attack would now deal to one target, if any.
    pub fn pending_hit(&self, against: &Opposition, sheets: &Sheets) -> Option<Hit> {
        let attack = self.attack()?;
        let victim = against.who?;
        let shifts = self
            .shifts_of_attack(against)
            .filter(|&shifts| shifts >= 0)?;
        let armour = attack.armour_of(&sheets[victim]);
        let traded = i32::from(attack.is_traded && self.has_style(against));
        let size = shifts + attack.weapon - armour - traded;
        (size > 0).then(|| Hit {
            dealt_by: Some(sheets.scene.side_of(&sheets[self.actor()])),
            ..Hit::new(victim, size, attack.track, attack.consequence.clone())
        })
    }

    /// Lands an attack on one target. One that connects and does no harm gives the attacker a
    /// boost, and one that fails by 3 gives the defender one.
    pub(super) fn strike(
        &self,
        attack: &Attack,
        against: &Opposition,
        taken: Option<Choice<HitMove>>,
        play: &mut Play,
    ) -> Result<Upshot, Refusal> {
        let mut hit = self.pending_hit(against, play.sheets);
        match (&mut hit, taken) {
            (Some(hit), Some(choice)) => drop(hit.play(choice, play)?),
            (Some(hit), None) => drop(hit.land_lightly(play.sheets)),
            (None, _) => {}
        }
        let is_traded = attack.is_traded && self.has_style(against);
        let earner = match self.shifts_of_attack(against) {
            Some(..=-3) => against.who,
            Some(0..) if hit.is_none() || is_traded => Some(self.actor()),
            _ => None,
        };
        let boost = earner.map(|earner| give_boost(earner, None, play.sheets));
        Ok(Upshot {
            hit,
            boost,
            ..Upshot::default()
        })
    }

    /// Whether the attacker may still take a boost in place of one shift of a hit with style.
    pub(super) fn may_trade(&self, sheets: &Sheets) -> bool {
        let [only] = &self.against[..] else {
            return false;
        };
        let is_untraded = self.attack().is_some_and(|attack| !attack.is_traded);
        is_untraded
            && only.upshot.is_none()
            && self.has_style(only)
            && self.pending_hit(only, sheets).is_some()
    }

    pub(super) fn trade_for_boost(&mut self) {
        if let Goal::Attack(attack) = &mut self.goal {
            attack.is_traded = true;
        }
    }

    /// What does not divide goes to the first targets. A total below 0 leaves nothing to share.
    pub(super) fn split_evenly(&mut self) {
        let total = self.roll.total().max(0);
        let count = self.against.len() as i32;
        for (against, place) in self.against.iter_mut().zip(0..) {
            against.share = Some(total / count + i32::from(place < total % count));
        }
    }

    pub(super) fn split(&mut self, typed: &str) -> Result<(), Refusal> {
        let total = self.roll.total().max(0);
        let typed = plain_forms(typed);
        let words = typed
            .split([',', ';', '/', '+', ' '])
            .filter(|word| !word.is_empty());
        let shares: Option<Vec<u8>> = words.map(|word| word.parse().ok()).collect();
        let shares = shares.unwrap_or_default().into_iter().map(i32::from);
        if shares.len() != self.against.len() || shares.clone().sum::<i32>() != total {
            refuse!(
                "Give {} whole numbers that add up to {total}, one for each target.",
                self.against.len()
            );
        }
        for (against, share) in self.against.iter_mut().zip(shares) {
            against.share = Some(share);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Side;
    use crate::rules::common::testing::{Tabletop, extra, pc};
    use crate::rules::conflict::ActionMove;
    use crate::rules::fate::{Benefit, Spend};

    fn launch(
        top: &mut Tabletop,
        attacker: CharacterId,
        targets: &[CharacterId],
        faces: &str,
    ) -> Action {
        let sheet = top.sheets[attacker].clone();
        let attack = Attack {
            is_split: targets.len() > 1,
            ..Attack::with(&Name::fitted(FIGHT), &sheet, None, None)
        };
        top.dice(faces)
            .start(|play| attack.launch(attacker, sheet.rating(FIGHT), targets, play))
    }

    /// The hit, and whose side got a boost, when Rian attacks his own dummy on blank dice.
    fn upshot(rian: &str, dummy: &str) -> (Option<i32>, Option<Side>) {
        let rian = pc("Rian").with_fate(&format!("Fate points 0, {rian}"));
        let dummy = extra("Dummy", &rian).with_fate(&format!("Stress 9, {dummy}"));
        let mut top = Tabletop::new([rian, dummy]);
        let [rian, dummy] = top.ids();
        let attack = launch(&mut top, rian, &[dummy], "0 0 0 0  0 0 0 0");
        let upshot = attack.against[0].upshot.clone().unwrap();
        let side = upshot
            .boost
            .map(|id| top.sheets.scene.side_of(&top.sheets[id]));
        (upshot.hit.map(|hit| hit.shifts), side)
    }

    #[test]
    fn an_attack_hits_ties_for_a_boost_or_fails_and_by_three_gives_the_defender_one() {
        assert_eq!(upshot("Fight 4", "Fight 1, Athletics 2"), (Some(2), None));
        assert_eq!(upshot("Fight 2", "Fight 2"), (None, Some(Side::Players)));
        assert_eq!(upshot("Fight 1", "Fight 3"), (None, None));
        assert_eq!(upshot("Fight 1", "Fight 4"), (None, Some(Side::Foes)));
    }

    #[test]
    fn a_weapon_adds_even_to_a_tie_and_armour_that_stops_a_hit_gives_a_boost() {
        assert_eq!(upshot("Fight 2, Weapon 2", "Fight 2"), (Some(2), None));
        assert_eq!(
            upshot("Fight 3, Weapon 2", "Fight 1, Armor 1"),
            (Some(3), None)
        );
        assert_eq!(
            upshot("Fight 2", "Fight 1, Armour 2"),
            (None, Some(Side::Players))
        );
        assert_eq!(upshot("Fight 1, Weapon 4", "Fight 2"), (None, None));
    }

    /// The SRD's example, under "Affecting Multiple Targets".
    #[test]
    fn seven_split_as_five_one_and_one_against_nothing_two_and_nothing() {
        let zird = pc("Zird").with_fate("Fight 7, Fate points 0");
        let goblin = |name| extra(name, &zird).with_fate("Stress 9");
        let mut top = Tabletop::new([zird.clone(), goblin("One"), goblin("Two"), goblin("Three")]);
        let [zird, one, two, three] = top.ids();
        let mut attack = launch(&mut top, zird, &[one, two, three], "0 0 0 0");
        assert!(
            top.attempt(&mut attack, zird, ActionMove::Split, &["5, 1, 2"])
                .is_err()
        );

        top.dice("0 0 0 0  + + 0 0  0 0 0 0");
        top.attempt(&mut attack, zird, ActionMove::Split, &["5, 1, 1"])
            .unwrap();
        let size = |one: &Opposition| one.upshot.clone()?.hit.map(|hit| hit.shifts);
        assert_eq!(
            Vec::from_iter(attack.against.iter().map(size)),
            [Some(5), None, Some(1)]
        );
    }

    #[test]
    fn the_defenders_spending_gives_the_attacker_the_floor_again() {
        let fighter = |name| pc(name).with_fate("Fight 2, Fate points 2");
        let mut top = Tabletop::new([fighter("Rian"), fighter("Deet")]);
        let [rian, deet] = top.ids();
        let mut attack = launch(&mut top, rian, &[deet], "+ + + 0  0 0 0 0");
        top.play(&mut attack, deet, ActionMove::Defend);
        top.play(&mut attack, rian, ActionMove::TradeForBoost);
        top.play(&mut attack, rian, ActionMove::Done);
        assert_eq!(
            attack
                .pending_hit(&attack.against[0], &top.sheets)
                .unwrap()
                .shifts,
            2
        );
        assert_eq!(attack.threatens(), [deet]);

        top.play(
            &mut attack,
            deet,
            ActionMove::Spend(Spend::Unnamed(Benefit::PlusTwo)),
        );
        assert_eq!(attack.waiting_for(&top.sheets), [rian.into()]);
        assert_eq!(
            attack
                .pending_hit(&attack.against[0], &top.sheets)
                .unwrap()
                .shifts,
            1
        );
    }
}
