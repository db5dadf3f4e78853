//! The words of arcane magic. Each file has the name of the rule that it words.

mod aftermath;
pub mod casting;
pub mod draft;
pub mod events;
pub mod odds;
mod opposed;
pub mod page;
pub mod plan;
pub mod secret;
pub mod skill;
pub mod skill_check;
pub mod spell;
mod working;
pub mod wounding;
