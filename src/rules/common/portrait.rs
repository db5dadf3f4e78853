//! A link to a character's picture. Thrum never fetches it: Discord does.

use serde::{Deserialize, Serialize};
use url::Url;

use super::{Character, Entry, Figure};
use crate::refusal::Refusal;
use crate::refuse;
use crate::text::quoted;

/// A web address that Discord will take for a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Portrait(String);

impl Portrait {
    /// The most characters in a link.
    pub const LONGEST: usize = 500;

    /// Reads a link. Discord's `<` and `>` around it are dropped.
    pub fn new(typed: &str) -> Result<Self, Refusal> {
        let bare = typed.trim().trim_start_matches('<').trim_end_matches('>');
        let link = Url::parse(bare).ok().filter(|link| {
            let has_a_domain = link.domain().is_some_and(|domain| domain.contains('.'));
            link.scheme() == "https" && has_a_domain && link.authority().find('@').is_none()
        });
        match link {
            None => refuse!(
                "A portrait is a link to a picture that starts with `https://`, and {} is not.",
                quoted(typed)
            ),
            Some(link) if link.as_str().len() > Self::LONGEST => {
                refuse!(
                    "A portrait's link can be {} characters long.",
                    Self::LONGEST
                )
            }
            Some(link) => Ok(Self(link.into())),
        }
    }

    /// The link.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Portrait {
    type Error = Refusal;

    fn try_from(link: String) -> Result<Self, Refusal> {
        Self::new(&link)
    }
}

impl Character {
    pub(super) fn portrait_entries(&self) -> Vec<Entry> {
        let entries = Entry::list(
            "picture",
            &self.portrait,
            |_| Figure::present("Portrait"),
            |character, _| character.portrait = None,
        );
        Entry::worded(entries, self.portrait.iter().map(|link| link.0.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_https_link_is_a_portrait() {
        let link = Portrait::new(" <HTTPS://Example.com/a b.png> ").unwrap();
        assert_eq!(link.as_str(), "https://example.com/a%20b.png");
        for typed in [
            "me.png",
            "javascript:alert(1)",
            "data:image/png;base64,AAAA",
            "attachment://me.png",
            "https://localhost/me.png",
            "https://name:secret@example.com/me.png",
        ] {
            assert!(Portrait::new(typed).is_err(), "{typed}");
        }
    }
}
