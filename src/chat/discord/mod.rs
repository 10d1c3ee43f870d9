//! Discord: a table in each channel or thread, and the shared world in DMs or in a guild whose
//! channels are its places.

mod adapter;
mod address;
mod channel_sync;
mod checkup;
mod gateway;
mod guilds;
mod incoming;
mod interaction;
mod localised;
mod markdown;
mod message_sender;
mod outgoing;
mod registration;
mod render;
mod respond;
mod rest;
mod slash;
mod travel;

pub use adapter::Discord;
pub use checkup::examine;
pub use slash::warnings;
