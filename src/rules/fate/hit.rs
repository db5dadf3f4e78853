//! Taking a hit, and recovering from one.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Absorption, Consequence, HitResult, Severity, Track};
use crate::bounded::{Within, is_default};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{
    Aspect, AspectKind, Bearer, Canceller, Character, CharacterKind, Choice, Mover, Opening, Play,
    Procedure, Seat, Sheets, Side,
};
use crate::text::Phrase;

/// Some shifts of harm, waiting to be absorbed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// Who is hit.
    pub victim: CharacterId,
    /// The size of the hit.
    pub shifts: i32,
    /// The kind of harm.
    pub track: Track,
    /// What any consequence is called.
    pub consequence: Phrase,
    /// How it ended.
    pub result: Option<HitResult>,
    /// Who gets the free invoke on a consequence, if not the side that the victim is up against.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dealt_by: Option<Side>,
    /// Whether it rests on a player's word alone, so that its victim may turn it down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_be_declined: bool,
}

/// What the victim's player can do.
#[derive(Clone, Debug, PartialEq)]
pub enum HitMove {
    /// Absorb it in one particular way.
    Absorb(Absorption),
    /// Absorb it in the lightest way. An NPC always has this move, possible or not, so that having
    /// it says nothing about their stress.
    AbsorbLightly,
    /// Be taken out.
    BeTakenOut,
    /// Let it land on an extra, which has no choice in how.
    Land,
    /// Give its consequences other words, once it has landed.
    Rename,
}

/// What happens to a hit, each with the hit as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HitEvent {
    /// It was dealt, and waits for the victim's player.
    Dealt(Hit),
    /// It has its result.
    Landed(Hit),
    /// Its consequences have other words.
    Renamed(Hit),
}

impl Hit {
    /// A hit that has yet to land.
    pub fn new(
        victim: CharacterId,
        shifts: i32,
        track: Track,
        consequence: Option<Phrase>,
    ) -> Self {
        let unnamed = match track {
            Track::Physical => "Wounded",
            Track::Mental => "Shaken",
        };
        Self {
            victim,
            shifts,
            track,
            consequence: consequence.unwrap_or_else(|| Phrase::fitted(unnamed)),
            result: None,
            dealt_by: None,
            may_be_declined: false,
        }
    }

    /// Deals a hit. It lands at once if it leaves no choice and the mover may act for the victim.
    pub fn start(
        victim: CharacterId,
        shifts: i32,
        track: Track,
        consequence: Option<Phrase>,
        play: &mut Play,
    ) -> Opening<Self> {
        let mut hit = Self::new(victim, shifts, track, consequence);
        hit.may_be_declined = !play.may_play(victim);
        let event = if play.may_play(victim) && !hit.leaves_a_choice(play.sheets) {
            hit.land_lightly(play.sheets)
        } else {
            HitEvent::Dealt(hit.clone())
        };
        Opening {
            procedure: hit,
            events: vec![event],
        }
    }

    /// Whether the victim has any say in how it lands.
    pub fn leaves_a_choice(&self, sheets: &Sheets) -> bool {
        !sheets[self.victim].is_extra() && !self.ways(sheets).is_empty()
    }

    fn ways(&self, sheets: &Sheets) -> Vec<Absorption> {
        sheets[self.victim].ways_to_absorb(self.shifts, self.track)
    }

    /// Lands in the lightest way. With no way to absorb it, the victim is taken out.
    pub fn land_lightly(&mut self, sheets: &mut Sheets) -> HitEvent {
        let result = sheets[self.victim].take_lightly(self.shifts, self.track, &self.consequence);
        self.landed(result, sheets)
    }

    /// How many consequences it has left.
    pub fn consequences(&self) -> usize {
        match &self.result {
            Some(HitResult::Absorbed(way)) => way.slots.len(),
            _ => 0,
        }
    }

    fn landed(&mut self, result: HitResult, sheets: &mut Sheets) -> HitEvent {
        self.result = Some(result);
        sheets.just_hit.push(self.victim);
        let count = self.consequences() as i32;
        note_consequences(self.victim, &self.consequence, count, self.dealt_by, sheets);
        HitEvent::Landed(self.clone())
    }

    /// The places on the victim's sheet of the consequences that it left, as far as they remain.
    fn places_of_consequences(&self, sheets: &Sheets) -> Vec<usize> {
        let Some(HitResult::Absorbed(way)) = &self.result else {
            return Vec::new();
        };
        let is_its = |held: &Consequence| {
            held.name == self.consequence && way.slots.contains(&held.severity)
        };
        let held = sheets[self.victim].fate().harm.consequences.iter();
        held.positions(is_its).rev().take(way.slots.len()).collect()
    }

    fn rename(&mut self, name: Phrase, sheets: &mut Sheets) -> HitEvent {
        for at in self.places_of_consequences(sheets) {
            rename_consequence(self.victim, at, &name, sheets);
        }
        self.consequence = name;
        HitEvent::Renamed(self.clone())
    }
}

/// Gives the side that dealt some consequences a free invoke for each, and counts them towards a
/// concession. With no side given, it is the one that the victim is up against.
pub fn note_consequences(
    victim: CharacterId,
    name: &Phrase,
    count: i32,
    dealt_by: Option<Side>,
    sheets: &mut Sheets,
) {
    if count == 0 {
        return;
    }
    let side = dealt_by.unwrap_or(sheets.scene.side_of(&sheets[victim]).other());
    let aspect = Aspect::new(
        name.clone(),
        Bearer::Character(victim),
        AspectKind::Consequence,
    );
    sheets.scene.grant(aspect, side, count);
    if let Some(member) = sheets.scene.members.get_mut(&victim) {
        member.consequences_taken = Within::clamped(member.consequences_taken.get() + count);
    }
}

/// Gives the consequence at a position other words. One free invoke on it goes with it.
pub fn rename_consequence(bearer: CharacterId, at: usize, name: &Phrase, sheets: &mut Sheets) {
    let held = &mut sheets[bearer].fate_mut().harm.consequences[at];
    let old_name = std::mem::replace(&mut held.name, name.clone());
    let in_scene = |name: &Phrase| {
        Aspect::new(
            name.clone(),
            Bearer::Character(bearer),
            AspectKind::Consequence,
        )
    };
    for side in [Side::Players, Side::Foes] {
        let had_invoke = sheets.scene.use_invoke(&in_scene(&old_name), side).is_ok();
        sheets.scene.grant(in_scene(name), side, had_invoke.into());
    }
    forget_healed_consequences(bearer, sheets);
}

/// Takes out of the scene each of a character's consequences that is no longer on their sheet.
pub fn forget_healed_consequences(bearer: CharacterId, sheets: &mut Sheets) {
    let held = sheets[bearer].fate().harm.consequences.clone();
    sheets.scene.aspects.retain(|aspect| {
        let is_theirs =
            aspect.kind == AspectKind::Consequence && aspect.on == Bearer::Character(bearer);
        !is_theirs || held.iter().any(|one| one.name.is(&aspect.name))
    });
}

impl Procedure for Hit {
    type Move = HitMove;
    type Event = HitEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, HitMove)> {
        let seat = Seat::from(self.victim);
        if self.result.is_some() {
            let can_be_renamed = !self.places_of_consequences(sheets).is_empty();
            return Vec::from_iter(can_be_renamed.then_some((seat, HitMove::Rename)));
        }
        let mut moves = match sheets[self.victim].kind {
            CharacterKind::Extra => return vec![(seat, HitMove::Land)],
            CharacterKind::Npc => vec![HitMove::AbsorbLightly],
            CharacterKind::Pc | CharacterKind::WalkOn => Vec::new(),
        };
        moves.extend(self.ways(sheets).into_iter().map(HitMove::Absorb));
        moves.push(HitMove::BeTakenOut);
        moves.into_iter().map(|chosen| (seat, chosen)).collect()
    }

    fn play(&mut self, choice: Choice<HitMove>, play: &mut Play) -> Result<Vec<HitEvent>, Refusal> {
        let sheets = &mut *play.sheets;
        let event = match &choice.chosen {
            HitMove::Absorb(way) => {
                sheets[self.victim].absorb(way, self.track, &self.consequence);
                self.landed(HitResult::Absorbed(way.clone()), sheets)
            }
            HitMove::AbsorbLightly if self.ways(sheets).is_empty() => {
                let name = &sheets[self.victim].name;
                refuse!(
                    "{name} cannot absorb all of that, and so is taken out. Press that instead."
                )
            }
            HitMove::AbsorbLightly | HitMove::Land => self.land_lightly(sheets),
            HitMove::BeTakenOut => {
                sheets[self.victim].take_out();
                self.landed(HitResult::TakenOut, sheets)
            }
            HitMove::Rename => self.rename(choice.text("The consequence")?, sheets),
        };
        Ok(vec![event])
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        match self.result {
            None => vec![self.victim.into()],
            Some(_) => Vec::new(),
        }
    }

    fn canceller(&self) -> Canceller {
        if self.may_be_declined {
            return Canceller::OpenerOr(self.victim);
        }
        Canceller::Opener
    }

    fn threatens(&self) -> Vec<CharacterId> {
        Vec::from_iter(self.result.is_none().then_some(self.victim))
    }
}

/// What a character has recovered from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recovery {
    /// All of their stress, and being taken out.
    Stress,
    /// One consequence.
    Consequence(Consequence),
}

/// Clears the consequence at a position, or with none given, all stress. Only a GM brings back a
/// character who has been taken out.
pub fn recover(
    character: &mut Character,
    consequence: Option<usize>,
    is_threatened: bool,
    mover: Mover,
) -> Result<Recovery, Refusal> {
    let name = character.name.clone();
    let harm = &mut character.fate_mut().harm;
    if harm.taken_out && !mover.is_gm {
        refuse!("{name} is taken out until the scene ends, or a GM runs `/fate recover` for them.");
    }
    // Recovering first would make room for a hit that is already on its way.
    if is_threatened && !mover.is_gm {
        refuse!("{name} has a hit to absorb first.");
    }
    if let Some(position) = consequence {
        if harm.consequences[position].severity == Severity::Extreme && !mover.is_gm {
            refuse!("Only a GM frees the slot of an extreme consequence, at a major milestone.");
        }

        return Ok(Recovery::Consequence(harm.consequences.remove(position)));
    }
    if harm.catch_breath() {
        return Ok(Recovery::Stress);
    }
    if harm.consequences.is_empty() {
        refuse!("{name} has nothing to recover from.");
    }
    refuse!("{name} has no stress. To recover from a consequence, name it.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::testing::{Tabletop, extra, npc, pc};

    fn hit(top: &mut Tabletop, victim: CharacterId, shifts: i32, track: Track) -> Hit {
        top.start(|play| Ok(Hit::start(victim, shifts, track, None, play)))
    }

    /// Hits a wolf of the mover's own with each of `hits`, and says whether it is then out.
    fn takes_out_a_wolf(numbers: &str, hits: &[(i32, Track)]) -> bool {
        let rian = pc("Rian");
        let wolf = extra("Wolf", &rian).with_fate(numbers);
        let mut top = Tabletop::new([rian, wolf]);
        let [_, wolf] = top.ids();
        for &(shifts, track) in hits {
            assert!(hit(&mut top, wolf, shifts, track).result.is_some());
        }
        top.sheets[wolf].is_out_of_play()
    }

    #[test]
    fn an_extra_absorbs_by_itself_on_one_track_and_takes_consequences_only_with_grit() {
        use Track::{Mental, Physical};
        assert!(takes_out_a_wolf("Fight 1", &[(1, Physical)]));
        assert!(takes_out_a_wolf("Fight 3", &[(5, Physical)]));
        assert!(!takes_out_a_wolf("Fight 3", &[(2, Physical), (1, Mental)]));
        assert!(takes_out_a_wolf("Fight 3", &[(2, Physical), (2, Mental)]));
        assert!(!takes_out_a_wolf("Fight 1, Grit 1", &[(5, Physical)]));
        assert!(takes_out_a_wolf(
            "Fight 1, Grit 1",
            &[(1, Physical), (1, Physical)]
        ));
    }

    #[test]
    fn a_hit_on_someone_elses_extra_waits_for_them() {
        let wolf = extra("Wolf", &pc("Deet"));
        let mut top = Tabletop::new([pc("Rian"), wolf]);
        let [_, wolf] = top.ids();
        let mut dealt = hit(&mut top, wolf, 1, Track::Physical);
        assert!(!top.sheets[wolf].is_out_of_play());

        top.play(&mut dealt, wolf, HitMove::Land);
        assert!(top.sheets[wolf].is_out_of_play());
    }

    #[test]
    fn a_player_cannot_tell_from_an_npcs_plain_moves_whether_a_hit_is_too_big() {
        let mut top = Tabletop::new([pc("Rian"), npc("Duke")]);
        let [_, duke] = top.ids();
        let mut huge = hit(&mut top, duke, 99, Track::Physical);
        assert_eq!(
            top.moves_of(&huge, duke),
            [HitMove::AbsorbLightly, HitMove::BeTakenOut]
        );
        assert!(
            top.attempt(&mut huge, duke, HitMove::AbsorbLightly, &[])
                .is_err()
        );
    }

    #[test]
    fn a_player_cannot_clear_stress_to_make_room_for_a_hit() {
        let mut rian = pc("Rian");
        rian.take_lightly(1, Track::Physical, &Phrase::fitted("Cut"));
        assert!(recover(&mut rian, None, true, Mover::default()).is_err());
        assert!(recover(&mut rian, None, false, Mover::default()).is_ok());
    }

    #[test]
    fn a_consequence_gives_the_other_side_a_free_invoke_which_follows_it_when_it_is_renamed() {
        let mut top = Tabletop::new([pc("Rian")]);
        let [rian] = top.ids();
        let mut dealt = hit(&mut top, rian, 3, Track::Physical);
        let lightest = top.moves_of(&dealt, rian).remove(0);
        top.play(&mut dealt, rian, lightest);
        top.attempt(&mut dealt, rian, HitMove::Rename, &["Bruised"])
            .unwrap();

        let [aspect] = &top.sheets.scene.aspects[..] else {
            panic!("one aspect")
        };
        assert_eq!(aspect.name.as_str(), "Bruised");
        assert_eq!(aspect.invokes(Side::Foes), 1);
        assert_eq!(
            top.sheets[rian].fate().harm.consequences[0].name.as_str(),
            "Bruised"
        );
    }

    #[test]
    fn only_a_gm_brings_back_someone_who_is_taken_out() {
        let mut rian = pc("Rian");
        rian.fate_mut().harm.taken_out = true;
        let gm = Mover {
            is_gm: true,
            ..Mover::default()
        };
        assert!(recover(&mut rian, None, false, Mover::default()).is_err());
        assert_eq!(recover(&mut rian, None, false, gm), Ok(Recovery::Stress));
        assert!(!rian.is_out_of_play());
    }
}
