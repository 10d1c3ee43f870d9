//! What users do, as the gateway tells of it.

use serde_json::{Value, json};

use super::stand_in::{Api, BOT, DMS, GUILD, Interaction, Shown};

impl Api {
    /// Sends an interaction from a channel, or from DMs. Returns its id, and the event.
    pub fn interact(
        &mut self,
        channel: u64,
        user: u64,
        kind: u8,
        data: Value,
        on: Option<&Shown>,
    ) -> (u64, Value) {
        let id = self.next_id();
        let original = on.map(|shown| (shown.id, shown.only_for));
        self.interactions.insert(id, Interaction { user, channel, original, response: None });
        let mut event = json!({"id": id.to_string(), "application_id": BOT.to_string(), "type": kind,
            "data": data, "channel_id": channel.to_string(), "token": format!("sEcReT{id}"),
            "version": 1, "locale": "en-US", "entitlements": [], "attachment_size_limit": 1});
        if let Some(locale) = self.locales.get(&user) {
            event["locale"] = json!(locale);
        }
        if channel == DMS + user {
            event["user"] = author(user);
        } else {
            event["guild_id"] = json!(GUILD.to_string());
            event["member"] = json!({"user": author(user), "roles": [],
                "deaf": false, "mute": false, "flags": 0});
        }
        if let Some(shown) = on {
            event["message"] = message(shown.id, channel, BOT, "");
            event["message"]["flags"] = json!(if shown.only_for.is_some() { 64 } else { 0 });
        }
        self.gateway.dispatch("INTERACTION_CREATE", event.clone());
        (id, event)
    }
}

fn author(user: u64) -> Value {
    json!({"id": user.to_string(), "username": format!("_u{user}_"), "bot": user == BOT})
}

pub fn message(id: u64, channel: u64, user: u64, content: &str) -> Value {
    json!({"id": id.to_string(), "channel_id": channel.to_string(), "author": author(user),
        "content": content, "timestamp": "2026-01-01T00:00:00Z", "tts": false,
        "mention_everyone": false, "mentions": [], "mention_roles": [], "attachments": [],
        "embeds": [], "pinned": false, "type": 0})
}
