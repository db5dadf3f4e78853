//! Letting game time pass, and the words for what that did.

use thrum::rules::common::time::{Lapse, News, Span};
use thrum::table::{Departure, TimePassed};

use super::feature;
use super::prelude::*;

/// Past this many, those whom time reached are counted and not named.
const MOST_NAMED: usize = 30;

/// Lets time pass in this channel, and says what came of it.
pub fn pass(table: &mut Table, lapse: Lapse) -> Result<Reply> {
    let passed = table.pass_time(lapse)?;
    let mut buttons = Vec::new();
    for feature in feature::all() {
        buttons.extend((feature.after_time)(table, &passed)?);
    }
    // Time passing for an NPC does not bring them out, so the event is about nobody.
    let reply = table.announce(
        TimeEvent {
            lapse,
            passed: Some(passed),
        },
        &[],
    )?;
    Ok(buttons.into_iter().fold(reply, Reply::button))
}

#[derive(Serialize, Deserialize)]
pub struct TimeEvent {
    lapse: Lapse,
    /// What it did, unless somebody whom it reached has been forgotten.
    passed: Option<TimePassed>,
}

impl TimeEvent {
    /// Only that the time passed.
    pub fn without_anyone(self) -> Self {
        Self {
            passed: None,
            ..self
        }
    }
}

impl Event for TimeEvent {
    const KIND: &'static str = "time";

    fn tell(&self, view: &View) -> Reply {
        match &self.passed {
            Some(passed) => time_passed(&self.lapse, passed, view),
            None => Reply::new(title(&self.lapse)),
        }
    }

    fn recap(&self, _: &View) -> Recap {
        match &self.lapse {
            lapse if lapse.starts_session => Recap::SessionStarts,
            lapse if lapse.ends_scene => Recap::SceneEnds,
            lapse => Recap::Outcome(title(lapse)),
        }
    }
}

fn time_passed(lapse: &Lapse, passed: &TimePassed, view: &View) -> Reply {
    let payouts = passed
        .payouts
        .iter()
        .map(|one| super::fate::payout(one, view));
    let mut reply = Reply::new(title(lapse)).lines(payouts);
    for (id, news) in &passed.reached {
        let told = news
            .iter()
            .filter_map(|item| tell(item, *id, view))
            .join("; ");
        if view.knows(*id) && !told.is_empty() {
            reply = reply.line(format!("**{}**: {told}.", view.name(*id)));
        }
    }
    reply = reply.lines(passed.ended.iter().map(|name| format!("{name} ended.")));
    if !passed.departures.is_empty() {
        let mut leaving = passed.departures.iter().map(|one| departure(one, view));
        reply = reply.line(format!("Extras who leave: {}.", leaving.join(", ")));
    }
    let is_uneventful = reply.lines.is_empty();
    reply
        .line_if(is_uneventful, "Nothing ends or changes.")
        .line(reached(passed, view))
}

fn title(lapse: &Lapse) -> String {
    match (lapse.seconds, lapse.until) {
        _ if lapse.starts_scenario => "A new scenario begins".into(),
        _ if lapse.starts_session => "A new session begins".into(),
        (0, None) => "The scene ends".into(),
        (0, Some(milestone)) => format!("Time passes until {milestone}"),
        (seconds, None) => format!("Time passes: {}", Span(seconds)),
        (seconds, Some(milestone)) => format!("Time passes: {}, until {milestone}", Span(seconds)),
    }
}

/// Anyone can see magic end on an NPC. The rest would say what was on their sheet.
fn tell(news: &News, id: CharacterId, view: &View) -> Option<String> {
    Some(match news {
        News::Ended(name) => format!("{name} ended"),
        News::RanOut(name) => format!("{name} ran out"),
        _ if !view.shows_numbers(id) => return None,
        News::Cleared(name) => format!("{name} cleared"),
        News::Lost(what) => format!("{what} lost"),
        News::CanWorkOn(name) => format!("can work on the {name}"),
        News::Refreshed(refresh) => refresh.balance.to_string(),
    })
}

fn departure(departure: &Departure, view: &View) -> String {
    let name = view.name(departure.extra);
    if departure.possessions.is_empty() {
        return name.to_string();
    }
    format!(
        "{name} (taking the {})",
        listed(&departure.possessions, "and")
    )
}

fn reached(passed: &TimePassed, view: &View) -> String {
    let ids = passed.reached.iter().map(|(id, _)| *id);
    let known = ids.filter(|&id| view.knows(id)).collect_vec();
    if known.is_empty() {
        return "No player's character is in this channel's party yet.".into();
    }
    let named = known
        .iter()
        .take(MOST_NAMED)
        .map(|&id| view.name(id).to_string());
    let unnamed = known.len().saturating_sub(MOST_NAMED);
    let more = (unnamed > 0).then(|| format!("{unnamed} more"));
    format!("It reached {}.", listed(named.chain(more), "and"))
}
