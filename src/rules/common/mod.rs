//! What every game is built from. Nothing here names a game, though lines and modifiers know
//! the words of Fate, which four of them share.
//!
//! A [`Character`] carries a [`Page`] for each game that they play. Anything that takes several
//! steps is a [`Procedure`], which is played over some [`Sheets`]. Procedures share one way to pay
//! (the [`Ledger`]), one way to wait for spending after a roll (the [`Window`]) and one way to ask
//! another player (a [`Consent`]).

mod aspect;
mod character;
mod consent;
mod effect;
mod entry;
mod friend;
mod futures;
mod house_rule;
mod ledger;
pub mod line;
mod modifier;
mod page;
mod permission;
mod play;
mod portrait;
mod procedure;
mod question;
mod resource;
mod scene;
mod sheets;
#[cfg(test)]
pub(crate) mod testing;
pub mod time;
mod turns;
mod window;

pub use aspect::{Aspect, AspectKind, Bearer, Invokes, Lasting};
pub use character::{Actor, Character, CharacterKind, Player};
pub use consent::{Answer, Consent};
pub use effect::Effect;
pub use entry::{Change, Entry, Figure, Value, require_distinct};
pub use friend::Friend;
pub use futures::Futures;
pub use house_rule::{HouseRule, HouseRules};
pub use ledger::{Ledger, PaidFor, Payment, Refund};
pub use modifier::{Category, Modifier, Scope};
pub use page::{Page, Registered, RollAid};
pub(crate) use page::{is_unused, pages};
pub use permission::{Permission, PermissionEvent};
pub use play::{Mover, Play};
pub use portrait::Portrait;
pub use procedure::{Canceller, Choice, Expiry, Opening, Procedure, Seat, Unaided};
pub use question::Question;
pub(crate) use resource::resources;
pub use resource::{Refresh, Spendable};
pub use scene::{
    Entrance, Entrant, MOST_ASPECTS, MOST_MEMBERS, Member, Scene, Side, Zone, require_few_enough,
};
pub use sheets::Sheets;
pub use turns::{ConflictKind, Turns, Up};
pub use window::Window;
