//! Taking an action back. This knows no command: the journal says what to put back.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::to_raw_value;

use super::card::StoredCard;
use super::{Action, Error, LogEntry, Result, Table};
use crate::ids::{CharacterId, PersonId};
use crate::rules::common::{Change, Character, Scene, Turns};
use crate::store::Record;
use crate::store::journal::Undoing;
use crate::text::Name;
use crate::{refusal, refuse};

/// An action that has just been taken back.
pub struct Undone {
    /// The action.
    pub action: Action,
    /// What that did to each sheet.
    pub restored: Vec<(CharacterId, Restored)>,
    /// The cards that are as they were before it.
    pub cards: Vec<StoredCard>,
}

/// What an undo did to one character.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Restored {
    /// Their making was undone.
    Gone,
    /// Their deletion was undone.
    Back,
    /// They have an earlier name back.
    Renamed {
        /// The name that they no longer have.
        from: Name,
        /// The one that they have again.
        to: Name,
    },
    /// Their sheet changed.
    Changed(Vec<Change>),
}

impl Restored {
    fn between(before: Option<&Character>, after: Option<&Character>) -> Option<Self> {
        match (before, after) {
            (None, None) => None,
            (Some(_), None) => Some(Self::Gone),
            (None, Some(_)) => Some(Self::Back),
            (Some(before), Some(after)) if before.name != after.name => Some(Self::Renamed {
                from: before.name.clone(),
                to: after.name.clone(),
            }),
            (Some(before), Some(after)) => {
                let changes = after.changes_since(before);
                (!changes.is_empty()).then_some(Self::Changed(changes))
            }
        }
    }
}

/// Whether an entry did anything that can be taken back, and has not been undone. An undo's own
/// entry does not.
fn is_in_force(entry: &LogEntry) -> bool {
    let action = &entry.action;
    let has_effect = action.rolled || action.passes_time || action.tells_story;
    !entry.undone && (has_effect || entry.has_changes())
}

/// An undo takes back only its own part of a sheet or a scene. It leaves the turn where it is once
/// others have taken theirs.
fn undoing(kind: &str) -> Undoing {
    match kind {
        Character::KIND => Undoing::ByField {
            blank: |_| None,
            checked: |json| {
                let character: Character = serde_json::from_value(json).ok()?;
                character.check().ok()?;
                to_raw_value(&character).ok()
            },
        },
        Scene::KIND => Undoing::ByField {
            blank: |scene| Some(json!({ "channel": scene["channel"] })),
            checked: |json| {
                let scene: Scene = serde_json::from_value(json).ok()?;
                scene.check().ok()?;
                to_raw_value(&scene).ok()
            },
        },
        Turns::KIND => Undoing::Skipped,
        _ => Undoing::Blocked,
    }
}

/// Whether `later` moved time on for anyone in `action`. Undoing across that would bring back a
/// roll that time should have ended.
fn has_outlived(action: &Action, later: &Action) -> bool {
    later.passes_time && action.cast.iter().any(|actor| later.concerns(actor.id))
}

impl Table<'_> {
    /// Takes back the last action in this channel: that of `person`, or the asker's own, or for a
    /// GM anyone's. It is refused if that would erase a later change.
    pub fn undo_last(&mut self, person: Option<PersonId>) -> Result<Undone> {
        if person.is_some_and(|person| person != self.person.id) {
            self.require_gm("undo someone else's action")?;
        }
        let (mut entry, mut later) = self.last_in_force(person)?;
        self.require_may_undo(&entry)?;
        if let Some(obstacle) = self.tx.move_past(&mut entry, &mut later, undoing)? {
            return Err(self.blocked(&entry, &later[obstacle]));
        }
        if !self.is_gm
            && later
                .iter()
                .any(|later| has_outlived(&entry.action, &later.action))
        {
            let what = self.name_of(&entry.action);
            refuse!("Game time has passed since {what}, so only a GM can undo it.");
        }
        self.mention(entry.action.person.id)?;
        for &named in &entry.action.people {
            self.mention(named)?;
        }

        let before: Vec<Character> = self.tx.now_changed_by(&entry)?;
        let after: Vec<Character> = entry.earlier()?;
        // Nothing may be left pointing at a character whose making is undone.
        for unmade in before
            .iter()
            .filter(|one| after.iter().all(|kept| kept.id != one.id))
        {
            if let Some(obstacle) = later.iter().rfind(|later| later.action.concerns(unmade.id)) {
                return Err(self.blocked(&entry, obstacle));
            }
        }
        let turn = |table: &Self| {
            table
                .tx
                .get::<Turns>(table.place.home())
                .map(|turns| turns.map(|turns| turns.turn))
        };
        let turn_before = turn(self)?;
        let cards = self.put_back(&mut entry, &before, &after)?;
        self.pending.is_board_due = turn(self)?.is_some_and(|now| Some(now) != turn_before);

        // The undo is told in public, so an NPC whom it hides again is named as the table knew
        // them.
        for character in &after {
            self.involve(&character.actor());
        }
        for actor in &entry.action.cast {
            self.involve(actor);
        }
        Ok(Undone {
            action: entry.action,
            restored: restored(&before, &after),
            cards,
        })
    }

    /// The entry to undo, and those after it that are in force, newest first.
    fn last_in_force(&self, person: Option<PersonId>) -> Result<(LogEntry, Vec<LogEntry>)> {
        let whose = if self.is_gm {
            person
        } else {
            Some(self.person.id)
        };
        let mut later = Vec::new();
        for entry in self.tx.entries(u64::MAX).filter_ok(is_in_force) {
            let entry = entry?;
            // Only where it happened, so that those who saw it see it undone, and nobody else does.
            let is_here = entry.action.channel == self.place.channel;
            if is_here && whose.is_none_or(|person| entry.action.person.id == person) {
                return Ok((entry, later));
            }
            later.push(entry);
        }
        refuse!("There is nothing left to undo in this channel.")
    }

    fn require_may_undo(&mut self, entry: &LogEntry) -> Result<()> {
        let action = &entry.action;
        let what = self.name_of(action);
        if action.rolled && !self.is_gm {
            refuse!("Your last action, {what}, rolled dice, and only a GM can undo a roll.");
        }
        if action.by_gm && !self.is_gm {
            refuse!("You did {what} as a GM, so only a GM can undo it.");
        }
        if entry.is_sealed {
            refuse!("{what} cannot be undone, because data that it depends on has been erased.");
        }
        if action.needs_manager {
            self.require_manager("undo that")?;
        }
        Ok(())
    }

    /// Restores the records, and works their indexes out again.
    fn put_back(
        &mut self,
        entry: &mut LogEntry,
        before: &[Character],
        after: &[Character],
    ) -> Result<Vec<StoredCard>> {
        for character in before {
            self.unlist(character)?;
        }
        for card in self.tx.now_changed_by::<StoredCard>(entry)? {
            self.unlist_card(&card)?;
        }
        self.tx.undo(entry)?;
        for character in after {
            self.list(character).map_err(|error| match error {
                Error::Refused(why, _) => refusal!(
                    "That would bring back {}, and cannot. {why}",
                    character.name
                )
                .into(),
                fault => fault,
            })?;
        }
        let cards = entry.earlier::<StoredCard>()?;
        for card in &cards {
            self.list_card(card)?;
        }
        Ok(cards)
    }

    fn blocked(&self, entry: &LogEntry, obstacle: &LogEntry) -> Error {
        refusal!(
            "Undoing {} would erase a later change: {}, by {}. That must be undone first.",
            self.name_of(&entry.action),
            self.name_of(&obstacle.action),
            obstacle.action.person.name
        )
        .into()
    }

    /// The command or the button, unless somebody else did it in private or elsewhere.
    fn name_of(&self, action: &Action) -> String {
        let was_seen = !action.is_private && action.channel == self.place.channel;
        if was_seen || action.person.id == self.person.id {
            action.label.clone()
        } else {
            "something that you did not see".into()
        }
    }
}

fn restored(before: &[Character], after: &[Character]) -> Vec<(CharacterId, Restored)> {
    let ids = before.iter().chain(after).map(|character| character.id);
    let of_one = |id| {
        let was = before.iter().find(|character| character.id == id);
        let is = after.iter().find(|character| character.id == id);
        Some((id, Restored::between(was, is)?))
    };
    ids.unique().filter_map(of_one).collect()
}
