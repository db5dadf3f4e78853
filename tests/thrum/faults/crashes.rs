//! Being killed at any moment.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::harness::{Host, somebody};

const GUILDS: u64 = 4;

/// A character's wins and losses.
async fn tally(host: &Host, guild: u64, name: &str) -> [u32; 2] {
    let sheet = host
        .say(
            &somebody("GM", guild),
            &format!("/character show character:{name}"),
        )
        .await
        .text();
    [" won", " lost"].map(|word| {
        sheet.split_once(word).map_or(0, |(before, _)| {
            before.rsplit([' ', '"']).next().unwrap().parse().unwrap()
        })
    })
}

/// A quick Trial writes both sheets, so a half-applied one would leave their tallies at odds.
#[tokio::test]
async fn killed_a_hundred_times_under_load_it_keeps_every_acknowledged_change_whole() {
    let mut host = Host::start().await;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(9);
    for (guild, name) in itertools::iproduct!(1..=GUILDS, ["Rian", "Deet"]) {
        host.say(
            &somebody("GM", guild),
            &format!("/character create name:{name}"),
        )
        .await;
    }
    let trial = host.command("/trial start kind:Shadow opponent:Rian quick:true");
    let mut counted = [0; GUILDS as usize];
    for _ in 0..100 {
        let sent = Arc::<[AtomicU32; GUILDS as usize]>::default();
        let acknowledged = Arc::<[AtomicU32; GUILDS as usize]>::default();
        let worker = |guild: u64| {
            let discord = host.discord.clone();
            let trial = trial.clone();
            let sent = sent.clone();
            let acknowledged = acknowledged.clone();
            tokio::spawn(async move {
                loop {
                    sent[guild as usize].fetch_add(1, SeqCst);
                    let answer = discord
                        .send(discord.fresh_id(), &somebody("GM", guild + 1), &trial)
                        .await
                        .unwrap();
                    acknowledged[guild as usize]
                        .fetch_add(answer.data["embeds"].is_array().into(), SeqCst);
                }
            })
        };
        let workers: Vec<_> = (0..2 * GUILDS)
            .map(|number| worker(number % GUILDS))
            .collect();
        tokio::time::sleep(Duration::from_micros(rng.random_range(0..80_000))).await;
        host.process.kill().unwrap();
        workers.iter().for_each(|worker| worker.abort());
        host.restart().await;
        for (at, counted) in counted.iter_mut().enumerate() {
            let [won, lost] = tally(&host, at as u64 + 1, "Rian").await;
            let other = tally(&host, at as u64 + 1, "Deet").await;
            assert_eq!(other, [lost, won], "a Trial was half applied");
            assert!(
                (acknowledged[at].load(SeqCst)..=sent[at].load(SeqCst))
                    .contains(&(won + lost - *counted)),
                "an acknowledged Trial was lost"
            );
            *counted = won + lost;
        }
    }
    assert!(counted.iter().all(|&trials| trials > 20), "{counted:?}");
}

#[tokio::test]
async fn a_note_that_changes_no_sheet_outlives_a_kill_straight_after_its_reply() {
    let mut host = Host::start().await;
    let gm = somebody("GM", 1);
    host.say(&gm, "/gm note text:They reach the castle").await;
    host.restart().await;
    let recap = host.say(&gm, "/recap").await.text();
    assert!(recap.contains("They reach the castle"), "{recap}");
}
