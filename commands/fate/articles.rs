//! The articles of `/help` on Fate's rolls, points and harm.

use thrum::dice::{LADDER, LOWEST_RUNG};
use thrum::rules::fate::{
    FREE_STUNTS, Ladder, MilestoneKind, Outcome, REFRESH, SKILL_CAP, Severity, Stunt,
};
use thrum::table::card::Visibility;

use super::{milestone, roll};
use crate::shared::article::{Article, all_by, given};
use crate::shared::fate::WHOSE;
use crate::shared::fate::rating::Asked;
use crate::shared::prelude::*;

pub fn all() -> Vec<Article> {
    all_by(WHOSE, [rolls(), points(), harm(), advancing()].concat())
}

fn rule(name: &str, does: impl std::fmt::Display) -> Article {
    Article::new("Fate rule", name, does)
}

fn with_roll(article: Article) -> Article {
    let form = Form::new("Roll Fate dice").optional("The skill", 60, "");
    article.button_asking("Roll", form, |table, answers| {
        let asked = Asked {
            skill: given(&answers[0]),
            ..Asked::default()
        };
        roll::open(table, None, asked, None, Visibility::Public)
    })
}

fn rolls() -> Vec<Article> {
    let rungs = (LOWEST_RUNG..).take(LADDER.len()).map(Ladder).collect_vec();
    let style = (0..)
        .find(|&shifts| Outcome::of(shifts) == Outcome::Style)
        .unwrap_or_default();
    vec![
        with_roll(
            rule(
                "Skills",
                "A roll is four Fate dice plus a skill. Each die is -1, 0 or +1, and a \
                skill that is not on the sheet is +0.",
            )
            .also_called(["Fate dice", "4dF", "Skill"]),
        ),
        with_roll(
            rule(
                "Ladder",
                "The words for totals, skills and \
            difficulties.",
            )
            .also_called(LADDER)
            .line(rungs.iter().rev().join(", ")),
        ),
        with_roll(
            rule(
                "Outcomes",
                format!(
                    "A total below the difficulty fails, a level one ties, and a \
                higher one succeeds. {style} or more over succeeds with style."
                ),
            )
            .also_called(["Success with style", "Tie", "Shifts"])
            .line("Each point over the difficulty is a shift."),
        ),
        rule(
            "Stunt",
            format!(
                "Something special that a character can do. Most add {:+} to a \
            skill, as a free button on its rolls.",
                Stunt::USUAL_BONUS
            ),
        )
        .also_called(["Stunts"])
        .commands(&["character stunt"]),
        rule(
            "Teamwork",
            "Each helper who has the skill adds +1. Name them in \
            `helpers`.",
        )
        .commands(&["fate roll", "fate attack"]),
    ]
}

fn points() -> Vec<Article> {
    vec![
        rule(
            "Aspect",
            "A phrase that is true of a character or a scene. It can be invoked for \
            you, and compelled against you.",
        )
        .also_called(["Aspects", "High concept", "Trouble"])
        .commands(&["character aspect", "scene aspect"]),
        with_roll(
            rule(
                "Invoke",
                "After a roll, an aspect gives +2 or a reroll. Both are buttons on the \
                roll.",
            )
            .costs("a Fate point, once a roll for each aspect, or else a free invoke")
            .line(
                "If you pay to invoke someone else's aspect, they get the point when the \
                    scene ends.",
            ),
        ),
        rule(
            "Free invoke",
            "An invoke that costs no Fate point. A side shares them, and they are \
            in the menu on every roll.",
        )
        .commands(&["fate advantage"]),
        rule(
            "Boost",
            "A fleeting aspect. It goes with its one free invoke.",
        )
        .commands(&["scene \
            show"]),
        rule(
            "Compel",
            "An aspect makes trouble for its character, who gets a Fate point for it.",
        )
        .costs("a Fate point to refuse, or to propose one for someone else's character")
        .commands(&["fate compel"]),
        rule(
            "Fate points",
            format!(
                "What pays for invokes and Songs. Each session tops them up \
            to a character's refresh, which starts at {REFRESH}."
            ),
        )
        .also_called(["Refresh", "GM's points"])
        .line(
            "NPCs pay from the GM's points, which start each scene at one for each player's \
                character.",
        )
        .commands(&["fate points", "gm session"]),
    ]
}

fn harm() -> Vec<Article> {
    let slots = [
        Severity::Mild,
        Severity::Moderate,
        Severity::Severe,
        Severity::Extreme,
    ];
    let slot = |severity: Severity| format!("**{severity}** absorbs {}", severity.absorbs());
    vec![
        rule(
            "Stress",
            "Boxes that absorb a hit, one box a hit. They clear when the conflict or \
            the scene ends.",
        )
        .line("Physique adds physical boxes, and Will adds mental ones.")
        .commands(&["fate hit"]),
        rule(
            "Consequence",
            "A lasting wound that absorbs a hit. It is an aspect, and whoever \
            dealt it has a free invoke.",
        )
        .also_called(["Consequences"])
        .also_called(slots.map(|severity| severity.to_string()))
        .lines(slots.map(slot))
        .line("An extreme one also replaces an aspect.")
        .commands(&["fate hit", "fate treat"]),
        rule(
            "Taken out",
            "What happens to someone who cannot absorb a hit. They are out until \
            the scene ends, and the attacker says how.",
        )
        .commands(&["fate hit", "fate recover"]),
    ]
}

fn advancing() -> Vec<Article> {
    let pyramid = format!(
        "A new character has one skill at {SKILL_CAP:+}, and one more at each rank below that. \
         Later, no rank may have more skills than the rank below it. {FREE_STUNTS} stunts or \
         powers \
         are free, with one more power for the character's race, and each further one costs 1 \
         refresh. Thrum says when a sheet breaks these rules, and allows it."
    );
    let mut articles = vec![rule("Skill pyramid", pyramid).commands(&["character create"])];
    for &kind in MilestoneKind::VARIANTS {
        let article = rule(&format!("{kind} milestone"), milestone::what_it_gives(kind));
        articles.push(
            article
                .needs("a GM to call it")
                .button("Call it", move |table| milestone::call(table, kind)),
        );
    }
    articles
}
