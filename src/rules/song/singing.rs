//! Singing a Song: gathering voices, taking effect, and for Divination waiting on a GM.

use serde::{Deserialize, Serialize};

use super::{Chorus, HomeSong, Request, Voice, Working};
use crate::bounded::is_default;
use crate::ids::CharacterId;
use crate::refusal::Refusal;
use crate::refuse;
use crate::rules::common::{
    Canceller, Choice, Expiry, Opening, PaidFor, Play, Procedure, Question, Seat, Sheets,
};
use crate::rules::fate::{FateResource, Spend};

/// One Song, from its first point to its effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Singing {
    /// Who began it.
    pub singer: CharacterId,
    /// Whom a Healing mends. For any other Song it is the singer.
    pub patient: CharacterId,
    /// What is sung, with the singer's own points so far.
    pub song: Request,
    /// The Music roll and the other voices, if it is shared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chorus: Option<Chorus>,
    /// What it did, once it is sung.
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Option<Working>,
    /// What has become of a Divination's question, once it is sung.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<Question>,
    /// The table's own Songs, since knowing one is enough to join. The caller fills this in.
    #[serde(skip)]
    pub home_made: Vec<HomeSong>,
}

/// What can be done to a Song.
#[derive(Clone, Debug, PartialEq)]
pub enum SingingMove {
    /// Anyone adds one of their Fate points.
    Join,
    /// The singer changes the Music roll.
    Spend(Spend),
    /// The singer sings it with the Power that it has.
    Done,
    /// A GM answers a Divination for the whole table.
    Answer,
    /// A GM answers a Divination for the singer alone.
    AnswerPrivately,
}

/// What happens to a Song, each with the Song as it then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SingingEvent {
    /// It began to gather voices.
    Shared(Singing),
    /// Somebody added points.
    Joined(Singing),
    /// The singer changed the Music roll.
    MusicChanged(Singing),
    /// It took effect.
    Sung(Singing),
    /// A GM answered its question.
    Answered(Singing),
}

impl Singing {
    /// Takes the singer's points, and sings the Song unless it is shared and could still grow. A
    /// patient whom somebody else plays must have agreed already.
    pub fn start(
        singer: CharacterId,
        patient: CharacterId,
        song: Request,
        play: &mut Play,
    ) -> Result<Opening<Self>, Refusal> {
        song.check(singer, patient, play.sheets)?;
        play.pay(singer, FateResource::Point, song.points, PaidFor::Cost)?;
        let chorus = song.is_shared.then(|| Chorus::gather(singer, play));
        let mut procedure = Self {
            singer,
            patient,
            song,
            chorus,
            result: None,
            question: None,
            home_made: Vec::new(),
        };
        // A refusal would take the roll back, so a Song that cannot be sung waits to be cancelled.
        let waits = procedure.chorus.as_ref().is_some_and(|chorus| {
            chorus.may_grow(play.sheets) || procedure.working(play.sheets).is_err()
        });
        let events = if waits {
            vec![SingingEvent::Shared(procedure.clone())]
        } else {
            procedure.sing(play)?
        };
        Ok(Opening { procedure, events })
    }

    /// Whether it is shared, and has yet to be sung.
    pub fn is_gathering(&self) -> bool {
        self.result.is_none()
    }

    fn awaits_answer(&self) -> bool {
        self.question == Some(Question::Open)
    }

    /// Everyone who has put points in, the singer first.
    pub fn voices(&self) -> Vec<Voice> {
        let mut voices = vec![Voice {
            singer: self.singer,
            points: self.song.points,
        }];
        if let Some(chorus) = &self.chorus {
            voices.extend(&chorus.voices);
        }
        voices
    }

    /// All the points that are in it.
    pub fn power(&self) -> i32 {
        self.voices().iter().map(|voice| voice.points).sum()
    }

    /// What it would come to if it were sung now, or why it cannot be.
    pub fn working(&self, sheets: &Sheets) -> Result<Working, Refusal> {
        let working = self.song.working(self.power(), self.patient, sheets)?;
        if let Some(effect) = working.effect() {
            sheets[self.singer].clone().affect(effect)?;
        }
        Ok(working)
    }

    /// Adds a character's points. The Music roll does not limit the singer's own.
    pub fn join(
        &mut self,
        joiner: CharacterId,
        points: i32,
        play: &mut Play,
    ) -> Result<Vec<SingingEvent>, Refusal> {
        if !self.is_gathering() {
            refuse!("That Song has been sung already.");
        }
        play.sheets.require_free_to_use_magic(joiner)?;
        match &mut self.chorus {
            Some(chorus) if joiner != self.singer => {
                chorus.admit(&play.sheets[joiner], points, &self.home_made)?;
            }
            _ => self.song.points += points,
        }
        play.pay(joiner, FateResource::Point, points, PaidFor::Cost)?;
        Ok(vec![SingingEvent::Joined(self.clone())])
    }

    fn sing(&mut self, play: &mut Play) -> Result<Vec<SingingEvent>, Refusal> {
        play.sheets.require_free_to_use_magic(self.singer)?;
        let working = self.working(play.sheets)?;
        if let Some(effect) = working.effect() {
            play.sheets[self.singer].affect(effect)?;
        }
        if let Some(aspect) = working.aspect(&play.sheets[self.singer], &self.song.name) {
            play.sheets.scene.renew_magic(aspect);
        }
        if let Working::Healing { cure, spare } = &working {
            cure.apply(play.sheets);
            self.give_back(*spare, play);
        }
        // A Divination has done nothing until it is answered, so it can still be called off.
        if let Working::Divination(_) = working {
            self.question = Some(Question::Open);
        } else {
            play.ledger.make_final();
        }
        self.result = Some(working);
        Ok(vec![SingingEvent::Sung(self.clone())])
    }

    /// Returns points that were not needed, to the last to join first.
    fn give_back(&mut self, spare: i32, play: &mut Play) {
        let mut left = spare;
        let mut give_back_to = |payer: CharacterId, put_in: &mut i32| {
            let back = left.min(*put_in);
            left -= back;
            *put_in -= back;
            play.ledger.refund_up_to(back, play.sheets, |payment| {
                payment.payer == payer && payment.paid_for == PaidFor::Cost
            });
        };
        if let Some(chorus) = &mut self.chorus {
            for voice in chorus.voices.iter_mut().rev() {
                give_back_to(voice.singer, &mut voice.points);
            }
        }
        give_back_to(self.singer, &mut self.song.points);
    }

    fn answer(&mut self, answered: Question, play: &mut Play) -> Vec<SingingEvent> {
        self.question = Some(answered);
        play.ledger.make_final();
        vec![SingingEvent::Answered(self.clone())]
    }
}

impl Procedure for Singing {
    type Move = SingingMove;
    type Event = SingingEvent;

    fn moves(&self, sheets: &Sheets) -> Vec<(Seat, SingingMove)> {
        if self.awaits_answer() {
            return vec![
                (Seat::Gm, SingingMove::Answer),
                (Seat::Gm, SingingMove::AnswerPrivately),
            ];
        }
        let Some(chorus) = self.chorus.as_ref().filter(|_| self.is_gathering()) else {
            return Vec::new();
        };
        let singer = Seat::from(self.singer);
        let mut moves = Vec::new();
        if chorus.room() > 0 {
            moves.push((Seat::Anyone, SingingMove::Join));
        }
        for spend in chorus.spends(sheets) {
            moves.push((singer, SingingMove::Spend(spend)));
        }
        moves.push((singer, SingingMove::Done));
        moves
    }

    fn play(
        &mut self,
        choice: Choice<SingingMove>,
        play: &mut Play,
    ) -> Result<Vec<SingingEvent>, Refusal> {
        match &choice.chosen {
            SingingMove::Join => self.join(choice.character(), 1, play),
            SingingMove::Spend(spend) => {
                if let Some(chorus) = &mut self.chorus {
                    chorus.music.spend(spend, &choice.words, play)?;
                }
                Ok(vec![SingingEvent::MusicChanged(self.clone())])
            }
            SingingMove::Done => self.sing(play),
            SingingMove::Answer => {
                let answer = choice.text("The answer")?;
                Ok(self.answer(Question::Answered(answer), play))
            }
            SingingMove::AnswerPrivately => {
                let answer = choice.text("The answer")?;
                Ok(self.answer(Question::AnsweredPrivately(answer), play))
            }
        }
    }

    fn waiting_for(&self, _: &Sheets) -> Vec<Seat> {
        if self.is_gathering() {
            vec![self.singer.into()]
        } else if self.awaits_answer() {
            vec![Seat::Gm]
        } else {
            Vec::new()
        }
    }

    fn canceller(&self) -> Canceller {
        Canceller::Character(self.singer)
    }

    fn occupies(&self) -> Option<CharacterId> {
        self.is_gathering().then_some(self.singer)
    }

    /// A Song that is still gathering is sung as it stands, or lapses if it cannot be. A question
    /// has been asked already, and waits for its answer.
    fn expire(&mut self, play: &mut Play) -> Result<Expiry<SingingEvent>, Refusal> {
        if !self.is_gathering() {
            return Ok(Expiry::Waits);
        }
        Ok(self.sing(play).map_or(Expiry::Lapses, Expiry::Lands))
    }

    fn keep_rolls(&self, sheets: &mut Sheets) {
        if let Some(chorus) = &self.chorus {
            chorus.leave_standing(sheets);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::common::Character;
    use crate::rules::common::testing::{Tabletop, npc, pc};
    use crate::rules::fate::{Benefit, Track};
    use crate::rules::song::{Song, SongChoice, Trade};
    use crate::text::Name;

    const MYSTIC: &str = "Mysticism, Music 2, Barrier, Healing, Divination, Wind";

    fn mystic(name: &str) -> Character {
        pc(name).with_fate(MYSTIC)
    }

    /// The first character sings, with themselves as any patient.
    fn start(top: &mut Tabletop, faces: &str, song: Request) -> Singing {
        let singer = top.sheets.iter().next().unwrap().id;
        top.dice(faces)
            .start(|play| Singing::start(singer, singer, song, play))
    }

    fn points(top: &Tabletop) -> Vec<i32> {
        let sheets = top.sheets.iter();
        sheets.map(|sheet| sheet.fate().points.get()).collect()
    }

    #[test]
    fn a_song_that_is_not_shared_takes_effect_at_once() {
        let mut top = Tabletop::new([mystic("Deet")]);
        let [deet] = top.ids();
        let song = start(&mut top, "", Request::plain(Song::Barrier, 2));
        assert_eq!(song.moves(&top.sheets), []);
        assert_eq!(points(&top), [1]);
        assert_eq!(
            top.sheets[deet].effects[0].to_string(),
            "Barrier (10 ft), for 2 hours"
        );
    }

    #[test]
    fn joining_adds_power_and_invoking_does_not() {
        let mut top = Tabletop::new([mystic("Deet"), mystic("Brea")]);
        let [deet, brea] = top.ids();
        let mut song = start(&mut top, "- 0 0 0", Request::plain(Song::Wind, 1).shared());
        top.play(&mut song, brea, SingingMove::Join);
        assert_eq!(top.moves_of(&song, Seat::Anyone), []);

        let invoke = SingingMove::Spend(Spend::Unnamed(Benefit::PlusTwo));
        top.play(&mut song, deet, invoke);
        top.play(&mut song, brea, SingingMove::Join);
        assert_eq!(song.power(), 3);
        assert_eq!(points(&top), [1, 1]);
    }

    #[test]
    fn points_that_a_healing_does_not_need_go_back_to_the_last_to_join_first() {
        let deet = mystic("Deet").hurt(Track::Physical, Some(1), &[]);
        let mut top = Tabletop::new([deet, mystic("Brea")]);
        let [deet, brea] = top.ids();
        let healing = Request::plain(Song::Healing, 2).shared();
        let mut song = start(&mut top, "0 0 0 0", healing);
        top.play(&mut song, brea, SingingMove::Join);
        top.play(&mut song, deet, SingingMove::Done);
        assert_eq!(song.power(), 1);
        assert_eq!(points(&top), [2, 3]);
        assert_eq!(top.sheets[deet].fate().harm.wounds(), []);
    }

    #[test]
    fn the_music_roll_stands_for_any_song_until_one_is_sung() {
        let mut top = Tabletop::new([mystic("Deet")]);
        let [deet] = top.ids();
        let total = |song: &Singing| song.chorus.as_ref().unwrap().music.total();
        let wind = Request::plain(Song::Wind, 1).shared();
        let barrier = Request::plain(Song::Barrier, 1).shared();
        start(&mut top, "- 0 0 0", wind.clone()).keep_rolls(&mut top.sheets);

        let mut again = start(&mut top, "+ + + +", barrier);
        assert_eq!(total(&again), 1);
        top.play(&mut again, deet, SingingMove::Done);
        assert_eq!(total(&start(&mut top, "+ + + +", wind)), 6);
    }

    #[test]
    fn an_npc_waits_for_done_even_with_no_room_and_nothing_to_spend() {
        let waits = |singer: Character| {
            let mut top = Tabletop::new([singer.with_fate(MYSTIC).with_fate("Fate points 1")]);
            start(&mut top, "- - - -", Request::plain(Song::Wind, 1).shared()).is_gathering()
        };
        assert_eq!([pc("Deet"), npc("Duke")].map(waits), [false, true]);
    }

    #[test]
    fn time_lands_a_song_that_can_be_sung_and_lapses_one_that_is_too_weak() {
        let expiry = |feet| {
            let mut top = Tabletop::new([mystic("Deet")]);
            let mut request = Request::plain(Song::Barrier, 1).shared();
            request.choice = SongChoice::Barrier(Trade {
                feet: Some(feet),
                ..Trade::default()
            });
            let mut song = start(&mut top, "0 0 0 0", request);
            top.run(|play| song.expire(play)).unwrap()
        };
        assert!(matches!(expiry(5), Expiry::Lands(_)));
        assert_eq!(expiry(50), Expiry::Lapses);
    }

    #[test]
    fn a_divination_waits_for_a_gm_and_is_paid_for_good_once_answered() {
        let mut top = Tabletop::new([mystic("Deet")]);
        let mut song = start(&mut top, "", Request::plain(Song::Divination, 2));
        assert_eq!(song.waiting_for(&top.sheets), [Seat::Gm]);
        assert_eq!(top.run(|play| song.expire(play)), Ok(Expiry::Waits));

        top.attempt(&mut song, Seat::Gm, SingingMove::Answer, &["Yes"])
            .unwrap();
        assert_eq!(top.run(|play| play.refund(|_| true)), []);
    }

    #[test]
    fn a_singer_who_is_now_competing_unaided_cannot_finish() {
        let mut top = Tabletop::new([mystic("Deet")]);
        let [deet] = top.ids();
        let mut song = start(&mut top, "0 0 0 0", Request::plain(Song::Wind, 1).shared());
        top.sheets.set_unaided(deet, Name::fitted("race"));
        assert!(
            top.attempt(&mut song, deet, SingingMove::Done, &[])
                .is_err()
        );
    }
}
