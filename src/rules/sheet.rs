//! A CSV file as a spreadsheet saves it: finding its header, and what its cells mean.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::cells::Decimals;
use crate::limits;
use crate::message::words;

pub struct Sheet {
    pub header: Row,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    /// As a spreadsheet counts, which is not by lines where a cell has several.
    pub number: usize,
    /// Where it starts, in bytes.
    pub offset: usize,
    /// Those that are not empty.
    pub cells: Vec<Cell>,
}

pub struct Cell {
    /// As the header writes it.
    pub column: String,
    /// The keys that lead to its value. A list's entries are numbered from 1 without gaps.
    pub path: Vec<String>,
    pub text: String,
    value: Json,
}

/// What is wrong, and at which byte.
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

/// A row as it stands in the file.
pub struct Record {
    pub number: usize,
    pub(super) offset: usize,
    pub cells: Vec<String>,
}

impl Record {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn has_id(&self) -> bool {
        self.cells.iter().any(|cell| cell.eq_ignore_ascii_case("id"))
    }

    fn fault(&self, column: &str, cause: impl std::fmt::Display) -> Fault {
        Fault { offset: self.offset, cause: format!("{}{cause}", place(self.number, Some(column))) }
    }
}

/// What a problem's cause begins with.
pub fn place(row: usize, column: Option<&str>) -> String {
    match column {
        Some(column) => format!("row {row}, column {column}: "),
        None => format!("row {row}: "),
    }
}

/// Those that are neither empty nor a comment.
pub(super) fn records(source: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut inner_lines = 0;
    let all = reader.from_reader(source.as_bytes()).into_records().flatten().map(move |record| {
        let (start, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line()));
        // A record's position is that of the empty lines before it.
        let blank = source.as_bytes()[start..].iter().take_while(|&&it| it == b'\n').count();
        let number = line as usize + blank - inner_lines;
        inner_lines += record.as_slice().matches('\n').count();
        let cells = record.iter().map(|cell| cell.trim().to_owned()).collect();
        Record { number, offset: start + blank, cells }
    });
    all.filter(|record| record.filled() > 0 && !record.cells[0].starts_with("# "))
}

/// The delimiter and the header's position. The header has `id` if any row near the top does, and
/// is the widest that the rows below it agree with.
pub(super) fn layout(source: &str) -> Option<(u8, usize)> {
    let candidates = [b',', b';', b'\t'].into_iter().filter_map(|delimiter| {
        let top: Vec<_> = records(source, delimiter).take(limits::SHEET_TITLE_ROWS).collect();
        let first = |is_it: fn(&Record) -> bool| top.iter().position(is_it);
        let at = first(Record::has_id).or(first(|row| row.filled() > 1)).unwrap_or(0);
        let header = top.get(at)?;
        let agreeing = top[at..].iter().filter(|row| row.cells.len() == header.cells.len());
        let fit = (header.filled() - 1) * agreeing.count();
        Some(((header.has_id(), fit, delimiter == b','), (delimiter, at)))
    });
    candidates.max().map(|(_, layout)| layout)
}

impl Sheet {
    /// Its faults come with it, so that one does not hide the others.
    pub fn read(source: &str) -> (Sheet, Vec<Fault>) {
        let (mut sheet, mut faults) = (Sheet { header: Row::default(), rows: Vec::new() }, vec![]);
        let Some((delimiter, titles)) = layout(source) else { return (sheet, faults) };
        let records: Vec<Record> = records(source, delimiter).skip(titles).collect();
        let Some((header, records)) = records.split_first() else { return (sheet, faults) };
        let columns = Columns::of(header, &mut faults);
        let cells = records.iter().flat_map(|row| &row.cells);
        let decimals = Decimals::of(delimiter, cells.map(String::as_str));
        sheet.header = columns.row(header, decimals, &mut faults);
        sheet.rows = records.iter().map(|row| columns.row(row, decimals, &mut faults)).collect();
        faults.truncate(limits::PROBLEMS_PER_STEP);
        (sheet, faults)
    }
}

/// Each column's name and keys. A column of notes has no keys.
struct Columns(Vec<(String, Vec<String>)>);

impl Columns {
    fn of(header: &Record, faults: &mut Vec<Fault>) -> Self {
        let mut columns = Vec::<(String, Vec<String>)>::new();
        for name in header.cells.iter().take(limits::SHEET_COLUMNS) {
            let key = |part: &str| part.split_whitespace().collect::<Vec<_>>().join("_");
            let mut path: Vec<String> = name.to_lowercase().split('.').map(key).collect();
            let clash = columns.iter().find(|(_, other)| {
                !other.is_empty() && (other.starts_with(&path) || path.starts_with(other))
            });
            if name.is_empty() || name.starts_with('#') {
                path.clear();
            } else if let Some((other, _)) = clash {
                faults.push(header.fault(name, format!("the column {other} has that key too")));
                path.clear();
            } else if path.len() > limits::DATA_DEPTH {
                faults.push(header.fault(name, "it nests too deep"));
                path.clear();
            }
            columns.push((name.clone(), path));
        }
        Columns(columns)
    }

    fn row(&self, record: &Record, decimals: Decimals, faults: &mut Vec<Fault>) -> Row {
        let mut cells = Vec::new();
        for (position, text) in record.cells.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            match self.0.get(position).filter(|(name, _)| !name.is_empty()) {
                None => faults.push(record.fault(
                    &(position + 1).to_string(),
                    format!(
                        "{} is under no header. Quote a cell that has the separator in it, \
                        or head a column of notes with #",
                        words::quote(text)
                    ),
                )),
                Some((_, path)) if path.is_empty() => {}
                Some((column, path)) => {
                    if text.contains(char::REPLACEMENT_CHARACTER) {
                        let cause = "this is not UTF-8: save the sheet as CSV UTF-8";
                        faults.push(record.fault(column, cause));
                    }
                    let value = decimals.value_of(text).unwrap_or_else(|cause| {
                        faults.push(record.fault(column, cause));
                        0.into()
                    });
                    let (column, path, text) = (column.clone(), path.clone(), text.clone());
                    cells.push(Cell { column, path, text, value });
                }
            }
        }
        close_gaps(&mut cells);
        Row { number: record.number, offset: record.offset, cells }
    }
}

/// A row may fill `modifiers.2` and leave `modifiers.1` empty.
fn close_gaps(cells: &mut [Cell]) {
    let deepest = cells.iter().map(|cell| cell.path.len()).max().unwrap_or(0);
    for depth in 1..deepest {
        let mut lists = BTreeMap::<Vec<String>, BTreeMap<usize, Vec<&mut Cell>>>::new();
        for cell in cells.iter_mut() {
            if let Some(Ok(position)) = cell.path.get(depth).map(|key| key.parse()) {
                let list = lists.entry(cell.path[..depth].to_vec()).or_default();
                list.entry(position).or_default().push(cell);
            }
        }
        for (entry, position) in lists.into_values().flat_map(|list| list.into_values().zip(1..)) {
            entry.into_iter().for_each(|cell| cell.path[depth] = usize::to_string(&position));
        }
    }
}

impl Cell {
    /// Where a list is wanted.
    pub fn entries(&self) -> impl Iterator<Item = &str> {
        self.text.split([',', ';', '\n']).map(str::trim).filter(|entry| !entry.is_empty())
    }
}

impl Row {
    pub fn cell(&self, path: &[impl AsRef<str>]) -> Option<&Cell> {
        self.cells
            .iter()
            .find(|cell| cell.path.iter().map(String::as_str).eq(path.iter().map(AsRef::as_ref)))
    }

    /// Its cells as one table, nested by their dots.
    pub fn to_json(&self) -> Json {
        let mut whole = Json::Object(Default::default());
        for Cell { path, value, .. } in &self.cells {
            *path.iter().fold(&mut whole, |table, key| &mut table[key]) = value.clone();
        }
        with_lists(whole)
    }
}

/// Makes a list of each table whose keys are positions.
fn with_lists(value: Json) -> Json {
    let Json::Object(mut table) = value else { return value };
    table.values_mut().for_each(|entry| *entry = with_lists(entry.take()));
    let positions = || (1..=table.len()).map(|position| position.to_string());
    match !table.is_empty() && positions().all(|position| table.contains_key(&position)) {
        true => positions().map(|position| table[&position].clone()).collect(),
        false => Json::Object(table),
    }
}
