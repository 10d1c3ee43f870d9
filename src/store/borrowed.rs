//! SQLite's connection, borrowed from sqlx for bulk work. sqlx copies every value to pass it between
//! threads, which takes longer than the statement does. This work keeps the caller's thread instead.

use std::io;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Statement};
use sqlx::{Connection as _, SqliteConnection};

use crate::world::row::Cell;

pub async fn with_connection<T>(
    link: &mut SqliteConnection,
    work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> sqlx::Result<T> {
    let done = {
        let mut locked = link.lock_handle().await?;
        // SAFETY: sqlx leaves the connection alone while it is locked. The borrower does not close
        // it, and ends first.
        let borrowed = unsafe { Connection::from_handle(locked.as_raw_handle().as_ptr()) };
        borrowed.and_then(|connection| work(&connection))
    };
    // Borrowing again before sqlx's thread has the connection back can deadlock the two.
    link.ping().await?;
    done.map_err(|error| io::Error::other(error).into())
}

/// In the order in which the parameters first appear.
pub fn bind(statement: &mut Statement, cells: &[Cell]) -> rusqlite::Result<()> {
    cells.iter().zip(1_usize..).try_for_each(|(cell, position)| {
        let value = match cell {
            Cell::Integer(Some(integer)) => ValueRef::Integer(*integer),
            Cell::Text(Some(text)) => ValueRef::Text(text.as_bytes()),
            Cell::Integer(None) | Cell::Text(None) => ValueRef::Null,
        };
        statement.raw_bind_parameter(position, rusqlite::types::ToSqlOutput::Borrowed(value))
    })
}

/// Whether an error says that the file is corrupt.
pub fn is_damage(error: &io::Error) -> bool {
    use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
    let code = error
        .get_ref()
        .and_then(|cause| cause.downcast_ref())
        .and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(DatabaseCorrupt | NotADatabase))
}
