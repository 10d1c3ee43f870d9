//! The one integration test binary, with a module for each topic.

mod arguments;
mod atomicity;
mod command_line;
mod crowds;
mod declared;
mod dice;
mod digests;
#[cfg(feature = "discord")]
mod discord;
mod docs;
mod effects;
mod fairness;
mod files;
mod inspection;
mod languages;
#[cfg(any(feature = "discord", feature = "telegram"))]
mod outbox;
mod paging;
mod parsers;
mod phrases;
mod protocol;
mod reload;
mod reshaping;
mod sandbox;
mod scenarios;
mod scripting;
mod sheets;
mod shipped;
#[cfg(unix)]
mod storage;
mod studio;
mod support;
mod tables;
#[cfg(feature = "telegram")]
mod telegram;
mod timers;
mod tools;
mod upgrades;
mod watcher;
