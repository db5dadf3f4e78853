//! Drawing Discord's messages and forms as terminal text.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use anstyle::{AnsiColor, RgbColor, Style};
use itertools::Itertools;
use serde_json::Value;

use super::screen::pressables;
use super::slash::{items, text};
use crate::text::{escape, plain};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const CODE: Style = AnsiColor::Cyan.on_default();
const BUTTON: Style = Style::new().invert();

pub struct Painter<'a> {
    pub has_colour: bool,
    pub people: &'a BTreeMap<u64, String>,
}

/// `text` with nothing in it that a terminal would obey.
pub fn harmless(text: &str) -> String {
    text.chars()
        .map(|c| {
            if c.is_control() && c != '\t' {
                '\u{fffd}'
            } else {
                c
            }
        })
        .collect()
}

/// Shows each `</song sing:ID>` as the code that it stands for.
fn with_commands_as_code(mut rest: &str) -> String {
    let mut line = String::new();
    while let Some((before, mention)) = rest.split_once("</")
        && !before.ends_with('\\')
        && let Some((name, id_on)) = mention.split_once(':')
        && let Some((_, after)) = id_on.split_once('>')
    {
        line += &format!("{before}`/{name}`");
        rest = after;
    }
    line + rest
}

/// Shows a `<t:SECONDS:R>` as how long ago that was.
fn with_ages(line: &str) -> String {
    let aged = || {
        let (before, stamp) = line.split_once("<t:")?;
        let (seconds, after) = stamp.split_once(":R>")?;
        let then =
            SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.parse::<u32>().ok()?.into());
        let age = match then.elapsed().unwrap_or_default().as_secs() / 60 {
            ..10 => "just now".into(),
            minutes @ ..120 => format!("{minutes} minutes ago"),
            minutes @ ..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        };
        Some(format!("{before}{age}{after}"))
    };
    aged().unwrap_or_else(|| line.into())
}

impl Painter<'_> {
    fn styled(&self, style: Style, text: &str) -> String {
        let text = harmless(text);
        if self.has_colour {
            format!("{style}{text}{style:#}")
        } else {
            text
        }
    }

    pub fn dim(&self, text: &str) -> String {
        self.styled(DIM, text)
    }

    /// One line of Markdown.
    pub fn markdown(&self, line: &str, base: Style) -> String {
        let mut line = with_ages(&with_commands_as_code(line));
        if line.contains("<@") {
            for (id, name) in self.people {
                line = line.replace(&format!("<@{id}>"), &format!("@{}", escape(name)));
            }
        }
        if let Some(at) = line
            .strip_prefix("<t:")
            .and_then(|rest| rest.strip_suffix(":f>")?.parse().ok())
        {
            return self.dim(&crate::text::utc(at));
        }
        let mut painted = String::new();
        let mut run = String::new();
        let mut in_bold = false;
        let mut in_code = false;
        let mut chars = line.chars().peekable();
        loop {
            let next = chars.next();
            let ends_bold = !in_code && next == Some('*') && chars.next_if_eq(&'*').is_some();
            match next {
                Some('\\') if !in_code => run.extend(['\\'].into_iter().chain(chars.next())),
                Some(c) if c != '`' && !ends_bold => run.push(c),
                _ => {
                    let run = std::mem::take(&mut run);
                    let (style, run) = if in_code {
                        (CODE, run)
                    } else {
                        (if in_bold { BOLD } else { base }, plain(&run))
                    };
                    painted += &self.styled(style, &run);
                    in_bold ^= ends_bold;
                    in_code ^= next == Some('`');
                }
            }
            if next.is_none() {
                return painted;
            }
        }
    }

    pub fn message(&self, message: &Value, is_private: bool) -> Vec<String> {
        let mut lines = self.lines(&message["content"], Style::new());
        for embed in items(&message["embeds"]) {
            let colour = embed["color"].as_u64().unwrap_or_default() as u32;
            let [_, red, green, blue] = colour.to_be_bytes();
            let bar = self.styled(RgbColor(red, green, blue).on_default(), "┃");
            for line in self.embed(embed, items(&message["attachments"])) {
                lines.push(format!("{bar} {line}"));
            }
        }
        lines.extend(self.controls(&message["components"]));
        if is_private {
            lines.push(self.dim("(only you)"));
        }
        lines
    }

    fn lines(&self, markdown: &Value, style: Style) -> Vec<String> {
        let lines = text(markdown).lines();
        lines.map(|line| self.markdown(line, style)).collect()
    }

    /// A picture is shown as its description.
    fn embed(&self, embed: &Value, attachments: &[Value]) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(heading) = embed["author"]["name"].as_str() {
            lines.push(self.dim(heading));
        }
        lines.extend(self.lines(&embed["title"], BOLD));
        lines.extend(self.lines(&embed["description"], Style::new()));
        for field in items(&embed["fields"]) {
            let continues_the_last = field["name"] == "\u{200b}";
            if !continues_the_last {
                lines.extend(self.lines(&field["name"], BOLD.underline()));
            }
            for line in self.lines(&field["value"], Style::new()) {
                lines.push(format!("  {line}"));
            }
        }
        for file in attachments {
            lines.extend(text(&file["description"]).lines().map(harmless));
        }
        if let Some(link) = embed["thumbnail"]["url"].as_str() {
            lines.push(self.dim(&format!("Picture: {link}")));
        }
        if let Some(footer) = embed["footer"]["text"].as_str() {
            lines.push(self.dim(footer));
        }
        lines
    }

    /// A line for each select, and for each run of buttons.
    fn controls(&self, components: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        let numbered = pressables(components).into_iter().zip(1..);
        for (menu, group) in &numbered.chunk_by(|(one, _)| one.menu) {
            let labels = group.map(|(one, number)| format!("[{number} {}]", one.label));
            let buttons = labels.map(|label| self.styled(BUTTON, &label)).join(" ");
            let placeholder = menu.map(|menu| self.dim(&format!("{menu} ▾ ")));
            lines.push(placeholder.unwrap_or_default() + &buttons);
        }
        lines
    }

    pub fn form(&self, form: &Value) -> Vec<String> {
        let fields = inputs(form).map(|input| {
            format!(
                "  {}: {}",
                harmless(text(&input["label"])),
                harmless(&on_one_line(&input["value"]))
            )
        });
        std::iter::once(self.styled(BOLD, &format!("Form: {}", text(&form["title"]))))
            .chain(fields)
            .collect()
    }
}

/// What stands for a line break in a form's field.
pub const LINE_BREAK: &str = "\\n";

pub fn on_one_line(field: &Value) -> String {
    text(field).replace('\n', LINE_BREAK)
}

pub fn inputs(form: &Value) -> impl Iterator<Item = &Value> {
    items(&form["components"])
        .iter()
        .map(|row| &row["components"][0])
}
