//! Whether the bot is set up so that it can serve its worlds.

use reqwest::StatusCode;
use serde::Deserialize;
use serenity::all::{ApplicationId, Permissions};
use serenity::http::Route;

use super::rest::{Failure, Rest, WRONG_TOKEN};
use crate::chat::{Finding, PlatformConfig};

const TO_PLAY: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::SEND_MESSAGES_IN_THREADS)
    .union(Permissions::EMBED_LINKS);
const TO_HOST: Permissions = Permissions::MANAGE_CHANNELS
    .union(Permissions::MANAGE_ROLES)
    .union(Permissions::READ_MESSAGE_HISTORY);

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
    name: String,
    interactions_endpoint_url: Option<String>,
    privacy_policy_url: Option<String>,
}

#[derive(Deserialize)]
struct Membership {
    name: String,
    /// Those of the bot's roles. A channel's overwrites may take some away.
    permissions: Permissions,
}

pub async fn examine(config: &PlatformConfig, token: &str) -> Result<Vec<Finding>, String> {
    let rest = Rest::new(token, config.api_url.clone())?;
    let own: Application = rest.get(Route::Oauth2ApplicationCurrent).await.map_err(explain)?;
    let mut findings = vec![Finding::Fine(format!("the token is that of {}", own.name))];
    if own.interactions_endpoint_url.is_some() {
        findings.push(Finding::Fault(
            "commands go to a web address, and not to this host. \
             Clear Interactions Endpoint URL on the application's page"
                .into(),
        ));
    }
    if own.privacy_policy_url.is_none() {
        findings.push(Finding::Advice(
            "Discord asks for a privacy policy. Publish what /privacy says, \
             and set Privacy Policy URL on the application's page"
                .into(),
        ));
    }
    let wanted = if config.private.is_some() { TO_PLAY | TO_HOST } else { TO_PLAY };
    let invitation = format!(
        "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}",
        own.id,
        wanted.bits()
    );
    let guilds: Vec<Membership> = rest.get(Route::UserMeGuilds).await.map_err(explain)?;
    if guilds.is_empty() {
        let cause = format!("it is in no server, so nobody can reach it. Invite it: {invitation}");
        findings.push(Finding::Fault(cause));
    }
    findings.extend(guilds.iter().map(|guild| of_guild(guild, wanted, &invitation)));
    Ok(findings)
}

fn of_guild(
    Membership { name, permissions }: &Membership,
    wanted: Permissions,
    link: &str,
) -> Finding {
    let lacking =
        if permissions.administrator() { Permissions::empty() } else { wanted - *permissions };
    let names = lacking.get_permission_names().join(", ");
    let mend = format!("Give them to its role, or invite it again: {link}");
    if lacking.is_empty() {
        Finding::Fine(format!("it has its permissions in {name}"))
    } else if lacking.intersects(TO_PLAY) {
        Finding::Fault(format!("in {name} it lacks {names}. {mend}"))
    } else {
        Finding::Advice(format!("to host the shared world in {name}, it lacks {names}. {mend}"))
    }
}

fn explain(failure: Failure) -> String {
    match failure.has_status(StatusCode::UNAUTHORIZED) {
        true => WRONG_TOKEN.into(),
        false => format!("it cannot be reached: {failure}. See to the network, or to api_url"),
    }
}
