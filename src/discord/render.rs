//! The one renderer: any reply becomes a message within Discord's limits that pings only whom it
//! names.

use serde::Serialize;
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateEmbed, CreateEmbedAuthor, CreateEmbedFooter,
    CreateInputText, CreateModal, CreateSelectMenu, CreateSelectMenuKind, CreateSelectMenuOption,
    InputTextStyle,
};

use super::tappable::Tappable;
use crate::ids::PersonId;
use crate::table::{Button, Control, File, Form, Menu, Reply, Style, Tone};
use crate::text::{clip, plain, width};

pub const EPHEMERAL: u64 = 1 << 6;

// Discord's limits.
const CONTENT: usize = 2000;
const TITLE: usize = 256;
const DESCRIPTION: usize = 4096;
const FIELD: usize = 1024;
const FIELDS: usize = 25;
const EMBED: usize = 6000;
const ROWS: usize = 5;
const ROW: usize = 5;
pub const OPTIONS: usize = 25;
/// Discord wants a name on every field, so one that continues another gets this.
const NO_NAME: &str = "\u{200b}";

#[derive(Serialize)]
pub struct Message {
    content: String,
    /// Left out of an update, Discord keeps the embed that is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    embeds: Option<[CreateEmbed; 1]>,
    components: Vec<CreateActionRow>,
    attachments: Vec<Attached>,
    allowed_mentions: Mentions,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<u64>,
}

#[derive(Serialize)]
struct Attached {
    id: u8,
    filename: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

impl From<&File> for Attached {
    fn from(file: &File) -> Self {
        Self {
            id: 0,
            filename: file.name.clone(),
            description: file.description.as_ref().map(|text| clip(text, FIELD)),
        }
    }
}

#[derive(Serialize)]
struct Mentions {
    parse: [&'static str; 0],
    users: Vec<PersonId>,
}

pub fn message(mut reply: Reply, tappable: &Tappable) -> (Message, Option<File>) {
    let mut embeds = None;
    if !reply.title.is_empty() {
        let (embed, is_whole) = embed(&reply, tappable);
        if !is_whole && reply.file.is_none() {
            let whole = plain(&reply.text().join("\n"));
            reply = reply.attach("in-full.txt", whole.into());
        }
        embeds = Some([embed]);
    }
    let message = Message {
        content: clip(&tappable.mentioned_in(&reply.note), CONTENT),
        embeds,
        components: rows(reply.controls),
        attachments: reply.file.iter().map(Attached::from).collect(),
        allowed_mentions: Mentions {
            parse: [],
            users: reply.pings.into_iter().take(100).collect(),
        },
        flags: (reply.is_private && !reply.is_in_place).then_some(EPHEMERAL),
    };
    (message, reply.file)
}

/// The embed, and whether all of the reply is in it.
fn embed(reply: &Reply, tappable: &Tappable) -> (CreateEmbed, bool) {
    let mut left = EMBED;
    let mut is_whole = true;
    let mut fit = |text: &str, limit: usize| {
        let room = limit.min(left);
        is_whole &= width(text) <= room;
        let fitted = if room == 0 {
            String::new()
        } else {
            clip(text, room)
        };
        left -= width(&fitted);
        Some(fitted).filter(|fitted| !fitted.is_empty())
    };
    let colour = match reply.tone {
        Tone::Plain => 0x7c6fd6,
        Tone::Good => 0x3ba55d,
        Tone::Bad => 0xd83c3e,
        Tone::Open => 0xe6a23c,
    };
    let mut embed = CreateEmbed::new()
        .colour(colour)
        .title(fit(&reply.title, TITLE).unwrap_or_default());
    // Discord shows no Markdown in these two.
    if let Some(heading) = fit(&plain(&reply.heading), TITLE) {
        embed = embed.author(CreateEmbedAuthor::new(heading));
    }
    if let Some(footer) = fit(&plain(&reply.footer), TITLE) {
        embed = embed.footer(CreateEmbedFooter::new(footer));
    }
    if let Some(description) = fit(&tappable.mentioned_in(&reply.lines.join("\n")), DESCRIPTION) {
        embed = embed.description(description);
    }
    if let Some(link) = &reply.thumbnail {
        embed = embed.thumbnail(link);
    }
    let mut fields = 0;
    for (name, value) in &reply.fields {
        for (at, block) in blocks(&tappable.mentioned_in(value)).iter().enumerate() {
            let name = if at == 0 { name } else { NO_NAME };
            let name = fit(name, if fields < FIELDS { TITLE } else { 0 });
            if let (Some(name), Some(block)) = (name, fit(block, FIELD)) {
                embed = embed.field(name, block, false);
            }
            fields += 1;
        }
    }
    if let Some(picture) = reply
        .file
        .as_ref()
        .filter(|file| file.name.ends_with(".png"))
    {
        embed = embed.attachment(&picture.name);
    }
    (embed, is_whole)
}

/// A field's lines, in runs that each fit one field.
fn blocks(value: &str) -> Vec<String> {
    let mut blocks: Vec<String> = Vec::new();
    for line in value.lines() {
        match blocks.last_mut() {
            Some(block) if width(block) + width(line) < FIELD => {
                *block = format!("{block}\n{line}")
            }
            _ => blocks.push(line.into()),
        }
    }
    blocks
}

fn rows(controls: Vec<Control>) -> Vec<CreateActionRow> {
    let mut rows = Vec::new();
    for control in controls {
        match (control, rows.last_mut()) {
            (Control::Button(next), Some(CreateActionRow::Buttons(row))) if row.len() < ROW => {
                row.push(button(next))
            }
            (Control::Button(next), _) => rows.push(CreateActionRow::Buttons(vec![button(next)])),
            (Control::Menu(next), _) => rows.push(CreateActionRow::SelectMenu(menu(next))),
        }
    }
    if rows.len() > ROWS {
        tracing::error!(
            "a reply has {} rows of controls, and only {ROWS} are shown",
            rows.len()
        );
        rows.truncate(ROWS);
    }
    rows
}

fn button(button: Button) -> CreateButton {
    CreateButton::new(button.id)
        .label(label(&button.label, 80))
        .style(match button.style {
            Style::Plain => ButtonStyle::Secondary,
            Style::Main => ButtonStyle::Primary,
            Style::Danger => ButtonStyle::Danger,
        })
}

fn menu(menu: Menu) -> CreateSelectMenu {
    if menu.options.len() > OPTIONS {
        tracing::error!(
            "a select has {} options, and only {OPTIONS} are shown",
            menu.options.len()
        );
    }
    let options = menu.options.into_iter().take(OPTIONS);
    let options = options
        .map(|(value, text)| CreateSelectMenuOption::new(label(&text, 100), value))
        .collect();
    CreateSelectMenu::new(menu.id, CreateSelectMenuKind::String { options })
        .placeholder(label(&menu.placeholder, 150))
}

pub fn form(form: &Form) -> CreateModal {
    let rows = form
        .fields
        .iter()
        .take(ROWS)
        .enumerate()
        .map(|(at, field)| {
            let most = field.most.min(4000);
            let style = if most > 100 {
                InputTextStyle::Paragraph
            } else {
                InputTextStyle::Short
            };
            let mut input = CreateInputText::new(style, label(&field.label, 45), at.to_string());
            if !field.value.is_empty() {
                input = input.value(field.value.chars().take(most).collect::<String>());
            }
            if !field.example.is_empty() {
                input = input.placeholder(label(&field.example, 100));
            }
            CreateActionRow::InputText(input.max_length(most as u16).required(!field.is_optional))
        });
    CreateModal::new(&form.id, label(&form.title, 45)).components(rows.collect())
}

pub fn label(markdown: &str, limit: usize) -> String {
    clip(&plain(markdown), limit)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::Value;

    use super::*;

    fn length(text: &Value) -> usize {
        text.as_str().map_or(0, width)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_reply_fits(word in "[a🐉\\\\]{1,9}", times in 1..700_usize, fields in 0..40_usize) {
            let text = word.repeat(times);
            let mut reply = Reply::new(&text).by(&text, "x").line(&text).footer(&text);
            for _ in 0..fields {
                reply = reply.field(&word, [&text, &word]);
            }
            let reply = Reply { note: text.clone(), ..reply };
            let (message, file) = message(reply, &Tappable::default());
            let json = serde_json::to_value(message).unwrap();
            let embed = &json["embeds"][0];
            let shown = embed["fields"].as_array().cloned().unwrap_or_default();
            let parts = [
                &embed["title"],
                &embed["description"],
                &embed["author"]["name"],
                &embed["footer"]["text"],
            ];
            let in_fields = shown.iter().flat_map(|field| [&field["name"], &field["value"]]);
            let total: usize = parts.into_iter().chain(in_fields).map(length).sum();
            prop_assert!(total <= EMBED);
            prop_assert!(shown.len() <= FIELDS);
            prop_assert!(length(&json["content"]) <= CONTENT);
            prop_assert!(shown.iter().all(|field| (1..=FIELD).contains(&length(&field["value"]))));
            prop_assert!(width(&text) <= TITLE || file.is_some(), "what was cut is attached");
        }
    }
}
