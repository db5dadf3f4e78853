//! One of Fate's actions, from the roll through defence and invoking to what comes of it.
//!
//! One side has the floor at a time. The actor spends first and then each opponent, and whatever an
//! opponent spends gives the actor the floor again.

mod moves;
mod procedure;

use serde::{Deserialize, Serialize};

use super::{Advantage, Attack, Defence, Opposition, Treatment, Upshot, zones};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{
    Answer, Aspect, AspectKind, Bearer, Choice, Opening, Play, Procedure, Sheets, Window,
};
use crate::rules::fate::{ActionKind, HitMove, OpenRoll, Outcome, Rating, Spend};
use crate::text::{Name, Phrase};

const FULL_DEFENCE: i32 = 2;

/// What an action is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Getting past something.
    Overcome,
    /// Reaching a zone that a free move cannot.
    Reach(Name),
    /// Starting a consequence's recovery.
    Treat(Treatment),
    /// Making an aspect, or using one that is there.
    Advantage(Advantage),
    /// Doing harm.
    Attack(Attack),
}

/// A roll, and all that it is set against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// The actor's roll.
    pub roll: OpenRoll,
    /// What it is for.
    pub goal: Goal,
    /// What it is up against, which only an attack has more than one of.
    pub against: Vec<Opposition>,
    window: Window,
    /// The position of a target who has asked to take their hit ahead of the others.
    #[serde(default, skip_serializing_if = "is_default")]
    goes_first: Option<usize>,
}

/// What can be done in an action.
#[derive(Clone, Debug, PartialEq)]
pub enum ActionMove {
    /// Roll the best skill that may defend.
    Defend,
    /// Roll another skill to defend.
    DefendWith(Name),
    /// Type the skill, where the defenders have too many to list.
    DefendWithTyped,
    /// Let it come, at +0.
    Decline,
    /// Change one's own roll.
    Spend(Spend),
    /// Let one's roll, or what comes of it, stand.
    Done,
    /// Say whether it may be done to one's character, who gets no roll against it.
    Answer(Answer),
    /// Give each target an equal share of the total.
    SplitEvenly,
    /// Type each target's share.
    Split,
    /// Take 1 off a hit that has style, for a boost.
    TradeForBoost,
    /// Take one's hit now, without waiting for an earlier target.
    GoFirst,
    /// Deal with the hit, as its victim.
    Take(HitMove),
}

/// What happens in an action, each with the action as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionEvent {
    /// It has moved on, and still waits for somebody.
    WentOn(Action),
    /// All that comes of it is settled.
    Settled(Action),
}

/// Who has the floor.
#[derive(Clone, Copy, PartialEq)]
enum Floor {
    /// The actor, to spend and then to split their total.
    Splitter,
    /// Everyone who has yet to defend.
    Defenders,
    /// The actor, to spend.
    Actor,
    /// The opposition at this position, to spend and to take what comes.
    Opponent(usize),
    Nobody,
}

impl Action {
    /// Rolls for the actor, and then for each extra and NPC who defends.
    pub fn start(
        actor: CharacterId,
        rating: Rating,
        goal: Goal,
        mut against: Vec<Opposition>,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        let aimed_at = against.iter().filter_map(|opposition| opposition.who);
        play.sheets
            .scene
            .require_in_the_fight(&play.sheets[actor])?;
        for target in aimed_at.filter(|_| !matches!(goal, Goal::Treat(_))) {
            play.sheets
                .scene
                .require_in_the_fight(&play.sheets[target])?;
        }
        for opposition in &mut against {
            let has_no_roll = matches!(opposition.defence, Defence::Difficulty(_));
            let is_anothers = opposition.who.is_some_and(|who| !play.may_play(who));
            opposition.is_asked = has_no_roll && is_anothers;
        }
        let mut procedure = Self {
            roll: OpenRoll::new(actor, rating, play),
            goal,
            against,
            window: Window::default(),
            goes_first: None,
        };
        let events = procedure.go_on(play)?;
        Ok(Opening { procedure, events })
    }

    /// Who acts.
    pub fn actor(&self) -> CharacterId {
        self.roll.roller
    }

    /// The actor's total, or their share of it, less the opposition's, once that is known.
    pub fn shifts(&self, against: &Opposition) -> Option<i32> {
        Some(against.share.unwrap_or(self.roll.total()) - against.total()?)
    }

    /// Whether all that comes of it is settled.
    pub fn is_settled(&self) -> bool {
        self.against.iter().all(|one| one.upshot.is_some())
    }

    /// Whether anything has come of it so far.
    pub fn has_done_anything(&self) -> bool {
        let mut upshots = self.against.iter().filter_map(|one| one.upshot.as_ref());
        upshots.any(|upshot| *upshot != Upshot::default())
    }

    /// Whether the actor has yet to split their total.
    pub fn awaits_split(&self) -> bool {
        let is_split = matches!(&self.goal, Goal::Attack(attack) if attack.is_split);
        is_split && self.against.iter().any(|one| one.share.is_none())
    }

    /// The roll that a character can spend on.
    pub fn roll_of(&self, roller: CharacterId) -> &OpenRoll {
        let mut defences = self.against.iter().filter_map(Opposition::roll);
        defences
            .find(|open| open.roller == roller)
            .unwrap_or(&self.roll)
    }

    fn position_of(&self, who: CharacterId) -> Option<usize> {
        self.against.iter().position(|one| one.who == Some(who))
    }

    fn awaited(&self) -> impl Iterator<Item = (CharacterId, &[Name])> {
        self.against.iter().filter_map(|one| match &one.defence {
            Defence::Awaited(skills) => Some((one.who?, &skills[..])),
            _ => None,
        })
    }

    fn floor(&self, sheets: &Sheets) -> Floor {
        let Some(first_unsettled) = self.against.iter().position(|one| one.upshot.is_none()) else {
            return Floor::Nobody;
        };
        if self.awaits_split() {
            Floor::Splitter
        } else if self.awaited().next().is_some() {
            Floor::Defenders
        } else if self.could_gain_by_spending() && self.roll.is_open_in(&self.window, sheets) {
            Floor::Actor
        } else {
            Floor::Opponent(self.goes_first.unwrap_or(first_unsettled))
        }
    }

    /// A total is fixed once it is split or has hit somebody, and only an attack gains from more
    /// than style.
    fn could_gain_by_spending(&self) -> bool {
        let is_fixed = |one: &Opposition| one.share.is_some() || one.upshot.is_some();
        let has_style = |one| self.shifts(one).map(Outcome::of) == Some(Outcome::Style);
        let is_attack = matches!(self.goal, Goal::Attack(_));
        !self.against.iter().any(is_fixed) && (is_attack || !self.against.iter().all(has_style))
    }

    /// Whether a defender has not yet won, and has something to spend.
    fn may_answer(&self, against: &Opposition, sheets: &Sheets) -> bool {
        let has_lost = self.shifts(against).is_some_and(|shifts| shifts >= 0);
        has_lost
            && against
                .roll()
                .is_some_and(|open| open.is_open_in(&self.window, sheets))
    }

    /// Whether what comes of it against one opposition has to wait for that character's player.
    fn waits_for_opponent(&self, against: &Opposition, play: &Play) -> bool {
        let Some(who) = against.who else {
            return false;
        };
        if self.may_answer(against, play.sheets) {
            return true;
        }
        if let Some(hit) = self.pending_hit(against, play.sheets) {
            let may_yet_trade = self.may_trade(play.sheets) && self.window == Window::default();
            let is_own_extra = play.sheets[who].is_extra() && play.plays(who);
            return hit.leaves_a_choice(play.sheets) || !is_own_extra || may_yet_trade;
        }
        let succeeds = self.shifts(against).is_some_and(|shifts| shifts >= 0);
        against.is_asked && succeeds
    }

    /// Takes every step that needs nobody's choice.
    fn go_on(&mut self, play: &mut Play) -> Result<Vec<ActionEvent>, Refusal> {
        if !self.awaits_split() {
            let defends_by_itself = |id| play.sheets[id].is_extra() || play.sheets[id].is_npc();
            let defenders = self.awaited().map(|(id, _)| id);
            for defender in Vec::from_iter(defenders.filter(|&id| defends_by_itself(id))) {
                self.defend(defender, None, play);
            }
        }
        while let Floor::Opponent(at) = self.floor(play.sheets) {
            if self.waits_for_opponent(&self.against[at], play) {
                break;
            }
            self.settle(at, None, play)?;
        }
        Ok(vec![if self.is_settled() {
            ActionEvent::Settled(self.clone())
        } else {
            ActionEvent::WentOn(self.clone())
        }])
    }

    /// Rolls `skill`, or else the best that may defend.
    fn defend(&mut self, defender: CharacterId, skill: Option<&Name>, play: &mut Play) {
        let sheet = &play.sheets[defender];
        let usual = self.awaited().find(|(id, _)| *id == defender);
        let skills = skill.map_or(
            usual.map_or(&[][..], |(_, skills)| skills),
            std::slice::from_ref,
        );
        let ratings = skills
            .iter()
            .map(|skill| sheet.rating_to(ActionKind::Defend, skill.as_str()));
        let mut rating = ratings.rev().max_by_key(Rating::total).unwrap_or_default();
        if play
            .sheets
            .turns
            .as_ref()
            .is_some_and(|turns| turns.defending.contains(&defender))
        {
            rating = rating.plus("Full defence", FULL_DEFENCE);
        }
        if let Some(at) = self.position_of(defender) {
            let open = OpenRoll::new(defender, rating, play).numbered(at + 1);
            self.against[at].defence = Defence::Rolled(open);
        }
    }

    /// Settles it against one opposition. `taken` is how the victim of a hit chose to take it.
    fn settle(
        &mut self,
        at: usize,
        taken: Option<Choice<HitMove>>,
        play: &mut Play,
    ) -> Result<(), Refusal> {
        let against = &self.against[at];
        let outcome = Outcome::of(self.shifts(against).unwrap_or_default());
        let actor = self.actor();
        let mut upshot = match &self.goal {
            Goal::Attack(attack) => self.strike(attack, against, taken, play)?,
            Goal::Advantage(advantage) => advantage.create(actor, outcome, play.sheets),
            Goal::Treat(treatment) if outcome != Outcome::Fail => treatment.apply(play.sheets),
            Goal::Reach(zone) if outcome != Outcome::Fail => {
                zones::arrive(actor, zone, play.sheets)
            }
            Goal::Overcome | Goal::Treat(_) | Goal::Reach(_) => Upshot::default(),
        };
        let is_overcome = !matches!(self.goal, Goal::Attack(_) | Goal::Advantage(_));
        if is_overcome && outcome == Outcome::Style {
            upshot.boost = Some(give_boost(actor, None, play.sheets));
        }
        if upshot != Upshot::default() {
            play.ledger.make_final();
        }
        self.against[at].upshot = Some(upshot);
        self.goes_first = None;
        Ok(())
    }

    fn spend(
        &mut self,
        roller: CharacterId,
        spend: &Spend,
        words: &[String],
        play: &mut Play,
    ) -> Result<(), Refusal> {
        let defence = self
            .position_of(roller)
            .map(|at| &mut self.against[at].defence);
        match defence {
            Some(Defence::Rolled(open)) => open.spend(spend, words, play)?,
            _ => self.roll.spend(spend, words, play)?,
        }
        self.window.reopen();
        Ok(())
    }

    fn take(&mut self, choice: Choice<HitMove>, play: &mut Play) -> Result<(), Refusal> {
        let Some(at) = self.position_of(choice.character()) else {
            return Ok(());
        };
        match self.against[at]
            .upshot
            .as_mut()
            .and_then(|upshot| upshot.hit.as_mut())
        {
            Some(landed) => landed.play(choice, play).map(drop),
            None => self.settle(at, Some(choice), play),
        }
    }

    fn refuse(&mut self, character: CharacterId) {
        if let Some(at) = self.position_of(character) {
            self.against[at].upshot = Some(Upshot {
                was_refused: true,
                ..Upshot::default()
            });
        }
    }

    fn done(&mut self, character: CharacterId, play: &mut Play) -> Result<(), Refusal> {
        match self.floor(play.sheets) {
            Floor::Opponent(at) => {
                self.settle(self.position_of(character).unwrap_or(at), None, play)?
            }
            _ => self.window.pass(character),
        }
        Ok(())
    }
}

/// Gives a character's side a boost, and returns that character.
pub(super) fn give_boost(
    earner: CharacterId,
    name: Option<&Phrase>,
    sheets: &mut Sheets,
) -> CharacterId {
    let unnamed = Phrase::fitted(&format!("{}'s edge", sheets[earner].name.as_str()));
    let boost = Aspect::new(
        name.cloned().unwrap_or(unnamed),
        Bearer::Scene,
        AspectKind::Boost,
    );
    let side = sheets.scene.side_of(&sheets[earner]);
    sheets.scene.grant(boost, side, 1);
    earner
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};

    #[test]
    fn overcoming_with_style_gives_a_boost_and_needs_no_done() {
        let mut top = Tabletop::new([pc("Rian").with_fate("Fate points 3")]);
        let [rian] = top.ids();
        let mut overcome = |faces| {
            let against = vec![Opposition::of(1)];
            top.dice(faces)
                .start(|play| Action::start(rian, Rating::default(), Goal::Overcome, against, play))
        };
        assert!(!overcome("+ + + 0").is_settled());
        assert!(overcome("+ + + +").is_settled());
        assert_eq!(top.sheets.scene.aspects[0].kind, AspectKind::Boost);
    }
}
