//! Everything under Thrum's slash commands: the games' rules, the table that runs them, the store
//! that keeps them, and the client that takes them to Discord.
//!
//! Each module uses only those above it in this list. `docs/architecture.md` follows one card
//! through all of them.
//!
//! | Module | Its job |
//! |---|---|
//! | [`mod@refusal`], [`ids`], [`bounded`], [`text`] | Small types that carry their own checks |
//! | [`config`] | The host's settings |
//! | [`dice`] | Where dice come from, exact odds, and the notation of `/roll` |
//! | [`rules`] | Every game, as values that touch no clock, disk or network |
//! | [`foreign`] | Fate sheets from other tools |
//! | [`store`] | Transactions, the journal and backups, over sled |
//! | [`table`] | Characters, cards and the log of one server, and who may see what |
//! | [`migrate`] | Reading what an earlier Thrum stored |
//! | [`discord`] | Interactions in, and messages out |
//! | [`terminal`] | `thrum play` |
//!
//! # Playing a rule
//!
//! Start reading at [`Procedure`](rules::common::Procedure). A rule of several steps is a value
//! that lists its legal moves, and playing one gives typed events. Here Rian takes a hit, with no
//! bot and no store in sight:
//!
//! ```
//! use thrum::dice::Source;
//! use thrum::rules::common::{
//!     Actor, Character, CharacterKind, Choice, Ledger, Mover, Play, Player, Procedure, Sheets,
//! };
//! use thrum::rules::fate::{Hit, HitEvent, HitMove, Track};
//! use thrum::text::Name;
//!
//! let rian = Character::blank(Actor {
//!     id: 1.into(),
//!     name: Name::new("Rian", "The name")?,
//!     player: Player::Person(7.into()),
//!     kind: CharacterKind::Pc,
//!     is_hidden: false,
//! });
//! let victim = rian.id;
//! let mut play = Play {
//!     sheets: &mut Sheets::of([rian]),
//!     ledger: &mut Ledger::default(),
//!     dice: &mut Source::default(),
//!     mover: Mover::default(),
//! };
//!
//! let mut hit = Hit::start(victim, 2, Track::Physical, None, &mut play).procedure;
//! let (seat, lightest) = hit.moves(play.sheets).remove(0);
//! assert!(matches!(&lightest, HitMove::Absorb(way) if way.stress_box == Some(2)));
//!
//! let events = hit.play(Choice::new(seat, lightest), &mut play)?;
//! assert!(matches!(events[..], [HitEvent::Landed(_)]));
//! assert!(hit.moves(play.sheets).is_empty());
//! # Ok::<(), thrum::refusal::Refusal>(())
//! ```

#![warn(missing_docs)]

pub mod bounded;
pub mod config;
pub mod dice;
pub mod discord;
pub mod foreign;
pub mod ids;
pub mod migrate;
pub mod refusal;
pub mod rules;
pub mod store;
pub mod table;
pub mod terminal;
pub mod text;
