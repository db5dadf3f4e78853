//! A card as a record.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::index::Listing;
use super::{ID_KIND, Visibility};
use crate::bounded::is_default;
use crate::ids::{CardId, CharacterId, PersonId};
use crate::rules::common::{Actor, Ledger, Player};
use crate::store::Record;
use crate::table::link::ID_VERSION;
use crate::table::{Person, Place, Readers};

/// A procedure of any kind, with all that the table keeps beside it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredCard {
    /// What its buttons call it.
    pub id: CardId,
    pub(super) kind: String,
    /// Where it was opened.
    pub place: Place,
    /// Who opened it.
    pub opener: Person,
    /// Who sees it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub visibility: Visibility,
    /// For a private roll, how many the opener had made here before its scene began.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) private_rolls_before: u32,
    /// Everyone who has had a part in it, as they were last seen.
    pub(super) cast: Vec<Actor>,
    /// What the indexes say of it, worked out from the procedure whenever that changes.
    #[serde(default)]
    pub(super) listing: Listing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ledger: Ledger,
    /// The turn of a conflict that it is taking, until it has used that up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) turn: Option<u32>,
    pub(super) last_actor: PersonId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) was_last_pressed_by_gm: bool,
    /// Counts the presses that were honoured.
    pub(super) revision: u32,
    /// The revision that each person last pressed, which tells a double click from a second choice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) pressed: Vec<(PersonId, u32)>,
    /// The code of the last move, if the card was not redrawn after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) not_redrawn_after: Option<String>,
    /// Who stands in for whom, after a GM handed the card over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) stand_ins: Vec<(Player, PersonId)>,
    /// When it last began to wait for somebody, in seconds since 1970, or 0 if that is not known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) asked_at: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) nudged_at: i64,
    /// Lines that were written down before the card had events. They are shown as they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) remarks: Vec<String>,
    /// The procedure.
    pub(super) state: Box<RawValue>,
}

impl Record for StoredCard {
    const KIND: &'static str = "card";
    type Id = CardId;

    fn id(&self) -> CardId {
        self.id
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}

impl StoredCard {
    /// Whether it cannot go on without somebody. A card that is not waiting is *loose*: its result
    /// stands as it is, and it may be swept away.
    pub fn is_waiting(&self) -> bool {
        !self.listing.waiting.is_empty()
    }

    /// The character whose card it is, who in most cards began it.
    pub fn first_character(&self) -> Option<CharacterId> {
        self.cast.first().map(|actor| actor.id)
    }

    /// Whoever now presses for each player that it waits for.
    pub fn awaited(&self) -> Vec<Player> {
        let waiting = self.listing.waiting.iter();
        waiting
            .map(|&player| self.presser(player))
            .unique()
            .collect()
    }

    /// Whoever now presses for `player`.
    pub(super) fn presser(&self, player: Player) -> Player {
        match self.stand_ins.iter().find(|(own, _)| *own == player) {
            Some((_, stand_in)) => Player::Person(*stand_in),
            None => player,
        }
    }

    /// Whether it waits for anybody but whoever acted on it last.
    pub(super) fn awaits_another(&self) -> bool {
        let is_last_actor = |player: &Player| match player {
            Player::Gm => self.was_last_pressed_by_gm,
            Player::Person(person) => *person == self.last_actor,
        };
        !self.awaited().iter().all(is_last_actor)
    }

    /// Whether the channel knows that there is such a card.
    pub(super) fn is_known_of(&self) -> bool {
        self.visibility != Visibility::Private
    }

    /// Whether a person plays any of its characters.
    pub(super) fn has_character_of(&self, person: PersonId) -> bool {
        self.cast
            .iter()
            .any(|actor| actor.player == Player::Person(person))
    }

    /// Whether it holds anything of a person's.
    pub fn refers_to(&self, person: PersonId) -> bool {
        self.has_character_of(person)
            || self.opener.id == person
            || self.last_actor == person
            || self.pressed.iter().any(|(presser, _)| *presser == person)
            || self
                .stand_ins
                .iter()
                .any(|(_, stand_in)| *stand_in == person)
    }

    /// Who may read its events in the log.
    pub(super) fn readers(&self) -> Readers {
        let opener = self.opener.id;
        match self.visibility {
            Visibility::Public => Readers::Everyone,
            Visibility::Private => Readers::Only(opener),
            Visibility::Gm => Readers::Gms { also: Some(opener) },
            Visibility::Blind => Readers::Gms { also: None },
        }
    }

    pub(super) fn custom_id(&self, step: usize, code: &str) -> String {
        let Self { id, revision, .. } = self;
        format!("{ID_VERSION}:{ID_KIND}:{id}:{step}:{revision}:{code}")
    }
}
