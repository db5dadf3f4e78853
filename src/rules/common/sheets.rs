//! All that a rule may know of a table: some characters, the scene, the house rules, and who is
//! unaided.

use std::ops::{Index, IndexMut};

use super::{Character, HouseRules, Scene, Turns};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::text::Name;

/// Working copies of the characters that one procedure touches. `sheets[id]` gives one, and panics
/// for a character who is no part of the procedure.
#[derive(Clone, Debug, Default)]
pub struct Sheets {
    characters: Vec<Character>,
    /// Each character who is competing unaided, with the name of the contest.
    unaided: Vec<(CharacterId, Name)>,
    /// The switches that the table has turned on.
    pub house_rules: HouseRules,
    /// The scene that the procedure is played in.
    pub scene: Scene,
    /// The scene's conflict, if it has one.
    pub turns: Option<Turns>,
    /// How many players' characters are in the party, which is the size of the GM's pool. It is
    /// counted only where somebody here could draw on that.
    pub player_characters: i32,
    /// Who has just been hit. The table then interrupts whatever they were keeping up.
    pub just_hit: Vec<CharacterId>,
    /// Whether the procedure is hidden, so that what it leaves in the scene must be too.
    pub is_unseen: bool,
    /// Everyone on the board who is still in play, for a procedure that wants them. These copies
    /// are only to read.
    pub bystanders: Vec<Character>,
}

impl Sheets {
    /// These characters, under no house rules.
    pub fn of(characters: impl IntoIterator<Item = Character>) -> Self {
        let mut sheets = Self::default();
        for character in characters {
            sheets.add(character);
        }
        sheets
    }

    /// Adds a character, in place of any earlier copy of them.
    pub fn add(&mut self, character: Character) {
        match self.get_mut(character.id) {
            Some(earlier) => *earlier = character,
            None => self.characters.push(character),
        }
    }

    /// A character who may not be among them.
    pub fn get(&self, id: CharacterId) -> Option<&Character> {
        self.characters.iter().find(|character| character.id == id)
    }

    /// A character who may not be among them, to change.
    pub fn get_mut(&mut self, id: CharacterId) -> Option<&mut Character> {
        self.characters
            .iter_mut()
            .find(|character| character.id == id)
    }

    /// All of them, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Character> {
        self.characters.iter()
    }

    /// Whether a character invokes from the GM's pool.
    pub fn is_run_by_gm(&self, id: CharacterId) -> bool {
        let member = self.scene.members.get(&id);
        self[id].is_npc() || member.is_some_and(|member| member.is_run_by_gm)
    }

    /// What is left in the GM's pool.
    pub fn gm_points(&self) -> i32 {
        (self.player_characters - self.scene.gm_points_spent.get()).max(0)
    }

    /// Those on the board who can still take a turn. All of them must be loaded.
    pub fn able(&self) -> Vec<CharacterId> {
        let mut able = self.scene.present();
        able.retain(|&id| !self[id].is_out_of_play() && !self.scene.has_conceded(id));
        able
    }

    /// The bystanders as one character would pick among them: foes first, and themselves last.
    pub fn others_first(&self, chooser: CharacterId) -> Vec<CharacterId> {
        let side = self.scene.side_of(&self[chooser]);
        let mut others: Vec<_> = self
            .bystanders
            .iter()
            .filter(|one| one.id != chooser)
            .collect();
        others.sort_by_key(|one| self.scene.side_of(one) == side);
        others.iter().map(|one| one.id).chain([chooser]).collect()
    }

    /// A character who is among them, or else a bystander.
    pub fn in_sight(&self, id: CharacterId) -> &Character {
        let bystander = self.bystanders.iter().find(|one| one.id == id);
        self.get(id)
            .or(bystander)
            .expect("only those in sight are offered")
    }

    /// Whether a character takes turns in a conflict here.
    pub fn is_in_conflict(&self, id: CharacterId) -> bool {
        self.turns.is_some() && self.scene.has(id)
    }

    /// Refuses to go on with something that takes a turn, while it is somebody else's.
    pub fn require_turn(&self, id: CharacterId) -> Result<(), Refusal> {
        let is_up = self.turns.as_ref().is_some_and(|turns| turns.is_up(id));
        if self.is_in_conflict(id) && !is_up {
            refuse!(
                "That takes {}'s turn, so it waits until they are up.",
                self[id].name
            );
        }
        Ok(())
    }

    /// Notes that a character must go without magic or help for as long as `contest` runs.
    pub fn set_unaided(&mut self, id: CharacterId, contest: Name) {
        self.unaided.push((id, contest));
    }

    /// The contest in which a character is competing unaided, if there is one.
    pub fn unaided_in(&self, id: CharacterId) -> Option<&Name> {
        let found = self.unaided.iter().find(|(unaided, _)| *unaided == id);
        found.map(|(_, contest)| contest)
    }

    /// Refuses help for a character who is competing unaided.
    pub fn require_open_to_aid(&self, id: CharacterId) -> Result<(), Refusal> {
        if let Some(contest) = self.unaided_in(id) {
            let name = &self[id].name;
            refuse!("{name} is in a {contest}, and nobody may aid them until it ends.");
        }
        Ok(())
    }

    /// Refuses magic by a character who is competing unaided.
    pub fn require_free_to_use_magic(&self, id: CharacterId) -> Result<(), Refusal> {
        if let Some(contest) = self.unaided_in(id) {
            let name = &self[id].name;
            refuse!("{name} is in a {contest}, where magic forfeits. Finish this when it is over.");
        }
        Ok(())
    }
}

impl Index<CharacterId> for Sheets {
    type Output = Character;

    fn index(&self, id: CharacterId) -> &Character {
        self.get(id).expect("a procedure's characters are loaded")
    }
}

impl IndexMut<CharacterId> for Sheets {
    fn index_mut(&mut self, id: CharacterId) -> &mut Character {
        self.get_mut(id)
            .expect("a procedure's characters are loaded")
    }
}
