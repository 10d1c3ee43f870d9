//! The connection to Discord's gateway, with as many shards as Discord asks for.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use backon::BackoffBuilder;
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::Value;
use serenity::all::{ApplicationId, Interaction, Message, UserId};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use twilight_gateway::queue::InMemoryQueue;
use twilight_gateway::{ConfigBuilder, Intents, Message as Frame, Shard, ShardId, ShardState};

use super::rest::{Gateway, Rest, WRONG_TOKEN};
use crate::chat::DISCORD;
use crate::chat::bot::RETRIES;
use crate::host::metrics::METRICS;

/// Discord resets the token of a bot that uses up its daily identifies, so these are left over.
const SPARE_IDENTIFIES: u32 = 5;
const DAILY_IDENTIFIES: u32 = 1_000;
/// Two heartbeats. After this much silence, or this many failed tries, all starts afresh.
const LONGEST_SILENCE: Duration = Duration::from_secs(90);
const MOST_TRIES: u8 = 6;
/// A connection that ends sooner than this is not made again at once.
const SHORT_LIFE: Duration = Duration::from_secs(10);

const AUTHENTICATION_FAILED: u16 = 4004;
const SHARDING_REQUIRED: u16 = 4011;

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

/// Stays connected until the bot drops its end of `arrivals`.
pub async fn listen(rest: Rest, arrivals: mpsc::Sender<Arrival>) {
    for pause in RETRIES.build() {
        let ended = tokio::select! {
            ended = run_shards(&rest, &arrivals) => ended,
            () = arrivals.closed() => return,
        };
        if let Err(cause) = ended {
            _ = arrivals.send(Arrival::Failed(cause)).await;
            return;
        }
        METRICS.note_reconnecting(DISCORD, "it has lost the gateway");
        tokio::time::sleep(pause).await;
    }
}

/// A shard that drops resumes by itself. This returns when all must start afresh.
async fn run_shards(rest: &Rest, arrivals: &mpsc::Sender<Arrival>) -> Result<(), String> {
    let Gateway { url, shards, session_start_limit } = rest.gateway().await?;
    let shards = shards.unwrap_or(1).max(1);
    let (remaining, reset_after) = session_start_limit
        .map_or((DAILY_IDENTIFIES, Duration::from_hours(24)), |starts| {
            (starts.remaining, Duration::from_millis(starts.reset_after))
        });
    let remaining = remaining.saturating_sub(SPARE_IDENTIFIES);
    if remaining < shards {
        let minutes = reset_after.as_secs() / 60;
        let cause = format!("Discord allows no more connections for {minutes} minutes");
        tracing::error!("{cause}");
        METRICS.note_deaf(DISCORD, cause);
        tokio::time::sleep(reset_after).await;
        return Ok(());
    }
    let daily = remaining.max(DAILY_IDENTIFIES - SPARE_IDENTIFIES);
    // DMs carry their text without a privileged intent, and interactions need no intent at all.
    let config = ConfigBuilder::new(rest.authorization().to_owned(), Intents::DIRECT_MESSAGES)
        // twilight would add a slash to the path. Behind a `#`, what it adds is not sent.
        .proxy_url(format!("{url}?v=10&encoding=json#"))
        .queue(InMemoryQueue::new(1, remaining, reset_after, daily))
        .build();
    let down = Arc::new(AtomicU32::new(shards));
    let mut running = JoinSet::from_iter((0..shards).map(|number| {
        let shard = Shard::with_config(ShardId::new(number, shards), config.clone());
        let (rest, arrivals, down) = (rest.clone(), arrivals.clone(), down.clone());
        Listener { rest, arrivals, down, is_up: false }.run(shard)
    }));
    running.join_next().await.and_then(Result::ok).unwrap_or(Ok(()))
}

/// Passes on what one shard gets.
struct Listener {
    rest: Rest,
    arrivals: mpsc::Sender<Arrival>,
    /// How many of all the shards have no session.
    down: Arc<AtomicU32>,
    is_up: bool,
}

impl Listener {
    async fn run(mut self, mut shard: Shard) -> Result<(), String> {
        let (mut last_close, mut pauses) = (None::<Instant>, RETRIES.build());
        while let Ok(Some(frame)) = tokio::time::timeout(LONGEST_SILENCE, shard.next()).await {
            self.note_state(shard.state());
            match (frame, shard.state()) {
                (Ok(Frame::Text(json)), _) => self.pass_on(&json).await?,
                (Ok(Frame::Close(Some(close))), ShardState::FatallyClosed) => {
                    return match close.code {
                        SHARDING_REQUIRED => Ok(()),
                        AUTHENTICATION_FAILED => Err(WRONG_TOKEN.into()),
                        code => Err(format!("Discord's gateway refuses the bot with code {code}")),
                    };
                }
                (Ok(Frame::Close(_)), _) => {
                    match last_close.is_some_and(|last| last.elapsed() < SHORT_LIFE) {
                        true => tokio::time::sleep(pauses.next().unwrap_or_default()).await,
                        false => pauses = RETRIES.build(),
                    }
                    last_close = Some(Instant::now());
                }
                (Err(_), ShardState::Disconnected { reconnect_attempts: MOST_TRIES.. }) => break,
                (Err(_), ShardState::Disconnected { .. }) => {
                    tracing::warn!("cannot connect to Discord's gateway, and will try again");
                }
                // The error would repeat the event, and any token in it.
                (Err(_), _) => tracing::warn!("an event from Discord makes no sense"),
            }
        }
        Ok(())
    }

    fn note_state(&mut self, state: ShardState) {
        let is_up = state == ShardState::Active;
        if std::mem::replace(&mut self.is_up, is_up) == is_up {
            return;
        }
        if !is_up {
            self.down.fetch_add(1, Ordering::SeqCst);
            METRICS.note_reconnecting(DISCORD, "it has lost the gateway");
        } else if self.down.fetch_sub(1, Ordering::SeqCst) == 1 {
            METRICS.note_hearing(DISCORD);
        }
    }

    async fn pass_on(&self, json: &str) -> Result<(), String> {
        let payload: Value = serde_json::from_str(json).unwrap_or_default();
        let (name, data) = (payload["t"].as_str().unwrap_or_default(), &payload["d"]);
        let arrival = match name {
            "READY" => {
                self.rest.check_gateway(data["resume_gateway_url"].as_str().unwrap_or_default())?;
                let name = data["user"]["username"].as_str().unwrap_or_default();
                tracing::info!("serving on Discord as {}", name.escape_debug());
                identity(data).map(Arrival::Ready)
            }
            "INTERACTION_CREATE" => {
                Box::deserialize(data).map(|read| Arrival::Interaction(read, Instant::now()))
            }
            "MESSAGE_CREATE" if is_player_s_dm(data) => Box::deserialize(data).map(Arrival::Dm),
            _ => return Ok(()),
        };
        match arrival {
            // A bot that has stopped listening needs no more events.
            Ok(arrival) => _ = self.arrivals.send(arrival).await,
            Err(error) => tracing::warn!("Discord's {name} makes no sense: {error}"),
        }
        Ok(())
    }
}

fn identity(ready: &Value) -> serde_json::Result<Identity> {
    Ok(Identity {
        application: Deserialize::deserialize(&ready["application"]["id"])?,
        user: Deserialize::deserialize(&ready["user"]["id"])?,
    })
}

fn is_player_s_dm(message: &Value) -> bool {
    message["guild_id"].is_null() && message["author"]["bot"] != true && message["content"] != ""
}
