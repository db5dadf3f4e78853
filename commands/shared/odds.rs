//! What every `/odds` subcommand does: read from the table, and then work the answer out.

use thrum::discord::{Placement, act_after, asker, off_thread};

use super::prelude::*;

/// Runs `read` at the table. The work that it returns then runs with no lock held.
pub async fn answer<Work: FnOnce() -> Result<Reply> + Send + 'static>(
    ctx: Context<'_>,
    public: Option<bool>,
    read: impl FnOnce(&Reader) -> Result<Work> + Send,
) -> Answered {
    let is_public = public.unwrap_or(false);
    let work = ctx
        .data()
        .peek(ctx, |table| read(&Reader { table, is_public }))?;
    let person = asker();
    let coming = if is_public {
        Placement::Public
    } else {
        Placement::Private
    };
    act_after(ctx, coming, off_thread(person, work), |_, reply| {
        Ok(reply.private_if(!is_public))
    })
    .await
}

/// A table, for finding characters whose odds the asker may know.
pub struct Reader<'t, 'a> {
    pub table: &'t Table<'a>,
    is_public: bool,
}

impl Reader<'_, '_> {
    /// Whether the answer is for a GM alone.
    pub fn is_for_gm(&self) -> bool {
        self.table.is_gm && !self.is_public
    }

    /// Refuses an NPC to anyone but a GM in private, since odds would give their numbers away.
    pub fn require_open(&self, character: &Character) -> Result<()> {
        if character.is_npc() && !self.is_for_gm() {
            refuse!(
                "{} is an NPC, so only a GM can see these odds, and only in private. Try your \
                 guess as an extra.",
                character.name
            );
        }
        Ok(())
    }

    /// Who the odds are for. A person with no character gets those of a blank sheet.
    pub fn actor(&self, named: Option<&str>, page: &'static PageLine) -> Result<Character> {
        let actor = self.table.actor(named, Needs::Nothing(page))?;
        self.require_open(&actor)?;
        Ok(actor)
    }

    /// Who they are up against.
    pub fn opponent(&self, typed: &str, page: &PageLine) -> Result<Character> {
        let opponent = self.table.target(typed, page)?;
        self.require_open(&opponent)?;
        Ok(opponent)
    }
}
