//! The store against a plain map, through checkpoints, kills and damage.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus as Seeded;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::*;

type Model = BTreeMap<TableId, BTreeMap<String, String>>;

const KINDS: [&str; 4] = ["card", "character", MEMBER, "~~bulky"];
/// Two of these share a partition.
const TABLES: [u64; 4] = [1, 2, 3, 1 + PARTITIONS as u64];

fn try_open(home: &Path) -> Result<Arc<Store>> {
    Store::open(Folder::lock(home)?, Loss::Refuse)
}

fn open(home: &TempDir) -> Arc<Store> {
    try_open(home.path()).unwrap()
}

/// Every file under a folder.
fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut all: Vec<_> = paths
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect();
    all.sort();
    all
}

/// The folder as a kill would leave it now.
fn killed(store: &Store) -> TempDir {
    store.commits.flush().unwrap();
    let _no_upkeep = store.upkeep.state.lock();
    copy_of(store.path())
}

fn copy_of(folder: &Path) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for file in files(folder) {
        let copy = home.path().join(file.strip_prefix(folder).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    home
}

/// One transaction of a few random writes and deletions.
fn play(store: &Store, model: &mut Model, rng: &mut Seeded) {
    let table = TableId(*TABLES.choose(rng).unwrap());
    let mut tx = store.begin(table).unwrap();
    let records = model.entry(table).or_default();
    if rng.random_ratio(1, 150) {
        tx.erase().unwrap();
        records.clear();
    }
    for _ in 0..rng.random_range(1..6) {
        let path = record::path_of(KINDS.choose(rng).unwrap(), &rng.random_range(0..40_u64));
        let word = rng.random::<u32>().to_string();
        let json = format!("\"{}\"", word.repeat(rng.random_range(1..150)));
        let json = rng.random_ratio(3, 4).then_some(json);
        match &json {
            Some(json) => records.insert(path.clone(), json.clone()),
            None => records.remove(&path),
        };
        tx.put_json(&path, json).unwrap();
    }
    drop(tx.commit().unwrap());
}

fn records_of(store: &Store, table: TableId) -> Result<BTreeMap<String, String>> {
    let records = store.begin(table)?.records()?.into_iter();
    let records = records.filter(|(path, _)| path != "head");
    Ok(records
        .map(|(path, json)| (path, json.to_string()))
        .collect())
}

fn assert_holds(store: &Store, model: &Model) {
    let member = record::path_of(MEMBER, &PersonId(7));
    let listed = store.tables_of(PersonId(7));
    for (&table, expected) in model {
        assert!(
            records_of(store, table).unwrap() == *expected,
            "table {table}"
        );
        assert!(listed.contains(&table) || !expected.contains_key(&member));
        let tx = store.begin(table).unwrap();
        for (path, json) in expected {
            assert_eq!(tx.read(path).unwrap().as_deref(), Some(&**json));
        }
    }
}

#[test]
fn it_holds_what_was_committed_through_checkpoints_purges_closes_and_kills() {
    let mut rng = Seeded::seed_from_u64(1);
    let mut model = Model::new();
    let mut home = tempfile::tempdir().unwrap();
    for round in 0..12 {
        let store = open(&home);
        assert_holds(&store, &model);
        for step in 0..150 {
            play(&store, &mut model, &mut rng);
            if step % 60 == round {
                store
                    .keep_up(Instant::now() + 2 * upkeep::BETWEEN_PURGES)
                    .unwrap();
            }
        }
        assert_holds(&store, &model);
        assert!(!store.characters.has_failed(), "sled has every character");
        let after_a_kill = (round % 2 == 0).then(|| killed(&store));
        store.close().unwrap();
        home = after_a_kill.unwrap_or(home);
    }
}

#[test]
fn what_is_committed_during_a_purge_is_kept() {
    let mut rng = Seeded::seed_from_u64(3);
    let mut model = Model::new();
    let home = tempfile::tempdir().unwrap();
    let store = open(&home);
    std::thread::scope(|scope| {
        let player = scope.spawn(|| (0..3000).for_each(|_| play(&store, &mut model, &mut rng)));
        while !player.is_finished() {
            store.purge().unwrap();
        }
    });
    assert_holds(&store, &model);

    let after_a_kill = killed(&store);
    store.close().unwrap();
    let store = open(&after_a_kill);
    assert_holds(&store, &model);
    store.close().unwrap();
}

#[test]
fn erased_bytes_leave_the_files_of_a_running_store_within_hours() {
    let home = tempfile::tempdir().unwrap();
    let store = open(&home);
    let has_a_trace = || {
        let mut contents = files(home.path())
            .into_iter()
            .map(|file| fs::read(file).unwrap());
        contents.any(|bytes| bytes.windows(9).any(|word| word == b"Zebulonia"))
    };
    let mut tx = store.begin(TableId(1)).unwrap();
    tx.put_json("character/1/", Some("\"Zebulonia\"".into()))
        .unwrap();
    drop(tx.commit().unwrap());
    store.purge().unwrap();
    let mut tx = store.begin(TableId(1)).unwrap();
    tx.erase().unwrap();
    drop(tx.commit().unwrap());

    store.keep_up(Instant::now()).unwrap();
    assert!(has_a_trace());
    store
        .keep_up(Instant::now() + 2 * upkeep::BETWEEN_PURGES)
        .unwrap();
    assert!(!has_a_trace());
    store.close().unwrap();
}

/// Flips a bit in a file, zeroes a sector of it, cuts it short or deletes it.
fn damage(file: &Path, rng: &mut Seeded) -> String {
    let mut bytes = fs::read(file).unwrap();
    // Most of some files is padding, where damage would prove nothing.
    let is_data = |&byte: &u8| byte != 0 && byte != 0xFE;
    let places: Vec<_> = (0..bytes.len()).filter(|&at| is_data(&bytes[at])).collect();
    let at = *places.choose(rng).unwrap();
    let what = match rng.random_range(0..10) {
        0 => {
            fs::remove_file(file).unwrap();
            return format!("{} deleted", file.display());
        }
        1 | 2 => {
            bytes.truncate(at);
            "cut"
        }
        3 => {
            bytes.chunks_mut(512).nth(at / 512).unwrap().fill(0);
            "zeroed"
        }
        _ => {
            bytes[at] ^= 1 << rng.random_range(0..8);
            "flipped"
        }
    };
    fs::write(file, bytes).unwrap();
    format!("{} {what} at {at}", file.display())
}

/// `THRUM_TRIALS=1000 cargo test --lib damage -- --nocapture` runs more, and prints the outcomes.
#[test]
fn damage_to_any_file_is_mended_or_named_and_never_served() {
    let trials = std::env::var("THRUM_TRIALS").map_or(60, |count| count.parse().unwrap());
    let mut rng = Seeded::seed_from_u64(2);
    let mut model = Model::new();
    let first_home = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let store = open(&first_home);
        (0..100).for_each(|_| play(&store, &mut model, &mut rng));
        store.close().unwrap();
    }
    let store = open(&first_home);
    (0..20).for_each(|_| play(&store, &mut model, &mut rng));
    let sound = killed(&store);
    store.close().unwrap();

    let mut outcomes = BTreeMap::<_, usize>::new();
    for _ in 0..trials {
        let home = copy_of(sound.path());
        let mut targets = files(home.path());
        targets.retain(|file| file.metadata().unwrap().len() > 0);
        let target = targets.choose(&mut rng).unwrap();
        let done = damage(target, &mut rng);
        let outcome = outcome_of_opening(&home, &model, &done);
        let has_a_second_copy = !done.contains("/redo-") && !done.contains("/archive-");
        let is_marker = target.ends_with("store.json");
        assert!(
            outcome == "whole" || !has_a_second_copy || is_marker,
            "{done}: {outcome}"
        );
        *outcomes.entry(outcome).or_default() += 1;
    }
    println!("{outcomes:?}");
    assert_eq!(outcomes.len(), 3, "the sweep reaches every outcome");
}

fn outcome_of_opening(home: &TempDir, model: &Model, done: &str) -> &'static str {
    let store = match try_open(home.path()) {
        Ok(store) => store,
        Err(error) => {
            let said = format!("{error:#}");
            assert!(
                said.contains("damaged") || said.contains("has format"),
                "{done}: {said}"
            );
            return "refused at the start";
        }
    };
    let mut outcome = "whole";
    // The second pass shows that writing everything afresh hides nothing.
    for _ in 0..2 {
        for (&table, expected) in model {
            match records_of(&store, table) {
                Ok(records) => assert!(records == *expected, "{done}: table {table} is wrong"),
                Err(error) => {
                    assert!(error.is::<Damaged>(), "{done}: {error:#}");
                    outcome = "a table named";
                }
            }
        }
        store.purge().unwrap();
    }
    store.close().unwrap();
    outcome
}
