//! What `/roll`, `/odds` and `/alias` share: whose saved rolls and skills a roll may name, and
//! autocomplete for an option that takes dice.

use std::cell::LazyCell;

use thrum::dice::notation::{Names, Rolls};
use thrum::rules::common::{Page, Value};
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

/// What names can mean to one roller.
struct Glossary {
    saved: [SavedRolls; 3],
    /// The numbers on their sheet, and then Fate's other skills at +0.
    numbers: Vec<(Name, i64)>,
    /// An NPC whose numbers the roll would give away.
    secret_of: Option<Name>,
}

impl Glossary {
    fn of(character: Option<&Character>, is_secret: bool, table: &Table) -> Result<Self> {
        let mut numbers = Vec::new();
        if let Some(character) = character {
            let entries = character.entries().into_iter();
            for entry in entries.filter(|entry| NUMBERS.contains(&entry.kind)) {
                if let Value::Rank(number) | Value::Count(number) = entry.figure.value {
                    numbers.push((Name::fitted(entry.figure.name.as_str()), number.into()));
                }
            }
            for skill in fate::vocabulary(table)?.all_skills() {
                let rank = character.fate().rank(skill.as_str());
                numbers.push((skill, rank.into()));
            }
        }
        let npc = character.filter(|character| character.is_npc() && !is_secret);
        Ok(Self {
            saved: saved_rolls(character, table)?,
            numbers,
            secret_of: npc.map(|npc| npc.name.clone()),
        })
    }
}

/// Most rolls name nothing, so the glossary is read from the store only when one does.
struct Lazily<F>(LazyCell<Result<Glossary>, F>);

impl<F: FnOnce() -> Result<Glossary>> Names for Lazily<F> {
    fn saved_roll(&self, name: &str) -> Option<(Name, String)> {
        let saved = &self.0.as_ref().ok()?.saved;
        let SavedRoll { name, dice } = saved.iter().find_map(|rolls| rolls.called(name))?;
        Some((name.clone(), dice.as_str().into()))
    }

    fn skill(&self, name: &str) -> Result<Option<(Name, i64)>, Refusal> {
        let glossary = self
            .0
            .as_ref()
            .map_err(|_| refusal!("Thrum could not read your sheet and saved rolls."))?;
        let found = glossary.numbers.iter().find(|(known, _)| known.is(name));
        if let (Some(_), Some(npc)) = (found, &glossary.secret_of) {
            refuse!("That would show {npc}'s skill to the table. Hide it, or use `/fate roll`.");
        }
        Ok(found.cloned())
    }
}

/// Reads a roll for the person who asked, with the skills of their active `character`. `is_secret`
/// is whether the table will not see it.
pub fn read(
    typed: &str,
    character: Option<&Character>,
    is_secret: bool,
    table: &Table,
) -> Result<Rolls, Refusal> {
    Rolls::read(
        typed,
        &Lazily(LazyCell::new(|| Glossary::of(character, is_secret, table))),
    )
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
        let reading = match read(partial, character.as_ref(), true, table) {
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
