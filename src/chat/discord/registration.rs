//! Keeps the slash commands registered: for everyone, and for each guild that hosts the shared world.

use std::collections::BTreeMap;

use backon::Retryable;
use serde::Deserialize;
use serde_json::Value;
use serenity::all::{ApplicationId, GuildId};
use serenity::http::{LightMethod, Route};
use tokio::sync::watch;

use super::rest::{Failure, Rest};
use super::slash::SlashCommand;
use crate::chat::bot::RETRIES;

#[derive(Clone, Default)]
pub struct Registration {
    /// None until the gateway and every world are ready.
    pub commands: Option<(ApplicationId, Vec<SlashCommand>)>,
    pub guilds: Vec<GuildId>,
}

/// By guild, with None for everywhere.
type Sets = BTreeMap<Option<GuildId>, Vec<SlashCommand>>;

pub async fn keep(rest: Rest, mut wanted: watch::Receiver<Registration>) {
    let mut done = Sets::new();
    while wanted.changed().await.is_ok() {
        let Registration { commands, guilds } = wanted.borrow_and_update().clone();
        let Some((application, commands)) = commands else { continue };
        let hosted = commands.iter().filter(|command| command.is_only_in_dms());
        let hosted: Vec<_> = hosted.cloned().map(SlashCommand::for_a_guild).collect();
        let mut sets: Sets = done.keys().map(|&guild| (guild, Vec::new())).collect();
        sets.extend(guilds.into_iter().map(|guild| (Some(guild), hosted.clone())));
        sets.insert(None, commands);
        for (&guild, set) in sets.iter().filter(|(guild, set)| done.get(guild) != Some(set)) {
            let warn =
                |failure: &Failure| tracing::warn!("cannot register the slash commands: {failure}");
            let registered = (|| register(&rest, application, guild, set)).retry(RETRIES);
            let registered = registered.when(Failure::is_passing);
            _ = registered.notify(|failure, _| warn(failure)).await.inspect_err(warn);
        }
        done = sets;
    }
}

/// Discord allows few creations a day, so a set that is registered already is left alone.
async fn register(
    rest: &Rest,
    application_id: ApplicationId,
    guild: Option<GuildId>,
    commands: &[SlashCommand],
) -> Result<(), Failure> {
    let route = guild.map_or(Route::Commands { application_id }, |guild_id| Route::GuildCommands {
        application_id,
        guild_id,
    });
    let registered = match rest.get_with(route, "with_localizations").await {
        Err(passing @ Failure::Passing(_)) => return Err(passing),
        answer => answer.ok().and_then(|answer| Vec::<SlashCommand>::deserialize(answer).ok()),
    };
    let comparable = |it: SlashCommand| if guild.is_some() { it.for_a_guild() } else { it };
    let mut registered: Vec<_> = registered.into_iter().flatten().map(comparable).collect();
    registered.sort_by(|a, b| a.title.name.cmp(&b.title.name));
    if registered != commands {
        rest.send::<Value>(LightMethod::Put, route, &commands).await?;
    }
    Ok(())
}
