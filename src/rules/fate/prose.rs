//! Aspects and stunts as a player writes them in a form, one to a line.

use itertools::Itertools;
use strum::VariantArray;

use super::stated_bonus::bonus_in;
use super::{ActionKind, FatePage, Stunt, Vocabulary};
use crate::bounded::{List, Within};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::line::capitalised;
use crate::text::{Name, Passage, Phrase, fold, plain, plain_forms, quoted};

/// What may stand between a stunt's name and its words.
const SEPARATORS: [&str; 6] = [":", "：", ". ", " - ", " – ", " — "];
/// What players put before an aspect to say which it is, and its place if it has one of its own.
const ASPECT_LABELS: [(&str, Option<usize>); 5] = [
    ("highconcept", Some(0)),
    ("concept", Some(0)),
    ("trouble", Some(1)),
    ("aspect", None),
    ("relationship", None),
];
const BULLETS: [&str; 4] = ["•", "* ", "- ", "– "];

/// The lines that hold anything, without their bullets or numbers.
fn lines(typed: &str) -> impl Iterator<Item = &str> {
    typed.lines().map(bare).filter(|line| !line.is_empty())
}

fn bare(line: &str) -> &str {
    let line = line.trim();
    let after_bullet = BULLETS.iter().find_map(|bullet| line.strip_prefix(bullet));
    let after_number = line
        .strip_prefix(|c: char| c.is_ascii_digit())
        .and_then(|rest| rest.strip_prefix(". ").or(rest.strip_prefix(") ")));
    after_bullet.or(after_number).unwrap_or(line).trim()
}

/// An aspect without any label, and the place that the label gives it.
fn unlabelled(line: &str) -> (&str, Option<usize>) {
    let labelled = line.split_once(':').and_then(|(label, aspect)| {
        let (_, place) = ASPECT_LABELS
            .iter()
            .find(|(known, _)| *known == fold(label))?;
        Some((aspect, *place))
    });
    labelled.unwrap_or((line, None))
}

impl FatePage {
    /// The aspects, one to a line.
    pub fn aspect_lines(&self) -> String {
        let blank = self.lacks_concept.then_some("High concept:");
        let aspects = self.aspects.iter().map(Phrase::as_str);
        blank.into_iter().chain(aspects).join("\n")
    }

    /// Makes these the aspects. If they are all on one line, semicolons part them.
    pub fn write_aspects(&mut self, typed: &str) -> Result<(), Refusal> {
        let mut parts = lines(typed).collect_vec();
        if let [only] = parts[..] {
            parts = only.split([';', '；']).flat_map(lines).collect();
        }
        let mut aspects = Vec::new();
        let mut placed = Vec::new();
        let mut is_concept_blank = false;
        for (words, place) in parts.into_iter().map(unlabelled) {
            if words.trim().is_empty() {
                is_concept_blank |= place == Some(0);
                continue;
            }
            let aspect = Phrase::new(words, "An aspect")?;
            match place {
                Some(place) => placed.push((place, aspect)),
                None => aspects.push(aspect),
            }
        }
        let has_concept = placed.iter().any(|&(place, _)| place == 0)
            || (!is_concept_blank && !aspects.is_empty());
        for (place, aspect) in placed.into_iter().sorted_by_key(|(place, _)| *place) {
            let place = if has_concept { place } else { 0 };
            aspects.insert(place.min(aspects.len()), aspect);
        }
        self.lacks_concept = !has_concept && !aspects.is_empty();
        let distinct = aspects.into_iter().unique_by(|one| fold(one.as_str()));
        self.aspects = List::new(distinct.collect(), "aspects")?;
        Ok(())
    }

    /// The stunts, one to a line.
    pub fn stunt_lines(&self) -> String {
        self.stunts.iter().map(Stunt::line).join("\n")
    }

    /// Puts these stunts in the place of those that were `shown`. A line that was left as it was
    /// keeps its stunt exactly.
    pub fn write_stunts(
        &mut self,
        typed: &str,
        shown: &[Stunt],
        vocabulary: &Vocabulary,
    ) -> Result<(), Refusal> {
        let names = lines(typed).map(|line| Stunt::split(line).0);
        if let Some(twice) = names.duplicates_by(|name| fold(name)).next() {
            refuse!("Two stunts are called {}. Rename one.", quoted(twice));
        }
        self.stunts.retain(|stunt| !shown.contains(stunt));
        for line in lines(typed) {
            match shown.iter().find(|stunt| stunt.line() == line) {
                Some(unchanged) => self.add_stunt(unchanged.clone())?,
                None => self.write_stunt(line, vocabulary)?,
            }
        }
        Ok(())
    }

    /// Reads `Name: what it does`, or `Name (+2 to Fight): what it does`.
    pub(super) fn write_stunt(
        &mut self,
        line: &str,
        vocabulary: &Vocabulary,
    ) -> Result<(), Refusal> {
        let (head, text) = Stunt::split(line);
        let text = Passage::optional(text, "A stunt's words")?;
        let bracket = head.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let name = |typed| Name::new(typed, "A stunt's name, before its colon,");
        match bracket {
            Some((start, terms)) if plain_forms(terms).starts_with(['+', '-']) => {
                let stunt = with_terms(name(start)?, terms)?;
                self.add_stunt(Stunt { text, ..stunt })
            }
            _ => self.take_up(Stunt::in_words(name(head)?, text), vocabulary),
        }
    }

    /// Adds a stunt that came as a name and words. One of the games' own powers or stunts is known
    /// by its name, and a bonus that the words state is offered on rolls of its skill.
    pub fn take_up(&mut self, stunt: Stunt, vocabulary: &Vocabulary) -> Result<(), Refusal> {
        if let Some(power) = self.power_called(&stunt.name, vocabulary) {
            self.powers.put(power, |a, b| a == b, "powers")?;
            if stunt.text.is_none() {
                return Ok(());
            }
        }
        if let Some(known) = vocabulary.stunt_called(&stunt.name) {
            let text = stunt.text.or(known.text.clone());
            return self.add_stunt(Stunt {
                text,
                ..known.clone()
            });
        }
        self.add_stunt(self.with_stated_bonus(stunt, vocabulary))
    }

    /// A stunt that is given only a name and words. One that is on the sheet keeps its bonus, unless
    /// the words state another.
    pub fn stunt_worded(
        &self,
        name: Name,
        text: Option<Passage>,
        vocabulary: &Vocabulary,
    ) -> Stunt {
        let stunt = match self.stunts.iter().find(|old| old.name.is(&name)) {
            Some(old) => Stunt {
                name,
                text: text.or(old.text.clone()),
                ..old.clone()
            },
            None => Stunt::in_words(name, text),
        };
        self.with_stated_bonus(stunt, vocabulary)
    }

    fn with_stated_bonus(&self, stunt: Stunt, vocabulary: &Vocabulary) -> Stunt {
        let words = stunt.text.as_ref();
        match words.and_then(|text| bonus_in(text, &self.known_skills(vocabulary))) {
            Some((skill, bonus)) => Stunt {
                skill: Some(skill),
                bonus,
                ..stunt
            },
            None => stunt,
        }
    }
}

impl Stunt {
    fn line(&self) -> String {
        plain(&self.to_string())
    }

    /// A stunt's name, and any words that follow it.
    pub fn split(line: &str) -> (&str, Option<&str>) {
        let colon_first = SEPARATORS.iter().find_map(|mark| line.split_once(mark));
        let by_earliest = || {
            let splits = SEPARATORS.iter().filter_map(|mark| line.split_once(mark));
            splits.min_by_key(|(head, _)| head.len())
        };
        let is_a_name =
            |(head, _): &(&str, &str)| Name::new(head, "").is_ok() || head.ends_with(')');
        // Fate Accelerated's stunts have no names, and begin with their reason.
        let by_reason = || {
            line.split_once(',')
                .filter(|(head, _)| fold(head).starts_with("because"))
        };
        match colon_first
            .filter(is_a_name)
            .or_else(by_reason)
            .or_else(by_earliest)
        {
            Some((head, text)) => (head.trim(), Some(text.trim()).filter(|it| !it.is_empty())),
            None => (line.trim(), None),
        }
    }
}

/// Reads what a stunt has in brackets: `+2 to Fight to attack, always`.
fn with_terms(name: Name, terms: &str) -> Result<Stunt, Refusal> {
    let terms = plain_forms(terms);
    let unclear = || {
        crate::refusal!(
            "The brackets of {name} are unclear. Write them like this: `(+2 to Fight)`."
        )
    };
    let (what, when) = terms.split_once(',').unwrap_or((&terms, ""));
    let (always, occasion) = match when.trim().split_once("in a ") {
        Some((_, occasion)) => (None, Some(Name::new(occasion, "The Trial")?)),
        None if fold(when) == "always" => (Some(true), None),
        None if when.trim().is_empty() => (None, None),
        None => return Err(unclear()),
    };
    let (bonus, rest) = what.trim().split_once(' ').ok_or_else(unclear)?;
    let bonus = Within::new(bonus.parse().map_err(|_| unclear())?, "A stunt's bonus")?;
    let rest = rest.trim().trim_start_matches("to ");
    let for_one_action = ActionKind::VARIANTS
        .iter()
        .find_map(|&action| Some((rest.strip_suffix(&format!(" to {action}"))?, Some(action))));
    let (skill, action) = for_one_action.unwrap_or((rest, None));
    let skill = Name::new(&capitalised(skill), "A stunt's skill")?;
    let stunt = Stunt::new(name, skill, bonus, always, occasion)?;
    Ok(Stunt { action, ..stunt })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stunts(typed: &str) -> Result<String, Refusal> {
        let mut page = FatePage::default();
        page.write_stunts(typed, &[], &Vocabulary::default())?;
        Ok(page.stunt_lines())
    }

    #[test]
    fn a_stunt_is_read_as_a_book_or_a_player_writes_it() {
        for typed in [
            "Tough: Shrugs it off.",
            "• Tough. Shrugs it off.",
            "Tough — Shrugs it off.",
            "1. Tough — Shrugs it off.",
        ] {
            assert_eq!(stunts(typed).unwrap(), "Tough: Shrugs it off.");
        }
        assert_eq!(stunts("Mr. Nice: Smiles").unwrap(), "Mr. Nice: Smiles");
    }

    #[test]
    fn a_bonus_in_the_words_is_offered_on_its_skill() {
        assert_eq!(
            stunts("Swimmer: +2 to athletics in water").unwrap(),
            "Swimmer (+2 to Athletics): +2 to athletics in water"
        );
        assert_eq!(
            stunts("Because I am sly, I get +2 to Stealth").unwrap(),
            "Because I am sly (+2 to Stealth): I get +2 to Stealth"
        );
        let no_skill = "Lucky: +1 whenever my friends will it";
        assert_eq!(stunts(no_skill).unwrap(), no_skill);
    }

    #[test]
    fn a_stunts_line_reads_back_as_the_same_stunt() {
        for line in [
            "Brawler (+1 to Fight to attack, always): Bare hands",
            "Sly (+2 to Sleight of Hand to create an advantage)",
            "Big (+2 to Fight, always in a Trial by Stone)",
            "Lame (-1 to Athletics, always)",
            "Darkvision (Gelfling)",
        ] {
            assert_eq!(stunts(line).unwrap(), line);
        }
        assert!(stunts("Odd (+2)").is_err());
    }

    #[test]
    fn a_trouble_does_not_become_a_high_concept_that_is_left_blank() {
        let mut page = FatePage::default();
        for typed in ["High concept:\nC", "Trouble: C"] {
            page.write_aspects(typed).unwrap();
            assert_eq!(page.high_concept(), None);
            assert_eq!(page.aspect_lines(), "High concept:\nC");
        }
        page.write_aspects("High concept: A\nC").unwrap();
        assert_eq!(page.high_concept(), Some(&Phrase::fitted("A")));
    }

    #[test]
    fn aspects_lose_their_labels_and_bullets() {
        let mut page = FatePage::default();
        for typed in [
            "High concept: A, B\r\n- Trouble: C\n\nD",
            "A, B; C; D; d",
            "D\nTrouble: C\nHigh concept: A, B",
        ] {
            page.write_aspects(typed).unwrap();
            assert_eq!(page.aspect_lines(), "A, B\nC\nD");
        }
    }
}
