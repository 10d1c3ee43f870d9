//! Packs as things to ship: building, installing and removing them.

mod archive;
mod bundle;
mod config_edit;
mod contents;
mod git;
mod install;
mod removal;

pub use bundle::Bundle;
pub use install::{add, make_world};
pub use removal::Removal;
