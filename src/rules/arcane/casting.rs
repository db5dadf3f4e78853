//! A casting, in the order of play: check the cost, touch, pay, lead in, cast, resist, spend and
//! apply.

use serde::{Deserialize, Serialize};

use super::opposed::MAIN_ROLL;
use super::{
    Aftermath, AftermathMove, Approach, Bill, Check, Creature, Known, MELEE, MagicalEffect,
    OpposedCheck, OpposedEvent, OpposedMove, Outcome, Plan, Pool, Secret,
};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{
    Answer, Canceller, Choice, Expiry, Opening, PaidFor, Play, Procedure, Question, Seat, Sheets,
    Window,
};
use crate::text::Name;

const TOUCH: PaidFor = PaidFor::Roll(1);
const LEAD_IN: PaidFor = PaidFor::Roll(2);

/// One use of arcane magic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casting {
    /// What is cast.
    pub plan: Plan,
    #[serde(default, skip_serializing_if = "is_default")]
    /// How the caster went about it.
    pub approach: Approach,
    /// The Melee check that touches an unwilling target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub touch: Option<Check>,
    /// The check of the craft that leads in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lead_in: Option<Check>,
    /// The casting's own check, and who resists it.
    pub opposed: OpposedCheck,
    /// How far it has got.
    pub stage: Stage,
}

/// How far a casting has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Whether a touch is needed depends on who is willing, so they are asked first.
    Asking,
    /// The touch has missed, and the caster may buy a die for it.
    TouchMissed,
    /// It ended before its cost was paid.
    Stopped(Stop),
    /// It is paid for and rolled, and the two sides choose and spend.
    Rolled,
    /// It has taken effect, failed or been resisted.
    Applied(Box<Aftermath>),
}

/// Why a casting ended before its cost was paid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// The caster failed to touch an unwilling target.
    TouchMissed,
    /// The caster's points went elsewhere while the casting waited.
    OutOfPoints,
}

/// What can be done to a casting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CastingMove {
    /// Choose or spend on its check.
    Opposed(OpposedMove),
    /// Buy a bonus die for a touch that missed, with a point from this pool.
    BuyTouchDie(Pool),
    /// Let the touch miss.
    AcceptMiss,
    /// Make one of the choices that it left.
    Aftermath(AftermathMove),
}

/// What happens in a casting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CastingEvent {
    /// It began or came to a new stage, and this is how it then stood.
    Reached(Box<Casting>),
    /// One side chose or spent.
    Opposed(OpposedEvent),
    /// A choice that it left has changed some sheets.
    Resolved(Vec<Outcome>),
    /// Create Life has made a being, whom the table then brings into the scene.
    Conjured(Creature),
    /// A GM answered its question.
    Answered {
        /// The caster.
        asker: CharacterId,
        /// The answer.
        question: Question,
    },
}

impl Casting {
    /// Checks the plan and its cost, and goes as far as it can without anyone's choice.
    pub fn start(
        caster: CharacterId,
        mut plan: Plan,
        approach: Approach,
        targets: &[CharacterId],
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        plan.prepare(caster, &approach, targets, play)?;
        plan.require_may_be_hidden(caster, targets, play.sheets)?;
        let own_answer = if approach.is_willing {
            Answer::Yes
        } else {
            Answer::No
        };
        let body = &play.sheets[caster].arcane().body;
        let skill = plan.rolled_skill(body);
        let mut opposed = OpposedCheck::new(
            caster,
            skill.name(),
            Some(skill.pool()),
            Name::fitted(plan.recipe.resisted_with()),
            OpposedCheck::ask(caster, targets, own_answer, play),
        );
        opposed.impact = plan.impact(&approach);
        if plan.is_harmless(&approach) && !play.sheets.is_unseen {
            opposed.mark_harmless(play.sheets);
        }
        let mut casting = Self {
            plan,
            approach,
            touch: None,
            lead_in: None,
            opposed,
            stage: Stage::Asking,
        };
        body.require_points(&casting.cost().plus_die_from(approach.touch_die))?;

        casting.go_on(play)?;
        Ok(Opening {
            events: casting.reached(),
            procedure: casting,
        })
    }

    /// Who casts it.
    pub fn caster(&self) -> CharacterId {
        self.opposed.roller
    }

    /// What it has done, once it has been applied.
    pub fn aftermath(&self) -> Option<&Aftermath> {
        match &self.stage {
            Stage::Applied(aftermath) => Some(aftermath),
            _ => None,
        }
    }

    /// The most damage that it would do to any one body, as the dice now stand.
    pub fn damage(&self) -> i32 {
        let recipe = &self.plan.recipe;
        let level = self.opposed.level();
        let overcome = self.opposed.overcome().into_iter();
        let each = overcome.map(|target| Aftermath::damage_to(target, recipe, &self.opposed));
        let unaimed = recipe.outer_damage(level) + recipe.impact_damage(level);
        each.max().unwrap_or(unaimed)
    }

    fn reached(&self) -> Vec<CastingEvent> {
        let mut events = vec![CastingEvent::Reached(self.clone().into())];
        let in_the_open = self.creature().filter(|creature| !creature.was_hidden());
        events.extend(in_the_open.map(CastingEvent::Conjured));
        events
    }

    /// What the table learns when it is revealed.
    pub fn revealed(&self) -> Vec<CastingEvent> {
        let mut events = vec![CastingEvent::Reached(self.clone().into())];
        let hidden = self.creature().filter(Creature::was_hidden);
        events.extend(hidden.map(CastingEvent::Conjured));
        events
    }

    fn creature(&self) -> Option<Creature> {
        self.aftermath()?.creature.clone()
    }

    /// The pool that buys the casting's bonus die before the roll, if the caster asked for one.
    fn die_from(&self) -> Option<Pool> {
        self.opposed.pool.filter(|_| self.approach.buys_die)
    }

    /// All that is paid between the touch and the roll.
    fn cost(&self) -> Bill {
        let bill = self.plan.bill.clone();
        bill.plus_die_from(self.approach.craft_die)
            .plus_die_from(self.die_from())
    }

    /// Takes every step that needs nobody's choice.
    fn go_on(&mut self, play: &mut Play) -> Result<(), Refusal> {
        let must_ask = self.plan.recipe.needs_touch() && !self.opposed.consent.is_complete();
        if self.stage == Stage::Asking && !must_ask {
            self.stage = self.reach_out(play)?;
        }
        if self.stage != Stage::Rolled {
            return Ok(());
        }
        // Listing Magical Effect asks for it as soon as there is a success to raise.
        if self.plan.recipe.has(Secret::MagicalEffect) && self.opposed.can_raise(play.sheets) {
            self.opposed.play(self.caster(), OpposedMove::Raise, play)?;
        }
        if self.opposed.is_settled(play.sheets) {
            let applied = Aftermath::of(&self.plan, &self.opposed, self.approach.drains, play)?;
            self.stage = Stage::Applied(applied.into());
        }
        Ok(())
    }

    /// As [`Casting::go_on`], with an event if it is no longer at the stage that it `was` at.
    fn go_on_from(&mut self, was: &Stage, play: &mut Play) -> Result<Vec<CastingEvent>, Refusal> {
        self.go_on(play)?;
        if self.stage == *was {
            return Ok(Vec::new());
        }
        Ok(self.reached())
    }

    /// Touches the targets if any of them is unwilling, and casts unless that misses.
    fn reach_out(&mut self, play: &mut Play) -> Result<Stage, Refusal> {
        let caster = self.caster();
        let body = &play.sheets[caster].arcane().body;
        // Which of two skills is the lower may have changed while the targets were asked.
        let skill = self.plan.rolled_skill(body);
        self.opposed.skill = skill.name();
        self.opposed.pool = Some(skill.pool());

        let is_resisted = !self.opposed.consent.who_said(Answer::No).is_empty();
        let must_touch = self.plan.recipe.needs_touch() && is_resisted;
        let die_from = self.approach.touch_die.filter(|_| must_touch);
        if !body.can_pay(&self.cost().plus_die_from(die_from)) {
            return Ok(Stage::Stopped(Stop::OutOfPoints));
        }
        if must_touch {
            self.touch = Some(Check::roll_for(caster, MELEE, 0, die_from, TOUCH, play)?);
        }
        self.cast_unless_missed(play)
    }

    fn cast_unless_missed(&mut self, play: &mut Play) -> Result<Stage, Refusal> {
        let missed = self.touch.as_ref();
        let Some(missed) = missed.filter(|touch| !touch.level().is_success()) else {
            self.cast(play)?;
            return Ok(Stage::Rolled);
        };
        let can_spend = !self.pools_for_touch_die(play.sheets).is_empty();
        let caster = &play.sheets[self.caster()];
        if missed.can_buy_die() && Window::default().is_open_to(caster, can_spend) {
            return Ok(Stage::TouchMissed);
        }
        Ok(Stage::Stopped(Stop::TouchMissed))
    }

    /// The pools that could buy a die for the touch, and still pay for the casting.
    fn pools_for_touch_die(&self, sheets: &Sheets) -> Vec<Pool> {
        let body = &sheets[self.caster()].arcane().body;
        let mut pools = body.pools_with_points();
        pools.retain(|&pool| body.can_pay(&self.cost().plus(pool, 1)));
        pools
    }

    fn buy_touch_die(&mut self, pool: Pool, play: &mut Play) -> Result<Stage, Refusal> {
        play.pay(self.caster(), pool, 1, TOUCH)?;
        if let Some(touch) = &mut self.touch {
            touch.add_bought_die(play.dice);
        }
        self.cast_unless_missed(play)
    }

    /// Pays, leads in and rolls.
    fn cast(&mut self, play: &mut Play) -> Result<(), Refusal> {
        let caster = self.caster();
        let recipe = &self.plan.recipe;
        self.plan.bill.pay(caster, play)?;

        let mut extra = self.approach.extra_dice + recipe.bonus_dice();
        if let Some(craft) = &recipe.details.craft {
            let die_from = self.approach.craft_die;
            let lead_in = Check::roll_for(caster, craft, 0, die_from, LEAD_IN, play)?;
            extra += lead_in.level().get();
            self.lead_in = Some(lead_in);
        }

        let magical_effect = Known::Standard(Secret::MagicalEffect);
        if play.sheets[caster].arcane().knows(&magical_effect) {
            let pool = recipe.pool_for(&magical_effect);
            self.opposed.magical_effect = MagicalEffect::Available(pool);
        }
        let skill = &self.opposed.skill;
        let check = Check::roll_for(caster, skill, extra, self.die_from(), MAIN_ROLL, play)?;
        self.opposed.take_roll(check, play);
        Ok(())
    }
}

impl Procedure for Casting {
    type Move = CastingMove;
    type Event = CastingEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, CastingMove)> {
        match &self.stage {
            Stage::Asking | Stage::Rolled => {
                let moves = self.opposed.moves(sheets).into_iter();
                let wrapped = moves.map(|(seat, chosen)| (seat, CastingMove::Opposed(chosen)));
                wrapped.collect()
            }
            Stage::TouchMissed => {
                let seat = Seat::from(self.caster());
                let mut moves = vec![(seat, CastingMove::AcceptMiss)];
                for pool in self.pools_for_touch_die(sheets) {
                    moves.push((seat, CastingMove::BuyTouchDie(pool)));
                }
                moves
            }
            Stage::Stopped(_) => Vec::new(),
            Stage::Applied(aftermath) => {
                let moves = aftermath.moves(self.caster(), sheets).into_iter();
                let wrapped = moves.map(|(seat, chosen)| (seat, CastingMove::Aftermath(chosen)));
                wrapped.collect()
            }
        }
    }

    fn play(
        &mut self,
        choice: Choice<CastingMove>,
        play: &mut Play,
    ) -> Result<Vec<CastingEvent>, Refusal> {
        let was = self.stage.clone();
        let mut events = Vec::new();
        match choice.chosen {
            CastingMove::Opposed(chosen) => {
                let event = self.opposed.play(choice.character(), chosen, play)?;
                events.extend(event.map(CastingEvent::Opposed));
            }
            CastingMove::BuyTouchDie(pool) => self.stage = self.buy_touch_die(pool, play)?,
            CastingMove::AcceptMiss => self.stage = Stage::Stopped(Stop::TouchMissed),
            CastingMove::Aftermath(chosen) => {
                let Stage::Applied(aftermath) = &mut self.stage else {
                    unreachable!("only an applied casting has an aftermath");
                };
                return aftermath.play(chosen, &choice.words, &self.plan, &self.opposed, play);
            }
        }
        events.extend(self.go_on_from(&was, play)?);
        Ok(events)
    }

    fn waiting_for(&self, sheets: &Sheets) -> Vec<Seat> {
        match &self.stage {
            Stage::Asking | Stage::Rolled => self.opposed.waiting_for(sheets),
            Stage::TouchMissed => vec![self.caster().into()],
            Stage::Stopped(_) => Vec::new(),
            Stage::Applied(aftermath) => Vec::from_iter(aftermath.waiting_for(self.caster())),
        }
    }

    fn step(&self) -> usize {
        self.aftermath().map_or(0, Aftermath::step)
    }

    /// Once any dice have fallen, only a GM can call it off.
    fn canceller(&self) -> Canceller {
        match self.stage {
            Stage::Asking => Canceller::Character(self.caster()),
            _ => Canceller::Nobody,
        }
    }

    fn reveal(&self, sheets: &mut Sheets) {
        for name in self.aftermath().iter().flat_map(|applied| &applied.unseen) {
            sheets.scene.reveal_magic(name);
        }
    }

    fn needs(&self, character: CharacterId) -> bool {
        let is_needed = |aftermath: &Aftermath| aftermath.needs(character);
        character == self.caster() || self.aftermath().is_none_or(is_needed)
    }

    fn open_rolls(&self) -> Vec<CharacterId> {
        match self.stage {
            Stage::TouchMissed => vec![self.caster()],
            Stage::Rolled => self.opposed.open_rolls(),
            Stage::Asking | Stage::Stopped(_) | Stage::Applied(_) => Vec::new(),
        }
    }

    fn close_roll(
        &mut self,
        roller: CharacterId,
        play: &mut Play,
    ) -> Result<Vec<CastingEvent>, Refusal> {
        let was = self.stage.clone();
        match self.stage {
            Stage::TouchMissed => self.stage = Stage::Stopped(Stop::TouchMissed),
            _ => self.opposed.close_roll(roller),
        }
        self.go_on_from(&was, play)
    }

    /// It lands if only `Done` was left, and lapses if a target had yet to choose.
    fn expire(&mut self, play: &mut Play) -> Result<Expiry<CastingEvent>, Refusal> {
        if !self.opposed.undecided().is_empty() {
            return Ok(Expiry::Lapses);
        }
        let mut events = Vec::new();
        for roller in self.open_rolls() {
            events.extend(self.close_roll(roller, play)?);
        }
        if let Stage::Applied(aftermath) = &mut self.stage {
            match aftermath.expire(play.sheets) {
                Expiry::Lands(outcomes) => events.push(CastingEvent::Resolved(outcomes)),
                Expiry::Lapses => return Ok(Expiry::Lapses),
                Expiry::Waits if events.is_empty() => return Ok(Expiry::Waits),
                Expiry::Waits => {}
            }
        }
        Ok(Expiry::Lands(events))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::arcane::Skill;
    use crate::rules::arcane::testing::vex;
    use crate::rules::common::testing::{Tabletop, pc};

    const ALLOW: CastingMove = CastingMove::Opposed(OpposedMove::Allow);
    const RESIST: CastingMove = CastingMove::Opposed(OpposedMove::Resist);
    const DONE: CastingMove = CastingMove::Opposed(OpposedMove::Done);
    const HARM: CastingMove = CastingMove::Opposed(OpposedMove::HarmTheWilling);

    fn vex_and_rian() -> Tabletop {
        Tabletop::new([vex(), pc("Rian").with_arcane("Resist 2, Grit 2")])
    }

    fn points(top: &Tabletop, id: CharacterId, pool: Pool) -> i32 {
        top.sheets[id].arcane().body.points(pool)
    }

    fn damage(top: &Tabletop, id: CharacterId) -> i32 {
        top.sheets[id].arcane().damage.get()
    }

    #[test]
    fn a_missed_touch_costs_nothing_and_waits_for_a_die() {
        let mut top = vex_and_rian();
        let [vex, rian] = top.ids();
        let mut casting = top.cast(Skill::Destruction, "Massive Damage 9", Approach::default());
        top.dice("3 3").play(&mut casting, rian, RESIST);
        assert_eq!(casting.stage, Stage::TouchMissed);
        assert_eq!(points(&top, vex, Pool::Vigor), 9);

        let from_vigor = CastingMove::BuyTouchDie(Pool::Vigor);
        assert!(!top.moves_of(&casting, vex).contains(&from_vigor));
        let from_grace = CastingMove::BuyTouchDie(Pool::Grace);
        top.dice("4  5 4  1 1").play(&mut casting, vex, from_grace);
        assert_eq!(casting.damage(), 20);
        assert_eq!(points(&top, vex, Pool::Grace), 8);
    }

    #[test]
    fn dice_can_be_bought_first_for_the_touch_the_lead_in_and_the_casting() {
        let mut top = vex_and_rian();
        let [vex, rian] = top.ids();
        let approach = Approach {
            extra_dice: -2,
            buys_die: true,
            touch_die: Some(Pool::Vigor),
            craft_die: Some(Pool::Wits),
            ..Approach::default()
        };
        let mut casting = top.cast(Skill::Transformation, "Craft", approach);
        top.dice("1 4 4  1 3 3  6 6  1 1");
        top.play(&mut casting, rian, RESIST);
        assert_eq!(casting.opposed.check.unwrap().dice, [6, 6]);
        let paid = Bill::paid_by(vex, &top.ledger);
        assert_eq!(paid.to_string(), "1 Vigor, 1 Wits and 2 Grit");
    }

    #[test]
    fn a_cancel_refunds_the_defenders_die_too() {
        let mut top = vex_and_rian();
        let [vex, rian] = top.ids();
        top.dice("5 4  5 1  1");
        let mut casting = top.cast(Skill::Destruction, "Invisible Hand", Approach::default());
        top.play(&mut casting, rian, RESIST);
        let buy = CastingMove::Opposed(OpposedMove::BuyDie(Pool::Grit));
        top.play(&mut casting, rian, buy);

        top.ledger.refund(&mut top.sheets, |_| true);
        assert_eq!(points(&top, vex, Pool::Vigor), 9);
        assert_eq!(points(&top, rian, Pool::Grit), 2);
    }

    #[test]
    fn speed_spares_a_willing_target() {
        let mut top = vex_and_rian();
        let [vex, rian] = top.ids();
        top.dice("5 4");
        let mut casting = top.cast(Skill::Apportation, "Speed 2", Approach::default());
        top.play(&mut casting, rian, ALLOW);
        top.play(&mut casting, vex, DONE);
        assert!(casting.aftermath().is_some());
        assert_eq!(damage(&top, rian), 0);
    }

    #[test]
    fn harming_the_willing_asks_them_again() {
        let mut top = vex_and_rian();
        let [vex, rian] = top.ids();
        top.dice("5 4");
        let mut casting = top.cast(Skill::Apportation, "Speed 2", Approach::default());
        top.play(&mut casting, rian, ALLOW);
        top.play(&mut casting, vex, HARM);
        assert_eq!(top.moves_of(&casting, rian), [RESIST, ALLOW]);

        top.play(&mut casting, rian, ALLOW);
        top.play(&mut casting, vex, DONE);
        assert_eq!(damage(&top, rian), 4);
    }

    #[test]
    fn hurl_harms_a_willing_target() {
        let mut top = vex_and_rian();
        let [vex, rian] = top.ids();
        let mut casting = top.dice("5 4").cast_spell("Hurl").unwrap();
        top.play(&mut casting, rian, ALLOW);
        top.play(&mut casting, vex, DONE);
        assert_eq!(damage(&top, rian), 4);
    }

    #[test]
    fn time_lands_it_only_if_done_was_all_that_was_left() {
        let mut top = vex_and_rian();
        let [_, rian] = top.ids();
        top.dice("5 4  1 1");
        let mut casting = top.cast(Skill::Destruction, "Invisible Hand", Approach::default());
        assert_eq!(top.run(|play| casting.expire(play)), Ok(Expiry::Lapses));

        top.play(&mut casting, rian, RESIST);
        let expiry = top.run(|play| casting.expire(play));
        assert!(matches!(expiry, Ok(Expiry::Lands(_))));
        assert_eq!(damage(&top, rian), 2);
    }
}
