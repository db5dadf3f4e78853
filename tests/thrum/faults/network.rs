//! Discord's API being slow, limiting the bot, and refusing what it sends.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn};
use axum::response::IntoResponse;
use futures_util::FutureExt;
use futures_util::future::join_all;
use parking_lot::Mutex;
use serde_json::json;
use tokio::time::sleep;

use super::points;
use crate::harness::{Host, somebody, thrum};

/// What becomes of one request.
#[derive(Clone, Copy)]
enum Fault {
    Broken,
    /// It is limited for this many seconds, and so is all that comes sooner than that.
    Limited(f64),
    Blocked,
    /// It takes this many milliseconds to arrive.
    Late(u64),
    Stall,
    /// It arrives, and its acknowledgement does not.
    Unacknowledged,
}

type Faults = Arc<Mutex<VecDeque<Fault>>>;

/// A bot with Ana's character, whose next requests meet the faults that are then queued.
async fn faulty() -> (Host, Faults) {
    let faults = Faults::default();
    let queued = faults.clone();
    let inject = from_fn(move |request: Request, next: Next| {
        let queued = queued.clone();
        async move {
            let fault = queued.lock().pop_front();
            match fault {
                None => next.run(request).await,
                Some(Fault::Broken) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
                Some(Fault::Limited(seconds)) => {
                    queued.lock().extend([Fault::Broken; 50]);
                    let until_lifted = sleep(Duration::from_secs_f64(seconds * 0.9));
                    tokio::spawn(until_lifted.map(move |()| queued.lock().clear()));
                    (
                        StatusCode::TOO_MANY_REQUESTS,
                        Json(json!({ "retry_after": seconds })),
                    )
                        .into_response()
                }
                Some(Fault::Blocked) => {
                    (StatusCode::BAD_REQUEST, Json(json!({ "code": 200_000 }))).into_response()
                }
                Some(Fault::Late(milliseconds)) => {
                    sleep(Duration::from_millis(milliseconds)).await;
                    next.run(request).await
                }
                Some(Fault::Stall) => std::future::pending().await,
                Some(Fault::Unacknowledged) => {
                    (StatusCode::BAD_GATEWAY, next.run(request).await).into_response()
                }
            }
        }
    });
    let host = Host::start_with(|routes| routes.layer(inject), thrum).await;
    host.say(
        &somebody("Ana", 1),
        "/character create name:Deet preset:Mystic",
    )
    .await;
    (host, faults)
}

#[tokio::test]
async fn a_reply_that_fails_or_is_slow_arrives_and_its_change_is_applied_once() {
    let (host, faults) = faulty().await;
    let ana = somebody("Ana", 1);
    let rounds = [
        &[Fault::Broken, Fault::Broken][..],
        &[Fault::Stall],
        &[Fault::Late(2000), Fault::Stall],
        &[Fault::Limited(10.0)],
        &[Fault::Unacknowledged],
    ];
    for (round, expected) in rounds.into_iter().zip(4..) {
        faults.lock().extend(round);
        let said = host.say(&ana, "/fate points change:1").await;
        assert!(said.text().contains(&format!("Fate points {expected}")));
    }
    // Lets the last retry go by, which is told that its first try arrived.
    sleep(Duration::from_secs(1)).await;
    assert!(!host.log().contains("ERROR"), "{}", host.log());
}

#[tokio::test]
async fn a_reply_that_never_gets_through_is_given_up_and_logged_without_its_token() {
    let (host, faults) = faulty().await;
    faults.lock().extend([Fault::Broken; 50]);
    drop(host.say(&somebody("Ana", 1), "/fate points change:1"));
    host.logged("did not reach Discord", 1).await;
    assert_eq!(std::mem::take(&mut *faults.lock()).len(), 44);
    assert!(!host.log().contains("token"), "{}", host.log());
    assert_eq!(points(&host, 1).await, "Fate points 4");
}

#[tokio::test]
async fn a_blocked_reply_gives_way_to_a_private_word_that_the_change_was_saved() {
    let (host, faults) = faulty().await;
    faults.lock().push_back(Fault::Blocked);
    let said = host.say(&somebody("Ana", 1), "/fate points change:1").await;
    assert!(
        said.0.is_private() && said.text().contains("AutoMod") && said.text().contains("is saved")
    );
    assert_eq!(points(&host, 1).await, "Fate points 4");
}

#[tokio::test]
async fn under_jitter_the_last_update_of_a_card_is_its_result() {
    let (host, faults) = faulty().await;
    let names = ["Bo", "Cy", "Di", "Ed"];
    for name in names {
        host.say(
            &somebody(name, 1),
            &format!("/character create name:{name} preset:Weaver"),
        )
        .await;
    }
    let card = host
        .say(&somebody("Bo", 1), "/weave duel opponents:Cy, Di, Ed")
        .await;
    faults.lock().extend([400, 200, 0].map(Fault::Late));
    let arrivals = Mutex::new(Vec::new());
    let presses = names[1..]
        .iter()
        .map(|name| host.send(&somebody(name, 1), &card.press("Accept")));
    join_all(presses.map(|said| said.map(|said| arrivals.lock().push(said)))).await;
    let is_waiting =
        |said: &crate::harness::Said| said.0.data["components"].to_string().contains("Accept");
    assert_eq!(
        arrivals.lock().iter().map(is_waiting).collect::<Vec<_>>(),
        [true, true, false]
    );
}

#[tokio::test]
async fn a_press_on_a_closed_card_shows_how_it_ended() {
    let host = Host::start().await;
    let ana = somebody("Ana", 1);
    host.say(&ana, "/character create name:Deet preset:Mystic")
        .await;
    let card = host.say(&ana, "/fate hit shifts:1").await;
    host.send(&ana, &card.press("Box 1")).await;
    let late = host.send(&ana, &card.press("Taken out")).await.text();
    assert!(
        late.contains("This is closed") && late.contains("Absorbed by box 1"),
        "{late}"
    );
}
