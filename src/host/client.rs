//! One client's calls to the host, and its stream of outputs.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::backlog::Outage;
use super::job::{HostError, Job, Output, Ticket, WeakInbox};
use super::loader::Loader;
use crate::protocol::{Command, Query, Request};
use crate::store::Ledger;
use crate::world::Millis;

/// Each call returns at once with a ticket, and its outcome comes through `next`. A world is named
/// by its position among the host's plans.
pub struct Client {
    pub(super) worlds: Vec<(WeakInbox, Arc<Loader>)>,
    pub(super) last_ticket: Ticket,
    pub(super) stream: mpsc::Receiver<Output>,
    pub outage: Outage,
}

impl Client {
    /// The ledger is committed together with whatever the command changes.
    pub async fn command(
        &mut self,
        world: usize,
        request: Request<Command>,
        ledger: Ledger,
    ) -> Result<Ticket, HostError> {
        self.submit(world, Job::Command(request, ledger)).await
    }

    pub async fn query(
        &mut self,
        world: usize,
        request: Request<Query>,
    ) -> Result<Ticket, HostError> {
        self.submit(world, Job::Query(request)).await
    }

    pub async fn record(&mut self, ledger: Ledger) -> Result<Ticket, HostError> {
        self.submit(0, Job::Record(ledger)).await
    }

    /// Moves real time on, running all that falls due.
    pub async fn wait(&mut self, world: usize, length: Millis) -> Result<Ticket, HostError> {
        self.submit(world, Job::Wait(length)).await
    }

    pub async fn trace(&mut self, world: usize, is_on: bool) -> Result<Ticket, HostError> {
        self.submit(world, Job::Trace(is_on)).await
    }

    /// Reloads a world's rules, whether or not a file has changed.
    pub async fn reload(&mut self, world: usize) -> Result<Ticket, HostError> {
        let (ticket, (inbox, loader)) = (self.next_ticket(), &self.worlds[world]);
        loader.reload(&inbox.upgrade().ok_or(HostError::Stopped)?, Some(ticket)).await;
        Ok(ticket)
    }

    /// Outputs come in the order of their commits. Each world's first has what its start had to say.
    pub async fn next(&mut self) -> Result<Output, HostError> {
        self.stream.recv().await.ok_or(HostError::Stopped)
    }

    /// After this, the host no longer waits for the client to read.
    pub fn stop_listening(&mut self) {
        self.stream.close();
    }

    async fn submit(&mut self, world: usize, job: Job) -> Result<Ticket, HostError> {
        let ticket = self.next_ticket();
        let inbox = self.worlds[world].0.upgrade().ok_or(HostError::Stopped)?;
        inbox.send((Some(ticket), job)).await.map(|()| ticket).map_err(|_| HostError::Stopped)
    }

    fn next_ticket(&mut self) -> Ticket {
        self.last_ticket.number += 1;
        self.last_ticket
    }
}
