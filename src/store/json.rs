//! A record as JSON, with the columns of its own table.

use serde_json::{Map, Value as Json};

use crate::world::DefId;
use crate::world::row::{Cell, Cells, StoredRow, Unreadable};

/// A column that is left out is null.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct JsonRow(Map<String, Json>);

impl StoredRow for JsonRow {
    fn integer(&self, column: &'static str) -> Result<Option<i64>, Unreadable> {
        Ok(self.0.get(column).map(|cell| cell.as_i64().ok_or("it is no number")).transpose()?)
    }

    fn text(&self, column: &'static str) -> Result<Option<&str>, Unreadable> {
        Ok(self.0.get(column).map(|cell| cell.as_str().ok_or("it is no text")).transpose()?)
    }

    fn definition(&self, column: &'static str) -> Result<Option<DefId>, Unreadable> {
        Ok(self.text(column)?.map(|id| DefId(id.into())))
    }
}

impl From<Cells> for JsonRow {
    fn from(row: Cells) -> JsonRow {
        let cells = row.into_iter().filter_map(|(column, cell)| match cell {
            Cell::Integer(number) => Some((column.to_owned(), number?.into())),
            Cell::Text(text) => Some((column.to_owned(), text?.into())),
        });
        JsonRow(cells.collect())
    }
}
