//! `/recap`: one game session as a list of outcomes, and the notes that a GM adds to it.

use std::iter::Peekable;

use thrum::table::{Audience, Readers, Recap};

use super::episodes::{self, Episode};
use crate::shared::prelude::*;

const SCENE_BREAK: &str = "⁂";

/// Tell the story of this channel's game session so far
#[poise::command(slash_command)]
pub async fn recap(
    ctx: Context<'_>,
    #[description = "The session before this one"] last: Option<bool>,
    #[description = "Show it to the whole channel"] public: Option<bool>,
) -> Answered {
    act(ctx, |table| {
        let mut sessions = Sessions(episodes::newest_first(table).peekable());
        let current = sessions.next(table)?;
        let (title, lines) = match last {
            Some(false) => ("This session", current),
            None if !current.is_empty() => ("This session", current),
            _ => ("Last session", sessions.next_with_a_story(table)?),
        };
        if lines.is_empty() {
            return Ok(Reply::new("There is nothing to tell yet")
                .line(
                    "A session begins with `/gm session`. Its rolls, spells and notes are told \
                    here.",
                )
                .private());
        }
        Ok(Reply::new(title)
            .lines(lines)
            .private_if(public != Some(true)))
    })
    .await
}

/// Episodes, newest first, to be cut into sessions.
struct Sessions<I: Iterator>(Peekable<I>);

impl<I: Iterator<Item = Result<Episode>>> Sessions<I> {
    /// As [`Sessions::next`], passing over any in which nothing happened.
    fn next_with_a_story(&mut self, table: &Table) -> Result<Vec<String>> {
        loop {
            let lines = self.next(table)?;
            if !lines.is_empty() || self.0.peek().is_none() {
                return Ok(lines);
            }
        }
    }

    /// The lines of the next session back, oldest first.
    fn next(&mut self, table: &Table) -> Result<Vec<String>> {
        let mut lines: Vec<String> = Vec::new();
        for episode in self.0.by_ref() {
            match outcome(&episode?, table)? {
                Recap::SessionStarts => break,
                Recap::SceneEnds if lines.last().is_some_and(|last| last != SCENE_BREAK) => {
                    lines.push(SCENE_BREAK.into());
                }
                Recap::Outcome(line) | Recap::Also(line) => lines.push(line),
                Recap::SceneEnds | Recap::Nothing | Recap::Void => {}
            }
        }
        lines.pop_if(|first| first == SCENE_BREAK);
        lines.reverse();
        Ok(lines)
    }
}

/// What an episode came to. A recap is made to be shared, so it reads as the table does, whoever
/// asks for it.
fn outcome(episode: &Episode, table: &Table) -> Result<Recap> {
    let mut parts = Vec::new();
    for moment in &episode.moments {
        let (action, event) = (&moment.action, moment.event());
        let channel = event.elsewhere.unwrap_or(action.channel);
        let is_here = channel == table.place.channel;
        // A thread keeps its channel's time.
        let keeps_time = is_here || channel == table.place.home();
        if moment.is_undone || event.readers != Readers::Everyone || !keeps_time {
            continue;
        }
        match table.view_of(&action.cast, Audience::Table).recap(event)? {
            boundary @ (Recap::SessionStarts | Recap::SceneEnds) => return Ok(boundary),
            _ if !is_here => {}
            Recap::Outcome(line) if event.card.is_some() => parts = vec![line],
            Recap::Outcome(line) | Recap::Also(line) => parts.push(line),
            Recap::Void => parts.clear(),
            Recap::Nothing => {}
        }
    }
    parts.retain(|part| !part.is_empty());
    Ok(match parts.join(" · ").replace('\n', " ") {
        line if line.is_empty() => Recap::Nothing,
        line => Recap::Outcome(line),
    })
}

/// Write a line of the story, for everyone to read in the recap
#[poise::command(slash_command)]
pub async fn note(
    ctx: Context<'_>,
    #[description = "Such as: The party reaches Stone-in-the-Wood by night"] text: String,
) -> Answered {
    act(ctx, |table| {
        table.require_gm("write a note for the recap")?;
        table.tell_story();
        table.announce(Note(Passage::new(&text, "The note")?), &[])
    })
    .await
}

#[derive(Serialize, Deserialize)]
pub struct Note(Passage);

impl Event for Note {
    const KIND: &'static str = "note";

    fn tell(&self, _: &View) -> Reply {
        Reply::note(format!("📜 {}", self.0))
    }
}
