//! Arcane magic, from The Shadow of Yesterday (2003).
//!
//! A caster's [`Order`] is read into a [`Recipe`] of skills and Secrets, which may be written down
//! as a [`Spell`] or tapped together as a [`Draft`]. Each makes a [`Plan`], and a [`Casting`] takes
//! that through the order of play. Its dice are an [`OpposedCheck`], as those of a plain
//! [`SkillCheck`] are, and what it does to sheets is its [`Aftermath`].

mod aftermath;
mod body;
mod casting;
mod check;
mod creature;
mod draft;
mod facts;
mod form;
mod inner_damage;
mod learning;
mod morph;
mod naming;
pub mod odds;
mod opposed;
mod order;
mod page;
mod plan;
mod pool;
mod recipe;
mod secret;
mod skill;
mod skill_check;
mod spell;
#[cfg(test)]
mod testing;
mod working;
mod wounding;
mod writing;

pub use aftermath::{Aftermath, AftermathMove, Outcome};
pub use body::{Body, Reserve, Score};
pub use casting::{Casting, CastingEvent, CastingMove, Stage, Stop};
pub use check::{CHART, Check, HIGHEST_RAISED, Level};
pub use creature::Creature;
pub use draft::{Basis, Detail, Draft, DraftEvent, DraftMove};
pub use facts::{Fact, Finding};
pub use form::{Form, ScoreChange, Transformation};
pub use inner_damage::Division;
pub use learning::{Lesson, is_reserved, require_teachable, teach};
pub use morph::{Morph, Shift, SkillChoice};
pub use naming::SENSES;
pub use opposed::{Impact, MagicalEffect, OpposedCheck, OpposedEvent, OpposedMove, Resistance};
pub use order::Order;
pub use page::ArcanePage;
pub use plan::{Approach, Plan};
pub use pool::{ArcaneResource, Bill, Pool};
pub use recipe::{Details, Recipe};
pub use secret::{CONTAGION, Group, HomeSecret, Known, PERSISTENCE, Price, Secret, Use, Yield};
pub use skill::{BASH_AND_HOLD, MELEE, REACT, RESIST, Skill, USUAL_SKILLS, resisting_skill};
pub use skill_check::{Attempt, CheckMove, SkillCheck, SkillCheckEvent};
pub use spell::{Sample, Spell};
pub use wounding::{Wounding, WoundingEvent};
