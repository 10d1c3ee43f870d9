//! Chats as the rest of the host knows them: `telegram:ID`, or `telegram:ID/TOPIC`.
//! A user's private chat has the user's own id, so it has the user's address too.

use std::time::Duration;

use teloxide::types::{ChatId, MessageId, ThreadId};

use crate::chat::bot::Rate;

pub const PREFIX: &str = "telegram:";

// The stretches are a little longer than Telegram's, since requests do not all take equally long.
pub const OVERALL_RATE: Rate = (30, Duration::from_millis(1_200));
const BURST: Rate = (3, Duration::from_millis(3_100));
const GROUP_RATE: Rate = (20, Duration::from_secs(61));

pub fn of(chat: impl std::fmt::Display, topic: Option<ThreadId>) -> String {
    topic.map_or_else(
        || format!("telegram:{chat}"),
        |ThreadId(topic)| format!("telegram:{chat}/{}", topic.0),
    )
}

pub fn parse(address: &str) -> Option<(ChatId, Option<ThreadId>)> {
    let mut parts = address.strip_prefix(PREFIX)?.split('/');
    let chat = ChatId(parts.next()?.parse().ok()?);
    Some((
        chat,
        parts.next().and_then(|topic| topic.parse().ok()).map(|topic| ThreadId(MessageId(topic))),
    ))
}

pub fn is_group(address: &str) -> bool {
    address.starts_with("telegram:-")
}

/// The whole chat, without the topic.
pub fn whole(address: &str) -> &str {
    address.split_once('/').map_or(address, |(chat, _)| chat)
}

/// A group's topics share its limits.
pub fn rates_of(address: &str) -> (&str, &'static [Rate]) {
    (whole(address), if is_group(address) { &[BURST, GROUP_RATE] } else { &[BURST] })
}
