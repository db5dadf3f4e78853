//! One or two distributions as bars: a picture for Discord, and text for the terminal and for
//! screen readers.

use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use thrum::dice::exact::Chance;
use thrum::dice::notation::{Comparison, Distribution, Test};

use thrum::text::clip;

/// Small, with large lettering, because a phone shows it about half this wide.
const WIDTH: u32 = 720;
const HEIGHT: u32 = 440;
// The edges of the plot.
const LEFT: i32 = 104;
const TOP: i32 = 76;
const RIGHT: i32 = 690;
const BOTTOM: i32 = 386;
/// The picture brings its own ground, so it reads the same on a dark theme and a light one.
const GROUND: RGBColor = RGBColor(35, 36, 44);
const GRID: RGBColor = RGBColor(66, 68, 80);
const INK: RGBColor = RGBColor(232, 232, 240);
const BAR: RGBColor = RGBColor(143, 132, 230);
/// For the totals that succeed, or for a second roll. It is told from `BAR` by lightness as well as
/// by hue.
const MET: RGBColor = RGBColor(255, 205, 90);
/// The share of each tail that is left off.
const TAIL: f64 = 0.0002;

/// One roll on the chart.
pub struct Series<'a> {
    pub title: String,
    pub totals: &'a Distribution,
    pub target: Option<Test>,
}

/// A run of totals.
struct Bar {
    least: i64,
    most: i64,
    /// For each series.
    chances: Vec<f64>,
}

/// About `most` bars or fewer, of equal width, with an edge where `target` starts to be met.
fn bars(series: &[Series], most: usize, target: Option<Test>) -> Vec<Bar> {
    let ends = series
        .iter()
        .flat_map(|Series { totals, .. }| match totals.0.len() <= most {
            true => [totals.least(), totals.most()],
            false => [TAIL, 1.0 - TAIL].map(|share| totals.quantile(share)),
        });
    let (low, high) = ends
        .map(i128::from)
        .minmax()
        .into_option()
        .unwrap_or_default();
    let width = (high - low) / most as i128 + 1;
    let edge = target.map(|target| {
        let is_after = matches!(target.comparison, Comparison::Above | Comparison::AtMost);
        i128::from(target.number) + i128::from(is_after)
    });
    let low = low - edge.map_or(0, |edge| (low - edge).rem_euclid(width));
    let narrow = |total: i128| total.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    let bar = |at: i128| Bar {
        least: narrow(low + at * width),
        most: narrow(low + (at + 1) * width - 1),
        chances: vec![0.0; series.len()],
    };
    let mut bars: Vec<_> = (0..=(high - low) / width).map(bar).collect();
    for (which, one) in series.iter().enumerate() {
        for &(total, chance) in &one.totals.0 {
            let place = usize::try_from((i128::from(total) - low).div_euclid(width));
            if let Some(bar) = place.ok().and_then(|at| bars.get_mut(at)) {
                bar.chances[which] += chance;
            }
        }
    }
    bars
}

fn tallest(bars: &[Bar]) -> f64 {
    let chances = bars.iter().flat_map(|bar| &bar.chances);
    chances.copied().fold(f64::MIN_POSITIVE, f64::max)
}

/// Two series stand side by side, each half as long.
pub fn text(series: &[Series]) -> String {
    let bars = bars(series, 20, None);
    let label = |bar: &Bar| match bar.least == bar.most {
        true => bar.least.to_string(),
        false => format!("{} to {}", bar.least, bar.most),
    };
    let width = bars.iter().map(|bar| label(bar).len()).max().unwrap_or(0);
    let longest = 20 / series.len();
    let drawn = |&chance: &f64| {
        let length = (chance / tallest(&bars) * longest as f64).round() as usize;
        format!("{} {}", "█".repeat(length), Chance(chance))
    };
    let line = |bar: &Bar| {
        let drawn = match &bar.chances[..] {
            [first, second] => format!("{:<1$} {2}", drawn(first), longest + 7, drawn(second)),
            only => only.iter().map(drawn).collect(),
        };
        format!("{:>width$} {drawn}\n", label(bar))
    };
    bars.iter().map(line).collect()
}

pub fn png(series: &[Series]) -> Result<Vec<u8>> {
    static HAS_FONT: LazyLock<bool> = LazyLock::new(|| {
        plotters::style::register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular())
            .is_ok()
    });
    anyhow::ensure!(*HAS_FONT, "the chart's font is unreadable");
    let mut pixels = vec![0; (WIDTH * HEIGHT * 3) as usize];
    draw(
        &BitMapBackend::with_buffer(&mut pixels, (WIDTH, HEIGHT)).into_drawing_area(),
        series,
    )
    .map_err(|error| anyhow!("{error}"))?;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(bytes)
}

fn draw<B: DrawingBackend>(
    area: &DrawingArea<B, plotters::coord::Shift>,
    series: &[Series],
) -> Result<(), DrawingAreaErrorKind<B::ErrorType>> {
    // With two rolls, the second colour is for the second of them.
    let target = series
        .iter()
        .exactly_one()
        .ok()
        .and_then(|only| only.target);
    let bars = &bars(series, 60 / series.len(), target);
    let write = |text: &str, at, across, colour: &RGBColor| {
        area.draw_text(
            text,
            &("sans-serif", 28)
                .into_font()
                .color(colour)
                .pos(Pos::new(across, VPos::Center)),
            at,
        )
    };
    area.fill(&GROUND)?;
    if let [first, second] = series {
        write(&clip(&first.title, 18), (24, 32), HPos::Left, &BAR)?;
        write(&clip(&second.title, 18), (RIGHT, 32), HPos::Right, &MET)?;
    } else {
        write(&series[0].title, (24, 32), HPos::Left, &INK)?;
    }
    if let Some(Test { comparison, number }) = target {
        let sign = comparison.to_string().replace(">=", "≥").replace("<=", "≤");
        write(&format!("{sign} {number}"), (RIGHT, 32), HPos::Right, &MET)?;
    }

    let peak = tallest(bars) * 100.0;
    let step = [0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0]
        .into_iter()
        .find(|step| peak / step <= 4.0)
        .unwrap_or(25.0);
    let lines = (peak / step - 1e-9).ceil().max(1.0);
    let height =
        |percent: f64| BOTTOM - (percent / (lines * step) * f64::from(BOTTOM - TOP)).round() as i32;
    for percent in (0..=lines as i32).map(|line| f64::from(line) * step) {
        area.draw(&Rectangle::new(
            [(LEFT, height(percent)), (RIGHT, height(percent) + 1)],
            GRID.filled(),
        ))?;
        write(
            &format!("{percent:.*}%", usize::from(step < 1.0)),
            (LEFT - 12, height(percent)),
            HPos::Right,
            &INK,
        )?;
    }

    let edge = |at: usize| LEFT + (RIGHT - LEFT) * at as i32 / bars.len() as i32;
    let label_width = 16
        * bars
            .iter()
            .map(|bar| bar.least.to_string().len())
            .max()
            .unwrap_or(1)
        + 20;
    let every = (label_width * bars.len()).div_ceil((RIGHT - LEFT) as usize);
    for (at, bar) in bars.iter().enumerate() {
        let succeeds = target.is_some_and(|it| it.is_met_by(bar.least) && it.is_met_by(bar.most));
        let gap = if bars.len() > 30 { 1 } else { 2 };
        let (left, right) = (edge(at) + gap, edge(at + 1) - gap);
        let side = |which: usize| left + (right - left) * which as i32 / series.len() as i32;
        for (which, &chance) in bar.chances.iter().enumerate().filter(|(_, it)| **it > 0.0) {
            let colour = if succeeds || which == 1 { MET } else { BAR };
            let top = height(chance * 100.0).min(BOTTOM - 1);
            area.draw(&Rectangle::new(
                [(side(which), top), (side(which + 1), BOTTOM)],
                colour.filled(),
            ))?;
        }
        let centre = (edge(at) + edge(at + 1)) / 2;
        if at % every == 0 && centre + label_width as i32 / 2 < WIDTH as i32 + 10 {
            write(
                &bar.least.to_string(),
                (centre, BOTTOM + 26),
                HPos::Center,
                &INK,
            )?;
        }
    }
    Ok(())
}
