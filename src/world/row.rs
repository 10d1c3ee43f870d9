//! A record as a row of named cells, whichever database holds it.

use std::sync::Arc;

use super::calendar::Date;
use super::data::{Data, Value};
use super::deadline::Deadline;
use super::dice::Dice;
use super::ids::*;
use super::time::{Millis, Moment};
use crate::message::Phrase;

/// A flag is 0 or 1, and anything with parts is JSON text.
#[derive(Clone, Debug)]
pub enum Cell {
    Integer(Option<i64>),
    Text(Option<String>),
}

impl Cell {
    pub fn number(value: impl Into<i64>) -> Cell {
        Cell::Integer(Some(value.into()))
    }

    pub fn text(text: impl ToString) -> Cell {
        Cell::Text(Some(text.to_string()))
    }

    pub fn json(value: &impl serde::Serialize) -> Cell {
        let json = serde_json::to_string(value);
        Cell::Text(Some(json.expect("what is stored has only finite numbers and text keys")))
    }
}

pub type Cells = Vec<(&'static str, Cell)>;

/// Why a row cannot be read.
pub type Unreadable = Box<dyn std::error::Error + Send + Sync>;

pub trait StoredRow {
    fn integer(&self, column: &'static str) -> Result<Option<i64>, Unreadable>;
    fn text(&self, column: &'static str) -> Result<Option<&str>, Unreadable>;
    /// Lets the many records of one definition share its id.
    fn definition(&self, column: &'static str) -> Result<Option<DefId>, Unreadable>;
}

/// What a record's field can be. One that takes several columns names them itself.
pub trait Field: Sized {
    fn write(&self, column: &'static str, row: &mut Cells);
    fn read(column: &'static str, row: &impl StoredRow) -> Result<Self, Unreadable>;
}

/// A value that takes one column, which is null where there is none.
pub trait Scalar: Sized {
    const NULL: Cell;

    fn cell(&self) -> Cell;
    fn parse(column: &'static str, row: &impl StoredRow) -> Result<Option<Self>, Unreadable>;
}

impl<T: Scalar> Field for Option<T> {
    fn write(&self, column: &'static str, row: &mut Cells) {
        row.push((column, self.as_ref().map_or(T::NULL, T::cell)));
    }

    fn read(column: &'static str, row: &impl StoredRow) -> Result<Self, Unreadable> {
        T::parse(column, row).map_err(|cause| format!("{column}: {cause}").into())
    }
}

impl<T: Scalar> Field for T {
    fn write(&self, column: &'static str, row: &mut Cells) {
        row.push((column, self.cell()));
    }

    fn read(column: &'static str, row: &impl StoredRow) -> Result<Self, Unreadable> {
        Option::read(column, row)?.ok_or_else(|| format!("{column} is null").into())
    }
}

macro_rules! integers {
    ($($scalar:ty: $value:ident => $number:expr, $stored:ident => $parsed:expr;)*) => {$(
        impl Scalar for $scalar {
            const NULL: Cell = Cell::Integer(None);

            fn cell(&self) -> Cell {
                let $value = self;
                Cell::number($number)
            }

            fn parse(column: &'static str, row: &impl StoredRow) -> Result<Option<Self>, Unreadable> {
                let Some($stored) = row.integer(column)? else { return Ok(None) };
                Ok(Some($parsed))
            }
        }
    )*};
    ($($newtype:ident),*) => { integers! { $($newtype: it => it.0, number => $newtype(number);)* } };
}

integers! {
    i64: it => *it, number => number;
    u32: it => *it, number => number.try_into()?;
    bool: it => *it, number => number != 0;
    Dice: it => it.state.cast_signed(), number => Dice::resumed(number.cast_unsigned());
}
integers!(RealmId, PlayerId, PlaceId, EncounterId, CharacterId, ItemId, EffectId, TimerId);
integers!(ButtonId, Moment, Millis, Date);

/// Stores these types as JSON. Their serde forms are then a part of the format.
macro_rules! as_json {
    ($($scalar:ty),*) => {$(
        impl $crate::world::row::Scalar for $scalar {
            const NULL: $crate::world::row::Cell = $crate::world::row::Cell::Text(None);

            fn cell(&self) -> $crate::world::row::Cell {
                $crate::world::row::Cell::json(self)
            }

            fn parse(
                column: &'static str,
                row: &impl $crate::world::row::StoredRow,
            ) -> Result<Option<Self>, $crate::world::row::Unreadable> {
                Ok(row.text(column)?.map(serde_json::from_str).transpose()?)
            }
        }
    )*};
}
pub(super) use as_json;

as_json!(Value, Deadline, Key, Phrase);

impl Scalar for Data {
    const NULL: Cell = Cell::Text(None);

    fn cell(&self) -> Cell {
        Cell::json(self)
    }

    /// Most are empty, and a start reads millions.
    fn parse(column: &'static str, row: &impl StoredRow) -> Result<Option<Self>, Unreadable> {
        let parse = |json| if json == "{}" { Ok(Data::EMPTY) } else { serde_json::from_str(json) };
        Ok(row.text(column)?.map(parse).transpose()?)
    }
}

impl Scalar for Arc<str> {
    const NULL: Cell = Cell::Text(None);

    fn cell(&self) -> Cell {
        Cell::text(self)
    }

    fn parse(column: &'static str, row: &impl StoredRow) -> Result<Option<Self>, Unreadable> {
        Ok(row.text(column)?.map(Arc::from))
    }
}

impl Scalar for DefId {
    const NULL: Cell = Cell::Text(None);

    fn cell(&self) -> Cell {
        Cell::text(self)
    }

    fn parse(column: &'static str, row: &impl StoredRow) -> Result<Option<Self>, Unreadable> {
        row.definition(column)
    }
}

/// A key's id, in the column for its own kind and in no other.
fn write_one_of(columns: &[&'static str], key: Key, row: &mut Cells) {
    let id = |column: &str| column.starts_with(key.noun()).then_some(key.number());
    row.extend(columns.iter().map(|column| (*column, Cell::Integer(id(column)))));
}

impl Field for Bearer {
    fn write(&self, _: &'static str, row: &mut Cells) {
        write_one_of(&["character_id", "item_id", "place_id"], (*self).into(), row);
    }

    fn read(_: &'static str, row: &impl StoredRow) -> Result<Self, Unreadable> {
        if let Some(character) = Field::read("character_id", row)? {
            return Ok(Bearer::Character(character));
        }
        Ok(match (Field::read("item_id", row)?, Field::read("place_id", row)?) {
            (Some(item), _) => Bearer::Item(item),
            (_, Some(place)) => Bearer::Place(place),
            _ => Bearer::World(Field::read("realm", row)?),
        })
    }
}

impl Field for Holder {
    fn write(&self, _: &'static str, row: &mut Cells) {
        write_one_of(&["character_id", "item_id", "place_id"], (*self).into(), row);
    }

    fn read(_: &'static str, row: &impl StoredRow) -> Result<Self, Unreadable> {
        Ok(match (Field::read("character_id", row)?, Field::read("item_id", row)?) {
            (Some(character), _) => Holder::Character(character),
            (_, Some(item)) => Holder::Item(item),
            _ => Holder::Place(Field::read("place_id", row)?),
        })
    }
}

/// Declares structs whose fields are columns, each of its own name unless `as` gives another.
macro_rules! rows {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$field_meta:meta])* pub $field:ident: $kind:ty $(as $column:literal)?,)*
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $kind,)*
        }

        impl $crate::world::row::Field for $name {
            fn write(&self, _: &'static str, row: &mut $crate::world::row::Cells) {
                $($crate::world::row::Field::write(
                    &self.$field, [$($column,)? stringify!($field)][0], row
                );)*
            }

            fn read(
                _: &'static str,
                row: &impl $crate::world::row::StoredRow,
            ) -> Result<Self, $crate::world::row::Unreadable> {
                Ok($name {$(
                    $field: $crate::world::row::Field::read([$($column,)? stringify!($field)][0], row)?,
                )*})
            }
        }
    )*};
}
pub(super) use rows;
