//! Fari's sheets. Only their labels say what a part means, and those come in eight languages.

use serde_json::Value;

use super::builder::{Boxes, Builder, has_stem};
use super::{lines_of, number_in, text_in};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::fate::{Severity, Stunt};
use crate::text::{Name, clean, split_list};

const ASPECTS: [&str; 1] = ["aspe"];
const STUNTS: [&str; 6] = ["stunt", "proez", "prouess", "talent", "sztucz", "facanh"];
const CONSEQUENCES: [&str; 2] = ["conse", "konse"];
const STRESS: [&str; 1] = ["stres"];
const FATE_POINTS: [&str; 5] = ["fate", "fato", "destin", "los", "kader"];
/// What a consequence's label may hold, if it is not simply in its usual place.
const SEVERITIES: [(Severity, [&str; 2]); 4] = [
    (Severity::Mild, ["mild", "2"]),
    (Severity::Moderate, ["moder", "4"]),
    (Severity::Severe, ["sever", "6"]),
    (Severity::Extreme, ["extrem", "8"]),
];

/// One labelled part of a sheet, of any version.
struct Block<'a> {
    /// The label of its section.
    section: String,
    /// Its place in that section.
    position: usize,
    kind: &'a str,
    label: String,
    value: &'a Value,
    meta: &'a Value,
}

pub(super) fn read(file: &Value, sheet: &mut Builder) -> Result<(), Refusal> {
    let mut blocks = Vec::new();
    if file["pages"].is_array() {
        gather(&file["pages"], &mut blocks);
        if !is_for_fate(&blocks) {
            refuse!("That is a Fari sheet for another game. Thrum imports only its Fate sheets.");
        }
    } else {
        gather_from_lists(file, &mut blocks);
    }

    let counters = || blocks.iter().filter(|block| block.kind == "PointCounter");
    let main = counters().find(|block| block.meta["isMainPointCounter"] == true);
    let points = main.or_else(|| counters().find(|block| has_stem(&block.label, &FATE_POINTS)));
    match points {
        Some(block) => sheet.points(block.value, &block.meta["max"]),
        None => sheet.points(&file["fatePoints"], &file["refresh"]),
    }
    // A stunt's words may name a skill, so the skills go first.
    let (skills, others): (Vec<_>, Vec<_>) = blocks.iter().partition(|block| block.kind == "Skill");
    for block in skills.into_iter().chain(others) {
        if !points.is_some_and(|points| std::ptr::eq(points, block)) {
            block.read(sheet);
        }
    }
    if !text_in(&file["notes"]).is_empty() {
        sheet.leave_out("Notes");
    }
    Ok(())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// From version 3 on there are sections, under pages, rows and columns that vary with the version.
fn gather<'a>(layout: &'a Value, blocks: &mut Vec<Block<'a>>) {
    match layout {
        Value::Array(parts) => parts.iter().for_each(|part| gather(part, blocks)),
        Value::Object(_) if layout["blocks"].is_array() => {
            let section = Name::fitted(&text_in(&layout["label"]));
            let numbered = list(&layout["blocks"]).iter().enumerate();
            blocks.extend(numbered.filter(|(_, block)| block["type"].is_string()).map(
                |(position, block)| Block {
                    section: section.as_str().into(),
                    position,
                    kind: block["type"].as_str().unwrap_or_default(),
                    label: text_in(&block["label"]),
                    value: &block["value"],
                    meta: &block["meta"],
                },
            ));
        }
        Value::Object(parts) => parts.values().for_each(|part| gather(part, blocks)),
        _ => {}
    }
}

/// Versions 1 and 2 have a list for each section.
fn gather_from_lists<'a>(file: &'a Value, blocks: &mut Vec<Block<'a>>) {
    let sections = [
        ("aspects", "Text"),
        ("skills", "Skill"),
        ("stunts", "Text"),
        ("stressTracks", "SlotTracker"),
        ("consequences", "Text"),
    ];
    for (section, kind) in sections {
        let numbered = list(&file[section]).iter().enumerate();
        blocks.extend(
            numbered
                .filter(|(_, entry)| entry.is_object())
                .map(|(position, entry)| Block {
                    section: section.into(),
                    position,
                    kind,
                    label: text_in(&entry["name"]),
                    value: &entry["value"],
                    meta: &Value::Null,
                }),
        );
    }
}

/// A Fate sheet rolls Fate dice, or else has aspects and rolls nothing.
fn is_for_fate(blocks: &[Block]) -> bool {
    let dice = || {
        blocks
            .iter()
            .flat_map(|block| list(&block.meta["commands"]))
    };
    let has_aspects = blocks
        .iter()
        .any(|block| has_stem(&block.section, &ASPECTS));
    dice().any(|dice| dice == "4dF") || (has_aspects && dice().next().is_none())
}

impl Block<'_> {
    fn is_in(&self, stems: &[&str]) -> bool {
        has_stem(&self.section, stems)
    }

    fn read(&self, sheet: &mut Builder) {
        let text = text_in(self.value);
        match self.kind {
            "Skill" => self.read_skill(sheet),
            "SlotTracker" => sheet.boxes(self.boxes()),
            "Text" if self.is_in(&STUNTS) => self.read_stunt(&text, sheet),
            "Text" if self.is_in(&ASPECTS) => sheet.aspect(&text),
            "Separator" | "InfoText" => {}
            "Link" if self.is_in(&["credit"]) => {}
            _ if text.is_empty() || text == "0" => {}
            "Text" if self.is_in(&CONSEQUENCES) => sheet.consequence(&text, self.severity()),
            "Image" => sheet.portrait(self.value.as_str().unwrap_or_default()),
            _ if self.label.is_empty() => sheet.leave_out(&self.section),
            _ => sheet.leave_out(&self.label),
        }
    }

    /// One template has a block for each rank, labelled `+4 Skills:`, with the names after that.
    fn read_skill(&self, sheet: &mut Builder) {
        match self.label.split_once(':') {
            Some((heading, names)) if heading.contains('+') => {
                for name in split_list(names) {
                    sheet.skill(name, self.value);
                }
            }
            _ => sheet.skill(&self.label, self.value),
        }
    }

    /// Under a label such as `Stunt #1`, the stunt's name is the start of its words.
    fn read_stunt(&self, text: &str, sheet: &mut Builder) {
        let label = self.label.as_str();
        let is_numbered = label.contains('#') || label.ends_with(|c: char| c.is_ascii_digit());
        let is_generic = !label.contains(' ') || is_numbered;
        let is_placeholder =
            label.is_empty() || label.contains('#') || (is_generic && has_stem(label, &STUNTS));
        if !is_placeholder {
            return sheet.stunt(label, text, None);
        }
        if text.is_empty() {
            return;
        }
        let lines = lines_of(self.value.as_str().unwrap_or_default());
        let first_line = clean(lines.trim().lines().next().unwrap_or_default());
        let (name, _) = Stunt::split(&first_line);
        match text
            .strip_prefix(name)
            .filter(|_| Name::new(name, "").is_ok())
        {
            Some(rest) => sheet.stunt(
                name,
                rest.trim_start_matches([' ', ':', '.', '-', '–', '—']),
                None,
            ),
            None if label.is_empty() => sheet.stunt("Stunt", text, None),
            None => sheet.stunt(label, text, None),
        }
    }

    fn severity(&self) -> Severity {
        let named = SEVERITIES
            .iter()
            .find(|(_, stems)| has_stem(&self.label, stems));
        named
            .or(SEVERITIES[..3].get(self.position))
            .map_or(Severity::Mild, |(severity, _)| *severity)
    }

    /// In version 1 a box is only whether it is marked.
    fn boxes(&self) -> Boxes {
        let boxes = list(self.value);
        let is_one = |one: &Value| number_in(&one["label"]) == Some(1);
        Boxes {
            name: self.label.clone(),
            marks: boxes
                .iter()
                .map(|one| *one == true || one["checked"] == true)
                .collect(),
            are_single_points: boxes.len() > 1 && boxes.iter().all(is_one),
            are_stress: self.is_in(&STRESS) || has_stem(&self.label, &STRESS),
        }
    }
}
