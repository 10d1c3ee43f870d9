//! The platforms that there are bots for, whether or not this build has them.

use std::sync::LazyLock;

use super::studio::StudioDoor;

pub const TELEGRAM: &str = "telegram";
pub const DISCORD: &str = "discord";
pub const PLATFORMS: [&str; 2] = [TELEGRAM, DISCORD];

pub static TELEGRAM_TOKEN: LazyLock<Option<String>> = LazyLock::new(|| token("TELEGRAM_BOT_TOKEN"));
pub static DISCORD_TOKEN: LazyLock<Option<String>> = LazyLock::new(|| token("DISCORD_BOT_TOKEN"));

/// Which worlds a bot serves, and where.
#[derive(Clone)]
pub struct PlatformConfig {
    /// What its users' ids and its chats' addresses start with.
    pub name: &'static str,
    /// The shared world of private chats.
    pub private: Option<String>,
    /// The worlds that a group can open a table in.
    pub groups: Vec<String>,
    pub api_url: Option<url::Url>,
    /// If it is on, staff can ask the bot for a link.
    pub studio: Option<StudioDoor>,
}

impl PlatformConfig {
    pub fn worlds(&self) -> impl Iterator<Item = &String> {
        self.private.iter().chain(&self.groups)
    }

    pub fn owns(&self, address: &str) -> bool {
        platform_of(address) == Some(self.name)
    }
}

/// None for the console's users and its table.
pub fn platform_of(address: &str) -> Option<&str> {
    address.split_once(':').map(|(platform, _)| platform)
}

fn token(variable: &str) -> Option<String> {
    let written = std::env::var(variable).ok()?;
    let token = written.trim().trim_start_matches("Bot ");
    (!token.is_empty()).then(|| token.to_owned())
}

/// The bots' tokens that the environment has.
pub fn tokens() -> impl Iterator<Item = &'static String> {
    TELEGRAM_TOKEN.iter().chain(&*DISCORD_TOKEN)
}
