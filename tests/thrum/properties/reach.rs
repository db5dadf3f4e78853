//! The other properties mean something only if random play gets everywhere.

use std::collections::BTreeSet;

use super::{EVERYONE, commands_but, table_of_three};
use crate::harness::{Evening, Host, every_command};
use crate::manual::leaves;

#[tokio::test]
async fn random_play_has_every_command() {
    let is_covered = |name: &str| {
        let starts_with_it = |line: &&str| format!("{line} ").starts_with(&format!("{name} "));
        every_command().iter().any(starts_with_it)
    };
    let commands = leaves(&Host::start().await.commands);
    let names = commands.into_iter().map(|(name, _)| name);
    let missing: Vec<_> = names.filter(|name| !is_covered(name)).collect();
    assert_eq!(missing, ["/gm erase", "/undo", "/forget-me"]);
}

#[test]
fn random_play_presses_the_cards_of_every_game() {
    let mut unpressed = BTreeSet::from([
        "action", "contest", "casting", "chant", "check", "compel", "duel", "enchant", "fate",
        "fragile", "hit", "job", "mundane", "song", "trial", "weave",
    ]);
    for seed in 0..24 {
        let pressed = cards_pressed_in_an_evening(seed);
        unpressed.retain(|kind| !pressed.contains(*kind));
        if unpressed.is_empty() {
            return;
        }
    }
    panic!("no press was made on {unpressed:?}");
}

fn cards_pressed_in_an_evening(seed: u64) -> BTreeSet<String> {
    let mut terminal = table_of_three(seed);
    let mut evening = Evening::new(seed, EVERYONE, EVERYONE, commands_but(&[]).repeat(2));
    while let Some(step) = evening.next_step() {
        evening.see(&step.take(&mut terminal));
    }
    let mut pressed = BTreeSet::new();
    for (_, record) in terminal.records() {
        let action = &record["action"];
        if action["label"]
            .as_str()
            .is_some_and(|label| !label.starts_with('/'))
        {
            let events = action["events"].as_array().into_iter().flatten();
            pressed.extend(events.map(|event| event["kind"].as_str().unwrap().to_owned()));
        }
    }
    pressed
}
