//! The shape of the code: what may import what. `docs/architecture.md` gives the reasons.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

/// The library's modules, each of which may use only those before it.
const LAYERS: [&str; 13] = [
    "refusal", "ids", "bounded", "text", "config", "dice", "rules", "foreign", "store", "table",
    "migrate", "discord", "terminal",
];
/// The rules that every game may build on.
const SHARED_RULES: [&str; 4] = ["common", "dice_roll", "fate", "saved_rolls"];

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The modules in a folder.
fn modules(folder: &str) -> Vec<String> {
    let paths = fs::read_dir(project(folder)).unwrap();
    let stems = paths.map(|entry| entry.unwrap().path().file_stem().unwrap().to_owned());
    let names = stems.map(|stem| stem.into_string().unwrap());
    let is_module = |name: &String| !["mod", "lib", "main"].contains(&name.as_str());
    names.filter(is_module).collect()
}

/// All the code of a module, whether that is a file or a folder, without its comments.
fn code(module: &Path) -> String {
    if module.is_dir() {
        let entries = fs::read_dir(module).unwrap();
        let files = entries.map(|entry| entry.unwrap().path());
        let sources = files.filter(|path| path.extension().is_none_or(|ending| ending == "rs"));
        return sources.map(|path| code(&path)).collect();
    }
    let text = fs::read_to_string(module.with_extension("rs")).unwrap();
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    text.lines().filter(is_code).join("\n")
}

fn assert_never_names(module: &str, path: &str) {
    let code = code(&project(module));
    let ends_there = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    let is_named = code.split(path).skip(1).any(ends_there);
    assert!(!is_named, "{module} uses {path}");
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert_eq!(
        modules("src").iter().sorted().collect_vec(),
        LAYERS.iter().sorted().collect_vec()
    );
    for (lower, higher) in LAYERS.iter().tuple_combinations() {
        assert_never_names(&format!("src/{lower}"), &format!("crate::{higher}"));
    }
    assert_never_names("src/store", "crate::rules");
}

#[test]
fn only_a_game_itself_and_the_migration_name_it() {
    let mut games = modules("src/rules");
    games.retain(|name| !SHARED_RULES.contains(&name.as_str()));
    for game in &games {
        let path = format!("rules::{game}");
        for other in modules("src/rules").iter().filter(|other| *other != game) {
            assert_never_names(&format!("src/rules/{other}"), &path);
        }
        for shared in ["src/table", "src/discord", "src/terminal"] {
            assert_never_names(shared, &path);
        }
        let uses_it =
            |feature: &&String| code(&project(&format!("commands/{feature}"))).contains(&path);
        let features = modules("commands");
        let users = features.iter().filter(uses_it).collect_vec();
        assert_eq!(users.len(), 1, "{path} is used by {users:?}");
    }
}

#[test]
fn no_feature_imports_another() {
    let modules = modules("commands");
    for (one, other) in itertools::iproduct!(&modules, &modules) {
        if one != other && other != "shared" {
            assert_never_names(&format!("commands/{one}"), &format!("crate::{other}"));
        }
    }
}
