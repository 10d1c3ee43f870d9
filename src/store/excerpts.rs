//! An excerpt of a realm as a file, and as the beginning of a stored world.

use super::json::JsonRow;
use super::records::{self, TABLES};
use super::{Batch, Store, StoreError};
use crate::engine::Changes;
use crate::world::row::Unreadable;
use crate::world::{Change, Excerpt, Record};

/// A list with a line for each record: the name of its table, and its row.
pub fn to_json(excerpt: &Excerpt) -> String {
    let header = Record::Realm(excerpt.header.clone());
    let lines = [&header].into_iter().chain(&excerpt.records).map(|record| {
        let mut row = Vec::new();
        record.write(&mut row);
        serde_json::json!([TABLES[records::table_of(record.key())].view, JsonRow::from(row)])
    });
    format!("[\n{}\n]\n", itertools::join(lines, ",\n"))
}

pub fn from_json(text: &str) -> Result<Excerpt, Unreadable> {
    let rows: Vec<(String, JsonRow)> = serde_json::from_str(text)?;
    let mut records = rows.iter().zip(1..).map(|((name, row), position)| {
        let table = TABLES.iter().find(|table| table.view == name).ok_or("no such kind of record");
        let record = table.map_err(Unreadable::from).and_then(|table| (table.read_json)(row));
        record.map_err(|cause| Unreadable::from(format!("entry {position}: {cause}")))
    });
    let Some(Record::Realm(header)) = records.next().transpose()? else {
        return Err("its first entry must be one of realms".into());
    };
    Ok(Excerpt { header, records: records.collect::<Result<_, _>>()?, left_out: 0 })
}

impl Store {
    /// Makes it all that a new world has.
    pub async fn begin_with(&mut self, world: &str, excerpt: Excerpt) -> Result<(), StoreError> {
        let (world, last_id) = (self.world(world).await?, excerpt.last_id());
        let (realm, mut batch) = (excerpt.into_realm(), Batch::default());
        let id = realm.header().id;
        let whole = |record: Record| (id, Change { key: record.key(), record: Some(record) });
        let records = realm.records().into_iter().map(whole).collect();
        let editions = vec![(id, realm.edition())];
        batch.add(world, Changes { records, editions, last_id, ..Changes::default() }, None);
        self.commit(&batch).await
    }
}
