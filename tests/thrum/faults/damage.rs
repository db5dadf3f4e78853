//! What a host sees, and can do, when the store's files are damaged.

use std::fs;
use std::path::{Path, PathBuf};

use thrum::terminal::loopback::Visitor;

use crate::harness::{Terminal, complaint, prepared, report, thrum};

const TWO_SERVERS: &str = "
    /character create name:Deet fate:Fate points 3
    :server other
    /character create name:Rian fate:Fate points 3
";

fn home_id() -> String {
    Visitor::id_of("server home").to_string()
}

fn file_in_tables(home: &Path, name: &str) -> PathBuf {
    let mut files = fs::read_dir(home.join("data/play/tables"))
        .unwrap()
        .flatten();
    let is_it = |file: &fs::DirEntry| file.file_name().to_str().unwrap().starts_with(name);
    files.find(is_it).unwrap().path()
}

/// Changes each place in a file where `text` stands.
fn spoil(file: &Path, text: &str) {
    let mut bytes = fs::read(file).unwrap();
    let places: Vec<_> = (0..bytes.len())
        .filter(|&at| bytes[at..].starts_with(text.as_bytes()))
        .collect();
    assert!(!places.is_empty(), "{text} is not in {}", file.display());
    places.into_iter().for_each(|at| bytes[at] ^= 1);
    fs::write(file, bytes).unwrap();
}

/// Deet's server has been backed up at 3 points, and has 4 when its blocks are damaged.
fn with_one_server_damaged() -> Terminal {
    let mut terminal = prepared(TWO_SERVERS);
    terminal.while_stopped(|home| report(thrum(home).args(["backup", "--play"])));
    terminal.run("/fate points change:1\n:server other\n/fate points change:2");
    terminal.while_stopped(|home| {
        report(thrum(home).args(["check", "--play"]));
        // Only the blocks that list Deet have the name in a path, where it is folded.
        spoil(&file_in_tables(home, "archive"), "deet");
    });
    terminal.run(
        "
        /fate points
        ? ⛔ damaged
        :server other
        /fate points
        ? Fate points 5
        ",
    );
    terminal
}

#[test]
fn a_damaged_server_is_named_left_out_of_backups_and_restored_alone() {
    let mut terminal = with_one_server_damaged();
    terminal.while_stopped(|home| {
        for task in ["check", "backup"] {
            let done = thrum(home).args([task, "--play"]).output().unwrap();
            let said = String::from_utf8(done.stderr).unwrap();
            assert!(
                done.status.code() == Some(1) && said.contains(&home_id()),
                "{said}"
            );
        }
        report(thrum(home).args(["restore", "--play", "--server", &home_id()]));
        assert!(report(thrum(home).args(["check", "--play"])).contains("sound, with 2 servers"));
    });
    terminal.run("/fate points\n? Fate points 3\n:server other\n/fate points\n? Fate points 5");
}

#[test]
fn or_it_keeps_its_present_sheets_if_the_host_accepts_the_loss_of_the_rest() {
    let mut terminal = with_one_server_damaged();
    let said = terminal
        .while_stopped(|home| report(thrum(home).args(["check", "--play", "--accept-loss"])));
    assert!(said.contains("keeps 1 character"), "{said}");
    terminal.run("/fate points character:Deet\n? Fate points 4");
}

#[test]
fn whatever_happens_to_sleds_files_the_characters_come_back() {
    let damages: [fn(&Path); 4] = [
        |sled| spoil(&sled.join("db"), "Deet"),
        |sled| fs::write(sled.join("db"), vec![7; 600_000]).unwrap(),
        |sled| fs::write(sled.join("conf"), "segment").unwrap(),
        |sled| fs::remove_dir_all(sled).unwrap(),
    ];
    let mut terminal = prepared(TWO_SERVERS);
    for damage in damages {
        terminal.while_stopped(|home| {
            report(thrum(home).args(["check", "--play"]));
            damage(&home.join("data/play/store"));
        });
        terminal.run("/character show\n? Deet");
    }
}

#[test]
fn a_zeroed_redo_log_is_named_and_the_host_can_carry_on_from_before_it() {
    let mut terminal = prepared(TWO_SERVERS);
    terminal.run("~ kill\n/fate points change:1");
    terminal.while_stopped(|home| {
        let redo = file_in_tables(home, "redo");
        fs::write(&redo, vec![0; fs::read(&redo).unwrap().len()]).unwrap();
        for _ in 0..2 {
            assert!(complaint(thrum(home).arg("play")).contains("--accept-loss"));
        }
        assert!(
            report(thrum(home).args(["check", "--play", "--accept-loss"])).contains("redo log")
        );
    });
    terminal.run("/fate points\n? Fate points 3");
}

#[test]
fn a_store_that_is_past_mending_is_never_replaced_by_an_empty_one_and_a_backup_restores_it() {
    let mut terminal = prepared(TWO_SERVERS);
    terminal.while_stopped(|home| {
        let backup = ["backup", "--play", "good.gz"];
        report(thrum(home).args(backup));
        assert!(complaint(thrum(home).args(backup)).contains("there already"));
        fs::remove_dir_all(home.join("data/play/tables")).unwrap();
        for _ in 0..2 {
            assert!(complaint(thrum(home).arg("play")).contains("thrum restore"));
        }
        let good = fs::read(home.join("good.gz")).unwrap();
        fs::write(home.join("cut.gz"), &good[..good.len() - 4]).unwrap();
        assert!(
            complaint(thrum(home).args(["restore", "--play", "cut.gz"]))
                .contains("nothing was changed")
        );
        report(thrum(home).args(["restore", "--play", "good.gz"]));
    });
    terminal.run("/character show\n? Deet\n/undo\n? Deet is gone");
}
