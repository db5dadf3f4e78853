//! The daily work of enchanting: one Fate point a day for each enchanter.
//!
//! A project is given by its position among the enchanter's.

use serde::{Deserialize, Serialize};

use super::{Item, Project};
use crate::bounded::Within;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Character, Figure};

/// How a project stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    /// It can take more work.
    Underway(Project),
    /// It has become this item.
    Finished(Item),
    /// It was stopped before it held a charge.
    GivenUp(Project),
    /// Today's point was in already, and only its standing work was turned on or off.
    Rescheduled(Project),
}

/// What an enchanter did to one project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Who did it.
    pub enchanter: CharacterId,
    /// The days, and so the Fate points, that went in.
    pub days: i32,
    /// How the project then stood.
    pub progress: Progress,
    /// The Fate points that they then had.
    pub purse: Figure,
}

impl Work {
    fn by(enchanter: &Character, days: i32, progress: Progress) -> Self {
        Self {
            enchanter: enchanter.id,
            days,
            progress,
            purse: enchanter.fate().purse(),
        }
    }
}

/// Puts in today's point. `standing` turns the project's standing work on or off.
///
/// An NPC also makes up the days that were skipped, since [`has_standing_work`] passes them over.
pub fn today(
    enchanter: &mut Character,
    project: usize,
    standing: Option<bool>,
) -> Result<Work, Refusal> {
    if let Some(standing) = standing {
        enchanter.satchel_mut().set_standing(project, standing);
    }
    if enchanter.is_npc() && standing_days(enchanter, project) > 0 {
        return catch_up(enchanter, project);
    }
    if !enchanter.satchel().worked_today {
        enchanter.satchel_mut().worked_today = true;
        return put_in(enchanter, project, 1);
    }
    if standing.is_none() {
        refuse!(
            "{} has put in today's point. A GM starts the next day with `/gm time`.",
            enchanter.name
        );
    }
    let progress = Progress::Rescheduled(enchanter.satchel().projects[project].clone());
    Ok(Work::by(enchanter, 0, progress))
}

/// Stops work early, keeping the Strength that the project has.
pub fn finish(enchanter: &mut Character, project: usize) -> Result<Work, Refusal> {
    let progress = complete(enchanter, project)?;
    Ok(Work::by(enchanter, 0, progress))
}

/// Whether a GM is offered this character's standing work. An NPC's is never offered, because the
/// whole table would see the offer.
pub fn has_standing_work(enchanter: &Character) -> bool {
    next_standing_project(enchanter).is_some()
}

/// Does all the standing work that is on offer, on one project after another.
pub fn do_standing_work(enchanter: &mut Character) -> Result<Vec<Work>, Refusal> {
    let mut done = Vec::new();
    while let Some(project) = next_standing_project(enchanter) {
        done.push(catch_up(enchanter, project)?);
    }
    Ok(done)
}

fn next_standing_project(enchanter: &Character) -> Option<usize> {
    if enchanter.is_npc() {
        return None;
    }
    let mut projects = 0..enchanter.satchel().projects.len();
    projects.find(|&project| standing_days(enchanter, project) > 0)
}

/// The days of standing work that could go into a project now, today's included.
fn standing_days(enchanter: &Character, project: usize) -> i32 {
    let satchel = enchanter.satchel();
    let project = &satchel.projects[project];
    if !project.standing {
        return 0;
    }
    let free_days = satchel.days_skipped.get() + i32::from(!satchel.worked_today);
    free_days
        .min(project.days_left())
        .min(enchanter.fate().points.get())
}

/// Uses the skipped days first, and today only if they are not enough.
fn catch_up(enchanter: &mut Character, project: usize) -> Result<Work, Refusal> {
    let days = standing_days(enchanter, project);
    let satchel = enchanter.satchel_mut();
    let skipped = satchel.days_skipped.get();
    satchel.worked_today |= days > skipped;
    satchel.days_skipped = Within::clamped(skipped - days);
    put_in(enchanter, project, days)
}

fn put_in(enchanter: &mut Character, at: usize, days: i32) -> Result<Work, Refusal> {
    enchanter.spend_points(days)?;
    let project = &mut enchanter.satchel_mut().projects[at];
    project.points = Within::clamped(project.points.get() + days);
    let progress = match project.days_left() {
        0 => complete(enchanter, at)?,
        _ => Progress::Underway(project.clone()),
    };
    Ok(Work::by(enchanter, days, progress))
}

fn complete(enchanter: &mut Character, at: usize) -> Result<Progress, Refusal> {
    let project = enchanter.satchel_mut().projects.remove(at);
    let Ok(item) = Item::new(project.design.clone(), project.strength()) else {
        return Ok(Progress::GivenUp(project));
    };
    Ok(Progress::Finished(enchanter.satchel_mut().add(item)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::HouseRules;
    use crate::rules::common::testing::{npc, pc};
    use crate::rules::common::time::Lapse;
    use crate::rules::song::{Design, Standard};

    /// With standing work on a project of four days.
    fn making(item: Standard, mut enchanter: Character) -> Character {
        let design = Design::Standard(item);
        let mut project = Project::allowed_by(8, design, false, &HouseRules::default()).unwrap();
        project.standing = true;
        enchanter.begin_project(project).unwrap();
        enchanter
    }

    fn skip(days: u64, enchanter: &mut Character) {
        enchanter.pass(&Lapse {
            dawns: days,
            ..Lapse::default()
        });
    }

    fn standing_days_done(enchanter: &mut Character) -> Vec<i32> {
        let done = do_standing_work(enchanter).unwrap();
        done.iter().map(|work| work.days).collect()
    }

    #[test]
    fn one_point_goes_in_each_day_whatever_the_projects() {
        let deet = making(Standard::Evertorch, pc("Deet").with_fate(""));
        let mut deet = making(Standard::Farsail, deet);
        assert!(today(&mut deet, 0, None).is_ok());
        assert!(today(&mut deet, 1, None).is_err());
        skip(1, &mut deet);
        assert!(today(&mut deet, 1, None).is_ok());
    }

    #[test]
    fn standing_work_goes_as_far_as_the_days_and_the_points() {
        let deet = making(Standard::Evertorch, pc("Deet").with_fate("Fate points 6"));
        let mut deet = making(Standard::Farsail, deet);
        skip(3, &mut deet);
        assert_eq!(standing_days_done(&mut deet), [3]);
        assert!(!has_standing_work(&deet));
        skip(9, &mut deet);
        assert_eq!(standing_days_done(&mut deet), [1, 2]);
    }

    #[test]
    fn days_that_were_skipped_do_not_go_to_work_that_is_begun_after_them() {
        let mut deet = making(Standard::Evertorch, pc("Deet").with_fate("Fate points 9"));
        skip(9, &mut deet);
        finish(&mut deet, 0).unwrap();
        let mut deet = making(Standard::Farsail, deet);
        assert_eq!(standing_days_done(&mut deet), [1]);
    }

    #[test]
    fn an_npcs_standing_work_is_not_offered_and_goes_in_with_todays() {
        let mut duke = making(Standard::Evertorch, npc("Duke").with_fate("Fate points 9"));
        skip(3, &mut duke);
        assert!(!has_standing_work(&duke));
        assert_eq!(today(&mut duke, 0, None).unwrap().days, 3);
    }
}
