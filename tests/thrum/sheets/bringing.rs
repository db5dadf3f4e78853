//! The files here are made up, in the shapes that Fari and Foundry write.

use std::fs;

use serde_json::{Value, json};

use crate::harness::Terminal;

fn text(label: &str, value: &str) -> Value {
    json!({ "type": "Text", "label": label, "value": value, "meta": {} })
}

fn skill(label: &str, value: &str) -> Value {
    json!({ "type": "Skill", "label": label, "value": value, "meta": { "commands": ["4dF"] } })
}

/// `boxes` has a label for each box, with an `x` after one that is marked.
fn track(label: &str, boxes: &str) -> Value {
    let one = |it: &str| json!({ "label": it.trim_end_matches('x'), "checked": it.ends_with('x') });
    let boxes: Vec<_> = boxes.split(' ').map(one).collect();
    json!({ "type": "SlotTracker", "label": label, "value": boxes })
}

fn sections() -> Value {
    json!([
        { "label": "ASPECTS", "blocks": [
            text("High Concept", "<b>Swamp&nbsp;healer</b>"),
            text("Trouble", "Rock &amp; ruin @everyone"),
            text("Other", "<br>"),
        ] },
        { "label": "Stunts &amp; Extras", "blocks": [
            text("Stunt #1", "<b>Diver</b><br>+2 to Athletics under water"),
            text("Healing", ""),
            text("Rambler", &"and on ".repeat(80)),
            text("Stunt #4", ""),
        ] },
        { "label": "Other", "blocks": [
            text("Notes", "Owes Gurjin a knife"),
            { "type": "Image", "value": "https://example.com/naia.png" },
            { "type": "PointCounter", "label": "Fate Points", "value": "1", "meta": { "max": "2" } },
        ] },
        { "label": "Stress", "blocks": [
            track("Physical", "1 2x 3"), track("Mental", "1 2"), track("Dread", "1x 1 1"),
        ] },
        { "label": "Consequences", "blocks": [text("Mild", ""), text("Moderate", "Torn gill")] },
        { "label": "Skills", "blocks": [
            skill("ATHLETICS", "+2"), skill("Lore", ""), skill("Will", "lots"),
            skill("+1 Skills: Fight, Physique", "1"),
        ] },
    ])
}

fn fari(name: &str) -> Value {
    let page = json!({ "rows": [{ "columns": [{ "sections": sections() }] }] });
    json!({ "fariType": "character", "version": 6, "name": name, "pages": [page] })
}

fn table_with(files: &[(&str, Vec<u8>)]) -> Terminal {
    let terminal = Terminal::new(1);
    for (name, bytes) in files {
        fs::write(terminal.path(name), bytes).unwrap();
    }
    terminal
}

fn bytes(file: Value) -> Vec<u8> {
    file.to_string().into()
}

fn sheet_from(file: Vec<u8>) -> String {
    let mut terminal = table_with(&[("in.json", file)]);
    terminal.say("/character import file:in.json") + &terminal.say("/character show")
}

#[test]
fn a_fari_sheet_comes_in_at_once_and_says_what_did_not() {
    table_with(&[("naia.fari.json", bytes(fari("Naia")))]).play(
        "
        /character import file:naia.fari.json
        ? Shortened: Rambler
        ? Left out: the skill Will; Notes
        /character show
        ? Fate points 1 (refresh 2)
        ? Diver (+2 to Athletics)
        ? Torn gill (moderate
        ? ☐1 ☒2 ☐3
        ? Dread: ☒☐☐
        /character set weave:Vigor 9 fate:Fight 4
        /character import file:naia.fari.json
        :press Replace
        ? Fight +4 → +1
        ! Vigor
    ",
    );
}

#[test]
fn every_layout_and_encoding_gives_the_same_sheet() {
    let expected = sheet_from(bytes(fari("Naia")));
    let left_and_right = json!({ "left": sections(), "right": [] });
    let indented = serde_json::to_string_pretty(&fari("Naia")).unwrap();
    let from_windows = format!("\u{feff}{}", indented.replace('\n', "\r\n"));
    for file in [
        bytes(json!({ "name": "Naia", "version": 1, "pages": [{ "sections": sections() }] })),
        bytes(json!({ "name": "Naia", "version": 4, "pages": [{ "sections": left_and_right }] })),
        bytes(json!({ "fariType": "full", "characters": [fari("Naia")], "scenes": [] })),
        from_windows
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        from_windows.into_bytes(),
    ] {
        assert_eq!(sheet_from(file), expected);
    }
}

#[test]
fn the_oldest_fari_sheets_and_those_in_other_languages_come_in() {
    let oldest = json!({
        "name": "Hup", "version": 1, "refresh": 3,
        "aspects": [{ "name": "High Concept", "value": "Podling paladin" }],
        "skills": [{ "name": "Fight", "value": "1" }],
        "stunts": [{ "name": "Spoon", "value": "It is a sword" }],
        "stressTracks": [{ "name": "Stress", "value": [true, false, false] }],
        "consequences": [{ "name": "Mild", "value": "Dizzy" }],
    });
    let polish = json!({ "name": "", "version": 3, "pages": [{ "sections": [
        { "label": "Aspekty", "blocks": [text("Koncepcja", "Łowca")] },
        { "label": "Sztuczki", "blocks": [text("Sztuczka #1", "Cichy: nikt go nie słyszy")] },
        { "label": "Stres", "blocks": [track("Ciało", "1 1 1"), track("Duch", "1x 1 1 1")] },
        { "label": "Konsekwencje", "blocks": [text("Lekka", ""), text("Średnia", "Złamana ręka")] },
        { "label": "Umiejętności", "blocks": [skill("Walka", "1")] },
    ] }] });
    table_with(&[("1.json", bytes(oldest)), ("pl.json", bytes(polish))]).play(
        "
        /character import file:1.json
        /character show
        ? Stress: ☒1 ☐2 ☐3
        /character import file:pl.json
        :press Name them
        :fill Hup
        ? ⛔ Pick another name
        :press Name them
        :fill Wilk
        ? English names
        /character show
        ? mental ☒1 ☐1 ☐1 ☐1
        ? Złamana ręka (moderate
    ",
    );
}

#[test]
fn characters_are_picked_from_a_whole_backup() {
    let all =
        json!({ "fariType": "full", "characters": [fari("Naia"), fari("Gurjin"), fari("Maudra")] });
    table_with(&[("all.json", bytes(all))]).play(
        "
        /character import file:all.json npc:true
        :press Gurjin
        :press Naia
        /character import file:all.json name:maud
        /character list
        ? Gurjin (NPC
        ? Maudra (active)
    ",
    );
}

#[test]
fn foundry_actors_come_in_whether_old_or_new() {
    let actor = |key: &str, two: &str| {
        format!(
            r#"{{ "name": "Rek", "type": "fate-core-official", "img": "icons/man.svg",
            "items": [{{ "name": "Sand skiff" }}], "{key}": {{
              "details": {{ "fatePoints": {{ "current": null, "refresh": {two} }} }},
              "aspects": {{ "z": {{ "value": "Sandmaster" }}, "a": {{ "value": "Death-sworn" }} }},
              "skills": {{ "x": {{ "name": "Drive", "rank": {two} }} }},
              "stunts": {{ "s": {{ "name": "Ram", "description": "<p>Head <i>on</i></p>",
                "linked_skill": "Drive", "bonus": {two}, "attack": true }} }},
              "tracks": {{
                "p": {{ "name": "Physical Stress", "recovery_type": "Fleeting", "label": "escalating",
                  "boxes": 2, "box_values": [false, false, true], "aspect": "No" }},
                "o": {{ "name": "Off", "enabled": false, "box_values": [true] }},
                "c": {{ "name": "Grave", "harm_can_absorb": 6, "box_values": [],
                  "aspect": {{ "name": "Crushed hand", "when_marked": true }} }} }} }} }}"#
        )
    };
    let new = actor("system", "2").into_bytes();
    assert_eq!(
        sheet_from(actor("data", r#""2.0""#).into()),
        sheet_from(new.clone())
    );
    table_with(&[("rek.json", new)]).play(
        "
        /character import file:rek.json
        ? the description of Sand skiff
        /character show
        ? Ram (+2 to Drive to attack): Head on
        ? Crushed hand (severe
        ! Off
    ",
    );
}

#[test]
fn any_other_file_is_refused_by_what_it_is() {
    let d20 = json!({ "type": "Skill", "label": "Strength", "meta": { "commands": ["1d20"] } });
    let other_game = json!({ "name": "Bob", "pages": [{ "sections": [{ "blocks": [d20] }] }] });
    let deep = format!(r#"{{ "pages": {}{} }}"#, "[".repeat(5000), "]".repeat(5000));
    let huge = json!({ "name": "Bob", "pages": vec![0; 300_000] });
    let files = [
        ("a.json", bytes(other_game)),
        (
            "b.json",
            bytes(json!({ "name": "Bob", "system": { "hp": 9 }, "items": [] })),
        ),
        (
            "c.json",
            bytes(json!({ "fariType": "scene", "name": "Cave" })),
        ),
        ("d.json", bytes(json!([1, 2]))),
        ("e.json", deep.into()),
        ("f.json", bytes(huge)),
    ];
    table_with(&files).play(
        "
        /character import file:a.json
        ? ⛔ another game
        /character import file:b.json
        ? ⛔ another game
        /character import file:c.json
        ? ⛔ a scene
        /character import file:d.json
        ? ⛔ not a character
        /character import file:e.json
        ? ⛔ nested too deeply
        /character import file:f.json
        ? ⛔ too large
        /character list
        ? 0 characters
    ",
    );
}

#[test]
fn a_blank_high_concept_stays_blank() {
    let aspects = [("High Concept", ""), ("Trouble", "Too gentle")];
    let aspects = aspects.map(|(name, value)| json!({ "name": name, "value": value }));
    let file = json!({ "name": "Naia", "version": 2, "aspects": aspects, "skills": [], "stressTracks": [], "consequences": [], "stunts": [] });
    let sheet = sheet_from(bytes(file));
    assert!(sheet.contains("Too gentle"), "{sheet}");
    assert!(sheet.contains("No high concept"), "{sheet}");
}
