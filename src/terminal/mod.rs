//! `thrum play`: a table in the terminal.
//!
//! poise cannot dispatch without a gateway, so this serves Discord's end of the protocol on
//! loopback and starts the unchanged bot against it. It learns the commands from the bot's own
//! registration.

mod complete;
pub mod loopback;
mod paint;
mod prompt;
mod screen;
mod session;
pub mod slash;

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;

use crate::dice::Loaded;
use crate::discord::{self, Bot, Command, Connection, Rest};
use crate::migrate;
use crate::store::Loss;
use crate::store::folder::Folder;
use crate::table::Catalog;
use loopback::Loopback;
use session::Session;

/// Plays until the input ends, with a store of its own in `folder`.
pub fn play(
    runtime: &Runtime,
    folder: &Path,
    seed: Option<u64>,
    catalog: Catalog,
    commands: Vec<Command>,
) -> Result<()> {
    let dice = Arc::new(Mutex::new(Loaded::seeded(seed)));
    let store = migrate::open(Folder::lock(folder)?, &catalog, Loss::Refuse)?;
    let newest_interaction = store.newest_interaction();
    let bot = Bot {
        store,
        catalog: catalog.into(),
        loaded_dice: Some(dice.clone()),
    };
    let discord = runtime.block_on(Loopback::start(|routes| routes))?;
    discord.skip_ids_to(newest_interaction);
    let in_flight = Arc::<tokio::sync::RwLock<()>>::default();
    let connection = Connection {
        in_flight: in_flight.clone(),
        rest: Rest::new("none", Some(&discord.url().parse()?))?,
        health_address: None,
        // The process may be suspended for as long as the player likes.
        gateway_patience: Duration::from_secs(u32::MAX.into()),
    };
    let (stop, stopped) = oneshot::channel::<()>();
    let mut running = runtime.spawn(discord::run(connection, bot, commands, async {
        stopped.await.unwrap_or(())
    }));
    let commands = runtime.block_on(async {
        tokio::select! {
            commands = discord.connected() => Ok(commands),
            ended = &mut running => Err(ended?.err().unwrap_or(anyhow!("the bot stopped"))),
        }
    })?;

    let is_prompt = std::io::stdin().is_terminal();
    let has_colour = is_prompt
        && std::io::stdout().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
    let session = Session::new(
        runtime.handle().clone(),
        discord,
        commands,
        dice,
        in_flight,
        folder,
        has_colour,
    );
    let is_alive = || !running.is_finished();
    let played = if is_prompt {
        prompt::converse(session, folder, is_alive)
    } else {
        prompt::replay(session, is_alive)
    };
    drop(stop);
    runtime.block_on(running)?.and(played)
}
