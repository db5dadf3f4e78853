//! A check of any skill, plain or resisted.

use serde::{Deserialize, Serialize};

use super::opposed::MAIN_ROLL;
use super::{
    BASH_AND_HOLD, Check, MELEE, OpposedCheck, OpposedEvent, OpposedMove, Pool, RESIST, Skill,
};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Answer, Choice, Expiry, Opening, Play, Procedure, Seat, Sheets};
use crate::text::Name;

/// What a character sets out to check.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// Who rolls.
    pub roller: CharacterId,
    /// The skill.
    pub skill: Name,
    /// The pool that the roller says the skill draws on.
    pub pool: Option<Pool>,
    /// Bonus dice less penalty dice.
    pub extra_dice: i32,
    /// Whether they buy their bonus die before the roll, as they must under penalty dice.
    pub buys_die: bool,
    /// Who may resist.
    pub targets: Vec<CharacterId>,
    /// The skill that they resist with.
    pub resisted_with: Name,
    /// A Success Level that it must match.
    pub level_to_match: Option<i32>,
}

impl Attempt {
    /// Two dice and a skill, against nobody.
    pub fn plain(roller: CharacterId, skill: Name) -> Self {
        Self {
            roller,
            skill,
            pool: None,
            extra_dice: 0,
            buys_die: false,
            targets: Vec::new(),
            resisted_with: Name::fitted(RESIST),
            level_to_match: None,
        }
    }

    /// An Arcane Skill has its own pool. Any other draws on whichever the roller names.
    fn pool(&self) -> Result<Option<Pool>, Refusal> {
        let own = self.skill.variant().map(Skill::pool);
        match (own, self.pool) {
            (Some(own), Some(given)) if own != given => {
                refuse!("{} always draws on {own}.", self.skill)
            }
            (None, None) if self.buys_die => {
                refuse!("To `buy` a die for {}, name its `pool`.", self.skill)
            }
            _ => Ok(own.or(self.pool)),
        }
    }
}

/// A check, which changes no sheet by itself. With no targets, its result stands whether or not
/// anyone says `Done`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SkillCheck {
    /// The dice, and who resists them.
    pub opposed: OpposedCheck,
    /// A Success Level that it must match.
    pub level_to_match: Option<i32>,
    is_settled: bool,
    /// Whether its damage has been dealt, or its roller has moved on without dealing it.
    #[serde(default, skip_serializing_if = "is_default")]
    is_spent: bool,
}

/// What can be done to a skill check.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CheckMove {
    /// Choose or spend on it.
    Opposed(OpposedMove),
    /// The roller deals its Success Level, and this much more for a weapon, to those it overcame.
    Deal {
        /// What the weapon adds.
        weapon: i32,
    },
}

/// What happens to a skill check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkillCheckEvent {
    /// The dice fell, and this is how it then stood.
    Rolled(Box<SkillCheck>),
    /// One side chose or spent.
    Opposed(OpposedEvent),
    /// It has its result, after some such choice.
    Settled(Box<SkillCheck>),
    /// The roller means it to do this much damage, which each target then takes on a card.
    Struck(i32),
}

impl SkillCheck {
    /// Rolls the dice.
    pub fn start(attempt: Attempt, play: &mut Play) -> Result<Opening<Self>, Refusal> {
        let die_from = attempt.pool()?.filter(|_| attempt.buys_die);
        let check = Check::roll_for(
            attempt.roller,
            &attempt.skill,
            attempt.extra_dice,
            die_from,
            MAIN_ROLL,
            play,
        )?;
        Self::start_with(attempt, check, play)
    }

    /// Begins with the roller's dice already fallen.
    pub(super) fn start_with(
        attempt: Attempt,
        check: Check,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        let roller = attempt.roller;
        let pool = attempt.pool()?;
        let consent = OpposedCheck::ask(roller, &attempt.targets, Answer::No, play);
        let mut opposed =
            OpposedCheck::new(roller, attempt.skill, pool, attempt.resisted_with, consent);
        opposed.take_roll(check, play);
        let procedure = Self {
            is_settled: opposed.is_settled(play.sheets),
            opposed,
            level_to_match: attempt.level_to_match,
            is_spent: false,
        };
        let events = vec![SkillCheckEvent::Rolled(procedure.clone().into())];
        Ok(Opening { procedure, events })
    }

    /// Whether it reaches any level that it had to match.
    pub fn matches_level(&self) -> bool {
        let level = self.opposed.level().get();
        self.level_to_match.is_none_or(|least| level >= least)
    }

    fn has_targets(&self) -> bool {
        !self.opposed.consent.asked().is_empty()
    }

    /// Those whom it would hurt, which is never the roller.
    pub fn victims(&self) -> Vec<CharacterId> {
        let mut victims = self.opposed.overcome();
        victims.retain(|&id| id != self.opposed.roller && self.matches_level());
        victims
    }

    fn may_yet_deal(&self) -> bool {
        !self.is_spent && !self.victims().is_empty()
    }

    /// A grown weapon always counts hand to hand, and with any other skill the roller chooses.
    fn ways_to_deal(&self, sheets: &Sheets) -> Vec<CheckMove> {
        let is_won = self.is_settled || self.opposed.is_past_resisting(sheets);
        if !is_won || !self.may_yet_deal() {
            return Vec::new();
        }
        let skill = &self.opposed.skill;
        let weapon = sheets[self.opposed.roller].arcane().body.weapon();
        let mut weapons = vec![weapon];
        if weapon > 0 && !skill.is(MELEE) && !skill.is(BASH_AND_HOLD) {
            weapons.insert(0, 0);
        }
        weapons
            .into_iter()
            .map(|weapon| CheckMove::Deal { weapon })
            .collect()
    }

    /// With no targets the dice have told the result already, so settling adds no event.
    fn settle(&mut self) -> Vec<SkillCheckEvent> {
        let was_settled = std::mem::replace(&mut self.is_settled, true);
        if was_settled || !self.has_targets() {
            return Vec::new();
        }
        vec![SkillCheckEvent::Settled(self.clone().into())]
    }

    fn settle_if_ready(&mut self, sheets: &Sheets) -> Vec<SkillCheckEvent> {
        if !self.opposed.is_settled(sheets) {
            return Vec::new();
        }
        self.settle()
    }
}

impl Procedure for SkillCheck {
    type Move = CheckMove;
    type Event = SkillCheckEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, CheckMove)> {
        let roller = Seat::from(self.opposed.roller);
        let ways = self.ways_to_deal(sheets).into_iter();
        let mut moves: Vec<_> = ways.map(|way| (roller, way)).collect();
        if !self.is_settled {
            let on_the_dice = self.opposed.moves(sheets).into_iter();
            moves.extend(on_the_dice.map(|(seat, chosen)| (seat, CheckMove::Opposed(chosen))));
        }
        moves
    }

    fn play(
        &mut self,
        choice: Choice<CheckMove>,
        play: &mut Play,
    ) -> Result<Vec<SkillCheckEvent>, Refusal> {
        let mut events = Vec::new();
        match choice.chosen {
            CheckMove::Opposed(chosen) => {
                let event = self.opposed.play(choice.character(), chosen, play)?;
                events.extend(event.map(SkillCheckEvent::Opposed));
                events.extend(self.settle_if_ready(play.sheets));
            }
            CheckMove::Deal { weapon } => {
                self.is_spent = true;
                events.extend(self.settle());
                events.push(SkillCheckEvent::Struck(self.opposed.level().get() + weapon));
            }
        }
        Ok(events)
    }

    fn waiting_for(&self, sheets: &Sheets) -> Vec<Seat> {
        if self.is_settled || !self.has_targets() {
            return Vec::new();
        }
        self.opposed.waiting_for(sheets)
    }

    fn open_rolls(&self) -> Vec<CharacterId> {
        if self.is_settled {
            return Vec::from_iter(self.may_yet_deal().then_some(self.opposed.roller));
        }
        self.opposed.open_rolls()
    }

    fn close_roll(
        &mut self,
        roller: CharacterId,
        play: &mut Play,
    ) -> Result<Vec<SkillCheckEvent>, Refusal> {
        self.is_spent |= roller == self.opposed.roller;
        self.opposed.close_roll(roller);
        Ok(self.settle_if_ready(play.sheets))
    }

    fn expire(&mut self, _: &mut Play) -> Result<Expiry<SkillCheckEvent>, Refusal> {
        if !self.opposed.undecided().is_empty() {
            return Ok(Expiry::Lapses);
        }
        self.is_spent = true;
        Ok(Expiry::Lands(self.settle()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};

    fn under_a_penalty_die(buys_die: bool) -> (Tabletop, SkillCheck) {
        let mut top = Tabletop::new([pc("Vex").with_arcane("Destruction 3, Vigor 2")]);
        let [vex] = top.ids();
        let attempt = Attempt {
            extra_dice: -1,
            buys_die,
            ..Attempt::plain(vex, Skill::Destruction.name())
        };
        top.dice("6 5 1");
        let check = top.start(|play| SkillCheck::start(attempt, play));
        (top, check)
    }

    #[test]
    fn no_die_can_be_bought_after_a_penalised_roll() {
        let (top, check) = under_a_penalty_die(false);
        assert_eq!(check.moves(&top.sheets), []);
        assert_eq!(check.opposed.check.unwrap().total(), 9);
    }

    #[test]
    fn a_die_that_is_bought_first_cancels_a_penalty_die_and_is_the_only_one() {
        let (top, check) = under_a_penalty_die(true);
        let [vex] = top.ids();
        assert_eq!(top.sheets[vex].arcane().body.points(Pool::Vigor), 1);
        assert_eq!(check.moves(&top.sheets), []);
        assert_eq!(check.opposed.check.unwrap().total(), 14);
    }
}
