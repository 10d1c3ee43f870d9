//! From a request to a command that has run, an answer, or a refusal.

mod auditing;
pub mod bind;
mod complete;
mod crowds;
mod gate;
pub mod handling;
pub mod inspection;
mod interception;
mod lookup;
pub mod menu;
mod miss;
pub mod naming;
pub mod paging;
pub mod people;
mod pickers;
mod presses;
pub mod queries;
pub mod reach;
pub mod running;
mod snippets;
mod split;
mod tokens;
mod values;
mod verbs;
