//! `/undo`, and the words for what it put back.

use serenity::all::User;
use thrum::rules::common::Change;
use thrum::table::card::{StoredCard, Visibility};
use thrum::table::{Readers, Recorded, Restored, Undone};

use crate::shared::prelude::*;

/// Of one sheet's changes.
const MOST_NAMED: usize = 8;

/// Take back your last action in this channel, or as a GM anyone's
#[poise::command(slash_command)]
pub async fn undo(
    ctx: Context<'_>,
    #[description = "As a GM: this person's last action, and not the newest"] person: Option<User>,
) -> Answered {
    act(ctx, |table| {
        let person = person.map(|user| PersonId(user.id.get()));
        let Undone {
            action,
            restored,
            cards,
        } = table.undo_last(person)?;
        let is_own = action.person.id == table.person.id;
        // Undoing a roll, or somebody else's action, is always announced.
        let is_private = action.is_private && !action.rolled && is_own;
        let is_told = is_private || !action.is_private;
        let may_be_quoted = |event: &&Recorded| {
            event.elsewhere.is_none() && (is_private || event.readers == Readers::Everyone)
        };
        let details = Details {
            quoted: action.events.iter().rfind(may_be_quoted).cloned(),
            label: action.label,
            restored,
        };
        let event = UndoEvent {
            by: table.person.name.clone(),
            whose: (!is_own).then_some(action.person.name),
            details: is_told.then_some(details),
        };
        if is_private {
            return table.announce_privately(event, &[]);
        }
        let reply = table.announce(event, &[])?;
        match reopened(table, cards).filter(|_| is_told) {
            Some(card) => Ok(table.draw_card(card)?.headed_by(reply.text().join("\n"))),
            None => Ok(reply),
        }
    })
    .await
}

/// The card here that is open again, whose own message may have lost its buttons.
fn reopened(table: &Table, mut cards: Vec<StoredCard>) -> Option<StoredCard> {
    cards.retain(|card| {
        card.place.channel == table.place.channel && card.visibility != Visibility::Private
    });
    cards.into_iter().min_by_key(|card| !card.is_waiting())
}

#[derive(Serialize, Deserialize)]
pub struct UndoEvent {
    by: Name,
    /// Who had done it, if somebody else.
    whose: Option<Name>,
    /// Left out where a private action is undone in public.
    details: Option<Details>,
}

#[derive(Serialize, Deserialize)]
struct Details {
    label: String,
    /// The last thing that the action did.
    quoted: Option<Recorded>,
    restored: Vec<(CharacterId, Restored)>,
}

impl Event for UndoEvent {
    const KIND: &'static str = "undo";

    fn tell(&self, view: &View) -> Reply {
        let what = self
            .details
            .as_ref()
            .map_or("a private action", |details| &details.label);
        let mut reply = Reply::new(match &self.whose {
            Some(whose) => format!("{} undid {what}, by {whose}", self.by),
            None => format!("{} undid {what}", self.by),
        });
        let Some(details) = &self.details else {
            return reply;
        };
        if let Some(Ok(quoted)) = details.quoted.as_ref().map(|event| view.tell(event))
            && let Some(first_line) = quoted.headline().lines().next()
        {
            reply = reply.line(format!("~~{first_line}~~"));
        }
        let known = details.restored.iter().filter(|(id, _)| view.knows(*id));
        reply.lines(known.map(|(id, restored)| line(*id, restored, view)))
    }

    fn recap(&self, _: &View) -> Recap {
        Recap::Nothing
    }
}

fn line(id: CharacterId, restored: &Restored, view: &View) -> String {
    let name = view.name(id);
    match restored {
        Restored::Gone => format!("{name} is gone."),
        Restored::Back => format!("{name} is back."),
        Restored::Renamed { from, to } => format!("{from} is {to} again."),
        Restored::Changed(changes) => view.numbers(id, changed(&name, changes)),
    }
}

fn changed(name: &Name, changes: &[Change]) -> String {
    let mut back = Vec::new();
    let mut gone = Vec::new();
    for change in changes {
        match change {
            Change::Added(figure) | Change::Altered { now: figure, .. } => {
                back.push(figure.to_string())
            }
            Change::Reworded(name) => back.push(format!("the earlier {name}")),
            Change::Removed(figure) => gone.push(figure),
        }
    }
    if back.is_empty() {
        return format!(
            "{name} no longer has {}.",
            gone.iter().take(MOST_NAMED).join(", ")
        );
    }
    format!(
        "{name} is back to {}.",
        back.iter().take(MOST_NAMED).join(", ")
    )
}
