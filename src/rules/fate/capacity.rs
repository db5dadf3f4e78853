//! How much harm a character can take, and taking it: sheets, extras and mobs.

use serde::{Deserialize, Serialize};

use super::harm::BoxSize;
use super::{Absorption, GRIT, Harm, Severity, Track};
use crate::bounded::{Within, is_default};
use crate::rules::common::{Character, CharacterKind};
use crate::text::{Name, Phrase, fold};

/// How many members a mob has.
pub type MobSize = Within<1, 100>;
/// How many boxes a track has.
pub type BoxCount = Within<0, { BoxSize::MAX }>;

/// The rank of Physique or Will that brings a second mild consequence.
const RANK_FOR_SECOND_MILD: i32 = 5;

/// The stress tracks that a sheet states for itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tracks {
    /// The boxes of the physical track.
    #[serde(skip_serializing_if = "is_default")]
    pub physical: Option<BoxCount>,
    /// The boxes of the mental track.
    #[serde(skip_serializing_if = "is_default")]
    pub mental: Option<BoxCount>,
    /// The boxes of one track that takes both kinds of harm.
    #[serde(skip_serializing_if = "is_default")]
    pub lone: Option<BoxCount>,
    /// Whether each box is worth 1, and a hit may take any number of them.
    #[serde(skip_serializing_if = "is_default")]
    pub has_one_point_boxes: bool,
}

/// What a line says for [`Tracks::has_one_point_boxes`].
pub(super) const ONE_POINT_BOXES: &str = "One-point boxes";

impl Tracks {
    /// Each track that is stated, under the name that a line gives it.
    pub(super) fn stated(&self) -> Vec<(&'static str, i32)> {
        let all = [
            ("Stress", self.lone),
            ("Physical stress", self.physical),
            ("Mental stress", self.mental),
        ];
        let stated = |(name, boxes): (_, Option<BoxCount>)| Some((name, boxes?.get()));
        all.into_iter().filter_map(stated).collect()
    }

    /// The track that a line names, if it names one.
    pub(super) fn named(&mut self, name: &Name) -> Option<&mut Option<BoxCount>> {
        match fold(name.as_str()).as_str() {
            "stress" | "stresstrack" => Some(&mut self.lone),
            "physicalstress" | "physicaltrack" | "physicalstresstrack" => Some(&mut self.physical),
            "mentalstress" | "mentaltrack" | "mentalstresstrack" => Some(&mut self.mental),
            _ => None,
        }
    }
}

/// How much of one kind of harm a character could take when unhurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// How many stress boxes they have. Box n absorbs n shifts, unless each is worth 1.
    pub boxes: i32,
    /// Whether each box is worth 1.
    pub has_one_point_boxes: bool,
    /// Whether the same boxes take both kinds of harm.
    pub has_one_track: bool,
    /// How many consequences they can carry.
    pub consequences: usize,
    /// How many of those may be mild.
    pub mild_slots: usize,
}

/// How a hit ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HitResult {
    /// All of it was absorbed.
    Absorbed(Absorption),
    /// The victim is out of the scene.
    TakenOut,
    /// A mob has lost some of its members.
    Thinned {
        /// How many it lost.
        lost: i32,
        /// How many are left.
        left: i32,
    },
}

impl Character {
    /// How much of one kind of harm they could take when unhurt.
    ///
    /// Unless it states its own, an extra has one track, which its best skill sets, and as many
    /// consequences as its `Grit`.
    pub fn capacity(&self, track: Track) -> Capacity {
        let page = self.fate();
        let tracks = &page.tracks;
        let stated = match track {
            Track::Physical => tracks.physical,
            Track::Mental => tracks.mental,
        };
        let states_two = tracks.physical.is_some() || tracks.mental.is_some();
        let usual = match page.rank(track.skill()) {
            _ if self.is_extra() => (page.best_rank() - 1).clamp(0, 2),
            ..1 if tracks.has_one_point_boxes => 3,
            1..3 if tracks.has_one_point_boxes => 4,
            3.. if tracks.has_one_point_boxes => 6,
            ..1 => 2,
            1..3 => 3,
            3.. => 4,
        };
        let grit = page.rank(GRIT).max(0) as usize;
        Capacity {
            boxes: stated.or(tracks.lone).map_or(usual, Within::get),
            has_one_point_boxes: tracks.has_one_point_boxes,
            has_one_track: !states_two && (self.is_extra() || tracks.lone.is_some()),
            consequences: if self.is_extra() { grit } else { usize::MAX },
            mild_slots: self.mild_slots(track),
        }
    }

    /// Everyone has one, and a rank of +5 adds one that only its own kind of harm can fill.
    fn mild_slots(&self, track: Track) -> usize {
        let page = self.fate();
        let has_second = |track: Track| page.rank(track.skill()) >= RANK_FOR_SECOND_MILD;
        let mut held = page.harm.consequences.iter();
        let fills_the_other = held.any(|one| one.severity == Severity::Mild && one.track != track);
        1 + usize::from(has_second(track))
            + usize::from(has_second(track.other()) && fills_the_other)
    }

    /// Every way to absorb a hit that wastes nothing, lightest first. If there is none, a
    /// player's character may take an extreme consequence, in place of any aspect but their first.
    pub fn ways_to_absorb(&self, shifts: i32, track: Track) -> Vec<Absorption> {
        let page = self.fate();
        let capacity = self.capacity(track);
        let all = page.harm.ways_to_absorb(shifts, track, capacity);
        let mut ways = all.clone();
        ways.retain(|way| !all.iter().any(|other| way.is_wasteful_beside(other)));

        if !ways.is_empty() || self.kind != CharacterKind::Pc || page.harm.has_extreme() {
            return ways;
        }
        let rest = (shifts - Severity::Extreme.absorbs()).max(0);
        let Some(mut way) = page
            .harm
            .ways_to_absorb(rest, track, capacity)
            .into_iter()
            .next()
        else {
            return Vec::new();
        };
        way.slots.push(Severity::Extreme);
        if page.other_aspects().is_empty() {
            return vec![way];
        }
        let giving_up = |aspect: &Phrase| Absorption {
            gives_up: Some(aspect.clone()),
            ..way.clone()
        };
        page.other_aspects().iter().map(giving_up).collect()
    }

    /// Takes a hit in one of the ways that [`Character::ways_to_absorb`] gave.
    pub fn absorb(&mut self, way: &Absorption, track: Track, consequence: &Phrase) {
        let page = self.fate_mut();
        page.harm.absorb(way, track, consequence);
        page.aspects
            .retain(|aspect| Some(aspect) != way.gives_up.as_ref());
    }

    /// Takes a hit in the lightest way. In a mob, the shifts beyond one member pass to the next.
    pub fn take_lightly(&mut self, shifts: i32, track: Track, consequence: &Phrase) -> HitResult {
        let members = self.fate().members();
        let mut left = shifts;
        while left > 0 {
            if let Some(way) = self.ways_to_absorb(left, track).into_iter().next() {
                self.absorb(&way, track, consequence);
                if left == shifts {
                    return HitResult::Absorbed(way);
                }
                break;
            }
            let too_much = (1..=left).find(|&size| self.ways_to_absorb(size, track).is_empty());
            left -= too_much.unwrap_or(left);
            self.take_out();
            if self.is_out_of_play() {
                return HitResult::TakenOut;
            }
        }
        let left = self.fate().members();
        HitResult::Thinned {
            lost: members - left,
            left,
        }
    }

    /// Takes the character out of the scene, or one member if they are a mob.
    pub fn take_out(&mut self) {
        let page = self.fate_mut();
        if page.members() > 1 {
            page.mob = Some(MobSize::clamped(page.members() - 1));
            page.harm = Harm::default();
        } else {
            page.harm.taken_out = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::rules::common::testing::{extra, pc};

    fn mob(numbers: &str, members: i32) -> Character {
        let mut mob = extra("Thug", &pc("Ana")).with_fate(numbers);
        mob.fate_mut().mob = Some(MobSize::clamped(members));
        mob
    }

    fn hit(victim: &mut Character, shifts: i32) -> HitResult {
        victim.take_lightly(shifts, Track::Physical, &Phrase::fitted("Hurt"))
    }

    fn ways(victim: &Character, shifts: i32, track: Track) -> String {
        victim.ways_to_absorb(shifts, track).iter().join(", ")
    }

    /// The SRD's example, under "Mobs" and "Hits and Overflow".
    #[test]
    fn a_mob_rolls_at_one_more_for_each_other_member_and_thins_as_it_is_hit() {
        assert_eq!(mob("Notice 1", 6).rating("Notice").total(), 6);
        let mut three = mob("Fight 1", 3);
        assert_eq!(three.rating("Fight").total(), 3);
        assert_eq!(hit(&mut three, 1), HitResult::Thinned { lost: 1, left: 2 });
        assert_eq!(three.rating("Fight").total(), 2);
        assert_eq!(
            hit(&mut mob("Fight 1", 3), 2),
            HitResult::Thinned { lost: 2, left: 1 }
        );
        assert_eq!(hit(&mut mob("Fight 1", 3), 3), HitResult::TakenOut);
    }

    #[test]
    fn what_is_left_of_a_hit_marks_the_next_members_box() {
        let mut fair = mob("Fight 2", 3);
        assert_eq!(hit(&mut fair, 3), HitResult::Thinned { lost: 1, left: 2 });
        assert_eq!(hit(&mut fair, 1), HitResult::Thinned { lost: 1, left: 1 });
    }

    #[test]
    fn a_rank_of_five_adds_a_mild_slot_for_its_own_kind_of_harm() {
        let mut rian = pc("Rian").with_fate("Physique 5, Physical stress 0, Mental stress 0");
        assert_eq!(ways(&rian, 4, Track::Physical), "mild + mild, moderate");
        hit(&mut rian, 2);
        assert!(ways(&rian, 2, Track::Mental).starts_with("mild"));
        hit(&mut rian, 2);
        assert!(ways(&rian, 2, Track::Mental).starts_with("moderate"));
    }

    #[test]
    fn an_extreme_consequence_is_the_last_resort_and_replaces_an_aspect() {
        let mut rian = pc("Rian").with_fate("Fight 1");
        for aspect in ["Castle guard", "Hot-headed"] {
            rian.fate_mut().add_aspect(Phrase::fitted(aspect)).unwrap();
        }
        assert!(!ways(&rian, 14, Track::Physical).contains("extreme"));
        assert_eq!(
            ways(&rian, 15, Track::Physical),
            "box 1 + mild + moderate + extreme"
        );
        assert_eq!(ways(&rian, 23, Track::Physical), "");
        hit(&mut rian, 15);
        assert_eq!(rian.fate().aspects[..], [Phrase::fitted("Castle guard")]);
        assert_eq!(ways(&rian, 9, Track::Physical), "");
    }

    #[test]
    fn a_lone_track_of_one_point_boxes_gives_any_number_to_either_kind_of_harm() {
        let mut rian = pc("Rian").with_fate("Stress 4, One-point boxes");
        assert!(ways(&rian, 3, Track::Physical).starts_with("3 boxes, 1 box + mild, moderate"));
        hit(&mut rian, 3);
        assert!(ways(&rian, 2, Track::Mental).starts_with("mild"));
        assert!(ways(&rian, 1, Track::Mental).starts_with("1 box"));
    }
}
