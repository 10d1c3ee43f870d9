//! One step that waits for its table.

use std::sync::Arc;

use tokio::sync::oneshot;

use crate::engine::Engine;
use crate::host::job::Ticket;
use crate::message::UserId;
use crate::protocol::{Command, Event, Fetched, Outcome, Query, Refusal, Request};
use crate::store::Ledger;

pub struct Task {
    pub table: Arc<str>,
    pub ticket: Option<Ticket>,
    pub work: Work,
    /// What earlier tries have asked for.
    pub fetched: Vec<Fetched>,
}

pub enum Work {
    Command(Request<Command>, Ledger),
    Query(Request<Query>),
    /// A sweep has the table catch up with the rules, and may have it erase a user.
    Visit {
        erases: Option<UserId>,
        succeeded: oneshot::Sender<bool>,
    },
}

impl Task {
    pub fn new(table: Arc<str>, ticket: Option<Ticket>, work: Work) -> Self {
        Task { table, ticket, work, fetched: Vec::new() }
    }

    pub fn user(&self) -> Option<&UserId> {
        match &self.work {
            Work::Command(request, _) => Some(&request.sender.user),
            Work::Query(request) => Some(&request.sender.user),
            Work::Visit { .. } => None,
        }
    }

    pub fn run(&self, engine: &mut Engine) -> Outcome {
        engine.hold(self.fetched.clone());
        match &self.work {
            Work::Command(request, _) => engine.command(request),
            Work::Query(request) => engine.query(request),
            Work::Visit { erases: Some(user), .. } => engine.erase(user),
            Work::Visit { erases: None, .. } => {
                engine.catch_up(&self.table).unwrap_or_else(|found| {
                    found
                        .into_iter()
                        .map(Event::Problem)
                        .collect::<Outcome>()
                        .refused(Refusal::Fault)
                })
            }
        }
    }
}
