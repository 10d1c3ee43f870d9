//! From a request to a command that has run, an answer, or a refusal.

pub mod bind;
mod complete;
mod gate;
pub mod handling;
mod lookup;
pub mod menu;
mod miss;
mod pickers;
mod presses;
pub mod queries;
pub mod reach;
pub mod running;
mod split;
mod tokens;
mod values;
