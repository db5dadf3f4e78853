//! No wrong result, no leak, nothing for nothing, and nothing paid and lost.

use super::VEX;
use crate::harness::play_after;

/// Ana plays Vex, Ben plays Rian, and the GM has the Duke.
fn at_a_table(script: &str) {
    let setup = format!(
        ":as GM
        /character create name:Duke arcane:Destruction 2, Resist 1, Wits 1, Grit 7 npc:true
        /arcane check skill:Resist character:Duke
        :press Done
        :as Ben
        /character create name:Rian arcane:Destruction 1, Resist 2, Lore 6, Grit 3, Charm 5
        :as Ana
        {VEX}"
    );
    play_after(&setup, script);
}

#[test]
fn two_skills_roll_the_lower_except_in_a_sample_spell() {
    at_a_table(
        "/character set arcane:Destruction 10, Creation 1
        :dice 5 5
        /arcane cast skill:Destruction second:Creation secrets:Create Life 2
        ? Creation 1 = 11
        :press Done
        ? 1 Advance
        :dice 1 1  5 5
        /arcane spell name:Instant Sword
        ? Transformation 3 = 13",
    );
}

#[test]
fn carrying_a_willing_friend_does_not_wound_them() {
    at_a_table(
        ":dice 5 4
        /arcane cast skill:Apportation secrets:Speed 2, Strength 1 target:Rian
        ? does no harm to whoever allows it
        :as Ben
        :press Allow
        ! damage
        :as Ana
        :press Done
        ? Rian is unharmed",
    );
}

#[test]
fn harming_a_willing_target_needs_their_consent_again() {
    at_a_table(
        ":dice 5 4
        /arcane cast skill:Creation secrets:Create Mass 2, Invisible Hand target:Rian
        :as Ben
        :press Allow
        :as Ana
        :press Harm them too
        ? harms whoever allows it too
        ? Waiting for Rian
        :as Ben
        :dice 6 6
        :press Resist
        ? but resisted",
    );
}

#[test]
fn hurl_harms_the_willing_and_so_does_the_option() {
    at_a_table(
        ":dice 5 4  5 4
        /arcane spell name:Hurl target:Ogre () willing:true
        :press Done
        ? Ogre takes 4
        /arcane cast skill:Apportation secrets:Speed 1 target:Ogre willing:true harm:true
        :press Done
        ? Ogre takes 2
        /arcane cast skill:Destruction harm:true
        ? ⛔ goes with Speed or Create Mass",
    );
}

#[test]
fn be_unseen_takes_one_target_and_wrack_at_least_one() {
    at_a_table(
        "/arcane spell name:Be Unseen target:5x Thief () willing:true
        ? ⛔ hides one target
        /arcane spell name:Wrack
        ? ⛔ needs a target",
    );
}

#[test]
fn a_cancel_refunds_both_sides_but_not_what_a_refresh_restored() {
    at_a_table(
        ":dice 5 4  5 1  1
        /arcane cast skill:Destruction secrets:Invisible Hand target:Rian
        :as Ben
        :press Resist
        :press Rian, from Grit
        :as GM
        /gm cards card:Vex cancel:true
        ? Vex gets 1 Vigor back. Vigor 20/20
        ? Rian gets 1 Grit back. Grit 3/3
        :as Ana
        :dice 5 4
        /arcane cast skill:Destruction secrets:Invisible Hand, Massive Damage 2 target:Rian
        /arcane refresh
        /character set arcane:Vigor -5
        :as GM
        /gm cards card:Vex cancel:true
        ! back
        /character show character:Vex
        ? Vigor 15/20",
    );
}

#[test]
fn a_die_can_be_bought_before_a_penalised_roll_a_touch_and_a_lead_in() {
    at_a_table(
        ":dice 6 5
        /arcane check skill:Destruction penalty:1 buy:true
        ? 6 5 + Destruction 3 = 14
        ? Paid 1 Vigor
        /arcane check skill:Melee buy:true
        ? ⛔ name its pool
        :dice 1 4 4  1 3 3  6 6  1 1
        /arcane cast skill:Transformation secrets:Craft target:Ogre () bonus:-2 buy:true \
            touch_die:Vigor craft_die:Wits
        ? Touch: (1) 4 4
        ? (1) 3 3 + Rough Crafts 4
        ? Paid 1 Vigor, 1 Wits and 2 Grit",
    );
}

#[test]
fn a_missed_touch_waits_for_a_die() {
    at_a_table(
        ":dice 3 3  4  5 4  1 1
        /arcane cast skill:Destruction secrets:Massive Damage target:Ogre ()
        ? The touch misses
        :press the touch, from Grace
        ? 4 damage
        ? Paid 1 Vigor and 1 Grace
        :dice 1 1  1
        /arcane cast skill:Destruction secrets:Massive Damage target:Ogre
        :press the touch, from Grace
        ? The touch misses
        ? Paid 1 Grace. Grace 18/20",
    );
}

#[test]
fn an_npcs_pools_cannot_be_read_from_the_buttons_or_the_log() {
    at_a_table(
        ":dice 5 4  5 1
        /arcane spell name:Wrack target:Duke
        :as GM
        :press Resist
        ! from Grit
        :press GM's view
        ? Bonus die for Duke, from Grit
        :press Done
        :as Ana
        :press Done
        ! Divide
        ! loses
        /log
        ! loses
        :as GM
        :press GM's view
        ? Duke loses",
    );
}

#[test]
fn an_npc_caster_keeps_their_secrets_and_their_pools() {
    at_a_table(
        ":as GM
        /character set arcane:Invisible Hand, Magical Effect, Vigor 4 character:Duke
        :dice 5 5  1 1
        /arcane cast skill:Destruction secrets:Invisible Hand target:Ogre () character:Duke
        ! Bonus die
        ! Magical Effect
        ! Vigor
        :press GM's view
        :press Magical Effect
        ? SL 3
        ! Vigor",
    );
}

#[test]
fn facts_and_a_private_answer_reach_only_the_caster() {
    at_a_table(
        ":dice 5 4
        /arcane cast skill:Divination secrets:Know Capabilities, Know Truth, Invisible Hand \
            facts:Grit effect:Is he loyal? target:Duke
        :as GM
        :press Allow
        :as Ana
        :press Done
        :as GM
        :press Answer privately
        :fill He is a traitor
        ! traitor
        :as Ben
        :press View
        ? ⛔ Only Vex or a GM
        /log
        ! traitor
        ! Grit 7
        :as Ana
        :press View
        ? He is a traitor
        ? Duke: Grit 7/7",
    );
}

#[test]
fn a_casting_is_not_banked() {
    at_a_table(
        ":dice 6 6
        /arcane cast skill:Destruction secrets:Invisible Hand target:Rian
        :as GM
        /gm time hours:1
        ? Lapsed
        ? Vex gets 1 Vigor back
        :as Ana
        :dice 5 4
        /arcane spell name:Wrack target:Rian
        :as Ben
        :press Allow
        :as GM
        /gm time hours:1
        ? Landed first
        /character show character:Rian
        ? Charm 2/5, Grit 2/3",
    );
}

#[test]
fn a_question_to_the_gm_outlives_the_scene() {
    at_a_table(
        ":dice 5 4
        /arcane cast skill:Divination secrets:Know Truth effect:Who lied?
        :press Done
        :as GM
        /gm time hours:1
        ! Lapsed
        :press Answer
        :fill The mayor
        ? Answer: The mayor",
    );
}

#[test]
fn a_pupil_accepts_or_declines_and_an_npc_cannot_be_probed() {
    at_a_table(
        "/arcane teach name:Wrack target:Rian
        ? Vex offers Rian the spell Wrack
        :press Accept
        ? ⛔ Only Rian or a GM
        :as Ben
        :press Accept
        ? Rian learns Wrack
        :as Ana
        /arcane teach name:Hurl target:Duke
        ? Vex offers Duke the spell Hurl
        :as GM
        :press Accept
        ? ⛔ Duke has Apportation 0
        :press Decline",
    );
}

#[test]
fn a_signed_counter_adds_and_a_run_of_skills_is_split() {
    at_a_table(
        "/character set arcane:Damage 3
        /character set arcane:Damage +2, Vigor -3, Wrack +1
        ? Damage 3 → 5
        ? Vigor 20/20 → 17/20
        ? Wrack 1 → 2
        /character set arcane:+3 Resist React
        ? Added: Resist 3, React 3
        /character set arcane:Physical stress 6
        ? ⛔ is not a skill",
    );
}

#[test]
fn a_transformed_sheet_stores_the_numbers_that_are_typed() {
    at_a_table(
        ":dice 5 4
        /arcane spell name:Werewolf target:Vex
        :press Done
        /character set arcane:Melee 6
        ? Melee 4 → 6
        /character set arcane:Charm 5
        ? ⛔ cannot be resized
        /character set arcane:Charm 0/1
        /character remove entry:form: Werewolf Transformation
        /character show
        ? Melee 6, Rough Crafts 4",
    );
}
