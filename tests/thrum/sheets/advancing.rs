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
        ? what it had given stands
        /recap
        ? Major milestone
    ",
    );
}
