//! The being that Create Life makes.

use serde::{Deserialize, Serialize};

use super::{Level, Recipe};
use crate::ids::CharacterId;
use crate::rules::common::line::capitalised;
use crate::rules::common::time::Term;
use crate::rules::common::{Character, Effect};
use crate::text::{Name, counted};

/// A living being that a casting has made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    /// Who made it.
    pub maker: CharacterId,
    /// What it is called.
    pub name: Name,
    /// The Advances that its maker's player has to spend on it.
    pub advances: i32,
    /// How long it lives.
    pub lasts: Term,
}

impl Creature {
    /// What a recipe makes at this level, if it uses Create Life. The caster's words name it.
    pub(super) fn made_by(maker: &Character, recipe: &Recipe, level: Level) -> Option<Self> {
        let advances = recipe.advances(level)?;
        let words = recipe
            .details
            .effect
            .as_ref()
            .map_or("", |effect| effect.as_str());
        let unnamed = || Name::fitted(&format!("{}'s creature", maker.name.as_str()));
        Some(Self {
            maker: maker.id,
            name: Name::new(&capitalised(without_article(words)), "").unwrap_or_else(|_| unnamed()),
            advances,
            lasts: recipe.term()?,
        })
    }

    /// What keeps it in being.
    pub fn effect(&self) -> Effect {
        let name = format!("Create Life ({})", counted(self.advances, "Advance"));
        Effect {
            conjures: true,
            ..Effect::new(name, self.lasts)
        }
    }
}

fn without_article(words: &str) -> &str {
    match words.split_once(' ') {
        Some((first, rest)) if ["a", "an", "the"].contains(&&*first.to_lowercase()) => rest,
        _ => words,
    }
}
