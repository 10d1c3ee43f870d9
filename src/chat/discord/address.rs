//! Chats as the rest of the host knows them: `discord:#ID` for a channel or a thread,
//! `discord:ID` for a user and their DMs, and `discord:guild/ID` for a whole server.

use std::num::NonZeroU64;
use std::time::Duration;

use serenity::all::{ChannelId, GuildId, UserId};

use crate::chat::bot::Rate;

/// Below Discord's 50 a second, which leaves room for the calls that are not letters.
pub const OVERALL_RATE: Rate = (35, Duration::from_secs(1));
const CHAT_RATE: Rate = (5, Duration::from_millis(5_100));

pub fn of_user(user: UserId) -> String {
    format!("discord:{user}")
}

pub fn of_channel(channel: impl std::fmt::Display) -> String {
    format!("discord:#{channel}")
}

pub fn of_guild(guild: GuildId) -> String {
    format!("discord:guild/{}", stored(guild))
}

pub fn guild(address: &str) -> Option<GuildId> {
    restored(address.strip_prefix("discord:guild/")?.parse().ok()?)
}

pub fn user(address: &str) -> Option<UserId> {
    Some(address.strip_prefix("discord:")?.parse::<NonZeroU64>().ok()?.into())
}

pub fn channel(address: &str) -> Option<ChannelId> {
    Some(address.strip_prefix("discord:#")?.parse::<NonZeroU64>().ok()?.into())
}

/// An id as the database holds it.
pub fn stored(id: impl Into<u64>) -> i64 {
    id.into().cast_signed()
}

pub fn restored<Id: From<NonZeroU64>>(id: i64) -> Option<Id> {
    NonZeroU64::new(id.cast_unsigned()).map(Id::from)
}

pub fn rates_of(address: &str) -> (&str, &'static [Rate]) {
    (address, &[CHAT_RATE])
}
