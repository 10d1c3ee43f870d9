//! What can happen in a world, with the hooks that each thing triggers.

pub mod adoption;
pub mod buttons;
pub mod characters;
pub mod clock;
pub mod conformity;
pub mod deadlines;
pub mod effects;
pub mod encounters;
pub mod forgetting;
pub mod health;
pub mod history;
pub mod hooks;
mod incidents;
pub mod items;
pub mod messages;
pub mod names;
pub mod places;
pub mod players;
pub mod present;
pub mod reshaping;
pub mod settings;
pub mod startup;
pub mod stats;
mod ticking;
pub mod timers;
pub mod trace;
pub mod turns;
