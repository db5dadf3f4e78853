//! A song that a chanter has composed: what it works on, what resists it and how long it lasts.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Step;
use crate::bounded::{List, is_default};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::line::capitalised;
use crate::rules::common::{Category, Character, Scope};
use crate::rules::fate::Track;
use crate::text::{Name, fold, quoted, split_list};

/// The three kinds of song.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// It deals a consequence.
    Harm,
    /// It adds to skills.
    Help,
    /// It takes from skills.
    Hinder,
}

/// The skill that resists a song, with no roll.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Defence {
    /// For a song that works on the body.
    Endurance,
    /// For a song that works on the mind.
    Resolve,
}

impl Defence {
    /// The kind of harm that gets past it.
    pub fn track(self) -> Track {
        match self {
            Self::Endurance => Track::Physical,
            Self::Resolve => Track::Mental,
        }
    }

    fn against(scope: &Scope) -> Self {
        let category = match scope {
            Scope::Skill(skill) => Category::of(skill.as_str()),
            Scope::Category(category) => *category,
        };
        match category {
            Category::Physical => Self::Endurance,
            Category::Mental | Category::Social => Self::Resolve,
        }
    }
}

/// A song that a chanter has composed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chant {
    /// What the chanter calls it.
    pub name: Name,
    /// What kind of song it is.
    pub mode: Mode,
    /// Each skill or category needs its own Power.
    pub on: List<Scope, 5>,
    /// `None` for Help, whose target is willing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defence: Option<Defence>,
    /// Whether a song of Harm against Resolve leaves a wound, and not a passing state such as fear.
    #[serde(default, skip_serializing_if = "is_default")]
    is_wound: bool,
}

impl Chant {
    /// With no defence given, a song on a physical skill meets Endurance, and any other meets
    /// Resolve.
    pub fn compose(
        name: Name,
        mode: Mode,
        on: Vec<Scope>,
        defence: Option<Defence>,
    ) -> Result<Self, Refusal> {
        let Some(first) = on.first() else {
            refuse!("Name the skill that the song works through, or physical, mental or social.");
        };
        if mode == Mode::Harm && !matches!(on[..], [Scope::Skill(_)]) {
            refuse!("A song of Harm works through one skill.");
        }
        let defence = match (mode, defence) {
            (Mode::Help, Some(_)) => refuse!("A song of Help meets no defence, so leave that out."),
            (Mode::Help, None) => None,
            (Mode::Harm | Mode::Hinder, _) => Some(defence.unwrap_or(Defence::against(first))),
        };
        Ok(Self {
            name,
            mode,
            on: List::new(on, "skills in a song")?,
            defence,
            is_wound: false,
        })
    }

    /// The song of Harm as one that wounds, or as a passing state.
    pub fn wounding(mut self, is_wound: bool) -> Result<Self, Refusal> {
        match (self.mode, self.defence) {
            (Mode::Harm, Some(Defence::Resolve)) => self.is_wound = is_wound,
            (Mode::Harm, _) if is_wound => {}
            (Mode::Harm, _) => refuse!("Harm against Endurance is always a wound."),
            _ => refuse!("Only a song of Harm is a wound or a passing state."),
        }
        Ok(self)
    }

    /// Refuses a song from a file that composing could not have made.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let mut composed =
            Self::compose(self.name.clone(), self.mode, self.on.to_vec(), self.defence)?;
        if self.is_wound {
            composed = composed.wounding(true)?;
        }
        if composed != *self {
            refuse!("The song {} needs a defence.", self.name);
        }
        Ok(())
    }

    /// Whether it wounds, as against frightening or charming. Such a wound outlasts the
    /// song.
    pub fn wounds(&self) -> bool {
        self.is_wound || (self.mode == Mode::Harm && self.defence == Some(Defence::Endurance))
    }

    /// How long it lasts with `duration` shifts spent.
    pub fn lasts(&self, duration: i32) -> Step {
        let start = if self.wounds() {
            Step::instant()
        } else {
            Step::a_few_minutes()
        };
        start.plus(duration)
    }

    /// The least Power with which every part of it does something to this defence.
    pub(super) fn least_power_against(&self, defence: i32) -> i32 {
        let works = |margin: &i32| {
            self.on
                .iter()
                .all(|scope| self.modifier(scope, *margin) != 0)
        };
        (defence + (1..).find(works).unwrap_or(1)).max(0)
    }

    /// The bonus or penalty on one scope, for the margin of its Power over the target's defence.
    pub(super) fn modifier(&self, scope: &Scope, margin: i32) -> i32 {
        let size = match scope {
            Scope::Skill(_) => margin.max(0),
            Scope::Category(_) => margin.max(0) / 2,
        };
        if self.mode == Mode::Help { size } else { -size }
    }
}

/// The skills and categories in a list such as `Fight and Art` or `all physical skills`. A slip of
/// the thumb is refused, unless it is a skill on the chanter's sheet.
pub fn read_scopes(typed: &str, chanter: &Character) -> Result<Vec<Scope>, Refusal> {
    let list = typed.replace(" and ", ",").replace(['&', '+', '/'], ",");
    let entries = split_list(&list).into_iter().unique_by(|entry| fold(entry));
    entries.map(|entry| read_scope(entry, chanter)).collect()
}

fn read_scope(typed: &str, chanter: &Character) -> Result<Scope, Refusal> {
    let folded = fold(typed);
    let bare = folded.trim_start_matches("all").trim_end_matches("skills");
    let mut categories = Category::VARIANTS.iter();
    if let Some(&category) = categories.find(|category| category.to_string() == bare) {
        return Ok(Scope::Category(category));
    }
    if let Some(meant) = Category::slip_for(typed)
        && chanter.fate().rank(typed) == 0
    {
        refuse!("{} looks like a slip for **{meant}**.", quoted(typed));
    }
    Ok(Scope::Skill(Name::new(&capitalised(typed), "A skill")?))
}

#[cfg(test)]
impl Chant {
    /// A song that is named after its mode.
    pub(super) fn of(mode: Mode, skills: &str) -> Self {
        let chanter = crate::rules::common::testing::pc("Rain");
        let on = read_scopes(skills, &chanter).unwrap();
        Self::compose(Name::fitted(&mode.to_string()), mode, on, None).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;

    #[test]
    fn a_category_costs_double() {
        let modifiers = |mode, margin| {
            let song = Chant::of(mode, "Melee, all physical skills");
            let each = song.on.iter().map(|scope| song.modifier(scope, margin));
            each.collect_vec()
        };
        assert_eq!(modifiers(Mode::Hinder, 3), [-3, -1]);
        assert_eq!(modifiers(Mode::Help, 5), [5, 2]);
        assert_eq!(modifiers(Mode::Hinder, -2), [0, 0]);
    }

    #[test]
    fn a_wound_starts_at_instant_and_any_other_song_at_a_few_minutes() {
        let lasts = |mode, skill| Chant::of(mode, skill).lasts(0);
        assert_eq!(lasts(Mode::Harm, "Missile"), Step::instant());
        assert_eq!(lasts(Mode::Harm, "Intimidation"), Step::a_few_minutes());
        assert_eq!(lasts(Mode::Hinder, "Missile"), Step::a_few_minutes());
    }

    #[test]
    fn harm_takes_one_skill_and_help_no_defence() {
        let composes = |mode, skills, defence| {
            let on = read_scopes(skills, &pc("Rain")).unwrap();
            Chant::compose(Name::fitted("Song"), mode, on, defence).is_ok()
        };
        assert!(composes(Mode::Harm, "Fight", Some(Defence::Resolve)));
        assert!(!composes(Mode::Harm, "Fight and Will", None));
        assert!(!composes(Mode::Harm, "physical", None));
        assert!(!composes(Mode::Help, "Fight", Some(Defence::Resolve)));
        assert!(!composes(Mode::Hinder, "", None));
    }

    #[test]
    fn a_slip_is_refused() {
        assert!(read_scopes("Fihgt", &pc("Rain")).is_err());
    }
}
