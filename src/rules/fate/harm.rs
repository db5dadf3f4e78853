//! Stress, consequences, and being taken out.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Capacity;
use crate::bounded::{List, Within, is_default};
use crate::rules::common::time::{Lapse, Term};
use crate::text::Phrase;

/// The size of a stress box, which is the shifts that it absorbs.
pub(super) type BoxSize = Within<1, 12>;

/// The two kinds of harm, each with its own stress boxes.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Track {
    /// Harm to the body.
    #[default]
    Physical,
    /// Harm to the mind.
    Mental,
}

impl Track {
    /// The other kind of harm.
    pub fn other(self) -> Self {
        match self {
            Self::Physical => Self::Mental,
            Self::Mental => Self::Physical,
        }
    }

    /// The skill that adds boxes to it.
    pub fn skill(self) -> &'static str {
        match self {
            Self::Physical => "Physique",
            Self::Mental => "Will",
        }
    }
}

/// The consequence slots.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// Absorbs 2 shifts.
    Mild,
    /// Absorbs 4 shifts.
    Moderate,
    /// Absorbs 6 shifts.
    Severe,
    /// Absorbs 8 shifts. Nothing heals it, and only a GM frees its slot, at a major milestone.
    Extreme,
}

impl Severity {
    /// The shifts that it takes off a hit.
    pub fn absorbs(self) -> i32 {
        match self {
            Self::Mild => 2,
            Self::Moderate => 4,
            Self::Severe => 6,
            Self::Extreme => 8,
        }
    }
}

/// A lasting wound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Consequence {
    /// What it is, such as `Twisted ankle`.
    pub name: Phrase,
    /// The slot that it fills.
    pub severity: Severity,
    /// The kind of harm that caused it.
    pub track: Track,
    /// How long it lasts, for one that wears off by itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Term>,
    /// How far it has mended, if it has been treated.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mending: Option<Mending>,
}

/// A treated consequence clears after one whole scene, session or scenario, by its severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mending {
    /// It was treated during the present one, which does not count.
    Treated,
    /// It clears when the present one ends.
    AlmostGone,
}

impl Consequence {
    /// Lets game time pass, and says whether it has cleared.
    pub(super) fn pass(&mut self, lapse: &Lapse) -> bool {
        let has_worn_off = self.lasts.as_mut().is_some_and(|term| term.pass(lapse));
        let its_time_has_come = match self.severity {
            Severity::Mild => lapse.ends_scene,
            Severity::Moderate => lapse.starts_session,
            Severity::Severe => lapse.starts_scenario,
            Severity::Extreme => false,
        };
        if its_time_has_come && self.mending.is_some() {
            let was = self.mending.replace(Mending::AlmostGone);
            return has_worn_off || was == Some(Mending::AlmostGone);
        }
        has_worn_off
    }
}

impl Consequence {
    /// What picks it out: its name and its severity, since one hit can give two the same name.
    pub fn label(&self) -> String {
        format!("{} ({})", self.name.as_str(), self.severity)
    }
}

impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}, {}", self.name, self.severity, self.track)?;
        if let Some(term) = self.lasts {
            write!(f, ", {term}")?;
        }
        if self.mending.is_some() {
            f.write_str(", mending")?;
        }
        f.write_str(")")
    }
}

/// One thing that can be healed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wound {
    /// A marked box of this size.
    Stress(Track, i32),
    /// A consequence.
    Consequence(Consequence),
}

impl fmt::Display for Wound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stress(track, size) => write!(f, "{track} stress box {size}"),
            Self::Consequence(consequence) => consequence.fmt(f),
        }
    }
}

/// One way to take a hit: at most one box, and any free consequence slots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absorption {
    /// The size of the box that is marked.
    pub stress_box: Option<i32>,
    /// The slots that are filled.
    pub slots: Vec<Severity>,
    /// How many boxes are marked, on a track where each is worth 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub one_point_boxes: i32,
    /// The aspect that an extreme consequence replaces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gives_up: Option<Phrase>,
}

impl Absorption {
    fn parts(&self) -> impl Iterator<Item = i32> {
        let slots = self.slots.iter().map(|slot| slot.absorbs());
        let ones = std::iter::repeat_n(1, self.one_point_boxes as usize);
        self.stress_box.into_iter().chain(ones).chain(slots)
    }

    /// Whether it absorbs all of `shifts`, and would not without any one of its parts.
    fn is_just_enough_for(&self, shifts: i32) -> bool {
        let total: i32 = self.parts().sum();
        total >= shifts && self.parts().all(|part| total - part < shifts)
    }

    /// Whether `other` uses the same kinds of part, and none that is larger.
    pub(super) fn is_wasteful_beside(&self, other: &Self) -> bool {
        let is_alike = self.stress_box.is_some() == other.stress_box.is_some()
            && self.one_point_boxes == other.one_point_boxes
            && self.slots.len() == other.slots.len();
        let is_no_larger = self.parts().zip(other.parts()).all(|(own, its)| its <= own);
        is_alike && is_no_larger && self != other
    }

    /// Consequences weigh more than any box.
    fn weight(&self) -> (i32, i32) {
        let consequences = self.slots.iter().map(|slot| slot.absorbs()).sum();
        (
            consequences,
            self.stress_box.unwrap_or(self.one_point_boxes),
        )
    }
}

impl fmt::Display for Absorption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if let Some(size) = self.stress_box {
            parts.push(format!("box {size}"));
        }
        match self.one_point_boxes {
            0 => {}
            1 => parts.push("1 box".into()),
            count => parts.push(format!("{count} boxes")),
        }
        parts.extend(self.slots.iter().map(Severity::to_string));
        f.write_str(&parts.join(" + "))
    }
}

/// All the harm that a character carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Harm {
    #[serde(skip_serializing_if = "is_default")]
    physical: BTreeSet<BoxSize>,
    #[serde(skip_serializing_if = "is_default")]
    mental: BTreeSet<BoxSize>,
    /// One entry for each marked box that is worth 1.
    #[serde(skip_serializing_if = "is_default")]
    one_point_boxes: List<Track, 24>,
    /// One at most for each slot.
    #[serde(skip_serializing_if = "is_default")]
    pub consequences: List<Consequence, 6>,
    /// It lasts until the scene ends, or a GM says.
    #[serde(skip_serializing_if = "is_default")]
    pub taken_out: bool,
}

impl Harm {
    /// The sizes of the boxes that one kind of harm has marked.
    pub fn marked(&self, track: Track) -> Vec<i32> {
        let boxes = match track {
            Track::Physical => &self.physical,
            Track::Mental => &self.mental,
        };
        boxes.iter().map(|size| size.get()).collect()
    }

    fn marked_mut(&mut self, track: Track) -> &mut BTreeSet<BoxSize> {
        match track {
            Track::Physical => &mut self.physical,
            Track::Mental => &mut self.mental,
        }
    }

    /// The boxes that a hit of this kind cannot use, by their place on the track.
    pub fn unavailable(&self, track: Track, capacity: Capacity) -> Vec<i32> {
        if capacity.has_one_point_boxes {
            let marks = self.one_point_boxes.iter();
            let count = marks
                .filter(|&&kind| capacity.has_one_track || kind == track)
                .count();
            return (1..=count as i32).collect();
        }
        if capacity.has_one_track {
            return [self.marked(Track::Physical), self.marked(Track::Mental)].concat();
        }
        self.marked(track)
    }

    fn count_of(&self, severity: Severity) -> usize {
        self.consequences
            .iter()
            .filter(|held| held.severity == severity)
            .count()
    }

    /// Whether the extreme slot has been used.
    pub fn has_extreme(&self) -> bool {
        self.count_of(Severity::Extreme) > 0
    }

    /// The ordinary consequence slots that are empty, lightest first.
    fn free_slots(&self, capacity: Capacity) -> Vec<Severity> {
        let slots = [
            (Severity::Mild, capacity.mild_slots),
            (Severity::Moderate, 1),
            (Severity::Severe, 1),
        ];
        let mut free = Vec::new();
        for (severity, count) in slots {
            free.extend(std::iter::repeat_n(
                severity,
                count.saturating_sub(self.count_of(severity)),
            ));
        }
        free
    }

    /// Each way to use the stress track alone, including not at all.
    fn uses_of_boxes(&self, track: Track, capacity: Capacity) -> Vec<Absorption> {
        let unavailable = self.unavailable(track, capacity);
        let free = (1..=capacity.boxes).filter(|place| !unavailable.contains(place));
        let mut uses = vec![Absorption::default()];
        for (size, count) in free.zip(1..) {
            let mut one = Absorption::default();
            if capacity.has_one_point_boxes {
                one.one_point_boxes = count;
            } else {
                one.stress_box = Some(size);
            }
            uses.push(one);
        }
        uses
    }

    /// Every way to absorb `shifts` that has no part to spare, lightest first.
    pub fn ways_to_absorb(&self, shifts: i32, track: Track, capacity: Capacity) -> Vec<Absorption> {
        let slots_left = capacity
            .consequences
            .saturating_sub(self.consequences.len());
        let slot_choices = self.free_slots(capacity).into_iter().powerset();
        slot_choices
            .take_while(|slots| slots.len() <= slots_left)
            .unique()
            .cartesian_product(self.uses_of_boxes(track, capacity))
            .map(|(slots, boxes)| Absorption { slots, ..boxes })
            .filter(|way| way.is_just_enough_for(shifts))
            .sorted_by_key(|way| (way.weight(), way.slots.last().copied()))
            .collect()
    }

    /// Takes a hit in one of the ways that [`Harm::ways_to_absorb`] gave.
    pub fn absorb(&mut self, way: &Absorption, track: Track, name: &Phrase) {
        if let Some(size) = way.stress_box {
            self.marked_mut(track).insert(BoxSize::clamped(size));
        }
        for _ in 0..way.one_point_boxes {
            self.one_point_boxes.push_out(track);
        }
        for &severity in &way.slots {
            self.consequences.push_out(Consequence {
                name: name.clone(),
                severity,
                track,
                lasts: None,
                mending: None,
            });
        }
    }

    /// Each marked box, and then each consequence.
    pub fn wounds(&self) -> Vec<Wound> {
        let mut wounds = Vec::new();
        for &track in Track::VARIANTS {
            let boxes = self.marked(track).into_iter();
            wounds.extend(boxes.map(|size| Wound::Stress(track, size)));
        }
        wounds.extend(
            self.one_point_boxes
                .iter()
                .map(|&track| Wound::Stress(track, 1)),
        );
        wounds.extend(self.consequences.iter().cloned().map(Wound::Consequence));
        wounds
    }

    /// Takes one wound away.
    pub fn heal(&mut self, wound: &Wound) {
        match wound {
            Wound::Stress(track, size) => {
                let was_marked = self.marked_mut(*track).remove(&BoxSize::clamped(*size));
                let one_point = self.one_point_boxes.iter().position(|kind| kind == track);
                if let Some(at) = one_point.filter(|_| !was_marked) {
                    self.one_point_boxes.remove(at);
                }
            }
            Wound::Consequence(healed) => {
                if let Some(at) = self.consequences.iter().position(|held| held == healed) {
                    self.consequences.remove(at);
                }
            }
        }
    }

    /// Clears stress and brings the character back into play. Returns whether there was anything to
    /// clear.
    pub fn catch_breath(&mut self) -> bool {
        let before = self.clone();
        self.clear_stress();
        self.taken_out = false;
        *self != before
    }

    /// Clears every box.
    pub fn clear_stress(&mut self) {
        self.physical.clear();
        self.mental.clear();
        self.one_point_boxes.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ways(harm: &Harm, shifts: i32, boxes: i32) -> String {
        let capacity = Capacity {
            has_one_point_boxes: false,
            mild_slots: 1,
            boxes,
            has_one_track: false,
            consequences: 3,
        };
        let ways = harm.ways_to_absorb(shifts, Track::Physical, capacity);
        ways.iter().join(", ")
    }

    #[test]
    fn one_box_a_hit_and_nothing_wasted() {
        let unhurt = Harm::default();
        assert_eq!(
            ways(&unhurt, 3, 2),
            "box 1 + mild, box 2 + mild, moderate, severe"
        );
        assert_eq!(
            ways(&unhurt, 3, 3),
            "box 3, box 1 + mild, box 2 + mild, moderate, severe"
        );
        assert_eq!(ways(&unhurt, 16, 4), "box 4 + mild + moderate + severe");
        assert_eq!(ways(&unhurt, 15, 2), "");
    }

    #[test]
    fn a_used_box_or_slot_is_not_offered_again() {
        let mut harm = Harm::default();
        let way = Absorption {
            one_point_boxes: 0,
            gives_up: None,
            stress_box: Some(2),
            slots: vec![Severity::Mild],
        };
        harm.absorb(&way, Track::Physical, &Phrase::fitted("Cut"));
        assert_eq!(ways(&harm, 2, 2), "moderate, severe");
    }
}
