use super::TOR_AND_A_SHAPER;
use crate::harness::{play, play_after};

#[test]
fn a_hidden_casting_tells_its_victim_nothing_and_a_gm_answers_for_them() {
    play_after(
        TOR_AND_A_SHAPER,
        "
        /arcane cast skill:Enchantment secrets:Gentle Touch effect:Trust me target:Tor visibility:Private
        ? ⛔ A GM must answer for Tor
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
        /weave cast potency:Double duration:Permanent visibility:Private
        :as GM
        /gm cards
        :press Repost 1
        ? ⛔ Only Ana can see that card
    ",
    );
}
