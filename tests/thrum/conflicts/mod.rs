//! Scenes, aspects, attacks, turns and contests.

mod fair_play;
mod one_action;
mod several_targets;

use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::harness::{Host, Terminal, buttons, play, play_after, prepared, somebody};

const PARTY: &str = "
    :as Ana
    /character create name:Rian fate:Fight 4, Athletics 2, Notice 1, Physique 1, Fate points 0
    /character aspect name:Hot-headed
    :as Bo
    /character create name:Deet preset:Mystic fate:Notice 4, Lore 2, Art 3, Fate points 1
    /character set weave:Vigor 11, Smarts 13
    :as GM
";

#[test]
fn a_fight_of_three_rounds_with_a_villain_a_mob_a_song_and_a_concession() {
    play_after(
        PARTY,
        "
        /character create name:Chamberlain fate:Fight 4, Notice 3, Will 2 npc:true
        /scene zones names:Hall, Stairs
        /scene add who:Chamberlain zone:Stairs
                /scene add who:3x Thug (Fight 1) mob:true
        /conflict start
        ? Deet is up
        :as Bo
        /song sing song:Light points:1
        ? Chamberlain is up
        :as GM
        :press Move to Hall
        :dice + + + +  - 0 0 0
        :press Attack Rian
        :as Ana
        :press Defend
        ? 5-shift hit
        :as GM
        :press Done
        :as Ana
        :press Box 3 + mild
        ? Thug is up
        :press Name it
        :fill Bruised
        :as GM
        :dice 0 0 0 0  0 0 0 0
        :press Fight Rian
        :as Ana
        :press Defend
        :as GM
        :press Bruised
        ? 1-shift hit
        :press Done
        ~ kill
        :as Ana
        :press Box 1
        ? Rian is up
        ? Bruised (mild, physical)
        :dice 0 0 0 0  0 0 0 0
        :press Fight Thug
        :as GM
        :press Done
        ? loses 1, and has 2 left
        ? Round 2
        :as Bo
        :dice + + + 0
        :press Advantage
        :fill Blinding glare | Lore | 2
        ? 2 free invokes
        :as GM
        :press Full defence
        :press Pass
        :as Ana
        :dice 0 0 0 0  0 0 0 0
        :press Fight Thug
        :press Blinding glare
        :press Done
        :as GM
        :press Done
        ? Thug is taken out
        ? Round 3
        :as Ana
        /conflict concede
        ? 2 Fate points
        :as GM
        /conflict end
        ? Rian gets 2 Fate points
        /scene show
        ? ☐1 ☐2 ☐3
        ",
    );
}

#[test]
fn a_round_of_three_against_four_takes_no_typed_command() {
    let mut terminal = prepared(PARTY);
    terminal.run(
        "
        /character create name:Hup fate:Fight 2, Fate points 0
        /scene add who:4x Wolf (Fight 2, Stress 4)
        ",
    );
    let mut printed = terminal.say("/conflict start");
    let mut presses = 0;
    while !printed.contains("Round 2") {
        let first = buttons(&printed)
            .into_iter()
            .find(|label| label != "Name it");
        printed = terminal.say(&format!(":press {}", first.unwrap()));
        presses += 1;
        assert!(presses <= 7 * 4, "too many presses:\n{printed}");
    }
}

#[test]
fn a_conflict_carries_on_after_a_kill_at_every_step() {
    let steps = [
        ("GM", "/scene add who:Wolf (Fight 4, Notice 5)"),
        ("GM", "/conflict start"),
        ("GM", ":dice 0 0 0 0\n:press Fight Rian"),
        ("Ana", ":dice - - - 0\n:press Defend"),
        ("GM", ":press Hot-headed"),
        ("GM", ":press Done"),
        ("Ana", ":press Box 1 + moderate\n? Deet is up"),
        ("Bo", ":press Full defence\n? Rian is up"),
        ("Ana", "/conflict concede"),
        ("GM", "/conflict end\n? Rian gets 2 Fate points"),
        ("GM", "/gm scene\n? Rian gets 1 Fate point"),
    ];
    let mut terminal = prepared(PARTY);
    for (person, step) in steps {
        terminal.run(&format!("~ kill\n:as {person}\n{step}"));
    }
}

#[test]
fn a_total_is_split_and_a_zone_is_attacked_whole() {
    play_after(
        PARTY,
        "
        /scene zones names:Hall, Pit
        /scene add who:2x Rat (Fight 1) zone:Pit
        :as Ana
        /fate attack target:Rat 1 skill:Fight
        ? ⛔ 1 zone away
        :dice + + + +  0 0 0 0  + + + +
        /fate attack target:Rat 1, Rat 2 skill:Shoot
        :press Split…
        :fill 3, 1
        :as GM
        :press Done
        ? Rat 1 is taken out
        ? Rat 2 gets a boost
        /scene add who:2x Bat (Fight 1) zone:Pit
        :as Ana
        :dice + + 0 0  0 0 0 0  0 0 0 0  0 0 0 0
        /fate attack target:Pit skill:Shoot
        :as GM
        :press Done
        ? Bat 2 is taken out
        ",
    );
}

#[test]
fn a_hostile_invoke_comes_from_the_gms_pool_and_pays_when_the_scene_ends() {
    play_after(
        PARTY,
        "
        :dice 0 0 0 0  0 0 0 0
        /fate attack target:Rian character:Ogre (Fight 3)
        :as Ana
        :press Defend
        :as GM
        :press Hot-headed
        ? GM's points 1
        :press Done
        :as Ana
        /conflict concede
        ? ⛔
        :press Box 1
        :as GM
        /gm scene
        ? Rian gets 1 Fate point
        ",
    );
}

#[test]
fn a_player_proposes_a_compel_and_a_gm_approves_it() {
    play_after(
        PARTY,
        "
        :as Bo
        /fate compel target:Rian aspect:Hot-headed
        :press Approve
        ? ⛔ Only a GM
        :as GM
        :press Approve
        :as Ana
        :press Accept
        /character show character:Deet
        ? Fate points 0
        ",
    );
}

#[test]
fn a_scene_is_prepared_out_of_sight_and_brought_out_in_one_step() {
    play_after(
        PARTY,
        "
        :channel backstage
        /character create name:Duke npc:true
        /scene zones names:Gate, Keep (2)
        /scene add who:Duke, 2x Guard (Fight 2) hidden:true zone:Keep
        /scene aspect name:Torchlight
        /scene aspect name:Trapdoor hidden:true
        /scene save name:Castle
        :as Ana
        /scene show
        ! Duke
        ! Trapdoor
        /character list all:true
        ! Duke
        :as GM
        :channel table
        /scene load name:cast
        ? Guard 2
        ? Torchlight
        ! Trapdoor
        /scene reveal
        ? Trapdoor
        ",
    );
}

#[test]
fn elective_order_helpers_obstacles_and_acting_out_of_turn() {
    play_after(
        PARTY,
        "
        /scene zones names:Hall, Roof (2)
        /scene add who:Wolf (Fight 1)
        /conflict start order:Elective
        :as Ana
        :dice 0 0 0 0
        /fate overcome skill:Notice vs:2 helpers:Deet
        ? out of turn
        ! is up
        /conflict next
        ? ⛔
        :as Bo
        :dice + + + +
        :press Move to Roof
        :press Done
        ? Deet reaches Roof
        ? Deet picks
        :press Rian is next
        ? Rian is up
        ",
    );
}

#[test]
fn a_long_weave_and_a_slow_song_take_turns_and_a_hit_interrupts_them() {
    play_after(
        PARTY,
        "
        /conflict start
        :as Bo
        /weave cast potency:Triple
        ? Rian is up
        :press Next round
        ? ⛔ until they are up
        :as GM
        /fate hit shifts:1 target:Deet
        :dice 6 6 6
        :press Box 1
        ? Interrupted
        /conflict next
        :as Bo
        /song compose name:Joy mode:Help skill:Fight
        :dice 0 0 0 0
        /song chant song:Joy power:3
        ? turns
        :press Done
        ? turn 1 of
        :as GM
        /conflict next
        :as Bo
        :press Carry on
                :press Sing on
        ? Joy is sung
        :as GM
        /conflict next
        :as Bo
        :dice 0 0 0 0
        /song chant song:Joy power:3
        :press Done
        :as GM
        /fate hit shifts:2 target:Deet
        :press Box 2
        ? A hit breaks Joy
        ",
    );
}

#[test]
fn a_contest_runs_to_three_victories_and_a_treated_consequence_clears_in_time() {
    play_after(
        PARTY,
        "
        :as Ana
        /fate contest opponents:Hare (Athletics 1) skill:Athletics
        :dice + + 0 0  0 0 0 0  0 0 0 0  0 0 0 0
        :press Roll
        ? marks two
        :press Roll
        ? Rian wins
        /fate hit shifts:2 consequence:Stitch
        :press Mild
        :as Bo
        :dice + + + +
        /fate treat skill:Lore target:Rian rename:Winded
        :as Ana
        :press Accept
        ? Winded is mending
        :as GM
        /gm scene
        ! Winded
        /gm scene
        ? Winded
        ",
    );
}

#[test]
fn an_undo_passes_later_moves_and_edits_that_do_not_depend_on_it() {
    play_after(
        PARTY,
        "
        /scene add who:Wolf (Fight 1)
        /conflict start
        :as Bo
        /song sing song:Light points:1
        :as GM
        /character set character:Deet fate:Lore 4
        /scene aspect name:Rain
        :as Ana
        /conflict defend
        :as Bo
        /undo
        ? Fate points 1
        /character show
        ? Lore +4
        :as GM
        /undo
        /undo
        /undo
        /character show character:Deet
        ? Lore +2
        ? Fate points 1
        ",
    );
}

#[test]
fn two_channels_keep_their_own_conflicts() {
    play(
        "
        /scene add who:Wolf (Notice 1), Bear ()
        /conflict start
        :channel cave
        /scene add who:Bat (), Rat (Notice 1)
        /conflict start order:Rolled
        /conflict next
        :channel table
        /scene show
        ? Wolf is up
        ! Rat
        /odds attack target:Bear character:Wolf
        ? 41.56%
        ",
    );
}

#[test]
fn the_fullest_board_fits_and_one_more_is_refused() {
    let mut terminal = Terminal::new(1);
    let long = |letter: &str, length| letter.repeat(length);
    let wolves = format!(
        "/scene add who:30x {} (Fight 3, Shoot 2, Grit 2)",
        long("W", 55)
    );
    terminal.run(&wolves);
    for number in 0..50 {
        terminal.run(&format!(
            "/scene aspect name:{number} {} invokes:12",
            long("a", 96)
        ));
    }
    terminal.run(
        "
        /scene aspect name:Another
        ? ⛔ 50 aspects
        /scene add who:Another (Fight 1)
        ? ⛔ holds 30
        /conflict start
        ? 49 aaa
        ! in-full.txt
        ",
    );
}

#[tokio::test]
async fn whoever_is_newly_up_is_pinged_unless_they_have_just_acted_there() {
    let host = Host::start().await;
    let ana = somebody("Ana", 1);
    let gm = somebody("GM", 1);
    let pinged = |answer: &thrum::terminal::loopback::Answer| {
        answer.data["allowed_mentions"]["users"].clone()
    };
    let mut ana_elsewhere = ana.clone();
    ana_elsewhere.channel += 1;
    let mut gm_elsewhere = gm.clone();
    gm_elsewhere.channel += 1;

    host.say(&ana, "/character create name:Rian fate:Fate points 0")
        .await;
    host.say(&ana_elsewhere, "/character aspect name:Hot-headed")
        .await;
    let attack = host
        .say(&gm, "/fate attack target:Rian character:Ogre (Fight 9)")
        .await;
    assert_eq!(pinged(&attack.0), serde_json::json!([ana.id().to_string()]));

    host.say(&gm_elsewhere, "/roll").await;
    host.send(&ana, &attack.press("Defend")).await;
    let arrival = async {
        loop {
            if let Some(follow_up) = host.discord.take_follow_ups().pop() {
                break follow_up;
            }
            sleep(Duration::from_millis(5)).await;
        }
    };
    let follow_up = timeout(Duration::from_secs(10), arrival)
        .await
        .expect("a follow-up pings the GM");
    assert_eq!(pinged(&follow_up), serde_json::json!([gm.id().to_string()]));

    let hit = host.say(&gm, "/fate hit shifts:1 target:Rian").await;
    assert_eq!(pinged(&hit.0), serde_json::json!([]));
}
