//! The reply to `/odds dice`.

use thrum::dice::notation::{Comparison, Forecast, Request, Test};
use thrum::table::File;
use thrum::text::{clip, escape};

use super::chart::{self, Series};
use crate::shared::prelude::*;

/// One roll, with its odds.
pub struct Weighed {
    request: Request,
    forecast: Forecast,
}

impl Weighed {
    pub fn new(request: Request) -> Result<Self> {
        let forecast = request.expression.forecast()?;
        Ok(Self { request, forecast })
    }

    fn reading(&self, most: usize) -> String {
        clip(&self.request.expression.to_string(), most)
    }

    fn mean(&self) -> String {
        // The nudge makes an exact half round up.
        format!("{:.2}", self.forecast.totals.mean() + 1e-9)
    }

    fn chance_to_succeed(&self) -> Option<String> {
        let target = self.request.versus?;
        let chance = self.forecast.totals.chance(|total| target.is_met_by(total));
        Some(format!("{chance} to roll {}", in_words(target)))
    }

    fn lines(&self) -> Vec<String> {
        let totals = &self.forecast.totals;
        let mut lines = vec![
            format!("Mean **{}**, median {}.", self.mean(), totals.quantile(0.5)),
            format!(
                "At least nine rolls in ten are from {} to {}.",
                totals.quantile(0.05),
                totals.quantile(0.95)
            ),
            match self.forecast.cut_off {
                None => format!("From {} to {}.", totals.least(), totals.most()),
                Some(depth) => format!(
                    "Explosions are cut off after {depth}, which leaves out less than one chance \
                     in a billion."
                ),
            },
        ];
        if self.request.repeats > 1 {
            lines.push(format!(
                "These are the odds for each of the {} rolls.",
                self.request.repeats
            ));
        }
        lines
    }

    fn series(&self) -> Series<'_> {
        Series {
            title: self.reading(30),
            totals: &self.forecast.totals,
            target: self.request.versus,
        }
    }
}

fn in_words(Test { comparison, number }: Test) -> String {
    match comparison {
        Comparison::AtLeast => format!("{number} or more"),
        Comparison::AtMost => format!("{number} or less"),
        Comparison::Above => format!("over {number}"),
        Comparison::Below => format!("under {number}"),
        Comparison::Equal => format!("exactly {number}"),
        Comparison::Unequal => format!("anything but {number}"),
    }
}

pub fn one(roll: &Weighed) -> Result<Reply> {
    let title = roll
        .chance_to_succeed()
        .unwrap_or(format!("{} on average", roll.mean()));
    let label = roll.request.label.as_deref().map_or("Odds".into(), escape);
    let reply = Reply::new(title)
        .by(escape(&roll.reading(200)), label)
        .lines(roll.lines());
    with_chart(reply, &[roll.series()])
}

pub fn side_by_side(first: &Weighed, second: &Weighed) -> Result<Reply> {
    let (one, other) = (&first.forecast.totals, &second.forecast.totals);
    let name = |roll: &Weighed| escape(&roll.reading(60));
    let mut reply = Reply::new(format!(
        "{} against {} on average",
        first.mean(),
        second.mean()
    ))
    .by(format!("{} and {}", name(first), name(second)), "Odds")
    .line(format!(
        "The first is higher {} of the time, and the second {}.",
        one.beats(other),
        other.beats(one)
    ));
    for roll in [first, second] {
        let chance = roll
            .chance_to_succeed()
            .map(|chance| format!("**{chance}**."));
        let label = roll
            .request
            .label
            .as_deref()
            .map(|label| format!(" ({})", escape(&clip(label, 60))));
        reply = reply.field(
            name(roll) + &label.unwrap_or_default(),
            chance.into_iter().chain(roll.lines()),
        );
    }
    with_chart(reply, &[first.series(), second.series()])
}

fn with_chart(mut reply: Reply, series: &[Series]) -> Result<Reply> {
    reply.file = Some(File {
        name: "odds.png".into(),
        bytes: chart::png(series)?,
        description: Some(chart::text(series)),
    });
    Ok(reply)
}
