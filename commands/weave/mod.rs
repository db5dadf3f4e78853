//! `/weave`: chaotic spells rolled on a table, with duels, burn and rot.

mod articles;
mod cast;
mod check;
mod mastery;
mod odds;
mod view;

use thrum::rules::common::Registered;
use thrum::rules::weave::{EQUAL_PASSES, WeavePage};

use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Weave",
        summary: "chaotic spells, duels, burn and rot",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    table_articles: articles::own_tables,
    house_rules: &[EQUAL_PASSES],
    page: Some(&PAGE),
    sheet: view::page::sheet,
    condition: view::page::condition,
    on_board: view::page::condition,
    ..Feature::NONE
};

static PAGE: PageLine = PageLine {
    key: WeavePage::KEY,
    title: "Weave",
    create_hint: "Traits for the weave: Vigor 11, Smarts 13, and any others",
    set_hint: "Such as: Vigor 12, Stress 0",
    form_label: "Weave: Vigor 11, Smarts 13",
    extra_example: "Necroweaver (Vigor 12)",
    line: |character| {
        character
            .has_page::<WeavePage>()
            .then(|| character.weave().line())
    },
    parts: &[],
    write: |_, character, line, edit| Ok(character.weave_mut().write(line, edit)?),
};

static WEAVER: Preset = Preset {
    name: "Weaver",
    page: &PAGE,
    line: "Vigor 11, Smarts 13",
    finish: None,
    first_step: "/weave cast",
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        cast::cast(),
        cast::mundane(),
        cast::duel(),
        check::check(),
        check::burn(),
        check::rest(),
        check::mark(),
        mastery::master(),
        mastery::table(),
    ];
    vec![
        group("weave", "Pull at the threads of chaos", subcommands),
        under("odds", vec![odds::weave()]),
    ]
}

fn catalog() -> Catalog {
    Catalog::default()
        .card::<view::cast::WeavingCard>()
        .card::<view::duel::DuelCard>()
        .card::<view::mundane::MundaneCard>()
        .card::<view::burn_and_rot::BurnCard>()
        .link::<check::RollBurn>()
        .event::<view::check::Checked>()
        .event::<view::page::PageEvent>()
        .event::<view::mastery::MasteryEvent>()
        .preset(&WEAVER)
}

/// Takes a weaver's step, changes their page, and announces the event that `change` returns.
fn change_page<E: Event>(
    table: &mut Table,
    named: Option<&str>,
    change: impl FnOnce(CharacterId, &mut WeavePage) -> Result<E>,
) -> Result<Reply> {
    let mut weaver = table.begin_step(named, Needs::PageOf(&WEAVER))?;
    let event = change(weaver.id, weaver.weave_mut())?;
    table.save(&weaver)?;
    table.announce(event, &[weaver.actor()])
}
