//! The contents, the pages and the articles of `/help`.

use thrum::table::{Control, Menu};
use thrum::text::quoted;

use super::library::{self, Shelved};
use super::{Reading, Turning, Using};
use crate::shared::prelude::*;

const MOST_OPTIONS: usize = 25;

pub fn contents() -> Reply {
    let lines = library::pages().map(|topic| format!("**{}**: {}", topic.name, topic.summary));
    let mut reply = Reply::new("Thrum")
        .line(include_str!("help.md").trim_end())
        .field("Topics", lines);
    reply.controls.push(Control::Menu(Menu {
        id: Turning(None).custom_id(),
        placeholder: "Open a topic".into(),
        options: library::pages()
            .map(|topic| (topic.name.into(), topic.name.into()))
            .collect(),
    }));
    reply
}

fn button_to(topic: Topic) -> thrum::table::Button {
    Turning(Some(topic.name.into())).button(topic.name)
}

/// A topic, with selects that reach the articles on its rules.
pub fn page(topic: Topic, rules: &[Shelved], commands: &[Shelved]) -> Reply {
    let mut reply = topic.reply();
    let line = |one: &Shelved| {
        format!(
            "`{}` {}",
            one.article.name.as_str(),
            one.article.does.trim_end_matches('.')
        )
    };
    reply = reply.field("Commands", commands.iter().map(line));
    for (number, shelf) in shelves(rules).iter().enumerate() {
        let kinds = shelf.iter().map(|one| one.article.kind).dedup();
        let placeholder = format!("Look up: {}", listed(kinds, "or"));
        reply.controls.push(select(number, placeholder, shelf));
    }
    reply.button(Turning(None).button("All topics"))
}

/// The articles in runs that each fit a select, with each kind kept together if it can be.
fn shelves(articles: &[Shelved]) -> Vec<Vec<Shelved>> {
    let mut shelves: Vec<Vec<Shelved>> = Vec::new();
    let kinds = articles.chunk_by(|one, next| one.article.kind == next.article.kind);
    for run in kinds.flat_map(|kind| kind.chunks(MOST_OPTIONS)) {
        match shelves.last_mut() {
            Some(shelf) if shelf.len() + run.len() <= MOST_OPTIONS => shelf.extend_from_slice(run),
            _ => shelves.push(run.to_vec()),
        }
    }
    shelves
}

fn select(number: usize, placeholder: String, articles: &[Shelved]) -> Control {
    let option = |one: &Shelved| (one.key.to_string(), Name::fitted(&one.label).to_string());
    Control::Menu(Menu {
        id: Reading(number).custom_id(),
        placeholder,
        options: articles
            .iter()
            .unique_by(|one| one.key)
            .map(option)
            .collect(),
    })
}

pub fn article(shelved: &Shelved) -> Reply {
    let Shelved {
        article,
        topic,
        key,
        ..
    } = shelved;
    let mut reply = Reply::new(&article.name)
        .by(topic.name, article.kind)
        .line(&article.does)
        .lines(&article.details)
        .footer(article.whose);
    if let Some(action) = &article.action {
        reply = reply.button(Using(*key).button(action.label).style(Style::Main));
    }
    reply.button(button_to(*topic))
}

/// Asks which of several articles was meant.
pub fn choice(typed: &str, candidates: &[Shelved]) -> Reply {
    let line = |one: &Shelved| {
        let article = &one.article;
        format!(
            "**{}** ({}): {}",
            article.name,
            article.kind,
            article.summary()
        )
    };
    let mut reply = Reply::new(format!("{} could be any of these", quoted(typed)))
        .lines(candidates.iter().map(line));
    reply
        .controls
        .push(select(0, "Read one".into(), candidates));
    reply
}
