//! What a GM keeps to themselves never reaches a player.

use super::{EVERYONE, commands_but, table_of_three};
use crate::harness::{Evening, Terminal};

/// Sark is an NPC whom the players have met. `Zyz` is a guess at the name of one that they have
/// not.
const TARGETS: &[&str] = &["Sark", "Sark", "Sark", "Zyz", "Bo"];

const STRONG: &str = "
    /character create name:Sark npc:true fate:Fight 13, Physique 13, Resolve 13, Fate points 79
    /character set character:Sark arcane:Resist 9, React 9, Melee 9, Vigor 79, Grit 79, Wits 79
    /character set character:Sark weave:Vigor 29, Smarts 29
    /character aspect character:Sark name:Quuxed
    /character stunt character:Sark name:Quuxing skill:Fight
    /character create name:Zyzzyx npc:true preset:Tinkerer fate:Fate points 0
";
const FEEBLE: &str = "
    /character create name:Sark npc:true fate:Fate points 0
    /character set character:Sark arcane:Vigor 0/1 weave:Vigor 3, Smarts 3
";
const ENTRANCE: &str = "
    :channel backstage
    /fate compel target:Sark
    :press Cancel
    :channel table
";

fn table_with(npcs: &str, seed: u64) -> Terminal {
    let mut terminal = table_of_three(seed);
    terminal.run(npcs);
    terminal.run(ENTRANCE);
    terminal
}

/// The log dates each entry by the real clock.
fn undated(printed: &str) -> Vec<&str> {
    let lines = printed.lines();
    lines.filter(|line| !line.ends_with(" UTC")).collect()
}

/// So nothing can be probed, whether from words, refusals or which buttons there are.
#[test]
fn until_a_gm_acts_players_see_the_same_whatever_the_npcs_are() {
    for seed in 0..3 {
        let mut strong = table_with(STRONG, seed);
        let mut feeble = table_with(FEEBLE, seed);
        // An NPC defends by itself, and the total of a roll is public.
        let commands = commands_but(&["/log", "/fate attack", "/fate advantage"]).repeat(2);
        let mut evening = Evening::new(seed, &["Ana", "Bo"], TARGETS, commands);
        while let Some(step) = evening.next_step() {
            let printed = step.take(&mut strong);
            let other = step.take(&mut feeble);
            assert_eq!(undated(&printed), undated(&other), "seed {seed}: {step:?}");
            evening.see(&printed);
        }
    }
}

#[test]
fn an_npcs_name_and_numbers_are_only_ever_in_a_gms_private_replies() {
    let markers = [
        "Zyzzyx",
        "Quux",
        " +13",
        "Resist 9",
        "React 9",
        "Melee 9",
        "points 7",
        "Vigor 7",
        "Grit 7",
        "Wits 7",
        "/79",
        "Vigor 29,",
        "Vigor 29.",
        "Smarts 29",
    ];
    for seed in 0..3 {
        let mut terminal = table_with(STRONG, seed);
        let commands = commands_but(&["/gm import", "/gm appoint", "/undo", "/odds"]).repeat(2);
        let mut evening = Evening::new(seed, EVERYONE, &["Sark", "Sark", "Bo"], commands);
        let mut seen = Vec::new();
        while let Some(step) = evening.next_step() {
            let printed = step.take(&mut terminal);
            evening.see(&printed);
            if step.person != "GM" || !printed.contains("(only you)") {
                seen.push(printed);
            }
        }
        terminal.say(":as Ana");
        seen.push(terminal.saved("/log export:true everywhere:true"));
        seen.push(terminal.say("/character list all:true"));
        for (text, marker) in itertools::iproduct!(&seen, markers) {
            let line = text.lines().find(|line| line.contains(marker));
            assert_eq!(line, None, "seed {seed}: a player saw {marker:?}");
        }
    }
}
