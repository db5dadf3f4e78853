//! `/song aspect`.

use thrum::rules::incantation::{ART, Fragile};
use thrum::table::Magic;

use super::preset::CHANTER;
use super::view::fragile::FragileCard;
use crate::shared::fate::PAGE;
use crate::shared::prelude::*;

/// Incantation: roll Art against Resolve to put a fragile aspect on someone
#[poise::command(slash_command)]
pub async fn aspect(
    ctx: Context<'_>,
    #[description = "A character, or an extra such as: Guard (Resolve 2)"]
    #[autocomplete = "complete::target"]
    target: String,
    #[description = "The aspect, such as: Confused"] name: String,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let chanter = table.caster(character.as_deref(), Needs::PageOf(&CHANTER))?;
        chanter.require_skill(ART, "chant")?;
        let aspect = Phrase::new(&name, "The aspect")?;
        table.use_magic(chanter, StartAspect { target, aspect })
    })
    .await
}

/// A fragile aspect that has yet to be rolled, with its target as that was typed.
#[derive(Clone, Serialize, Deserialize)]
pub struct StartAspect {
    target: String,
    aspect: Phrase,
}

impl Magic for StartAspect {
    const KIND: &'static str = "warn-aspect";

    fn perform(&self, table: &mut Table, chanter: Character) -> Result<Reply> {
        let target = table.target(&self.target, &PAGE)?;
        let chanter_id = chanter.id;
        let target_id = target.id;
        table.open_card::<FragileCard>(vec![chanter, target], |play| {
            Fragile::start(chanter_id, target_id, self.aspect.clone(), play)
        })
    }
}
