//! The card of `/arcane check`.

use thrum::rules::arcane::{CheckMove, SkillCheck, SkillCheckEvent};

use super::opposed;
use crate::arcane::wounds;
use crate::shared::prelude::*;

pub struct SkillCheckCard;

impl Card for SkillCheckCard {
    const KIND: &'static str = "check";
    const NOUN: &'static str = "check";
    const IS_ACTION_IF_AIMED: bool = true;
    type Rules = SkillCheck;

    fn show(check: &SkillCheck, view: &CardView) -> Reply {
        words(check, view).line(opposed::receipt(check.opposed.roller, view))
    }

    fn offer(check: &SkillCheck, chosen: &CheckMove, seat: Seat, view: &CardView) -> Offer {
        let level = check.opposed.level().get();
        match *chosen {
            CheckMove::Opposed(chosen) => opposed::offer(&check.opposed, chosen, seat, view),
            CheckMove::Deal { weapon: 0 } => Offer::new(format!("Deal {level} damage")).danger(),
            CheckMove::Deal { weapon } => {
                Offer::new(format!("Deal {} damage, with the weapon", level + weapon)).danger()
            }
        }
    }

    fn tell(event: &SkillCheckEvent, view: &View) -> Reply {
        match event {
            SkillCheckEvent::Rolled(check) | SkillCheckEvent::Settled(check) => words(check, view),
            SkillCheckEvent::Opposed(event) => opposed::tell(event, view),
            SkillCheckEvent::Struck(damage) => Reply::note(format!("It deals {damage} damage.")),
        }
    }

    fn follow_up(
        table: &mut Table,
        check: &SkillCheck,
        event: &SkillCheckEvent,
    ) -> Result<Option<Reply>> {
        let SkillCheckEvent::Struck(damage) = *event else {
            return Ok(None);
        };
        let roller = table.chosen_by_id(check.opposed.roller)?;
        let victims = table.targets_by_id(&check.victims())?;
        wounds::open(table, roller, damage, victims).map(Some)
    }
}

fn words(check: &SkillCheck, view: &View) -> Reply {
    let rolled = &check.opposed;
    let result = opposed::title(rolled);
    let title = match check.level_to_match {
        None => result,
        Some(least) if check.matches_level() => format!("{result}, which matches SL {least}"),
        Some(least) => format!("{result}, which falls short of SL {least}"),
    };
    Reply::new(title)
        .by(view.name(rolled.roller), format!("{} check", rolled.skill))
        .lines(opposed::lines(rolled, view))
        .tone(Tone::of(rolled.prevails() && check.matches_level()))
}
