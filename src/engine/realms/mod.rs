//! The top floor: `Engine`, with a file for each of its jobs.

mod accounts;
mod lending;
mod lineage;
mod loading;
mod requests;
mod routing;
mod stepping;
mod survey;
mod vaults;

pub use lineage::Lineage;
pub use loading::{SavedWorld, Seeds};
pub use stepping::{Changes, Engine};
