//! An export as a file: writing one, and reading one that may have been edited, cut short, or be
//! something else altogether.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::de::{self, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use serde_json::value::RawValue;
use thrum::store::FORMAT;
use thrum::text::{clean, clip, escape, quoted};

use super::prelude::*;

/// Just under Discord's limit for an upload. The store's quota keeps an export below it, unindented
/// if need be.
pub const MOST_BYTES: usize = 10_000_000;
/// Reading a record takes many times its size, and converting one takes more, so these bound
/// the memory of an import.
const MOST_RECORD_BYTES: usize = 2_000_000;
const MOST_OLD_RECORD_BYTES: usize = 500_000;
const MOST_KEYS: usize = 2000;

/// What a file is an export of.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Holds {
    Character,
    Server,
}

/// How the parts of a file are laid out.
#[derive(Clone, Copy)]
pub enum Layout {
    Indented,
    Compact,
}

impl Layout {
    /// A value as one part of a file.
    pub fn json(self, value: &impl Serialize) -> Result<String> {
        Ok(match self {
            Self::Indented => serde_json::to_string_pretty(value)?.replace('\n', "\n  "),
            Self::Compact => serde_json::to_string(value)?,
        })
    }
}

/// A whole file, from each part's name and JSON.
pub fn write(holds: Holds, parts: &[(&str, String)]) -> String {
    let mut text = format!("{{\n  \"thrum\": \"{holds}\",\n  \"format\": {FORMAT}");
    for (name, json) in parts {
        text += &format!(",\n  \"{name}\": {json}");
    }
    text + "\n}\n"
}

#[derive(Deserialize)]
#[serde(expecting = "an export from Thrum")]
struct Header {
    thrum: Holds,
    format: u32,
}

/// The text of an uploaded file.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let readable = text.split('\u{fffd}').next().unwrap_or_default();
        let line = readable.matches('\n').count() + 1;
        refuse!(
            "Line {line} of that file is not UTF-8 text. If you edited it, save it again as UTF-8."
        );
    }
    Ok(text.into_owned())
}

/// The top level of an export. Each part is taken once, and none may be left over.
pub struct Export<'a> {
    parts: BTreeMap<String, Part<'a>>,
}

impl<'a> Export<'a> {
    /// Opens an export of the right kind.
    pub fn open(text: &'a str, wanted: Holds) -> Result<Self> {
        let Header { thrum, format } = parse(text, "", || Some(1))?;
        if format > FORMAT {
            refuse!(
                "That file has format {format}, from a newer Thrum. This one reads up to {FORMAT}."
            );
        }
        if format == 0 {
            refuse!("That file's `format` is 0, and formats start at 1.");
        }
        match (thrum, wanted) {
            (Holds::Server, Holds::Character) => {
                refuse!("That file holds a server. Use `/gm import` for it.")
            }
            (Holds::Character, Holds::Server) => {
                refuse!("That file holds a character. Use `/character import` for it.")
            }
            _ => {}
        }
        let NoRepeats = parse(text, "", || Some(1))?;

        let mut raw_parts: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
        raw_parts.retain(|name, _| name != "thrum" && name != "format");
        let mut parts = BTreeMap::new();
        for (name, raw) in raw_parts {
            let part = Part {
                convert: thrum::migrate::exported_records(&name, format),
                name: name.clone(),
                json: raw.get(),
                whole: text,
            };
            parts.insert(name, part);
        }
        Ok(Self { parts })
    }

    pub fn take(&mut self, name: &str) -> Option<Part<'a>> {
        self.parts.remove(name)
    }

    /// Refuses a file with a part that nothing has taken.
    pub fn finish(self) -> Result<()> {
        match self.parts.keys().next() {
            Some(name) => refuse!(
                "That file cannot be imported: an export has no {}.",
                quoted(name)
            ),
            None => Ok(()),
        }
    }
}

/// One top-level value of a file.
pub struct Part<'a> {
    pub name: String,
    json: &'a str,
    /// The file, of which `json` is a slice.
    whole: &'a str,
    /// What brings one of its records up to the present format.
    convert: Option<fn(&mut serde_json::Value)>,
}

impl Part<'_> {
    /// Reads it as one record. A refusal gives the line, the field and the cause.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.record(self.json, &self.name)
    }

    /// Reads it as a list, one record at a time, once their number has been checked.
    pub fn records<T: DeserializeOwned>(
        &self,
        most: usize,
    ) -> Result<impl Iterator<Item = Result<T>>> {
        let name = &self.name;
        let count = parse::<Vec<IgnoredAny>>(self.json, name, || self.line_of(self.json))?.len();
        if count > most {
            refuse!("That file has {count} {name}, and the limit is {most}.");
        }
        let records = serde_json::from_str::<Vec<&RawValue>>(self.json)?.into_iter();
        let numbered = records.enumerate();
        Ok(numbered.map(move |(at, json)| self.record(json.get(), &format!("{name}[{at}]"))))
    }

    fn record<T: DeserializeOwned>(&self, json: &str, name: &str) -> Result<T> {
        let solid = json.bytes().filter(|byte| !byte.is_ascii_whitespace());
        let most = if self.convert.is_some() {
            MOST_OLD_RECORD_BYTES
        } else {
            MOST_RECORD_BYTES
        };
        if solid.count() > most {
            refuse!("That file cannot be imported: {name} is larger than any that Thrum writes.");
        }
        let Some(convert) = self.convert else {
            return parse(json, name, || self.line_of(json));
        };
        let mut record = parse(json, name, || self.line_of(json))?;
        convert(&mut record);
        parse(&record.to_string(), name, || None)
    }

    fn line_of(&self, slice: &str) -> Option<usize> {
        let offset = slice.as_ptr() as usize - self.whole.as_ptr() as usize;
        Some(self.whole[..offset].matches('\n').count() + 1)
    }
}

/// `first_line` is the line of the file that `json` starts on, if it is as it was in the file.
fn parse<T: DeserializeOwned>(
    json: &str,
    name: &str,
    first_line: impl Fn() -> Option<usize>,
) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let (path, error) = match serde_path_to_error::deserialize(&mut reader) {
        Ok(value) => match reader.end() {
            Ok(()) => return Ok(value),
            Err(error) => (String::new(), error),
        },
        Err(error) => (error.path().to_string(), error.into_inner()),
    };
    let field = format!("{name}.{path}").replace(".[", "[");
    let field = escape(&clean(&clip(field.trim_matches(['.', '?']), 120)));
    let line = first_line().map(|first| first + error.line().max(1) - 1);
    let place = match line {
        Some(line) if field.is_empty() => format!("Line {line}"),
        Some(line) => format!("Line {line}, at {field}"),
        None => format!("At {field}"),
    };
    refuse!("That file cannot be imported. {place}: {}.", cause(&error))
}

/// serde's message, in words that a player can act on.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let bare = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(bare, _)| bare);
    let mut cause = bare.trim_end_matches('.').replace('`', "'");
    for number_type in ["u8", "u16", "u32", "u64", "i32"] {
        cause = cause.replace(
            &format!("expected {number_type}"),
            "expected a whole number",
        );
    }
    let cause = match error.classify() {
        Category::Eof => "the file ends too soon, as if it was cut short".into(),
        Category::Syntax => format!("column {} is not valid JSON ({cause})", error.column()),
        Category::Data | Category::Io => cause,
    };
    escape(&clip(&clean(&cause), 300))
}

/// Any JSON in which no object has a key twice. Read as a map, the later one would silently win.
struct NoRepeats;

impl<'de> Deserialize<'de> for NoRepeats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $kind)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for NoRepeats {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<Self, S::Error> {
        while let Some(Self) = items.next_element()? {}
        Ok(self)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self, M::Error> {
        let mut keys = HashSet::new();
        while let Some((key, Self)) = map.next_entry::<String, _>()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format!("the key `{key}` is repeated")));
            }
            if keys.len() > MOST_KEYS {
                return Err(de::Error::custom(
                    "it has far more fields than any that Thrum writes",
                ));
            }
        }
        Ok(self)
    }
}
