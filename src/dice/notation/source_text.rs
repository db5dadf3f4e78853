//! What is done to typed text before its grammar is read: unwrapping a pasted roll, and parting it
//! into rolls and their comments. No comment can then change a reading.

use super::cursor::Cursor;
use crate::refusal::Refusal;

/// The text of one roll.
#[derive(Default)]
pub struct Written {
    pub roll: String,
    pub comments: Vec<String>,
}

/// The text without the `/r`, `!roll`, backticks or `[[ ]]` that come along from other bots.
pub fn unwrapped(text: &str) -> String {
    let mut text = text.trim().to_owned();
    if let Some((roll, after)) = text
        .strip_prefix('`')
        .and_then(|it| it.trim_start_matches('`').split_once('`'))
    {
        text = format!("{roll} {}", after.trim_start_matches('`').trim());
    }
    let mut at = Cursor::new(text.trim());
    let mut ahead = at;
    let has_prefix = ahead.eat("!") || ahead.eat("/");
    let name = ahead.letters();
    if has_prefix && ["r", "roll"].contains(&&*name.to_lowercase()) {
        ahead.eat(name);
        at = ahead.spaced();
    }
    let inside = at
        .rest
        .strip_prefix("[[")
        .and_then(|rest| rest.strip_suffix("]]"));
    inside
        .filter(|roll| !roll.contains("[["))
        .unwrap_or(at.rest)
        .trim()
        .into()
}

/// Parts the text at its semicolons, and takes its comments out. A comment that starts with `#` or
/// `//` runs to the very end.
pub fn split(text: &str) -> Result<Vec<Written>, Refusal> {
    let mut rolls = Vec::new();
    let mut current = Written::default();
    let mut at = Cursor::new(text);
    while let Some(next) = at.rest.chars().next() {
        let after = &at.rest[next.len_utf8()..];
        let mut taken = &at.rest[..next.len_utf8()];
        match next {
            '#' if !is_a_repeat(&current.roll, after) => {
                current.comments.push(after.trim().into());
                break;
            }
            '/' if after.starts_with('/') && !is_in_a_label(&current.roll) => {
                require_no_division(at, &after[1..])?;
                current.comments.push(after[1..].trim().into());
                break;
            }
            '/' if after.starts_with('*') && !is_in_a_label(&current.roll) => {
                let Some((comment, rest)) = after[1..].split_once("*/") else {
                    return Err(at.refuse("This comment needs its closing `*/`."));
                };
                current.comments.push(comment.trim().into());
                current.roll.push(' ');
                at.rest = rest;
                continue;
            }
            ';' if !is_in_a_label(&current.roll) || starts_with_dice(after) => {
                rolls.push(std::mem::take(&mut current));
                at.rest = after;
                continue;
            }
            '[' if !after.starts_with('[') => {
                taken = at.rest.find(']').map_or(taken, |end| &at.rest[..=end]);
            }
            _ => {}
        }
        current.roll += taken;
        at.rest = &at.rest[taken.len()..];
    }
    let is_after_a_last_semicolon = !rolls.is_empty() && current.roll.trim().is_empty();
    match rolls.last_mut().filter(|_| is_after_a_last_semicolon) {
        Some(last) => last.comments.append(&mut current.comments),
        None => rolls.push(current),
    }
    Ok(rolls)
}

/// Whether a `#` is that of `3#2d6`.
fn is_a_repeat(before: &str, after: &str) -> bool {
    let count = before.trim();
    !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit()) && !after.trim().is_empty()
}

/// Whether a label has begun with ` ! `, after which signs are only punctuation.
fn is_in_a_label(before: &str) -> bool {
    let labels = before.split(" !").skip(1);
    labels
        .map(str::trim_start)
        .any(|label| label.chars().take_while(|c| c.is_alphabetic()).count() > 2)
}

fn starts_with_dice(text: &str) -> bool {
    Cursor::new(text.trim_start()).is_at_dice()
}

/// Some bots divide with `//`.
fn require_no_division(at: Cursor, comment: &str) -> Result<(), Refusal> {
    let could_be_a_divisor = comment
        .trim_start()
        .starts_with(|c: char| c.is_ascii_digit() || "(-".contains(c));
    if could_be_a_divisor || starts_with_dice(comment) {
        return Err(at.refuse(
            "`//` starts a comment here. To divide and round down, write `/`. For a comment like \
             this one, write `#`.",
        ));
    }
    Ok(())
}
