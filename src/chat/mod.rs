//! The clients that people play through. They hold no game logic.

#[cfg(any(feature = "discord", feature = "telegram"))]
pub mod bot;
pub mod console;
#[cfg(feature = "discord")]
pub mod discord;
mod finding;
pub mod news;
mod platforms;
pub mod studio;
#[cfg(feature = "telegram")]
pub mod telegram;

pub use finding::Finding;
pub use platforms::{DISCORD, DISCORD_TOKEN, PLATFORMS, PlatformConfig, TELEGRAM, TELEGRAM_TOKEN};
