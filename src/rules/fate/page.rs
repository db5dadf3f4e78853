//! The Fate page of a sheet.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::capacity::ONE_POINT_BOXES;
use super::points::POINTS;
use super::{
    FateResource, Harm, MobSize, OwnTrack, Points, REFRESH, Severity, Stunt, Tracks, Wound,
};
use crate::bounded::{List, Within, is_default};

use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::time::{Lapse, News};
use crate::rules::common::{
    Character, CharacterKind, Entry, Figure, Page, Refresh, Value, require_distinct,
};
use crate::text::{Name, Phrase};

/// A skill's place on the ladder.
pub type Rank = Within<-4, 20>;

/// Written like a skill, it is how many consequences an extra survives.
pub const GRIT: &str = "Grit";

/// Written like a skill, it is what a character adds to each physical hit that they deal.
pub const WEAPON: &str = "Weapon";
/// Written like a skill, in either spelling, it is what comes off each physical hit that they take.
pub const ARMOUR: &str = "Armor";

/// What a line calls the skill points that a character has saved.
pub(super) const SKILL_POINTS: &str = "Skill points";

/// Editions of Fate give these skills different names, and either stands in for the other.
const TWIN_SKILLS: [(&str, &str); 3] = [
    ("Will", "Resolve"),
    ("Physique", "Endurance"),
    (ARMOUR, "Armour"),
];

/// A character's Fate points, skills, aspects, stunts and harm.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FatePage {
    /// Their Fate points.
    pub points: Points,
    /// What a session tops their points up to.
    pub refresh: Within<0, 99>,
    /// Any skill that is not listed is +0.
    #[serde(skip_serializing_if = "is_default")]
    pub skills: List<(Name, Rank), 40>,
    /// What they can do that has no number.
    #[serde(skip_serializing_if = "is_default")]
    pub powers: List<Name, 20>,
    /// What can be invoked and compelled. The first is the high concept.
    #[serde(skip_serializing_if = "is_default")]
    pub aspects: List<Phrase, 10>,
    /// Whether the high concept is blank, so that the first aspect is not it after all.
    #[serde(skip_serializing_if = "is_default")]
    pub lacks_concept: bool,
    /// Their stunts.
    #[serde(skip_serializing_if = "is_default")]
    pub stunts: List<Stunt, 20>,
    /// Their stress tracks, where the sheet states its own.
    #[serde(skip_serializing_if = "is_default")]
    pub tracks: Tracks,
    /// The tracks that they mark by hand.
    #[serde(skip_serializing_if = "is_default")]
    pub own_tracks: List<OwnTrack, 10>,
    /// The skill points that they have saved from milestones.
    #[serde(skip_serializing_if = "is_default")]
    pub skill_points: Within<0, 99>,
    /// How many major milestones they have had, each of which gave 1 refresh.
    #[serde(skip_serializing_if = "is_default")]
    pub major_milestones: Within<0, 99>,
    /// How many members are left, for an extra who is a mob.
    #[serde(skip_serializing_if = "is_default")]
    pub mob: Option<MobSize>,
    /// Their stress and consequences.
    #[serde(skip_serializing_if = "is_default")]
    pub harm: Harm,
    /// The invokes that cost them no Fate point. They last until the scene ends.
    #[serde(skip_serializing_if = "is_default")]
    pub free_invokes: List<FreeInvoke, 10>,
}

/// One invoke of an aspect that costs no Fate point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FreeInvoke {
    /// The aspect.
    pub aspect: Phrase,
}

impl FatePage {
    /// A skill as it is written on the sheet, if it is there.
    pub fn listed(&self, skill: &str) -> Option<(&Name, i32)> {
        let (name, rank) = self.skills.iter().find(|(name, _)| name.is(skill))?;
        Some((name, rank.get()))
    }

    /// A skill as it is written on the sheet, or else its twin, as Will is for Resolve.
    pub fn listed_or_twin(&self, skill: &str) -> Option<(&Name, i32)> {
        self.listed(skill).or_else(|| self.listed(twin_of(skill)?))
    }

    /// A skill's rank. One that is not on the sheet, and has no twin there, is +0.
    pub fn rank(&self, skill: &str) -> i32 {
        self.listed_or_twin(skill).map_or(0, |(_, rank)| rank)
    }

    /// Whether the skill is +1 or better.
    pub fn has_skill(&self, skill: &str) -> bool {
        self.rank(skill) >= 1
    }

    /// Whether the power is on the sheet.
    pub fn has_power(&self, power: impl AsRef<str>) -> bool {
        self.powers.iter().any(|own| own.is(&power))
    }

    /// Gives a skill its rank. One at +0 is not listed.
    pub fn set_skill(&mut self, name: Name, rank: Rank) -> Result<(), Refusal> {
        if rank.get() == 0 {
            self.skills.retain(|(own, _)| !own.is(&name));
            return Ok(());
        }
        self.skills
            .put((name, rank), |(a, _), (b, _)| a.is(b), "skills")
    }

    /// Adds a stunt, in place of any of that name.
    pub fn add_stunt(&mut self, stunt: Stunt) -> Result<(), Refusal> {
        self.stunts.put(stunt, |a, b| a.name.is(&b.name), "stunts")
    }

    /// The skills that can be rolled, which leaves out Grit, weapons and armour.
    pub fn true_skills(&self) -> impl Iterator<Item = &(Name, Rank)> {
        let is_rating = |name: &Name| {
            [GRIT, WEAPON, ARMOUR, "Armour"]
                .iter()
                .any(|word| name.is(word))
        };
        self.skills.iter().filter(move |(name, _)| !is_rating(name))
    }

    pub(super) fn best_rank(&self) -> i32 {
        let ranks = self.true_skills().map(|(_, rank)| rank.get());
        ranks.max().unwrap_or(0)
    }

    /// How many there are of the character, which is 1 for all but a mob.
    pub fn members(&self) -> i32 {
        self.mob.map_or(1, Within::get)
    }

    /// A session tops points up to refresh, and a new scenario takes away any more than that.
    fn top_up(&mut self, is_new_scenario: bool) -> Option<Refresh> {
        let restored = self.refresh.get() - self.points.get();
        if restored == 0 || (restored < 0 && !is_new_scenario) {
            return None;
        }
        self.gain(restored);
        Some(Refresh {
            resource: FateResource::Point.into(),
            restored: restored.max(0),
            balance: self.purse(),
        })
    }

    /// What changes in play, as against what the character is.
    fn counters(&self) -> Vec<Entry> {
        let refresh = Figure::new("Refresh", Value::Count(self.refresh.get()));
        let mut figures = vec![self.purse(), refresh];
        if self.skill_points.get() > 0 {
            figures.push(Figure::new(
                SKILL_POINTS,
                Value::Count(self.skill_points.get()),
            ));
        }
        for (name, boxes) in self.tracks.stated() {
            figures.push(Figure::new(name, Value::Count(boxes)));
        }
        if self.tracks.has_one_point_boxes {
            figures.push(Figure::present(ONE_POINT_BOXES));
        }
        if let Some(members) = self.mob {
            figures.push(Figure::new("Mob", Value::Count(members.get())));
        }
        for wound in self.harm.wounds() {
            if let Wound::Stress(..) = wound {
                figures.push(Figure::present(wound.to_string()));
            }
        }
        if self.harm.taken_out {
            figures.push(Figure::present("taken out"));
        }
        let entry = |figure| Entry::fixed(POINTS, figure);
        figures.into_iter().map(entry).collect()
    }
}

fn twin_of(skill: &str) -> Option<&'static str> {
    let skill = Name::fitted(skill);
    TWIN_SKILLS.into_iter().find_map(|(one, other)| {
        if skill.is(one) {
            Some(other)
        } else {
            skill.is(other).then_some(one)
        }
    })
}

impl Page for FatePage {
    /// Only a player's own character starts with Fate points.
    fn new_for(kind: CharacterKind) -> Self {
        let refresh = if kind == CharacterKind::Pc {
            REFRESH
        } else {
            0
        };
        Self {
            points: Within::clamped(refresh),
            refresh: Within::clamped(refresh),
            ..Self::default()
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let skills = Entry::list(
            "skill",
            &self.skills,
            |(name, rank)| Figure::new(name, Value::Rank(rank.get())),
            |character, at| drop(character.fate_mut().skills.remove(at)),
        );
        let powers = Entry::list("power", &self.powers, Figure::present, |character, at| {
            drop(character.fate_mut().powers.remove(at));
        });
        let aspects = Entry::list(
            "aspect",
            &self.aspects,
            |aspect| self.aspect_figure(aspect),
            |character, at| {
                character.fate_mut().remove_aspect(at);
            },
        );
        let stunts = Entry::list(
            "stunt",
            &self.stunts,
            |stunt| match stunt.skill {
                Some(_) => Figure::new(&stunt.name, Value::Rank(stunt.bonus.get())),
                None => Figure::present(&stunt.name),
            },
            |character, at| drop(character.fate_mut().stunts.remove(at)),
        );
        let stunts = Entry::worded(stunts, self.stunts.iter().map(Stunt::to_string));
        let own_tracks = Entry::list(
            "track",
            &self.own_tracks,
            OwnTrack::figure,
            |character, at| {
                drop(character.fate_mut().own_tracks.remove(at));
            },
        );
        let mut consequences = Entry::list(
            "consequence",
            &self.harm.consequences,
            |held| {
                Figure::new(
                    &held.name,
                    Value::Sort(Name::fitted(&held.severity.to_string())),
                )
            },
            |character, at| drop(character.fate_mut().harm.consequences.remove(at)),
        );
        for (entry, held) in consequences.iter_mut().zip(&self.harm.consequences) {
            entry.needs_gm = held.severity == Severity::Extreme;
        }
        let free_invokes = Entry::list(
            "free invoke",
            &self.free_invokes,
            |free| Figure::new(&free.aspect, Value::Sort(Name::fitted("free invoke"))),
            |character, at| drop(character.fate_mut().free_invokes.remove(at)),
        );
        [
            skills,
            powers,
            aspects,
            stunts,
            own_tracks,
            consequences,
            free_invokes,
            self.counters(),
        ]
        .concat()
    }

    fn pass(&mut self, lapse: &Lapse) -> Vec<News> {
        let faded = self.harm.consequences.take_where(|held| held.pass(lapse));
        let mut news: Vec<_> = faded
            .into_iter()
            .map(|held| News::Ended(held.name))
            .collect();
        if lapse.ends_scene {
            if self.harm.catch_breath() {
                news.push(News::Cleared(Name::fitted("stress")));
            }
            for unused in self.free_invokes.take_where(|_| true) {
                let what = format!("free invoke of {}", unused.aspect.as_str());
                news.push(News::Lost(Phrase::fitted(&what)));
            }
        }
        if lapse.starts_session {
            news.extend(self.top_up(lapse.starts_scenario).map(News::Refreshed));
        }
        news
    }

    fn check(&self) -> Result<(), Refusal> {
        require_distinct("skill", self.skills.iter().map(|(name, _)| name))?;
        require_distinct("power", &self.powers)?;
        require_distinct("aspect", &self.aspects)?;
        require_distinct("stunt", self.stunts.iter().map(|stunt| &stunt.name))?;
        require_distinct("track", self.own_tracks.iter().map(|track| &track.name))?;
        if let Some(track) = self.own_tracks.iter().find(|it| it.marked > it.boxes) {
            refuse!("The {} track has more marks than boxes.", track.name);
        }
        let slots = self.harm.consequences.iter().map(|held| held.severity);
        let (mild, graver): (Vec<_>, Vec<_>) = slots.partition(|&slot| slot == Severity::Mild);
        if mild.len() > 3 {
            refuse!("A sheet has three mild consequences at most.");
        }
        require_distinct("consequence slot", graver.iter().map(Severity::to_string))
    }

    fn detach(&mut self) {
        self.mob = None;
    }

    fn carry_over(&mut self, replaced: &Self) {
        self.harm.taken_out |= replaced.harm.taken_out;
    }

    fn objection_to_deleting(&self) -> Option<Refusal> {
        let why = "They are taken out. A GM can delete them now, and you can once the scene ends.";
        self.harm.taken_out.then(|| Refusal(why.into()))
    }

    fn is_out_of_play(&self) -> bool {
        self.harm.taken_out
    }
}

impl Character {
    /// The Fate page, which is blank for a character who has none.
    pub fn fate(&self) -> &FatePage {
        self.page()
    }

    /// The Fate page, which is made if there is none.
    pub fn fate_mut(&mut self) -> &mut FatePage {
        self.page_mut()
    }

    /// Refuses unless the character has `skill` at +1 or better. `deed` finishes "needs it to".
    pub fn require_skill(&self, skill: &str, deed: &str) -> Result<(), Refusal> {
        if !self.fate().has_skill(skill) {
            refuse!(
                "{} needs the {skill} skill, at +1 or better, to {deed}. `/character set` adds it.",
                self.name
            );
        }
        Ok(())
    }

    /// Refuses unless the character has `power`. `deed` finishes "needs it to".
    pub fn require_power(
        &self,
        power: impl AsRef<str> + Display,
        deed: &str,
    ) -> Result<(), Refusal> {
        if !self.fate().has_power(&power) {
            refuse!(
                "{} needs {power} to {deed}. `/character set` adds it.",
                self.name
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{extra, pc};
    use crate::rules::fate::Track;

    #[test]
    fn physique_or_its_twin_adds_boxes() {
        let boxes = |line| pc("Rian").with_fate(line).capacity(Track::Physical).boxes;
        assert_eq!(
            ["", "Physique 1", "Physique 3", "Endurance 3"].map(boxes),
            [2, 3, 4, 4]
        );
    }

    #[test]
    fn an_extras_boxes_follow_its_best_skill_unless_it_states_them() {
        let wolf = |line| extra("Wolf", &pc("Rian")).with_fate(line);
        let boxes = |line| wolf(line).capacity(Track::Mental).boxes;
        let lines = ["Fight 1, Grit 3", "Fight 2", "Fight 5", "Fight 1, Stress 4"];
        assert_eq!(lines.map(boxes), [0, 1, 2, 4]);
    }

    #[test]
    fn a_session_tops_points_up_and_never_takes_any() {
        let session = Lapse {
            starts_session: true,
            ..Lapse::default()
        };
        let after = |line| {
            let mut rian = pc("Rian").with_fate(line);
            rian.pass(&session);
            rian.fate().points.get()
        };
        assert_eq!(["Fate points 0", "Fate points 5"].map(after), [3, 5]);
    }
}
