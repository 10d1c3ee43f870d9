//! What tables can undo.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::json::JsonRow;
use super::link::Link;
use super::records::{self, TABLES};
use crate::world::row::{Cell, Unreadable};
use crate::world::{Change, Key, Realm, RealmId, UndoStack, Undoable};

pub type Unwritten = BTreeMap<i64, (RealmId, Option<Arc<Undoable>>)>;

pub async fn write(link: &mut Link, world: i64, entries: &Unwritten) -> sqlx::Result<()> {
    let row = |(id, (realm, entry)): (&i64, &(RealmId, Option<Arc<Undoable>>))| {
        let Undoable { verb, before, .. } = entry.as_deref()?;
        let before = before.iter().map(|Change { key, record }| {
            (key, record.as_ref().map(|record| JsonRow::from(records::row(world, *realm, record))))
        });
        Some(vec![
            ("world", Cell::number(world)),
            ("id", Cell::number(*id)),
            ("realm", Cell::number(realm.0)),
            ("verb", Cell::text(verb)),
            ("records", Cell::json(&Vec::from_iter(before))),
        ])
    };
    link.upsert("undoable", "world, id", entries.iter().filter_map(row).collect()).await?;
    let gone = entries.iter().filter(|(_, (_, entry))| entry.is_none()).map(|(id, _)| *id);
    link.delete("undoable", &format!("world = {world}"), &Vec::from_iter(gone)).await
}

/// Gives each of these realms what the rows under a condition hold for it.
pub async fn load(
    link: &mut Link,
    (condition, cells): (&str, &[Cell]),
    realms: &mut BTreeMap<i64, Realm>,
) -> sqlx::Result<()> {
    let mut entries = BTreeMap::<i64, Vec<_>>::new();
    for row in
        link.all(&format!("SELECT * FROM undoable WHERE {condition}"), cells.to_vec()).await?
    {
        let (id, verb) = (row.number("id")?, row.string("verb")?.to_owned());
        let before = read(row.string("records")?).inspect_err(|cause| {
            tracing::warn!(
                "a table loses what it could undo, since entry {id} is unreadable: {cause}"
            )
        });
        let entry = before.ok().map(|before| Undoable { id, verb, before });
        entries.entry(row.number("realm")?).or_default().push((id, entry));
    }
    for (realm, mut rows) in entries {
        rows.sort_by_key(|(id, _)| *id);
        if let Some(realm) = realms.get_mut(&realm) {
            realm.undo = UndoStack::stored(rows);
        }
    }
    Ok(())
}

fn read(json: &str) -> Result<Vec<Change>, Unreadable> {
    let change = |(key, row): (Key, Option<JsonRow>)| {
        let record = row.as_ref().map(TABLES[records::table_of(key)].read_json).transpose()?;
        Ok(Change { key, record })
    };
    serde_json::from_str::<Vec<_>>(json)?.into_iter().map(change).collect()
}
