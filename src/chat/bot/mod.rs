//! The one bot loop, and all that it keeps. A platform plugs into it as an adapter.

mod bots;
mod chats;
mod guards;
mod letter;
mod outbox;
mod platform;
mod queue;
mod run;
mod state;

pub use bots::{Bots, Connected};
pub use letter::{Form, Letter, Urgency};
pub use outbox::{Outbox, Pace, RETRIES, Rate};
pub use platform::{Answered, Asker, BotError, Call, Delivery, Platform, Route};
pub use state::{BotState, Limits};
