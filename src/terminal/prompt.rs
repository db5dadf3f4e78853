//! Reading lines: at a prompt with editing and completion, or from a pipe.

use std::cell::RefCell;
use std::io::{BufRead, Write};
use std::path::Path;

use anstyle::Style;
use anyhow::Result;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::complete::Completion;
use super::paint::{harmless, inputs, on_one_line};
use super::session::Session;
use super::slash::text;

const GREETING: [&str; 6] = [
    "**Thrum**, at a table in your terminal. Try:",
    "  `/weave cast`",
    "  `/character create name:Deet preset:Mystic`",
    "  `/help`",
    "Tab completes, `:press 1` presses a button, and `:help` lists the rest.",
    "",
];

fn greet(session: &Session) -> Result<()> {
    print(GREETING.map(|line| session.painter().markdown(line, Style::new())))
}

fn print(lines: impl IntoIterator<Item = String>) -> Result<()> {
    let text: String = lines.into_iter().map(|line| line + "\n").collect();
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

/// Echoes each line before its result, and carries on after a line that fails.
pub fn replay(mut session: Session, is_alive: impl Fn() -> bool) -> Result<()> {
    greet(&session)?;
    let mut input = std::io::stdin().lock();
    let mut bytes = Vec::new();
    while !session.has_quit && is_alive() && input.read_until(b'\n', &mut bytes)? > 0 {
        let (line, ..) = encoding_rs::UTF_8.decode(&bytes);
        let line = line.trim_end_matches(['\r', '\n']);
        print([format!("> {}", harmless(line))])?;
        let mut result = session.run(line);
        if !result.is_empty() && session.open_form().is_some() {
            result.push("Answer with :fill first | second".into());
        }
        session.screen.save()?;
        print(result)?;
        bytes.clear();
    }
    Ok(())
}

pub fn converse(session: Session, folder: &Path, is_alive: impl Fn() -> bool) -> Result<()> {
    greet(&session)?;
    let session = RefCell::new(session);
    let history = folder.join("history");
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .build();
    let mut editor: Editor<Completion, FileHistory> = Editor::with_config(config)?;
    editor.set_helper(Some(Completion { session: &session }));
    if history.exists() {
        editor.load_history(&history)?;
    }
    while !session.borrow().has_quit && is_alive() {
        let prompt = format!("{} > ", session.borrow().whereabouts());
        let line = match editor.readline(&prompt) {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            line => line?,
        };
        editor.add_history_entry(&line)?;
        let result = session.borrow_mut().run(&line);
        let form = session.borrow().open_form().cloned();
        print(
            result
                .into_iter()
                .take(if form.is_some() { 1 } else { usize::MAX }),
        )?;
        if let Some(form) = form {
            let mut ask = |label: &str, value: &str| {
                editor.readline_with_initial(&format!("  {label}: "), (value, ""))
            };
            let fields: Result<_, _> = inputs(&form)
                .map(|input| ask(text(&input["label"]), &on_one_line(&input["value"])))
                .collect();
            let mut session = session.borrow_mut();
            print(fields.map_or(vec!["Form closed.".into()], |fields| session.fill(fields)))?;
            session.close_form();
        }
        session.borrow_mut().screen.save()?;
    }
    Ok(editor.save_history(&history)?)
}
