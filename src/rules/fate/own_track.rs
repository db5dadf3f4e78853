//! Tracks that a table's own rules call for, such as Corruption. No hit marks one, and no scene
//! clears it.

use serde::{Deserialize, Serialize};

use super::capacity::BoxCount;
use super::{FatePage, Tracks};
use crate::bounded::Within;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::line::Item;
use crate::rules::common::{Figure, Value};
use crate::text::{Name, Text};

/// The word that ends a track's name in a line, as in `Corruption track 1/4`.
const TRACK: &str = "track";

/// A row of boxes that a player marks by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnTrack {
    /// Its name, which leaves room for the word `track`.
    pub name: Text<50>,
    /// How many boxes it has.
    pub boxes: BoxCount,
    /// How many of them are marked.
    pub marked: BoxCount,
}

impl OwnTrack {
    /// `Corruption track 1/4`.
    pub(super) fn figure(&self) -> Figure {
        let value = Value::OutOf {
            points: self.marked.get(),
            room: self.boxes.get(),
        };
        Figure::new(self.name_in_a_line(), value)
    }

    /// Whether a line would take its name for a track of this kind, and not for stress.
    pub fn reads_back(&self) -> bool {
        let name = Name::fitted(&self.name_in_a_line());
        Tracks::default().named(&name).is_none()
    }

    pub(super) fn name_in_a_line(&self) -> String {
        format!("{} {TRACK}", self.name.as_str())
    }
}

/// `Corruption`, from `Corruption track`.
pub(super) fn track_named_by(name: &Name) -> Option<&str> {
    let (start, last_word) = name.as_str().rsplit_once(' ')?;
    last_word.eq_ignore_ascii_case(TRACK).then_some(start)
}

impl FatePage {
    /// `4` sets the boxes, `1/4` the marks too, `+1` marks one more, and `0` removes the track.
    pub(super) fn write_own_track(&mut self, name: &str, item: &Item) -> Result<(), Refusal> {
        let name = Text::new(name, "A track's name")?;
        let old = self.own_tracks.iter().find(|track| track.name.is(&name));
        let (marked, boxes) = match (item.number, item.out_of, old) {
            (Some(marked), Some(boxes), _) => (marked, boxes),
            (_, _, Some(old)) if item.is_signed => {
                (item.counter_from(old.marked.get())?, old.boxes.get())
            }
            _ => {
                let boxes = item.plain_number()?;
                (old.map_or(0, |old| old.marked.get()).min(boxes), boxes)
            }
        };
        let boxes: BoxCount = Within::new(boxes, "A track's boxes")?;
        if !(0..=boxes.get()).contains(&marked) {
            refuse!("{name} can have from 0 to {boxes} boxes marked, and not {marked}.");
        }
        if boxes.get() == 0 {
            self.own_tracks.retain(|track| !track.name.is(&name));
            return Ok(());
        }
        self.add_own_track(OwnTrack {
            name,
            boxes,
            marked: Within::clamped(marked),
        })
    }

    /// Adds a track, in place of any of that name.
    pub fn add_own_track(&mut self, track: OwnTrack) -> Result<(), Refusal> {
        self.own_tracks
            .put(track, |a, b| a.name.is(&b.name), "tracks")
    }
}
