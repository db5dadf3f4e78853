//! Undoing everything passes through every earlier state, and ends at the first.

use serde_json::Value;

use super::table_of_three;
use crate::harness::{Evening, Terminal, every_command};

/// Every record but the journal, its bookkeeping, and drafts, which are not yet play.
fn records_of_play(terminal: &mut Terminal) -> Vec<(String, Value)> {
    let mut records = terminal.records();
    records.retain(|(path, _)| !path.starts_with('~') && path != "head");
    records.retain(|(_, record)| record["kind"] != "draft");
    records
}

#[test]
fn acting_and_then_undoing_restores_the_records_exactly() {
    for seed in 0..4 {
        let mut terminal = table_of_three(seed);
        terminal.run("/gm appoint person:Marker");
        let start = records_of_play(&mut terminal);
        let people: &[&str] = if seed % 2 == 0 {
            &["GM"]
        } else {
            &["GM", "Ana"]
        };
        let mut evening = Evening::new(seed, people, &["Bo"], every_command());
        let mut states = vec![terminal.saved("/gm export")];
        while let Some(step) = evening.next_step() {
            evening.see(&step.take(&mut terminal));
            terminal.say(":as GM");
            states.push(terminal.saved("/gm export"));
        }
        states.dedup();
        assert!(states.len() > 30, "only {} states", states.len());

        loop {
            let undone = terminal.say("/undo");
            assert!(!undone.starts_with('⛔'), "seed {seed}: {undone}");
            if undone.contains("Marker") {
                break;
            }
            let now = terminal.saved("/gm export");
            if states.last() != Some(&now) {
                states.pop();
            }
            assert!(states.last() == Some(&now), "seed {seed}: {undone}");
        }
        terminal.run("/gm appoint person:Marker");
        assert!(records_of_play(&mut terminal) == start, "seed {seed}");
    }
}
