//! Fitting a card's controls on a phone: one row of buttons and one select, wherever that can be.

use itertools::Itertools;

use crate::table::{Button, Control, Menu};

pub(super) const MOST_OPTIONS: usize = 25;
const BUTTONS_IN_A_ROW: usize = 5;

/// One of a card's own buttons, which can also be an option in a select.
pub(super) struct Pressable {
    pub code: String,
    pub button: Button,
    /// Whether it is one that any card may have, and so is the first to make room.
    pub is_standard: bool,
}

/// Options that belong together, each with its code and its label.
pub(super) struct Choices {
    pub placeholder: String,
    pub options: Vec<(String, String)>,
}

/// Lays out a card's buttons, then its links, then its selects. `id_of` numbers the selects.
pub(super) fn arrange(
    mut buttons: Vec<Pressable>,
    links: Vec<Control>,
    mut menus: Vec<Choices>,
    id_of: impl Fn(usize) -> String,
) -> Vec<Control> {
    // With a select under them, the buttons have one row. Those at its end move into the select.
    if let Some(last) = menus.last_mut() {
        let too_many = (buttons.len() + links.len()).saturating_sub(BUTTONS_IN_A_ROW);
        let standard = buttons
            .iter()
            .positions(|one| one.is_standard)
            .collect_vec();
        if too_many <= standard.len() && last.options.len() + too_many <= MOST_OPTIONS {
            let moved = standard
                .iter()
                .rev()
                .take(too_many)
                .map(|&at| buttons.remove(at));
            let moved = moved.map(|one| (one.code, one.button.label)).collect_vec();
            if !moved.is_empty() {
                let labels = moved.iter().rev().map(|(_, label)| label);
                last.placeholder = format!("{}, or {}", last.placeholder, labels.format(", "));
            }
            last.options.extend(moved.into_iter().rev());
        }
    }
    let select = |(number, menu): (usize, Choices)| {
        Control::Menu(Menu {
            id: id_of(number),
            placeholder: menu.placeholder,
            options: menu.options,
        })
    };
    let buttons = buttons.into_iter().map(|one| Control::Button(one.button));
    buttons
        .chain(links)
        .chain(menus.into_iter().enumerate().map(select))
        .collect()
}

/// Joins neighbouring menus, for as long as they fit in one select.
pub(super) fn merged(mut menus: Vec<Choices>) -> Vec<Choices> {
    // Menus such as `Rian: name the aspect` can have the same options, so each says whose it is.
    let owner = |menu: &Choices| Some(menu.placeholder.rsplit_once(": ")?.0.to_owned());
    if menus.iter().filter_map(owner).unique().count() > 1 {
        for menu in &mut menus {
            let Some(owner) = owner(menu) else { continue };
            for (_, label) in &mut menu.options {
                *label = format!("{owner}: {label}");
            }
        }
    }
    let mut runs: Vec<Vec<Choices>> = Vec::new();
    for menu in menus {
        let size = |run: &[Choices]| run.iter().map(|one| one.options.len()).sum::<usize>();
        match runs.last_mut() {
            Some(run) if size(run) + menu.options.len() <= MOST_OPTIONS => run.push(menu),
            _ => runs.push(vec![menu]),
        }
    }
    let joined = |run: Vec<Choices>| Choices {
        placeholder: run.iter().map(|one| &one.placeholder).join(" · "),
        options: run.into_iter().flat_map(|one| one.options).collect(),
    };
    runs.into_iter().map(joined).collect()
}
