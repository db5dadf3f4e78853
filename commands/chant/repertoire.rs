//! `/song compose`, `/song repertoire` and `/song forget`.

use thrum::rules::incantation::{ART, Chant, Defence, Mode, Repertoire, read_scopes};

use super::preset::CHANTER;
use super::view::repertoire::{self as view, RepertoireEvent};
use crate::shared::prelude::*;
use crate::shared::sheet;

/// What completion offers for a new song's skill.
const USUAL: [&str; 11] = [
    "Intimidation",
    "Rapport",
    "Missile",
    "Melee",
    "Might",
    "Athletics",
    "Alertness",
    "Resolve",
    "physical",
    "mental",
    "social",
];

/// Incantation: compose a song that Harms, Helps or Hinders
#[poise::command(slash_command)]
pub async fn compose(
    ctx: Context<'_>,
    #[description = "The song's name"] name: String,
    #[description = "What kind of song it is"] mode: Pick<Mode>,
    #[description = "A skill, several split by commas, or physical, mental or social"]
    #[autocomplete = "scopes"]
    skill: String,
    #[description = "What resists it; Endurance for a physical skill and else Resolve, unless \
                     you say"]
    defence: Option<Pick<Defence>>,
    #[description = "Harm against Resolve: a wound that stays, and not a passing state such as fear"]
    wound: Option<bool>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let mut chanter = table.begin_step(character.as_deref(), Needs::PageOf(&CHANTER))?;
        chanter.require_skill(ART, "compose a song")?;
        let on = read_scopes(&skill, &chanter)?;
        let name = Name::new(&name, "The name")?;
        let mut song = Chant::compose(name, mode.value(), on, defence.map(Pick::value))?;
        if let Some(is_wound) = wound {
            song = song.wounding(is_wound)?;
        }
        Repertoire::learn(&mut chanter, song.clone(), &table.house_rules()?)?;
        table.save(&chanter)?;
        let event = RepertoireEvent::Composed {
            chanter: chanter.id,
            song,
        };
        table.announce(event, &[chanter.actor()])
    })
    .await
}

/// Incantation: list the songs that a chanter has composed
#[poise::command(slash_command)]
pub async fn repertoire(
    ctx: Context<'_>,
    #[description = "Whose songs, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let chanter = table.chosen(character.as_deref())?;
        Ok(view::list(&chanter).private())
    })
    .await
}

/// Incantation: forget a song
#[poise::command(slash_command)]
pub async fn forget(
    ctx: Context<'_>,
    #[description = "Its whole name"]
    #[autocomplete = "known"]
    song: String,
    #[description = "Whose song, if not your active character's"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        sheet::edit(table, character.as_deref(), |_, chanter| {
            let forgotten = chanter.page_mut::<Repertoire>().forget(&song)?;
            Ok(RepertoireEvent::Forgot {
                chanter: chanter.id,
                song: forgotten.name,
            })
        })
    })
    .await
}

/// The songs that the chanter has composed.
pub async fn known(ctx: Context<'_>, partial: &str) -> Suggestions {
    complete::from_sheet(ctx, partial, |chanter| {
        let songs = chanter.page::<Repertoire>().songs.iter();
        let suggestion = |song: &Chant| Suggestion::noted(&song.name, view::described(song));
        songs.map(suggestion).collect()
    })
}

async fn scopes(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |_| {
        complete::continuing(partial, |last, _| Ok(matching(last, USUAL)))
    })
}
