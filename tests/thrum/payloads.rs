//! Interactions that are rare, odd, or from somewhere other than a server that has added Thrum.

use serde_json::{Value, json};
use thrum::terminal::loopback::{Interaction, Visitor};

use crate::harness::{Host, Said, play_after, somebody};

fn edited<E: FnOnce(&mut Value)>(
    host: &Host,
    who: &Visitor,
    interaction: &Interaction,
    edit: E,
) -> impl Future<Output = Said> + use<E> {
    let discord = &host.discord;
    let answer = discord.send_edited(discord.fresh_id(), who, interaction, edit);
    async { Said(answer.await.unwrap()) }
}

#[tokio::test]
async fn nothing_cosmetic_stops_an_answer() {
    let host = Host::start().await;
    let odd = json!({ "asset": "v2_a_b", "sku_id": null });
    let gm = somebody("GM", 1);
    let said = edited(&host, &gm, &host.command("/weave cast"), |json| {
        json["member"]["user"]["avatar_decoration_data"] = odd.clone();
        json["entitlements"] = json!([{}]);
        json["data"]["options"][0]
            .as_object_mut()
            .unwrap()
            .remove("options");
    });
    assert!(said.await.text().contains("Weave"));
    let said = edited(&host, &gm, &host.command("/gm appoint person:Bo"), |json| {
        let bo = Visitor::id_of("Bo").to_string();
        json["data"]["resolved"]["users"][bo]["avatar_decoration_data"] = odd;
    });
    assert!(said.await.text().contains("Bo"));
}

#[tokio::test]
async fn what_cannot_be_read_is_answered_and_logged_by_its_path_alone() {
    let host = Host::start().await;
    let said = edited(&host, &somebody("Ana", 1), &host.command("/roll"), |json| {
        json["member"]["permissions"] = "SECRET".into();
    });
    assert!(said.await.is_refusal());
    assert!(host.log().contains("member.permissions") && !host.log().contains("SECRET"));
}

#[tokio::test]
async fn a_form_with_the_wrong_number_of_fields_is_refused() {
    let host = Host::start().await;
    let ana = somebody("Ana", 1);
    host.say(&ana, "/character create name:Deet preset:Mystic")
        .await;
    let form = host.say(&ana, "/character edit").await.0.data;
    let rows = form["components"].as_array().unwrap().len();
    for count in [0, rows - 1, rows + 1] {
        let filled = Interaction::Form {
            custom_id: form["custom_id"].as_str().unwrap().into(),
            fields: vec!["Fight 1".into(); count],
            has_message: false,
        };
        let said = host.send(&ana, &filled).await;
        assert!(
            said.is_refusal() && said.text().contains("form"),
            "{count}: {}",
            said.text()
        );
    }
}

#[tokio::test]
async fn a_shared_dm_has_one_gm_who_can_appoint_others() {
    let host = Host::start().await;
    // A group is its owner's. A DM with no owner is whoever's used Thrum there first.
    for (channel, owner, gm, player) in [(70, Some("Bo"), "Bo", "Ana"), (71, None, "Ana", "Bo")] {
        let send = async |name: &str, interaction: Interaction| {
            let who = Visitor {
                guild: None,
                channel,
                ..somebody(name, 1)
            };
            let owner = owner.map(|name| Visitor::id_of(name).to_string());
            let in_a_group = |json: &mut Value| {
                json["context"] = 2.into();
                json["channel"] =
                    json!({ "id": channel.to_string(), "type": 3, "owner_id": owner });
            };
            edited(&host, &who, &interaction, in_a_group).await
        };
        let blind = send("Ana", host.command("/roll dice:1d1+4320 visibility:Blind")).await;
        assert!(send(player, blind.press("View")).await.is_refusal());
        assert!(send(player, host.command("/gm erase")).await.is_refusal());
        send(gm, host.command(&format!("/gm appoint person:{player}"))).await;
        assert!(
            send(player, blind.press("View"))
                .await
                .text()
                .contains("4321")
        );
    }
}

#[tokio::test]
async fn where_replies_are_forced_private_it_says_so_and_no_card_waits_on_others() {
    let host = Host::start().await;
    let ana = somebody("Ana", 1);
    for name in ["Ana", "Bo"] {
        host.say(
            &somebody(name, 1),
            &format!("/character create name:{name} preset:Weaver"),
        )
        .await;
    }
    let as_a_guest =
        |json: &mut Value| json["authorizing_integration_owners"] = json!({ "1": "5" });
    let roll = edited(&host, &ana, &host.command("/roll"), as_a_guest).await;
    assert!(roll.0.is_private() && roll.text().contains("Use External Apps"));
    let duel = host.command("/weave duel opponents:Bo");
    assert!(edited(&host, &ana, &duel, as_a_guest).await.is_refusal());

    let allowed = edited(&host, &ana, &duel, |json| {
        as_a_guest(json);
        json["member"]["permissions"] = (1_u64 << 50).to_string().into();
    });
    assert!(!allowed.await.0.is_private());
}

#[tokio::test]
async fn each_command_that_help_mentions_can_be_tapped() {
    let host = Host::start().await;
    let help = host.say(&somebody("Ana", 1), "/help topic:Songs").await;
    assert!(help.text().contains("</song enchant:14") && !help.text().contains("`/song enchant"));
    assert!(help.0.files.is_empty(), "the page still fits");
}

#[test]
fn the_menu_on_a_persons_name_shows_their_sheet_and_never_an_npc() {
    play_after(
        "/character create name:Duke npc:true\n/character use name:Duke\n:as Ana\n/character create name:Rian fate:Fight 3",
        "
        :as Bo
        :menu Ana
        ? Fight +3
        :menu GM
        ? ⛔ GM has no active character
        ",
    );
}
