//! One client's calls to the host, and its stream of outputs.

use std::sync::Arc;

use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

use super::backlog::Outage;
use super::job::{HostError, Job, Output, Ticket, WeakInbox};
use super::loader::Loader;
use super::stored::Stored;
use crate::message::Translations;
use crate::protocol::{Command, Query, Request, Subscription};
use crate::rules::Sources;
use crate::store::Ledger;
use crate::world::{Accounts, Millis};

/// One world, as a client knows it.
#[derive(Clone)]
pub struct Hosted {
    pub(super) inbox: WeakInbox,
    pub(super) loader: Arc<Loader>,
    /// Reading from it takes none of the world's time.
    pub stored: Stored,
    /// Those that it runs under.
    pub rules: watch::Receiver<Arc<Sources>>,
    pub translations: watch::Receiver<Arc<Translations>>,
}

/// A client that outlasts its hosts, and is handed a `Client` by each.
#[derive(Clone)]
pub struct Guest {
    pub subscription: Subscription,
    pub clients: mpsc::UnboundedSender<Client>,
}

impl Guest {
    /// Its subscription must have been the last that the host was started with.
    pub fn admit(&self, clients: &mut Vec<Client>) {
        // A guest that has gone drops the client, which the host then does not wait for.
        _ = clients.pop().map(|client| self.clients.send(client));
    }
}

/// Each call returns at once with a ticket, and its outcome comes through `next`. A world is named
/// by its position among the host's plans.
pub struct Client {
    pub worlds: Vec<Hosted>,
    pub(super) last_ticket: Ticket,
    pub(super) stream: mpsc::Receiver<Output>,
    pub outage: Outage,
    pub accounts: Accounts,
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

    pub async fn record(&mut self, world: usize, ledger: Ledger) -> Result<Ticket, HostError> {
        self.submit(world, Job::Record(ledger)).await
    }

    /// Moves real time on, running all that falls due.
    pub async fn wait(&mut self, world: usize, length: Millis) -> Result<Ticket, HostError> {
        self.submit(world, Job::Wait(length)).await
    }

    /// Asks for the date, after setting it if one is given.
    pub async fn date(&mut self, world: usize, new: Option<String>) -> Result<Ticket, HostError> {
        self.submit(world, Job::Date(new)).await
    }

    pub async fn trace(&mut self, world: usize, is_on: bool) -> Result<Ticket, HostError> {
        self.submit(world, Job::Trace(is_on)).await
    }

    /// Reloads a world's rules, whether or not a file has changed. The task ends once they are built.
    pub fn reload(&mut self, world: usize) -> Result<(Ticket, JoinHandle<()>), HostError> {
        let (ticket, Hosted { inbox, loader, .. }) =
            (self.next_ticket(), self.worlds[world].clone());
        let inbox = inbox.upgrade().ok_or(HostError::Stopped)?;
        Ok((ticket, tokio::spawn(async move { loader.reload(&inbox, Some(ticket)).await })))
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
        let inbox = self.worlds[world].inbox.upgrade().ok_or(HostError::Stopped)?;
        inbox.send((Some(ticket), job)).await.map(|()| ticket).map_err(|_| HostError::Stopped)
    }

    fn next_ticket(&mut self) -> Ticket {
        self.last_ticket.number += 1;
        self.last_ticket
    }
}
