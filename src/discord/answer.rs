//! Giving an interaction its one answer, inside Discord's three seconds.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use reqwest::Method;
use serde::Serialize;
use serde_json::json;

use super::interaction::{AUTOCOMPLETE, Address};
use super::render::{self, EPHEMERAL};
use super::rest::{Failure, Request, Rest, retrying};
use super::tappable::Tappable;
use super::workers::on_a_spare_worker;
use crate::store::Receipt;
use crate::table::{File, Reply};

/// How long Discord waits for a first response.
const WINDOW: Duration = Duration::from_secs(3);
/// A first response that has taken this long is sent again beside itself, in case its connection is
/// dead. Discord takes whichever comes first.
const SECOND_TRY: Duration = Duration::from_millis(1500);
/// Discord sees nothing of an upload until all of it has arrived, which past this may be too late.
const LARGE_UPLOAD: usize = 64 << 10;

const ALREADY_ANSWERED: u32 = 40060;
/// Discord's codes for an interaction that it no longer knows, and for what AutoMod has blocked.
const GONE: [u32; 3] = [10015, 10062, 50027];
const BLOCKED: [u32; 2] = [200_000, 200_001];

const UNSAVED: &str = "⛔ Thrum could not write to its disk, so that may not have been saved. When \
    it is back, check `/log` and try again.";
const LATE_FORM: &str = "⛔ Thrum was too slow to open that form. Try it again.";

/// Discord's interaction callback types.
#[derive(Clone, Copy)]
enum Callback {
    Message = 4,
    DeferredMessage = 5,
    DeferredUpdate = 6,
    Update = 7,
    Choices = 8,
    Form = 9,
}

/// Where a reply goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// A new message in the channel.
    Public,
    /// A new message that only the person sees.
    Private,
    /// In place of the message that was pressed.
    InPlace,
}

impl Placement {
    fn of(reply: &Reply) -> Self {
        if reply.is_in_place {
            Self::InPlace
        } else if reply.is_private {
            Self::Private
        } else {
            Self::Public
        }
    }
}

/// What every answer is sent through.
pub(super) struct Outlet {
    pub rest: Rest,
    /// The application's id.
    pub application: String,
    pub tappable: Tappable,
}

/// How far an interaction has been answered.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unanswered,
    /// Discord has been told that a reply is coming there.
    Deferred(Placement),
    /// Anything more is a message of its own.
    Answered,
}

/// The way back to whoever sent one interaction.
pub(super) struct Responder {
    outlet: Arc<Outlet>,
    address: Address,
    pub arrival: Instant,
    /// Whether the interaction came from a message, which a reply can then replace.
    has_message: bool,
    /// Where the reply is likely to go. Until that is known, it is wherever gives nothing away.
    expected: parking_lot::Mutex<Placement>,
    stage: tokio::sync::Mutex<Stage>,
}

impl Responder {
    pub fn new(outlet: Arc<Outlet>, address: Address, has_message: bool) -> Self {
        let expected = if has_message {
            Placement::InPlace
        } else {
            Placement::Private
        };
        Self {
            outlet,
            address,
            arrival: Instant::now(),
            has_message,
            expected: expected.into(),
            stage: Stage::Unanswered.into(),
        }
    }

    pub fn expect(&self, placement: Placement) {
        *self.expected.lock() = placement;
    }

    /// Tells Discord that a reply is coming, unless one is on its way already.
    pub async fn defer(&self) {
        let Ok(mut stage) = self.stage.try_lock() else {
            return;
        };
        if *stage == Stage::Unanswered && self.address.kind != AUTOCOMPLETE {
            let expected = *self.expected.lock();
            let (kind, flags) = match expected {
                Placement::InPlace => (Callback::DeferredUpdate, 0),
                Placement::Private => (Callback::DeferredMessage, EPHEMERAL),
                Placement::Public => (Callback::DeferredMessage, 0),
            };
            *stage = Stage::Deferred(expected);
            report(self.callback(kind, &json!({ "flags": flags }), None).await);
        }
    }

    /// Sends `reply` once `receipt` shows that it is true. An autocomplete is offered nothing.
    pub async fn answer(&self, mut reply: Reply, receipt: Receipt) {
        if self.address.kind == AUTOCOMPLETE {
            return report(
                self.callback(Callback::Choices, &json!({ "choices": [] }), None)
                    .await,
            );
        }
        if let Some(form) = &reply.form {
            let mut stage = self.stage.lock().await;
            if *stage == Stage::Unanswered {
                *stage = Stage::Answered;
                return report(
                    self.callback(Callback::Form, &render::form(form), None)
                        .await,
                );
            }
            reply = Reply::note(LATE_FORM).private();
        }
        reply.is_in_place &= self.has_message;
        self.expect(Placement::of(&reply));
        on_a_spare_worker(|| receipt.hasten()).ok();
        if receipt.saved().await.is_err() {
            reply = Reply::note(UNSAVED).private();
        }
        if reply
            .file
            .as_ref()
            .is_some_and(|file| file.bytes.len() > LARGE_UPLOAD)
        {
            self.defer().await;
        }

        let follow_ups = std::mem::take(&mut reply.follow_ups);
        let mut stage = self.stage.lock().await;
        for reply in [reply].into_iter().chain(follow_ups) {
            let sent = self.send(&mut stage, reply).await;
            let excuse = sent.as_ref().err().and_then(excuse_for);
            report(sent);
            if let Some(excuse) = excuse {
                report(self.send(&mut stage, excuse).await);
            }
        }
    }

    async fn send(&self, stage: &mut Stage, reply: Reply) -> Result<(), Failure> {
        let placement = Placement::of(&reply);
        let (mut message, file) = render::message(reply, &self.outlet.tappable);
        let file = file.as_ref();
        match *stage {
            Stage::Unanswered if placement == Placement::InPlace => {
                self.callback(Callback::Update, &message, file).await?
            }
            Stage::Unanswered => self.callback(Callback::Message, &message, file).await?,
            Stage::Deferred(promised) if promised == placement => {
                message.flags = None;
                self.webhook(Method::PATCH, Some(&message), file).await?
            }
            Stage::Deferred(Placement::InPlace) | Stage::Answered => {
                self.webhook(Method::POST, Some(&message), file).await?
            }
            // A deferral fixes who sees its message, and a follow-up would only fill that in. So it
            // is filled first, and taken away afterwards.
            Stage::Deferred(_) => {
                let (filler, _) = render::message(Reply::note("…"), &self.outlet.tappable);
                self.webhook(Method::PATCH, Some(&filler), None).await?;
                *stage = Stage::Answered;
                let sent = self.webhook(Method::POST, Some(&message), file).await;
                report(self.webhook(Method::DELETE, None, None).await);
                sent?
            }
        }
        *stage = Stage::Answered;
        Ok(())
    }

    /// Posts a follow-up, or with any other method changes the first response.
    async fn webhook(
        &self,
        method: Method,
        message: Option<&render::Message>,
        file: Option<&File>,
    ) -> Result<(), Failure> {
        let which = if method == Method::POST {
            ""
        } else {
            "/messages/@original"
        };
        let path = format!(
            "webhooks/{}/{}{which}",
            self.outlet.application, self.address.token
        );
        let json = message.map(to_json);
        let request = request(method, path, json.as_deref(), file);
        self.outlet.rest.send(&request).await.map(drop)
    }

    async fn callback(
        &self,
        kind: Callback,
        data: &impl Serialize,
        file: Option<&File>,
    ) -> Result<(), Failure> {
        #[derive(Serialize)]
        struct Body<T> {
            r#type: u8,
            data: T,
        }
        let json = to_json(&Body {
            r#type: kind as u8,
            data,
        });
        let Address { id, token, .. } = &self.address;
        let request = request(
            Method::POST,
            format!("interactions/{id}/{token}/callback"),
            Some(&json),
            file,
        );
        match retrying(|| self.try_callback(&request)).await {
            Err(failure) if failure.code() != ALREADY_ANSWERED => Err(failure),
            _ => Ok(()),
        }
    }

    /// No try is given up while it could still succeed.
    async fn try_callback(&self, request: &Request<'_>) -> Result<Vec<u8>, Failure> {
        let rest = &self.outlet.rest;
        let mut first = pin!(rest.once(request));
        if let Ok(done) = tokio::time::timeout(SECOND_TRY, &mut first).await {
            return done;
        }
        if self.arrival.elapsed() > WINDOW {
            return first.await;
        }
        tokio::select! {
            done = &mut first => done,
            done = Box::pin(rest.once(request)) => match done {
                Err(failure) if failure.code() != ALREADY_ANSWERED => first.await,
                done => done,
            },
        }
    }
}

fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut json = Vec::with_capacity(1024);
    serde_json::to_writer(&mut json, value).expect("a message is plain data");
    json
}

fn request<'a>(
    method: Method,
    path: String,
    json: Option<&'a [u8]>,
    file: Option<&'a File>,
) -> Request<'a> {
    Request {
        method,
        path,
        json,
        file: file.map(|file| (&*file.name, &*file.bytes)),
        is_authorized: false,
    }
}

/// What to say in place of a message that Discord would not take.
fn excuse_for(failure: &Failure) -> Option<Reply> {
    let Failure::Refused { status, said } = failure else {
        return None;
    };
    if !status.is_client_error() || status.as_u16() == 429 || GONE.contains(&said.code) {
        return None;
    }
    let cause = if BLOCKED.contains(&said.code) {
        "This server's AutoMod blocked Thrum's reply."
    } else {
        "Discord would not take Thrum's reply."
    };
    let note =
        format!("⚠️ {cause} Whatever you did is saved, so do not do it again: `/log` shows it.");
    Some(Reply::note(note).private())
}

fn report(sent: Result<(), Failure>) {
    match sent {
        Ok(()) => {}
        Err(failure) if BLOCKED.contains(&failure.code()) => {
            tracing::warn!("AutoMod blocked a reply")
        }
        Err(failure) => tracing::error!("a reply did not reach Discord: {failure}"),
    }
}
