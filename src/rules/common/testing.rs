//! What the rules' unit tests play on: characters from one line, and scripted dice.

use super::{
    Actor, Character, CharacterKind, Choice, Ledger, Mover, Opening, Play, Player, Procedure, Seat,
    Sheets,
};
use crate::dice::Source;
use crate::ids::{CharacterId, PersonId};
use crate::refusal::Refusal;
use crate::text::Name;

fn character(name: &str, player: Player, kind: CharacterKind) -> Character {
    Character::blank(Actor {
        id: CharacterId(crc32fast::hash(name.as_bytes()).into()),
        name: Name::fitted(name),
        player,
        kind,
        is_hidden: false,
    })
}

/// A player's character, whom nobody else in the test plays.
pub fn pc(name: &str) -> Character {
    let person = PersonId(crc32fast::hash(name.as_bytes()).into());
    character(name, Player::Person(person), CharacterKind::Pc)
}

pub fn npc(name: &str) -> Character {
    character(name, Player::Gm, CharacterKind::Npc)
}

/// An extra, brought in by the player of `owner`.
pub fn extra(name: &str, owner: &Character) -> Character {
    character(name, owner.player, CharacterKind::Extra)
}

/// Some characters, a ledger and dice. The first character's player is the mover.
pub struct Tabletop {
    pub sheets: Sheets,
    pub ledger: Ledger,
    pub mover: Mover,
    dice: Source,
}

impl Tabletop {
    pub fn new(characters: impl IntoIterator<Item = Character>) -> Self {
        let sheets = Sheets::of(characters);
        let first = sheets.iter().next().expect("a test has a character").player;
        let mover = Mover {
            person: first.person().unwrap_or_default(),
            is_gm: first == Player::Gm,
        };
        Self {
            sheets,
            ledger: Ledger::default(),
            mover,
            dice: "".parse().unwrap(),
        }
    }

    /// The characters' ids, in order.
    pub fn ids<const N: usize>(&self) -> [CharacterId; N] {
        let ids: Vec<_> = self.sheets.iter().map(|character| character.id).collect();
        ids.try_into().expect("one id for each character")
    }

    /// Loads the next dice, as `:dice` does in the terminal.
    pub fn dice(&mut self, faces: &str) -> &mut Self {
        self.dice = faces.parse().unwrap();
        self
    }

    /// Runs any rule.
    pub fn run<T>(&mut self, rule: impl FnOnce(&mut Play) -> T) -> T {
        rule(&mut Play {
            sheets: &mut self.sheets,
            ledger: &mut self.ledger,
            dice: &mut self.dice,
            mover: self.mover,
        })
    }

    /// Begins a procedure, with a new ledger.
    #[track_caller]
    pub fn start<P: Procedure>(
        &mut self,
        start: impl FnOnce(&mut Play) -> Result<Opening<P>, Refusal>,
    ) -> P {
        self.ledger = Ledger::default();
        self.run(start).unwrap().procedure
    }

    /// Plays a move, which must be legal and must not be refused.
    #[track_caller]
    pub fn play<P: Procedure>(
        &mut self,
        procedure: &mut P,
        seat: impl Into<Seat>,
        chosen: P::Move,
    ) -> Vec<P::Event> {
        self.attempt(procedure, seat, chosen, &[]).unwrap()
    }

    /// Plays a legal move, with whatever words it asks for.
    #[track_caller]
    pub fn attempt<P: Procedure>(
        &mut self,
        procedure: &mut P,
        seat: impl Into<Seat>,
        chosen: P::Move,
        words: &[&str],
    ) -> Result<Vec<P::Event>, Refusal> {
        let seat = seat.into();
        let moves = procedure.moves(&self.sheets);
        let is_legal = moves.iter().any(|(offered_to, offered)| {
            *offered == chosen && (*offered_to == seat || *offered_to == Seat::Anyone)
        });
        assert!(is_legal, "{chosen:?} is not among {moves:?}");
        let choice = Choice {
            words: words.iter().map(|&word| word.into()).collect(),
            ..Choice::new(seat, chosen)
        };
        self.run(|play| procedure.play(choice, play))
    }

    /// The moves that are open to one seat.
    pub fn moves_of<P: Procedure>(&self, procedure: &P, seat: impl Into<Seat>) -> Vec<P::Move> {
        let seat = seat.into();
        let moves = procedure.moves(&self.sheets).into_iter();
        let own = moves.filter(|(offered_to, _)| *offered_to == seat);
        own.map(|(_, offered)| offered).collect()
    }
}
