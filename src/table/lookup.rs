//! Who a command means: the character who acts, and those whom they act on.
//!
//! Look-ups only read. An extra that one makes is not stored until a card or a handler saves it,
//! and an NPC whom the players have not met is found only for a GM.

use itertools::Itertools;

use super::extras::TypedExtras;
use super::preset::TakePreset;
use super::{Error, Link, PageLine, Preset, Result, Table};
use crate::ids::CharacterId;
use crate::rules::common::{Actor, Character, CharacterKind, Player, require_few_enough};
use crate::text::{Name, fold, pick, pick_exactly, quoted, split_list};
use crate::{refusal, refuse};

/// What a command needs of the character who acts.
#[derive(Clone, Copy)]
pub enum Needs {
    /// The page that this preset writes. The preset is offered to anyone who lacks it.
    PageOf(&'static Preset),
    /// Any sheet. This preset is offered to a person who has none.
    AnySheet(&'static Preset),
    /// Nothing, so a person with no character acts as themselves. An extra's numbers go on this
    /// page.
    Nothing(&'static PageLine),
}

impl Needs {
    fn page(self) -> &'static PageLine {
        match self {
            Self::PageOf(preset) | Self::AnySheet(preset) => preset.page,
            Self::Nothing(page) => page,
        }
    }
}

impl Table<'_> {
    /// The character that a command plays: the one `named`, or else the active one. A GM may name
    /// a new extra.
    pub fn actor(&self, named: Option<&str>, needs: Needs) -> Result<Character> {
        let found = match named {
            Some(named) if let Some(typed) = self.extras_in(named)? => {
                Some(self.acting_extra(typed, needs.page())?)
            }
            _ => self.chosen_if_any(named)?,
        };
        self.meeting_needs(found, needs)
    }

    /// As [`Table::actor`], for magic. A GM who has no character plays the foe who is up.
    pub fn caster(&self, named: Option<&str>, needs: Needs) -> Result<Character> {
        if named.is_none()
            && self.is_gm
            && let Some(foe) = self.own_character_who_is_up()?
            && self.active()?.is_none()
        {
            return self.meeting_needs(Some(foe), needs);
        }
        self.actor(named, needs)
    }

    fn meeting_needs(&self, found: Option<Character>, needs: Needs) -> Result<Character> {
        match (found, needs) {
            (None, Needs::Nothing(_)) => Ok(self.walk_on()),
            (None, Needs::PageOf(preset) | Needs::AnySheet(preset)) => Err(no_sheet(Some(preset))),
            (Some(character), Needs::PageOf(preset)) if !preset.page.is_on(&character) => {
                Err(no_page(&character, preset))
            }
            (Some(character), _) => Ok(character),
        }
    }

    fn acting_extra(&self, typed: TypedExtras, page: &PageLine) -> Result<Character> {
        self.require_gm("act as an extra")?;
        if typed.count() > 1 {
            refuse!("One character acts at a time.");
        }
        Ok(self.make_extras(&typed, page)?.swap_remove(0))
    }

    /// The person as a character with nothing on their sheet.
    pub fn walk_on(&self) -> Character {
        Character::blank(Actor {
            id: CharacterId(self.person.id.0),
            name: self.person.name.clone(),
            player: self.me(),
            kind: CharacterKind::WalkOn,
            is_hidden: false,
        })
    }

    /// The character whose sheet a command reads or edits: the one `named`, or else the active one.
    pub fn chosen(&self, named: Option<&str>) -> Result<Character> {
        self.chosen_if_any(named)?
            .ok_or_else(|| no_sheet(self.catalog.first_preset))
    }

    /// As [`Table::chosen`], for a person who may have no character.
    pub fn chosen_if_any(&self, named: Option<&str>) -> Result<Option<Character>> {
        let Some(named) = named else {
            let active = self.active()?;
            if active.is_none() && !self.characters_of(self.person.id)?.is_empty() {
                refuse!("None of your characters is active. Pick one with `/character use`.");
            }
            return Ok(active);
        };
        if let Some(actor) = self.exactly(named)? {
            return self.playable(&actor).map(Some);
        }
        // A player's shorthand is for their own characters first.
        let own = by_name(self.characters_of(self.person.id)?);
        let actor = match pick("character", named, own) {
            Ok(own) if !self.is_gm => own,
            _ => self.find(named)?,
        };
        self.playable(&actor).map(Some)
    }

    /// As [`Table::chosen`], for reading: anyone's sheet will do but an NPC's.
    pub fn readable(&self, named: Option<&str>) -> Result<Character> {
        let open_to_all = |named| {
            self.find(named)
                .ok()
                .filter(|actor| actor.kind != CharacterKind::Npc)
        };
        match (self.chosen(named), named.and_then(open_to_all)) {
            (Err(Error::Refused(..)), Some(actor)) => self.sheet(&actor),
            (chosen, _) => chosen,
        }
    }

    /// As [`Table::chosen`], by the whole name and nothing less.
    pub fn chosen_exactly(&self, named: &str) -> Result<Character> {
        let actor = match self.exactly(named)? {
            Some(actor) => actor,
            None => pick_exactly("character", named, by_name(self.everyone()?))?,
        };
        self.playable(&actor)
    }

    /// As [`Table::chosen`], for a button that holds an id.
    pub fn chosen_by_id(&self, id: CharacterId) -> Result<Character> {
        match self.tx.get::<Character>(id)? {
            Some(character) if self.is_gm || !character.is_hidden => {
                self.playable(&character.actor())
            }
            _ => refuse!("That character is no longer at this table."),
        }
    }

    /// As [`Table::chosen_by_id`], where the person may have acted as themselves.
    pub fn actor_by_id(&self, id: CharacterId) -> Result<Character> {
        let walk_on = self.walk_on();
        if id == walk_on.id {
            return Ok(walk_on);
        }
        self.chosen_by_id(id)
    }

    /// As [`Table::targets`], for characters who were chosen earlier.
    pub fn targets_by_id(&self, ids: &[CharacterId]) -> Result<Vec<Character>> {
        let mut targets = Vec::new();
        for &id in ids {
            match self.tx.get::<Character>(id)? {
                Some(target) if self.is_gm || !target.is_hidden => targets.push(target),
                _ => refuse!("One of the targets is no longer at this table."),
            }
        }
        in_play(targets)
    }

    fn playable(&self, actor: &Actor) -> Result<Character> {
        if actor.player == Player::Gm && !self.is_gm {
            refuse!("{} is an NPC, so only a GM can do that.", actor.name);
        }
        if !self.may_play(actor.player) {
            refuse!(
                "{} is played by {}. Only they, or a GM, can do that.",
                actor.name,
                actor.player
            );
        }
        self.sheet(actor)
    }

    /// The characters and extras in a list such as `Deet, Sark (Fight 3), 3x Wolf (Resolve 1)`. An
    /// extra's numbers go on `page`. Anyone who has been taken out is refused.
    pub fn targets(&self, typed: &str, page: &PageLine) -> Result<Vec<Character>> {
        in_play(self.listed(typed, page)?)
    }

    /// As [`Table::targets`], where there must be just one.
    pub fn target(&self, typed: &str, page: &PageLine) -> Result<Character> {
        only(self.targets(typed, page)?)
    }

    /// As [`Table::target`], for help or a gift, which can reach someone who is taken out.
    pub fn recipient(&self, typed: &str, page: &PageLine) -> Result<Character> {
        only(self.listed(typed, page)?)
    }

    /// The entries of a list, unless the whole of it is somebody's name.
    pub(super) fn parts_of_list<'t>(&self, typed: &'t str) -> Result<Vec<&'t str>> {
        Ok(match self.exactly(typed)? {
            Some(_) => vec![typed],
            None => split_list(typed),
        })
    }

    fn listed(&self, typed: &str, page: &PageLine) -> Result<Vec<Character>> {
        let mut found = Vec::new();
        for part in self.parts_of_list(typed)? {
            let extras = self.extras_in(part)?;
            require_few_enough(found.len() + extras.as_ref().map_or(1, TypedExtras::count))?;
            match extras {
                Some(extras) => found.extend(self.make_extras(&extras, page)?),
                None => {
                    let actor = self
                        .find(part)
                        .map_err(|error| hint_at_extras(error, page))?;
                    found.push(self.sheet(&actor)?);
                }
            }
        }
        let identity = |one: &&Character| (one.kind, one.is_hidden, fold(one.name.as_str()));
        if let Some(twice) = found.iter().duplicates_by(identity).next() {
            refuse!("{} is named twice.", twice.name);
        }
        if found.is_empty() {
            refuse!("{} names nobody.", quoted(typed));
        }
        Ok(found)
    }

    /// The extras that `typed` describes, unless it is somebody's name.
    pub(super) fn extras_in(&self, typed: &str) -> Result<Option<TypedExtras>> {
        if self.exactly(typed)?.is_some() {
            return Ok(None);
        }
        Ok(TypedExtras::read(typed)?)
    }

    /// Any character or extra here that the person knows of, by a name or a part of one.
    pub fn find(&self, typed: &str) -> Result<Actor> {
        match self.exactly(typed)? {
            Some(actor) => Ok(actor),
            None => self.current(&pick("character", typed, by_name(self.everyone()?))?),
        }
    }

    fn exactly(&self, typed: &str) -> Result<Option<Actor>> {
        let Ok(name) = Name::new(typed, "The name") else {
            return Ok(None);
        };
        // An extra comes first, so that nobody can take over its name from another channel.
        let public = self.extra_called(&name)?.or(self.known_called(&name)?);
        let unmet = self.unmet_called(&name)?.filter(|_| self.is_gm);
        if public.is_some() && unmet.is_some() {
            refuse!(
                "Someone has taken the name {name}, which an NPC whom the players have not met \
                 also has. Give the NPC another with `/character rename`, where they are \
                 “{name} NPC”."
            );
        }
        Ok(public.or(unmet))
    }

    /// Every character with a sheet that the person knows of, and this channel's extras.
    pub fn everyone(&self) -> Result<Vec<Actor>> {
        Ok([self.roster("", usize::MAX)?, self.extras()?].concat())
    }
}

fn in_play(targets: Vec<Character>) -> Result<Vec<Character>> {
    if let Some(out) = targets.iter().find(|target| target.is_out_of_play()) {
        refuse!("{} is taken out until the scene ends.", out.name);
    }
    Ok(targets)
}

fn by_name(actors: Vec<Actor>) -> impl Iterator<Item = (Name, Actor)> {
    actors.into_iter().map(|actor| (actor.name.clone(), actor))
}

fn only(characters: Vec<Character>) -> Result<Character> {
    let one = characters.into_iter().exactly_one();
    one.map_err(|_| refusal!("This takes one target.").into())
}

fn no_sheet(preset: Option<&Preset>) -> Error {
    let Some(preset) = preset else {
        return refusal!(
            "You have no character here yet. `/character create` makes one, from a `preset` if you \
             like."
        )
        .into();
    };
    let why = refusal!(
        "You have no character here yet. Take a ready-made one, or write your own with \
         `/character create`."
    );
    let label = format!("Play a {}", preset.name);
    Error::with_way_out(why, TakePreset::new(preset, None).button(label))
}

fn no_page(character: &Character, preset: &Preset) -> Error {
    let name = &character.name;
    let why = refusal!(
        "{name} has no {} page yet. `/character set` writes one.",
        preset.page.title
    );
    let label = format!("Make {name} a {}", preset.name);
    Error::with_way_out(
        why,
        TakePreset::new(preset, Some(character.id)).button(label),
    )
}

fn hint_at_extras(error: Error, page: &PageLine) -> Error {
    match error {
        Error::Refused(why, _) => {
            let example = page.extra_example;
            refusal!("{why} For an extra, give numbers in brackets: `{example}`.").into()
        }
        fault => fault,
    }
}
