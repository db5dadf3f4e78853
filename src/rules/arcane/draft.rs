//! A casting that is put together one choice at a time, from what its caster has.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::secret::{CONTAGION, PERSISTENCE};
use super::{Details, Known, Order, Plan, Price, Recipe, Secret, Skill, Spell, Use};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{
    Character, Choice, Opening, Play, Procedure, Seat, Sheets, require_few_enough,
};
use crate::text::{Name, split_list};

/// The changes that can be tapped. Any other is typed.
const USUAL_MORPHS: [&str; 6] = [
    "double size",
    "half size",
    "sharp weapon 1",
    "blunt weapon 1",
    "flip best/Melee",
    "Werewolf",
];
/// How many amounts of one Secret are offered, from its least up.
const AMOUNTS_OFFERED: i32 = 3;

/// What a casting starts from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// An Arcane Skill, to which Secrets are added.
    Skill(Skill),
    /// One of the caster's spells, as it is written.
    Spell(Name),
}

/// One of the things that a caster puts into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What is made, moved, asked or commanded.
    Effect,
    /// The skills that Transformation moves points between.
    Shift,
    /// What Living Morph changes.
    Morph,
    /// The skill that Craft rolls first.
    Craft,
    /// What Know Capabilities asks about.
    Facts,
}

/// A casting that has yet to be paid for or rolled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draft {
    /// Who would cast it.
    pub caster: CharacterId,
    /// The skill or the spell.
    pub basis: Basis,
    /// A Secret with no amount takes the least that the rest calls for.
    secrets: Vec<(Known, Option<i32>)>,
    /// The details, as they were typed.
    order: Order,
    /// Whom it is aimed at.
    pub targets: Vec<CharacterId>,
    /// Whether only the caster and the GMs would see it.
    pub is_hidden: bool,
    /// Every Secret at the table. The caller fills this in.
    #[serde(skip)]
    pub all: Vec<Known>,
}

/// What the caster can do to a draft.
#[derive(Clone, Debug, PartialEq)]
pub enum DraftMove {
    /// Start from another skill or spell.
    Base(Basis),
    /// Use a Secret, in place of any other amount of it.
    Add(Known, Option<i32>),
    /// Leave a Secret out.
    Drop(Known),
    /// Add a change to a Living Morph, or take it out again.
    Morph(&'static str),
    /// Aim at someone in the scene.
    Aim(CharacterId),
    /// Aim at those whom the player types, who may be new extras.
    AimAtTyped,
    /// Stop aiming at someone.
    Spare(CharacterId),
    /// Type each of [`Draft::details`].
    Describe,
    /// Hide it, or stop hiding it.
    Hide,
    /// Cast it.
    Cast,
    /// Write it down as a spell, under a name that the player types.
    Save,
}

/// What a draft is finished as. It stays as it is, so that it can be cast again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DraftEvent {
    /// This is to be cast.
    Cast(Plan),
    /// This is to be written down.
    Saved(Spell),
}

impl Draft {
    /// Begins with `basis`, or else the caster's best Arcane Skill.
    pub fn new(caster: &Character, basis: Option<Basis>, all: Vec<Known>) -> Result<Self, Refusal> {
        let body = &caster.arcane().body;
        let best = skills_of(caster).min_by_key(|skill| -body.skill(skill.name()));
        let Some(basis) = basis.or(best.map(Basis::Skill)) else {
            refuse!(
                "{} has no Arcane Skill. `/character set arcane:Destruction 1` adds one.",
                caster.name
            );
        };
        Ok(Self {
            caster: caster.id,
            basis,
            secrets: Vec::new(),
            order: Order::default(),
            targets: Vec::new(),
            is_hidden: false,
            all,
        })
    }

    /// With a Secret in it already.
    pub fn using(mut self, secret: Known) -> Self {
        self.secrets.push((secret, None));
        self
    }

    /// As a procedure that has just begun.
    pub fn opening(self) -> Opening<Self> {
        Opening {
            procedure: self,
            events: Vec::new(),
        }
    }

    /// What it comes to, whether or not it could be cast as it is aimed.
    pub fn plan(&self, caster: &Character) -> Result<Plan, Refusal> {
        match &self.basis {
            Basis::Spell(name) => Plan::of_spell(caster, name.as_str(), &self.order, None),
            Basis::Skill(skill) => {
                let details = self.order.details_over(Details::default())?;
                let secrets = self.secrets.clone();
                let recipe = Recipe::new(*skill, None, secrets, details, self.targets.len())?;
                Plan::improvised(caster, recipe)
            }
        }
    }

    /// The plan, unless something stops it from being cast now.
    pub fn ready(&self, caster: &Character) -> Result<Plan, Refusal> {
        let plan = self.plan(caster)?;
        let body = &caster.arcane().body;
        plan.check_targets(self.targets.len())?;
        if plan.recipe.has(Secret::Craft) {
            plan.craft(body)?;
        }
        body.require_points(&plan.bill)?;
        Ok(plan)
    }

    fn has(&self, secret: Secret) -> bool {
        self.amount_of(&Known::Standard(secret)).is_some()
    }

    fn amount_of(&self, secret: &Known) -> Option<Option<i32>> {
        let (_, amount) = self.secrets.iter().find(|(used, _)| used == secret)?;
        Some(*amount)
    }

    /// The details that bear on it, each with what has been typed for it.
    pub fn details(&self) -> Vec<(Detail, &str)> {
        let order = &self.order;
        let is_transformation = self.basis == Basis::Skill(Skill::Transformation);
        let all = [
            (Detail::Effect, true, &order.effect),
            (Detail::Shift, is_transformation, &order.shift),
            (Detail::Morph, self.has(Secret::LivingMorph), &order.morph),
            (Detail::Craft, self.has(Secret::Craft), &order.craft),
            (
                Detail::Facts,
                self.has(Secret::KnowCapabilities),
                &order.facts,
            ),
        ];
        let bearing = all.into_iter().filter(|(_, bears, _)| *bears);
        bearing
            .map(|(detail, _, typed)| (detail, typed.as_deref().unwrap_or_default()))
            .collect()
    }

    /// Replaces all the details with these. Any that is blank is left out.
    fn describe(&mut self, details: Vec<(Detail, String)>) -> Result<(), Refusal> {
        self.order = Order::default();
        for (detail, typed) in details {
            let slot = match detail {
                Detail::Effect => &mut self.order.effect,
                Detail::Shift => &mut self.order.shift,
                Detail::Morph => &mut self.order.morph,
                Detail::Craft => &mut self.order.craft,
                Detail::Facts => &mut self.order.facts,
            };
            *slot = Some(typed).filter(|typed| !typed.trim().is_empty());
        }
        self.order.details_over(Details::default())?;
        Ok(())
    }

    /// Drops the Secrets and the details that no longer go with the rest.
    fn tidy(&mut self) -> Result<(), Refusal> {
        let basis = &self.basis;
        self.secrets.retain(|(secret, _)| goes_with(secret, basis));
        let details = self.details().into_iter();
        self.describe(
            details
                .map(|(detail, typed)| (detail, typed.into()))
                .collect(),
        )
    }

    /// Whether a change is among those of its Living Morph.
    pub fn has_morph(&self, change: &str) -> bool {
        split_list(self.order.morph.as_deref().unwrap_or_default()).contains(&change)
    }

    fn toggle_morph(&mut self, change: &str) {
        let mut changes = split_list(self.order.morph.as_deref().unwrap_or_default());
        if self.has_morph(change) {
            changes.retain(|own| *own != change);
        } else {
            changes.push(change);
        }
        self.order.morph = Some(changes.join(", "));
    }

    /// A caster without Magical Contagion has one target, so a new one takes the old one's place.
    fn aim_at(&mut self, named: &[CharacterId], caster: &Character) -> Result<(), Refusal> {
        let contagion = Known::Standard(Secret::MagicalContagion);
        let may_spread = match &self.basis {
            Basis::Skill(_) => caster.arcane().knows(&contagion),
            Basis::Spell(name) => (caster.arcane().spell(name))
                .is_some_and(|spell| spell.recipe.has(Secret::MagicalContagion)),
        };
        if !may_spread {
            self.targets.clear();
        }
        self.targets = self.targets.iter().chain(named).copied().unique().collect();
        if may_spread && self.targets.len() > 1 && !self.has(Secret::MagicalContagion) {
            self.secrets.push((contagion, None));
        }
        require_few_enough(self.targets.len())
    }

    fn secret_moves(&self, caster: &Character) -> Vec<DraftMove> {
        let mut moves = Vec::new();
        let usable = self
            .all
            .iter()
            .filter(|secret| caster.arcane().knows(secret) && goes_with(secret, &self.basis));
        // A skill's own Secrets come first, since the open ones have many amounts.
        for secret in usable.sorted_by_key(|secret| secret.skill().is_none()) {
            let present = self.amount_of(secret);
            let amounts = amounts_of(secret, present.flatten()).into_iter();
            let others = amounts.filter(|amount| Some(*amount) != present);
            moves.extend(others.map(|amount| DraftMove::Add(secret.clone(), amount)));
            moves.extend(present.map(|_| DraftMove::Drop(secret.clone())));
        }
        if self.has(Secret::LivingMorph) {
            moves.extend(USUAL_MORPHS.map(DraftMove::Morph));
        }
        moves
    }

    fn target_moves(&self, sheets: &Sheets) -> Vec<DraftMove> {
        let mut moves = self
            .targets
            .iter()
            .copied()
            .map(DraftMove::Spare)
            .collect_vec();
        let others = sheets.others_first(self.caster).into_iter();
        moves.extend(
            others
                .filter(|id| !self.targets.contains(id))
                .map(DraftMove::Aim),
        );
        moves.push(DraftMove::AimAtTyped);
        moves
    }
}

fn skills_of(caster: &Character) -> impl Iterator<Item = Skill> {
    let all = Skill::VARIANTS.iter().copied();
    all.filter(|skill| caster.arcane().body.skill(skill.name()) > 0)
}

/// Magical Effect is bought after the roll, and a spell has the Secrets that it was written with.
fn goes_with(secret: &Known, basis: &Basis) -> bool {
    let Basis::Skill(skill) = *basis else {
        return false;
    };
    let recipe = Recipe::new(
        skill,
        None,
        vec![(secret.clone(), None)],
        Details::default(),
        1,
    );
    recipe.is_ok_and(|recipe| !recipe.has(Secret::MagicalEffect))
}

/// The amounts that are offered for a Secret, which go one past the `present` one.
fn amounts_of(secret: &Known, present: Option<i32>) -> Vec<Option<i32>> {
    let amounts = match (secret, secret.price()) {
        (_, Price::Fixed(_)) | (Known::Standard(Secret::LivingMorph), _) => return vec![None],
        (Known::Standard(Secret::MagicalContagion), _) => {
            CONTAGION.map(|group| group.most).to_vec()
        }
        (Known::Standard(Secret::MagicalPersistence), _) => {
            PERSISTENCE.map(|(points, _)| points).to_vec()
        }
        (_, Price::AtLeast(least)) => {
            let usual = least.get()..least.get() + AMOUNTS_OFFERED;
            let nearby = present.into_iter().flat_map(|now| [now - 1, now + 1]);
            usual.chain(nearby).sorted().dedup().collect()
        }
    };
    let is_lawful = |amount: &Option<i32>| Use::new(secret.clone(), *amount, 0).is_ok();
    amounts.into_iter().map(Some).filter(is_lawful).collect()
}

impl Procedure for Draft {
    type Move = DraftMove;
    type Event = DraftEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, DraftMove)> {
        let caster = &sheets[self.caster];
        let mut moves = Vec::new();
        if self.ready(caster).is_ok() {
            moves.push(DraftMove::Cast);
        }
        if !self.secrets.is_empty() && self.plan(caster).is_ok() {
            moves.push(DraftMove::Save);
        }
        moves.extend([DraftMove::Describe, DraftMove::Hide]);
        let spells = caster.arcane().spells.iter();
        let bases = skills_of(caster).map(Basis::Skill);
        let bases = bases.chain(spells.map(|spell| Basis::Spell(spell.name.clone())));
        moves.extend(
            bases
                .filter(|basis| *basis != self.basis)
                .map(DraftMove::Base),
        );
        moves.extend(self.secret_moves(caster));
        moves.extend(self.target_moves(sheets));
        moves
            .into_iter()
            .map(|chosen| (self.caster.into(), chosen))
            .collect()
    }

    fn play(
        &mut self,
        choice: Choice<DraftMove>,
        play: &mut Play,
    ) -> Result<Vec<DraftEvent>, Refusal> {
        let caster = &play.sheets[self.caster];
        match &choice.chosen {
            DraftMove::Cast => return Ok(vec![DraftEvent::Cast(self.ready(caster)?)]),
            DraftMove::Save => {
                let spell = Spell::new(choice.text("The name")?, self.plan(caster)?.recipe);
                self.basis = Basis::Spell(spell.name.clone());
                return Ok(vec![DraftEvent::Saved(spell)]);
            }
            DraftMove::Base(basis) => self.basis = basis.clone(),
            DraftMove::Add(secret, amount) => {
                self.secrets.retain(|(used, _)| used != secret);
                self.secrets.push((secret.clone(), *amount));
            }
            DraftMove::Drop(secret) => self.secrets.retain(|(used, _)| used != secret),
            DraftMove::Morph(change) => self.toggle_morph(change),
            DraftMove::Aim(_) | DraftMove::AimAtTyped => self.aim_at(&choice.named, caster)?,
            DraftMove::Spare(spared) => self.targets.retain(|target| target != spared),
            DraftMove::Describe => {
                let details = self.details().into_iter().map(|(detail, _)| detail);
                self.describe(details.zip(choice.words).collect())?;
            }
            DraftMove::Hide => self.is_hidden = !self.is_hidden,
        }
        self.tidy()?;
        Ok(Vec::new())
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        Vec::new()
    }

    fn wants_bystanders(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::Pool;
    use crate::rules::arcane::testing::vex;
    use crate::rules::common::testing::Tabletop;

    fn draft(top: &Tabletop, skill: Skill) -> Draft {
        let caster = top.sheets.iter().next().unwrap();
        Draft::new(caster, Some(Basis::Skill(skill)), Known::all(Vec::new())).unwrap()
    }

    fn add(secret: Secret, amount: Option<i32>) -> DraftMove {
        DraftMove::Add(Known::Standard(secret), amount)
    }

    #[test]
    fn the_bill_follows_each_choice_and_another_skill_keeps_only_open_secrets() {
        let mut top = Tabletop::new([vex()]);
        let [vex] = top.ids();
        let mut draft = draft(&top, Skill::Destruction);
        top.play(&mut draft, vex, add(Secret::InvisibleHand, None));
        top.play(&mut draft, vex, add(Secret::MassiveDamage, Some(3)));
        top.play(&mut draft, vex, add(Secret::MassiveDamage, Some(4)));
        assert_eq!(
            draft
                .ready(&top.sheets[vex])
                .unwrap()
                .bill
                .owed(Pool::Vigor),
            5
        );

        top.play(
            &mut draft,
            vex,
            DraftMove::Base(Basis::Skill(Skill::Creation)),
        );
        assert_eq!(
            draft.ready(&top.sheets[vex]).unwrap().bill.to_string(),
            "1 Force"
        );
    }

    #[test]
    fn only_what_the_caster_knows_is_offered_and_only_a_lawful_draft_is_cast() {
        let mut top = Tabletop::new([vex()]);
        let [vex] = top.ids();
        let mut draft = draft(&top, Skill::Destruction);
        assert!(
            !top.moves_of(&draft, vex)
                .contains(&add(Secret::SympatheticMagic, None))
        );
        top.play(&mut draft, vex, add(Secret::InnerDamage, None));
        assert!(!top.moves_of(&draft, vex).contains(&DraftMove::Cast));
    }
}
