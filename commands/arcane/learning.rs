//! `/arcane write`, `/arcane learn` and `/arcane teach`.

use thrum::rules::arcane::{self, Order, Skill, Spell};
use thrum::rules::common::Sheets;
use thrum::table::Favour;

use super::view::events::ArcaneEvent;
use super::{PAGE, begin_step, secrets, suggestions, view};
use crate::shared::prelude::*;
use crate::shared::{homebrew, sheet};

/// Write down a spell, from Secrets that you know; it costs 1 less
#[poise::command(slash_command)]
pub async fn write(
    ctx: Context<'_>,
    #[description = "The spell's name"] name: String,
    #[description = "Its Arcane Skill"] skill: Pick<Skill>,
    #[description = "Such as: Invisible Hand, Massive Damage 2, Contagion crowd"]
    #[autocomplete = "suggestions::secrets"]
    secrets: Option<String>,
    #[description = "What it does"] effect: Option<String>,
    #[description = "Living Morph: double size, flip best/Melee, sharp weapon 2, 2 Charm to Vigor"]
    morph: Option<String>,
    #[description = "Craft: the skill to roll first"]
    #[autocomplete = "suggestions::skills"]
    craft: Option<String>,
    #[description = "Another Arcane Skill whose Secrets it uses; the lower one is rolled"]
    second: Option<Pick<Skill>>,
    #[description = "Whose spell, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    let order = Order {
        secrets,
        second: second.map(Pick::value),
        effect,
        morph,
        craft,
        ..Order::default()
    };
    act(ctx, |table| {
        let recipe = order.recipe(skill.value(), 1, &secrets::all(table)?)?;
        let spell = Spell::new(Name::new(&name, "The name")?, recipe);
        write_down(table, table.chosen(character.as_deref())?, spell)
    })
    .await
}

pub fn write_down(table: &mut Table, mut caster: Character, spell: Spell) -> Result<Reply> {
    homebrew::require_writable(&spell.name)?;
    caster.write_spell(spell.clone(), &secrets::all(table)?)?;
    table.save(&caster)?;
    let character = caster.id;
    table.announce(ArcaneEvent::Written { character, spell }, &[caster.actor()])
}

/// Take a Secret or a sample spell, or take a spell again so that it costs 1 less
#[poise::command(slash_command)]
pub async fn learn(
    ctx: Context<'_>,
    #[description = "The Secret or spell"]
    #[autocomplete = "suggestions::lessons"]
    name: String,
    #[description = "Who learns it, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        sheet::edit(table, character.as_deref(), |table, caster| {
            let lessons = caster.arcane().lessons(secrets::all(table)?);
            let named = lessons.into_iter().map(|lesson| (lesson.name(), lesson));
            let lesson = pick("spell or Secret", &name, named)?;
            Ok(ArcaneEvent::Learned {
                character: caster.id,
                lesson: caster.learn_arcane(lesson, table.mover())?,
            })
        })
    })
    .await
}

/// Teach a spell to someone, who needs its Arcane Skill but none of its Secrets
#[poise::command(slash_command)]
pub async fn teach(
    ctx: Context<'_>,
    #[description = "One of your spells"]
    #[autocomplete = "suggestions::spells"]
    name: String,
    #[description = "The pupil"]
    #[autocomplete = "complete::target"]
    target: String,
    #[description = "The teacher, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let teacher = begin_step(table, character.as_deref())?;
        let pupil = table.recipient(&target, &PAGE)?;
        let spell = teacher.taken_spell(&name)?.clone();
        table.offer_favour(teacher, pupil, Teaching { spell })
    })
    .await
}

/// A spell that is offered to a pupil.
#[derive(Clone, Serialize, Deserialize)]
pub struct Teaching {
    spell: Spell,
}

impl Favour for Teaching {
    const KIND: &'static str = "teaching";

    fn describe(&self) -> String {
        view::spell::as_a_favour(&self.spell)
    }

    fn check(&self, _: CharacterId, pupil: CharacterId, sheets: &Sheets) -> Result<(), Refusal> {
        // A refusal would give an NPC's sheet away, so theirs waits for the GM who accepts.
        if sheets[pupil].is_npc() {
            return Ok(());
        }
        arcane::require_teachable(&self.spell, &sheets[pupil])
    }

    fn grant(&self, table: &mut Table, teacher: Character, mut pupil: Character) -> Result<Reply> {
        let event = ArcaneEvent::Taught {
            teacher: teacher.id,
            pupil: pupil.id,
            spell: arcane::teach(&self.spell, &mut pupil)?,
        };
        table.save(&pupil)?;
        table.announce(event, &[teacher.actor(), pupil.actor()])
    }
}
