//! The REST routes that the bot calls.

use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Path, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::{Answer, Shared, payloads};

type Discord = State<Arc<Shared>>;
/// Discord's own limit for a bot's request.
const MOST_BYTES: usize = 25 << 20;
/// As long as a real one, since mentions count against a message's limits.
const FIRST_COMMAND_ID: u64 = 1_400_000_000_000_000_000;
const DEFERRED_MESSAGE: u64 = 5;
const DEFERRED_UPDATE: u64 = 6;

pub(super) fn routes(shared: Arc<Shared>) -> Router {
    let api = Router::new()
        .route("/gateway", get(gateway))
        .route("/gateway/bot", get(gateway))
        .route(
            "/applications/@me",
            get(async || Json(payloads::application())),
        )
        .route(
            "/applications/{application}/commands",
            get(registered).put(register),
        )
        .route("/interactions/{id}/{token}/callback", post(callback))
        .route("/webhooks/{application}/{token}", post(follow_up))
        .route(
            "/webhooks/{application}/{token}/messages/@original",
            patch(edit).delete(StatusCode::NO_CONTENT),
        );
    let routes = Router::new()
        .nest("/api/v10", api)
        .route("/uploads/{id}", get(upload));
    routes
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .with_state(shared)
}

async fn gateway(State(shared): Discord) -> Json<Value> {
    let limit =
        json!({ "total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 16 });
    Json(
        json!({ "url": shared.gateway_url, "shards": shared.shards.load(Ordering::Relaxed), "session_start_limit": limit }),
    )
}

async fn register(State(shared): Discord, Json(commands): Json<Value>) -> Json<Value> {
    *shared.commands.lock() = commands;
    registered(State(shared)).await
}

async fn registered(State(shared): Discord) -> Json<Value> {
    let mut commands = shared
        .commands
        .lock()
        .as_array()
        .cloned()
        .unwrap_or_default();
    for (command, id) in commands.iter_mut().zip(FIRST_COMMAND_ID..) {
        command["id"] = id.to_string().into();
    }
    Json(commands.into())
}

async fn upload(State(shared): Discord, Path(id): Path<String>) -> Result<Vec<u8>, StatusCode> {
    shared
        .uploads
        .lock()
        .remove(&id)
        .ok_or(StatusCode::NOT_FOUND)
}

async fn callback(
    State(shared): Discord,
    Path((_, token)): Path<(String, String)>,
    mut sent: Sent,
) -> Response {
    let kind = sent.json["type"].as_u64().unwrap_or_default();
    let answer = Answer {
        kind,
        data: sent.json["data"].take(),
        files: sent.files,
        was_deferred: false,
    };
    match shared.unanswered.lock().entry(token) {
        Entry::Occupied(mut waiting) if waiting.get().deferral.is_none() => {
            if matches!(kind, DEFERRED_MESSAGE | DEFERRED_UPDATE) {
                waiting.get_mut().deferral = Some(answer);
            } else {
                waiting.remove().asker.send(answer).ok();
            }
            StatusCode::NO_CONTENT.into_response()
        }
        _ => failure(
            StatusCode::BAD_REQUEST,
            40060,
            "Interaction has already been acknowledged.",
        ),
    }
}

async fn edit(
    State(shared): Discord,
    Path((_, token)): Path<(String, String)>,
    mut sent: Sent,
) -> Response {
    complete(&shared, &token, |deferral| {
        // The first response fixes a message's privacy.
        sent.json["flags"] = deferral.data["flags"].clone();
        match deferral.kind {
            DEFERRED_UPDATE => (Answer::UPDATE, sent),
            _ => (Answer::MESSAGE, sent),
        }
    })
}

async fn follow_up(
    State(shared): Discord,
    Path((_, token)): Path<(String, String)>,
    sent: Sent,
) -> Response {
    if shared.unanswered.lock().contains_key(&token) {
        return complete(&shared, &token, |_| (Answer::MESSAGE, sent));
    }
    shared.follow_ups.lock().push_out(Answer {
        kind: Answer::MESSAGE,
        data: sent.json,
        files: sent.files,
        was_deferred: false,
    });
    Json(payloads::message(1, 1, &json!([]), false)).into_response()
}

fn complete(shared: &Shared, token: &str, read: impl FnOnce(Answer) -> (u64, Sent)) -> Response {
    let waiting = shared.unanswered.lock().remove(token);
    let Some((asker, deferral)) =
        waiting.and_then(|waiting| Some((waiting.asker, waiting.deferral?)))
    else {
        return failure(StatusCode::NOT_FOUND, 10015, "Unknown Webhook");
    };
    let (kind, Sent { json, files }) = read(deferral);
    asker
        .send(Answer {
            kind,
            data: json,
            files,
            was_deferred: true,
        })
        .ok();
    Json(payloads::message(1, 1, &json!([]), false)).into_response()
}

fn failure(status: StatusCode, code: u32, message: &str) -> Response {
    (status, Json(json!({ "code": code, "message": message }))).into_response()
}

/// A request's JSON, with its files if it is a multipart form.
#[derive(Default)]
struct Sent {
    json: Value,
    files: Vec<(String, Vec<u8>)>,
}

impl<S: Sync + Send> FromRequest<S> for Sent {
    type Rejection = StatusCode;

    async fn from_request(request: Request, state: &S) -> Result<Self, StatusCode> {
        read(request, state)
            .await
            .map_err(|_| StatusCode::BAD_REQUEST)
    }
}

async fn read<S: Sync + Send>(request: Request, state: &S) -> anyhow::Result<Sent> {
    let mut sent = Sent::default();
    if request
        .headers()
        .get("content-type")
        .is_some_and(|kind| kind == "application/json")
    {
        sent.json = Json::from_request(request, state).await?.0;
        return Ok(sent);
    }
    let mut form = Multipart::from_request(request, state).await?;
    while let Some(part) = form.next_field().await? {
        match part.file_name().map(str::to_owned) {
            Some(name) => sent.files.push((name, part.bytes().await?.into())),
            None => sent.json = serde_json::from_slice(&part.bytes().await?)?,
        }
    }
    Ok(sent)
}
