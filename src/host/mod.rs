//! Runs worlds: a thread, a scheduler and a file watcher for each, and one committer for all.

mod backlog;
mod client;
mod clock;
mod committer;
pub mod http;
mod job;
mod loader;
pub mod metrics;
mod outlets;
mod scheduler;
pub mod signals;
mod stored;
mod subscribers;
mod tables;
pub mod watcher;

use std::sync::Arc;

pub use backlog::Outage;
pub use client::{Client, Guest, Hosted};
pub use clock::ClockKind;
use committer::{Committer, Served};
pub use job::{HostError, Options, Output, Ticket};
use job::{Inbox, Job};
use loader::Loader;
pub use loader::{Plan, on_script_thread};
use outlets::Outlets;
use scheduler::Scheduler;
use stored::Stored;
use subscribers::Subscribers;
use tables::TableScheduler;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

use crate::engine::{Engine, LoadedRules, SavedWorld, Seeds, Watched};
use crate::limits;
use crate::message::{Problem, UserId};
use crate::protocol::{Event, Note, Outcome, Subscription};
use crate::store::{Store, StoreError, WorldId};
use crate::world::{Accounts, WorldKind};

pub struct Host {
    inboxes: Vec<Inbox>,
    watchers: Vec<JoinHandle<()>>,
    committer: JoinHandle<Result<Store, StoreError>>,
}

impl Host {
    /// Starts every world, or none. There is a client for each subscription.
    pub async fn start(
        mut store: Store,
        plans: Vec<Plan>,
        options: Options,
        subscriptions: Vec<Subscription>,
        admins: Vec<UserId>,
    ) -> Result<(Host, Vec<Client>), HostError> {
        let accounts = Accounts::new(store.accounts().await?, admins);
        let (senders, streams): (Vec<_>, Vec<_>) =
            subscriptions.iter().map(|_| mpsc::channel(limits::QUEUED_EVENTS)).unzip();
        let subscribers = Subscribers::new(subscriptions.into_iter().zip(senders).collect());
        let mut started = Vec::new();
        for (world, plan) in plans.into_iter().enumerate() {
            let id = store.world(&plan.name).await?;
            let seeds = Seeds {
                date: options.date.unwrap_or_else(|| options.clock.date()),
                dice: options.seed.map_or_else(getrandom::u64, Ok)?,
                tokens: getrandom::u64()?,
            };
            let (owed, loader) =
                (store.owed_erasures(&plan.name).await?, Arc::new(Loader::new(plan)));
            let watched = subscribers.watched(world);
            let engine = start_engine(&store, id, &loader, &accounts, seeds, watched).await?;
            started.push((id, engine, loader, owed));
        }
        let last_notice = store.last_notice().await?;

        let ((commits, to_commit), backlog) = (mpsc::unbounded_channel(), watch::Sender::default());
        let (mut inboxes, mut watchers, mut served, mut worlds) = (vec![], vec![], vec![], vec![]);
        for (world, (id, (engine, greeting), loader, owed)) in started.into_iter().enumerate() {
            let (inbox, jobs) = mpsc::channel(limits::QUEUED_JOBS + owed.len());
            // The inbox has room for them.
            owed.into_iter().for_each(|erasure| _ = inbox.try_send((None, Job::Erase(erasure))));
            let outlets = Outlets {
                world,
                commits: commits.clone(),
                backlog: backlog.clone(),
                subscribers: subscribers.clone(),
                metrics: options.metrics,
                rules: watch::Sender::new(engine.sources().clone()),
                translations: watch::Sender::new(engine.translations().clone()),
            };
            let (name, reader) = (loader.plan.name.clone(), store.reader());
            let stored = Stored { name, id, reader, backlog: backlog.subscribe() };
            worlds.push(Hosted {
                inbox: inbox.downgrade(),
                loader: loader.clone(),
                stored: stored.clone(),
                rules: outlets.rules.subscribe(),
                translations: outlets.translations.subscribe(),
            });
            let (runtime, own) = (tokio::runtime::Handle::current(), inbox.downgrade());
            // Nothing joins the thread: the committer ends when all of them let go of its queue.
            drop(on_script_thread(move || match engine.kind() {
                WorldKind::Shared => runtime.block_on(
                    Scheduler::new(engine, options, outlets, stored, own).run(greeting, jobs),
                ),
                WorldKind::Tables => runtime.block_on(
                    TableScheduler::new(engine, options, outlets, stored).run(greeting, jobs),
                ),
            }));
            watchers.extend(
                options.watch.then(|| tokio::spawn(watcher::watch(loader.clone(), inbox.clone()))),
            );
            served.push(Served { id, name: loader.plan.name.clone(), inbox: inbox.downgrade() });
            inboxes.push(inbox);
        }
        let clients = streams.into_iter().enumerate().map(|(client, stream)| Client {
            worlds: worlds.clone(),
            last_ticket: Ticket { client, number: 0 },
            stream,
            outage: Outage(backlog.subscribe()),
            accounts: accounts.clone(),
        });
        let clients = clients.collect();
        let committer = Committer {
            store,
            worlds: served,
            accounts,
            subscribers,
            backlog,
            last_notice,
            metrics: options.metrics,
        };
        Ok((Host { inboxes, watchers, committer: tokio::spawn(committer.run(to_commit)) }, clients))
    }

    /// Saves the clock and finishes the commits in hand. Meanwhile each client must read on to the
    /// end of its stream, or have stopped listening.
    pub async fn stop(self) -> Result<Store, HostError> {
        drop(self.inboxes);
        self.watchers.iter().for_each(JoinHandle::abort);
        Ok(self.committer.await.map_err(|_| HostError::Stopped)??)
    }
}

/// Starts under the rules on disk, or failing that under the last that loaded.
async fn start_engine(
    store: &Store,
    world: WorldId,
    loader: &Loader,
    accounts: &Accounts,
    seeds: Seeds,
    watched: Watched,
) -> Result<(Engine, Outcome), HostError> {
    let (built, saved) = tokio::join!(loader.load(), store.load_warm(world));
    let with_accounts = |saved| SavedWorld { accounts: accounts.clone(), ..saved };
    let saved = with_accounts(saved?);
    let problems =
        match on_script_thread(move || Engine::start(built?, saved, seeds, watched)).await? {
            Ok(started) => return Ok(started),
            Err(problems) => problems,
        };
    let Some(sources) = store.ruleset(world).await? else { return Err(HostError::Rules(problems)) };
    let saved = with_accounts(store.load_warm(world).await?);
    let start =
        move || Engine::start(LoadedRules::build(Arc::new(sources))?, saved, seeds, watched);
    let Ok((engine, mut outcome)) = on_script_thread(start).await? else {
        return Err(HostError::Rules(problems));
    };
    let causes: Vec<String> = problems.iter().map(Problem::to_string).collect();
    tracing::warn!("{} {}", Note::RunningLastRules, causes.join("; "));
    outcome.events.push(Event::Note(Note::RunningLastRules));
    outcome.events.extend(problems.into_iter().map(Event::Problem));
    Ok((engine, outcome))
}
