//! `/song define` and `/song undefine`, and finding the Songs and items that a table has.

use thrum::bounded::Within;
use thrum::rules::song::{self, Design, HomeItem, HomeSong, Outlook, Standard};
use thrum::text::pick_exactly;

use super::view::item;
use super::view::songs::HomebrewEvent;
use crate::shared::fate::vocabulary;
use crate::shared::homebrew::{self, HomeMade};
use crate::shared::prelude::*;

impl HomeMade for HomeSong {
    const KIND: &'static str = "song";
    const NOUN: &'static str = "Song";

    fn name(&self) -> &Name {
        &self.name
    }

    fn is_reserved(name: &Name) -> bool {
        song::is_reserved(name)
    }
}

impl HomeMade for HomeItem {
    const KIND: &'static str = "item";
    const NOUN: &'static str = "item";

    fn name(&self) -> &Name {
        &self.name
    }

    fn is_reserved(name: &Name) -> bool {
        name.variant::<Standard>().is_some()
    }
}

/// The five Songs of Thra, and the table's own.
pub fn songs(table: &Table) -> Result<Vec<Name>> {
    Ok(song::all_songs(&homebrew::all(table)?))
}

async fn every_song(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| Ok(matching(partial, songs(table)?)))
}

/// The eleven items of the text, and the table's own.
pub fn all_designs(table: &Table) -> Result<Vec<Design>> {
    Ok(Design::all(homebrew::all(table)?))
}

pub fn design_called(table: &Table, typed: &str) -> Result<Design> {
    let designs = all_designs(table)?.into_iter();
    let named = designs.map(|design| (design.name(), design));
    Ok(pick("item", typed, named)?)
}

/// Every kind of item, those whose Song the character knows first.
pub async fn designs(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let mut designs = all_designs(table)?;
        let enchanter = table.chosen_if_any(typed(ctx, "character"))?;
        let enchanter = enchanter.unwrap_or_else(|| table.walk_on());
        designs.sort_by_key(|design| !enchanter.fate().has_power(design.song()));
        let house_rules = table.house_rules()?;
        let noted = |design: &Design| {
            let need = match Outlook::of(&enchanter, design, &house_rules) {
                Ok(outlook) => format!("needs {:+}", outlook.needs),
                Err(_) => design.song().to_string(),
            };
            Suggestion::noted(design.name(), format!("{need}: {}", item::in_brief(design)))
        };
        Ok(matching(partial, designs.iter().map(noted)))
    })
}

/// Thra: as a GM, add a Song or an enchanted item of your own
#[poise::command(slash_command)]
pub async fn define(
    ctx: Context<'_>,
    #[description = "Its name"] name: String,
    #[description = "What it does"] does: String,
    #[description = "To make it an item: the Song that enchants it"]
    #[autocomplete = "every_song"]
    item_of: Option<String>,
    #[description = "For an item: the Strength that makes one charge, if not 1"]
    #[min = 1]
    #[max = 20]
    per_charge: Option<i32>,
) -> Answered {
    act(ctx, |table| {
        let name = Name::new(&name, "The name")?;
        let does = Passage::new(&does, "What it does")?;
        let Some(typed_song) = item_of else {
            if per_charge.is_some() {
                refuse!("`per_charge` is for an item, so give `item_of` too.");
            }
            return define_song(table, HomeSong { name, does });
        };
        let named = songs(table)?.into_iter().map(|song| (song.clone(), song));
        let item = HomeItem {
            name,
            song: pick("Song", &typed_song, named)?,
            does,
            strength_a_charge: Within::new(per_charge.unwrap_or(1), "`per_charge`")?,
        };
        homebrew::define(table, &item)?;
        table.announce(HomebrewEvent::ItemAdded(item), &[])
    })
    .await
}

fn define_song(table: &mut Table, song: HomeSong) -> Result<Reply> {
    let name = &song.name;
    let powers = vocabulary(table)?.powers;
    let is_new = homebrew::called::<HomeSong>(table, name)?.is_none();
    // A Song is a power on the sheet, where it could not be told from another game's.
    if is_new && powers.iter().any(|power| power.name.is(name)) {
        refuse!("{name} is a name that the game already uses.");
    }
    homebrew::define(table, &song)?;
    table.announce(HomebrewEvent::SongAdded(song), &[])
}

/// Thra: as a GM, take a home-made Song or item off the table's list
#[poise::command(slash_command)]
pub async fn undefine(
    ctx: Context<'_>,
    #[description = "Its whole name"]
    #[autocomplete = "defined"]
    name: String,
) -> Answered {
    act(ctx, |table| {
        let named = names(table)?.into_iter().map(|name| (name.clone(), name));
        let name = pick_exactly("home-made Song or item", &name, named)?;
        if !homebrew::remove::<HomeSong>(table, &name)? {
            homebrew::remove::<HomeItem>(table, &name)?;
        }
        table.announce(HomebrewEvent::Removed(name), &[])
    })
    .await
}

/// The names of all that the table has added.
fn names(table: &Table) -> Result<Vec<Name>> {
    let songs = homebrew::all::<HomeSong>(table)?.into_iter();
    let items = homebrew::all::<HomeItem>(table)?.into_iter();
    let song_names = songs.map(|song| song.name);
    Ok(song_names.chain(items.map(|item| item.name)).collect())
}

async fn defined(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| Ok(matching(partial, names(table)?)))
}
