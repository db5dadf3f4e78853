//! `/character aspect` and `/character stunt`.

use thrum::bounded::Within;
use thrum::discord::Choices;
use thrum::rules::common::line::capitalised;
use thrum::rules::fate::{
    ActionKind, Stunt, rename_aspect, rename_consequence, require_unwritten, written_on,
};

use super::view::events::FateEvent;
use crate::shared::fate::{page, vocabulary};
use crate::shared::feature::{self, Occasion};
use crate::shared::prelude::*;
use crate::shared::sheet;

/// Add an aspect to invoke and compel, or rename an aspect or a consequence
#[poise::command(slash_command)]
pub async fn aspect(
    ctx: Context<'_>,
    #[description = "Such as: Last of the Stonewood"] name: String,
    #[description = "The aspect or consequence that this is the new name of"]
    #[autocomplete = "written"]
    replaces: Option<String>,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let aspect = Phrase::new(&name, "An aspect")?;
        if let Some(old) = replaces {
            return rename(table, character.as_deref(), &old, aspect);
        }
        sheet::edit(table, character.as_deref(), |_, character| {
            character.fate_mut().add_aspect(aspect.clone())?;
            let character = character.id;
            Ok(FateEvent::AspectAdded { character, aspect })
        })
    })
    .await
}

fn rename(table: &mut Table, named: Option<&str>, old: &str, to: Phrase) -> Result<Reply> {
    let mut character = table.chosen(named)?;
    let (from, namesake) = pick("aspect", old, renamable(&character))?;
    table.change_board(|_, board| {
        let Some(at) = namesake else {
            rename_aspect(&mut character, &from, &to)?;
            board.scene.rename_aspect_on(character.id, &from, &to);
            return Ok(());
        };
        require_unwritten(&character, &to)?;
        character.fate_mut().harm.consequences[at].name = to.clone();
        if board.get(character.id).is_some() {
            rename_consequence(character.id, at, &to, board);
        }
        Ok(())
    })?;
    table.save(&character)?;
    let event = FateEvent::AspectRenamed {
        character: character.id,
        from,
        to,
    };
    table.announce(event, &[character.actor()])
}

/// Each aspect and consequence, under the words that pick it. A consequence that shares its name
/// with another comes with its position.
fn renamable(character: &Character) -> Vec<(String, (Phrase, Option<usize>))> {
    let page = character.fate();
    let plainly = |name: &Phrase| (name.as_str().to_owned(), (name.clone(), None));
    let mut renamable = page.aspects.iter().map(plainly).collect_vec();
    for (at, held) in page.harm.consequences.iter().enumerate() {
        let namesakes = written_on(character).filter(|name| name.is(&held.name));
        renamable.push(match namesakes.count() {
            1 => plainly(&held.name),
            _ => (held.label(), (held.name.clone(), Some(at))),
        });
    }
    renamable
}

async fn written(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |character| {
        renamable(character)
            .into_iter()
            .map(|(words, _)| words)
            .collect()
    })
}

impl Choices for Occasion {
    fn all() -> Vec<Self> {
        feature::all()
            .flat_map(|feature| (feature.occasions)())
            .collect()
    }

    fn label(&self) -> String {
        self.choice.clone()
    }
}

/// Add a stunt: its words, and any bonus that is offered on rolls of one skill
#[poise::command(slash_command)]
pub async fn stunt(
    ctx: Context<'_>,
    #[description = "Such as: Strong Swimmer"] name: String,
    #[description = "The skill that it adds to, unless it is only words"]
    #[autocomplete = "crate::shared::fate::rating::skills"]
    skill: Option<String>,
    #[description = "How much it adds, if not +2"]
    #[min = -10]
    #[max = 10]
    bonus: Option<i32>,
    #[description = "The one kind of Trial in which it adds itself"] trial: Option<Pick<Occasion>>,
    #[description = "What it does, in your words"] text: Option<String>,
    #[description = "The one action that it is for"] action: Option<Pick<ActionKind>>,
    #[description = "It adds itself to every roll of its skill"] always: Option<bool>,
    #[description = "Whose sheet, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        sheet::edit(table, character.as_deref(), |table, character| {
            let name = Name::new(&name, "The stunt's name")?;
            let text = Passage::optional(text.as_deref(), "The stunt's words")?;
            let has_terms =
                bonus.is_some() || trial.is_some() || action.is_some() || always.is_some();
            let stunt = match skill {
                Some(skill) => Stunt {
                    action: action.map(Pick::value),
                    text,
                    ..Stunt::new(
                        name,
                        Name::new(&capitalised(&skill), "The skill")?,
                        Within::new(bonus.unwrap_or(Stunt::USUAL_BONUS), "The bonus")?,
                        always,
                        trial.map(|Pick(occasion)| occasion.name),
                    )?
                },
                None if has_terms => refuse!("Give the `skill` that the stunt adds to."),
                None => character
                    .fate()
                    .stunt_worded(name, text, &vocabulary(table)?),
            };
            let before = character.clone();
            character.fate_mut().add_stunt(stunt.clone())?;
            Ok(FateEvent::StuntAdded {
                character: character.id,
                stunt,
                flaws: page::flaws_since(&before, character),
            })
        })
    })
    .await
}
