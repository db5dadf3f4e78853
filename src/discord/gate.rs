//! Where every interaction comes in: it is admitted once, then routed to poise or to a card.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::RwLock;

use super::answer::{Outlet, Placement, Responder};
use super::bot::explain;
use super::framework::Framework;
use super::interaction::{
    self, AUTOCOMPLETE, Address, COMMAND, FORM, Interaction, PRESS, Unreadable,
};
use super::options::Declared;
use super::traffic::{Queues, Traffic};
use crate::store::Receipt;
use crate::table::{Call, Error, Pressed, Reply, Result, Table};
use crate::text::escape;
use crate::{refusal, refuse};

/// Past this, an interaction is acknowledged and its reply follows.
const PATIENCE: Duration = Duration::from_millis(1400);
const BETWEEN_ROUNDS: Duration = Duration::from_millis(100);
const CUT_SHORT: &str = "⛔ That stopped part of the way through. Press it again to finish.";

tokio::task_local! {
    /// The command that this task serves, for its handler.
    pub(super) static SERVING: (Call, Arc<Responder>);
}

pub(super) struct Gate {
    framework: Framework,
    declared: Declared,
    outlet: Arc<Outlet>,
    traffic: Traffic,
    /// The presses on one message take turns from before their commits until after their updates,
    /// because Discord applies updates in whatever order they reach it.
    messages: Queues<String>,
    /// The interactions of the last moment, oldest first.
    recent: Mutex<VecDeque<Weak<Responder>>>,
    /// Each interaction holds this for reading, so that shutting down can wait for them all.
    open: Arc<RwLock<()>>,
}

impl From<Unreadable> for Error {
    fn from(path: Unreadable) -> Self {
        tracing::error!("an interaction cannot be read at {path}");
        refusal!("Discord sent that in a way that Thrum cannot read. The host's log has the cause.")
            .into()
    }
}

impl Gate {
    pub fn open(
        framework: Framework,
        declared: Declared,
        outlet: Outlet,
        open: Arc<RwLock<()>>,
    ) -> std::io::Result<Arc<Self>> {
        let gate = Arc::new(Self {
            traffic: Traffic::after(framework.bot.store.newest_interaction()),
            framework,
            declared,
            outlet: outlet.into(),
            messages: Queues::default(),
            recent: Mutex::default(),
            open,
        });
        let watched = Arc::downgrade(&gate);
        let runtime = Handle::current();
        let watch = move || {
            while let Some(gate) = watched.upgrade() {
                gate.defer_the_late(&runtime);
                std::thread::sleep(BETWEEN_ROUNDS);
            }
        };
        std::thread::Builder::new()
            .name("deadlines".into())
            .spawn(watch)?;
        Ok(gate)
    }

    /// This runs on a thread of its own, so nothing that a handler waits for can hold it up.
    fn defer_the_late(&self, runtime: &Handle) {
        let mut recent = self.recent.lock();
        while let Some(oldest) = recent.pop_front() {
            match oldest.upgrade() {
                Some(responder) if responder.arrival.elapsed() < PATIENCE => {
                    recent.push_front(oldest);
                    // While one worker is busy the rest may be asleep, with none reading the
                    // gateway. A new task wakes one.
                    runtime.spawn(async {});
                    return;
                }
                Some(responder) => drop(runtime.spawn(async move { responder.defer().await })),
                None => {}
            }
        }
    }

    /// Takes an interaction from the gateway, and serves it in a task of its own.
    pub fn receive(self: &Arc<Self>, json: &str) {
        let interaction = interaction::read::<Interaction>(json);
        let address = match &interaction {
            Ok(read) => Ok(Address {
                id: read.id,
                token: read.token.clone(),
                kind: read.kind,
            }),
            Err(_) => interaction::read(json),
        };
        let address = match address {
            Ok(address) => address,
            Err(path) => {
                return tracing::error!("an interaction cannot be answered, for its {path}");
            }
        };
        if !self.traffic.is_new(address.id.get()) {
            return;
        }
        let has_message = interaction
            .as_ref()
            .is_ok_and(|read| read.message.is_some());
        let responder = Arc::new(Responder::new(self.outlet.clone(), address, has_message));
        self.recent.lock().push_back(Arc::downgrade(&responder));
        let gate = self.clone();
        // The future is large, and spawning it unboxed would copy it several times.
        tokio::spawn(Box::pin(async move {
            let open = gate.open.try_read();
            let mut label = String::new();
            let served = match interaction {
                _ if open.is_err() => {
                    Err(refusal!("Thrum is restarting. Try again in a moment.").into())
                }
                Ok(interaction) => gate.serve(&interaction, &responder, &mut label).await,
                Err(unreadable) => Err(unreadable.into()),
            };
            if let Err(error) = served {
                Box::pin(responder.answer(explain(error, &label), Receipt::READY)).await;
            }
        }));
    }

    /// Unless it fails, it has answered. `label` becomes the name of any command, for the log.
    async fn serve(
        &self,
        interaction: &Interaction,
        responder: &Arc<Responder>,
        label: &mut String,
    ) -> Result<()> {
        let call = interaction.call()?;
        let Some(_slot) = self.traffic.admit(&call) else {
            refuse!("You have too many commands under way. Wait for them to finish.")
        };
        match interaction.kind {
            COMMAND | AUTOCOMPLETE => {
                let mut data = interaction.command()?;
                *label = format!("/{}", data.name);
                let checked = self.declared.check(&mut data);
                // Half-typed options are no reason to offer nothing.
                if !interaction.is_autocomplete() {
                    checked?;
                }
                let dispatched = self.framework.dispatch(interaction, data);
                SERVING.scope((call, responder.clone()), dispatched).await
            }
            PRESS | FORM => Box::pin(self.press(interaction, call, responder)).await,
            _ => refuse!("Thrum does not know that kind of interaction."),
        }
    }

    async fn press(
        &self,
        interaction: &Interaction,
        mut call: Call,
        responder: &Responder,
    ) -> Result<()> {
        let component = interaction.component()?;
        let message = interaction.message.as_ref();
        let fields = (interaction.kind == FORM).then(|| component.filled());
        let pressed = Pressed {
            custom_id: component.custom_id.as_deref().unwrap_or_default(),
            picked: component.values.first().map(String::as_str),
            label: message
                .and_then(|message| message.label_of(&component))
                .filter(|_| fields.is_none()),
            form: fields.as_deref(),
        };
        call.label = match pressed.label {
            _ if fields.is_some() => "a filled form".into(),
            label => format!("“{}”", escape(label.unwrap_or("a button"))),
        };
        let handler = |table: &mut Table| {
            let reply = table.press(pressed)?;
            // What replaces a private message is private too, and the log must know.
            let stays_private =
                reply.is_in_place && message.is_some_and(|message| message.is_private());
            Ok(reply.private_if(stays_private))
        };

        let queue = message.map(|message| self.messages.of(message.id.clone()));
        let _turn = match &queue {
            Some(queue) => Some(queue.lock().await),
            None => None,
        };
        let bot = &self.framework.bot;
        let (mut reply, receipt) = bot.play(call, Box::new(handler));
        if let Some(person) = reply.forgets {
            responder.expect(Placement::InPlace);
            if let Err(error) = bot.forget(person).await {
                tracing::error!("forgetting someone stopped: {error}");
                reply = Reply::note(CUT_SHORT).private();
            }
        }
        responder.answer(reply, receipt).await;
        Ok(())
    }
}
