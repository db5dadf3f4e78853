//! The websocket that carries interactions to the bot.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::Result;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;

use super::{Shared, payloads};

const HEARTBEAT: u64 = 1;
const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;
const HELLO: u64 = 10;
const HEARTBEAT_ACK: u64 = 11;

/// Something for the gateway to do to the bot's connection.
pub enum Signal {
    /// Deliver an event with this name and data.
    Dispatch(&'static str, Value),
    /// Close it, with a code or without.
    Close(Option<u16>),
    /// Drop it with no goodbye.
    Cut,
    /// Ask for quick heartbeats and then acknowledge nothing, as a dead link would.
    FallSilent,
}

/// Something that the bot did on the gateway.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// It began a session for this shard.
    Identified(u64),
    /// It asked to carry one on.
    Resumed,
    /// It closed a connection with this code.
    Closed(Option<u16>),
}

pub(super) async fn serve(listener: TcpListener, shared: Arc<Shared>) {
    while let Ok((stream, _)) = listener.accept().await {
        let shared = shared.clone();
        tokio::spawn(async move {
            converse(stream, &shared).await.ok();
        });
    }
}

async fn converse(stream: TcpStream, shared: &Shared) -> Result<()> {
    anyhow::ensure!(!shared.is_refusing.load(Ordering::Relaxed));
    stream.set_nodelay(true)?;
    let mut socket = tokio_tungstenite::accept_async(stream).await?;
    let (sender, mut signals) = mpsc::unbounded_channel();
    let hello = |interval: u32| json!({ "op": HELLO, "d": { "heartbeat_interval": interval } });
    let mut outgoing = Some(hello(41_250));
    let mut sequence = 0_u64;
    let mut is_silent = false;
    loop {
        if let Some(packet) = outgoing.take() {
            socket.send(Message::Text(packet.to_string())).await?;
        }
        tokio::select! {
            frame = socket.next() => {
                let note = |happening| shared.history.lock().push_out(happening);
                let text = match frame.transpose()? {
                    Some(Message::Text(text)) => text,
                    Some(Message::Close(frame)) => {
                        note(Happening::Closed(frame.map(|frame| frame.code.into())));
                        return Ok(());
                    }
                    _ => return Ok(()),
                };
                let packet: Value = serde_json::from_str(&text)?;
                let greeting = match packet["op"].as_u64().filter(|_| !is_silent) {
                    Some(IDENTIFY) => {
                        let shard = packet["d"]["shard"][0].as_u64();
                        note(Happening::Identified(shard.unwrap_or(0)));
                        let ready = payloads::ready(&shared.gateway_url, &packet["d"]);
                        Signal::Dispatch("READY", ready)
                    }
                    Some(RESUME) => {
                        note(Happening::Resumed);
                        Signal::Dispatch("RESUMED", json!({}))
                    }
                    op => {
                        outgoing = (op == Some(HEARTBEAT)).then(|| json!({ "op": HEARTBEAT_ACK }));
                        continue;
                    }
                };
                sender.send(greeting).ok();
                shared.socket.send_replace(Some(sender.clone()));
            }
            Some(signal) = signals.recv() => match signal {
                Signal::Dispatch(event, data) => {
                    sequence += 1;
                    outgoing = Some(json!({ "op": 0, "t": event, "s": sequence, "d": data }));
                }
                Signal::Close(code) => {
                    let goodbye = |code: u16| CloseFrame { code: code.into(), reason: "".into() };
                    return Ok(socket.close(code.map(goodbye)).await?);
                }
                Signal::Cut => return Ok(()),
                Signal::FallSilent => {
                    outgoing = Some(hello(200));
                    is_silent = true;
                    signals.close();
                }
            },
        }
    }
}
