//! `/song enchant`, `/song work` and `/song finish`, and a GM's button for standing work.

use thrum::rules::song::enchanting_work::{self, Work};
use thrum::rules::song::{Design, Enchanting, Outlook};
use thrum::table::{Button, TimePassed};

use super::view::enchanting::EnchantingCard;
use super::view::enchanting_work::WorkEvent;
use super::{MYSTIC, homebrew, view};
use crate::shared::prelude::*;

/// Thra: roll Enchanting to start putting a Song into an item
#[poise::command(slash_command)]
pub async fn enchant(
    ctx: Context<'_>,
    #[description = "What to make"]
    #[autocomplete = "homebrew::designs"]
    item: String,
    #[description = "Keep working on it through any days that the GM skips"] standing: Option<bool>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let design = homebrew::design_called(table, &item)?;
        begin(
            table,
            character.as_deref(),
            design,
            standing.unwrap_or(false),
        )
    })
    .await
}

/// Rolls at once for an item that any success gives a charge. For any other it first says what the
/// roll would need.
pub fn begin(
    table: &mut Table,
    named: Option<&str>,
    design: Design,
    standing: bool,
) -> Result<Reply> {
    let enchanter = table.actor(named, Needs::PageOf(&MYSTIC))?;
    let outlook = Outlook::of(&enchanter, &design, &table.house_rules()?);
    match outlook {
        Ok(outlook) if outlook.needs > 1 && !enchanter.is_extra() => {
            let roll = RollAnyway(enchanter.id, checksum(&design), standing);
            let reply = view::enchanting::outlook(&enchanter, &design, &outlook);
            Ok(reply
                .button(roll.button("Roll").style(Style::Main))
                .private())
        }
        _ => roll(table, enchanter, design, standing),
    }
}

fn roll(table: &mut Table, enchanter: Character, design: Design, standing: bool) -> Result<Reply> {
    let enchanter = table.take_step(enchanter)?;
    let id = enchanter.id;
    table.open_card::<EnchantingCard>(vec![enchanter], |play| {
        Enchanting::start(id, design, standing, play)
    })
}

/// A design's name may be too long for a button's id.
fn checksum(design: &Design) -> u32 {
    crc32fast::hash(design.name().as_str().as_bytes())
}

/// The enchanter, the design's checksum, and whether the work is standing.
#[derive(Serialize, Deserialize)]
pub struct RollAnyway(CharacterId, u32, bool);

impl Link for RollAnyway {
    const KIND: &'static str = "enchant";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(enchanter, wanted, standing) = self;
        let mut designs = homebrew::all_designs(table)?.into_iter();
        let Some(design) = designs.find(|design| checksum(design) == wanted) else {
            refuse!("That item is no longer on this table's list.");
        };
        roll(table, table.chosen_by_id(enchanter)?, design, standing)
    }
}

/// Thra: put today's Fate point into an enchantment
#[poise::command(slash_command)]
pub async fn work(
    ctx: Context<'_>,
    #[description = "Which project, if you have several"]
    #[autocomplete = "projects"]
    item: Option<String>,
    #[description = "Keep working on it through any days that the GM skips"] standing: Option<bool>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        on_project(table, character, item, |enchanter, project| {
            enchanting_work::today(enchanter, project, standing)
        })
    })
    .await
}

/// Thra: stop work on an enchantment early, keeping the Strength that it has
#[poise::command(slash_command)]
pub async fn finish(
    ctx: Context<'_>,
    #[description = "Which project, if you have several"]
    #[autocomplete = "projects"]
    item: Option<String>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        on_project(table, character, item, enchanting_work::finish)
    })
    .await
}

/// Plays a rule on the project that `item` names, or on the only one.
fn on_project(
    table: &mut Table,
    character: Option<String>,
    item: Option<String>,
    rule: impl FnOnce(&mut Character, usize) -> Result<Work, Refusal>,
) -> Result<Reply> {
    let mut enchanter = table.begin_step(character.as_deref(), Needs::PageOf(&MYSTIC))?;
    let project = enchanter.project_called(item.as_deref())?;
    let work = rule(&mut enchanter, project)?;
    table.save(&enchanter)?;
    table.announce(WorkEvent::Worked(work), &[enchanter.actor()])
}

async fn projects(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |enchanter| {
        let projects = enchanter.satchel().projects.iter();
        projects.map(|project| project.design.name()).collect()
    })
}

/// The button for a GM who has let days pass, if anyone asked to keep working.
pub fn offer_standing_work(table: &Table, passed: &TimePassed) -> Result<Option<Button>> {
    if passed.dawns == 0
        || !table
            .party()?
            .iter()
            .any(enchanting_work::has_standing_work)
    {
        return Ok(None);
    }
    let button = StandingWork.button("Apply standing work");
    Ok(Some(button.style(Style::Main)))
}

#[derive(Serialize, Deserialize)]
pub struct StandingWork;

impl Link for StandingWork {
    const KIND: &'static str = "standing";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        table.require_gm("apply standing work")?;
        let mut done = Vec::new();
        let mut enchanters = Vec::new();
        for mut enchanter in table
            .party()?
            .into_iter()
            .filter(enchanting_work::has_standing_work)
        {
            done.extend(enchanting_work::do_standing_work(&mut enchanter)?);
            table.save(&enchanter)?;
            enchanters.push(enchanter.actor());
        }
        if done.is_empty() {
            refuse!("There is no standing work left to apply.");
        }
        table.announce(WorkEvent::StandingWork(done), &enchanters)
    }
}
