//! A disk that stalls or fills, and what queues up behind it.

use std::path::Path;

use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc;

use super::{SHIM, health, points, with_health};
use crate::harness::{Host, somebody};

/// A bot with Ana's character in guild 1, whose disk is then put in `state`. The receiver hears
/// each later callback.
async fn with_disk(state: &str) -> (Host, mpsc::UnboundedReceiver<()>) {
    let (heard, mut callbacks) = mpsc::unbounded_channel();
    let listen = from_fn(move |request: Request, next: Next| {
        let heard = Some(heard.clone()).filter(|_| request.uri().path().ends_with("/callback"));
        heard.inspect(|heard| heard.send(()).unwrap_or(()));
        next.run(request)
    });
    let preloaded = |home: &Path| {
        let mut command = with_health(home);
        command.env("LD_PRELOAD", &*SHIM);
        command
    };
    let host = Host::start_with(|routes| routes.layer(listen), preloaded).await;
    host.say(
        &somebody("Ana", 1),
        "/character create name:Deet preset:Mystic",
    )
    .await;
    callbacks.recv().await;
    std::fs::write(host.home.path().join(state), "").unwrap();
    (host, callbacks)
}

fn mend(host: &Host, state: &str) {
    std::fs::remove_file(host.home.path().join(state)).unwrap();
}

#[tokio::test]
async fn on_a_slow_disk_each_interaction_is_acknowledged_with_its_own_privacy() {
    let ((host, mut callbacks), ana) = (with_disk("stalled").await, somebody("Ana", 1));
    let lines = [
        "/song sing song:Wind points:1",
        "/roll dice:d6 visibility:Private",
        "/fate roll",
    ];
    let mut answers = Vec::new();
    for line in lines {
        answers.push(host.say(&ana, line));
        callbacks.recv().await;
    }
    let stalled = health(&host).await;
    assert!(stalled["status"] == 503 && stalled["gateway"] == true && stalled["store"] == false);
    mend(&host, "stalled");
    let answers = join_all(answers).await;
    assert_eq!(
        answers
            .iter()
            .map(|said| (said.0.was_deferred, said.0.is_private()))
            .collect::<Vec<_>>(),
        [(true, false), (true, true), (true, false)]
    );
    assert_eq!(health(&host).await["status"], 200);

    std::fs::write(host.home.path().join("stalled"), "").unwrap();
    let pressed = host.send(&ana, &answers[2].press("Invoke +2"));
    callbacks.recv().await;
    mend(&host, "stalled");
    let said = pressed.await;
    assert!(said.0.was_deferred && said.0.kind == 7);
    assert!(said.text().contains("Fate points 1"));
}

#[tokio::test]
async fn after_a_write_error_it_says_so_and_exits() {
    let (mut host, _) = with_disk("full").await;
    let said = host
        .say(&somebody("Ana", 1), "/song sing song:Wind points:1")
        .await;
    assert!(
        said.is_refusal() && said.0.is_private() && said.text().contains("may not have been saved"),
        "{}",
        said.text()
    );
    assert!(
        !host.exit().await.success() && host.log().contains("could not be written"),
        "{}",
        host.log()
    );
    mend(&host, "full");
    host.restart().await;
    assert_eq!(points(&host, 1).await, "Fate points 3");
}

#[tokio::test]
async fn a_flood_is_refused_while_other_guilds_are_served() {
    let (host, _) = with_disk("stalled").await;
    let gain = host.command("/fate points change:1");
    let mut flood: FuturesUnordered<_> = (0..200)
        .map(|_| host.send(&somebody("Ana", 1), &gain))
        .collect();
    for _ in 64..200 {
        assert!(
            flood
                .next()
                .await
                .unwrap()
                .text()
                .contains("too many commands")
        );
    }
    assert!(!host.say(&somebody("Bo", 2), "/roll").await.is_refusal());
    mend(&host, "stalled");
    assert_eq!(
        flood
            .filter(|said| std::future::ready(!said.is_refusal()))
            .count()
            .await,
        64
    );
    assert_eq!(points(&host, 1).await, "Fate points 67");
}

#[tokio::test]
async fn a_flood_of_odds_over_many_guilds_is_refused_and_holds_nobody_else_up() {
    let host = Host::start().await;
    let odds = host.command("/odds dice dice:100d100");
    let mut flood: FuturesUnordered<_> = (1..=120)
        .map(|guild| host.send(&somebody("Ana", guild), &odds))
        .collect();
    while !flood.next().await.unwrap().is_refusal() {}
    assert!(
        host.say(&somebody("Bo", 1), "/odds fate vs:0")
            .await
            .text()
            .contains("38.27%")
    );
    while let Some(Some(_)) = futures_util::FutureExt::now_or_never(flood.next()) {}
    assert!(flood.len() > 32, "Bo waited behind the flood");
}

#[tokio::test]
async fn on_sigterm_the_work_in_flight_finishes() {
    let (mut host, mut callbacks) = with_disk("stalled").await;
    let in_flight = host.say(&somebody("Ana", 1), "/song sing song:Wind points:1");
    callbacks.recv().await;
    host.terminate();
    while !host
        .say(&somebody("Bo", 2), "/help")
        .await
        .text()
        .contains("restarting")
    {}
    mend(&host, "stalled");
    assert!(in_flight.await.text().contains("Fate points 2"));
    assert!(host.exit().await.success(), "{}", host.log());
    host.restart().await;
    assert_eq!(points(&host, 1).await, "Fate points 2");
}

#[tokio::test]
async fn handlers_that_are_stuck_on_reads_and_locks_are_acknowledged_and_keep_their_privacy() {
    let (mut host, mut callbacks) = with_disk("idle").await;
    host.restart().await;
    std::fs::write(host.home.path().join("unreadable"), "").unwrap();
    // There are more of these than the bot has workers.
    let rolls = (0..20)
        .map(|_| host.say(&somebody("Ana", 1), "/roll"))
        .collect::<Vec<_>>();
    for _ in &rolls {
        callbacks.recv().await;
    }
    assert!(!host.say(&somebody("Bo", 2), "/roll").await.0.was_deferred);
    mend(&host, "unreadable");
    // Until a handler has run, its reply may be private. A public one then follows by itself.
    for placeholder in join_all(rolls).await {
        assert!(placeholder.0.was_deferred && placeholder.0.is_private());
    }
    let mut follow_ups = Vec::new();
    while follow_ups.len() < 20 {
        follow_ups.extend(host.discord.take_follow_ups());
        tokio::task::yield_now().await;
    }
    assert!(
        follow_ups
            .iter()
            .all(|roll| !roll.is_private() && roll.data["embeds"].is_array())
    );
}

#[tokio::test]
async fn a_backup_that_fails_shows_in_health() {
    let host = Host::start_with(
        |routes| routes,
        |home| {
            std::fs::write(home.join("config.toml"), "backup_hours = 0.00002").unwrap();
            std::fs::create_dir(home.join("data")).unwrap();
            std::fs::write(home.join("data/backups"), "").unwrap();
            with_health(home)
        },
    )
    .await;
    host.say(&somebody("Ana", 1), "/character create name:Deet")
        .await;
    host.logged("the backup failed", 1).await;
    let health = health(&host).await;
    assert!(
        health["status"] == 503 && health["backups"] == false,
        "{health}"
    );
}
