use crate::harness::{play, prepared};

#[test]
fn set_changes_only_what_it_names_and_a_refusal_changes_nothing() {
    play(
        "
        /character create name:Rian fate:Good Fight; will: +1, mysticism weave:vigour=11
        ? Fight 3, Will 1, Mysticism, Fate points 3
        /character set fate:Will 2, Mystcism weave:Smarts 9
        ? ⛔ slip for Mysticism
        /character set fate:Fate pionts 4
        ? ⛔ slip for Fate points
        /character set fate:Fight 99
        ? ⛔ from -4 to 20
        /character set fate:Stealth 2
        ? Added: Stealth +2
        /character show
        ? Vigor 11
        ! Smarts
    ",
    );
}

#[test]
fn the_active_character_is_by_channel_and_then_by_server() {
    play(
        "
        :as Ana
        /character create name:Rian
        :channel cave
        /character create name:Deet
        /character show
        ? Deet
        :channel table
        /character show
        ? Rian
        :channel elsewhere
        /character show
        ? Deet
        /character use name:ri
        /character list
        ? Rian (active)
        :dm
        /character show
        ? ⛔ no character
        /gm scene
        :server other
        /character show
        ? ⛔ no character
    ",
    );
}

#[test]
fn names_match_loosely_but_deleting_never_guesses() {
    play(
        "
        /character create name:Kira’s Zoë
        /character create name:Kiran
        /character create name:KIRA'S  zoe
        ? ⛔ already
        /character show character:kiras zoe
        /character show character:kir
        ? ⛔ Kiran or Kira’s Zoë
        /character delete name:Kira
        ? ⛔ Which character
        /character delete name:iran
        ? ⛔ Did you mean Kiran
        /character delete name:kiran
        :press Delete
        /character rename name:Kiran character:zoe
        ? Kira’s Zoë is now Kiran
    ",
    );
}

#[test]
fn only_a_gm_touches_other_peoples_characters_and_npcs() {
    play(
        "
        /character create name:Sark fate:Fight 7 npc:true
        ? (only you)
        /character show
        ? ⛔ no character
        :dice 0 0 0 +
        /fate roll skill:Fight character:Sark
        ? Legendary (+8)
        ! +7
        ! 0 0 0
        :as Ana
        /character show character:Sark
        ? ⛔ a GM
        /character create name:Imp npc:true
        ? ⛔ Only a GM
        /gm appoint person:Ana
        ? ⛔ Manage Server
        :as GM
        /gm appoint person:Ana
        :as Ana
        /character show character:Sark
        ? Fate points 0
        :as GM
        /gm appoint person:Ana remove:true
        :as Ana
        /gm party
        ? ⛔ Only a GM
    ",
    );
}

#[test]
fn the_form_rewrites_a_page_unless_the_sheet_has_moved_on() {
    play(
        "
        /character create name:Rian fate:Fight 3, Will 1, Wind
        /character aspect name:Bold
        /character stunt name:Diver skill:athletics bonus:1 trial:Water
        ? Diver (+1 to Athletics, always in a Trial by Water)
        /character edit
        ? Fight 3, Will 1, Wind
        :fill Fight 4
        /character show
        ? Bold
        ! Will
        ! Wind
        /character remove entry:Bol
        ? ⛔ Did you mean Bold
        /character remove entry:bold
        /character show
        ! Bold
    ",
    );
}

#[test]
fn a_newcomer_gets_to_any_game_in_two_steps() {
    for preset in [
        "Weaver", "Mystic", "Tinkerer", "Champion", "Chanter", "Sorcerer",
    ] {
        let mut terminal = prepared(":as Ana");
        let made = terminal.say(&format!("/character create name:Pip preset:{preset}"));
        let first_step = made
            .lines()
            .find_map(|line| line.strip_prefix("┃ Try "))
            .unwrap()
            .trim_end_matches('.');
        terminal.play(&format!("{first_step}\n? Pip"));
    }
}

#[test]
fn a_refusal_for_want_of_a_sheet_offers_one() {
    play(
        "
        :as Ana
        /song sing song:Wind points:1
        ? ⛔ no character
        :press Play a Mystic
        /song sing song:Wind points:1
        ? Ana · Song
        /arcane spell name:Hurl
        ? ⛔ no Arcane page
        :press Sorcerer
        /arcane spell name:Hurl
        ? Ana · Hurl
    ",
    );
}

#[test]
fn the_limits_are_stated_and_held() {
    let mut terminal = play(&format!(
        "/character create name:{}\n? ⛔ 60 characters",
        "x".repeat(61)
    ));
    for number in 0..500 {
        terminal.run(&format!(
            ":as Player {}\n/character create name:Hero {number}",
            number / 25
        ));
        if number == 24 {
            terminal.run("/character create name:Another\n? ⛔ 25 characters a player");
        }
    }
    terminal.run(
        ":as GM\n/character create name:Another\n? ⛔ 500 characters a \
        server\n/character list all:true\n? Saved in-full.txt",
    );
}

#[test]
fn extras_keep_their_wounds_in_their_channel_until_the_scene_ends() {
    play(
        "
        /fate hit shifts:4 target:Sark (Physique 1, Grit 1) consequence:Limp
        /fate roll character:Sark (Physique 2)
        /gm party
        ? Limp (moderate, physical)
        :channel cave
        /fate hit shifts:1 target:Sark
        ? ⛔ For an extra
        :channel table
        /gm scene
        ? Extras who leave: Sark
        /gm party
        ? 0 characters
    ",
    );
}

#[test]
fn a_name_with_brackets_in_it_can_act() {
    play(
        "
        /character create name:Deet (the bold) II fate:Fight 2
        /fate roll skill:Fight character:Deet (the bold) II
        ? Fight +2
    ",
    );
}
