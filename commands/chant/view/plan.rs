//! Where a song's shifts have gone, what it would do, and the menus that change that.

use thrum::rules::incantation::{Adjustment, Chanting, Plan, Reach};

use super::landing;
use crate::shared::prelude::*;

/// Any more targets than this are "others".
const MOST_NAMED: usize = 6;
const SHIFTS: &str = "Power and Duration";
const TARGETS: &str = "Targets";

pub fn lines(plan: &Plan, view: &View) -> [String; 3] {
    let each_power = plan.allocation.power.iter().zip(&plan.chant.on);
    let mut powers = each_power.map(|(power, scope)| format!("{power} ({scope})"));
    [
        format!("Power {}", powers.join(", ")),
        format!(
            "Duration {}: **{}**",
            plan.allocation.duration,
            plan.lasts()
        ),
        reach(plan, view),
    ]
}

/// `2 targets: Wolf 1 and Wolf 2`.
fn reach(plan: &Plan, view: &View) -> String {
    let reached = plan.reached();
    let size = match plan.allocation.reach {
        Reach::Zone => "A zone".into(),
        Reach::Targets(_) if reached.is_empty() => "No target yet".into(),
        Reach::Targets(count) => counted(count, "target"),
    };
    let named = reached.iter().take(MOST_NAMED);
    let mut names = named.map(|&id| view.name(id).to_string()).collect_vec();
    if reached.len() > MOST_NAMED {
        names.push("others".into());
    }
    if names.is_empty() {
        return size;
    }
    format!("{size}: {}", listed(names, "and"))
}

/// What it would do to the targets whose defence the audience knows, with like results together.
pub fn preview(plan: &Plan, view: &CardView) -> Vec<String> {
    let results = results(plan, view).into_iter();
    let alike = results.chunk_by(|(_, result)| result.clone());
    let line = |(result, those): (String, _)| {
        let ids = Iterator::map(those, |(id, _)| id);
        format!("If sung now, {}: **{result}**", view.names(ids))
    };
    alike.into_iter().map(line).collect()
}

fn results(plan: &Plan, view: &CardView) -> Vec<(CharacterId, String)> {
    let known = plan.reached().iter().filter(|&&id| view.shows_numbers(id));
    let result = |&id| Some((id, landing::in_brief(&plan.preview(&view.sheets[id])?)));
    known.take(MOST_NAMED).filter_map(result).collect()
}

pub fn offer(chanting: &Chanting, adjustment: Adjustment, view: &CardView) -> Offer {
    let plan = &chanting.plan;
    let name = |id| &view.sheets.in_sight(id).name;
    match adjustment {
        Adjustment::Power(power) => {
            let plan = plan.at_power(power);
            let time =
                (plan.allocation).casting_time(chanting.art.total(), &view.sheets.house_rules);
            let first = plan.reached().iter().find(|&&id| view.shows_numbers(id));
            let landing = first.and_then(|&id| plan.preview(&view.sheets[id]));
            let result = landing.map(|one| format!("{}, ", landing::in_brief(&one)));
            Offer::new(format!(
                "Power {power}: {}{time}",
                result.unwrap_or_default()
            ))
            .in_menu(SHIFTS)
        }
        Adjustment::Duration(steps) => Offer::new(format!(
            "Duration {steps}: lasts {}",
            plan.chant.lasts(steps)
        ))
        .in_menu(SHIFTS),
        Adjustment::Typed => {
            let form = Form::new("Spend the shifts")
                .optional(
                    "Power, or one for each skill",
                    30,
                    plan.allocation.power.iter().join(", "),
                )
                .optional("Duration", 2, plan.allocation.duration.to_string());
            Offer::new("Type both…").asks(form).in_menu(SHIFTS)
        }
        Adjustment::Aim(id) => Offer::new(format!("At {}", name(id))).in_menu(TARGETS),
        Adjustment::Spare(id) => Offer::new(format!("Not at {}", name(id))).in_menu(TARGETS),
        Adjustment::AimAtTyped => {
            let form = Form::new(TARGETS).field("Who, such as 3x Wolf (Resolve 1)", 500);
            Offer::new("Someone else…").asks(form).in_menu(TARGETS)
        }
        Adjustment::Zone => {
            Offer::new(format!("A zone, for {} shifts", Reach::Zone.cost())).in_menu(TARGETS)
        }
        Adjustment::NoZone => Offer::new("No zone").in_menu(TARGETS),
    }
}
