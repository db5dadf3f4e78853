//! Fate's conflicts and contests: the four actions, turn order, zones and conceding.
//!
//! The scene and its turns are in [`common`](super::common), because every game is played in them.

mod action;
mod advantage;
mod attack;
mod concession;
mod contest;
pub mod odds;
mod opposition;
mod order;
mod treatment;
mod zones;

pub use action::{Action, ActionEvent, ActionMove, Goal};
pub use advantage::{Advantage, PASSIVE_DIFFICULTY, usual_defence};
pub use attack::{Attack, attack_skills};
pub use concession::{concede, take_full_defence};
pub use contest::{Contest, ContestEvent, ContestMove, Contestant, Exchange, VICTORIES};
pub use opposition::{Defence, Opposition, Upshot};
pub use order::{Order, begin};
pub use treatment::{ON_ONESELF, Treatment};
pub use zones::{Movement, is_in_range, lay_out, move_to};
