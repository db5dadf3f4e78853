use crate::harness::{play, play_after};

const KRISGA: &str = "/character create name:Krisga weave:Vigor 11, Smarts 13\n";

fn krisga(script: &str) {
    play_after(KRISGA, script);
}

#[test]
fn the_gruntlebugs_example_needs_no_sheet() {
    play(
        "
        :dice 5 6 2 4
        /weave cast duration:Instant
        ? Vanish & Banish / Elements / Random Area
        :dice 3
        /weave cast
        ? The weave fails
    ",
    );
}

#[test]
fn the_clasp_example() {
    krisga(
        "
        :dice 5 5 5 4 5 3
        /weave mundane effect:Mend
        ? Mishap: Perform minor magic trick
        ? = 15, needing under Smarts 13
        ? Mend small object
        :press stress
        ? Stress 3
        ! Take 1d6
        :dice 4 4 4
        /weave mundane
        :press Pour
        ? Pour some water
    ",
    );
}

#[test]
fn the_necroweaver_example() {
    krisga(
        "
        :dice 4 4 5 6 6 2 4 2
        /weave duel opponents:Necroweaver (Vigor 12)
        ? A draw
        ? Krisga 4: Protect & Negate / Space & Time / Self
        ? Necroweaver 4: Harm & Destroy / Life & Death / Chosen Target
    ",
    );
}

#[test]
fn a_duel_waits_for_consent_and_the_highest_counters() {
    krisga(
        "
        :as Ana
        /character create name:Jin preset:Weaver
        :as Bo
        /character create name:Aldric preset:Weaver
        :as GM
        /weave duel opponents:Jin, Aldric, Imp ()
        ? Waiting for Jin (@Ana) and Aldric (@Bo)
        :as Bo
        :press Decline
        :as Ana
        :dice 4 6 2 1 1 1
        :press Accept
        ? Krisga weaves, and Jin counters
        ? Aldric declines
        ? Imp 2: fails
        :press Counter
        :fill It turns back on her
        ? Jin's counter: It turns back on her
    ",
    );
}

#[test]
fn a_long_weave_is_rolled_in_its_last_round_and_each_interruption_is_a_check() {
    krisga(
        "
        /weave cast potency:Triple
        ? round 1 of 3
        :dice 3 3 4
        :press Interrupted
        ? kept it
        :press Next round
        ~ kill
        :dice 6 1 1 1
        :press Release
        ? Conjure & Summon / Dimensions / Chosen Area
        ? Burn check
        /weave cast potency:Double
        :dice 3 4 4
        :press Interrupted
        ? fizzles
        /weave cast wait:true
        :press Interrupted
        ? fizzles
        ! Vigor
    ",
    );
}

#[test]
fn a_weaver_with_no_vigor_is_asked_for_it() {
    play(
        "
        /weave cast potency:Double
        :press Interrupted
        :dice 4 4 4
        :fill 13
        ? kept it
    ",
    );
}

#[test]
fn the_house_rule_lets_an_equal_roll_pass() {
    krisga(
        "
        :dice 4 4 3 4 4 3
        /weave check trait:Vigor
        ? Failure
        /gm rules rule:equal
        /weave check trait:Vigor
        ? Success
        /weave mark counter:Drain change:2
        ? Drain 2
    ",
    );
}

#[test]
fn burn_blocks_weaving_until_rest_and_rot_stays() {
    krisga(
        "
        :dice 5 5 5
        /weave burn
        ? Burned
        ! rotting
        /weave cast
        ? ⛔ burned
        /weave mundane
        ? ⛔ burned
        /weave duel opponents:Imp ()
        ? ⛔ burned
        :dice 6 6 4 2
        /weave burn
        :press Choose the colour
        :fill green
        /weave rest
        ? glowing eyes (green)
        :dice 6 6 6 2 2
        /weave burn
        ? the same rot again
        :press Reroll
        :press Combine
        ? glowing eyes ×2
    ",
    );
}

#[test]
fn with_all_six_rots_there_is_only_combining() {
    let rots: String = (1..=6)
        .map(|face| format!(":dice 6 6 6 {face}\n/weave burn\n"))
        .collect();
    krisga(&format!(
        "{rots}:dice 6 6 6 1\n/weave burn\n? Combine\n! Reroll"
    ));
}

#[test]
fn mastery_and_home_made_tables_come_in_turn() {
    let table = "/weave table name:Frost weaves:a, b, c, d, e, f \
                 threads:g; h; i; j; k; l targets:m, n, o, p, q, r";
    krisga(&format!(
        "
        /weave cast thread:Elements
        ? ⛔ mastered
        /weave master column:Thread
        :dice 4 1 6
        /weave cast
        :press Illusion
        ? Conjure & Summon / Illusion & Form / Self
        {table}
        ? ⛔ Weave and Target to go
        /weave master column:Weave
        /weave master column:Target
        :dice 3
        /weave cast weave:harm thread:life and death target:6
        ? The weave fails
        /weave table name:Short weaves:a threads:b targets:c
        ? ⛔ six entries
        {table}
        :dice 4 1 2 3
        /weave cast table:frost
        ? a / h / o
        /weave master column:Target
        :dice 4 6 6
        /weave cast table:Frost target:m
        ? f / l / m
    "
    ));
}

#[test]
fn a_repeated_rot_cannot_be_dodged() {
    play(
        "
        :as Ana
        /character create name:Jin preset:Weaver
        :dice 6 6 6 3  6 6 6 3
        /weave burn
        /weave burn
        ? the same rot again
        /weave rest
        ? ⛔ has a choice to make first
        /fate roll
        ? ⛔ has a choice to make first
        /character delete name:Jin
        ? ⛔ open burn check
        :as GM
        /gm scene
        ! Lapsed
        :as Ana
        /weave burn
        ? ⛔ has a choice to make first
        :press Show it
        :press Combine
        ? fur or scales ×2
        /weave rest
        ? able to weave again
    ",
    );
}

#[test]
fn no_open_weave_outlives_a_passage_of_time() {
    krisga(
        "
        /weave master column:Thread
        :dice 4  1 1 1  4 5
        /weave cast
        /weave mundane
        /weave duel opponents:Imp ()
        /weave cast potency:Triple
        /gm time minutes:1
        ? Lapsed: Krisga · Weave · Instant, tripled
        ? Lapsed: Krisga · Weave · Instant: The weave takes hold
        ? Lapsed: Krisga · Mundane weave
        ? Lapsed: Krisga vs Imp
        :press Illusion
        ? This is closed
    ",
    );
}

#[test]
fn a_signed_counter_adds_and_a_signed_trait_is_refused() {
    krisga(
        "
        /character set weave:Stress 3
        /character set weave:Stress +2
        ? Stress 3 → 5
        /character set weave:Vigor +2
        ? ⛔ no sign
        /character show
        ? Vigor 11, Smarts 13, Stress 5
    ",
    );
}

#[test]
fn an_npcs_traits_mastery_and_burn_are_for_the_gm_alone() {
    play(
        "
        /character create name:Duke weave:Vigor 7, Smarts 8, Stress 20 npc:true
        /weave master column:Thread character:Duke
        ? (only you)
        :dice 4 1 6
        /weave cast character:Duke
        ! Illusion
        :press GM's view
        :press Illusion
        ? Conjure & Summon / Illusion & Form / Self
        ! chosen
        ! since resting
        :dice 5 5 5  4 5  3  5 5 5
        /weave mundane character:Duke
        ! Smarts 8
        :press stress
        ! 23
        /weave burn character:Duke
        ! Vigor 7
        :as Ana
        /weave duel opponents:Duke
        ? calls for a duel
        :as GM
        :press Accept
        ? ⛔ burned
        :press Decline
        ? The duel is off
    ",
    );
}
