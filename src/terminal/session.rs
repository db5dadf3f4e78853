//! One sitting at the terminal's table: who is typing, where, and what each line does.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anstyle::Style;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::RwLock;

use super::loopback::{Answer, Interaction, Loopback, Visitor};
use super::paint::{LINE_BREAK, Painter, inputs};
use super::screen::Screen;
use super::slash::{Slash, text};
use crate::dice::Loaded;
use crate::refusal::Refusal;
use crate::text::{Name, counted, escape, quoted, suggestion};
use crate::{refusal, refuse};

const PATIENCE: Duration = Duration::from_secs(60);

/// The terminal's own words, with what follows each and what it does.
pub const WORDS: [(&str, &str, &str); 11] = [
    (
        ":press",
        "Join",
        "press the newest button or option with that label, or number",
    ),
    (
        ":fill",
        "first | second",
        "submit the open form; \\n starts a new line",
    ),
    (
        ":menu",
        "Ana",
        "open the menu on that person's name, for their sheet",
    ),
    (":as", "Ana", "become that person; GM has Manage Server"),
    (":dice", "5 6 + 0 -", "the next dice show these faces"),
    (":channel", "cave", "move to that channel"),
    (":thread", "side", "move to that thread of this channel"),
    (
        ":server",
        "other",
        "move to another server, with its own characters",
    ),
    (
        ":dm",
        "",
        "move to a DM with the bot; :server home comes back",
    ),
    (":help", "", "show this list; /help explains the games"),
    (":quit", "", "leave; everything is saved"),
];

pub struct Session {
    runtime: Handle,
    discord: Loopback,
    dice: Arc<Mutex<Loaded>>,
    /// Taking this waits until the bot has sent every message for an interaction.
    in_flight: Arc<RwLock<()>>,
    has_colour: bool,
    server: Option<String>,
    channel: String,
    thread: Option<String>,
    /// The open form, and the message whose button opened it.
    form: Option<(Value, Option<usize>)>,
    pub commands: Value,
    pub visitor: Visitor,
    pub screen: Screen,
    pub has_quit: bool,
}

impl Session {
    pub fn new(
        runtime: Handle,
        discord: Loopback,
        commands: Value,
        dice: Arc<Mutex<Loaded>>,
        in_flight: Arc<RwLock<()>>,
        folder: &Path,
        has_colour: bool,
    ) -> Self {
        let visitor = Visitor {
            name: "GM".into(),
            guild: None,
            channel: 0,
            parent: None,
        };

        let mut session = Self {
            runtime,
            discord,
            dice,
            in_flight,

            has_colour,
            server: Some("home".into()),
            channel: "table".into(),
            thread: None,

            form: None,
            commands,
            visitor,
            screen: Screen::load(folder),
            has_quit: false,
        };
        session.arrive();
        session
    }

    pub fn painter(&self) -> Painter<'_> {
        Painter {
            has_colour: self.has_colour,
            people: &self.screen.people,
        }
    }

    /// `GM in #table`.
    pub fn whereabouts(&self) -> String {
        let name = &self.visitor.name;
        match self.server.as_deref() {
            None => format!("{name} in a DM"),
            Some("home") => format!("{name} in {}", self.place()),
            Some(server) => format!("{name} in {server} {}", self.place()),
        }
    }

    /// `#table`, or `#table > side` in a thread.
    fn place(&self) -> String {
        match &self.thread {
            Some(thread) => format!("#{} > {thread}", self.channel),
            None => format!("#{}", self.channel),
        }
    }

    pub fn open_form(&self) -> Option<&Value> {
        self.form.as_ref().map(|(form, _)| form)
    }

    /// Does what a line says, and gives the lines to print.
    pub fn run(&mut self, line: &str) -> Vec<String> {
        let result = self.try_run(line.trim());
        self.explained(result)
    }

    pub fn fill(&mut self, fields: Vec<String>) -> Vec<String> {
        let result = self.try_fill(fields);
        self.explained(result)
    }

    pub fn close_form(&mut self) {
        self.form = None;
    }

    fn explained(&self, result: Result<Vec<String>, Refusal>) -> Vec<String> {
        result
            .unwrap_or_else(|why| vec![self.painter().markdown(&format!("⛔ {why}"), Style::new())])
    }

    fn try_run(&mut self, line: &str) -> Result<Vec<String>, Refusal> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(Vec::new());
        }
        if !line.starts_with(':') {
            let slash = Slash::read(&self.commands, line)?;
            for name in slash.people() {
                self.screen.meet(&name);
            }
            let command = slash.command(&self.discord)?;
            return self.interact(&command, None);
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        match word.to_lowercase().as_str() {
            ":press" => {
                let label = rest.trim_matches(['"', '“', '”']);
                let (message, press) = self.screen.press(&self.visitor, label)?;
                self.interact(&press, Some(message))
            }
            ":fill" => self.try_fill(rest.split('|').map(|field| field.trim().into()).collect()),
            ":menu" => {
                let name = Name::new(rest.trim_start_matches('@'), "The name")?;
                let chosen = self.discord.menu_of(name.as_str());
                self.interact(&chosen.ok_or_else(|| refusal!("The menu is empty."))?, None)
            }
            ":dice" => {
                let faces = counted(self.dice.lock().load(rest)?, "face");
                Ok(vec![self.painter().dim(&format!("{faces} loaded."))])
            }
            ":help" => {
                let line = |(word, rest, does)| format!("{:<22}{does}", format!("{word} {rest}"));
                Ok(WORDS.map(line).into())
            }
            ":quit" | ":exit" | ":q" => {
                self.has_quit = true;
                Ok(Vec::new())
            }
            _ => {
                self.go(word, rest)?;
                self.arrive();
                let arrived = format!("You are {}.", self.whereabouts());
                Ok(vec![self.painter().dim(&arrived)])
            }
        }
    }

    /// Changes who is typing, or where.
    fn go(&mut self, word: &str, rest: &str) -> Result<(), Refusal> {
        let name = |what| -> Result<String, Refusal> {
            let name = Name::new(rest.trim_start_matches(['#', '@']), what)?;
            Ok(name.as_str().into())
        };
        match word.to_lowercase().as_str() {
            ":as" => self.visitor.name = name("The name")?,
            ":thread" if self.server.is_none() => refuse!("A DM has no threads."),
            ":thread" => self.thread = Some(name("The thread")?),
            ":channel" => {
                self.channel = name("The channel")?;
                self.thread = None;
            }
            ":server" => {
                self.server = Some(name("The server")?);
                self.thread = None;
            }
            ":dm" => {
                self.server = None;
                self.thread = None;
            }
            _ => {
                let nearest = suggestion(word, &WORDS.map(|(word, ..)| word));
                refuse!("The terminal has no {}.{nearest}", quoted(word))
            }
        }
        Ok(())
    }

    fn arrive(&mut self) {
        self.form = None;
        self.screen.meet(&self.visitor.name);
        let Some(server) = &self.server else {
            self.visitor.guild = None;
            self.visitor.channel = Visitor::id_of(&format!("dm {}", self.visitor.name));
            self.visitor.parent = None;
            return;
        };
        let channel = Visitor::id_of(&format!("{server}#{}", self.channel));
        self.visitor.guild = Some(Visitor::id_of(&format!("server {server}")));
        self.visitor.channel = Visitor::id_of(&format!("{server}{}", self.place()));
        self.visitor.parent = self.thread.is_some().then_some(channel);
    }

    /// Fields left off the end keep what the form had in them.
    fn try_fill(&mut self, mut fields: Vec<String>) -> Result<Vec<String>, Refusal> {
        let Some((form, message)) = self.form.clone() else {
            refuse!("No form is open.")
        };
        let inputs: Vec<_> = inputs(&form).collect();
        if fields.len() > inputs.len() {
            refuse!(
                "The form has {}, and you gave {}.",
                counted(inputs.len(), "field"),
                fields.len()
            );
        }
        for field in &mut fields {
            *field = field.replace(LINE_BREAK, "\n");
        }
        fields.extend(
            inputs[fields.len()..]
                .iter()
                .map(|input| text(&input["value"]).into()),
        );
        if let Some((input, _)) = inputs
            .iter()
            .zip(&fields)
            .find(|(input, field)| input["required"] == true && field.is_empty())
        {
            refuse!(
                "**{}** cannot be left empty.",
                escape(text(&input["label"]))
            );
        }
        self.interact(
            &Interaction::Form {
                custom_id: text(&form["custom_id"]).into(),
                fields,
                has_message: message.is_some(),
            },
            message,
        )
    }

    pub fn ask(&self, interaction: &Interaction) -> Result<Answer, Refusal> {
        let answer = self
            .discord
            .send(self.discord.fresh_id(), &self.visitor, interaction);
        let answer = self
            .runtime
            .block_on(async { tokio::time::timeout(PATIENCE, answer).await });
        answer
            .ok()
            .and_then(Result::ok)
            .ok_or_else(|| refusal!("The bot did not answer."))
    }

    fn interact(
        &mut self,
        interaction: &Interaction,
        message: Option<usize>,
    ) -> Result<Vec<String>, Refusal> {
        let answer = self.ask(interaction)?;
        self.form = None;
        if answer.kind == Answer::FORM {
            let lines = self.painter().form(&answer.data);
            self.form = Some((answer.data, message));
            return Ok(lines);
        }
        let mut lines = self.show(&answer, message);
        drop(self.in_flight.blocking_write());
        for follow_up in self.discord.take_follow_ups() {
            lines.extend(self.show(&follow_up, None));
        }
        Ok(lines)
    }

    /// Puts a message on the screen, saves its files, and gives its lines.
    fn show(&mut self, answer: &Answer, pressed: Option<usize>) -> Vec<String> {
        let is_private = self.screen.show(&self.visitor, answer, pressed);
        let mut lines = self.painter().message(&answer.data, is_private);
        for (name, bytes) in &answer.files {
            let saved = save(name, bytes)
                .unwrap_or_else(|error| format!("Could not save {name}: {error}."));
            lines.push(self.painter().dim(&saved));
        }
        lines
    }
}

/// Saves into the current folder, never over a file that is there.
fn save(name: &str, bytes: &[u8]) -> std::io::Result<String> {
    let name = Path::new(name)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, "bin"));
    for copy in 1.. {
        let name = if copy == 1 {
            format!("{stem}.{ending}")
        } else {
            format!("{stem}-{copy}.{ending}")
        };
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created?.write_all(bytes).map(|()| format!("Saved {name}")),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
