//! A character: who plays them, where, and their sheet.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::time::{Lapse, Milestone, News};
use super::{Change, Effect, Entry, Friend, Portrait, Registered, RollAid};
use crate::bounded::{List, is_default};
use crate::ids::{ChannelId, CharacterId, PersonId};
use crate::refusal::Refusal;
use crate::rules::Pages;
use crate::text::Name;

/// Who makes a character's choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// Whichever GM is there.
    #[default]
    Gm,
    /// One person, whether or not they are a GM.
    Person(PersonId),
}

impl Player {
    /// The person, unless any GM will do.
    pub fn person(self) -> Option<PersonId> {
        match self {
            Self::Gm => None,
            Self::Person(person) => Some(person),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gm => f.write_str("a GM"),
            Self::Person(id) => f.write_str(&id.mention()),
        }
    }
}

/// What sort of character it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CharacterKind {
    /// A player's own character.
    #[default]
    Pc,
    /// The GMs' character, whose numbers are private.
    Npc,
    /// Named on the spot, and kept in one channel until the scene ends.
    Extra,
    /// A person who rolls as themselves, with nothing stored.
    WalkOn,
}

/// A character without their sheet: enough to name them, and to know whose secrets they are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    /// The character.
    pub id: CharacterId,
    /// Their name when this was taken.
    pub name: Name,
    /// Who plays them.
    pub player: Player,
    /// What sort of character they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: CharacterKind,
    /// Whether they were an NPC whom no player had met.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_hidden: bool,
}

/// A character and their whole sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    /// It stays the same through a rename.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: CharacterId,
    /// No other character at the table has it.
    pub name: Name,
    /// Who makes their choices.
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Player,
    /// What sort of character they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: CharacterKind,
    /// Whether they are an NPC whom no GM has brought out yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_hidden: bool,
    /// The channels whose parties they are in. An extra has exactly one.
    #[serde(default, skip_serializing_if = "List::is_empty")]
    pub channels: List<ChannelId, 50>,
    /// Each game's part of the sheet.
    #[serde(default)]
    pub pages: Pages,
    /// What is running on them.
    #[serde(default, skip_serializing_if = "List::is_empty")]
    pub effects: List<Effect, 30>,
    /// Those whose help they always allow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub friends: List<Friend, 20>,
    /// Their picture.
    #[serde(default, skip_serializing_if = "is_default")]
    pub portrait: Option<Portrait>,
}

impl Character {
    /// A character with nothing on their sheet, who is in no party.
    pub fn blank(actor: Actor) -> Self {
        Self {
            id: actor.id,
            name: actor.name,
            player: actor.player,
            kind: actor.kind,
            is_hidden: actor.is_hidden,
            channels: List::default(),
            pages: Pages::default(),
            effects: List::default(),
            friends: List::default(),
            portrait: None,
        }
    }

    /// Who they are, without their sheet.
    pub fn actor(&self) -> Actor {
        Actor {
            id: self.id,
            name: self.name.clone(),
            player: self.player,
            kind: self.kind,
            is_hidden: self.is_hidden,
        }
    }

    /// Whether they are the GMs' character. No rule may behave in a way that gives such a
    /// character's numbers away.
    pub fn is_npc(&self) -> bool {
        self.kind == CharacterKind::Npc
    }

    /// Whether they are an extra.
    pub fn is_extra(&self) -> bool {
        self.kind == CharacterKind::Extra
    }

    /// Whether they have a page of this kind.
    pub fn has_page<P: Registered>(&self) -> bool {
        P::slot(&self.pages).is_some()
    }

    /// One of their pages, which is blank if they have none.
    pub fn page<P: Registered>(&self) -> &P {
        P::slot(&self.pages).as_ref().unwrap_or(P::blank())
    }

    /// One of their pages, which is made if they have none.
    pub fn page_mut<P: Registered>(&mut self) -> &mut P {
        let kind = self.kind;
        P::slot_mut(&mut self.pages).get_or_insert_with(|| P::new_for(kind))
    }

    /// Whether some game has taken them out of the scene.
    pub fn is_out_of_play(&self) -> bool {
        self.pages.each().iter().any(|page| page.is_out_of_play())
    }

    /// What they carry that could add to a roll.
    pub fn roll_aids(&self) -> Vec<RollAid> {
        let pages = self.pages.each();
        pages.iter().flat_map(|page| page.roll_aids()).collect()
    }

    /// Everything on the sheet, as one list.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for page in self.pages.each() {
            entries.extend(page.entries());
        }
        entries.extend(self.effect_entries());
        entries.extend(self.friend_entries());
        entries.extend(self.portrait_entries());
        entries
    }

    /// How the sheet differs from an earlier copy of it.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        Change::between(earlier.entries(), self.entries())
    }

    /// Lets game time pass, and says what ended, refreshed or became possible.
    pub fn pass(&mut self, lapse: &Lapse) -> Vec<News> {
        let ended = self.effects.take_where(|effect| effect.lasts.pass(lapse));
        let mut news = ended
            .into_iter()
            .map(|effect| News::Ended(effect.name))
            .collect_vec();
        for page in self.pages.each_mut() {
            news.extend(page.pass(lapse));
        }
        news.sort_by_key(|item| !matches!(item, News::Ended(_)));
        news.dedup();
        news
    }

    /// Whether anything on the sheet would end if enough game time passed.
    pub fn has_anything_running(&self) -> bool {
        let for_ever = Lapse {
            seconds: u64::MAX,
            until: Some(Milestone::Solstice),
            ends_scene: true,
            ..Lapse::default()
        };
        let mut later = self.clone();
        later.pass(&for_ever);
        later != *self
    }

    /// Refuses a sheet from a file that typing could not have made.
    pub fn check(&self) -> Result<(), Refusal> {
        self.pages.each().iter().try_for_each(|page| page.check())
    }

    /// The sheet as the other players may read it.
    pub fn without_secrets(mut self) -> Self {
        for page in self.pages.each_mut() {
            page.drop_secrets();
        }
        self
    }

    /// The sheet without anything that ties it to one table or one person.
    pub fn detached(mut self) -> Self {
        for page in self.pages.each_mut() {
            page.detach();
        }

        Self {
            id: CharacterId::default(),
            player: Player::default(),
            is_hidden: false,
            channels: List::default(),
            friends: List::default(),
            ..self
        }
    }
}
