use crate::harness::play_after;

const AN_OGRE_ATTACKS_THREE: &str = "
    :as Bo
    /character create name:Rian fate:Fight 1, Notice 1, Will 1, Lore 1, Drive 1, Shoot 1, Stealth 1, Provoke 1
    :as Cy
    /character create name:Kira fate:Fight 1, Notice 1, Will 1, Lore 1, Drive 1, Shoot 1, Stealth 1, Provoke 1
    :as Dee
    /character create name:Tam fate:Fight 1, Notice 1, Will 1, Lore 1, Drive 1, Shoot 1, Stealth 1, Provoke 2
    :as GM
    /scene add who:Ogre (Fight 6, Notice 5)
    /conflict start
    :dice + + + 0  0 0 0 0  0 0 0 0  0 0 0 0
    /fate attack target:Rian, Kira, Tam character:Ogre
    :press Split evenly
    ? Tam must defend against +3
";

#[test]
fn each_defender_can_use_any_skill_and_take_their_hit_in_any_order() {
    play_after(
        AN_OGRE_ATTACKS_THREE,
        "
        :as Dee
        :press Another skill
        :fill provoke
        ? Provoke +2
        :as GM
        :press Defend
        ? Waiting for Rian
        :as Dee
        :press Tam: take the hit now
        ? Waiting for Tam
        :press Box 1
        ? Waiting for Rian
        :as Bo
        :press Box 2
        :as Cy
        :press Taken out
        /recap
        ? Kira is taken out
    ",
    );
}

#[test]
fn a_conflict_does_not_end_with_a_hit_still_to_land() {
    play_after(
        AN_OGRE_ATTACKS_THREE,
        "
        /conflict end
        ? ⛔ A hit has yet to land
        :press Cancel
        /conflict end
        ? The conflict ends
    ",
    );
}

#[test]
fn a_hit_that_has_landed_outlasts_a_cancel_in_the_recap_too() {
    play_after(
        AN_OGRE_ATTACKS_THREE,
        "
        :press Defend
        :press Taken out
        :press Cancel
        ? what it had done stands
        /recap
        ? Rian is taken out
        ! Kira
    ",
    );
}
