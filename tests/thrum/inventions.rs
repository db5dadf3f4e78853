use crate::harness::{play, play_after, prepared};

const HUP: &str = ":as Ana\n/character create name:Hup fate:Mechanics 3\n";
const BUILD: &str =
    "/invent build name:Eye function:Special Vision benefits:Sees Life Energy, Dark-vision";

fn hup(script: &str) {
    play_after(HUP, script);
}

#[test]
fn on_a_success_the_builder_picks_and_a_gm_names_the_flaw() {
    hup(&format!(
        "
        :dice + + 0 0
        {BUILD}
        ? against Great (+4)
        :press Done
        ? Hup picks catch 1 of 2
        :press special materials
        ! [3 Needs special
        :press Write a catch
        :fill It hums
        :press Fragile
        ? ⛔ Only a GM
        :as GM
        :press Fragile
        ? Eye is built
        /invent show device:eye
        ? Needs special materials; It hums
        ? Flaw: Fragile
        {BUILD}
        ? ⛔
    "
    ));
}

#[test]
fn a_tie_goes_turn_about_and_a_deferred_flaw_pays_a_point() {
    hup(&format!(
        "
        :dice + 0 0 0
        {BUILD}
        :press Done
        ? GM picks catch 1
        :press special materials
        ? ⛔ Only a GM
        :as GM
        :press special materials
        ? Hup picks catch 2
        :press an NPC
        :press Defer
        ? Fate points 4
        /invent list
        ? flaw not named
        /invent flaw device:Eye flaw:Oversized
        ? Flaw: Oversized
    "
    ));
}

#[test]
fn a_failed_build_goes_on_unless_it_is_abandoned() {
    hup(&format!(
        ":dice - - 0 0\n{BUILD}\n:press Done\n? GM picks\n:press Abandon\n/invent list\n? 4 devices"
    ));
}

#[test]
fn each_assistant_with_mechanics_rolls_once_and_a_tie_adds_one() {
    hup(&format!(
        "
        :dice 0 0 0 0  + + 0 0  0 0 0 0
        {BUILD}
        :press Assist
        ? ⛔ already
        :as Bo
        /character create name:Rian fate:Fight 1
        :press Assist
        ? ⛔ Mechanics
        /character set fate:Mechanics 2
        :press Assist
        ? Rian adds +1
        ? Great (+4) ties
        :press Assist
        ? ⛔ already
        :as GM
        /invent assist character:Podling (Mechanics 1)
        ? Podling adds nothing
    "
    ));
}

#[test]
fn work_on_a_device_can_fail_and_is_eased_by_its_drawbacks() {
    hup("
        :dice 0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
        /invent understand device:Mechanical Eye
        :press Done
        ? Failed
        /invent dismantle device:Mechanical Eye eased:4
        ? ⛔ 3 flaws and catches
        /invent dismantle device:Mechanical Eye eased:1
        :press Done
        ? dismantled, at a minor cost
        /invent list
        ? Special Vision, dismantled
        /invent repair device:aughra’s orrery eased:2
        ? against Mediocre (+0)
        :press Done
        ? is repaired
        :dice + + 0 0
        /invent alter device:Glider add:Hover
        ? against Great (+4)
        :press Done
        :press special materials
        ? Glider Back-Pack is altered
        ? Glide; Hover
    ");
}

#[test]
fn a_found_device_is_its_finders_to_change() {
    hup("
        /invent add name:Clock function:Ticking benefits:Ticks flaws:Loud, Slow broken:true
        ? broken
        :as Bo
        /character create name:Rian preset:Tinkerer
        /invent dismantle device:Clock
        ? ⛔ Hup's
        /invent discard device:Clock
        ? ⛔ Hup's
        :dice 0 0 0 0
        /invent repair device:Clock
        :press Done
        /invent show device:Clock
        ? working
    ");
}

#[test]
fn the_catch_of_an_additional_flaw_brings_one() {
    hup("
        :dice + + + +
        /invent build name:Wings function:Flying benefits:Glide
        :press Done
        :press additional Flaw
        :as GM
        :press Fragile
        ? names another flaw
        :press Oversized
        ? Flaw: Fragile; Oversized
    ");
}

#[test]
fn work_on_a_device_that_has_been_discarded_comes_to_nothing() {
    hup("
        /invent add name:Box function:Holds benefits:Roomy broken:true
        :dice + + + +
        /invent repair device:Box
        /invent discard device:Box
        :press Done
        ? Too late
        /invent list
        ! Box
    ");
}

#[test]
fn cancelling_a_build_is_no_reroll_and_refunds_no_paid_one() {
    hup(&format!(
        "
        :dice - - - -  - - 0 0  + + + +
        {BUILD}
        :press Reroll
        :press Cancel
        ? The roll stands
        /invent build name:Lens function:Seeing benefits:Far sight, Dark-vision
        ? Average (+1) fails
        ? Fate points 2
    "
    ));
}

#[test]
fn abandoning_a_build_leaves_every_roll_standing_until_the_scene_ends() {
    hup(&format!(
        "
        :dice - - 0 0  - - - -  + + + +
        {BUILD}
        :as Bo
        /character create name:Rian preset:Tinkerer
        :press Assist
        :as Ana
        :press Done
        :press Abandon
        {BUILD}
        ? Average (+1) fails
        :as Bo
        :press Assist
        ? Rian adds nothing
        :as Ana
        :press Cancel
        :as GM
        /gm scene
        :as Ana
        {BUILD}
        ? Epic (+7)
    "
    ));
}

#[test]
fn a_gm_who_cancels_frees_the_roll_and_gives_back_what_was_paid() {
    hup(&format!(
        "
        :dice - - - -  + + + +
        {BUILD}
        :press Invoke +2
        :as GM
        :press Cancel
        ? Fate points 3
        :as Ana
        {BUILD}
        ? Epic (+7)
    "
    ));
}

#[test]
fn abandoning_an_alteration_is_no_reroll() {
    hup("
        :dice + 0 0 0  + + + +
        /invent alter device:Glider add:Hover
        :press Done
        :press Abandon
        /invent alter device:Glider add:Dive
        ? Great (+4) ties
    ");
}

#[test]
fn a_poor_build_cannot_be_left_open_beside_a_new_one_and_waits_while_time_passes() {
    hup(&format!(
        "
        :dice - - 0 0
        {BUILD}
        {BUILD}
        ? ⛔ still open
        :as GM
        /gm time days:3
        ! Lapsed
        :as Ana
        :press Done
        ? GM picks
        {BUILD}
        ? ⛔ still open
    "
    ));
}

#[test]
fn an_export_and_import_is_no_reroll() {
    let mut terminal = prepared(HUP);
    let file = terminal.saved("/character export");
    std::fs::write(terminal.path("in.json"), file).unwrap();
    terminal.play(&format!(
        "
        :dice - - 0 0  + + + +
        {BUILD}
        /character import file:in.json
        :press Replace
        {BUILD}
        ? Average (+1) fails
    "
    ));
}

#[test]
fn open_work_does_not_reach_another_players_device_of_the_same_name() {
    hup("
        /invent add name:Box function:Holds benefits:Roomy
        :dice + + + +
        /invent dismantle device:Box
        /invent discard device:Box
        :as Bo
        /character create name:Rian preset:Tinkerer
        /invent add name:Box function:Hides benefits:Dark
        :as Ana
        :press Done
        ? Too late
        /invent show device:Box
        ? Rian's device · working
    ");
}

#[test]
fn the_devices_of_an_npc_whom_nobody_has_met_are_unknown_until_they_are() {
    hup("
        :as GM
        /character create name:Traitor fate:Mechanics 2 npc:true
        /invent add name:Traitor's Dagger function:Stabbing benefits:Sharp character:Traitor
        ? (only you)
        /invent show device:Dagger
        ? (only you)
        :as Ana
        /invent list
        ! Traitor
        /invent show device:Dagger
        ? ⛔
        ! Traitor
        /invent dismantle device:Traitors Dager
        ? ⛔
        ! Traitor's
        :as GM
        :dice 0 0 0 0
        /invent understand device:Waterwheel character:Traitor
        ! Mechanics +2
        :as Ana
        /invent list
        ? Stabbing, Traitor's
    ");
}

#[test]
fn a_working_device_is_on_its_owners_sheet_and_offers_its_bonus_once_a_roll() {
    hup("
        /invent add name:Wings function:Flying benefits:+2 to Athletics when gliding, Looks fine
        /character show
        ? Wings (+2 to Athletics when gliding)
        :dice 0 0 0 0
        /fate roll skill:Athletics
        :press Wings
        ? Fair (+2)
        ! Wings +2]
        :dice + + + +
        /invent dismantle device:Wings
        :press Done
        :dice 0 0 0 0
        /fate roll skill:Athletics
        ! Wings
        /invent discard device:Wings
        /character show
        ! Wings
        /undo
        /character show
        ? Wings (dismantled
        /invent add name:Rocket function:Flying benefits:+11 Athletics
        ? ⛔ A benefit's bonus is at most +10
    ");
}

#[test]
fn a_scene_that_ends_in_another_channel_frees_no_roll_here() {
    hup(&format!(
        "
        :dice - - - -
        {BUILD}
        :press Cancel
        :channel tavern
        /fate roll skill:Mechanics
        :as GM
        /gm scene
        :channel table
        :as Ana
        :dice + + + +
        {BUILD}
        ? Poor (-1)
    "
    ));
}

#[test]
fn a_copy_that_is_imported_beside_an_open_build_has_its_roll() {
    hup(&format!(
        "
        /character export
        :dice - - - -
        {BUILD}
        /character import file:hup.json
        :press Keep both
        :dice + + + +
        {BUILD}
        ? Poor (-1)
    "
    ));
}

#[test]
fn an_assistant_who_is_forgotten_frees_nobodys_roll() {
    play(
        "
        :as Ana
        /character create name:Deet preset:Tinkerer
        :as Bo
        /character create name:Hup preset:Tinkerer
        :dice - - - -  0 0 0 0
        /invent build name:Spy function:See benefits:Far
        :as Ana
        :press Assist
        /forget-me
        :press Forget me
        :as Bo
        /invent build name:Spy function:See benefits:Far
        ? − − − −
    ",
    );
}
