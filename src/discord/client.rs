//! Starting the client, and stopping it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tokio::net::TcpListener;
use tokio::sync::{Mutex, RwLock, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout};

use super::answer::Outlet;
use super::framework::Framework;
use super::gate::Gate;
use super::gateway::Shards;
use super::health::Health;
use super::options::Declared;
use super::portal::{Application, Gateway};
use super::tappable::Tappable;
use super::{Bot, Command, Rest, registration};

/// How long a stopping bot waits for the work in flight, and then for the disk.
const DRAIN: Duration = Duration::from_secs(20);
const GOODBYE: Duration = Duration::from_millis(500);

/// How to reach Discord.
pub struct Connection {
    /// Its API.
    pub rest: Rest,
    /// Where to serve `/health`, if anywhere.
    pub health_address: Option<SocketAddr>,
    /// How long the gateway may be down before the bot gives up.
    pub gateway_patience: Duration,
    /// Each interaction holds this for reading until all its messages are sent, so taking it for
    /// writing waits for them.
    pub in_flight: Arc<RwLock<()>>,
}

/// Serves `commands` until `stop` resolves or something fails for good. It then lets the work in
/// flight finish, says goodbye to Discord, and closes the store.
pub async fn run(
    connection: Connection,
    bot: Bot,
    commands: Vec<Command>,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let store = bot.store.clone();
    let in_flight = connection.in_flight.clone();
    let stopping = watch::Sender::new(false);
    let mut shards = JoinSet::new();
    let result = tokio::select! {
        failure = serve(connection, bot, commands, &mut shards, stopping.subscribe()) => failure,
        cause = store.failed() => {
            Err(anyhow!("stopping, because the store could not be written: {cause}"))
        }
        () = stop => Ok(()),
    };

    // While this is held, whatever arrives is told to try again.
    let closed_to_new_work = timeout(DRAIN, in_flight.write()).await;
    if closed_to_new_work.is_err() {
        tracing::warn!("stopping with some interactions unanswered");
    }
    stopping.send_replace(true);
    timeout(GOODBYE, shards.join_all()).await.ok();
    let closed = timeout(DRAIN, tokio::task::spawn_blocking(move || store.close())).await;
    result?;
    // All that was acknowledged is in the redo log already, so a slow close loses nothing.
    closed.unwrap_or(Ok(Ok(())))?
}

async fn serve(
    connection: Connection,
    bot: Bot,
    commands: Vec<Command>,
    running: &mut JoinSet<Result<()>>,
    is_stopping: watch::Receiver<bool>,
) -> Result<()> {
    let health = Arc::new(Health::default());
    if let Some(address) = connection.health_address {
        let listener = TcpListener::bind(address).await;
        let listener = listener.with_context(|| format!("cannot listen on {address}"))?;
        tracing::info!("health is at http://{}/health", listener.local_addr()?);
        tokio::spawn(health.clone().serve(listener, bot.store.clone()));
    }

    let rest = connection.rest;
    let application = Application::fetch(&rest).await?;
    for warning in application.warnings() {
        tracing::warn!("{warning}");
    }
    let gateway = Gateway::fetch(&rest).await?;
    let declared = registration::declare(&commands, &application)?;
    let ids = registration::register(&rest, &application, &declared).await?;
    tracing::info!("invite Thrum with {}", application.invite_link());

    let token = rest.token().to_owned();
    let framework = Framework::new(commands, bot, &rest, &application).await?;
    let outlet = Outlet {
        rest,
        application: application.id,
        tappable: Tappable::new(&declared, &ids),
    };
    let gate = Gate::open(
        framework,
        Declared::new(&declared)?,
        outlet,
        connection.in_flight,
    )?;
    drop(declared);

    let count = gateway.shards;
    let groups = 0..gateway.session_start_limit.max_concurrency.clamp(1, count);
    health.expect(count);
    let shards = Arc::new(Shards {
        turns: groups.map(|_| Mutex::new(Instant::now())).collect(),
        gateway,
        token,
        gate,
        health: health.clone(),
        is_stopping,
    });
    for number in 0..count {
        let shards = shards.clone();
        running.spawn(async move { shards.keep_connected(number).await });
    }
    tokio::select! {
        never = keep_a_timer_near() => match never {},
        Some(ended) = running.join_next() => ended?,
        error = health.watch(count, connection.gateway_patience) => Err(error),
    }
}

/// Setting a timer that is due before every other one wakes a thread, and each reply sets some.
async fn keep_a_timer_near() -> std::convert::Infallible {
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
