//! The arcane page of a sheet.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Body, Known, Pool, Score, Spell, Use};
use crate::bounded::{List, Within, is_default};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::time::{Lapse, News};
use crate::rules::common::{Character, Entry, Figure, Page, Value, require_distinct};
use crate::text::Name;

/// What a line calls the running total of damage.
pub(super) const DAMAGE: &str = "Damage";

/// A character's skills, pools, Secrets, spells and damage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ArcanePage {
    /// Their skills and pools.
    pub body: Body,
    /// The Secrets that they know.
    #[serde(skip_serializing_if = "is_default")]
    pub secrets: List<Name, 30>,
    /// The spells that they have taken.
    #[serde(skip_serializing_if = "is_default")]
    pub spells: List<Spell, 20>,
    /// A running total.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Within<0, 999_999>,
}

impl ArcanePage {
    /// Whether a Secret is on the page.
    pub fn knows(&self, secret: &Known) -> bool {
        let name = secret.name();
        self.secrets.iter().any(|own| own.is(&name))
    }

    /// The spell of exactly this name, if it has been taken.
    pub fn spell(&self, name: impl AsRef<str>) -> Option<&Spell> {
        self.spells.iter().find(|spell| spell.name.is(&name))
    }

    /// Adds to the running total, or with a minus takes from it. Returns the new total.
    pub(super) fn add_damage(&mut self, change: i32) -> i32 {
        self.damage = Within::clamped(self.damage.get() + change);
        self.damage.get()
    }

    pub(super) fn put_secret(&mut self, name: Name) -> Result<(), Refusal> {
        self.secrets.put(name, |a, b| a.is(b), "Secrets")
    }

    pub(super) fn put_spell(&mut self, spell: Spell) -> Result<(), Refusal> {
        self.spells.put(spell, |a, b| a.name.is(&b.name), "spells")
    }

    /// What changes in play, as against what the character is.
    fn counters(&self) -> Vec<Entry> {
        let mut counters = Vec::new();
        for pool in self.body.own_pools() {
            counters.push(Entry::fixed("pool", self.body.figure(pool)));
        }
        let damage = Figure::new(DAMAGE, Value::Count(self.damage.get()));
        counters.push(Entry::fixed("damage", damage));
        counters
    }
}

impl Page for ArcanePage {
    fn entries(&self) -> Vec<Entry> {
        let skills = Entry::list(
            "arcane skill",
            self.body.scores(),
            |(name, score)| Figure::new(name, Value::Count(score)),
            |character, at| {
                let body = &mut character.arcane_mut().body;
                let (skill, _) = body.scores().swap_remove(at);
                body.remove_skill(&skill);
            },
        );
        let secrets = Entry::list("Secret", &self.secrets, Figure::present, |character, at| {
            drop(character.arcane_mut().secrets.remove(at));
        });
        let spells = Entry::list(
            "spell",
            &self.spells,
            |spell| Figure::new(&spell.name, Value::Count(spell.taken.get())),
            |character, at| drop(character.arcane_mut().spells.remove(at)),
        );
        let forms = Entry::list(
            "form",
            &self.body.forms,
            |form| Figure::new(&form.name, Value::Lasts(form.lasts)),
            |character, at| drop(character.arcane_mut().body.revert(at)),
        );
        [skills, secrets, spells, forms, self.counters()].concat()
    }

    fn pass(&mut self, lapse: &Lapse) -> Vec<News> {
        let ended = self.body.pass(lapse).into_iter();
        ended.map(|form| News::Ended(form.name)).collect()
    }

    fn check(&self) -> Result<(), Refusal> {
        let body = &self.body;
        require_distinct("arcane skill", body.skills.iter().map(|(name, _)| name))?;
        require_distinct("Secret", &self.secrets)?;
        require_distinct("spell", self.spells.iter().map(|spell| &spell.name))?;
        for spell in &self.spells {
            spell.recipe.check(1)?;
            for used in &spell.recipe.uses {
                Use::new(used.secret.clone(), Some(used.amount.get()), 0)?;
            }
        }
        for &pool in Pool::VARIANTS {
            if body.points(pool) > body.room(pool) {
                let figure = body.figure(pool);
                refuse!("It has more points than the pool holds: {figure}.");
            }
        }
        Ok(())
    }
}

impl Character {
    /// The arcane page, which is blank for a character who has none.
    pub fn arcane(&self) -> &ArcanePage {
        self.page()
    }

    /// The score that they roll. An extra's numbers may have been given for a Fate scene, and count
    /// here too.
    pub fn arcane_score(&self, skill: impl AsRef<str>) -> i32 {
        let body = &self.arcane().body;
        let is_arcane = body.skills.iter().any(|(own, _)| own.is(&skill));
        match self.fate().listed(skill.as_ref()) {
            Some((_, rank)) if self.is_extra() && !is_arcane => {
                Score::clamped(rank + body.skill(skill)).get()
            }
            _ => body.skill(skill),
        }
    }

    /// The arcane page, which is made if there is none.
    pub fn arcane_mut(&mut self) -> &mut ArcanePage {
        self.page_mut()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_cannot_overfill_a_pool() {
        let json = r#"{"body": {"pools": {"vigor": {"points": 6, "size": 5}}}}"#;
        let page: ArcanePage = serde_json::from_str(json).unwrap();
        assert!(page.check().is_err());
    }
}
