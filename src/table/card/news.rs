//! Telling somebody what has happened to their private card, which the channel must not hear.
//!
//! Discord lets a bot speak privately only in answer to the person, so the news waits for them.

use serde::{Deserialize, Serialize};

use super::StoredCard;
use crate::ids::{CardId, PersonId};
use crate::store::Record;
use crate::table::{Reply, Result, Table};

/// A private card that has changed without its opener's having pressed it.
#[derive(Serialize, Deserialize)]
struct Unread {
    person: PersonId,
    card: CardId,
    /// What happened to it, as the start of a notice.
    heading: String,
}

impl Record for Unread {
    const KIND: &'static str = "~unread";
    type Id = (PersonId, CardId);

    fn id(&self) -> Self::Id {
        (self.person, self.card)
    }
}

impl Table<'_> {
    /// Leaves news of a private card for its opener. An undo takes it back.
    pub(super) fn leave_news(&mut self, card: &StoredCard, heading: &str) -> Result<()> {
        Ok(self.tx.put(&Unread {
            person: card.opener.id,
            card: card.id,
            heading: heading.into(),
        })?)
    }

    /// Follows a reply with each private card of the person's that there is news of.
    pub(in crate::table) fn with_news(&mut self, mut reply: Reply) -> Result<Reply> {
        // Nothing can follow a form.
        if reply.form.is_some() {
            return Ok(reply);
        }
        for news in self.take_news(self.person.id)? {
            let card = self.tx.get::<StoredCard>(news.card)?;
            if let Some(card) = card.filter(|card| !card.is_known_of()) {
                let notice = format!(
                    "{}your private {}.",
                    news.heading,
                    self.kind_of(&card)?.noun
                );
                reply
                    .follow_ups
                    .push(self.draw_card(card)?.headed_by(notice));
            }
        }
        Ok(reply)
    }

    pub(super) fn forget_news_for(&mut self, person: PersonId) -> Result<()> {
        self.take_news(person).map(drop)
    }

    fn take_news(&mut self, person: PersonId) -> Result<Vec<Unread>> {
        let unread = self.tx.under::<Unread>(person)?;
        for news in &unread {
            self.tx.delete_unjournaled::<Unread>(news.id())?;
        }
        Ok(unread)
    }
}
