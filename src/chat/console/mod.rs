//! The console: several users on one terminal, with control over time, dice and restarts.

mod client;
mod editor;
mod line;
mod output;
mod repl;
mod users;

pub use client::Console;
pub use line::{Action, Line, split_user};
pub use output::{LogWriter, is_silent, transcript};
pub use repl::{Mode, Witness, run};
pub use users::{GM, Users, refusal, table_in};
