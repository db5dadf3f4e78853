//! The articles of `/help` on Fate's actions and conflicts.

use thrum::rules::conflict::{ON_ONESELF, PASSIVE_DIFFICULTY, VICTORIES};
use thrum::rules::fate::Severity;

use super::{action, board, view};
use crate::shared::article::{Article, all_by};
use crate::shared::fate::WHOSE;
use crate::shared::prelude::*;

pub fn all() -> Vec<Article> {
    all_by(WHOSE, [actions(), conflicts()].concat())
}

fn actions() -> Vec<Article> {
    let action = |name: &str, does: &str| Article::new("action", name, does);
    let difficulties =
        [Severity::Mild, Severity::Moderate, Severity::Severe].map(Severity::absorbs);
    vec![
        action(
            "Overcome",
            "Gets past something. A tie succeeds at a minor cost, and style adds a \
            boost.",
        )
        .commands(&["fate overcome"]),
        action(
            "Create an advantage",
            "Makes an aspect, or finds a use for one. A success gives a \
            free invoke, and style gives two.",
        )
        .also_called(["Advantage"])
        .needs(format!(
            "{PASSIVE_DIFFICULTY:+} unless the GM says otherwise, or to beat its \
                target's defence"
        ))
        .button_asking("Create one", view::advantage::form(), |table, answers| {
            let actor = action::actor(table, None)?;
            board::advantage(table, actor, answers)
        }),
        action(
            "Attack",
            "Harms someone, by the shifts over their defence. A tie gives a boost.",
        )
        .line(
            "Fight reaches its own zone, Shoot reaches further, and Provoke is mental. \
                Several targets split one total.",
        )
        .commands(&["fate attack", "odds attack"]),
        action(
            "Defend",
            "Stops an attack or an advantage. It is a button on the attacker's card, \
            and style gives a boost.",
        )
        .also_called(["Defence", "Defense"])
        .commands(&["scene show"]),
        action(
            "Full defence",
            "Adds +2 to your defences until your next turn.",
        )
        .also_called(["Full defense"])
        .costs("your action")
        .commands(&["conflict defend"]),
        action(
            "Recovery",
            "Starts a consequence mending. It then clears after a whole scene, \
            session or scenario, by how grave it is.",
        )
        .also_called(["Treatment"])
        .needs(format!(
            "a roll against {}, and {ON_ONESELF} more on \
                yourself",
            listed(difficulties, "or")
        ))
        .commands(&["fate treat"]),
        action(
            "Concede",
            "Leaves a conflict on your own terms. It pays a Fate point, and one \
            more for each consequence that you took there.",
        )
        .needs("to come before the dice")
        .commands(&["conflict concede"]),
    ]
}

fn conflicts() -> Vec<Article> {
    let rule = |name: &str, does: &str| Article::new("conflict rule", name, does);
    vec![
        rule(
            "The board",
            "The table at a glance: who is where, their harm and points, and the \
            aspects and magic in play.",
        )
        .also_called(["Scene", "Board"])
        .button("Show it", |table| table.post_board())
        .by("Thrum's own"),
        rule(
            "Turn order",
            "Who acts when. It goes by Notice or Empathy, by a roll, or in \
            elective order, where whoever has acted picks who is next.",
        )
        .also_called(["Initiative", "Elective order", "Rounds"])
        .commands(&["conflict start", "conflict next"]),
        rule(
            "Zones",
            "The parts of a scene's ground. One zone's move is free, and more, or past \
            an obstacle, is an Athletics roll that takes the action.",
        )
        .also_called(["Moving"])
        .commands(&["scene zones", "conflict move"]),
        rule(
            "Mob",
            "Several like extras who act as one. Each after the first adds +1, and the \
            shifts beyond one of them pass to the next.",
        )
        .commands(&["scene add"]),
        rule(
            "Weapons and armour",
            "A weapon adds to each physical hit, and armour takes from it. \
            Write `Weapon 2` or `Armor 1` on a sheet like a skill.",
        )
        .also_called(["Weapon", "Armor", "Armour"])
        .commands(&["character set"]),
        rule(
            "Contest",
            &format!(
                "A race or an argument, in exchanges. The highest roll of each \
            marks a victory, or two with style, and {VICTORIES} win."
            ),
        )
        .commands(&["fate contest"]),
    ]
}
