//! Where a world's results go, whichever scheduler runs it.

use std::sync::Arc;

use tokio::sync::{mpsc, watch};

use super::backlog::Backlog;
use super::clock::Clock;
use super::committer::Commit;
use super::job::{Job, Output, Ticket};
use super::metrics::Metrics;
use super::subscribers::Subscribers;
use crate::engine::{Engine, LoadedRules};
use crate::message::{Problem, Translations};
use crate::protocol::{Command, Event, Note, Outcome, Refusal, Reply, Request};
use crate::rules::Sources;
use crate::store::Ledger;

#[derive(Clone)]
pub struct Outlets {
    pub world: usize,
    /// Bounded by `backlog`.
    pub commits: mpsc::UnboundedSender<Commit>,
    pub backlog: watch::Sender<Backlog>,
    /// For refusals while the database is away, which cannot queue behind commits.
    pub subscribers: Subscribers,
    pub metrics: &'static Metrics,
    /// Those that the world runs under.
    pub rules: watch::Sender<Arc<Sources>>,
    pub translations: watch::Sender<Arc<Translations>>,
}

impl Outlets {
    /// An outcome with all that has changed so far. Even one that changes nothing waits its turn,
    /// because what it saw may still be on its way to the database.
    pub fn collect(&self, engine: &mut Engine, ticket: Option<Ticket>, outcome: Outcome) -> Commit {
        self.metrics.note_scripts(engine.take_script_usage());
        Commit::of(engine.take_changes(), Output { world: self.world, ticket, outcome })
    }

    pub fn commit(
        &self,
        engine: &mut Engine,
        ticket: Option<Ticket>,
        outcome: Outcome,
        ledger: Ledger,
    ) {
        self.send(Commit { ledger, ..self.collect(engine, ticket, outcome) });
    }

    pub fn commit_with_rules(&self, engine: &mut Engine, ticket: Option<Ticket>, outcome: Outcome) {
        self.rules.send_replace(engine.sources().clone());
        self.translations.send_replace(engine.translations().clone());
        let ruleset = Some(engine.sources().clone());
        self.send(Commit { ruleset, ..self.collect(engine, ticket, outcome) });
    }

    /// Returns whether the new rules have taken over.
    pub fn reload(
        &self,
        engine: &mut Engine,
        ticket: Option<Ticket>,
        built: Result<LoadedRules, Vec<Problem>>,
    ) -> bool {
        match built.and_then(|rules| engine.reload(rules)) {
            Ok(reloaded) => {
                let mut outcome = noting(Note::Reloaded);
                outcome.absorb(reloaded);
                self.commit_with_rules(engine, ticket, outcome);
                true
            }
            Err(problems) => {
                let mut outcome = noting(Note::ReloadFailed).refused(Refusal::Fault);
                outcome.events.extend(problems.into_iter().map(Event::Problem));
                self.commit(engine, ticket, outcome, Ledger::default());
                false
            }
        }
    }

    pub fn send(&self, commit: Commit) {
        // Nobody waits for the backlog to grow.
        self.backlog.send_if_modified(|backlog| {
            backlog.add(commit.weight());
            false
        });
        // If the committer has gone, the scheduler sees that and ends.
        _ = self.commits.send(commit);
    }

    /// Answers a job that cannot wait, if the database is away. Returns whether it did.
    pub async fn turn_away(&self, ticket: Option<Ticket>, job: &Job) -> bool {
        let is_stalled = self.backlog.borrow().is_stalled;
        let outcome = match job {
            _ if !is_stalled => return false,
            Job::Command(Request { body: Command::ReadDigests, .. }, _) => {
                Outcome::default().refused(Refusal::Unavailable)
            }
            Job::Command(request, _) | Job::Retry(request, ..) => unavailable(request),
            Job::Query(request) => unavailable(request),
            Job::Wait(_) => noting(Note::DatabaseAway).refused(Refusal::Unavailable),
            _ => return false,
        };
        self.publish(ticket, outcome).await;
        true
    }

    /// For a refusal that has seen nothing, and so need not wait for any commit.
    pub async fn publish(&self, ticket: Option<Ticket>, outcome: Outcome) {
        self.subscribers.publish(Output { world: self.world, ticket, outcome }).await;
    }
}

pub fn noting(note: Note) -> Outcome {
    Outcome::from_iter([Event::Note(note)])
}

/// Answers a `Job::Date`.
pub fn dating(engine: &Engine, clock: &mut Clock, new: Option<String>) -> Outcome {
    let zone = &engine.sources().spec.timezone;
    match new.map(|text| zone.read(&text)) {
        Some(Err(cause)) => return noting(Note::Remark(cause)).refused(Refusal::Unclear),
        Some(Ok(date)) => clock.set_date(date),
        None => {}
    }
    let (date, name) = (clock.date(), String::from(zone.clone()));
    let remark = Note::Remark(format!("It is {} in {name}.", zone.show(date)));
    Outcome { result: Ok(Reply::Date(date)), ..noting(remark) }
}

pub fn unavailable<Body>(request: &Request<Body>) -> Outcome {
    Outcome::refusing(request, Refusal::Unavailable, Refusal::unavailable())
}
