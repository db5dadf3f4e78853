//! What a chanter means to sing, at whom, and how they may move its shifts about.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::landing::land;
use super::{Adjustment, Allocation, Chant, Landing, Mode, Reach, Step};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;

use crate::rules::common::{Character, Sheets, require_few_enough};
use crate::text::{Phrase, plain_forms, quoted, split_list};
use crate::{refusal, refuse};

/// The highest Power and Duration that can be tapped. Any higher is typed.
const MOST_OFFERED: i32 = 11;

/// What a chanter asks for before the roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    /// The song.
    pub chant: Chant,
    /// The Power for each of its skills. With none given, the plan suggests one.
    pub power: Option<i32>,
    /// The shifts for Duration.
    pub duration: i32,
    /// Whether it reaches a zone, and not a number of targets.
    pub fills_zone: bool,
    /// What to call the consequence of a song of Harm.
    pub consequence: Option<Phrase>,
}

impl Intent {
    /// Refuses what could never be sung.
    pub fn check(&self) -> Result<(), Refusal> {
        if self.consequence.is_some() && self.chant.mode != Mode::Harm {
            refuse!("Only a song of Harm deals a `consequence`.");
        }
        Ok(())
    }
}

/// A song with its targets and its shifts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The song.
    pub chant: Chant,
    /// Everyone who was named, whether or not the allocation reaches them.
    pub targets: Vec<CharacterId>,
    /// How the shifts are spent.
    pub allocation: Allocation,
    /// What any consequence is called.
    pub consequence: Phrase,
    /// Whether the chanter has yet to choose a Power, so that it follows the roll and the targets.
    #[serde(default, skip_serializing_if = "is_default")]
    is_power_suggested: bool,
}

impl Plan {
    /// The plan that a roll of `shifts` starts with. A song of Help with no target falls on the
    /// chanter.
    pub(super) fn new(
        intent: Intent,
        chanter: CharacterId,
        mut targets: Vec<CharacterId>,
        shifts: i32,
        sheets: &Sheets,
    ) -> Self {
        let chant = intent.chant;
        if targets.is_empty() && chant.mode == Mode::Help {
            targets.push(chanter);
        }
        let reach = if intent.fills_zone {
            Reach::Zone
        } else {
            Reach::Targets(targets.len().max(1))
        };
        let allocation = Allocation {
            power: vec![intent.power.unwrap_or(0); chant.on.len()],
            duration: intent.duration,
            reach,
        };
        let unnamed = format!(
            "{}'s {}",
            sheets[chanter].name.as_str(),
            chant.name.as_str()
        );
        let mut plan = Self {
            chant,
            targets,
            allocation,
            consequence: intent.consequence.unwrap_or(Phrase::fitted(&unnamed)),
            is_power_suggested: intent.power.is_none(),
        };
        plan.suggest_power(shifts, sheets);
        plan
    }

    /// What would start the same song again.
    pub fn intent(&self, chant: Chant) -> Intent {
        let power = self.allocation.power.iter().copied().max();
        Intent {
            consequence: (chant.mode == Mode::Harm).then(|| self.consequence.clone()),
            chant,
            power: power.filter(|_| !self.is_power_suggested),
            duration: self.allocation.duration,
            fills_zone: self.allocation.reach == Reach::Zone,
        }
    }

    /// Unless the chanter has chosen one, takes the least Power that gets past every target's
    /// defence. Where there is none, or it is not known, more is added while that costs no time.
    pub(super) fn suggest_power(&mut self, shifts: i32, sheets: &Sheets) {
        if !self.is_power_suggested {
            return;
        }
        // An NPC's defence would show in the Power.
        let known = self.reached().iter().filter(|&&id| !sheets[id].is_npc());
        let skill = self.chant.defence.map(|skill| skill.to_string());
        let defences = known
            .filter_map(|&id| Some(sheets[id].bare_rating(skill.as_ref()?).total()))
            .collect_vec();
        let least = self
            .chant
            .least_power_against(defences.iter().copied().max().unwrap_or(0));
        let most = self.most_power(shifts);
        let mut power = least.min(most);
        if defences.is_empty() || defences.len() < self.reached().len() {
            let time = |power| {
                self.at_power(power)
                    .allocation
                    .casting_time(shifts, &sheets.house_rules)
            };
            while power < most && time(power + 1) == time(power) {
                power += 1;
            }
        }
        self.allocation.power.fill(power);
    }

    /// The most Power for every skill that the shifts leave room for.
    fn most_power(&self, shifts: i32) -> i32 {
        let spare = shifts - self.allocation.duration - self.allocation.reach.cost();
        (spare / self.chant.on.len() as i32).max(0)
    }

    /// The same plan with this Power for every skill.
    pub fn at_power(&self, power: i32) -> Self {
        let mut plan = self.clone();
        plan.allocation.power.fill(power);
        plan
    }

    /// What it would do to a target, who is left as they are.
    pub fn preview(&self, target: &Character) -> Option<Landing> {
        land(self, &mut target.clone()).ok()
    }

    /// The targets that the allocation pays for.
    pub fn reached(&self) -> &[CharacterId] {
        match self.allocation.reach {
            Reach::Targets(count) => &self.targets[..count.min(self.targets.len())],
            Reach::Zone => &self.targets,
        }
    }

    /// How long the song lasts once it has landed.
    pub fn lasts(&self) -> Step {
        self.chant.lasts(self.allocation.duration)
    }

    /// Refuses a song of Help for any of `targets` who is competing unaided.
    pub(super) fn require_may_aid(
        &self,
        targets: &[CharacterId],
        sheets: &Sheets,
    ) -> Result<(), Refusal> {
        if self.chant.mode == Mode::Help {
            for &target in targets {
                sheets.require_open_to_aid(target)?;
            }
        }
        Ok(())
    }

    /// The changes that a roll of `shifts` allows.
    pub(super) fn adjustments(
        &self,
        chanter: CharacterId,
        shifts: i32,
        sheets: &Sheets,
    ) -> Vec<Adjustment> {
        let allocation = &self.allocation;
        let powers = 1..=self.most_power(shifts).min(MOST_OFFERED);
        let other_powers = powers.filter(|power| allocation.power.iter().any(|own| own != power));
        let mut possible = other_powers.map(Adjustment::Power).collect_vec();

        let longest = allocation.duration + shifts - allocation.cost();
        let durations = 0..=longest.clamp(0, MOST_OFFERED);
        let others = durations.filter(|&duration| duration != allocation.duration);
        possible.extend(others.map(Adjustment::Duration));
        possible.push(Adjustment::Typed);

        possible.extend(self.reached().iter().copied().map(Adjustment::Spare));
        match allocation.reach {
            Reach::Zone => possible.push(Adjustment::NoZone),
            Reach::Targets(_) if shifts >= Reach::Zone.cost() => possible.push(Adjustment::Zone),
            Reach::Targets(_) => {}
        }
        let mut others = sheets.others_first(chanter);
        others.retain(|id| {
            !self.reached().contains(id) && (*id != chanter || self.chant.mode == Mode::Help)
        });
        possible.extend(others.into_iter().map(Adjustment::Aim));
        possible.push(Adjustment::AimAtTyped);
        possible
    }

    /// Makes one of the changes that [`Plan::adjustments`] gave, with any words that it asked for
    /// and any targets that it named.
    pub(super) fn adjust(
        &mut self,
        adjustment: Adjustment,
        words: &[String],
        named: &[CharacterId],
    ) -> Result<(), Refusal> {
        let mut targets = self.reached().to_vec();
        let mut fills_zone = self.allocation.reach == Reach::Zone;
        match adjustment {
            Adjustment::Power(power) => {
                self.is_power_suggested = false;
                self.allocation.power.fill(power);
            }
            Adjustment::Duration(duration) => self.allocation.duration = duration,
            Adjustment::Typed => self.read_shifts(words)?,
            Adjustment::Aim(_) | Adjustment::AimAtTyped => targets.extend(named),
            Adjustment::Spare(spared) => targets.retain(|&target| target != spared),
            Adjustment::Zone | Adjustment::NoZone => fills_zone = adjustment == Adjustment::Zone,
        }
        self.targets = targets.into_iter().unique().collect();
        require_few_enough(self.targets.len())?;
        self.allocation.reach = if fills_zone {
            Reach::Zone
        } else {
            Reach::Targets(self.targets.len().max(1))
        };
        Ok(())
    }

    /// Reads the Power, which is one number or one for each skill, and then the Duration.
    fn read_shifts(&mut self, words: &[String]) -> Result<(), Refusal> {
        let field = |at: usize| plain_forms(words.get(at).map_or("", String::as_str));
        let number = |typed: &str, what, most| match typed.trim().parse() {
            Ok(number) if (0..=most).contains(&number) => Ok(number),
            _ => Err(refusal!(
                "{what} is a whole number from 0 to {most}, and not {}.",
                quoted(typed)
            )),
        };
        let typed = field(0).replace(' ', ",");
        let powers = split_list(&typed)
            .into_iter()
            .map(|one| number(one, "Power", 40));
        let powers: Vec<i32> = powers.try_collect()?;
        let skills = self.chant.on.len();
        match powers[..] {
            [power] => self.allocation.power.fill(power),
            _ if powers.len() == skills => self.allocation.power = powers,
            _ => refuse!("Give one Power, or one for each skill of the song, which has {skills}."),
        }
        self.allocation.duration = number(&field(1), "Duration", 21)?;
        self.is_power_suggested = false;
        Ok(())
    }
}

#[cfg(test)]
impl Intent {
    /// A song with no Power chosen.
    pub(super) fn of(mode: Mode, skills: &str) -> Self {
        Self {
            chant: Chant::of(mode, skills),
            power: None,
            duration: 0,
            fills_zone: false,
            consequence: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{npc, pc};
    use crate::rules::common::{Category, Scope};
    use crate::text::Name;

    /// The plan of a song at one target with Resolve +2, on a roll of `shifts`.
    fn plan(mode: Mode, on: Vec<Scope>, target: Character, shifts: i32) -> (Plan, Sheets) {
        let (chanter, target) = (pc("Rain"), target.with_fate("Resolve 2"));
        let (chanter_id, target_id) = (chanter.id, target.id);
        let sheets = Sheets::of([chanter, target]);
        let intent = Intent {
            chant: Chant::compose(Name::fitted("Song"), mode, on, None).unwrap(),
            power: None,
            duration: 0,
            fills_zone: false,
            consequence: None,
        };
        (
            Plan::new(intent, chanter_id, vec![target_id], shifts, &sheets),
            sheets,
        )
    }

    fn skill(name: &str) -> Scope {
        Scope::Skill(Name::fitted(name))
    }

    #[test]
    fn a_song_starts_at_the_least_power_that_gets_past_a_known_defence() {
        let power =
            |mode, on, shifts| plan(mode, vec![on], pc("Guard"), shifts).0.allocation.power[0];
        assert_eq!(power(Mode::Harm, skill("Intimidation"), 9), 3);
        assert_eq!(power(Mode::Hinder, Scope::Category(Category::Social), 9), 4);
        assert_eq!(power(Mode::Harm, skill("Intimidation"), 2), 2);
    }

    #[test]
    fn with_no_known_defence_it_starts_as_strong_as_it_can_be_at_no_cost_in_time() {
        for (mode, target) in [(Mode::Harm, npc("Guard")), (Mode::Help, pc("Guard"))] {
            let (plan, sheets) = plan(mode, vec![skill("Rapport")], target, 9);
            assert_eq!(plan.allocation.power, [4]);
            assert_eq!(
                plan.allocation.casting_time(9, &sheets.house_rules),
                Step::instant()
            );
        }
    }

    #[test]
    fn power_and_duration_are_typed_in_one_step() {
        let (mut plan, _) = plan(
            Mode::Hinder,
            vec![skill("Lore"), skill("Art")],
            pc("Guard"),
            9,
        );
        plan.adjust(Adjustment::Typed, &["3, 4".into(), "2".into()], &[])
            .unwrap();
        assert_eq!(
            (plan.allocation.power.clone(), plan.allocation.duration),
            (vec![3, 4], 2)
        );
        assert!(
            plan.adjust(Adjustment::Typed, &["1 2 3".into(), "0".into()], &[])
                .is_err()
        );
    }
}
