//! Pack folders in, a checked ruleset out.

mod budget;
pub mod catalogues;
mod cells;
mod data;
mod declared;
mod defs;
pub mod direct;
mod features;
mod files;
mod grid;
mod influence;
mod kind;
mod layers;
mod made;
mod manifest;
mod memo;
mod modules;
mod names;
mod packs;
mod plain;
mod reader;
mod reading;
mod references;
mod ruleset;
mod sandbox;
mod script;
mod settings;
mod sheet;
mod site;
mod sources;
mod text;
mod usage;
pub mod values;

pub use budget::{Meter, Overrun, Spent};
pub use data::{DataFile, Format, fingerprint};
pub use defs::*;
pub use files::Written;
pub use grid::Grid;
pub use influence::Influence;
pub use kind::{Kind, NameError};
pub use manifest::Manifest;
pub use packs::{Packs, dependencies_of};
pub use references::References;
pub use ruleset::{CONSOLE_FILE, Ruleset};
pub use sandbox::calling_pack;
pub use script::{Body, Script, ScriptError, ScriptId, ScriptValue};
pub use settings::Setting;
pub use sources::{
    Community, EXTENSIONS, Origin, Sources, WorldSpec, check_name, find_pack, pack_of,
};
pub use text::{decode_text, read_data, read_text};
pub use usage::{Stopwatch, Usage};
