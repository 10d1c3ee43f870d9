//! The one task that holds the studio's client. It passes the pages' calls on, and always reads
//! what the host sends, so that the host never waits for a browser.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::failure::{Failure, Result};
use super::lock;
use super::monitor::{self, Monitor};
use crate::engine::LoadedRules;
use crate::host::{Client, Guest, HostError, Hosted, Output, Ticket};
use crate::limits;
use crate::protocol::{
    Addresses, Command, Fetched, Outcome, Query, Reply, Request, Subscription, Topic, Wanted,
};
use crate::rules::Sources;
use crate::store::Ledger;
use crate::world::{Accounts, Date, HistoryEntry, HistoryFilter, HistorySubject};

/// How long a page waits for a host that is restarting, and for an answer.
const RESTART: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_mins(2);

pub enum Call {
    Command(Request<Command>),
    Query(Request<Query>),
    Record(Vec<HistoryEntry>),
    Date,
    Reload,
}

type Asked = (usize, Call, oneshot::Sender<Outcome>);

/// What the studio has of a host that is running.
pub struct Running {
    pub worlds: Vec<Arc<Followed>>,
    pub accounts: Accounts,
}

pub struct Followed {
    pub position: usize,
    pub hosted: Hosted,
    pub monitor: Mutex<Monitor>,
    /// The world's rules in a VM of the studio's own, once a page has needed them.
    pub rulebook: tokio::sync::Mutex<Option<LoadedRules>>,
}

pub struct Hub {
    calls: mpsc::Sender<Asked>,
    running: watch::Receiver<Option<Arc<Running>>>,
}

impl Hub {
    pub fn start() -> (Hub, Guest) {
        let ((calls, mut asked), (clients, mut hosts)) =
            (mpsc::channel(1), mpsc::unbounded_channel());
        let (publish, running) = watch::channel(None);
        tokio::spawn(async move {
            while let Some(client) = hosts.recv().await {
                let running = Arc::new(Running::of(&client));
                publish.send_replace(Some(running.clone()));
                // It ends when its host does.
                _ = serve(client, &running, &mut asked).await;
                publish.send_replace(None);
            }
        });
        let subscription = Subscription {
            hears: Addresses::none(),
            is_present: Addresses::none(),
            topics: vec![Topic::Problems, Topic::Activity, Topic::Replies],
        };
        (Hub { calls, running }, Guest { subscription, clients })
    }

    pub async fn host(&self) -> Result<Arc<Running>> {
        let mut running = self.running.clone();
        let seen = timeout(RESTART, running.wait_for(Option::is_some)).await;
        let host = seen.ok().and_then(|seen| seen.ok()?.clone());
        host.ok_or_else(|| {
            Failure::unavailable("No world is running here. The host is starting, or is a standby.")
        })
    }

    pub async fn call(&self, world: &Followed, call: Call) -> Result<Outcome> {
        let (answer, answered) = oneshot::channel();
        let ask = async {
            self.calls.send((world.position, call, answer)).await.ok()?;
            answered.await.ok()
        };
        let outcome = timeout(PATIENCE, ask).await.ok().flatten();
        outcome.ok_or_else(|| {
            Failure::unavailable("The world has not answered. Look before you try again.")
        })
    }

    pub async fn date(&self, world: &Followed) -> Result<Date> {
        match self.call(world, Call::Date).await?.result {
            Ok(Reply::Date(date)) => Ok(date),
            _ => Err(Failure::unexpected()),
        }
    }

    pub async fn record(&self, world: &Followed, entries: Vec<HistoryEntry>) -> Result<()> {
        self.call(world, Call::Record(entries)).await.map(drop)
    }
}

impl Followed {
    pub fn name(&self) -> &str {
        &self.hosted.stored.name
    }

    /// The rules that it runs under.
    pub fn sources(&self) -> Arc<Sources> {
        self.hosted.rules.borrow().clone()
    }

    /// Newest first.
    pub async fn history(&self, filter: HistoryFilter) -> Result<Vec<HistoryEntry>> {
        let fetched = self.hosted.stored.clone().fetch(Wanted::History(filter)).await?;
        let Fetched::History(_, entries) = fetched else { return Ok(Vec::new()) };
        Ok(entries.to_vec())
    }

    async fn recall_deaths(self: Arc<Self>) {
        let about = HistorySubject::Kind(HistoryEntry::DIED.into());
        let filter = HistoryFilter { about, before: None, limit: limits::DEATHS_PLOTTED };
        let deaths = self.history(filter).await.unwrap_or_default();
        deaths.iter().for_each(|death| lock(&self.monitor).note_death(death));
    }
}

impl Running {
    fn of(client: &Client) -> Self {
        let worlds = client.worlds.iter().cloned().enumerate().map(|(position, hosted)| {
            let (monitor, rulebook) = Default::default();
            let world = Arc::new(Followed { position, hosted, monitor, rulebook });
            tokio::spawn(world.clone().recall_deaths());
            world
        });
        Running { worlds: worlds.collect(), accounts: client.accounts.clone() }
    }
}

async fn serve(
    mut client: Client,
    running: &Running,
    asked: &mut mpsc::Receiver<Asked>,
) -> std::result::Result<(), HostError> {
    let mut waiting = FxHashMap::<Ticket, oneshot::Sender<Outcome>>::default();
    let mut samples = interval(monitor::SAMPLE_EVERY);
    samples.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        tokio::select! {
            output = client.next() => {
                let Output { world, ticket, outcome } = output?;
                lock(&running.worlds[world].monitor).follow(&outcome);
                if let Some(page) = ticket.and_then(|ticket| waiting.remove(&ticket)) {
                    _ = page.send(outcome);
                }
            }
            Some((world, call, page)) = asked.recv(), if waiting.len() < limits::STUDIO_REQUESTS => {
                if !page.is_closed() && world < running.worlds.len() {
                    waiting.insert(submit(&mut client, world, call).await?, page);
                }
            }
            _ = samples.tick() => running.worlds.iter().for_each(|it| lock(&it.monitor).sample()),
        }
    }
}

async fn submit(
    client: &mut Client,
    world: usize,
    call: Call,
) -> std::result::Result<Ticket, HostError> {
    match call {
        Call::Command(request) => client.command(world, request, Ledger::default()).await,
        Call::Query(request) => client.query(world, request).await,
        Call::Record(history) => {
            client.record(world, Ledger { history, ..Ledger::default() }).await
        }
        Call::Date => client.date(world, None).await,
        Call::Reload => Ok(client.reload(world)?.0),
    }
}
