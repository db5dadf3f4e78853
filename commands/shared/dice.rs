//! What `/roll`, `/odds` and `/alias` share: whose saved rolls and skills a roll may name, and
//! autocomplete for an option that takes dice.

use std::cell::OnceCell;

use thrum::dice::notation::{Names, Rolls};
use thrum::rules::common::{CharacterKind, Page, Value};
use thrum::rules::saved_rolls::{SavedRoll, SavedRolls};
use thrum::table::Member;

use super::fate;
use super::prelude::*;

const USUAL: [&str; 4] = ["4dF", "1d20", "2d6", "4d6kh3"];
/// The kinds of entry on a sheet whose number a roll can use.
const NUMBERS: [&str; 4] = ["skill", "arcane skill", "trait", "weave"];

/// The saved rolls of one person, or with nobody given, of the whole server.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shelf {
    pub person: Option<PersonId>,
    pub rolls: SavedRolls,
}

impl Record for Shelf {
    const KIND: &'static str = "aliases";
    type Id = PersonId;

    fn id(&self) -> PersonId {
        self.person.unwrap_or_default()
    }
}

impl Collected for Shelf {
    const MOST: usize = 100_000;

    fn people(&self) -> Vec<PersonId> {
        Vec::from_iter(self.person)
    }

    fn restore(&self, table: &mut Table) -> Result<()> {
        self.rolls.check()?;
        Ok(table.tx.put(self)?)
    }
}

impl Shelf {
    pub fn of(person: Option<PersonId>, table: &Table) -> Result<Self> {
        let stored = table.tx.get(person.unwrap_or_default())?;
        Ok(stored.unwrap_or(Self {
            person,
            ..Self::default()
        }))
    }
}

/// The saved rolls that a person can use: their character's, then their own, then the server's.
pub fn saved_rolls(character: Option<&Character>, table: &Table) -> Result<[SavedRolls; 3]> {
    Ok([
        character
            .map(Character::page::<SavedRolls>)
            .cloned()
            .unwrap_or_default(),
        Shelf::of(Some(table.person.id), table)?.rolls,
        Shelf::of(None, table)?.rolls,
    ])
}

/// What names can mean to the person who asked. Most rolls name nothing, so each part is read only
/// once a roll needs it.
struct Glossary<'a> {
    table: &'a Table<'a>,
    /// Whether the table will not see the roll.
    is_secret: bool,
    /// Whether someone with no sheet counts as having each Fate skill at +0.
    has_every_skill: bool,
    roller: OnceCell<Result<Roller>>,
    numbers: OnceCell<Result<Vec<(Name, i64)>>>,
}

struct Roller {
    character: Character,
    saved: [SavedRolls; 3],
}

impl<'a> Glossary<'a> {
    fn new(is_secret: bool, table: &'a Table) -> Self {
        Self {
            table,
            is_secret,
            has_every_skill: false,
            roller: OnceCell::new(),
            numbers: OnceCell::new(),
        }
    }

    fn roller(&self) -> Result<&Roller, Refusal> {
        let read = || {
            let character = self.table.active()?;
            Ok(Roller {
                saved: saved_rolls(character.as_ref(), self.table)?,
                character: character.unwrap_or_else(|| self.table.walk_on()),
            })
        };
        self.roller.get_or_init(read).as_ref().map_err(unreadable)
    }

    fn number(&self, character: &Character, name: &str) -> Result<Option<(Name, i64)>, Refusal> {
        if let Some((skill, rank)) = character.fate().listed(name) {
            return Ok(Some((skill.clone(), rank.into())));
        }
        let numbers = self.numbers.get_or_init(|| numbers(character, self.table));
        let mut numbers = numbers.as_ref().map_err(unreadable)?.iter();
        Ok(numbers.find(|(known, _)| known.is(name)).cloned())
    }
}

fn unreadable(_: &thrum::table::Error) -> Refusal {
    refusal!("Thrum could not read your sheet and saved rolls.")
}

/// The numbers on a sheet, and then Fate's other skills at +0.
fn numbers(character: &Character, table: &Table) -> Result<Vec<(Name, i64)>> {
    let mut numbers = Vec::new();
    let entries = character.entries().into_iter();
    for entry in entries.filter(|entry| NUMBERS.contains(&entry.kind)) {
        if let Value::Rank(number) | Value::Count(number) = entry.figure.value {
            numbers.push((Name::fitted(entry.figure.name.as_str()), number.into()));
        }
    }
    let skills = fate::vocabulary(table)?.all_skills();
    for skill in skills.into_iter().chain(character.fate().approaches()) {
        let rank = character.fate().rank(skill.as_str());
        numbers.push((skill, rank.into()));
    }
    Ok(numbers)
}

impl Names for Glossary<'_> {
    fn saved_roll(&self, name: &str) -> Option<(Name, String)> {
        let saved = &self.roller().ok()?.saved;
        let SavedRoll { name, dice } = saved.iter().find_map(|rolls| rolls.called(name))?;
        Some((name.clone(), dice.as_str().into()))
    }

    fn skill(&self, name: &str) -> Result<Option<(Name, i64)>, Refusal> {
        let character = &self.roller()?.character;
        if character.kind == CharacterKind::WalkOn && !self.has_every_skill {
            return Ok(None);
        }
        let found = self.number(character, name)?;
        if found.is_some() && character.is_npc() && !self.is_secret {
            let npc = &character.name;
            refuse!("That would show {npc}'s skill to the table. Hide it, or use `/fate roll`.");
        }
        Ok(found)
    }
}

/// Reads a roll for the person who asked, with the skills of their active character. `is_secret` is
/// whether the table will not see it.
pub fn read(typed: &str, is_secret: bool, table: &Table) -> Result<Rolls, Refusal> {
    Rolls::read(typed, &Glossary::new(is_secret, table))
}

/// Refuses a roll that is not fit to be saved. It may name a Fate skill before the person has a
/// sheet.
pub fn check_for_saving(typed: &str, table: &Table) -> Result<(), Refusal> {
    let glossary = Glossary {
        has_every_skill: true,
        ..Glossary::new(true, table)
    };
    Rolls::read(typed, &glossary).map(drop)
}

/// The reading of what is typed so far, or why there is none, and then the person's saved and
/// recent rolls.
pub async fn preview(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let character = table.active()?;
        let saved = saved_rolls(character.as_ref(), table)?;
        let saved = saved
            .iter()
            .flat_map(|rolls| &rolls.0)
            .unique_by(|one| thrum::text::fold(one.name.as_str()));
        let saved = matching(
            partial,
            saved.map(|one| Suggestion::noted(&one.name, &one.dice)),
        );
        let reading = match read(partial, true, table) {
            Ok(rolls) => Some(format!(
                "reads as {}",
                thrum::text::escape(&rolls.to_string())
            )),
            // Half of a saved roll's name is no mistake.
            Err(_) if !saved.is_empty() => None,
            Err(Refusal(why)) => Some(format!("⛔ {}", without_the_spot(&why))),
        };
        let member = table.tx.get::<Member>(table.person.id)?.unwrap_or_default();
        let recent = member.rolls.iter().rev().map(Suggestion::from);
        let mut suggestions =
            Vec::from_iter(reading.map(|note| Suggestion::noted(partial.trim(), note)));
        suggestions.extend(saved);
        suggestions.extend(matching(partial, recent.chain(USUAL.map(Suggestion::from))));
        Ok(suggestions)
    })
}

/// The player can see the spot in what they are typing, and a suggestion has little room.
fn without_the_spot(why: &str) -> &str {
    let quoted = why.strip_prefix('`').and_then(|rest| rest.split_once("` "));
    quoted.map_or(why, |(_, cause)| cause)
}
