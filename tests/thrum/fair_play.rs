//! No wrong result, no leak and nothing for nothing, in what every game shares. Each game's own
//! cases are with its other tests.

use crate::harness::{Host, play, play_after, somebody};

const RIAN: &str = ":as Ben\n/character create name:Rian fate:Fight 4, Will 2, Fate points 1\n";

#[test]
fn a_stunt_adds_nothing_until_it_is_used_unless_it_always_counts() {
    play_after(
        RIAN,
        "
        /character stunt name:Shield Wall skill:Fight
        /character stunt name:Backstab skill:Fight
        :dice 0 0 0 0
        /fate roll skill:Fight
        ? Great (+4)
        :press Shield Wall
        ? Fantastic (+6)
        :press Done
        /character stunt name:Iron Will skill:Will bonus:1 always:true
        :dice 0 0 0 0
        /fate roll skill:Will
        ? Good (+3)
        ",
    );
}

#[test]
fn will_stands_in_for_resolve_and_physique_for_endurance() {
    play_after(
        RIAN,
        "
        /character set fate:Endurance 3
        :dice 0 0 0 0  0 0 0 0
        /fate roll skill:Resolve
        ? Fair (+2)
        /fate roll skill:Physique
        ? Good (+3)
        ",
    );
}

#[test]
fn a_line_is_read_as_it_was_meant_or_refused() {
    play(
        "
        /character create name:Rian fate:+3 Athletics Physique
        ? Athletics 3, Physique 3
                /character set fate:Physical stress 6
        /character show
        ? physical ☐1 ☐2 ☐3 ☐4 ☐5 ☐6
                /character set fate:Free invokes 2
        ? ⛔
        /character set fate:Mild 2
        ? ⛔

        /character set fate:Fate points +2
        ? Fate points 3 → 5
        ",
    );
}

#[test]
fn extras_fall_and_a_second_pack_is_a_new_one() {
    play(
        "
        /character create name:Sil preset:Chanter
        /fate hit shifts:5 target:Wolf 1 (Fight 1)
        ? Wolf 1 is taken out
        /fate hit shifts:1 target:Wolf 1
        ? ⛔ taken out
        /song chant song:Fear targets:2x Wolf (Resolve 1)
        ? Wolf 2 and Wolf 3
        ",
    );
}

#[test]
fn an_extra_stays_with_whoever_brought_it_in() {
    play_after(
        RIAN,
        "
        :as GM
        /fate hit shifts:1 target:Garthim (Fight 3, Physique 4)
                :as Ben
        /fate hit shifts:1 target:Garthim (Physique 0)
        ? ⛔
        /fate hit shifts:2 target:Garthim
        :press Done
        ? ⛔ Only
        :as GM
        /character show character:Garthim
        ? Physique +4
        ",
    );
}

#[test]
fn whoever_is_handed_one_gm_step_does_not_get_the_next() {
    play(
        "
        /character create name:Sark fate:Fight 2 npc:true
        /fate compel target:Sark
        :press Cancel
        :as Ben
        /character create name:Rian fate:Fight 2, Fate points 0
        /trial start kind:Stone opponent:Sark
        :as GM
        /gm cards card:Trial hand_to:Cy
        :as Cy
        :press Accept
        :press Concede
        ? ⛔
        ",
    );
}

#[test]
fn a_player_who_is_taken_out_cannot_revive_themselves() {
    play_after(
        RIAN,
        "
        /fate hit shifts:30
        ? Rian is taken out
                /fate recover
        ? ⛔
        /character delete name:Rian
        ? ⛔ taken out

        :as GM
        /fate recover character:Rian
        ",
    );
}

#[test]
fn a_roll_in_another_channel_or_a_thread_leaves_the_party_whole() {
    play_after(
        RIAN,
        "
        :channel ooc
        /fate roll skill:Fight
        :press Done
        :channel table
        :as Ana
        :thread side
        /character create name:Deet fate:Fate points 0
        :as GM
        /gm session
        ? Rian: Fate points 3
        ? Deet: Fate points 3
        :as Ben
        :channel table
        /character leave
        :as GM
        /gm party
        ! Rian
        ",
    );
}

#[test]
fn revealing_a_private_roll_says_how_many_others_there_were() {
    play_after(
        RIAN,
        "
        :dice 3 7 20
        /roll dice:1d20 visibility:Private
        /roll dice:1d20 visibility:Private
        /roll dice:1d20 visibility:Private
        :press Reveal
        ? 2 other
        ",
    );
}

#[test]
fn a_cancel_does_not_give_back_what_a_refresh_has_restored() {
    play(
        "
        /character create name:Deet fate:Mysticism, Divination
        /song sing song:Divination points:2
        /gm session
        ? Deet: Fate points 3
        :press Cancel
        /fate points
        ? Fate points 3
        ",
    );
}

#[test]
fn a_public_roll_that_a_private_command_settles_is_logged_in_public() {
    play(
        "
        :as Ana
        /character create name:Deet preset:Mystic
        :dice 0 0 0 0
        /song enchant item:Evertorch
        /fate roll visibility:Private
        :as Bo
        /log
        ? Enchanting the Evertorch
        ",
    );
}

#[test]
fn an_open_card_follows_a_rename() {
    play_after(
        RIAN,
        "
        /fate hit shifts:1
        /character rename name:Rek
        :press Box 1
        ? Rek
        ! Rian
        ",
    );
}

#[test]
fn an_npc_is_unknown_until_a_gm_brings_them_out() {
    play_after(
        RIAN,
        "
        :as GM
        /character create name:The Traitor Duke fate:Fate points 0, Refresh 3 npc:true
        /gm session
        ! Traitor
        :as Ben
        /character list all:true
        ! Traitor
        /fate hit shifts:1 target:The Traitor Duck
        ? ⛔
        ! Duke
        /log everywhere:true
        ! Traitor
        :as GM
        /fate roll character:Traitor
        :as Ben
        /character list all:true
        ? The Traitor Duke
        ",
    );
}

#[tokio::test]
async fn completion_offers_an_unmet_npc_only_to_a_gm() {
    let host = Host::start().await;
    let gm = somebody("GM", 1);
    host.say(&gm, "/character create name:Traitor npc:true")
        .await;
    let completion = host.completion("/fate hit shifts:1 target:Tr");
    for (person, is_offered) in [(gm, true), (somebody("Ana", 1), false)] {
        let offered = host.send(&person, &completion).await.0.data.to_string();
        assert_eq!(offered.contains("Traitor"), is_offered, "{offered}");
    }
}

#[test]
fn an_npcs_buttons_are_the_same_whatever_they_can_absorb() {
    play(
        "
        /character create name:Sark fate:Physique 4 npc:true
        /fate roll character:Sark
        :as Ben
        /fate hit shifts:1 target:Sark
        ? [1 Absorb it] [2 Taken out]
        /fate hit shifts:20 target:Sark
        ? [1 Absorb it] [2 Taken out]
                :as GM
        :press Absorb it
        ? ⛔
        ",
    );
}

#[test]
fn dice_that_could_be_misread_are_read_rightly_or_refused() {
    play(
        "
        /roll dice:3d6<=12
        ? ⛔
        :dice 17
        /roll dice:!roll 1d20
        ? = 17
        /roll dice:2d20+5 k1
        ? ⛔
        :dice 6 2 3 4
        /roll dice:3d6 e # sneak
        ? = 15
        /roll dice:1d20+5 d4
        ? ⛔
        :dice + + + +
        /roll dice:4dF vs Good
        ? succeeds
        /roll dice:-d20
        ? ⛔
        ",
    );
}

const RAIN: &str = "
    :as Ana
    /character create name:Rain fate:Art 3
    /song compose name:Joy mode:Help skill:Fight
    :dice + + + +
";

#[test]
fn a_roll_cannot_be_kept_in_a_channel_where_time_stands_still() {
    play_after(
        RAIN,
        "
        :channel quiet
        /song chant song:Joy
        :as GM
        :channel table
        /gm time days:5
        :as Ana
        :dice 0 0 0 0
        /fate roll skill:Fight
        ? Mediocre (+0)
        :channel quiet
        :press Done
        ? closed
        ",
    );
}

#[test]
fn a_player_cannot_leave_the_party_to_stop_the_clock() {
    play_after(
        RAIN,
        "
        /song chant song:Joy
        :press Cancel
        /character leave
        ? ⛔ game time will end
        :as GM
        /gm time minutes:1
        :as Ana
        /character leave
        ",
    );
}

#[test]
fn a_player_cannot_undo_across_game_time() {
    play_after(
        RAIN,
        "
        /song compose name:Cut mode:Harm skill:Fight defence:Endurance
        /song chant song:Cut targets:Rat ()
        :press Done
        :as GM
        /gm time days:5
        :as Ana
        /undo
        ? ⛔ Game time has passed
        ",
    );
}

#[test]
fn a_copy_from_a_file_takes_up_the_roll_that_stands() {
    play_after(
        RAIN,
        "
        /song chant song:Joy
        :press Cancel
        /character export
        /character import file:rain.json name:Hail
        /song chant song:Joy
        ? The earlier roll stands
        ",
    );
}

#[test]
fn a_player_cannot_take_an_extras_name_or_restate_it_in_a_thread() {
    play(
        "
        /fate roll character:Ogre (Physique 4)
        :as Ana
        /character create name:Ogre
        ? ⛔ already
        :thread side
        /fate hit shifts:1 target:Ogre (Physique 0)
        ? ⛔ brought in by
        :channel cave
        /character create name:Ogre
        :as GM
        :channel table
        /fate roll skill:Physique character:Ogre
        ? Physique +4
        ",
    );
}

#[test]
fn a_player_who_happens_on_a_secret_name_learns_nothing_and_the_gm_is_told() {
    play(
        "
        /character create name:Zorg fate:Fight 4, Mechanics 3 npc:true
        /invent add name:Doomclock function:Doom benefits:Tick character:Zorg
        :as Ana
        /character create name:Zorg fate:Mechanics 1
        /invent add name:Doomclock function:Toast benefits:Crumbs
        :as GM
        /fate roll character:Zorg
        ? ⛔ Zorg NPC
        /character rename name:Duke character:Zorg NPC
        /invent list
        ? Doomclock 2
        ",
    );
}
