//! Opening an SQLite file: its lock, and the checks that come before any write.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use sqlx::ConnectOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};

use super::StoreError;
use super::link::Link;

/// How long another program may hold the write lock before players are told to try again.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);
/// In KiB. A cycle's writes should not have to read their pages back.
const PAGE_CACHE: &str = "-32768";

fn options() -> SqliteConnectOptions {
    let options = SqliteConnectOptions::new().foreign_keys(true).disable_statement_logging();
    options
        .statement_cache_capacity(300)
        .pragma("cache_size", PAGE_CACHE)
        .pragma("temp_store", "MEMORY")
        .row_buffer_size(1_000)
}

pub async fn in_memory() -> Result<Link, StoreError> {
    Ok(Link::Sqlite(options().in_memory(true).connect().await?))
}

pub async fn for_writing(path: &Path) -> Result<Link, StoreError> {
    // It holds players' data, so it is for its owner alone. SQLite makes its log alike.
    let mut new = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut new, 0o600);
    if !path.exists() {
        new.create(true).append(true).open(path)?;
    }
    let options = options().filename(path).busy_timeout(BUSY_TIMEOUT);
    // Without it, macOS does not wait for the drive.
    let options = options.pragma("fullfsync", "ON");
    let durable = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    // An erased player's rows are overwritten, not only freed.
    Ok(Link::Sqlite(durable.pragma("secure_delete", "ON").connect().await?))
}

pub async fn for_reading(path: &Path) -> Result<Link, StoreError> {
    if !path.is_file() {
        return Err(StoreError::Missing);
    }
    Ok(Link::Sqlite(options().filename(path).read_only(true).connect().await?))
}

/// Overwrites what the log has of earlier rows. Returns false if another program is reading it.
pub async fn empty_log(link: &mut Link) -> bool {
    let rows = link.all("PRAGMA wal_checkpoint(TRUNCATE)", []).await;
    rows.is_ok_and(|rows| rows.iter().all(|row| row.flag("busy").is_ok_and(|is_busy| !is_busy)))
}

/// Refuses a file that is damaged.
pub async fn check(link: &mut Link) -> Result<(), StoreError> {
    for row in link.all("PRAGMA quick_check(1)", []).await? {
        if let Some(fault) = row.text("quick_check")?.filter(|verdict| *verdict != "ok") {
            return Err(StoreError::Damaged(fault.replace('\n', " ")));
        }
    }
    match link.all("SELECT * FROM pragma_foreign_key_check LIMIT 1", []).await?.first() {
        Some(row) => {
            let [table, parent] =
                [row.text("table")?, row.text("parent")?].map(Option::unwrap_or_default);
            Err(StoreError::Damaged(format!("a row of {table} has lost its row of {parent}")))
        }
        None => Ok(()),
    }
}

/// The lock is on a file of its own, so that operators can still query the database.
pub fn lock(database: &Path) -> Result<File, StoreError> {
    if let Some(folder) = database.parent() {
        std::fs::create_dir_all(folder)?;
    }
    // Two paths to one file must lead to one lock.
    let database = database.canonicalize().unwrap_or_else(|_| database.to_owned());
    let file = File::create(database.with_added_extension("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
