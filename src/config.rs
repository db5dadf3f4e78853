//! The host's settings: `config.toml`, under the environment.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use reqwest::Url;
use serde::Deserialize;

/// `config.example.toml` documents each key. There is no `Debug`, so that the token cannot be
/// logged by accident.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The bot's Discord token.
    pub token: String,
    /// The folder for the store and its backups.
    pub data_dir: PathBuf,
    /// Where to reach Discord's API, if through a proxy.
    pub api_url: Option<String>,
    /// Where to serve `/health`, if anywhere.
    pub health_address: Option<SocketAddr>,
    /// The time between automatic backups, or 0 for none.
    pub backup_hours: f64,
    /// How many automatic backups are kept.
    pub backups_kept: usize,
    /// How long the gateway may be down before the process gives up.
    pub gateway_patience_seconds: u32,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            token: String::new(),
            data_dir: "data".into(),
            api_url: None,
            health_address: None,
            backup_hours: 24.0,
            backups_kept: 7,
            gateway_patience_seconds: 120,
        }
    }
}

impl Config {
    /// Reads the file that was named, or else `config.toml` if there is one.
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let path = named.unwrap_or(Path::new("config.toml"));
        let mut config = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && named.is_none() => Self::default(),
            read => read
                .map_err(Into::into)
                .and_then(|bytes| parse(&bytes))
                .with_context(|| path.display().to_string())?,
        };
        config.token = variable("DISCORD_TOKEN")?
            .unwrap_or(config.token)
            .trim()
            .into();
        config.data_dir = variable("THRUM_DATA_DIR")?.unwrap_or(config.data_dir);
        config.data_dir = with_home(&config.data_dir)?;
        config.api_url = variable("DISCORD_API_URL")?.or(config.api_url);
        config.health_address = variable("THRUM_HEALTH_ADDRESS")?.or(config.health_address);
        config.api_url()?;
        if !(0.0..=8760.0).contains(&config.backup_hours) {
            bail!("backup_hours must be from 0, for no backups, to 8760");
        }
        if config.backups_kept == 0 || config.gateway_patience_seconds == 0 {
            bail!("backups_kept and gateway_patience_seconds must be at least 1");
        }
        Ok(config)
    }

    /// The terminal's table keeps a store apart from the bot's.
    pub fn store_dir(&self, is_for_play: bool) -> PathBuf {
        if is_for_play {
            self.data_dir.join("play")
        } else {
            self.data_dir.clone()
        }
    }

    /// The API's address, checked.
    pub fn api_url(&self) -> Result<Option<Url>> {
        let parsed = |url: &String| {
            Url::parse(url)
                .ok()
                .filter(|url| matches!(url.scheme(), "http" | "https"))
        };
        let wrong = "api_url (DISCORD_API_URL) must be a URL that starts with http:// or https://";
        self.api_url
            .as_ref()
            .map(|url| parsed(url).context(wrong))
            .transpose()
    }
}

/// Reads a leading `~` as a shell would.
fn with_home(path: &Path) -> Result<PathBuf> {
    if let Ok(inside) = path.strip_prefix("~") {
        let home =
            std::env::home_dir().context("data_dir starts with ~, and there is no home folder")?;
        return Ok(home.join(inside));
    }
    if path.to_string_lossy().starts_with(['~', '$', '%']) {
        bail!(
            "data_dir starts with {:?}, which only a shell can fill in; give the whole path",
            path.iter().next().unwrap_or_default()
        );
    }
    Ok(path.into())
}

fn parse(bytes: &[u8]) -> Result<Config> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        bail!("it is not UTF-8; save it again as UTF-8");
    }
    toml::from_str(&text).map_err(|error: toml::de::Error| {
        // Neither the line nor a value is quoted: either may be the token.
        let line = text[..error.span().map_or(0, |span| span.start)]
            .matches('\n')
            .count()
            + 1;
        let cause = match error.message().rsplit_once(", expected") {
            Some((found, wanted)) if found.starts_with("unknown field") => {
                format!("unknown key, expected{wanted}")
            }
            Some((_, " f64" | " u32" | " usize")) => "expected a number, with no quotes".into(),
            Some((_, wanted)) => format!("not valid here, expected{wanted}"),
            None => error.message().into(),
        };
        anyhow!("line {line}: {cause}")
    })
}

/// A variable that is set and not blank.
fn variable<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
    name: &str,
) -> Result<Option<T>> {
    let Some(value) = std::env::var_os(name) else {
        return Ok(None);
    };
    let value = value
        .to_str()
        .with_context(|| format!("{name} is not UTF-8"))?
        .trim();
    (!value.is_empty())
        .then(|| value.parse().context(name.to_owned()))
        .transpose()
}
