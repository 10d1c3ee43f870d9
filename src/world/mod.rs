//! Plain data and mechanics. Nothing here knows of Lua, definitions or storage.

mod accounts;
mod auras;
mod calendar;
mod data;
mod deadline;
pub mod dice;
mod duration;
mod excerpt;
mod history;
mod ids;
mod index;
mod links;
mod presence;
mod queue;
mod realm;
mod records;
pub mod row;
mod runs;
pub mod stats;
mod stock;
mod table;
mod time;
mod turns;
mod undo;
mod whereabouts;

pub use accounts::{Account, Accounts, Amendment, Sanction};
pub use calendar::{Date, TimeOfDay, Zone};
pub use data::{Data, Value};
pub use deadline::Deadline;
pub use duration::{Duration, Edge};
pub use excerpt::Excerpt;
pub use history::{HistoryEntry, HistoryFilter, HistorySubject};
pub use ids::*;
pub use index::Work;
pub use presence::Filter;
pub use realm::{Before, Change, Realm, Savepoint, Stored};
pub use records::*;
pub use stock::{Stock, Stocked};
pub use time::{Millis, Moment};
pub use turns::{Placement, Stop, Turns};
pub use undo::{UndoChange, UndoStack, Undoable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WorldKind {
    /// All players in one realm, on a clock that follows real time.
    #[default]
    Shared,
    /// A realm for each group chat, on a clock that its rounds and its GM move.
    Tables,
}

impl WorldKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Tables => "tables",
        }
    }
}
