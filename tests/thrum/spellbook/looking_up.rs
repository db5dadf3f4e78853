use strum::VariantArray;
use thrum::dice::LADDER;
use thrum::rules::arcane::{self, Known, Pool, Sample};
use thrum::rules::fate::{ActionKind, Severity};
use thrum::rules::weave::{Column, Counter, Mundane, RotKind, SpellTable, Trait};
use thrum::rules::{incantation, invention, song, trial};

use crate::harness::{play, play_after, prepared};

fn names<T: VariantArray + ToString>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}

fn everything_named() -> Vec<String> {
    let mut all = [
        names::<song::Song>(),
        names::<song::Standard>(),
        names::<trial::Kind>(),
        names::<incantation::Mode>(),
        names::<arcane::Skill>(),
        names::<Pool>(),
        names::<Sample>(),
        names::<Mundane>(),
        names::<RotKind>(),
        names::<Trait>(),
        names::<Counter>(),
        names::<ActionKind>(),
        names::<Severity>(),
        LADDER.map(String::from).to_vec(),
    ]
    .concat();
    let first = SpellTable::first(Default::default());
    let entries = Column::VARIANTS.iter().flat_map(|&one| first.entries(one));
    let secrets = Known::all(Vec::new()).into_iter().map(|one| one.name());
    let devices = invention::samples().map(|device| device.name);
    let mut words = song::vocabulary(Vec::new());
    words.extend(trial::vocabulary());
    words.extend(invention::vocabulary());
    let powers = words.powers.into_iter().map(|power| power.name);
    let stunts = words.stunts.into_iter().map(|stunt| stunt.name);
    let others = itertools::chain!(
        entries.cloned(),
        secrets,
        devices,
        words.skills,
        powers,
        stunts
    );
    all.extend(others.map(|name| name.as_str().to_owned()));
    all
}

#[test]
fn every_named_thing_in_the_rules_has_an_article_of_that_very_name() {
    let mut terminal = prepared("");
    for name in everything_named() {
        let page = terminal.say(&format!("/help topic:{name}"));
        let is_an_article = page.lines().next().is_some_and(|line| line.contains(" · "));
        let is_a_namesake = page.contains("could be any of these") && page.lines().count() < 8;
        assert!(is_an_article || is_a_namesake, "{name}: {page}");
    }
}

#[test]
fn an_article_says_what_it_does_costs_and_needs_and_whose_it_is() {
    play(
        "
        /help topic:Wrack
        ? 3 Vigor
        /help topic:cloak
        ? Epic (+7)
        /help topic:Secret of the Invisible Hand
        /help topic:Contagion
        /help topic:Success Level
        /help topic:Time Chart
        /help topic:Trial by Stone
        /help topic:Mechanical Eye
        /help topic:glowing eyes
        /help topic:/fate roll
        /help topic:Divination
        :press Divination (Song)
        /help topic:wrak
        ? ⛔ Wrack
    ",
    );
}

#[test]
fn its_button_uses_it() {
    play(
        "
        /help topic:Mystic
        :press Play one
        /help topic:Barrier
        :press Sing it
        :fill 2
        ? 10 ft
        /song grant item:Evertorch strength:2 target:GM
        /help topic:Evertorch
        :press Use or make one
        ? 1 charge left
        /help topic:Shadow
        :press Challenge
        :fill Sark (Stealth 1) | The map
        ? Trial by Shadow
    ",
    );
}

#[test]
fn a_tables_own_additions_have_articles_and_a_hidden_device_has_none() {
    play_after(
        "
        /song define name:Rain does:Calls a shower.
        /arcane secret name:Hush does:Makes no sound. cost:2
        /character create name:Duke fate:Mechanics 2 npc:true
        /invent add name:Doom Clock function:Ticking benefits:Dread character:Duke
        :as Ana
        /character create name:Vex preset:Sorcerer
        /arcane write name:Blast skill:Destruction secrets:Invisible Hand, Massive Damage 2
    ",
        "
        /help topic:Rain
        ? This table's own
        /help topic:Hush
        /help topic:Blast
        ? 2 Vigor
        /help topic:Doom Clock
        ? ⛔ No topic
        :as GM
        /help topic:Doom Clock
        ? Ticking
    ",
    );
}
