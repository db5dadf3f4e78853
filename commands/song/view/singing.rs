//! The card of `/song sing`.

use thrum::rules::common::Question;
use thrum::rules::song::{Singing, SingingEvent, SingingMove, Working};
use thrum::table::card::{Admission, OpenCard, Visibility};

use super::{chorus, request};
use crate::shared::fate::{self, roll};
use crate::shared::prelude::*;
use crate::shared::{homebrew, question};
use crate::song::sing::{begin, press_join};

pub struct SongCard;

impl Card for SongCard {
    const KIND: &'static str = "song";
    const NOUN: &'static str = "Song";
    const IS_ACTION: bool = true;
    type Rules = Singing;

    fn show(song: &Singing, view: &CardView) -> Reply {
        let purse = |singer| fate::purse(singer, view);
        let Some(chorus) = song.chorus.as_ref().filter(|_| song.is_gathering()) else {
            let reply = words(song, outcome(song, view), purse, view);
            if song.question == Some(Question::Open) {
                return reply;
            }
            return reply.button(view.again());
        };
        let so_far = match song.working(view.sheets) {
            Ok(working) => request::working(&working, view),
            Err(why_not) => why_not.to_string(),
        };
        words(song, vec![so_far], purse, view).footer(match chorus.room() {
            0 => "Done sings it.",
            _ => "Join adds one of your Fate points. Done sings it.",
        })
    }

    fn offer(song: &Singing, chosen: &SingingMove, _: Seat, view: &CardView) -> Offer {
        match chosen {
            SingingMove::Join => Offer::new("Join").main(),
            SingingMove::Spend(spend) => {
                let chorus = song.chorus.as_ref().expect("only a shared Song has a roll");
                roll::offer(&chorus.music, spend, view)
            }
            SingingMove::Done => Offer::new("Done"),
            SingingMove::Answer => question::offer(false),
            SingingMove::AnswerPrivately => question::offer(true),
        }
    }

    fn tell(event: &SingingEvent, view: &View) -> Reply {
        let song = song_in(event);
        words(song, outcome(song, view), |_| String::new(), view)
    }

    fn again(table: &mut Table, event: SingingEvent, _: Visibility) -> Result<Option<Reply>> {
        let earlier = song_in(&event);
        let mut request = earlier.song.clone();
        // A Healing gives back the points that it did not need, which may be all of the singer's.
        request.points = request.points.max(1);
        begin(table, table.chosen_by_id(earlier.singer)?, request).map(Some)
    }

    fn confidant(song: &Singing) -> Option<CharacterId> {
        matches!(song.question, Some(Question::AnsweredPrivately(_))).then_some(song.singer)
    }

    fn update(table: &Table, song: &mut Singing) -> Result<()> {
        if song.is_gathering() {
            song.home_made = homebrew::all(table)?;
        }
        Ok(())
    }

    fn admit(table: &mut Table, card: &OpenCard<Self>, _: &SingingMove) -> Result<Admission> {
        press_join(table, card.stored().id)
    }
}

fn song_in(event: &SingingEvent) -> &Singing {
    let (SingingEvent::Shared(song)
    | SingingEvent::Joined(song)
    | SingingEvent::MusicChanged(song)
    | SingingEvent::Sung(song)
    | SingingEvent::Answered(song)) = event;
    song
}

/// What the Song did, which is nothing until it is sung.
fn outcome(song: &Singing, view: &View) -> Vec<String> {
    let Some(working) = &song.result else {
        return Vec::new();
    };
    let mut lines = vec![request::working(working, view)];
    if let Working::Healing { spare, .. } = *working
        && spare > 0
    {
        let points = counted(spare, "point");
        lines.push(format!("{points} not needed, and not spent."));
    }
    lines
}

/// `purse` says what a singer has left.
fn words(
    song: &Singing,
    outcome: Vec<String>,
    purse: impl Fn(CharacterId) -> String,
    view: &View,
) -> Reply {
    let kind = match song.chorus {
        Some(_) => "Shared Song",
        None => "Song",
    };
    let mut reply = Reply::new(format!("{}, Power {}", song.song.name, song.power()))
        .by(view.name(song.singer), kind)
        .lines(outcome);
    if let Some(aim) = song.song.aim() {
        reply = reply.line(format!("Aimed at: {aim}"));
    }
    if let Some(chorus) = &song.chorus {
        reply = reply.lines(chorus::lines(chorus, view));
    }
    for voice in song.voices().into_iter().filter(|voice| voice.points > 0) {
        let name = view.name(voice.singer);
        let spent = format!("{name} spent {}. {}", voice.points, purse(voice.singer));
        reply = reply.line(spent.trim_end());
    }
    if let Some(asked) = &song.question {
        reply = reply.line(question::line(asked, song.singer, view));
    }
    if song.is_gathering() || song.question == Some(Question::Open) {
        return reply;
    }
    reply.tone(Tone::Good)
}
