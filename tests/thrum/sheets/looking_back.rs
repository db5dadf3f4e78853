use crate::harness::{play, play_after};

const A_SESSION: &str = "
    :as Ana
    /character create name:Rian fate:Fight 3, Art 3
    /song compose name:Fear mode:Harm skill:Intimidation
    /roll dice:1d20 # before the session
    :as GM
    /character create name:Zyzzyx fate:Fight 4 npc:true
    /gm session
    /gm note text:Wolves at **dusk**, @everyone
    :as Ana
    :dice + + 0 0
    /fate roll skill:Fight vs:6
    :press Invoke +2
    :press Done
    /character set fate:Will 1
    /roll dice:2d6 # peeking visibility:Private
    :dice + + + +
    /song chant song:Fear targets:Wolf (Resolve 1)
    :press Done
    /song chant song:Fear targets:Bear (Resolve 1)
    :press Cancel
    :as GM
    /fate roll skill:Fight character:Zyzzyx visibility:GM
    /roll dice:1d100 # a mistake
    /undo
    /gm scene
    /gm time days:1
    :channel elsewhere
    /roll dice:1d8 # another table
    :channel table
";

#[test]
fn a_recap_has_one_line_for_each_outcome_and_nothing_secret_even_for_a_gm() {
    play_after(
        A_SESSION,
        "
        /recap
        ? succeeds
        ! fails
        ! before the session
        ! Will
        ! peeking
        ! Bear
        ! Zyzzyx
        ! mistake
        ! another table
        /gm session
        /recap
        ? Last session
        ? Wolves
        /roll dice:1d4
        /recap public:true
        ! Wolves
        /recap last:true
        ? Wolves
        :as Ana
        /gm note text:I win
        ? ⛔ Only a GM
    ",
    );
}

#[test]
fn the_log_gives_a_card_one_entry() {
    play_after(
        A_SESSION,
        "
        :as Ana
        /log
        :press Older
        ? invoked +2
        ! Done
        ! fails
    ",
    );
}

#[test]
fn the_recap_has_every_total_and_a_weaves_words_and_no_undone_note() {
    play(
        "
        /character create name:Kris weave:Vigor 11
        :dice 1 2 3 4
        /roll dice:2x2d6
        :dice 5 1 1 1
        /weave cast duration:Permanent
        :press Describe
        :fill A tower of glass
        /gm note text:Oops
        /undo
        ? undid /gm note
        /recap
        ? 2x 2d6: 3, 7
        ? Permanent
        ? A tower of glass
        ! Oops
    ",
    );
}

#[test]
fn the_log_has_every_roll_of_a_trial_and_the_recap_has_a_finished_item() {
    play(
        "
        /character create name:Deet preset:Mystic fate:Stealth 1, Fate points 0
        :dice + + 0 0 0 0 0 0
        /trial start kind:Shadow opponent:Sark (Stealth 2)
        :press Roll
        :press Roll
        /log
        ? + + 0 0
        :dice 0 0 0 0
        /character set fate:Fate points 3
        /song enchant item:Evertorch
        /song work
        /recap
        ? Evertorch is finished
    ",
    );
}

#[test]
fn forgetting_a_player_takes_their_magic_and_leaves_the_sessions_apart() {
    play(
        "
        :as Ana
        /character create name:Deet preset:Mystic
        :as Bo
        /character create name:Kira preset:Mystic
        /song sing song:Wind points:1
        :as GM
        /gm session
        /gm time minutes:1
        :as Ana
        /song sing song:Light points:1 illusion:my own face
        /forget-me
        :press Forget me
        :as GM
        /recap
        ? Time passes: 1 minute
        ! Wind
        /log
        ! Deet
        /scene show
        ! my own face
    ",
    );
}

#[test]
fn a_session_in_which_nothing_happened_is_passed_over() {
    play(
        "
        /gm session
        /gm note text:Evening one
        /gm session
        /gm session scenario:true
        /recap
        ? Evening one
    ",
    );
}
