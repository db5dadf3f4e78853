//! How one move appears on a card.

use std::fmt::Display;

use crate::table::{Form, Style};

/// A button, or an option in a select, that stands for a move.
#[derive(Clone, Debug)]
pub struct Offer {
    pub(super) label: String,
    pub(super) style: Style,
    pub(super) menu: Option<String>,
    pub(super) form: Option<Form>,
    pub(super) depends_on_sheet: bool,
    pub(super) is_for_every_seat: bool,
    pub(super) comes_last: bool,
}

impl Offer {
    /// A plain button.
    pub fn new(label: impl Display) -> Self {
        Self {
            label: label.to_string(),
            style: Style::Plain,
            menu: None,
            form: None,
            depends_on_sheet: false,
            is_for_every_seat: false,
            comes_last: false,
        }
    }

    /// Marks the likely next step.
    pub fn main(mut self) -> Self {
        self.style = Style::Main;
        self
    }

    /// Marks a step that is hard to take back.
    pub fn danger(mut self) -> Self {
        self.style = Style::Danger;
        self
    }

    /// Puts it after the buttons that every card may have, such as `Reveal`.
    pub fn last(mut self) -> Self {
        self.comes_last = true;
        self
    }

    /// Makes it an option in the select with this placeholder. A menu shows 25, and shares a select
    /// with its neighbours if they fit.
    pub fn in_menu(mut self, placeholder: impl Display) -> Self {
        self.menu = Some(placeholder.to_string());
        self
    }

    /// Opens a form first. The move is played when that is submitted, with its fields as the words.
    pub fn asks(mut self, form: Form) -> Self {
        self.form = Some(form);
        self
    }

    /// Says that having this move, or its label, depends on what is on the seat's sheet. For an NPC
    /// it then appears only in the GM's private view of the card.
    pub fn depending_on_sheet(mut self) -> Self {
        self.depends_on_sheet = true;
        self
    }

    /// Makes one press play the move for each of the presser's seats that has it.
    pub fn for_every_seat(mut self) -> Self {
        self.is_for_every_seat = true;
        self
    }
}
