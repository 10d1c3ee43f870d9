//! Commit, then speak. All the steps that are waiting share one transaction.

use std::sync::Arc;
use std::time::{Duration, Instant};

use backon::{BackoffBuilder, ExponentialBuilder};
use rustc_hash::FxHashSet;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

use super::backlog::Backlog;
use super::job::{Job, Output, WeakInbox};
use super::metrics::{Health, Metrics};
use super::subscribers::Subscribers;
use crate::engine::{Changes, Tally};
use crate::limits;
use crate::message::{Importance, UserId};
use crate::protocol::{Activity, Event};
use crate::rules::Sources;
use crate::store::{Batch, Erasure, Ledger, Notice, Store, StoreError, WorldId};
use crate::world::{Accounts, HistoryEntry};

const RETRIES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(100))
    .with_max_delay(Duration::from_secs(1))
    .without_max_times();
/// A commit that takes longer than this, and a second more for each 10,000 rows, counts as failing.
const OVERDUE: Duration = Duration::from_secs(5);
/// How often an idle committer sees whether the database is still there, and still its own.
const LOOK_EVERY: Duration = Duration::from_secs(1);

/// One step's changes, and what to say once they are safe.
pub struct Commit {
    pub changes: Changes,
    pub ruleset: Option<Arc<Sources>>,
    pub ledger: Ledger,
    pub output: Output,
    pub slice: Option<Slice>,
}

impl Commit {
    pub fn of(changes: Changes, output: Output) -> Commit {
        Commit { changes, ruleset: None, ledger: Ledger::default(), output, slice: None }
    }

    pub fn weight(&self) -> Backlog {
        let slices = self.slice.is_some().into();
        Backlog { commits: 1, records: self.changes.rows(), slices, ..Backlog::default() }
    }
}

/// A part of a batch of due work.
pub struct Slice {
    pub tally: Tally,
    pub fell_due: Instant,
    pub lag: Duration,
    pub is_last: bool,
}

/// The batch of due work under way, for its line in the log.
struct Progress {
    tally: Tally,
    rows: usize,
    fell_due: Instant,
}

pub struct Served {
    pub id: WorldId,
    pub name: String,
    pub inbox: WeakInbox,
}

pub struct Committer {
    pub store: Store,
    pub worlds: Vec<Served>,
    pub accounts: Accounts,
    pub last_notice: i64,
    pub subscribers: Subscribers,
    pub backlog: watch::Sender<Backlog>,
    pub metrics: &'static Metrics,
}

impl Committer {
    pub async fn run(
        mut self,
        mut commits: mpsc::UnboundedReceiver<Commit>,
    ) -> Result<Store, StoreError> {
        self.metrics.set_health(Health::Running);
        let mut waiting = Vec::new();
        let mut progress: Vec<_> = self.worlds.iter().map(|_| None).collect();
        let mut starting: FxHashSet<usize> = (0..self.worlds.len()).collect();
        while timeout(LOOK_EVERY, commits.recv_many(&mut waiting, limits::QUEUED_COMMITS)).await
            != Ok(0)
        {
            let (mut batch, mut after, mut weight) =
                (Batch::default(), Vec::new(), Backlog::default());
            for commit in waiting.drain(..) {
                weight.add(commit.weight());
                let Commit { mut changes, ruleset, mut ledger, mut output, slice } = commit;
                changes.history.append(&mut ledger.history);
                let deaths = changes.history.iter().filter(|it| &*it.kind == HistoryEntry::DIED);
                let deaths = deaths.map(|it| Event::Activity(Activity::Died(it.clone().into())));
                output.outcome.events.extend(deaths);
                let (world, rows) = (&self.worlds[output.world], changes.rows());
                // As they stand now, since the commits of two worlds may have passed each other.
                let amended = changes.accounts.iter();
                batch.accounts.extend(amended.map(|user| (user.clone(), self.accounts.of(user))));
                batch.add(world.id, changes, ruleset);
                batch.ledger.absorb(ledger);
                let erasure = |user| Erasure { world: world.name.clone(), user };
                batch
                    .ledger
                    .erasures_begun
                    .extend(output.outcome.events.erased().cloned().map(erasure));
                self.store_important(&mut output, &mut batch.ledger);
                after.push((output, slice, rows));
            }
            // A database that has never taken a write is set up wrongly, and waiting will not mend it.
            let gives_up = |error: &StoreError| {
                commits.is_closed() || (!starting.is_empty() && error.is_unwritable())
            };
            self.write(&batch, gives_up).await?;
            self.backlog.send_modify(|backlog| backlog.remove(weight));
            self.pass_on(&batch.ledger.erasures_begun);
            for (mut output, slice, rows) in after {
                starting.remove(&output.world);
                let (name, progress) =
                    (&self.worlds[output.world].name, &mut progress[output.world]);
                let ended = slice.and_then(|it| account(self.metrics, name, progress, it, rows));
                output.outcome.events.extend(ended.map(Event::Activity));
                self.speak(output).await;
            }
        }
        Ok(self.store)
    }

    /// Tries until it works, another host has taken over, or this one gives up.
    async fn write(
        &mut self,
        batch: &Batch,
        gives_up: impl Fn(&StoreError) -> bool,
    ) -> Result<(), StoreError> {
        let (mut pauses, backlog, metrics) = (RETRIES.build(), &self.backlog, self.metrics);
        let overdue = OVERDUE + Duration::from_micros(100 * batch.rows() as u64);
        loop {
            let (start, mut commit) = (Instant::now(), std::pin::pin!(self.store.commit(batch)));
            let committed = match timeout(overdue, &mut commit).await {
                Ok(committed) => committed,
                Err(_) => {
                    set_stalled(backlog, metrics, Some(&"the database is slow to answer"));
                    commit.await
                }
            };
            match committed {
                Ok(()) if batch.is_empty() => {}
                Ok(()) => metrics.commit_seconds.observe(start.elapsed().as_secs_f64()),
                Err(error) if gives_up(&error) || matches!(error, StoreError::Replaced) => {
                    return Err(error);
                }
                Err(error) => {
                    metrics.commit_failures.inc();
                    set_stalled(backlog, metrics, Some(&error));
                    tokio::time::sleep(pauses.next().unwrap_or_default()).await;
                    continue;
                }
            }
            set_stalled(backlog, metrics, None);
            return Ok(());
        }
    }

    /// Has the other worlds do their part now. One that cannot does it when it next starts.
    fn pass_on(&self, erasures: &[Erasure]) {
        for Erasure { world: origin, user } in erasures {
            for world in self.worlds.iter().filter(|world| world.name != *origin) {
                let job = Job::Erase(Erasure { world: world.name.clone(), user: user.clone() });
                if let Some(inbox) = world.inbox.upgrade() {
                    tokio::spawn(async move { inbox.send((None, job)).await.is_ok() });
                }
            }
        }
    }

    /// Puts the important messages for those who may be away in the outbox, one row for each chat.
    fn store_important(&mut self, output: &mut Output, ledger: &mut Ledger) {
        let events = &mut output.outcome.events;
        for event in std::mem::take(events) {
            let message = match event {
                Event::Message(message) if message.importance == Importance::Important => message,
                other => {
                    events.push(other);
                    continue;
                }
            };
            let audiences = match message.private && !message.to.is_empty() {
                true => message.to.chunks(1).collect(),
                false => vec![message.to.as_slice()],
            };
            let is_present = |to: &[UserId]| {
                !to.is_empty() && to.iter().all(|user| self.subscribers.is_present(user))
            };
            if is_present(&message.to) {
                events.push(message.into());
                continue;
            }
            for to in audiences {
                let mut copy = message.addressed_to(to.to_vec());
                if !is_present(to) {
                    self.last_notice += 1;
                    copy.stored = Some(self.last_notice);
                    let world = self.worlds[output.world].name.clone();
                    ledger.notices.push(Notice { world, message: copy.clone() });
                }
                events.push(copy.into());
            }
        }
    }

    async fn speak(&self, output: Output) {
        for line in output.outcome.events.printed() {
            tracing::info!(world = %self.worlds[output.world].name, "{}", line.escape_debug());
        }
        self.subscribers.publish(output).await;
    }
}

fn set_stalled(
    backlog: &watch::Sender<Backlog>,
    metrics: &Metrics,
    cause: Option<&(dyn std::fmt::Display + Sync)>,
) {
    let is_stalled = cause.is_some();
    if backlog.send_if_modified(|backlog| {
        std::mem::replace(&mut backlog.is_stalled, is_stalled) != is_stalled
    }) {
        metrics.set_health(if is_stalled { Health::Stalled } else { Health::Running });
        match cause {
            Some(cause) => tracing::error!("cannot commit, and will keep trying: {cause}"),
            None => tracing::info!("the database is back"),
        }
    }
}

/// Tells of the batch, if this slice is its last.
fn account(
    metrics: &Metrics,
    world: &str,
    progress: &mut Option<Progress>,
    slice: Slice,
    rows: usize,
) -> Option<Activity> {
    let batch = progress.get_or_insert(Progress {
        tally: Tally::default(),
        rows: 0,
        fell_due: slice.fell_due,
    });
    metrics.tick_lag_seconds.observe(slice.lag.as_secs_f64());
    batch.tally += slice.tally;
    batch.rows += rows;
    let Progress { tally, rows, fell_due } = progress.take_if(|_| slice.is_last)?;
    let (Tally { ticks, expiries, timers, scripts }, time) = (tally, fell_due.elapsed());
    metrics.batch_seconds.observe(time.as_secs_f64());
    metrics.batch_rows.observe(rows as f64);
    tracing::info!(%world, ticks, expiries, timers, scripts, rows, time = %format!("{time:.1?}"), "batch");
    Some(Activity::Batch { ticks, time })
}
