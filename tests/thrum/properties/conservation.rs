//! Points and pools come only from where the rules say, and are spent only on what happens.

use serde_json::Value;

use super::{EVERYONE, commands_but, sheet, sheets, table_of_three};
use crate::harness::{Evening, Terminal, buttons};

/// These set a sheet's numbers outright, or move pools about.
const EDITS: &[&str] = &[
    "/character",
    "/gm import",
    "/fate points",
    "/arcane spell name:Werewolf",
];
/// Commands whose cards take payments, and can be cancelled.
const WITH_CARDS: &[&str] = &[
    "/song sing song:Barrier points:2 share:true",
    "/song sing song:Divination points:1",
    "/song chant song:Fear targets:Bo",
    "/song aspect target:Bo name:Dazed",
    "/invent build name:NEW function:Ticking benefits:Ticks, Tocks",
    "/trial start kind:Stone opponent:Bo",
    "/fate attack target:Bo",
    "/fate advantage name:NEW skill:Fight target:Bo",
    "/fate contest opponents:Bo skill:Fight",
    "/arcane cast skill:Transformation target:Bo",
    "/arcane spell name:Wrack target:Bo",
    "/arcane check skill:Melee target:Bo",
];
/// Few enough that a refresh has something to restore.
const POINTS: i64 = 9;

/// What one character has to spend.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Purse {
    fate_points: i64,
    pool_points: i64,
}

impl Purse {
    fn of(sheet: &Value) -> Self {
        let pages = &sheet["pages"];
        let pools = pages["arcane"]["body"]["pools"]
            .as_object()
            .unwrap()
            .values();
        Self {
            fate_points: pages["fate"]["points"].as_i64().unwrap(),
            pool_points: pools.map(|pool| pool["points"].as_i64().unwrap()).sum(),
        }
    }
}

fn purses(terminal: &mut Terminal) -> Vec<Purse> {
    let sheets = sheets(terminal);
    let purse = |name: &&str| Purse::of(sheet(&sheets, name));
    EVERYONE.iter().map(purse).collect()
}

/// The points that a reply pays a character for conceding, or for invokes against them.
fn earned(name: &str, printed: &str) -> i64 {
    let payouts = printed
        .lines()
        .filter(|line| line.contains(" Fate point") && line.contains(" for "));
    let points = |line: &str| {
        line.strip_prefix(&format!("┃ {name} gets "))?
            .split(' ')
            .next()?
            .parse::<i64>()
            .ok()
    };
    payouts.filter_map(points).sum()
}

/// A purse here counts what open cards would give back, so a cancel is no gain.
#[test]
fn nobody_gains_but_by_a_refresh_a_compel_or_a_concession() {
    for seed in 0..3 {
        let mut terminal = table_of_three(seed);
        for name in EVERYONE {
            let points = format!("Fate points {POINTS}, Refresh {POINTS}");
            terminal.run(&format!("/character set character:{name} fate:{points}"));
        }
        terminal.run("/gm appoint person:Marker\n/roll");
        let full = purses(&mut terminal);
        let mut before = full.clone();
        let mut evening = Evening::new(seed, EVERYONE, EVERYONE, commands_but(EDITS));
        while let Some(step) = evening.next_step() {
            let printed = step.take(&mut terminal);
            evening.see(&printed);
            let after = purses(&mut terminal);
            for (name, was, is, full) in itertools::izip!(EVERYONE, &before, &after, &full) {
                let mut most = *was;
                most.fate_points += earned(name, &printed);
                match step.line.as_str() {
                    "/undo" => continue,
                    "/gm session" => most.fate_points = most.fate_points.max(POINTS),
                    "/arcane refresh" => most.pool_points = full.pool_points,
                    ":press Accept" if printed.contains("ompel") => most.fate_points += 1,
                    ":press Concede" => most.fate_points += 1,
                    ":press Approve" => most.fate_points += 1,
                    _ => {}
                }
                assert!(
                    is.fate_points <= most.fate_points && is.pool_points <= most.pool_points,
                    "seed {seed}: {step:?} took {was:?} to {is:?}\n{printed}"
                );
            }
            before = after;
        }
    }
}

#[test]
fn a_card_that_a_gm_cancels_has_cost_nobody_anything() {
    let mut cancelled = 0;
    for seed in 0..3 {
        let mut terminal = table_of_three(seed);
        let mut evening = Evening::new(seed, EVERYONE, EVERYONE, WITH_CARDS.repeat(3));
        while let Some(command) = evening.next_command() {
            terminal.run(":as GM\n/gm scene");
            let before = purses(&mut terminal);
            let mut transcript = command.take(&mut terminal);
            evening.see(&transcript);
            let mut can_be_cancelled = buttons(&transcript).contains(&"Cancel".into());
            while let Some(press) = evening.next_press() {
                let ends_the_card = [":press Done", ":press Cancel", ":press Again"];
                if ends_the_card.contains(&press.line.as_str()) {
                    continue;
                }

                let printed = press.take(&mut terminal);
                evening.see(&printed);
                if !printed.starts_with('⛔') {
                    can_be_cancelled = buttons(&printed).contains(&"Cancel".into());
                }
                transcript += &printed;
            }
            if can_be_cancelled {
                transcript += &terminal.run(":as GM\n:press Cancel");
                assert_eq!(purses(&mut terminal), before, "seed {seed}:\n{transcript}");
                cancelled += 1;
            }
        }
    }
    assert!(cancelled > 20, "only {cancelled} cards were cancelled");
}
