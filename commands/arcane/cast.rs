//! `/arcane cast`, `/arcane spell` and `/arcane cost`.

use thrum::rules::arcane::{Approach, Casting, Order, Plan, Pool, Secret, Skill};
use thrum::table::card::Visibility;

use super::view::casting::CastingCard;
use super::{SORCERER, secrets, suggestions, targets, view};
use crate::shared::prelude::*;

/// Cast with an Arcane Skill, and any Secrets that you know
#[poise::command(slash_command)]
pub async fn cast(
    ctx: Context<'_>,
    #[description = "The Arcane Skill"] skill: Pick<Skill>,
    #[description = "Such as: Invisible Hand, Massive Damage 2, Contagion crowd"]
    #[autocomplete = "suggestions::secrets"]
    secrets: Option<String>,
    #[description = "Characters, or extras such as: Ogre (Resist 1)"]
    #[autocomplete = "complete::targets"]
    target: Option<String>,
    #[description = "What you make, move, ask or command"] effect: Option<String>,
    #[description = "The targets that you play do not resist"] willing: Option<bool>,
    #[description = "Bonus dice, or with a minus penalty dice"]
    #[min = -9]
    #[max = 9]
    bonus: Option<i32>,
    #[description = "Transformation: the skills that points move between, as in: Melee to Stealth"]
    #[rename = "move"]
    shift: Option<String>,
    #[description = "Living Morph: double size, flip best/Melee, sharp weapon 2, 2 Charm to Vigor"]
    morph: Option<String>,
    #[description = "Craft: the skill to roll first"]
    #[autocomplete = "suggestions::skills"]
    craft: Option<String>,
    #[description = "Know Capabilities: pools, skills or best skill, split by commas"]
    facts: Option<String>,
    #[description = "Another Arcane Skill whose Secrets this uses; the lower one is rolled"]
    second: Option<Pick<Skill>>,
    #[description = "Speed or Create Mass harms a willing target too"] harm: Option<bool>,
    #[description = "Buy your bonus die before the roll"] buy: Option<bool>,
    #[description = "Buy a die for the touch, from this pool"] touch_die: Option<Pick<Pool>>,
    #[description = "Buy a die for the craft, from this pool"] craft_die: Option<Pick<Pool>>,
    #[description = "Private: you see it. GM: you and the GMs, who answer for any target. Blind: only the GMs"]
    visibility: Option<Pick<Visibility>>,
    #[description = "Inner Damage: the pool to take it from first"] drain: Option<Pick<Pool>>,

    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    let order = Order {
        secrets,
        second: second.map(Pick::value),
        effect,
        shift,
        craft,
        morph,
        facts,
    };
    let approach = Approach {
        extra_dice: bonus.unwrap_or(0),
        is_willing: willing.unwrap_or(false),
        harms_the_willing: harm,
        buys_die: buy.unwrap_or(false),
        touch_die: touch_die.map(Pick::value),
        craft_die: craft_die.map(Pick::value),
        drains: drain.map(Pick::value),
    };
    act(ctx, |table| {
        let caster =
            table.take_step(table.caster(character.as_deref(), Needs::PageOf(&SORCERER))?)?;
        let targets = targets(table, target.as_deref())?;
        let recipe = order.recipe(skill.value(), targets.len(), &secrets::all(table)?)?;
        let plan = Plan::improvised(&caster, recipe)?;
        open(
            table,
            caster,
            plan,
            approach,
            targets,
            visibility.unwrap_or_default().value(),
        )
    })
    .await
}

/// Cast a spell that you have taken
#[poise::command(slash_command)]
pub async fn spell(
    ctx: Context<'_>,
    #[description = "The spell"]
    #[autocomplete = "suggestions::spells"]
    name: String,
    #[description = "Characters, or extras such as: Ogre (Resist 1)"]
    #[autocomplete = "complete::targets"]
    target: Option<String>,
    #[description = "What you make, move, ask or command"] effect: Option<String>,
    #[description = "The targets that you play do not resist"] willing: Option<bool>,
    #[description = "Bonus dice, or with a minus penalty dice"]
    #[min = -9]
    #[max = 9]
    bonus: Option<i32>,
    #[description = "For a spell of two pools: the one that the discount comes from"]
    discount: Option<Pick<Pool>>,
    #[description = "Transformation: the skills that points move between, as in: Melee to Stealth"]
    #[rename = "move"]
    shift: Option<String>,
    #[description = "Know Capabilities: pools, skills or best skill, split by commas"]
    facts: Option<String>,
    #[description = "Speed or Create Mass harms a willing target too"] harm: Option<bool>,
    #[description = "Buy your bonus die before the roll"] buy: Option<bool>,
    #[description = "Buy a die for the touch, from this pool"] touch_die: Option<Pick<Pool>>,
    #[description = "Buy a die for the craft, from this pool"] craft_die: Option<Pick<Pool>>,
    #[description = "Private: you see it. GM: you and the GMs, who answer for any target. Blind: only the GMs"]
    visibility: Option<Pick<Visibility>>,
    #[description = "Inner Damage: the pool to take it from first"] drain: Option<Pick<Pool>>,

    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    let order = Order {
        effect,
        shift,
        facts,
        ..Order::default()
    };
    let approach = Approach {
        extra_dice: bonus.unwrap_or(0),
        is_willing: willing.unwrap_or(false),
        harms_the_willing: harm,
        buys_die: buy.unwrap_or(false),
        touch_die: touch_die.map(Pick::value),
        craft_die: craft_die.map(Pick::value),
        drains: drain.map(Pick::value),
    };
    act(ctx, |table| {
        let caster =
            table.take_step(table.caster(character.as_deref(), Needs::PageOf(&SORCERER))?)?;
        let targets = targets(table, target.as_deref())?;
        let plan = Plan::of_spell(&caster, &name, &order, discount.map(Pick::value))?;
        open(
            table,
            caster,
            plan,
            approach,
            targets,
            visibility.unwrap_or_default().value(),
        )
    })
    .await
}

/// Casts what an earlier casting did, at the same targets. Its bonus and penalty dice belonged to
/// their moment, and are left out.
pub fn again(table: &mut Table, earlier: Casting, visibility: Visibility) -> Result<Reply> {
    let caster = table.take_step(table.chosen_by_id(earlier.caster())?)?;
    let targets = table.targets_by_id(&earlier.opposed.consent.asked())?;
    let approach = Approach {
        is_willing: earlier.approach.is_willing,
        harms_the_willing: earlier.approach.harms_the_willing,
        drains: earlier.approach.drains,
        ..Approach::default()
    };
    let plan = earlier.plan.again(&caster)?;
    open(table, caster, plan, approach, targets, visibility)
}

pub fn open(
    table: &mut Table,
    caster: Character,
    plan: Plan,
    approach: Approach,
    targets: Vec<Character>,
    visibility: Visibility,
) -> Result<Reply> {
    if plan.recipe.has(Secret::KnowTruth) {
        table.require_gm_can_see(visibility, "A GM must answer that")?;
    }
    if plan.recipe.term().is_some() {
        table.require_gm_can_see(visibility, "A GM keeps track of magic that lasts")?;
    }
    let caster_id = caster.id;
    let target_ids = targets.iter().map(|target| target.id).collect_vec();
    table.open_card_seen_by::<CastingCard>(visibility, [vec![caster], targets].concat(), |play| {
        Casting::start(caster_id, plan, approach, &target_ids, play)
    })
}

/// See what a casting or a spell would cost, without paying
#[poise::command(slash_command)]
pub async fn cost(
    ctx: Context<'_>,
    #[description = "The Arcane Skill"] skill: Option<Pick<Skill>>,
    #[description = "Such as: Invisible Hand, Massive Damage 2, Contagion crowd"]
    #[autocomplete = "suggestions::secrets"]
    secrets: Option<String>,
    #[description = "A spell, in place of a skill and Secrets"]
    #[autocomplete = "suggestions::spells"]
    spell: Option<String>,
    #[description = "Living Morph: double size, flip best/Melee, sharp weapon 2, 2 Charm to Vigor"]
    morph: Option<String>,
    #[description = "Another Arcane Skill whose Secrets this uses"] second: Option<Pick<Skill>>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    let is_described = secrets.is_some() || morph.is_some() || second.is_some();
    let order = Order {
        secrets,
        second: second.map(Pick::value),
        morph,
        ..Order::default()
    };
    act(ctx, |table| {
        let chosen = table.chosen_if_any(character.as_deref())?;
        let caster = chosen.clone().unwrap_or_else(|| table.walk_on());
        let (reply, plan) = match (skill, spell) {
            (Some(skill), None) => {
                let recipe = order.recipe(skill.value(), 1, &secrets::all(table)?)?;
                let reply = view::plan::cost(&recipe, &recipe.bill());
                (reply, Plan::improvised(&caster, recipe))
            }
            (None, Some(name)) if !is_described => {
                let spell = caster.arcane().spell_in_reach(&name)?;
                let bill = spell.bill_for(&caster.arcane().body, None)?;
                let reply = view::plan::cost_of_spell(&spell, &bill);
                (reply, Plan::of_written(&caster, spell, None))
            }
            _ => refuse!("Give a `skill` with its `secrets`, or else a `spell` alone."),
        };
        let verdict = chosen.map(|caster| view::plan::verdict(&caster, plan));
        Ok(reply.lines(verdict).private())
    })
    .await
}
