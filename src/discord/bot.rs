//! What every interaction shares, and the one transaction that each one gets.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::anyhow;
use parking_lot::Mutex;

use super::workers::leaving_a_worker_free;
use crate::dice::Loaded;
use crate::ids::PersonId;
use crate::store::{Receipt, Store};
use crate::table::{Call, Catalog, Control, Error, Reply, Result, Table, forget_everywhere};

const APOLOGY: &str = "⛔ Something went wrong inside Thrum, and nothing was changed. The host's \
    log has the cause.";

const DAMAGED: &str = "⛔ Some of this server's records are damaged on the host's disk, and nothing \
    was changed. Tell the host, whose log says how to mend them.";

/// What every interaction shares.
#[derive(Clone)]
pub struct Bot {
    /// Every table's records.
    pub store: Arc<Store>,
    /// Every kind of card, link and event.
    pub catalog: Arc<Catalog>,
    /// Only `thrum play` has these.
    pub loaded_dice: Option<Arc<Mutex<Loaded>>>,
}

pub(super) type Handler<'a> = Box<dyn FnOnce(&mut Table) -> Result<Reply> + Send + 'a>;

impl Bot {
    /// Runs a handler and commits what it did. The reply may be sent once the receipt resolves.
    pub(super) fn play(&self, call: Call, handler: Handler) -> (Reply, Receipt) {
        let action = call.label.clone();
        unpanicked(|| self.try_play(call, &action, handler))
            .unwrap_or_else(|error| (explain(error, &action), Receipt::READY))
    }

    fn try_play(&self, call: Call, action: &str, handler: Handler) -> Result<(Reply, Receipt)> {
        let mut loaded = self.loaded_dice.as_ref().map(|loaded| loaded.lock());
        let dice = loaded.as_deref().cloned().unwrap_or_default();
        let mut table = Table::begin(&self.store, &self.catalog, call, dice)?;
        let played = table.handle(handler);
        match (table.dice.finish(), played) {
            (Ok(left), Ok(reply)) => {
                let receipt = table.tx.commit()?;
                if let Some(loaded) = &mut loaded {
                    **loaded = left;
                }
                Ok((reply, receipt))
            }
            (Err(misfit), _) => Ok((explain(misfit.into(), action), table.tx.discard())),
            (_, Err(error)) => Ok((explain(error, action), table.tx.discard())),
        }
    }

    /// Forgets a person at every table, and returns once that is on disk.
    pub(super) async fn forget(&self, person: PersonId) -> Result<()> {
        let bot = self.clone();
        let forget = move || forget_everywhere(&bot.store, &bot.catalog, person);
        let forgotten = tokio::task::spawn_blocking(forget).await;
        forgotten.map_err(|_| anyhow!("the work panicked"))??;
        let saved = self.store.sync().await;
        saved.map_err(|unsaved| Error::Fault(unsaved.into()))
    }

    /// Reads from a table. Whatever `reader` writes is discarded.
    pub fn look<T>(&self, call: Call, reader: impl FnOnce(&mut Table) -> Result<T>) -> Result<T> {
        unpanicked(|| reader(&mut self.begin(call)?))
    }

    fn begin(&self, call: Call) -> Result<Table<'_>> {
        Table::begin(&self.store, &self.catalog, call, Loaded::default())
    }
}

fn unpanicked<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    leaving_a_worker_free(|| catch_unwind(AssertUnwindSafe(work)))
        .unwrap_or_else(|_| Err(anyhow!("the handler panicked").into()))
}

/// The private reply to an interaction that changed nothing. A fault is logged under the name of
/// the command.
pub(super) fn explain(error: Error, action: &str) -> Reply {
    match error {
        Error::Refused(why, way_out) => {
            let controls = way_out
                .into_iter()
                .map(|button| Control::Button(*button))
                .collect();
            Reply {
                controls,
                ..Reply::note(format!("⛔ {why}"))
            }
            .private()
        }
        damage if damage.is_damage() => Reply::note(DAMAGED).private(),
        Error::Fault(cause) => {
            // A button's label may be somebody's own words.
            let action = if action.starts_with('/') {
                action
            } else {
                "a press"
            };
            tracing::error!("{action} failed: {cause:#}");
            Reply::note(APOLOGY).private()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Loss;
    use crate::store::folder::Folder;
    use crate::table::{Appointment, Authority, Person, Place, Venue};
    use crate::text::Name;

    #[test]
    fn a_panic_gets_an_answer_and_saves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let bot = Bot {
            store: Store::open(Folder::lock(folder.path()).unwrap(), Loss::Refuse).unwrap(),
            catalog: Arc::default(),
            loaded_dice: None,
        };
        let person = Person {
            id: 7.into(),
            name: Name::fitted("Ana"),
        };
        let call = Call {
            interaction: 1,
            table: 1.into(),
            place: Place::default(),
            person,
            authority: Authority::Player,
            venue: Venue::Shared,
            label: "/x".into(),
        };
        let handler = |table: &mut Table| {
            table.tx.put(&Appointment { person: 7.into() })?;
            panic!("on purpose")
        };
        let (reply, _) = bot.play(call.clone(), Box::new(handler));
        assert!(reply.is_private && reply.note.starts_with("⛔ Something went wrong"));
        assert!(!bot.look(call, |table| Ok(table.is_gm)).unwrap());
    }
}
