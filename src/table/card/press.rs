//! Deciding what a press on a card does.

use itertools::Itertools;

use super::ending::CancelledBy;
use super::face::{Available, CANCEL, NUDGE, REVEAL, VIEW};
use super::{Admission, Card, MoveOf, OpenCard, StoredCard};
use crate::ids::CardId;
use crate::rules::common::{Choice, Player, Procedure, Seat};
use crate::table::{
    Action, Audience, Error, Form, LogEntry, Pressed, Readers, Reply, Result, Table,
};
use crate::text::{listed, pick, plain};
use crate::{refusal, refuse};

/// What follows the version in a card's `custom_id`.
pub(in crate::table) const ID_KIND: &str = "card";
const MOST_NAMED: usize = 8;
const CLOSED: &str = "This is closed: there is nothing more to press.";
const CAUGHT_UP: &str = "That press only brought this up to date. Press again if you meant it.";

/// What was on screen, and which part of it was pressed.
pub(in crate::table) struct Press<'a> {
    card: CardId,
    step: usize,
    revision: u32,
    code: &'a str,
    label: Option<&'a str>,
    form: Option<&'a [String]>,
}

impl<'a> Press<'a> {
    /// `id` is what follows [`ID_KIND`].
    pub fn parse(id: &'a str, pressed: Pressed<'a>) -> Option<Self> {
        let (card, step, revision, code) = id.split(':').collect_tuple()?;
        Some(Self {
            card: CardId(card.parse().ok()?),
            step: step.parse().ok()?,
            revision: revision.parse().ok()?,
            code: pressed.picked.unwrap_or(code),
            label: pressed.label,
            form: pressed.form,
        })
    }
}

/// Whom a press is for.
struct Seating {
    seats: Vec<Seat>,
    /// Whether it is for only one of those, whom its form asks for.
    must_ask_whose: bool,
}

impl Table<'_> {
    pub(in crate::table) fn press_card(&mut self, press: &Press) -> Result<Reply> {
        match self.tx.get::<StoredCard>(press.card)? {
            Some(stored) => self.load_any(stored)?.press(self, press),
            None => Ok(self.ending_of(press.card)?.in_place()),
        }
    }

    /// How a closed card ended, if that was in public and the log still has it.
    fn ending_of(&self, card: CardId) -> Result<Reply> {
        for entry in self.tx.entries::<Action>(u64::MAX) {
            let LogEntry { action, undone, .. } = entry?;
            let last = action.events.iter().rfind(|event| event.card == Some(card));
            let Some(last) = last.filter(|_| !undone) else {
                continue;
            };
            if last.readers != Readers::Everyone {
                break;
            }
            let ending = self.view_of(&action.cast, Audience::Table).tell(last)?;
            return Ok(ending.headed_by(CLOSED));
        }
        // With no title this keeps the message's embed, and takes its buttons away.
        Ok(Reply::note(CLOSED))
    }
}

impl<C: Card> OpenCard<C> {
    pub(super) fn press(&mut self, table: &mut Table, press: &Press) -> Result<Reply> {
        // An undo can bring back a card whose character has since been deleted.
        if let Some(gone) = self.missing() {
            let why = format!("{} is no longer at this table.", gone.name);
            return Ok(self.cancel(table, CancelledBy::Gm)?.line(why).in_place());
        }
        let is_current = self.is_current(table, press);
        let mut available = self.available(table);
        match self.code_of(press, &available).as_str() {
            NUDGE if self.stored.is_waiting() && self.stored.is_known_of() => self.nudge(table),
            VIEW if self.view_label().is_some() => self.show_privately(table),
            REVEAL if self.can_be_revealed() => self.reveal(table),
            CANCEL if is_current && self.stored.is_waiting() => {
                self.require_may_cancel(table)?;
                Ok(self.cancel(table, CancelledBy::presser(table))?.in_place())
            }
            code => match available.iter().position(|one| one.code == code) {
                Some(at) if is_current => self.take(table, available.swap_remove(at), press),
                _ if press.form.is_some() => {
                    refuse!("The card moved on while that form was open. Look at it again.")
                }
                _ if self.is_covert() => Ok(self.show_privately(table)?.in_place()),
                _ if self.stored.not_redrawn_after.is_some() => {
                    Ok(self.draw(table).headed_by(CAUGHT_UP).in_place())
                }
                _ => Ok(self.draw(table).in_place()),
            },
        }
    }

    /// Whether the press was made on the prompt that the card now has, and is no double click.
    fn is_current(&self, table: &Table, press: &Press) -> bool {
        let mut earlier_presses = self.stored.pressed.iter();
        let has_pressed_it = earlier_presses
            .any(|&(person, revision)| person == table.person.id && revision >= press.revision);
        let not_redrawn_after = self.stored.not_redrawn_after.as_deref();
        let is_doubled = has_pressed_it && not_redrawn_after.is_none_or(|code| code == press.code);
        // A revision from the future is left on screen by an undo.
        press.step == self.rules.step() && press.revision <= self.stored.revision && !is_doubled
    }

    /// A message that another version of Thrum drew has other codes. If the card has not changed
    /// since, the label says what was meant.
    fn code_of(&self, press: &Press, available: &[Available<MoveOf<C>>]) -> String {
        let is_known = available.iter().any(|one| one.code == press.code);
        let label = press
            .label
            .filter(|_| !is_known && press.revision == self.stored.revision);
        let Some(label) = label else {
            return press.code.into();
        };
        let labelled = available
            .iter()
            .filter(|one| plain(&one.offer.label) == label);
        match (labelled.exactly_one(), label) {
            (Ok(one), _) => one.code.clone(),
            (_, "View") => VIEW.into(),
            (_, "Reveal") => REVEAL.into(),
            _ => press.code.into(),
        }
    }

    fn take(
        &mut self,
        table: &mut Table,
        taken: Available<MoveOf<C>>,
        press: &Press,
    ) -> Result<Reply> {
        if taken.is_secret && !table.is_gm {
            refuse!("Only a GM can press that.");
        }
        let Seating {
            mut seats,
            must_ask_whose,
        } = self.seating(table, &taken)?;
        let mut form = taken.offer.form;
        if must_ask_whose {
            form = form.map(|form| self.asking_whose(form, &seats));
        }
        let mut words = match (form, press.form) {
            (Some(form), None) => {
                let id = self.stored.custom_id(self.rules.step(), &taken.code);
                return Ok(Reply::form(id, form));
            }
            (Some(form), Some(words)) if words.len() != form.fields.len() => {
                refuse!("That form is out of date.")
            }
            (_, words) => words.unwrap_or_default(),
        };
        if must_ask_whose && let Some((whose, others)) = words.split_last() {
            seats = vec![self.seat_called(whose, &seats)?];
            words = others;
        }
        if seats == [Seat::Anyone] {
            match C::admit(table, self, &taken.chosen)? {
                Admission::Instead(reply) => return Ok(*reply),
                Admission::As(character) => {
                    seats = vec![character.id.into()];
                    // Admitting them took their step, which may have changed any of the sheets.
                    *self = Self::load(table, self.stored.clone())?;
                    self.admit(table, *character)?;
                }
            }
        }

        let mut choice = Choice::new(seats[0], taken.chosen);
        choice.words = words.to_vec();
        for character in C::named(table, &choice.chosen, words)? {
            choice.named.push(character.id);
            self.admit(table, character)?;
        }
        self.take_turn_if_kept_up(table, &choice.chosen)?;
        let events = self.play_for_each(table, &seats, &choice)?;
        self.note_press(table, &seats, press);
        if taken.is_secret || self.is_covert() {
            table.label = "a choice made in private".into();
        }
        if let Some(reply) = self.commit(table, events)? {
            self.note_not_redrawn(table, taken.code)?;
            return Ok(reply);
        }
        if self.is_covert() {
            return Ok(self.draw_privately(table).in_place());
        }
        // A secret move was pressed in the GM's private view, so the table needs a new message.
        let redrawn = self.draw(table);
        Ok(if taken.is_secret {
            redrawn
        } else {
            redrawn.in_place()
        })
    }

    fn asking_whose(&self, form: Form, seats: &[Seat]) -> Form {
        let characters = seats.iter().filter_map(|seat| seat.character());
        let names = characters.map(|id| &self.sheets[id].name);
        form.field("For which character?", 60)
            .such_as(&listed(names, "or"))
    }

    fn seat_called(&self, typed: &str, seats: &[Seat]) -> Result<Seat> {
        let known = self.stored.cast.iter().filter(|actor| !actor.is_hidden);
        let actor = pick("character", typed, known.map(|actor| (&actor.name, actor)))?;
        if !seats.contains(&actor.id.into()) {
            refuse!(
                "That is not something that you can pick for {} now.",
                actor.name
            );
        }
        Ok(actor.id.into())
    }

    /// The seats that a press is for: the person's own, or for a GM with none, anybody's. A GM who
    /// is asked whose it is may name anybody.
    fn seating(&self, table: &Table, taken: &Available<MoveOf<C>>) -> Result<Seating> {
        let mut seats = taken.seats.clone();
        if seats.iter().any(|&seat| self.is_own(table, seat)) {
            seats.retain(|&seat| self.is_own(table, seat));
        } else if !table.is_gm {
            return Err(self.only_for(table, &seats));
        }
        let mut must_ask_whose = false;
        if !taken.offer.is_for_every_seat {
            match C::choose_seat(table, self, &taken.chosen, &seats)? {
                Some(seat) => seats = vec![seat],
                None => must_ask_whose = true,
            }
        }
        if must_ask_whose && table.is_gm {
            seats.clone_from(&taken.seats);
        }
        Ok(Seating {
            seats,
            must_ask_whose,
        })
    }

    /// Whether a seat is the person's own, or has been handed to them.
    pub fn is_own(&self, table: &Table, seat: Seat) -> bool {
        self.player_at(seat)
            .is_none_or(|player| table.plays(player) || self.stored.presser(player) == table.me())
    }

    /// The refusal for someone who has none of these seats.
    pub(super) fn only_for(&self, table: &Table, seats: &[Seat]) -> Error {
        let view = self.view(table, Audience::Table);
        let characters = seats.iter().filter_map(|seat| seat.character());
        let of_players = characters.filter(|&id| self.player_at(id.into()) != Some(Player::Gm));
        let names = of_players
            .map(|id| view.name(id))
            .take(MOST_NAMED)
            .collect_vec();
        if names.is_empty() {
            return refusal!("Only a GM can press that.").into();
        }
        refusal!("Only {} or a GM can press that.", listed(names, "or")).into()
    }

    fn play_for_each(
        &mut self,
        table: &mut Table,
        seats: &[Seat],
        choice: &Choice<MoveOf<C>>,
    ) -> Result<Vec<super::EventOf<C>>> {
        let mut events = Vec::new();
        for (turn, &seat) in seats.iter().enumerate() {
            // An earlier seat's move may have taken this one's away.
            if turn > 0
                && !self
                    .rules
                    .moves(&self.sheets)
                    .contains(&(seat, choice.chosen.clone()))
            {
                continue;
            }
            let choice = Choice {
                seat,
                ..choice.clone()
            };
            events.extend(self.run(table, |rules, play| rules.play(choice, play))?);
            if let Seat::Character(id) = seat
                && C::IS_PLAY
                && self.stored.place.home() == table.place.home()
            {
                table.join_party(&mut self.sheets[id]);
            }
        }
        Ok(events)
    }

    /// A press that was answered with another message leaves the card's own as it was, and its
    /// other moves must still work from there.
    fn note_not_redrawn(&self, table: &mut Table, code: String) -> Result<()> {
        if let Some(mut stored) = table.tx.get::<StoredCard>(self.stored.id)? {
            stored.not_redrawn_after = Some(code);
            table.store_card(&stored)?;
        }
        Ok(())
    }

    fn note_press(&mut self, table: &Table, seats: &[Seat], press: &Press) {
        let person = table.person.id;
        // A GM's part is handed over for one step, where an absent player's is for the whole card.
        if seats
            .iter()
            .any(|&seat| self.player_at(seat) == Some(Player::Gm))
        {
            self.stored
                .stand_ins
                .retain(|(player, _)| *player != Player::Gm);
        }
        let stored = &mut self.stored;
        stored.pressed.retain(|(presser, _)| *presser != person);
        stored
            .pressed
            .push((person, stored.revision.max(press.revision)));
        stored.not_redrawn_after = None;
        stored.revision += 1;
        stored.last_actor = person;
        stored.was_last_pressed_by_gm = table.is_gm;
    }
}
