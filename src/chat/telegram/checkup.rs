//! Whether the bot is set up so that it can serve its worlds.

use teloxide::RequestError;
use teloxide::prelude::*;

use super::api::{self, Api, WRONG_TOKEN};
use crate::chat::{Finding, PlatformConfig};

pub async fn examine(config: &PlatformConfig, token: &str) -> Result<Vec<Finding>, String> {
    let bot = Api::new(token, config.api_url.clone())?.bot;
    let me = bot.get_me().await.map_err(explain)?;
    let name = me.user.username.as_deref().unwrap_or_default();
    let mut findings = vec![Finding::Fine(format!("the token is that of @{name}"))];
    if bot.get_webhook_info().await.map_err(explain)?.url.is_some() {
        findings.push(Finding::Fault(
            "a webhook takes its updates. Use another bot, or call the Bot API's deleteWebhook"
                .into(),
        ));
    }
    if !config.groups.is_empty() && !me.can_join_groups {
        findings.push(Finding::Fault(
            "it cannot join groups, where tables are. Send /setjoingroups to @BotFather".into(),
        ));
    } else if !config.groups.is_empty() && !me.can_read_all_group_messages {
        findings.push(Finding::Advice(
            "privacy mode is on, so in a group with another bot it may miss a bare /next. \
             Make it an admin there, or send /setprivacy to @BotFather and add it again"
                .into(),
        ));
    }
    Ok(findings)
}

fn explain(error: RequestError) -> String {
    match api::is_wrong_token(&error) {
        true => WRONG_TOKEN.into(),
        false => format!("it cannot be reached: {error}. See to the network, or to api_url"),
    }
}
