//! Where a sheet goes beyond Fate's rules for making a character. Thrum says so, and allows it.

use serde::{Deserialize, Serialize};

use super::{FatePage, REFRESH};

/// How many skills a new character has at +1, +2, +3 and +4.
const PYRAMID: [usize; 4] = [4, 3, 2, 1];
/// The highest skill of a character who has had no major milestone.
pub const SKILL_CAP: i32 = PYRAMID.len() as i32;
/// The stunts and powers that cost no refresh, besides one power of the character's race.
pub const FREE_STUNTS: i32 = 3;

/// One way in which a sheet breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    /// A rank has more skills than the rank below it.
    Column {
        /// The rank.
        rank: i32,
        /// How many skills it has.
        skills: usize,
        /// How many the rank below has.
        below: usize,
    },
    /// The skills are worth more than a new character's.
    BeyondThePyramid {
        /// The sum of their ranks.
        points: i32,
        /// The same for the pyramid.
        allowed: i32,
    },
    /// A skill is past the cap, which each major milestone raises by one.
    PastTheCap {
        /// The highest rank.
        rank: i32,
        /// The cap.
        cap: i32,
    },
    /// The stunts and powers cost more refresh than has been paid.
    Refresh {
        /// How many stunts and powers there are.
        stunts: i32,
        /// The refresh that they leave. Below 1, there are too many.
        left: i32,
    },
}

impl FatePage {
    fn skills_at(&self, rank: i32) -> usize {
        let skills = self.true_skills();
        skills.filter(|(_, own)| own.get() == rank).count()
    }

    /// A penalty costs nothing, and nor does a stunt that only describes one of the powers.
    fn paid_stunts(&self) -> i32 {
        let stunts = self.stunts.iter();
        let paid = stunts.filter(|stunt| stunt.bonus.get() >= 0 && !self.has_power(&stunt.name));
        (paid.count() + self.powers.len()) as i32
    }

    /// What the stunts and powers cost in refresh.
    pub(super) fn refresh_cost(&self) -> i32 {
        let free = FREE_STUNTS + i32::from(!self.powers.is_empty());
        (self.paid_stunts() - free).max(0)
    }

    /// The rules that the page breaks, of those that hold all through a campaign.
    pub fn flaws(&self) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        let best = self.best_rank();
        let column = (2..=best).rev().find_map(|rank| {
            let (skills, below) = (self.skills_at(rank), self.skills_at(rank - 1));
            (skills > below).then_some(Flaw::Column {
                rank,
                skills,
                below,
            })
        });
        flaws.extend(column);

        let cap = SKILL_CAP + self.major_milestones.get();
        if best > cap {
            flaws.push(Flaw::PastTheCap { rank: best, cap });
        }
        let left = REFRESH + self.major_milestones.get() - self.refresh_cost();
        if self.refresh_cost() > 0 && (left < 1 || self.refresh.get() > left) {
            let stunts = self.paid_stunts();
            flaws.push(Flaw::Refresh { stunts, left });
        }
        flaws
    }

    /// The same for a new character, whose skills must also fit the pyramid.
    pub fn flaws_when_new(&self) -> Vec<Flaw> {
        let points = self.true_skills().map(|(_, rank)| rank.get().max(0)).sum();
        let ranks = PYRAMID.iter().zip(1..);
        let allowed = ranks.map(|(&count, rank)| count as i32 * rank).sum();
        let mut flaws = self.flaws();
        if points > allowed {
            flaws.push(Flaw::BeyondThePyramid { points, allowed });
        }
        flaws
    }

    /// The flaws of a kind that an earlier copy of the page did not have.
    pub fn flaws_since(&self, earlier: &Self) -> Vec<Flaw> {
        let old: Vec<_> = earlier.flaws().iter().map(std::mem::discriminant).collect();
        let mut flaws = self.flaws();
        flaws.retain(|flaw| !old.contains(&std::mem::discriminant(flaw)));
        flaws
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::line::Edit;
    use crate::rules::common::testing::pc;
    use crate::rules::fate::Vocabulary;

    const WHOLE: &str = "Great: Lore; Good: Fight, Will; Fair: Notice, Empathy, Rapport; \
                         Average: Athletics, Crafts, Shoot, Stealth";

    fn flaws(more: &str) -> Vec<Flaw> {
        let mut kylan = pc("Kylan");
        for line in [WHOLE, more] {
            kylan
                .write_fate(line, Edit::Amend, &Vocabulary::default())
                .unwrap();
        }
        kylan.fate().flaws_when_new()
    }

    #[test]
    fn the_pyramid_with_three_stunts_and_a_racial_power_is_sound() {
        assert_eq!(
            flaws("Wings, Darkvision, Stoneskin, Dreamfast, Weapon 2"),
            []
        );
    }

    #[test]
    fn each_rule_is_named_when_it_is_broken() {
        assert_eq!(
            flaws("Lore 5"),
            [
                Flaw::Column {
                    rank: 5,
                    skills: 1,
                    below: 0
                },
                Flaw::PastTheCap { rank: 5, cap: 4 },
                Flaw::BeyondThePyramid {
                    points: 21,
                    allowed: 20
                },
            ]
        );
        let five = "Wings, Darkvision, Stoneskin, Dreamfast, Gills";
        assert_eq!(flaws(five), [Flaw::Refresh { stunts: 5, left: 2 }]);
        assert_eq!(flaws(&format!("{five}, Refresh 2")), []);
    }
}
