//! Fate points and free invokes, as things that are spent.

use serde::{Deserialize, Serialize};

use super::{FatePage, FreeInvoke};
use crate::bounded::Within;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{Aspect, Character, Figure, Sheets, Side, Spendable, Value};
use crate::text::counted;

/// A number of Fate points that a sheet can hold.
pub type Points = Within<0, 999>;

/// The refresh that a player's character starts with.
pub const REFRESH: i32 = 3;

pub(super) const POINTS: &str = "Fate points";

/// What Fate lets a character spend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FateResource {
    /// A Fate point.
    Point,
    /// One of the free invokes on their sheet.
    FreeInvoke(FreeInvoke),
    /// A point from the GM's pool.
    GmPoint,
    /// One of a side's free invokes on an aspect in the scene.
    SceneInvoke(Aspect, Side),
    /// The point that a paid invoke hands on to the character whose aspect it was.
    OwedTo(CharacterId),
}

impl Spendable for FateResource {
    fn take(&self, payer: CharacterId, amount: i32, sheets: &mut Sheets) -> Result<(), Refusal> {
        match self {
            Self::Point => sheets[payer].spend_points(amount)?,
            Self::FreeInvoke(wanted) => {
                for _ in 0..amount {
                    sheets[payer].fate_mut().use_invoke(wanted)?;
                }
            }
            Self::GmPoint if sheets.gm_points() < amount => refuse!("The GM's pool is empty."),
            Self::GmPoint => spend_from_pool(amount, sheets),
            Self::SceneInvoke(aspect, side) => {
                for _ in 0..amount {
                    sheets.scene.use_invoke(aspect, *side)?;
                }
            }
            Self::OwedTo(bearer) => sheets.scene.owe(*bearer, amount),
        }
        Ok(())
    }

    fn give_back(&self, payer: CharacterId, amount: i32, sheets: &mut Sheets) {
        match self {
            Self::Point => sheets[payer].fate_mut().gain(amount),
            Self::FreeInvoke(free) => {
                for _ in 0..amount {
                    sheets[payer].fate_mut().free_invokes.push_out(free.clone());
                }
            }
            Self::GmPoint => spend_from_pool(-amount, sheets),
            Self::SceneInvoke(aspect, side) => sheets.scene.grant(aspect.clone(), *side, amount),
            Self::OwedTo(bearer) => sheets.scene.owe(*bearer, -amount),
        }
    }

    fn balance(&self, payer: CharacterId, sheets: &Sheets) -> Option<Figure> {
        match self {
            Self::Point => Some(sheets[payer].fate().purse()),
            Self::GmPoint => Some(gm_purse(sheets)),
            _ => None,
        }
    }

    fn counted(&self, amount: i32) -> String {
        let invokes = counted(amount, "free invoke");
        match self {
            Self::Point | Self::GmPoint | Self::OwedTo(_) => counted(amount, "point"),
            Self::FreeInvoke(free) => format!("{invokes} of {}", free.aspect),
            Self::SceneInvoke(aspect, _) => format!("{invokes} of {}", aspect.name),
        }
    }

    fn is_worth_telling(&self) -> bool {
        !matches!(self, Self::OwedTo(_))
    }
}

impl FateResource {
    /// Whether it belongs to the scene, and so cannot be given back once that has ended.
    pub fn is_the_scenes(&self) -> bool {
        matches!(
            self,
            Self::GmPoint | Self::SceneInvoke(..) | Self::OwedTo(_)
        )
    }
}

fn spend_from_pool(points: i32, sheets: &mut Sheets) {
    let spent = &mut sheets.scene.gm_points_spent;
    *spent = Within::clamped(spent.get() + points);
}

/// Adds to the GM's pool for this scene, or with a minus takes from it.
pub fn change_gm_points(change: i32, sheets: &mut Sheets) -> Result<(), Refusal> {
    let held = sheets.gm_points();
    if held + change < 0 {
        refuse!(
            "The GM's pool has {}, and that takes {}.",
            counted(held, "point"),
            -change
        );
    }
    sheets.scene.gm_points_spent = Within::clamped(sheets.player_characters - held - change);
    Ok(())
}

/// `GM's points 2`.
pub fn gm_purse(sheets: &Sheets) -> Figure {
    Figure::new("GM's points", Value::Count(sheets.gm_points()))
}

impl FatePage {
    fn use_invoke(&mut self, wanted: &FreeInvoke) -> Result<(), Refusal> {
        let Some(at) = self.free_invokes.iter().position(|free| free == wanted) else {
            refuse!("The free invoke of {} has been used.", wanted.aspect);
        };
        self.free_invokes.remove(at);
        Ok(())
    }

    /// Adds Fate points. Any past the most that a sheet holds are lost.
    pub fn gain(&mut self, points: i32) {
        self.points = Points::clamped(self.points.get() + points);
    }

    /// `Fate points 2`.
    pub fn purse(&self) -> Figure {
        Figure::new(POINTS, Value::Count(self.points.get()))
    }
}

impl Character {
    /// Takes Fate points for good. A procedure pays through its ledger instead, so that a cancel
    /// can give them back.
    pub fn spend_points(&mut self, points: i32) -> Result<(), Refusal> {
        let held = self.fate().points.get();
        if points > held {
            refuse!(
                "{} has {}, and that takes {points}. A compel or a new session gives more.",
                self.name,
                counted(held, "Fate point")
            );
        }
        self.fate_mut().gain(-points);
        Ok(())
    }

    /// Gives Fate points, or with a minus spends them.
    pub fn change_points(&mut self, change: i32) -> Result<(), Refusal> {
        if change < 0 {
            return self.spend_points(-change);
        }
        let page = self.fate_mut();
        page.points = Points::new(page.points.get() + change, POINTS)?;
        Ok(())
    }
}
