//! What goes into a world's thread, and what comes out.

use tokio::sync::mpsc;

use crate::engine::LoadedRules;
use crate::message::Problem;
use crate::protocol::{Command, Outcome, Query, Request};
use crate::store::{Erasure, Ledger, StoreError};
use crate::world::Millis;

/// Matches an output to the call that caused it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket {
    pub(super) client: usize,
    pub(super) number: u64,
}

/// An outcome whose changes, like all before them, are in the database.
pub struct Output {
    /// The position of its world among the host's plans.
    pub world: usize,
    /// None for what this client did not ask for.
    pub ticket: Option<Ticket>,
    pub outcome: Outcome,
}

pub enum Job {
    /// The ledger is committed together with whatever the command changes.
    Command(Request<Command>, Ledger),
    Query(Request<Query>),
    /// Only commit a ledger.
    Record(Ledger),
    /// Do this world's part in an erasure that began in another.
    Erase(Erasure),
    Trace(bool),
    Wait(Millis),
    Reload(Result<LoadedRules, Vec<Problem>>),
}

pub type Inbox = mpsc::Sender<(Option<Ticket>, Job)>;
/// A world ends when its inbox has no more senders, and these do not count.
pub type WeakInbox = mpsc::WeakSender<(Option<Ticket>, Job)>;

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("the rules do not load:\n{}", .0.iter().map(Problem::report).collect::<Vec<_>>().join("\n"))]
    Rules(Vec<Problem>),
    #[error("the database failed: {0}")]
    Store(#[from] StoreError),
    #[error("the system gave no random numbers: {0}")]
    Entropy(#[from] getrandom::Error),
    #[error("the world has stopped")]
    Stopped,
}
