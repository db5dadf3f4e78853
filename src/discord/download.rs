//! Fetching a file that somebody has attached.

use std::sync::LazyLock;

use reqwest::{Client, Url};
use serenity::all::Attachment;

use super::rest::{client, is_loopback};
use crate::table::{Error, Result};
use crate::{refusal, refuse};

static REMOTE: LazyLock<reqwest::Result<Client>> = LazyLock::new(|| client(false));
static LOOPBACK: LazyLock<reqwest::Result<Client>> = LazyLock::new(|| client(true));

pub fn require_small_enough(bytes: usize, most: usize) -> Result<()> {
    if bytes > most {
        refuse!("That file is over the limit of {} MB.", most / 1_000_000);
    }
    Ok(())
}

/// An attachment's bytes, if there are no more than `most`.
pub async fn download(file: &Attachment, most: usize) -> Result<Vec<u8>> {
    let Ok(url) = Url::parse(&file.url) else {
        refuse!("That attachment has no address.")
    };
    let client = if is_loopback(&url) {
        &LOOPBACK
    } else {
        &REMOTE
    };
    let client = client
        .as_ref()
        .map_err(|error| anyhow::anyhow!("{error}"))?;
    let response = client.get(url).send().await.map_err(unfetched)?;
    let mut response = response.error_for_status().map_err(unfetched)?;
    let mut bytes = Vec::with_capacity(most.min(file.size as usize));
    while let Some(chunk) = response.chunk().await.map_err(unfetched)? {
        require_small_enough(bytes.len() + chunk.len(), most)?;
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// The address is left out of the log, since it is all that anyone needs to fetch the file.
fn unfetched(error: reqwest::Error) -> Error {
    tracing::warn!(
        "a file could not be fetched: {:#}",
        anyhow::Error::new(error.without_url())
    );
    refusal!("That file could not be fetched from Discord. Attach it again.").into()
}
