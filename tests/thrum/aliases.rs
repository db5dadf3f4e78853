use crate::harness::{play, prepared};

#[test]
fn a_saved_roll_takes_a_bonus_and_follows_the_sheet() {
    play(
        "
        :as Ana
        /character create name:Rian fate:Fight 1
        /alias set name:Axe dice:1d12+Fight
        :dice 9 9
        /roll dice:axe+2
        ? = 12
        /character set fate:Fight 4
        :press Roll again
        ? = 15
        /alias set name:d8 dice:1d4
        ? ⛔ reads as dice
        /alias set name:chop dice:axe+1
        /alias set name:axe dice:chop
        ? ⛔ calls itself
        /alias list
        ? 1d12+Fight
    ",
    );
}

#[test]
fn the_nearest_owner_wins_and_only_a_gm_sets_the_servers() {
    play(
        "
        /alias set name:luck dice:1d1+100 owner:The server
        :as Ana
        /alias remove name:luck
        ? ⛔ Only a GM
        /roll dice:luck
        ? = 101
        /alias set name:luck dice:1d1+10
        /character create name:Rian fate:Fight 1
        /alias set name:luck dice:1d1+1
        /roll dice:luck
        ? = 2
        /alias remove name:luck
        /roll dice:luck
        ? = 11
        :as Bo
        /roll dice:luck
        ? = 101
    ",
    );
}

#[test]
fn an_npcs_skill_is_not_rolled_in_the_open() {
    play(
        "
        /character create name:Duke fate:Fight 7 npc:true
        /character use name:Duke
        /roll dice:4dF+Fight
        ? ⛔ Duke's skill
        /odds dice dice:4dF+Fight public:true
        ? ⛔ Duke's skill
        :dice 0 0 0 0
        /roll dice:4dF+Fight visibility:Private
        ? = 7
    ",
    );
}

#[test]
fn saved_rolls_are_exported_and_forgotten() {
    let mut terminal = prepared(
        "
        /alias set name:ours dice:1d4 owner:The server
        :as Ana
        /alias set name:mine dice:1d6
        /character create name:Rian fate:Fight 1
        /alias set name:his dice:1d8
    ",
    );
    terminal.run(
        "
        /character export
        :server other
        /character import file:rian.json
        /roll dice:his
        ? 1d8 =
        :server home
        :as GM
    ",
    );
    let server = terminal.saved("/gm export");
    std::fs::write(terminal.path("all.json"), &server).unwrap();
    terminal.run(":server copy\n/gm import file:all.json\n:as Ana\n/alias list\n? mine\n? ours");

    terminal.run("/forget-me\n:press 1");
    let left = format!("{:?}", terminal.records());
    assert!(left.contains("ours") && !left.contains("mine") && !left.contains("1d8"));
}

#[test]
fn a_saved_bonus_adds_no_dice_to_another_roll() {
    play(
        "
        /alias set name:bless dice:+2
        :dice 10
        /roll dice:1d20+bless
        ? = 12
    ",
    );
}
