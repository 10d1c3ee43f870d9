//! Plays one scenario under many seeds and versions of the rules, and sums up what came of it.

mod charts;
mod estimate;
mod experiment;
mod figures;
mod knob;
mod life;
mod measure;
mod page;
mod player;
mod report;
mod rows;
mod run;
mod sample;
mod solve;
mod version;

pub use experiment::Experiment;
pub use knob::Knob;
pub use measure::Measure;
pub use page::{body, page};
pub use player::Casting;
pub use report::Report;
pub use solve::{Goal, solve};
pub use version::Version;
