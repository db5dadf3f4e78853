//! A second try at a refused form, so that one slip does not cost all that was typed.

use thrum::ids::RecordId;
use thrum::table::Error;

use crate::shared::prelude::*;
use crate::shared::upload::{Upload, Wishes};

/// The ticket of the held form.
#[derive(Serialize, Deserialize)]
pub struct Correcting(RecordId);

impl Correcting {
    /// Gives a refusal with a button that opens the form again, as it was sent.
    pub fn offer(table: &Table, error: Error, opening: Reply, input: &[String]) -> Result<Reply> {
        let (Error::Refused(why, None), Some(mut form)) = (&error, opening.form) else {
            return Err(error);
        };
        for (field, typed) in form.fields.iter_mut().zip(input) {
            field.value = typed.clone();
        }
        let ticket = table.tx.fresh_id();
        Upload::hold(
            table,
            ticket,
            serde_json::to_string(&form)?,
            Wishes::default(),
        );
        let button = Self(ticket).button("Correct it").style(Style::Main);
        Ok(Reply::note(format!("⛔ {why}")).button(button).private())
    }
}

impl Link for Correcting {
    const KIND: &'static str = "correct";

    fn follow(self, table: &mut Table, _: &[String]) -> Result<Reply> {
        let form = serde_json::from_str(&Upload::held(table, self.0)?.text)?;
        Ok(Reply {
            form: Some(form),
            ..Reply::default()
        })
    }
}
