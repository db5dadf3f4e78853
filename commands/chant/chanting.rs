//! `/song chant`.

use thrum::rules::incantation::{ART, Chanting, Intent, Repertoire};
use thrum::table::Magic;

use super::preset::CHANTER;
use super::repertoire;
use super::view::chanting::ChantingCard;
use crate::shared::fate::PAGE;
use crate::shared::prelude::*;

/// Incantation: roll Art, then spend the shifts on Power, Duration and Targets
#[poise::command(slash_command)]
pub async fn chant(
    ctx: Context<'_>,
    #[description = "A song that you have composed"]
    #[autocomplete = "repertoire::known"]
    song: String,
    #[description = "Characters, or extras such as: 3x Wolf (Resolve 1). You can also pick after the roll"]
    #[autocomplete = "complete::targets"]
    targets: Option<String>,
    #[description = "Shifts for Power; leave it out to start from the cheapest that works"]
    #[min = 0]
    #[max = 40]
    power: Option<i32>,
    #[description = "Shifts for Duration, each a step on the Time Chart"]
    #[min = 0]
    #[max = 21]
    duration: Option<i32>,
    #[description = "Spend 3 shifts to reach a whole zone"] zone: Option<bool>,
    #[description = "Harm: the name of the consequence"] consequence: Option<String>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let chanter = table.caster(character.as_deref(), Needs::PageOf(&CHANTER))?;
        chanter.require_skill(ART, "chant")?;
        let is_composed = chanter.page::<Repertoire>().called(&song).is_some();
        if chanter.fate().has_power(&song) && !is_composed {
            refuse!("That is a Song of Thra, so use `/song sing`.");
        }
        let intent = Intent {
            chant: Repertoire::choose(&chanter, &song)?,
            power,
            duration: duration.unwrap_or(0),
            fills_zone: zone.unwrap_or(false),
            consequence: Phrase::optional(consequence.as_deref(), "The consequence")?,
        };
        // Nobody should be warned of a forfeit for a song that would then be refused.
        intent.check()?;
        table.use_magic(
            chanter,
            StartChant {
                intent,
                targets,
                chosen: Vec::new(),
            },
        )
    })
    .await
}

/// Chants one of the active character's songs, with its targets left until after the roll.
pub fn plainly(table: &mut Table, song: &Name) -> Result<Reply> {
    let chanter = table.actor(None, Needs::PageOf(&CHANTER))?;
    let intent = Intent {
        chant: Repertoire::choose(&chanter, song.as_str())?,
        power: None,
        duration: 0,
        fills_zone: false,
        consequence: None,
    };
    begin(table, chanter, intent, Vec::new())
}

/// Chants the same song again, at those of its targets who are still in play.
pub fn again(table: &mut Table, earlier: &Chanting) -> Result<Reply> {
    let chanter = table.chosen_by_id(earlier.chanter())?;
    let chant = Repertoire::choose(&chanter, earlier.plan.chant.name.as_str())?;
    let mut chosen = earlier.plan.reached().to_vec();
    chosen.retain(|&id| table.targets_by_id(&[id]).is_ok());
    begin(table, chanter, earlier.plan.intent(chant), chosen)
}

fn begin(
    table: &mut Table,
    chanter: Character,
    intent: Intent,
    chosen: Vec<CharacterId>,
) -> Result<Reply> {
    chanter.require_skill(ART, "chant")?;
    table.use_magic(
        chanter,
        StartChant {
            intent,
            targets: None,
            chosen,
        },
    )
}

/// A song that has yet to be rolled, with its targets as they were typed.
#[derive(Clone, Serialize, Deserialize)]
pub struct StartChant {
    intent: Intent,
    targets: Option<String>,
    /// Its targets, if none were typed.
    #[serde(default)]
    chosen: Vec<CharacterId>,
}

impl Magic for StartChant {
    const KIND: &'static str = "warn-chant";

    fn perform(&self, table: &mut Table, chanter: Character) -> Result<Reply> {
        let targets = match &self.targets {
            Some(typed) => table.targets(typed, &PAGE)?,
            None => table.targets_by_id(&self.chosen)?,
        };
        let chanter_id = chanter.id;
        let target_ids = targets.iter().map(|target| target.id).collect();
        let cast = [vec![chanter], targets].concat();
        table.open_card::<ChantingCard>(cast, |play| {
            Chanting::start(chanter_id, self.intent.clone(), target_ids, play)
        })
    }
}
