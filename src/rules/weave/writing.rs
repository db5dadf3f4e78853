//! The weave's page as one line: `Vigor 11, Smarts 13, Stress +2`.

use strum::VariantArray;

use super::page::{Count, Score};
use super::{Counter, Trait, WeavePage};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::line::{self, Edit, Item};
use crate::text::{Name, slip_for};

const NAMES: [&str; 5] = ["Vigor", "Smarts", "Grit", "Stress", "Drain"];

impl WeavePage {
    /// The line that would make this page's traits and counters.
    pub fn line(&self) -> String {
        let mut parts = Vec::new();
        for (name, score) in self.traits() {
            parts.push(format!("{} {score}", name.as_str()));
        }
        for counter in [Counter::Grit, Counter::Stress, Counter::Drain] {
            if self.count(counter) > 0 {
                parts.push(format!("{counter} {}", self.count(counter)));
            }
        }
        parts.join(", ")
    }

    /// Writes a line's traits and counters. Mastery, burn and rot are not in a line, and stay.
    pub fn write(&mut self, typed: &str, edit: Edit) -> Result<(), Refusal> {
        let before = self.clone();
        if edit == Edit::Replace {
            self.clear_numbers();
        }
        let is_known = |name: &str| NAMES.iter().any(|known| known.eq_ignore_ascii_case(name));
        let mut items = Vec::new();
        for item in line::read(typed, None)? {
            items.extend(item.split_skills(is_known)?);
        }
        for item in items {
            let name = &item.name;
            if let Some(named) = trait_called(name) {
                *self.score_mut(named) = Some(score_from(&item, before.score(named))?);
            } else if let Some(counter) = name.variant::<Counter>() {
                let count = item.counter_from(before.count(counter))?;
                *self.count_mut(counter) = Count::new(count.max(0), name)?;
            } else if let Some(meant) = slip_for(name.as_str(), NAMES) {
                refuse!("{name} looks like a slip for **{meant}**.");
            } else {
                let score = score_from(&item, before.score_of(name))?;
                let is_same = |(a, _): &(Name, Score), (b, _): &(Name, Score)| a.is(b);
                self.other_traits
                    .put((item.name, score), is_same, "traits")?;
            }
        }
        Ok(())
    }

    fn clear_numbers(&mut self) {
        self.other_traits.clear();
        for &each in Trait::VARIANTS {
            *self.score_mut(each) = None;
        }
        for &counter in Counter::VARIANTS {
            *self.count_mut(counter) = Count::default();
        }
    }
}

pub(super) fn trait_called(name: &Name) -> Option<Trait> {
    if name.is("Vigour") {
        return Some(Trait::Vigor);
    }
    name.variant()
}

/// A sign adds to a counter but sets a Fate skill, so on a trait that has a score it could be meant
/// either way.
fn score_from(item: &Item, old: Option<i32>) -> Result<Score, Refusal> {
    let name = &item.name;
    let number = item.plain_number()?;
    if item.is_signed
        && let Some(old) = old
    {
        refuse!(
            "{name} is {old}, so “{name} {number:+}” could set it or change it. Give the new score \
             with no sign."
        );
    }
    Score::new(number, name)
}

#[cfg(test)]
impl crate::rules::common::Character {
    /// With a line written on the weave's page.
    pub(crate) fn with_weave(mut self, typed: &str) -> Self {
        self.weave_mut().write(typed, Edit::Amend).unwrap();
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(typed: &str, edit: Edit) -> Result<String, Refusal> {
        let mut page = WeavePage::default();
        page.write("vigour=11, Stress 3", Edit::Amend)?;
        page.write(typed, edit)?;
        Ok(page.line())
    }

    #[test]
    fn a_signed_counter_adds_and_a_bare_one_sets() {
        assert_eq!(
            after("Stress +2", Edit::Amend).unwrap(),
            "Vigor 11, Stress 5"
        );
        assert_eq!(
            after("Stress 2", Edit::Amend).unwrap(),
            "Vigor 11, Stress 2"
        );
        assert_eq!(after("Stress -9", Edit::Amend).unwrap(), "Vigor 11");
    }

    #[test]
    fn a_signed_trait_is_refused_only_where_there_is_a_score_to_add_to() {
        assert!(after("Vigor +2", Edit::Amend).is_err());
        assert!(after("Vigor +2", Edit::Replace).is_err());
        let written = after("Smarts +9", Edit::Amend).unwrap();
        assert_eq!(written, "Vigor 11, Smarts 9, Stress 3");
    }

    #[test]
    fn a_whole_line_removes_what_it_leaves_out() {
        assert_eq!(after("Smarts 9", Edit::Replace).unwrap(), "Smarts 9");
    }

    #[test]
    fn scores_that_are_missing_or_out_of_range_are_refused() {
        for typed in ["Fight 31", "Vigor 31", "Vigor", "Grit 1000"] {
            assert!(after(typed, Edit::Amend).is_err(), "{typed}");
        }
    }
}
