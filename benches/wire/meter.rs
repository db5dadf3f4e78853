//! Sending work to a bot, and reading what it cost from Linux's `/proc`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use itertools::Itertools;
use thrum::terminal::loopback::{Interaction, Visitor};

use crate::host::{Host, Said};

/// How many interactions one bot is sent before it is the other's turn.
const TURN: usize = 100;

pub struct Cost {
    pub cpu_us: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub per_second: f64,
}

/// The CPU time of each of the bot's threads, in user and kernel mode. A thread that ends takes its
/// count with it.
fn cpu_us(host: &Host) -> HashMap<PathBuf, f64> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", host.process.id()))
        .unwrap()
        .flatten();
    let spent = |thread: PathBuf| {
        let nanoseconds: f64 = std::fs::read_to_string(thread.join("schedstat"))
            .ok()?
            .split(' ')
            .next()?
            .parse()
            .ok()?;
        Some((thread, nanoseconds / 1e3))
    };
    threads.filter_map(|thread| spent(thread.path())).collect()
}

fn cpu_us_since(before: &HashMap<PathBuf, f64>, host: &Host) -> f64 {
    let threads = cpu_us(host).into_iter();
    let spent = threads.map(|(thread, now)| now - before.get(&thread).unwrap_or(&0.0));
    spent.sum()
}

pub fn resident_mib(host: &Host) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", host.process.id())).unwrap();
    let line = status
        .lines()
        .find(|line| line.starts_with("VmRSS"))
        .unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1024.0
}

pub fn size_mib(path: &Path) -> f64 {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| size_mib(&entry.path())).sum(),
        Err(_) => path
            .metadata()
            .map_or(0.0, |file| file.len() as f64 / f64::from(1 << 20)),
    }
}

/// What one bot has been sent since its CPU was first read.
struct Meter<'a> {
    host: &'a Host,
    cpu_before: HashMap<PathBuf, f64>,
    seconds: f64,
    times_ms: Vec<f64>,
}

impl<'a> Meter<'a> {
    fn start(host: &'a Host) -> Self {
        Self {
            host,
            cpu_before: cpu_us(host),
            seconds: 0.0,
            times_ms: Vec::new(),
        }
    }

    /// A refusal would flatter the figures, so it stops the benchmark.
    async fn send(
        &mut self,
        at_once: usize,
        work: impl Iterator<Item = (Visitor, Interaction)>,
    ) -> Vec<Said> {
        let host = self.host;
        let began = Instant::now();
        let timed = work.map(|(who, interaction)| async move {
            let sent = Instant::now();
            let said = host.send(&who, &interaction).await;
            assert!(!said.is_refusal(), "{}", said.text());
            (sent.elapsed().as_secs_f64() * 1e3, said)
        });
        let (times_ms, answers): (Vec<_>, Vec<_>) = futures_util::stream::iter(timed)
            .buffered(at_once)
            .unzip()
            .await;
        self.seconds += began.elapsed().as_secs_f64();
        self.times_ms.extend(times_ms);
        answers
    }

    fn cost(mut self) -> Cost {
        let count = self.times_ms.len();
        self.times_ms.sort_by(f64::total_cmp);
        Cost {
            cpu_us: cpu_us_since(&self.cpu_before, self.host) / count as f64,
            median_ms: self.times_ms[count / 2],
            p99_ms: self.times_ms[count * 99 / 100],
            per_second: count as f64 / self.seconds,
        }
    }
}

/// What nobody waits for reaches the disk within a second, and is part of the cost.
async fn late_writes() {
    tokio::time::sleep(Duration::from_millis(1100)).await;
}

/// Waits for the compactions that earlier work has brought on, so that later work is not charged.
pub async fn until_idle(host: &Host) {
    const BUSY_US: f64 = 20_000.0;
    loop {
        let before = cpu_us(host);
        late_writes().await;
        if cpu_us_since(&before, host) < BUSY_US {
            return;
        }
    }
}

/// Sends all of `work`, `at_once` at a time, and gives the answers in order.
pub async fn measure(
    host: &Host,
    at_once: usize,
    work: impl Iterator<Item = (Visitor, Interaction)>,
) -> (Cost, Vec<Said>) {
    let mut meter = Meter::start(host);
    let answers = meter.send(at_once, work).await;
    late_writes().await;
    (meter.cost(), answers)
}

/// What some work cost, beside the same number of commands to the bare bot.
pub struct Comparison {
    pub cost: Cost,
    pub bare_us: f64,
    pub answers: Vec<Said>,
}

/// Sends `work` one at a time, and as many of `bare_line` to `bare`. The two take short turns,
/// because a machine's speed drifts from one second to the next.
pub async fn compare(
    host: &Host,
    work: impl Iterator<Item = (Visitor, Interaction)>,
    bare: &Host,
    bare_line: &str,
) -> Comparison {
    let bare_command = bare.command(bare_line);
    let mut meter = Meter::start(host);
    let mut bare_meter = Meter::start(bare);
    let mut answers = Vec::new();
    for turn in &work.chunks(TURN) {
        let turn = turn.collect_vec();
        let bare_turn = turn
            .iter()
            .map(|(who, _)| (who.clone(), bare_command.clone()));
        bare_meter.send(1, bare_turn).await;
        answers.extend(meter.send(1, turn.into_iter()).await);
    }
    late_writes().await;
    Comparison {
        cost: meter.cost(),
        bare_us: bare_meter.cost().cpu_us,
        answers,
    }
}
