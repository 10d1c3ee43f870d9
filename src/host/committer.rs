//! Commit, then speak. All the steps that are waiting share one transaction.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::Event;
use crate::engine::{Changes, Tally};
use crate::limits;
use crate::rules::Sources;
use crate::store::{Batch, Store, StoreError, WorldId};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

/// One step's changes, and what to say once they are safe.
pub struct Commit {
    pub changes: Changes,
    pub ruleset: Option<Arc<Sources>>,
    pub event: Event,
    pub slice: Option<Slice>,
}

/// A part of a batch of due work.
pub struct Slice {
    pub tally: Tally,
    pub started: Instant,
    pub is_last: bool,
}

/// The batch of due work under way, for its line in the log.
struct Progress {
    tally: Tally,
    rows: usize,
    started: Instant,
}

pub struct Committer {
    pub store: Store,
    pub world: WorldId,
    pub name: String,
    pub events: mpsc::Sender<Event>,
    /// Raised while a commit is failing.
    pub stalled: Arc<AtomicBool>,
}

impl Committer {
    pub async fn run(mut self, mut commits: mpsc::Receiver<Commit>) -> Result<Store, StoreError> {
        let mut waiting = Vec::new();
        let mut progress = None;
        while commits.recv_many(&mut waiting, limits::QUEUED_COMMITS).await > 0 {
            let (mut batch, mut after) = (Batch::default(), Vec::new());
            for Commit { changes, ruleset, event, slice } in waiting.drain(..) {
                after.push((event, slice, changes.records.len()));
                batch.add(changes, ruleset);
            }
            self.write(&batch, || commits.is_closed()).await?;
            for (event, slice, rows) in after {
                if let Some(slice) = slice {
                    self.account(&mut progress, slice, rows);
                }
                self.speak(event).await;
            }
        }
        Ok(self.store)
    }

    /// Tries until it works, or the host is stopping.
    async fn write(
        &mut self,
        batch: &Batch,
        is_stopping: impl Fn() -> bool,
    ) -> Result<(), StoreError> {
        let mut pause = FIRST_RETRY;
        while let Err(error) = self.store.commit(self.world, batch).await {
            if is_stopping() {
                return Err(error);
            }
            if !self.stalled.swap(true, Relaxed) {
                tracing::error!(
                    world = self.name,
                    rows = batch.rows(),
                    "cannot commit, and will keep trying: {error}"
                );
            }
            tokio::time::sleep(pause).await;
            pause = (pause * 2).min(LONGEST_RETRY);
        }
        if self.stalled.swap(false, Relaxed) {
            tracing::info!(world = self.name, "the database is back");
        }
        Ok(())
    }

    fn account(&self, progress: &mut Option<Progress>, slice: Slice, rows: usize) {
        let batch = progress.get_or_insert(Progress {
            tally: Tally::default(),
            rows: 0,
            started: slice.started,
        });
        batch.tally += slice.tally;
        batch.rows += rows;
        if let Some(Progress { tally, rows, started }) = progress.take_if(|_| slice.is_last) {
            let (Tally { ticks, expiries, timers, scripts }, time) =
                (tally, format!("{:.1?}", started.elapsed()));
            tracing::info!(world = %self.name, ticks, expiries, timers, scripts, rows, %time, "batch");
        }
    }

    async fn speak(&self, event: Event) {
        for line in &event.outcome.log {
            tracing::info!(world = %self.name, "{}", line.escape_debug());
        }
        if event.ticket.is_some() || !event.outcome.is_silent() {
            // With nobody listening, the changes are safe all the same.
            _ = self.events.send(event).await;
        }
    }
}
