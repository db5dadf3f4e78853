//! `/log`: the journal's events, worded for whoever is reading.

use thrum::store::journal::MOST_ENTRIES;
use thrum::table::{Action, Audience, Readers, Recorded};
use thrum::text::{clip, utc};

use super::episodes::{self, Episode, Moment};
use crate::shared::prelude::*;

const A_PAGE: usize = 6;
/// The most of one entry that a page shows.
const LONGEST_ENTRY: usize = 700;
const LONGEST_HEADING: usize = 150;
/// Where the newest page starts.
const THE_END: u64 = u64::MAX;

/// Page through what has happened, with the dice, or save it as a file
#[poise::command(slash_command)]
pub async fn log(
    ctx: Context<'_>,
    #[description = "Only what concerns this character"]
    #[autocomplete = "complete::target"]
    character: Option<String>,
    #[description = "Every channel: all of it for a GM, and your own actions for a player"]
    everywhere: Option<bool>,
    #[description = "Save what was public as a Markdown file"] export: Option<bool>,
) -> Answered {
    act(ctx, |table| {
        let character = character.map(|named| table.find(&named)).transpose()?;
        let filter = Filter {
            everywhere: everywhere.unwrap_or(character.is_some()),
            character: character.map(|actor| actor.id),
        };
        if export == Some(true) {
            return as_a_file(table, filter);
        }
        page(table, filter, THE_END)
    })
    .await
}

#[derive(Clone, Copy)]
struct Filter {
    character: Option<CharacterId>,
    everywhere: bool,
}

/// One card or one command, as one audience may read it.
struct Told {
    number: u64,
    at: i64,
    heading: String,
    lines: Vec<String>,
}

/// Reads the journal for the person who asked, or for a file that they will share.
struct Reader<'t, 'a> {
    table: &'t Table<'a>,
    audience: Audience,
    filter: Filter,
}

impl Reader<'_, '_> {
    /// The entries numbered below `before` that have anything for the audience, newest first.
    fn entries(&self, before: u64) -> impl Iterator<Item = Result<Told>> {
        let episodes = episodes::newest_first(self.table);
        let wanted = episodes.filter_ok(move |episode| episode.number < before);
        wanted.filter_map(|episode| episode.and_then(|episode| self.tell(&episode)).transpose())
    }

    /// A card is told as it last stood, with the notes on the steps that led there. A press that
    /// was undone is left out, unless the whole card was.
    fn tell(&self, episode: &Episode) -> Result<Option<Told>> {
        let is_undone = episode.moments.iter().all(|moment| moment.is_undone);
        let mut moments = episode.moments.iter().collect_vec();
        moments.retain(|moment| moment.is_undone == is_undone && self.is_in_reach(moment));
        let (Some(first), Some(last)) = (moments.first(), moments.last()) else {
            return Ok(None);
        };

        let mut parts = Vec::new();
        let mut has_last_state = false;
        for moment in moments
            .iter()
            .rev()
            .filter(|moment| self.may_read(moment.event()))
        {
            let event = moment.event();
            let told = self
                .table
                .view_of(&moment.action.cast, self.audience)
                .tell(event)?;
            let is_state = event.card.is_some() && !told.heading.is_empty();
            if !(is_state && has_last_state) {
                parts.push(marked(event.readers, &told));
            }
            has_last_state |= is_state;
        }
        // Under a character's name, even this much would say whose the roll was.
        let is_hidden = matches!(first.event().readers, Readers::Gms { .. });
        if parts.is_empty() && is_hidden && self.filter.character.is_none() {
            parts.push("A hidden roll".into());
        }
        let lines = parts.iter().rev().flat_map(|part| part.lines()).dedup();
        let lines = lines.map(String::from).collect_vec();
        Ok((!lines.is_empty()).then(|| Told {
            number: episode.number,
            at: last.action.at,
            heading: self.heading(&first.action) + if is_undone { " (undone)" } else { "" },
            lines,
        }))
    }

    /// Thrum cannot tell which channels a player can read, so elsewhere they see only what they
    /// did.
    fn is_in_reach(&self, moment: &Moment) -> bool {
        let (table, action) = (self.table, &moment.action);
        let view = table.view_of(&action.cast, self.audience);
        if self.filter.character.is_some_and(|id| !view.knows(id)) {
            return false;
        }
        let is_here = moment.event().elsewhere.unwrap_or(action.channel) == table.place.channel;
        let is_own = action.person.id == table.person.id;
        is_here || (self.filter.everywhere && (is_own || table.is_gm))
    }

    fn may_read(&self, event: &Recorded) -> bool {
        match self.audience {
            Audience::Table => event.readers == Readers::Everyone,
            _ => event
                .readers
                .include(self.table.person.id, self.table.is_gm),
        }
    }

    /// Something that was done in private, or elsewhere, may still have settled a card here.
    fn heading(&self, action: &Action) -> String {
        let is_own = self.audience != Audience::Table && action.person.id == self.table.person.id;
        let is_in_reach = action.channel == self.table.place.channel || self.filter.everywhere;
        match is_own || (is_in_reach && !action.is_private) {
            true if action.label.starts_with('/') => {
                format!("{}, {}", action.person.name, action.label)
            }
            true => action.person.name.to_string(),
            false => "Meanwhile".into(),
        }
    }
}

/// An event's words, headed by who else could read them.
fn marked(readers: Readers, told: &Reply) -> String {
    let text = told.text().join("\n");
    match readers {
        _ if text.is_empty() => text,
        Readers::Everyone => text,
        Readers::Only(_) => format!("(private) {text}"),
        Readers::Gms { .. } => format!("(hidden) {text}"),
    }
}

fn page(table: &Table, filter: Filter, before: u64) -> Result<Reply> {
    let reader = Reader {
        table,
        audience: table.own_audience(),
        filter,
    };
    // One action can end several cards, and their entries stay on one page.
    let mut entries: Vec<Told> = Vec::new();
    let mut next_older = None;
    for told in reader.entries(before) {
        let told = told?;
        if entries.len() >= A_PAGE
            && entries
                .last()
                .is_some_and(|last| last.number != told.number)
        {
            next_older = Some(told.number);
            break;
        }
        entries.push(told);
    }

    let title = if entries.is_empty() {
        "Nothing has happened yet"
    } else {
        "What happened"
    };
    let footer = format!("Oldest first. A server keeps its last {MOST_ENTRIES} actions.");
    let mut reply = Reply::new(title).footer(footer);
    for told in entries.iter().rev() {
        let text = clip(&told.lines.join("\n"), LONGEST_ENTRY);
        let time = format!("<t:{}:f>", told.at);
        reply = reply.field(clip(&told.heading, LONGEST_HEADING), [text, time]);
    }
    let link = |before| LogPage(before, filter.character, filter.everywhere);
    if let Some(number) = next_older {
        reply = reply.button(link(number + 1).button("Older"));
    }
    if before != THE_END {
        reply = reply.button(link(THE_END).button("Newest"));
    }
    Ok(reply.private().in_place())
}

/// The file is made to be shared, so it holds nothing that was private, not even the reader's own.
fn as_a_file(table: &Table, filter: Filter) -> Result<Reply> {
    let reader = Reader {
        table,
        audience: Audience::Table,
        filter,
    };
    let entries: Vec<_> = reader.entries(THE_END).try_collect()?;
    let mut text = String::from("# What happened\n");
    for told in entries.iter().rev() {
        let lines = clip(&told.lines.join("  \n"), LONGEST_ENTRY);
        text += &format!("\n### {}: {}\n\n{lines}\n", utc(told.at), told.heading);
    }
    Ok(Reply::new("The log is saved")
        .line("It holds only what was public.")
        .attach("log.md", text.into())
        .private())
}

/// The entries numbered below some number, perhaps for one character, and whether from every
/// channel.
#[derive(Serialize, Deserialize)]
pub struct LogPage(u64, Option<CharacterId>, bool);

impl Link for LogPage {
    const KIND: &'static str = "log";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let Self(before, character, everywhere) = self;
        page(
            table,
            Filter {
                character,
                everywhere,
            },
            before,
        )
    }
}
