//! The one writer of a shared world: it takes jobs one at a time, and runs what falls due between them.

use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::clock::Clock;
use super::committer::{Commit, Slice};
use super::job::{Job, Options, Output, Ticket, WeakInbox};
use super::outlets::{Outlets, dating, unavailable};
use super::stored::Stored;
use crate::engine::{Changes, Engine};
use crate::protocol::{Command, Fetched, Outcome, Request};
use crate::store::Ledger;
use crate::world::{Millis, Moment};

/// How long due work runs before its changes go to be written, and how long jobs then get.
const SLICE: Duration = Duration::from_millis(6);
const SAVE_CLOCK_EVERY: Duration = Duration::from_secs(10);
/// How far the world's date may be from the system's, whose clock can be set or can drift.
const DATE_TOLERANCE: Millis = Millis::SECOND;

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
    stored: Stored,
    /// Its own, for a command that has waited for the database.
    inbox: WeakInbox,
    wait: Option<Wait>,
    /// While a batch is unfinished: when its next slice goes ahead of any job.
    next_slice: Option<Instant>,
    clock_saved: Instant,
}

impl Scheduler {
    pub fn new(
        engine: Engine,
        options: Options,
        out: Outlets,
        stored: Stored,
        inbox: WeakInbox,
    ) -> Self {
        let clock = Clock::new(options.clock, engine.now(), options.date);
        let (wait, next_slice, clock_saved) = (None, None, Instant::now());
        Scheduler { engine, clock, out, stored, inbox, wait, next_slice, clock_saved }
    }

    pub async fn run(mut self, greeting: Outcome, mut jobs: mpsc::Receiver<(Option<Ticket>, Job)>) {
        self.out.commit_with_rules(&mut self.engine, None, greeting);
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
                Some((ticket, job)) if self.out.turn_away(ticket, &job).await => {}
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
            Job::Command(request, ledger) => self.command(ticket, request, ledger, Vec::new()),
            Job::Retry(request, ledger, fetched) => self.command(ticket, request, ledger, fetched),
            // It writes nothing, but what it saw may still be on its way to the database.
            Job::Query(request) => {
                let outcome = self.engine.query(&request);
                self.out.send(Commit::of(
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
            Job::Wait(length) => self.wait_until(ticket, self.until() + length, Outcome::default()),
            // Asking for it neither waits for a cycle nor cuts a `Job::Wait` short.
            Job::Date(None) => {
                let outcome = dating(&self.engine, &mut self.clock, None);
                self.commit(ticket, outcome);
            }
            Job::Date(new) => {
                let outcome = dating(&self.engine, &mut self.clock, new);
                self.follow_date(Millis(0));
                self.wait_until(ticket, self.until(), outcome);
            }
            Job::Reload(built) => _ = self.out.reload(&mut self.engine, ticket, built),
        }
    }

    /// The world goes on while a command waits for the database.
    fn command(
        &mut self,
        ticket: Option<Ticket>,
        request: Request<Command>,
        ledger: Ledger,
        mut fetched: Vec<Fetched>,
    ) {
        self.engine.hold(fetched.clone());
        let outcome = self.engine.command(&request);
        if outcome.has_more_pages() {
            // A virtual clock would not wake for them.
            self.next_slice.get_or_insert_with(Instant::now);
        }
        let Some(wanted) = outcome.wanted().cloned() else {
            return self.commit_with_ledger(ticket, outcome, ledger);
        };
        self.commit(None, outcome.events.into_iter().collect());
        let (fetch, inbox) = (self.stored.clone().fetch(wanted), self.inbox.upgrade());
        let out = self.out.clone();
        tokio::spawn(async move {
            match (fetch.await, inbox) {
                (Ok(more), Some(inbox)) => {
                    fetched.push(more);
                    _ = inbox.send((ticket, Job::Retry(request, ledger, fetched))).await;
                }
                _ => out.publish(ticket, unavailable(&request)).await,
            }
        });
    }

    fn wait_until(&mut self, ticket: Option<Ticket>, until: Moment, outcome: Outcome) {
        if let Some(earlier) = self.wait.replace(Wait { ticket, until, outcome }) {
            self.commit(earlier.ticket, earlier.outcome);
        }
        self.catch_up();
    }

    /// The date also runs on while the world's clock stands still.
    fn follow_date(&mut self, tolerance: Millis) {
        let (date, now) = (self.clock.date(), self.clock.now());
        if (date - self.engine.date_at(now)).0.abs() > tolerance.0 {
            let outcome = self.engine.set_date(date, now);
            self.commit(None, outcome);
        }
    }

    /// How far the world's clock should have come.
    fn until(&self) -> Moment {
        self.wait.as_ref().map_or_else(|| self.clock.now(), |wait| wait.until)
    }

    /// Runs one slice of what is due. If that is all of it, the world's clock is then up to date.
    fn catch_up(&mut self) {
        self.follow_date(DATE_TOLERANCE);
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
            let commit = self.out.collect(&mut self.engine, None, outcome);
            self.clock_saved = Instant::now();
            self.out.send(Commit { slice: Some(slice), ..commit });
        }
        if let Some(Wait { ticket, until, mut outcome }) = self.wait.take_if(|_| is_last) {
            self.clock.set(until);
            self.clock.set_date(self.engine.date_at(until));
            outcome.events.drop_excess_notices();
            self.commit(ticket, outcome);
        }
    }

    fn commit(&mut self, ticket: Option<Ticket>, outcome: Outcome) {
        self.commit_with_ledger(ticket, outcome, Ledger::default());
    }

    fn commit_with_ledger(&mut self, ticket: Option<Ticket>, outcome: Outcome, ledger: Ledger) {
        self.clock_saved = Instant::now();
        self.out.commit(&mut self.engine, ticket, outcome, ledger);
    }
}
