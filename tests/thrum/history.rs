use crate::harness::{play, prepared};

const DEET: &str = ":as Ana\n/character create name:Deet preset:Mystic\n";

#[test]
fn undo_says_what_it_put_back_and_walks_further_back() {
    play(&format!(
        "{DEET}
        /song sing song:Wind points:1
        /song sing song:Barrier points:2
        /undo
        ? Deet is back to Fate points 2
        ! (only you)
        /undo
        ? Fate points 3
        /undo
        ? Deet is gone
        /undo
        ? ⛔ nothing left
        /log
        ? /song sing (undone)
    "
    ));
}

#[test]
fn undo_never_erases_a_later_change_or_rerolls_quietly() {
    play(&format!(
        "{DEET}
        /song sing song:Wind points:1
        :as GM
        /character set character:Deet fate:Fate points 5
        :as Ana
        /undo
        ? ⛔ /character set, by GM
        /undo person:GM
        ? ⛔ Only a GM
        :as GM
        /undo
        :as Ana
        /undo
        /fate roll
        :press Invoke +2
        /undo
        ? [1 Invoke +2]
        /undo
        ? ⛔ only a GM can undo a roll
        :as GM
        /undo
        ? GM undid /fate roll, by Ana
    "
    ));
}

#[test]
fn a_name_that_was_taken_since_blocks_undoing_a_deletion() {
    play(&format!(
        "{DEET}/character delete name:Deet\n:press Delete\n:as Bo\n/character create \
            name:deet\n:as Ana\n/undo\n? ⛔ already a character"
    ));
}

#[test]
fn the_log_pages_filters_and_keeps_private_things_out_of_the_recap() {
    let mut terminal = play(&format!(
        "{DEET}
        /roll dice:d6 # opening
        {}
        /roll dice:d6 # whisper visibility:Private
        :as GM
        /character create name:Sark fate:Fight 7 npc:true
        /roll dice:d6 # behind the screen visibility:Blind
        :channel secret
        /roll dice:d6 # elsewhere
        :channel table
        :as Bo
        /log everywhere:true
        ! opening
        ! elsewhere
        ! Fight 7
        ! whisper
        :press Older
        ? opening
        /log character:Deet
        ! Hidden roll
        :as GM
    ",
        "/roll\n".repeat(6)
    ));
    let recap = terminal.saved("/log export:true");
    assert!(
        recap.contains("opening")
            && ["whisper", "Fight 7", "behind the screen", "elsewhere"]
                .iter()
                .all(|secret| !recap.contains(secret)),
        "{recap}"
    );
}

#[test]
fn undo_stays_in_its_channel_and_within_the_undoers_rank() {
    play(
        "
        /gm appoint person:Bo
        :channel secret
        /roll dice:d20 # the assassin
        :channel table
        :as Bo
        /undo
        ? ⛔ Manage Server
        :as GM
        /undo
        ? /gm appoint
        /undo
        ? ⛔ in this channel
    ",
    );
}

#[test]
fn the_journal_is_bounded() {
    let mut terminal = prepared(&"/roll\n".repeat(1010));
    assert_eq!(
        terminal.saved("/log export:true").matches("### ").count(),
        1000
    );
}

#[test]
fn a_gm_lists_reposts_hands_over_and_cancels_cards() {
    play(&format!(
        "{DEET}
        /song sing song:Wind points:2 share:true
        /song enchant item:Farsail
        :as GM
        /gm cards
        ? 2 cards waiting
        ? Waiting for Ana (@Ana)
        :press Cancel 2
        ? Deet gets 2 points back
        /gm cards card:Farsail hand_to:Bo
        ? @Bo This is handed to you
        :as Bo
        :press Done
        :as GM
        /gm cards
        ? 0 cards
    "
    ));
}

#[test]
fn a_swept_card_that_an_undo_brings_back_is_swept_again() {
    let elsewhere = |rolls| {
        format!(
            ":channel far\n{}:channel table\n",
            "/roll dice:1d6 visibility:GM\n".repeat(rolls)
        )
    };
    prepared(&format!(
        "
        /character create name:Deet fate:Fight 2
        /fate roll skill:Fight
        :press Invoke +2
        {}
        /undo
        ? Fate points 3
        {}
        :press Invoke +2
        ? This is closed
        /fate points
        ? Fate points 3
    ",
        elsewhere(500),
        elsewhere(1)
    ));
}
