//! What a command needs that only the database has. The engine reads no database, so it undoes the
//! command, and the host fetches this and runs it again. No client sees any of that.

use std::sync::Arc;

use crate::message::UserId;
use crate::world::{Data, HistoryEntry, HistoryFilter};

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Vault(UserId),
    History(HistoryFilter),
    /// All that is stored under these addresses, as JSON.
    Copy(Vec<UserId>),
}

#[derive(Clone, Debug)]
pub enum Fetched {
    Vault(UserId, Data),
    History(HistoryFilter, Arc<[HistoryEntry]>),
    Copy(Arc<str>),
}
