//! Spells: recipes written down, which cost less each time that they are taken.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    BASH_AND_HOLD, Bill, Body, Details, Known, MELEE, Morph, Pool, Recipe, Secret, Skill,
    SkillChoice,
};
use crate::bounded::{List, Within, is_default};
use crate::refusal::Refusal;
use crate::refuse;
use crate::text::{Name, Passage, listed};

/// A recipe with a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    /// What it is called.
    pub name: Name,
    /// What goes into it.
    pub recipe: Recipe,
    /// How many times it has been taken.
    pub taken: Within<1, 99>,
    /// What a sample spell's printed price has over the formulas.
    #[serde(default, skip_serializing_if = "is_default")]
    pub surcharge: Within<0, 1>,
}

impl Spell {
    /// A spell that has been taken once.
    pub fn new(name: Name, recipe: Recipe) -> Self {
        Self {
            name,
            recipe,
            taken: Within::clamped(1),
            surcharge: Within::default(),
        }
    }

    /// The five spells of the text, at their printed prices.
    pub fn samples() -> Vec<Self> {
        Sample::VARIANTS.iter().map(|one| one.spell()).collect()
    }

    /// The price, less 1 for each time taken. That comes off `first` for as long as it owes
    /// anything.
    pub fn bill(&self, first: Pool) -> Bill {
        let own_pool = self.recipe.skill.pool();
        let mut bill = self.recipe.bill().plus(own_pool, self.surcharge.get());
        let mut discount = self.taken.get();
        for pool in std::iter::once(first).chain(self.recipe.pools()) {
            let off = discount.min(bill.owed(pool));
            bill = bill.plus(pool, -off);
            discount -= off;
        }
        bill
    }

    /// What it can cost, with the discount from each of its pools in turn.
    pub fn bills(&self) -> Vec<Bill> {
        let pools = self.recipe.pools().into_iter();
        let mut bills: Vec<Bill> = pools.map(|pool| self.bill(pool)).collect();
        bills.dedup();
        bills
    }

    /// Its bill with the discount from `picked`, or else from whichever pool lets `payer` pay.
    pub fn bill_for(&self, payer: &Body, picked: Option<Pool>) -> Result<Bill, Refusal> {
        let pools = self.recipe.pools();
        match picked {
            Some(pool) if pools.contains(&pool) => Ok(self.bill(pool)),
            Some(pool) => refuse!(
                "{} draws on {}, so no discount can come from {pool}.",
                self.name,
                listed(pools, "and")
            ),
            None => {
                let affordable = self.bills().into_iter().find(|bill| payer.can_pay(bill));
                Ok(affordable.unwrap_or_else(|| self.bill(self.recipe.skill.pool())))
            }
        }
    }
}

/// One of the text's own spells. These keep their printed prices and effects, where a spell that a
/// player writes follows the formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
pub enum Sample {
    /// It spans two skills, and rolls Transformation whichever is the lower.
    #[strum(to_string = "Instant Sword")]
    InstantSword,
    /// It harms its target, willing or not.
    Hurl,
    /// It costs 1 more than the formulas give.
    Wrack,
    /// It hides one target. Its Contagion covers those who look for them.
    #[strum(to_string = "Be Unseen")]
    BeUnseen,
    /// It lasts until the eclipse.
    #[strum(to_string = "Werewolf Transformation")]
    Werewolf,
}

impl Sample {
    /// The sample that has this name, these skills and these Secrets. All must match, so that a
    /// file cannot claim a sample's exceptions for another spell.
    pub fn of(name: &Name, recipe: &Recipe) -> Option<Self> {
        let sample: Self = name.variant()?;
        let printed = sample.spell().recipe;
        (printed.skills() == recipe.skills() && printed.uses == recipe.uses).then_some(sample)
    }

    /// The sample of this name. The last is often called by its first word alone.
    pub fn called(name: &Name) -> Option<Self> {
        name.variant()
            .or(name.is("Werewolf").then_some(Self::Werewolf))
    }

    /// The spell, taken once.
    pub fn spell(self) -> Spell {
        let (skill, second) = match self {
            Self::InstantSword => (Skill::Transformation, Some(Skill::Creation)),
            Self::Hurl => (Skill::Apportation, None),
            Self::Wrack => (Skill::Destruction, None),
            Self::BeUnseen => (Skill::Enchantment, None),
            Self::Werewolf => (Skill::Transformation, None),
        };
        let secrets = self.secrets().iter();
        let secrets = secrets.map(|&(secret, amount)| (Known::Standard(secret), Some(amount)));
        let recipe = Recipe::new(skill, second, secrets.collect(), self.details(), 1);
        let recipe = recipe.expect("the samples are lawful");
        Spell {
            surcharge: Within::clamped(i32::from(self == Self::Wrack)),
            ..Spell::new(Name::fitted(&self.to_string()), recipe)
        }
    }

    fn secrets(self) -> &'static [(Secret, i32)] {
        match self {
            Self::InstantSword => &[(Secret::CreateAnything, 1), (Secret::Craft, 1)],
            Self::Hurl => &[(Secret::InvisibleHand, 1), (Secret::Speed, 2)],
            Self::Wrack => &[
                (Secret::InvisibleHand, 1),
                (Secret::InnerDamage, 1),
                (Secret::MassiveDamage, 1),
            ],
            Self::BeUnseen => &[
                (Secret::MagicalContagion, 25),
                (Secret::GentleTouch, 1),
                (Secret::AlterSenses, 1),
            ],
            Self::Werewolf => &[(Secret::MagicalPersistence, 6), (Secret::LivingMorph, 4)],
        }
    }

    fn details(self) -> Details {
        let effect = match self {
            Self::InstantSword => "A steel sword, in the caster's hand.",
            Self::Hurl => {
                "Throws anything in sight up to the caster's own weight. It takes the same damage \
                 that it deals."
            }
            Self::Wrack => "Tears at the pools of anyone in sight.",
            Self::BeUnseen => {
                "Nobody sees the target, though a nose still finds them. It ends if more than 25 \
                 search, and a searcher may check Resist against its Success Level."
            }
            Self::Werewolf => "A two-legged wolf, with claws.",
        };
        let mut details = Details {
            effect: Some(Passage::fitted(effect)),
            ..Details::default()
        };
        match self {
            Self::InstantSword => details.craft = Some(Name::fitted("Rough Crafts")),
            Self::Werewolf => details.morph = werewolf_changes(),
            Self::Hurl | Self::Wrack | Self::BeUnseen => {}
        }
        details
    }
}

fn werewolf_changes() -> List<Morph, 12> {
    let flip = |place, skill| Morph::Flip(place, SkillChoice::Named(Name::fitted(skill)));
    let changes = vec![
        Morph::Pools {
            from: Pool::Charm,
            points: None,
            to: List::new(vec![Pool::Vigor, Pool::Grit], "pools").expect("two pools fit"),
        },
        flip(SkillChoice::Best, MELEE),
        flip(SkillChoice::SecondBest, BASH_AND_HOLD),
        Morph::Weapon {
            damage: Within::clamped(1),
            is_sharp: true,
        },
    ];
    List::new(changes, "changes").expect("four changes fit")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::testing::recipe;

    #[test]
    fn the_samples_cost_what_the_text_prints() {
        let price = |spell: &Spell| spell.bill(spell.recipe.skill.pool()).to_string();
        let prices: Vec<_> = Spell::samples().iter().map(price).collect();
        assert_eq!(
            prices,
            ["1 Force", "2 Grace", "3 Vigor", "3 Charm", "9 Grit"]
        );
    }

    #[test]
    fn the_discount_comes_from_the_pool_picked_and_stops_at_nothing() {
        let mut sword = Sample::InstantSword.spell();
        assert_eq!(sword.bill(Pool::Force).to_string(), "1 Grit");
        sword.taken = Within::clamped(3);
        assert!(sword.bill(Pool::Force).is_free());
    }

    #[test]
    fn a_sample_is_known_by_its_name_its_skills_and_its_secrets_together() {
        let hurl = Sample::Hurl.spell();
        let faster = recipe(Skill::Apportation, "Invisible Hand, Speed 9").unwrap();
        assert_eq!(Sample::of(&hurl.name, &hurl.recipe), Some(Sample::Hurl));
        assert_eq!(Sample::of(&hurl.name, &faster), None);
        assert_eq!(Sample::of(&Name::fitted("Toss"), &hurl.recipe), None);
    }
}
