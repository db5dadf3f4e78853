//! Singing and enchanting. What must not be had for nothing, or seen, is in `fair_play`.

mod fair_play;

use crate::harness::{play, play_after};

const DEET: &str =
    ":as Ana\n/character create name:Deet preset:Mystic fate:Music 1, Fate points 40\n";

fn deet(script: &str) {
    play_after(DEET, script);
}

#[test]
fn a_refusal_says_what_is_lacking_and_costs_nothing() {
    play(
        "
        /character create name:Hup fate:Wind
        /song sing song:Wind points:1
        ? ⛔ Mysticism
        /character set fate:Mysticism
        /song sing song:Light points:1
        ? ⛔ needs Light
        /song sing song:Wind points:4
        ? ⛔ has 3 Fate points
        /song sing song:Wind points:1 share:true
        ? ⛔ Music
        /song sing song:Wind points:1 hours:2
        ? ⛔ does not apply
        /song enchant item:Farsail
        ? ⛔ Enchanting
        /song enchant item:Evertorch
        ? ⛔ needs Light
        /fate points
        ? Fate points 3
    ",
    );
}

#[test]
fn barrier_wind_and_light_are_worked_out_and_run_out() {
    deet(
        "
        /song sing song:barrier points:3 hours:5
        ? 5 ft in radius, for 5 hours
        /song sing song:Wind points:3 mph:20 feet:10
        ? ⛔ unspent
        /song sing song:Light points:1 feet:80
        ? ⛔ periods:0
        /song sing song:Wind points:1
        ? 10 mph (8.7 knots), out to 10 ft
        /song sing song:Light points:1
        ? 40 ft in radius, for 1 scene or 12 hours
        /song sing song:Light points:2 illusion:a Garthim periods:0
        ? for 3 minutes. It has 2 grades of detail
        :as GM
        /gm time hours:4
        ? Illusion of a Garthim (40 ft) ended
        /gm effects
        ? Barrier (5 ft), for 1 hour
        /gm scene
        ? Light (40 ft) ended
        /gm time minutes:60
        ? Barrier (5 ft) ended
    ",
    );
}

#[test]
fn healing_changes_the_sheet_and_takes_only_what_it_needs() {
    deet(
        "
        :as Bo
        /character create name:Rian fate:Fight 1
        :as Ana
        /song sing song:Healing points:2 target:Rian
        ? ⛔ no harm to heal
        :as Bo
        /fate hit shifts:6 consequence:Gash
        :press Box 2 + moderate
        :as Ana
        /song sing song:Healing points:1 target:Rian
        ? ⛔ takes 2 points
        /song sing song:Healing points:12 target:Rian
        ? Deet offers Rian
        :as Bo
        :press Accept
        ? Power 10
        ? physical stress box 2 and Gash
        ? Fate points 30
        /character show
        ! ☒
        ! Gash
    ",
    );
}

#[test]
fn divination_reaches_a_gm_who_may_answer_in_private() {
    deet(
        "
        /song sing song:Divination points:2 question:Is there danger ahead?
        :press Answer
        ? ⛔ Only a GM
        :as GM
        :press Answer privately
        :fill Garthim, two of them
        ! Garthim
        :as Bo
        :press View
        ? ⛔ Only Deet
        /log
        ! Garthim
        :as Ana
        :press View
        ? Garthim, two of them
        ? (only you)
    ",
    );
}

#[test]
fn the_music_roll_caps_the_others_and_cancelling_refunds_everyone() {
    deet(
        "
        :dice 0 0 0 0
        /song sing song:Barrier points:5 share:true
        ? added 0 of 1
        :as Cy
        /character create name:Hup fate:Mysticism, Music 1
        :press Join
        ? ⛔ any Song
        :as Bo
        /character create name:Brea fate:Mysticism, Music 1, Wind
        :press Join
        ? Power 6
        /song join
        ? ⛔ room for 0
        :as Ana
        :press Invoke +2
        ? Power 6
        :as Bo
        /song join points:2
        ? Power 8
        :as Ana
        :press Cancel
        ? Brea gets 3 points back. Fate points 3
        ? Deet gets 5 points back. Fate points 39
    ",
    );
}

#[test]
fn with_a_music_roll_of_nothing_the_song_still_works() {
    deet(
        "
        /character set fate:Fate points 1
        :dice - 0 0 0
        /song sing song:Wind points:1 share:true
        ? nobody else can join
        ? 10 mph
        ! Done
    ",
    );
}

#[test]
fn infuse_gives_strength_four_in_two_days() {
    deet(
        "
        /character set fate:Infuse
        :dice 0 0 0 0
        /song enchant item:Evertorch
        /song work
        ? Strength 2
        /song work
        ? ⛔ today's point
        :as GM
        /gm time hours:23
        ! can work
        /gm time hours:1
        ? can work on the Evertorch
        :as Ana
        /song work
        ? finished: Strength 4
        ? Fate points 38
    ",
    );
}

#[test]
fn an_enchantment_can_fail_or_stop_early() {
    deet(
        "
        :dice - - 0 0  + + 0 0
        /song enchant item:Farsail
        :press Done
        ? will not take
        /song enchant item:Evertorch
        ? 2 days
        /song work
        /song finish
        ? Evertorch is finished: Strength 1
    ",
    );
}

#[test]
fn work_can_stand_through_skipped_days_and_the_house_need_not_halve() {
    play_after(
        &format!("/gm rules rule:halve\n{DEET}"),
        "
        :dice + + 0 0
        /song enchant item:Cloak standing:true
        ? One charge needs
        :press Roll
        ? 4 days
        :press Done
        :as GM
        /gm time days:3
        :press Apply standing work
        ? works 3 days
        :press Apply standing work
        ? ⛔ no standing work
        /gm time days:9
        :press Apply standing work
        ? works 1 day. Cloak of Concealment is finished: Strength 4. Fate points 36
    ",
    );
}

#[test]
fn a_table_can_add_its_own_songs_and_items() {
    deet(
        "
        /song define name:Rain does:It rains
        ? ⛔ Only a GM
        :as GM
        /song define name:Rain does:It rains
        /song define name:Cloud Jar does:A shower item_of:rain per_charge:2
        /song grant item:cloud strength:5 target:Deet
        ? 2 charges
        :as Ana
        /character set fate:rain
        /song sing song:Rain points:2
        ? Rain, Power 2
        ? It rains
        /song enchant item:Cloud Jar
        :as GM
        /song undefine name:Cloud Jar
        :as Ana
        /song use item:Cloud Jar
        ? A shower
    ",
    );
}
