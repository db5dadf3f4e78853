use super::TOR_AND_A_SHAPER;
use crate::harness::{play, play_after};

#[test]
fn a_hidden_casting_tells_its_victim_nothing_and_a_gm_answers_for_them() {
    play_after(
        TOR_AND_A_SHAPER,
        "
        /arcane cast skill:Enchantment secrets:Gentle Touch effect:Trust me target:Tor visibility:Private
        ? ⛔ A GM keeps track of magic that lasts
        /arcane cast skill:Enchantment secrets:Gentle Touch effect:Trust me target:Tor visibility:GM
        ! Tor
        :press View
        ? Waiting for a GM
        ! Resist]
        :as Ana
        :press View
        ? ⛔ Only Bo or a GM
        :as GM
        :press View
        :dice 6 6  6 6  1 1
        :press Resist
        ? Tor fails to resist
        :as Ana
        /character show
        ! Trust me
        /scene show
        ! Trust me
        /log character:Tor
        ! hidden
        ! Hidden
        :as GM
        /gm effects
        ? Trust me
        :press Reveal
        /scene show
        ? On Tor: Enchantment (SL 3): Trust me
    ",
    );
}

#[test]
fn a_hidden_weave_stays_off_the_board_and_ends_in_silence() {
    play(
        "
        :as Ana
        :dice 5 6 2 4
        /weave cast duration:hour visibility:GM
        ! Vanish
        :press View
        :press Describe it
        :fill A pit
        ? (only you)
        /scene show
        ! A pit
        :as GM
        /gm time hours:1
        ! A pit
    ",
    );
}

#[test]
fn a_hidden_creature_comes_out_with_the_time_that_it_has_left_and_a_transformation_cannot_hide() {
    play(
        "
        /character create name:Lich npc:true arcane:Creation 6, Transformation 6, Force 9, Grit 5, Create Life
        :as Bo
        /character create name:Tor arcane:Melee 3
        :as GM
        /arcane cast skill:Transformation target:Tor move:Melee to Stealth visibility:Private character:Lich
        ? ⛔ Everyone would see that Tor is transformed
        :dice 5 5
        /arcane cast skill:Creation secrets:Create Life 3 effect:an assassin visibility:Private character:Lich
        :press Done
        /gm time minutes:20
        ! ssassin
        :as Bo
        /scene show
        ! ssassin
        :as GM
        :press Reveal
        /scene show
        ? Create Life (5 Advances), for 40 minutes
    ",
    );
}

#[test]
fn a_private_casting_never_calls_its_victim_and_ends_in_silence() {
    play(
        "
        /character create name:Lich npc:true arcane:Enchantment 6, Charm 9, Gentle Touch, Invisible Hand
        :as Bo
        /character create name:Tor arcane:Resist 3
        :as GM
        :dice 5 5
        /arcane cast skill:Enchantment secrets:Gentle Touch, Invisible Hand target:Tor visibility:Private character:Lich
        ? Waiting for a GM
        ! Nudge
        /gm time hours:1
        ! Lapsed
        ! gets back
        :as Ana
        /character create name:Vex preset:Shaper
        :dice 1 1
        /arcane cast skill:Creation visibility:Private
        ? ⛔ A GM keeps track of magic that lasts
        /character set arcane:Destruction 1
        /arcane cast skill:Destruction visibility:Private
        /arcane check skill:Melee
        ! Hidden roll
    ",
    );
}

#[test]
fn a_gm_cannot_read_a_private_card_by_posting_it_again() {
    play(
        "
        :as Ana
        /character create name:Kris weave:Vigor 11
        /weave cast potency:Double visibility:Private
        :as GM
        /gm cards
        :press Repost 1
        ? ⛔ Only Ana can see that card
    ",
    );
}

#[test]
fn a_hidden_weave_is_counted_only_for_its_player_and_the_gms() {
    play(
        "
        :as Ana
        /character create name:Kris weave:Vigor 11
        /weave cast duration:Delayed visibility:Private
        ? ⛔ A GM keeps track of magic that lasts
        :dice 1 1
        /weave cast visibility:Private
        /weave cast
        ? 1 weave since resting
        /character show
        ? 2 weaves since resting
        /character show public:true
        ? 1 weave since resting
        :as Bo
        /character show character:Kris
        ? 1 weave since resting
        :as GM
        /character show character:Kris
        ? 2 weaves since resting
        :as Ana
        :press Reveal
        ! since resting
    ",
    );
}

#[test]
fn the_owner_of_a_private_weave_is_told_in_private_when_a_hit_breaks_it() {
    play(
        "
        :as Ana
        /character create name:Kris weave:Vigor 11 fate:Fight 1
        /weave cast wait:true visibility:Private
        :as GM
        /fate hit shifts:1 target:Kris
        :press Box 1
        ! weave
        :as Ana
        /roll dice:1d6
        ? Interrupted: your private weave
        ? The weave fizzles out
        /roll dice:1d6
        ! weave
    ",
    );
}

#[test]
fn a_weave_that_is_kept_up_through_a_hit_goes_on_at_the_first_press() {
    play(
        "
        /character create name:Kris weave:Vigor 19 fate:Fight 1
        /weave cast potency:Triple
        /fate hit shifts:1
        :dice 1
        :press Box 1
        ? Kept up through the hit
        :press Next round
        ? round 2 of 3
    ",
    );
}

#[test]
fn the_gms_board_lists_a_hidden_card_that_waits() {
    play_after(
        TOR_AND_A_SHAPER,
        "
        /arcane cast skill:Enchantment secrets:Gentle Touch target:Tor visibility:GM
        :as GM
        /scene show
        ! Hidden roll
        :press GM's view
        ? Hidden roll
    ",
    );
}

#[test]
fn a_hit_on_a_private_weaver_with_no_vigor_tells_the_channel_nothing() {
    play(
        "
        :as Ana
        /character create name:Kris fate:Fight 1
        /weave cast potency:Double visibility:Private
        :as GM
        /fate hit shifts:1 target:Kris
        :press Box 1
        ! interrupts
        :as Ana
        /character list
        ? Press Interrupted on your private weave
        ! Release
    ",
    );
}

#[test]
fn no_refusal_or_count_tells_a_victim_of_a_hidden_casting() {
    play(
        "
        :as Ana
        /character create name:Rian fate:Fight 2
        :as GM
        /character create name:Lich npc:true arcane:Enchantment 6, Charm 9, Gentle Touch, Invisible Hand
        :dice 6 6
        /arcane cast skill:Enchantment secrets:Invisible Hand, Gentle Touch target:Rian character:Lich visibility:Private
        :as Ana
        /character export
        ! card
        /character delete name:Rian
        ! card
        :press Delete
        ? Rian is deleted
        ! card
        /undo
        ! Hidden roll
        ! Lich
        /character leave
        ! card
        /character delete name:Rian
        :press Delete
        :as GM
        :press Resist
        ? Rian is no longer at this table
    ",
    );
}
