//! Telegram: the shared world in private chats, and a table in each group or topic.

mod adapter;
mod address;
mod api;
mod incoming;
mod outgoing;
mod render;
mod update;

pub use adapter::Telegram;
