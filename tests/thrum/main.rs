//! Thrum as people meet it: every test here runs the real binary. They share one test binary, to
//! keep builds short.

mod aliases;
mod arcane;
mod backups;
mod characters;
mod conflicts;
mod data;
mod dice;
mod fair_play;
mod fate;
#[cfg(target_os = "linux")]
mod faults;
mod format_1;
mod format_2;
mod harness;
mod history;
mod hosting;
mod incantation;
mod inventions;
mod items;
mod layers;
mod manual;
mod odds;
mod payloads;
mod properties;
mod sheets;
mod songs;
mod spellbook;
mod spine;
mod trials;
mod weave;
