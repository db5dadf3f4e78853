//! `/arcane`: the magic of The Shadow of Yesterday.

mod articles;
mod build;
mod cast;
mod check;
mod learning;
mod odds;
mod secrets;
mod suggestions;
mod view;
mod wounds;

use thrum::rules::arcane::{ArcanePage, HomeSecret};
use thrum::rules::common::Registered;
use thrum::table::Proposal;

use crate::shared::homebrew::Stored;
use crate::shared::prelude::*;

pub static FEATURE: Feature = Feature {
    commands,
    catalog,
    topic: Some(Topic {
        name: "Arcane",
        summary: "pools, Secrets and spells",
        page: include_str!("help.md"),
    }),
    articles: articles::all,
    table_articles: articles::own,
    collections: || vec![Collection::of::<Stored<HomeSecret>>("secrets")],
    page: Some(&PAGE),
    sheet: view::page::sheet,
    condition: view::page::condition,
    on_board: view::page::on_board,
    running: view::page::running,
    ..Feature::NONE
};

static PAGE: PageLine = PageLine {
    key: ArcanePage::KEY,
    title: "Arcane",
    create_hint: "Skills, pools, Secrets and spells: Destruction 3, Vigor 5, Invisible Hand",
    set_hint: "Such as: Melee 3, Vigor 2/5, Damage 0",
    form_label: "Arcane: Destruction 3, Vigor 5, Wrack",
    extra_example: "Ogre (Resist 1)",
    line: |character| {
        let has_page = character.has_page::<ArcanePage>();
        has_page.then(|| character.arcane().line())
    },
    parts: &[],
    write: |table, character, line, edit| {
        let secrets = secrets::all(table)?;
        Ok(character.arcane_mut().write(line, edit, &secrets)?)
    },
};

static SORCERER: Preset = Preset {
    name: "Sorcerer",
    page: &PAGE,
    line: "Destruction 4, Apportation 3, Divination 2, Melee 2, Resist 2, React 1, Vigor 6, \
           Grace 5, Wits 3, Invisible Hand, Massive Damage, Magical Effect, Know Capabilities, \
           Hurl, Wrack",
    finish: None,
    first_step: "/arcane spell name:Hurl target:Ogre (React 1)",
};

static SHAPER: Preset = Preset {
    name: "Shaper",
    page: &PAGE,
    line: "Transformation 4, Creation 3, Enchantment 2, Rough Crafts 2, Melee 2, Resist 1, Grit 6, \
           Force 5, Charm 3, Persistence, Create Mass, Create Life, Gentle Touch, Living Morph, \
           Instant Sword, Be Unseen",
    finish: None,
    first_step: "/arcane build",
};

fn commands() -> Vec<Command> {
    let subcommands = vec![
        build::build(),
        cast::cast(),
        cast::spell(),
        cast::cost(),
        learning::write(),
        learning::learn(),
        learning::teach(),
        secrets::secret(),
        check::check(),
        check::refresh(),
        wounds::damage(),
        wounds::heal(),
    ];
    let description = "Cast with the six Arcane Skills, their Secrets and spells";
    vec![
        group("arcane", description, subcommands),
        under("odds", vec![odds::arcane()]),
    ]
}

fn catalog() -> Catalog {
    Catalog::default()
        .card::<view::casting::CastingCard>()
        .card::<view::skill_check::SkillCheckCard>()
        .card::<view::wounding::WoundingCard>()
        .card::<build::DraftCard>()
        .card::<Proposal<learning::Teaching>>()
        .event::<view::events::ArcaneEvent>()
        .preset(&SORCERER)
        .preset(&SHAPER)
}

/// Finds who a command plays, and takes their next step.
fn begin_step(table: &mut Table, named: Option<&str>) -> Result<Character> {
    table.begin_step(named, Needs::PageOf(&SORCERER))
}

/// Everyone whom a `target` option names.
fn targets(table: &Table, typed: Option<&str>) -> Result<Vec<Character>> {
    match typed {
        Some(typed) => table.targets(typed, &PAGE),
        None => Ok(Vec::new()),
    }
}
