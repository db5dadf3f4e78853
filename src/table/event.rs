//! Events: what happened, stored as data and worded only when somebody reads it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::card::{Card, StoredCard};
use super::{Audience, Reply, Result, Table, View};
use crate::bounded::is_default;
use crate::ids::{CardId, ChannelId, PersonId};
use crate::rules::common::{Actor, CharacterKind};

/// Something that a command did in one step. A card's events belong to its procedure instead.
pub trait Event: Serialize + DeserializeOwned {
    /// What it is stored as. Never change it.
    const KIND: &'static str;

    /// Its words. They are the command's reply, and later its entry in the log.
    fn tell(&self, view: &View) -> Reply;

    /// Whether all that it says is on a sheet, so that for an NPC there is nothing to tell the
    /// table.
    fn is_all_on_the_sheet(&self) -> bool {
        false
    }

    /// What it adds to the story of the session.
    fn recap(&self, view: &View) -> Recap {
        if self.is_all_on_the_sheet() {
            return Recap::Nothing;
        }
        Recap::Outcome(self.tell(view).headline())
    }
}

/// An event's part in a recap, where each card has one line.
#[derive(Debug, PartialEq)]
pub enum Recap {
    /// It is no part of the story.
    Nothing,
    /// This is the line, until a later event on the same card gives another.
    Outcome(String),
    /// This is added to the line.
    Also(String),
    /// Its card came to nothing, and has no line.
    Void,
    /// A scene ends here.
    SceneEnds,
    /// A game session begins here.
    SessionStarts,
}

impl Recap {
    /// The headline of a card's whole state. A note on one step of it is left out.
    pub fn of_card(told: &Reply) -> Self {
        if told.title.is_empty() {
            return Self::Nothing;
        }
        Self::Outcome(told.headline())
    }
}

#[derive(Clone, Copy)]
pub(super) struct EventKind {
    pub name: &'static str,
    pub tell: fn(&str, &View) -> Result<Reply>,
    pub recap: fn(&str, &View) -> Result<Recap>,
}

impl EventKind {
    pub fn of<E: Event>() -> Self {
        Self {
            name: E::KIND,
            tell: |json, view| Ok(serde_json::from_str::<E>(json)?.tell(view)),
            recap: |json, view| Ok(serde_json::from_str::<E>(json)?.recap(view)),
        }
    }

    pub fn of_card<C: Card>() -> Self {
        Self {
            name: C::KIND,
            tell: |json, view| Ok(C::tell(&serde_json::from_str(json)?, view)),
            recap: |json, view| Ok(C::recap(&serde_json::from_str(json)?, view)),
        }
    }
}

/// Who may read an event at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Readers {
    /// Everyone in its channel.
    #[default]
    Everyone,
    /// Only the person who got it as a private reply.
    Only(PersonId),
    /// The GMs. Everyone else knows only that there was something.
    Gms {
        /// One other person who may.
        also: Option<PersonId>,
    },
}

impl Readers {
    /// Whether they include a person.
    pub fn include(self, person: PersonId, is_gm: bool) -> bool {
        match self {
            Self::Everyone => true,
            Self::Only(reader) => reader == person,
            Self::Gms { also } => is_gm || also == Some(person),
        }
    }
}

/// An event of any kind, as the journal keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recorded {
    pub(super) kind: String,
    pub(super) data: Box<RawValue>,
    /// Who may read it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub readers: Readers,
    /// Where it happened, if that is not where the action was taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elsewhere: Option<ChannelId>,
    /// The card that it happened on, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<CardId>,
    /// Whether it is the first event of that card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opens_card: bool,
}

impl Recorded {
    /// An event that is on no card.
    pub fn of<E: Event>(event: &E, readers: Readers) -> Result<Self> {
        Ok(Self {
            kind: E::KIND.into(),
            data: serde_json::value::to_raw_value(event)?,
            readers,
            elsewhere: None,
            card: None,
            opens_card: false,
        })
    }

    /// The event, if it is of this kind.
    pub fn read<E: Event>(&self) -> Result<Option<E>> {
        let event = (self.kind == E::KIND).then(|| serde_json::from_str(self.data.get()));
        Ok(event.transpose()?)
    }
}

/// An action of which the log has only the words. A migration makes these, and no command does.
#[derive(Serialize, Deserialize)]
pub(crate) struct Written {
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden: Option<Hidden>,
}

/// The words that the GMs, and one other reader, get in place of the public ones.
#[derive(Serialize, Deserialize)]
pub(crate) struct Hidden {
    text: String,
    #[serde(default)]
    reader: Option<PersonId>,
}

impl Event for Written {
    const KIND: &'static str = "written";

    fn tell(&self, view: &View) -> Reply {
        let hidden = self.hidden.as_ref();
        match hidden.filter(|hidden| view.is_for_gm_or(hidden.reader)) {
            Some(hidden) => Reply::note(format!("(hidden) {}", hidden.text)),
            None => Reply::note(&self.text),
        }
    }

    /// Its words do not say whether it was an outcome, an edit or one press among many.
    fn recap(&self, _: &View) -> Recap {
        Recap::Nothing
    }
}

impl Table<'_> {
    /// Records what a command did, and gives its reply. `about` has everyone whom it names. If the
    /// reply is public, that brings out any of them whom the players had not met.
    pub fn announce<E: Event>(&mut self, event: E, about: &[Actor]) -> Result<Reply> {
        let is_about_an_npc = about.iter().any(|actor| actor.kind == CharacterKind::Npc);
        if is_about_an_npc && event.is_all_on_the_sheet() {
            return self.announce_privately(event, about);
        }
        for actor in about {
            self.involve(actor);
            if actor.is_hidden {
                let mut character = self.sheet(actor)?;
                self.bring_out(&mut character)?;
                self.save(&character)?;
            }
        }
        self.record(E::KIND, &event, Readers::Everyone, None)?;
        Ok(event.tell(&self.view(Audience::Table)))
    }

    /// As [`Table::announce`], for the person who asked and nobody else.
    pub fn announce_privately<E: Event>(&mut self, event: E, about: &[Actor]) -> Result<Reply> {
        for actor in about {
            self.involve(actor);
        }
        let readers = Readers::Only(self.person.id);
        self.record(E::KIND, &event, readers, None)?;
        Ok(event.tell(&self.view(self.own_audience())).private())
    }

    pub(super) fn record(
        &mut self,
        kind: &str,
        event: &impl Serialize,
        readers: Readers,
        card: Option<&StoredCard>,
    ) -> Result<()> {
        let channel = card.map(|card| card.place.channel);
        self.pending.events.push(Recorded {
            kind: kind.into(),
            data: serde_json::value::to_raw_value(event)?,
            readers,
            elsewhere: channel.filter(|&channel| channel != self.place.channel),
            card: card.map(|card| card.id),
            opens_card: false,
        });
        Ok(())
    }
}
