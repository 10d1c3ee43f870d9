//! Finding the text that a pack shows, and keeping its catalogues up with it.

mod clashes;
mod extraction;
pub mod literals;
mod pseudo;
mod updating;

pub use clashes::clashing_verbs;
pub use extraction::{Extraction, HOST, Messages};
pub use pseudo::{Leaks, Pseudo};
pub use updating::{Heading, extra_packs, updated};
