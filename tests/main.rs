//! The one integration test binary, with a module for each topic.

mod atomicity;
mod command_line;
mod docs;
mod files;
mod parsers;
mod persistence;
mod reload;
mod sandbox;
mod scenarios;
mod support;
mod tables;
mod watcher;
