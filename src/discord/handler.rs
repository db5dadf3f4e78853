//! What a poise handler calls to do its work and answer.

use std::sync::Arc;

use poise::BoxFuture;
use serenity::all::Attachment;

use super::answer::{Placement, Responder};
use super::bot::{Bot, Handler};
use super::download::{download, require_small_enough};
use super::gate::SERVING;
use super::workers::{FILES, heavily, turn};
use crate::ids::PersonId;
use crate::table::{Call, Error, Reply, Result, Table};

/// What poise gives a handler.
pub type Context<'a> = poise::ApplicationContext<'a, Bot, Error>;
/// A slash command.
pub type Command = poise::Command<Bot, Error>;
/// What a handler returns. The gate answers with any error.
pub type Answered = Result<()>;

/// Runs `handler` as one transaction, and sends its reply or its refusal once the changes are on
/// disk.
pub fn act<'a>(
    ctx: Context<'a>,
    handler: impl FnOnce(&mut Table) -> Result<Reply> + Send + 'a,
) -> BoxFuture<'a, Answered> {
    act_boxed(ctx, Box::new(handler))
}

fn act_boxed<'a>(ctx: Context<'a>, handler: Handler<'a>) -> BoxFuture<'a, Answered> {
    Box::pin(async move {
        let (reply, receipt) = ctx.data().play(call(ctx), handler);
        responder().answer(reply, receipt).await;
        Ok(())
    })
}

/// As [`act`], after slow work such as a download, which holds no lock. `coming` is where the reply
/// will go, in case the interaction must be acknowledged before there is one.
pub async fn act_after<T: Send>(
    ctx: Context<'_>,
    coming: Placement,
    work: impl Future<Output = Result<T>> + Send,
    handler: impl FnOnce(&mut Table, T) -> Result<Reply> + Send,
) -> Answered {
    responder().expect(coming);
    let done = work.await?;
    act(ctx, |table| handler(table, done)).await
}

/// As [`act`], on the bytes of an attached file of at most `most`. Files take turns, which bounds
/// the memory that they take.
pub async fn act_on_file(
    ctx: Context<'_>,
    file: &Attachment,
    most: usize,
    handler: impl FnOnce(&mut Table, Vec<u8>) -> Result<Reply> + Send,
) -> Answered {
    require_small_enough(file.size as usize, most)?;
    let turn = turn(asker(), &FILES).await?;
    let bytes = download(file, most).await?;
    act(ctx, |table| {
        let _turn = turn;
        heavily(|| handler(table, bytes))
    })
    .await
}

impl Bot {
    /// Reads from the table that a command was run at, outside the command's own transaction.
    pub fn peek<T>(
        &self,
        ctx: Context<'_>,
        reader: impl FnOnce(&mut Table) -> Result<T>,
    ) -> Result<T> {
        self.look(call(ctx), reader)
    }
}

fn call(ctx: Context<'_>) -> Call {
    let command = ctx.command();
    Call {
        label: match &command.context_menu_name {
            Some(name) => format!("“{name}”"),
            None => format!("/{}", command.qualified_name),
        },
        ..SERVING.with(|(call, _)| call.clone())
    }
}

/// The person whose command is being served.
pub fn asker() -> PersonId {
    SERVING.with(|(call, _)| call.person.id)
}

fn responder() -> Arc<Responder> {
    SERVING.with(|(_, responder)| responder.clone())
}
