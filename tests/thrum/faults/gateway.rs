//! Discord's gateway misbehaving.

use std::path::Path;
use std::time::Duration;

use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use axum::response::IntoResponse;
use serde_json::json;
use thrum::terminal::loopback::{Happening, Signal};

use crate::harness::{Host, somebody, thrum};

fn impatient(home: &Path) -> std::process::Command {
    std::fs::write(home.join("config.toml"), "gateway_patience_seconds = 1").unwrap();
    thrum(home)
}

#[tokio::test]
async fn a_dropped_or_silent_gateway_is_resumed_and_an_ended_session_begun_again() {
    let mut host = Host::start().await;
    let signals = [
        Signal::Cut,
        Signal::Close(None),
        Signal::FallSilent,
        Signal::Close(Some(4003)),
    ];
    for signal in signals {
        host.discord.hang_up(signal).await;
        host.connected().await;
        assert!(!host.say(&somebody("Ana", 1), "/roll").await.is_refusal());
    }
    let resumed = [Happening::Resumed; 3];
    let identified = [Happening::Identified(0)];
    assert_eq!(
        host.discord.history(),
        [&identified[..], &resumed, &identified].concat()
    );
    assert_eq!(host.log().matches("is connected").count(), 5);
}

#[tokio::test]
async fn a_flapping_gateway_is_dialled_ever_more_slowly_and_health_says_so() {
    let mut host = Host::start_with(|routes| routes, super::with_health).await;
    for _ in 0..5 {
        host.discord.hang_up(Signal::Close(Some(4000))).await;
        host.connected().await;
    }
    host.discord.hang_up(Signal::Close(Some(4000))).await;
    host.logged("will try again", 6).await;
    assert_eq!(super::health(&host).await["gateway"], false);

    let log = host.log();
    let pauses = log.split("will try again in ").skip(1).map(|rest| {
        let (pause, _) = rest.split_once("s:").unwrap();
        match pause.strip_suffix('m') {
            Some(milliseconds) => {
                Duration::from_secs_f64(milliseconds.parse::<f64>().unwrap() / 1e3)
            }
            None => Duration::from_secs_f64(pause.parse().unwrap()),
        }
    });
    assert!(pauses.is_sorted() && log.contains("with 4000"), "{log}");
}

#[tokio::test]
async fn a_gateway_that_closes_for_good_ends_the_process() {
    for (code, says) in [
        (4004, "rejected the token"),
        (4010, "for good"),
        (4011, "for good"),
    ] {
        let mut host = Host::start().await;
        host.discord.hang_up(Signal::Close(Some(code))).await;
        assert!(
            !host.exit().await.success() && host.log().contains(says),
            "{code}: {}",
            host.log()
        );
    }
}

#[tokio::test]
async fn a_gateway_that_never_speaks_ends_the_process() {
    let mute = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let limit = json!({ "total": 1, "remaining": 1, "reset_after": 0, "max_concurrency": 1 });
    let url = format!("ws://{}", mute.local_addr().unwrap());
    let gateway = json!({ "url": url, "shards": 1, "session_start_limit": limit });
    let redirect = from_fn(move |request: Request, next: Next| {
        let gateway = gateway.clone();
        async move {
            if request.uri().path().contains("/gateway") {
                axum::Json(gateway).into_response()
            } else {
                next.run(request).await
            }
        }
    });
    let mut host = Host::launch(|routes| routes.layer(redirect), impatient).await;
    assert!(
        !host.exit().await.success() && host.log().contains("out of reach"),
        "{}",
        host.log()
    );
}

#[tokio::test]
async fn one_shard_of_several_that_stays_away_ends_the_process_and_the_others_say_goodbye() {
    let mut host = Host::launch(|routes| routes, impatient).await;
    host.discord.set_shards(2);
    host.logged("is connected", 2).await;
    host.discord.refuse_connections();
    host.discord.hang_up(Signal::Cut).await;
    assert!(
        !host.exit().await.success() && host.log().contains("out of reach"),
        "{}",
        host.log()
    );
    let history = host.discord.history();
    for happening in [
        Happening::Identified(0),
        Happening::Identified(1),
        Happening::Closed(Some(1000)),
    ] {
        assert!(history.contains(&happening), "{history:?}");
    }
}

#[tokio::test]
async fn sigterm_sends_a_close_frame_and_exits_with_0() {
    let mut host = Host::start().await;
    host.terminate();
    assert!(host.exit().await.success(), "{}", host.log());
    while !host
        .discord
        .history()
        .contains(&Happening::Closed(Some(1000)))
    {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}
