//! A sheet's cells as they are written, for changing some and leaving the rest of the file alone.

use std::collections::BTreeMap;

use super::sheet::{self, Record};

pub struct Grid<'a> {
    source: &'a str,
    delimiter: u8,
    pub header: Record,
    pub rows: Vec<Record>,
}

impl<'a> Grid<'a> {
    /// None for a file without a header.
    pub fn read(source: &'a str) -> Option<Self> {
        let (delimiter, titles) = sheet::layout(source)?;
        let mut records = sheet::records(source, delimiter).skip(titles);
        Some(Grid { source, delimiter, header: records.next()?, rows: records.collect() })
    }

    /// The file with new cells, by the position of their row and then of their column. A row
    /// beyond the last is added, and one that is left empty goes.
    pub fn with_cells(
        &self,
        cells: &BTreeMap<usize, BTreeMap<usize, &str>>,
    ) -> csv::Result<String> {
        let (mut text, width) = (self.source.to_owned(), self.header.cells.len());
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let mut is_changed = false;
        for (&position, new) in cells.iter().rev() {
            let row = self.rows.get(position);
            let old = |column| row.and_then(|row| row.cells.get(column)).map_or("", String::as_str);
            let new = new.range(..width).map(|(&column, cell)| (column, cell.trim()));
            let new = Vec::from_iter(new.filter(|(column, cell)| old(*column) != *cell));
            if new.is_empty() {
                continue;
            }
            let start = row.map_or(text.len(), |row| row.offset);
            let (mut written, length) = self.first_row(&text[start..])?;
            written.resize(written.len().max(width), String::new());
            new.into_iter().for_each(|(column, cell)| written[column] = cell.into());
            text.replace_range(start..start + length, &self.line(&written)?);
            is_changed = true;
        }
        Ok(if is_changed { text } else { self.source.into() })
    }

    /// Its cells untrimmed, and its length in bytes.
    fn first_row(&self, text: &str) -> csv::Result<(Vec<String>, usize)> {
        let (mut builder, mut record) = (csv::ReaderBuilder::new(), csv::StringRecord::new());
        let mut reader =
            builder.delimiter(self.delimiter).has_headers(false).from_reader(text.as_bytes());
        reader.read_record(&mut record)?;
        Ok((record.iter().map(String::from).collect(), reader.position().byte() as usize))
    }

    fn line(&self, cells: &[String]) -> csv::Result<String> {
        let mut line = Vec::new();
        if cells.iter().any(|cell| !cell.trim().is_empty()) {
            csv::WriterBuilder::new()
                .delimiter(self.delimiter)
                .from_writer(&mut line)
                .write_record(cells)?;
        }
        Ok(String::from_utf8_lossy(&line).into())
    }
}
