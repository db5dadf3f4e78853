//! The changes that Transformation can make, and how a caster writes them.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Pool, Skill};
use crate::bounded::{List, Within};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Character, Mover};
use crate::text::{Name, fold, listed, pick_variant, plain_forms, quoted, slip_for};

/// A skill of the target's, by its name or by its place among their skills.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkillChoice {
    /// Whichever has the highest score.
    Best,
    /// Whichever has the next highest.
    SecondBest,
    /// This one.
    Named(Name),
}

impl SkillChoice {
    /// Reads `best`, `second best` or a name.
    pub fn read(typed: &str) -> Result<Self, Refusal> {
        Ok(match fold(typed).trim_end_matches("skill") {
            "best" => Self::Best,
            "second" | "secondbest" => Self::SecondBest,
            _ => Self::Named(Name::new(typed, "A skill")?),
        })
    }
}

impl fmt::Display for SkillChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Best => f.write_str("best"),
            Self::SecondBest => f.write_str("second best"),
            Self::Named(name) => name.fmt(f),
        }
    }
}

/// One change that Living Morph makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Morph {
    /// The target is twice as large.
    DoubleSize,
    /// The target is half as large.
    HalfSize,
    /// Two skills swap their scores.
    Flip(SkillChoice, SkillChoice),
    /// The target grows a weapon.
    Weapon {
        /// What it adds to damage.
        damage: Within<1, 20>,
        /// Whether it is sharp, and not blunt.
        is_sharp: bool,
    },
    /// The target gains an Expertise Secret.
    Expertise(Name),
    /// Points move between pools.
    Pools {
        /// The pool that they leave.
        from: Pool,
        /// How many move. With no number, all but one do.
        points: Option<Within<1, 99>>,
        /// The pools that they are dealt out among, in turn.
        to: List<Pool, 5>,
    },
}

impl Morph {
    /// The Grit that it adds to the morph's one.
    pub fn cost(&self) -> i32 {
        match self {
            Self::Pools { .. } => 0,
            Self::Weapon { damage, .. } => damage.get(),
            Self::DoubleSize | Self::HalfSize | Self::Flip(..) | Self::Expertise(_) => 1,
        }
    }

    /// Reads a change such as `double size` or `2 Charm to Vigor`.
    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let line = plain_forms(typed);
        let line = line.trim();
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (numbers, words): (Vec<i32>, Vec<&str>) = line
            .split_whitespace()
            .map(|word| word.parse::<i32>().map_err(|_| word))
            .partition_result();
        let number = numbers.first().copied();
        let has_only = |known: &[&str]| words.iter().all(|word| known.contains(&&*fold(word)));

        match fold(verb).trim_end_matches(':') {
            "double" if number.is_none() && has_only(&["double", "size"]) => Ok(Self::DoubleSize),
            "half" | "halve" if number.is_none() && has_only(&["half", "halve", "size"]) => {
                Ok(Self::HalfSize)
            }
            "expertise" => Ok(Self::Expertise(Name::new(rest, "The Expertise")?)),
            "flip" => Self::read_flip(rest),
            _ if numbers.len() > 1 || words.is_empty() => Err(not_a_change(typed)),
            _ if has_only(&["weapon", "claws", "sharp", "blunt", "damage"]) => Ok(Self::Weapon {
                damage: Within::new(number.unwrap_or(1), "A weapon's damage")?,
                is_sharp: words.iter().all(|word| fold(word) != "blunt"),
            }),
            _ => match halves(&words.join(" "), &[" to "]) {
                Some((from, to)) => Self::read_pools(from, number, to),
                None => Err(not_a_change(typed)),
            },
        }
    }

    fn read_flip(skills: &str) -> Result<Self, Refusal> {
        let Some((one, other)) = halves(skills, &["/", " for ", " with ", " and "]) else {
            refuse!("Name both skills, as in `flip best/Melee`.");
        };
        Ok(Self::Flip(
            SkillChoice::read(one)?,
            SkillChoice::read(other)?,
        ))
    }

    fn read_pools(from: &str, points: Option<i32>, to: &str) -> Result<Self, Refusal> {
        let names = to.split([' ', '/']);
        let names = names.filter(|word| !word.is_empty() && fold(word) != "and");
        let to = names.map(|name| pick_variant("pool", name));
        let points = points.map(|points| Within::new(points, "The points moved"));
        Ok(Self::Pools {
            from: pick_variant("pool", from)?,
            points: points.transpose()?,
            to: List::new(to.try_collect()?, "pools")?,
        })
    }
}

fn not_a_change(typed: &str) -> Refusal {
    crate::refusal!(
        "{} is not a change. Try `double size`, `half size`, `flip best/Melee`, `sharp weapon 2`, \
         `expertise Tracking` or `2 Charm to Vigor`.",
        quoted(typed)
    )
}

/// What stands either side of the first of `joins` that occurs just once, in any case.
fn halves<'a>(text: &'a str, joins: &[&str]) -> Option<(&'a str, &'a str)> {
    let lower = text.to_ascii_lowercase();
    let only_match = |join: &&str| lower.match_indices(*join).exactly_one().ok();
    let (at, join) = joins.iter().find_map(only_match)?;
    Some((&text[..at], &text[at + join.len()..]))
}

impl fmt::Display for Morph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DoubleSize => f.write_str("double size"),
            Self::HalfSize => f.write_str("half size"),
            Self::Flip(one, other) => write!(f, "flip {one}/{other}"),
            Self::Weapon { damage, is_sharp } => {
                let edge = if *is_sharp { "sharp" } else { "blunt" };
                write!(f, "{edge} weapon +{damage}")
            }
            Self::Expertise(name) => write!(f, "expertise {name}"),
            Self::Pools { from, points, to } => {
                if let Some(points) = points {
                    write!(f, "{points} ")?;
                }
                write!(f, "{from} to {}", listed(to, "and"))
            }
        }
    }
}

/// The two skills that plain Transformation moves points between. It is stored as a pair.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Name, Name)", into = "(Name, Name)")]
pub struct Shift {
    /// The skill that loses them.
    pub from: Name,
    /// The skill that gains them.
    pub to: Name,
}

impl From<(Name, Name)> for Shift {
    fn from((from, to): (Name, Name)) -> Self {
        Self { from, to }
    }
}

impl From<Shift> for (Name, Name) {
    fn from(shift: Shift) -> Self {
        (shift.from, shift.to)
    }
}

impl Shift {
    /// Between two different skills.
    pub fn new(from: &str, to: &str) -> Result<Self, Refusal> {
        let from = Name::new(from, "The skill")?;
        let to = Name::new(to, "The skill")?;
        if from.is(&to) {
            refuse!("Points move between two different skills.");
        }
        Ok(Self { from, to })
    }

    /// Reads `Melee to Stealth`.
    pub fn read(typed: &str) -> Result<Self, Refusal> {
        match halves(&plain_forms(typed), &[" to ", "->", "→", ">", "/"]) {
            Some((from, _)) if from.trim().starts_with(|c: char| c.is_ascii_digit()) => refuse!(
                "The Success Level decides how many points move. Name only the skills, as in \
                 `Melee to Stealth`."
            ),
            Some((from, to)) => Self::new(from, to),
            None => refuse!("Name both skills, as in `Melee to Stealth`."),
        }
    }

    /// Refuses to move points from a skill that has none, or to one that is a slip of the thumb.
    /// An NPC's skills are private, so there only a GM is told.
    pub(super) fn check(&self, bearer: &Character, mover: Mover) -> Result<(), Refusal> {
        if bearer.is_npc() && !mover.is_gm {
            return Ok(());
        }
        let body = &bearer.arcane().body;
        let own = body.ranked().into_iter().map(|(name, _)| name);
        let arcane = Skill::VARIANTS.iter().map(|skill| skill.name());
        let known = own.chain(arcane).collect_vec();
        for skill in [&self.from, &self.to] {
            if body.skill(skill) == 0
                && let Some(meant) = slip_for(skill.as_str(), &known)
            {
                refuse!("{skill} looks like a slip for **{meant}**.");
            }
        }
        if body.skill(&self.from) == 0 {
            refuse!("{} has no points in {} to move.", bearer.name, self.from);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{npc, pc};

    #[test]
    fn changes_read_as_people_write_them() {
        for (typed, read) in [
            ("Double", "double size"),
            ("halve size", "half size"),
            ("Flip best for Bash and Hold", "flip best/Bash and Hold"),
            ("+2 blunt weapon", "blunt weapon +2"),
            ("Expertise Tracking", "expertise Tracking"),
            ("charm TO vigor and grit", "Charm to Vigor and Grit"),
            ("2 Wits to Force", "2 Wits to Force"),
        ] {
            assert_eq!(Morph::read(typed).unwrap().to_string(), read);
        }
        for typed in ["wings", "double trouble", "flip Melee", "3"] {
            assert!(Morph::read(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_player_cannot_probe_an_npcs_skills_with_a_shift() {
        let shift = Shift::read("Lore to Melee").unwrap();
        assert!(shift.check(&pc("Rian"), Mover::default()).is_err());
        assert!(shift.check(&npc("Duke"), Mover::default()).is_ok());
    }
}
