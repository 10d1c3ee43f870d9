//! Reading many rows quickly, as records read them.

use std::cell::{Cell as Counter, RefCell};

use futures_util::TryStreamExt;
use rustc_hash::FxHashSet;
use sqlx::postgres::PgRow;
use sqlx::{Column, Row as _};

use super::link::{Link, Row};
use super::{StoreError, borrowed};
use crate::world::DefId;
use crate::world::row::{Cell, StoredRow, Unreadable};

/// What is the same for every row of a query.
struct Layout {
    columns: Vec<String>,
    /// The names that the last row was asked for, each with its position. The next row is nearly
    /// always asked for the same, in the same order.
    asked: RefCell<Vec<(&'static str, usize)>>,
    definitions: RefCell<FxHashSet<DefId>>,
}

enum Values<'a> {
    Sqlite(&'a rusqlite::Row<'a>),
    Postgres(&'a PgRow),
}

pub struct Scanned<'a> {
    values: Values<'a>,
    layout: &'a Layout,
    times_asked: Counter<usize>,
}

impl Layout {
    fn of<'a>(columns: impl IntoIterator<Item = &'a str>) -> Self {
        let columns = columns.into_iter().map(String::from).collect();
        Layout { columns, asked: RefCell::default(), definitions: RefCell::default() }
    }
}

impl<'a> Scanned<'a> {
    fn new(values: Values<'a>, layout: &'a Layout) -> Self {
        Scanned { values, layout, times_asked: Counter::new(0) }
    }

    #[inline]
    fn position(&self, column: &'static str) -> Result<usize, Unreadable> {
        let turn = self.times_asked.replace(self.times_asked.get() + 1);
        let mut asked = self.layout.asked.borrow_mut();
        if let Some((_, position)) = asked.get(turn).filter(|(name, _)| std::ptr::eq(*name, column))
        {
            return Ok(*position);
        }
        let position = self
            .layout
            .columns
            .iter()
            .position(|own| own == column)
            .ok_or("there is no such column")?;
        asked.truncate(turn);
        asked.push((column, position));
        Ok(position)
    }
}

impl StoredRow for Scanned<'_> {
    fn integer(&self, column: &'static str) -> Result<Option<i64>, Unreadable> {
        let position = self.position(column)?;
        Ok(match self.values {
            Values::Sqlite(row) => row.get_ref(position)?.as_i64_or_null()?,
            Values::Postgres(row) => row.try_get(position)?,
        })
    }

    fn text(&self, column: &'static str) -> Result<Option<&str>, Unreadable> {
        let position = self.position(column)?;
        Ok(match self.values {
            Values::Sqlite(row) => row.get_ref(position)?.as_str_or_null()?,
            Values::Postgres(row) => row.try_get(position)?,
        })
    }

    fn definition(&self, column: &'static str) -> Result<Option<DefId>, Unreadable> {
        let mut known = self.layout.definitions.borrow_mut();
        Ok(self.text(column)?.map(|id| {
            known.get(id).cloned().unwrap_or_else(|| {
                let id = DefId(id.into());
                known.insert(id.clone());
                id
            })
        }))
    }
}

impl Link {
    /// Shows `visit` each row.
    pub(super) async fn scan(
        &mut self,
        sql: &str,
        cells: &[Cell],
        mut visit: impl FnMut(&Scanned) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        if let Link::Sqlite(link) = self {
            return borrowed::with_connection(link, |own| scan_sqlite(own, sql, cells, visit))
                .await?;
        }
        let (mut lots, mut layout) = (self.lots(sql, cells.to_vec()), None);
        while let Some(rows) = lots.try_next().await? {
            for row in &rows {
                let Row::Postgres(row) = row else { continue };
                let layout = layout
                    .get_or_insert_with(|| Layout::of(row.columns().iter().map(Column::name)));
                visit(&Scanned::new(Values::Postgres(row), layout))?;
            }
        }
        Ok(())
    }
}

fn scan_sqlite(
    connection: &rusqlite::Connection,
    sql: &str,
    cells: &[Cell],
    mut visit: impl FnMut(&Scanned) -> Result<(), StoreError>,
) -> rusqlite::Result<Result<(), StoreError>> {
    let mut statement = connection.prepare(sql)?;
    let layout = Layout::of(statement.column_names());
    borrowed::bind(&mut statement, cells)?;
    let mut rows = statement.raw_query();
    while let Some(row) = rows.next()? {
        if let Err(error) = visit(&Scanned::new(Values::Sqlite(row), &layout)) {
            return Ok(Err(error));
        }
    }
    Ok(Ok(()))
}
