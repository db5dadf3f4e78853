//! What holds for every command: registration, escaping, autocomplete, cards under races, and the
//! terminal.

use futures_util::future::join_all;
use serde_json::{Value, json};
use thrum::terminal::loopback::Interaction;

use crate::harness::{Host, play, somebody};

#[tokio::test]
async fn the_commands_work_in_servers_in_dms_and_when_a_user_installs_them() {
    let host = Host::start().await;
    assert!(
        host.commands
            .as_array()
            .unwrap()
            .iter()
            .all(|command| command["contexts"] == json!([0, 1, 2])
                && command["integration_types"] == json!([0, 1]))
    );
    assert!(
        host.log()
            .contains("https://discord.com/oauth2/authorize?client_id=1")
    );
}

#[tokio::test]
async fn peoples_text_stays_text() {
    let host = Host::start().await;
    let ana = somebody("Ana", 1);
    let made = host
        .say(
            &ana,
            "/character create name:**@everyone** <@1> [x](https://a.b) \u{1b}[2J",
        )
        .await;
    assert_eq!(
        made.0.data["embeds"][0]["title"],
        "\\*\\*@\u{200b}everyone\\*\\* \\<@\u{200b}1> \\[x\\](https\\://a.b) \\[2J joins the table"
    );
    assert_eq!(
        made.0.data["allowed_mentions"],
        json!({ "parse": [], "users": [] })
    );
    let mut gm = somebody("GM", 1);
    gm.channel += 1;
    let challenge = host
        .say(
            &gm,
            "/trial start kind:Stone opponent:everyone character:Sark ()",
        )
        .await;
    assert_eq!(
        challenge.0.data["allowed_mentions"],
        json!({ "parse": [], "users": [ana.id().to_string()] })
    );
}

#[tokio::test]
async fn what_discord_should_never_send_still_gets_an_answer() {
    let host = Host::start().await;
    let ana = somebody("Ana", 1);
    let command = |name: &str, options: Value| {
        Interaction::Command(json!({ "id": "1", "name": name, "type": 1, "options": options }))
    };
    let press = |custom_id: &str| Interaction::Press {
        custom_id: custom_id.into(),
        picked: None,
        components: json!([]),
        is_private: false,
    };
    for interaction in [
        command("gone", json!([])),
        command("weave", json!([])),
        command(
            "roll",
            json!([{ "name": "visibility", "type": 4, "value": 99 }]),
        ),
        command("roll", json!([{ "name": "gone", "type": 3, "value": "x" }])),
        host.command("/fate roll bonus:99999999999"),
        press("2:card:1"),
        press("1:roll:{"),
    ] {
        let said = host.send(&ana, &interaction).await;
        assert!(
            said.is_refusal() && said.0.is_private(),
            "{interaction:?}: {}",
            said.text()
        );
    }
    assert!(!host.log().contains("ERROR"), "{}", host.log());
}

#[tokio::test]
async fn autocomplete_fits_the_character_and_the_other_options() {
    let host = Host::start().await;
    let ana = somebody("Ana", 1);
    host.say(
        &ana,
        "/character create name:Vex preset:Chanter fate:Mysticism, Wind \
        arcane:Destruction 1, Invisible Hand, Massive Damage, Speed",
    )
    .await;
    host.say(&ana, "/roll dice:3d8+1").await;
    let offered = async |line| -> Vec<_> {
        let said = host.send(&ana, &host.completion(line)).await;
        said.0.data["choices"]
            .as_array()
            .unwrap()
            .iter()
            .map(|choice| choice["name"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(
        offered("/arcane cast skill:Destruction secrets:").await,
        [
            "Invisible Hand ‹1 Vigor: Reaches anything in sight, with no touch›",
            "Massive Damage ‹1+ Vigor: Deals SL × (1 + points) damage›"
        ]
    );
    assert_eq!(
        offered("/arcane cast skill:Destruction secrets:Massive Damage 2").await,
        [
            "Massive Damage 2",
            "Massive Damage 2, Invisible Hand ‹1 Vigor: Reaches anything in sight, with no touch›"
        ]
    );
    assert_eq!(
        offered("/song sing song:").await,
        ["Wind ‹Raises a wind, in any direction›"]
    );
    assert!(
        offered("/song chant song:")
            .await
            .iter()
            .all(|song| !song.starts_with("Wind"))
    );
    assert_eq!(
        offered("/roll dice:3D8").await,
        ["3D8 ‹reads as 3d8›", "3d8+1"]
    );
    assert!(offered("/roll dice:4d6 kj3").await[0].contains("⛔ “kj” is no modifier"));
    assert_eq!(
        offered("/weave duel opponents:Imp (), ex").await,
        ["Imp (), Vex"]
    );
    // Discord may send a label back in place of its value.
    assert!(
        host.say(&ana, "/roll dice:1d1 ‹reads as 1d1›+5")
            .await
            .text()
            .contains("1d1 + 5 = 6")
    );
}

async fn points(host: &Host, name: &str) -> i32 {
    let said = host.say(&somebody(name, 1), "/fate points").await;
    said.0.data["embeds"][0]["title"]
        .as_str()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

#[tokio::test]
async fn racing_joins_and_double_clicks_never_pass_the_cap_or_lose_a_point() {
    let host = Host::start().await;
    let names: Vec<_> = (0..24).map(|number| format!("Singer {number}")).collect();
    join_all(names.iter().map(|name| {
        host.say(
            &somebody(name, 1),
            &format!("/character create name:{name} preset:Mystic fate:Music 10"),
        )
    }))
    .await;
    let card = host
        .say(
            &somebody(&names[0], 1),
            "/song sing song:Wind points:1 share:true",
        )
        .await;
    let cap: i32 = card
        .text()
        .split("added 0 of ")
        .nth(1)
        .unwrap()
        .split('.')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    join_all(
        names[1..]
            .iter()
            .flat_map(|name| [(); 2].map(|()| host.send(&somebody(name, 1), &card.press("Join")))),
    )
    .await;
    let left = join_all(names[1..].iter().map(|name| points(&host, name))).await;
    assert!(
        left.iter().all(|left| *left >= 2),
        "a double click joined twice"
    );
    assert_eq!(left.iter().map(|left| 3 - left).sum::<i32>(), cap);
    let ends = join_all(
        ["Cancel", "Cancel", "Done"]
            .map(|label| host.send(&somebody(&names[0], 1), &card.press(label))),
    )
    .await;
    let was_cancelled = ends.iter().any(|said| said.text().contains("Cancelled"));
    assert_eq!(
        join_all(names.iter().map(|name| points(&host, name)))
            .await
            .iter()
            .sum::<i32>(),
        72 - if was_cancelled { 0 } else { cap + 1 }
    );
}

#[tokio::test]
async fn racing_commands_cannot_overdraw_and_a_redelivery_acts_once() {
    let mut host = Host::start().await;
    let ana = somebody("Ana", 1);
    host.say(
        &ana,
        "/character create name:Deet preset:Mystic fate:Fate points 10",
    )
    .await;
    let sing = host.command("/song sing song:Wind points:1");
    assert_eq!(
        join_all((0..30).map(|_| host.send(&ana, &sing)))
            .await
            .iter()
            .filter(|said| !said.is_refusal())
            .count(),
        10
    );

    let id = host.discord.fresh_id();
    let gain = host.command("/fate points change:1");
    drop(host.discord.send(id, &ana, &gain));
    host.discord.send(id, &ana, &gain).await.unwrap();
    host.restart().await;
    drop(host.discord.send(id, &ana, &gain));
    assert_eq!(points(&host, "Ana").await, 1);
}

#[tokio::test]
async fn a_press_on_an_earlier_step_only_redraws() {
    let host = Host::start().await;
    let gm = somebody("GM", 1);
    host.say(&gm, "/gm appoint person:Cy").await;
    host.say(&gm, "/character create name:Krisga preset:Weaver")
        .await;
    let card = host.say(&gm, "/weave cast potency:Triple").await;
    host.send(&gm, &card.press("Next round")).await;
    assert!(
        host.send(&somebody("Cy", 1), &card.press("Interrupted"))
            .await
            .text()
            .contains("round 2 of 3")
    );
    assert!(!host.say(&gm, "/log").await.text().contains("Interrupted"));
}

#[test]
fn the_terminal_explains_a_line_that_it_cannot_send() {
    play(
        "
        /weav cast
        ? ⛔ Did you mean weave
        /weave
        ? ⛔ goes on with cast
        /song sing song:Wind
        ? ⛔ needs points
        /character create name:Pip wave:Vigor 3
        ? ⛔ Did you mean weave
        /fate roll bonus:two
        ? ⛔ whole number
        /weave cast duration:n
        ? ⛔ could be
        /ROLL “1d1 # smart quotes”
        ? 1d1 = 1
        :press Nothing
        ? ⛔ The newest message has Roll again
        :prss 1
        ? ⛔ Did you mean
    ",
    );
}
