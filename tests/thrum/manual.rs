//! The README, the manual and `/help` stay true: their examples run, and what is generated is
//! current. `THRUM_REWRITE=1 cargo test manual` writes the generated files again.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;

use crate::harness::{Host, Terminal, prepared};

fn project(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Every command that can be run, by its full name.
pub fn leaves(commands: &Value) -> Vec<(String, Value)> {
    let name = |node: &Value| node["name"].as_str().unwrap().to_owned();
    let of_command = |command: &Value| match items(&command["options"]) {
        subcommands @ [first, ..] if first["type"] == 1 => subcommands
            .iter()
            .map(|sub| (format!("/{} {}", name(command), name(sub)), sub.clone()))
            .collect(),
        _ => vec![(format!("/{}", name(command)), command.clone())],
    };
    items(commands).iter().flat_map(of_command).collect()
}

fn assert_current(file: &str, generated: &str) {
    if std::env::var_os("THRUM_REWRITE").is_some() {
        std::fs::write(project(file), generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(project(file)).unwrap() == generated,
        "{file} is out of date: run THRUM_REWRITE=1 cargo test manual"
    );
}

#[tokio::test]
async fn the_command_reference_is_current() {
    let mut page = String::from(
        "# Commands\n\nGenerated from the commands that the bot registers. Options in bold are \
         required.\n",
    );
    for (group, commands) in &leaves(&Host::start().await.commands)
        .into_iter()
        .chunk_by(|(name, _)| name.split(' ').next().unwrap().to_owned())
    {
        writeln!(page, "\n## {group}").unwrap();
        for (name, command) in commands {
            writeln!(
                page,
                "\n`{name}`: {}.",
                command["description"].as_str().unwrap()
            )
            .unwrap();
            for (at, option) in items(&command["options"]).iter().enumerate() {
                let gap = if at == 0 { "\n" } else { "" };
                let mark = if option["required"] == true { "**" } else { "" };
                let choices = items(&option["choices"])
                    .iter()
                    .map(|choice| choice["name"].as_str().unwrap())
                    .join("; ");
                let choices = if choices.is_empty() {
                    choices
                } else {
                    format!(" ({choices})")
                };
                writeln!(
                    page,
                    "{gap}- {mark}`{}`{mark}: {}{choices}",
                    option["name"].as_str().unwrap(),
                    option["description"].as_str().unwrap()
                )
                .unwrap();
            }
        }
    }
    assert_current("docs/commands.md", &page);
}

/// The lines of a page's `thrum` blocks.
fn examples(page: &str) -> String {
    page.split("```thrum\n")
        .skip(1)
        .map(|block| block.split("```").next().unwrap())
        .collect()
}

#[test]
fn every_example_in_the_manual_runs() {
    let pages = std::fs::read_dir(project("docs"))
        .unwrap()
        .map(|page| page.unwrap().path())
        .filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let scripts = pages
        .chain([project("README.md")])
        .map(|page| examples(&std::fs::read_to_string(page).unwrap()))
        .filter(|script| !script.is_empty());
    assert!(scripts.inspect(|script| drop(prepared(script))).count() >= 8);
}

#[tokio::test]
async fn help_lists_every_command_and_its_examples_run() {
    let contents = prepared("").say("/help");
    let topics = contents
        .lines()
        .filter_map(|line| Some(line.strip_prefix("┃   ")?.split_once(':')?.0));
    let pages = topics
        .map(|topic| prepared("").say(&format!("/help topic:{topic}")))
        .collect_vec();
    for page in &pages {
        let tried = page
            .lines()
            .skip_while(|line| *line != "┃ Try")
            .skip(1)
            .map_while(|line| line.strip_prefix("┃   "))
            .join("\n");
        assert!(!tried.is_empty() && !page.contains("in-full.txt"), "{page}");
        prepared(&tried);
    }
    for (name, _) in leaves(&Host::start().await.commands)
        .iter()
        .filter(|(name, _)| name != "/help")
    {
        assert!(
            pages.iter().any(|page| page.contains(&format!("{name} "))),
            "{name} is not in /help"
        );
    }
}

#[test]
fn the_picture_in_the_readme_is_real_output() {
    let mut terminal = Terminal::new(1);
    let script = examples(&std::fs::read_to_string(project("README.md")).unwrap());
    let (setup, shown) = script.split_once("# The picture starts here.\n").unwrap();
    terminal.run(setup);
    let mut lines = Vec::new();
    for line in shown.lines() {
        let exchange = format!("> {line}\n{}", terminal.say(line));
        lines.extend(exchange.lines().map(|line| thrum::text::clip(line, 72)));
    }
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap() * 85 / 10 + 32;
    let height = lines.len() * 19 + 28;
    let mut picture = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" \
            height=\"{height}\" font-family=\"monospace\" font-size=\"14\">\n"
    );
    writeln!(
        picture,
        "<rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#23242c\"/>"
    )
    .unwrap();
    for (at, line) in lines.iter().enumerate() {
        let colour = match line.chars().next() {
            Some('>') => "#ffcd5a",
            Some('┃') => "#e8e8f0",
            _ => "#a79ff0",
        };
        let text = line.replace('&', "&amp;").replace('<', "&lt;");
        writeln!(
            picture,
            "<text x=\"16\" y=\"{}\" fill=\"{colour}\" xml:space=\"preserve\">{text}</text>",
            28 + at * 19
        )
        .unwrap();
    }
    assert_current("docs/exchange.svg", &(picture + "</svg>\n"));
}
