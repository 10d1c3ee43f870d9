//! One request in; changes and events out.
//!
//! The engine does no IO and reads no clock, so the same state, rules and requests give the same
//! result. Its floors, from the lowest: `state`, `mechanics`, `commands`, `api` and `realms`.

mod api;
mod commands;
mod mechanics;
mod realms;
mod state;

pub use api::{LoadedRules, Signature};
pub use realms::{Changes, Engine, Lineage, SavedWorld, Seeds};
pub use state::{Incident, Tally, Watched};
