//! The articles of `/help` on the weave.

use thrum::rules::weave::{
    Attempt, Column, Duration, MOST_WEAVERS, Mundane, Potency, ROT_FROM, RotKind, SpellTable,
};

use super::{WEAVER, cast, check};
use crate::shared::article::{Article, THE_TABLES_OWN, all_by};
use crate::shared::prelude::*;

const WHOSE: &str = "From the chapter “Wreak the chaos”";
/// What each entry of the first table might come to, in the table's order. The text leaves that to
/// the players, so these are only prompts.
const PROMPTS: [[&str; 6]; 3] = [
    [
        "Something is made, or called from elsewhere.",
        "Something is hurt, broken or unmade.",
        "Something is bent to a will, or changed.",
        "Something hidden is seen or understood.",
        "Something is shielded, or cancelled.",
        "Something disappears, or is sent away.",
    ],
    [
        "The spell works on other planes, or on size and shape.",
        "The spell works on fire, air, earth or water.",
        "The spell works on how things look, or what form they have.",
        "The spell works on growth, decay, the living or the dead.",
        "The spell works on light, shadow or sight.",
        "The spell works on distance, or the passing of moments.",
    ],
    [
        "The weaver says where it happens.",
        "The weaver says whom it falls on.",
        "It falls on all who are present, friends too.",
        "The GM says where it happens.",
        "Thrum picks one of those on the board, and that may be the weaver.",
        "It falls on the weaver.",
    ],
];

pub fn all() -> Vec<Article> {
    let first = SpellTable::first(Default::default());
    let mut articles = rules();
    articles.push(of_table(&first).also_called(["Weave table", "First table"]));
    articles.extend(RotKind::VARIANTS.iter().copied().map(of_rot));
    for (&column, prompts) in Column::VARIANTS.iter().zip(PROMPTS) {
        for (face, name, prompt) in itertools::izip!(1.., first.entries(column), prompts) {
            let article = Article::new("table entry", name, prompt)
                .line(format!(
                    "It is a {face} in the {column} column. You say what it looks like, \
                    and the GM has the last word."
                ))
                .button("Cast a weave", |table| cast::plainly(table, None));
            articles.push(article);
        }
    }
    articles.extend(
        (2..)
            .zip(Mundane::VARIANTS)
            .map(|(total, &effect)| of_mundane(effect, total)),
    );
    all_by(WHOSE, articles)
}

/// The tables that the person's character has made.
pub fn own_tables(table: &Table) -> Result<Vec<Article>> {
    let weaver = table.active()?;
    let tables = weaver.iter().flat_map(|weaver| &weaver.weave().tables);
    Ok(all_by(THE_TABLES_OWN, tables.map(of_table)))
}

fn of_table(own: &SpellTable) -> Article {
    let column =
        |&column: &Column| format!("**{column}:** {}", own.entries(column).iter().join(", "));
    let name = own.name.clone();
    Article::new(
        "weave table",
        &name,
        "Three columns of six. A d6 picks from each, unless the weaver has mastered it.",
    )
    .lines(Column::VARIANTS.iter().map(column))
    .needs(format!("{} or more on a d6", Attempt::NEEDED))
    .button("Cast a weave", move |table| {
        cast::plainly(table, Some(name.as_str()))
    })
}

fn of_mundane(effect: Mundane, total: i32) -> Article {
    Article::new(
        "mundane weave",
        effect.to_string(),
        "A small effect that does not last long, worked in peace.",
    )
    .needs("a Smarts check")
    .line(format!(
        "When some other mundane weave fails, a {total} on 2d6 makes this one go wrong."
    ))
    .button("Weave it", move |table| {
        cast::weave_mundane(table, None, Some(effect), 0)
    })
}

fn of_rot(kind: RotKind) -> Article {
    let does = match kind {
        RotKind::Mutation => "The weaver's face or body twists out of shape.",
        RotKind::Eyes => "The weaver's eyes shine. The GM picks the colour.",
        RotKind::Skin => "A pelt or scales spread over the weaver.",
        RotKind::Phasing => "The weaver slips out of the world, at the worst moments.",
        RotKind::Addiction => "The weaver can no longer leave the weave alone.",
        RotKind::Devised => "The player and the GM make up something worse, or funnier.",
    };
    let name = thrum::rules::common::line::capitalised(&kind.to_string());
    let article = Article::new("rot", name, does).line(format!(
        "It is a {} on the rot die, and no rest ends it.",
        kind.face()
    ));
    with_burn_check(article)
}

fn with_burn_check(article: Article) -> Article {
    article.button("Burn check", |table| {
        let weaver = table.actor(None, Needs::PageOf(&WEAVER))?;
        check::roll_burn(table, weaver, 0)
    })
}

fn rules() -> Vec<Article> {
    let rule = |name: &str, does: &str| Article::new("weave rule", name, does);
    let rots = RotKind::VARIANTS
        .iter()
        .map(|kind| format!("**{}**: {kind}", kind.face()));
    let mundane = (2..)
        .zip(Mundane::VARIANTS)
        .map(|(total, effect)| format!("**{total}**: {effect}"));
    vec![
        rule(
            "Duration",
            "How long a weave lasts, which you declare first. Any but an instant is \
            an effect on the board, which you can put in your own words.",
        )
        .line(format!(
            "Choose from {}. A delayed weave has a button that sets it \
                off.",
            listed(Duration::VARIANTS, "or")
        ))
        .commands(&["weave cast"]),
        rule(
            "Potency",
            "How strong a weave is, which you declare first. A stronger one takes \
            more rounds, and is rolled in the last.",
        )
        .line(format!("Choose from {}.", listed(Potency::VARIANTS, "or")))
        .commands(&["weave cast"]),
        rule(
            "Interruption",
            "A hit ends a weave of one round. A longer one is kept with a Vigor \
            check for each hit.",
        )
        .also_called(["Concentration"])
        .commands(&["weave cast"]),
        rule(
            "Traits check",
            "Roll 3d6 under a trait. A house rule lets an equal roll pass.",
        )
        .also_called(["Vigor", "Smarts"])
        .line(
            "Vigor keeps off burn, and Smarts works a mundane weave. A sheet may have other \
                traits too.",
        )
        .commands(&["weave check"])
        .by("Our ruling"),
        rule(
            "Mastery",
            "A column that you have mastered is chosen, and not rolled. With all \
            three, you can make a table of your own.",
        )
        .also_called(["Columns"])
        .commands(&["weave master", "weave table"]),
        rule(
            "Duel",
            "Each weaver rolls the d6. Of those who succeed, the lowest weave and the \
            highest counter, and if they are level all weave.",
        )
        .line(format!(
            "Up to {MOST_WEAVERS} take part, with one duration and one potency."
        ))
        .commands(&["weave duel"]),
        rule(
            "Mundane weaves",
            "Small effects, for a Smarts check and no d6. On a failure 2d6 \
            picks one that goes wrong, and the GM may ask for 1d6 stress.",
        )
        .also_called(["Mishap"])
        .lines(mundane)
        .button("Weave one", |table| {
            cast::weave_mundane(table, None, None, 0)
        }),
        with_burn_check(rule(
            "Burn",
            "A failed Vigor check, when the GM calls for one. It stops \
            all weaving until `/weave rest`.",
        )),
        with_burn_check(
            rule(
                "Rot",
                &format!(
                    "What a burn check brings if it fails with {ROT_FROM} or more. A \
                repeated rot is rerolled or combined."
                ),
            )
            .lines(rots),
        ),
        rule(
            "Counters",
            "Stress, drain and grit are kept for the GM. They change no roll, unless \
            the GM gives a check a `modifier`.",
        )
        .also_called(["Drain", "Grit", "Stress"])
        .commands(&["weave mark"]),
    ]
}
