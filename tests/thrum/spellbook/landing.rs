use super::{TOR_AND_A_SHAPER, TOR_AND_VEX};
use crate::harness::{play, play_after};

const KRISGA: &str = "
    :as Ana
    /character create name:Jin weave:Vigor 9
    :as Bo
    /character create name:Krisga weave:Vigor 11, Smarts 13, Wits 12
";

#[test]
fn a_weave_that_lasts_is_on_the_board_in_its_players_words() {
    play_after(
        KRISGA,
        "
        :dice 5 6 2 4
        /weave cast duration:hour
        :press Describe it
        :fill A hole in the air
        :dice 5 1 1 5 2
        /weave cast duration:Permanent
        ? It falls on Jin
        :dice 1 1 1
        :press Burn check
        ? Safe
        /scene show
        ? A hole in the air
        :as GM
        /gm scene
        /gm time hours:1
        ? A hole in the air ended
        /gm time days:999
        /scene show
        ? for good
    ",
    );
}

#[test]
fn a_delayed_weave_is_set_off_once_by_its_weaver_or_a_gm() {
    play_after(
        KRISGA,
        "
        :dice 5 2 2 1
        /weave cast duration:Delayed
        :press Set it off
        ? It has gone off
        :dice 5 2 3 1
        /weave cast duration:Delayed
        /scene show
        :as Ana
        :press Set off Harm
        ? ⛔ Only whoever wove that
        :as GM
        :press Set off Harm
        ? goes off
        :press Set off Harm
        ? ⛔ no longer waiting
    ",
    );
}

#[test]
fn a_duel_takes_declarations_and_a_check_takes_any_trait_and_a_modifier() {
    play_after(
        KRISGA,
        "
        /weave master column:Thread
        :dice 4 2 1 6
        /weave duel opponents:Imp (Vigor 9) duration:hour potency:Double thread:Elements
        ? Conjure & Summon / Elements / Self
        /scene show
        ? doubled, for 1 hour
        :dice 4 4 4
        /weave check trait:wits modifier:1
        ? Success
        /character set weave:Smrts 12
        ? ⛔ Smarts
    ",
    );
}

#[test]
fn a_won_check_deals_its_damage_with_claws_and_only_once() {
    play_after(
        TOR_AND_A_SHAPER,
        "
        :dice 6 6
        /arcane cast skill:Transformation secrets:Living Morph morph:claws 2, flip best/Melee
        ? Melee 2 → 4
        /character show
        ? Melee +2
        :dice 6 6 1 1
        /arcane check skill:Melee target:Ogre (Resist 1)
        :press Deal 6 damage
        ? Ogre: 6 damage
        :press Deal 6 damage
        ! Ogre: 6 damage
        :dice 6 6
        /arcane check skill:Melee target:Tor
        :as Ana
        :dice 1 1
        :press Resist
        :as Bo
        :press Deal 6 damage
        ? Waiting for Tor
    ",
    );
}

#[test]
fn damage_and_healing_wait_for_another_player() {
    play_after(
        TOR_AND_VEX,
        "
        /arcane damage amount:5 target:Tor
        :press Accept
        ? ⛔ Only Tor
        :as Ana
        :press Accept
        /character allow friend:Vex
        :as Bo
        /arcane heal amount:2 target:Tor
        ? Tor has 3 damage in all
        /arcane damage amount:1 target:Tor
        ? Waiting for Tor
    ",
    );
}

#[test]
fn a_friend_who_is_always_allowed_is_asked_only_for_what_could_hurt() {
    play_after(
        TOR_AND_A_SHAPER,
        "
        /arcane cast skill:Transformation move:Lore to Melee target:Tor
        :as Ana
        :dice 6 6
        :press Always allow
        :as Bo
        :dice 6 6
        /arcane spell name:Be Unseen target:Tor
        ? Tor allows it
        /arcane cast skill:Enchantment target:Tor
        ? Waiting for Tor
        ! Always allow
        :as Ana
        /character remove entry:Vex
        :as Bo
        /arcane spell name:Be Unseen target:Tor
        ? Waiting for Tor
    ",
    );
}

#[test]
fn create_life_makes_a_creature_that_lasts_as_long_as_its_magic() {
    play_after(
        TOR_AND_A_SHAPER,
        "
        :dice 6 6
        /arcane cast skill:Creation secrets:Create Life, Persistence until the week's end effect:a grey wolf
        /character set arcane:Melee 3 character:Grey wolf
        :as GM
        /gm scene
        /scene show
        ? Grey wolf ally
        /gm time days:6
        ! ended
        /gm time days:1
        ? Extras who leave: Grey wolf
    ",
    );
}

#[test]
fn a_long_song_offers_the_clock_and_a_wound_outlasts_it() {
    play(
        "
        /character create name:Rain fate:Art 5
        /song compose name:Dread mode:Harm skill:Intimidation wound:true
        /song compose name:Vigour mode:Help skill:Might
        :dice 0 0 0 0
        /song chant song:Dread targets:Guard (Resolve 1, Grit 1)
        :press Done
        :dice 0 0 0 0
        /song chant song:Vigour power:5
        :press Done
        :press Let 15 minutes pass
        ? Time passes: 15 minutes
        /scene show
        ? for 3 minutes
        ? Rain's Dread
    ",
    );
}

#[test]
fn an_ally_invokes_what_a_song_has_made() {
    play_after(
        "
        :as Ana
        /character create name:Deet preset:Mystic fate:Art 3
        /song sing song:Light points:1
        :dice + + + + - - - -
        /song aspect target:Guard () name:Dazzled
        :as Bo
        /character create name:Rian fate:Fight 3
    ",
        "
        :dice 0 0 0 0
        /fate roll skill:Fight
        :press Dazzled
                ! Fate points
        :press Light (40 ft)
        ? Epic (+7)
        :as Ana
        /character remove entry:Light (40 ft)
        /scene show
        ! Light (40 ft)
        ! Dazzled
    ",
    );
}

#[test]
fn an_extra_from_a_fate_scene_resists_with_the_score_on_the_board() {
    play(
        "
        /scene add who:Ogre (Fight 2, Resist 5)
        :as Ana
        /character create name:Vex preset:Sorcerer
        :dice 4 4 3 3
        /arcane cast skill:Destruction secrets:Invisible Hand target:Ogre
        :as GM
        :press Resist
        ? Resist 5
    ",
    );
}

#[test]
fn a_passing_state_takes_its_free_invoke_with_it() {
    play(
        "
        /character create name:Rain preset:Chanter
        /scene add who:Alpha (Resolve 2, Grit 1)
        :dice + + 0 0
        /song chant song:Fear targets:Alpha
        :press Done
        /gm time minutes:10
        /scene show
        ! Rain's Fear
        /fate roll skill:Art
        ! Rain's Fear
    ",
    );
}

#[test]
fn a_slow_song_allows_no_other_action_and_costs_its_time_after_the_conflict() {
    play(
        "
        :as Ana
        /character create name:Rain preset:Chanter fate:Notice 3
        :as GM
        /scene add who:Wolf (Resolve 1)
        /conflict start
        :as Ana
        :dice + + + +
        /song chant song:Fear targets:Wolf power:7
        :press Done
        /fate attack target:Wolf
        ? ⛔ Rain is in the middle of a chant
        :as GM
        /conflict end
        :as Ana
        :press Sing on
        :as GM
        :press Accept
        ? Let an hour pass
        /log
        ! yet to land
    ",
    );
}

#[test]
fn a_song_takes_out_one_of_a_mob() {
    play(
        "
        /character create name:Rain preset:Chanter
        /scene add who:4x Rat (Resolve 0) mob:true
        :dice + 0 0 0
        /song chant song:Fear targets:Rat
        :press Done
        ? 1 of 4 taken out
    ",
    );
}
