//! Bounded retries. serenity's own come with its rate limiter, which is off.

use std::time::Duration;

use serenity::all::HttpError;

/// Short enough that three tries of a first response fit in Discord's three seconds.
const PAUSES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(300), Duration::from_millis(900), Duration::from_secs(2)];
/// "Interaction has already been acknowledged".
const ALREADY_ANSWERED: isize = 40060;

/// Tries `request` again after a rate limit, a server error, a broken connection or a stall of `patience`.
pub async fn retrying<T, F: Future<Output = serenity::Result<T>>>(
    patience: Duration,
    mut request: impl FnMut() -> F,
) -> serenity::Result<T> {
    let mut pauses = PAUSES.iter();
    loop {
        let stalled = Err(serenity::Error::Io(std::io::ErrorKind::TimedOut.into()));
        let result = tokio::time::timeout(patience, request()).await.unwrap_or(stalled);
        match (&result, pauses.next()) {
            (Err(error), Some(&pause)) if may_pass(error) => tokio::time::sleep(pause).await,
            _ => return result,
        }
    }
}

fn may_pass(error: &serenity::Error) -> bool {
    match error {
        serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
            response.status_code.as_u16() == 429 || response.status_code.is_server_error()
        }
        serenity::Error::Http(HttpError::Request(_)) | serenity::Error::Io(_) => true,
        _ => false,
    }
}

/// Whether an earlier try arrived after all.
pub fn was_answered(error: &serenity::Error) -> bool {
    matches!(error, serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) if response.error.code == ALREADY_ANSWERED)
}

/// The cause without the request's URL, which holds an interaction's token.
pub fn describe(error: serenity::Error) -> String {
    match error {
        serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
            let details = response.error.errors.iter().map(|detail| format!(" ({}: {})", detail.path, detail.code));
            format!("{}, {}{}", response.status_code, response.error.message, details.collect::<String>())
        }
        serenity::Error::Http(HttpError::Request(error)) => format!("{:#}", anyhow::Error::new(error.without_url())),
        other => other.to_string(),
    }
}
