//! The `thrum` command line, and the list of features.
//!
//! Each folder beside this file is one feature: its slash commands, and under `view` its words. No
//! feature imports another. What several of them need is in `shared`.

#![allow(
    clippy::too_many_arguments,
    reason = "a poise handler takes one argument for each option"
)]

mod arcane;
mod chant;
mod character;
mod conflict;
mod data;
mod fate;
mod gm;
mod help;
mod history;
mod host;
mod invent;
mod odds;
mod roll;
mod shared;
mod song;
mod trial;
mod weave;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use shared::feature::Feature;
use thrum::config::Config;
use thrum::store::Loss;
use tracing::Level;

/// Every feature, in the order of `/help`. A new game is one more line here, after the other games,
/// since presets travel as positions.
static FEATURES: &[&Feature] = &[
    &character::FEATURE,
    &weave::FEATURE,
    &fate::FEATURE,
    &conflict::FEATURE,
    &song::FEATURE,
    &invent::FEATURE,
    &trial::FEATURE,
    &chant::FEATURE,
    &arcane::FEATURE,
    &roll::FEATURE,
    &odds::FEATURE,
    &gm::FEATURE,
    &history::FEATURE,
    &data::FEATURE,
    &help::FEATURE,
];

/// A Discord dice and spell bot that knows the rules of five games and keeps the sheets.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Read settings from this file, and not from config.toml
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Connect to Discord and serve
    Run,
    /// Check the settings, the data folder, the token and the portal, and change nothing
    Doctor,
    /// Play at a table in the terminal, with no token
    Play {
        /// Make the dice repeatable
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Write a backup of a stopped bot's store
    Backup {
        /// The file to write; by default a new one in the data folder's backups
        file: Option<PathBuf>,
        #[command(flatten)]
        store: WhichStore,
    },
    /// Replace a stopped bot's store with a backup, keeping the old one beside it
    Restore {
        /// The backup; by default the newest in the data folder's backups
        file: Option<PathBuf>,
        /// Restore only the server with this id
        #[arg(long, value_name = "ID")]
        server: Option<u64>,
        #[command(flatten)]
        store: WhichStore,
    },
    /// Read all of a stopped bot's store, mend what has a second copy, and name what is damaged
    Check {
        /// Give up whatever is damaged, and keep the rest
        #[arg(long)]
        accept_loss: bool,
        #[command(flatten)]
        store: WhichStore,
    },
    /// Erase a person or a server from a stopped bot's store
    #[command(group = clap::ArgGroup::new("whom").required(true))]
    Forget {
        /// A Discord user's id
        #[arg(long, value_name = "ID", group = "whom")]
        person: Option<u64>,
        /// A server's id, or a DM's
        #[arg(long, value_name = "ID", group = "whom")]
        server: Option<u64>,
        #[command(flatten)]
        store: WhichStore,
    },
}

#[derive(clap::Args)]
struct WhichStore {
    /// Use the store of `thrum play`, and not the bot's
    #[arg(long)]
    play: bool,
}

fn perform(task: Task, config: anyhow::Result<Config>) -> anyhow::Result<()> {
    match task {
        Task::Run => host::run(&config?),
        Task::Doctor => host::doctor::run(config),
        Task::Play { seed } => host::play(&config?, seed),
        Task::Backup { file, store } => {
            host::store::back_up(&config?.store_dir(store.play), file.as_deref())
        }
        Task::Restore {
            file,
            server,
            store,
        } => host::store::restore(&config?.store_dir(store.play), file, server.map(Into::into)),
        Task::Check { accept_loss, store } => {
            let loss = if accept_loss {
                Loss::Accept
            } else {
                Loss::Refuse
            };
            host::store::check(&config?.store_dir(store.play), loss)
        }
        Task::Forget {
            person,
            server,
            store,
        } => host::store::forget(
            &config?.store_dir(store.play),
            person.map(Into::into),
            server.map(Into::into),
        ),
    }
}

fn main() -> ExitCode {
    host::share_a_few_heaps();
    let Arguments { config, task } = Arguments::parse();
    host::log::start(match task {
        Task::Run => Level::INFO,
        _ => Level::WARN,
    });
    let done = perform(task, Config::load(config.as_deref()));
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref()
            .is_some_and(|io: &std::io::Error| io.kind() == std::io::ErrorKind::BrokenPipe)
    };
    match done {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("thrum: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
