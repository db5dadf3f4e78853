//! Fate sheets from other tools: Fari, and Foundry's Fate Core Official.
//!
//! [`characters_in`] knows a file by its shape. Each tool's reader then hands what it finds to one
//! builder, which fits it to Thrum's limits and keeps a list of what would not go.

mod builder;
mod fari;
mod foundry;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use serde_json::value::RawValue;

pub use builder::{Imported, Remarks};

use crate::bounded::List;
use crate::refusal::Refusal;
use crate::rules::fate::Vocabulary;
use crate::text::{Name, clean, clip, escape, plain_forms};
use crate::{refusal, refuse};

/// Reading a sheet takes many times its size, so this bounds the memory of an import.
const MOST_SHEET_BYTES: usize = 500_000;
/// Nothing on a sheet is kept at anything like this length.
const LONGEST_HTML: usize = 5000;

/// The top level of any file, with what lies below it left unread.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Outline<'a> {
    thrum: Option<IgnoredAny>,
    character: Option<IgnoredAny>,
    name: Option<String>,
    fari_type: Option<String>,
    #[serde(borrow)]
    characters: Option<&'a RawValue>,
    pages: Option<IgnoredAny>,
    stress_tracks: Option<IgnoredAny>,
    #[serde(borrow)]
    system: Option<&'a RawValue>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    items: Option<&'a RawValue>,
    img: Option<String>,
}

/// One character in another tool's file, who has not been read yet.
pub struct Foreign<'a> {
    /// Their name, unless the sheet leaves it blank.
    pub name: Option<Name>,
    source: Source<'a>,
}

enum Source<'a> {
    Fari(&'a str),
    Foundry(foundry::Actor<'a>),
}

/// The characters in a file. It gives `None` for a file that is Thrum's own, or that is too
/// damaged to tell: Thrum's own reader says where the damage is.
pub fn characters_in(text: &str) -> Result<Option<Vec<Foreign<'_>>>, Refusal> {
    let outline = match serde_json::from_str::<Outline>(text) {
        Ok(_) if !text.trim_start().starts_with('{') => Outline::default(),
        Ok(outline) if outline.thrum.is_some() || outline.character.is_some() => return Ok(None),
        Ok(outline) => outline,
        Err(_) if serde_json::from_str::<IgnoredAny>(text).is_err() => return Ok(None),
        Err(_) => Outline::default(),
    };
    if outline.fari_type.as_deref() == Some("scene") {
        refuse!("That file is a scene from Fari. Export a character from there instead.");
    }
    let Some(characters) = outline.characters.filter(|_| outline.fari_type.is_some()) else {
        return Ok(Some(vec![one_character(text, outline)?]));
    };
    let sheets: List<&RawValue, 500> = serde_json::from_str(characters.get()).map_err(misshapen)?;
    if sheets.is_empty() {
        refuse!("That backup from Fari has no characters in it.");
    }
    let one = |sheet: &&'_ RawValue| serde_json::from_str::<Outline>(sheet.get()).map(|it| it.name);
    let mut found = Vec::new();
    for sheet in &sheets {
        found.push(Foreign {
            name: name_from(one(sheet).map_err(misshapen)?),
            source: Source::Fari(sheet.get()),
        });
    }
    Ok(Some(found))
}

fn one_character<'a>(text: &'a str, outline: Outline<'a>) -> Result<Foreign<'a>, Refusal> {
    let is_from_fari = outline.stress_tracks.is_some() || outline.pages.is_some();
    let source = match (outline.system.or(outline.data), outline.items) {
        (Some(system), Some(items)) => Source::Foundry(foundry::Actor {
            system: system.get(),
            items: items.get(),
            picture: outline.img,
        }),
        _ if is_from_fari => Source::Fari(text),
        _ => refuse!(
            "That file is not a character that Thrum can read. It reads its own exports, Fari's \
             Fate sheets, and actors from Foundry's Fate Core Official."
        ),
    };
    let name = name_from(outline.name);
    Ok(Foreign { name, source })
}

impl Foreign<'_> {
    /// Reads the sheet, or refuses one that is for another game.
    pub fn read(&self, vocabulary: &Vocabulary) -> Result<Imported, Refusal> {
        let mut sheet = builder::Builder::new(vocabulary);
        match &self.source {
            Source::Fari(json) => fari::read(&parse(json)?, &mut sheet)?,
            Source::Foundry(actor) => actor.read(&mut sheet)?,
        }
        Ok(sheet.finish())
    }
}

fn name_from(html: Option<String>) -> Option<Name> {
    let name = text_of(&html?);
    (!name.is_empty()).then(|| Name::fitted(&name))
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    if json
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .count()
        > MOST_SHEET_BYTES
    {
        refuse!(
            "That sheet is too large to import. The limit is {} KB.",
            MOST_SHEET_BYTES / 1000
        );
    }
    serde_json::from_str(json).map_err(misshapen)
}

fn misshapen(error: serde_json::Error) -> Refusal {
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    if cause.starts_with("recursion limit") {
        return refusal!("That file is nested too deeply to be a sheet.");
    }
    let cause = escape(&clip(&clean(cause.trim_end_matches('.')), 200));
    refusal!("That file is not laid out as its tool would write it: {cause}.")
}

/// Some HTML as one line of text.
fn text_of(html: &str) -> String {
    clean(&lines_of(html))
}

/// Some HTML as text, with its line breaks.
fn lines_of(html: &str) -> String {
    let start = &html[..html.floor_char_boundary(LONGEST_HTML)];
    nanohtml2text::html2text(&start.replace('\n', "<br>"))
}

/// A field that holds HTML, or nothing.
fn text_in(field: &Value) -> String {
    text_of(field.as_str().unwrap_or_default())
}

/// A field that holds a whole number, perhaps as a string or with a point.
fn number_in(field: &Value) -> Option<i32> {
    let number = field
        .as_f64()
        .or_else(|| plain_forms(&text_in(field)).parse().ok())?;
    (number.fract() == 0.0 && number.abs() <= i32::MAX.into()).then_some(number as i32)
}

/// Whether a field is missing, null or blank.
fn is_blank(field: &Value) -> bool {
    field.is_null() || (field.is_string() && text_in(field).is_empty())
}
