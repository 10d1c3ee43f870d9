//! The table that holds each kind of record.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::link::Row;
use crate::world::row::{Cell, Cells, Field, StoredRow, Unreadable};
use crate::world::{DefId, Key, RealmId, Record};

pub struct Table {
    pub name: &'static str,
    pub read: fn(&Loading) -> Result<Record, Unreadable>,
}

macro_rules! tables {
    ($($name:literal: $kind:ident),*) => {
        /// Realms come first, because the other records are loaded into them.
        pub const TABLES: &[Table] =
            &[$(Table { name: $name, read: |row| Field::read("", row).map(Record::$kind) }),*];

        /// A record's position in `TABLES`.
        pub fn table_of(key: Key) -> usize {
            [$(matches!(key, Key::$kind(_))),*].into_iter().take_while(|is_own| !is_own).count()
        }
    };
}

tables! {
    "realms": Realm,
    "players": Player,
    "places": Place,
    "encounters": Encounter,
    "characters": Character,
    "items": Item,
    "effects": Effect,
    "timers": Timer,
    "buttons": Button
}

pub fn row(world: i64, realm: RealmId, record: &Record) -> Cells {
    let mut row = Vec::with_capacity(16);
    row.push(("world", Cell::number(world)));
    if !matches!(record, Record::Realm(_)) {
        row.push(("realm", Cell::number(realm.0)));
    }
    record.write(&mut row);
    row
}

/// A row, with the ids of the definitions that have been read so far.
pub struct Loading<'a> {
    pub row: &'a Row,
    pub definitions: RefCell<&'a mut FxHashSet<DefId>>,
}

impl StoredRow for Loading<'_> {
    fn integer(&self, column: &str) -> Result<Option<i64>, Unreadable> {
        Ok(self.row.integer(column)?)
    }

    fn text(&self, column: &str) -> Result<Option<&str>, Unreadable> {
        Ok(self.row.text(column)?)
    }

    fn definition(&self, column: &str) -> Result<Option<DefId>, Unreadable> {
        let mut known = self.definitions.borrow_mut();
        Ok(self.text(column)?.map(|id| {
            known.get(id).cloned().unwrap_or_else(|| {
                let id = DefId(id.into());
                known.insert(id.clone());
                id
            })
        }))
    }
}
