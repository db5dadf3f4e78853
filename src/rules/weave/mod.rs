//! The weave: chaotic spells, rolled on a table of three columns.
//!
//! A [`Weaving`] is one spell from its first round to its roll, and a [`Duel`] is several at once.
//! A [`MundaneWeave`] and a [`BurnCheck`] each turn on a traits [`Check`].

mod attempt;
mod burn_and_rot;
mod cast;
mod check;
mod declaration;
mod draft;
mod duel;
mod lasting;
mod mastery;
mod mundane;
pub mod odds;
mod page;
mod rot_table;
mod spell_table;
mod writing;

pub use attempt::Attempt;
pub use burn_and_rot::{Burn, BurnCheck, BurnEvent, BurnMove, BurnStage, ROT_FROM};
pub use cast::{Release, Weaving, WeavingEvent, WeavingMove, WeavingStage};
pub use check::{Check, EQUAL_PASSES, Trait};
pub use declaration::{Duration, Potency};
pub use draft::{ColumnChoice, SpellDraft};
pub use duel::{Duel, DuelEvent, DuelMove, DuelPart, MOST_WEAVERS, Twist};
pub use lasting::{Aftermath, EffectMove};
pub use mundane::{Mishap, Mundane, MundaneEvent, MundaneMove, MundaneWeave, StressTaken};
pub use page::{Counter, Marked, Rested, WeavePage};
pub use rot_table::{Rot, RotKind};
pub use spell_table::{Column, Picks, Spell, SpellTable};
