//! What nearly every handler and view uses.

pub use itertools::Itertools;
pub use serde::{Deserialize, Serialize};
pub use strum::VariantArray;
pub use thrum::discord::{
    Answered, Command, Context, Pick, Suggestion, Suggestions, act, heavily, matching, person_of,
    suggest, typed,
};
pub use thrum::ids::{CharacterId, PersonId};
pub use thrum::refusal::Refusal;
pub use thrum::rules::common::{Actor, Answer, Character, CharacterKind, Player, Seat};
pub use thrum::store::Record;
pub use thrum::table::card::{Card, CardView, Offer};
pub use thrum::table::{
    Catalog, Event, Form, Link, Needs, PageLine, Person, Preset, Recap, Reply, Result, Style,
    Table, Tone, View,
};
pub use thrum::text::{Name, Passage, Phrase, counted, listed, pick};
pub use thrum::{refusal, refuse};

pub use super::collection::{Collected, Collection};
pub(crate) use super::complete;
pub use super::feature::{Feature, Topic, group, under};
