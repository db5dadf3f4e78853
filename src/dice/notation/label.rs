//! Whatever follows the roll: a label, unless it looks like something that was meant to count.

use super::cursor::Cursor;
use crate::refusal::Refusal;

const ADVANTAGE: [(&str, &str); 4] = [("adv", "kh1"), ("advantage", "kh1"), ("dis", "kl1"), ("disadvantage", "kl1")];

pub fn read(at: Cursor) -> Result<Option<String>, Refusal> {
    let mut start = at.spaced();
    if start.eat("#") || (start.is_after_space() || start.before().is_empty()) && start.eat("!") {
        return Ok(Some(start.rest.trim().to_owned()).filter(|label| !label.is_empty()));
    }
    let Some(first) = start.rest.chars().next() else { return Ok(None) };
    match first {
        '<' | '>' | '=' => return Err(start.refuse("To compare the total, write `vs`, as in `1d20+5 vs 15`.")),
        ')' => return Err(start.refuse("This bracket was never opened.")),
        'x' | 'X' if start.rest[1..].trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
            return Err(
                start.refuse("`x` is read in different ways. Write `*2` to multiply, or `2x` in front to repeat.")
            );
        }
        _ if first.is_numeric() || start.is_at_dice() => {
            return Err(
                start.refuse("A sign such as `+` is missing here. A label that starts with a number needs `#`.")
            );
        }
        _ if !start.is_after_space() && first != '[' => {
            return Err(start.refuse("Thrum cannot read this. A label needs a space or `#` before it."));
        }
        _ => {}
    }
    for (offset, _) in start.rest.char_indices() {
        let mut here = start;
        here.rest = &start.rest[offset..];
        let starts_word = !here.before().ends_with(char::is_alphanumeric);
        if let Some((word, keep)) =
            ADVANTAGE.iter().find(|(word, _)| starts_word && here.letters().eq_ignore_ascii_case(word))
        {
            return Err(
                here.refuse(format!("For `{word}`, roll `2d20{keep}`. To keep it as a label, put `#` before it."))
            );
        }
        if is_maths(here, starts_word) {
            return Err(here.refuse("This would be part of the label, and not count. Move it before the label, or start the label with `#`."));
        }
    }
    Ok(Some(start.rest.to_owned()))
}

fn is_maths(mut at: Cursor, starts_word: bool) -> bool {
    let is_modifier =
        starts_word && ["kh", "kl", "dl", "dh", "ro", "rr"].iter().any(|word| at.letters().eq_ignore_ascii_case(word));
    if starts_word && !at.is_at(char::is_whitespace) && at.is_at_dice() {
        return true;
    }
    let is_sign =
        at.is_at(|c| "+-*/<>=^(".contains(c)) || is_modifier || starts_word && at.letters().eq_ignore_ascii_case("vs");
    let length = at.letters().len().max(1);
    is_sign && {
        at.rest = &at.rest[length..];
        at.spaced().is_at_digit() || at.spaced().is_at_dice()
    }
}
