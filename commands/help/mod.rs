//! `/help`: each feature's page, with its commands listed from their own declarations.

use std::sync::LazyLock;

use crate::shared::feature;
use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands: || vec![help()],
    catalog: || Catalog::default().link::<Turning>(),
    ..Feature::NONE
};

/// One topic, drawn once.
struct Page {
    topic: Topic,
    /// The names of its commands, such as `fate roll`.
    commands: Vec<String>,
    reply: Reply,
}

static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| feature::all().filter_map(Page::of).collect());

impl Page {
    fn of(feature: &Feature) -> Option<Self> {
        let topic = feature.topic?;
        let mut sections = topic.page.split("\n## ");
        let introduction = sections.next().unwrap_or_default();
        let mut reply = Reply::new(format!("{}: {}", topic.name, topic.summary));
        reply = reply.lines(introduction.lines());
        for (name, text) in sections.filter_map(|section| section.split_once('\n')) {
            reply = reply.field(name, text.lines());
        }

        let commands = described((feature.commands)());
        let lines = commands
            .iter()
            .map(|(name, description)| format!("`/{name}` {description}"));
        Some(Self {
            topic,
            reply: reply.field("Commands", lines),
            commands: commands.into_iter().map(|(name, _)| name).collect(),
        })
    }
}

/// The whole name and the description of each command that can be run.
fn described(commands: Vec<Command>) -> Vec<(String, String)> {
    let description = |command: &Command| command.description.as_deref().unwrap_or_default().into();
    let mut all = Vec::new();
    for command in commands {
        if command.subcommands.is_empty() && command.slash_action.is_some() {
            all.push((command.name.to_string(), description(&command)));
        }
        for subcommand in &command.subcommands {
            let name = format!("{} {}", command.name, subcommand.name);
            all.push((name, description(subcommand)));
        }
    }
    all
}

/// How Thrum works, with examples to try
#[poise::command(slash_command)]
async fn help(
    ctx: Context<'_>,
    #[description = "A game or a command"]
    #[autocomplete = "topics"]
    topic: Option<String>,
) -> Answered {
    act(ctx, |table| Turning(topic).follow(table, &[])).await
}

async fn topics(ctx: Context<'_>, partial: &str) -> Suggestions {
    let noted = |page: &Page| Suggestion::noted(page.topic.name, page.topic.summary);
    suggest(ctx, |_| Ok(matching(partial, PAGES.iter().map(noted))))
}

/// Turning to a topic, or to the contents.
#[derive(Serialize, Deserialize)]
struct Turning(Option<String>);

impl Link for Turning {
    const KIND: &'static str = "help";

    fn follow(self, _: &mut Table, _: &[String]) -> Result<Reply> {
        let reply = match self {
            Self(Some(wanted)) => {
                let page = find(wanted.trim().trim_start_matches('/'))?;
                page.reply.clone().button(Self(None).button("All topics"))
            }
            Self(None) => contents(),
        };
        Ok(reply.private().in_place())
    }
}

/// The page of a topic, or else of a command.
fn find(wanted: &str) -> Result<&'static Page, Refusal> {
    let by_topic = pick(
        "topic",
        wanted,
        PAGES.iter().map(|page| (page.topic.name, page)),
    );
    let has_command = |page: &&Page| page.commands.iter().any(|command| command == wanted);
    by_topic.or_else(|why| PAGES.iter().find(has_command).ok_or(why))
}

fn contents() -> Reply {
    let topics = PAGES.iter().map(|page| page.topic);
    let lines = topics
        .clone()
        .map(|topic| format!("**{}**: {}", topic.name, topic.summary));
    let mut reply = Reply::new("Thrum")
        .line(include_str!("help.md").trim_end())
        .field("Topics", lines);
    for topic in topics {
        reply = reply.button(Turning(Some(topic.name.into())).button(topic.name));
    }
    reply
}
