//! One weaver's spell in the making: chosen where a column is mastered, and rolled where it is not.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::lasting::Woven;
use super::spell_table::ROWS;
use super::{Aftermath, Column, Duration, EffectMove, Picks, Potency, Spell, SpellTable};
use crate::bounded::is_default;

use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{Character, Play, Sheets};

/// A row of a mastered column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColumnChoice {
    /// The column.
    pub column: Column,
    /// The row, counted from 0.
    pub row: usize,
}

/// A weaver, their table, and as much of the spell as is settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpellDraft {
    /// Who weaves.
    pub weaver: CharacterId,
    /// The table, as they knew it when they began.
    pub table: SpellTable,
    #[serde(default, skip_serializing_if = "is_default")]
    picks: Picks,
    /// The spell, once every column has been chosen or rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spell: Option<Spell>,
    /// What has become of that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aftermath: Aftermath,
}

impl SpellDraft {
    /// Begins a spell on the table of that name, or with none given, on the first.
    pub fn new(weaver: &Character, table_name: Option<&str>) -> Result<Self, Refusal> {
        Ok(Self {
            weaver: weaver.id,
            table: weaver.weave().table(table_name)?,
            picks: Picks::default(),
            spell: None,
            aftermath: Aftermath::default(),
        })
    }

    /// Begins a spell on the same table, with the same choices where they are still the weaver's to
    /// make.
    pub fn again(&self, weaver: &Character) -> Result<Self, Refusal> {
        let mut draft = Self::new(weaver, Some(self.table.name.as_str()))?;
        for &column in &draft.table.mastered {
            draft.picks[column as usize] = self.picks[column as usize];
        }
        Ok(draft)
    }

    /// Takes the choices that were typed up front, for the weave, the thread and the target.
    pub fn choosing(mut self, typed: [Option<&str>; 3]) -> Result<Self, Refusal> {
        for (&column, typed) in Column::VARIANTS.iter().zip(typed) {
            if let Some(typed) = typed {
                let row = self.table.row_for(column, typed)?;
                self.choose(ColumnChoice { column, row });
            }
        }
        Ok(self)
    }

    /// Each row of each mastered column that is still open.
    pub(super) fn choices(&self) -> Vec<ColumnChoice> {
        let mut choices = Vec::new();
        for &column in &self.table.mastered {
            if self.picks[column as usize].is_none() {
                choices.extend((0..ROWS).map(|row| ColumnChoice { column, row }));
            }
        }
        choices
    }

    pub(super) fn needs_a_choice(&self) -> bool {
        !self.choices().is_empty()
    }

    pub(super) fn choose(&mut self, choice: ColumnChoice) {
        self.picks[choice.column as usize] = Some(choice.row);
    }

    /// Rolls the other columns. Every choice comes first, so that none is made knowing the dice.
    pub(super) fn finish(&mut self, duration: Duration, potency: Potency, play: &mut Play) {
        let spell = self.table.weave(&self.picks, play.dice);
        self.aftermath.awaits_target = spell.has_random_target();
        self.spell = Some(spell);
        if !self.aftermath.awaits_target {
            self.land(duration, potency, play);
        }
    }

    /// Finds the spell its random target if it awaits one, and leaves it in the scene if it lasts.
    pub(super) fn land(&mut self, duration: Duration, potency: Potency, play: &mut Play) {
        if let Some((aftermath, woven)) = self.woven(duration, potency) {
            if aftermath.awaits_target {
                aftermath.pick_target(play);
            }
            aftermath.linger(woven, play.sheets);
        }
    }

    pub(super) fn play_on_effect(
        &mut self,
        chosen: EffectMove,
        typed: &[String],
        (duration, potency): (Duration, Potency),
        sheets: &mut Sheets,
    ) -> Result<(), Refusal> {
        match self.woven(duration, potency) {
            Some((aftermath, woven)) => aftermath.play(chosen, typed, woven, sheets),
            None => Ok(()),
        }
    }

    fn woven(
        &mut self,
        duration: Duration,
        potency: Potency,
    ) -> Option<(&mut Aftermath, Woven<'_>)> {
        let woven = Woven {
            weaver: self.weaver,
            spell: self.spell.as_ref()?,
            duration,
            potency,
        };
        Some((&mut self.aftermath, woven))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;

    #[test]
    fn a_mastered_column_is_offered_unless_it_was_chosen_up_front() {
        let mut krisga = pc("Krisga");
        krisga.weave_mut().mastered = [Column::Weave, Column::Target].into();
        let draft = SpellDraft::new(&krisga, None).unwrap();
        assert_eq!(draft.choices().len(), 12);

        let draft = draft.choosing([Some("harm"), None, None]).unwrap();
        let open: Vec<_> = draft.choices().iter().map(|choice| choice.column).collect();
        assert_eq!(open, [Column::Target; 6]);
    }
}
