//! What nobody can dodge, or learn, in a conflict.

use super::PARTY;
use crate::harness::{play, play_after};

const A_WEAVER_IS_UP: &str = "
    :as Ana
    /character create name:Rian fate:Notice 3, Art 3 weave:Vigor 11
    :as GM
    /scene add who:Ogre (Fight 2)
    /conflict start
    :as Ana
";

#[test]
fn a_character_who_is_attacked_where_they_never_played_joins_that_board_and_the_gms_pool() {
    play_after(
        PARTY,
        "
        :channel cave
        /scene add who:Wolf (Fight 2)
        :dice 0 0 0 0
        /fate attack target:Rian character:Wolf
        /scene show
        ? Rian
        ! Deet
        ",
    );
}

#[test]
fn what_gives_another_players_character_no_roll_waits_for_their_answer() {
    play_after(
        PARTY,
        "
        :as Bo
        :dice + + + +
        /fate advantage name:Coward target:Rian skill:Lore vs:-4
        :as Ana
        :press Refuse
        ? Rian refuses
        /fate hit shifts:2
        :press Mild
        :as Bo
        :dice + + + +
        /fate treat skill:Lore target:Rian rename:Cowardly idiot
        ? would become Cowardly idiot
        :as GM
        /gm scene
        /scene show
        ! Coward
        ",
    );
}

#[test]
fn an_aspect_on_an_npc_in_the_wings_is_hidden_with_him() {
    play_after(
        PARTY,
        "
        /character create name:Duke fate:Shoot 5 npc:true
        /scene zones names:Hall, Stairs
        /scene add who:Duke hidden:true zone:Stairs
        /scene aspect name:Poisoned blade on:Duke
        ? (only you)
        :as Ana
        /scene show
        ! Poisoned
        /log
        ! Duke
        :as GM
        :dice 0 0 0 0
        /fate attack target:Rian character:Duke
        ! Duke 2
        /scene show
        ",
    );
}

#[test]
fn a_hit_is_not_escaped_by_waiting_but_one_on_a_players_word_can_be_turned_down() {
    play_after(
        PARTY,
        "
        /scene add who:Ogre (Fight 4, Weapon 1)
        :dice + + 0 0  0 0 0 0
        /fate attack target:Rian character:Ogre
        :as Ana
        :press Defend
        :as GM
        :press Done
        /gm time hours:1
        ! Lapsed
        :as Ana
        :press Box 3
        /fate hit shifts:19 target:Deet
        :as Bo
        :press Cancel
        ? Cancelled
        ",
    );
}

#[test]
fn compels_on_a_foe_use_the_gms_pool() {
    play_after(
        PARTY,
        "
        /scene add who:Ogre (Fight 4)
        /fate compel target:Ogre aspect:Dumb
        :press Refuse
        ? GM's points 1
        /fate compel target:Ogre aspect:Dumb
        :press Accept
        ? GM's points 2
        /fate points change:3 pool:true
        ? GM's points 5
        /fate points change:-6 pool:true
        ? ⛔
        :as Ana
        /fate points change:-1 pool:true
        ? ⛔ Only a GM
        ",
    );
}

#[test]
fn in_a_conflict_a_player_neither_recovers_nor_walks_off_and_acting_ends_full_defence() {
    play_after(
        PARTY,
        "
        /scene add who:Ogre (Fight 2, Stress 4)
        /conflict start
        :as Bo
        :press Full defence
        /character leave
        ? ⛔ Deet is in a conflict
        /fate hit shifts:1
        :press Box 1
        /fate recover
        ? ⛔ Deet is in a conflict
        :dice + + + +
        /fate overcome skill:Lore vs:0
        /scene show
        ! full defence ·
        :as GM
        /conflict next who:Deet
        ? Deet is up
        ? Round 1
        :as Bo
        /conflict concede
        :as GM
        /character leave character:Deet
        /conflict end
        ? Deet gets 1 Fate point
        ",
    );
}

#[test]
fn no_player_clears_harm_in_a_conflict_by_another_door() {
    play_after(
        A_WEAVER_IS_UP,
        "
        /fate hit shifts:2 consequence:Cut
        :press Mild
        /character remove entry:Cut
        ? ⛔ Rian is in a conflict
        :channel other
        /fate recover consequence:Cut
        ? ⛔ Rian is in a conflict
    ",
    );
}

#[test]
fn a_long_weave_allows_no_full_defence_and_ends_when_its_weaver_is_taken_out() {
    play_after(
        A_WEAVER_IS_UP,
        "
        /weave cast potency:Triple
        /conflict defend
        ? ⛔ Rian is in the middle of a weave
        :as GM
        /fate hit shifts:9 target:Rian
        :as Ana
        :press Taken out
        ? fizzles
        /weave cast
        ? ⛔ Rian is taken out
    ",
    );
}

#[test]
fn conceding_ends_a_long_weave() {
    play_after(
        A_WEAVER_IS_UP,
        "
        /weave cast potency:Triple
        /conflict concede
        ? Lapsed: Rian · Weave
    ",
    );
}

#[test]
fn conceding_frees_no_roll_and_allows_no_more_magic() {
    play_after(
        A_WEAVER_IS_UP,
        "
        /song compose name:Fear mode:Harm skill:Intimidation defence:Resolve
        :dice + - 0 0
        /song chant song:Fear targets:Ogre power:3
        :press Done
        /conflict concede
        /weave cast
        ? ⛔ Rian has conceded
        :as GM
        /conflict end
        :as Ana
        /song chant song:Fear targets:Ogre
        ? + − 0 0
    ",
    );
}

#[test]
fn a_long_weave_allows_no_duel() {
    play_after(
        A_WEAVER_IS_UP,
        "
        /weave cast potency:Triple
        :as Bo
        /weave duel opponents:Rian
        :as Ana
        :press Accept
        ? ⛔ Rian is in the middle of a weave
    ",
    );
}

#[test]
fn a_turn_has_one_action_even_while_that_waits_for_somebody_else() {
    play(
        "
        :as Ana
        /character create name:Deet fate:Fight 3, Notice 3 weave:Vigor 11
        :as GM
        /scene add who:Ogre (Fight 2, Stress 4)
        /conflict start
        :as Ana
        :dice + 0 0 0 0 0 0 0
        :press Fight Ogre
        :press Full defence
        ? ⛔ Deet has used this turn on their action
        /weave cast
        ? ⛔ Deet has used this turn on their action
    ",
    );
}

#[test]
fn a_card_that_is_left_from_one_conflict_takes_no_turn_of_the_next() {
    play(
        "
        :as Ana
        /character create name:Deet fate:Fight 3, Notice 3
        :as GM
        /scene add who:Ogre (Fight 2, Notice 4)
        /conflict start
        /fate advantage name:Grabbed skill:Fight target:Deet character:Ogre
        /conflict end
        /character set fate:Notice 0 character:Ogre
        /conflict start
        :as Ana
        /conflict defend
        ? full defence
    ",
    );
}
