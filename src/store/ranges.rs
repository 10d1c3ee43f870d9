//! Updating many neighbouring rows of SQLite. It walks a range of ids and asks a function for each
//! row's values, which is three times as fast as finding each row by its key.

use std::cell::Cell;

use itertools::Itertools;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};

/// Passing over more rows than this costs more than finding the next does.
const LONGEST_GAP: i64 = 64;

/// As `Link::update`.
pub fn update<const WIDTH: usize>(
    connection: &Connection,
    table: &str,
    world: i64,
    columns: &[&str],
    rows: Vec<[Option<i64>; WIDTH]>,
) -> rusqlite::Result<usize> {
    let ids = Vec::from_iter(rows.iter().filter_map(|row| row[0]));
    let last_found = Cell::new(0);
    let given = move |call: &mut Context| {
        let (id, column) = (call.get_raw(0).as_i64()?, call.get_raw(1).as_i64()?);
        let is_wanted = |&at: &usize| rows.get(at).is_some_and(|row| row[0] == Some(id));
        let found = [last_found.get(), last_found.get() + 1].into_iter().find(is_wanted);
        let found = found.or_else(|| rows.binary_search_by_key(&Some(id), |row| row[0]).ok());
        Ok(found.inspect(|&at| last_found.set(at)).and_then(|at| rows[at][column as usize]))
    };
    connection.create_scalar_function("given", 2, FunctionFlags::SQLITE_DIRECTONLY, given)?;

    let updates = columns.iter().zip(1..).map(|(name, at)| format!("{name} = given(id, {at})"));
    let mut statement = connection.prepare(&format!(
        "UPDATE {table} SET {} WHERE world = {world} AND id BETWEEN ? AND ? AND given(id, 0) IS NOT NULL",
        updates.format(", ")
    ))?;
    let ranges = ids.chunk_by(|id, next| next - id <= LONGEST_GAP);
    ranges.map(|range| statement.execute([range[0], range[range.len() - 1]])).sum()
}
