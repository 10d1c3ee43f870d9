//! Pack folders in, a checked ruleset out.

mod budget;
mod defs;
mod files;
mod kind;
mod layers;
mod manifest;
mod names;
mod packs;
mod reader;
mod references;
mod ruleset;
mod sandbox;
mod script;
mod settings;
mod sources;
mod usage;
pub mod values;

pub use budget::{Meter, Overrun, Spent};
pub use defs::*;
pub use kind::{Kind, NameError};
pub use manifest::Manifest;
pub use packs::{Packs, dependencies_of};
pub use references::References;
pub use ruleset::Ruleset;
pub use sandbox::calling_pack;
pub use script::{Script, ScriptError, ScriptId, ScriptValue};
pub use settings::Setting;
pub use sources::{Origin, Sources, WorldSpec, check_name, decode_text, find_pack, read_text};
pub use usage::{Stopwatch, Usage};
