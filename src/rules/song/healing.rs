//! What the Song of Healing can mend for its points.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::Sheets;
use crate::rules::fate::{Severity, Track, Wound};
use crate::text::counted;

/// Some of a patient's wounds, and what it takes to mend them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cure {
    /// Who is healed.
    pub patient: CharacterId,
    /// What is mended. Only for an NPC can this be nothing.
    pub wounds: Vec<Wound>,
    /// The points that it takes.
    pub cost: i32,
}

impl Cure {
    /// The most that `points` can mend, of any harm or of `only` one kind.
    ///
    /// An NPC's cure is never refused and takes all the points, because a refusal or a refund would
    /// tell the healer how badly they are hurt.
    pub(super) fn best(
        patient: CharacterId,
        points: i32,
        only: Option<Track>,
        sheets: &Sheets,
    ) -> Result<Self, Refusal> {
        sheets.require_open_to_aid(patient)?;
        let sheet = &sheets[patient];
        let mut curable = sheet.fate().harm.wounds();
        curable.retain(|wound| !is_extreme(wound));
        curable.retain(|wound| only.is_none_or(|only| track(wound) == only));
        let wounds = most_for(points, &curable);
        let cost = if sheet.is_npc() {
            points
        } else {
            wounds.iter().map(price).sum()
        };
        if cost > 0 {
            return Ok(Self {
                patient,
                wounds,
                cost,
            });
        }

        let name = &sheet.name;
        let Some(cheapest) = curable.iter().map(price).min() else {
            let kind = only.map_or(String::new(), |only| format!("{only} "));
            refuse!("{name}: There is no {kind}harm to heal, so nothing was spent.");
        };
        refuse!(
            "{name}: The lightest wound takes {} to heal, and this has {points}.",
            counted(cheapest, "point")
        )
    }

    /// Takes the wounds off the patient's sheet.
    pub(super) fn apply(&self, sheets: &mut Sheets) {
        for wound in &self.wounds {
            sheets[self.patient].fate_mut().harm.heal(wound);
        }
    }
}

fn is_extreme(wound: &Wound) -> bool {
    matches!(wound, Wound::Consequence(held) if held.severity == Severity::Extreme)
}

fn price(wound: &Wound) -> i32 {
    match wound {
        Wound::Stress(_, size) => *size,
        Wound::Consequence(consequence) => price_to_heal(consequence.severity),
    }
}

/// The points of Healing that mend a consequence.
pub fn price_to_heal(severity: Severity) -> i32 {
    match severity {
        Severity::Mild => 4,
        Severity::Moderate => 8,
        Severity::Severe | Severity::Extreme => 16,
    }
}

fn track(wound: &Wound) -> Track {
    match wound {
        Wound::Stress(track, _) => *track,
        Wound::Consequence(consequence) => consequence.track,
    }
}

fn is_stress(wound: &Wound) -> bool {
    matches!(wound, Wound::Stress(..))
}

/// The wounds that use the most of `points`, consequences before stress. One Song reaches only one
/// of the two stress tracks.
fn most_for(points: i32, wounds: &[Wound]) -> Vec<Wound> {
    let cost = |set: &Vec<Wound>| set.iter().map(price).sum::<i32>();
    let cost_of_consequences = |set: &Vec<Wound>| {
        let consequences = set.iter().filter(|wound| !is_stress(wound));
        consequences.map(price).sum::<i32>()
    };
    let is_on_one_track = |set: &Vec<Wound>| {
        let boxes = set.iter().filter(|wound| is_stress(wound));
        boxes.map(track).all_equal()
    };
    let sets = wounds.iter().cloned().powerset();
    sets.filter(|set| is_on_one_track(set) && cost(set) <= points)
        .max_by_key(|set| (cost(set), cost_of_consequences(set)))
        .unwrap_or_default()
}

#[cfg(test)]
impl crate::rules::common::Character {
    /// With a box marked and some slots filled.
    pub(super) fn hurt(
        mut self,
        track: Track,
        stress_box: Option<i32>,
        slots: &[Severity],
    ) -> Self {
        let way = crate::rules::fate::Absorption {
            one_point_boxes: 0,
            gives_up: None,
            stress_box,
            slots: slots.into(),
        };
        let name = crate::text::Phrase::fitted("Cut");
        self.fate_mut().harm.absorb(&way, track, &name);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Character;
    use crate::rules::common::testing::{npc, pc};

    fn cure(patient: &Character, points: i32, only: Option<Track>) -> Result<Cure, Refusal> {
        Cure::best(patient.id, points, only, &Sheets::of([patient.clone()]))
    }

    #[test]
    fn consequences_cost_four_eight_and_sixteen() {
        for (severity, cost) in [
            (Severity::Mild, 4),
            (Severity::Moderate, 8),
            (Severity::Severe, 16),
        ] {
            let rian = pc("Rian").hurt(Track::Physical, None, &[severity]);
            assert_eq!(cure(&rian, 99, None).unwrap().cost, cost);
            assert!(cure(&rian, cost - 1, None).is_err());
        }
    }

    #[test]
    fn one_song_mends_one_stress_track() {
        let rian = pc("Rian")
            .hurt(Track::Physical, Some(1), &[])
            .hurt(Track::Mental, Some(2), &[]);
        let wounds = cure(&rian, 3, None).unwrap().wounds;
        assert_eq!(wounds, [Wound::Stress(Track::Mental, 2)]);
        assert_eq!(cure(&rian, 3, Some(Track::Physical)).unwrap().cost, 1);
    }

    #[test]
    fn an_npc_costs_all_the_points_whatever_their_harm() {
        let patients = [
            npc("Duke"),
            npc("Duke").hurt(Track::Physical, Some(1), &[]),
            npc("Duke").hurt(Track::Physical, None, &[Severity::Severe]),
        ];
        let cures = patients.map(|duke| cure(&duke, 3, None).unwrap());
        assert_eq!(cures.each_ref().map(|cure| cure.cost), [3, 3, 3]);
        assert_eq!(cures.map(|cure| cure.wounds.len()), [0, 1, 0]);
    }
}
