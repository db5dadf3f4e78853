use crate::harness::play;

#[test]
fn one_command_and_one_form_make_a_whole_character() {
    play(
        r"
        :as Ana
        /character create
        :fill Kylan | Great (+4): Lore; Good (+3): Music, Will; Fair (+2): Notice, Empathy, Rapport; Average (+1): Fight, Crafts, Stealth, Athletics; Darkvision | Song teller\nTrouble: Too gentle\nFriend of Naia | Etcher: +2 to Lore on runes\nTough as Nails. Once a session, lower a consequence | https://example.com/kylan.png
        ! ⚠️
        /character show
        ? Picture: https://example.com/kylan.png
        :dice 0 0 0 0
        /fate roll skill:Lore
        :press Etcher
        ? Fantastic (+6)
    ",
    );
}

#[test]
fn a_refused_form_is_opened_again_as_it_was_sent() {
    play(
        "
        /character create
        :fill Kylan | Athletcs 1 | Song teller
        ? ⛔ slip for Athletics
        /character list
        ? 0 characters
        :press Correct it
        ? Song teller
        :fill Kylan | Athletics 1
        ? Song teller
    ",
    );
}

#[test]
fn a_sheet_that_breaks_the_rules_is_told_once_and_allowed() {
    play(
        "
        /character create name:Rian fate:Fight 5, Will 2, Wings, Gills, Claws, Fur
        ? past the cap
        ? pyramid has 1 skill at +5
        /character stunt name:Fifth text:One too many
        ? leave a refresh of 2
        /character set fate:Lore 1
        ! ⚠️
        /character create name:Duke fate:Fight 8 npc:true
        ! ⚠️
    ",
    );
}

#[test]
fn the_form_has_the_pages_that_the_character_has_and_an_edit_says_only_what_changed() {
    play(
        r"
        /character create name:Krisga
        :press Fill in the sheet
        :fill | | | Vigor 11
        /character edit
        ! Stunts
        ! Arcane
        /character edit page:Fate
        :fill Will 1, Corruption track 4 | Weaver; Burned | Calm: Never shaken\nQuick
        /character edit
        :fill Will 1, Corruption track 1/4 | Weaver\nBurned | Calm: Seldom shaken\nQuick
        ? Changed: Calm
        ! Quick
        /character set portrait:me.png
        ? ⛔ https://
        /character show
        ? Corruption: ☒☐☐☐
    ",
    );
}

#[test]
fn a_renamed_consequence_keeps_its_free_invoke() {
    play(
        "
        :as Ana
        /character create name:Rian fate:Fight 1
        /character aspect name:Bold
        /fate hit shifts:4 consequence:Ouch
        :press Moderate
        /character aspect name:Bold replaces:Ouch
        ? ⛔ has Bold already
        /character aspect name:Broken rib replaces:ouch
        :as GM
        /scene add who:Wolf (Fight 1)
        :dice 0 0 0 0
        /fate roll skill:Fight character:Wolf
        ? Broken rib (1 free invoke)
    ",
    );
}

#[test]
fn a_stunts_bonus_is_read_from_its_words_and_outlives_a_rewording() {
    play(
        "
        /character create name:Deet fate:Fight 1
        /character stunt name:Climber text:+2 to Athletics on walls
        /fate roll skill:Athletics
        ? Climber
        /character stunt name:Keen skill:Notice bonus:1 always:true text:ambushes
        /character stunt name:Keen text:ambushes and traps
        ? Keen (+1 to Notice, always)
    ",
    );
}

#[test]
fn nothing_that_is_typed_is_lost_or_taken_for_something_else() {
    play(
        r"
        /character create
        :fill Kylan | Fight 1 | | Keen: +2 to Notice\nKeen: +1 to Will |
        ? ⛔ Two stunts are called
        /character create name:Deet fate:Good (+3) Careful; Fair (+2) Clever, Flashy; Corruption track 4
        /character set fate:Corruption +1
        ? ⛔ Corruption is a track
        :dice 0 0 0 0
        /roll dice:4dF+Sneaky
        ? = 0
        /roll dice:4dF Flashy
        ? ⛔
    ",
    );
}
