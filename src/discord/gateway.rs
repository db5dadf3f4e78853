//! The websockets that bring interactions, one for each shard.
//!
//! serenity's own shards dial again with no pause, spin on some close codes and drop whatever they
//! cannot parse. A bot with no intents needs little of the protocol, so Thrum speaks it itself.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, anyhow};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::gate::Gate;
use super::health::Health;
use super::portal::{self, REJECTED};

const DISPATCH: u8 = 0;
const HEARTBEAT: u8 = 1;
const IDENTIFY: u8 = 2;
const RESUME: u8 = 6;
const RECONNECT: u8 = 7;
const INVALID_SESSION: u8 = 9;
const HELLO: u8 = 10;
const HEARTBEAT_ACK: u8 = 11;

/// How long Discord has to answer a dial, a greeting or a heartbeat.
const PATIENCE: Duration = Duration::from_secs(10);
const BETWEEN_IDENTIFIES: Duration = Duration::from_secs(5);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// Discord resets the token of a bot that begins 1,000 sessions in a day. So a shard that keeps
/// losing its session comes to pause this long, until one has lasted as long.
const STEADY: Duration = Duration::from_secs(128);
/// After this many tries in a row, the address for resuming may itself be at fault.
const MOST_RESUMES: u32 = 5;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// What the shards share.
pub struct Shards {
    pub gateway: portal::Gateway,
    pub token: String,
    pub gate: Arc<Gate>,
    pub health: Arc<Health>,
    /// For each group of shards that must take turns to begin a session, when the next may.
    pub turns: Vec<Mutex<Instant>>,
    pub is_stopping: watch::Receiver<bool>,
}

#[derive(Deserialize)]
struct Packet<'a> {
    op: u8,
    s: Option<u64>,
    t: Option<&'a str>,
    #[serde(borrow)]
    d: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Hello {
    heartbeat_interval: u64,
}

/// What it takes to carry on where a connection left off.
#[derive(Deserialize)]
struct Session {
    session_id: String,
    resume_gateway_url: String,
}

/// Why a connection ended.
enum Ending {
    Stopped,
    /// Trying again could not help.
    Refused(Error),
    /// The session may go on in a new connection.
    Dropped(String),
    /// The session is over.
    Invalidated(String),
}

impl<E: std::error::Error> From<E> for Ending {
    fn from(error: E) -> Self {
        Self::Dropped(error.to_string())
    }
}

struct Shard<'a> {
    shards: &'a Shards,
    number: u32,
    session: Option<Session>,
    sequence: Option<u64>,
    /// Tries at resuming since the shard was last connected.
    resumes: u32,
}

/// When to beat next, and by when Discord must have answered what it was last sent.
struct Pulse {
    interval: Duration,
    next_beat: Instant,
    answer_by: Option<Instant>,
}

impl Shards {
    /// Keeps one shard connected until the bot stops, or Discord refuses it for good.
    pub async fn keep_connected(&self, number: u32) -> anyhow::Result<()> {
        let mut shard = Shard {
            shards: self,
            number,
            session: None,
            sequence: None,
            resumes: 0,
        };
        let mut pause = FIRST_PAUSE;
        loop {
            let began = Instant::now();
            let Err(ending) = shard.converse().await;
            self.health.set_connected(number, false);
            if began.elapsed() > STEADY {
                pause = FIRST_PAUSE;
            }
            let cause = match ending {
                Ending::Stopped => return Ok(()),
                Ending::Refused(error) => return Err(error),
                Ending::Dropped(cause) => {
                    pause = pause.min(LONGEST_PAUSE);
                    cause
                }
                Ending::Invalidated(cause) => {
                    shard.session = None;
                    cause
                }
            };
            let jittered = pause.mul_f64(rand::random_range(0.75..1.25));
            tracing::warn!("{shard} is away, and will try again in {jittered:.1?}: {cause}");
            sleep(jittered).await;
            pause = (pause * 2).min(STEADY);
        }
    }

    async fn turn_to_identify(&self, number: u32) {
        let mut next = self.turns[number as usize % self.turns.len()].lock().await;
        sleep_until(*next).await;
        *next = Instant::now() + BETWEEN_IDENTIFIES;
    }
}

impl std::fmt::Display for Shard<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.shards.gateway.shards {
            1 => f.write_str("the gateway"),
            count => write!(f, "shard {} of {count}", self.number + 1),
        }
    }
}

impl Shard<'_> {
    /// One connection, from dialling to its end.
    async fn converse(&mut self) -> Result<std::convert::Infallible, Ending> {
        let mut socket = self.dial().await?;
        let mut is_stopping = self.shards.is_stopping.clone();
        let mut pulse = Pulse {
            interval: PATIENCE,
            next_beat: Instant::now() + 2 * PATIENCE,
            answer_by: Some(Instant::now() + PATIENCE),
        };
        // Both futures outlive the loop, so that a packet costs no new timer.
        let mut stop = std::pin::pin!(is_stopping.changed());
        let mut alarm = std::pin::pin!(sleep_until(pulse.next_alarm()));
        loop {
            if alarm.deadline() != pulse.next_alarm() {
                alarm.as_mut().reset(pulse.next_alarm());
            }
            let answer = tokio::select! {
                biased;
                message = socket.next() => match message.transpose()? {
                    Some(Message::Text(text)) => self.hear(&text, &mut pulse)?,
                    Some(Message::Close(frame)) => return Err(closed(frame)),
                    Some(_) => None,
                    None => return Err(closed(None)),
                },
                () = &mut alarm => Some(self.beat(&mut pulse)?),
                _ = &mut stop => {
                    let goodbye = CloseFrame { code: 1000.into(), reason: "".into() };
                    socket.close(Some(goodbye)).await.ok();
                    return Err(Ending::Stopped);
                }
            };
            if let Some(packet) = answer {
                timeout(PATIENCE, socket.send(Message::Text(packet.to_string()))).await??;
            }
        }
    }

    async fn dial(&mut self) -> Result<Socket, Ending> {
        self.resumes += 1;
        if self.resumes > MOST_RESUMES {
            self.session = None;
        }
        let address = match &self.session {
            Some(session) => &session.resume_gateway_url,
            None => {
                self.sequence = None;
                self.shards.turn_to_identify(self.number).await;
                &self.shards.gateway.url
            }
        };
        let mut url = reqwest::Url::parse(address)?;
        url.set_query(Some("v=10&encoding=json"));
        match timeout(
            PATIENCE,
            connect_async_with_config(url.as_str(), None, true),
        )
        .await
        {
            Ok(Ok((socket, _))) => Ok(socket),
            Ok(Err(error)) => Err(Ending::Dropped(portal::unreached(&error.to_string()))),
            Err(_) => Err(Ending::Dropped(portal::unreached("timed out"))),
        }
    }

    /// Deals with a packet, and gives any that must go back.
    fn hear(&mut self, text: &str, pulse: &mut Pulse) -> Result<Option<Value>, Ending> {
        let packet: Packet = serde_json::from_str(text)?;
        let data = packet.d.map_or("null", RawValue::get);
        self.sequence = packet.s.or(self.sequence);
        match (packet.op, packet.t) {
            (DISPATCH, Some("INTERACTION_CREATE")) => self.shards.gate.receive(data),
            (DISPATCH, Some(event @ ("READY" | "RESUMED"))) => {
                if event == "READY" {
                    self.session = serde_json::from_str(data).ok();
                }
                self.resumes = 0;
                pulse.answer_by = None;
                self.shards.health.set_connected(self.number, true);
                tracing::info!("{self} is connected");
            }
            (HELLO, _) => {
                let hello: Hello = serde_json::from_str(data)?;
                pulse.interval =
                    Duration::from_millis(hello.heartbeat_interval.clamp(100, 600_000));
                pulse.next_beat = Instant::now() + pulse.interval.mul_f64(rand::random());
                pulse.answer_by = Some(Instant::now() + PATIENCE);
                return Ok(Some(self.greeting()));
            }
            (HEARTBEAT, _) => return Ok(Some(json!({ "op": HEARTBEAT, "d": self.sequence }))),
            // Until the greeting has been answered, that is what is being waited for.
            (HEARTBEAT_ACK, _) if self.resumes == 0 => pulse.answer_by = None,
            (INVALID_SESSION, _) if data != "true" => {
                return Err(Ending::Invalidated("Discord ended the session".into()));
            }
            (RECONNECT | INVALID_SESSION, _) => {
                return Err(Ending::Dropped("Discord asked for a new connection".into()));
            }
            _ => {}
        }
        Ok(None)
    }

    fn greeting(&self) -> Value {
        let Shards { token, gateway, .. } = self.shards;
        match &self.session {
            Some(Session { session_id, .. }) => json!({
                "op": RESUME,
                "d": { "token": token, "session_id": session_id, "seq": self.sequence },
            }),
            None => json!({
                "op": IDENTIFY,
                "d": {
                    "token": token,
                    "intents": 0,
                    "shard": [self.number, gateway.shards],
                    "properties": { "os": std::env::consts::OS, "browser": "thrum", "device": "thrum" },
                },
            }),
        }
    }

    fn beat(&self, pulse: &mut Pulse) -> Result<Value, Ending> {
        let now = Instant::now();
        if pulse.answer_by.is_some_and(|deadline| deadline <= now) {
            return Err(Ending::Dropped("Discord has fallen silent".into()));
        }
        pulse.next_beat = now + pulse.interval;
        pulse
            .answer_by
            .get_or_insert(now + pulse.interval.min(PATIENCE));
        Ok(json!({ "op": HEARTBEAT, "d": self.sequence }))
    }
}

impl Pulse {
    fn next_alarm(&self) -> Instant {
        self.answer_by
            .map_or(self.next_beat, |deadline| deadline.min(self.next_beat))
    }
}

fn closed(frame: Option<CloseFrame>) -> Ending {
    let Some(code) = frame.map(|frame| u16::from(frame.code)) else {
        return Ending::Dropped("the connection was closed, with no code".into());
    };
    let cause = format!("Discord closed the connection with {code}");
    match code {
        4004 => Ending::Refused(anyhow!(REJECTED)),
        4010 | 4011 => Ending::Refused(anyhow!(
            "{cause}, for good; a restart gets a new shard count"
        )),
        4012..=4014 => Ending::Refused(anyhow!("{cause}, for good; upgrade Thrum")),
        4003 | 4007 | 4009 => Ending::Invalidated(cause),
        _ => Ending::Dropped(cause),
    }
}
