//! The Lua API, and the seam's other side. `types/boonbane.lua` documents it, and a test holds the
//! two together.

mod accounts;
mod bearer;
mod character;
mod class;
mod console;
mod context;
mod convert;
mod crossing;
mod definitions;
mod dice;
mod effect;
mod encounter;
mod fields;
mod globals;
mod handle;
mod history;
mod item;
mod languages;
mod loaded;
mod members;
mod owner;
mod parts;
mod place;
mod scope;
mod scripts;
mod stats;
mod stored;
mod subject;
mod text;

pub use class::Signature;
pub use loaded::LoadedRules;
