//! The articles of `/help` on the Songs of Thra and their items.

use thrum::rules::common::HouseRules;
use thrum::rules::fate::{Ladder, Severity};
use thrum::rules::song::{
    Barrier, Design, HomeSong, Light, Options, Project, Request, Song, SongChoice, Trade, Wind,
    price_to_heal,
};
use thrum::text::{plain_forms, quoted};

use super::view::{item, shape, songs};
use super::{MYSTIC, enchant, items, sing};
use crate::shared::article::{Article, THE_TABLES_OWN, all_by, given};
use crate::shared::homebrew;
use crate::shared::prelude::*;

const WHOSE: &str = "From War of the Dark Crystal";

pub fn all() -> Vec<Article> {
    let mut articles = Song::VARIANTS.iter().copied().map(of_song).collect_vec();
    articles.extend(Design::all(Vec::new()).into_iter().map(of_design));
    articles.extend(rules());
    all_by(WHOSE, articles)
}

/// The table's own Songs and items.
pub fn home_made(table: &Table) -> Result<Vec<Article>> {
    let own_songs = homebrew::all::<HomeSong>(table)?.into_iter();
    let own_songs = own_songs.map(|own| sung(own.name, own.does.to_string(), None));
    let designs = homebrew::all(table)?.into_iter().map(Design::HomeMade);
    Ok(all_by(
        THE_TABLES_OWN,
        own_songs.chain(designs.map(of_design)),
    ))
}

fn of_song(song: Song) -> Article {
    let trade = Trade::default();
    let at_power = |power| match song {
        Song::Barrier => Barrier::of(power, trade).ok().map(shape::barrier),
        Song::Wind => Wind::of(power, trade).ok().map(shape::wind),
        Song::Light => Light::of(power, trade, false)
            .ok()
            .map(|light| shape::light(light, None)),
        Song::Divination | Song::Healing => None,
    };
    let example = |power| Some(format!("At Power {power}: {}", at_power(power)?));
    let prices = [Severity::Mild, Severity::Moderate, Severity::Severe]
        .map(|severity| format!("{} for a {severity} consequence", price_to_heal(severity)));
    let (more, asks) = match song {
        Song::Barrier => ("`feet` and `hours` trade one for the other.".into(), None),
        Song::Wind => ("`feet` and `mph` trade one for the other.".into(), None),
        Song::Light => ("`illusion`, `detail` and `periods` shape it.".into(), None),
        Song::Divination => (
            "A harder or a more distant question takes more points.".into(),
            Some("Your question"),
        ),
        Song::Healing => (
            format!(
                "A stress box takes its own size. It takes {}.",
                listed(prices, "and")
            ),
            Some("The patient, if not you"),
        ),
    };
    sung(song.name(), songs::does(song).into(), asks)
        .lines([1, 3].into_iter().filter_map(example))
        .line(more)
}

/// `asks` labels a second field, for a Divination's question or a Healing's patient.
fn sung(name: Name, does: String, asks: Option<&'static str>) -> Article {
    let mut form = Form::new(format!("Sing {name}")).field("The Fate points to spend", 3);
    if let Some(label) = asks {
        form = form.optional(label, 500, "");
    }
    Article::new("Song", &name, does)
        .also_called([format!("Song of {}", name.as_str())])
        .costs("1 Fate point or more, which are its Power")
        .needs(format!("Mysticism and {name} on your sheet, and no roll"))
        .button_asking("Sing it", form, move |table, answers| {
            sing_from_form(table, &name, answers)
        })
}

fn sing_from_form(table: &mut Table, name: &Name, answers: &[String]) -> Result<Reply> {
    let singer = table.actor(None, Needs::PageOf(&MYSTIC))?;
    let Ok(points @ 1..) = plain_forms(&answers[0]).trim().parse() else {
        refuse!(
            "The points are a whole number from 1 up, and not {}.",
            quoted(&answers[0])
        );
    };
    let words = Passage::optional(answers.get(1).and_then(|typed| given(typed)), "That")?;
    let mut options = Options::default();
    let mut target = None;
    match name.variant() {
        Some(Song::Divination) => options.question = words,
        _ => target = words,
    }
    let request = Request {
        choice: SongChoice::new(name, options, &homebrew::all(table)?)?,
        name: name.clone(),
        target,
        points,
        is_shared: false,
    };
    sing::begin(table, singer, request)
}

fn of_design(design: Design) -> Article {
    let least_strength = (1..)
        .find(|&strength| design.charges(strength) > 0)
        .unwrap_or(1);
    let charges = match least_strength {
        1 if design.charges(2) == 1 => "It has one use".into(),
        1 => "Each Strength is a charge".into(),
        strength => format!("A charge takes {strength} Strength"),
    };
    let least_total = |infused| {
        Ladder(Project::least_total(
            &design,
            infused,
            &HouseRules::default(),
        ))
    };
    let mut roll = least_total(false).to_string();
    if least_total(true) != least_total(false) {
        roll += &format!(", or with Infuse {}", least_total(true));
    }
    Article::new("enchanted item", design.name(), item::does(&design))
        .costs(format!("a Fate point a day to make. {charges}"))
        .needs(format!(
            "nothing to use. To make it takes {} and an Enchanting roll of {roll}",
            design.song()
        ))
        .button("Use or make one", move |table| use_or_make(table, &design))
}

/// Uses the one that the person's character holds, or else begins to enchant one.
fn use_or_make(table: &mut Table, design: &Design) -> Result<Reply> {
    let holder = table.actor(None, Needs::AnySheet(&MYSTIC))?;
    let mut held = holder.satchel().items.iter();
    match held
        .find(|one| one.design == *design)
        .map(|one| one.name.clone())
    {
        Some(name) => items::use_plainly(table, holder, name),
        None => enchant::begin(table, None, design.clone(), false),
    }
}

fn rules() -> Vec<Article> {
    let rule = |name: &str, does: &str| Article::new("Song rule", name, does);
    vec![
        rule(
            "Mysticism",
            "The power to hear the Song of Thra. With it, you can sing any Song on \
            your sheet.",
        )
        .line("What a Song makes is an aspect on the board, which anyone can invoke.")
        .commands(&["song sing"]),
        rule(
            "Song sharing",
            "The singer rolls Music, and others may add Fate points up to that \
            total.",
        )
        .also_called(["Music", "Sharing"])
        .needs("Music to lead. To join takes Mysticism, Music and any Song")
        .commands(&["song sing", "song join"]),
        rule(
            "Enchanting",
            "Puts a Song into an item that anyone can use. Half of one roll, \
            rounded up, is how many Fate points can go in.",
        )
        .also_called(["Enchantment", "Strength", "Charges"])
        .costs("one Fate point a game day, and each adds 1 Strength")
        .needs("Mysticism, the item's Song and the Enchanting skill")
        .commands(&["song enchant", "song work"]),
        rule(
            "Infuse",
            "A power for enchanters. Twice as many points can go into an item, and \
            each adds twice the Strength.",
        )
        .commands(&["song enchant"]),
    ]
}
