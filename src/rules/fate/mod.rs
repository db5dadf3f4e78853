//! Fate Core: the ladder, rolls and invoking, Fate points, and harm.
//!
//! This is a system and not one game. A game that is built on it keeps an [`OpenRoll`] for each of
//! its rolls, and adds its own words to the sheet through a [`Vocabulary`].

mod advancing;
mod aspects;
mod capacity;
mod compel;
mod harm;
mod hit;
mod invoking;
mod ladder;
pub mod odds;
mod open_roll;
mod own_track;
mod page;
mod payday;
mod points;
mod prose;
mod pyramid;
mod rating;
mod roll;
mod skill_roll;
mod standing;
mod stated_bonus;
mod stunt;
mod writing;

pub use advancing::{Advanced, Advancing, AdvancingMove, MilestoneKind, Share};
pub use aspects::{rename_aspect, require_unwritten, written_on};
pub use capacity::{BoxCount, Capacity, HitResult, MobSize, Tracks};
pub use compel::{Compel, CompelEvent};
pub use harm::{Absorption, Consequence, Harm, Mending, Severity, Track, Wound};
pub use hit::{
    Hit, HitEvent, HitMove, Recovery, forget_healed_consequences, note_consequences, recover,
    rename_consequence,
};
pub use invoking::{InReach, aspects_in_reach};
pub use ladder::{Ladder, Outcome};
pub use open_roll::{OpenRoll, Spend};
pub use own_track::OwnTrack;
pub use page::{ARMOUR, FatePage, FreeInvoke, GRIT, Rank, WEAPON};
pub use payday::{Earned, Payout, end_conflict, end_scene};
pub use points::{FateResource, Points, REFRESH, change_gm_points, gm_purse};
pub use pyramid::{FREE_STUNTS, Flaw, SKILL_CAP};
pub use rating::{Bonus, Rating};
pub use roll::{Benefit, Invocation, Roll};
pub use skill_roll::{SkillRoll, SkillRollEvent, SkillRollMove};
pub use standing::{Purpose, StandingRolls, StandsFor};
pub use stunt::{ActionKind, Stunt};
pub use writing::{Power, Vocabulary};
