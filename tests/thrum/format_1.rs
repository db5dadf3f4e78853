//! What Thrum 0.1.0 stored, backed up and exported opens whole. Its own binary wrote the fixtures.

use std::fs::{self, File};

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use flate2::read::GzDecoder;

use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Terminal, assert_snapshot, play, prepared, thrum};

/// An evening of ordinary play, with its exports.
pub const ONE_EVENING: &str = "one-evening";
/// One open card at each stage of each game, each in a channel of its own.
pub const EVERY_CARD: &str = "every-card";

/// The fields whose values format 2 words differently.
const REWORDED: [&str; 2] = ["format", "trial"];

fn fixture(set: &str, file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/format-1")
        .join(set)
        .join(file)
}

pub fn text(set: &str, file: &str) -> String {
    fs::read_to_string(fixture(set, file)).unwrap()
}

/// A home folder whose terminal still shows the buttons that 0.1.0 drew.
fn home_with_screen(set: &str) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir_all(home.path().join("data/play")).unwrap();
    fs::copy(
        fixture(set, "screen.json"),
        home.path().join("data/play/screen.json"),
    )
    .unwrap();
    home
}

pub fn home_with_store(set: &str) -> TempDir {
    let home = home_with_screen(set);
    let folder = home.path().join("data/play");
    fs::create_dir_all(folder.join("store")).unwrap();
    for file in ["store/db", "store/redo"] {
        let mut packed = GzDecoder::new(File::open(fixture(set, &format!("{file}.gz"))).unwrap());
        std::io::copy(&mut packed, &mut File::create(folder.join(file)).unwrap()).unwrap();
    }
    for file in ["store.json", "store/conf"] {
        fs::copy(fixture(set, file), folder.join(file)).unwrap();
    }
    home
}

fn home_with_restored_backup(set: &str) -> TempDir {
    let home = home_with_screen(set);
    restore(home.path(), &fixture(set, "backup.jsonl.gz"));
    home
}

pub fn restore(home: &Path, backup: &Path) {
    let restored = thrum(home).args(["restore", "--play"]).arg(backup).output();
    assert!(restored.unwrap().status.success());
}

/// Every text, number and flag in some JSON, wherever it is.
fn leaves(json: &Value) -> Vec<String> {
    match json {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(fields) => {
            let kept = fields
                .iter()
                .filter(|(key, _)| !REWORDED.contains(&key.as_str()));
            kept.flat_map(|(_, value)| leaves(value)).collect()
        }
        leaf => vec![leaf.to_string()],
    }
}

/// Checks that nothing has been lost from an export, though it may have moved.
pub fn assert_holds_all_of(new: &str, old: &str) {
    let count = |export| {
        leaves(&serde_json::from_str(export).unwrap())
            .into_iter()
            .counts()
    };
    let kept = count(new);
    let mut lost = count(old);
    lost.retain(|leaf, times| kept.get(leaf).is_none_or(|kept| kept < times));
    assert!(lost.is_empty(), "the export has lost some of {lost:?}");
}

/// Plays on from the store and from the backup, which must come to the same.
fn carry_on(set: &str) {
    let script = text(set, "carry-on.txt");
    let mut from_store = Terminal::at(home_with_store(set), 1);
    let mut from_backup = Terminal::at(home_with_restored_backup(set), 1);
    assert_holds_all_of(&from_store.saved("/gm export"), &text(set, "server.json"));
    from_store.play(&script);
    from_backup.run(&script);
    from_store.run(":as GM\n:channel table");
    from_backup.run(":as GM\n:channel table");
    assert_eq!(
        from_store.say("/character list all:true"),
        from_backup.say("/character list all:true")
    );
}

#[test]
fn an_evening_carries_on() {
    carry_on(ONE_EVENING);
}

#[test]
fn a_card_at_every_stage_carries_on() {
    carry_on(EVERY_CARD);
}

#[test]
fn every_stage_of_every_card_is_drawn() {
    play(&text(EVERY_CARD, "opening.txt"));
}

#[test]
fn exports_open_whole() {
    let mut terminal = prepared("");
    for (command, file) in [("gm", "server.json"), ("character", "character.json")] {
        fs::copy(fixture(ONE_EVENING, file), terminal.path("in.json")).unwrap();
        terminal.run(&format!(
            ":server {command}\n/{command} import file:in.json\n? is imported"
        ));
        let exported = terminal.saved(&format!("/{command} export"));
        assert_holds_all_of(&exported, &text(ONE_EVENING, file));
        assert_snapshot(&exported);
    }
}

#[test]
fn every_action_in_the_log_can_be_undone() {
    let mut terminal = Terminal::at(home_with_store(EVERY_CARD), 1);
    let opening = text(EVERY_CARD, "opening.txt");
    let channels = opening.lines().filter(|line| line.starts_with(":channel"));
    for channel in channels.rev() {
        terminal.say(channel);
        while !terminal.say("/undo").starts_with('⛔') {}
    }
    terminal.run("/character list all:true\n? 0 characters\n/gm cards\n? 0 cards");
}

#[test]
fn an_upgrade_leaves_a_backup_in_the_old_format() {
    let mut terminal = Terminal::at(home_with_store(ONE_EVENING), 1);
    let backups = fs::read_dir(terminal.path("data/play/backups")).unwrap();
    let backup = backups.exactly_one().unwrap().unwrap().path();
    assert_eq!(
        unzipped(&backup),
        unzipped(&fixture(ONE_EVENING, "backup.jsonl.gz"))
    );

    let upgraded = terminal.records();
    terminal.while_stopped(|home| restore(home, &backup));
    assert!(terminal.records() == upgraded);
}

fn unzipped(path: &Path) -> String {
    std::io::read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap()
}

#[test]
fn an_upgrade_that_is_killed_again_and_again_comes_to_the_same() {
    let whole = Terminal::at(home_with_store(EVERY_CARD), 1).records();
    let home = home_with_store(EVERY_CARD);
    let data = home.path().join("data/play");
    let mut kills_part_way = 0;
    // Each try lives a little longer, so the kills fall on the start, the backup and the tables.
    for milliseconds in (0..).step_by(40) {
        let mut process = thrum(home.path());
        process
            .arg("play")
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        let mut process = process.spawn().unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
        assert!(
            process.try_wait().unwrap().is_none(),
            "the store did not open"
        );
        process.kill().unwrap();
        process.wait().unwrap();
        if data.join("tables").exists() {
            break;
        }
        kills_part_way += usize::from(data.join("restoring").exists());
    }
    assert!(kills_part_way > 0);
    assert!(Terminal::at(home, 1).records() == whole);
}
