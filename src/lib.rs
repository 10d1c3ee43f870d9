//! Boonbane is a rules host for chat games.
//!
//! Its interfaces are the Lua API, the config, the command line and the stored
//! data. The library exports only [`run`].

// Parts of the protocol and the ledger serve the bots alone.
#![cfg_attr(not(all(feature = "discord", feature = "telegram")), allow(dead_code, unused_imports))]

mod chat;
mod cli;
mod config;
mod engine;
mod host;
mod limits;
mod message;
mod protocol;
mod rules;
mod store;
mod studio;
mod tools;
mod world;

pub use cli::run;

/// For this crate's own tests and benchmarks. Any of it may change at any time.
#[doc(hidden)]
pub mod internals {
    #[cfg(any(feature = "discord", feature = "telegram"))]
    pub use crate::chat::bot::{Form, Letter, Outbox, Rate, Urgency};
    pub use crate::chat::news::{Item as NewsItem, News};
    pub use crate::chat::studio::Medium;
    pub use crate::config::Config;
    pub use crate::engine::{Engine, LoadedRules, SavedWorld, Seeds, Signature, Watched};
    pub use crate::host::{Client, ClockKind, Host, Options, Output, Ticket};
    pub use crate::message::{Crowd, Message, Phrase, Text, words};
    pub use crate::protocol::*;
    pub use crate::rules::{Origin, Sources, WorldSpec};
    pub use crate::store::{
        Batch, Chat, Database, Ledger, Link, Notice, Store, StoreError, TableRef,
    };
    pub use crate::studio::Sessions;
    pub use crate::world::row::Cell;
    pub use crate::world::{
        Bearer, Character, CharacterId, Duration, Edge, HistoryFilter, HistorySubject, Millis,
        Record, WorldKind, dice,
    };
}
