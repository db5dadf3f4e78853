//! A fragile aspect: Art against Resolve, for an aspect that goes with its one free invoke.

use serde::{Deserialize, Serialize};

use super::{Defence, art};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::time::Term;
use crate::rules::common::{
    Answer, Aspect, AspectKind, Bearer, Canceller, Choice, Consent, Expiry, Opening, Play,
    Procedure, Seat, Sheets, Window,
};
use crate::rules::fate::{OpenRoll, Spend};
use crate::text::Phrase;

/// One attempt to put a fragile aspect on someone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fragile {
    /// Whom it is sung at.
    pub target: CharacterId,
    /// The aspect.
    pub aspect: Phrase,
    /// The chanter's roll.
    pub art: OpenRoll,
    /// Whether the target's player allows it or resists it.
    pub consent: Consent,
    /// The target's roll, if they resist.
    pub resolve: Option<OpenRoll>,
    /// Whether it is over.
    pub is_settled: bool,
}

/// What can be done about it.
#[derive(Clone, Debug, PartialEq)]
pub enum FragileMove {
    /// The target rolls Resolve.
    Resist,
    /// The target takes the aspect with no roll.
    Allow,
    /// Whoever is behind changes their roll.
    Spend(Spend),
    /// Whoever is behind gives in.
    Done,
}

/// What happens to it, each with the attempt as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FragileEvent {
    /// The chanter rolled, and the target has yet to answer.
    Sung(Fragile),
    /// A roll was made or changed, and whoever is behind may answer it.
    Contested(Fragile),
    /// The aspect has taken hold, or been shrugged off.
    Settled(Fragile),
}

impl Fragile {
    /// Tells the target's roll from the chanter's in the ledger.
    pub const RESOLVE_ROLL: usize = 1;

    /// Rolls Art. A target whom the mover plays resists at once.
    pub fn start(
        chanter: CharacterId,
        target: CharacterId,
        aspect: Phrase,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        if target == chanter {
            refuse!("This is sung at someone else.");
        }
        let mut procedure = Self {
            target,
            aspect,
            art: art::roll(chanter, &art::for_an_aspect(), play),
            consent: Consent::ask([target], |_| None),
            resolve: None,
            is_settled: false,
        };
        let events = if play.plays(target) {
            procedure.play(Choice::new(target, FragileMove::Resist), play)?
        } else {
            vec![FragileEvent::Sung(procedure.clone())]
        };
        Ok(Opening { procedure, events })
    }

    /// Who sings it.
    pub fn chanter(&self) -> CharacterId {
        self.art.roller
    }

    /// Whether the chanter wins as the rolls stand. A tie goes to the chanter.
    pub fn takes_hold(&self) -> bool {
        let resolve = self.resolve.as_ref();
        resolve.is_none_or(|resolve| self.art.total() >= resolve.total())
    }

    /// The roll that is losing, which is the only one that may be spent on.
    pub fn behind(&self) -> &OpenRoll {
        match &self.resolve {
            Some(resolve) if self.takes_hold() => resolve,
            _ => &self.art,
        }
    }

    fn behind_mut(&mut self) -> &mut OpenRoll {
        let takes_hold = self.takes_hold();
        match &mut self.resolve {
            Some(resolve) if takes_hold => resolve,
            _ => &mut self.art,
        }
    }

    fn resist(&mut self, play: &mut Play) {
        self.consent.record(self.target, Answer::No);
        let rating = play.sheets[self.target].rating(&Defence::Resolve.to_string());
        let roll = OpenRoll::new(self.target, rating, play);
        self.resolve = Some(roll.numbered(Self::RESOLVE_ROLL));
    }

    fn settle_unless_answerable(&mut self, sheets: &mut Sheets) -> FragileEvent {
        if self.behind().is_open_in(&Window::default(), sheets) {
            return FragileEvent::Contested(self.clone());
        }
        self.settle(sheets)
    }

    /// An aspect that goes with its invoke is a boost, and so is open to the chanter's whole side.
    fn settle(&mut self, sheets: &mut Sheets) -> FragileEvent {
        self.is_settled = true;
        if self.takes_hold() {
            let chanter = &sheets[self.chanter()];
            let aspect = Aspect {
                on: Bearer::Character(self.target),
                kind: AspectKind::Boost,
                ..Aspect::made_by(chanter, self.aspect.as_str(), Term::Scene)
            };
            sheets.scene.grant(aspect, sheets.scene.side_of(chanter), 1);
        }
        FragileEvent::Settled(self.clone())
    }
}

impl Procedure for Fragile {
    type Move = FragileMove;
    type Event = FragileEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, FragileMove)> {
        if self.is_settled {
            return Vec::new();
        }
        if !self.consent.is_complete() {
            let answers = [FragileMove::Resist, FragileMove::Allow];
            return self.consent.moves(&answers);
        }
        let behind = self.behind();
        let seat = Seat::from(behind.roller);
        let spends = behind.spends(sheets).into_iter().map(FragileMove::Spend);
        let moves = spends.chain([FragileMove::Done]);
        moves.map(|chosen| (seat, chosen)).collect()
    }

    fn play(
        &mut self,
        choice: Choice<FragileMove>,
        play: &mut Play,
    ) -> Result<Vec<FragileEvent>, Refusal> {
        play.sheets.require_free_to_use_magic(self.chanter())?;
        let event = match &choice.chosen {
            FragileMove::Resist => {
                self.resist(play);
                self.settle_unless_answerable(play.sheets)
            }
            FragileMove::Allow => {
                self.consent.record(self.target, Answer::Yes);
                self.settle(play.sheets)
            }
            FragileMove::Spend(spend) => {
                self.behind_mut().spend(spend, &choice.words, play)?;
                self.settle_unless_answerable(play.sheets)
            }
            FragileMove::Done => self.settle(play.sheets),
        };
        Ok(vec![event])
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        if self.is_settled {
            Vec::new()
        } else if self.consent.is_complete() {
            vec![self.behind().roller.into()]
        } else {
            self.consent.waiting_for()
        }
    }

    /// Both sides have the same moves in turn, so a press counts only for the side that it was
    /// offered to.
    fn step(&self) -> usize {
        let is_target_behind = self.resolve.is_some() && self.takes_hold();
        usize::from(is_target_behind)
    }

    /// Once the target has rolled, calling it off would be a way out of losing.
    fn canceller(&self) -> Canceller {
        if self.consent.is_complete() {
            return Canceller::Nobody;
        }
        Canceller::Character(self.chanter())
    }

    fn occupies(&self) -> Option<CharacterId> {
        (!self.is_settled).then_some(self.chanter())
    }

    fn expire(&mut self, play: &mut Play) -> Result<Expiry<FragileEvent>, Refusal> {
        if !self.consent.is_complete() {
            return Ok(Expiry::Lapses);
        }
        let done = Choice::new(self.behind().roller, FragileMove::Done);
        self.play(done, play).map(Expiry::Lands)
    }

    fn keep_rolls(&self, sheets: &mut Sheets) {
        self.art.leave_standing(&art::for_an_aspect(), sheets);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Character;
    use crate::rules::common::testing::{Tabletop, extra, npc, pc};
    use crate::rules::fate::Benefit;
    use crate::text::Name;

    const INVOKE: FragileMove = FragileMove::Spend(Spend::Unnamed(Benefit::PlusTwo));

    fn sing(top: &mut Tabletop, faces: &str) -> Fragile {
        let [rain, target] = top.ids();
        top.dice(faces)
            .start(|play| Fragile::start(rain, target, Phrase::fitted("Dazed"), play))
    }

    fn against(target: Character) -> Tabletop {
        Tabletop::new([pc("Rain").with_fate("Art 3, Fate points 1"), target])
    }

    #[test]
    fn a_tie_goes_to_the_chanter_whose_side_gets_one_free_invoke() {
        let mut top = against(extra("Guard", &pc("Rain")).with_fate("Resolve 3"));
        let [rain, guard] = top.ids();
        assert!(sing(&mut top, "0 0 0 0  0 0 0 0").is_settled);
        let aspect = &top.sheets.scene.aspects[0];
        assert_eq!(
            (&aspect.on, aspect.maker()),
            (&Bearer::Character(guard), Some(rain))
        );
        assert_eq!((aspect.players.get(), aspect.foes.get()), (1, 0));
    }

    #[test]
    fn whoever_is_behind_may_spend_until_one_side_cannot() {
        let mut top = against(pc("Rian").with_fate("Will 2, Fate points 1"));
        let [rain, rian] = top.ids();
        let mut attempt = sing(&mut top, "0 0 0 0  0 0 0 0");
        top.play(&mut attempt, rian, FragileMove::Resist);
        assert_eq!(attempt.canceller(), Canceller::Nobody);
        assert_eq!(attempt.step(), 1);

        top.play(&mut attempt, rian, INVOKE);
        assert_eq!(attempt.waiting_for(&top.sheets), [rain.into()]);
        assert_eq!(attempt.step(), 0);

        top.play(&mut attempt, rain, INVOKE);
        assert!(attempt.is_settled && attempt.takes_hold());
    }

    #[test]
    fn it_waits_for_an_npc_who_has_nothing_to_spend() {
        let mut top = against(npc("Duke").with_fate("Resolve 1"));
        let [_, duke] = top.ids();
        let mut attempt = sing(&mut top, "0 0 0 0  0 0 0 0");
        top.play(&mut attempt, duke, FragileMove::Resist);
        assert_eq!(top.moves_of(&attempt, duke), [FragileMove::Done]);
    }

    #[test]
    fn time_lapses_it_before_the_target_answers_and_settles_it_after() {
        let mut top = against(pc("Rian").with_fate(""));
        let [_, rian] = top.ids();
        let mut attempt = sing(&mut top, "0 0 0 0  0 0 0 0");
        assert_eq!(top.run(|play| attempt.expire(play)), Ok(Expiry::Lapses));

        top.play(&mut attempt, rian, FragileMove::Resist);
        let expiry = top.run(|play| attempt.expire(play));
        assert!(matches!(expiry, Ok(Expiry::Lands(_))));
        assert_eq!(top.sheets.scene.aspects.len(), 1);
    }

    #[test]
    fn a_cancelled_roll_stands() {
        let mut top = against(pc("Rian"));
        sing(&mut top, "- - - -").keep_rolls(&mut top.sheets);
        assert_eq!(sing(&mut top, "+ + + +").art.total(), -1);
    }

    #[test]
    fn it_cannot_take_hold_while_the_chanter_competes_unaided() {
        let mut top = against(pc("Rian"));
        let [rain, rian] = top.ids();
        let mut attempt = sing(&mut top, "0 0 0 0");
        top.sheets.set_unaided(rain, Name::fitted("Duel"));
        let allowed = top.attempt(&mut attempt, rian, FragileMove::Allow, &[]);
        assert!(allowed.is_err());
    }
}
