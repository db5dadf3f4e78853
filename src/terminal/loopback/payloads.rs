//! The JSON that Discord sends to a bot, cut down to the fields that serenity requires.

use serde_json::{Value, json};

use crate::text::fold;

const APPLICATION: &str = "1";
const STAMP: &str = "2020-01-01T00:00:00Z";
const PUBLIC_THREAD: u8 = 11;
const MANAGE_GUILD: u64 = 1 << 5;

/// Somebody, somewhere on Discord.
#[derive(Clone, Debug)]
pub struct Visitor {
    /// The one called `GM` has Manage Server.
    pub name: String,
    /// `None` in a DM.
    pub guild: Option<u64>,
    /// The channel or thread that they are in.
    pub channel: u64,
    /// The channel that their thread is under, if they are in one.
    pub parent: Option<u64>,
}

impl Visitor {
    /// A snowflake that is the same for a name on every run.
    pub fn id_of(name: &str) -> u64 {
        (1 << 56) | u64::from(crc32fast::hash(fold(name).as_bytes()))
    }

    /// Their user id.
    pub fn id(&self) -> u64 {
        Self::id_of(&self.name)
    }
}

/// Something that a visitor sends to the bot.
#[derive(Clone, Debug)]
pub enum Interaction {
    /// A slash command's `data`.
    Command(Value),
    /// The `data` of a command that is still being typed.
    Autocomplete(Value),
    /// A button, or a select's option.
    Press {
        /// The id of the button or the select.
        custom_id: String,
        /// The option's value.
        picked: Option<String>,
        /// The action rows of its message.
        components: Value,
        /// Whether only the visitor sees that message.
        is_private: bool,
    },
    /// A form that has been filled in.
    Form {
        /// The form's id.
        custom_id: String,
        /// The text of each field.
        fields: Vec<String>,
        /// Whether a button opened it, and not a command.
        has_message: bool,
    },
}

/// The user with this name.
pub fn user(name: &str) -> Value {
    let id = Visitor::id_of(name).to_string();
    json!({ "id": id, "username": name, "global_name": name, "discriminator": "0", "avatar": null })
}

pub(super) fn token(interaction: u64) -> String {
    format!("token{interaction}")
}

pub(super) fn application() -> Value {
    json!({
        "id": APPLICATION, "name": "Thrum", "icon": null, "description": "", "bot_public": false,
        "bot_require_code_grant": false, "verify_key": "", "team": null, "flags": 0,
        "owner": user("GM"),
    })
}

pub(super) fn ready(gateway_url: &str, identify: &Value) -> Value {
    json!({
        "v": 10, "user": user("Thrum"), "session_id": "1", "shard": identify["shard"],
        "resume_gateway_url": gateway_url, "application": { "id": APPLICATION, "flags": 0 },
        "guilds": [],
    })
}

pub(super) fn message(id: u64, channel: u64, components: &Value, is_private: bool) -> Value {
    json!({
        "id": id.to_string(), "channel_id": channel.to_string(), "author": user("Thrum"),
        "content": "", "timestamp": STAMP, "edited_timestamp": null, "tts": false,
        "mention_everyone": false, "mentions": [], "mention_roles": [], "attachments": [],
        "embeds": [], "components": components, "pinned": false, "type": 20,
        "flags": if is_private { 64 } else { 0 },
    })
}

pub(super) fn interaction(id: u64, visitor: &Visitor, interaction: &Interaction) -> Value {
    let channel = visitor.channel.to_string();
    let mut payload = json!({
        "id": id.to_string(), "application_id": APPLICATION, "token": token(id), "version": 1,
        "locale": "en-US", "channel_id": channel, "app_permissions": "0", "entitlements": [],
        "attachment_size_limit": 10 << 20,
        "type": interaction.kind(), "data": interaction.data(),
    });
    match interaction {
        Interaction::Press {
            components,
            is_private,
            ..
        } => {
            // A message is known by its buttons, so two presses on one drawing share its id.
            let buttons = crc32fast::hash(components.to_string().as_bytes());
            let id = (visitor.channel << 32) | u64::from(buttons) | 1;
            payload["message"] = message(id, visitor.channel, components, *is_private);
        }
        Interaction::Form {
            has_message: true, ..
        } => {
            payload["message"] = message(id, visitor.channel, &json!([]), false);
        }
        _ => {}
    }
    if let Some(parent) = visitor.parent {
        let parent = parent.to_string();
        payload["channel"] = json!({ "id": channel, "type": PUBLIC_THREAD, "parent_id": parent });
    }
    match visitor.guild {
        None => {
            payload["user"] = user(&visitor.name);
            payload["context"] = 1.into();
        }
        Some(guild) => {
            payload["guild_id"] = guild.to_string().into();
            payload["member"] = member(&visitor.name);
        }
    }
    payload
}

fn member(name: &str) -> Value {
    let is_manager = name.eq_ignore_ascii_case("GM");
    let permissions = if is_manager { MANAGE_GUILD } else { 0 };
    json!({
        "user": user(name), "roles": [], "joined_at": STAMP, "deaf": false, "mute": false,
        "flags": 0, "permissions": permissions.to_string(),
    })
}

impl Interaction {
    /// Discord's interaction type.
    fn kind(&self) -> u8 {
        match self {
            Self::Command(_) => 2,
            Self::Press { .. } => 3,
            Self::Autocomplete(_) => 4,
            Self::Form { .. } => 5,
        }
    }

    fn data(&self) -> Value {
        match self {
            Self::Command(data) | Self::Autocomplete(data) => data.clone(),
            Self::Press {
                custom_id, picked, ..
            } => match picked {
                Some(value) => {
                    json!({ "custom_id": custom_id, "component_type": 3, "values": [value] })
                }
                None => json!({ "custom_id": custom_id, "component_type": 2 }),
            },
            Self::Form {
                custom_id, fields, ..
            } => {
                let row = |(at, text): (usize, &String)| {
                    let input = json!({ "type": 4, "custom_id": at.to_string(), "value": text });
                    json!({ "type": 1, "components": [input] })
                };
                let rows: Value = fields.iter().enumerate().map(row).collect();
                json!({ "custom_id": custom_id, "components": rows })
            }
        }
    }
}
