//! Fitting what another tool's sheet holds on a Fate page.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;

use super::{is_blank, number_in};
use crate::bounded::Within;
use crate::rules::common::line::capitalised;
use crate::rules::common::{Actor, Character, CharacterKind, Player, Portrait};
use crate::rules::fate::{
    Absorption, ActionKind, BoxCount, FatePage, OwnTrack, Rank, Severity, Stunt, Track, Vocabulary,
};
use crate::text::{Name, Text, fold};

/// Past this many, what was shortened or left out is only counted.
const MOST_REMARKS: usize = 20;
/// How the names of the two stress tracks begin, in the languages of Fari's templates.
const PHYSICAL: [&str; 5] = ["physi", "fisic", "korper", "fizy", "fizik"];
const MENTAL: [&str; 5] = ["mental", "geist", "psych", "umys", "zihin"];

/// A sheet that has been read.
pub struct Imported {
    /// A character who has no name or player yet.
    pub character: Character,
    /// How it differs from the file.
    pub remarks: Remarks,
}

/// What an import could not carry over as it was.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Remarks {
    /// What was cut to fit a limit.
    pub shortened: Vec<Name>,
    /// What has no place on Thrum's sheet.
    pub left_out: Vec<Name>,
    /// How many more there were of either.
    pub unlisted: usize,
    /// Whether it has skills, and none is one that the rules look for.
    pub has_no_known_skill: bool,
}

/// A row of boxes on another tool's sheet.
pub(super) struct Boxes {
    pub name: String,
    /// Whether each is marked.
    pub marks: Vec<bool>,
    /// Whether each is worth 1, and not its place in the row.
    pub are_single_points: bool,
    /// Whether they take hits.
    pub are_stress: bool,
}

/// What a stunt adds, where the other tool says so apart from its words.
pub(super) struct StatedBonus {
    pub skill: String,
    pub bonus: i32,
    pub action: Option<ActionKind>,
}

pub(super) struct Builder<'a> {
    character: Character,
    is_concept_blank: bool,
    rows: Vec<Boxes>,
    remarks: Remarks,
    vocabulary: &'a Vocabulary,
}

/// Whether a label has any of these stems in it, whatever its case and accents.
pub(super) fn has_stem(label: &str, stems: &[&str]) -> bool {
    let label = fold(label);
    stems.iter().any(|stem| label.contains(stem))
}

impl<'a> Builder<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let character = Character::blank(Actor {
            id: Default::default(),
            name: Name::fitted("Imported"),
            player: Player::default(),
            kind: CharacterKind::Pc,
            is_hidden: false,
        });
        Self {
            character,
            is_concept_blank: false,
            rows: Vec::new(),
            remarks: Remarks::default(),
            vocabulary,
        }
    }

    fn page(&mut self) -> &mut FatePage {
        self.character.fate_mut()
    }

    fn remark(&mut self, list: fn(&mut Remarks) -> &mut Vec<Name>, what: &str) {
        let what = Name::fitted(what);
        let list = list(&mut self.remarks);
        if list.contains(&what) {
            return;
        }
        if list.len() < MOST_REMARKS {
            list.push(what);
        } else {
            self.remarks.unlisted += 1;
        }
    }

    pub fn leave_out(&mut self, what: &str) {
        self.remark(|remarks| &mut remarks.left_out, what);
    }

    /// `text`, cut if it must be. `what` names it in the list of what was.
    fn fitted<const MAX: usize>(&mut self, text: &str, what: &str) -> Text<MAX> {
        if text.chars().count() > MAX {
            self.remark(|remarks| &mut remarks.shortened, what);
        }
        Text::fitted(text)
    }

    pub fn portrait(&mut self, link: &str) {
        match Portrait::new(link) {
            Ok(portrait) if self.character.portrait.is_none() => {
                self.character.portrait = Some(portrait)
            }
            _ => self.leave_out("a picture"),
        }
    }

    /// A sheet that gives only its refresh starts with that many points.
    pub fn points(&mut self, points: &Value, refresh: &Value) {
        if let Some(refresh) = self.counter(refresh, "the refresh") {
            self.page().refresh = refresh;
        }
        let full = Within::clamped(self.page().refresh.get());
        self.page().points = self.counter(points, "the Fate points").unwrap_or(full);
    }

    fn counter<const MAX: i32>(&mut self, field: &Value, what: &str) -> Option<Within<0, MAX>> {
        let counter = number_in(field).and_then(|number| Within::new(number, what).ok());
        if counter.is_none() && !is_blank(field) {
            self.leave_out(what);
        }
        counter
    }

    /// The first that is given is the high concept, even if it is blank.
    pub fn aspect(&mut self, text: &str) {
        if text.is_empty() {
            self.is_concept_blank |= self.character.fate().aspects.is_empty();
            return;
        }
        self.page().lacks_concept = self.is_concept_blank;
        let aspect = self.fitted(text, text);
        if self.page().add_aspect(aspect).is_err() {
            self.leave_out(text);
        }
    }

    pub fn skill(&mut self, label: &str, field: &Value) {
        let rank = number_in(field);
        if rank == Some(0) || is_blank(field) {
            return;
        }
        let bare = label.replace(['(', ')', ':', ',', ';', '='], " ");
        let name: Name = self.fitted(&capitalised(&bare), label);
        let is_new = self.page().listed(name.as_str()).is_none();
        let is_sound = is_new && FatePage::require_skill_name(&name, self.vocabulary).is_ok();
        let rank = rank.and_then(|rank| Rank::new(rank, "").ok());
        match rank.filter(|_| is_sound) {
            Some(rank) if self.page().set_skill(name, rank).is_ok() => {}
            _ => self.leave_out(&format!("the skill {label}")),
        }
    }

    pub fn stunt(&mut self, label: &str, text: &str, stated: Option<StatedBonus>) {
        let name: Name = self.fitted(label, label);
        let stunts = self.page().stunts.clone();
        let name = name.numbered(|name| stunts.iter().any(|stunt| stunt.name.is(name)));
        let text = (!text.is_empty()).then(|| self.fitted(text, label));
        let vocabulary = self.vocabulary;
        let added = match stated {
            None => self.page().take_up(Stunt::in_words(name, text), vocabulary),
            Some(StatedBonus {
                skill,
                bonus,
                action,
            }) => Within::new(bonus, "")
                .and_then(|bonus| {
                    Stunt::new(name, Name::fitted(&capitalised(&skill)), bonus, None, None)
                })
                .and_then(|stunt| {
                    self.page().add_stunt(Stunt {
                        text,
                        action,
                        ..stunt
                    })
                }),
        };
        if added.is_err() {
            self.leave_out(&format!("the stunt {label}"));
        }
    }

    /// Neither tool says which kind of harm caused a consequence, so each counts as physical.
    pub fn consequence(&mut self, text: &str, severity: Severity) {
        let name = self.fitted(text, text);
        let mut with_it = self.character.clone();
        let slot = Absorption {
            slots: vec![severity],
            ..Absorption::default()
        };
        with_it.absorb(&slot, Track::Physical, &name);
        match with_it.check() {
            Ok(()) => self.character = with_it,
            Err(_) => self.leave_out(&format!("the consequence {text}")),
        }
    }

    pub fn boxes(&mut self, mut row: Boxes) {
        let most = BoxCount::MAX as usize;
        if row.marks.len() > most {
            self.remark(|remarks| &mut remarks.shortened, &row.name);
            row.marks.truncate(most);
        }
        if !row.marks.is_empty() {
            self.rows.push(row);
        }
    }

    /// The stress rows that are named for a kind of harm take it. Where none is, one row takes both
    /// kinds, and of several the first is physical and the second mental.
    fn take_stress_rows(&mut self) -> Vec<(Option<Track>, Boxes)> {
        let mut take = |stems: &[&str]| {
            let is_it = |row: &Boxes| row.are_stress && has_stem(&row.name, stems);
            let at = self.rows.iter().position(is_it)?;
            Some(self.rows.remove(at))
        };
        let mut found = [take(&PHYSICAL), take(&MENTAL)];
        if found.iter().all(Option::is_none) {
            found = [take(&[""]), take(&[""])];
            if let [lone, None] = found {
                return Vec::from_iter(lone.map(|row| (None, row)));
            }
        }
        let kinds = Track::VARIANTS.iter().zip(found);
        kinds
            .filter_map(|(&track, row)| Some((Some(track), row?)))
            .collect()
    }

    fn place_stress(&mut self) {
        let rows = self.take_stress_rows();
        let are_single_points = rows.iter().any(|(_, row)| row.are_single_points);
        self.page().tracks.has_one_point_boxes = are_single_points;
        for (track, row) in rows {
            let count = Some(BoxCount::clamped(row.marks.len() as i32));
            // Left unstated, a track of the usual length goes on growing with its skill.
            let is_usual = |track| self.character.capacity(track).boxes == row.marks.len() as i32;
            match track {
                Some(track) if is_usual(track) => {}
                Some(Track::Physical) => self.page().tracks.physical = count,
                Some(Track::Mental) => self.page().tracks.mental = count,
                None => self.page().tracks.lone = count,
            }
            for (size, _) in (1..).zip(row.marks).filter(|&(_, is_marked)| is_marked) {
                let mark = Absorption {
                    stress_box: (!are_single_points).then_some(size),
                    one_point_boxes: are_single_points.into(),
                    ..Absorption::default()
                };
                self.character
                    .absorb(&mark, track.unwrap_or_default(), &Text::fitted(""));
            }
        }
    }

    pub fn finish(mut self) -> Imported {
        self.place_stress();
        for row in std::mem::take(&mut self.rows) {
            let marked = row.marks.iter().filter(|&&is_marked| is_marked).count();
            let bare = row
                .name
                .replace(|c: char| !c.is_alphabetic() && c != '\'', " ");
            let name = if bare.trim().is_empty() {
                "Other"
            } else {
                &bare
            };
            let tracks = self.page().own_tracks.clone();
            let name: Text<50> = self.fitted(&capitalised(name), &row.name);
            let is_taken = tracks.iter().any(|track| track.name.is(&name));
            let track = OwnTrack {
                name,
                boxes: Within::clamped(row.marks.len() as i32),
                marked: Within::clamped(marked as i32),
            };
            if is_taken || !track.reads_back() || self.page().add_own_track(track).is_err() {
                self.leave_out(&format!("the track {}", row.name));
            }
        }
        let skills = &self.character.fate().skills;
        self.remarks.has_no_known_skill = !skills.is_empty()
            && !skills
                .iter()
                .any(|(name, _)| self.vocabulary.has_skill(name));
        Imported {
            character: self.character,
            remarks: self.remarks,
        }
    }
}
