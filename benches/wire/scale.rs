//! Whether cost grows with the number of guilds, the size of one, or the time that the bot has been
//! up.

use std::iter::{repeat, repeat_n};
use std::path::Path;
use std::time::Instant;

use thrum::terminal::loopback::Visitor;

use crate::bare;
use crate::host::{Host, somebody, thrum};
use crate::meter::{measure, resident_mib, size_mib, until_idle};
use crate::script::{CREATE, GUILDS};

const ROUNDS: usize = 2000;
/// The stated reach of the largest dice bot.
const MANY_GUILDS: u64 = 500_000;
/// Each can be repeated for ever. The last is an autocomplete.
const LINES: [&str; 7] = [
    "/roll dice:4dF+2",
    "/weave cast",
    "/fate roll skill:Fight",
    "/trial start kind:Shadow opponent:Sark (Stealth 2) quick:true",
    "/arcane refresh",
    "/character show",
    "/trial start kind:Stone opponent:De",
];

/// Each guild has a player of its own.
fn player_in(guild: u64) -> Visitor {
    somebody(&format!("Player of {guild}"), guild)
}

async fn add_guilds(host: &Host, guilds: u64) {
    let create = host.command(CREATE);
    // In batches, because the answers are kept.
    for first in (1..=guilds).step_by(10_000) {
        let players = (first..=guilds).take(10_000).map(player_in);
        measure(host, 64, players.zip(repeat(create.clone()))).await;
    }
}

async fn with_guilds(guilds: u64) -> Host {
    let host = Host::start().await;
    add_guilds(&host, guilds).await;
    host
}

/// The median time from pressing Forget me to its answer.
async fn forgetting_ms(host: &Host) -> f64 {
    let asking = (1..=21)
        .map(player_in)
        .zip(repeat(host.command("/forget-me")));
    let (_, questions) = measure(host, 1, asking).await;
    let presses = questions.iter().map(|question| question.press("Forget me"));
    measure(host, 1, (1..).map(player_in).zip(presses))
        .await
        .0
        .median_ms
}

/// The CPU of each line, spread over every `stride`th guild from `first`.
async fn costs(host: &Host, first: u64, stride: u64) -> Vec<f64> {
    until_idle(host).await;
    let mut costs = Vec::new();
    for line in LINES {
        let interaction = if line == LINES[LINES.len() - 1] {
            host.completion(line)
        } else {
            host.command(line)
        };
        let guilds = (0..ROUNDS as u64).map(|round| player_in(first + round * stride));
        costs.push(
            measure(host, 1, guilds.zip(repeat(interaction)))
                .await
                .0
                .cpu_us,
        );
    }
    costs
}

/// 500 characters, 500 devices, a full journal, and as many loose cards and past Trials as a guild
/// keeps.
async fn fill(host: &Host, guild: u64) {
    let players = (1..500).map(|number| {
        (
            somebody(&format!("Player {}", number / 25), guild),
            CREATE.replace("name:Deet", &format!("name:Hero {number}")),
        )
    });
    let devices = (0..500)
        .map(|number| format!("/invent add name:Device {number} function:Ticking benefits:Ticks"));
    let rolls = repeat_n("/roll dice:1d20 visibility:GM", 500)
        .chain(repeat_n(LINES[3], 200))
        .map(String::from);
    let lines = players.chain(repeat(player_in(guild)).zip(devices.chain(rolls)));
    measure(
        host,
        16,
        lines.map(|(who, line)| (who, host.command(&line))),
    )
    .await;
}

pub async fn run() {
    let host = with_guilds(GUILDS).await;
    let small = costs(&host, 1, 1).await;
    fill(&host, GUILDS).await;
    let full = costs(&host, GUILDS, 0).await;
    let mut host = with_guilds(MANY_GUILDS).await;
    let many = costs(&host, 1, MANY_GUILDS / ROUNDS as u64).await;

    println!(
        "\n| CPU µs, and × small (goal 1.5) | 2,500 small guilds | 500,000 guilds | one \
            guild at its limits |\n|---|--:|--:|--:|"
    );
    for (at, line) in LINES.iter().enumerate() {
        let beside = |cost: f64| {
            format!(
                "{cost:.0} ({:.1}×{})",
                cost / small[at],
                if cost > 1.5 * small[at] {
                    " MISSED"
                } else {
                    ""
                }
            )
        };
        let name = if at + 1 == LINES.len() {
            "autocomplete of a name".into()
        } else {
            format!(
                "`{}`",
                line.split(' ')
                    .filter(|word| !word.contains([':', '(', ')']))
                    .collect::<Vec<_>>()
                    .join(" ")
            )
        };
        println!(
            "| {name} | {:.0} | {} | {} |",
            small[at],
            beside(many[at]),
            beside(full[at])
        );
    }
    println!(
        "\nAt 500,000 guilds: {:.0} MiB of memory (goal 128), {:.0} MiB of disk, and `/forget-me` in {:.1} ms (goal 50).",
        resident_mib(&host),
        store_mib(&host),
        forgetting_ms(&host).await
    );
    let began = Instant::now();
    host.restart().await;
    println!(
        "After a kill it starts, and purges what was forgotten, in {:.1} s and {:.0} MiB.",
        began.elapsed().as_secs_f64(),
        resident_mib(&host)
    );
}

fn store_mib(host: &Host) -> f64 {
    let data = host.home.path().join("data");
    size_mib(&data) - size_mib(&data.join("backups"))
}

/// A million commands, over few enough guilds that every journal fills and turns over.
pub async fn soak() {
    const BUSY_GUILDS: u64 = 250;
    let backing_up_often = |home: &Path| {
        std::fs::write(
            home.join("config.toml"),
            "backup_hours = 0.02\nbackups_kept = 1",
        )
        .unwrap();
        thrum(home)
    };
    let host = Host::start_with(|routes| routes, backing_up_often).await;
    add_guilds(&host, BUSY_GUILDS).await;
    let interactions: Vec<_> = LINES[..5].iter().map(|line| host.command(line)).collect();

    println!(
        "\n| Commands, over {BUSY_GUILDS} guilds | memory MiB | disk MiB | CPU µs | a second |\n\
         |--:|--:|--:|--:|--:|"
    );
    for tenth in 1..=10 {
        let work = (0..100_000).map(|turn| {
            (
                player_in(1 + turn % BUSY_GUILDS),
                interactions[(turn / BUSY_GUILDS) as usize % interactions.len()].clone(),
            )
        });
        let cost = measure(&host, 32, work).await.0;
        println!(
            "| {} | {:.0} | {:.0} | {:.0} | {:.0} |",
            tenth * 100_000,
            resident_mib(&host),
            store_mib(&host),
            cost.cpu_us,
            cost.per_second
        );
    }
    host.logged("backed up", host.log().matches("backed up").count() + 1)
        .await;
    let bare = bare::start().await;
    let rolls = (1..=GUILDS)
        .map(player_in)
        .zip(repeat(bare.command(LINES[0])));
    measure(&bare, 32, rolls).await;
    println!(
        "\nAfter one more backup: {:.1} MiB, which is {:.1} times the bare bot (goal 3).",
        resident_mib(&host),
        resident_mib(&host) / resident_mib(&bare)
    );
}
