//! Frontends. They translate to and from `message`, and hold no game logic.

pub mod console;
#[cfg(feature = "telegram")]
pub mod telegram;

use std::sync::LazyLock;

/// The Telegram bot's token, if the environment has one.
pub static TELEGRAM_TOKEN: LazyLock<Option<String>> = LazyLock::new(|| {
    let token = std::env::var("TELEGRAM_BOT_TOKEN").ok()?;
    Some(token.trim().to_owned()).filter(|token| !token.is_empty())
});
