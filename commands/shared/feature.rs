//! How a game, or any other part of Thrum, plugs in.

use thrum::discord::{Answered, Command, Context};
use thrum::rules::Pages;
use thrum::rules::common::{Character, HouseRule};
use thrum::rules::fate::Vocabulary;
use thrum::table::{Button, Catalog, PageLine, Reply, Result, Table, TimePassed};

use thrum::text::Name;

use super::article::Article;
use super::collection::{Belongings, Collection};

/// All that one feature adds to Thrum. Declare it with `..Feature::NONE` for what it leaves out.
pub struct Feature {
    /// Its slash commands.
    pub commands: fn() -> Vec<Command>,
    /// Its cards, links, events and presets.
    pub catalog: fn() -> Catalog,
    /// Its page of `/help`.
    pub topic: Option<Topic>,
    /// Its articles of `/help`, one for each thing that its rules name.
    pub articles: fn() -> Vec<Article>,
    /// The same for what the table, or the person's character, has added.
    pub table_articles: fn(&Table) -> Result<Vec<Article>>,
    /// Its own kinds of record, which a server's export then holds.
    pub collections: fn() -> Vec<Collection>,
    /// Its records that go with a character into their export.
    pub belongings: Option<Belongings>,
    /// Its switches for `/gm rules`.
    pub house_rules: &'static [HouseRule],
    /// Its page of the sheet, if people write that as a line.
    pub page: Option<&'static PageLine>,
    /// The skills, powers and stunts that it adds to the Fate page.
    pub fate_words: fn(&Table) -> Result<Vocabulary>,
    /// Its contests that a stunt can be made for.
    pub occasions: fn() -> Vec<Occasion>,
    /// Adds its part of `/character show`.
    pub sheet: fn(&Character, Reply) -> Reply,
    /// A character's numbers that change in play, for `/gm party`.
    pub condition: fn(&Character) -> Vec<String>,
    /// The same for the board, as short as they can be put.
    pub on_board: fn(&Character) -> Vec<String>,
    /// What game time will end on its page, a line each.
    pub running: fn(&Character) -> Vec<String>,
    /// A button to offer a GM who has just let time pass.
    pub after_time: fn(&Table, &TimePassed) -> Result<Option<Button>>,
}

impl Feature {
    pub const NONE: Self = Self {
        commands: Vec::new,
        catalog: Catalog::default,
        topic: None,
        articles: Vec::new,
        table_articles: |_| Ok(Vec::new()),
        collections: Vec::new,
        belongings: None,
        house_rules: &[],
        page: None,
        fate_words: |_| Ok(Vocabulary::default()),
        occasions: Vec::new,
        sheet: |_, sheet| sheet,
        condition: |_| Vec::new(),
        on_board: |_| Vec::new(),
        running: |_| Vec::new(),
        after_time: |_, _| Ok(None),
    };
}

/// A kind of contest in which a stunt can add itself.
pub struct Occasion {
    /// What `/character stunt` offers it as.
    pub choice: String,
    /// What the stunt stores.
    pub name: Name,
}

/// A page of `/help`.
#[derive(Clone, Copy)]
pub struct Topic {
    pub name: &'static str,
    pub summary: &'static str,
    /// Markdown, where `## ` starts a section. A test runs the lines of the section called Try.
    pub page: &'static str,
}

impl Topic {
    /// The page, with a field for each of its sections.
    pub fn reply(&self) -> Reply {
        let mut sections = self.page.split("\n## ");
        let introduction = sections.next().unwrap_or_default();
        let mut reply = Reply::new(format!("{}: {}", self.name, self.summary));
        reply = reply.lines(introduction.lines());
        for (name, text) in sections.filter_map(|section| section.split_once('\n')) {
            reply = reply.field(name, text.lines());
        }
        reply
    }
}

/// A command that is only a name for its subcommands.
pub fn group(name: &'static str, description: &'static str, subcommands: Vec<Command>) -> Command {
    Command {
        description: Some(description.into()),
        ..under(name, subcommands)
    }
}

/// More subcommands for a [`group`] that another feature declares.
pub fn under(name: &'static str, subcommands: Vec<Command>) -> Command {
    #[poise::command(slash_command)]
    async fn bare(_: Context<'_>) -> Answered {
        thrum::refuse!("That command needs one of its subcommands.")
    }
    Command {
        name: name.into(),
        qualified_name: name.into(),
        subcommands,
        ..bare()
    }
}

pub fn all() -> impl Iterator<Item = &'static Feature> {
    crate::FEATURES.iter().copied()
}

/// Every command. A group's own subcommands come before those that other features add.
pub fn commands() -> Vec<Command> {
    let (mut commands, additions): (Vec<_>, Vec<_>) = all()
        .flat_map(|feature| (feature.commands)())
        .partition(|command| command.description.is_some());
    for addition in additions {
        match commands
            .iter_mut()
            .find(|group| group.name == addition.name)
        {
            Some(group) => group.subcommands.extend(addition.subcommands),
            None => commands.push(addition),
        }
    }
    commands
}

pub fn catalog() -> Catalog {
    let catalogs = all().map(|feature| (feature.catalog)());
    catalogs.fold(Catalog::built_in(), Catalog::merged)
}

pub fn collections() -> Vec<Collection> {
    all().flat_map(|feature| (feature.collections)()).collect()
}

/// The pages that are written as lines, in the order of the sheet.
pub fn pages() -> Vec<&'static PageLine> {
    let mut pages: Vec<_> = all().filter_map(|feature| feature.page).collect();
    pages.sort_by_key(|page| Pages::KEYS.iter().position(|key| *key == page.key));
    pages
}
