//! `/arcane build`.

use thrum::rules::arcane::{Approach, Basis, Draft, DraftEvent, DraftMove, Known, Skill};
use thrum::table::card::Visibility;

use super::view::draft as view;
use super::{PAGE, SORCERER, cast, learning, secrets};
use crate::shared::prelude::*;

/// Put a casting together by tapping, with its cost and its odds
#[poise::command(slash_command)]
pub async fn build(
    ctx: Context<'_>,
    #[description = "The Arcane Skill to start from, if not your best"] skill: Option<Pick<Skill>>,
    #[description = "Who casts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    let basis = skill.map(|skill| Basis::Skill(skill.value()));
    act(ctx, |table| open(table, character.as_deref(), basis, None)).await
}

/// Opens a draft that starts from `basis`, with `secret` in it.
pub fn open(
    table: &mut Table,
    named: Option<&str>,
    basis: Option<Basis>,
    secret: Option<Known>,
) -> Result<Reply> {
    let caster = table.actor(named, Needs::PageOf(&SORCERER))?;
    let mut draft = Draft::new(&caster, basis, secrets::all(table)?)?;
    if let Some(secret) = secret {
        draft = draft.using(secret);
    }
    draft.plan(&caster)?;
    table.open_card_seen_by::<DraftCard>(Visibility::Private, vec![caster], |_| Ok(draft.opening()))
}

pub struct DraftCard;

impl Card for DraftCard {
    const KIND: &'static str = "draft";
    const NOUN: &'static str = "draft of a casting";
    const IS_PLAY: bool = false;
    const HAS_SEPARATE_MENUS: bool = true;
    type Rules = Draft;

    fn show(draft: &Draft, view: &CardView) -> Reply {
        view::card(draft, view)
    }

    fn offer(draft: &Draft, chosen: &DraftMove, _: Seat, view: &CardView) -> Offer {
        view::offer(draft, chosen, view)
    }

    /// A draft is not play, so none of its events reaches the log.
    fn tell(_: &DraftEvent, _: &View) -> Reply {
        Reply::default()
    }

    fn update(table: &Table, draft: &mut Draft) -> Result<()> {
        draft.all = secrets::all(table)?;
        Ok(())
    }

    fn named(table: &Table, chosen: &DraftMove, words: &[String]) -> Result<Vec<Character>> {
        match chosen {
            DraftMove::Aim(id) => table.targets_by_id(&[*id]),
            DraftMove::AimAtTyped => table.targets(&words.concat(), &PAGE),
            _ => Ok(Vec::new()),
        }
    }

    fn follow_up(table: &mut Table, draft: &Draft, event: &DraftEvent) -> Result<Option<Reply>> {
        let caster = table.chosen_by_id(draft.caster)?;
        let plan = match event {
            DraftEvent::Saved(spell) => {
                return learning::write_down(table, caster, spell.clone()).map(Some);
            }
            DraftEvent::Cast(plan) => plan.clone(),
        };
        let caster = table.take_step(caster)?;
        let targets = table.targets_by_id(&draft.targets)?;
        let visibility = if draft.is_hidden {
            Visibility::Gm
        } else {
            Visibility::Public
        };
        cast::open(
            table,
            caster,
            plan,
            Approach::default(),
            targets,
            visibility,
        )
        .map(Some)
    }
}
