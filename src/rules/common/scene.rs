//! A channel's scene: its zones, who is in it, and the aspects that lie on it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::time::{Lapse, Term};
use super::{Aspect, AspectKind, Bearer, Character, CharacterKind, Player, require_distinct};
use crate::bounded::{List, Within, is_default};
use crate::ids::{ChannelId, CharacterId};
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::Pages;
use crate::text::{Name, Phrase, pick};

/// The characters that fit on the board. A mob is one.
pub const MOST_MEMBERS: usize = 30;
const MOST_TARGETS: usize = 100;
/// The situation aspects that fit on the board.
pub const MOST_ASPECTS: usize = 50;

/// Refuses more targets than one action can have.
pub fn require_few_enough(targets: usize) -> Result<(), Refusal> {
    if targets > MOST_TARGETS {
        refuse!("The limit is {MOST_TARGETS} targets at once.");
    }
    Ok(())
}

/// Who shares free invokes with whom.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// The players' characters, and their allies.
    #[default]
    Players,
    /// Everyone else.
    Foes,
}

impl Side {
    /// The side that it is up against.
    pub fn other(self) -> Self {
        match self {
            Self::Players => Self::Foes,
            Self::Foes => Self::Players,
        }
    }

    /// The side that a character is on unless a GM says otherwise.
    pub fn usual_for(character: &Character) -> Self {
        match character.kind {
            CharacterKind::Pc | CharacterKind::WalkOn => Self::Players,
            CharacterKind::Extra if character.is_conjured() && character.player != Player::Gm => {
                Self::Players
            }
            CharacterKind::Npc | CharacterKind::Extra => Self::Foes,
        }
    }
}

/// One part of the scene's ground. Zones lie in a row, each beside the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// Its name.
    pub name: Name,
    /// What getting into it adds to the difficulty of a move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub obstacle: Within<0, 20>,
}

/// A character's place in the scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Member {
    /// Their side.
    #[serde(skip_serializing_if = "is_default")]
    pub side: Side,
    /// Their zone. With none, or one that is gone, they are in the first.
    #[serde(skip_serializing_if = "is_default")]
    pub zone: Option<Name>,
    /// Whether a GM runs them, so that they invoke from the GM's pool.
    #[serde(skip_serializing_if = "is_default")]
    pub is_run_by_gm: bool,
    /// Whether they are in the party, and a GM has taken them off the board.
    #[serde(skip_serializing_if = "is_default")]
    pub is_absent: bool,
    /// How many consequences they have taken since the conflict began.
    #[serde(skip_serializing_if = "is_default")]
    pub consequences_taken: Within<0, 99>,
    /// Whether they have conceded the conflict.
    #[serde(skip_serializing_if = "is_default")]
    pub has_conceded: bool,
}

/// Someone whom a GM has prepared, and who is not on the board yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrance {
    /// Who they are.
    pub who: Entrant,
    /// Where they will stand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: Option<Name>,
    /// Their side, if not the usual one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<Side>,
}

/// Who makes an entrance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Entrant {
    /// A character who exists already.
    Character(CharacterId),
    /// Extras, who are made as they come on.
    Extras {
        /// What each is called, before any number.
        name: Name,
        /// How many there are.
        count: Within<1, 100>,
        /// The numbers of each.
        pages: Box<Pages>,
    },
}

/// All that belongs to a channel's present scene. A channel with nothing in it stores none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// The channel, whose threads share it.
    pub channel: ChannelId,
    /// Its zones, in their row.
    #[serde(default, skip_serializing_if = "List::is_empty")]
    pub zones: List<Zone, 12>,
    /// Who is in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub members: BTreeMap<CharacterId, Member>,
    /// Its aspects, oldest first. Boosts and consequences have room beyond [`MOST_ASPECTS`], since
    /// a hit cannot be refused for want of it.
    #[serde(default, skip_serializing_if = "List::is_empty")]
    pub aspects: List<Aspect, 250>,
    /// Who is waiting to come on. Only the GMs know of them.
    #[serde(default, skip_serializing_if = "List::is_empty")]
    pub wings: List<Entrance, MOST_MEMBERS>,
    /// How much of the GM's pool has gone, less what the last scene added to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gm_points_spent: Within<-999, 999>,
    /// The Fate points that each character gets when it ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owed: BTreeMap<CharacterId, Within<0, 999>>,
    /// What the GM's pool gets in the next scene, on top of its usual points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owed_to_gm: Within<0, 999>,
}

impl Scene {
    /// Follows the renaming of one of a character's aspects or consequences, with its free invokes.
    pub fn rename_aspect_on(&mut self, bearer: CharacterId, old: &Phrase, new: &Phrase) {
        for aspect in self.aspects.iter_mut() {
            if aspect.on == Bearer::Character(bearer) && aspect.name.is(old) {
                aspect.name = new.clone();
            }
        }
    }

    /// A scene with nothing in it.
    pub fn empty(channel: ChannelId) -> Self {
        Self {
            channel,
            ..Self::default()
        }
    }

    /// The characters on the board.
    pub fn present(&self) -> Vec<CharacterId> {
        let present = self.members.iter().filter(|(_, member)| !member.is_absent);
        present.map(|(&id, _)| id).collect()
    }

    /// Whether a character is on the board.
    pub fn has(&self, id: CharacterId) -> bool {
        self.members
            .get(&id)
            .is_some_and(|member| !member.is_absent)
    }

    /// Whether a character is waiting to come on.
    pub fn is_in_the_wings(&self, id: CharacterId) -> bool {
        let mut wings = self.wings.iter();
        wings.any(|entrance| entrance.who == Entrant::Character(id))
    }

    /// Puts a character on the board, unless it is full, and gives their place.
    pub fn admit(
        &mut self,
        character: &Character,
        is_run_by_gm: bool,
    ) -> Result<&mut Member, Refusal> {
        if !self.has(character.id) && self.present().len() >= MOST_MEMBERS {
            refuse!(
                "The board holds {MOST_MEMBERS}, and has no room for {}. A mob counts as one, and \
                 `/scene remove` makes room.",
                character.name
            );
        }
        let member = self.members.entry(character.id).or_insert(Member {
            side: Side::usual_for(character),
            is_run_by_gm,
            ..Member::default()
        });
        member.is_absent = false;
        Ok(member)
    }

    /// Gives a character on the board the zone and the side of their entrance.
    pub fn place(&mut self, id: CharacterId, entrance: &Entrance) {
        let member = self.members.entry(id).or_default();
        member.zone = entrance.zone.clone().or(member.zone.take());
        member.side = entrance.side.unwrap_or(member.side);
    }

    /// Takes out a character, with the aspects that lay on them.
    pub fn dismiss(&mut self, id: CharacterId) {
        self.members.remove(&id);
        self.aspects
            .retain(|aspect| aspect.on != Bearer::Character(id));
    }

    /// A character's side, whether or not they are on the board.
    pub fn side_of(&self, character: &Character) -> Side {
        let member = self.members.get(&character.id);
        member.map_or(Side::usual_for(character), |member| member.side)
    }

    /// Whether a character has conceded the conflict.
    pub fn has_conceded(&self, id: CharacterId) -> bool {
        self.members
            .get(&id)
            .is_some_and(|member| member.has_conceded)
    }

    /// Refuses a character who has been taken out, or has conceded.
    pub fn require_in_the_fight(&self, character: &Character) -> Result<(), Refusal> {
        let name = &character.name;
        if character.is_out_of_play() {
            refuse!("{name} is taken out until the scene ends.");
        }
        if self.has_conceded(character.id) {
            refuse!("{name} has conceded, and is out of this conflict.");
        }
        Ok(())
    }

    /// The position in the row of a character's zone.
    pub fn zone_of(&self, id: CharacterId) -> usize {
        let named = self
            .members
            .get(&id)
            .and_then(|member| member.zone.as_ref());
        let position = named.and_then(|name| self.zones.iter().position(|zone| zone.name.is(name)));
        position.unwrap_or(0)
    }

    /// The position of the zone that somebody typed.
    pub fn zone_called(&self, typed: &str) -> Result<usize, Refusal> {
        if self.zones.is_empty() {
            refuse!("This scene has no zones. A GM lays them out with `/scene zones`.");
        }
        pick(
            "zone",
            typed,
            self.zones.iter().map(|zone| &zone.name).zip(0..),
        )
    }

    /// The aspects that everyone can see.
    pub fn visible_aspects(&self) -> impl Iterator<Item = &Aspect> {
        self.aspects.iter().filter(|aspect| !aspect.is_hidden)
    }

    /// Refuses a new situation aspect if the board has no room for it.
    pub fn require_room_for(&self, new: &Aspect) -> Result<(), Refusal> {
        let is_another = |aspect: &&Aspect| aspect.kind == AspectKind::Situation && !aspect.is(new);
        if self.aspects.iter().filter(is_another).count() >= MOST_ASPECTS {
            refuse!("A scene holds {MOST_ASPECTS} aspects. A GM makes room with `/scene remove`.");
        }
        Ok(())
    }

    /// Gives a side free invokes on an aspect, which is added or revealed if need be.
    pub fn grant(&mut self, mut aspect: Aspect, side: Side, invokes: i32) {
        if let Some(known) = self.aspects.iter_mut().find(|known| known.is(&aspect)) {
            known.is_hidden &= aspect.is_hidden;
            known.magic = aspect.magic.or(known.magic.take());
            known.add_invokes(side, invokes);
            return;
        }
        aspect.add_invokes(side, invokes);
        self.aspects.push_out(aspect);
    }

    /// Leaves magic in the scene under a name that is free, and gives that name.
    pub fn add_magic(&mut self, mut aspect: Aspect) -> Phrase {
        // A name that gave way to a hidden one would show that there is one.
        let is_taken = |name: &Phrase| {
            let mut namesakes = self.aspects.iter().filter(|known| known.name.is(name));
            namesakes.any(|known| aspect.is_hidden || !known.is_hidden)
        };
        aspect.name = aspect.name.clone().numbered(is_taken);
        let name = aspect.name.clone();
        self.aspects.push_out(aspect);
        name
    }

    /// Leaves magic in the scene in place of the same by the same maker, unless that has longer to
    /// run.
    pub fn renew_magic(&mut self, aspect: Aspect) {
        let is_same = |known: &&mut Aspect| known.is(&aspect) && known.maker() == aspect.maker();
        let earlier = self.aspects.iter_mut().find(is_same);
        match (
            earlier.and_then(|known| known.magic.as_mut()),
            aspect.lasts(),
        ) {
            (Some(magic), Some(lasts)) => magic.lasts = lasts.or_longer(magic.lasts),
            _ => self.aspects.push_out(aspect),
        }
    }

    /// The position of the newest magic of this name, among those that are hidden or those that are
    /// not.
    pub fn magic_called(&self, name: &Phrase, is_hidden: bool) -> Option<usize> {
        let is_it = |known: &Aspect| {
            known.magic.is_some() && known.name == *name && known.is_hidden == is_hidden
        };
        self.aspects.iter().rposition(is_it)
    }

    /// Lets everyone see magic that was hidden.
    pub fn reveal_magic(&mut self, name: &Phrase) {
        if let Some(at) = self.magic_called(name, true) {
            self.aspects[at].is_hidden = false;
        }
    }

    /// Sets off the delayed magic at a position, which then leaves the scene.
    pub fn set_off(&mut self, position: Option<usize>) -> Result<Aspect, Refusal> {
        match position.filter(|&at| self.aspects[at].lasts() == Some(Term::Delayed)) {
            Some(at) => Ok(self.aspects.remove(at)),
            None => refuse!("That is no longer waiting to be set off."),
        }
    }

    /// Lets game time pass, and gives the magic that has ended.
    pub fn pass(&mut self, lapse: &Lapse) -> Vec<Aspect> {
        self.aspects.take_where(|aspect| match &mut aspect.magic {
            Some(magic) => magic.lasts.pass(lapse),
            None => false,
        })
    }

    /// Uses up one of a side's free invokes.
    pub fn use_invoke(&mut self, aspect: &Aspect, side: Side) -> Result<(), Refusal> {
        let mut held = self.aspects.iter_mut();
        let Some(known) = held.find(|known| known.is(aspect) && known.invokes(side) > 0) else {
            refuse!("The free invoke of {} has been used.", aspect.name);
        };
        known.add_invokes(side, -1);
        self.aspects.retain(|known| {
            known.kind != AspectKind::Boost || known.players.get() + known.foes.get() > 0
        });
        Ok(())
    }

    /// Adds to what a character gets when the scene ends, or with a minus takes from it.
    pub fn owe(&mut self, id: CharacterId, points: i32) {
        let owed = self.owed.entry(id).or_default();
        *owed = Within::clamped(owed.get() + points);
        self.owed.retain(|_, owed| owed.get() > 0);
    }

    /// Adds to what the GM's pool gets in the next scene.
    pub fn owe_gm(&mut self, points: i32) {
        self.owed_to_gm = Within::clamped(self.owed_to_gm.get() + points);
    }

    /// Refuses a scene from a file that typing could not have made.
    pub fn check(&self) -> Result<(), Refusal> {
        require_distinct("zone", self.zones.iter().map(|zone| &zone.name))?;
        if self.present().len() > MOST_MEMBERS {
            refuse!("The board holds {MOST_MEMBERS}.");
        }
        for entrance in &self.wings {
            if let Entrant::Extras { pages, .. } = &entrance.who {
                pages.each().iter().try_for_each(|page| page.check())?;
            }
        }
        Ok(())
    }
}
