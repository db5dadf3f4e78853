//! The Fate page as one line: `Fight 3, Good Will, Flight, Fate points 5`.

use itertools::Itertools;

use super::capacity::ONE_POINT_BOXES;
use super::own_track::track_named_by;
use super::page::SKILL_POINTS;
use super::points::POINTS;
use super::{FatePage, Ladder, Rank, Stunt, Tracks};
use crate::bounded::Within;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::Character;
use crate::rules::common::line::{self, Edit, Item};
use crate::text::{Name, fold, is_one_slip_from, slip_for};

/// Fate Core's own list, and the names that other editions give two of them.
const SKILLS: &[&str] = &[
    "Athletics",
    "Burglary",
    "Contacts",
    "Crafts",
    "Deceive",
    "Drive",
    "Empathy",
    "Endurance",
    "Fight",
    "Investigate",
    "Lore",
    "Notice",
    "Physique",
    "Provoke",
    "Rapport",
    "Resolve",
    "Resources",
    "Shoot",
    "Stealth",
    "Will",
];
/// What Fate Accelerated has in place of skills.
const APPROACHES: [&str; 6] = ["Careful", "Clever", "Flashy", "Forceful", "Quick", "Sneaky"];
/// Words that rules look for, so that a slip in one would quietly count as +0.
const SPELLINGS: &[&str] = &[
    POINTS,
    "Refresh",
    "Athletics",
    "Endurance",
    "Physique",
    "Resolve",
    "Stealth",
];
/// A shorter word is too often one letter away from a real skill, as Art is from Dart.
const SHORTEST_SPELLING: usize = 7;

/// A power that a line may name.
#[derive(Clone, Debug)]
pub struct Power {
    /// What the sheet calls it.
    pub name: Name,
    /// Another way to write it.
    pub also_called: Option<Name>,
}

impl Power {
    /// A power with one name.
    pub fn named(name: &str) -> Self {
        Self {
            name: Name::fitted(name),
            also_called: None,
        }
    }

    fn is_called(&self, typed: &Name) -> bool {
        self.name.is(typed)
            || self
                .also_called
                .as_ref()
                .is_some_and(|other| other.is(typed))
    }
}

/// The words that the games built on Fate add to its page.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The skills that their rules call for.
    pub skills: Vec<Name>,
    /// The powers, which are written with no number.
    pub powers: Vec<Power>,
    /// The stunts that a line may name, with or without a bonus.
    pub stunts: Vec<Stunt>,
}

impl Vocabulary {
    /// Adds another game's words.
    pub fn extend(&mut self, other: Self) {
        self.skills.extend(other.skills);
        self.powers.extend(other.powers);
        self.stunts.extend(other.stunts);
    }

    /// Fate's own skills and the games', in alphabetical order.
    pub fn all_skills(&self) -> Vec<Name> {
        let own = SKILLS.iter().map(|skill| Name::fitted(skill));
        let all = own.chain(self.skills.iter().cloned());
        all.sorted().dedup().collect()
    }

    /// Whether a rule, of Fate or of a game, looks for a skill of this name.
    pub fn has_skill(&self, name: &Name) -> bool {
        SKILLS.iter().any(|skill| name.is(skill)) || self.skills.iter().any(|skill| name.is(skill))
    }

    pub(super) fn stunt_called(&self, name: &Name) -> Option<&Stunt> {
        self.stunts.iter().find(|stunt| stunt.name.is(name))
    }

    /// The word that `typed` is one slip away from, if a rule looks for that word.
    fn misspelling_of(&self, typed: &Name) -> Option<&str> {
        let added = self.skills.iter().map(Name::as_str);
        let mut words = SPELLINGS.iter().copied().chain(added);
        words.find(|word| word.len() >= SHORTEST_SPELLING && is_one_slip_from(typed.as_str(), word))
    }
}

impl FatePage {
    /// The page's own skills, and then all that the table knows.
    pub(super) fn known_skills(&self, vocabulary: &Vocabulary) -> Vec<Name> {
        let own = self.true_skills().map(|(name, _)| name.clone());
        own.chain(vocabulary.all_skills()).collect()
    }

    /// The line that would make this page's skills, powers and points.
    pub fn line(&self) -> String {
        let mut parts = Vec::new();
        for (name, rank) in &self.skills {
            parts.push(format!("{} {rank}", name.as_str()));
        }
        parts.extend(self.powers.iter().map(|power| power.as_str().to_owned()));
        for (track, boxes) in self.tracks.stated() {
            parts.push(format!("{track} {boxes}"));
        }
        if self.tracks.has_one_point_boxes {
            parts.push(ONE_POINT_BOXES.into());
        }
        for track in &self.own_tracks {
            parts.push(format!(
                "{} {}/{}",
                track.name_in_a_line(),
                track.marked,
                track.boxes
            ));
        }
        if self.skill_points.get() > 0 {
            parts.push(format!("{SKILL_POINTS} {}", self.skill_points));
        }
        parts.push(format!("{POINTS} {}", self.points));
        parts.push(format!("Refresh {}", self.refresh));
        parts.join(", ")
    }

    /// The items of a line, with a run of skills under one number split up.
    fn read(&self, typed: &str, vocabulary: &Vocabulary) -> Result<Vec<Item>, Refusal> {
        let is_known = |name: &str| {
            let name = Name::fitted(name);
            self.is_skill(&name, vocabulary)
                || vocabulary.powers.iter().any(|power| power.is_called(&name))
        };
        let mut items = Vec::new();
        for item in line::read(typed, Some(Ladder::value_of))? {
            let item = self.under_its_heading(item, vocabulary)?;
            items.extend(item.split_skills(is_known)?);
        }
        line::require_consistent(&items)?;
        Ok(items)
    }

    /// All of Fate Accelerated's approaches if the page has any, since one at +0 is not listed.
    pub fn approaches(&self) -> Vec<Name> {
        let has_any = APPROACHES.iter().any(|one| self.listed(one).is_some());
        let all = APPROACHES.iter().map(|one| Name::fitted(one));
        all.filter(|_| has_any).collect()
    }

    fn is_skill(&self, name: &Name, vocabulary: &Vocabulary) -> bool {
        self.listed(name.as_str()).is_some() || vocabulary.has_skill(name)
    }

    /// Gives the `Will` of `Good (+3): Music, Will` its rank.
    fn under_its_heading(&self, item: Item, vocabulary: &Vocabulary) -> Result<Item, Refusal> {
        let name = &item.name;
        let takes_no_rank = self.power_called(name, vocabulary).is_some()
            || vocabulary.stunt_called(name).is_some()
            || name.is(ONE_POINT_BOXES);
        let is_ranked =
            self.is_skill(name, vocabulary) || APPROACHES.iter().any(|one| name.is(one));
        match item.under {
            None => Ok(item),
            Some(_) if takes_no_rank => Ok(item),
            Some(heading) if heading.is_for_all || is_ranked => Ok(item.with_heading()),
            Some(heading) => refuse!(
                "{name} could be a skill at {0:+}, or a power. Write “{0:+} {name}” for the skill, \
                 or put a semicolon before the power.",
                heading.number
            ),
        }
    }

    fn keep_only(&mut self, items: &[Item]) {
        let is_named = |name: &Name| items.iter().any(|item| name.is(&item.name));
        self.skills.retain(|(name, _)| is_named(name));
        self.powers.retain(is_named);
        self.own_tracks
            .retain(|track| is_named(&Name::fitted(&track.name_in_a_line())));
        self.tracks = Tracks::default();
        self.skill_points = Within::default();
    }

    fn write_item(&mut self, item: Item, vocabulary: &Vocabulary) -> Result<(), Refusal> {
        let name = &item.name;
        match fold(name.as_str()).as_str() {
            "fatepoints" | "fatepoint" | "fate" | "fp" => {
                self.points = Within::new(item.counter_from(self.points.get())?, POINTS)?;
                return Ok(());
            }
            "refresh" => {
                self.refresh = Within::new(item.counter_from(self.refresh.get())?, "Refresh")?;
                return Ok(());
            }
            "skillpoints" | "skillpoint" => {
                self.skill_points =
                    Within::new(item.counter_from(self.skill_points.get())?, SKILL_POINTS)?;
                return Ok(());
            }
            _ => {}
        }
        if let Some(track) = self.tracks.named(name) {
            *track = Some(Within::new(item.plain_number()?, "A track's boxes")?);
            return Ok(());
        }
        if let Some(track) = track_named_by(name).filter(|_| self.listed(name.as_str()).is_none()) {
            return self.write_own_track(track, &item);
        }
        if name.is(ONE_POINT_BOXES) {
            self.tracks.has_one_point_boxes = true;
            return Ok(());
        }
        if let Some(power) = self.power_called(name, vocabulary) {
            if item.number.is_some() {
                refuse!("{power} is a power, so it takes no number.");
            }
            return self.powers.put(power, |a, b| a == b, "powers");
        }
        if let Some(stunt) = vocabulary.stunt_called(name) {
            let bonus = Within::new(item.number.unwrap_or(stunt.bonus.get()), name)?;
            return self.add_stunt(Stunt {
                bonus,
                ..stunt.clone()
            });
        }
        if item.number.is_none() && !self.is_skill(name, vocabulary) {
            return self.write_own_power(item.name, vocabulary);
        }
        self.write_skill(item, vocabulary)
    }

    /// One that the games know, or one of the character's own.
    pub(super) fn power_called(&self, typed: &Name, vocabulary: &Vocabulary) -> Option<Name> {
        let known = vocabulary
            .powers
            .iter()
            .find(|power| power.is_called(typed));
        let brought = self.powers.iter().find(|power| power.is(typed));
        known.map(|power| &power.name).or(brought).cloned()
    }

    /// A power that is only a word, such as Darkvision. No rule looks for it, so it must not be a
    /// slip for something that one does look for.
    fn write_own_power(&mut self, name: Name, vocabulary: &Vocabulary) -> Result<(), Refusal> {
        line::require_skill_name(&name)?;
        let powers = vocabulary.powers.iter().map(|power| power.name.clone());
        let stunts = vocabulary.stunts.iter().map(|stunt| stunt.name.clone());
        let known = powers.chain(stunts).chain(vocabulary.all_skills());
        if let Some(meant) = slip_for(name.as_str(), known) {
            refuse!(
                "{name} looks like a slip for **{meant}**. If it is not, add it with `/character \
                 stunt`."
            );
        }
        let words = name.as_str().split(' ').map(Name::fitted).collect_vec();
        let is_known =
            |word| self.is_skill(word, vocabulary) || self.power_called(word, vocabulary).is_some();
        if words.iter().all(is_known) {
            refuse!("{name} looks like several entries. Split them with commas.");
        }
        self.powers.put(name, |a, b| a.is(b), "powers")
    }

    /// Refuses a name for a new skill that a line would not read back as that skill.
    pub fn require_skill_name(name: &Name, vocabulary: &Vocabulary) -> Result<(), Refusal> {
        let mut trial = Self::default();
        for item in trial.read(&format!("{} 1", name.as_str()), vocabulary)? {
            trial.write_item(item, vocabulary)?;
        }
        if trial.true_skills().all(|(written, _)| !written.is(name)) {
            refuse!("{name} cannot be the name of a skill.");
        }
        Ok(())
    }

    fn write_skill(&mut self, item: Item, vocabulary: &Vocabulary) -> Result<(), Refusal> {
        let name = &item.name;
        if self.listed(name.as_str()).is_none() {
            line::require_skill_name(name)?;
            if let Some(track) = self.own_tracks.iter().find(|track| track.name.is(name)) {
                let track = &track.name;
                refuse!("{track} is a track. Write “{track} track +1” to mark one more box.");
            }
            if let Some(word) = vocabulary.misspelling_of(name) {
                refuse!("{name} looks like a slip for **{word}**.");
            }
        }
        let rank = Rank::new(item.plain_number()?, name)?;
        self.set_skill(item.name, rank)
    }
}

impl Character {
    /// Writes a line on the Fate page, which is made if there is none.
    pub fn write_fate(
        &mut self,
        typed: &str,
        edit: Edit,
        vocabulary: &Vocabulary,
    ) -> Result<(), Refusal> {
        let page = self.fate_mut();
        let items = page.read(typed, vocabulary)?;
        if edit == Edit::Replace {
            page.keep_only(&items);
        }
        for item in items {
            page.write_item(item, vocabulary)?;
        }
        Ok(())
    }
}

#[cfg(test)]
impl Character {
    /// With a line written on the Fate page. Any word with no number is taken for a power.
    pub(crate) fn with_fate(mut self, typed: &str) -> Self {
        let items = line::read(typed, None).unwrap();
        let bare = items.iter().filter(|item| item.number.is_none());
        let vocabulary = Vocabulary {
            powers: bare.map(|item| Power::named(item.name.as_str())).collect(),
            ..Vocabulary::default()
        };
        self.write_fate(typed, Edit::Amend, &vocabulary).unwrap();
        self
    }

    /// With a stunt of +2 that has to be asked for.
    pub(crate) fn with_stunt(mut self, name: &str, skill: &str) -> Self {
        let stunt = Stunt {
            name: Name::fitted(name),
            skill: Some(Name::fitted(skill)),
            action: None,
            text: None,
            bonus: Within::clamped(Stunt::USUAL_BONUS),
            always: false,
            occasion: None,
        };
        self.fate_mut().add_stunt(stunt).unwrap();
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;

    fn written(typed: &str) -> Result<String, Refusal> {
        let mut rian = pc("Rian");
        rian.write_fate(typed, Edit::Amend, &Vocabulary::default())?;
        Ok(rian.fate().line())
    }

    #[test]
    fn a_number_before_several_skills_is_for_each_of_them() {
        for typed in [
            "+3 Athletics Physique",
            "Good athletics and physique",
            "3 Athletics/Physique",
        ] {
            assert_eq!(
                written(typed).as_deref(),
                Ok("Athletics 3, Physique 3, Fate points 3, Refresh 3"),
                "{typed}"
            );
        }
    }

    #[test]
    fn a_skill_may_have_several_words_but_a_doubtful_run_of_skills_is_refused() {
        assert!(
            written("+2 Animal Lore")
                .unwrap()
                .starts_with("Animal Lore 2")
        );
        assert!(written("Athletics Physique 3").is_err());
        assert!(written("+3 Athletics Juggling Physique").is_err());
        assert!(written("+3 Athletics Physique, Physique 1").is_err());
    }

    #[test]
    fn a_rank_carries_along_its_list_as_the_book_prints_it() {
        for typed in [
            "Great (+4): Lore; Good (+3): Music, Will",
            "Great (+4): Lore, Good (+3): Music, Will",
            "Superb (+5):\nGreat (+4):\nLore\r\n+3: music and will",
            "+4 Lore, +3 Music, Will",
        ] {
            let vocabulary = Vocabulary {
                skills: vec![Name::fitted("Music")],
                ..Vocabulary::default()
            };
            let mut kylan = pc("Kylan");
            kylan.write_fate(typed, Edit::Amend, &vocabulary).unwrap();
            assert!(
                kylan
                    .fate()
                    .line()
                    .starts_with("Lore 4, Music 3, Will 3, Fate"),
                "{typed}"
            );
        }
        assert!(written("Good: Fight, Will; Fair: Lore, Will").is_err());
    }

    #[test]
    fn a_word_alone_is_a_power_unless_it_may_have_been_meant_otherwise() {
        assert!(
            written("+3 Fight; Darkvision")
                .unwrap()
                .starts_with("Fight 3, Darkvision,")
        );
        for typed in [
            "+3 Fight, Sailing",
            "Will",
            "Stealht",
            "Fight Will",
            "Free invokes",
        ] {
            assert!(written(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_track_of_ones_own_is_marked_by_hand() {
        let mut rian = pc("Rian").with_fate("Corruption track 4, Mental stress track 5");
        rian = rian.with_fate("corruption track +1");
        assert!(
            rian.fate()
                .line()
                .starts_with("Mental stress 5, Corruption track 1/4")
        );
        assert!(written("Corruption track 5/4").is_err());
    }

    #[test]
    fn what_play_keeps_track_of_is_never_taken_for_a_skill() {
        for typed in ["Free invokes 2", "Mild consequence 1"] {
            assert!(
                written(typed).unwrap_err().0.contains("not a skill"),
                "{typed}"
            );
        }
        assert!(written("Stress Management 2, Distress 1").is_ok());
    }

    #[test]
    fn a_signed_number_adds_to_points_and_sets_a_skill() {
        assert_eq!(
            written("Fight +2, Fate points +2, Refresh -1").as_deref(),
            Ok("Fight 2, Fate points 5, Refresh 2")
        );
    }
}
