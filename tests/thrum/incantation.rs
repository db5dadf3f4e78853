use crate::harness::{play, play_after};

const RAIN: &str = "
    /character create name:Rain-Splitting-Rock fate:Art 3, Fate points 2
    /song compose name:Fear mode:Harm skill:Intimidation
";
const WOLVES: &str = ":dice + + + 0\n/song chant song:Fear targets:3× Wolf (Resolve 1) power:2 \
    duration:2 consequence:Terrified of the Satyr";

fn rain(script: &str) {
    play_after(RAIN, script);
}

fn rain_under(house_rule: &str, script: &str) {
    play_after(&format!("{RAIN}/gm rules rule:{house_rule}"), script);
}

#[test]
fn with_targets_slowing_the_song_the_wolves_example_is_to_the_letter() {
    rain_under(
        "targets",
        &format!(
            "
        /character aspect name:The All-Mother sings through me
        /character aspect name:Shamaness of the Plains
        {WOLVES}
        ? Fantastic (+6)
        ? Duration 2: half an hour
        ? Casting time: half an hour
        :press +2 with The All-Mother
        :press +2 with Shamaness
        ? 4 shifts left
        ? Casting time: half a minute
        :press Done
        ? Wolf 3 (Resolve +1): Minor consequence, Terrified of the Satyr; taken out
        /gm time minutes:30
        ? Wolf 1: Terrified of the Satyr ended
    "
        ),
    );
}

#[test]
fn shifts_move_and_a_roll_that_cannot_pay_says_so() {
    rain(
        "
        :dice 0 0 0 0
        /song chant song:Fear targets:2x Wolf (Resolve 1, Grit 1) power:3 duration:1
        ? 2 shifts short
        ! Done
        :press Duration 0
        :press Not at Wolf 1
        ? 0 shifts left
        ? Casting time: a minute
        :press A zone
        ? 3 shifts short
        :press No zone
        :press Power 2
        :press Done
        ? Wolf 2 (Resolve +1): Minor consequence
        ! taken out
        :dice - - - -
        /song chant song:Fear targets:Wolf 1
        :press Done
        ? The song fails
    ",
    );
}

#[test]
fn harm_to_another_players_character_waits_and_a_wound_outlasts_the_song() {
    play(
        "
        :as Bo
        /character create name:Rian fate:Endurance 1
        :as Ana
        /character create name:Rain fate:Art 4
        /song compose name:Shriek mode:Harm skill:Missile
        ? against Endurance
        :dice 0 0 0 0
        /song chant song:Shriek targets:Rian power:4
        ? Duration 0: instant
        :press Done
        :press Accept
        ? ⛔ Only Rian
        :as Bo
        :press Accept
        ? Moderate consequence
        :as GM
        /gm time days:9
        /character show character:Rian
        ? (moderate, physical)
    ",
    );
}

#[test]
fn help_and_hinder_change_later_rolls_until_they_run_out() {
    rain(
        "
        /song compose name:Vim mode:Help skill:all physical skills
        /song compose name:Edge mode:Help skill:Fihgt
        ? ⛔ slip for Fight
        /song compose name:Edge mode:Help skill:Fight and Art
        /song compose name:Sloth mode:Hinder skill:Fight defence:Resolve
        :dice + + + +  + + + +  0 0 0 0  0 0 0 0  0 0 0 0
        /song chant song:Vim power:3 duration:3
        :press Done
        ? +1 to all physical skills
        /song chant song:Edge power:3
        :press Type both
        :fill 4, 3 | 0
        :press Done
        ? +4 to Fight and +3 to Art
        /song chant song:Sloth targets:Rain power:3
        ? Good (+3) 0 0 0 0 Art +3
        ! Edge
        :press Done
        /fate roll skill:Fight
        ? Fight +0, Edge +4, Sloth -3
        /gm time minutes:3
        /fate roll skill:Fight
        ? Fight +0, Vim +1
        ! Edge
    ",
    );
}

#[test]
fn a_fragile_aspect_wins_ties_and_goes_with_its_free_invoke() {
    rain(
        "
        :dice 0 0 0 0  + 0 0 0
        /song aspect target:Guard (Resolve 2) name:Confused
        ? Guard has the aspect Confused
        /fate roll
        :press Invoke +2
        ? invoked +2 (Confused)
        /character show
        ? Fate points 2
        /gm effects
        ? 0 effects
        :dice 0 0 0 0  + + 0 0
        /song aspect target:Guard name:Charmed
        :press Done
        ? shrugs it off
    ",
    );
}

#[test]
fn the_two_games_of_song_stay_apart() {
    rain(
        "
        /character set fate:Mysticism, Wind
        /song sing song:Fear points:1
        ? ⛔ /song chant
        /song chant song:Wind
        ? ⛔ /song sing
    ",
    );
}

#[test]
fn the_house_can_limit_the_songs_known() {
    rain_under(
        "limits",
        "
        /character set fate:Art 1
        /song compose name:Calm mode:Help skill:Resolve
        ? ⛔ can know 1 song
        /song forget song:fear
        /song compose name:Calm mode:Help skill:Resolve
        /song repertoire
        ? Calm: Help, Resolve
    ",
    );
}

#[test]
fn a_chant_left_open_cannot_be_finished_inside_a_trial() {
    rain(
        "
        /song compose name:Aid mode:Help skill:Fight
        :dice + + 0 0
        /song chant song:Aid targets:Rain-Splitting-Rock
        /trial start kind:Stone opponent:Sark (Fight 2)
        :press Done
        ? ⛔ Finish this when it is over
    ",
    );
}

/// Ana plays Rain, Bo plays Rian, and it is Ana's turn to type.
const TWO_PLAYERS: &str = "
    :as Bo
    /character create name:Rian fate:Will 1
    :as Ana
    /character create name:Rain preset:Chanter
";

fn two_players(script: &str) {
    play_after(TWO_PLAYERS, script);
}

#[test]
fn a_song_with_nobody_to_land_on_waits_for_its_targets() {
    two_players(
        "
        :dice + + + +
        /song chant song:Fear
        ? Pick its targets
        ! Done
        :press At Rian
        ? 1 target: Rian
        :press Cancel
        /song chant song:Courage power:0
        ? 1 target: Rain
        
    ",
    );
}

#[test]
fn one_chant_is_open_at_a_time_and_cancelling_is_no_reroll() {
    two_players(
        "
        :dice - - - 0
        /song chant song:Fear targets:Wolf (Resolve 1)
        :press Invoke +2
        /song chant song:Courage
        ? ⛔ last chant is still open
        :press Show it
        :press Cancel
        ? The roll stands
        :dice + + + +
        /song chant song:Courage
        ? Fair (+2) The earlier roll stands
        ? Fate points 2
        /song aspect target:Rian name:Dazed
        ? Epic (+7)
        /song aspect target:Wolf name:Dazed
        ? ⛔ last fragile aspect is still open
        :press Show it
        :press Cancel
        :dice 0 0 0 0
        /song aspect target:Rian name:Charmed
        ? Epic (+7) The earlier roll stands
    ",
    );
}

#[test]
fn a_good_roll_cannot_be_kept_for_days_open_or_cancelled() {
    two_players(
        "
        :dice + + + +
        /song chant song:Fear targets:Wolf (Resolve 1)
        :as GM
        /gm time days:3
        ? Landed first
        :as Ana
        :dice + + + +
        /song chant song:Courage
        :press Cancel
        :as GM
        /gm time days:3
        :as Ana
        :dice 0 0 0 0
        /song chant song:Courage
        ? Good (+3)
    ",
    );
}

#[test]
fn time_lapses_what_somebody_had_yet_to_accept_and_gives_back_its_invokes() {
    two_players(
        "
        :dice + + + +  0 0 0 0
        /song chant song:Fear targets:Rian
        :press Invoke +2
        /song aspect target:Rian name:Dazed
        :as GM
        /gm scene
        ? Lapsed
        ? Rain gets 1 point back
        /character show character:Rian
        ! Fear
        ! Dazed
    ",
    );
}

#[test]
fn help_for_another_players_character_waits_for_their_consent() {
    two_players(
        "
        :dice 0 0 0 0  0 0 0 0
        /song chant song:Courage targets:Rian
        :press Invoke +2
        :press Done
        ? has yet to land
        :press Accept
        ? ⛔ Only Rian
        :as Bo
        :press Decline
        ? Rain gets 1 point back
        :as Ana
        /song chant song:Courage targets:Rian power:3
        :press Done
        :as Bo
        :press Accept
        ? Rian: +3 to Resolve
        /log
    ",
    );
}

#[test]
fn will_defends_for_a_missing_resolve_and_the_card_says_so() {
    two_players(
        "
        :dice 0 0 0 0
        /song chant song:Fear targets:Guard (Will 2, Grit 1)
        :press Done
        ? Guard (Will +2, for Resolve): Minor consequence
    ",
    );
}

#[test]
fn a_song_shows_the_table_none_of_an_npcs_numbers() {
    two_players(
        "
        :as GM
        /character create name:Duke fate:Resolve 1, Endurance 1, Fate points 2 npc:true
        :as Ana
        /song chant song:Fear targets:Duke
        ? ⛔
        :as GM
        /fate roll character:Duke
        :as Ana
        :dice + + 0 0  0 0 0 0  0 0 0 0  0 0 0 0
        /song chant song:Fear targets:Duke power:4
        :press Done
        :as GM
        :press Accept
        ? Duke: a consequence
        ! Moderate
        :press GM's view
        ? Duke (Resolve +1): Moderate consequence
        :as Ana
        /song chant song:Lethargy targets:Duke power:3
        :press Done
        :as GM
        :press Accept
        ? Duke: hindered in Athletics
        :as Ana
        /song aspect target:Duke name:Dazed
        :as GM
        :press Resist
        ! Invoke
        ! Resolve
        :press Done
        ? Duke has the aspect Dazed
        :as Ana
        /log
                ! Moderate
        ! Resolve +1

    ",
    );
}

#[test]
fn a_chant_that_is_held_behind_a_warning_brings_in_no_extra() {
    rain(
        "
        /trial start kind:Stone opponent:Sark (Fight 2)
        /song chant song:Fear targets:Wolf (Resolve 1)
        ? That would forfeit
        :press Hold back
        /character show character:Wolf
        ? ⛔
        :dice 0 0 0 0  0 0 0 0
        /song aspect target:Wolf (Resolve 1) name:Dazed
        :press Go on
        ? forfeits
        ? Wolf has the aspect Dazed
    ",
    );
}
