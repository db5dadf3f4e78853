//! Reading what follows `4d6` or a group: rerolls, explosions, limits, keeps and drops, counting,
//! marks and sorting.

use super::cursor::Cursor;
use super::pool::{Blast, Pool, Trigger};
use super::selection::{Comparison, Cut, Order, Selection, Test};
use super::{Expression, MOST_SIDES, dialects, label};
use crate::refusal::Refusal;

const CUTS: [(&str, Cut); 8] = [
    ("kh", Cut::KeepHighest),
    ("k", Cut::KeepHighest),
    ("kl", Cut::KeepLowest),
    ("dh", Cut::DropHighest),
    ("ph", Cut::DropHighest),
    ("dl", Cut::DropLowest),
    ("pl", Cut::DropLowest),
    ("d", Cut::DropLowest),
];
/// The other modifiers that a group can have too.
const COUNTS_AND_ORDERS: [&str; 5] = ["t", "f", "s", "sa", "sd"];
const ONLY_FOR_DICE: [&str; 11] = [
    "r", "ro", "rr", "e", "ie", "mi", "min", "ma", "max", "cs", "cf",
];
/// Those that are no ordinary word, and so are a modifier even after a space and with no number.
const UNMISTAKABLE: [&str; 8] = ["kh", "kl", "dh", "dl", "ph", "pl", "k", "ie"];
/// Longest first, so that `>=` is not read as `>`.
const COMPARISONS: [(&str, Comparison); 6] = [
    (">=", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    ("<>", Comparison::Unequal),
    (">", Comparison::Above),
    ("<", Comparison::Below),
    ("=", Comparison::Equal),
];

/// The dice that people own, other than a d2 or a d3, which are far more often a drop.
const USUAL_SIDES: [i64; 7] = [4, 6, 8, 10, 12, 20, 100];

/// Whether `word` is the letters of a modifier.
pub fn is_modifier(word: &str) -> bool {
    let cuts = CUTS.iter().map(|(word, _)| word);
    let mut all = cuts.chain(&COUNTS_AND_ORDERS).chain(&ONLY_FOR_DICE);
    all.any(|known| known.eq_ignore_ascii_case(word))
}

/// Adds to `pool` every modifier that follows it.
pub fn of_dice(at: &mut Cursor, mut pool: Pool) -> Result<Pool, Refusal> {
    let first = *at;
    loop {
        let mut ahead = at.spaced();
        if is_at_explosion(ahead) {
            explosion(&mut ahead, &mut pool)?;
        } else if !selecting(&mut ahead, &mut pool.selection)? {
            match word_at(ahead) {
                Some(word) => dice_word(&word, &mut ahead, &mut pool)?,
                None => break,
            }
        }
        *at = ahead;
    }
    require_no_unknown_word(at.spaced())?;
    check_dice(&pool).map_err(|why| first.refuse(why))?;
    Ok(pool)
}

/// Reads the modifiers that follow a group.
pub fn of_group(at: &mut Cursor, members: &[Expression]) -> Result<Selection, Refusal> {
    let first = *at;
    let mut selection = Selection::default();
    loop {
        let mut ahead = at.spaced();
        if !selecting(&mut ahead, &mut selection)? {
            break;
        }
        *at = ahead;
    }
    if is_at_explosion(at.spaced()) || word_at(at.spaced()).is_some() {
        return Err(
            at.refuse("A group can be kept, dropped, counted and sorted. Put this on its dice.")
        );
    }
    require_no_unknown_word(at.spaced())?;
    check_group(members, &selection).map_err(|why| first.refuse(why))?;
    Ok(selection)
}

/// Steps over a sign such as `>=`, if there is one.
pub fn comparison(at: &mut Cursor) -> Option<Comparison> {
    let found = COMPARISONS.into_iter().find(|(sign, _)| at.eat(sign));
    found.map(|(_, comparison)| comparison)
}

/// A comparison and a number, or a bare number.
fn test(at: &mut Cursor) -> Result<Option<Test>, Refusal> {
    let comparison = comparison(at);
    match (at.number()?, comparison) {
        (Some(number), _) => Ok(Some(Test {
            comparison: comparison.unwrap_or(Comparison::Equal),
            number,
        })),
        (None, Some(_)) if at.is_at(|c| c == '>' || c == '<') => {
            Err(at.refuse("To count dice, write one sign, as in `10d6>=4`."))
        }
        (None, Some(_)) => Err(at.refuse("A number belongs here.")),
        (None, None) => Ok(None),
    }
}

/// The letters of the modifier that starts here, unless they are a label such as `e coli`.
fn word_at(at: Cursor) -> Option<String> {
    let letters = at.letters().to_lowercase();
    if !is_modifier(&letters) {
        return None;
    }
    let mut after = at;
    after.eat(at.letters());
    let has_number = after
        .spaced()
        .is_at(|c| c.is_ascii_digit() || "<>=".contains(c));
    // After a space, `max` and `min` are more often words than limits that lack their number.
    let is_last = after.rest.is_empty() && letters.len() < 3;
    (has_number || is_last || UNMISTAKABLE.contains(&&*letters) || !at.is_after_space())
        .then_some(letters)
}

/// Refuses letters that are stuck to the dice, or are short and stuck to a number, as `kj3` is.
fn require_no_unknown_word(at: Cursor) -> Result<(), Refusal> {
    let letters = at.letters();
    let is_numbered =
        letters.len() <= 3 && at.rest[letters.len()..].starts_with(|c: char| c.is_ascii_digit());
    let is_of_the_roll = ["", "vs", "under"]
        .iter()
        .any(|word| letters.eq_ignore_ascii_case(word))
        || label::advantage_meant_by(letters).is_some();
    if !is_of_the_roll && (is_numbered || !at.is_after_space()) {
        return Err(at.refuse(dialects::unknown_modifier(letters)));
    }
    Ok(())
}

/// Reads one keep, drop, count or order. Returns whether there was one.
fn selecting(at: &mut Cursor, selection: &mut Selection) -> Result<bool, Refusal> {
    let start = *at;
    let word = match word_at(start) {
        _ if start.is_at(|c| "<>=".contains(c)) => String::new(),
        Some(word) if !ONLY_FOR_DICE.contains(&&*word) => word,
        _ => return Ok(false),
    };
    at.eat(&word);
    if let Some(&(_, cut)) = CUTS.iter().find(|(known, _)| *known == word) {
        let count = at.number()?.unwrap_or(1);
        if word == "d" && start.is_after_space() && USUAL_SIDES.contains(&count) {
            return Err(start.refuse(format!(
                "To add a d{count}, write `+` before it. To drop {count} dice, write `dl{count}`."
            )));
        }
        selection
            .cuts
            .push((cut, count.min(u16::MAX.into()) as usize));
        return Ok(true);
    }
    match &*word {
        "s" | "sa" => once(&mut selection.order, Order::Ascending, start)?,
        "sd" => once(&mut selection.order, Order::Descending, start)?,
        "f" => once(
            &mut selection.failure,
            test_after(&word, None, start, at)?,
            start,
        )?,
        _ => once(
            &mut selection.success,
            test_after(&word, None, start, at)?,
            start,
        )?,
    }
    Ok(true)
}

/// The test that follows a modifier's letters. A bare number means what most tools take it to, and
/// is refused where they disagree.
fn test_after(
    word: &str,
    usual: Option<Test>,
    start: Cursor,
    at: &mut Cursor,
) -> Result<Test, Refusal> {
    let is_bare = at.spaced().is_at_digit();
    let Some(mut test) = test(at)?.or(usual) else {
        return Err(start.refuse(format!("`{word}` needs a number, as in `{word}1`.")));
    };
    let face = test.number;
    let either = match word {
        _ if !is_bare => return Ok(test),
        "r" if face > 1 => format!("`ro{face}` for that face alone, or `ro<={face}`"),
        "f" if face > 1 => format!("`f={face}` for that face alone, or `f<={face}`"),
        "e" if usual.is_some_and(|highest| face < highest.number) => {
            format!("`!{face}` for that face alone, or `!>={face}`")
        }
        "ie" | "t" => {
            test.comparison = Comparison::AtLeast;
            return Ok(test);
        }
        _ => return Ok(test),
    };
    Err(start.refuse(format!(
        "Dice bots read this in different ways. Write {either}."
    )))
}

fn dice_word(word: &str, at: &mut Cursor, pool: &mut Pool) -> Result<(), Refusal> {
    let start = *at;
    at.eat(word);
    if word.starts_with('m') {
        let Some(limit) = at.number()?.filter(|&limit| limit <= MOST_SIDES) else {
            return Err(start.refuse(format!(
                "`{word}` needs a number up to 1,000,000, as in `{word}3`."
            )));
        };
        let slot = if word.starts_with("mi") {
            &mut pool.floor
        } else {
            &mut pool.ceiling
        };
        return once(slot, limit, start);
    }
    let usual = match word {
        "e" | "ie" | "cs" => Some(pool.highest_face()),
        // The lowest face of a Fate die cannot be written.
        _ => Some(pool.lowest_face()).filter(|_| !pool.is_fate()),
    };
    let test = test_after(word, usual, start, at)?;
    require_a_face(test, pool, start)?;
    match word {
        "cs" => once(&mut pool.critical, test, start),
        "cf" => once(&mut pool.fumble, test, start),
        "e" | "ie" => explode_on(test, Blast::default(), false, pool, start),
        _ => add(&mut pool.reroll, test, word != "rr", start),
    }
}

/// Whether this is the `!` that explodes, and not the one that starts a label.
fn is_at_explosion(at: Cursor) -> bool {
    let mut ahead = at;
    if !ahead.eat("!") {
        return false;
    }
    let next = ahead.spaced();
    let is_more_roll = next.rest.is_empty()
        || next.is_at(|c| "+-*/<>=)".contains(c))
        || word_at(next).is_some()
        || ["o", "vs"].contains(&&*next.letters().to_lowercase())
        || ahead.letters().eq_ignore_ascii_case("p")
        || ahead.rest == "!";
    !at.is_after_space() || is_more_roll || ahead.is_at_digit()
}

/// `!`, and then `!` to compound, `p` to penetrate and `o` for once.
fn explosion(at: &mut Cursor, pool: &mut Pool) -> Result<(), Refusal> {
    let start = *at;
    at.eat("!");
    let mut flag =
        |sign: &str| !at.is_at(char::is_whitespace) && word_at(*at).is_none() && at.eat(sign);
    let blast = Blast {
        compounds: flag("!"),
        penetrates: flag("p"),
    };
    let is_once = flag("o");
    // A space ends it, so that `6d10! >=8` explodes on 10 and counts from 8.
    let given = if at.is_at(char::is_whitespace) {
        None
    } else {
        test(at)?
    };
    let test = given.unwrap_or(pool.highest_face());
    require_a_face(test, pool, start)?;
    explode_on(test, blast, is_once, pool, start)
}

fn explode_on(
    test: Test,
    blast: Blast,
    is_once: bool,
    pool: &mut Pool,
    at: Cursor,
) -> Result<(), Refusal> {
    if pool.explode.is_some() && pool.blast != blast {
        return Err(clash(at));
    }
    pool.blast = blast;
    add(&mut pool.explode, test, is_once, at)
}

fn require_a_face(test: Test, pool: &Pool, at: Cursor) -> Result<(), Refusal> {
    if !test.edges(&pool.faces()).any(|face| test.is_met_by(face)) {
        return Err(at.refuse("No face of these dice meets this."));
    }
    Ok(())
}

fn clash(at: Cursor) -> Refusal {
    at.refuse("This clashes with a modifier before it.")
}

fn once<T>(slot: &mut Option<T>, value: T, at: Cursor) -> Result<(), Refusal> {
    match slot.replace(value) {
        Some(_) => Err(clash(at)),
        None => Ok(()),
    }
}

fn add(slot: &mut Option<Trigger>, test: Test, is_once: bool, at: Cursor) -> Result<(), Refusal> {
    let trigger = slot.get_or_insert(Trigger {
        tests: Vec::new(),
        is_once,
    });
    if trigger.is_once != is_once || trigger.tests.contains(&test) {
        return Err(clash(at));
    }
    trigger.tests.push(test);
    Ok(())
}

fn check_dice(pool: &Pool) -> Result<(), String> {
    let faces = pool.faces();
    let edges = pool
        .triggers()
        .flat_map(|test| test.edges(&faces))
        .chain([*faces.start()]);
    let mut standing = edges.filter(|&face| pool.rerolls_once() || !pool.rerolls(face));
    if !standing.any(|face| pool.explodes_once() || !pool.explodes(face)) {
        return Err("These dice would never stop rolling.".into());
    }
    if pool.ceiling.is_some() && pool.floor > pool.ceiling {
        return Err("The floor of these dice is above their ceiling.".into());
    }
    // A count that no die or every die meets was surely meant for the total.
    let values = pool.values();
    let selection = &pool.selection;
    for test in selection.success.iter().chain(&selection.failure) {
        let for_the_total = format!("To test the total, write `vs {}`.", test.as_a_target());
        if !test.edges(&values).any(|value| test.is_met_by(value)) {
            return Err(format!("No one die can meet this. {for_the_total}"));
        }
        if selection.success == Some(*test)
            && test.edges(&values).all(|value| test.is_met_by(value))
        {
            return Err(format!("Every die meets this. {for_the_total}"));
        }
    }
    check_selection(
        selection,
        pool.count,
        pool.explode.is_some() && !pool.blast.compounds,
    )
}

fn check_group(members: &[Expression], selection: &Selection) -> Result<(), String> {
    let [only] = members else {
        return check_selection(selection, members.len(), false);
    };
    let pools = only.pools();
    let is_nested =
        |part: &Expression| matches!(part, Expression::Group(_) | Expression::RolledCount(..));
    if !selection.cuts.is_empty()
        && (only.has(&is_nested) || pools.iter().any(|pool| pool.counts()))
    {
        return Err(
            "A keep or a drop across dice cannot hold a group, a rolled count or a count \
            of successes."
                .into(),
        );
    }
    let dice = pools
        .iter()
        .map(|pool| pool.selection.kept(pool.count).len());
    let can_grow = pools.iter().any(|pool| pool.explode.is_some());
    check_selection(selection, dice.sum(), can_grow)
}

/// `can_grow` is whether there may turn out to be more than `count` to choose among.
fn check_selection(selection: &Selection, count: usize, can_grow: bool) -> Result<(), String> {
    let cuts = || selection.cuts.iter();
    let keeps = cuts().filter(|(cut, _)| matches!(cut, Cut::KeepHighest | Cut::KeepLowest));
    let why = if selection.failure.is_some() && !selection.counts() {
        "`f` takes failures from a count of successes, as in `6d10>=8f1`."
    } else if cuts().any(|(_, count)| *count == 0)
        || (cuts().len() > 0 && selection.kept(count).is_empty())
    {
        "That keeps or drops all of the dice, or none. To add more dice, write `+`."
    } else if !can_grow && keeps.map(|(_, kept)| *kept).max() > Some(count) {
        "That keeps more dice than it rolls."
    } else {
        return Ok(());
    };
    Err(why.into())
}
