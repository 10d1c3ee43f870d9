//! The one writer of a world of tables: it hands each step to a lane, and commits what comes back.

use std::sync::Arc;

use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::idle::IdleTables;
use super::lanes::{Lanes, Ran};
use super::queues::Queues;
use super::task::{Task, Work};
use crate::engine::Engine;
use crate::host::clock::{Clock, ClockKind};
use crate::host::committer::Commit;
use crate::host::job::{Job, Options, Ticket};
use crate::host::outlets::{Outlets, dating, noting, unavailable};
use crate::host::stored::Stored;
use crate::limits;
use crate::message::{Problem, phrase};
use crate::protocol::{Event, Fetched, Note, Outcome, Refusal, Request};
use crate::store::{Erasure, Ledger, StoreError, Tables};
use crate::world::{Moment, Realm};

type Loaded = (Arc<str>, Result<Option<Realm>, StoreError>);

pub struct TableScheduler {
    /// Holds the tables that are in memory and in no lane.
    engine: Engine,
    out: Outlets,
    stored: Stored,
    options: Options,
    /// Only for the date.
    clock: Clock,
    queues: Queues,
    lanes: Lanes,
    idle: IdleTables,
    /// How many commits must be written before the database has every table that has left memory.
    commits_of_the_departed: u64,
    loading: JoinSet<Loaded>,
    fetching: JoinSet<(Task, Result<Fetched, StoreError>)>,
    /// The tasks whose tables wait for a large commit, each with whether it has succeeded.
    writing: JoinSet<(Task, bool)>,
    visits: (mpsc::UnboundedSender<Task>, mpsc::UnboundedReceiver<Task>),
    catching_up: JoinSet<bool>,
    erasing: JoinSet<(Erasure, bool)>,
}

impl TableScheduler {
    pub fn new(engine: Engine, options: Options, out: Outlets, stored: Stored) -> Self {
        let mut idle = IdleTables::new(options.table_idle);
        engine.tables().into_iter().for_each(|table| idle.insert(table));
        let (queues, lanes, loading, fetching, writing, catching_up, erasing) = Default::default();
        let visits = mpsc::unbounded_channel();
        TableScheduler {
            engine,
            out,
            stored,
            options,
            clock: Clock::new(options.clock, Moment(0), options.date),
            queues,
            lanes,
            idle,
            commits_of_the_departed: 0,
            loading,
            fetching,
            writing,
            visits,
            catching_up,
            erasing,
        }
    }

    pub async fn run(mut self, greeting: Outcome, mut jobs: mpsc::Receiver<(Option<Ticket>, Job)>) {
        self.out.commit_with_rules(&mut self.engine, None, greeting);
        self.follow_rules();
        let (mut backlogs, mut is_open) = (self.out.backlog.subscribe(), true);
        loop {
            let backlog = *backlogs.borrow_and_update();
            let has_work = self.queues.count() > 0 || !self.erasing.is_empty();
            if !is_open && (!has_work || backlog.is_stalled) {
                return;
            }
            let may_run = backlog.has_room_for_job();
            self.dispatch(may_run);
            let takes_jobs = backlog.is_stalled || self.queues.count() < limits::QUEUED_JOBS;
            let departure = self.idle.next_departure();
            let is_held_up = !may_run || !takes_jobs || !is_open;
            tokio::select! {
                biased;
                () = self.out.commits.closed() => return,
                ran = self.lanes.next(self.engine.rules()) => match ran {
                    Ok(Some(ran)) => self.conclude(ran),
                    Ok(None) => {}
                    Err(_) => return,
                },
                Some(Ok(loaded)) = self.loading.join_next() => self.admit(loaded).await,
                Some(Ok((task, fetched))) = self.fetching.join_next() => self.retry(task, fetched).await,
                Some(Ok((task, has_succeeded))) = self.writing.join_next() => self.end(task, has_succeeded),
                Some(visit) = self.visits.1.recv() => self.queues.push(visit),
                Some(Ok(has_succeeded)) = self.catching_up.join_next() => {
                    let outcome = self.engine.end_sweep(has_succeeded);
                    self.commit(None, outcome, Ledger::default());
                }
                // One that has failed stays owed, and is tried again at the next start.
                Some(Ok((erasure, has_succeeded))) = self.erasing.join_next() => {
                    let erasures_done = Vec::from_iter(has_succeeded.then_some(erasure));
                    self.commit(None, Outcome::default(), Ledger { erasures_done, ..Ledger::default() });
                }
                job = jobs.recv(), if is_open && takes_jobs => match job {
                    Some((ticket, job)) if self.out.turn_away(ticket, &job).await => {}
                    Some((ticket, job)) => self.take(ticket, job),
                    None => {
                        is_open = false;
                        self.catching_up = JoinSet::new();
                    }
                },
                _ = backlogs.changed(), if is_held_up => {}
                () = sleep_until(departure.unwrap_or_else(Instant::now)), if departure.is_some() => {}
            }
        }
    }

    fn take(&mut self, ticket: Option<Ticket>, job: Job) {
        let (table, work) = match job {
            Job::Command(request, ledger) | Job::Retry(request, ledger, _) => {
                (request.table.clone(), Work::Command(request, ledger))
            }
            Job::Query(request) if request.is_of_the_world() => {
                self.engine.set_date(self.clock.date(), Moment(0));
                let outcome = self.engine.query(&request);
                return self.commit(ticket, outcome, Ledger::default());
            }
            Job::Query(request) => (request.table.clone(), Work::Query(request)),
            Job::Record(ledger) => return self.commit(ticket, Outcome::default(), ledger),
            Job::Erase(erasure) => return self.erase(erasure, Realm::SHARED.into()),
            Job::Trace(is_on) => {
                self.engine.watched.traces = is_on;
                return self.commit(ticket, Outcome::default(), Ledger::default());
            }
            Job::Date(new) => {
                let outcome = dating(&self.engine, &mut self.clock, new);
                return self.commit(ticket, outcome, Ledger::default());
            }
            Job::Wait(length) => {
                self.clock.set_date(self.clock.date() + length);
                return self.commit(ticket, noting(Note::TablesIgnoreRealTime), Ledger::default());
            }
            Job::Reload(built) => {
                self.engine.set_date(self.clock.date(), Moment(0));
                if self.out.reload(&mut self.engine, ticket, built) {
                    self.follow_rules();
                }
                return;
            }
        };
        self.queues.push(Task::new(table, ticket, work));
    }

    /// Has the lanes, and the tables that are not in memory, follow the engine's rules.
    fn follow_rules(&mut self) {
        self.lanes.use_rules(self.engine.rules(), self.options.clock == ClockKind::Real);
        self.catching_up = JoinSet::new();
        if let Some(edition) = self.engine.lineage().laggards_before() {
            let (tables, visits) = (Tables::Before(edition), self.visits.0.clone());
            self.catching_up.spawn(self.stored.clone().sweep(tables, Realm::SHARED.into(), visits));
        }
    }

    /// `done` is a table that has erased the user already.
    fn erase(&mut self, erasure: Erasure, done: Arc<str>) {
        let tables = Tables::PlayedBy(erasure.user.clone());
        let sweep = self.stored.clone().sweep(tables, done, self.visits.0.clone());
        self.erasing.spawn(async { (erasure, sweep.await) });
    }

    fn dispatch(&mut self, may_run: bool) {
        for table in self.queues.take_woken() {
            if self.engine.holds(&table) {
                self.idle.remove(&table);
                self.queues.line_up(table);
                continue;
            }
            let (stored, commits) = (self.stored.clone(), self.commits_of_the_departed);
            self.loading.spawn(async move { (table.clone(), stored.table(&table, commits).await) });
        }
        while may_run
            && self.lanes.has_room()
            && let Some(task) = self.queues.next()
        {
            self.engine.set_date(self.clock.date(), Moment(0));
            self.lanes.start(&mut self.engine, task);
        }
        while let Some(table) = self.idle.next_to_leave() {
            self.engine.release(&table);
            self.commits_of_the_departed = self.out.backlog.borrow().submitted();
        }
    }

    async fn admit(&mut self, (table, loaded): Loaded) {
        let error = match loaded {
            Ok(realm) => {
                realm.into_iter().for_each(|realm| self.engine.admit(realm));
                return self.queues.line_up(table);
            }
            Err(error) => error,
        };
        tracing::error!(world = %self.stored.name, "cannot load the table {table}: {error}");
        for task in self.queues.drain(&table) {
            self.give_up(task, &error).await;
        }
    }

    async fn retry(&mut self, mut task: Task, fetched: Result<Fetched, StoreError>) {
        match fetched {
            Ok(fetched) => {
                task.fetched.push(fetched);
                self.queues.put_back(task);
            }
            Err(error) => {
                self.finish(&task);
                self.give_up(task, &error).await;
            }
        }
    }

    async fn give_up(&mut self, Task { ticket, work, .. }: Task, error: &StoreError) {
        let outcome = match work {
            Work::Command(request, _) => unloadable(&request, error),
            Work::Query(request) => unloadable(&request, error),
            Work::Visit { .. } => return,
        };
        self.out.publish(ticket, outcome).await;
    }

    fn finish(&mut self, task: &Task) {
        if self.engine.holds(&task.table) && task.user().is_some() {
            self.idle.note_use(&task.table);
        }
        if self.queues.finish(task) && self.engine.holds(&task.table) {
            self.idle.insert(task.table.clone());
        }
    }

    fn conclude(&mut self, Ran { engine, mut task, outcome }: Ran) {
        self.engine.take_back(engine).into_iter().for_each(|vm| self.lanes.give_back(vm));
        if let Some(wanted) = outcome.wanted() {
            let fetch = self.stored.clone().fetch(wanted.clone());
            self.fetching.spawn(async move { (task, fetch.await) });
            // The table may have caught up meanwhile, and have something to say of that.
            return self.commit(None, outcome.events.into_iter().collect(), Ledger::default());
        }
        let mut ledger = match &mut task.work {
            Work::Command(_, ledger) => std::mem::take(ledger),
            Work::Query(_) | Work::Visit { .. } => Ledger::default(),
        };
        let erasure = |user| Erasure { world: self.stored.name.clone(), user };
        let begun: Vec<_> = outcome.events.erased().cloned().map(erasure).collect();
        ledger.erasures_owed.extend(begun.clone());
        let has_succeeded = !outcome.is_refused();
        let commit = Commit { ledger, ..self.out.collect(&mut self.engine, task.ticket, outcome) };
        let is_large = commit.changes.rows() > limits::CHANGES_IN_PASSING;
        self.out.send(commit);
        begun.into_iter().for_each(|erasure| self.erase(erasure, task.table.clone()));
        if is_large {
            let stored = self.stored.clone();
            self.writing.spawn(async move {
                stored.all_written().await;
                (task, has_succeeded)
            });
        } else {
            self.end(task, has_succeeded);
        }
    }

    fn end(&mut self, task: Task, has_succeeded: bool) {
        self.finish(&task);
        if let Work::Visit { succeeded, .. } = task.work {
            _ = succeeded.send(has_succeeded);
        }
    }

    fn commit(&mut self, ticket: Option<Ticket>, outcome: Outcome, ledger: Ledger) {
        self.out.commit(&mut self.engine, ticket, outcome, ledger);
    }
}

fn unloadable<Body>(request: &Request<Body>, error: &StoreError) -> Outcome {
    if !matches!(error, StoreError::Damaged(_)) {
        return unavailable(request);
    }
    let text = phrase!("What is stored of this table cannot be read. The admins have been told.");
    let mut outcome = Outcome::refusing(request, Refusal::Fault, text);
    let cause = format!("the table {} cannot be loaded: {error}", request.table);
    outcome.events.push(Event::Problem(Problem::new("database", None, cause)));
    outcome
}
