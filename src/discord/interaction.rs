//! An interaction, as far as Thrum reads it. Nothing cosmetic is read at all, so nothing cosmetic
//! can make one unreadable.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use serenity::all::{CommandData, Permissions};

use super::render::EPHEMERAL;
use crate::ids::{ChannelId, PersonId, TableId};
use crate::table::{Authority, Call, Person, Place, Venue};
use crate::text::Name;

pub const COMMAND: u8 = 2;
pub const PRESS: u8 = 3;
pub const AUTOCOMPLETE: u8 = 4;
pub const FORM: u8 = 5;

const THREADS: [u8; 3] = [10, 11, 12];
/// The context of an interaction in a person's own DM with the bot.
const OWN_DM: u8 = 1;
const GUILD_INSTALL: &str = "0";

/// All that it takes to answer an interaction.
#[derive(Deserialize)]
pub struct Address {
    #[serde(deserialize_with = "snowflake")]
    pub id: NonZeroU64,
    pub token: String,
    #[serde(rename = "type")]
    pub kind: u8,
}

#[derive(Deserialize)]
pub struct Interaction {
    #[serde(deserialize_with = "snowflake")]
    pub id: NonZeroU64,
    pub token: String,
    #[serde(rename = "type")]
    pub kind: u8,
    data: Box<RawValue>,
    guild_id: Option<TableId>,
    channel_id: Option<ChannelId>,
    channel: Option<Channel>,
    member: Option<Member>,
    user: Option<User>,
    context: Option<u8>,
    authorizing_integration_owners: Option<BTreeMap<String, IgnoredAny>>,
    /// The message whose button was pressed.
    pub message: Option<Message>,
}

#[derive(Deserialize)]
struct Channel {
    id: ChannelId,
    #[serde(rename = "type")]
    kind: Option<u8>,
    parent_id: Option<ChannelId>,
    owner_id: Option<PersonId>,
}

#[derive(Deserialize)]
struct Member {
    user: User,
    nick: Option<String>,
    permissions: Option<Permissions>,
}

#[derive(Deserialize)]
struct User {
    id: PersonId,
    username: Option<String>,
    global_name: Option<String>,
}

#[derive(Deserialize)]
pub struct Message {
    pub id: String,
    flags: Option<u64>,
    #[serde(default)]
    components: Vec<Component>,
}

/// A row, a button, a select, one of its options, or a form's field.
#[derive(Deserialize)]
pub struct Component {
    pub custom_id: Option<String>,
    label: Option<String>,
    value: Option<String>,
    /// The options that were picked.
    #[serde(default)]
    pub values: Vec<String>,
    #[serde(default, alias = "options")]
    components: Vec<Component>,
    /// What a form's label is for.
    component: Option<Box<Component>>,
}

/// Where in some JSON it stops being what was expected.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unreadable(String);

fn snowflake<'de, D: Deserializer<'de>>(deserializer: D) -> Result<NonZeroU64, D::Error> {
    let digits = String::deserialize(deserializer)?;
    digits.parse().map_err(serde::de::Error::custom)
}

/// The error has only the path, since serde's own words may quote what somebody wrote.
pub fn read<T: DeserializeOwned>(json: &str) -> Result<T, Unreadable> {
    serde_json::from_str(json).or_else(|_| {
        let mut again = serde_json::Deserializer::from_str(json);
        serde_path_to_error::deserialize(&mut again)
            .map_err(|error| Unreadable(error.path().to_string()))
    })
}

impl Interaction {
    pub fn is_autocomplete(&self) -> bool {
        self.kind == AUTOCOMPLETE
    }

    /// Who sent it, and where. The label is left for the caller.
    pub fn call(&self) -> Result<Call, Unreadable> {
        let missing = |field: &str| Unreadable(field.into());
        let member = self.member.as_ref();
        let user = member.map(|member| &member.user).or(self.user.as_ref());
        let user = user.ok_or_else(|| missing("user"))?;
        let names = [
            member.and_then(|member| member.nick.as_ref()),
            user.global_name.as_ref(),
            user.username.as_ref(),
        ];
        let channel = self
            .channel_id
            .or(self.channel.as_ref().map(|channel| channel.id));
        let channel = channel.ok_or_else(|| missing("channel"))?;
        Ok(Call {
            interaction: self.id.get(),
            table: self.guild_id.unwrap_or(TableId(channel.0)),
            place: Place {
                channel,
                parent: self.channel.as_ref().and_then(Channel::parent_of_thread),
            },
            person: Person {
                id: user.id,
                name: Name::fitted(
                    names
                        .into_iter()
                        .flatten()
                        .next()
                        .map_or("Someone", String::as_str),
                ),
            },
            authority: self.authority_of(user.id),
            venue: self.venue(),
            label: String::new(),
        })
    }

    fn permissions(&self) -> Permissions {
        let granted = self.member.as_ref().and_then(|member| member.permissions);
        match granted.unwrap_or_default() {
            granted if granted.administrator() => Permissions::all(),
            granted => granted,
        }
    }

    fn authority_of(&self, person: PersonId) -> Authority {
        let is_manager = match self.channel.as_ref().and_then(|channel| channel.owner_id) {
            _ if self.guild_id.is_some() => self.permissions().manage_guild(),
            _ if self.context == Some(OWN_DM) => true,
            Some(owner) => owner == person,
            None => return Authority::IfFirstHere,
        };
        if is_manager {
            Authority::Manager
        } else {
            Authority::Player
        }
    }

    fn venue(&self) -> Venue {
        let installs = self.authorizing_integration_owners.as_ref();
        let is_a_guest = installs.is_some_and(|installs| !installs.contains_key(GUILD_INSTALL));
        match self.guild_id {
            Some(_) if is_a_guest && !self.permissions().use_external_apps() => Venue::Muted,
            None if self.context == Some(OWN_DM) => Venue::OwnDm,
            _ => Venue::Shared,
        }
    }

    /// The command and its options, as poise wants them.
    pub fn command(&self) -> Result<CommandData, Unreadable> {
        let read_data =
            |json: &str| read(json).map_err(|Unreadable(path)| Unreadable(format!("data.{path}")));
        read_data(self.data.get()).or_else(|unreadable| {
            let mut data: Value = read(self.data.get())?;
            if !data.is_object() {
                return Err(unreadable);
            }
            repair(&mut data);
            read_data(&data.to_string())
        })
    }

    /// What was pressed, or the form that was filled in.
    pub fn component(&self) -> Result<Component, Unreadable> {
        read(self.data.get()).map_err(|Unreadable(path)| Unreadable(format!("data.{path}")))
    }
}

/// Cuts the people whom a command names down to what Thrum reads, and gives each subcommand the
/// list of options that serenity insists on.
fn repair(data: &mut Value) {
    if let Some(resolved) = data.get_mut("resolved").and_then(Value::as_object_mut) {
        resolved.retain(|kind, _| kind == "users" || kind == "attachments");
        let users = resolved.get_mut("users").and_then(Value::as_object_mut);
        for user in users.into_iter().flat_map(|users| users.values_mut()) {
            *user = json!({ "id": user["id"], "username": user["username"], "global_name": user["global_name"] });
        }
    }
    let options = data.get_mut("options").and_then(Value::as_array_mut);
    for option in options.into_iter().flatten() {
        if option["type"] == 1 && option["options"].is_null() {
            option["options"] = json!([]);
        }
    }
}

impl Channel {
    /// An ordinary channel has a parent too, but that is only its category.
    fn parent_of_thread(&self) -> Option<ChannelId> {
        self.parent_id
            .filter(|_| self.kind.is_some_and(|kind| THREADS.contains(&kind)))
    }
}

impl Message {
    pub fn is_private(&self) -> bool {
        self.flags.is_some_and(|flags| flags & EPHEMERAL != 0)
    }

    /// The label of the button or the option that was pressed.
    pub fn label_of(&self, pressed: &Component) -> Option<&str> {
        let mut controls = self.components.iter().flat_map(|row| &row.components);
        let control = controls.find(|control| control.custom_id == pressed.custom_id)?;
        let mut options = control.components.iter();
        let picked = options.find(|option| option.value.as_ref() == pressed.values.first());
        picked.unwrap_or(control).label.as_deref()
    }
}

impl Component {
    /// The text of each of a form's fields, in order.
    pub fn filled(&self) -> Vec<String> {
        let rows = self.components.iter();
        let fields = rows.flat_map(|row| row.components.iter().chain(row.component.as_deref()));
        fields
            .map(|field| field.value.clone().unwrap_or_default())
            .collect()
    }
}
