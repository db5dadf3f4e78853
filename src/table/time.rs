//! Letting game time pass for a channel's party.

use serde::{Deserialize, Serialize};

use super::{Result, Table};
use crate::bounded::{Within, is_default};
use crate::ids::{ChannelId, CharacterId};

use crate::rules::common::time::{DAY, Lapse, Milestone, News};
use crate::rules::common::{Aspect, Character, Scene};
use crate::store::Record;
use crate::text::{Name, Phrase};

/// Where a channel has got to in game time.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    channel: ChannelId,
    /// How far it is into its day, so that hours add up to new days.
    seconds: Within<0, { DAY as i32 - 1 }>,
    /// How many scenes have ended there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) scene: u32,
}

impl Record for Clock {
    const KIND: &'static str = "clock";
    type Id = ChannelId;

    fn id(&self) -> ChannelId {
        self.channel
    }
}

/// What a lapse did to a party.
#[derive(Default, Serialize, Deserialize)]
pub struct TimePassed {
    /// Everyone whom it reached and who stays, each with what it did to their sheet.
    pub reached: Vec<(CharacterId, Vec<News>)>,
    /// The extras who left with the scene.
    pub departures: Vec<Departure>,
    /// The magic in the scene that everyone has seen end, other than what was on a sheet too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ended: Vec<Phrase>,
    /// How many new days began.
    pub dawns: u64,
    /// The Fate points that the scene owed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub payouts: Vec<crate::rules::fate::Payout>,
}

/// An extra who has left.
#[derive(Serialize, Deserialize)]
pub struct Departure {
    /// The extra.
    pub extra: CharacterId,
    /// What went with them.
    pub possessions: Vec<Name>,
}

impl Table<'_> {
    pub(super) fn clock(&self) -> Result<Clock> {
        let channel = self.place.home();
        let unwound = Clock {
            channel,
            ..Clock::default()
        };
        Ok(self.tx.get(channel)?.unwrap_or(unwound))
    }

    /// Lets time pass here. Open rolls close first, and then whatever cannot outlive the moment
    /// lands or lapses. The channel's clock says how many days began, whatever `lapse` does.
    pub fn pass_time(&mut self, lapse: Lapse) -> Result<TimePassed> {
        let dawns = self.wind_clock(&lapse)?;
        let lapse = Lapse {
            dawns,
            channel: self.place.home(),
            ..lapse
        };
        let party = self.party()?;
        for character in &party {
            self.close_rolls_of(character.id)?;
        }
        if lapse.moves_on() {
            self.pending.passes_time = true;
            self.expire_cards(&party)?;
        }

        let mut passed = TimePassed {
            dawns,
            ended: self.pass_for_scene(&lapse)?,
            payouts: if lapse.ends_scene {
                self.end_scene()?
            } else {
                Vec::new()
            },
            ..TimePassed::default()
        };
        for character in self.party()? {
            if self.is_leaving(&character, &lapse)? {
                passed.departures.push(self.dismiss(&character)?);
                continue;
            }
            let id = character.id;
            let news = self.pass_for(character, &lapse)?;
            passed
                .ended
                .retain(|name| !news.contains(&News::Ended(name.clone())));
            passed.reached.push((id, news));
        }
        Ok(passed)
    }

    /// Returns how many new days began.
    fn wind_clock(&mut self, lapse: &Lapse) -> Result<u64> {
        if !lapse.moves_on() {
            return Ok(0);
        }
        let mut clock = self.clock()?;
        let since_dawn = clock.seconds.get() as u64 + lapse.seconds;
        clock.seconds = Within::clamped((since_dawn % DAY) as i32);
        clock.scene = clock.scene.wrapping_add(lapse.ends_scene.into());
        self.tx.put(&clock)?;
        let takes_a_day_at_least = lapse.until > Some(Milestone::Sundown);
        Ok((since_dawn / DAY).max(takes_a_day_at_least.into()))
    }

    /// An extra leaves with the scene, or if it was conjured, with its magic. It stays for as long
    /// as a card needs it.
    fn is_leaving(&self, character: &Character, lapse: &Lapse) -> Result<bool> {
        let is_due = if character.is_conjured() && !character.is_out_of_play() {
            let mut later = character.clone();
            later.pass(lapse);
            !later.is_conjured()
        } else {
            lapse.ends_scene && character.is_extra()
        };
        Ok(is_due && self.cards_needing(character.id)?.is_empty())
    }

    fn pass_for_scene(&mut self, lapse: &Lapse) -> Result<Vec<Phrase>> {
        let ended = self.change_scene(self.place.home(), |scene| scene.pass(lapse))?;
        let seen = ended.into_iter().filter(|aspect| !aspect.is_hidden);
        Ok(seen.map(|aspect| aspect.name).collect())
    }

    /// Takes out of every scene the aspect of an effect that has ended on its maker's sheet.
    pub fn end_magic(&mut self, maker: &Character, name: &Phrase) -> Result<()> {
        let is_it = |aspect: &Aspect| aspect.maker() == Some(maker.id) && aspect.name == *name;
        for &channel in &maker.channels {
            self.change_scene(channel, |scene| scene.aspects.retain(|one| !is_it(one)))?;
        }
        Ok(())
    }

    /// Takes out of every scene all that these characters' magic has left there.
    pub fn forget_magic_of(&mut self, makers: &[CharacterId]) -> Result<()> {
        for Scene { channel, .. } in self.tx.all()? {
            self.change_scene(channel, |scene| {
                scene.aspects.retain(|one| !one.is_made_by_any_of(makers));
            })?;
        }
        Ok(())
    }

    fn dismiss(&mut self, extra: &Character) -> Result<Departure> {
        self.delete(extra)?;
        let pages = extra.pages.each();
        Ok(Departure {
            extra: extra.id,
            possessions: pages.iter().flat_map(|page| page.possessions()).collect(),
        })
    }

    fn pass_for(&mut self, mut character: Character, lapse: &Lapse) -> Result<Vec<News>> {
        self.involve(&character.actor());
        let before = character.clone();
        let news = character.pass(lapse);
        if character != before {
            self.save(&character)?;
        }
        for item in &news {
            match item {
                News::Refreshed(refresh) => self.note_refresh(character.id, refresh)?,
                News::Ended(name) => self.end_magic(&character, name)?,
                _ => {}
            }
        }
        Ok(news)
    }
}
