//! A format 1 card, and the parts that every game's conversion of one is built from.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::games;
use super::json::{items, read, rename, role_to_actor};
use super::table::OldTable;
use crate::bounded::Within;
use crate::ids::{CardId, ChannelId, CharacterId, PersonId};
use crate::rules::Resource;
use crate::rules::common::{Actor, Answer, CharacterKind, Ledger, PaidFor, Player};
use crate::rules::fate::FateResource;
use crate::rules::song::SongResource;
use crate::table::Person;
use crate::table::card::Visibility;
use crate::text::Name;

const LUCKY_CHARM: &str = "Lucky Charm";

/// A card as format 1 stored it.
#[derive(Deserialize)]
pub struct OldCard {
    pub id: CardId,
    pub kind: String,
    pub channel: ChannelId,

    pub last_actor: PersonId,
    revision: u32,
    #[serde(default)]
    pressed: Vec<(PersonId, u32)>,
    #[serde(default)]
    stand_ins: Vec<(Player, PersonId)>,
    #[serde(default)]
    nudged_at: i64,
    pub state: Value,
}

/// All that the present format keeps beside a card's procedure, while it is being worked out.
pub struct NewCard<'a> {
    /// The rest of the table, as it was.
    pub table: &'a OldTable,
    /// Who opened it. Unless this is set, it is whoever plays the first of its cast.
    pub opener: Option<Person>,
    pub visibility: Visibility,
    /// Finished sentences that no event can be made of. They are shown under the card's words.
    pub remarks: Vec<String>,
    cast: Vec<Actor>,
    ledger: Ledger,
}

impl NewCard<'_> {
    /// Adds a format 1 role to the cast, and gives the id by which a procedure knows them. Whoever
    /// began the card comes first.
    pub fn cast(&mut self, role: &Value) -> Result<CharacterId> {
        let mut role = role.clone();
        role_to_actor(&mut role);
        let mut actor: Actor = read(&role)?;
        if let (CharacterKind::WalkOn, Player::Person(person)) = (actor.kind, actor.player) {
            actor.id = CharacterId(person.0);
        }
        let id = actor.id;
        if self.cast.iter().all(|other| other.id != id) {
            self.cast.push(actor);
        }
        Ok(id)
    }

    /// Writes a payment in the ledger. It has left the sheet already.
    pub fn paid(
        &mut self,
        payer: CharacterId,
        resource: impl Into<Resource>,
        amount: i32,
        paid_for: PaidFor,
    ) {
        if amount > 0 {
            self.ledger.record(payer, resource.into(), amount, paid_for);
        }
    }

    /// Makes every payment so far final, because what it paid for has taken effect.
    pub fn make_payments_final(&mut self) {
        self.ledger.make_final();
    }

    /// Converts a role with their Fate roll to an `OpenRoll` of this number. The roller joins the
    /// cast, and what they spent on it goes in the ledger.
    pub fn open_roll(&mut self, old: &Value, number: usize) -> Result<Value> {
        let roller = self.cast(&old["role"])?;
        let invocations = items(&old["roll"]["invocations"]).iter();
        let points = invocations.filter(|used| used["is_paid"] == true).count();
        self.paid(
            roller,
            FateResource::Point,
            points as i32,
            PaidFor::Roll(number),
        );
        let mut invocations = items(&old["roll"]["invocations"]).iter();
        if invocations.any(|used| used["source"] == LUCKY_CHARM && used["is_paid"] != true) {
            // Format 1 did not say which charm it was, so the least that holds a charge stands in.
            let charge = SongResource::LuckyCharm {
                name: Name::fitted(LUCKY_CHARM),
                strength: Within::clamped(1),
            };
            self.paid(roller, charge, 1, PaidFor::Roll(number));
        }
        Ok(json!({ "roller": roller, "roll": fate_roll(&old["roll"]), "number": number }))
    }

    /// Takes the card's visibility, and its opener, from format 1's veil over a roll.
    pub fn veil(&mut self, veil: &Value) -> Result<()> {
        let visibility: String = read(&veil["visibility"])?;
        self.visibility = read(&visibility.to_lowercase().into())?;
        self.opener = Some(read(&veil["roller"])?);
        Ok(())
    }

    /// Converts a warning against magic, given what its deed has become. Cast its `role` before
    /// anyone whom the deed names.
    pub fn warning(&mut self, old: &OldCard, deed: Value) -> Result<Value> {
        let user = self.cast(&old.state["role"])?;
        self.visibility = Visibility::Private;
        self.opener = Some(self.table.person(old.last_actor));
        let consent = consent([(user, answer(&old.state["went_on"]))]);
        Ok(json!({ "deed": deed, "doer": user, "asked": user, "consent": consent }))
    }
}

/// Converts a Fate roll.
pub fn fate_roll(old: &Value) -> Value {
    let mut roll = old.clone();
    if let Some(Value::Array(invocations)) = roll.get_mut("invocations") {
        for invocation in invocations {
            rename(invocation, "boost", "benefit");
        }
    }
    roll
}

/// A `Consent` with these answers.
pub fn consent(answers: impl IntoIterator<Item = (CharacterId, Option<Answer>)>) -> Value {
    json!(Vec::from_iter(answers))
}

/// An answer that format 1 stored as true, false or null.
pub fn answer(old: &Value) -> Option<Answer> {
    let is_yes = old.as_bool()?;
    Some(if is_yes { Answer::Yes } else { Answer::No })
}

/// Converts a card. What the indexes say of it is left to be worked out once the sheets are stored.
pub fn convert(old: &OldCard, table: &OldTable) -> Result<Value> {
    let kind = &old.kind;
    let convert = games::card(kind).with_context(|| format!("no card is of the kind {kind}"))?;
    let mut new = NewCard {
        table,
        opener: None,
        visibility: Visibility::Public,
        remarks: Vec::new(),
        cast: Vec::new(),
        ledger: Ledger::default(),
    };
    let state = convert(old, &mut new).with_context(|| format!("in the {kind} card {}", old.id))?;
    let first_player = new.cast.first().and_then(|actor| actor.player.person());
    let likely_opener = table.person(first_player.unwrap_or(old.last_actor));
    Ok(json!({
        "id": old.id,
        "kind": kind,
        "place": { "channel": old.channel },
        "opener": new.opener.unwrap_or(likely_opener),
        "visibility": new.visibility,
        "cast": new.cast,
        "ledger": new.ledger,
        "last_actor": old.last_actor,
        "revision": old.revision,
        "pressed": old.pressed,
        "stand_ins": old.stand_ins,
        "nudged_at": old.nudged_at,
        "remarks": new.remarks,
        "state": state,
    }))
}
