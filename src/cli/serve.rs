use super::Failure;
use crate::chat::{TELEGRAM_TOKEN, telegram};
use crate::host::{ClockKind, Config, Host, Options, stop_signal};
use crate::store::Database;

const NO_TOKEN: &str = "there is no bot token.
  1. In Telegram, send /newbot to @BotFather and answer its questions.
  2. Run: TELEGRAM_BOT_TOKEN=<the token that it gives you> boonbane serve
This version has no Discord bot, so DISCORD_BOT_TOKEN is not used.
To play without a bot, run: boonbane play";

pub async fn run(config: Config, database: Database) -> Result<(), Failure> {
    let token = TELEGRAM_TOKEN.as_deref().ok_or(NO_TOKEN)?;
    let platform = config.telegram().map_err(|problem| problem.report())?;
    let names: indexmap::IndexSet<String> =
        platform.private.iter().chain(&platform.groups).cloned().collect();
    let plans = names.iter().map(|name| config.plan(Some(name))).collect::<Result<_, _>>();
    let plans = plans.map_err(|problem| problem.report())?;
    let mut store = super::open(&database).await?;

    let mut stop = std::pin::pin!(stop_signal());
    // No world's clock runs before its players can be heard.
    let client = tokio::select! {
        client = telegram::Client::connect(token, platform.api_url.clone()) => client?,
        () = &mut stop => return Ok(()),
    };
    let ledger =
        store.ledger().await.map_err(|error| format!("cannot read the database: {error}"))?;
    let options = Options { clock: ClockKind::Real, seed: None, watch: true };
    let host = Host::start(store, plans, options).await.map_err(|error| error.to_string())?;
    let setup = telegram::Setup { platform, worlds: names, admins: config.admins };
    telegram::run(client, host, setup, ledger, stop).await.map_err(|error| error.to_string())
}
