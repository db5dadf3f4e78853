//! The being that Create Life makes.

use serde::{Deserialize, Serialize};

use super::{Level, Recipe};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::rules::common::line::capitalised;
use crate::rules::common::time::Term;
use crate::rules::common::{Aspect, Character, Effect, Scene, Sheets};
use crate::text::{Name, Phrase, counted};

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
    /// If it was made in hiding, the hidden magic that stands for it until it is revealed.
    #[serde(default, skip_serializing_if = "is_default")]
    hidden_as: Option<Phrase>,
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
            hidden_as: None,
        })
    }

    /// Keeps it off the board. Its time runs meanwhile.
    pub(super) fn hide(&mut self, sheets: &mut Sheets) {
        let mut aspect = Aspect::made_by(&sheets[self.maker], self.name.as_str(), self.lasts);
        aspect.is_hidden = true;
        self.hidden_as = Some(sheets.scene.add_magic(aspect));
    }

    /// Whether it was made in hiding.
    pub fn was_hidden(&self) -> bool {
        self.hidden_as.is_some()
    }

    /// Brings it out of any hiding, and gives what then keeps it in being, unless its time is up.
    pub fn bring_out(&self, scene: &mut Scene) -> Option<Effect> {
        let lasts = match &self.hidden_as {
            Some(name) => {
                let at = scene.magic_called(name, true)?;
                scene.aspects.remove(at).lasts()?
            }
            None => self.lasts,
        };
        let name = format!("Create Life ({})", counted(self.advances, "Advance"));
        Some(Effect {
            conjures: true,
            ..Effect::new(name, lasts)
        })
    }
}

fn without_article(words: &str) -> &str {
    match words.split_once(' ') {
        Some((first, rest)) if ["a", "an", "the"].contains(&&*first.to_lowercase()) => rest,
        _ => words,
    }
}
