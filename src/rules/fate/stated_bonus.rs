//! Finding the bonus that a stunt's words give its owner.

use itertools::Itertools;

use crate::bounded::Within;
use crate::text::{Name, Passage, fold, plain_forms};

/// In `+2 when I use Fight`, how many words after the bonus its skill may begin.
const REACH_OF_A_BONUS: usize = 6;
const CLAUSE_ENDS: [char; 4] = [',', '.', ';', ':'];
/// What a stunt calls its owner, when they are the one who gets something.
const OWNER: [&str; 3] = ["i", "you", "we"];
/// What it calls anybody else.
const OTHERS: [&str; 17] = [
    "ally",
    "allies",
    "allys",
    "friend",
    "friends",
    "enemy",
    "enemies",
    "enemys",
    "foe",
    "foes",
    "opponent",
    "opponents",
    "attackers",
    "others",
    "anyone",
    "they",
    "their",
];
/// After one of these, somebody else is only what the bonus is used on.
const AIMED_AT: [&str; 5] = ["against", "vs", "versus", "on", "at"];
const DETERMINERS: [&str; 7] = ["a", "an", "one", "any", "all", "my", "your"];
const CONDITIONS: [&str; 5] = ["when", "whenever", "if", "while", "unless"];

/// The `Athletics` and the `+2` of `+2 to Athletics when swimming`. A bonus that somebody else
/// gets is passed over.
pub(super) fn bonus_in(text: &Passage, skills: &[Name]) -> Option<(Name, Within<-10, 10>)> {
    let text = plain_forms(text.as_str());
    text.match_indices('+').find_map(|(at, _)| {
        let (earlier, later) = text.split_at(at);
        if earlier.ends_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let later = words(later);
        let (bonus, after) = later.split_first()?;
        let bonus = Within::new(bonus.parse().ok()?, "").ok()?;
        let (skill, between) = skill_among(after, skills)?;
        let before = words(earlier.rsplit(CLAUSE_ENDS).next()?);
        (!is_somebody_elses(&before, between)).then(|| (skill.clone(), bonus))
    })
}

fn words(text: &str) -> Vec<&str> {
    let is_a_gap = |c: char| c.is_whitespace() || CLAUSE_ENDS.contains(&c) || "()".contains(c);
    text.split(is_a_gap).filter(|it| !it.is_empty()).collect()
}

/// The first skill that some words name, and the words before it.
fn skill_among<'a>(words: &'a [&'a str], skills: &'a [Name]) -> Option<(&'a Name, &'a [&'a str])> {
    (0..words.len().min(REACH_OF_A_BONUS)).find_map(|start| {
        // In the middle of a sentence, `will` and `fight` are only words.
        let is_meant = start < 2 || words[start].starts_with(char::is_uppercase);
        let is_here = |skill: &&Name| {
            let length = skill.as_str().split(' ').count();
            skill.is(words[start..].iter().take(length).join(" "))
        };
        let skill = skills.iter().find(is_here).filter(|_| is_meant)?;
        Some((skill, &words[..start]))
    })
}

/// Judges by the words of its clause that come before a bonus, and those between it and its skill.
fn is_somebody_elses(before: &[&str], between: &[&str]) -> bool {
    let is_among = |list: &[&str], word: &str| list.contains(&&*fold(word));
    // `+2 to an ally's Fight`, as against `+2 to defend others with Fight`.
    if let ["to", rest @ ..] = between
        && let Some(whom) = rest.iter().find(|word| !is_among(&DETERMINERS, word))
        && is_among(&OTHERS, whom)
    {
        return true;
    }
    let Some(at) = before.iter().position(|word| is_among(&OTHERS, word)) else {
        return false;
    };
    let has_any = |list, words: &[&str]| words.iter().any(|word| is_among(list, word));
    if has_any(&AIMED_AT, &before[..at]) {
        return false;
    }
    // `Enemies near you get +2`, as against `If enemies see you you get +2`.
    let is_the_subject = at < 2 && !is_among(&CONDITIONS, before[0]);
    is_the_subject || !has_any(&OWNER, &before[at..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(words: &str) -> Option<String> {
        let skills = ["Fight", "Notice"].map(Name::fitted);
        let (skill, bonus) = bonus_in(&Passage::fitted(words), &skills)?;
        Some(format!("{skill} {bonus:+}"))
    }

    #[test]
    fn the_owners_bonus_is_found_whoever_else_is_named() {
        for words in [
            "+2 to Fight when an ally is near",
            "When fighting enemies, +2 to Fight",
            "Against many foes get +2 to Fight",
            "When I guard a friend I get +2 to Fight",
            "When enemies surround you you get +2 to Fight",
            "+2 against enemies with Fight",
            "+2 to attack enemies with Fight",
            "If enemies outnumber me I get +2 to Fight",
            "Enemies get +1 to Notice me, but I get +2 to Fight",
        ] {
            assert_eq!(found(words).as_deref(), Some("Fight +2"), "{words}");
        }
    }

    #[test]
    fn somebody_elses_bonus_is_passed_over() {
        for words in [
            "Enemies get +2 to Notice me",
            "Because I am loud, my foes gain +2 to Notice",
            "Allies near you get +1 to Fight",
            "Once a scene you may give an ally +2 to Fight",
            "Add +2 to an ally’s Fight",
            "Give +2 to allies who Fight beside you",
            "Deal 1d6+2 Fight damage",
        ] {
            assert_eq!(found(words), None, "{words}");
        }
    }
}
