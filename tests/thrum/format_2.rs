//! What format 2 stored, backed up and exported opens whole. The fixtures are never written again.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use tempfile::TempDir;

use crate::format_1::{EVERY_CARD, assert_holds_all_of, restore};
use crate::harness::{Terminal, prepared};

fn fixture(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/format-2")
        .join(file)
}

fn text(file: &str) -> String {
    fs::read_to_string(fixture(file)).unwrap()
}

/// Copies a folder whose every file is gzipped.
fn unpack(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let path = entry.unwrap().path();
        let target = to.join(path.file_stem().unwrap());
        if path.is_dir() {
            unpack(&path, &target);
        } else {
            let mut packed = GzDecoder::new(File::open(path).unwrap());
            std::io::copy(&mut packed, &mut File::create(target).unwrap()).unwrap();
        }
    }
}

fn home_with_store() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    unpack(&fixture("folder"), &home.path().join("data/play"));
    home
}

#[test]
fn the_store_and_its_backup_hold_everything_and_every_card_carries_on() {
    let restored = home_with_store();
    restore(restored.path(), &fixture("backup.jsonl.gz"));
    let older_cards = crate::format_1::text(EVERY_CARD, "carry-on.txt");
    for home in [home_with_store(), restored] {
        let mut terminal = Terminal::at(home, 1);
        assert_holds_all_of(&terminal.saved("/gm export"), &text("server.json"));
        // Every event in the log can still be worded.
        let log = terminal.saved("/log everywhere:true export:true");
        assert!(log.contains("Significant milestone") && !log.contains("An earlier roll"));
        terminal.run(&text("carry-on.txt"));
        terminal.run(&older_cards);
    }
}

#[test]
fn exports_open_whole() {
    let mut terminal = prepared("");
    for (command, file) in [("gm", "server.json"), ("character", "character.json")] {
        fs::copy(fixture(file), terminal.path("in.json")).unwrap();
        terminal.run(&format!(
            ":server {command}\n/{command} import file:in.json\n? is imported"
        ));
        assert_holds_all_of(&terminal.saved(&format!("/{command} export")), &text(file));
    }
}
