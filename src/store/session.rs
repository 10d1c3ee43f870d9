//! Opening a store, and keeping the sole right to write to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{MappedMutexGuard, Mutex, MutexGuard};

use super::link::Link;
use super::schema::{self, Format};
use super::{Database, Store, StoreError, postgres, sqlite};
use crate::limits;

const LOCK_POLL: Duration = Duration::from_millis(250);
/// The session of a host that has just been killed takes a moment to end.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);

/// Who committed last, and how many commits there have been.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LastCommit {
    pub writer: i64,
    pub sequence: i64,
}

/// What must live as long as the store.
pub enum Held {
    Nothing,
    Lock { _file: std::fs::File },
    Copy { _folder: tempfile::TempDir },
}

impl Store {
    /// Opens a database for one host, making its tables or migrating them if need be.
    pub async fn open(database: &Database) -> Result<Store, StoreError> {
        let (mut link, held) = match database {
            Database::Memory => (sqlite::in_memory().await?, Held::Nothing),
            Database::Sqlite(path) => {
                let lock = sqlite::lock(path)?;
                match checked_file(path, limits::CHECKED_FILE_BYTES).await {
                    Ok((link, _)) => link.close().await?,
                    Err(StoreError::Missing) => {}
                    Err(error) => return Err(error),
                }
                (sqlite::for_writing(path).await?, Held::Lock { _file: lock })
            }
            Database::Postgres(url) => {
                let (mut link, start) = (postgres::connect(url).await?, Instant::now());
                postgres::check(url, &mut link).await?;
                while !postgres::try_lock(&mut link).await? {
                    if start.elapsed() > LOCK_PATIENCE {
                        link.close().await?;
                        return Err(StoreError::InUse);
                    }
                    tokio::time::sleep(LOCK_POLL).await;
                }
                (link, Held::Nothing)
            }
        };
        schema::migrate(&mut link).await?;
        let store = Store::over(link, database, held).await?;
        if let Database::Postgres(_) = database {
            tokio::spawn(postgres::keep_alive(Arc::downgrade(&store.link)));
        }
        Ok(store)
    }

    /// Opens a database as it is now, only to read it. That disturbs no running host.
    pub async fn inspect(database: &Database) -> Result<Store, StoreError> {
        let (mut link, format) = match database {
            Database::Memory => return Self::open(database).await,
            Database::Sqlite(path) => checked_file(path, u64::MAX).await?,
            Database::Postgres(url) => {
                let mut link = postgres::connect(url).await?;
                let format = schema::format_of(&mut link).await?;
                (link, format)
            }
        };
        let mut held = Held::Nothing;
        match format {
            Format::Current => {}
            Format::Empty => return Err(StoreError::Missing),
            Format::Older => {
                let folder = tempfile::tempdir()?;
                link = schema::migrated_copy(link, &folder.path().join("copy.db")).await?;
                held = Held::Copy { _folder: folder };
            }
        }
        link.begin_reading().await?;
        Store::over(link, database, held).await
    }

    async fn over(mut link: Link, database: &Database, held: Held) -> Result<Store, StoreError> {
        let sequence = last_commit(&mut link).await?.sequence;
        let writer = getrandom::u64().map_err(std::io::Error::other)?.cast_signed();
        Ok(Store {
            database: database.clone(),
            link: Arc::new(Mutex::new(Some(link))),
            last_commit: LastCommit { writer, sequence },
            last_pruned: None,
            // The last host may have been killed just after an erasure.
            has_residue: true,
            _held: held,
        })
    }

    /// The connection, or a new one if that was lost and no other host has taken over.
    pub(super) async fn link(&self) -> Result<MappedMutexGuard<'_, Link>, StoreError> {
        let mut guard = self.link.lock().await;
        if let (None, Database::Postgres(url)) = (&*guard, &self.database) {
            let mut link = postgres::connect(url).await?;
            let is_locked = postgres::try_lock(&mut link).await?;
            let found = last_commit(&mut link).await?;
            if found.sequence != self.last_commit.sequence
                && found.writer != self.last_commit.writer
            {
                return Err(StoreError::Replaced);
            } else if !is_locked {
                return Err(StoreError::InUse);
            }
            *guard = Some(link);
        }
        MutexGuard::try_map(guard, Option::as_mut).map_err(|_| sqlx::Error::PoolClosed.into())
    }

    /// Leaves nothing of a transaction that failed or was given up.
    pub(super) async fn abandon(&self) {
        let mut guard = self.link.lock().await;
        match &mut *guard {
            // SQLite may have rolled back by itself.
            Some(link @ Link::Sqlite(_)) => _ = link.run("ROLLBACK").await,
            _ => *guard = None,
        }
    }

    pub async fn close(self) -> Result<(), StoreError> {
        match self.link.lock().await.take() {
            Some(link) => Ok(link.close().await?),
            None => Ok(()),
        }
    }
}

pub async fn last_commit(link: &mut Link) -> Result<LastCommit, StoreError> {
    let rows = link.all("SELECT writer, sequence FROM host", []).await?;
    let row = rows.first().ok_or_else(|| StoreError::Damaged("the table host is empty".into()))?;
    Ok(LastCommit { writer: row.number("writer")?, sequence: row.number("sequence")? })
}

/// Refuses a file that is newer, not ours or damaged. Of one that has more than `most` bytes and
/// needs no migration, damage is found only when it is read.
pub async fn checked_file(path: &std::path::Path, most: u64) -> Result<(Link, Format), StoreError> {
    let mut link = sqlite::for_reading(path).await?;
    let format = schema::format_of(&mut link).await?;
    if format != Format::Current || path.metadata()?.len() <= most {
        sqlite::check(&mut link).await?;
    }
    Ok((link, format))
}
