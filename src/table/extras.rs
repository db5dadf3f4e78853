//! Extras: opponents with no sheet, named on the spot as `Sark (Fight 3)` or `3x Wolf (Resolve 1)`.

use super::{PageLine, Result, Table};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::Pages;
use crate::rules::common::line::Edit;
use crate::rules::common::{Character, CharacterKind, Effect, Player};
use crate::text::{Name, plain_forms, quoted};

/// One entry in a list of targets that stands for one or more extras.
pub(super) struct TypedExtras {
    name: Name,
    count: usize,
    /// What was in the brackets, if there were any.
    numbers: Option<String>,
}

impl TypedExtras {
    /// Reads an entry, unless it has neither brackets nor a count, and so is only a name.
    pub fn read(typed: &str) -> Result<Option<Self>, Refusal> {
        let line = plain_forms(typed);
        let line = line.trim().trim_end_matches('.');
        let (counted_name, numbers) = match line.split_once('(') {
            None => (line, None),
            Some((name, rest)) => match rest.strip_suffix(')') {
                Some(numbers) => (name.trim(), Some(numbers.trim().to_owned())),
                None => refuse!(
                    "{} should end with its closing bracket, as in `Sark (Fight 2)`.",
                    quoted(typed)
                ),
            },
        };
        let (count, name) = match split_count(counted_name, numbers.is_some()) {
            Some((digits, name)) => match digits.parse() {
                Ok(count @ 1..=999) => (count, name),
                _ => refuse!("A group has from 1 to 100 extras, not {}.", quoted(digits)),
            },
            None if numbers.is_none() => return Ok(None),
            None => (1, counted_name),
        };
        Ok(Some(Self {
            name: Name::new(name, "An extra's name")?,
            count,
            numbers,
        }))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// `Wolf 1`, `Wolf 2` and so on. A lone extra starts with no number.
    fn names(&self) -> impl Iterator<Item = Name> {
        (1..).map(|number| match (self.count, number) {
            (1, 1) => self.name.clone(),
            _ => self.name.with_number(number),
        })
    }
}

/// Splits `3x Wolf`, `3 x Wolf` and `3×Wolf`. It splits `3 Wolves` too, where brackets show that it
/// is no character's name.
fn split_count(text: &str, has_brackets: bool) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    if digits.is_empty() {
        return None;
    }
    let marks = ["x", "X", "*", " *", " x ", " X "];
    let after_mark = marks.into_iter().find_map(|mark| rest.strip_prefix(mark));
    let after_space = rest.strip_prefix(' ').filter(|_| has_brackets);
    Some((digits, after_mark.or(after_space)?))
}

/// One entry in a list of those who are to come into a scene.
pub enum Newcomer {
    /// A character who exists already.
    Existing(Box<Character>),
    /// New extras, none of whom is saved yet.
    Extras {
        /// What each of them is like.
        model: Box<Character>,
        /// How many there are.
        count: usize,
    },
}

impl Table<'_> {
    /// Reads a list as [`Table::targets`] does, except that brackets or a count always mean new
    /// extras.
    pub fn newcomers(&self, typed: &str, page: &PageLine) -> Result<Vec<Newcomer>> {
        let mut newcomers = Vec::new();
        for part in self.parts_of_list(typed)? {
            let Some(extras) = self.extras_in(part)? else {
                newcomers.push(Newcomer::Existing(self.recipient(part, page)?.into()));
                continue;
            };
            let mut model = self.new_character(extras.name, CharacterKind::Extra)?;
            (page.write)(
                self,
                &mut model,
                &extras.numbers.unwrap_or_default(),
                Edit::Amend,
            )?;
            newcomers.push(Newcomer::Extras {
                model: model.into(),
                count: extras.count,
            });
        }
        if newcomers.is_empty() {
            refuse!("{} names nobody.", quoted(typed));
        }
        Ok(newcomers)
    }

    /// Makes and saves an extra under the first name that is free: `Wolf`, `Wolf 2` and so on, or
    /// for one of a group, `Wolf 1` first.
    pub fn add_extra(
        &mut self,
        name: &Name,
        pages: &Pages,
        is_in_a_group: bool,
    ) -> Result<Character> {
        let mut number = 1;
        let mut free = if is_in_a_group {
            name.with_number(1)
        } else {
            name.clone()
        };
        while self.extra_called(&free)?.or(self.called(&free)?).is_some() {
            number += 1;
            free = name.with_number(number);
        }
        let mut extra = self.new_character(free, CharacterKind::Extra)?;
        extra.pages = pages.clone();
        self.save(&extra)?;
        Ok(extra)
    }

    /// Makes an extra whom `effect` keeps in being, on the side of its maker and for their player.
    pub fn conjure(&mut self, name: &Name, effect: Effect, maker: CharacterId) -> Result<()> {
        let Some(maker) = self.tx.get::<Character>(maker)? else {
            return Ok(());
        };
        let mut creature = self.add_extra(name, &Pages::default(), false)?;
        if let Some(person) = maker.player.person().or(self.last_gm()?) {
            creature.player = Player::Person(person);
        }
        creature.affect(effect)?;
        self.save(&creature)?;
        self.involve(&creature.actor());
        self.change_board(|_, board| {
            let side = board.scene.side_of(&maker);
            if let Some(member) = board.scene.members.get_mut(&creature.id) {
                member.side = side;
            }
            Ok(())
        })
    }

    /// Finds or makes each extra in this channel, without saving any. Those who have been taken
    /// out are passed over, so asking again brings fresh ones.
    pub(super) fn make_extras(
        &self,
        typed: &TypedExtras,
        page: &PageLine,
    ) -> Result<Vec<Character>> {
        let mut extras = Vec::new();
        for name in typed.names() {
            if extras.len() == typed.count {
                break;
            }
            if let Some(actor) = self.called(&name)?
                && self.extra_called(&name)?.is_none()
            {
                refuse!(
                    "{} has a sheet, so leave out the brackets, or give the extra another name.",
                    actor.name
                );
            }
            let Some(actor) = self.extra_called(&name)? else {
                let mut extra = self.new_character(name, CharacterKind::Extra)?;
                if let Some(numbers) = &typed.numbers {
                    (page.write)(self, &mut extra, numbers, Edit::Amend)?;
                }
                extras.push(extra);
                continue;
            };
            let extra = self.sheet(&actor)?;
            match (&typed.numbers, extra.is_out_of_play()) {
                (None, false) => extras.push(extra),
                (Some(numbers), false) => extras.push(self.restated(extra, numbers, page)?),
                (Some(_), true) => {}
                (None, true) => refuse!(
                    "{name} is taken out. To bring in new ones, give their numbers in brackets, as \
                     in `{}`.",
                    page.extra_example
                ),
            }
        }
        Ok(extras)
    }

    /// An extra belongs to whoever brought it in, so nobody else but a GM can change its numbers.
    fn restated(&self, extra: Character, numbers: &str, page: &PageLine) -> Result<Character> {
        let mut restated = extra.clone();
        (page.write)(self, &mut restated, numbers, Edit::Amend)?;
        if self.may_play(extra.player) {
            return Ok(restated);
        }
        if !numbers.is_empty() && restated != extra {
            refuse!(
                "{} was brought in by {}, so only they or a GM can change its numbers. Leave out \
                 the brackets.",
                extra.name,
                extra.player
            );
        }
        Ok(extra)
    }
}
