//! `/weave cast`, `/weave mundane` and `/weave duel`.

use thrum::rules::weave::{
    Duel, Duration, Mundane, MundaneWeave, Potency, Release, SpellDraft, Weaving,
};
use thrum::table::card::Visibility;

use super::view::cast::WeavingCard;
use super::view::duel::DuelCard;
use super::view::mundane::MundaneCard;
use super::{PAGE, WEAVER, mastery};
use crate::shared::prelude::*;

/// Weave a spell: 4+ on a d6, then a weave, a thread and a target
#[poise::command(slash_command)]
pub async fn cast(
    ctx: Context<'_>,
    #[description = "How long it lasts, if not an instant"] duration: Option<Pick<Duration>>,
    #[description = "Double or triple the effect, over more rounds"] potency: Option<Pick<Potency>>,
    #[description = "Your choice, if you have mastered this column"]
    #[autocomplete = "mastery::weaves"]
    weave: Option<String>,
    #[description = "Your choice, if you have mastered this column"]
    #[autocomplete = "mastery::threads"]
    thread: Option<String>,
    #[description = "Your choice, if you have mastered this column"]
    #[autocomplete = "mastery::targets"]
    target: Option<String>,
    #[description = "One of your home-made tables"]
    #[autocomplete = "mastery::tables"]
    #[rename = "table"]
    table_name: Option<String>,
    #[description = "Hold it on a card, open to interruption (usual for two or three rounds)"]
        wait: Option<bool>,
    #[description = "Private: you see it. GM: you and the GMs. Blind: only the GMs"]
    visibility: Option<Pick<Visibility>>,

    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let weaver = table.take_step(table.caster(character.as_deref(), Needs::Nothing(&PAGE))?)?;
        let chosen = [weave.as_deref(), thread.as_deref(), target.as_deref()];
        let draft = SpellDraft::new(&weaver, table_name.as_deref())?.choosing(chosen)?;
        let duration = duration.unwrap_or_default().value();
        let potency = potency.unwrap_or_default().value();
        let release = match wait {
            Some(true) => Release::Held,
            Some(false) => Release::AtOnce,
            None => Release::AsUsual,
        };
        let visibility = visibility.unwrap_or_default().value();
        if duration != Duration::Instant {
            table.require_gm_can_see(visibility, "A GM keeps track of magic that lasts")?;
        }
        table.open_card_seen_by::<WeavingCard>(visibility, vec![weaver], |play| {
            Weaving::start(draft, duration, potency, release, play)
        })
    })
    .await
}

/// Weaves with the same declarations and choices as an earlier weave.
pub fn again(table: &mut Table, earlier: &Weaving, visibility: Visibility) -> Result<Reply> {
    let weaver = table.take_step(table.actor_by_id(earlier.draft.weaver)?)?;
    let draft = earlier.draft.again(&weaver)?;
    table.open_card_seen_by::<WeavingCard>(visibility, vec![weaver], |play| {
        Weaving::start(
            draft,
            earlier.duration,
            earlier.potency,
            Release::AsUsual,
            play,
        )
    })
}

/// An instant weave by the person's active character, on the table of that name.
pub fn plainly(table: &mut Table, table_name: Option<&str>) -> Result<Reply> {
    let weaver = table.begin_step(None, Needs::Nothing(&PAGE))?;
    let draft = SpellDraft::new(&weaver, table_name)?;
    table.open_card::<WeavingCard>(vec![weaver], |play| {
        Weaving::start(
            draft,
            Duration::Instant,
            Potency::Normal,
            Release::AsUsual,
            play,
        )
    })
}

/// Weave a small effect in peace, with a smarts check
#[poise::command(slash_command)]
pub async fn mundane(
    ctx: Context<'_>,
    #[description = "What you mean to do; leave it out to choose after the check"] effect: Option<
        Pick<Mundane>,
    >,
    #[description = "What to add to the trait for this check; a minus makes it harder"]
    #[min = -20]
    #[max = 20]
    modifier: Option<i32>,

    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let intended = effect.map(Pick::value);
        weave_mundane(table, character.as_deref(), intended, modifier.unwrap_or(0))
    })
    .await
}

pub fn weave_mundane(
    table: &mut Table,
    named: Option<&str>,
    intended: Option<Mundane>,
    modifier: i32,
) -> Result<Reply> {
    let weaver = table.begin_step(named, Needs::PageOf(&WEAVER))?;
    let id = weaver.id;
    table.open_card::<MundaneCard>(vec![weaver], |play| {
        MundaneWeave::start(id, intended, modifier, play)
    })
}

/// Duel other weavers: the lowest success weaves, and the highest counters
#[poise::command(slash_command)]
pub async fn duel(
    ctx: Context<'_>,
    #[description = "Characters, or extras such as: Necroweaver (Vigor 12)"]
    #[autocomplete = "complete::targets"]
    opponents: String,
    #[description = "How long the spells last, if not an instant"] duration: Option<Pick<Duration>>,
    #[description = "Double or triple every spell in the duel"] potency: Option<Pick<Potency>>,
    #[description = "Your choice, if you have mastered this column"]
    #[autocomplete = "mastery::weaves"]
    weave: Option<String>,
    #[description = "Your choice, if you have mastered this column"]
    #[autocomplete = "mastery::threads"]
    thread: Option<String>,
    #[description = "Your choice, if you have mastered this column"]
    #[autocomplete = "mastery::targets"]
    target: Option<String>,

    #[description = "One of your home-made tables"]
    #[autocomplete = "mastery::tables"]
    #[rename = "table"]
    table_name: Option<String>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let weaver = table.begin_step(character.as_deref(), Needs::Nothing(&PAGE))?;
        let chosen = [weave.as_deref(), thread.as_deref(), target.as_deref()];
        let draft = SpellDraft::new(&weaver, table_name.as_deref())?.choosing(chosen)?;
        let duration = duration.unwrap_or_default().value();
        let potency = potency.unwrap_or_default().value();
        let opponents = table.targets(&opponents, &PAGE)?;
        let ids = opponents.iter().map(|opponent| opponent.id).collect_vec();
        let cast = [vec![weaver], opponents].concat();
        table.open_card::<DuelCard>(cast, |play| {
            Duel::start(draft, &ids, duration, potency, play)
        })
    })
    .await
}
