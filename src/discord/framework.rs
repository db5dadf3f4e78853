//! Handing a command to poise, which parses its options and calls its handler.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Context as _;
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use serde_json::json;
use serenity::all::{
    CommandData, CommandInteraction, Context, GatewayIntents, Http, HttpBuilder, Shard, ShardId,
    ShardInfo, ShardManager, ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerOptions,
    UserId,
};
use tokio::net::TcpListener;
use tokio::sync::Mutex;

use super::interaction::Interaction;
use super::portal::Application;
use super::{Bot, Command, Rest};
use crate::refusal;
use crate::table::{Error, Result};

pub struct Framework {
    pub bot: Bot,
    options: FrameworkOptions<Bot, Error>,
    context: Context,
    manager: Arc<ShardManager>,
    /// poise reads only an interaction's id, token and data, so the rest of each is this.
    blank: CommandInteraction,
}

impl Framework {
    pub async fn new(
        mut commands: Vec<Command>,
        bot: Bot,
        rest: &Rest,
        application: &Application,
    ) -> anyhow::Result<Self> {
        poise::set_qualified_names(&mut commands);
        // poise sends suggestions through this. With its rate limiter on, it would ignore `proxy`.
        let http = HttpBuilder::new(rest.token())
            .client(rest.client.clone())
            .proxy(rest.url.as_str())
            .ratelimiter_disabled(true);
        let (context, manager) = idle_shard(http.build().into())
            .await
            .context("cannot use loopback")?;
        let blank = json!({
            "id": "1", "application_id": application.id, "channel_id": "1", "token": "",
            "version": 1, "locale": "", "entitlements": [], "attachment_size_limit": 0,
            "data": { "id": "1", "name": "", "type": 1 },
        });
        Ok(Self {
            bot,
            options: FrameworkOptions {
                commands,
                manual_cooldowns: true,
                ..FrameworkOptions::default()
            },
            context,
            manager,
            blank: serde_json::from_value(blank)?,
        })
    }

    /// Runs the handler of a command or of its suggestions. If that succeeds, it has answered.
    pub async fn dispatch(&self, interaction: &Interaction, data: CommandData) -> Result<()> {
        let mut command = self.blank.clone();
        command.id = interaction.id.get().into();
        command.token.clone_from(&interaction.token);
        command.data = data;
        let framework = FrameworkContext {
            serenity_context: &self.context,
            bot_id: UserId::default(),
            options: &self.options,
            user_data: &self.bot,
            shard_manager: &self.manager,
        };
        let has_answered = AtomicBool::new(false);
        let scratch = Mutex::new(Box::new(()) as _);
        let options = command.data.options();
        let mut tree = Vec::new();
        let done = if interaction.is_autocomplete() {
            poise::dispatch_autocomplete(
                framework,
                &command,
                &has_answered,
                &scratch,
                &options,
                &mut tree,
            )
            .await
        } else {
            poise::dispatch_interaction(
                framework,
                &command,
                &has_answered,
                &scratch,
                &options,
                &mut tree,
            )
            .await
        };
        done.map_err(|error| match error {
            FrameworkError::Command { error, .. } => error,
            FrameworkError::CommandPanic { .. } => anyhow::anyhow!("the handler panicked").into(),
            _ => refusal!("That command has changed. Restart Discord to get the new one.").into(),
        })
    }
}

/// poise wants a serenity context, which can only be had from a shard with an open websocket. This
/// opens one to itself, and never uses it.
async fn idle_shard(http: Arc<Http>) -> anyhow::Result<(Context, Arc<ShardManager>)> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let ws_url = Arc::new(Mutex::new(format!("ws://{}/", listener.local_addr()?)));
    let intents = GatewayIntents::empty();
    let info: ShardInfo = serde_json::from_str("[0, 1]")?;
    let dial = async { Ok(Shard::new(ws_url.clone(), "", info, intents, None).await?) };
    let accept = async {
        let (stream, _) = listener.accept().await?;
        anyhow::Ok(tokio_tungstenite::accept_async(stream).await?)
    };
    let (shard, _) = tokio::try_join!(dial, accept)?;

    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: Arc::default(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url,
        http: http.clone(),
        intents,
        presence: None,
    });
    let runner = ShardRunner::new(ShardRunnerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        framework: None,
        manager: manager.clone(),
        shard,
        http: http.clone(),
    });
    let context = Context {
        data: Arc::default(),
        shard: ShardMessenger::new(&runner),
        shard_id: ShardId(0),
        http,
    };
    Ok((context, manager))
}
