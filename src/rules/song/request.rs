//! What a singer asks for, and what that comes to at a given Power.

use serde::{Deserialize, Serialize};

use super::songs::{MUSIC, MYSTICISM};
use super::{Barrier, Cure, HomeSong, Light, Song, Trade, Wind};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::time::Term;
use crate::rules::common::{Aspect, Character, Effect, Sheets};
use crate::rules::fate::{Points, Track};
use crate::text::{Name, Passage, Phrase};

/// More Power than any table will gather.
const AMPLE_POWER: i32 = 2 * Points::MAX;

/// All that a singer may specify. Each Song takes only some of it.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The measures of a Barrier, a Wind or a Light.
    pub trade: Trade,
    /// What a Divination asks.
    pub question: Option<Passage>,
    /// What a Light shows.
    pub illusion: Option<Phrase>,
    /// The one kind of harm that a Healing mends.
    pub track: Option<Track>,
}

/// A Song with the choices that are particular to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SongChoice {
    /// Barrier, with its measures.
    Barrier(Trade),
    /// Wind, with its measures.
    Wind(Trade),
    /// Light, with its measures and what it shows if it is an illusion.
    Light(Trade, Option<Phrase>),
    /// Divination, with its question unless that is asked aloud.
    Divination(Option<Passage>),
    /// Healing, perhaps of only one kind of harm.
    Healing(Option<Track>),
    /// A home-made Song, with what it does if this table knows that.
    HomeMade(Option<Passage>),
}

impl SongChoice {
    /// Sorts out the options for the Song called `name`, and refuses any that is for another.
    pub fn new(name: &Name, options: Options, home_made: &[HomeSong]) -> Result<Self, Refusal> {
        let standard = name.variant::<Song>();
        for (option, is_given, song) in [
            ("question", options.question.is_some(), Song::Divination),
            ("illusion", options.illusion.is_some(), Song::Light),
            ("track", options.track.is_some(), Song::Healing),
        ] {
            if is_given && standard != Some(song) {
                refuse!("`{option}` is for {song}, not for {name}.");
            }
        }
        let without_measures = match standard {
            Some(Song::Barrier) => return Ok(Self::Barrier(options.trade)),
            Some(Song::Wind) => return Ok(Self::Wind(options.trade)),
            Some(Song::Light) => return Ok(Self::Light(options.trade, options.illusion)),
            Some(Song::Divination) => Self::Divination(options.question),
            Some(Song::Healing) => Self::Healing(options.track),
            None => {
                let known = home_made.iter().find(|song| song.name.is(name));
                Self::HomeMade(known.map(|song| song.does.clone()))
            }
        };
        options.trade.allow_only(&[], name)?;
        Ok(without_measures)
    }
}

/// A Song that somebody means to sing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// The Song.
    pub name: Name,
    /// How it is to be sung.
    pub choice: SongChoice,
    /// As it was typed: the patient of a Healing, or what another Song is aimed at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<Passage>,
    /// The singer's own Fate points.
    pub points: i32,
    /// Whether the singer rolls Music, so that others can add theirs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_shared: bool,
}

/// What a Song comes to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Working {
    /// A Barrier around the singer.
    Barrier(Barrier),
    /// A Wind.
    Wind(Wind),
    /// A Light, with what it shows if it is an illusion.
    Light(Light, Option<Phrase>),
    /// A question for a GM.
    Divination(Option<Passage>),
    /// A cure.
    Healing {
        /// What is mended.
        cure: Cure,
        /// The points that it does not need, which go back.
        spare: i32,
    },
    /// Whatever a home-made Song does.
    HomeMade(Option<Passage>),
}

impl Working {
    /// What stays on the singer's sheet until game time ends it.
    pub(super) fn effect(&self) -> Option<Effect> {
        match self {
            Self::Barrier(barrier) => {
                let name = format!("Barrier ({} ft)", barrier.feet);
                Some(Effect::new(name, barrier.term()))
            }
            Self::Light(light, illusion) => {
                let name = match illusion {
                    Some(shows) => format!("Illusion of {} ({} ft)", shows.as_str(), light.feet),
                    None => format!("Light ({} ft)", light.feet),
                };
                Some(Effect::new(name, light.term()))
            }
            Self::Wind(_) | Self::Divination(_) | Self::Healing { .. } | Self::HomeMade(_) => None,
        }
    }

    /// What it leaves in the scene, for anyone to invoke. `song` names a home-made one.
    pub(super) fn aspect(&self, singer: &Character, song: &Name) -> Option<Aspect> {
        let effect = match self {
            Self::Wind(wind) => Effect::new(format!("Wind ({} mph)", wind.mph), Term::Scene),
            Self::HomeMade(_) => Effect::new(song, Term::Scene),
            _ => self.effect()?,
        };
        Some(Aspect::made_by(singer, effect.name.as_str(), effect.lasts))
    }
}

impl Request {
    /// The patient as they were typed, if it is a Healing that names one.
    pub fn patient(&self) -> Option<&Passage> {
        self.target.as_ref().filter(|_| self.is_healing())
    }

    /// What it is aimed at, if it is not a Healing. That is for the story alone.
    pub fn aim(&self) -> Option<&Passage> {
        self.target.as_ref().filter(|_| !self.is_healing())
    }

    fn is_healing(&self) -> bool {
        matches!(self.choice, SongChoice::Healing(_))
    }

    /// Refuses a singer who lacks Mysticism or this Song.
    pub fn require_known_by(&self, singer: &Character) -> Result<(), Refusal> {
        singer.require_power(MYSTICISM, "sing")?;
        singer.require_power(&self.name, "sing it")
    }

    /// Refuses a Song that could not be sung, whatever the Music roll might be.
    pub fn check(
        &self,
        singer: CharacterId,
        patient: CharacterId,
        sheets: &Sheets,
    ) -> Result<(), Refusal> {
        self.require_known_by(&sheets[singer])?;
        sheets.require_free_to_use_magic(singer)?;
        // A shared Song may yet gain the Power that it needs, but it must make sense at some Power.
        let power = if self.is_shared {
            AMPLE_POWER
        } else {
            self.points
        };
        self.working(power, patient, sheets)?;
        sheets[singer].clone().spend_points(self.points)?;
        if self.is_shared {
            sheets[singer].require_skill(MUSIC, "share a Song")?;
        }
        Ok(())
    }

    /// What it comes to at this Power. Only a Healing has any use for `patient`.
    pub(super) fn working(
        &self,
        power: i32,
        patient: CharacterId,
        sheets: &Sheets,
    ) -> Result<Working, Refusal> {
        Ok(match &self.choice {
            SongChoice::Barrier(trade) => Working::Barrier(Barrier::of(power, *trade)?),
            SongChoice::Wind(trade) => Working::Wind(Wind::of(power, *trade)?),
            SongChoice::Light(trade, illusion) => {
                let light = Light::of(power, *trade, illusion.is_some())?;
                Working::Light(light, illusion.clone())
            }
            SongChoice::Divination(question) => Working::Divination(question.clone()),
            SongChoice::Healing(track) => {
                let cure = Cure::best(patient, power, *track, sheets)?;
                let spare = power - cure.cost;
                Working::Healing { cure, spare }
            }
            SongChoice::HomeMade(does) => Working::HomeMade(does.clone()),
        })
    }
}

#[cfg(test)]
impl Request {
    /// A Song with no options, sung alone.
    pub(super) fn plain(song: Song, points: i32) -> Self {
        Self {
            name: song.name(),
            choice: SongChoice::new(&song.name(), Options::default(), &[]).unwrap(),
            target: None,
            points,
            is_shared: false,
        }
    }

    pub(super) fn shared(mut self) -> Self {
        self.is_shared = true;
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;

    #[test]
    fn a_song_takes_mysticism_the_song_and_the_points_and_sharing_takes_music() {
        let why_not = |line| {
            let deet = pc("Deet").with_fate(line);
            let id = deet.id;
            let request = Request::plain(Song::Wind, 2).shared();
            let checked = request.check(id, id, &Sheets::of([deet]));
            checked.err().map(|why| why.to_string())
        };
        for (line, lacking) in [
            ("Wind, Music 1", "needs Mysticism"),
            ("Mysticism, Music 1", "needs Wind"),
            ("Mysticism, Wind, Music 1, Fate points 1", "takes 2"),
            ("Mysticism, Wind", "needs the Music skill"),
        ] {
            assert!(why_not(line).unwrap().contains(lacking), "{line}");
        }
        assert_eq!(why_not("Mysticism, Wind, Music 1"), None);
    }

    #[test]
    fn an_option_of_another_song_is_refused() {
        let options = Options {
            track: Some(Track::Mental),
            ..Options::default()
        };
        let choose = |song: Song| SongChoice::new(&song.name(), options.clone(), &[]);
        assert!(choose(Song::Healing).is_ok());
        assert!(choose(Song::Wind).is_err());
    }
}
