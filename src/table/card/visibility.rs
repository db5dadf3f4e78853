//! Hiding a card, looking at it in private, and revealing it later with the same dice.

use serde::{Deserialize, Serialize};

use super::{Card, CardEvent, OpenCard};
use crate::ids::{ChannelId, PersonId};
use crate::refuse;
use crate::rules::common::{Procedure, Seat};
use crate::store::Record;
use crate::table::{Audience, Event, Readers, Reply, Result, Table};

/// Who sees a card. Discord sends a choice by its position, so only append.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Everyone in the channel.
    #[default]
    Public,
    /// Only whoever opened it. The channel sees nothing.
    Private,
    /// Whoever opened it, and the GMs. The channel sees that there is something.
    #[strum(to_string = "GM")]
    Gm,
    /// Only the GMs. The channel sees that there is something.
    Blind,
}

/// How often a person has rolled in private in one channel. Nobody sees those rolls, so without
/// this they could roll until they liked the dice, and reveal only that.
#[derive(Default, Serialize, Deserialize)]
struct PrivateRolls {
    person: PersonId,
    channel: ChannelId,
    total: u32,
    /// The scene of the latest one.
    scene: u32,
    /// What the total was when that scene began.
    before_scene: u32,
}

impl Record for PrivateRolls {
    const KIND: &'static str = "~private";
    type Id = (PersonId, ChannelId);

    fn id(&self) -> Self::Id {
        (self.person, self.channel)
    }
}

impl Table<'_> {
    /// Refuses a player's private card where the GMs could not be kept out of it. `why` is the
    /// start of a sentence.
    pub fn require_gm_can_see(&self, visibility: Visibility, why: &str) -> Result<()> {
        if visibility == Visibility::Private && !self.is_gm {
            refuse!("{why}, and could not see a private card. Use `visibility:GM`.");
        }
        Ok(())
    }

    /// Counts one more, and returns how many the person had made before this scene.
    pub(super) fn count_private_roll(&mut self) -> Result<u32> {
        let none = PrivateRolls {
            person: self.person.id,
            channel: self.place.home(),
            ..PrivateRolls::default()
        };
        let mut rolls = self.tx.get(none.id())?.unwrap_or(none);
        let scene = self.clock()?.scene;
        if rolls.scene != scene {
            rolls.scene = scene;
            rolls.before_scene = rolls.total;
        }
        rolls.total = rolls.total.saturating_add(1);
        self.tx.put_unjournaled(&rolls)?;
        Ok(rolls.before_scene)
    }

    pub(super) fn forget_private_rolls_of(&mut self, person: PersonId) -> Result<()> {
        for rolls in self.tx.under::<PrivateRolls>(person)? {
            self.tx.delete_unjournaled::<PrivateRolls>(rolls.id())?;
        }
        Ok(())
    }
}

impl<C: Card> OpenCard<C> {
    /// Refuses anyone who may not read a hidden card.
    fn require_reader(&self, table: &Table) -> Result<()> {
        let stored = &self.stored;
        if stored.readers().include(table.person.id, table.is_gm) {
            return Ok(());
        }
        match stored.visibility {
            Visibility::Blind => refuse!("Only a GM can press that."),
            _ => refuse!("Only {} or a GM can press that.", stored.opener.name),
        }
    }

    pub(super) fn show_privately(&self, table: &Table) -> Result<Reply> {
        self.require_reader(table)?;
        if self.stored.visibility == Visibility::Public && !table.is_gm {
            let confidant = C::confidant(&self.rules);
            if confidant.is_none_or(|id| !table.plays(self.sheets[id].player)) {
                return Err(self.only_for(table, &Vec::from_iter(confidant.map(Seat::from))));
            }
        }
        Ok(self.draw_privately(table))
    }

    /// Shows the card to everyone. Its rolls close, since the table is told how they stand.
    pub(super) fn reveal(&mut self, table: &mut Table) -> Result<Reply> {
        self.require_reader(table)?;
        let was_private = self.stored.visibility == Visibility::Private;
        let other_rolls = was_private.then(|| self.other_private_rolls(table));
        let revealed = CardEvent::Revealed {
            other_private_rolls: other_rolls.transpose()?,
        };
        self.stored.visibility = Visibility::Public;
        self.sheets.is_unseen = false;
        self.rules.reveal(&mut self.sheets);
        for actor in &self.stored.cast {
            table.bring_out(&mut self.sheets[actor.id])?;
        }

        let mut events = C::result(&self.rules);
        for roller in self.rules.open_rolls() {
            events.extend(self.run(table, |rules, play| rules.close_roll(roller, play))?);
        }
        self.commit(table, events)?;
        table.record(
            CardEvent::KIND,
            &revealed,
            Readers::Everyone,
            Some(&self.stored),
        )?;

        let reply = self.draw(table);
        if !was_private {
            return Ok(reply.in_place());
        }
        // A private message cannot be made public, so the card is posted anew.
        Ok(reply.footer(revealed.tell(&table.view(Audience::Table)).note))
    }

    /// Those of the card's scene, and any since.
    fn other_private_rolls(&self, table: &Table) -> Result<u32> {
        let stored = &self.stored;
        let rolls = table
            .tx
            .get::<PrivateRolls>((stored.opener.id, stored.place.home()))?;
        let total = rolls.map_or(0, |rolls| rolls.total);
        Ok(total.saturating_sub(stored.private_rolls_before + 1))
    }
}
