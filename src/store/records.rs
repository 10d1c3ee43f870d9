//! The table that holds each kind of record.

use super::json::JsonRow;
use super::scan::Scanned;
use crate::world::row::{Cell, Cells, Field, Unreadable};
use crate::world::{Key, RealmId, Record};

pub struct Table {
    pub name: &'static str,
    /// What its records are read from.
    pub view: &'static str,
    pub read: fn(&Scanned) -> Result<Record, Unreadable>,
    pub read_json: fn(&JsonRow) -> Result<Record, Unreadable>,
}

macro_rules! tables {
    ($($name:literal $(in $view:literal)?: $kind:ident),*) => {
        /// Realms come first, because the other records are loaded into them.
        pub const TABLES: &[Table] =
            &[$(Table {
                name: $name,
                view: [$($view,)? $name][0],
                read: |row| Field::read("", row).map(Record::$kind),
                read_json: |row| Field::read("", row).map(Record::$kind),
            }),*];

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
    "character_rows" in "characters": Character,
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
