//! A roll as the table sees it: the reading and the total, then every die.

use thrum::dice::notation::{self, Comparison, Request, Rolls};
use thrum::rules::dice_roll::{DiceRoll, RollAgain};
use thrum::rules::fate::{Ladder, Outcome};
use thrum::table::card::{Admission, OpenCard, Visibility};
use thrum::text::{clip, escape};

use super::working::{lone_marked_face, working};
use crate::shared::fate;
use crate::shared::prelude::*;

pub const AGAIN: &str = "Roll again";
/// Past this many dice in one reply, each list is abridged.
const DICE_SHOWN: usize = 200;
/// The room that a title gives the reading.
const READING: usize = 120;
/// A total past this is no place on the ladder, and could overflow as one.
const FAR_OFF_THE_LADDER: u64 = 1 << 20;

/// A roll in the open, which has no card.
#[derive(Serialize, Deserialize)]
pub struct Rolled(pub DiceRoll);

impl Event for Rolled {
    const KIND: &'static str = "dice";

    fn tell(&self, view: &View) -> Reply {
        let Self(rolled) = self;
        words(rolled, view)
    }
}

/// A roll that is hidden, or too long for a button to carry.
pub struct DiceRollCard;

impl Card for DiceRollCard {
    const KIND: &'static str = "roll";
    const NOUN: &'static str = "roll";
    type Rules = DiceRoll;

    fn show(rolled: &DiceRoll, view: &CardView) -> Reply {
        words(rolled, view)
    }

    fn offer(_: &DiceRoll, _: &RollAgain, _: Seat, _: &CardView) -> Offer {
        Offer::new(AGAIN).last()
    }

    fn tell(rolled: &DiceRoll, view: &View) -> Reply {
        words(rolled, view)
    }

    fn result(rolled: &DiceRoll) -> Vec<DiceRoll> {
        vec![rolled.clone()]
    }

    /// A hidden roll is rolled again in the same way, and only by its roller or a GM.
    fn admit(table: &mut Table, card: &OpenCard<Self>, _: &RollAgain) -> Result<Admission> {
        let stored = card.stored();
        let is_roller = stored.opener.id == table.person.id;
        if stored.visibility != Visibility::Public && !is_roller && !table.is_gm {
            refuse!("Only {} or a GM can press that.", stored.opener.name);
        }
        let reply = super::throw(table, &card.rules().typed, stored.visibility)?;
        Ok(Admission::Instead(Box::new(reply)))
    }
}

fn words(rolled: &DiceRoll, view: &View) -> Reply {
    let roller = view.name(rolled.roller);
    let worded = |Rolls(requests): &Rolls, results: &[Vec<notation::Rolled>]| {
        let lists = requests
            .iter()
            .map(|one| one.expression.pools().len() * one.repeats);
        let dice_shown = (DICE_SHOWN / lists.sum::<usize>().max(1)).max(1);
        let told = requests.iter().zip(results).map(|(request, results)| {
            let label = request.label.as_deref().map(escape);
            (label, result(request, results, dice_shown))
        });
        match told.exactly_one() {
            Ok((label, only)) => only.by(&roller, label.unwrap_or("Roll".into())),
            Err(several) => together(several, results).by(&roller, "Rolls"),
        }
    };
    let replayed = rolled
        .throw
        .as_ref()
        .and_then(|throw| throw.replay(worded).ok());
    replayed.unwrap_or_else(|| Reply::new("An earlier roll").by(&roller, "Roll"))
}

/// Several rolls, with their totals in the title.
fn together(
    told: impl Iterator<Item = (Option<String>, Reply)>,
    results: &[Vec<notation::Rolled>],
) -> Reply {
    let totals = results
        .iter()
        .map(|results| results.iter().map(|one| one.total).join(", "));
    let mut reply = Reply::new(totals.format("; "));
    for (label, one) in told {
        let name = label.map_or(one.title.clone(), |label| {
            format!("{}: {}", clip(&label, READING / 2), one.title)
        });
        reply = reply.field(name, one.lines);
    }
    reply
}

fn result(request: &Request, results: &[notation::Rolled], dice_shown: usize) -> Reply {
    let ending = |one: &notation::Rolled| {
        let verdict = Verdict::on(request, one.total);
        let natural = lone_marked_face(&one.pieces).map(|face| format!(" (natural {face})"));
        (verdict.words + &natural.unwrap_or_default(), verdict.tone)
    };
    if let [only] = results {
        let (words, tone) = ending(only);
        return titled(
            &request.expression.to_string(),
            &format!(" = {}{words}", only.total),
        )
        .line(working(&only.pieces, dice_shown))
        .line(subtotals(request, results))
        .tone(tone);
    }
    let line = |one: &notation::Rolled| {
        let (words, _) = ending(one);
        format!(
            "{} **= {}**{words}",
            working(&one.pieces, dice_shown),
            one.total
        )
    };
    let sum: i128 = results.iter().map(|one| i128::from(one.total)).sum();
    let totals = results.iter().map(|one| one.total).join(", ");
    titled(
        &request.to_string(),
        &format!(": {}", clip(&totals, READING)),
    )
    .lines(results.iter().map(line))
    .line(format!("Sum **{sum}**"))
    .line(subtotals(request, results))
}

/// `fire **4**, cold **3**, other **2**`, over all of the repeats.
fn subtotals(request: &Request, results: &[notation::Rolled]) -> String {
    let labels = results[0].subtotals.iter().map(|(label, _)| escape(label));
    if labels.len() == 0 || !request.expression.has_labelled_dice() {
        return String::new();
    }
    let sum = |part: &dyn Fn(&notation::Rolled) -> i64| -> i128 {
        results.iter().map(|one| i128::from(part(one))).sum()
    };
    let mut rest = sum(&|one| one.total);
    let mut parts = Vec::new();
    for (place, label) in labels.enumerate() {
        let subtotal = sum(&|one| one.subtotals[place].1);
        rest -= subtotal;
        parts.push(format!("{label} **{subtotal}**"));
    }
    parts.extend((rest != 0).then(|| format!("other **{rest}**")));
    parts.join(", ")
}

/// A reading that is too long for the title is given whole on the first line.
fn titled(reading: &str, ending: &str) -> Reply {
    let is_long = reading.chars().count() > READING;
    Reply::new(format!("{}{ending}", escape(&clip(reading, READING))))
        .line_if(is_long, escape(reading))
}

/// What follows a total: its place on the ladder, and how it compares.
#[derive(Default)]
struct Verdict {
    words: String,
    tone: Tone,
}

impl Verdict {
    fn on(request: &Request, total: i64) -> Self {
        let is_on_ladder = |number: i64| number.unsigned_abs() < FAR_OFF_THE_LADDER;
        let target = request.versus;
        let gives_shifts =
            target.is_none_or(|it| it.comparison == Comparison::AtLeast && is_on_ladder(it.number));
        if request.expression.is_fate() && is_on_ladder(total) && gives_shifts {
            return Self::on_the_ladder(total as i32, target.map(|it| it.number as i32));
        }
        let Some(target) = target else {
            return Self::default();
        };
        let succeeds = target.is_met_by(total);
        let word = if succeeds { "success" } else { "failure" };
        Self {
            words: format!(": {word} vs {}", escape(&target.as_a_target())),
            tone: Tone::of(succeeds),
        }
    }

    fn on_the_ladder(total: i32, target: Option<i32>) -> Self {
        let rung = Ladder(total);
        let Some(target) = target else {
            return Self {
                words: format!(", {rung}"),
                tone: Tone::Plain,
            };
        };
        let shifts = total - target;
        let outcome = Outcome::of(shifts);
        Self {
            words: format!(
                ", {rung}: {outcome} vs {target}, {}",
                counted(shifts, "shift")
            ),
            tone: fate::roll::tone(outcome),
        }
    }
}
