//! What a day's work on an enchantment comes to.

use thrum::rules::song::enchanting_work::{Progress, Work};

use super::item;
use crate::shared::prelude::*;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkEvent {
    Worked(Work),
    StandingWork(Vec<Work>),
}

impl Event for WorkEvent {
    const KIND: &'static str = "song-work";

    fn tell(&self, view: &View) -> Reply {
        match self {
            Self::Worked(work) => {
                let tone = if work.days > 0 {
                    Tone::Good
                } else {
                    Tone::Plain
                };
                progress(&work.progress)
                    .by(view.name(work.enchanter), "Enchanting")
                    .line_if(work.days > 1, format!("That took {} days.", work.days))
                    .line(&work.purse)
                    .tone(tone)
            }
            Self::StandingWork(done) => Reply::new("Standing work")
                .lines(done.iter().map(|work| in_brief(work, view)))
                .tone(Tone::Good),
        }
    }

    fn recap(&self, view: &View) -> Recap {
        let done = match self {
            Self::Worked(work) => std::slice::from_ref(work),
            Self::StandingWork(done) => done,
        };
        let finished = done
            .iter()
            .filter(|work| matches!(work.progress, Progress::Finished(_)))
            .filter(|work| view.shows_numbers(work.enchanter));
        Recap::Outcome(finished.map(|work| in_brief(work, view)).join(" · "))
    }

    fn is_all_on_the_sheet(&self) -> bool {
        true
    }
}

fn in_brief(work: &Work, view: &View) -> String {
    let enchanter = view.name(work.enchanter);
    let title = progress(&work.progress).title;
    match work.days {
        0 => format!("**{enchanter}**: {title}."),
        days => format!(
            "**{enchanter}** works {}. {title}. {}",
            counted(days, "day"),
            work.purse
        ),
    }
}

fn progress(progress: &Progress) -> Reply {
    match progress {
        Progress::Underway(project) => {
            let name = project.design.name();
            let days = counted(project.days_left(), "more day");
            Reply::new(format!("{name}: Strength {}", project.strength()))
                .line(format!("{days} of work to go."))
        }
        Progress::Finished(made) => {
            let charges = item::charges(made);
            let title = format!("{} is finished: Strength {}", made.name, made.strength);
            Reply::new(title).line(format!("It has {charges}. `/song use` uses it."))
        }
        Progress::GivenUp(project) => {
            let strength = project.strength();
            Reply::new(format!("The {} is given up", project.design.name()))
                .line(format!("At Strength {strength} it holds no charge."))
        }
        Progress::Rescheduled(project) => {
            let verb = if project.standing { "go on" } else { "wait" };
            Reply::new(format!("Work will {verb} through skipped days"))
                .line("Today's point was in already.")
        }
    }
}
