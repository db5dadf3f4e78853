//! Where every interaction comes in: it is admitted once, then routed to poise or to a card.

use std::sync::Arc;

use poise::FrameworkError;
use serenity::all::{
    Client, ComponentInteraction, Context, Framework, FullEvent, Interaction, ModalInteraction,
};
use tokio::sync::RwLock;

use super::answer::{ARRIVAL, Callback, Placement, Responder};
use super::bot::{Bot, explain};
use super::interaction::{Invocation, filled, is_ephemeral, picked, pressed_label};
use super::options::Declared;
use super::traffic::Traffic;
use crate::refusal;
use crate::store::Receipt;
use crate::table::{Error, Pressed, Reply, Result, Table};
use crate::text::escape;

const CUT_SHORT: &str = "⛔ That stopped part of the way through. Press it again to finish.";

pub(super) struct Gate {
    poise: poise::Framework<Bot, Error>,
    declared: Declared,
    traffic: Traffic,
    /// Each interaction holds this for reading, so that shutting down can wait for them all.
    open: Arc<RwLock<()>>,
}

impl Gate {
    pub fn new(
        poise: poise::Framework<Bot, Error>,
        declared: Declared,
        open: Arc<RwLock<()>>,
    ) -> Self {
        Self {
            poise,
            declared,
            traffic: Traffic::default(),
            open,
        }
    }

    async fn serve(&self, ctx: Context, mut interaction: Interaction) {
        let (call, has_message) = match &interaction {
            Interaction::Command(command) | Interaction::Autocomplete(command) => {
                (command.call(String::new()), false)
            }
            Interaction::Component(press) => {
                let label = escape(pressed_label(press).unwrap_or("a button"));
                (press.call(format!("“{label}”")), true)
            }
            Interaction::Modal(form) => (form.call("a filled form".into()), form.message.is_some()),
            _ => return,
        };
        if !self.traffic.is_new(call.interaction) {
            return;
        }
        let open = self.open.try_read();
        let slot = self.traffic.admit(&call);
        let admitted = match &mut interaction {
            _ if open.is_err() => Err(refusal!("Thrum is restarting. Try again in a moment.")),
            _ if slot.is_none() => Err(refusal!(
                "You have too many commands under way. Wait for them to finish."
            )),
            Interaction::Command(command) => self.declared.check(&mut command.data),
            // Half-typed options are no reason to offer nothing.
            Interaction::Autocomplete(command) => self.declared.check(&mut command.data).or(Ok(())),
            _ => Ok(()),
        };
        let mut responder = Responder::new(
            &ctx.http,
            interaction.id(),
            interaction.token(),
            has_message,
        );
        let bot = self.poise.user_data().await;
        let (mut reply, receipt) = match (&interaction, admitted) {
            (Interaction::Autocomplete(_), Err(_)) => return no_choices(responder).await,
            (_, Err(refusal)) => (explain(refusal.into(), ""), Receipt::READY),
            (Interaction::Component(press), _) => {
                bot.play(call.clone(), Box::new(|table| on_press(table, press)))
            }
            (Interaction::Modal(form), _) => {
                bot.play(call.clone(), Box::new(|table| on_form(table, form)))
            }
            _ => {
                let event = FullEvent::InteractionCreate { interaction };
                return self.poise.dispatch(ctx, event).await;
            }
        };
        if let Some(errand) = reply.at_every_table {
            let tour = bot.tour(call, errand);
            if let Err(error) = responder.in_time(tour, Placement::of(&reply)).await {
                tracing::error!("an errand over every table stopped: {error}");
                reply = Reply::note(CUT_SHORT).private();
            }
        }
        responder.answer(reply, receipt).await;
    }
}

fn on_press(table: &mut Table, press: &ComponentInteraction) -> Result<Reply> {
    let reply = table.press(Pressed {
        custom_id: &press.data.custom_id,
        picked: picked(press),
        label: pressed_label(press),
        form: None,
    })?;
    // What replaces a private message is private too, and the log must know.
    let stays_private = reply.is_in_place && is_ephemeral(&press.message);
    Ok(reply.private_if(stays_private))
}

fn on_form(table: &mut Table, form: &ModalInteraction) -> Result<Reply> {
    table.press(Pressed {
        custom_id: &form.data.custom_id,
        form: Some(&filled(form)),
        ..Pressed::default()
    })
}

#[serenity::async_trait]
impl Framework for Gate {
    async fn init(&mut self, client: &Client) {
        self.poise.init(client).await;
    }

    async fn dispatch(&self, ctx: Context, event: FullEvent) {
        match event {
            FullEvent::InteractionCreate { interaction } => {
                ARRIVAL
                    .scope(tokio::time::Instant::now(), self.serve(ctx, interaction))
                    .await
            }
            FullEvent::Ready { .. } => self.poise.dispatch(ctx, event).await,
            _ => {}
        }
    }
}

/// poise's one error hook: whatever went wrong, the interaction gets an answer.
pub(super) async fn on_error(error: FrameworkError<'_, Bot, Error>) {
    let (ctx, interaction) = match (&error, error.ctx()) {
        (FrameworkError::UnknownInteraction { interaction, .. }, _) => {
            (error.serenity_context(), *interaction)
        }
        (_, Some(poise::Context::Application(ctx))) => (ctx.serenity_context(), ctx.interaction),
        _ => return tracing::error!("poise failed outside any command"),
    };
    let responder = Responder::new(&ctx.http, interaction.id, &interaction.token, false);
    let error = match error {
        FrameworkError::Command { error, .. } => error,
        FrameworkError::CommandPanic { .. } => anyhow::anyhow!("the handler panicked").into(),
        _ => refusal!("That command has changed. Restart Discord to get the new one.").into(),
    };
    let reply = explain(error, &format!("/{}", interaction.data.name));
    match interaction.data.autocomplete() {
        Some(_) => no_choices(responder).await,
        None => responder.answer(reply, Receipt::READY).await,
    }
}

async fn no_choices(responder: Responder<'_>) {
    let none = serde_json::json!({ "choices": [] });
    responder.callback(Callback::Choices, &none, &[]).await;
}
