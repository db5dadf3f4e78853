//! A turn has one action, however it is taken.

use crate::harness::play_after;

const RIAN_IS_UP: &str = "
    :as Ana
    /character create name:Rian preset:Mystic fate:Fight 4, Notice 4, Art 3 weave:Vigor 11 arcane:Melee 3
    /song compose name:Fear mode:Harm skill:Will
    :as Bo
    /character create name:Deet fate:Fight 2, Notice 2
    /fate hit shifts:1
    :press Box 1
    :as GM
    /scene add who:Ogre (Fight 1, Stress 4, Grit 3)
    /conflict start
    :as Ana
";

#[test]
fn an_offer_of_healing_takes_the_turn_in_which_it_is_made() {
    play_after(
        RIAN_IS_UP,
        "
        /song sing song:Healing points:1 target:Deet
        /fate attack target:Ogre
        ? ⛔ Rian has used this turn on their offer
        :as Bo
        :press Accept
        ? Deet is up
        ! out of turn
    ",
    );
}

#[test]
fn a_check_against_somebody_and_a_cancelled_roll_each_take_it() {
    play_after(
        RIAN_IS_UP,
        "
        /weave cast potency:Triple wait:false
        ? ⛔ In a conflict each round
        :dice - - - -
        /song chant song:Fear targets:Ogre
        :press Cancel
        ? Deet is up
        :dice 6 6 1 1
        /arcane check skill:Melee target:Ogre
        ? out of turn
    ",
    );
}

#[test]
fn acting_in_another_channel_is_named_and_ends_full_defence() {
    play_after(
        RIAN_IS_UP,
        "
        /conflict defend
        :channel cave
        :dice 1
        /weave cast
        ? outside their conflict
        :channel table
        :as GM
        /fate attack character:Ogre target:Rian
        :press Defend
        ! Full defence +2
    ",
    );
}

#[test]
fn a_hit_lands_before_the_weave_that_it_would_interrupt_goes_on() {
    play_after(
        RIAN_IS_UP,
        "
        /weave cast potency:Double
        :as GM
        /fate hit shifts:1 target:Rian
        /conflict next who:Rian
        :as Ana
        :press Release
        ? ⛔ Rian has a hit to deal with first
    ",
    );
}

#[test]
fn someone_who_has_conceded_is_no_helper_and_a_gm_casts_as_the_foe_who_is_up() {
    play_after(
        RIAN_IS_UP,
        "
        /conflict concede
        :as Bo
        /fate attack target:Ogre helpers:Rian
        ? ⛔ Rian has conceded
        /conflict next
        :as GM
        :dice 1
        /weave cast
        ? Ogre · Weave
    ",
    );
}

#[test]
fn an_attack_that_has_missed_a_weaver_does_not_hold_them_up() {
    play_after(
        RIAN_IS_UP,
        "
        /weave cast potency:Double
        :as GM
        :dice + + + +  + + + +
        /fate attack target:Rian, Deet character:Ogre
        :press Split evenly
        :as Ana
        :press Defend
        :as GM
        /conflict next who:Rian
        :as Ana
        :dice 1
        :press Release
        ? The weave fails
    ",
    );
}

#[test]
fn an_offer_is_not_sung_in_the_middle_of_a_weave() {
    play_after(
        RIAN_IS_UP,
        "
        /conflict next
        /song sing song:Healing points:1 target:Deet
        /weave cast potency:Triple
        :as Bo
        :press Accept
        ? ⛔ Rian is in the middle of a weave
    ",
    );
}
