//! Rows as records.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use sqlx::sqlite::SqliteRow;
use sqlx::{Decode, Error, Result, Row, Sqlite, Type};

use crate::world::dice::Dice;
use crate::world::*;

pub struct Columns<'a>(pub &'a SqliteRow);

impl<'a> Columns<'a> {
    fn get<T: Decode<'a, Sqlite> + Type<Sqlite>>(&self, column: &str) -> Result<T> {
        self.0.try_get(column)
    }

    fn optional<T>(&self, column: &str, wrap: fn(i64) -> T) -> Result<Option<T>> {
        Ok(self.get::<Option<i64>>(column)?.map(wrap))
    }

    fn text(&self, column: &str) -> Result<Arc<str>> {
        self.get::<&str>(column).map(Arc::from)
    }

    fn optional_text(&self, column: &str) -> Result<Option<Arc<str>>> {
        Ok(self.get::<Option<&str>>(column)?.map(Arc::from))
    }

    /// NULL reads as JSON's null.
    pub fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        let text = self.get::<Option<&str>>(column)?.unwrap_or("null");
        serde_json::from_str(text)
            .map_err(|error| Error::ColumnDecode { index: column.into(), source: error.into() })
    }

    fn rhythm(&self) -> Result<Rhythm> {
        Ok(Rhythm { ticks: self.get("ticks")?, next_tick: self.optional("next_tick", Moment)? })
    }
}

pub fn realm(row: &Columns) -> Result<Record> {
    Ok(Record::Realm(Header {
        id: RealmId(row.get("id")?),
        table: row.text("chat")?,
        now: Moment(row.get("clock")?),
        dice: Dice::resumed(row.get::<i64>("dice")?.cast_unsigned()),
        settings: row.json("settings")?,
        data: row.json("data")?,
    }))
}

pub fn player(row: &Columns) -> Result<Record> {
    Ok(Record::Player(Player {
        id: PlayerId(row.get("id")?),
        user: row.text("user_id")?,
        name: row.text("name")?,
        is_gm: row.get("is_gm")?,
        character: row.optional("character_id", CharacterId)?,
        data: row.json("data")?,
    }))
}

pub fn place(row: &Columns) -> Result<Record> {
    let def = row.optional_text("definition")?.map(DefId);
    Ok(Record::Place(Place { id: PlaceId(row.get("id")?), def, data: row.json("data")? }))
}

pub fn encounter(row: &Columns) -> Result<Record> {
    Ok(Record::Encounter(Encounter {
        id: EncounterId(row.get("id")?),
        place: PlaceId(row.get("place_id")?),
        round: row.get("round")?,
        turns: row.json("turns")?,
        data: row.json("data")?,
    }))
}

pub fn character(row: &Columns) -> Result<Record> {
    Ok(Record::Character(Character {
        id: CharacterId(row.get("id")?),
        name: row.text("name")?,
        def: row.optional_text("definition")?.map(DefId),
        place: PlaceId(row.get("place_id")?),
        player: row.optional("player_id", PlayerId)?,
        keeper: row.optional("keeper_id", PlayerId)?,
        encounter: row.optional("encounter_id", EncounterId)?,
        hp: row.get("hp")?,
        alive: row.get("alive")?,
        hidden: row.get("hidden")?,
        rhythm: row.rhythm()?,
        stats: row.json("stats")?,
        data: row.json("data")?,
    }))
}

pub fn item(row: &Columns) -> Result<Record> {
    let holder =
        match (row.optional("character_id", CharacterId)?, row.optional("item_id", ItemId)?) {
            (Some(character), _) => Holder::Character(character),
            (_, Some(item)) => Holder::Item(item),
            _ => Holder::Place(PlaceId(row.get("place_id")?)),
        };
    Ok(Record::Item(Item {
        id: ItemId(row.get("id")?),
        def: DefId(row.text("definition")?),
        holder,
        count: row.get("count")?,
        equipped: row.get("equipped")?,
        name: row.optional_text("name")?,
        fields: row.json("fields")?,
        version: row.get("version")?,
        rhythm: row.rhythm()?,
        stats: row.json("stats")?,
        data: row.json("data")?,
    }))
}

pub fn effect(row: &Columns) -> Result<Record> {
    let bearer = match row.optional("character_id", CharacterId)? {
        Some(character) => Bearer::Character(character),
        None => Bearer::Item(ItemId(row.get("item_id")?)),
    };
    Ok(Record::Effect(Effect {
        id: EffectId(row.get("id")?),
        def: DefId(row.text("definition")?),
        bearer,
        source: row.optional("source_id", CharacterId)?,
        fields: row.json("fields")?,
        version: row.get("version")?,
        began: Moment(row.get("began")?),
        ends: row.json("ends")?,
        next_tick: row.optional("next_tick", Moment)?,
        improvised: row.json("improvised")?,
    }))
}

pub fn timer(row: &Columns) -> Result<Record> {
    Ok(Record::Timer(Timer {
        id: TimerId(row.get("id")?),
        owner: row.json("owner")?,
        name: DefId(row.text("name")?),
        due: Moment(row.get("due")?),
        payload: row.json("payload")?,
    }))
}

pub fn button(row: &Columns) -> Result<Record> {
    Ok(Record::Button(StoredButton {
        id: ButtonId(row.get("id")?),
        secret: row.get("secret")?,
        label: row.get("label")?,
        command: DefId(row.text("command")?),
        args: row.json("args")?,
        asks: row.get("asks")?,
        player: row.optional("player_id", PlayerId)?,
        character: row.optional("character_id", CharacterId)?,
        encounter: row.optional("encounter_id", EncounterId)?,
    }))
}
