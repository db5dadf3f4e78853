//! Requests to Discord's API, tried again for as long as that can help.
//!
//! serenity's own client keeps no `retry_after`, and its rate limiter keeps memory for each
//! interaction for ever, so Thrum makes these few requests itself.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::bail;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, Response, StatusCode, Url};
use serde::Deserialize;
use serde::de::DeserializeOwned;

const DISCORD: &str = "https://discord.com";
/// Discord asks for this form. Thrum has no address of its own, so it gives its library's.
const USER_AGENT: &str = concat!(
    "DiscordBot (https://github.com/serenity-rs/serenity, 0.12) Thrum/",
    env!("CARGO_PKG_VERSION")
);
const TIMEOUT: Duration = Duration::from_secs(30);
/// The milliseconds between tries, where Discord does not say.
const PAUSES: [u64; 5] = [100, 300, 900, 2000, 5000];
/// An interaction's token lasts 15 minutes, so a longer limit is not worth waiting out.
const LONGEST_LIMIT: Duration = Duration::from_secs(14 * 60);

/// A way to Discord's API.
pub struct Rest {
    pub(super) client: Client,
    pub(super) url: Url,
    authorization: HeaderValue,
}

/// One request. Only those about the application carry the bot's token.
pub(super) struct Request<'a> {
    pub method: Method,
    pub path: String,
    pub json: Option<&'a [u8]>,
    /// A name and its bytes.
    pub file: Option<(&'a str, &'a [u8])>,
    pub is_authorized: bool,
}

/// Why a request came to nothing. None of it holds the URL, which may have a token in it.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("{status}, {}", said.message)]
    Refused { status: StatusCode, said: Said },
    #[error("{0:#}")]
    Unreached(anyhow::Error),
}

/// What Discord says with a refusal.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Said {
    pub code: u32,
    pub message: String,
    /// In seconds.
    pub retry_after: Option<f64>,
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreached(error.without_url().into())
    }
}

impl Failure {
    /// Discord's code for it, or 0.
    pub fn code(&self) -> u32 {
        match self {
            Self::Refused { said, .. } => said.code,
            Self::Unreached(_) => 0,
        }
    }

    /// How long to wait before another try, if one could succeed.
    fn pause(&self, usual: Duration) -> Option<Duration> {
        let Self::Refused { status, said } = self else {
            return Some(usual);
        };
        if *status == StatusCode::TOO_MANY_REQUESTS {
            let asked = said
                .retry_after
                .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            return Some(asked.unwrap_or(usual)).filter(|&pause| pause < LONGEST_LIMIT);
        }
        status.is_server_error().then_some(usual)
    }
}

impl Rest {
    /// `api_url` stands in for Discord's own address.
    pub fn new(token: &str, api_url: Option<&Url>) -> anyhow::Result<Self> {
        let token = token.trim_start_matches("Bot ");
        if !token
            .bytes()
            .all(|byte| byte.is_ascii_graphic() && !b"\"'".contains(&byte))
        {
            bail!("the token has characters that no token has; copy it again, without quotes");
        }
        let mut authorization = HeaderValue::from_str(&format!("Bot {token}"))?;
        authorization.set_sensitive(true);
        Ok(Self {
            client: client(api_url.is_some_and(is_loopback))?,
            url: api_url.cloned().unwrap_or(DISCORD.parse()?),
            authorization,
        })
    }

    /// The bot's token, as the gateway wants it.
    pub(super) fn token(&self) -> &str {
        let header = self.authorization.to_str().unwrap_or_default();
        header.trim_start_matches("Bot ")
    }

    /// Makes one try, and gives the body of the answer.
    pub(super) async fn once(&self, request: &Request<'_>) -> Result<Vec<u8>, Failure> {
        let mut url = self.url.clone();
        url.set_path(&format!(
            "{}/api/v10/{}",
            self.url.path().trim_end_matches('/'),
            request.path
        ));
        let mut builder = self.client.request(request.method.clone(), url);
        if request.is_authorized {
            builder = builder.header(AUTHORIZATION, self.authorization.clone());
        }
        builder = match (request.json, request.file) {
            (Some(json), Some((name, bytes))) => {
                let payload = String::from_utf8_lossy(json).into_owned();
                let file = Part::bytes(bytes.to_vec()).file_name(name.to_owned());
                builder.multipart(
                    Form::new()
                        .text("payload_json", payload)
                        .part("files[0]", file),
                )
            }
            (Some(json), None) => {
                let kind = HeaderValue::from_static("application/json");
                builder.header(CONTENT_TYPE, kind).body(json.to_vec())
            }
            (None, _) => builder,
        };
        let response = builder.send().await?;
        if !response.status().is_success() {
            return Err(refusal(response).await);
        }
        Ok(response.bytes().await?.into())
    }

    /// Makes a request, and again after a rate limit, a server error or a broken connection.
    pub(super) async fn send(&self, request: &Request<'_>) -> Result<Vec<u8>, Failure> {
        retrying(|| self.once(request)).await
    }

    /// Asks about the application, or with `json` changes it.
    pub(super) async fn ask<T: DeserializeOwned>(
        &self,
        path: &str,
        json: Option<&[u8]>,
    ) -> Result<T, Failure> {
        let request = Request {
            method: if json.is_some() {
                Method::PUT
            } else {
                Method::GET
            },
            path: path.into(),
            json,
            file: None,
            is_authorized: true,
        };
        let body = self.send(&request).await?;
        serde_json::from_slice(&body).map_err(|error| Failure::Unreached(error.into()))
    }
}

/// Tries `request` until it succeeds, cannot, or has been tried a few times.
pub(super) async fn retrying<T, Try: Future<Output = Result<T, Failure>>>(
    mut request: impl FnMut() -> Try,
) -> Result<T, Failure> {
    for usual in PAUSES.map(Duration::from_millis) {
        let failure = match request().await {
            Err(failure) => failure,
            done => return done,
        };
        let pause = failure.pause(usual).ok_or(failure)?;
        if pause > usual.max(Duration::from_secs(3)) {
            tracing::warn!(
                "waiting out a rate limit of {:.0} seconds",
                pause.as_secs_f64()
            );
        }
        tokio::time::sleep(pause).await;
    }
    request().await
}

async fn refusal(response: Response) -> Failure {
    let status = response.status();
    let header = response.headers().get(RETRY_AFTER);
    let in_header = header.and_then(|seconds| seconds.to_str().ok()?.parse().ok());
    let body = response.bytes().await.unwrap_or_default();
    let mut said: Said = serde_json::from_slice(&body).unwrap_or_default();
    said.retry_after = said.retry_after.or(in_header);
    Failure::Refused { status, said }
}

/// A client for loopback ignores the proxy variables, so that nothing meant for this machine leaves
/// it.
pub(super) fn client(is_for_loopback: bool) -> reqwest::Result<Client> {
    let mut builder = Client::builder().user_agent(USER_AGENT).timeout(TIMEOUT);
    if is_for_loopback {
        builder = builder.no_proxy();
    }
    builder.build()
}

pub(super) fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost"
        || host
            .parse()
            .is_ok_and(|address: IpAddr| address.is_loopback())
}
