//! The yardstick: a poise bot with one fixed reply and no store. It runs as this benchmark's own
//! executable.

use std::fs::File;
use std::io::{Seek, Write};
use std::sync::LazyLock;

use serenity::all::{ClientBuilder, GatewayIntents, HttpBuilder};

use crate::host::{Host, isolated};

/// One fixed reply
#[poise::command(slash_command)]
async fn roll(
    ctx: poise::Context<'_, (), serenity::Error>,
    #[description = "Ignored"] dice: Option<String>,
) -> serenity::Result<()> {
    drop(dice);
    ctx.say("4dF+2 = 3").await.map(drop)
}

/// One synced write and a fixed reply: the least that saving anything can cost
#[poise::command(slash_command)]
async fn sync(ctx: poise::Context<'_, (), serenity::Error>) -> serenity::Result<()> {
    static FILE: LazyLock<File> = LazyLock::new(|| File::create("synced").unwrap());
    tokio::task::spawn_blocking(|| {
        (&*FILE)
            .rewind()
            .and_then(|()| (&*FILE).write_all(&[7; 2048]))
            .and_then(|()| FILE.sync_data())
    })
    .await
    .unwrap()?;
    ctx.say("Saved").await.map(drop)
}

#[tokio::main]
pub async fn run() {
    let variable = |name| std::env::var(name).unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let http = HttpBuilder::new(variable("DISCORD_TOKEN"))
        .client(client)
        .proxy(variable("DISCORD_API_URL"))
        .ratelimiter_disabled(true)
        .build();
    http.set_application_id(1.into());
    let mut commands = serde_json::to_value(poise::builtins::create_application_commands(&[
        roll(),
        sync(),
    ]))
    .unwrap();
    for command in commands.as_array_mut().unwrap() {
        command["type"] = 1.into();
    }
    // The stand-in's answer lacks fields that only serenity wants.
    http.create_global_commands(&commands).await.ok();
    let options = poise::FrameworkOptions {
        commands: vec![roll(), sync()],
        manual_cooldowns: true,
        ..Default::default()
    };
    let framework = poise::Framework::builder()
        .options(options)
        .initialize_owners(false)
        .setup(|_, _, _| Box::pin(async { Ok(()) }))
        .build();
    let mut client = ClientBuilder::new_with_http(http, GatewayIntents::empty())
        .framework(framework)
        .await
        .unwrap();
    assert!(client.ws_url.lock().await.starts_with("ws://127.0.0.1"));
    client.start().await.unwrap();
}

pub async fn start() -> Host {
    Host::start_with(
        |routes| routes,
        |home| {
            isolated(
                std::process::Command::new(std::env::current_exe().unwrap()),
                home,
            )
        },
    )
    .await
}
