//! Whether the bot is well: the watchdog that gives up on the gateway, and `/health`.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Error, anyhow};
use axum::http::StatusCode;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::store::Store;

/// A little more than Discord needs between the starts of two shards.
const BETWEEN_SHARDS: Duration = Duration::from_secs(6);
const STORE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Health {
    /// The shards that are not connected, or `None` before their number is known.
    away: watch::Sender<Option<BTreeSet<u32>>>,
}

fn is_whole(away: &Option<BTreeSet<u32>>) -> bool {
    away.as_ref().is_some_and(BTreeSet::is_empty)
}

impl Health {
    pub fn expect(&self, shards: u32) {
        self.away.send_replace(Some((0..shards).collect()));
    }

    pub fn set_connected(&self, shard: u32, is_connected: bool) {
        self.away.send_modify(|away| {
            let away = away.get_or_insert_default();
            if is_connected {
                away.remove(&shard);
            } else {
                away.insert(shard);
            }
        });
    }

    /// Resolves when some shard has been away for longer than `patience`, and the time that all of
    /// them need to take turns.
    pub async fn watch(&self, shards: u32, patience: Duration) -> Error {
        let mut away = self.away.subscribe();
        let allowed = patience + BETWEEN_SHARDS * (shards - 1);
        while timeout(allowed, away.wait_for(is_whole)).await.is_ok() {
            away.wait_for(|away| !is_whole(away)).await.ok();
        }
        anyhow!(
            "Discord's gateway has been out of reach for {} seconds",
            allowed.as_secs()
        )
    }

    /// Serves `GET /health`: 200 if all is well, and else 503.
    pub async fn serve(self: Arc<Self>, listener: TcpListener, store: Arc<Store>) {
        let report = move || async move {
            let is_syncing = matches!(timeout(STORE_PATIENCE, store.sync()).await, Ok(Ok(())));
            let is_connected = is_whole(&self.away.borrow());
            let findings = store.findings();
            let is_well = is_connected
                && is_syncing
                && !findings.backup_failed
                && findings.damaged.is_empty();
            let status = if is_well {
                StatusCode::OK
            } else {
                StatusCode::SERVICE_UNAVAILABLE
            };
            let body = json!({
                "gateway": is_connected,
                "store": is_syncing,
                "backups": !findings.backup_failed,
                "damaged_servers": findings.damaged.len(),
            });
            (status, axum::Json(body))
        };
        let routes = axum::Router::new().route("/health", axum::routing::get(report));
        if let Err(error) = axum::serve(listener, routes).await {
            tracing::error!("the health endpoint stopped: {error}");
        }
    }
}
