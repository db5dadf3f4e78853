//! Incantation's words. Each file has the name of the rule that it words.

pub mod chanting;
pub mod fragile;
pub mod landing;
mod plan;
pub mod repertoire;
