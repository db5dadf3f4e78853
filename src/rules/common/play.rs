//! What a rule is given while it runs.

use super::{Ledger, PaidFor, Payment, Player, Refund, Sheets};
use crate::dice::Dice;
use crate::ids::{CharacterId, PersonId};
use crate::refusal::Refusal;
use crate::rules::Resource;

/// The person whose command or press is being played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mover {
    /// Who they are.
    pub person: PersonId,
    /// Whether they are a GM at this table.
    pub is_gm: bool,
}

impl Mover {
    /// Whether this is the person's own part, so that nothing need wait for their consent.
    pub fn plays(self, player: Player) -> bool {
        match player {
            Player::Gm => self.is_gm,
            Player::Person(person) => person == self.person,
        }
    }

    /// Whether the person may act for `player`, as any GM may.
    pub fn may_play(self, player: Player) -> bool {
        self.is_gm || self.plays(player)
    }
}

/// The sheets, the ledger and the dice for one step of a procedure. If the step is refused, the
/// caller throws all three away, so a rule need not undo what it had begun.
pub struct Play<'a> {
    /// The characters in the procedure.
    pub sheets: &'a mut Sheets,
    /// What has been paid into it.
    pub ledger: &'a mut Ledger,
    /// Random, scripted or enumerated: a rule cannot tell.
    pub dice: &'a mut dyn Dice,
    /// Who is taking the step.
    pub mover: Mover,
}

impl Play<'_> {
    /// Whether the mover plays this character themselves.
    pub fn plays(&self, id: CharacterId) -> bool {
        self.mover.plays(self.sheets[id].player)
    }

    /// Whether the mover may act for this character, as any GM may.
    pub fn may_play(&self, id: CharacterId) -> bool {
        self.mover.may_play(self.sheets[id].player)
    }

    /// Has `target` allow `helper`'s help from now on.
    pub fn befriend(&mut self, target: CharacterId, helper: CharacterId) -> Result<(), Refusal> {
        let name = self.sheets[helper].name.clone();
        self.sheets[target].always_allow(helper, name)
    }

    /// Takes a payment from a sheet, and writes it in the ledger.
    pub fn pay(
        &mut self,
        payer: CharacterId,
        resource: impl Into<Resource>,
        amount: i32,
        paid_for: PaidFor,
    ) -> Result<(), Refusal> {
        let resource = resource.into();
        resource.take(payer, amount, self.sheets)?;
        self.ledger.record(payer, resource, amount, paid_for);
        Ok(())
    }

    /// Gives back the payments that `wanted` picks out.
    pub fn refund(&mut self, wanted: impl Fn(&Payment) -> bool) -> Vec<Refund> {
        self.ledger.refund(self.sheets, wanted)
    }
}
