//! The Fate page, for whoever may see the whole sheet.

use thrum::rules::fate::{FatePage, OwnTrack, StandingRolls, Track};

use crate::shared::prelude::*;

const NO_BOXES: &str = "no boxes";
const NO_CONCEPT: &str = "No high concept yet. `/character edit` has a line for it.";

pub fn sheet(character: &Character, sheet: Reply) -> Reply {
    if !character.has_page::<FatePage>() {
        return sheet;
    }
    let page = character.fate();
    let best_first = page.skills.iter().sorted_by_key(|(_, rank)| -rank.get());
    let mut lines = vec![
        format!("{} (refresh {})", page.purse(), page.refresh),
        best_first
            .map(|(name, rank)| format!("{name} {rank:+}"))
            .join(", "),
        page.powers.iter().join(", "),
        format!("Stress: {}", stress(character)),
    ];
    lines.extend(page.own_tracks.iter().map(own_track));
    if page.skill_points.get() > 0 {
        lines.push(format!(
            "{} saved",
            counted(page.skill_points.get(), "skill point")
        ));
    }
    lines.extend(page.mob.map(|members| format!("A mob of {members}")));
    if page.harm.taken_out {
        lines.push("**Taken out**".into());
    }
    let aspects = page
        .aspects
        .iter()
        .map(|aspect| page.aspect_figure(aspect).to_string());
    let blank = page.lacks_concept.then(|| NO_CONCEPT.to_owned());
    let free = page
        .free_invokes
        .iter()
        .map(|free| format!("{} (free invoke)", free.aspect));
    sheet
        .field("Fate", lines)
        .field("Aspects", blank.into_iter().chain(aspects).chain(free))
        .field("Stunts", &page.stunts)
        .field("Consequences", &page.harm.consequences)
        .field(
            "Rolls that stand",
            character.page::<StandingRolls>().names(),
        )
}

/// `Corruption: ☒☐☐☐`.
fn own_track(track: &OwnTrack) -> String {
    let mark = |place| {
        if place < track.marked.get() {
            '☒'
        } else {
            '☐'
        }
    };
    let boxes: String = (0..track.boxes.get()).map(mark).collect();
    format!("{}: {boxes}", track.name)
}

/// `physical ☐1 ☒2, mental ☐1 ☐2`, or the boxes alone where there is one track.
fn stress(character: &Character) -> String {
    if character.capacity(Track::Physical).has_one_track {
        return boxes(character, Track::Physical);
    }
    let named = |&track| format!("{track} {}", boxes(character, track));
    Track::VARIANTS.iter().map(named).join(", ")
}

/// A marked box is shown even if the skill that gave it has since been lost.
fn boxes(character: &Character, track: Track) -> String {
    let capacity = character.capacity(track);
    let marked = character.fate().harm.unavailable(track, capacity);
    let sizes = (1..=capacity.boxes)
        .chain(marked.iter().copied())
        .sorted()
        .dedup();
    let drawn = |place| {
        let mark = if marked.contains(&place) {
            '☒'
        } else {
            '☐'
        };
        format!(
            "{mark}{}",
            if capacity.has_one_point_boxes {
                1
            } else {
                place
            }
        )
    };
    match sizes.map(drawn).join(" ") {
        none if none.is_empty() => NO_BOXES.into(),
        some => some,
    }
}

pub fn points(character: &Character) -> Reply {
    let page = character.fate();
    Reply::new(page.purse())
        .by(&character.name, "Fate")
        .line(format!("Refresh {}.", page.refresh))
}

pub fn condition(character: &Character) -> Vec<String> {
    if !character.has_page::<FatePage>() {
        return Vec::new();
    }
    let page = character.fate();
    let mut parts = vec![page.purse().to_string()];
    parts.extend(page.harm.wounds().iter().map(ToString::to_string));
    if page.harm.taken_out {
        parts.push("taken out".into());
    }
    parts
}

pub fn on_board(character: &Character) -> Vec<String> {
    let page = character.fate();
    let mut parts = Vec::new();
    if let Some(members) = page.mob {
        parts.push(format!("mob of {members}"));
    }
    if character.is_extra() {
        parts.extend(
            page.true_skills()
                .map(|(name, rank)| format!("{name} {rank:+}"))
                .take(2),
        );
    }
    if character.has_page::<FatePage>() {
        parts.push(boxes(character, Track::Physical));
        if !character.capacity(Track::Mental).has_one_track {
            parts.push(format!("mental {}", boxes(character, Track::Mental)));
        }
        parts.retain(|part| part != NO_BOXES);
    }
    parts.extend(page.harm.consequences.iter().map(ToString::to_string));
    if character.has_page::<FatePage>() && (!character.is_extra() || page.points.get() > 0) {
        parts.push(page.purse().to_string());
    }
    parts
}

/// The consequences that wear off by themselves.
pub fn running(character: &Character) -> Vec<String> {
    let consequences = character.fate().harm.consequences.iter();
    let fading = consequences.filter(|held| held.lasts.is_some());
    fading.map(ToString::to_string).collect()
}
