//! The aspects on a sheet: which is the high concept, and adding, removing and renaming them.

use super::FatePage;
use crate::bounded::List;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Character, Figure, Value};
use crate::text::{Name, Phrase};

impl FatePage {
    /// Adds an aspect, unless it is there already.
    pub fn add_aspect(&mut self, aspect: Phrase) -> Result<(), Refusal> {
        self.aspects.put(aspect, |a, b| a.is(b), "aspects")
    }

    /// Fills in a high concept that is blank.
    pub(super) fn add_high_concept(&mut self, concept: Phrase) -> Result<(), Refusal> {
        let others = self.aspects.iter().filter(|other| !other.is(&concept));
        let others: Vec<_> = others.cloned().collect();
        self.aspects = List::new([vec![concept], others].concat(), "aspects")?;
        self.lacks_concept = false;
        Ok(())
    }

    /// Takes an aspect off the page. No other moves up to be the high concept.
    pub(super) fn remove_aspect(&mut self, position: usize) {
        self.aspects.remove(position);
        self.lacks_concept = (self.lacks_concept || position == 0) && !self.aspects.is_empty();
    }

    /// The aspect that only a major milestone changes.
    pub fn high_concept(&self) -> Option<&Phrase> {
        self.aspects.first().filter(|_| !self.lacks_concept)
    }

    /// The aspects besides the high concept.
    pub fn other_aspects(&self) -> &[Phrase] {
        &self.aspects[usize::from(self.high_concept().is_some())..]
    }

    /// An aspect as a sheet lists it, which says whether it is the high concept.
    pub fn aspect_figure(&self, aspect: &Phrase) -> Figure {
        if self.high_concept() == Some(aspect) {
            Figure::new(aspect, Value::Sort(Name::fitted("high concept")))
        } else {
            Figure::present(aspect)
        }
    }
}

/// A character's aspects and consequences.
pub fn written_on(character: &Character) -> impl Iterator<Item = &Phrase> {
    let page = character.fate();
    let consequences = page.harm.consequences.iter().map(|held| &held.name);
    page.aspects.iter().chain(consequences)
}

/// Refuses words that one of a character's aspects or consequences has already.
pub fn require_unwritten(character: &Character, words: &Phrase) -> Result<(), Refusal> {
    if written_on(character).any(|other| other.is(words)) {
        refuse!("{} has {words} already.", character.name);
    }
    Ok(())
}

/// Gives one of a character's aspects or consequences new words, in the same place on the sheet.
pub fn rename_aspect(character: &mut Character, old: &Phrase, new: &Phrase) -> Result<(), Refusal> {
    if !old.is(new) {
        require_unwritten(character, new)?;
    }
    let page = character.fate_mut();
    let consequences = page.harm.consequences.iter_mut().map(|held| &mut held.name);
    let free_invokes = page.free_invokes.iter_mut().map(|free| &mut free.aspect);
    for name in page
        .aspects
        .iter_mut()
        .chain(consequences)
        .chain(free_invokes)
    {
        if name.is(old) {
            *name = new.clone();
        }
    }
    Ok(())
}
