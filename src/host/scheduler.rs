//! The one writer of a world: it takes jobs one at a time, and runs what falls due between them.

use std::time::Duration;

use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use super::backlog::Backlog;
use super::clock::{Clock, ClockKind};
use super::committer::{Commit, Slice};
use super::job::{Job, Output, Ticket};
use super::metrics::METRICS;
use super::subscribers::Subscribers;
use crate::engine::{Changes, Engine};
use crate::message::phrase;
use crate::protocol::{Event, Note, Outcome, Refusal, Request};
use crate::store::Ledger;
use crate::world::{Moment, WorldKind};

/// How long due work runs before its changes go to be written, and how long jobs then get.
const SLICE: Duration = Duration::from_millis(6);
const SAVE_CLOCK_EVERY: Duration = Duration::from_secs(10);

/// Where a world's results go.
pub struct Outlets {
    pub world: usize,
    /// Bounded by `backlog`.
    pub commits: mpsc::UnboundedSender<Commit>,
    pub backlog: watch::Sender<Backlog>,
    /// For refusals while the database is away, which cannot queue behind commits.
    pub subscribers: Subscribers,
}

/// A `Job::Wait` under way, and all that has been said during it.
struct Wait {
    ticket: Option<Ticket>,
    until: Moment,
    outcome: Outcome,
}

pub struct Scheduler {
    engine: Engine,
    clock: Clock,
    out: Outlets,
    wait: Option<Wait>,
    /// While a batch is unfinished: when its next slice goes ahead of any job.
    next_slice: Option<Instant>,
    clock_saved: Instant,
}

impl Scheduler {
    pub fn new(engine: Engine, kind: ClockKind, out: Outlets) -> Self {
        let kind = if engine.kind() == WorldKind::Tables { ClockKind::Virtual } else { kind };
        let clock = Clock::new(kind, engine.now());
        Scheduler { engine, clock, out, wait: None, next_slice: None, clock_saved: Instant::now() }
    }

    pub async fn run(mut self, greeting: Outcome, mut jobs: mpsc::Receiver<(Option<Ticket>, Job)>) {
        self.commit_with_rules(None, greeting);
        let (mut backlogs, mut was_stalled) = (self.out.backlog.subscribe(), false);
        while !self.out.commits.is_closed() {
            let backlog = *backlogs.borrow_and_update();
            if std::mem::replace(&mut was_stalled, backlog.is_stalled) {
                // Nobody bleeds out while they cannot act.
                self.clock.set(self.engine.now());
            }
            let takes_jobs = backlog.is_stalled || backlog.has_room_for_job();
            let has_job = takes_jobs && (!jobs.is_empty() || jobs.is_closed());
            if backlog.has_room_for_slice()
                && self.next_slice.is_some_and(|turn| !has_job || turn <= Instant::now())
            {
                self.catch_up();
                continue;
            }
            let is_held_up = !takes_jobs || !backlog.has_room_for_slice();
            let job = tokio::select! {
                biased;
                job = jobs.recv(), if takes_jobs => match job {
                    Some(job) => Some(job),
                    None => break,
                },
                _ = backlogs.changed(), if is_held_up => continue,
                () = self.out.commits.closed() => break,
                () = sleep_until(self.next_wake()), if backlog.has_room_for_slice() => None,
            };
            was_stalled |= backlogs.borrow().is_stalled;
            // A command comes after what was due before it, or after one slice if that is much.
            if !was_stalled && self.next_slice.is_none() {
                self.catch_up();
            }
            let is_stalled = backlogs.borrow().is_stalled;
            match job {
                Some((ticket, job)) if is_stalled && let Some(refusal) = unavailable(&job) => {
                    let output = Output { world: self.out.world, ticket, outcome: refusal };
                    self.out.subscribers.publish(output).await;
                }
                Some((ticket, job)) => self.perform(ticket, job),
                None if !is_stalled && self.clock_saved.elapsed() >= SAVE_CLOCK_EVERY => {
                    self.commit(None, Outcome::default());
                }
                None => {}
            }
        }
        if !was_stalled {
            self.catch_up();
        }
        self.commit(None, Outcome::default());
    }

    fn next_wake(&self) -> Instant {
        let save = self.clock_saved + SAVE_CLOCK_EVERY;
        let due = self.engine.next_due().and_then(|due| self.clock.instant_of(due));
        due.map_or(save, |due| due.min(save))
    }

    fn perform(&mut self, ticket: Option<Ticket>, job: Job) {
        match job {
            Job::Command(request, ledger) => {
                let outcome = self.engine.command(&request);
                self.commit_with_ledger(ticket, outcome, ledger);
            }
            // It writes nothing, but what it saw may still be on its way to the database.
            Job::Query(request) => {
                let outcome = self.engine.query(&request);
                self.send(Commit::of(
                    Changes::default(),
                    Output { world: self.out.world, ticket, outcome },
                ));
            }
            Job::Record(ledger) => self.commit_with_ledger(ticket, Outcome::default(), ledger),
            Job::Erase(erasure) => {
                let outcome = self.engine.erase(&erasure.user);
                let ledger = Ledger { erasures_done: vec![erasure], ..Ledger::default() };
                self.commit_with_ledger(ticket, outcome, ledger);
            }
            Job::Trace(is_on) => {
                self.engine.watched.traces = is_on;
                self.commit(ticket, Outcome::default());
            }
            Job::Wait(_) if self.engine.kind() == WorldKind::Tables => {
                self.commit(ticket, noting(Note::TablesIgnoreRealTime))
            }
            Job::Wait(length) => {
                let until = self.until() + length;
                if let Some(earlier) =
                    self.wait.replace(Wait { ticket, until, outcome: Outcome::default() })
                {
                    self.commit(earlier.ticket, earlier.outcome);
                }
                self.catch_up();
            }
            Job::Reload(built) => match built.and_then(|rules| self.engine.reload(rules)) {
                Ok(reloaded) => {
                    let mut outcome = noting(Note::Reloaded);
                    outcome.absorb(reloaded);
                    self.commit_with_rules(ticket, outcome);
                }
                Err(problems) => {
                    let mut outcome = noting(Note::ReloadFailed).refused(Refusal::Fault);
                    outcome.events.extend(problems.into_iter().map(Event::Problem));
                    self.commit(ticket, outcome);
                }
            },
        }
    }

    /// How far the world's clock should have come.
    fn until(&self) -> Moment {
        self.wait.as_ref().map_or_else(|| self.clock.now(), |wait| wait.until)
    }

    /// Runs one slice of what is due. If that is all of it, the world's clock is then up to date.
    fn catch_up(&mut self) {
        let (until, started) = (self.until(), Instant::now());
        let due = self.engine.next_due().filter(|&due| due <= until);
        let (mut outcome, tally) = self.engine.advance(until, || started.elapsed() < SLICE);
        let is_last = self.engine.next_due().is_none_or(|due| due > until);
        self.next_slice = (!is_last).then(|| Instant::now() + SLICE);
        if let Some(wait) = &mut self.wait {
            wait.outcome.absorb(std::mem::take(&mut outcome));
        }
        if let Some(due) = due {
            let fell_due = self.clock.instant_of(due).map_or(started, |due| due.min(started));
            let slice =
                Slice { tally, fell_due: fell_due.into(), lag: started - fell_due, is_last };
            let commit = self.collect(None, outcome);
            self.send(Commit { slice: Some(slice), ..commit });
        }
        if let Some(Wait { ticket, until, mut outcome }) = self.wait.take_if(|_| is_last) {
            self.clock.set(until);
            outcome.events.drop_excess_notices();
            self.commit(ticket, outcome);
        }
    }

    fn collect(&mut self, ticket: Option<Ticket>, outcome: Outcome) -> Commit {
        METRICS.note_scripts(self.engine.take_script_usage());
        self.clock_saved = Instant::now();
        Commit::of(self.engine.take_changes(), Output { world: self.out.world, ticket, outcome })
    }

    fn commit(&mut self, ticket: Option<Ticket>, outcome: Outcome) {
        self.commit_with_ledger(ticket, outcome, Ledger::default());
    }

    fn commit_with_ledger(&mut self, ticket: Option<Ticket>, outcome: Outcome, ledger: Ledger) {
        let commit = self.collect(ticket, outcome);
        self.send(Commit { ledger, ..commit });
    }

    fn commit_with_rules(&mut self, ticket: Option<Ticket>, outcome: Outcome) {
        let commit = self.collect(ticket, outcome);
        self.send(Commit { ruleset: Some(self.engine.sources().clone()), ..commit });
    }

    fn send(&mut self, commit: Commit) {
        // Nobody waits for the backlog to grow.
        self.out.backlog.send_if_modified(|backlog| {
            backlog.add(commit.weight());
            false
        });
        // If the committer has gone, the loop sees that and ends.
        _ = self.out.commits.send(commit);
    }
}

fn noting(note: Note) -> Outcome {
    Outcome::from_iter([Event::Note(note)])
}

/// What a job is told while the database is away, unless it is one that can wait.
fn unavailable(job: &Job) -> Option<Outcome> {
    fn refusing<Body>(request: &Request<Body>) -> Outcome {
        let text =
            phrase!("The database is not answering, so nothing was done. Try again in a moment.");
        Outcome::refusing(request, Refusal::Unavailable, text)
    }
    match job {
        Job::Command(request, _) => Some(refusing(request)),
        Job::Query(request) => Some(refusing(request)),
        Job::Wait(_) => Some(noting(Note::DatabaseAway).refused(Refusal::Unavailable)),
        _ => None,
    }
}
