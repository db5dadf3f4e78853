//! Every family of command, in 2,500 guilds, beside the bare bot.

use crate::bare;
use crate::host::{Host, Said, somebody};
use crate::meter::{Comparison, compare, measure, resident_mib};

pub const GUILDS: u64 = 2500;
pub const CREATE: &str = "/character create name:Deet preset:Mystic \
    fate:Fight 3, Mechanics 3, Art 6, Fate points 999 weave:Vigor 11, Smarts 13 \
    arcane:Destruction 3, Vigor 99, Invisible Hand, Massive Damage";

#[derive(Clone, Copy)]
enum Step {
    Run(&'static str),
    /// A button on the guild's last answer.
    Press(&'static str),
    Complete(&'static str),
    /// The file in the guild's last answer goes back in.
    Import(&'static str),
}

use Step::*;

/// What a step's CPU is set against, and how many times that it may take.
#[derive(Clone, Copy)]
struct Goal {
    saves: bool,
    most: Option<f64>,
}

impl Goal {
    fn bare_line(self) -> &'static str {
        if self.saves {
            "/sync"
        } else {
            "/roll dice:4dF+2"
        }
    }
}

const ROLLING: Goal = Goal {
    saves: false,
    most: Some(1.4),
};
const SAVING: Goal = Goal {
    saves: true,
    most: Some(2.0),
};
const NO_GOAL: Goal = Goal {
    saves: false,
    most: None,
};

const SCRIPT: &[(Step, Goal)] = &[
    (Run("/roll dice:4dF+2"), ROLLING),
    (Press("Roll again"), ROLLING),
    (Run("/roll dice:6x4d6ro1kh3 # scores"), ROLLING),
    (Run("/alias set name:axe dice:1d12+Fight"), SAVING),
    (Run("/roll dice:axe+2"), ROLLING),
    (Run("/roll dice:1d20+5 adv; {1d8[fire],2d4!!}kh1"), ROLLING),
    (Complete("/roll dice:2d20kh"), NO_GOAL),
    (Complete("/trial start kind:Stone opponent:De"), NO_GOAL),
    (
        Complete("/arcane cast skill:Destruction secrets:Invisible Hand,"),
        NO_GOAL,
    ),
    (Run("/roll dice:1d20 visibility:Blind"), SAVING),
    (Run("/character set fate:Will 3"), SAVING),
    (Run("/weave cast"), SAVING),
    (Run("/weave duel opponents:Necroweaver (Vigor 12)"), SAVING),
    (Run("/fate roll skill:Fight vs:2"), SAVING),
    (Press("Invoke +2"), SAVING),
    (Run("/song sing song:Barrier points:2"), SAVING),
    (Run("/undo"), SAVING),
    (Run("/song enchant item:Evertorch"), SAVING),
    (Press("Done"), SAVING),
    (
        Run("/invent build name:Wings function:Flying benefits:Glide"),
        SAVING,
    ),
    (
        Run("/song compose name:Fear mode:Harm skill:Intimidation"),
        SAVING,
    ),
    (
        Run("/song chant song:Fear targets:3x Wolf (Resolve 1) power:0"),
        SAVING,
    ),
    (Press("Done"), SAVING),
    (
        Run(
            "/arcane cast skill:Destruction secrets:Invisible Hand, Massive Damage 2 \
             target:Ogre (Resist 1)",
        ),
        SAVING,
    ),
    (
        Run("/trial start kind:Stone opponent:Sark (Fight 2) quick:true"),
        SAVING,
    ),
    (Run("/weave cast duration:Hour"), SAVING),
    (Press("Again"), SAVING),
    (Run("/arcane build"), SAVING),
    (Press("Invisible Hand"), SAVING),
    (Press("Cast"), SAVING),
    (Run("/arcane damage amount:2"), SAVING),
    (Run("/arcane heal amount:1"), SAVING),
    (Run("/fate milestone kind:Minor"), SAVING),
    (Press("Done"), SAVING),
    (Run("/trial start kind:Fire opponent:Sark"), SAVING),
    (Press("Roll"), SAVING),
    (Run("/gm note text:They reach the castle"), SAVING),
    (Run("/gm time hours:1"), SAVING),
    (Run("/character export"), NO_GOAL),
    (Import("/character import name:Twin file:"), SAVING),
    (Run("/gm export"), NO_GOAL),
    (Import("/gm import file:"), NO_GOAL),
    (Run("/character show"), NO_GOAL),
    (Run("/help topic:Songs"), NO_GOAL),
    (Run("/help topic:Wrack"), NO_GOAL),
    (Complete("/help topic:in"), NO_GOAL),
    (Run("/log"), NO_GOAL),
    (Run("/recap"), NO_GOAL),
    (Run("/odds fate skill:Fight vs:4"), NO_GOAL),
    (
        Run("/odds trial kind:Stone opponent:Mira (Fight 2)"),
        NO_GOAL,
    ),
    (Run("/odds dice dice:4d6kh3 vs 15"), NO_GOAL),
    (Run("/odds dice dice:1d20 adv beside:1d20+5"), NO_GOAL),
    (Run("/odds luck"), NO_GOAL),
    (Run("/odds dice dice:100d6"), NO_GOAL),
    (Run("/odds dice dice:20d10kh5"), NO_GOAL),
];

pub async fn run() {
    let guilds = || (1..=GUILDS).map(|guild| somebody("GM", guild));
    let yardstick = bare::start().await;
    let thrum = Host::start().await;
    let each = |host: &Host, line: &str| guilds().zip(std::iter::repeat(host.command(line)));
    measure(&yardstick, 1, each(&yardstick, NO_GOAL.bare_line())).await;

    println!(
        "\n| Work, once in each of {GUILDS} guilds | CPU µs | bare µs | × | goal | median ms | \
         p99 ms |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    let row = async |name: &str, work: Vec<_>, goal: Goal| {
        let Comparison {
            cost,
            bare_us,
            answers,
        } = compare(&thrum, work.into_iter(), &yardstick, goal.bare_line()).await;
        let times = cost.cpu_us / bare_us;
        let goal = goal.most.map_or(String::new(), |most| {
            format!("{most}{}", if times > most { " MISSED" } else { "" })
        });
        println!(
            "| {name} | {:.0} | {bare_us:.0} | {times:.2} | {goal} | {:.2} | {:.2} |",
            cost.cpu_us, cost.median_ms, cost.p99_ms
        );
        answers
    };
    let creations = each(&thrum, CREATE).collect();
    let mut last = row("`/character create`, three pages", creations, SAVING).await;
    let with_characters = resident_mib(&thrum);

    for &(step, goal) in SCRIPT {
        let (Run(text) | Press(text) | Complete(text) | Import(text)) = step;
        let interaction = |said: &Said| match step {
            Run(line) => thrum.command(line),
            Press(label) => said.press(label),
            Complete(line) => thrum.completion(line),
            Import(line) => {
                let file = thrum.home.path().join("upload.json");
                std::fs::write(&file, &said.0.files[0].1).unwrap();
                thrum.command(&format!("{line}{}", file.display()))
            }
        };
        // Odds come last, and a tenth of the guilds is enough for them.
        let work: Vec<_> = guilds()
            .zip(last.iter().map(interaction))
            .take(if text.starts_with("/odds") {
                250
            } else {
                usize::MAX
            })
            .collect();
        let name = match step {
            Press(_) => format!("press {text}"),
            Complete(_) => format!("autocomplete `{text}`"),
            _ => format!(
                "`{}`",
                text.split(' ')
                    .take_while(|word| !word.contains(':')
                        || word.starts_with("dice")
                        || word.starts_with("kind")
                        || word.starts_with("topic")
                        || word.starts_with("visi"))
                    .collect::<Vec<_>>()
                    .join(" ")
            ),
        };
        last = row(&name, work, goal).await;
    }

    let rolls = (0..20).flat_map(|_| each(&thrum, "/roll dice:4dF+2"));
    row(
        "`/roll`, 20 times over, with its checkpoints",
        rolls.collect(),
        ROLLING,
    )
    .await;

    let after = resident_mib(&thrum);
    let bare_mib = resident_mib(&yardstick);
    println!(
        "\nMemory: the bare bot {bare_mib:.1} MiB. Thrum {with_characters:.1} MiB \
            ({:.1}×, goal 3) with a character in each guild,",
        with_characters / bare_mib
    );
    println!(
        "and {after:.1} MiB ({:.1}×) after all of the above.",
        after / bare_mib
    );
    let saving = measure(&thrum, 64, (0..4).flat_map(|_| each(&thrum, "/weave cast")))
        .await
        .0;
    println!(
        "With 64 at once, {:.0} saving commands a second, at {:.0} µs of CPU and a p99 of \
         {:.0} ms.",
        saving.per_second, saving.cpu_us, saving.p99_ms
    );
}
