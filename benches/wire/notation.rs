//! The notation alone, with no bot around it: reading and rolling, and working out the odds.

use std::hint::black_box;
use std::time::{Duration, Instant};

use thrum::dice::Source;
use thrum::dice::notation::Rolls;

/// What people type.
const USUAL: [&str; 12] = [
    "1d20+5 adv",
    "4d6kh3",
    "3d6mi3",
    "4d10!!kh2",
    "3d6!p",
    "{1d4,1d10}kh1",
    "{4d6+2d8}kh3",
    "{4d6+2d8,3d20+3,5d10+1}>40",
    "floor(4d10/3)",
    "max(2d6,1d12)",
    "(1d4)d6",
    "20d10kh5",
];
/// The most dice, or the most sides, of each form.
const LARGEST: [&str; 12] = [
    "1000d6mi3cs6sd",
    "1d1000000mi500",
    "700d6!!",
    "700d6!p",
    "100d10!!kh10",
    "20d6!pkh5",
    "{500d6,500d8}kh1",
    "{500d6+500d8}kh20",
    "floor(1000d6/7)",
    "round(1d800/1d800)",
    "max(500d20,500d20)",
    "(1d999)d6",
];

pub fn run() {
    let members: Vec<_> = (2..=100).map(|sides| format!("d{sides}")).collect();
    let longest_group = format!("{{{}}}kh1", members.join(","));
    let deepest = format!("{}1d6{}", "ceil(".repeat(20), "/2)".repeat(20));
    let most_labels = ["d6[fire]"; 55].join("+");
    let long = [longest_group.as_str(), &deepest, &most_labels];

    println!("\n| Roll | Read and roll, µs | Odds, µs |\n|---|--:|--:|");
    for typed in USUAL.into_iter().chain(LARGEST).chain(long) {
        let rolls: Rolls = typed.parse().unwrap();
        let rolling = median_us(|| {
            let rolls: Rolls = black_box(typed).parse().unwrap();
            black_box(rolls.roll(&mut Source::default()).is_ok());
        });
        let forecast = || rolls.0[0].expression.forecast();
        let odds = median_us(|| drop(black_box(forecast())));
        let refused = if forecast().is_err() {
            " (refused)"
        } else {
            ""
        };
        println!("| `{typed:.30}` | {rolling:.1} | {odds:.1}{refused} |");
    }
}

/// Over at least three runs, and as many as fit in a fifth of a second.
fn median_us(work: impl Fn()) -> f64 {
    let mut times = Vec::new();
    let began = Instant::now();
    while times.len() < 3 || began.elapsed() < Duration::from_millis(200) {
        let start = Instant::now();
        work();
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}
