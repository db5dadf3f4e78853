//! Drives the real bot over loopback beside a bare poise bot, and prints what each piece of work
//! costs.
//!
//! `cargo bench` runs `commands`, `conflict`, `notation`, `scale` and `start`. Name some to run
//! only those; `soak` runs only when named.

mod bare;
mod conflict;
#[allow(dead_code, reason = "the tests use the rest of it")]
#[path = "../../tests/thrum/harness/host.rs"]
mod host;
mod meter;
mod notation;
mod scale;
mod script;

use std::process::Stdio;
use std::time::Instant;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let named: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let wants =
        |part: &str| named.iter().any(|name| name == part) || (named.is_empty() && part != "soak");
    if named == ["run"] {
        return std::thread::spawn(bare::run).join().unwrap();
    }
    if wants("commands") {
        script::run().await;
    }
    if wants("conflict") {
        conflict::run().await;
    }
    if wants("notation") {
        notation::run();
    }
    if wants("scale") {
        scale::run().await;
    }
    if wants("start") {
        start();
    }
    if wants("soak") {
        scale::soak().await;
    }
}

/// From starting `thrum play` on an empty input until it has exited.
fn start() {
    let home = tempfile::tempdir().unwrap();
    let once = |_| {
        let began = Instant::now();
        assert!(
            host::thrum(home.path())
                .arg("play")
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .status()
                .unwrap()
                .success()
        );
        began.elapsed()
    };
    let mut times: Vec<_> = (0..21).map(once).collect();
    times.sort();
    println!(
        "\n`thrum play` starts and stops in {} ms (median of 21).",
        times[10].as_millis()
    );
}
