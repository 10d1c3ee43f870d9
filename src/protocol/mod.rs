//! How a client talks to the host: commands, queries and subscriptions.

mod events;
mod fetching;
mod outcome;
mod refusal;
mod request;
mod subscription;
mod survey;
mod views;

pub use events::{Activity, Event, Events, Note};
pub use fetching::{Fetched, Wanted};
pub use outcome::{Outcome, Reply};
pub use refusal::Refusal;
pub use request::{Command, Query, Request, Sender, Snippet};
pub use subscription::{Addresses, Subscription, Topic};
pub use survey::{Dossier, ItemView, Listed, Overview, Search, StatView};
pub use views::{
    CharacterView, EffectView, Evaluated, InputKind, MenuArgument, MenuEntry, PlaceEntry, Timers,
};
