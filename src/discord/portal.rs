//! The application as the developer portal has it, and the cause and cure of each failure to start.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail};
use reqwest::StatusCode;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::rest::{Failure, Rest};

pub(super) const REJECTED: &str =
    "Discord rejected the token; copy it again from the Bot page of the developer portal";
const GUILD_INSTALL: u8 = 0;
const USER_INSTALL: u8 = 1;

/// The settings that matter to Thrum.
#[derive(Deserialize)]
pub struct Application {
    /// Its id, which is also its client id.
    pub id: String,
    /// Its name.
    pub name: String,
    #[serde(default)]
    interactions_endpoint_url: Option<String>,
    #[serde(default)]
    bot_require_code_grant: bool,
    /// By the ways in which it can be installed.
    #[serde(default)]
    integration_types_config: BTreeMap<u8, IgnoredAny>,
}

/// Where the gateway is, and how Discord wants it used.
#[derive(Deserialize)]
pub struct Gateway {
    pub(super) url: String,
    /// How many connections Discord wants.
    pub shards: u32,
    pub(super) session_start_limit: SessionLimit,
}

#[derive(Deserialize)]
pub(super) struct SessionLimit {
    remaining: u32,
    /// In milliseconds.
    reset_after: u64,
    pub max_concurrency: u32,
}

impl Application {
    /// Asks Discord, and refuses an application whose bot would never hear anything.
    pub async fn fetch(rest: &Rest) -> Result<Self> {
        let application: Self = rest.ask("applications/@me", None).await.map_err(diagnose)?;
        if application
            .interactions_endpoint_url
            .as_ref()
            .is_some_and(|url| !url.is_empty())
        {
            bail!(
                "the application has an Interactions Endpoint URL, so Discord sends every command \
                 there and none to Thrum; clear it on the General Information page of the \
                 developer portal"
            );
        }
        Ok(application)
    }

    /// The ways in which it can be installed, by Discord's numbers for them.
    pub(super) fn installs(&self) -> Vec<u8> {
        if self.integration_types_config.is_empty() {
            return vec![GUILD_INSTALL, USER_INSTALL];
        }
        self.integration_types_config.keys().copied().collect()
    }

    /// The settings that Thrum can run with, though a host would want them changed.
    pub fn warnings(&self) -> Vec<&'static str> {
        let installs = self.installs();
        let mut warnings = Vec::new();
        if !installs.contains(&USER_INSTALL) {
            warnings.push(
                "User Install is not ticked on the Installation page of the developer portal, so \
                 people cannot take Thrum to their DMs and other servers",
            );
        }
        if !installs.contains(&GUILD_INSTALL) {
            warnings.push(
                "Guild Install is not ticked on the Installation page of the developer portal, so \
                 Thrum cannot be added to a server",
            );
        }
        if self.bot_require_code_grant {
            warnings.push(
                "Requires OAuth2 Code Grant is on, so the invite link will fail; turn it off on \
                 the Bot page of the developer portal",
            );
        }
        warnings
    }

    /// The link that adds it to a server or an account.
    pub fn invite_link(&self) -> String {
        format!("https://discord.com/oauth2/authorize?client_id={}", self.id)
    }
}

impl Gateway {
    /// Asks Discord, and refuses if today's connections are used up.
    pub async fn fetch(rest: &Rest) -> Result<Self> {
        let mut gateway: Self = rest.ask("gateway/bot", None).await.map_err(diagnose)?;
        gateway.shards = gateway.shards.max(1);
        let limit = &gateway.session_start_limit;
        if limit.remaining < gateway.shards {
            bail!(
                "Discord allows no more connections today, as after many restarts; that resets in \
                 {} minutes",
                limit.reset_after.div_ceil(60_000)
            );
        }
        Ok(gateway)
    }
}

/// What went wrong with a request at the start, and what to do about it.
pub(super) fn diagnose(failure: Failure) -> anyhow::Error {
    match &failure {
        Failure::Refused { status, said } => match *status {
            StatusCode::UNAUTHORIZED => anyhow!(REJECTED),
            StatusCode::TOO_MANY_REQUESTS => anyhow!(
                "Discord is limiting this bot or this address; start again in {:.0} minutes",
                (said.retry_after.unwrap_or(0.0) / 60.0).ceil().max(1.0)
            ),
            StatusCode::FORBIDDEN if said.code == 0 => anyhow!(
                "something in front of Discord blocks this address ({failure}); try another \
                 network, or look at the proxy"
            ),
            status if status.is_server_error() => anyhow!(
                "Discord is having trouble ({failure}); see https://discordstatus.com, and start \
                 again later"
            ),
            _ => anyhow!("Discord refused the request ({failure}); check `api_url`, if it is set"),
        },
        Failure::Unreached(error) if error.is::<serde_json::Error>() => anyhow!(
            "the answer is not Discord's; check `api_url` and the HTTPS_PROXY variable, if either \
             is set"
        ),
        Failure::Unreached(_) => anyhow!(unreached(&failure.to_string())),
    }
}

/// Explains a connection that could not be made. The libraries give the cause only as words.
pub(super) fn unreached(cause: &str) -> String {
    let has = |words: &[&str]| words.iter().any(|word| cause.to_lowercase().contains(word));
    let advice = if has(&["certificate has expired", "not yet valid"]) {
        "Discord's certificate looks out of date; check this machine's clock"
    } else if has(&["certificate"]) {
        "Discord's certificate cannot be verified; install the CA certificates (the package \
         `ca-certificates`), or name their file in SSL_CERT_FILE"
    } else if has(&["dns error", "failed to lookup"]) {
        "Discord's name cannot be looked up; check this machine's network and DNS"
    } else if has(&["timed out"]) {
        "Discord did not answer in time; check that a firewall lets out port 443"
    } else if has(&["connection refused"]) {
        "the connection to Discord was refused; check `api_url`, the HTTPS_PROXY variable and any \
         firewall"
    } else {
        "the connection to Discord failed; check this machine's network"
    };
    format!("{advice} ({cause})")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cause_of_a_failed_connection_gets_its_own_cure() {
        for (cause, cure) in [
            (
                "certificate verify failed: unable to get local issuer certificate",
                "ca-certificates",
            ),
            (
                "certificate verify failed (certificate has expired)",
                "clock",
            ),
            ("dns error: failed to lookup address information", "DNS"),
            ("operation timed out", "port 443"),
            (
                "tcp connect error: Connection refused (os error 111)",
                "api_url",
            ),
        ] {
            let explained = unreached(cause);
            assert!(
                explained.contains(cure) && explained.contains(cause),
                "{explained}"
            );
        }
    }
}
