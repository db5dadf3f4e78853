//! Finding the one thing that a typed name means.

use itertools::Itertools;
use strum::VariantArray;

use super::{escape, fold, listed, quoted};
use crate::refusal::Refusal;
use crate::{refusal, refuse};

const MOST_LISTED: usize = 8;

/// How much of a name must be typed.
#[derive(Clone, Copy, PartialEq)]
enum Match {
    Whole,
    WholeOrPart,
}

/// The item with that name, or the only one whose name contains it. `what` is a noun, such as
/// `Song`.
pub fn pick<T>(
    what: &str,
    typed: &str,
    named: impl IntoIterator<Item = (impl AsRef<str>, T)>,
) -> Result<T, Refusal> {
    let (names, mut items): (Vec<_>, Vec<_>) = named.into_iter().unzip();
    let names = names.iter().map(AsRef::as_ref).collect_vec();
    let at = position(what, typed, &names, Match::WholeOrPart)?;
    Ok(items.swap_remove(at))
}

/// As [`pick`], but only the whole name will do: for deleting, which never guesses.
pub fn pick_exactly<T>(
    what: &str,
    typed: &str,
    named: impl IntoIterator<Item = (impl AsRef<str>, T)>,
) -> Result<T, Refusal> {
    let (names, mut items): (Vec<_>, Vec<_>) = named.into_iter().unzip();
    let names = names.iter().map(AsRef::as_ref).collect_vec();
    let at = position(what, typed, &names, Match::Whole)?;
    Ok(items.swap_remove(at))
}

/// As [`pick`], among the variants of an enum.
pub fn pick_variant<T: VariantArray + ToString + Copy>(
    what: &str,
    typed: &str,
) -> Result<T, Refusal> {
    pick(
        what,
        typed,
        T::VARIANTS
            .iter()
            .map(|variant| (variant.to_string(), *variant)),
    )
}

fn position(what: &str, typed: &str, names: &[&str], allowed: Match) -> Result<usize, Refusal> {
    let wanted = fold(typed);
    if wanted.is_empty() {
        refuse!("Name the {what}.");
    }
    let folded = names.iter().map(|name| fold(name)).collect_vec();
    if let Some(exact) = folded.iter().position(|name| *name == wanted) {
        return Ok(exact);
    }
    let partial = folded
        .iter()
        .positions(|name| name.contains(&wanted))
        .collect_vec();
    match partial[..] {
        [only] if allowed == Match::WholeOrPart => Ok(only),
        [] => Err(refusal!(
            "No {what} is called {}.{}",
            quoted(typed),
            suggestion(typed, names)
        )),
        [only] => refuse!(
            "No {what} is called {}. Did you mean **{}**?",
            quoted(typed),
            escape(names[only])
        ),
        _ => refuse!(
            "{} could be {}. Which {what}?",
            quoted(typed),
            some_of(partial.iter().map(|&at| names[at]))
        ),
    }
}

/// A sentence, after a space, that offers the name nearest to `typed`, or a few of the names. Empty
/// without names.
pub fn suggestion(typed: &str, names: &[impl AsRef<str>]) -> String {
    let wanted: String = fold(typed).chars().take(60).collect();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&wanted, &fold(name));
    let nearest = names
        .iter()
        .map(|name| (likeness(name.as_ref()), name))
        .max_by(|(one, _), (other, _)| one.total_cmp(other));
    match nearest {
        Some((likeness, name)) if likeness >= 0.5 => {
            format!(" Did you mean **{}**?", escape(name.as_ref()))
        }
        Some(_) => format!(" Try {}.", some_of(names.iter().map(AsRef::as_ref))),
        None => String::new(),
    }
}

/// Whether one wrong, missing, extra or swapped letter would make `typed` into `word`.
pub fn is_one_slip_from(typed: &str, word: &str) -> bool {
    are_one_slip_apart(&fold(typed), &fold(word))
}

fn are_one_slip_apart(typed: &str, word: &str) -> bool {
    let are_near_in_length = typed.chars().count().abs_diff(word.chars().count()) <= 1;
    are_near_in_length && strsim::osa_distance(typed, word) == 1
}

/// The name that `typed` is one slip of the thumb away from, or is the beginning of.
pub fn slip_for<N: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = N>) -> Option<N> {
    let typed = fold(typed);
    names.into_iter().find(|name| {
        let name = fold(name.as_ref());
        name != typed
            && (name.starts_with(&typed) || (typed.len() > 3 && are_one_slip_apart(&typed, &name)))
    })
}

fn some_of<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = names
        .len()
        .checked_sub(MOST_LISTED)
        .filter(|&more| more > 0)
        .map(|more| format!("{more} more"));
    listed(names.take(MOST_LISTED).map(escape).chain(more), "or")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn among(typed: &str) -> Result<&'static str, String> {
        pick(
            "character",
            typed,
            ["Rian", "Riana", "Deet"].map(|name| (name, name)),
        )
        .map_err(|refusal| refusal.0)
    }

    #[test]
    fn exact_beats_partial_and_doubt_is_named() {
        assert_eq!(among("rian"), Ok("Rian"));
        assert_eq!(among("ee"), Ok("Deet"));
        assert_eq!(
            among("ri").unwrap_err(),
            "“ri” could be Rian or Riana. Which character?"
        );
        assert_eq!(
            among("Dete").unwrap_err(),
            "No character is called “Dete”. Did you mean **Deet**?"
        );
    }
}
