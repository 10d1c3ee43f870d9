use std::time::Duration;

use indexmap::IndexSet;

use super::Failure;
use crate::chat::bot::{BotError, Bots, Connected};
#[cfg(feature = "discord")]
use crate::chat::discord::Discord;
#[cfg(feature = "telegram")]
use crate::chat::telegram::Telegram;
use crate::chat::{DISCORD, DISCORD_TOKEN, PlatformConfig, TELEGRAM, TELEGRAM_TOKEN};
use crate::config::Config;
use crate::host::metrics::{Health, METRICS};
use crate::host::{ClockKind, HostError, Options, stop_signal};
use crate::store::{Database, Store, StoreError};

const NO_TOKEN: &str = "there is no bot token. Give either of these, or both:
  TELEGRAM_BOT_TOKEN=<token> boonbane serve   In Telegram, send /newbot to @BotFather.
  DISCORD_BOT_TOKEN=<token> boonbane serve    Make an application at discord.com/developers.
To play without a bot, run: boonbane play";
const OUTAGE_POLL: Duration = Duration::from_secs(1);

pub async fn run(config: Config, database: Database) -> Result<(), Failure> {
    let mut stop = std::pin::pin!(stop_signal());
    let mut has_run = false;
    loop {
        let bots = tokio::select! {
            started = start(&config, &database, has_run) => started?,
            () = &mut stop => return Ok(()),
        };
        let mut is_signalled = false;
        let signal = async {
            (&mut stop).await;
            is_signalled = true;
        };
        match bots.run(signal).await {
            Err(BotError::Host(HostError::Store(StoreError::Replaced))) if !is_signalled => {
                tracing::warn!("another host has taken over");
                has_run = true;
            }
            served => return served.map_err(|error| error.to_string()),
        }
    }
}

async fn start(config: &Config, database: &Database, has_run: bool) -> Result<Bots, Failure> {
    let mut wanted = Vec::new();
    for (name, token) in [(TELEGRAM, &*TELEGRAM_TOKEN), (DISCORD, &*DISCORD_TOKEN)] {
        if let Some(token) = token {
            wanted.push((config.platform(name).map_err(|problem| problem.report())?, token));
        }
    }
    let names: IndexSet<&String> =
        wanted.iter().flat_map(|(platform, _)| platform.worlds()).collect();
    names.first().ok_or(NO_TOKEN)?;
    let plans = names.into_iter().map(|name| config.plan(Some(name))).collect::<Result<_, _>>();
    let plans = plans.map_err(|problem| problem.report())?;

    // No world's clock runs before its players can be heard, and a standby that cannot be heard
    // never takes over.
    let mut platforms = Vec::new();
    for (platform, token) in wanted {
        platforms.push(connect(platform, token).await?);
    }
    let store = open_or_stand_by(database, has_run).await?;
    let options = Options { clock: ClockKind::Real, seed: None, watch: true };
    Bots::start(store, plans, options, config.admins.clone(), platforms)
        .await
        .map_err(|error| error.to_string())
}

async fn connect(config: PlatformConfig, token: &str) -> Result<Connected, Failure> {
    let api_url = config.api_url.clone();
    Ok(match config.name {
        #[cfg(feature = "telegram")]
        TELEGRAM => Connected::new(config, Telegram::connect(token, api_url).await?),
        #[cfg(feature = "discord")]
        DISCORD => Connected::new(config, Discord::connect(token, api_url).await?),
        name => {
            return Err(format!("there is a token for {name}, but this build lacks that feature"));
        }
    })
}

/// A database that has been reached once is waited for. One that never was may be misspelt.
async fn open_or_stand_by(database: &Database, mut was_reached: bool) -> Result<Store, Failure> {
    loop {
        match Store::open(database).await {
            Err(StoreError::InUse) if matches!(database, Database::Postgres(_)) => {
                if METRICS.health() != Health::Standby {
                    tracing::info!("another host runs {database}, so this one waits as a standby");
                }
                METRICS.set_health(Health::Standby);
                was_reached = true;
            }
            Err(error) if was_reached && error.is_outage() => {
                METRICS.set_health(Health::Stalled);
                tokio::time::sleep(OUTAGE_POLL).await;
            }
            opened => {
                METRICS.set_health(Health::Starting);
                return opened.map_err(|error| super::cannot_open(database, &error));
            }
        }
    }
}
