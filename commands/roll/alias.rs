//! `/alias`: rolls that are saved under a name.

use thrum::rules::saved_rolls::{SavedRoll, SavedRolls};
use thrum::text::{Text, pick_exactly};

use crate::shared::dice::{self, Shelf, preview};
use crate::shared::prelude::*;

/// Whose a saved roll is. Where names clash, the first of these wins.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::Display, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    #[strum(to_string = "My character")]
    Character,
    Me,
    #[strum(to_string = "The server")]
    Server,
}

impl Owner {
    fn whose(self, character: Option<&Character>) -> String {
        match (self, character) {
            (Self::Character, Some(character)) => format!("{}'s", character.name),
            (Self::Server, _) => "The server's".into(),
            _ => "Yours".into(),
        }
    }
}

/// Changes one owner's saved rolls, and stores them.
fn change(
    table: &mut Table,
    owner: Owner,
    change: impl FnOnce(&mut SavedRolls) -> Result<(), Refusal>,
) -> Result<()> {
    let person = match owner {
        Owner::Character => {
            let mut character = table.chosen(None)?;
            change(character.page_mut())?;
            return table.save(&character);
        }
        Owner::Me => Some(table.person.id),
        Owner::Server => {
            table.require_gm("change the server's saved rolls")?;
            None
        }
    };
    let mut shelf = Shelf::of(person, table)?;
    change(&mut shelf.rolls)?;
    if shelf.rolls.0.is_empty() {
        return shelf.remove(table);
    }
    Ok(table.tx.put(&shelf)?)
}

/// Save a roll under a name, to use in /roll
#[poise::command(slash_command)]
pub async fn set(
    ctx: Context<'_>,
    #[description = "Such as: axe"] name: String,
    #[description = "The roll, which may use skills: 1d12+3, or 4dF+Fight"]
    #[autocomplete = "preview"]
    #[max_length = 500]
    dice: String,
    #[description = "Whose it is, if not your active character's, or yours when you have none"]
    owner: Option<Pick<Owner>>,
) -> Answered {
    act(ctx, |table| {
        let roll = SavedRoll {
            name: Name::new(&name, "The name")?,
            dice: Text::new(&dice, "The roll")?,
        };
        let usual = if table.active()?.is_some() {
            Owner::Character
        } else {
            Owner::Me
        };
        let owner = owner.map_or(usual, Pick::value);
        change(table, owner, |rolls| rolls.save(roll.clone()))?;

        // It is read once it is in place, so that one that calls itself is found out.
        for typed in [roll.dice.as_str(), roll.name.as_str()] {
            dice::check_for_saving(typed, table)?;
        }
        announce(table, owner, AliasEvent::Saved(roll))
    })
    .await
}

/// Forget a saved roll
#[poise::command(slash_command)]
pub async fn remove(
    ctx: Context<'_>,
    #[description = "Its whole name"]
    #[autocomplete = "names"]
    name: String,
    #[description = "Whose it is, if several have that name"] owner: Option<Pick<Owner>>,
) -> Answered {
    act(ctx, |table| {
        let mut all = within_reach(table)?;
        all.retain(|(own, _)| owner.as_ref().is_none_or(|Pick(owner)| owner == own));
        let nearest = all
            .into_iter()
            .unique_by(|(_, one)| thrum::text::fold(one.name.as_str()));
        let named = nearest.map(|(owner, one)| (one.name.clone(), (owner, one.name)));
        let (owner, name) = pick_exactly("saved roll", &name, named)?;
        change(table, owner, |rolls| {
            rolls.0.retain(|one| one.name != name);
            Ok(())
        })?;
        announce(table, owner, AliasEvent::Removed(name))
    })
    .await
}

/// List the saved rolls that you can use
#[poise::command(slash_command)]
pub async fn list(ctx: Context<'_>) -> Answered {
    act(ctx, |table| {
        let all = within_reach(table)?;
        let character = table.active()?;
        let mut reply = Reply::new(counted(all.len(), "saved roll"))
            .line_if(all.is_empty(), "`/alias set` saves one.");
        for (owner, rolls) in &all.iter().chunk_by(|(owner, _)| *owner) {
            reply = reply.field(
                owner.whose(character.as_ref()),
                rolls.map(|(_, one)| line(one)),
            );
        }
        Ok(reply.private())
    })
    .await
}

fn line(saved: &SavedRoll) -> String {
    format!("**{}**: {}", saved.name, saved.dice)
}

pub fn on_the_sheet(character: &Character, sheet: Reply) -> Reply {
    sheet.field(
        "Saved rolls",
        character.page::<SavedRolls>().0.iter().map(line),
    )
}

fn within_reach(table: &Table) -> Result<Vec<(Owner, SavedRoll)>> {
    let shelves = dice::saved_rolls(table.active()?.as_ref(), table)?;
    let mut all = Vec::new();
    for (&owner, rolls) in Owner::VARIANTS.iter().zip(&shelves) {
        all.extend(rolls.0.iter().map(|one| (owner, one.clone())));
    }
    Ok(all)
}

async fn names(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let all = within_reach(table)?.into_iter();
        Ok(matching(
            partial,
            all.map(|(_, one)| Suggestion::noted(one.name, one.dice)),
        ))
    })
}

/// Only the server's saved rolls concern anyone else.
fn announce(table: &mut Table, owner: Owner, what: AliasEvent) -> Result<Reply> {
    let character = table.active()?.filter(|_| owner == Owner::Character);
    let about = Vec::from_iter(character.as_ref().map(Character::actor));
    let event = AliasChange {
        owner,
        character: about.first().map(|actor| actor.id),
        what,
    };
    match owner {
        Owner::Server => table.announce(event, &about),
        Owner::Character | Owner::Me => table.announce_privately(event, &about),
    }
}

#[derive(Serialize, Deserialize)]
pub struct AliasChange {
    owner: Owner,
    character: Option<CharacterId>,
    what: AliasEvent,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum AliasEvent {
    Saved(SavedRoll),
    Removed(Name),
}

impl Event for AliasChange {
    const KIND: &'static str = "alias";

    fn tell(&self, view: &View) -> Reply {
        let whom = match (self.owner, self.character) {
            (Owner::Server, _) => "the whole server".into(),
            (_, Some(id)) => view.name(id).to_string(),
            (_, None) => "you".into(),
        };
        match &self.what {
            AliasEvent::Saved(SavedRoll { name, dice }) => {
                Reply::new(format!("{name} is saved for {whom}"))
                    .line(dice)
                    .line(format!(
                        "Type {name} into `/roll`, with a bonus if you like."
                    ))
            }
            AliasEvent::Removed(name) => {
                Reply::new(format!("{name} is no longer saved for {whom}"))
            }
        }
    }

    fn recap(&self, _: &View) -> Recap {
        Recap::Nothing
    }
}
