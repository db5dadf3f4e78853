//! `thrum run`, against the loopback stand-in for Discord. The benchmark uses this too.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use axum::Router;
use serde_json::Value;
use tempfile::TempDir;
use thrum::terminal::loopback::{Answer, Interaction, Loopback, Signal, Visitor};
use thrum::terminal::slash::Slash;

pub const TOKEN: &str = "stand.in.token";
/// Only a hung test ever waits this long.
const FOR_EVER: Duration = Duration::from_secs(90);

/// The binary, with `home` as its current folder, and nothing from the environment that could point
/// it elsewhere.
pub fn thrum(home: &Path) -> Command {
    isolated(Command::new(env!("CARGO_BIN_EXE_thrum")), home)
}

pub fn isolated(mut command: Command, home: &Path) -> Command {
    command
        .current_dir(home)
        .env_clear()
        .env("THRUM_DATA_DIR", home.join("data"));
    command
}

pub fn somebody(name: &str, guild: u64) -> Visitor {
    Visitor {
        name: name.into(),
        guild: Some(guild),
        channel: guild * 10,
        parent: None,
    }
}

pub struct Host {
    pub discord: Loopback,
    pub commands: Value,
    pub home: TempDir,
    pub process: Child,
    command: Command,
}

/// An answer, with ways to read it and press it.
#[derive(Clone, Debug, Default)]
pub struct Said(pub Answer);

impl Said {
    pub fn text(&self) -> String {
        format!("{} {}", self.0.data["content"], self.0.data["embeds"])
    }

    pub fn is_refusal(&self) -> bool {
        self.0.data["content"]
            .as_str()
            .is_some_and(|content| content.starts_with('⛔'))
    }

    /// Presses the button, or picks the option, whose label starts with `label`.
    pub fn press(&self, label: &str) -> Interaction {
        let components = &self.0.data["components"];
        let is_wanted = |one: &&Value| one["label"].as_str().is_some_and(|l| l.starts_with(label));
        let controls = items(components).flat_map(|row| items(&row["components"]));
        let (control, picked) = controls
            .filter_map(|control| match items(&control["options"]).find(is_wanted) {
                Some(option) => Some((control, option["value"].as_str())),
                None => is_wanted(&control).then_some((control, None)),
            })
            .next()
            .unwrap_or_else(|| panic!("no {label} on {}", self.text()));
        Interaction::Press {
            custom_id: control["custom_id"].as_str().unwrap().into(),
            picked: picked.map(Into::into),
            is_private: self.0.is_private(),
            components: components.clone(),
        }
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

impl Host {
    pub async fn start() -> Self {
        Self::start_with(|routes| routes, thrum).await
    }

    /// `wrap` puts faults in Discord's REST routes, and `command` makes the bot's command line from
    /// its folder.
    pub async fn start_with(
        wrap: impl FnOnce(Router) -> Router,
        command: impl FnOnce(&Path) -> Command,
    ) -> Self {
        let mut host = Self::launch(wrap, command).await;
        host.connected().await;
        host
    }

    /// As [`Host::start_with`], for a bot that may never connect.
    pub async fn launch(
        wrap: impl FnOnce(Router) -> Router,
        command: impl FnOnce(&Path) -> Command,
    ) -> Self {
        let discord = Loopback::start(wrap).await.unwrap();
        let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut command = command(home.path());
        let log = File::options()
            .create(true)
            .append(true)
            .open(home.path().join("log"))
            .unwrap();
        command
            .arg("run")
            .env("DISCORD_TOKEN", TOKEN)
            .env("DISCORD_API_URL", discord.url())
            .stderr(log);
        Self {
            process: command.spawn().unwrap(),
            discord,
            commands: Value::Null,
            home,
            command,
        }
    }

    pub async fn connected(&mut self) {
        self.commands = tokio::time::timeout(FOR_EVER, self.discord.connected())
            .await
            .unwrap_or_else(|_| panic!("no connection: {}", self.log()));
    }

    /// Kills the bot if it is still running, and starts it again.
    pub async fn restart(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        self.discord.hang_up(Signal::Cut).await;
        self.process = self.command.spawn().unwrap();
        self.connected().await;
    }

    pub async fn exit(&mut self) -> ExitStatus {
        for _ in 0..FOR_EVER.as_millis() / 10 {
            if let Some(status) = self.process.try_wait().unwrap() {
                return status;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("the bot is still running: {}", self.log())
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    /// Waits until the log has some words this many times.
    pub async fn logged(&self, words: &str, times: usize) {
        for _ in 0..FOR_EVER.as_millis() / 10 {
            if self.log().matches(words).count() >= times {
                return;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        panic!("the log never had {words:?}: {}", self.log())
    }

    /// Sends the bot SIGTERM.
    pub fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.process.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn command(&self, line: &str) -> Interaction {
        Slash::read(&self.commands, line)
            .and_then(|slash| slash.command(&self.discord))
            .unwrap()
    }

    /// Asks for suggestions for the last option in `line`.
    pub fn completion(&self, line: &str) -> Interaction {
        Slash::read(&self.commands, line).unwrap().autocomplete()
    }

    /// Delivers it at once. The future is its answer.
    pub fn send(
        &self,
        who: &Visitor,
        interaction: &Interaction,
    ) -> impl Future<Output = Said> + use<> {
        let answer = self.discord.send(self.discord.fresh_id(), who, interaction);
        async {
            Said(
                tokio::time::timeout(FOR_EVER, answer)
                    .await
                    .expect("no answer")
                    .unwrap(),
            )
        }
    }

    pub fn say(&self, who: &Visitor, line: &str) -> impl Future<Output = Said> + use<> {
        self.send(who, &self.command(line))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
