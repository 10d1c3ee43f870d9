//! One connection to either database, and the statements that read the same on both.

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Column, Connection, PgConnection, Result, SqliteConnection, TypeInfo};

use super::{borrowed, ranges};
use crate::world::row::Cell;

/// SQLite takes rows as a list of values.
const ROWS_PER_STATEMENT: usize = 64;
/// Enough to pay for a statement that is slow to prepare.
const MANY_ROWS: usize = 256;

/// Bounds the memory that a statement takes, and the time in which the connection is silent.
pub const ROWS_AT_ONCE: usize = 4_096;

pub enum Link {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

pub enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// Runs the same code on either variant.
macro_rules! either {
    ($kind:ident, $value:expr, $inner:ident => $code:expr) => {
        match $value {
            $kind::Sqlite($inner) => $code,
            $kind::Postgres($inner) => $code,
        }
    };
}

/// PostgreSQL's text cannot hold NUL, and one row that is refused would hold up every commit.
fn storable(text: Option<String>) -> Option<String> {
    text.map(|text| if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text })
}

macro_rules! bound {
    ($sql:expr, $cells:expr) => {
        $cells.into_iter().fold(sqlx::query(AssertSqlSafe($sql)), |query, cell| match cell {
            Cell::Integer(number) => query.bind(number),
            Cell::Text(text) => query.bind(storable(text)),
        })
    };
}

fn unreadable(column: &str, cause: impl Into<sqlx::error::BoxDynError>) -> sqlx::Error {
    sqlx::Error::ColumnDecode { index: column.into(), source: cause.into() }
}

impl Row {
    pub fn integer(&self, column: &str) -> Result<Option<i64>> {
        either!(Row, self, row => sqlx::Row::try_get(row, column))
    }

    pub fn text(&self, column: &str) -> Result<Option<&str>> {
        either!(Row, self, row => sqlx::Row::try_get(row, column))
    }

    pub fn number(&self, column: &str) -> Result<i64> {
        self.integer(column)?.ok_or_else(|| unreadable(column, "it is null"))
    }

    pub fn flag(&self, column: &str) -> Result<bool> {
        Ok(self.number(column)? != 0)
    }

    pub fn string(&self, column: &str) -> Result<&str> {
        self.text(column)?.ok_or_else(|| unreadable(column, "it is null"))
    }

    /// NULL reads as JSON's null.
    pub fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        serde_json::from_str(self.text(column)?.unwrap_or("null"))
            .map_err(|error| unreadable(column, error))
    }

    /// Every column by its name.
    pub fn cells(&self) -> Result<Vec<(&str, Cell)>> {
        let columns: Vec<(&str, bool)> = either!(Row, self, row => {
            let columns = sqlx::Row::columns(row).iter();
            columns.map(|column| (column.name(), column.type_info().name() == "TEXT")).collect()
        });
        let cells = columns.into_iter().map(|(name, is_text)| match is_text {
            true => Ok((name, Cell::Text(self.text(name)?.map(String::from)))),
            false => Ok((name, Cell::Integer(self.integer(name)?))),
        });
        cells.collect()
    }
}

// SQL is built only from this crate's own names. Values always go as parameters: $1, $2 and so on.
impl Link {
    /// Returns how many rows it changed.
    pub async fn execute(
        &mut self,
        sql: &str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<u64> {
        either!(Link, self, link => Ok(bound!(sql, cells).execute(link).await?.rows_affected()))
    }

    /// Runs statements that have no parameters.
    pub async fn run(&mut self, sql: &str) -> Result<()> {
        either!(Link, self, link => sqlx::raw_sql(AssertSqlSafe(sql)).execute(link).await.map(drop))
    }

    fn rows(
        &mut self,
        sql: &str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> BoxStream<'_, Result<Row>> {
        match self {
            Link::Sqlite(link) => bound!(sql, cells).fetch(link).map_ok(Row::Sqlite).boxed(),
            Link::Postgres(link) => bound!(sql, cells).fetch(link).map_ok(Row::Postgres).boxed(),
        }
    }

    /// The rows, a few thousand at a time. SQLite's thread makes rows far more slowly while another
    /// frees them, since both take one lock.
    pub fn lots(
        &mut self,
        sql: &str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> BoxStream<'_, Result<Vec<Row>>> {
        self.rows(sql, cells).try_chunks(ROWS_AT_ONCE).map_err(|failed| failed.1).boxed()
    }

    pub async fn all(
        &mut self,
        sql: &str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Vec<Row>> {
        self.rows(sql, cells).try_collect().await
    }

    /// The column `n` of the first row, if there is one.
    pub async fn integer(
        &mut self,
        sql: &str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Option<i64>> {
        self.all(sql, cells).await?.first().map_or(Ok(None), |row| row.integer("n"))
    }

    pub async fn begin_writing(&mut self) -> Result<()> {
        self.run(if matches!(self, Link::Sqlite(_)) { "BEGIN IMMEDIATE" } else { "BEGIN" }).await
    }

    /// Until it ends, every query sees the same commit.
    pub async fn begin_reading(&mut self) -> Result<()> {
        self.run(match self {
            Link::Sqlite(_) => "BEGIN",
            Link::Postgres(_) => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        })
        .await
    }

    /// Inserts rows, or replaces those with the same `key`. All have the same columns, and no
    /// two the same key.
    pub async fn upsert(
        &mut self,
        table: &str,
        key: &str,
        rows: Vec<Vec<(&str, Cell)>>,
    ) -> Result<()> {
        let Some(first) = rows.first() else { return Ok(()) };
        let names: Vec<&str> = first.iter().map(|(name, _)| *name).collect();
        let cells = rows.into_iter().flatten().map(|(_, cell)| cell).collect();
        self.upsert_cells(table, key, &names, cells).await
    }

    /// The same, for the cells of one row after another.
    pub async fn upsert_cells(
        &mut self,
        table: &str,
        key: &str,
        names: &[&str],
        cells: Vec<Cell>,
    ) -> Result<()> {
        let statement = |source: &str| {
            let updated = names.iter().filter(|name| !key.split(", ").any(|part| part == **name));
            let action = match updated.map(|name| format!("{name} = excluded.{name}")).join(", ") {
                updates if updates.is_empty() => "NOTHING".into(),
                updates => format!("UPDATE SET {updates}"),
            };
            let names = names.join(", ");
            format!("INSERT INTO {table} ({names}) {source} ON CONFLICT ({key}) DO {action}")
        };
        self.execute_for_rows(statement, names.len(), cells).await.map(drop)
    }

    /// Sets some columns of rows that exist. Each row of `values` has an id, and then those columns.
    /// They are in the order of their ids. Returns how many were found.
    pub async fn update<const WIDTH: usize>(
        &mut self,
        table: &str,
        world: i64,
        columns: &[&str],
        values: Vec<[Option<i64>; WIDTH]>,
    ) -> Result<usize> {
        if let (Link::Sqlite(link), MANY_ROWS..) = (&mut *self, values.len()) {
            let update = |own: &_| ranges::update(own, table, world, columns, values);
            return borrowed::with_connection(link, update).await;
        }
        // `0 * v.id` makes the world a part of the join. As a filter, PostgreSQL takes it to leave a
        // few rows of a new table, and then compares every one of them with every entry.
        let statement = |source: &str| {
            let updates = columns.iter().map(|name| format!("{name} = v.{name}")).join(", ");
            format!(
                "WITH v (id, {}) AS ({source}) UPDATE {table} SET {updates} \
                 FROM v WHERE {table}.world = {world} + 0 * v.id AND {table}.id = v.id",
                columns.join(", ")
            )
        };
        self.execute_for_rows(
            statement,
            WIDTH,
            values.into_iter().flatten().map(Cell::Integer).collect(),
        )
        .await
    }

    /// Deletes the rows with these ids that also meet `condition`.
    pub async fn delete(&mut self, table: &str, condition: &str, ids: &[i64]) -> Result<()> {
        if let (Link::Postgres(link), [_, ..]) = (&mut *self, ids) {
            // A join could be planned as badly as in `update`.
            let sql = format!("DELETE FROM {table} WHERE {condition} AND id = ANY($1)");
            return sqlx::query(AssertSqlSafe(sql)).bind(ids).execute(link).await.map(drop);
        }
        let statement =
            |source: &str| format!("DELETE FROM {table} WHERE {condition} AND id IN ({source})");
        let cells = ids.iter().copied().map(Cell::number).collect();
        self.execute_for_rows(statement, 1, cells).await.map(drop)
    }

    /// Runs a statement over rows of `width` cells, which it is given as a query. Returns how many
    /// rows it changed.
    async fn execute_for_rows(
        &mut self,
        statement: impl Fn(&str) -> String + Sync,
        width: usize,
        mut cells: Vec<Cell>,
    ) -> Result<usize> {
        for cell in &mut cells {
            if let Cell::Text(text) = cell {
                *text = storable(text.take());
            }
        }
        match self {
            _ if cells.is_empty() => Ok(0),
            Link::Sqlite(link) => {
                let write = |connection: &rusqlite::Connection| {
                    let row = format!("({})", vec!["?"; width].join(","));
                    // A longer statement runs faster for each row, but takes longer to prepare.
                    let most =
                        if cells.len() >= width * MANY_ROWS { ROWS_PER_STATEMENT } else { 1 };
                    let (bulk, rest) = cells.split_at(cells.len() - cells.len() % (most * width));
                    let mut changed = 0;
                    for (rows, cells) in
                        [(most, bulk), (1, rest)].into_iter().filter(|it| !it.1.is_empty())
                    {
                        let values = format!("VALUES {}", vec![row.as_str(); rows].join(","));
                        let mut prepared = connection.prepare(&statement(&values))?;
                        for cells in cells.chunks(rows * width) {
                            borrowed::bind(&mut prepared, cells)?;
                            changed += prepared.raw_execute()?;
                        }
                    }
                    Ok(changed)
                };
                borrowed::with_connection(link, write).await
            }
            Link::Postgres(link) => {
                let mut columns: Vec<(Vec<_>, Vec<_>)> = vec![Default::default(); width];
                for (cell, column) in cells.into_iter().zip((0..width).cycle()) {
                    match cell {
                        Cell::Integer(number) => columns[column].0.push(number),
                        Cell::Text(text) => columns[column].1.push(text),
                    }
                }
                let arrays: Vec<String> = (1..=width).map(|column| format!("${column}")).collect();
                let sql = statement(&format!("SELECT * FROM unnest({})", arrays.join(", ")));
                let query = columns.into_iter().fold(
                    sqlx::query(AssertSqlSafe(sql)),
                    |query, (numbers, texts)| {
                        if texts.is_empty() { query.bind(numbers) } else { query.bind(texts) }
                    },
                );
                Ok(query.execute(link).await?.rows_affected() as usize)
            }
        }
    }

    /// `progress` hears of each lot of rows.
    pub async fn copy_table(
        &mut self,
        to: &mut Link,
        table: &str,
        key: &str,
        progress: impl Fn(u64),
    ) -> Result<()> {
        let mut lots = self.lots(&format!("SELECT * FROM {table}"), []);
        while let Some(rows) = lots.try_next().await? {
            to.upsert(table, key, rows.iter().map(Row::cells).collect::<Result<_>>()?).await?;
            progress(rows.len() as u64);
        }
        Ok(())
    }

    pub async fn ping(&mut self) -> Result<()> {
        self.run("SELECT 1").await
    }

    pub async fn close(self) -> Result<()> {
        either!(Link, self, link => link.close().await)
    }
}
