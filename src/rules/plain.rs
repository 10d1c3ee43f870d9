//! Values without functions, into a VM and out of it.

use mlua::{Lua, Result, Table, Value as LuaValue};
use serde_json::Value as Json;

use crate::limits;

/// Its tables are read-only, and null is nil.
pub fn to_lua(lua: &Lua, value: &Json) -> Result<LuaValue> {
    let table = match value {
        Json::Null => return Ok(LuaValue::Nil),
        Json::Bool(flag) => return Ok(LuaValue::Boolean(*flag)),
        Json::Number(number) => return Ok(number.as_f64().map_or(LuaValue::Nil, LuaValue::Number)),
        Json::String(text) => return lua.create_string(text).map(LuaValue::String),
        Json::Array(entries) => {
            let list = lua.create_table_with_capacity(entries.len(), 0)?;
            for (position, entry) in entries.iter().enumerate() {
                list.raw_seti(position + 1, to_lua(lua, entry)?)?;
            }
            list
        }
        Json::Object(entries) => {
            let table = lua.create_table_with_capacity(0, entries.len())?;
            for (key, entry) in entries {
                table.raw_set(key.as_str(), to_lua(lua, entry)?)?;
            }
            table
        }
    };
    table.set_readonly(true);
    Ok(LuaValue::Table(table))
}

/// None if it has anything that `to_lua` would not bring back, or is very large.
pub fn from_lua(value: &LuaValue) -> Option<Json> {
    let mut room = limits::PACK_BYTES;
    copy(value, 0, &mut room)
}

fn copy(value: &LuaValue, depth: usize, room: &mut usize) -> Option<Json> {
    *room = room.checked_sub(32 + value.as_string().map_or(0, |text| text.as_bytes().len()))?;
    match value {
        LuaValue::Boolean(flag) => Some(Json::Bool(*flag)),
        LuaValue::Integer(number) => Some(Json::from(*number)),
        LuaValue::Number(number) => serde_json::Number::from_f64(*number).map(Json::Number),
        LuaValue::String(text) => Some(Json::from(&*text.to_str().ok()?)),
        LuaValue::Table(table) if depth < limits::DATA_DEPTH && table.metatable().is_none() => {
            copy_table(table, depth + 1, room)
        }
        _ => None,
    }
}

fn copy_table(table: &Table, depth: usize, room: &mut usize) -> Option<Json> {
    let (mut list, mut named) = (Vec::new(), serde_json::Map::new());
    for pair in table.pairs::<LuaValue, LuaValue>() {
        let (key, entry) = pair.ok()?;
        let entry = copy(&entry, depth, room)?;
        match key {
            LuaValue::String(key) => _ = named.insert(key.to_str().ok()?.to_owned(), entry),
            LuaValue::Integer(position) if position == list.len() as i64 + 1 => list.push(entry),
            _ => return None,
        }
    }
    match list.is_empty() {
        true => Some(Json::Object(named)),
        false => named.is_empty().then_some(Json::Array(list)),
    }
}
