//! A Fate roll that can still be spent on. Every procedure that rolls Fate dice keeps these.

use serde::{Deserialize, Serialize};

use super::invoking::{next_point, own_free_invoke};
use super::{
    Benefit, Bonus, FateResource, InReach, Purpose, Rating, Roll, StandingRolls, aspects_in_reach,
};
use crate::bounded::is_default;
use crate::ids::{ChannelId, CharacterId};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Character, PaidFor, Play, RollAid, Sheets, Window};
use crate::text::{Name, Phrase, fold, listed};

/// One way to change a roll after the dice.
#[derive(Clone, Debug, PartialEq)]
pub enum Spend {
    /// An invoke of no aspect in particular: a free one that is the roller's own, and else a Fate
    /// point.
    Unnamed(Benefit),
    /// An invoke of an aspect in reach, for +2.
    Named(Phrase),
    /// An invoke of an aspect that the player types in.
    Typed(Benefit),
    /// Something that the roller carries, for +2.
    Aid(Name),
    /// A stunt of the rolled skill, or a bonus like one, which costs nothing.
    Stunt(Name, i32),
}

impl Spend {
    /// Whether it rolls the dice again, and so could lower the total.
    pub fn is_reroll(&self) -> bool {
        match self {
            Self::Unnamed(benefit) | Self::Typed(benefit) => *benefit == Benefit::Reroll,
            Self::Named(_) | Self::Aid(_) | Self::Stunt(..) => false,
        }
    }
}

/// A roll with its roller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenRoll {
    /// Who rolled.
    pub roller: CharacterId,
    /// The dice and all that has been done to them.
    pub roll: Roll,
    /// Tells it from the procedure's other rolls in the ledger.
    #[serde(default, skip_serializing_if = "is_default")]
    pub number: usize,
    /// Whether it is an earlier roll that stood, and not a new one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub was_standing: bool,
    /// The channel in whose scene it stood, if that is not this one's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stood_in: Option<ChannelId>,
}

impl OpenRoll {
    /// Rolls the dice.
    pub fn new(roller: CharacterId, rating: Rating, play: &mut Play) -> Self {
        Self {
            roller,
            roll: Roll::new(rating, play.dice),
            number: 0,
            was_standing: false,
            stood_in: None,
        }
    }

    /// Takes up the roll that stands for this purpose, or rolls the dice if none does.
    pub fn new_or_standing(
        roller: CharacterId,
        rating: Rating,
        purpose: &Purpose,
        play: &mut Play,
    ) -> Self {
        let here = play.sheets.scene.channel;
        match StandingRolls::take(&mut play.sheets[roller], purpose, &rating, here) {
            Some((roll, channel)) => Self {
                stood_in: (channel != here).then_some(channel),
                roller,
                roll,
                number: 0,
                was_standing: true,
            },
            None => Self::new(roller, rating, play),
        }
    }

    /// The same roll under another number, for a procedure that has several.
    pub fn numbered(self, number: usize) -> Self {
        Self { number, ..self }
    }

    /// Leaves the roll on its roller's sheet, so that starting again does not roll again.
    pub fn leave_standing(&self, purpose: &Purpose, sheets: &mut Sheets) {
        let channel = self.stood_in.unwrap_or(sheets.scene.channel);
        StandingRolls::keep(&mut sheets[self.roller], purpose, &self.roll, channel);
    }

    /// The result on the ladder.
    pub fn total(&self) -> i32 {
        self.roll.total()
    }

    /// All that the roller could spend on it now.
    pub fn spends(&self, sheets: &Sheets) -> Vec<Spend> {
        let roller = &sheets[self.roller];
        let has_points = next_point(self.roller, sheets).is_some();
        let mut spends = Vec::new();
        for bonus in self.unused_bonuses(roller) {
            spends.push(Spend::Stunt(bonus.name, bonus.amount));
        }
        if has_points || own_free_invoke(self.roller, sheets).is_some() {
            spends.extend(Benefit::BOTH.map(Spend::Unnamed));
        }
        if sheets.unaided_in(self.roller).is_none() {
            spends.extend(self.unused_aids(roller).map(|aid| Spend::Aid(aid.name)));
        }

        let in_reach = aspects_in_reach(self.roller, sheets);
        for aspect in &in_reach {
            if aspect.free_invokes > 0 || (has_points && !self.has_paid_for(&aspect.name)) {
                spends.push(Spend::Named(aspect.name.clone()));
            }
        }
        if has_points {
            spends.push(Spend::Typed(Benefit::PlusTwo));
        }
        if has_points || in_reach.iter().any(|aspect| aspect.free_invokes > 0) {
            spends.push(Spend::Typed(Benefit::Reroll));
        }
        spends
    }

    /// Whether `window` still waits for this roll's roller.
    pub fn is_open_in(&self, window: &Window, sheets: &Sheets) -> bool {
        let can_spend = !self.spends(sheets).is_empty();
        window.is_open_to(&sheets[self.roller], can_spend)
    }

    /// Pays for one of [`OpenRoll::spends`], and changes the roll. `words` has a typed aspect.
    pub fn spend(
        &mut self,
        spend: &Spend,
        words: &[String],
        play: &mut Play,
    ) -> Result<(), Refusal> {
        let roller = &play.sheets[self.roller];
        match spend {
            Spend::Unnamed(benefit) => {
                let free = own_free_invoke(self.roller, play.sheets);
                let aspect = free.map(|name| self.meant_by(name, play.sheets));
                self.invoke(*benefit, aspect, play)
            }
            Spend::Named(name) => {
                let aspect = self.meant_by(name, play.sheets);
                self.invoke(Benefit::PlusTwo, Some(aspect), play)
            }
            Spend::Typed(benefit) => {
                let typed = Phrase::new(&words.concat(), "The aspect")?;
                let aspect = self.meant_by(&typed, play.sheets);
                self.invoke(*benefit, Some(aspect), play)
            }
            Spend::Aid(name) => {
                let Some(aid) = self.unused_aids(roller).find(|aid| aid.name == *name) else {
                    refuse!("{name} cannot be used on this roll.");
                };
                play.pay(self.roller, aid.resource, 1, PaidFor::Roll(self.number))?;
                let source = Phrase::fitted(name.as_str());
                self.roll
                    .invoke(Benefit::PlusTwo, Some(source), false, play.dice);
                Ok(())
            }
            Spend::Stunt(name, bonus) => {
                self.roll.rating = self.roll.rating.clone().plus(name.as_str(), *bonus);
                Ok(())
            }
        }
    }

    /// The aspect in reach with this name, or the only one whose name has it in it. Anything else
    /// is an aspect that Thrum has not been told of.
    fn meant_by(&self, typed: &Phrase, sheets: &Sheets) -> InReach {
        let mut candidates = aspects_in_reach(self.roller, sheets);
        let part = fold(typed.as_str());
        if candidates.iter().any(|aspect| aspect.name.is(typed)) {
            candidates.retain(|aspect| aspect.name.is(typed));
        } else {
            candidates.retain(|aspect| fold(aspect.name.as_str()).contains(&part));
        }
        match <[InReach; 1]>::try_from(candidates) {
            Ok([only]) => only,
            Err(_) => InReach::plain(typed, None),
        }
    }

    /// Uses a free invoke of the aspect if there is one. Otherwise it takes a Fate point, which a
    /// named aspect accepts once a roll.
    fn invoke(
        &mut self,
        benefit: Benefit,
        aspect: Option<InReach>,
        play: &mut Play,
    ) -> Result<(), Refusal> {
        let paid_for = PaidFor::Roll(self.number);
        let free = aspect.as_ref().and_then(|aspect| aspect.next_free.clone());
        let is_paid = free.is_none();
        let resource = match free {
            Some(free) => free,
            None => self.point_for(aspect.as_ref(), play.sheets)?,
        };

        play.pay(self.roller, resource, 1, paid_for)?;
        let victim = aspect.as_ref().and_then(|aspect| aspect.on_another);
        if let Some(victim) = victim.filter(|_| is_paid) {
            play.pay(self.roller, FateResource::OwedTo(victim), 1, paid_for)?;
        }
        let source = aspect.map(|aspect| aspect.name);
        self.roll.invoke(benefit, source, is_paid, play.dice);
        Ok(())
    }

    fn point_for(
        &self,
        aspect: Option<&InReach>,
        sheets: &Sheets,
    ) -> Result<FateResource, Refusal> {
        if let Some(InReach { name, .. }) = aspect.filter(|aspect| self.has_paid_for(&aspect.name))
        {
            refuse!("{name} has been paid for on this roll already. Name another aspect.")
        }
        if let Some(point) = next_point(self.roller, sheets) {
            return Ok(point);
        }
        let mut free = aspects_in_reach(self.roller, sheets);
        free.retain(|aspect| aspect.free_invokes > 0);
        if free.is_empty() {
            refuse!("{} has no Fate points.", sheets[self.roller].name);
        }
        let names = listed(free.iter().map(|aspect| &aspect.name).take(5), "or");
        refuse!("That takes a Fate point, and there are none. Name {names}, for a free invoke.")
    }

    fn has_paid_for(&self, aspect: &Phrase) -> bool {
        self.roll
            .invokes_of(aspect.as_str())
            .any(|used| used.is_paid)
    }

    /// The stunts of the rolled skill, and whatever else on the sheet works as one.
    fn unused_bonuses(&self, roller: &Character) -> Vec<Bonus> {
        let rating = &self.roll.rating;
        let mut bonuses = Vec::new();
        for stunt in &roller.fate().stunts {
            if rating.suits(stunt) && stunt.bonus.get() > 0 {
                bonuses.push(Bonus {
                    name: stunt.name.clone(),
                    amount: stunt.bonus.get(),
                });
            }
        }
        for page in roller.pages.each() {
            bonuses.extend(
                rating
                    .skill_names()
                    .flat_map(|skill| page.bonuses_on(skill)),
            );
        }
        bonuses.retain(|bonus| rating.bonuses.iter().all(|used| used.name != bonus.name));
        bonuses
    }

    fn unused_aids(&self, roller: &Character) -> impl Iterator<Item = RollAid> + use<> {
        let mut aids = roller.roll_aids();
        aids.retain(|aid| {
            self.roll
                .invokes_of(aid.name.as_str())
                .all(|used| used.is_paid)
        });
        aids.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, pc};
    use crate::rules::common::time::Term;
    use crate::rules::common::{Aspect, AspectKind, Side};

    fn roll_fight(top: &mut Tabletop, roller: CharacterId, faces: &str) -> OpenRoll {
        let rating = top.sheets[roller].rating("Fight");
        top.dice(faces)
            .run(|play| OpenRoll::new(roller, rating, play))
    }

    #[test]
    fn a_stunt_is_free_and_counts_once() {
        let rian = pc("Rian").with_fate("Fight 4, Fate points 0");
        let mut top = Tabletop::new([rian
            .with_stunt("Backstab", "Fight")
            .with_stunt("Diver", "Athletics")]);
        let [rian] = top.ids();
        let mut roll = roll_fight(&mut top, rian, "0 0 0 0");
        let backstab = Spend::Stunt(Name::fitted("Backstab"), 2);
        assert_eq!(roll.total(), 4);
        assert_eq!(roll.spends(&top.sheets), std::slice::from_ref(&backstab));

        top.run(|play| roll.spend(&backstab, &[], play)).unwrap();
        assert_eq!(roll.total(), 6);
        assert_eq!(roll.spends(&top.sheets), []);
    }

    #[test]
    fn an_aspect_is_paid_for_once_a_roll_and_a_reroll_replaces_the_dice() {
        let mut top = Tabletop::new([pc("Rian").with_fate("Fight 1")]);
        let [rian] = top.ids();
        let mut roll = roll_fight(&mut top, rian, "- - - -  + + 0 0");
        let typed = Spend::Typed(Benefit::Reroll);
        top.run(|play| roll.spend(&typed, &["Bold".into()], play))
            .unwrap();
        assert_eq!(roll.total(), 3);
        assert!(
            top.run(|play| roll.spend(&typed, &["bold".into()], play))
                .is_err()
        );
        assert_eq!(top.sheets[rian].fate().points.get(), 2);
    }

    #[test]
    fn a_free_invoke_is_used_before_a_point_and_takes_a_fragile_aspect_with_it() {
        let mut top = Tabletop::new([pc("Rian").with_fate("")]);
        let [rian] = top.ids();
        let dazed = Aspect {
            kind: AspectKind::Boost,
            ..Aspect::made_by(&top.sheets[rian], "Dazed", Term::Scene)
        };
        top.sheets.scene.grant(dazed, Side::Players, 1);
        let mut roll = roll_fight(&mut top, rian, "0 0 0 0");
        let invoke = Spend::Unnamed(Benefit::PlusTwo);
        top.run(|play| roll.spend(&invoke, &[], play)).unwrap();
        assert_eq!(roll.total(), 2);
        assert_eq!(top.sheets[rian].fate().points.get(), 3);
        assert!(top.sheets.scene.aspects.is_empty());
    }
}
