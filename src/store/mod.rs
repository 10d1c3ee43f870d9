//! Loads a world and commits batches of changes, on SQLite or PostgreSQL.

mod accounts;
mod batch;
mod borrowed;
mod checkup;
mod copy;
mod database;
mod error;
pub mod excerpts;
mod history;
mod json;
mod ledger;
mod link;
mod loading;
mod postgres;
mod ranges;
mod reader;
mod records;
mod revisions;
mod rulesets;
mod scan;
mod schema;
mod session;
mod sqlite;
mod transfer;
mod undo;
mod vaults;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use batch::Batch;
pub use checkup::{Checkup, examine};
pub use database::Database;
pub use error::StoreError;
pub use ledger::{Chat, Erasure, Ledger, Notice, TableRef};
pub use link::Link;
pub use reader::{Reader, Tables};
pub use revisions::{Revision, Texts};
pub use schema::Format;
use session::{Held, LastCommit};
use tokio::sync::Mutex;

use crate::world::row::Cell;

const PRUNE_EVERY: Duration = Duration::from_mins(1);
/// A commit that takes longer than this, and a second more for each thousand rows, has lost its
/// server. The network may never say so.
const COMMIT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorldId(i64);

pub struct Store {
    database: Database,
    /// None while PostgreSQL is away. The task that keeps its session alive shares it.
    link: Arc<Mutex<Option<Link>>>,
    /// This host's own number, and the last commit that it knows of.
    last_commit: LastCommit,
    last_pruned: Option<Instant>,
    /// Whether what has been erased may still be in a log.
    has_residue: bool,
    _held: Held,
}

impl Store {
    /// Finds a world by its name, or registers it.
    pub async fn world(&mut self, name: &str) -> Result<WorldId, StoreError> {
        if let Some(known) = self.find_world(name).await? {
            return Ok(known);
        }
        let sql = "INSERT INTO worlds (id, name) SELECT coalesce(max(id), 0) + 1, $1 FROM worlds";
        self.link().await?.execute(sql, [Cell::text(name)]).await?;
        self.find_world(name).await?.ok_or(StoreError::Missing)
    }

    pub async fn find_world(&self, name: &str) -> Result<Option<WorldId>, StoreError> {
        let sql = "SELECT id AS n FROM worlds WHERE name = $1";
        Ok(self.link().await?.integer(sql, [Cell::text(name)]).await?.map(WorldId))
    }

    /// Writes a batch in one transaction. After a failure, the next call must bring the same
    /// batch. An empty one only sees that the store is still this host's.
    pub async fn commit(&mut self, batch: &Batch) -> Result<(), StoreError> {
        let prunes = self.last_pruned.is_none_or(|last| last.elapsed() > PRUNE_EVERY);
        let patience = COMMIT_TIMEOUT + Duration::from_millis(batch.rows() as u64);
        let written = tokio::time::timeout(patience, self.write(batch, prunes)).await;
        if let Err(error) = written.unwrap_or_else(|silent| Err(silent.into())) {
            self.abandon().await;
            return Err(error);
        }
        if !batch.is_empty() {
            self.last_commit.sequence += 1;
            self.last_pruned = if prunes { Some(Instant::now()) } else { self.last_pruned };
            let Ledger { erasures_begun, erasures_done, .. } = &batch.ledger;
            let erases = !(erasures_begun.is_empty() && erasures_done.is_empty());
            if (erases || (self.has_residue && prunes))
                && let Some(link @ Link::Sqlite(_)) = &mut *self.link.lock().await
            {
                self.has_residue = !sqlite::empty_log(link).await;
            }
        }
        Ok(())
    }

    async fn write(&self, batch: &Batch, prunes: bool) -> Result<(), StoreError> {
        let (mut link, LastCommit { writer, sequence }) = (self.link().await?, self.last_commit);
        if batch.is_empty() {
            return Ok(());
        }
        link.begin_writing().await?;
        let claim = "UPDATE host SET writer = $1, sequence = sequence + 1 WHERE sequence = $2";
        if link.execute(claim, [writer, sequence].map(Cell::number)).await? == 1 {
            batch.write(&mut link).await?;
            if prunes {
                ledger::prune(&mut link).await?;
                if let Some(oldest) = batch.oldest_history {
                    history::prune(&mut link, oldest).await?;
                }
            }
        } else if session::last_commit(&mut link).await?
            != (LastCommit { writer, sequence: sequence + 1 })
        {
            // Otherwise the last try did commit, and only its answer was lost.
            return Err(StoreError::Replaced);
        }
        Ok(link.run("COMMIT").await?)
    }
}
