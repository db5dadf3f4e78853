//! Telling Discord of the commands, when it does not have them as they are.

use std::collections::HashMap;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};

use super::Command;
use super::portal::{Application, diagnose};
use super::rest::Rest;

/// A server, Thrum's own DM, and any other DM.
const EVERYWHERE: [u8; 3] = [0, 1, 2];
const SLASH_COMMAND: u8 = 1;
/// All that Thrum says of a command, an option or a choice. Discord's answer has more.
const KEYS: [&str; 14] = [
    "name",
    "type",
    "description",
    "options",
    "choices",
    "value",
    "required",
    "autocomplete",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "contexts",
    "integration_types",
];

/// The commands as Discord is to have them.
pub fn declare(commands: &[Command], application: &Application) -> Result<Vec<Value>> {
    let mut declared = Vec::new();
    for command in poise::builtins::create_application_commands(commands) {
        let mut command = serde_json::to_value(command)?;
        if command["type"].is_null() {
            command["type"] = SLASH_COMMAND.into();
        }
        command["contexts"] = json!(EVERYWHERE);
        command["integration_types"] = json!(application.installs());
        declared.push(command);
    }
    Ok(declared)
}

/// Registers the commands unless that would change nothing, and gives each one's id by its name.
pub async fn register(
    rest: &Rest,
    application: &Application,
    declared: &[Value],
) -> Result<HashMap<String, String>> {
    let path = format!("applications/{}/commands", application.id);
    let mut registered: Vec<Value> = rest.ask(&path, None).await.map_err(diagnose)?;
    if all_essentials(&registered) != all_essentials(declared) {
        let answer = rest.ask(&path, Some(&serde_json::to_vec(declared)?)).await;
        registered = answer
            .map_err(diagnose)
            .context("the commands could not be registered")?;
        tracing::info!("registered {} commands", declared.len());
    }
    let name_and_id = |command: &Value| {
        Some((
            command["name"].as_str()?.into(),
            command["id"].as_str()?.into(),
        ))
    };
    Ok(registered.iter().filter_map(name_and_id).collect())
}

fn all_essentials(commands: &[Value]) -> Vec<Value> {
    let by_name = commands
        .iter()
        .sorted_by_key(|command| command["name"].as_str());
    by_name.map(essentials).collect()
}

/// Only the [`KEYS`] that say anything, since Discord leaves out what is false or empty.
fn essentials(json: &Value) -> Value {
    let says_something = |value: &Value| match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => !items.is_empty(),
        Value::String(text) => !text.is_empty(),
        _ => true,
    };
    match json {
        Value::Object(_) => {
            let kept = KEYS.iter().filter(|&key| says_something(&json[key]));
            kept.map(|&key| (key, essentials(&json[key]))).collect()
        }
        Value::Array(items) => items.iter().map(essentials).collect(),
        Value::Number(number) => number.as_f64().into(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_discord_adds_and_leaves_out_is_no_difference() {
        let option = json!({ "name": "n", "required": false, "choices": [], "min_value": 1.0 });
        let ours = json!({ "name": "roll", "options": [option] });
        let theirs = |least| json!({ "id": "5", "name": "roll", "options": [{ "name": "n", "min_value": least }] });
        assert_eq!(essentials(&ours), essentials(&theirs(1)));
        assert_ne!(essentials(&ours), essentials(&theirs(2)));
    }
}
