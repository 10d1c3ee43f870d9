//! Frontends. They translate to and from `message`, and hold no game logic.

pub mod console;
#[cfg(feature = "telegram")]
pub mod telegram;

/// The environment variable that holds the Telegram bot's token.
pub const TELEGRAM_TOKEN: &str = "TELEGRAM_BOT_TOKEN";
