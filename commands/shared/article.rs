//! An article of `/help`: one named thing in the rules, and a way to use it.

use std::fmt::Display;
use std::sync::Arc;

use super::prelude::*;

type Run = dyn Fn(&mut Table, &[String]) -> Result<Reply> + Send + Sync;

/// What `/help` says of one thing. Every string but the names is Markdown.
#[derive(Clone)]
pub struct Article {
    pub name: Name,
    /// Other things that it may be looked up as.
    pub other_names: Vec<Name>,
    /// What sort of thing it is, such as `Secret`.
    pub kind: &'static str,
    /// What it does, in a sentence or two.
    pub does: String,
    pub details: Vec<String>,
    pub whose: &'static str,
    pub action: Option<Action>,
}

/// The button that uses what an article is about.
#[derive(Clone)]
pub struct Action {
    pub label: &'static str,
    /// What it asks first. `run` is given the answers.
    pub form: Option<Form>,
    pub run: Arc<Run>,
}

/// Whose rule something is, if a table has added it.
pub const THE_TABLES_OWN: &str = "This table's own";

impl Article {
    /// `name` is bare text.
    pub fn new(kind: &'static str, name: impl AsRef<str>, does: impl Display) -> Self {
        Self {
            name: Name::fitted(name.as_ref()),
            other_names: Vec::new(),
            kind,
            does: does.to_string(),
            details: Vec::new(),
            whose: "",
            action: None,
        }
    }

    pub fn also_called(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = names.into_iter().map(|name| Name::fitted(name.as_ref()));
        self.other_names.extend(names);
        self
    }

    pub fn lines(mut self, lines: impl IntoIterator<Item = impl Display>) -> Self {
        let lines = lines.into_iter().map(|line| line.to_string());
        self.details.extend(lines);
        self
    }

    pub fn line(self, line: impl Display) -> Self {
        self.lines([line])
    }

    pub fn costs(self, cost: impl Display) -> Self {
        self.line(format!("**Costs** {cost}."))
    }

    pub fn needs(self, need: impl Display) -> Self {
        self.line(format!("**Needs** {need}."))
    }

    /// Names the commands that use it, which Discord makes tappable.
    pub fn commands(self, names: &[&str]) -> Self {
        let mentions = names.iter().map(|name| format!("`/{name}`"));
        self.line(format!("**Use** {}.", listed(mentions, "or")))
    }

    /// Says whose rule it is, unless that has been said already.
    pub fn by(mut self, whose: &'static str) -> Self {
        if self.whose.is_empty() {
            self.whose = whose;
        }
        self
    }

    pub fn button(
        self,
        label: &'static str,
        run: impl Fn(&mut Table) -> Result<Reply> + Send + Sync + 'static,
    ) -> Self {
        let action = Action {
            label,
            form: None,
            run: Arc::new(move |table, _| run(table)),
        };
        Self {
            action: Some(action),
            ..self
        }
    }

    /// A button that opens `form`. `run` is given one answer for each of its fields.
    pub fn button_asking(
        self,
        label: &'static str,
        form: Form,
        run: impl Fn(&mut Table, &[String]) -> Result<Reply> + Send + Sync + 'static,
    ) -> Self {
        let action = Action {
            label,
            form: Some(form),
            run: Arc::new(run),
        };
        Self {
            action: Some(action),
            ..self
        }
    }

    /// Its first sentence, for a list.
    pub fn summary(&self) -> &str {
        first_sentence(&self.does)
    }
}

/// The first sentence of some Markdown, without its full stop.
pub fn first_sentence(text: &str) -> &str {
    let first = text.split(". ").next().unwrap_or_default();
    first.trim_end_matches('.')
}

/// Credits each of some articles that has no credit of its own.
pub fn all_by(whose: &'static str, articles: impl IntoIterator<Item = Article>) -> Vec<Article> {
    articles.into_iter().map(|one| one.by(whose)).collect()
}

/// The answer in a field that may be left empty.
pub fn given(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|typed| !typed.is_empty())
}
