use std::time::Duration;

use indexmap::IndexSet;

use super::Failure;
use crate::chat::bot::{BotError, Bots, Prepared};
#[cfg(feature = "discord")]
use crate::chat::discord::Discord;
use crate::chat::studio::StudioDoor;
#[cfg(feature = "telegram")]
use crate::chat::telegram::Telegram;
use crate::chat::{DISCORD, DISCORD_TOKEN, Finding, PlatformConfig, TELEGRAM, TELEGRAM_TOKEN};
use crate::config::Config;
use crate::host::metrics::{Health, METRICS};
use crate::host::{ClockKind, HostError, Options, signals};
use crate::store::{Database, Store, StoreError};

const NO_TOKEN: &str = "there is no bot token. Give either of these, or both:
  TELEGRAM_BOT_TOKEN=<token> boonbane serve   In Telegram, send /newbot to @BotFather.
  DISCORD_BOT_TOKEN=<token> boonbane serve    Make an application at discord.com/developers.
To play without a bot, run: boonbane play";
const OUTAGE_POLL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Also start the studio, and print a link to it
    #[arg(long)]
    studio: bool,
}

pub async fn run(args: Args, config: Config, database: Database) -> Result<(), Failure> {
    let studio = super::start_studio(args.studio, &config).await?;
    // A standby has nothing to reload, and must not die of being asked to.
    drop(signals::Hangups::listen());
    let mut stop = std::pin::pin!(signals::stop());
    let mut has_run = false;
    loop {
        let bots = tokio::select! {
            started = start(&config, &database, &studio, has_run) => started?,
            () = &mut stop => return Ok(()),
        };
        studio.iter().for_each(super::print_link);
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

/// Each platform that has a token.
fn wanted(config: &Config) -> Result<Vec<(PlatformConfig, &'static str)>, Failure> {
    let tokens = [(TELEGRAM, &*TELEGRAM_TOKEN), (DISCORD, &*DISCORD_TOKEN)];
    let given = tokens.into_iter().filter_map(|(name, token)| Some((name, token.as_deref()?)));
    given
        .map(|(name, token)| Ok((config.platform(name).map_err(|it| it.report())?, token)))
        .collect()
}

async fn start(
    config: &Config,
    database: &Database,
    studio: &Option<StudioDoor>,
    has_run: bool,
) -> Result<Bots, Failure> {
    let mut wanted = wanted(config)?;
    wanted.iter_mut().for_each(|(platform, _)| platform.studio.clone_from(studio));
    let names: IndexSet<&String> =
        wanted.iter().flat_map(|(platform, _)| platform.worlds()).collect();
    names.first().ok_or(NO_TOKEN)?;
    let plans = names.into_iter().map(|name| config.plan(Some(name))).collect::<Result<_, _>>();
    let plans = plans.map_err(|problem| problem.report())?;

    // No clock runs while nobody can be heard, and a standby that hears nobody never takes over.
    let mut bots = wanted.into_iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
    Prepared::reach_any(&mut bots).await?;
    let store = open_or_stand_by(database, has_run).await?;
    let options = Options::live(ClockKind::Real, None);
    Bots::start(store, plans, options, config.admins.clone(), bots)
        .await
        .map_err(|error| error.to_string())
}

fn prepare((config, token): (PlatformConfig, &str)) -> Result<Prepared, Failure> {
    let api_url = config.api_url.clone();
    Ok(match config.name {
        #[cfg(feature = "telegram")]
        TELEGRAM => Prepared::new(config, Telegram::new(token, api_url)?),
        #[cfg(feature = "discord")]
        DISCORD => Prepared::new(config, Discord::new(token, api_url)?),
        name => return Err(not_built(name)),
    })
}

/// By platform: whether its bot could run. Each is asked once, and none is listened to.
pub async fn examine(config: &Config) -> Result<Vec<(PlatformConfig, Vec<Finding>)>, Failure> {
    let mut examined = Vec::new();
    for (platform, token) in wanted(config)? {
        let findings = match platform.name {
            #[cfg(feature = "telegram")]
            TELEGRAM => crate::chat::telegram::examine(&platform, token).await,
            #[cfg(feature = "discord")]
            DISCORD => crate::chat::discord::examine(&platform, token).await,
            name => Err(not_built(name)),
        };
        examined.push((platform, findings.unwrap_or_else(|cause| vec![Finding::Fault(cause)])));
    }
    Ok(examined)
}

fn not_built(platform: &str) -> Failure {
    format!("there is a token for {platform}, but this build lacks that feature")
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
