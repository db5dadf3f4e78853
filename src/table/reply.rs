//! A reply as a handler describes it. Every string is Markdown, and the renderer fits it to
//! Discord.

use std::fmt::Display;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::ids::PersonId;

/// One message, or a form in place of one.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// A line above the embed, or the whole message if there is no title.
    pub note: String,
    /// Who acts, and at what.
    pub heading: String,
    /// The outcome.
    pub title: String,
    /// The working, and then what was spent and what is left.
    pub lines: Vec<String>,
    /// Named blocks of lines.
    pub fields: Vec<(String, String)>,
    /// Small print.
    pub footer: String,
    /// A link to a small picture, for the embed's corner.
    pub thumbnail: Option<String>,
    /// The colour of the embed's edge.
    pub tone: Tone,
    /// The buttons and selects, in order.
    pub controls: Vec<Control>,
    /// An attachment.
    pub file: Option<File>,
    /// The only people whom a mention in `note` pings.
    pub pings: Vec<PersonId>,
    /// Whether only the person who asked sees it.
    pub is_private: bool,
    /// Whether it replaces the message whose button was pressed.
    pub is_in_place: bool,
    /// Public messages that are posted after it.
    pub follow_ups: Vec<Reply>,
    /// Opens this in place of any message.
    pub form: Option<Form>,
    /// A person who is to be forgotten at every table, before the reply is sent.
    pub forgets: Option<PersonId>,
}

/// How things went, at a glance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// Neither well nor badly.
    #[default]
    Plain,
    /// A success.
    Good,
    /// A failure, or a danger.
    Bad,
    /// A tie, or something still undecided.
    Open,
}

impl Tone {
    /// Good for a success, and else bad.
    pub fn of(succeeded: bool) -> Self {
        if succeeded { Self::Good } else { Self::Bad }
    }
}

/// Something under a message that can be pressed.
#[derive(Clone, Debug)]
pub enum Control {
    /// Five of these share a row.
    Button(Button),
    /// This takes a row of its own.
    Menu(Menu),
}

/// A button.
#[derive(Clone, Debug)]
pub struct Button {
    /// Its `custom_id`.
    pub id: String,
    /// What it says.
    pub label: String,
    /// Its colour.
    pub style: Style,
}

impl Button {
    /// In another colour.
    pub fn style(mut self, style: Style) -> Self {
        self.style = style;
        self
    }
}

/// The colour of a button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Most buttons.
    #[default]
    Plain,
    /// The likely next step.
    Main,
    /// A step that is hard to take back.
    Danger,
}

/// A select.
#[derive(Clone, Debug)]
pub struct Menu {
    /// Its `custom_id`.
    pub id: String,
    /// What it says before anything is picked.
    pub placeholder: String,
    /// Each option's value and label.
    pub options: Vec<(String, String)>,
}

/// A PNG is shown in the embed, and anything else is attached.
#[derive(Clone, Debug)]
pub struct File {
    /// Its file name.
    pub name: String,
    /// What is in it.
    pub bytes: Vec<u8>,
    /// A picture's text equivalent, for screen readers and the terminal.
    pub description: Option<String>,
}

/// A form of up to five text fields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Form {
    /// Its `custom_id`, which a card or a link fills in.
    pub id: String,
    /// What it is for.
    pub title: String,
    /// What it asks.
    pub fields: Vec<FormField>,
}

/// One text field of a form.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FormField {
    /// What it asks for.
    pub label: String,
    /// What is filled in to begin with. This one string is bare text, not Markdown.
    pub value: String,
    /// What it shows while it is empty.
    pub example: String,
    /// How many characters it takes.
    pub most: usize,
    /// Whether it may be left empty.
    pub is_optional: bool,
}

impl Form {
    /// A form with no fields yet.
    pub fn new(title: impl Display) -> Self {
        Self {
            title: title.to_string(),
            ..Self::default()
        }
    }

    /// Asks for up to `most` characters.
    pub fn field(mut self, label: impl Display, most: usize) -> Self {
        self.fields.push(FormField {
            label: label.to_string(),
            most,
            ..FormField::default()
        });
        self
    }

    /// A field that starts as `value` and may be left empty.
    pub fn optional(mut self, label: impl Display, most: usize, value: impl Into<String>) -> Self {
        self.fields.push(FormField {
            label: label.to_string(),
            value: value.into(),
            most,
            is_optional: true,
            ..FormField::default()
        });
        self
    }

    /// Gives the last field an example of what it takes.
    pub fn such_as(mut self, example: &str) -> Self {
        if let Some(field) = self.fields.last_mut() {
            field.example = example.into();
        }
        self
    }
}

impl Reply {
    /// An embed with this outcome.
    pub fn new(title: impl Display) -> Self {
        Self {
            title: title.to_string(),
            ..Self::default()
        }
    }

    /// A message with no embed.
    pub fn note(note: impl Display) -> Self {
        Self {
            note: note.to_string(),
            ..Self::default()
        }
    }

    /// Opens a form, whose answers come back under `id`.
    pub(super) fn form(id: String, form: Form) -> Self {
        Self {
            form: Some(Form { id, ..form }),
            ..Self::default()
        }
    }

    /// Says who acts, and at what: `Rian · Fight`.
    pub fn by(mut self, who: impl Display, what: impl Display) -> Self {
        self.heading = format!("{who} · {what}");
        self
    }

    /// Adds a line, unless it is empty.
    pub fn line(mut self, line: impl Display) -> Self {
        let line = line.to_string();
        if !line.is_empty() {
            self.lines.push(line);
        }
        self
    }

    /// Adds a line, if `condition` holds.
    pub fn line_if(self, condition: bool, line: impl Display) -> Self {
        if condition { self.line(line) } else { self }
    }

    /// Adds each line that is not empty.
    pub fn lines(self, lines: impl IntoIterator<Item = impl Display>) -> Self {
        lines.into_iter().fold(self, Self::line)
    }

    /// Adds a named block of lines, unless there are none.
    pub fn field(
        mut self,
        name: impl Display,
        lines: impl IntoIterator<Item = impl Display>,
    ) -> Self {
        let lines = lines.into_iter().map(|line| line.to_string());
        let block = lines.filter(|line| !line.is_empty()).join("\n");
        if !block.is_empty() {
            self.fields.push((name.to_string(), block));
        }
        self
    }

    /// Sets the small print.
    pub fn footer(mut self, footer: impl Display) -> Self {
        self.footer = footer.to_string();
        self
    }

    /// Sets the colour.
    pub fn tone(mut self, tone: Tone) -> Self {
        self.tone = tone;
        self
    }

    /// Adds a button.
    pub fn button(mut self, button: Button) -> Self {
        self.controls.push(Control::Button(button));
        self
    }

    /// Attaches a file.
    pub fn attach(mut self, name: impl Into<String>, bytes: Vec<u8>) -> Self {
        self.file = Some(File {
            name: name.into(),
            bytes,
            description: None,
        });
        self
    }

    /// Puts a line at the very top of the message.
    pub fn headed_by(mut self, line: impl Display) -> Self {
        self.note = format!("{line}\n{}", self.note).trim_end().into();
        self
    }

    /// Mentions these people at the start of the note, and pings them.
    pub fn pinging(mut self, people: Vec<PersonId>) -> Self {
        let mentions = people.iter().map(|person| person.mention()).join(" ");
        self.note = format!("{mentions} {}", self.note).trim().into();
        self.pings = people;
        self
    }

    /// Shows it only to the person who asked.
    pub fn private(self) -> Self {
        self.private_if(true)
    }

    /// As [`Reply::private`], if `condition` holds.
    pub fn private_if(mut self, condition: bool) -> Self {
        self.is_private |= condition;
        self
    }

    /// Makes it replace the message whose button was pressed.
    pub fn in_place(mut self) -> Self {
        self.is_in_place = true;
        self
    }

    /// The heading and the title on one line, or the note if there is no embed.
    pub fn headline(&self) -> String {
        if self.title.is_empty() {
            self.note.clone()
        } else if self.heading.is_empty() {
            format!("**{}**", self.title)
        } else {
            format!("{}: **{}**", self.heading, self.title)
        }
    }

    /// The headline, the lines and the fields, as plain lines.
    pub fn text(&self) -> Vec<String> {
        let mut text = vec![self.headline()];
        text.extend(self.lines.iter().cloned());
        for (name, block) in &self.fields {
            text.extend(format!("{name}: {block}").lines().map(String::from));
        }
        text
    }
}
