//! Plain data and mechanics. Nothing here knows of Lua, definitions or storage.

mod data;
mod deadline;
pub mod dice;
mod duration;
mod ids;
mod index;
mod presence;
mod realm;
mod records;
pub mod row;
pub mod stats;
mod table;
mod time;
mod turns;

pub use data::{Data, Value};
pub use deadline::Deadline;
pub use duration::{Duration, Edge};
pub use ids::*;
pub use index::Work;
pub use presence::Filter;
pub use realm::{Before, Change, Realm, Savepoint, Stored};
pub use records::*;
pub use time::{Millis, Moment};
pub use turns::{Placement, Stop, Turns};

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
