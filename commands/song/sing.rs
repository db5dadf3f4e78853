//! `/song sing` and `/song join`.

use thrum::ids::CardId;
use thrum::rules::common::Sheets;
use thrum::rules::fate::Track;
use thrum::rules::song::{self, HomeSong, Options, Request, Singing, SongChoice, Trade};
use thrum::table::card::Admission;
use thrum::table::{Favour, Magic};

use super::view::singing::SongCard;
use super::{MYSTIC, homebrew, view};
use crate::shared::article::first_sentence;
use crate::shared::fate::{PAGE, vocabulary};
use crate::shared::homebrew::all as home_made;
use crate::shared::prelude::*;

/// Thra: sing a Song, with Fate points for its Power
#[poise::command(slash_command)]
pub async fn sing(
    ctx: Context<'_>,
    #[description = "A Song that you know"]
    #[autocomplete = "known"]
    song: String,
    #[description = "The Fate points to spend"]
    #[min = 1]
    #[max = 999]
    points: i32,
    #[description = "The patient for Healing, if not you; for another Song, what it is aimed at"]
    #[autocomplete = "complete::target"]
    target: Option<String>,
    #[description = "Roll Music, so that others can add their points"] share: Option<bool>,
    #[description = "Divination: what you ask"] question: Option<String>,
    #[description = "Barrier or Light: the radius. Wind: the range"]
    #[min = 1]
    #[max = 50000]
    feet: Option<i32>,
    #[description = "Barrier: how long it stands"]
    #[min = 1]
    #[max = 2000]
    hours: Option<i32>,
    #[description = "Wind: its speed"]
    #[min = 1]
    #[max = 10000]
    mph: Option<i32>,
    #[description = "Light: what it shows, to make it an illusion"] illusion: Option<String>,
    #[description = "Light: grades of detail"]
    #[min = 0]
    #[max = 1000]
    detail: Option<i32>,
    #[description = "Light: scenes or half-days; 0 trades its time for size or detail"]
    #[min = 0]
    #[max = 1000]
    periods: Option<i32>,
    #[description = "Healing: only this kind of harm"] track: Option<Pick<Track>>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let singer = table.caster(character.as_deref(), Needs::PageOf(&MYSTIC))?;
        require_no_incantation(&singer, &song)?;
        let own_songs = home_made(table)?;
        let songs = song::all_songs(&own_songs);
        let name = song::song_called(&song, &singer, songs, &vocabulary(table)?)?;
        let options = Options {
            trade: Trade {
                feet,
                hours,
                mph,
                detail,
                periods,
            },
            question: Passage::optional(question.as_deref(), "The question")?,
            illusion: Phrase::optional(illusion.as_deref(), "The illusion")?,
            track: track.map(Pick::value),
        };
        let request = Request {
            choice: SongChoice::new(&name, options, &own_songs)?,
            name,
            target: Passage::optional(target.as_deref(), "The target")?,
            points,
            is_shared: share.unwrap_or(false),
        };
        begin(table, singer, request)
    })
    .await
}

pub fn begin(table: &mut Table, singer: Character, request: Request) -> Result<Reply> {
    request.require_known_by(&singer)?;
    table.use_magic(singer, Sing { request })
}

/// Incantation shares `/song`, and lists what a chanter has composed as songs on their sheet.
fn require_no_incantation(singer: &Character, typed: &str) -> Result<()> {
    if singer.fate().has_power(typed) {
        return Ok(());
    }
    for entry in singer.entries() {
        let name = entry.figure.name;
        if entry.kind == "song" && name.is(typed) {
            refuse!("{name} is a song of Incantation, so use `/song chant`.");
        }
    }
    Ok(())
}

/// The singer's Songs, or all of them for someone who knows none.
async fn known(ctx: Context<'_>, partial: &str) -> Suggestions {
    suggest(ctx, |table| {
        let mut songs = homebrew::songs(table)?;
        if let Some(singer) = table.chosen_if_any(typed(ctx, "character"))? {
            let knows = |song: &Name| singer.fate().has_power(song);
            if songs.iter().any(knows) {
                songs.retain(knows);
            }
        }
        let own_songs = home_made::<HomeSong>(table)?;
        let noted = |name: Name| {
            let own = own_songs.iter().find(|own| own.name == name);
            let does = name.variant().map(|song| view::songs::does(song).into());
            let does = does
                .or(own.map(|own| own.does.to_string()))
                .unwrap_or_default();
            Suggestion::noted(name, first_sentence(&does))
        };
        Ok(matching(partial, songs.into_iter().map(noted)))
    })
}

/// A Song, which may have to wait behind a warning or for its patient's consent.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sing {
    request: Request,
}

impl Magic for Sing {
    const KIND: &'static str = "warn-sing";

    fn perform(&self, table: &mut Table, singer: Character) -> Result<Reply> {
        let Some(typed) = self.request.patient() else {
            return self.grant(table, singer.clone(), singer);
        };
        let patient = table.recipient(typed.as_str(), &PAGE)?;
        table.offer_favour(singer, patient, self.clone())
    }
}

impl Favour for Sing {
    const KIND: &'static str = "offer-song";
    const OPENS_AN_ACTION: bool = true;
    const IS_HELP: bool = true;

    fn describe(&self) -> String {
        view::request::offered(&self.request)
    }

    fn check(
        &self,
        singer: CharacterId,
        patient: CharacterId,
        sheets: &Sheets,
    ) -> Result<(), Refusal> {
        self.request.check(singer, patient, sheets)
    }

    fn grant(&self, table: &mut Table, singer: Character, patient: Character) -> Result<Reply> {
        let singer_id = singer.id;
        let patient_id = patient.id;
        table.open_card::<SongCard>(vec![singer, patient], |play| {
            Singing::start(singer_id, patient_id, self.request.clone(), play)
        })
    }
}

/// Thra: add points to the Song that is being shared in this channel
#[poise::command(slash_command)]
pub async fn join(
    ctx: Context<'_>,
    #[description = "The Fate points to add, if not 1"]
    #[min = 1]
    #[max = 999]
    points: Option<i32>,
    #[description = "Who acts, if not your active character"]
    #[autocomplete = "complete::own"]
    character: Option<String>,
) -> Answered {
    act(ctx, |table| {
        let joiner = table.actor(character.as_deref(), Needs::PageOf(&MYSTIC))?;
        let Some(song) = table.newest_card::<SongCard>(Singing::is_gathering)? else {
            refuse!("No Song is being shared here. `/song sing` with `share` starts one.");
        };
        let join = Join {
            card: song.stored().id,
            points: points.unwrap_or(1),
        };
        table.use_magic(joiner, join)
    })
    .await
}

/// Lets the presser's character into a Song's card, or warns them if that would forfeit a contest.
pub fn press_join(table: &mut Table, card: CardId) -> Result<Admission> {
    let joiner = table.actor(None, Needs::PageOf(&MYSTIC))?;
    if table.is_unaided(joiner.id)? {
        let warning = table.use_magic(joiner, Join { card, points: 1 })?;
        return Ok(Admission::Instead(Box::new(warning)));
    }
    Ok(Admission::As(Box::new(table.take_step(joiner)?)))
}

/// Points for one Song. It names the card, since another Song may begin while a warning waits.
#[derive(Clone, Serialize, Deserialize)]
pub struct Join {
    card: CardId,
    points: i32,
}

impl Magic for Join {
    const KIND: &'static str = "warn-join";

    fn perform(&self, table: &mut Table, joiner: Character) -> Result<Reply> {
        let Some(mut card) = table.card::<SongCard>(self.card)? else {
            refuse!("That Song is over, so it cannot be joined.");
        };
        let id = joiner.id;
        card.admit(table, joiner)?;
        card.advance(table, |song, play| song.join(id, self.points, play))
    }
}
