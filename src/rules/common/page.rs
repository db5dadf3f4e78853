//! A game's part of a sheet, and how shared code reaches it without knowing the game.

use super::time::{Lapse, News};
use super::{CharacterKind, Entry};
use crate::refusal::Refusal;
use crate::rules::fate::Bonus;
use crate::rules::{Pages, Resource};
use crate::text::Name;

/// Something on a sheet that adds +2 to a roll, once a roll, for one of a resource.
#[derive(Clone, Debug, PartialEq)]
pub struct RollAid {
    /// What the button and the roll call it.
    pub name: Name,
    /// What using it spends.
    pub resource: Resource,
}

/// One game's part of a character sheet. Every method but the first has a default that does
/// nothing.
pub trait Page {
    /// Everything on the page. Edits and undo are described by comparing two of these lists, and
    /// `/character remove` picks from it.
    fn entries(&self) -> Vec<Entry>;

    /// The page that a character of this kind starts with.
    fn new_for(_kind: CharacterKind) -> Self
    where
        Self: Sized + Default,
    {
        Self::default()
    }

    /// Whether the page holds nothing and says nothing by being there, so that it need not be
    /// stored. A page that a player writes as a line is never unused.
    fn is_unused(&self) -> bool {
        false
    }

    /// Lets game time pass.
    fn pass(&mut self, _lapse: &Lapse) -> Vec<News> {
        Vec::new()
    }

    /// Refuses a page from a file that typing could not have made.
    fn check(&self) -> Result<(), Refusal> {
        Ok(())
    }

    /// Drops what only the character's player and the GMs may know, for anybody else to read.
    fn drop_secrets(&mut self) {}

    /// Drops whatever makes sense only at this table, for an export or an import.
    fn detach(&mut self) {}

    /// Keeps what a player cannot shed by importing a file over `replaced`.
    fn carry_over(&mut self, _replaced: &Self)
    where
        Self: Sized,
    {
    }

    /// Why a player may not delete the character yet, if there is a reason.
    fn objection_to_deleting(&self) -> Option<Refusal> {
        None
    }

    /// Whether the character has been taken out of the scene.
    fn is_out_of_play(&self) -> bool {
        false
    }

    /// The things that the character carries, which go with them if they leave.
    fn possessions(&self) -> Vec<Name> {
        Vec::new()
    }

    /// The bonuses that the page offers on a roll of a skill, each free and once a roll.
    fn bonuses_on(&self, _skill: &Name) -> Vec<Bonus> {
        Vec::new()
    }

    /// What the page offers on any roll, at a price.
    fn roll_aids(&self) -> Vec<RollAid> {
        Vec::new()
    }
}

/// A page that has its place in [`Pages`]. The list in `src/rules/mod.rs` implements this.
pub trait Registered: Page + Default + 'static {
    /// Its key in a stored sheet.
    const KEY: &'static str;

    /// The page of a character who has none.
    fn blank() -> &'static Self;

    /// Its place in a sheet.
    fn slot(pages: &Pages) -> &Option<Self>;

    /// Its place in a sheet, to change.
    fn slot_mut(pages: &mut Pages) -> &mut Option<Self>;
}

pub(crate) fn is_unused(slot: &Option<impl Page>) -> bool {
    slot.as_ref().is_none_or(Page::is_unused)
}

/// Declares `Pages`, with one optional field for each `key: Type`.
macro_rules! pages {
    ($($key:ident: $page:ty,)*) => {
        /// Each game's page of one sheet. `Character::page` reads one by its type.
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Pages {$(
            #[serde(skip_serializing_if = "common::is_unused")]
            $key: Option<$page>,
        )*}

        impl Pages {
            /// Every page's key, in the order of the sheet.
            pub const KEYS: &[&str] = &[$(stringify!($key)),*];

            /// Whether the page with this key is there.
            pub fn has(&self, key: &str) -> bool {
                [$((stringify!($key), self.$key.is_some())),*].contains(&(key, true))
            }

            /// The pages that are there.
            pub fn each(&self) -> Vec<&dyn common::Page> {
                let slots = [$(self.$key.as_ref().map(|page| page as &dyn common::Page)),*];
                slots.into_iter().flatten().collect()
            }

            fn each_mut(&mut self) -> Vec<&mut dyn common::Page> {
                let slots = [$(self.$key.as_mut().map(|page| page as &mut dyn common::Page)),*];
                slots.into_iter().flatten().collect()
            }

            /// Keeps what a player cannot shed by importing these pages over `replaced`.
            pub fn carry_over(&mut self, replaced: &Self) {$(
                if let Some(old) = &replaced.$key {
                    let was_there = self.$key.is_some();
                    common::Page::carry_over(self.$key.get_or_insert_default(), old);
                    self.$key.take_if(|page| !was_there && *page == Default::default());
                }
            )*}
        }

        $(impl common::Registered for $page {
            const KEY: &'static str = stringify!($key);

            fn blank() -> &'static Self {
                use std::sync::LazyLock;
                static BLANK: LazyLock<$page> = LazyLock::new(Default::default);
                &BLANK
            }

            fn slot(pages: &Pages) -> &Option<Self> {
                &pages.$key
            }

            fn slot_mut(pages: &mut Pages) -> &mut Option<Self> {
                &mut pages.$key
            }
        })*
    };
}
pub(crate) use pages;
