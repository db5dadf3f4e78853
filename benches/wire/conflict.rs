//! Each step of a conflict, in a small one and in the largest.

use crate::host::{Host, Said, somebody};
use crate::meter::measure;

const GUILDS: u64 = 200;

/// A command, or the label of a button on the last answer.
const STEPS: [&str; 11] = [
    "/conflict start",
    "/scene show",
    "/fate attack target:Rian bonus:8 character:Wolf 1",
    "Defend",
    "Invoke +2",
    "Taken out",
    "/undo",
    "Cancel",
    "/conflict next",
    "/odds attack target:Wolf 1",
    "/conflict end",
];

/// The CPU that each step takes, in microseconds.
async fn costs(foes: usize, aspects: usize) -> Vec<f64> {
    let host = Host::start().await;
    let guilds = || (1..=GUILDS).map(|guild| somebody("GM", guild));
    let mut setting = vec![
        "/character create name:Rian fate:Fight 1, Notice 1, Stress 12".to_owned(),
        format!("/scene add who:{foes}x Wolf (Fight 4, Notice 2)"),
    ];
    setting
        .extend((0..aspects).map(|number| format!("/scene aspect name:Rubble {number} invokes:1")));
    for line in &setting {
        measure(
            &host,
            1,
            guilds().zip(std::iter::repeat(host.command(line))),
        )
        .await;
    }

    let mut last = vec![Said::default(); GUILDS as usize];
    let mut costs = Vec::new();
    for step in STEPS {
        let interaction = |said: &Said| {
            if step.starts_with('/') {
                host.command(step)
            } else {
                said.press(step)
            }
        };
        let work: Vec<_> = guilds().zip(last.iter().map(interaction)).collect();
        let (cost, answers) = measure(&host, 1, work.into_iter()).await;
        costs.push(cost.cpu_us);
        last = answers;
    }
    costs
}

pub async fn run() {
    let small = costs(4, 2).await;
    let largest = costs(29, 50).await;
    println!("\n| CPU µs, in a conflict | 5 and 2 aspects | 30 and 50 aspects |\n|---|--:|--:|");
    for (step, small, largest) in itertools::izip!(STEPS, small, largest) {
        println!("| `{step}` | {small:.0} | {largest:.0} |");
    }
}
