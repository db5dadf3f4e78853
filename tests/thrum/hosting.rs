//! Configuring and starting, and what the host is told when that fails.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::middleware::{Next, from_fn};
use axum::response::IntoResponse;
use axum::{Json, Router};
use serde_json::{Value, json};
use thrum::terminal::loopback::Loopback;

use crate::harness::{Host, TOKEN, complaint, listing, prepared, report, thrum};

#[test]
fn a_bad_start_is_one_clear_line_that_never_shows_the_token() {
    let home = tempfile::tempdir().unwrap();
    assert!(complaint(thrum(home.path()).arg("run")).contains("DISCORD_TOKEN"));
    for (config, says) in [
        ("token = SECRET", "line 1"),
        ("\ntoken = \"SECRET", "line 2"),
        ("tokn = \"SECRET\"", "unknown key"),
        ("backups_kept = \"SECRET\"", "line 1"),
        ("api_url = \"SECRET\"", "http://"),
    ] {
        std::fs::write(home.path().join("config.toml"), config).unwrap();
        let line = complaint(thrum(home.path()).arg("play"));
        assert!(line.contains(says) && !line.contains("SECRET"), "{line}");
    }
}

#[test]
fn the_example_config_loads_with_every_key_uncommented() {
    let home = tempfile::tempdir().unwrap();
    let example = include_str!("../../config.example.toml");
    let keys: Vec<_> = example
        .lines()
        .filter_map(|line| line.strip_prefix('#'))
        .filter(|line| !line.starts_with(' ') && line.contains(" = "))
        .collect();
    assert_eq!(keys.len(), 7);
    std::fs::write(
        home.path().join("config.toml"),
        format!("\u{feff}{}", keys.join("\r\n")),
    )
    .unwrap();
    assert!(
        thrum(home.path())
            .arg("play")
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[tokio::test]
async fn a_rejected_token_stops_the_bot() {
    let mut host = Host::launch(
        |routes| {
            routes.layer(from_fn(async |_: axum::extract::Request, _: Next| {
                StatusCode::UNAUTHORIZED
            }))
        },
        thrum,
    )
    .await;
    assert!(!host.exit().await.success());
    assert!(
        host.log().lines().count() == 1
            && host.log().contains("rejected the token")
            && !host.log().contains(TOKEN),
        "{}",
        host.log()
    );
}

#[tokio::test]
async fn a_second_process_cannot_take_the_data_folder() {
    let host = Host::start().await;
    assert!(complaint(thrum(host.home.path()).arg("backup")).contains("locked by another Thrum"));
}

#[test]
fn a_store_from_a_newer_thrum_is_refused_untouched() {
    prepared("/character create name:Deet").while_stopped(|home| {
        let marker = home.join("data/play/store.json");
        let ours = std::fs::read_to_string(&marker).unwrap();
        std::fs::write(&marker, ours.replace("\"format\":2", "\"format\":3")).unwrap();
        let before = listing(home);
        assert!(complaint(thrum(home).arg("play")).contains("upgrade Thrum"));
        assert!(listing(home) == before);
        std::fs::write(marker, ours).unwrap();
    });
}

#[test]
fn a_tilde_in_the_data_folder_means_the_home_folder() {
    let home = tempfile::tempdir().unwrap();
    let play = |data: &str| {
        let mut command = thrum(home.path());
        command
            .arg("play")
            .env("HOME", home.path().join("me"))
            .env("THRUM_DATA_DIR", data);
        command
    };
    report(&mut play("~/thrum"));
    assert!(home.path().join("me/thrum/play").exists() && !home.path().join("~").exists());
    assert!(complaint(&mut play("~ana/thrum")).contains("whole path"));
}

/// Routes on which the application has some more settings.
fn portal_with(mut settings: Value) -> impl FnOnce(Router) -> Router {
    settings["id"] = "1".into();
    settings["name"] = "Thrum".into();
    let answer = from_fn(move |request: Request, next: Next| {
        let settings = settings.clone();
        async move {
            if request.uri().path().ends_with("@me") {
                Json(settings).into_response()
            } else {
                next.run(request).await
            }
        }
    });
    |routes| routes.layer(answer)
}

#[tokio::test]
async fn an_endpoint_url_in_the_portal_stops_the_start_by_name() {
    let settings = json!({ "interactions_endpoint_url": "http://127.0.0.1/unused" });
    let mut host = Host::launch(portal_with(settings), thrum).await;
    assert!(!host.exit().await.success() && host.log().contains("Interactions Endpoint URL"));
}

#[tokio::test]
async fn with_user_install_unticked_it_says_so_and_serves_servers() {
    let settings = json!({ "integration_types_config": { "0": {} } });
    let host = Host::start_with(portal_with(settings), thrum).await;
    assert!(host.log().contains("User Install is not ticked"));
    assert_eq!(host.commands[0]["integration_types"], json!([0]));
}

#[tokio::test]
async fn commands_are_registered_once_after_waiting_out_a_limit() {
    let tries = Arc::new(AtomicU32::new(0));
    let counted = tries.clone();
    let limit = from_fn(move |request: Request, next: Next| {
        let is_limited =
            request.method() == Method::PUT && counted.fetch_add(1, Ordering::SeqCst) == 0;
        async move {
            if is_limited {
                (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "1")]).into_response()
            } else {
                next.run(request).await
            }
        }
    });
    let mut host = Host::start_with(|routes| routes.layer(limit), thrum).await;
    host.restart().await;
    assert_eq!(tries.load(Ordering::SeqCst), 2);
}

/// Whether `thrum doctor` is content, and all that it says.
async fn doctor(home: &Path, discord: &Loopback) -> (bool, String) {
    let mut command = thrum(home);
    command
        .arg("doctor")
        .env("DISCORD_TOKEN", TOKEN)
        .env("DISCORD_API_URL", discord.url());
    let done = tokio::task::spawn_blocking(move || command.output().unwrap())
        .await
        .unwrap();
    (
        done.status.success(),
        String::from_utf8(done.stdout).unwrap(),
    )
}

#[tokio::test]
async fn the_doctor_names_every_fault_at_once_and_changes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let sound = Loopback::start(|routes| routes).await.unwrap();
    let (is_content, said) = doctor(home.path(), &sound).await;
    assert!(
        is_content && said.contains("ready to run") && !said.contains(TOKEN),
        "{said}"
    );
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);

    std::fs::write(home.path().join("data"), "").unwrap();
    let settings = json!({ "interactions_endpoint_url": "http://127.0.0.1/unused" });
    let deaf = Loopback::start(portal_with(settings)).await.unwrap();
    let (is_content, said) = doctor(home.path(), &deaf).await;
    assert!(
        !is_content && said.contains("not a folder") && said.contains("Endpoint URL"),
        "{said}"
    );
    assert_eq!([sound.history(), deaf.history()], [[], []]);
}
