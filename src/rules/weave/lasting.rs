//! What a spell leaves behind: whom it falls on at random, and an effect in the scene.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Duration, Potency, Spell};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::time::{HOUR, Term};
use crate::rules::common::{Aspect, AspectKind, Bearer, Play, Sheets};
use crate::text::{Name, Passage, Phrase};

impl Duration {
    /// How long it stays in the scene, unless it is instant.
    pub fn term(self) -> Option<Term> {
        match self {
            Self::Instant => None,
            Self::Delayed => Some(Term::Delayed),
            Self::Hour => Some(Term::Seconds(HOUR)),
            Self::Permanent => Some(Term::Permanent),
        }
    }

    /// Refuses a spell that would last where the scene has no room for it. This comes before the
    /// dice, because a refusal after them would be a free reroll.
    pub(super) fn require_room(self, sheets: &Sheets) -> Result<(), Refusal> {
        if self == Self::Instant {
            return Ok(());
        }
        let any = Aspect::new(Phrase::fitted(""), Bearer::Scene, AspectKind::Situation);
        sheets.scene.require_room_for(&any)
    }
}

/// What has become of a spell since it was rolled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aftermath {
    /// Whether Random Target has yet to pick somebody.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) awaits_target: bool,
    /// Whom Random Target picked, if there was anybody to choose between.
    #[serde(skip_serializing_if = "is_default")]
    pub falls_on: Option<Name>,
    /// What the scene calls its effect, if it lasts.
    #[serde(skip_serializing_if = "is_default")]
    effect: Option<Phrase>,
    /// The player's own words for it.
    #[serde(skip_serializing_if = "is_default")]
    pub words: Option<Phrase>,
    /// Whether it was delayed, and its weaver has set it off.
    #[serde(skip_serializing_if = "is_default")]
    pub has_gone_off: bool,
}

/// What a weaver can do about a spell that lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectMove {
    /// Say, in the player's own words, what it is.
    Describe,
    /// Set off one that was delayed.
    SetOff,
}

/// One spell, with all that was declared for it.
#[derive(Clone, Copy)]
pub(super) struct Woven<'a> {
    pub weaver: CharacterId,
    pub spell: &'a Spell,
    pub duration: Duration,
    pub potency: Potency,
}

impl Aftermath {
    /// Picks one of those in the scene, the weaver among them.
    pub(super) fn pick_target(&mut self, play: &mut Play) {
        self.awaits_target = false;
        let present = play.sheets.iter().chain(&play.sheets.bystanders);
        let present = present.unique_by(|one| one.id).collect_vec();
        if present.len() > 1 {
            let face = play.dice.die(present.len() as u32);
            self.falls_on = Some(present[face as usize - 1].name.clone());
        }
    }

    /// Leaves a spell that lasts in the scene.
    pub(super) fn linger(&mut self, woven: Woven, sheets: &mut Sheets) {
        let Some(term) = woven.duration.term() else {
            return;
        };
        let mut aspect = Aspect::made_by(&sheets[woven.weaver], &woven.spell.bare(), term);
        aspect.is_hidden = sheets.is_unseen;
        self.add_to_scene(aspect, woven, sheets);
    }

    fn add_to_scene(&mut self, mut aspect: Aspect, woven: Woven, sheets: &mut Sheets) {
        let mut parts = Vec::from_iter(self.words.is_some().then(|| woven.spell.bare()));
        parts.extend(woven.potency.adjective().map(String::from));
        parts.extend(
            self.falls_on
                .iter()
                .map(|name| format!("on {}", name.as_str())),
        );
        if let Some(magic) = &mut aspect.magic {
            magic.note = (!parts.is_empty()).then(|| Passage::fitted(&parts.join(", ")));
        }
        self.effect = Some(sheets.scene.add_magic(aspect));
    }

    fn position(&self, sheets: &Sheets) -> Option<usize> {
        sheets
            .scene
            .magic_called(self.effect.as_ref()?, sheets.is_unseen)
    }

    /// There are none once the effect has left the scene.
    pub(super) fn moves(&self, sheets: &Sheets) -> Vec<EffectMove> {
        let Some(at) = self.position(sheets) else {
            return Vec::new();
        };
        let mut moves = Vec::new();
        if self.words.is_none() {
            moves.push(EffectMove::Describe);
        }
        if sheets.scene.aspects[at].lasts() == Some(Term::Delayed) {
            moves.push(EffectMove::SetOff);
        }
        moves
    }

    pub(super) fn play(
        &mut self,
        chosen: EffectMove,
        typed: &[String],
        woven: Woven,
        sheets: &mut Sheets,
    ) -> Result<(), Refusal> {
        match (chosen, self.position(sheets)) {
            (EffectMove::Describe, Some(at)) => {
                let words = Phrase::new(&typed.concat(), "The description")?;
                let mut aspect = sheets.scene.aspects.remove(at);
                aspect.name = words.clone();
                self.words = Some(words);
                self.add_to_scene(aspect, woven, sheets);
            }
            (_, position) => {
                sheets.scene.set_off(position)?;
                self.effect = None;
                self.has_gone_off = true;
            }
        }
        Ok(())
    }

    pub(super) fn reveal(&self, sheets: &mut Sheets) {
        if let Some(name) = &self.effect {
            sheets.scene.reveal_magic(name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Procedure;
    use crate::rules::common::testing::{Tabletop, pc};
    use crate::rules::common::time::Lapse;
    use crate::rules::weave::{Release, SpellDraft, Weaving, WeavingMove};

    fn weave(top: &mut Tabletop, duration: Duration, faces: &str) -> Weaving {
        let draft = SpellDraft::new(top.sheets.iter().next().unwrap(), None).unwrap();
        top.dice(faces)
            .start(|play| Weaving::start(draft, duration, Potency::Normal, Release::AtOnce, play))
    }

    #[test]
    fn only_a_weave_that_lasts_is_left_in_the_scene_and_an_hour_ends() {
        let mut top = Tabletop::new([pc("Krisga")]);
        weave(&mut top, Duration::Instant, "5 6 2 4");
        weave(&mut top, Duration::Hour, "3");
        assert!(top.sheets.scene.aspects.is_empty());

        weave(&mut top, Duration::Hour, "5 6 2 4");
        weave(&mut top, Duration::Permanent, "5 6 2 4");
        let lapse = Lapse {
            seconds: HOUR,
            ..Lapse::default()
        };
        let ended = top.sheets.scene.pass(&lapse);
        assert_eq!(
            ended[0].name.as_str(),
            "Vanish & Banish / Elements / Random Area"
        );
        assert_eq!(top.sheets.scene.aspects[0].lasts(), Some(Term::Permanent));
    }

    #[test]
    fn a_delayed_weave_takes_its_players_words_and_goes_off_once() {
        let mut top = Tabletop::new([pc("Krisga")]);
        let [krisga] = top.ids();
        let mut weaving = weave(&mut top, Duration::Delayed, "5 6 2 4");
        let describe = WeavingMove::Effect(EffectMove::Describe);
        top.attempt(&mut weaving, krisga, describe, &["A hole in the air"])
            .unwrap();
        assert_eq!(
            top.sheets.scene.aspects[0].name.as_str(),
            "A hole in the air"
        );

        top.play(
            &mut weaving,
            krisga,
            WeavingMove::Effect(EffectMove::SetOff),
        );
        assert!(top.sheets.scene.aspects.is_empty());
        assert!(weaving.moves(&top.sheets).is_empty());
    }

    #[test]
    fn random_target_picks_among_the_weaver_and_those_in_the_scene() {
        let mut top = Tabletop::new([pc("Krisga")]);
        let mut weaving = weave(&mut top, Duration::Instant, "5 1 1 5 3");
        assert!(weaving.wants_bystanders());
        top.sheets.bystanders = vec![pc("Jin"), pc("Krisga"), pc("Aldric")];
        top.run(|play| weaving.look_around(play));
        assert_eq!(
            weaving.draft.aftermath.falls_on,
            Some(Name::fitted("Aldric"))
        );
    }
}
