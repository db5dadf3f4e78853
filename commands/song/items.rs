//! `/song use`, `/song give`, `/song items` and `/song grant`.

use thrum::rules::common::Sheets;
use thrum::rules::song::{self, Item, ItemUse, Trade};
use thrum::table::{Favour, Magic};

use super::view::satchel::ItemReceived;
use super::view::using::UseEvent;
use super::{MYSTIC, homebrew, view};
use crate::shared::fate::PAGE;
use crate::shared::prelude::*;

/// Thra: use an enchanted item
#[poise::command(slash_command, rename = "use")]
pub async fn use_(
    ctx: Context<'_>,
    #[description = "One of your items"]
    #[autocomplete = "held"]
    item: String,
    #[description = "Blood Ribbon or Tonic: the patient, if not you"]
    #[autocomplete = "complete::target"]
    target: Option<String>,
    #[description = "Farsail or Blood Ribbon: the charges to spend. Tonic: the strength of the \
                     sickness"]
    #[min = 1]
    #[max = 999]
    points: Option<i32>,
    #[description = "Lucky Charm: the detail that turns your way"] detail: Option<String>,
    #[description = "Farsail: the wind's range"]
    #[min = 1]
    #[max = 10000]
    feet: Option<i32>,
    #[description = "Farsail: the wind's speed"]
    #[min = 1]
    #[max = 10000]
    mph: Option<i32>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let holder = table.actor(character.as_deref(), Needs::AnySheet(&MYSTIC))?;
        let item = holder.item_called(&item)?;
        let request = ItemUse {
            item: item.name.clone(),
            target: Passage::optional(target.as_deref(), "The target")?,
            points,
            detail: Phrase::optional(detail.as_deref(), "The detail")?,
            trade: Trade {
                feet,
                mph,
                ..Trade::default()
            },
        };
        request.require_suited_to(item)?;
        table.use_magic(holder, Use { request })
    })
    .await
}

/// Uses one of a holder's items with no options.
pub fn use_plainly(table: &mut Table, holder: Character, item: Name) -> Result<Reply> {
    let request = ItemUse {
        item,
        target: None,
        points: None,
        detail: None,
        trade: Trade::default(),
    };
    table.use_magic(holder, Use { request })
}

async fn held(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |holder| {
        let noted = |item: &Item| {
            let note = format!(
                "{}: {}",
                view::item::charges(item),
                view::item::in_brief(&item.design)
            );
            Suggestion::noted(&item.name, note)
        };
        holder.satchel().items.iter().map(noted).collect()
    })
}

/// Plays a one-step rule on two characters, who may be the same one, and announces its event.
fn between<E: Event>(
    table: &mut Table,
    one: Character,
    other: Character,
    rule: impl FnOnce(CharacterId, CharacterId, &mut Sheets) -> Result<E, Refusal>,
) -> Result<Reply> {
    let about = [one.actor(), other.actor()];
    let mut sheets = table.sheets_of(vec![one, other])?;
    let event = rule(about[0].id, about[1].id, &mut sheets)?;
    let about = about.into_iter().dedup().collect_vec();
    for actor in &about {
        table.save(&sheets[actor.id])?;
    }
    table.announce(event, &about)
}

/// A use of an item, which may have to wait behind a warning or for its patient's consent.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Use {
    request: ItemUse,
}

impl Magic for Use {
    const KIND: &'static str = "warn-use";

    fn perform(&self, table: &mut Table, holder: Character) -> Result<Reply> {
        let Some(typed) = &self.request.target else {
            return table.offer_favour(holder.clone(), holder, self.clone());
        };
        let patient = table.recipient(typed.as_str(), &PAGE)?;
        table.offer_favour(holder, patient, self.clone())
    }
}

impl Favour for Use {
    const KIND: &'static str = "offer-use";
    const IS_ACTION: bool = true;
    const IS_HELP: bool = true;

    fn describe(&self) -> String {
        view::using::offered(&self.request)
    }

    fn check(
        &self,
        holder: CharacterId,
        patient: CharacterId,
        sheets: &Sheets,
    ) -> Result<(), Refusal> {
        self.request.apply(holder, patient, &mut sheets.clone())?;
        Ok(())
    }

    fn grant(&self, table: &mut Table, holder: Character, patient: Character) -> Result<Reply> {
        between(table, holder, patient, |holder, patient, sheets| {
            self.request.apply(holder, patient, sheets).map(UseEvent)
        })
    }
}

/// Thra: give an enchanted item to another character
#[poise::command(slash_command)]
pub async fn give(
    ctx: Context<'_>,
    #[description = "One of your items"]
    #[autocomplete = "held"]
    item: String,
    #[description = "Who gets it"]
    #[autocomplete = "complete::target"]
    target: String,
    #[description = "Who gives it, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let giver = table.begin_step(character.as_deref(), Needs::AnySheet(&MYSTIC))?;
        let item = giver.item_called(&item)?.name.clone();
        let receiver = table.recipient(&target, &PAGE)?;
        table.offer_favour(giver, receiver, Gift { item })
    })
    .await
}

/// An item that stays with its giver until it is accepted.
#[derive(Clone, Serialize, Deserialize)]
pub struct Gift {
    item: Name,
}

impl Favour for Gift {
    const KIND: &'static str = "offer-item";

    fn describe(&self) -> String {
        format!("the {}", self.item)
    }

    /// Only the receiver's player is told that their satchel is full.
    fn check(&self, _: CharacterId, _: CharacterId, _: &Sheets) -> Result<(), Refusal> {
        Ok(())
    }

    fn grant(&self, table: &mut Table, giver: Character, receiver: Character) -> Result<Reply> {
        between(table, giver, receiver, |giver, receiver, sheets| {
            Ok(ItemReceived {
                item: song::give(&self.item, giver, receiver, sheets)?,
                giver: Some(giver),
                receiver,
            })
        })
    }
}

/// Thra: list a character's enchanted items and projects
#[poise::command(slash_command)]
pub async fn items(
    ctx: Context<'_>,
    #[description = "Whose items, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let holder = table.chosen(character.as_deref())?;
        Ok(view::satchel::list(&holder).private())
    })
    .await
}

/// Thra: as a GM, hand out a finished item
#[poise::command(slash_command)]
pub async fn grant(
    ctx: Context<'_>,
    #[description = "The kind of item"]
    #[autocomplete = "homebrew::designs"]
    item: String,
    #[description = "Its Strength"]
    #[min = 1]
    #[max = 999]
    strength: i32,
    #[description = "Who gets it"]
    #[autocomplete = "complete::target"]
    target: String,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("hand out an item")?;
        let item = Item::new(homebrew::design_called(table, &item)?, strength)?;
        let mut receiver = table.recipient(&target, &PAGE)?;
        let event = ItemReceived {
            item: receiver.satchel_mut().add(item)?,
            giver: None,
            receiver: receiver.id,
        };
        table.save(&receiver)?;
        table.announce(event, &[receiver.actor()])
    })
    .await
}
