//! The weave's page of a sheet: traits, counters, mastery, burn and rot.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::writing::trait_called;
use super::{Column, Rot, SpellTable, Trait};
use crate::bounded::{List, Within, is_default};
use crate::refusal::Refusal;
use crate::rules::common::{Character, Entry, Figure, Page, Value, require_distinct};
use crate::text::{Name, pick};

pub(super) type Score = Within<1, 30>;
pub(super) type Count = Within<0, 999>;

/// The numbers that the game leaves to the GM. They are kept, and change no roll.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Counter {
    /// A mishap may add to it.
    Stress,
    /// The wear of weaving.
    Drain,
    /// What the GM weighs harm against.
    Grit,
}

/// What a weaver's sheet holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeavePage {
    #[serde(skip_serializing_if = "is_default")]
    vigor: Option<Score>,
    #[serde(skip_serializing_if = "is_default")]
    smarts: Option<Score>,
    /// The traits that no rule of weaving calls for.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) other_traits: List<(Name, Score), 20>,
    #[serde(skip_serializing_if = "is_default")]
    grit: Count,
    #[serde(skip_serializing_if = "is_default")]
    stress: Count,
    #[serde(skip_serializing_if = "is_default")]
    drain: Count,
    /// The mastered columns of the table that every weaver starts with.
    #[serde(skip_serializing_if = "is_default")]
    pub mastered: BTreeSet<Column>,
    /// The home-made tables, in the order that they were made.
    #[serde(skip_serializing_if = "is_default")]
    pub tables: List<SpellTable, 10>,
    /// It helps a GM judge when to call for a burn check.
    #[serde(skip_serializing_if = "is_default")]
    pub weaves_since_rest: u16,
    /// How many of those were woven in hiding.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) unseen_weaves: u16,
    /// Whether they must rest before they weave again.
    #[serde(skip_serializing_if = "is_default")]
    pub burned: bool,
    /// At most one of each kind.
    #[serde(skip_serializing_if = "is_default")]
    pub rots: List<Rot, 6>,
}

/// A counter that has been moved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marked {
    /// Which one it is.
    pub counter: Counter,
    /// What it was.
    pub was: i32,
    /// What it is.
    pub now: i32,
    /// Whether more was taken than it held.
    pub stopped_at_zero: bool,
}

/// What a rest did, and what it left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rested {
    /// Whether it ended a burn.
    pub was_burned: bool,
    /// The rots, which no rest ends.
    pub rots: Vec<Rot>,
}

impl WeavePage {
    /// A trait's score, if it has been written down.
    pub fn score(&self, wanted: Trait) -> Option<i32> {
        let score = match wanted {
            Trait::Vigor => self.vigor,
            Trait::Smarts => self.smarts,
        };
        score.map(Within::get)
    }

    /// Every trait that has been written down, with its score.
    pub fn traits(&self) -> Vec<(Name, i32)> {
        let usual = Trait::VARIANTS.iter();
        let usual = usual.filter_map(|&each| Some((each.into(), self.score(each)?)));
        let others = self.other_traits.iter();
        usual
            .chain(others.map(|(name, score)| (name.clone(), score.get())))
            .collect()
    }

    /// The score of a trait of any name.
    pub fn score_of(&self, wanted: &Name) -> Option<i32> {
        let (_, score) = self
            .traits()
            .into_iter()
            .find(|(name, _)| name.is(wanted))?;
        Some(score)
    }

    /// The trait that was typed, among the usual two and the page's own.
    pub fn trait_to_check(&self, typed: &str) -> Result<Name, Refusal> {
        if let Some(usual) = trait_called(&Name::fitted(typed)) {
            return Ok(usual.into());
        }
        let usual = Trait::VARIANTS.iter().map(|&each| Name::from(each));
        let names = usual.chain(self.other_traits.iter().map(|(name, _)| name.clone()));
        pick("trait", typed, names.map(|name| (name.clone(), name)))
    }

    pub(super) fn score_mut(&mut self, wanted: Trait) -> &mut Option<Score> {
        match wanted {
            Trait::Vigor => &mut self.vigor,
            Trait::Smarts => &mut self.smarts,
        }
    }

    /// What a counter stands at.
    pub fn count(&self, counter: Counter) -> i32 {
        match counter {
            Counter::Stress => self.stress.get(),
            Counter::Drain => self.drain.get(),
            Counter::Grit => self.grit.get(),
        }
    }

    pub(super) fn count_mut(&mut self, counter: Counter) -> &mut Count {
        match counter {
            Counter::Stress => &mut self.stress,
            Counter::Drain => &mut self.drain,
            Counter::Grit => &mut self.grit,
        }
    }

    /// Adds to a counter, or with a minus takes from it. It stops at 0.
    pub fn mark(&mut self, counter: Counter, change: i32) -> Marked {
        let was = self.count(counter);
        *self.count_mut(counter) = Count::clamped(was + change);
        Marked {
            counter,
            was,
            now: self.count(counter),
            stopped_at_zero: was + change < 0,
        }
    }

    /// Ends burn, and starts the count of weaves again.
    pub fn rest(&mut self) -> Rested {
        let was_burned = self.burned;
        self.burned = false;
        self.weaves_since_rest = 0;
        self.unseen_weaves = 0;
        Rested {
            was_burned,
            rots: self.rots.to_vec(),
        }
    }

    /// The weaves since resting that the table knows of.
    pub(super) fn seen_weaves(&self) -> u16 {
        self.weaves_since_rest.saturating_sub(self.unseen_weaves)
    }

    /// All that can change on the page but cannot be removed from it.
    fn figures(&self) -> Vec<Figure> {
        let mut figures = Vec::new();
        for &each in Trait::VARIANTS {
            if let Some(score) = self.score(each) {
                figures.push(Figure::new(each.to_string(), Value::Count(score)));
            }
        }
        for &counter in Counter::VARIANTS {
            let count = Value::Count(self.count(counter));
            figures.push(Figure::new(counter.to_string(), count));
        }
        if self.seen_weaves() > 0 {
            let count = Value::Count(self.seen_weaves().into());
            figures.push(Figure::new("Weaves since resting", count));
        }
        if self.burned {
            figures.push(Figure::present("Burned"));
        }
        for own in self.all_tables() {
            for column in &own.mastered {
                let mastery = format!("Mastery of {column} on {}", own.name.as_str());
                figures.push(Figure::present(mastery));
            }
        }
        figures
    }
}

impl Page for WeavePage {
    fn entries(&self) -> Vec<Entry> {
        let figures = self.figures().into_iter();
        let fixed = figures.map(|figure| Entry::fixed("weave", figure));
        let tables = Entry::list(
            "table",
            &self.tables,
            |own| Figure::present(&own.name),
            |weaver, at| drop(weaver.weave_mut().tables.remove(at)),
        );
        let rots = Entry::list("rot", &self.rots, rot_figure, |weaver, at| {
            drop(weaver.weave_mut().rots.remove(at));
        });
        let traits = Entry::list(
            "trait",
            &self.other_traits,
            |(name, score)| Figure::new(name, Value::Count(score.get())),
            |weaver, at| drop(weaver.weave_mut().other_traits.remove(at)),
        );
        fixed.chain(traits).chain(tables).chain(rots).collect()
    }

    fn drop_secrets(&mut self) {
        self.weaves_since_rest = self.seen_weaves();
        self.unseen_weaves = 0;
    }

    fn check(&self) -> Result<(), Refusal> {
        let counters = Counter::VARIANTS.iter().map(Counter::to_string);
        let usual = Trait::VARIANTS.iter().map(Trait::to_string);
        let others = self
            .other_traits
            .iter()
            .map(|(name, _)| name.as_str().to_owned());
        require_distinct("trait", counters.chain(usual).chain(others))?;
        require_distinct("table", self.all_tables().iter().map(|own| &own.name))?;
        require_distinct("rot", self.rots.iter().map(|rot| rot.kind.to_string()))
    }
}

fn rot_figure(rot: &Rot) -> Figure {
    let sort = match rot.times.get() {
        1 => "rot".into(),
        times => format!("rot ×{times}"),
    };
    Figure::new(rot.kind.to_string(), Value::Sort(Name::fitted(&sort)))
}

impl Character {
    /// The weave's page, which is blank for a character who has none.
    pub fn weave(&self) -> &WeavePage {
        self.page()
    }

    /// The weave's page, which is made if there is none.
    pub fn weave_mut(&mut self) -> &mut WeavePage {
        self.page_mut()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::weave::RotKind;

    #[test]
    fn a_counter_stops_at_zero() {
        let mut page = WeavePage::default();
        assert_eq!(page.mark(Counter::Drain, 2).now, 2);
        assert!(page.mark(Counter::Drain, -3).stopped_at_zero);
        assert_eq!(page.count(Counter::Drain), 0);
    }

    #[test]
    fn a_rest_ends_burn_and_rot_stays() {
        let mut page = WeavePage {
            burned: true,
            ..WeavePage::default()
        };
        page.take_rot(RotKind::Skin);
        assert!(page.rest().was_burned);
        assert!(!page.burned);
        assert!(page.rot(RotKind::Skin).is_some());
    }

    #[test]
    fn a_page_from_a_file_cannot_have_one_rot_twice() {
        let mut page = WeavePage::default();
        page.rots.push_out(Rot::new(RotKind::Eyes));
        assert_eq!(page.check(), Ok(()));

        page.rots.push_out(Rot::new(RotKind::Eyes));
        assert!(page.check().is_err());
    }
}
