//! How a client talks to the host: commands, queries and subscriptions.

mod events;
mod outcome;
mod request;
mod subscription;
mod views;

pub use events::{Event, Events, Note};
pub use outcome::{Outcome, Refusal, Reply};
pub use request::{Command, Query, Request, Sender};
pub use subscription::{Addresses, Subscription, Topic};
pub use views::{CharacterView, EffectView, InputKind, MenuArgument, MenuEntry, PlaceEntry};
