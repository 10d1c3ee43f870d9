//! Telegram: the shared world in private chats, and a table in each group or topic.

mod adapter;
mod address;
mod api;
mod checkup;
mod incoming;
mod joining;
mod menus;
mod outgoing;
mod polling;
mod render;
mod update;

pub use adapter::Telegram;
pub use checkup::examine;
