//! Runs worlds: a thread, a scheduler and a file watcher for each, and one committer for all.

mod backlog;
mod client;
mod clock;
mod committer;
pub mod http;
mod job;
mod loader;
pub mod metrics;
mod scheduler;
mod subscribers;
pub mod watcher;

use std::sync::Arc;

pub use backlog::Outage;
pub use client::Client;
pub use clock::ClockKind;
use committer::{Committer, Served};
pub use job::{HostError, Output, Ticket};
use job::{Inbox, Job};
pub use loader::Plan;
use loader::{Loader, on_script_thread};
use scheduler::{Outlets, Scheduler};
use subscribers::Subscribers;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;

use crate::engine::{Engine, LoadedRules, Seeds, Watched};
use crate::limits;
use crate::message::Problem;
use crate::protocol::{Event, Note, Outcome, Subscription};
use crate::store::{Store, StoreError, WorldId};

#[derive(Clone, Copy)]
pub struct Options {
    pub clock: ClockKind,
    /// For the dice of a new world. None takes one from the operating system.
    pub seed: Option<u64>,
    /// Whether saving a file reloads the rules.
    pub watch: bool,
}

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
    ) -> Result<(Host, Vec<Client>), HostError> {
        let (senders, streams): (Vec<_>, Vec<_>) =
            subscriptions.iter().map(|_| mpsc::channel(limits::QUEUED_EVENTS)).unzip();
        let subscribers = Subscribers::new(subscriptions.into_iter().zip(senders).collect());
        let mut started = Vec::new();
        for (world, plan) in plans.into_iter().enumerate() {
            let id = store.world(&plan.name).await?;
            let seeds = Seeds {
                dice: options.seed.map_or_else(getrandom::u64, Ok)?,
                tokens: getrandom::u64()?,
            };
            let (owed, loader) =
                (store.owed_erasures(&plan.name).await?, Arc::new(Loader::new(plan)));
            let engine =
                start_engine(&store, id, &loader, seeds, subscribers.watched(world)).await?;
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
            };
            let scheduler = Scheduler::new(engine, options.clock, outlets);
            let runtime = tokio::runtime::Handle::current();
            // Nothing joins the thread: the committer ends when all of them let go of its queue.
            drop(on_script_thread(move || runtime.block_on(scheduler.run(greeting, jobs))));
            watchers.extend(
                options.watch.then(|| tokio::spawn(watcher::watch(loader.clone(), inbox.clone()))),
            );
            served.push(Served { id, name: loader.plan.name.clone(), inbox: inbox.downgrade() });
            worlds.push((inbox.downgrade(), loader));
            inboxes.push(inbox);
        }
        let clients = streams.into_iter().enumerate().map(|(client, stream)| Client {
            worlds: worlds.clone(),
            last_ticket: Ticket { client, number: 0 },
            stream,
            outage: Outage(backlog.subscribe()),
        });
        let clients = clients.collect();
        let committer = Committer { store, worlds: served, subscribers, backlog, last_notice };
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
    seeds: Seeds,
    watched: Watched,
) -> Result<(Engine, Outcome), HostError> {
    let saved = store.load(world).await?;
    let built = loader.load().await;
    let problems =
        match on_script_thread(move || Engine::start(built?, saved, seeds, watched)).await? {
            Ok(started) => return Ok(started),
            Err(problems) => problems,
        };
    let Some(sources) = store.ruleset(world).await? else { return Err(HostError::Rules(problems)) };
    let saved = store.load(world).await?;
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

/// Resolves on SIGINT or SIGTERM.
pub async fn stop_signal() {
    #[cfg(unix)]
    if let Ok(mut terminate) =
        tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())
    {
        return tokio::select! {
            _ = terminate.recv() => {}
            Ok(()) = tokio::signal::ctrl_c() => {}
        };
    }
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
