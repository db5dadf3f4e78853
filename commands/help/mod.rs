//! `/help`: each feature's page, and an article on anything that has a name.

mod library;
mod view;

use library::{Found, Shelved};

use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands: || vec![help()],
    catalog: || {
        Catalog::default()
            .link::<Turning>()
            .link::<Reading>()
            .link::<Using>()
    },
    ..Feature::NONE
};

/// How Thrum works, or any rule, spell or command by its name
#[poise::command(slash_command)]
async fn help(
    ctx: Context<'_>,
    #[description = "A game, a command, or anything in the rules, such as: Wrack"]
    #[autocomplete = "topics"]
    topic: Option<String>,
) -> Answered {
    act(ctx, |table| Turning(topic).follow(table, &[])).await
}

async fn topics(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let pages = library::pages().map(|topic| Suggestion::noted(topic.name, topic.summary));
        let mut suggestions = matching(partial, pages);
        let own = library::of_table(table)?;
        let articles = library::likely(partial, &own).into_iter();
        suggestions
            .extend(articles.map(|one| Suggestion::noted(&one.label, one.article.summary())));
        Ok(suggestions)
    })
}

/// Turning to whatever has a name, or else to the topic that was picked, or else to the contents.
#[derive(Serialize, Deserialize)]
struct Turning(Option<String>);

impl Link for Turning {
    const KIND: &'static str = "help";

    fn follow(self, table: &mut Table, picked: &[String]) -> Result<Reply> {
        let Some(wanted) = self.0.or(picked.first().cloned()) else {
            return Ok(view::contents().private().in_place());
        };
        let reply = match library::find(&wanted, table)? {
            Found::Page(page) => page.clone(),
            Found::Article(one) => view::article(&one),
            Found::Several(candidates) => view::choice(&wanted, &candidates),
        };
        Ok(reply.private().in_place())
    }
}

/// A select of articles, whose options are their keys. Its number tells it from others.
#[derive(Serialize, Deserialize)]
struct Reading(usize);

impl Link for Reading {
    const KIND: &'static str = "read";

    fn follow(self, table: &mut Table, input: &[String]) -> Result<Reply> {
        let key = input.concat().parse().unwrap_or_default();
        Ok(view::article(&library::with_key(key, table)?)
            .private()
            .in_place())
    }
}

/// The button of the article with this key.
#[derive(Serialize, Deserialize)]
struct Using(u32);

impl Link for Using {
    const KIND: &'static str = "use";

    fn follow(self, table: &mut Table, input: &[String]) -> Result<Reply> {
        let Shelved { article, .. } = library::with_key(self.0, table)?;
        let Some(action) = article.action else {
            refuse!("That can no longer be used from here.");
        };
        match action.form {
            Some(form) if input.len() != form.fields.len() => Ok(self.ask(form)),
            _ => (action.run)(table, input),
        }
    }
}
