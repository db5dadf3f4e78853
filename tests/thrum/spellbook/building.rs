use super::{TOR_AND_A_SHAPER, TOR_AND_VEX};
use crate::harness::{play, play_after};

#[test]
fn a_ranged_blast_is_the_command_and_four_presses() {
    play_after(
        TOR_AND_VEX,
        "
        /arcane build
        :press Invisible Hand
        :press Massive Damage 2
        :press At Tor
        ? 62.96% to work, for 3 Vigor
        :dice 5 4
        :press Cast
        ? Unless it is resisted: 6 damage
        ! SL 2 (Good): 6 damage
        :as Ana
        :dice 1 2
        :press Resist
        :as Bo
        :press Done
        ? Tor takes 6
        :as Ana
        :press Again
        ? ⛔ Vex is played by
        :as Bo
        :dice 1 1
        :press Again
        ? Vigor 0/6
    ",
    );
}

#[test]
fn a_draft_is_saved_as_a_spell_and_says_why_it_cannot_be_cast() {
    play_after(
        TOR_AND_A_SHAPER,
        "
        /arcane build
        :press Living Morph
        :press Werewolf
        :press Magical Persistence until the eclipse
        ? for 10 Grit
        :press Save as a spell
        :fill Moon
        ? costs 9 Grit
        /arcane build skill:Creation
        :press Magical Persistence until the solstice
        ? more than the pool can hold
        ! Cast]
    ",
    );
}

#[test]
fn the_odds_against_an_npc_leave_its_numbers_out() {
    play_after(
        "
        /character create name:Duke arcane:Resist 7 npc:true
        /scene add who:Duke
        :as Bo
        /character create name:Vex preset:Sorcerer
    ",
        "
        /arcane build
        :press At Duke
        ? If nobody resists
        :press Someone else
        :fill Ogre (Resist 1)
        ? Against Ogre's Resist 1, with the touch
    ",
    );
}

#[test]
fn the_texts_own_words_are_understood() {
    play(
        "
        /character create name:Vex arcane:Enchantment 3, Transformation 2, Charm 30, Grit 9, Invisible Hand and Gentle Touch, Contagion, Persistence, Alter Senses, Living Morph, Werewolf
        /arcane cost skill:Enchantment secrets:Persistence until the eclipse and Contagion horde
        ? 15 Charm
        /arcane cost skill:Transformation secrets:Living Morph morph:Werewolf
        ? 4 Grit
        :dice 6 6
        /arcane cast skill:Enchantment secrets:Alter Senses sight and hearing
        ? Alters sight and hearing
    ",
    );
}

#[test]
fn a_chant_starts_cheap_shows_what_it_would_do_and_takes_its_targets_after_the_roll() {
    play_after(
        "
        /character create name:Rain preset:Chanter
        /scene add who:Guard (Resolve 2, Grit 1)
    ",
        "
        :dice + + + +
        /song chant song:Fear
        ? Pick its targets
        ! Done]
        :press At Guard
        ? Power 3
        ? If sung now, Guard: Minor
        :press Someone else
        :fill Wolf (Resolve 3)
        ? Power 4
        :press Type both
        :fill 5 | 1
        :press Not at Wolf
        :press Done
        ? Moderate
        :dice 0 0 0 0
        :press Again
        ? 1 target: Guard
    ",
    );
}

#[test]
fn a_song_and_a_weave_are_done_again() {
    play_after(
        "/character create name:Deet preset:Mystic",
        "
        /song sing song:Barrier points:1
        :press Again
        ? Fate points 1
        :dice 3
        /weave cast duration:Hour
        :dice 5 6 2 4
        :press Again
        ? An hour
    ",
    );
}

#[test]
fn an_enchantment_that_needs_a_high_roll_says_so_first() {
    play_after(
        "/character create name:Deet preset:Mystic fate:Enchanting 4",
        "
        /song enchant item:Cloak
        ? One charge needs Epic (+7)
        ? 6.17%
        :dice + + + 0
        :press Roll
        ? Strength of 4
    ",
    );
}

#[test]
fn a_draft_that_is_saved_is_then_cast_as_the_spell() {
    play(
        "
        /character create name:Vex preset:Sorcerer
        /arcane build
        :press Invisible Hand
        :press Save as a spell
        :fill Zap
        ? A new spell: Zap
        :dice 4 4
        :press Cast
        ? Vex · Zap
    ",
    );
}

#[test]
fn a_pick_after_a_casting_counts_and_a_blast_at_nobody_says_so() {
    play(
        "
        /character create name:Vex preset:Sorcerer
        /arcane build
        :dice 6 6
        :press Cast
        :press Done
        :press Invisible Hand
        :dice 6 6
        :press Cast
        ? With Invisible Hand
        :press Done
        ? It was aimed at nobody
    ",
    );
}
