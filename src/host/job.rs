//! What goes into a world's thread, and what comes out.

use std::time::Duration;

use tokio::sync::mpsc;

use super::clock::ClockKind;
use super::metrics::{METRICS, Metrics, UNREAD};
use crate::engine::LoadedRules;
use crate::limits;
use crate::message::Problem;
use crate::protocol::{Command, Fetched, Outcome, Query, Request};
use crate::store::{Erasure, Ledger, StoreError};
use crate::world::{Date, Millis};

#[derive(Clone, Copy)]
pub struct Options {
    pub clock: ClockKind,
    /// For the dice of a new world. None takes one from the operating system.
    pub seed: Option<u64>,
    /// None for the clock's own.
    pub date: Option<Date>,
    /// Whether saving a file reloads the rules.
    pub watch: bool,
    /// How long a table that nobody uses stays in memory.
    pub table_idle: Duration,
    pub metrics: &'static Metrics,
}

impl Options {
    pub const TABLE_IDLE: Duration = Duration::from_mins(limits::TABLE_IDLE_MINUTES);

    /// For a host that nobody plays on, as a scenario's is.
    pub fn new(clock: ClockKind, seed: Option<u64>) -> Self {
        let (table_idle, metrics) = (Options::TABLE_IDLE, &*UNREAD);
        Options { clock, seed, date: None, watch: false, table_idle, metrics }
    }

    /// For the host that the process is there to run.
    pub fn live(clock: ClockKind, seed: Option<u64>) -> Self {
        Options { watch: true, metrics: &METRICS, ..Options::new(clock, seed) }
    }
}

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
    /// The same once more, with what earlier tries have asked for.
    Retry(Request<Command>, Ledger, Vec<Fetched>),
    Query(Request<Query>),
    /// Only commit a ledger.
    Record(Ledger),
    /// Do this world's part in an erasure that began in another.
    Erase(Erasure),
    Trace(bool),
    Wait(Millis),
    /// Tell the date, after setting it to one that is written in the world's time zone.
    Date(Option<String>),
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
