//! The connection to Discord's gateway, with as many shards as Discord asks for.

use std::time::{Duration, Instant};

use backon::BackoffBuilder;
use serenity::all::{
    ApplicationId, ClientBuilder, ConnectionStage, Context, EventHandler, GatewayError,
    GatewayIntents, Interaction, Message, Ready, ShardManager, ShardRunnerInfo, UserId,
};
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::sync::mpsc;

use super::rest::{Gateway, Rest, WRONG_TOKEN};
use crate::chat::bot::RETRIES;

const LOOK_EVERY: Duration = Duration::from_secs(3);
/// Discord resets the token of a bot that uses up its daily identifies, so these are left over.
const SPARE_IDENTIFIES: u32 = 5;

pub enum Arrival {
    Ready(Identity),
    /// With the moment from which its three seconds count.
    Interaction(Box<Interaction>, Instant),
    Dm(Box<Message>),
    /// The connection has ended for good.
    Failed(String),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Identity {
    pub application: ApplicationId,
    pub user: UserId,
}

struct Handler(mpsc::Sender<Arrival>);

// A bot that has stopped listening needs no more events.
#[serenity::async_trait]
impl EventHandler for Handler {
    async fn ready(&self, _: Context, ready: Ready) {
        tracing::info!("serving on Discord as {}", ready.user.name.escape_debug());
        let identity = Identity { application: ready.application.id, user: ready.user.id };
        _ = self.0.send(Arrival::Ready(identity)).await;
    }

    async fn interaction_create(&self, _: Context, interaction: Interaction) {
        _ = self.0.send(Arrival::Interaction(interaction.into(), Instant::now())).await;
    }

    async fn message(&self, _: Context, message: Message) {
        if message.guild_id.is_none() && !message.author.bot && !message.content.is_empty() {
            _ = self.0.send(Arrival::Dm(message.into())).await;
        }
    }
}

/// Stays connected until the bot drops its end of `arrivals`.
pub async fn listen(rest: Rest, arrivals: mpsc::Sender<Arrival>) {
    for pause in RETRIES.build().take_while(|_| !arrivals.is_closed()) {
        if let Err(cause) = run_shards(&rest, &arrivals).await {
            _ = arrivals.send(Arrival::Failed(cause)).await;
            return;
        }
        tokio::time::sleep(pause).await;
    }
}

/// serenity resumes or restarts a shard that drops. This returns when all must start afresh.
async fn run_shards(rest: &Rest, arrivals: &mpsc::Sender<Arrival>) -> Result<(), String> {
    let gateway = rest.gateway().await?;
    if let Some(wait) = wait_for_identifies(&gateway) {
        tracing::error!("Discord allows no more connections for {} minutes", wait.as_secs() / 60);
        tokio::time::sleep(wait).await;
        return Ok(());
    }
    let shards = shards_of(&gateway);
    // DMs carry their text without a privileged intent, and interactions need no intent at all.
    let builder =
        ClientBuilder::new_with_http(rest.for_serenity()?, GatewayIntents::DIRECT_MESSAGES);
    let builder = builder.event_handler(Handler(arrivals.clone()));
    let cannot_start =
        |error: &dyn std::fmt::Display| format!("cannot start Discord's client: {error}");
    let threads = Threads::start().map_err(|error| cannot_start(&error))?;
    let client =
        threads.handle.spawn(builder.into_future()).await.map_err(|error| cannot_start(&error))?;
    let mut client = client.map_err(|error| cannot_start(&error))?;
    // If its own call for the address fails, serenity falls back to the public gateway.
    *client.ws_url.lock().await = gateway.url;
    let manager = client.shard_manager.clone();
    let running =
        threads.handle.spawn(async move { client.start_shards(shards).await.map_err(refusal) });
    tokio::select! {
        Ok(ended) = running => ended,
        outgrown = until_outgrown(rest, &manager, shards) => outgrown,
        () = arrivals.closed() => Ok(()),
    }
}

/// serenity's tasks outlive its client, and one spins while its socket is closed. On threads of
/// their own they hold up nothing, and all end when this is dropped.
struct Threads {
    handle: Handle,
    runtime: Option<Runtime>,
}

impl Threads {
    fn start() -> std::io::Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        Ok(Threads { handle: runtime.handle().clone(), runtime: Some(runtime) })
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

/// serenity does not report "sharding required", so Discord is asked whenever a shard is down.
async fn until_outgrown(rest: &Rest, manager: &ShardManager, shards: u32) -> Result<(), String> {
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        let is_up = |runner: &&ShardRunnerInfo| runner.stage == ConnectionStage::Connected;
        if manager.runners.lock().await.values().filter(is_up).count() == shards as usize {
            continue;
        }
        let gateway = rest.gateway().await?;
        if shards_of(&gateway) > shards || wait_for_identifies(&gateway).is_some() {
            return Ok(());
        }
    }
}

fn refusal(error: serenity::Error) -> String {
    match error {
        serenity::Error::Gateway(GatewayError::InvalidAuthentication) => WRONG_TOKEN.into(),
        other => format!("Discord's gateway refuses the bot: {other}"),
    }
}

fn shards_of(gateway: &Gateway) -> u32 {
    gateway.shards.unwrap_or(1).max(1)
}

fn wait_for_identifies(gateway: &Gateway) -> Option<Duration> {
    let starts = gateway.session_start_limit.as_ref()?;
    (starts.remaining < shards_of(gateway) + SPARE_IDENTIFIES)
        .then(|| Duration::from_millis(starts.reset_after))
}
