//! The one roll that begins an enchantment.

use serde::{Deserialize, Serialize};

use super::songs::{ENCHANTING, ENCHANTMENT, INFUSE, MYSTICISM};
use super::{Design, Project};
use crate::bounded::is_default;
use crate::dice::exact::{Chance, Odds};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::rules::common::{
    Character, Choice, Expiry, HouseRules, Opening, Play, Procedure, Seat, Sheets, Window,
};
use crate::rules::fate::{OpenRoll, Purpose, Rating, Roll, Spend, StandsFor};

/// An Enchanting roll, which begins a project once the enchanter has finished spending on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enchanting {
    /// The roll.
    pub open: OpenRoll,
    /// What is to be made.
    pub design: Design,
    /// Whether the enchanter means to work on it through any days that a GM skips.
    #[serde(default, skip_serializing_if = "is_default")]
    pub standing: bool,
    /// What it came to, once it is settled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Option<Prospect>,
}

/// What an Enchanting roll allows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prospect {
    /// Nothing, and it costs nothing.
    Fails,
    /// A project that would not come to even one charge, and so is not begun.
    TooWeak(Project),
    /// A project that can be worked on.
    Workable(Project),
}

/// An Enchanting roll at one moment, with what it allowed then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// The roll.
    pub open: OpenRoll,
    /// What is to be made.
    pub design: Design,
    /// What the roll allows.
    pub prospect: Prospect,
}

/// What the enchanter can do.
#[derive(Clone, Debug, PartialEq)]
pub enum EnchantingMove {
    /// Change the roll.
    Spend(Spend),
    /// Let it stand.
    Done,
}

/// What happens to an Enchanting roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EnchantingEvent {
    /// It was rolled or changed, and can still be spent on.
    Rolled(Attempt),
    /// It is final, and any project has begun.
    Settled(Attempt),
}

/// What an enchanter is up against, before the roll.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// What they would roll.
    pub rating: Rating,
    /// The lowest total that would give the item a charge.
    pub needs: i32,
}

impl Outlook {
    /// Enchanting takes Mysticism, the design's Song and the skill.
    pub fn of(
        enchanter: &Character,
        design: &Design,
        house_rules: &HouseRules,
    ) -> Result<Self, Refusal> {
        let page = enchanter.fate();
        let skill = [ENCHANTING, ENCHANTMENT]
            .into_iter()
            .find(|skill| page.has_skill(skill))
            .unwrap_or(ENCHANTING);
        enchanter.require_power(MYSTICISM, "enchant")?;
        enchanter.require_power(design.song(), &format!("enchant the {}", design.name()))?;
        enchanter.require_skill(skill, "enchant")?;
        // This comes before the dice, because a refusal after them would be a free reroll.
        enchanter.require_room_for_project(design)?;
        Ok(Self {
            rating: enchanter.rating(skill),
            needs: Project::least_total(design, page.has_power(INFUSE), house_rules),
        })
    }

    /// The chance of that total with no invoke.
    pub fn chance(&self) -> Chance {
        let totals = Odds::of(|dice| Roll::new(self.rating.clone(), dice).total());
        totals.chance(|total| *total >= self.needs)
    }
}

/// Each design has a roll of its own for the day.
fn purpose(design: &Design) -> Purpose {
    let name = format!("enchanting the {}", design.name().as_str());
    Purpose::new(&name, StandsFor::TheDay)
}

impl Enchanting {
    /// Rolls the dice, unless a roll for this design stands.
    pub fn start(
        enchanter: CharacterId,
        design: Design,
        standing: bool,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        let Outlook { rating, .. } =
            Outlook::of(&play.sheets[enchanter], &design, &play.sheets.house_rules)?;
        let mut procedure = Self {
            open: OpenRoll::new_or_standing(enchanter, rating, &purpose(&design), play),
            design,
            standing,
            result: None,
        };
        let events = procedure.settle_unless_open(play)?;
        Ok(Opening { procedure, events })
    }

    /// The roll with what it came to, or with what it would come to now.
    pub fn attempt(&self, sheets: &Sheets) -> Attempt {
        Attempt {
            open: self.open.clone(),
            design: self.design.clone(),
            prospect: self.result.clone().unwrap_or_else(|| self.prospect(sheets)),
        }
    }

    fn prospect(&self, sheets: &Sheets) -> Prospect {
        let infused = sheets[self.open.roller].fate().has_power(INFUSE);
        let design = self.design.clone();
        let allowed = Project::allowed_by(self.open.total(), design, infused, &sheets.house_rules);
        let Some(mut project) = allowed else {
            return Prospect::Fails;
        };
        project.standing = self.standing;
        match self.design.charges(project.most_strength()) {
            0 => Prospect::TooWeak(project),
            _ => Prospect::Workable(project),
        }
    }

    fn settle_unless_open(&mut self, play: &mut Play) -> Result<Vec<EnchantingEvent>, Refusal> {
        if self.open.is_open_in(&Window::default(), play.sheets) {
            return Ok(vec![EnchantingEvent::Rolled(self.attempt(play.sheets))]);
        }
        self.settle(play)
    }

    /// The roll is left standing whatever it came to, so that neither failing nor giving the
    /// project up is a way to roll again today.
    fn settle(&mut self, play: &mut Play) -> Result<Vec<EnchantingEvent>, Refusal> {
        let prospect = self.prospect(play.sheets);
        if let Prospect::Workable(project) = &prospect {
            play.sheets[self.open.roller].begin_project(project.clone())?;
        }
        self.open
            .leave_standing(&purpose(&self.design), play.sheets);
        play.ledger.make_final();
        self.result = Some(prospect);
        Ok(vec![EnchantingEvent::Settled(self.attempt(play.sheets))])
    }

    /// The enchanter, until the roll is settled.
    fn still_rolling(&self) -> Option<CharacterId> {
        self.result.is_none().then_some(self.open.roller)
    }
}

impl Procedure for Enchanting {
    type Move = EnchantingMove;
    type Event = EnchantingEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, EnchantingMove)> {
        let Some(enchanter) = self.still_rolling() else {
            return Vec::new();
        };
        let spends = self.open.spends(sheets).into_iter();
        let moves = spends
            .map(EnchantingMove::Spend)
            .chain([EnchantingMove::Done]);
        moves.map(|chosen| (enchanter.into(), chosen)).collect()
    }

    fn play(
        &mut self,
        choice: Choice<EnchantingMove>,
        play: &mut Play,
    ) -> Result<Vec<EnchantingEvent>, Refusal> {
        match &choice.chosen {
            EnchantingMove::Spend(spend) => {
                self.open.spend(spend, &choice.words, play)?;
                self.settle_unless_open(play)
            }
            EnchantingMove::Done => self.settle(play),
        }
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        Vec::from_iter(self.still_rolling().map(Seat::from))
    }

    fn occupies(&self) -> Option<CharacterId> {
        self.still_rolling()
    }

    fn open_rolls(&self) -> Vec<CharacterId> {
        Vec::from_iter(self.still_rolling())
    }

    fn close_roll(
        &mut self,
        _: CharacterId,
        play: &mut Play,
    ) -> Result<Vec<EnchantingEvent>, Refusal> {
        self.settle(play)
    }

    fn expire(&mut self, play: &mut Play) -> Result<Expiry<EnchantingEvent>, Refusal> {
        self.settle(play).map(Expiry::Lands)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, npc, pc};
    use crate::rules::common::time::Lapse;
    use crate::rules::fate::Benefit;
    use crate::rules::song::{Standard, enchanting_work};

    const ENCHANTER: &str = "Mysticism, Light, Enchanting 2";

    fn deet(points: i32) -> Tabletop {
        let line = format!("{ENCHANTER}, Fate points {points}");
        Tabletop::new([pc("Deet").with_fate(&line)])
    }

    fn enchant(top: &mut Tabletop, item: Standard, faces: &str) -> Enchanting {
        let [enchanter] = top.ids();
        top.dice(faces)
            .start(|play| Enchanting::start(enchanter, Design::Standard(item), false, play))
    }

    #[test]
    fn a_failure_stands_for_its_design_until_the_next_day() {
        let mut top = deet(0);
        let [deet] = top.ids();
        let failed = enchant(&mut top, Standard::Evertorch, "- - 0 0");
        assert_eq!(failed.result, Some(Prospect::Fails));
        let again = enchant(&mut top, Standard::Evertorch, "+ + + +");
        assert_eq!(again.result, Some(Prospect::Fails));
        let other = enchant(&mut top, Standard::CloakOfConcealment, "+ + + +");
        assert!(matches!(other.result, Some(Prospect::TooWeak(_))));

        top.sheets[deet].pass(&Lapse {
            dawns: 1,
            ..Lapse::default()
        });
        let next_day = enchant(&mut top, Standard::Evertorch, "+ + + +");
        assert_eq!(next_day.open.total(), 6);
    }

    #[test]
    fn giving_up_at_strength_0_keeps_the_roll_and_what_was_paid_on_it() {
        let mut top = deet(1);
        let [deet] = top.ids();
        let mut first = enchant(&mut top, Standard::Evertorch, "- 0 0 0");
        let invoke = EnchantingMove::Spend(Spend::Unnamed(Benefit::PlusTwo));
        top.play(&mut first, deet, invoke);
        enchanting_work::finish(&mut top.sheets[deet], 0).unwrap();

        let again = enchant(&mut top, Standard::Evertorch, "+ + + +");
        assert_eq!(again.open.total(), 3);
        assert_eq!(top.sheets[deet].fate().points.get(), 0);
    }

    #[test]
    fn making_a_poor_item_is_no_way_to_roll_again_today() {
        let mut top = deet(1);
        let [deet] = top.ids();
        let mut first = enchant(&mut top, Standard::Evertorch, "0 0 0 0");
        top.play(&mut first, deet, EnchantingMove::Done);
        enchanting_work::today(&mut top.sheets[deet], 0, None).unwrap();

        let second = enchant(&mut top, Standard::Evertorch, "+ + + +");
        assert_eq!(second.open.total(), 2);
    }

    #[test]
    fn an_npc_with_nothing_to_spend_still_has_done() {
        let mut top = Tabletop::new([npc("Duke").with_fate(ENCHANTER)]);
        let [duke] = top.ids();
        let roll = enchant(&mut top, Standard::Evertorch, "0 0 0 0");
        assert_eq!(top.moves_of(&roll, duke), [EnchantingMove::Done]);
    }
}
