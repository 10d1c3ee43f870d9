//! Where in its file a definition's value is written.

use std::rc::Rc;

use super::sheet::{self, Cell, Row};

#[derive(Clone)]
pub enum Site {
    /// A script returns this one definition.
    File,
    /// A script returns a list, and this is the entry of that id.
    Entry(Rc<str>),
    Row {
        row: Rc<Row>,
        header: Rc<Row>,
    },
}

impl Site {
    /// The cell that is exactly the value at a path.
    pub fn cell(&self, path: &[String]) -> Option<&Cell> {
        if let Site::Row { row, .. } = self { row.cell(path) } else { None }
    }

    /// For a fault that is the same in every row.
    pub fn of_columns(&self) -> Site {
        match self {
            Site::Row { header, .. } => Site::Row { row: header.clone(), header: header.clone() },
            other => other.clone(),
        }
    }

    /// The offset of the value at a path, and what a problem must say beside the line.
    pub fn locate(&self, source: &str, path: &[String], text: Option<&str>) -> (usize, String) {
        match self {
            Site::File => {
                let table = source.rfind("\nreturn {").map_or(0, |at| at + 1);
                (offset_in_script(source, table, path, text), String::new())
            }
            Site::Entry(id) => {
                let entry = source.find(&format!("\"{id}\"")).unwrap_or(0);
                (offset_in_script(source, entry, path, text), format!("{id}: "))
            }
            Site::Row { row, .. } => {
                let is_near = |cell: &&Cell| {
                    !path.is_empty()
                        && (cell.path.starts_with(path) || path.starts_with(&cell.path))
                };
                let column = row.cells.iter().find(is_near).map(|cell| cell.column.as_str());
                (row.offset, sheet::place(row.number, column))
            }
        }
    }
}

/// Lua keeps no positions for a table's keys, so this looks for them in the text.
fn offset_in_script(source: &str, start: usize, path: &[String], text: Option<&str>) -> usize {
    let is_code = |at: usize| !source[..at].rsplit('\n').next().unwrap_or_default().contains("--");
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let find_key = |key: &str, from: usize| {
        source[from..].match_indices(key).map(|(at, _)| from + at).find(|&at| {
            let after = source[at + key.len()..].trim_start_matches([' ', '"', '\'', ']']);
            after.starts_with('=') && !source[..at].ends_with(is_word) && is_code(at)
        })
    };
    let at_key = keys_of(path)
        .fold(start, |from, key| find_key(key, from).or_else(|| find_key(key, 0)).unwrap_or(from));
    at_key + text.and_then(|text| source[at_key..].find(&format!("\"{text}\""))).unwrap_or(0)
}

/// A path without its positions in lists.
pub fn keys_of(path: &[String]) -> impl DoubleEndedIterator<Item = &str> {
    path.iter().map(String::as_str).filter(|key| key.parse::<usize>().is_err())
}
