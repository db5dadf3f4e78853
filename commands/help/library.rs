//! All that `/help` can show, and finding what somebody has typed in it.

use std::sync::LazyLock;

use thrum::text::{fold, quoted, suggestion};

use super::view;
use crate::shared::article::Article;
use crate::shared::feature;
use crate::shared::prelude::*;

/// As many as a select holds.
const MOST_CANDIDATES: usize = 25;
const COMMAND: &str = "command";

/// An article, with where it belongs and how it is found.
#[derive(Clone)]
pub struct Shelved {
    pub article: Article,
    pub topic: Topic,
    /// Bare text that finds it and nothing else.
    pub label: String,
    /// What a button calls it.
    pub key: u32,
    /// Each of its names, folded.
    names: Vec<String>,
}

impl Shelved {
    fn new(article: Article, topic: Topic) -> Self {
        let name = article.name.as_str();
        let qualified = format!("{name} ({})", article.kind);
        let others = article.other_names.iter().map(Name::as_str);
        Self {
            label: name.into(),
            key: crc32fast::hash(qualified.as_bytes()),
            names: [name].into_iter().chain(others).map(fold).collect(),
            article,
            topic,
        }
    }

    fn qualified_name(&self) -> String {
        format!("{} ({})", self.article.name.as_str(), self.article.kind)
    }
}

/// Everything that is the same at every table, made once.
struct Library {
    pages: Vec<(Topic, Reply)>,
    articles: Vec<Shelved>,
}

static LIBRARY: LazyLock<Library> = LazyLock::new(Library::new);

impl Library {
    fn new() -> Self {
        let mut pages = Vec::new();
        let mut articles = Vec::new();
        for feature in feature::all() {
            let Some(topic) = feature.topic else {
                continue;
            };
            let shelve = |all: Vec<_>| {
                all.into_iter()
                    .map(|one| Shelved::new(one, topic))
                    .collect_vec()
            };
            let rules = shelve((feature.articles)());
            let commands = shelve(command_articles((feature.commands)()));
            pages.push((topic, view::page(topic, &rules, &commands)));
            articles.extend(rules.into_iter().chain(commands));
        }
        let topics = pages.iter().map(|(topic, _)| fold(topic.name));
        let names = articles
            .iter()
            .flat_map(|one| one.names.iter().cloned().unique());
        let uses = topics.chain(names).counts();
        for one in &mut articles {
            if uses[&one.names[0]] > 1 {
                one.label = one.qualified_name();
            }
        }
        Self { pages, articles }
    }
}

/// An article on each command that can be run, from its own declaration.
fn command_articles(commands: Vec<Command>) -> Vec<Article> {
    let article = |name: String, command: &Command| {
        let options = command.parameters.iter().map(|option| {
            let need = if option.required { " (needed)" } else { "" };
            let description = option.description.as_deref().unwrap_or_default();
            format!("`{}`{need}: {description}", option.name)
        });
        let does = command.description.as_deref().unwrap_or_default();
        Article::new(COMMAND, format!("/{name}"), format!("{does}."))
            .lines(options)
            .commands(&[&name])
    };
    let mut articles = Vec::new();
    for command in commands {
        if command.subcommands.is_empty() && command.slash_action.is_some() {
            articles.push(article(command.name.to_string(), &command));
        }
        for subcommand in &command.subcommands {
            articles.push(article(
                format!("{} {}", command.name, subcommand.name),
                subcommand,
            ));
        }
    }
    articles
}

pub fn pages() -> impl Iterator<Item = Topic> + Clone {
    LIBRARY.pages.iter().map(|(topic, _)| *topic)
}

/// What the table, and the person's character, have added.
pub fn of_table(table: &Table) -> Result<Vec<Shelved>> {
    let mut own = Vec::new();
    for (feature, topic) in feature::all().filter_map(|one| Some((one, one.topic?))) {
        let articles = (feature.table_articles)(table)?.into_iter();
        own.extend(articles.map(|article| Shelved::new(article, topic)));
    }
    Ok(own)
}

/// The articles with a name that has what was typed in it, those that start with it first.
pub fn likely<'a>(typed: &str, own: &'a [Shelved]) -> Vec<&'a Shelved> {
    let wanted = if typed.trim().is_empty() {
        String::new()
    } else {
        fold(typed)
    };
    let place = |one: &Shelved| one.names.iter().filter_map(|name| name.find(&wanted)).min();
    let all = LIBRARY.articles.iter().chain(own);
    let placed = all.filter_map(|one| Some((place(one)? > 0, one)));
    let best_first = placed.sorted_by_key(|(is_inside, _)| *is_inside);
    best_first
        .map(|(_, one)| one)
        .take(MOST_CANDIDATES)
        .collect()
}

pub enum Found {
    Page(&'static Reply),
    Article(Box<Shelved>),
    Several(Vec<Shelved>),
}

/// A whole name comes before a part of one, and at each of those a page comes before an article.
pub fn find(typed: &str, table: &Table) -> Result<Found> {
    let wanted = fold(typed);
    let page_where = |is_it: &dyn Fn(&str) -> bool| {
        let pages = LIBRARY.pages.iter();
        let only = pages
            .filter(|(topic, _)| is_it(&fold(topic.name)))
            .exactly_one();
        only.ok().map(|(_, page)| Found::Page(page))
    };
    if let Some(page) = page_where(&|name| name == wanted) {
        return Ok(page);
    }

    let own = of_table(table)?;
    let all = LIBRARY.articles.iter().chain(&own);
    let is_called =
        |one: &&Shelved| one.names.contains(&wanted) || fold(&one.qualified_name()) == wanted;
    let mut candidates = all.clone().filter(is_called).collect_vec();
    if candidates.is_empty() {
        let as_a_command = format!("/{wanted}");
        candidates.extend(all.clone().filter(|one| one.names[0] == as_a_command));
    }
    if candidates.is_empty() {
        let bare = wanted.trim_start_matches('/');
        if let Some(page) = page_where(&|name| name.starts_with(bare)) {
            return Ok(page);
        }
        candidates = likely(typed, &own);
    }
    match candidates[..] {
        [] => {
            let topics = pages().map(|topic| topic.name);
            let names = topics
                .chain(all.map(|one| one.article.name.as_str()))
                .collect_vec();
            refuse!(
                "No topic is called {}.{}",
                quoted(typed),
                suggestion(typed, &names)
            )
        }
        [only] => Ok(Found::Article(only.clone().into())),
        _ => Ok(Found::Several(
            candidates
                .into_iter()
                .take(MOST_CANDIDATES)
                .cloned()
                .collect(),
        )),
    }
}

pub fn with_key(key: u32, table: &Table) -> Result<Shelved> {
    if let Some(found) = LIBRARY.articles.iter().find(|one| one.key == key) {
        return Ok(found.clone());
    }
    let found = of_table(table)?.into_iter().find(|one| one.key == key);
    found.ok_or_else(|| refusal!("That is no longer at this table. Run `/help` again.").into())
}
