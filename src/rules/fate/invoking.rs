//! What a roller can invoke, and what they would pay with.

use itertools::Itertools;

use super::{FateResource, FreeInvoke, written_on};
use crate::ids::CharacterId;
use crate::rules::common::{Aspect, AspectKind, Bearer, Character, Sheets};
use crate::text::{Phrase, fold};

/// An aspect that is in a roller's reach.
#[derive(Clone, Debug, PartialEq)]
pub struct InReach {
    /// Its words.
    pub name: Phrase,
    /// How many free invokes the roller may use on it.
    pub free_invokes: i32,
    /// Whether it is a boost, which cannot be paid for.
    pub is_boost: bool,
    /// What the next free invoke would use up.
    pub(super) next_free: Option<FateResource>,
    /// The other character whom it lies on, who gets the point if it is paid for.
    pub(super) on_another: Option<CharacterId>,
}

impl InReach {
    pub(super) fn plain(name: &Phrase, on_another: Option<CharacterId>) -> Self {
        Self {
            name: name.clone(),
            free_invokes: 0,
            is_boost: false,
            next_free: None,
            on_another,
        }
    }

    fn on_sheet(free: &FreeInvoke) -> Self {
        Self {
            free_invokes: 1,
            next_free: Some(FateResource::FreeInvoke(free.clone())),
            ..Self::plain(&free.aspect, None)
        }
    }

    /// A side's free invokes are open to all of that side, though not to a character against whom
    /// they were won.
    fn in_scene(aspect: &Aspect, roller: &Character, sheets: &Sheets) -> Self {
        let side = sheets.scene.side_of(roller);
        let bearer = match aspect.on {
            Bearer::Character(id) => Some(id),
            Bearer::Scene | Bearer::Zone(_) => None,
        };
        let is_own_wound = aspect.kind == AspectKind::Consequence && bearer == Some(roller.id);
        let free_invokes = if is_own_wound {
            0
        } else {
            aspect.invokes(side)
        };
        let bare = Aspect {
            magic: aspect.magic.clone(),
            ..Aspect::new(aspect.name.clone(), aspect.on.clone(), aspect.kind)
        };
        Self {
            name: aspect.name.clone(),
            free_invokes,
            is_boost: aspect.kind == AspectKind::Boost,
            next_free: (free_invokes > 0).then_some(FateResource::SceneInvoke(bare, side)),
            on_another: bearer.filter(|&id| id != roller.id),
        }
    }
}

/// Every aspect that a roller could invoke, each once, with those that have free invokes first:
/// their own, the scene's, and those of the others on the card. An NPC's own are for them alone.
pub fn aspects_in_reach(roller: CharacterId, sheets: &Sheets) -> Vec<InReach> {
    let own = &sheets[roller];
    let mut all = own
        .fate()
        .free_invokes
        .iter()
        .map(InReach::on_sheet)
        .collect_vec();
    all.extend(written_on(own).map(|name| InReach::plain(name, None)));
    for aspect in sheets.scene.visible_aspects() {
        all.push(InReach::in_scene(aspect, own, sheets));
    }
    for other in sheets
        .iter()
        .filter(|other| other.id != roller && !other.is_npc())
    {
        all.extend(written_on(other).map(|name| InReach::plain(name, Some(other.id))));
    }
    all.retain(|aspect| !aspect.is_boost || aspect.free_invokes > 0);
    all.sort_by_key(|aspect| aspect.free_invokes == 0);

    let free_invokes = all
        .iter()
        .into_grouping_map_by(|aspect| fold(aspect.name.as_str()));
    let mut totals = free_invokes.fold(0, |total, _, aspect| total + aspect.free_invokes);
    let mut once_each = Vec::new();
    for aspect in &all {
        if let Some(free_invokes) = totals.remove(&fold(aspect.name.as_str())) {
            once_each.push(InReach {
                free_invokes,
                ..aspect.clone()
            });
        }
    }
    once_each
}

/// The aspect of a free invoke that is on a roller's sheet, or that their own magic has won.
pub(super) fn own_free_invoke(roller: CharacterId, sheets: &Sheets) -> Option<&Phrase> {
    let on_sheet = sheets[roller].fate().free_invokes.first();
    let side = sheets.scene.side_of(&sheets[roller]);
    let mut in_scene = sheets.scene.visible_aspects();
    let won = in_scene.find(|aspect| aspect.maker() == Some(roller) && aspect.invokes(side) > 0);
    on_sheet
        .map(|free| &free.aspect)
        .or(won.map(|aspect| &aspect.name))
}

/// What a character's next paid invoke would take. Those whom a GM runs draw on the GM's pool
/// first.
pub(super) fn next_point(payer: CharacterId, sheets: &Sheets) -> Option<FateResource> {
    if sheets.is_run_by_gm(payer) && sheets.gm_points() > 0 {
        return Some(FateResource::GmPoint);
    }
    (sheets[payer].fate().points.get() > 0).then_some(FateResource::Point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Side;
    use crate::rules::common::testing::{Tabletop, npc, pc};
    use crate::rules::fate::{Benefit, OpenRoll, Rating, Spend, end_scene};

    fn phrase(text: &str) -> Phrase {
        Phrase::fitted(text)
    }

    fn roll(top: &mut Tabletop, roller: CharacterId) -> OpenRoll {
        top.dice("0 0 0 0")
            .run(|play| OpenRoll::new(roller, Rating::default(), play))
    }

    fn invoke(top: &mut Tabletop, open: &mut OpenRoll, aspect: &str) {
        let spend = Spend::Named(phrase(aspect));
        assert!(
            open.spends(&top.sheets).contains(&spend),
            "{aspect} is not offered"
        );
        top.run(|play| open.spend(&spend, &[], play)).unwrap();
    }

    #[test]
    fn free_invokes_stack_with_each_other_and_with_one_that_is_paid_for() {
        let mut top = Tabletop::new([pc("Rian").with_fate("Fate points 2")]);
        let [rian] = top.ids();
        let floor = Aspect::new(phrase("Slick floor"), Bearer::Scene, AspectKind::Situation);
        top.sheets.scene.grant(floor, Side::Players, 2);
        let mut open = roll(&mut top, rian);
        for _ in 0..3 {
            invoke(&mut top, &mut open, "Slick floor");
        }
        assert_eq!(open.total(), 6);
        assert_eq!(top.sheets[rian].fate().points.get(), 1);
        assert!(
            !open
                .spends(&top.sheets)
                .contains(&Spend::Named(phrase("Slick floor")))
        );

        top.ledger.refund(&mut top.sheets, |_| true);
        assert_eq!(top.sheets.scene.aspects[0].invokes(Side::Players), 2);
    }

    #[test]
    fn a_boost_is_its_sides_alone_and_vanishes_when_it_is_used() {
        let mut top = Tabletop::new([pc("Rian").with_fate("Fate points 0"), npc("Duke")]);
        let [rian, duke] = top.ids();
        let boost = Aspect::new(phrase("Momentum"), Bearer::Scene, AspectKind::Boost);
        top.sheets.scene.grant(boost, Side::Players, 1);
        assert_eq!(aspects_in_reach(duke, &top.sheets), []);

        let mut open = roll(&mut top, rian);
        let reroll = Spend::Typed(Benefit::Reroll);
        top.dice("+ + + +")
            .run(|play| open.spend(&reroll, &["mom".into()], play))
            .unwrap();
        assert_eq!(open.total(), 4);
        assert!(top.sheets.scene.aspects.is_empty());
    }

    #[test]
    fn the_gms_pool_pays_for_an_npc_and_a_hostile_invoke_pays_its_victim_when_the_scene_ends() {
        let mut rian = pc("Rian").with_fate("Fate points 0");
        rian.fate_mut().add_aspect(phrase("Hot-headed")).unwrap();
        let mut top = Tabletop::new([npc("Duke"), rian]);
        let [duke, rian] = top.ids();
        top.sheets.player_characters = 1;
        let mut open = roll(&mut top, duke);
        invoke(&mut top, &mut open, "Hot-headed");
        assert_eq!(top.sheets.gm_points(), 0);
        assert_eq!(open.spends(&top.sheets), []);
        assert_eq!(top.sheets[rian].fate().points.get(), 0);

        let mut cancelled = top.sheets.clone();
        assert_eq!(top.ledger.refund(&mut cancelled, |_| true).len(), 1);
        assert!(cancelled.scene.owed.is_empty());

        end_scene(&mut top.sheets);
        assert_eq!(top.sheets[rian].fate().points.get(), 1);
        assert_eq!(top.sheets.gm_points(), 1);
    }

    #[test]
    fn hidden_aspects_and_an_npcs_own_are_out_of_a_players_reach() {
        let mut duke = npc("Duke");
        duke.fate_mut().add_aspect(phrase("Traitor")).unwrap();
        let mut top = Tabletop::new([pc("Rian"), duke]);
        let [rian, _] = top.ids();
        let trap = Aspect::new(phrase("Trapdoor"), Bearer::Scene, AspectKind::Situation);
        top.sheets.scene.grant(
            Aspect {
                is_hidden: true,
                ..trap
            },
            Side::Players,
            1,
        );
        assert_eq!(aspects_in_reach(rian, &top.sheets), []);
    }
}
