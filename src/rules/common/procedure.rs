//! The shape of every rule that takes more than one step.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Play, Sheets};
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::text::{Name, Text};

/// Who makes a move. A GM may make any of them on someone's behalf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// A character's player.
    Character(CharacterId),
    /// A GM, as the GM.
    Gm,
    /// Anyone at the table. The move is then played from the seat of the character that they bring.
    Anyone,
}

impl Seat {
    /// The character who sits there, if it is one's seat.
    pub fn character(self) -> Option<CharacterId> {
        match self {
            Self::Character(id) => Some(id),
            Self::Gm | Self::Anyone => None,
        }
    }
}

impl From<CharacterId> for Seat {
    fn from(id: CharacterId) -> Self {
        Self::Character(id)
    }
}

/// One of a procedure's moves, as somebody has chosen it.
#[derive(Clone, Debug)]
pub struct Choice<M> {
    /// Who makes it.
    pub seat: Seat,
    /// What they do.
    pub chosen: M,
    /// What they typed, for a move that asks for their own words.
    pub words: Vec<String>,
    /// The characters whom the move brings into the procedure. Their sheets are loaded.
    pub named: Vec<CharacterId>,
}

impl<M> Choice<M> {
    /// A move that needs no words.
    pub fn new(seat: impl Into<Seat>, chosen: M) -> Self {
        Self {
            seat: seat.into(),
            chosen,
            words: Vec::new(),
            named: Vec::new(),
        }
    }

    /// The character who makes a move that is offered only to characters.
    pub fn character(&self) -> CharacterId {
        self.seat
            .character()
            .expect("this move is offered only to characters")
    }

    /// The first thing that was typed. `what` names it in a refusal.
    pub fn text<const MAX: usize>(&self, what: &str) -> Result<Text<MAX>, Refusal> {
        Text::new(self.words.first().map_or("", String::as_str), what)
    }
}

/// A procedure that has just begun, with what happened on the way.
pub struct Opening<P: Procedure> {
    /// The procedure as it now stands.
    pub procedure: P,
    /// What has happened so far.
    pub events: Vec<P::Event>,
}

/// Who is offered a `Cancel` button. A GM can cancel anything that waits, button or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Canceller {
    /// There is no button.
    Nobody,
    /// Only a GM.
    Gm,
    /// The person who began it.
    Opener,
    /// A character's player.
    Character(CharacterId),
    /// The person who began it, or a character's player.
    OpenerOr(CharacterId),
}

/// What the end of a scene, or a passage of time, does to a procedure that is still open.
#[derive(Debug, PartialEq)]
pub enum Expiry<E> {
    /// It goes on waiting.
    Waits,
    /// It takes effect now.
    Lands(Vec<E>),
    /// It comes to nothing, and whatever can be given back is.
    Lapses,
}

/// Characters who must go without magic or help while a procedure runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Unaided {
    /// Who they are.
    pub characters: Vec<CharacterId>,
    /// What they are competing in, to follow "in a".
    pub contest: Name,
}

/// A rule of several steps, as a value. It says which moves are legal, and playing one changes it
/// and gives the events that followed. It holds characters by id, and no sentences.
///
/// Only the first three methods have to be written.
pub trait Procedure: Clone + Serialize + DeserializeOwned {
    /// Something that can be done to it.
    type Move: Clone + Debug + PartialEq;
    /// Something that has happened in it.
    type Event: Serialize + DeserializeOwned;

    /// Every legal move, with who may make it. With none, the procedure is over.
    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, Self::Move)>;

    /// Plays one of the moves that [`Procedure::moves`] gave.
    fn play(
        &mut self,
        choice: Choice<Self::Move>,
        play: &mut Play,
    ) -> Result<Vec<Self::Event>, Refusal>;

    /// Whom it cannot go on without. With moves but nobody to wait for, its result stands as it is.
    fn waiting_for(&self, sheets: &Sheets) -> Vec<Seat>;

    /// Numbers the prompt, where one move is offered again later with another meaning. A press that
    /// was made on another step plays nothing.
    fn step(&self) -> usize {
        0
    }

    /// Who may call it off.
    fn canceller(&self) -> Canceller {
        Canceller::Nobody
    }

    /// Whether it would have to be cancelled if this character, who has had a part in it, went.
    fn needs(&self, _character: CharacterId) -> bool {
        true
    }

    /// The character who may not begin another procedure of this kind until this one moves on.
    /// That stops a player from rolling several and finishing only the best.
    fn occupies(&self) -> Option<CharacterId> {
        None
    }

    /// Whether it may begin while another of its kind occupies its character, because it could not
    /// be finished in that one's place.
    fn is_work_apart(&self) -> bool {
        false
    }

    /// The character who must make a choice here before they do anything else.
    fn must_choose(&self) -> Option<CharacterId> {
        None
    }

    /// The characters who may still spend on a roll here, until their next step.
    fn open_rolls(&self) -> Vec<CharacterId> {
        Vec::new()
    }

    /// Closes a roll, because its roller has taken their next step.
    fn close_roll(
        &mut self,
        _roller: CharacterId,
        _play: &mut Play,
    ) -> Result<Vec<Self::Event>, Refusal> {
        Ok(Vec::new())
    }

    /// Deals with the end of the scene, or with game time passing, while it waits. A refusal counts
    /// as [`Expiry::Lapses`].
    fn expire(&mut self, _play: &mut Play) -> Result<Expiry<Self::Event>, Refusal> {
        Ok(Expiry::Waits)
    }

    /// The characters who have harm on its way to them here. They cannot concede or recover until
    /// it has landed.
    fn threatens(&self) -> Vec<CharacterId> {
        Vec::new()
    }

    /// Whether it has used up its actor's turn, and waits for their next.
    fn is_kept_up(&self) -> bool {
        false
    }

    /// Whether a move, while it is kept up, takes another of its actor's turns.
    fn takes_a_turn(&self, _chosen: &Self::Move) -> bool {
        true
    }

    /// Deals with a hit on its actor while it is kept up. It gives no events if it must
    /// first ask its player something.
    fn interrupt(&mut self, _play: &mut Play) -> Result<Vec<Self::Event>, Refusal> {
        Ok(Vec::new())
    }

    /// Whether it needs [`Sheets::bystanders`], which are costly to load.
    fn wants_bystanders(&self) -> bool {
        false
    }

    /// Goes on from a step that had to wait for the bystanders.
    fn look_around(&mut self, _play: &mut Play) -> Vec<Self::Event> {
        Vec::new()
    }

    /// Brings out whatever it has left hidden in the scene, because it is being revealed.
    fn reveal(&self, _sheets: &mut Sheets) {}

    /// Leaves its rolls standing, because a player is calling it off.
    fn keep_rolls(&self, _sheets: &mut Sheets) {}

    /// Who must go without magic or help for now.
    fn unaided(&self) -> Option<Unaided> {
        None
    }

    /// Deals with one of the unaided having used magic after all.
    fn used_magic(
        &mut self,
        _character: CharacterId,
        _play: &mut Play,
    ) -> Result<Vec<Self::Event>, Refusal> {
        Ok(Vec::new())
    }
}
