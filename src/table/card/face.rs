//! A card as it is drawn: its words, whom it waits for, and what can be pressed.

use itertools::Itertools;

use super::layout::{self, Choices, MOST_OPTIONS, Pressable};
use super::{Card, CardView, MoveOf, Offer, OpenCard, Visibility};
use crate::rules::common::{Canceller, CharacterKind, Player, Procedure, Seat};
use crate::table::{Audience, Button, Control, Reply, Style, Table, Tone};
use crate::text::listed;

/// The codes of the buttons that any card may have.
pub(super) const CANCEL: &str = "cancel";
pub(super) const NUDGE: &str = "nudge";
pub(super) const VIEW: &str = "view";
pub(super) const REVEAL: &str = "reveal";

/// A move with its offer, and everyone who may take it.
pub(super) struct Available<M> {
    pub chosen: M,
    pub offer: Offer,
    pub seats: Vec<Seat>,
    /// Whether the table may not know of it, because it depends on an NPC's sheet.
    pub is_secret: bool,
    /// What a `custom_id` calls it.
    pub code: String,
}

impl<C: Card> OpenCard<C> {
    pub(super) fn view<'a>(&'a self, table: &'a Table, audience: Audience) -> CardView<'a> {
        CardView {
            view: table.view_of(&self.stored.cast, audience),
            card: self.stored.id,
            sheets: &self.sheets,
            ledger: &self.stored.ledger,
        }
    }

    /// Who reads the card's own message.
    pub(super) fn audience(&self, table: &Table) -> Audience {
        match self.stored.visibility {
            Visibility::Private => table.own_audience(),
            _ if self.is_covert() => table.own_audience(),
            _ => Audience::Table,
        }
    }

    /// Every legal move. One button serves all the seats that have the same move.
    pub(super) fn available(&self, table: &Table) -> Vec<Available<MoveOf<C>>> {
        let view = self.view(table, self.audience(table));
        let gm_view = self.view(table, Audience::Gm);
        let mut available: Vec<Available<MoveOf<C>>> = Vec::new();
        for (seat, chosen) in self.rules.moves(&self.sheets) {
            let mut offer = C::offer(&self.rules, &chosen, seat, &view);
            let is_secret = offer.depends_on_sheet
                && !self.is_covert()
                && seat.character().is_some_and(|id| !view.shows_numbers(id));
            if is_secret {
                offer = C::offer(&self.rules, &chosen, seat, &gm_view);
            }
            let is_shared = offer.menu.is_none() && !is_secret;
            let twin = available
                .iter_mut()
                .find(|other| is_shared && !other.is_secret && other.chosen == chosen);
            if let Some(twin) = twin {
                twin.seats.push(seat);
                continue;
            }
            let owner = (!is_shared).then_some(seat);
            let checksum = crc32fast::hash(format!("{owner:?}{chosen:?}").as_bytes());
            available.push(Available {
                chosen,
                offer,
                seats: vec![seat],
                is_secret,
                code: format!("{checksum:08x}"),
            });
        }
        available
    }

    /// The label of the button that shows the card privately, if there is more to see that way.
    ///
    /// A card with an NPC always has one, so that its being there says nothing about them.
    pub(super) fn view_label(&self) -> Option<&'static str> {
        let has_npc = self
            .stored
            .cast
            .iter()
            .any(|actor| actor.kind == CharacterKind::Npc);
        match self.stored.visibility {
            Visibility::Private => None,
            Visibility::Gm | Visibility::Blind => Some("View"),
            Visibility::Public if C::confidant(&self.rules).is_some() => Some("View"),
            Visibility::Public => has_npc.then_some("GM's view"),
        }
    }

    pub(super) fn can_be_revealed(&self) -> bool {
        C::IS_PLAY && self.stored.visibility != Visibility::Public
    }

    pub(super) fn has_controls(&self) -> bool {
        self.can_be_revealed()
            || self.view_label().is_some()
            || !self.rules.moves(&self.sheets).is_empty()
    }

    /// The card's own words for an audience.
    fn words(&self, table: &Table, audience: Audience) -> Reply {
        C::show(&self.rules, &self.view(table, audience)).lines(&self.stored.remarks)
    }

    /// What stands in the channel in place of a hidden card's words.
    fn cover(&self) -> Reply {
        let title = match self.stored.visibility {
            Visibility::Gm => "A roll that only they and the GMs can see",
            Visibility::Blind => "A blind roll, which only the GMs can see",
            Visibility::Public | Visibility::Private => "A private roll",
        };
        Reply::new(title).by(&self.stored.opener.name, "Hidden roll")
    }

    /// Its heading and title, as the table may read them.
    pub(super) fn summary(&self, table: &Table) -> String {
        match self.stored.visibility {
            Visibility::Public => self.words(table, Audience::Table).headline(),
            _ => self.cover().headline(),
        }
    }

    /// The card's message: its words, then whom it waits for, then its controls.
    pub fn draw(&self, table: &Table) -> Reply {
        let mut reply = match self.stored.visibility {
            Visibility::Public => self.words(table, Audience::Table),
            Visibility::Private => self.words(table, table.own_audience()).private(),
            Visibility::Gm | Visibility::Blind => self.cover(),
        };
        if self.is_covert() {
            let buttons = [(VIEW, "View"), (REVEAL, "Reveal")];
            let buttons = buttons.map(|(code, label)| self.button(code, label, Style::Plain));
            return buttons.into_iter().fold(reply, Reply::button);
        }
        let mut available = self.available(table);
        available.retain(|one| !one.is_secret);
        reply.controls = self.controls(&available, self.standard_buttons(), reply.controls);
        self.with_whom_it_awaits(reply, table)
    }

    fn with_whom_it_awaits(&self, mut reply: Reply, table: &Table) -> Reply {
        if let Some(awaited) = self.awaited(table) {
            reply = reply.line(match self.stored.asked_at {
                at if at > 0 && self.stored.awaits_another() => {
                    format!("⏳ Waiting for {awaited}, asked <t:{at}:R>.")
                }
                _ => format!("⏳ Waiting for {awaited}."),
            });
            if reply.tone == Tone::Plain {
                reply.tone = Tone::Open;
            }
        }

        reply
    }

    /// The card for the person alone. A GM also gets the moves that the table may not know of, and
    /// on a covert card everyone gets their own.
    pub(super) fn draw_privately(&self, table: &Table) -> Reply {
        let mut available = self.available(table);
        let mut reply = self.words(table, table.own_audience()).private();
        if !self.is_covert() {
            available.retain(|one| one.is_secret && table.is_gm);
            reply.controls = self.controls(&available, Vec::new(), Vec::new());
            return reply;
        }
        let is_theirs = |&seat: &Seat| table.is_gm || self.is_own(table, seat);
        available.retain(|one| one.seats.iter().any(is_theirs));
        reply.controls = self.controls(&available, Vec::new(), reply.controls);
        self.with_whom_it_awaits(reply, table)
    }

    fn button(&self, code: &str, label: &str, style: Style) -> Button {
        Button {
            id: self.stored.custom_id(self.rules.step(), code),
            label: label.into(),
            style,
        }
    }

    fn standard_buttons(&self) -> Vec<Pressable> {
        let stored = &self.stored;
        let can_be_cancelled = stored.is_waiting() && self.rules.canceller() != Canceller::Nobody;
        let can_be_nudged = stored.awaits_another() && stored.is_known_of();
        let labels = [
            (VIEW, self.view_label()),
            (REVEAL, self.can_be_revealed().then_some("Reveal")),
            (NUDGE, can_be_nudged.then_some("Nudge")),
            (CANCEL, can_be_cancelled.then_some("Cancel")),
        ];
        let pressable = |(code, label): (&str, Option<&str>)| {
            Some(Pressable {
                code: code.into(),
                button: self.button(code, label?, Style::Plain),
                is_standard: true,
            })
        };
        labels.into_iter().filter_map(pressable).collect()
    }

    /// The moves' buttons, then `standard` and `links`, then the moves' menus.
    fn controls(
        &self,
        available: &[Available<MoveOf<C>>],
        standard: Vec<Pressable>,
        links: Vec<Control>,
    ) -> Vec<Control> {
        let buttons = |comes_last| {
            let plain = available.iter().filter(|one| one.offer.menu.is_none());
            let placed = plain.filter(move |one| one.offer.comes_last == comes_last);
            placed.map(|one| Pressable {
                code: one.code.clone(),
                button: self.button(&one.code, &one.offer.label, one.offer.style),
                is_standard: false,
            })
        };
        let buttons = buttons(false)
            .chain(standard)
            .chain(buttons(true))
            .collect();

        let placeholders = available.iter().filter_map(|one| one.offer.menu.as_ref());
        let menu = |placeholder: &String| {
            let options = available
                .iter()
                .filter(|one| one.offer.menu.as_ref() == Some(placeholder));
            Choices {
                placeholder: placeholder.clone(),
                options: fitted(options.collect()),
            }
        };
        let mut menus = placeholders.unique().map(menu).collect();
        if !C::HAS_SEPARATE_MENUS {
            menus = layout::merged(menus);
        }
        let id_of = |number| {
            self.stored
                .custom_id(self.rules.step(), &format!("menu{number}"))
        };
        layout::arrange(buttons, links, menus, id_of)
    }

    /// `Deet (@Ana) and a GM`, with each player's characters together.
    fn awaited(&self, table: &Table) -> Option<String> {
        let view = self.view(table, self.audience(table));
        let seats = self.rules.waiting_for(&self.sheets);
        let describe = |&player: &Player| {
            let presser = self.stored.presser(player);
            let characters = seats.iter().filter_map(|seat| seat.character());
            let own = characters.filter(|&id| self.sheets[id].player == player);
            match &own.unique().collect_vec()[..] {
                [] => presser.to_string(),
                [first, others @ ..] if others.len() >= 3 => {
                    format!(
                        "{} and {} more ({presser})",
                        view.name(*first),
                        others.len()
                    )
                }
                few => format!("{} ({presser})", view.names(few.iter().copied())),
            }
        };
        let players = &self.stored.listing.waiting;
        (!players.is_empty()).then(|| listed(players.iter().map(describe), "and"))
    }
}

/// As many options as a select can show. Those that open a form are kept, since by typing they
/// reach whatever has been left out.
fn fitted<M>(mut options: Vec<&Available<M>>) -> Vec<(String, String)> {
    while options.len() > MOST_OPTIONS {
        let last_plain = options.iter().rposition(|one| one.offer.form.is_none());
        options.remove(last_plain.unwrap_or(MOST_OPTIONS));
    }
    let option = |one: &Available<M>| (one.code.clone(), one.offer.label.clone());
    options.into_iter().map(option).collect()
}
