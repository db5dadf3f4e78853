//! Two ways to drive the binary: a terminal table, and a hosted bot on a stand-in for Discord.

mod evening;
mod host;
mod process;
mod snapshot;
mod terminal;

pub use evening::{Evening, buttons, cast_of_three, every_command};
pub use host::{Host, Said, TOKEN, somebody, thrum};
pub use process::{complaint, listing, report};
pub use snapshot::assert_snapshot;
pub use terminal::{Terminal, play, play_after, prepared};
