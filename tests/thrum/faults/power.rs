//! Power cuts: whatever has not been synced may be lost, in any order, at any point.
//!
//! `THRUM_TRIALS=1000 cargo test --test thrum power` tries that many more, spread over every step.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Seeded;
use serde_json::json;
use thrum::store::backup;

use super::SHIM;
use super::trace::{Step, Survivors, Trace};
use crate::format_1::{ONE_EVENING, home_with_store};
use crate::harness::thrum;

const GAIN: &str = "/fate points change:1\n";
/// Pip's Fate points in the backup that is restored.
const BACKED_UP: u32 = 6;

/// What a command prints, which must succeed.
fn output(command: &mut Command, input: &str) -> Result<String, String> {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut process = piped.stderr(Stdio::piped()).spawn().unwrap();
    process
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .ok();
    let done = process.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if done.status.success() {
        Ok(text(done.stdout))
    } else {
        Err(text(done.stderr))
    }
}

/// Starts, commits, a checkpoint during play, an erasure and its purge, a backup and a restore.
fn record_a_life(home: &Path) -> Trace {
    let phrases: Vec<_> = (0..10)
        .map(|n| format!("{n} {}", "龍".repeat(98)))
        .collect();
    let device =
        |n| json!({ "name": format!("Gadget {n}"), "function": "Fly", "benefits": phrases });
    let devices: Vec<_> = (0..400).map(device).collect();
    let large = json!({ "thrum": "character", "format": 2, "character": { "name": "Hup" }, "devices": devices });
    fs::write(home.join("large.json"), large.to_string()).unwrap();

    let mut trace = Trace::of(&home.join("data"));
    let run = |arguments: &[&str], input: &str| {
        let mut command = thrum(home);
        command
            .env("LD_PRELOAD", &*SHIM)
            .env("TRACE", home.join("trace"));
        output(command.args(arguments), input).unwrap()
    };
    let at_pips = format!(":server pip\n{GAIN}");
    let first = [
        &format!(":server pip\n/character create name:Pip fate:Fate points 3\n{GAIN}"),
        ":server large\n/character import file:large.json\n",
        &at_pips,
        ":server large\n/gm erase\n:press Erase\n",
        &at_pips,
    ];
    run(&["play"], &first.concat());
    run(&["backup", "--play"], "");
    run(&["play"], &at_pips.repeat(2));
    run(&["restore", "--play"], "");
    run(&["play"], &at_pips);
    trace.read(&fs::read(home.join("trace")).unwrap());
    trace
}

fn points_in(printed: &str) -> Option<u32> {
    if printed.starts_with("Restored") {
        return Some(BACKED_UP);
    }
    let (_, after) = printed
        .split_once("Fate points ")
        .filter(|_| printed.starts_with('┃'))?;
    after.get(..1)?.parse().ok()
}

fn printed(steps: &[Step]) -> impl DoubleEndedIterator<Item = &str> {
    steps.iter().flat_map(|step| match step {
        Step::Print(text) => text.lines(),
        _ => "".lines(),
    })
}

/// After a cut, Pip has the points that were last announced, or those that were about to be. All
/// else that was announced holds too.
fn check(trace: &Trace, cut: usize, survivors: Survivors, must_list: &str) -> Result<(), String> {
    let home = tempfile::tempdir().unwrap();
    let data = home.path().join("data");
    trace.cut(
        cut,
        survivors,
        &mut Seeded::seed_from_u64(cut as u64),
        &data,
    );
    let (before, after) = trace.steps.split_at(cut);
    let was_told = |words| printed(before).any(|line| line.contains(words));

    let script = "/character list all:true\n:server pip\n/fate points\n";
    let shown = output(thrum(home.path()).arg("play"), script)?;
    let points = shown.lines().rev().find_map(points_in);
    let allowed = [
        printed(before).rev().find_map(points_in),
        printed(after).find_map(points_in),
    ];
    let is_allowed = points == allowed[0] || (points.is_some() && points == allowed[1]);
    if !is_allowed || !shown.contains(must_list) || shown.contains("damaged") {
        return Err(format!("expected one of {allowed:?}:\n{shown}"));
    }
    let erased = fs::read_to_string(data.join("play/backups/erased.jsonl")).unwrap_or_default();
    if was_told("is erased") && !erased.ends_with('}') {
        return Err("the erasure is not on the list".into());
    }
    let newest = backup::list(&data.join("play")).pop();
    if was_told("Backed up") && !newest.is_some_and(|file| is_whole_and_new(&file)) {
        return Err("the backup is not whole".into());
    }
    Ok(())
}

fn is_whole_and_new(file: &Path) -> bool {
    let mut reader = backup::Reader::open(file).unwrap();
    let records = std::iter::from_fn(|| reader.record().transpose());
    records.into_iter().all(|record| record.is_ok()) && reader.header.at.is_some()
}

/// The cuts that would show any one sync to be missing, and then some at random.
fn cuts(trace: &Trace, first: usize) -> Vec<(usize, Survivors)> {
    let mut cuts = Vec::new();
    for (at, step) in trace.steps.iter().enumerate().skip(first) {
        match step {
            Step::Print(text) if text.starts_with(['R', 'B']) || text.contains("Fate points") => {
                cuts.push((at + 1, Survivors::None));
            }
            Step::Relink {
                from: Some((_, name)),
                to,
                ..
            } if is_thrums(name) => {
                let survivors = if to.is_some() {
                    Survivors::Names
                } else {
                    Survivors::NewestName
                };
                cuts.push((at + 1, survivors));
            }
            _ => {}
        }
    }
    let trials = std::env::var("THRUM_TRIALS").map_or(10, |count| count.parse().unwrap());
    let steps = trace.steps.len() - first;
    let spread = (0..trials).map(|trial| first + 1 + trial * steps / trials);
    cuts.extend(spread.map(|cut| (cut, Survivors::Random)));
    cuts
}

/// Whether a file is one of those whose coming or going decides something.
fn is_thrums(name: &str) -> bool {
    ["index.", "archive", "restoring", "store", "tables"]
        .iter()
        .any(|start| name.starts_with(start))
}

fn cut_the_power_throughout(home: &Path, must_list: &str) {
    let first = Trace::of(&home.join("data")).steps.len();
    let trace = record_a_life(home);
    let cuts = cuts(&trace, first);
    println!("{} cuts in {} steps", cuts.len(), trace.steps.len() - first);
    for (cut, survivors) in cuts {
        if let Err(why) = check(&trace, cut, survivors, must_list) {
            panic!("a cut before step {cut}, with {survivors:?} surviving: {why}");
        }
    }
}

#[test]
fn from_a_first_start_on_a_power_cut_loses_nothing_that_was_announced() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("data")).unwrap();
    cut_the_power_throughout(home.path(), "0 characters");
}

#[test]
fn nor_does_one_from_an_upgrade_on() {
    cut_the_power_throughout(home_with_store(ONE_EVENING).path(), "3 characters");
}
