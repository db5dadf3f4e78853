use crate::harness::play;

#[test]
fn a_roll_shows_its_reading_each_die_and_the_total() {
    play(
        "
        :dice 1 6 4 3 2 5
        /roll dice:4D6 ro1 ! kh3 # strength
        ? strength
        ? 4d6ro1!kh3 = 15
        ? [~~1~~↻, ~~2~~, 6!, 4, ~~3~~, 5]
        :dice + + 0 -
        /roll dice:+2 vs 0
        ? = 3, Good (+3): succeeds with style
        :dice 8 1 3 4
        /roll dice:2x2d10>=8f1
        ? [8✓, 1✗] = 0
        /roll dice:1000d1000000
        ? 800 more
    ",
    );
}

#[test]
fn the_forms_of_other_tools_show_their_working() {
    play(
        "
        :dice 4 20
        /roll dice:1d20+1 adv vs 15
        ? = 21: success vs 15 (natural 20)
        :dice 3 4 4
        /roll dice:3W6 vs <=11
        ? success
        :dice 3 6 1
        /roll dice:{1d4, 2d6+1}kh1
        ? {~~[3]~~, [6, 1] + 1 = 8}
        :dice 10 1 10 4
        /roll dice:2d10!!mi3
        ? [10!10!4→24, 1→3]
        :dice 12 4 3
        /roll dice:1d20+5 to hit; 1d8[**fire**] + 1d4[cold] + 2 // @everyone
        ? **fire** 4, cold 3, other 2
        :dice 1 2 3 5
        /roll dice:2x ceil(2d6/2)
        ? Sum 6
        /roll dice:help
        ? Dice
    ",
    );
}

#[test]
fn two_rolls_share_a_chart() {
    play(
        "
        /odds dice dice:2d4 vs <=4 beside:1d8
        ? 37.50% to roll 4 or less
        ? The first is higher 50.00%
        /odds dice dice:1d4; 1d6; 1d8
        ? ⛔ two rolls
    ",
    );
}

#[test]
fn luck_counts_only_the_dice_that_everyone_saw_here() {
    play(
        "
        /odds luck
        ? No dice
        /character create name:Duke fate:Fight 4 npc:true
        :dice + + + + 20 20 20 1 2 6
        /fate roll skill:Fight character:Duke
        :as Ana
        /roll dice:1d20 visibility:Private
        /roll dice:1d20 visibility:Blind
        :channel elsewhere
        /roll dice:1d20
        :channel table
        /roll dice:2d20
        :as Bo
        /roll dice:1d6
        /odds luck person:Ana
        ? this low 0.75% of the time
        ! d6
        /odds luck
        ? 3 dice
        ! dF
    ",
    );
}

#[test]
fn roll_again_posts_a_new_result_however_long_the_roll() {
    let long = format!("1d6 # {}", "long ".repeat(40));
    play(&format!(
        ":dice 1 2 3 4\n/roll dice:1d6\n:press Roll again\n? = 2\n/roll \
            dice:{long}\n:as Ana\n:press Roll again\n? Ana\n? = 4"
    ));
}

#[test]
fn a_private_roll_can_be_revealed_with_the_same_dice() {
    play(
        "
        :as Ana
        :dice 777
        /roll dice:d1000 visibility:Private
        ? (only you)
        :as GM
        /log
        ! 777
        :as Ana
        :press Reveal
        ? = 777
        ! (only you)
    ",
    );
}

#[test]
fn hidden_rolls_check_who_looks() {
    play(
        "
        :as Ana
        :dice 777 888 + + + +
        /roll dice:d1000 visibility:GM
        ! 777
        :press View
        ? = 777
        /roll dice:d1000 visibility:Blind
        :press View
        ? ⛔ Only a GM
        /log
        ? 777
        ! 888
        :as Bo
        /log
        ! 777
        :as GM
        :press View
        ? = 888
        ? (only you)
        :press Reveal
        ? = 888
        :as Ana
        /fate roll visibility:Blind
        ! Great
        :as GM
        :press View
        ? Great (+4)
    ",
    );
}

#[test]
fn loaded_dice_that_do_not_fit_are_refused() {
    play(
        ":dice 7\n/roll dice:d6\n? ⛔ cannot show\n/roll dice:d8\n? = 7\n:dice x\n? ⛔ not a face",
    );
}
