//! The one bot loop, and all that it keeps. A platform plugs into it as an adapter.

mod bots;
mod chats;
mod guards;
mod inbox;
mod languages;
mod letter;
mod outbox;
mod platform;
mod queue;
mod run;
mod state;

pub use bots::{Bots, Prepared};
pub use languages::MenuWords;
pub use letter::{Form, Letter, Urgency};
pub use outbox::{Outbox, Pace, RETRIES, Rate};
pub use platform::{Answered, Asker, BotError, Call, Concerns, Delivery, Platform, Route};
pub use state::{BotState, Limits};
