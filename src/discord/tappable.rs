//! Making each command that a message mentions one that can be tapped.

use std::borrow::Cow;
use std::collections::HashMap;

use serde_json::Value;

/// The id to mention each command by, under its whole name, such as `song enchant`.
#[derive(Default)]
pub struct Tappable {
    ids: HashMap<String, String>,
}

impl Tappable {
    /// `ids` has the id of each top-level command.
    pub fn new(declared: &[Value], ids: &HashMap<String, String>) -> Self {
        let mut tappable = Self::default();
        for command in declared {
            let name = command["name"].as_str().unwrap_or_default();
            let options = command["options"].as_array().into_iter().flatten();
            let subcommands = options.filter(|option| option["type"] == 1);
            let subcommands = subcommands.filter_map(|subcommand| subcommand["name"].as_str());
            let mut names: Vec<_> = subcommands.map(|sub| format!("{name} {sub}")).collect();
            if names.is_empty() {
                names.push(name.into());
            }
            if let Some(id) = ids.get(name) {
                tappable
                    .ids
                    .extend(names.into_iter().map(|name| (name, id.clone())));
            }
        }
        tappable
    }

    /// Turns the command at the start of each code span into a mention. Its options stay code.
    pub fn mentioned_in<'t>(&self, markdown: &'t str) -> Cow<'t, str> {
        if !markdown.contains("`/") {
            return markdown.into();
        }
        let mut out = String::new();
        let mut rest = markdown;
        while let Some(at) = rest.find(['\\', '`']) {
            let (before, marked) = rest.split_at(at);
            out += before;
            let span = marked
                .strip_prefix('`')
                .and_then(|inside| inside.split_once('`'));
            if let Some((code, after)) = span {
                out += &self.mention(code).unwrap_or_else(|| format!("`{code}`"));
                rest = after;
            } else {
                // What follows a backslash is somebody's own text.
                let escaped = marked
                    .char_indices()
                    .nth(2)
                    .map_or(marked.len(), |(end, _)| end);
                out += &marked[..escaped];
                rest = &marked[escaped..];
            }
        }
        (out + rest).into()
    }

    fn mention(&self, code: &str) -> Option<String> {
        let typed = code.strip_prefix('/')?;
        let mut word_ends = typed
            .match_indices(' ')
            .map(|(at, _)| at)
            .chain([typed.len()]);
        let (name, id) = word_ends.find_map(|end| self.ids.get_key_value(&typed[..end]))?;
        Some(match typed[name.len()..].trim_start() {
            "" => format!("</{name}:{id}>"),
            options => format!("</{name}:{id}> `{options}`"),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_whole_command_in_thrums_own_words_is_mentioned() {
        let song = json!({ "name": "song", "options": [{ "type": 1, "name": "sing" }] });
        let ids = [("song".into(), "5".into()), ("roll".into(), "6".into())];
        let tappable = Tappable::new(&[song, json!({ "name": "roll" })], &ids.into());
        for (markdown, expected) in [
            (
                "Try `/song sing song:Light`.",
                "Try </song sing:5> `song:Light`.",
            ),
            ("`+ -`, or `/roll`", "`+ -`, or </roll:6>"),
            ("`/song` and `/rolling`", "`/song` and `/rolling`"),
            (r"\`/roll\` é\", r"\`/roll\` é\"),
        ] {
            assert_eq!(tappable.mentioned_in(markdown), expected);
        }
    }
}
