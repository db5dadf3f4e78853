use crate::harness::{play, play_after};

const PARTY: &str = "
    :as Ana
    /character create name:Kylan fate:Lore 2, Will 1, Music 1
    /character aspect name:Song teller
    /character aspect name:Too gentle
    :as Bo
    /character create name:Rian fate:Fight 2, Notice 1, Ride 1
    :as GM
";

#[test]
fn each_player_picks_their_own_change() {
    play_after(
        PARTY,
        "
        :as Ana
        /fate milestone kind:Minor
        ? ⛔ Only a GM
        :as GM
        /fate milestone kind:Minor
        ! Raise
        :as Ana
        :press Rename an aspect
        :fill gentle | Hardened
        :press Swap skills
        ? ⛔ Only Rian
        :as Bo
        :press Swap skills
        :fill Ride | Stealth
        ? Stealth +1
        ! Waiting
    ",
    );
}

#[test]
fn a_major_milestone_gives_refresh_and_a_saved_point_keeps() {
    play_after(
        PARTY,
        "
        /fate milestone kind:Major
        :as Ana
        :press Raise a skill
        :fill Lore
        ? pyramid has 1 skill at +3
        :press New high concept
        :fill Dream-stitcher
        :as GM
        :press Done
        /gm session scenario:true
        ? Fate points 4
        /character show character:Rian
        ? 1 skill point saved
    ",
    );
}

#[test]
fn a_milestone_that_is_closed_early_says_that_it_stands() {
    play(
        "
        :as Ana
        /character create name:Deet fate:Fight 1
        :as GM
        /fate milestone kind:Major
        /gm cards
        :press Cancel 1
        ? what it had done stands
        /recap
        ? Major milestone
    ",
    );
}

#[test]
fn a_gm_picks_for_one_of_several_players_who_are_away() {
    play_after(
        PARTY,
        "
        /fate milestone kind:Significant
        :press Raise a skill
        ? For which character?
        :fill Ride | rian
        ? Rian: Ride +1 → +2
    ",
    );
}

#[test]
fn no_other_aspect_moves_up_to_be_the_high_concept() {
    play_after(
        PARTY,
        "
        :as Ana
        /character show
        ? Song teller (high concept)
        /character remove entry:Song teller
        /character show
        ! (high concept)
        :as GM
        /fate milestone kind:Minor
        :as Ana
        :press Rename an aspect
        :fill gentle | Hardened
        ? Hardened
        :as GM
        :press Done
        /fate milestone kind:Major
        :press New high concept
        :fill Dream-stitcher | Kylan
        ? Dream-stitcher (high concept)
        :press New high concept
        :fill Guard | Kylan
        ? ⛔ That is not something that you can pick for Kylan
    ",
    );
}

#[test]
fn one_of_two_consequences_with_the_same_name_can_be_renamed() {
    play(
        "
        /character create name:Rian fate:Fight 1
        /fate hit shifts:2
        :press Mild
        /fate hit shifts:6
        :press Severe
        /character aspect name:Split lip replaces:Wounded
        ? ⛔
        /character aspect name:Split lip replaces:Wounded (mild)
        /character show
        ? Split lip (mild
        ? Wounded (severe
        /fate hit shifts:4 consequence:Wounded
        :press Moderate
        /character remove entry:Wounded (moderate)
        /character show
        ! moderate
    ",
    );
}
