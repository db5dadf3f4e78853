//! The bot when things around it go wrong.

mod crashes;
mod damage;
mod disk;
mod gateway;
mod network;
mod power;
mod trace;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::harness::{Host, report, somebody, thrum};

/// `disk.c`, compiled.
static SHIM: LazyLock<PathBuf> = LazyLock::new(|| {
    let library =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("disk-{}.so", std::process::id()));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/thrum/faults/disk.c");
    report(
        Command::new("cc")
            .args(["-shared", "-fPIC", source, "-o"])
            .arg(&library),
    );
    library
});

fn with_health(home: &Path) -> Command {
    let mut command = thrum(home);
    command.env("THRUM_HEALTH_ADDRESS", "127.0.0.1:0");
    command
}

/// The body of `/health`, with its `status`.
async fn health(host: &Host) -> Value {
    let log = host.log();
    let (_, url) = log
        .lines()
        .find_map(|line| line.split_once("health is at "))
        .unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let response = client.get(url).send().await.unwrap();
    let status = response.status().as_u16();
    let mut body: Value = serde_json::from_slice(&response.bytes().await.unwrap()).unwrap();
    body["status"] = status.into();
    body
}

/// The Fate points of Ana's character in a guild.
async fn points(host: &Host, guild: u64) -> String {
    host.say(&somebody("Ana", guild), "/fate points")
        .await
        .0
        .data["embeds"][0]["title"]
        .as_str()
        .unwrap()
        .into()
}
