//! Backing up, restoring and erasing, from the command line.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use thrum::store::backup;
use thrum::terminal::loopback::Visitor;

use crate::harness::{Host, listing, prepared, report, somebody, thrum};

fn has_a_trace_of(word: &str, home: &Path) -> bool {
    let mut files = listing(&home.join("data/play")).into_iter();
    files.any(|(path, bytes)| {
        !path.ends_with("screen.json") && String::from_utf8_lossy(&bytes).contains(word)
    })
}

#[tokio::test]
async fn the_running_bot_keeps_the_last_few_backups_and_any_that_the_host_named() {
    let configured = |home: &Path| {
        fs::write(
            home.join("config.toml"),
            "backup_hours = 0.00002\nbackups_kept = 2",
        )
        .unwrap();
        thrum(home)
    };
    let mut host = Host::start_with(|routes| routes, configured).await;
    let data = host.home.path().join("data");
    let ana = somebody("Ana", 1);
    host.say(&ana, "/character create name:Deet").await;
    host.logged("backed up", 1).await;
    let named = data.join("backups/thrum-zz-mine.jsonl.gz");
    fs::copy(backup::list(&data).pop().unwrap(), &named).unwrap();
    host.say(&ana, "/character rename name:Deet to:Rian").await;
    host.logged("backed up", host.log().matches("backed up").count() + 4)
        .await;
    host.process.kill().unwrap();
    host.exit().await;

    // The kill may fall between writing a backup and removing the oldest.
    let kept = backup::list(&data);
    assert!(
        (3..=4).contains(&kept.len()) && kept[0] == named,
        "{kept:?}"
    );
    File::open(named)
        .unwrap()
        .set_modified(SystemTime::now() + Duration::from_secs(60))
        .unwrap();
    fs::remove_dir_all(data.join("tables")).unwrap();
    report(thrum(host.home.path()).arg("restore"));
    host.restart().await;
    assert!(
        host.say(&ana, "/character show")
            .await
            .text()
            .contains("Rian")
    );
}

#[test]
fn a_restore_counts_a_hand_edited_backup_for_itself() {
    let mut terminal = prepared("/invent add name:Kite function:Flying benefits:Glide");
    terminal.while_stopped(|home| {
        report(thrum(home).args(["backup", "--play", "made.gz"]));
        let made =
            std::io::read_to_string(GzDecoder::new(File::open(home.join("made.gz")).unwrap()))
                .unwrap();
        let device = made
            .lines()
            .find(|line| line.contains("\"device/kite\",{"))
            .unwrap();
        let twin = device.replace("kite", "kayak").replace("Kite", "Kayak");
        let mut lines: Vec<_> = made.lines().map(String::from).collect();
        *lines.last_mut().unwrap() = twin;
        lines.push(format!("{{\"records\":{}}}", lines.len() - 1));
        let mut edited = GzEncoder::new(
            File::create(home.join("edited.gz")).unwrap(),
            Compression::fast(),
        );
        writeln!(edited, "{}", lines.join("\n")).unwrap();
        edited.finish().unwrap();
        report(thrum(home).args(["restore", "--play", "edited.gz"]));
    });
    terminal.run(
        "
        /invent list
        ? 6 devices
        /invent discard device:Kayak
        /invent discard device:Kite
        /invent list
        ? 4 devices
        ",
    );
}

#[test]
fn forgetting_takes_a_persons_dm_and_their_bytes_and_no_restore_brings_them_back() {
    let mut terminal = prepared(
        "
        /character create name:Rian
        :as Ana
        /character create name:Zebulonia
        :dm
        /invent add name:Gizmoq function:Flying benefits:Glide
        /character create name:Npcq npc:true
        ",
    );
    terminal.while_stopped(|home| report(thrum(home).args(["backup", "--play"])));
    terminal.run(":as Ana\n/forget-me\n:press Forget me\n~ kill");
    for word in ["Zebulonia", "Gizmoq", "Npcq"] {
        assert!(!has_a_trace_of(word, &terminal.path("")), "{word}");
    }
    terminal.while_stopped(|home| report(thrum(home).args(["restore", "--play"])));
    terminal
        .run("/character list all:true\n? Rian\n! Zebulonia\n:as Ana\n:dm\n/invent list\n! Gizmoq");
}

#[test]
fn a_host_forgets_a_person_or_a_server_by_its_id() {
    let mut terminal = prepared(
        "
        /character create name:Rian
        :as Ana
        /character create name:Zebulonia
        :as Bo
        :server other
        /character create name:Quillon
        ",
    );
    terminal.while_stopped(|home| {
        report(thrum(home).args(["backup", "--play"]));
        for (whom, name, word) in [
            ("--person", "Ana", "Zebulonia"),
            ("--server", "server other", "Quillon"),
        ] {
            assert!(has_a_trace_of(word, home));
            report(thrum(home).args(["forget", "--play", whom, &Visitor::id_of(name).to_string()]));
            assert!(!has_a_trace_of(word, home), "{word}");
        }
        report(thrum(home).args(["restore", "--play"]));
    });
    terminal.run("/character list all:true\n? 1 character\n:server other\n/character list all:true\n? 0 characters");
}

#[test]
fn someone_who_comes_back_after_being_forgotten_is_in_later_backups() {
    let mut terminal = prepared(
        "/character create name:Rian\n/forget-me\n:press Forget me\n/character create name:Deet",
    );
    terminal.while_stopped(|home| {
        report(thrum(home).args(["backup", "--play"]));
        report(thrum(home).args(["restore", "--play"]));
    });
    terminal.run("/character show\n? Deet");
}
