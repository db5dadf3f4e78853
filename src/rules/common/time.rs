//! Game time, which moves only when a GM moves it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Refresh;
use crate::ids::ChannelId;
use crate::text::{Name, Phrase, counted};

/// In seconds, as all game time is.
pub const MINUTE: u64 = 60;
/// In seconds.
pub const HOUR: u64 = 60 * MINUTE;
/// In seconds.
pub const DAY: u64 = 24 * HOUR;
/// Half a day, which is how long something lasts "for a scene" when no scene ends.
pub const PERIOD: u64 = DAY / 2;

/// The moments that magic can last until, nearest first. There is no calendar, so a GM says when
/// one has come.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Milestone {
    /// Whichever comes next.
    #[strum(to_string = "sundown or sunrise")]
    Sundown,
    /// The end of the moon's phase.
    #[strum(to_string = "the week's end")]
    Week,
    /// The end of the month.
    #[strum(to_string = "the eclipse")]
    Eclipse,
    /// Either of the two.
    #[strum(to_string = "the solstice")]
    Solstice,
}

impl Milestone {
    /// A timed effect with no more than this left is one of the shorter ones that the milestone
    /// ends.
    fn span(self) -> u64 {
        match self {
            Self::Sundown => PERIOD,
            Self::Week => 7 * DAY,
            Self::Eclipse => 30 * DAY,
            Self::Solstice => 182 * DAY,
        }
    }

    /// The days within which it must come, whether or not a GM says so.
    pub fn days_at_most(self) -> u64 {
        match self {
            Self::Sundown => 1,
            Self::Week => 7,
            Self::Eclipse => 30,
            Self::Solstice => 183,
        }
    }
}

/// What a GM has just let pass.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Lapse {
    /// The channel whose party it passed for.
    #[serde(skip)]
    pub channel: ChannelId,
    /// How long passed on the clock.
    pub seconds: u64,
    /// How many new days began.
    pub dawns: u64,
    /// The moment that the GM says has come.
    pub until: Option<Milestone>,
    /// Whether the scene is over.
    pub ends_scene: bool,
    /// Whether a game session begins.
    pub starts_session: bool,
    /// Whether that session begins a new scenario.
    #[serde(default)]
    pub starts_scenario: bool,
}

impl Lapse {
    /// Whether the moment is gone. It is not when a new session carries on the same scene.
    pub fn moves_on(&self) -> bool {
        self.seconds > 0 || self.until.is_some() || self.ends_scene
    }

    /// The seconds that this takes off a timer with `left` on it.
    pub fn seconds_off(&self, left: u64) -> u64 {
        let after = left.saturating_sub(self.seconds);
        if self
            .until
            .is_some_and(|milestone| after <= milestone.span())
        {
            left
        } else {
            left - after
        }
    }
}

/// What a lapse did to one sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// Something that was running has come to its end.
    Ended(Phrase),
    /// Something that was switched on has used up its last charge.
    RanOut(Name),
    /// Some kind of harm has cleared.
    Cleared(Name),
    /// Something that was there to spend has gone unspent.
    Lost(Phrase),
    /// Another day's work on this is possible.
    CanWorkOn(Name),
    /// A resource has been topped up.
    Refreshed(Refresh),
}

/// How much longer something lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    /// For this long on the clock.
    Seconds(u64),
    /// Until the scene ends.
    Scene,
    /// Seconds, of which the end of a scene uses up what is left of one [`PERIOD`].
    Periods(u64),
    /// Until a GM says that this has come, or so many days pass that it must have.
    Until(Milestone),
    /// The same, once time has passed, with the most seconds that can be left.
    Nearing(Milestone, u64),
    /// Until somebody sets it off.
    Delayed,
    /// It never ends.
    Permanent,
}

impl Term {
    /// Whichever of the two runs longer.
    pub fn or_longer(self, other: Self) -> Self {
        let reach = |term: &Self| match *term {
            Self::Scene => 0,
            Self::Seconds(left) | Self::Periods(left) => left,
            Self::Until(milestone) => milestone.span(),
            Self::Nearing(milestone, left) => left.min(milestone.span() - 1),
            Self::Delayed | Self::Permanent => u64::MAX,
        };
        std::cmp::max_by_key(other, self, reach)
    }

    /// Adds to a term that is on the clock.
    pub fn prolong(&mut self, seconds: u64) {
        if let Self::Seconds(left) = self {
            *left = left.saturating_add(seconds);
        }
    }

    /// Lets time pass, and says whether the term has run out.
    pub fn pass(&mut self, lapse: &Lapse) -> bool {
        match self {
            Self::Scene => lapse.ends_scene,
            Self::Delayed | Self::Permanent => false,
            Self::Until(milestone) if lapse.seconds == 0 => lapse.until >= Some(*milestone),
            Self::Until(milestone) => {
                *self = Self::Nearing(*milestone, milestone.days_at_most() * DAY);
                self.pass(lapse)
            }
            Self::Nearing(milestone, left) => {
                *left = left.saturating_sub(lapse.seconds);
                *left == 0 || lapse.until >= Some(*milestone)
            }
            Self::Seconds(left) => {
                *left -= lapse.seconds_off(*left);
                *left == 0
            }
            Self::Periods(left) => {
                *left -= lapse.seconds_off(*left);
                if lapse.ends_scene {
                    *left = left.saturating_sub(1) / PERIOD * PERIOD;
                }
                *left == 0
            }
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Seconds(left) => write!(f, "for {}", Span(left)),
            Self::Scene => f.write_str("for this scene"),
            Self::Periods(left) => write!(
                f,
                "for {} or {}",
                counted(left.div_ceil(PERIOD), "scene"),
                Span(left)
            ),
            Self::Until(milestone) => write!(f, "until {milestone}"),
            Self::Nearing(milestone, left) => {
                write!(f, "until {milestone}, at most {}", Span(left))
            }
            Self::Delayed => f.write_str("until it is set off"),
            Self::Permanent => f.write_str("for good"),
        }
    }
}

/// Seconds, shown in their two largest units.
pub struct Span(pub u64);

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.0 / DAY, "day"),
            (self.0 % DAY / HOUR, "hour"),
            (self.0 % HOUR / MINUTE, "minute"),
            (self.0 % MINUTE, "second"),
        ];
        let shown: Vec<_> = parts
            .iter()
            .filter(|(count, _)| *count > 0)
            .take(2)
            .map(|&(count, unit)| counted(count, unit))
            .collect();
        if shown.is_empty() {
            return f.write_str("an instant");
        }
        f.write_str(&shown.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_milestone_ends_the_shorter_terms_too() {
        let week = Lapse {
            until: Some(Milestone::Week),
            ..Lapse::default()
        };
        let terms = [
            Term::Seconds(HOUR),
            Term::Until(Milestone::Sundown),
            Term::Until(Milestone::Eclipse),
            Term::Seconds(8 * DAY),
        ];
        assert_eq!(
            terms.map(|mut term| term.pass(&week)),
            [true, true, false, false]
        );
    }

    #[test]
    fn a_period_ends_with_its_scene_or_its_half_day() {
        let mut term = Term::Periods(2 * PERIOD);
        assert!(!term.pass(&Lapse {
            seconds: HOUR,
            ..Lapse::default()
        }));
        assert!(!term.pass(&Lapse {
            ends_scene: true,
            ..Lapse::default()
        }));
        assert_eq!(term, Term::Periods(PERIOD));
        assert!(term.pass(&Lapse {
            seconds: PERIOD,
            ..Lapse::default()
        }));
    }
}
