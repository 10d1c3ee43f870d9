//! Loads a world and commits batches of changes, on SQLite or PostgreSQL.

mod batch;
mod database;
mod ledger;
mod link;
mod postgres;
mod records;
mod schema;
mod session;
mod sqlite;
mod transfer;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use batch::Batch;
pub use database::Database;
use futures_util::TryStreamExt;
pub use ledger::{Chat, Erasure, Ledger, Notice, TableRef};
pub use link::Link;
use session::{Held, LastCommit};
use tokio::sync::Mutex;

use crate::engine::SavedWorld;
use crate::rules::Sources;
use crate::world::row::{Cell, Unreadable};
use crate::world::{Realm, Record};

const PRUNE_EVERY: Duration = Duration::from_mins(1);
/// A commit that takes longer than this, and a second more for each thousand rows, has lost its
/// server. The network may never say so.
const COMMIT_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("it does not answer")]
    Silent(#[from] tokio::time::error::Elapsed),
    #[error("another boonbane is using it; stop that one first")]
    InUse,
    #[error("another boonbane has taken it over")]
    Replaced,
    #[error("it holds no game")]
    Missing,
    #[error("it belongs to another program")]
    Foreign,
    #[error("it was written by a newer version of boonbane")]
    TooNew,
    #[error("it is damaged, and was left as it is: {0}")]
    Damaged(String),
    #[error("it cannot be migrated: {0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error("{0}")]
    Io(#[from] std::io::Error),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        // SQLite's codes for a corrupt file and for one that is no database, and PostgreSQL's
        // for corrupt data and for a missing table or column.
        const DAMAGE: [&str; 6] = ["11", "26", "XX001", "XX002", "42P01", "42703"];
        match &error {
            sqlx::Error::ColumnDecode { .. } | sqlx::Error::ColumnNotFound(_) => {
                Self::Damaged(error.to_string())
            }
            sqlx::Error::Database(cause)
                if cause.code().is_some_and(|code| DAMAGE.contains(&&*code)) =>
            {
                Self::Damaged(cause.message().to_owned())
            }
            _ => Self::Sql(error),
        }
    }
}

impl StoreError {
    /// Whether the server cannot be reached, or is starting or stopping.
    pub fn is_outage(&self) -> bool {
        match self {
            Self::Silent(_) | Self::Sql(sqlx::Error::Io(_)) => true,
            Self::Sql(sqlx::Error::Database(cause)) => {
                cause.code().is_some_and(|code| code.starts_with("57P"))
            }
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorldId(i64);

pub struct Store {
    database: Database,
    /// None while PostgreSQL is away. The task that keeps its session alive shares it.
    link: Arc<Mutex<Option<Link>>>,
    /// This host's own number, and the last commit that it knows of.
    last_commit: LastCommit,
    last_pruned: Option<Instant>,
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

    pub async fn load(&self, WorldId(world): WorldId) -> Result<SavedWorld, StoreError> {
        let (mut link, mut definitions) = (self.link().await?, rustc_hash::FxHashSet::default());
        let mut realms = BTreeMap::<i64, Realm>::new();
        for table in records::TABLES {
            let sql = format!("SELECT * FROM {} WHERE world = $1", table.name);
            let mut lots = link.lots(&sql, [Cell::number(world)]);
            while let Some(rows) = lots.try_next().await? {
                for row in &rows {
                    let record = (table.read)(&records::Loading {
                        row,
                        definitions: (&mut definitions).into(),
                    });
                    record.and_then(|record| add_to_realm(&mut realms, record, row)).map_err(
                        |cause| {
                            let id = row.number("id").unwrap_or(0);
                            StoreError::Damaged(format!("row {id} of {}: {cause}", table.name))
                        },
                    )?;
                }
            }
        }
        let last_id =
            link.integer("SELECT last_id AS n FROM worlds WHERE id = $1", [Cell::number(world)]);
        Ok(SavedWorld {
            realms: realms.into_values().collect(),
            last_id: last_id.await?.unwrap_or(0),
        })
    }

    /// The last rules that loaded for a world.
    pub async fn ruleset(&self, WorldId(world): WorldId) -> Result<Option<Sources>, StoreError> {
        let sql = "SELECT sources FROM rulesets WHERE world = $1";
        let rows = self.link().await?.all(sql, [Cell::number(world)]).await?;
        Ok(rows.first().map(|row| row.json("sources")).transpose()?)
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

fn add_to_realm(
    realms: &mut BTreeMap<i64, Realm>,
    record: Record,
    row: &link::Row,
) -> Result<(), Unreadable> {
    match record {
        Record::Realm(header) => _ = realms.insert(header.id.0, Realm::stored(header)),
        record => realms.get_mut(&row.number("realm")?).ok_or("its realm is missing")?.load(record),
    }
    Ok(())
}
