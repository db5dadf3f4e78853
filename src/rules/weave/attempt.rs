//! Trying to weave at all: the d6, and the burn that forbids it.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Character, CharacterKind, Sheets};

/// The d6 that decides whether a weave happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Attempt {
    /// What the die shows.
    pub face: i32,
}

impl Attempt {
    /// The lowest face that succeeds. Mastery does not change it.
    pub const NEEDED: i32 = 4;

    /// Rolls the die.
    pub fn roll(dice: &mut dyn Dice) -> Self {
        Self { face: dice.d6() }
    }

    /// Whether the weave takes hold.
    pub fn succeeds(self) -> bool {
        self.face >= Self::NEEDED
    }
}

/// Burn stops all weaving.
pub(super) fn require_unburned(weaver: &Character) -> Result<(), Refusal> {
    if weaver.weave().burned {
        refuse!(
            "{} is burned, and cannot weave until they rest: `/weave rest`.",
            weaver.name
        );
    }
    Ok(())
}

/// Counts one more try at weaving, and gives how many the table has seen since the weaver rested.
/// There is no count for a person with no sheet, or for a hidden weave, which may be revealed.
pub(super) fn count_weave(
    weaver: CharacterId,
    sheets: &mut Sheets,
) -> Result<Option<u16>, Refusal> {
    let is_unseen = sheets.is_unseen;
    let weaver = &mut sheets[weaver];
    require_unburned(weaver)?;
    if weaver.kind == CharacterKind::WalkOn {
        return Ok(None);
    }
    let page = weaver.weave_mut();
    page.weaves_since_rest = page.weaves_since_rest.saturating_add(1);
    page.unseen_weaves = page.unseen_weaves.saturating_add(is_unseen.into());
    Ok((!is_unseen).then(|| page.seen_weaves()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::pc;

    #[test]
    fn four_or_more_succeeds() {
        assert!(!Attempt { face: 3 }.succeeds());
        assert!(Attempt { face: 4 }.succeeds());
    }

    #[test]
    fn each_try_is_counted_and_burn_forbids_one_until_a_rest() {
        let mut sheets = Sheets::default();
        let krisga = pc("Krisga").id;
        sheets.add(pc("Krisga"));
        assert_eq!(count_weave(krisga, &mut sheets), Ok(Some(1)));
        assert_eq!(count_weave(krisga, &mut sheets), Ok(Some(2)));

        sheets[krisga].weave_mut().burned = true;
        assert!(count_weave(krisga, &mut sheets).is_err());

        sheets[krisga].weave_mut().rest();
        assert_eq!(count_weave(krisga, &mut sheets), Ok(Some(1)));
    }
}
