//! What a casting did to sheets, and the choices that it leaves.

use thrum::rules::arcane::{
    Aftermath, AftermathMove, Casting, Fact, Finding, Outcome, Transformation,
};

use crate::shared::prelude::*;
use crate::shared::question;

pub fn lines(outcomes: &[Outcome], view: &View) -> Vec<String> {
    outcomes.iter().map(|one| line(one, view)).collect()
}

fn line(outcome: &Outcome, view: &View) -> String {
    match outcome {
        Outcome::Damaged {
            target,
            damage,
            total,
        } if total > damage && view.shows_numbers(*target) => {
            format!("{} takes {damage}, {total} in all.", view.name(*target))
        }
        Outcome::Damaged { target, damage, .. } => {
            format!("{} takes {damage}.", view.name(*target))
        }
        Outcome::Spared(target) => format!("{} is unharmed.", view.name(*target)),
        Outcome::Drained {
            target,
            points,
            balance,
        } => {
            let name = view.name(*target);
            view.numbers(*target, format!("{name} loses {points}: {balance}."))
        }
        Outcome::HasNoPools { target, points } => {
            let name = view.name(*target);
            let line = format!(
                "{name} loses {points} from pools that are not written down. The GM rules on what \
                 that does."
            );
            view.numbers(*target, line)
        }
        Outcome::Transformed { bearer, changes } => {
            let changes = view.numbers(*bearer, after_a_colon(changes));
            format!("{} is transformed{changes}.", view.name(*bearer))
        }
        // The card says how long it lasts, which is all that there is to say.
        Outcome::Affected(_) => String::new(),
    }
}

/// `: Lore 6 → 1, Charm 1/1`, or nothing if no number changed.
fn after_a_colon(changes: &Transformation) -> String {
    let mut parts = Vec::new();
    for change in &changes.skills {
        parts.push(format!("{} {} → {}", change.skill, change.was, change.now));
    }
    parts.extend(changes.pools.iter().map(ToString::to_string));
    if parts.is_empty() {
        return String::new();
    }
    format!(": {}", parts.join(", "))
}

/// Adds the prompt for the caster's next choice, and whatever they have been told.
pub fn with_what_is_left(
    mut reply: Reply,
    aftermath: &Aftermath,
    caster: CharacterId,
    view: &CardView,
) -> Reply {
    if let Some(division) = aftermath.dividing.first() {
        let points = counted(division.left, "point");
        let target = view.name(division.target);

        reply = reply
            .line(format!("Divide the {points} among {target}'s pools."))
            .footer("A pool's button takes all that it can give.");
    }
    if aftermath.creature.is_some() {
        reply = reply.line(if view.sheets.is_unseen {
            "It joins the board when this is revealed."
        } else {
            "It is on the board. Agree with the GM what its Advances buy, and write that with \
             `/character set`."
        });
    }
    if let Some(question) = &aftermath.question {
        reply = reply.line(question::line(question, caster, view));
    }
    if view.is_confidant_of(caster) {
        let findings = aftermath.findings.iter().map(|one| finding(one, view));
        reply = reply.field("Know Capabilities", findings);
    }
    reply
}

fn finding(finding: &Finding, view: &View) -> String {
    let word = |fact: &Fact| match fact {
        Fact::Number(figure) => figure.to_string(),
        Fact::BestSkill(Some(figure)) => format!("best skill {figure}"),
        Fact::BestSkill(None) => "no best skill".into(),
        Fact::SecondBestSkill(Some(figure)) => format!("second best skill {figure}"),
        Fact::SecondBestSkill(None) => "no second best skill".into(),
    };
    let facts = finding.facts.iter().map(word).join(", ");
    format!("**{}**: {facts}", view.name(finding.target))
}

pub fn offer(casting: &Casting, chosen: AftermathMove, view: &View) -> Offer {
    match chosen {
        AftermathMove::DrainAll(pool) => Offer::new(pool),
        AftermathMove::DrainOne(pool) => {
            Offer::new(format!("1 from {pool}")).in_menu("Take one point")
        }
        AftermathMove::Spread => Offer::new("Spread it").main(),
        AftermathMove::Shift => {
            let next = casting.aftermath().and_then(|left| left.shifting.first());
            let bearer = view.name(next.copied().unwrap_or(casting.caster()));
            let form = Form::new(format!("Move {bearer}'s points"))
                .field("From the skill", 60)
                .field("To the skill", 60);
            Offer::new("Move points").main().asks(form)
        }
        AftermathMove::LeaveSkills => Offer::new("Done"),
        AftermathMove::Answer => question::offer(false),
        AftermathMove::AnswerPrivately => question::offer(true),
    }
}
