//! One check, those who resist it, and what each side may spend after the dice. Castings and plain
//! checks share it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Check, Level, Pool};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{
    Answer, Character, CharacterKind, Consent, PaidFor, Play, Seat, Sheets, Window,
};
use crate::text::Name;

/// What the ledger calls the roller's check, and those that are rolled to resist it.
pub(super) const MAIN_ROLL: PaidFor = PaidFor::Roll(0);

/// A check, and the targets who may resist it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpposedCheck {
    /// Who makes it.
    pub roller: CharacterId,
    /// The skill that they roll.
    pub skill: Name,
    /// The skill's pool. Where that is not known, any pool may buy the bonus die.
    pub pool: Option<Pool>,
    /// The roller's dice, once they have fallen.
    pub check: Option<Check>,
    /// The skill that the targets resist with.
    pub resisted_with: Name,
    /// The targets. Those who say yes allow it, and those who say no resist.
    pub consent: Consent,
    /// The dice of those who have resisted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resistance: Vec<Resistance>,
    /// Whether the roller can raise the level, or has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub magical_effect: MagicalEffect,
    /// Whom a dropped or hurled mass would harm.
    #[serde(default, skip_serializing_if = "is_default")]
    pub impact: Impact,
    /// Whether it is magic that a friend may be allowed for good.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_harmless: bool,

    #[serde(default, skip_serializing_if = "is_default")]
    window: Window,
}

/// One target's roll to resist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resistance {
    /// Who rolled it.
    pub target: CharacterId,
    /// Their dice.
    pub check: Check,
}

/// Where a check stands with the Secret of Magical Effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MagicalEffect {
    /// It is no casting, or the caster lacks the Secret.
    #[default]
    Unavailable,
    /// A point from this pool would raise a success.
    Available(Pool),
    /// It has raised the level.
    Bought,
}

/// Whom Speed and Create Mass harm. They always harm a target who resists and fails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Impact {
    /// Nothing is dropped or hurled.
    #[default]
    Absent,
    /// A target who allows it is unhurt.
    SparesTheWilling,
    /// A target who allows it is hurt too.
    HarmsTheWilling,
}

/// What the two sides can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OpposedMove {
    /// A target opposes it.
    Resist,
    /// A target is willing.
    Allow,
    /// A target is willing, and will be whenever this roller's magic is harmless.
    AlwaysAllow,

    /// Either side buys one bonus die, with a point from this pool.
    BuyDie(Pool),
    /// The roller buys Magical Effect.
    Raise,
    /// The roller means harm to the willing too, who are then asked again.
    HarmTheWilling,
    /// Either side is content with the dice.
    Done,
}

/// What happens after the roller's dice have fallen, or while they wait to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OpposedEvent {
    /// A target is willing.
    Allowed(CharacterId),
    /// A target will resist, once there is a roll to resist.
    Refused(CharacterId),
    /// A target has rolled to resist.
    Resisted {
        /// The skill that they rolled.
        skill: Name,
        /// Who they are, with their dice.
        resistance: Resistance,
    },
    /// Somebody has bought a bonus die.
    BoughtDie {
        /// Who bought it.
        buyer: CharacterId,
        /// The skill that they rolled.
        skill: Name,
        /// Their dice, with the new one.
        check: Check,
    },
    /// Magical Effect has raised the level.
    Raised {
        /// Who bought it.
        roller: CharacterId,
        /// The new level.
        level: Level,
    },
    /// The roller means harm to the willing too.
    MeantHarm(CharacterId),
}

impl OpposedCheck {
    /// A check that has yet to be rolled, against the targets whom `consent` asks.
    pub(super) fn new(
        roller: CharacterId,
        skill: Name,
        pool: Option<Pool>,
        resisted_with: Name,
        consent: Consent,
    ) -> Self {
        Self {
            roller,
            skill,
            pool,
            check: None,
            resisted_with,
            consent,
            resistance: Vec::new(),
            magical_effect: MagicalEffect::Unavailable,
            impact: Impact::Absent,
            is_harmless: false,
            window: Window::default(),
        }
    }

    /// Asks the targets. Those whom the mover plays give `own_answer` at once, and nobody resists
    /// their own check.
    pub(super) fn ask(
        roller: CharacterId,
        targets: &[CharacterId],
        own_answer: Answer,
        play: &Play,
    ) -> Consent {
        Consent::ask(targets.iter().copied(), |target| {
            if target == roller {
                return Some(Answer::Yes);
            }
            play.plays(target).then_some(own_answer)
        })
    }

    /// Notes that it is harmless, and so needs no answer from those who always allow the roller.
    pub(super) fn mark_harmless(&mut self, sheets: &Sheets) {
        self.is_harmless = true;
        for target in self.consent.pending() {
            if sheets[target].always_allows(self.roller) {
                self.consent.record(target, Answer::Yes);
            }
        }
    }

    /// Takes the roller's dice. Each target who has chosen to resist then rolls.
    pub(super) fn take_roll(&mut self, check: Check, play: &mut Play) {
        self.check = Some(check);
        for target in self.consent.who_said(Answer::No) {
            self.roll_resistance(target, play);
        }
    }

    fn roll_resistance(&mut self, target: CharacterId, play: &mut Play) -> Resistance {
        let score = play.sheets[target].arcane_score(&self.resisted_with);
        let check = Check::roll(score, 0, play.dice);
        let resistance = Resistance { target, check };
        self.resistance.push(resistance.clone());
        resistance
    }

    /// A target's dice, if they have resisted.
    pub fn resistance_of(&self, target: CharacterId) -> Option<&Check> {
        let found = self.resistance.iter().find(|one| one.target == target)?;
        Some(&found.check)
    }

    fn check_of(&self, character: CharacterId) -> Option<&Check> {
        if character == self.roller {
            return self.check.as_ref();
        }
        self.resistance_of(character)
    }

    /// The roller's Success Level. Magical Effect raises this, and never the total.
    pub fn level(&self) -> Level {
        let level = self.check.as_ref().map_or(Level::FAILURE, Check::level);
        match self.magical_effect {
            MagicalEffect::Bought => level.raised().unwrap_or(level),
            MagicalEffect::Available(_) | MagicalEffect::Unavailable => level,
        }
    }

    /// Whether it succeeds with a higher total than any that this target rolled. A tie goes to the
    /// target.
    pub fn overcomes(&self, target: CharacterId) -> bool {
        let check = self.check.as_ref();
        check.is_some_and(|check| check.beats(self.resistance_of(target)))
    }

    /// The targets that it overcomes.
    pub fn overcome(&self) -> Vec<CharacterId> {
        let mut targets = self.consent.asked();
        targets.retain(|&target| self.overcomes(target));
        targets
    }

    /// Whether it succeeds, and if it has targets, overcomes any of them.
    pub fn prevails(&self) -> bool {
        let is_unopposed = self.consent.asked().is_empty();
        self.level().is_success() && (is_unopposed || !self.overcome().is_empty())
    }

    /// Whether a dropped or hurled mass leaves this target unhurt.
    pub fn spares(&self, target: CharacterId) -> bool {
        let is_willing = self.consent.answer_of(target) == Some(Answer::Yes);
        is_willing && self.impact == Impact::SparesTheWilling
    }

    /// The targets who must still choose. Nobody is asked to resist a check that has failed.
    pub fn undecided(&self) -> Vec<CharacterId> {
        if self.check.is_some() && !self.level().is_success() {
            return Vec::new();
        }
        self.consent.pending()
    }

    /// The ways to buy a bonus die, from the skill's own pool or else from any.
    fn dice_to_buy(buyer: &Character, check: &Check, own: Option<Pool>) -> Vec<OpposedMove> {
        let mut pools = buyer.arcane().body.pools_with_points();
        pools.retain(|&pool| check.can_buy_die() && own.is_none_or(|own| own == pool));
        pools.into_iter().map(OpposedMove::BuyDie).collect()
    }

    /// Whether the roller could still prevail, if a bought die took them to `reach`.
    fn could_prevail(&self, reach: i32) -> bool {
        let could_beat = |target| {
            self.resistance_of(target)
                .is_none_or(|its| reach > its.total())
        };
        let targets = self.consent.asked();
        Level::of(reach).is_success() && (targets.is_empty() || targets.into_iter().any(could_beat))
    }

    /// Whether a die could raise the roller's level, or matter against some target.
    fn could_use_a_die(&self, check: &Check, sheets: &Sheets) -> bool {
        let reach = check.reach(&sheets[self.roller]);
        let is_close = |one: &Resistance| {
            reach > one.check.total() && one.check.reach(&sheets[one.target]) >= check.total()
        };
        let is_contested = !self.consent.is_complete() || self.resistance.iter().any(is_close);
        let could_gain =
            Level::of(reach) > check.level() || (reach > check.total() && is_contested);
        could_gain && self.could_prevail(reach)
    }

    fn rollers_options(&self, check: &Check, sheets: &Sheets) -> Vec<OpposedMove> {
        let roller = &sheets[self.roller];
        let mut options = Self::dice_to_buy(roller, check, self.pool);
        options.retain(|_| self.could_use_a_die(check, sheets));
        if let MagicalEffect::Available(pool) = self.magical_effect
            && check.level().raised().is_some()
            && self.prevails()
            && roller.arcane().body.points(pool) > 0
        {
            options.push(OpposedMove::Raise);
        }
        let mut overcome = self.overcome().into_iter();
        if overcome.any(|target| target != self.roller && self.spares(target)) {
            options.push(OpposedMove::HarmTheWilling);
        }
        options
    }

    /// Those whom the window is open to, each with what they could do in it. It is not open to a
    /// side that cannot win, or to a target who is winning.
    fn options(&self, sheets: &Sheets) -> Vec<(CharacterId, Vec<OpposedMove>)> {
        let Some(check) = &self.check else {
            return Vec::new();
        };
        let mut options = Vec::new();
        if self.could_prevail(check.reach(&sheets[self.roller])) {
            options.push((self.roller, self.rollers_options(check, sheets)));
        }
        for Resistance {
            target,
            check: defence,
        } in &self.resistance
        {
            let resister = &sheets[*target];
            if self.overcomes(*target) && defence.reach(resister) >= check.total() {
                options.push((*target, Self::dice_to_buy(resister, defence, None)));
            }
        }
        options.retain(|(id, moves)| self.window.is_open_to(&sheets[*id], !moves.is_empty()));
        options
    }

    /// Whether the targets have done all that they can about it.
    pub fn is_past_resisting(&self, sheets: &Sheets) -> bool {
        let mut spenders = self.options(sheets).into_iter();
        self.undecided().is_empty() && spenders.all(|(id, _)| id == self.roller)
    }

    /// Whether the roller could buy Magical Effect now.
    pub(super) fn can_raise(&self, sheets: &Sheets) -> bool {
        let mut options = self.options(sheets).into_iter();
        options.any(|(_, moves)| moves.contains(&OpposedMove::Raise))
    }

    /// Whether every target has chosen, and nobody has anything more to spend.
    pub(super) fn is_settled(&self, sheets: &Sheets) -> bool {
        self.undecided().is_empty() && self.options(sheets).is_empty()
    }

    /// Whom it waits for, until it is settled.
    pub(super) fn waiting_for(&self, sheets: &Sheets) -> Vec<Seat> {
        let mut awaited = self.undecided();
        if awaited.is_empty() {
            awaited.extend(self.options(sheets).into_iter().map(|(id, _)| id));
        }
        // The last point may have gone elsewhere since, and somebody must still be able to end it.
        if awaited.is_empty() {
            awaited.push(self.roller);
        }
        awaited.into_iter().map(Seat::from).collect()
    }

    /// Every legal move, until it is settled.
    pub(super) fn moves(&self, sheets: &Sheets) -> Vec<(Seat, OpposedMove)> {
        let next_steps: &[OpposedMove] = if self.undecided().is_empty() {
            &[OpposedMove::Done]
        } else {
            &[OpposedMove::Resist, OpposedMove::Allow]
        };
        let awaited = self.waiting_for(sheets).into_iter();
        let steps = next_steps.iter().copied();
        let mut moves = awaited.cartesian_product(steps).collect_vec();
        for target in self.undecided() {
            if self.is_harmless && sheets[target].kind == CharacterKind::Pc {
                moves.push((target.into(), OpposedMove::AlwaysAllow));
            }
        }
        for (id, options) in self.options(sheets) {
            moves.extend(options.into_iter().map(|option| (id.into(), option)));
        }
        moves
    }

    /// Plays one of [`OpposedCheck::moves`] for a character.
    pub(super) fn play(
        &mut self,
        character: CharacterId,
        chosen: OpposedMove,
        play: &mut Play,
    ) -> Result<Option<OpposedEvent>, Refusal> {
        let event = match chosen {
            OpposedMove::Resist => self.resist(character, play),
            OpposedMove::Allow | OpposedMove::AlwaysAllow => {
                if chosen == OpposedMove::AlwaysAllow {
                    play.befriend(character, self.roller)?;
                }

                self.consent.record(character, Answer::Yes);
                OpposedEvent::Allowed(character)
            }
            OpposedMove::BuyDie(pool) => self.buy_die(character, pool, play)?,
            OpposedMove::Raise => self.raise(play)?,
            OpposedMove::HarmTheWilling => self.harm_the_willing(play),
            OpposedMove::Done => {
                self.window.pass(character);
                return Ok(None);
            }
        };
        Ok(Some(event))
    }

    fn resist(&mut self, target: CharacterId, play: &mut Play) -> OpposedEvent {
        self.consent.record(target, Answer::No);
        if self.check.is_none() {
            return OpposedEvent::Refused(target);
        }
        OpposedEvent::Resisted {
            skill: self.resisted_with.clone(),
            resistance: self.roll_resistance(target, play),
        }
    }

    fn buy_die(
        &mut self,
        buyer: CharacterId,
        pool: Pool,
        play: &mut Play,
    ) -> Result<OpposedEvent, Refusal> {
        play.pay(buyer, pool, 1, MAIN_ROLL)?;
        self.window.reopen();
        let (skill, check) = match self.resistance.iter_mut().find(|one| one.target == buyer) {
            Some(resistance) => (&self.resisted_with, &mut resistance.check),
            None => {
                let check = self.check.as_mut();
                (&self.skill, check.expect("a die is offered after the roll"))
            }
        };
        check.add_bought_die(play.dice);
        Ok(OpposedEvent::BoughtDie {
            buyer,
            skill: skill.clone(),
            check: check.clone(),
        })
    }

    fn raise(&mut self, play: &mut Play) -> Result<OpposedEvent, Refusal> {
        if let MagicalEffect::Available(pool) = self.magical_effect {
            play.pay(self.roller, pool, 1, MAIN_ROLL)?;
            self.magical_effect = MagicalEffect::Bought;
        }
        Ok(OpposedEvent::Raised {
            roller: self.roller,
            level: self.level(),
        })
    }

    /// The willing agreed to something harmless, so each who is somebody else's is asked again.
    fn harm_the_willing(&mut self, play: &Play) -> OpposedEvent {
        self.impact = Impact::HarmsTheWilling;
        self.is_harmless = false;
        for target in self.consent.who_said(Answer::Yes) {
            if target != self.roller && !play.plays(target) {
                self.consent.ask_again(target);
            }
        }
        OpposedEvent::MeantHarm(self.roller)
    }

    /// Those who have rolled, and have taken no other step since.
    pub(super) fn open_rolls(&self) -> Vec<CharacterId> {
        let everyone = std::iter::once(self.roller).chain(self.consent.asked());
        let rolled = everyone.filter(|&id| self.check_of(id).is_some());
        let open = rolled.filter(|&id| !self.window.is_closed_to(id));
        open.unique().collect()
    }

    /// A character has taken their next step, and can spend no more.
    pub(super) fn close_roll(&mut self, roller: CharacterId) {
        self.window.close(roller);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::CheckMove::Opposed;
    use crate::rules::arcane::{Attempt, SkillCheck};
    use crate::rules::common::testing::{Tabletop, npc, pc};

    use OpposedMove::{BuyDie, Done, Resist};

    /// Vex rolls 12 on Melee, and the target resists with `faces`.
    fn resisted_by(target: Character, faces: &str) -> (Tabletop, SkillCheck) {
        let mut top = Tabletop::new([pc("Vex").with_arcane("Melee 3, Vigor 1"), target]);
        let [vex, target] = top.ids();
        let attempt = Attempt {
            targets: vec![target],
            ..Attempt::plain(vex, Name::fitted("Melee"))
        };
        top.dice("5 4");
        let mut check = top.start(|play| SkillCheck::start(attempt, play));
        top.dice(faces).play(&mut check, target, Opposed(Resist));
        (top, check)
    }

    #[test]
    fn a_tie_goes_to_the_defender_who_then_has_nothing_to_press() {
        let (top, check) = resisted_by(pc("Rian").with_arcane("Resist 3, Grit 1"), "5 4");
        let [_, rian] = top.ids();
        assert!(!check.opposed.prevails());
        assert_eq!(top.moves_of(&check, rian), []);
    }

    #[test]
    fn a_die_reopens_the_window_and_each_side_buys_only_one() {
        let (mut top, mut check) = resisted_by(pc("Rian").with_arcane("Resist 3, Grit 2"), "5 1");
        let [vex, rian] = top.ids();
        top.play(&mut check, vex, Opposed(Done));
        top.dice("4")
            .play(&mut check, rian, Opposed(BuyDie(Pool::Grit)));
        assert_eq!(
            top.moves_of(&check, vex),
            [Done, BuyDie(Pool::Vigor)].map(Opposed)
        );

        top.dice("6")
            .play(&mut check, vex, Opposed(BuyDie(Pool::Vigor)));
        assert!(check.opposed.prevails());
        assert_eq!(top.moves_of(&check, rian), []);
    }

    #[test]
    fn it_waits_for_a_losing_npc_even_with_empty_pools() {
        let (top, check) = resisted_by(npc("Duke").with_arcane("Resist 1"), "3 3");
        let [_, duke] = top.ids();
        assert_eq!(top.moves_of(&check, duke), [Opposed(Done)]);
    }

    #[test]
    fn nobody_waits_for_a_side_that_no_die_could_save() {
        for (target, faces) in [(npc("Duke"), "3 3"), (pc("Rian"), "5 5")] {
            let (top, check) = resisted_by(target.with_arcane("Grit 3"), faces);
            assert_eq!(top.moves_of(&check, top.ids::<2>()[1]), []);
        }
        let (top, check) = resisted_by(pc("Rian").with_arcane("Resist 3"), "6 5");
        assert_eq!(top.moves_of(&check, top.ids::<2>()[0]), []);
    }
}
