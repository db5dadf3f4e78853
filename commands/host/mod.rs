//! What each task of the command line does.

pub mod doctor;
pub mod log;
pub mod store;

use std::time::Duration;

use anyhow::{Result, ensure};
use thrum::config::Config;
use thrum::discord::{self, Bot, Connection, Rest};
use thrum::migrate;
use thrum::store::Loss;
use thrum::store::folder::Folder;

use crate::shared::feature;

/// glibc gives each thread a heap of its own and keeps what was freed there, and sled's dozen
/// threads would double Thrum's memory that way. With only one heap, commands would wait for upkeep
/// to let go of it. Call this before any thread is started.
pub fn share_a_few_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code, reason = "the setting has no safe wrapper")]
    // SAFETY: this takes two integers, and no other thread is allocating yet.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 4);
    }
}

fn rest(config: &Config) -> Result<Rest> {
    ensure!(
        !config.token.is_empty(),
        "there is no token: set DISCORD_TOKEN, or `token` in config.toml (`thrum play` needs none)"
    );
    Rest::new(&config.token, config.api_url()?.as_ref())
}

pub fn run(config: &Config) -> Result<()> {
    let runtime = discord::runtime()?;
    let served = runtime.block_on(serve(config));
    // Whatever is still running, such as an upgrade, is safe to cut off.
    runtime.shutdown_background();
    served
}

async fn serve(config: &Config) -> Result<()> {
    let mut stop = Box::pin(asked_to_stop()?);
    let connection = Connection {
        rest: rest(config)?,
        health_address: config.health_address,
        in_flight: Default::default(),
        gateway_patience: Duration::from_secs(config.gateway_patience_seconds.into()),
    };
    let folder = Folder::lock(&config.data_dir)?;
    let opening =
        tokio::task::spawn_blocking(|| migrate::open(folder, &feature::catalog(), Loss::Refuse));
    let store = tokio::select! {
        opened = opening => opened??,
        () = &mut stop => return Ok(()),
    };
    if config.backup_hours > 0.0 {
        let every = Duration::from_secs_f64(config.backup_hours * 3600.0);
        store.clone().keep_backed_up(every, config.backups_kept)?;
    }
    let bot = Bot {
        store,
        catalog: feature::catalog().into(),
        loaded_dice: None,
    };
    discord::run(connection, bot, feature::commands(), stop).await
}

#[cfg(unix)]
fn asked_to_stop() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        tracing::info!("finishing the work in flight, then stopping");
    })
}

#[cfg(not(unix))]
fn asked_to_stop() -> Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or(()) })
}

pub fn play(config: &Config, seed: Option<u64>) -> Result<()> {
    let runtime = discord::runtime()?;
    let folder = config.store_dir(true);
    let played = thrum::terminal::play(
        &runtime,
        &folder,
        seed,
        feature::catalog(),
        feature::commands(),
    );
    runtime.shutdown_background();
    played
}
