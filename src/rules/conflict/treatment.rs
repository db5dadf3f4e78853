//! The roll that starts a consequence's recovery.

use serde::{Deserialize, Serialize};

use super::{Action, Goal, Opposition, Upshot};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Opening, Play, Sheets};
use crate::rules::fate::{Consequence, Mending, Rating, Severity, rename_consequence};
use crate::text::Phrase;

/// What treating oneself adds to the difficulty.
pub const ON_ONESELF: i32 = 2;

/// An attempt to start one consequence mending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Treatment {
    /// Whose consequence it is.
    pub patient: CharacterId,
    /// The consequence, as it was.
    pub consequence: Consequence,
    /// What it is called once it is treated.
    pub new_name: Option<Phrase>,
}

impl Treatment {
    /// Rolls against the shifts that the consequence absorbed.
    pub fn attempt(
        self,
        healer: CharacterId,
        rating: Rating,
        play: &mut Play,
    ) -> Result<Opening<Action>, Refusal> {
        let Consequence {
            name,
            severity,
            mending,
            ..
        } = &self.consequence;
        if *severity == Severity::Extreme {
            refuse!("{name} is extreme, and nothing treats it.");
        }
        if mending.is_some() {
            refuse!("{name} is mending already.");
        }
        if healer != self.patient {
            play.sheets.require_open_to_aid(self.patient)?;
        }
        let difficulty = severity.absorbs()
            + if healer == self.patient {
                ON_ONESELF
            } else {
                0
            };
        let against = Opposition {
            who: Some(self.patient),
            ..Opposition::of(difficulty)
        };
        Action::start(healer, rating, Goal::Treat(self), vec![against], play)
    }

    pub(super) fn apply(&self, sheets: &mut Sheets) -> Upshot {
        let held = &mut sheets[self.patient].fate_mut().harm.consequences;
        if let Some(at) = held.iter().position(|one| *one == self.consequence) {
            held[at].mending = Some(Mending::Treated);
            if let Some(name) = &self.new_name {
                rename_consequence(self.patient, at, name, sheets);
            }
        }
        Upshot::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};
    use crate::rules::common::time::Lapse;
    use crate::rules::fate::Track;

    #[test]
    fn a_mild_consequence_that_is_treated_on_oneself_takes_four_and_clears_after_a_whole_scene() {
        let mut rian = pc("Rian").with_fate("Stress 0, Fate points 0");
        rian.take_lightly(2, Track::Physical, &Phrase::fitted("Cut"));
        let treatment = Treatment {
            patient: rian.id,
            consequence: rian.fate().harm.consequences[0].clone(),
            new_name: Some(Phrase::fitted("Bandaged")),
        };
        let mut top = Tabletop::new([rian]);
        let [rian] = top.ids();
        let held = |top: &Tabletop| {
            top.sheets[rian]
                .fate()
                .harm
                .consequences
                .first()
                .map(ToString::to_string)
        };
        for (faces, left) in [
            ("+ + + 0", "Cut (mild, physical)"),
            ("+ + + +", "Bandaged (mild, physical, mending)"),
        ] {
            top.dice(faces)
                .start(|play| treatment.clone().attempt(rian, Rating::default(), play));
            assert_eq!(held(&top).unwrap(), left);
        }

        let scene = Lapse {
            ends_scene: true,
            ..Lapse::default()
        };
        top.sheets[rian].pass(&scene);
        assert!(held(&top).is_some());
        top.sheets[rian].pass(&scene);
        assert_eq!(held(&top), None);
    }
}
