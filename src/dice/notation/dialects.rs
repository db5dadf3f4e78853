//! What other dice tools write and Thrum does not, so that a refusal can say what to write instead.

use super::cursor::Cursor;
use crate::text::quoted;

/// Other tools' modifiers, with what each means there and its spelling here, if it has one.
const MODIFIERS: &[(&[&str], &str)] = &[
    (
        &["x"],
        "`x` is read in different ways. Write `!` to explode, `*2` to multiply, or `2x` in front \
         to repeat.",
    ),
    (&["xo"], "To explode once, write `!o`."),
    (
        &["ra"],
        "To roll again and add, write `!o`, as in `1d6!o6`. It does that for every die that \
         matches.",
    ),
    (
        &["u", "uo"],
        "Thrum cannot reroll dice until they all differ.",
    ),
    (
        &["ir"],
        "To reroll until it stops, write `rr`, as in `rr<=2`.",
    ),
    (&["rg"], "To reroll high faces, write `ro>=5`."),
    (
        &["irg"],
        "To reroll high faces until it stops, write `rr>=5`.",
    ),
    (&["tl"], "To count low faces, write `<=`, as in `6d10<=4`."),
    (
        &["df", "sf"],
        "To take failures from a count of successes, write `f`, as in `6d10>=8f1`.",
    ),
    (
        &["km"],
        "To keep the middle dice, drop from both ends, as in `4d6dh1dl1`.",
    ),
    (
        &["b"],
        "Thrum does not count botches apart. `cf1` marks them, and `f1` takes them off.",
    ),
    (
        &["c"],
        "To mark criticals, write `cs>=19`. To let ones cancel successes, write `f1`.",
    ),
    (
        &["ds"],
        "Thrum cannot count a die as two successes. `cs10` marks those dice.",
    ),
    (&["i"], "Thrum has no imploding dice."),
    (&["even", "odd"], "Thrum cannot count even or odd faces."),
    (&["l"], "To keep the lowest, write `kl1`."),
];

/// Why some letters after dice cannot be read, if another tool would have read them.
pub fn modifier(letters: &str) -> Option<&'static str> {
    let letters = letters.to_lowercase();
    let found = MODIFIERS
        .iter()
        .find(|(known, _)| known.contains(&&*letters));
    found.map(|(_, why)| *why)
}

/// Why some letters after dice cannot be read.
pub fn unknown_modifier(letters: &str) -> String {
    match modifier(letters) {
        Some(why) => why.into(),
        None => format!(
            "{} is no modifier. `/roll help` lists them, and a label needs a space or `#` before \
             it.",
            quoted(letters)
        ),
    }
}

/// Why what stands here is neither dice nor a number.
pub fn not_a_term(at: Cursor) -> String {
    let letters = at
        .rest
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default();
    let is_called = at.rest[letters.len()..].starts_with('(');
    match at.rest.chars().next() {
        None => "Dice or a number belong here, such as `2d6` or `3`.".into(),
        Some('?' | '@' | '&') => "Thrum cannot ask Roll20's questions or read its sheets. Write \
            the number, or a skill's name."
            .into(),
        Some('*') => "Thrum has no powers. `*` multiplies.".into(),
        Some('[') => "A label in square brackets goes after its dice. For a roll inside a roll, \
            write `(2d6)`."
            .into(),
        Some(_) if letters.eq_ignore_ascii_case("d") => "The dice need their sides, as in \
            `2d6`."
            .into(),
        Some(_) if is_called && !letters.is_empty() => format!(
            "Thrum has no function {}. It has `floor`, `ceil`, `round`, `abs`, `min` and `max`.",
            quoted(letters)
        ),
        Some(_) if !letters.is_empty() => format!(
            "{} is not dice, a skill on your sheet or a saved roll. A label goes after the dice, \
             and `/alias set` saves a roll by name.",
            quoted(letters)
        ),
        Some(_) => "Dice or a number belong here, such as `2d6` or `3`. A label starts with \
            `#`."
            .into(),
    }
}

/// Why what follows a whole roll cannot be read, if it is a sign that other tools have.
pub fn sign(at: Cursor) -> Option<&'static str> {
    Some(match at.rest.chars().next()? {
        '<' | '>' | '=' => {
            "To compare the total, write `vs`, as in `1d20+5 vs 15` or `3d6 vs <=11`."
        }
        ')' | '}' => "This bracket was never opened.",
        '^' => "Thrum has no powers. `*` multiplies.",
        '&' | '?' if at.rest[1..].starts_with('{') => {
            "That is for Roll20 alone. Leave it out, or put `#` before it."
        }
        ',' if at.rest[1..]
            .trim_start()
            .starts_with(|c: char| c.is_ascii_digit()) =>
        {
            "Use whole numbers, with no comma. To make several rolls, part them with `;`."
        }
        _ => return None,
    })
}
