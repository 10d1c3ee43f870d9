//! Which format a database has, and bringing it up to date.

use std::path::Path;

use sqlx::migrate::Migrator;

use super::link::Link;
use super::{StoreError, sqlite};
use crate::world::row::Cell;

static SQLITE: Migrator = sqlx::migrate!("migrations/sqlite");
static POSTGRES: Migrator = sqlx::migrate!("migrations/postgres");

/// PostgreSQL's first migration makes what SQLite's first four do. From there they go in step.
const SQLITE_HEAD_START: i64 = 3;
/// In the order in which they were made, so those that others refer to come first.
const TABLES_WITH_KEYS: &str =
    "SELECT own.name, group_concat(part.name, ', ' ORDER BY part.pk) AS key
    FROM sqlite_schema own, pragma_table_info(own.name) part
    WHERE own.type = 'table' AND own.name <> '_sqlx_migrations' AND part.pk > 0
    GROUP BY own.name ORDER BY min(own.rowid)";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Empty,
    Older,
    Current,
}

/// Only reads, so that a database which is refused stays untouched.
pub async fn format_of(link: &mut Link) -> Result<Format, StoreError> {
    let (migrator, tables) = match link {
        Link::Sqlite(_) => (&SQLITE, "SELECT name FROM sqlite_schema WHERE type = 'table'"),
        Link::Postgres(_) => (
            &POSTGRES,
            "SELECT tablename::text AS name FROM pg_tables WHERE schemaname = current_schema()",
        ),
    };
    let tables = link.all(tables, []).await?;
    let has =
        |name| tables.iter().any(|table| table.text("name").is_ok_and(|own| own == Some(name)));
    if !has("_sqlx_migrations") {
        // A PostgreSQL schema may be shared with other tables; a file is not.
        let is_foreign = has("worlds") || (matches!(link, Link::Sqlite(_)) && !tables.is_empty());
        return if is_foreign { Err(StoreError::Foreign) } else { Ok(Format::Empty) };
    }
    let applied =
        link.all("SELECT version, description FROM _sqlx_migrations ORDER BY version", []).await?;
    for row in &applied {
        let (version, description) = (row.integer("version")?, row.text("description")?);
        match migrator.iter().find(|known| Some(known.version) == version) {
            Some(known) if Some(&*known.description) == description => {}
            None if has("realms") => return Err(StoreError::TooNew),
            _ => return Err(StoreError::Foreign),
        }
    }
    Ok(match applied.len() {
        0 => Format::Empty,
        count if count < migrator.iter().count() => Format::Older,
        _ => Format::Current,
    })
}

pub async fn migrate(link: &mut Link) -> Result<(), StoreError> {
    if format_of(link).await? != Format::Current {
        match link {
            Link::Sqlite(link) => SQLITE.run_direct(None, link, false).await?,
            Link::Postgres(link) => POSTGRES.run_direct(None, link, false).await?,
        }
    }
    Ok(())
}

/// An older database as a current SQLite file. The original is only read.
pub async fn migrated_copy(mut original: Link, path: &Path) -> Result<Link, StoreError> {
    if let Link::Sqlite(_) = original {
        original.execute("VACUUM INTO $1", [Cell::text(path.display())]).await?;
    }
    let mut copy = sqlite::for_writing(path).await?;
    if let (Link::Postgres(_), Link::Sqlite(empty)) = (&original, &mut copy) {
        original.begin_reading().await?;
        let version =
            original.integer("SELECT max(version) AS n FROM _sqlx_migrations", []).await?;
        SQLITE.run_direct(version.map(|version| version + SQLITE_HEAD_START), empty, false).await?;
        copy.begin_writing().await?;
        for table in copy.all(TABLES_WITH_KEYS, []).await? {
            original
                .copy_table(&mut copy, table.string("name")?, table.string("key")?, drop)
                .await?;
        }
        copy.run("COMMIT").await?;
    }
    original.close().await?;
    migrate(&mut copy).await.map(|()| copy)
}
