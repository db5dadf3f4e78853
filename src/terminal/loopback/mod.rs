//! Discord's end of the protocol, as far as the bot uses it, on loopback. The terminal, the tests
//! and the benchmark all drive the real bot through this.

mod gateway;
mod payloads;
mod rest;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering};
use std::time::SystemTime;

use anyhow::Result;
use axum::Router;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot, watch};

use crate::bounded::List;
pub use gateway::{Happening, Signal};
pub use payloads::{Interaction, Visitor, user};

const SLASH_COMMAND: u8 = 1;
const USER_COMMAND: u8 = 2;
/// Discord's clock starts in 2015.
const EPOCH_MILLISECONDS: u64 = 1_420_070_400_000;

/// What the bot said to one interaction.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// Discord's callback type: 4 for a message, 7 for an update, 8 for choices and 9 for a form.
    pub kind: u64,
    /// The message, the choices or the form.
    pub data: Value,
    /// The name and bytes of each attachment.
    pub files: Vec<(String, Vec<u8>)>,
    /// Whether it was acknowledged first, and the message followed.
    pub was_deferred: bool,
}

impl Answer {
    /// The kind of a new message.
    pub const MESSAGE: u64 = 4;
    /// The kind of a message that replaces the one that was pressed.
    pub const UPDATE: u64 = 7;
    /// The kind of a form.
    pub const FORM: u64 = 9;

    /// Whether only the sender sees it.
    pub fn is_private(&self) -> bool {
        self.data["flags"]
            .as_u64()
            .is_some_and(|flags| flags & 64 != 0)
    }
}

/// A stand-in for Discord, serving on this machine.
#[derive(Clone)]
pub struct Loopback {
    shared: Arc<Shared>,
}

struct Shared {
    url: String,
    gateway_url: String,
    commands: Mutex<Value>,
    /// The way to the bot's gateway connection, once it has identified.
    socket: watch::Sender<Option<mpsc::UnboundedSender<Signal>>>,
    unanswered: Mutex<HashMap<String, Unanswered>>,
    /// The latest messages that followed an answer, oldest first.
    follow_ups: Mutex<List<Answer, 64>>,
    uploads: Mutex<HashMap<String, Vec<u8>>>,
    last_id: AtomicU64,
    shards: AtomicU32,
    is_refusing: AtomicBool,
    /// All that has happened on the gateway, oldest first.
    history: Mutex<List<Happening, 256>>,
}

struct Unanswered {
    asker: oneshot::Sender<Answer>,
    deferral: Option<Answer>,
}

impl Loopback {
    /// Listens on two free ports. `wrap` may put a layer over the REST routes, to inject faults.
    pub async fn start(wrap: impl FnOnce(Router) -> Router) -> Result<Self> {
        let api = TcpListener::bind("127.0.0.1:0").await?;
        let gateway = TcpListener::bind("127.0.0.1:0").await?;
        let now = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64;
        let shared = Arc::new(Shared {
            url: format!("http://{}", api.local_addr()?),
            gateway_url: format!("ws://{}", gateway.local_addr()?),
            commands: Mutex::default(),
            socket: watch::Sender::default(),
            unanswered: Mutex::default(),
            follow_ups: Mutex::default(),
            uploads: Mutex::default(),
            shards: 1.into(),
            is_refusing: false.into(),
            history: Mutex::default(),
            last_id: AtomicU64::new(now.saturating_sub(EPOCH_MILLISECONDS) << 22),
        });
        tokio::spawn(axum::serve(api, wrap(rest::routes(shared.clone()))).into_future());
        tokio::spawn(gateway::serve(gateway, shared.clone()));
        Ok(Self { shared })
    }

    /// What `DISCORD_API_URL` should be.
    pub fn url(&self) -> &str {
        &self.shared.url
    }

    /// Sets how many shards the bot is told to start. Interactions go to the last that connected.
    pub fn set_shards(&self, shards: u32) {
        self.shared.shards.store(shards, Ordering::Relaxed);
    }

    /// Drops every new connection to the gateway from now on.
    pub fn refuse_connections(&self) {
        self.shared.is_refusing.store(true, Ordering::Relaxed);
    }

    /// What the bot has lately done on the gateway, oldest first.
    pub fn history(&self) -> Vec<Happening> {
        self.shared.history.lock().to_vec()
    }

    /// Waits for a bot to connect, and gives the slash commands that it registered.
    pub async fn connected(&self) -> Value {
        let is_open = |socket: &Option<mpsc::UnboundedSender<Signal>>| {
            socket.as_ref().is_some_and(|socket| !socket.is_closed())
        };
        self.shared
            .socket
            .subscribe()
            .wait_for(is_open)
            .await
            .expect("this holds the sender");
        self.registered(SLASH_COMMAND).into()
    }

    fn registered(&self, kind: u8) -> Vec<Value> {
        let mut commands = self
            .shared
            .commands
            .lock()
            .as_array()
            .cloned()
            .unwrap_or_default();
        commands.retain(|command| command["type"] == kind);
        commands
    }

    /// Choosing the first command in the menu on somebody's name, if the bot has one.
    pub fn menu_of(&self, name: &str) -> Option<Interaction> {
        let command = self.registered(USER_COMMAND).into_iter().next()?;
        let id = Visitor::id_of(name).to_string();
        Some(Interaction::Command(json!({
            "id": "1", "name": command["name"], "type": USER_COMMAND, "target_id": id,
            "resolved": { "users": { &id: user(name) } },
        })))
    }

    /// A snowflake that is later than any before it.
    pub fn fresh_id(&self) -> u64 {
        self.shared.last_id.fetch_add(1, Ordering::Relaxed) + 1
    }

    /// Makes every later id greater than this one, even if the clock has been put back.
    pub fn skip_ids_to(&self, id: u64) {
        self.shared.last_id.fetch_max(id, Ordering::Relaxed);
    }

    /// Delivers an interaction at once. The receiver gets its answer.
    pub fn send(
        &self,
        id: u64,
        visitor: &Visitor,
        interaction: &Interaction,
    ) -> oneshot::Receiver<Answer> {
        self.send_edited(id, visitor, interaction, |_| {})
    }

    /// As [`Loopback::send`], after `edit` has changed its JSON.
    pub fn send_edited(
        &self,
        id: u64,
        visitor: &Visitor,
        interaction: &Interaction,
        edit: impl FnOnce(&mut Value),
    ) -> oneshot::Receiver<Answer> {
        let (asker, answer) = oneshot::channel();
        let mut payload = payloads::interaction(id, visitor, interaction);
        edit(&mut payload);
        self.shared.unanswered.lock().insert(
            payloads::token(id),
            Unanswered {
                asker,
                deferral: None,
            },
        );
        self.signal(Signal::Dispatch("INTERACTION_CREATE", payload));
        answer
    }

    /// The messages that have followed answers since this was last called.
    pub fn take_follow_ups(&self) -> Vec<Answer> {
        self.shared.follow_ups.lock().take_where(|_| true)
    }

    /// Ends the bot's connection in the way that `signal` says, and waits until it has ended.
    pub async fn hang_up(&self, signal: Signal) {
        if let Some(socket) = self.shared.socket.send_replace(None) {
            socket.send(signal).ok();
            socket.closed().await;
        }
    }

    fn signal(&self, signal: Signal) {
        if let Some(socket) = &*self.shared.socket.borrow() {
            socket.send(signal).ok();
        }
    }

    /// Holds a file until the bot has fetched it, and describes it as Discord describes an
    /// attachment.
    pub fn upload(&self, name: &str, bytes: Vec<u8>) -> Value {
        let id = self.fresh_id().to_string();
        let url = format!("{}/uploads/{id}", self.url());
        let size = bytes.len();
        self.shared.uploads.lock().insert(id.clone(), bytes);
        json!({ "id": id, "filename": name, "size": size, "url": url, "proxy_url": url })
    }
}
