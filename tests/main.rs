//! The one integration test binary, with a module for each topic.

mod atomicity;
mod command_line;
mod crowds;
#[cfg(feature = "discord")]
mod discord;
mod docs;
mod files;
#[cfg(any(feature = "discord", feature = "telegram"))]
mod outbox;
mod parsers;
mod protocol;
mod reload;
mod reshaping;
mod sandbox;
mod scenarios;
mod scripting;
mod shipped;
#[cfg(unix)]
mod storage;
mod support;
mod tables;
#[cfg(feature = "telegram")]
mod telegram;
mod timers;
mod tools;
mod watcher;
