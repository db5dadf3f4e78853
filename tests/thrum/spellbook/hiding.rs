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
