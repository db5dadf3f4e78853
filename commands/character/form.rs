//! A sheet as a form, for a new character or one who is here.

use thrum::rules::common::Portrait;
use thrum::rules::common::line::Edit;
use thrum::table::PagePart;

use super::correcting::Correcting;
use super::{create, edit};
use crate::shared::feature;
use crate::shared::prelude::*;

const MOST_FIELDS: usize = 5;
const LONGEST_FIELD: usize = 4000;

/// A part of a sheet that has a field to itself.
#[derive(Clone, Copy)]
enum Field {
    Line(&'static PageLine),
    Part(&'static PagePart),
    Portrait,
}

impl Field {
    /// The fields of some pages, and the portrait if that leaves `spare` fields free.
    fn all(pages: &[&'static PageLine], spare: usize) -> Vec<Self> {
        let mut fields = Vec::new();
        for page in pages {
            fields.push(Self::Line(page));
            fields.extend(page.parts.iter().map(Self::Part));
        }
        if fields.len() + spare < MOST_FIELDS {
            fields.push(Self::Portrait);
        }
        fields
    }

    fn text(self, character: &Character) -> String {
        match self {
            Self::Line(page) => (page.line)(character).unwrap_or_default(),
            Self::Part(part) => (part.text)(character),
            Self::Portrait => character.portrait.iter().map(Portrait::as_str).collect(),
        }
    }

    fn add_to(self, form: Form, text: String) -> Form {
        match self {
            Self::Line(page) => form.optional(page.form_label, LONGEST_FIELD, text),
            Self::Part(part) => form
                .optional(part.form_label, LONGEST_FIELD, text)
                .such_as(part.example),
            Self::Portrait => form.optional("A link to their portrait", Portrait::LONGEST, text),
        }
    }

    fn write(
        self,
        table: &Table,
        character: &mut Character,
        typed: &str,
        shown: &Character,
    ) -> Result<()> {
        match self {
            Self::Line(page) => (page.write)(table, character, typed, Edit::Replace)?,
            Self::Part(part) => (part.write)(table, character, typed, shown)?,
            Self::Portrait if typed.is_empty() => character.portrait = None,
            Self::Portrait => character.portrait = Some(Portrait::new(typed)?),
        }
        Ok(())
    }
}

/// The sheet with each field that was changed written on it.
fn filled_in(
    table: &Table,
    shown: &Character,
    fields: &[Field],
    input: &[String],
) -> Result<Character> {
    if input.len() != fields.len() {
        refuse!("That form is out of date. Open it again.");
    }
    let mut character = shown.clone();
    for (field, typed) in fields.iter().zip(input) {
        if typed.trim() != field.text(shown) {
            field.write(table, &mut character, typed.trim(), shown)?;
        }
    }
    Ok(character)
}

/// The form that makes a character, and whether they are an NPC.
#[derive(Serialize, Deserialize)]
pub struct Making(pub bool);

impl Making {
    /// After the name, there is room for the sheet's first page.
    fn fields() -> Vec<Field> {
        Field::all(&feature::pages()[..1], 1)
    }

    pub fn open(self) -> Reply {
        let form = Form::new("A new character").field("Name", 60);
        let add = |form, field: Field| field.add_to(form, String::new());
        self.ask(Self::fields().into_iter().fold(form, add))
    }

    fn character(&self, table: &Table, name: &str, rest: &[String]) -> Result<Character> {
        let blank = create::blank(table, name, self.0)?;
        filled_in(table, &blank, &Self::fields(), rest)
    }
}

impl Link for Making {
    const KIND: &'static str = "make";

    fn follow(self, table: &mut Table, input: &[String]) -> Result<Reply> {
        let Some((name, rest)) = input.split_first() else {
            return Ok(self.open());
        };
        match self.character(table, name, rest) {
            Ok(character) => create::admit(table, character, None),
            Err(error) => Correcting::offer(table, error, self.open(), input),
        }
    }
}

/// The form that edits a sheet: whose, which one page if only one, and a checksum of the fields as
/// they were shown. As a button it has no checksum yet.
#[derive(Serialize, Deserialize)]
pub struct Editing(CharacterId, Option<String>, Option<u32>);

impl Editing {
    pub fn of(character: CharacterId, page: Option<&PageLine>) -> Self {
        Self(character, page.map(|page| page.key.into()), None)
    }

    /// Unless one page was asked for, those that the character has, or all of them for a blank one.
    fn fields(&self, character: &Character) -> Vec<Field> {
        let mut pages = feature::pages();
        match &self.1 {
            Some(key) => pages.retain(|page| page.key == key),
            None if pages.iter().any(|page| page.is_on(character)) => {
                pages.retain(|page| page.is_on(character))
            }
            None => {}
        }
        Field::all(&pages, 0)
    }

    pub fn open(mut self, character: &Character) -> Result<Reply> {
        let fields = self.fields(character);
        if fields.len() > MOST_FIELDS {
            refuse!("This sheet has more pages than fit in one form. Give the `page` to edit.");
        }
        let mut form = Form::new(&character.name);
        for field in &fields {
            let text = field.text(character);
            if text.chars().count() > LONGEST_FIELD {
                refuse!(
                    "This sheet is too long for a form. Use `/character set`, `/character stunt` \
                     and `/character remove`."
                );
            }
            form = field.add_to(form, text);
        }
        self.2 = Some(checksum(&fields, character));
        Ok(self.ask(form))
    }
}

fn checksum(fields: &[Field], character: &Character) -> u32 {
    let mut texts = fields.iter().map(|field| field.text(character));
    crc32fast::hash(texts.join("\0").as_bytes())
}

impl Link for Editing {
    const KIND: &'static str = "edit";

    fn follow(self, table: &mut Table, input: &[String]) -> Result<Reply> {
        let before = table.chosen_by_id(self.0)?;
        let Some(checksum_shown) = self.2 else {
            return self.open(&before);
        };
        let fields = self.fields(&before);
        if checksum(&fields, &before) != checksum_shown {
            refuse!(
                "{}'s sheet changed while the form was open. Run `/character edit` again.",
                before.name
            );
        }
        match filled_in(table, &before, &fields, input) {
            Ok(after) => edit::save_changes(table, &before, &after),
            Err(error) => Correcting::offer(table, error, self.open(&before)?, input),
        }
    }
}
