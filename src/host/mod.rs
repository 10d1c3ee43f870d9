//! Runs a world: its thread, its scheduler, its committer and its file watcher.

mod committer;
mod config;
mod loader;
mod scheduler;
mod watcher;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tokio::sync::mpsc;
use tokio::task::JoinHandle;

pub use config::{Config, DEFAULT_CYCLE};
pub use loader::{Plan, Spec};
pub use scheduler::ClockKind;

use crate::engine::{Engine, Game, Seeds};
use crate::limits;
use crate::message::{Outcome, Problem, Request};
use crate::store::{Store, StoreError, WorldId};
use crate::world::Millis;
use committer::Committer;
use loader::{Loader, on_script_thread};
use scheduler::Scheduler;

#[derive(Clone, Copy)]
pub struct Options {
    pub clock: ClockKind,
    /// For the dice of a new world. None takes one from the operating system.
    pub seed: Option<u64>,
    /// Whether saving a file reloads the rules.
    pub watch: bool,
}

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

/// Matches an event to the job that caused it.
pub type Ticket = u64;

/// An outcome whose changes are in the database.
pub struct Event {
    /// None for what happens unasked.
    pub ticket: Option<Ticket>,
    pub outcome: Outcome,
}

pub enum Job {
    Request(Request),
    /// Move real time on, running all that falls due.
    Wait(Millis),
    Reload(Result<Arc<Game>, Vec<Problem>>),
}

type Inbox = mpsc::Sender<(Option<Ticket>, Job)>;

pub struct Host {
    inbox: Inbox,
    events: mpsc::Receiver<Event>,
    loader: Arc<Loader>,
    watcher: Option<JoinHandle<()>>,
    committer: JoinHandle<Result<Store, StoreError>>,
    last_ticket: Ticket,
}

impl Host {
    /// Starts a world. What its start has to say comes as the event of the returned ticket.
    pub async fn start(
        mut store: Store,
        plan: Plan,
        options: Options,
    ) -> Result<(Host, Ticket), HostError> {
        let world = store.world(&plan.name).await?;
        let seeds = Seeds {
            dice: options.seed.map_or_else(getrandom::u64, Ok)?,
            tokens: getrandom::u64()?,
        };
        let loader = Arc::new(Loader::new(plan));
        let (engine, greeting) = start_engine(&mut store, world, &loader, seeds).await?;

        let (inbox, jobs) = mpsc::channel(limits::QUEUED_JOBS);
        let (commits, to_commit) = mpsc::channel(limits::QUEUED_COMMITS);
        let (speaker, events) = mpsc::channel(limits::QUEUED_EVENTS);
        let stalled = Arc::new(AtomicBool::new(false));
        let name = loader.plan.name.clone();
        let committer =
            Committer { store, world, name, events: speaker.clone(), stalled: stalled.clone() };
        let scheduler = Scheduler::new(engine, options.clock, commits, speaker, stalled);
        let (runtime, ticket) = (tokio::runtime::Handle::current(), 1);
        // Nothing joins the thread: the committer ends when the thread lets go of its queue.
        drop(on_script_thread(move || runtime.block_on(scheduler.run((ticket, greeting), jobs))));
        let watcher =
            options.watch.then(|| tokio::spawn(watcher::watch(loader.clone(), inbox.clone())));
        let committer = tokio::spawn(committer.run(to_commit));
        Ok((Host { inbox, events, loader, watcher, committer, last_ticket: ticket }, ticket))
    }

    pub async fn submit(&mut self, job: Job) -> Result<Ticket, HostError> {
        self.last_ticket += 1;
        self.inbox.send((Some(self.last_ticket), job)).await.map_err(|_| HostError::Stopped)?;
        Ok(self.last_ticket)
    }

    /// Reloads the rules, whether or not a file has changed.
    pub async fn reload(&mut self) -> Result<Ticket, HostError> {
        self.last_ticket += 1;
        self.loader.reload(&self.inbox, Some(self.last_ticket)).await;
        Ok(self.last_ticket)
    }

    /// Events come in the order of their commits.
    pub async fn next_event(&mut self) -> Result<Event, HostError> {
        self.events.recv().await.ok_or(HostError::Stopped)
    }

    /// Saves the clock and finishes the commits in hand. Returns the store, and the events not yet read.
    pub async fn stop(self) -> Result<(Store, Vec<Event>), HostError> {
        let Host { inbox, mut events, watcher, committer, .. } = self;
        watcher.inspect(JoinHandle::abort);
        drop(inbox);
        let mut unread = Vec::new();
        while let Some(event) = events.recv().await {
            unread.push(event);
        }
        Ok((committer.await.map_err(|_| HostError::Stopped)??, unread))
    }
}

/// Starts under the rules on disk, or failing that under the last that loaded.
async fn start_engine(
    store: &mut Store,
    world: WorldId,
    loader: &Loader,
    seeds: Seeds,
) -> Result<(Engine, Outcome), HostError> {
    let saved = store.load(world).await?;
    let built = loader.load().await;
    let problems = match on_script_thread(move || Engine::start(built?, saved, seeds)).await? {
        Ok(started) => return Ok(started),
        Err(problems) => problems,
    };
    let Some(sources) = store.ruleset(world).await? else { return Err(HostError::Rules(problems)) };
    let saved = store.load(world).await?;
    let started =
        on_script_thread(move || Engine::start(Game::build(Arc::new(sources))?, saved, seeds))
            .await?;
    let Ok((engine, mut outcome)) = started else { return Err(HostError::Rules(problems)) };
    let warning = "The rules on disk do not load, so the last ones that did are running.";
    tracing::warn!(
        "{warning} {}",
        problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("; ")
    );
    outcome.absorb(Outcome { problems, notes: vec![warning.into()], ..Outcome::default() });
    Ok((engine, outcome))
}
